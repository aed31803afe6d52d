//! Variables that several origins share: the thread's pool, and the buffers that the host fills.

use rspirv::spirv::Decoration::{Aliased, Coherent, NonWritable};

use super::{Variables, add_global};
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Access, Binding, Builder, Global, Module, Op, Space, Step, Term, Type, Value};
use crate::legalize::constants::from_bytes;
use crate::legalize::origin::{Home, Origin};
use crate::rules::views::MOST_DATA;

/// Origins that share a variable start at multiples of this, which no access is wider than.
const SHARED_ALIGNMENT: u64 = 32;

/// Several origins, one after another in one variable.
pub struct Shared {
    home: Home,
    members: Vec<Origin>,
    pub size: u64,
    binding: Option<Binding>,
}

impl<'a> Variables<'_, 'a> {
    pub(super) fn place(&mut self, module: &Module<'a>, origin: Origin, home: Home) -> Result<()> {
        let size = module.types.size(self.content(module, origin)).max(1);
        let most = if home == Home::Pool { i32::MAX as u64 } else { MOST_DATA };
        if size > most {
            let name = self.name(module, origin);
            return Err(Fault::new(
                Code::Limit,
                format!("`@{name}` has more than the {most} bytes that Vulkan can be given for it"),
            ));
        }
        let start = |shared: &Shared| shared.size.next_multiple_of(SHARED_ALIGNMENT);
        let last = self.shared.iter().rposition(|shared| shared.home == home);
        let position = last.filter(|&last| start(&self.shared[last]) + size <= most).unwrap_or_else(|| {
            self.shared.push(Shared { home, members: Vec::new(), size: 0, binding: None });
            self.shared.len() - 1
        });
        let shared = &mut self.shared[position];
        self.places[origin] = Some((position, start(shared)));
        shared.size = start(shared) + size;
        shared.members.push(origin);
        Ok(())
    }

    /// The shared variable that `origin` is in.
    pub fn sharing(&self, origin: Origin) -> Option<usize> {
        self.places[origin].map(|place| place.0)
    }

    /// Where `origin` starts in its variable.
    pub fn start(&self, origin: Origin) -> u64 {
        self.places[origin].map_or(0, |place| place.1)
    }

    /// The same for whichever origin has `tag`, from a table.
    pub fn start_by_tag(&mut self, b: &mut Builder<'_, 'a>, tag: Value) -> Term {
        let table = self.starts.unwrap_or_else(|| {
            let mut words = vec![[0; 4]; self.plan.tags.count as usize];
            for (origin, _) in self.places.iter() {
                words[self.plan.tags.of[origin] as usize] =
                    ((self.start(origin) / SHARED_ALIGNMENT) as u32).to_le_bytes();
            }
            let ty = b.types.array(Type::I32, words.len() as u64);
            let global = add_global(b, "starts".into(), Space::PRIVATE, ty);
            b.module[global].initializer = Some(from_bytes(b, ty, words.as_flattened()));
            b[global].address
        });
        self.starts = Some(table);
        let ty = b.types.pointer_to(Space::PRIVATE, Type::I32);
        let entry = b.push(ty, Op::Chain { base: table, steps: b.arena.alloc([Step::Element(tag)]) });
        Term { index: b.load(Type::I32, entry, Access::aligned(4)), scale: SHARED_ALIGNMENT as i64 }
    }

    pub(super) fn bind_shared(&mut self, module: &mut Module<'a>, position: usize, global: Global) -> Result<()> {
        let shared = &self.shared[position];
        if shared.home == Home::Pool {
            return Ok(());
        }
        let is_constant = shared.home == Home::ConstantData;
        let decorations: &[_] = if is_constant { &[NonWritable] } else { &[Aliased, Coherent] };
        decorations.iter().for_each(|&decoration| module.decorate(module[global].address, decoration));
        if shared.binding.is_none() {
            let mut bytes = vec![0; shared.size.next_multiple_of(4) as usize];
            for &origin in &shared.members {
                let member = self.plan.graph.origins[origin].global();
                member
                    .map_or(Ok(()), |member| self.write(module, member, &mut bytes[self.start(origin) as usize..]))?;
            }
            self.shared[position].binding = Some(self.interface.add_data(&bytes, is_constant));
        }
        module[global].binding = self.shared[position].binding;
        Ok(())
    }
}
