//! Variables that several origins share: the thread's pool, and the buffers that the host fills.

use rspirv::spirv::Decoration::{Aliased, Coherent, NonWritable};

use super::initializer::MOST_INITIALIZED;
use super::{Variables, add_global};
use crate::backend::vulkan::initializers::from_bytes;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Access, Binding, Builder, Global, Module, Op, Space, Step, Term, Type, Value};
use crate::rules::legalize::node::Origin;
use crate::rules::vulkan::origin::Home;
use crate::rules::vulkan::views::{MOST_DATA, SHARED_ALIGNMENT};

/// A constant that one record cannot hold is cut into banks of this many bytes, each in a buffer of its own.
pub const BANK: u64 = MOST_DATA / SHARED_ALIGNMENT * SHARED_ALIGNMENT;

/// Several origins, one after another in one variable, or one bank of a single origin.
pub struct Shared {
    home: Home,
    members: Vec<Origin>,
    pub size: u64,
    is_bank: bool,
    binding: Option<Binding>,
}

impl<'a> Variables<'_, 'a> {
    pub(super) fn place(&mut self, module: &Module<'a>, origin: Origin, home: Home) -> Result<()> {
        let size = module.types.size(self.content(module, origin)).max(1);
        let (most, capacity) = match home {
            Home::Pool => (i32::MAX as u64, i32::MAX as u64),
            Home::ConstantData => (MOST_INITIALIZED, MOST_DATA),
            _ => (MOST_DATA, MOST_DATA),
        };
        if size > most {
            let name = self.name(module, origin);
            return Err(Fault::new(
                Code::Limit,
                format!("`@{name}` has more than the {most} bytes that Vulkan can be given for it"),
            ));
        }
        if size > capacity {
            self.places[origin] = Some((self.shared.len(), 0));
            let bank = |start| Shared {
                home,
                members: vec![origin],
                size: BANK.min(size - start),
                is_bank: true,
                binding: None,
            };
            self.shared.extend((0..size).step_by(BANK as usize).map(bank));
            return Ok(());
        }
        let start = |shared: &Shared| shared.size.next_multiple_of(SHARED_ALIGNMENT);
        let last = self.shared.iter().rposition(|shared| shared.home == home && !shared.is_bank);
        let position = last.filter(|&last| start(&self.shared[last]) + size <= capacity).unwrap_or_else(|| {
            self.shared.push(Shared { home, members: Vec::new(), size: 0, is_bank: false, binding: None });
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

    /// How many variables `origin` is spread over.
    pub fn banks(&self, module: &Module<'a>, origin: Origin) -> u32 {
        let is_cut = self.sharing(origin).is_some_and(|first| self.shared[first].is_bank);
        if is_cut { module.types.size(self.content(module, origin)).div_ceil(BANK) as u32 } else { 1 }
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
                words[(self.plan.tags.of[origin] & !self.plan.tags.base) as usize] =
                    ((self.start(origin) / SHARED_ALIGNMENT) as u32).to_le_bytes();
            }
            let ty = b.types.array(Type::I32, words.len() as u64);
            let global = add_global(b, "starts".into(), Space::PRIVATE, ty);
            b.module[global].initializer = Some(from_bytes(b, ty, words.as_flattened()));
            b[global].address
        });
        self.starts = Some(table);
        let tag = b.xor(tag, i64::from(self.plan.tags.base));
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
            self.fill(module, position)?;
        }
        module[global].binding = self.shared[position].binding;
        Ok(())
    }

    /// Gives the host the first bytes of the buffer at `position`, and those of an origin's other banks with it.
    fn fill(&mut self, module: &Module<'a>, position: usize) -> Result<()> {
        let Shared { home, members, is_bank, .. } = &self.shared[position];
        let first = self.sharing(members[0]).unwrap_or(position);
        let buffers = first..first + self.banks(module, members[0]) as usize;
        let size: u64 = self.shared[buffers.clone()].iter().map(|shared| shared.size).sum();
        let mut bytes = vec![0; size.next_multiple_of(4) as usize];
        let mut named = Vec::new();
        for &origin in members {
            let Some(global) = self.plan.graph.origins[origin].global() else { continue };
            self.write(module, global, &mut bytes[self.start(origin) as usize..])?;
            named.extend(module[global].externally_initialized.then_some((global, self.start(origin))));
        }
        let is_constant = *home == Home::ConstantData;
        for (position, bytes) in buffers.zip(bytes.chunks(if *is_bank { BANK as usize } else { bytes.len() })) {
            let binding = self.interface.add_data(bytes, is_constant);
            self.shared[position].binding = Some(binding);
            named.drain(..).for_each(|(global, offset)| self.interface.add_variable(module, global, binding, offset));
        }
        Ok(())
    }
}
