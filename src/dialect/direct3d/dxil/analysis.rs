//! Checks every `dx.op.*` call, and finds the resource behind each handle and what is done with it.

use super::metadata;
use super::operation::{Lowering, Maker, Operation};
use super::resource::{CLASSES, Resource, Usage};
use super::site::{Call, Chosen};
use super::table;
use super::vendors::Vendors;
use crate::config::bindings::Heap;
use crate::diagnostic::{Code, Fault, Result};
use crate::dialect::direct3d::shader::interface::Home;
use crate::ir::register::{Register, RegisterClass};
use crate::ir::{Map, Module, Op, Value, map_with_capacity};

#[derive(Default)]
pub struct Analysis<'a> {
    pub resources: Vec<Resource<'a>>,
    pub calls: Map<Value, (Operation, Call)>,
    pub takes_derivatives: bool,
    pub uses_quads: bool,
    pub query_count: u32,
    vendors: Vendors,
    handles: Map<Value, Handle>,
    by_range: Map<(RegisterClass, u32), usize>,
    by_register: Map<Register, usize>,
    by_annotation: Map<(Heap, [u32; 2]), usize>,
}

#[derive(Clone, Copy)]
struct Handle {
    source: Source,
    is_non_uniform: bool,
}

#[derive(Clone, Copy)]
enum Source {
    Resource(usize),
    /// So many registers, from this one on, of a kind that an annotation has yet to tell.
    Registers(Register, u32),
    Heap(Heap),
}

impl<'a> Analysis<'a> {
    pub fn new(module: &mut Module<'a>) -> Result<Self> {
        let vendors = Vendors::new(&module.types);
        let mut analysis =
            Self { vendors, calls: map_with_capacity(28), handles: map_with_capacity(14), ..Self::default() };
        for (range, resource) in metadata::resources(module)? {
            if let Home::Register(register) = resource.home {
                analysis.by_range.insert((register.class, range), analysis.resources.len());
                analysis.by_register.insert(register, analysis.resources.len());
            }
            analysis.resources.push(resource);
        }
        for function in module.definitions() {
            let insts: Vec<Value> = module.insts(function).collect();
            for &inst in &insts {
                if let Op::Call(call) = module.op(inst)
                    && module.as_function(call.callee).is_some_and(|callee| metadata::is_operation(module, callee))
                {
                    analysis.visit_call(module, inst, call.args).map_err(|fault| fault.at(module[inst].place))?;
                }
            }
            insts.into_iter().try_for_each(|inst| analysis.visit_uses(module, inst))?;
        }
        Ok(analysis)
    }

    fn visit_call(&mut self, module: &mut Module<'a>, inst: Value, args: &[Value]) -> Result<()> {
        let opcode = args.first().and_then(|&opcode| module.as_bits(opcode));
        let opcode = opcode.ok_or_else(|| invalid("a `dx.op` call does not start with a constant opcode"))?;
        let operation = table::operation(opcode)?;
        if !table::is_in_stage(opcode, module.shader.stage) {
            return Err(invalid(format!("{} belongs to another stage", operation.name)));
        }
        let args = &args[1..];
        let (overload, usages) = operation.check(module, module.ty(inst), args)?;
        let mut handles = [Chosen::default(); 2];
        if let Lowering::Handle(maker) = operation.lowering {
            let handle = self.make_handle(module, maker, args)?;
            self.handles.insert(inst, handle);
        } else {
            for (chosen, (position, usage)) in handles.iter_mut().zip(usages) {
                *chosen = self.use_handle(args[position], usage, operation.name)?;
            }
        }
        self.takes_derivatives |= table::takes_derivatives(opcode);
        self.uses_quads |= table::uses_quads(opcode);
        self.calls.insert(
            inst,
            (
                operation,
                Call {
                    name: operation.name,
                    overload,
                    handles,
                    extracted: 0,
                    escapes: false,
                    queries_before: self.query_count,
                },
            ),
        );
        self.query_count += u32::from(opcode == table::ALLOCATE_RAY_QUERY);
        if self.query_count > super::rays::MOST_QUERIES {
            return Err(Fault::new(
                Code::Limit,
                format!("the shader has more than {} ray queries", super::rays::MOST_QUERIES),
            ));
        }
        Ok(())
    }

    /// Notes which members of results `inst` needs.
    fn visit_uses(&mut self, module: &Module<'a>, inst: Value) -> Result<()> {
        let op = module.op(inst);
        let mut copies_handle = false;
        let is_operation = matches!(op, Op::Call(_)) && self.calls.contains_key(&inst);
        op.for_each_operand(|operand| {
            if !is_operation
                && module.types.is_aggregate(module.ty(operand))
                && let Some((operation, call)) = self.calls.get_mut(&operand)
            {
                copies_handle |= matches!(operation.lowering, Lowering::Handle(_));
                match op {
                    Op::Extract { member, .. } => call.extracted |= 1 << module.types.member_position(member).min(31),
                    _ => (call.extracted, call.escapes) = (u32::MAX, true),
                }
            }
        });
        if copies_handle {
            return Err(invalid("DXIL lets only `dx.op` calls use a handle").at(module[inst].place));
        }
        Ok(())
    }

    fn make_handle(&mut self, module: &mut Module<'a>, maker: Maker, args: &[Value]) -> Result<Handle> {
        let number = |module: &Module<'a>, position: usize| module.as_bits(args[position]).unwrap_or(0) as u32;
        let class =
            |number: u32| CLASSES.get(number as usize).copied().ok_or_else(|| invalid("no such register class"));
        let source = match maker {
            Maker::FromRange => {
                let resource = self.by_range.get(&(class(number(module, 0))?, number(module, 1)));
                Source::Resource(*resource.ok_or_else(|| invalid("`!dx.resources` does not list the handle's range"))?)
            }
            Maker::FromBinding => {
                let [first, last, space, letter] = constant_words(module, args[0])?;
                let register = Register::new(class(letter)?, first, space);
                let registers = if last == u32::MAX { last } else { last.saturating_sub(first) + 1 };
                self.by_register.get(&register).map_or(Source::Registers(register, registers), |&r| Source::Resource(r))
            }
            Maker::FromHeap => Source::Heap(if number(module, 1) == 0 { Heap::Resources } else { Heap::Samplers }),
            Maker::Annotation => {
                let handle = self.handle(args[0])?;
                let resource = self.annotate(handle.source, constant_words(module, args[1])?)?;
                return Ok(Handle { source: Source::Resource(resource), ..handle });
            }
        };
        let is_non_uniform = module.as_bits(args[args.len() - 1]) != Some(0);
        Ok(Handle { source, is_non_uniform })
    }

    fn annotate(&mut self, source: Source, properties: [u32; 2]) -> Result<usize> {
        let next = self.resources.len();
        let (position, home, registers) = match source {
            Source::Resource(known) => (known, self.resources[known].home, self.resources[known].registers),
            Source::Registers(register, registers) => {
                (*self.by_register.entry(register).or_insert(next), Home::Register(register), registers)
            }
            Source::Heap(heap) => {
                (*self.by_annotation.entry((heap, properties)).or_insert(next), Home::Heap(heap), u32::MAX)
            }
        };
        let annotated = Resource::annotated(home, registers, properties)?;
        match self.resources.get_mut(position) {
            Some(resource) => {
                resource.is_coherent |= annotated.is_coherent;
                resource.is_ordered |= annotated.is_ordered;
            }
            None => self.resources.push(annotated),
        }
        Ok(position)
    }

    fn use_handle(&mut self, handle: Value, usage: Usage, operation: &str) -> Result<Chosen> {
        let Handle { source: Source::Resource(resource), is_non_uniform } = self.handle(handle)? else {
            return Err(invalid(format!("{operation} takes a handle that is not annotated")));
        };
        if usage.intersects(Usage::WRITTEN | Usage::COUNTED) && !self.resources[resource].is_writable {
            return Err(invalid(format!("{operation} writes to a resource that is read-only")));
        }
        self.vendors.check(&self.resources[resource])?;
        self.resources[resource].usage |= usage;
        Ok(Chosen { resource, is_non_uniform })
    }

    fn handle(&self, value: Value) -> Result<Handle> {
        self.handles.get(&value).copied().ok_or_else(|| invalid("a handle does not come straight from a `dx.op` call"))
    }
}

/// The fields of a constant struct of integers.
fn constant_words<const N: usize>(module: &mut Module<'_>, value: Value) -> Result<[u32; N]> {
    let mut words = [0; N];
    for (position, word) in (0..).zip(&mut words) {
        let member = module.known_member(value, position).and_then(|member| module.as_bits(member));
        *word = member.ok_or_else(|| invalid("a handle's binding or properties are not constant"))? as u32;
    }
    Ok(words)
}

fn invalid(message: impl Into<String>) -> Fault {
    Fault::new(Code::InvalidIr, message)
}
