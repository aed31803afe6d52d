//! Prints constants and instructions.

use std::fmt::{self, Debug, Display, Formatter, from_fn};

use super::{Printer, identifier, list, write_decorations};
use crate::ir::{Access, Call, Name, Op, Opcode, Operand, Shuffle, Step, Type, TypeKind, Value};

impl Printer<'_, '_> {
    pub(super) fn write_constant(&self, f: &mut Formatter<'_>, value: Value) -> fmt::Result {
        let module = self.module;
        let ty = self.module.ty(value);
        let mut symbol = |name: Name<'_>, id: &dyn Display| match name.is_empty() {
            true => write!(f, "@{id}"),
            false => write!(f, "@{}", identifier(name)),
        };
        match module.op(value) {
            Op::Global(global) => symbol(module[global].symbol.name, &global),
            Op::Function(function) => symbol(module[function].symbol.name, &function),
            Op::Bits(bits) => match ty {
                Type::BOOL => write!(f, "{}", bits != 0),
                Type::F16 => write!(f, "{:?}", half::f16::from_bits(bits as u16)),
                Type::F32 => write!(f, "{:?}", f32::from_bits(bits as u32)),
                Type::F64 => write!(f, "{:?}", f64::from_bits(bits)),
                _ if module.types.int_bits(ty).is_some() => write!(f, "{}", module.as_signed(value).unwrap_or(0)),
                _ => write!(f, "{bits:#X}"),
            },
            Op::WideBits(words) => {
                f.write_str("0x")?;
                words.iter().rev().try_for_each(|word| write!(f, "{word:016X}"))
            }
            Op::Zero => f.write_str(if module.types.is_pointer(ty) { "null" } else { "zeroinitializer" }),
            Op::Undef => f.write_str("undef"),
            Op::Poison => f.write_str("poison"),
            Op::Data(bytes) => write!(f, "c{:?}", Name(bytes)),
            Op::SpecConstant { id, default } => write!(f, "spec({id}, {default})"),
            Op::Sampler(bits) => write!(f, "sampler({bits:#x})"),
            Op::Metadata(text) => write!(f, "!{text:?}"),
            Op::Assembly(assembly) => write!(f, "asm {:?}, {:?}", assembly.text, assembly.constraints),
            Op::Composite(members) => {
                let members = list(members, |&member| self.typed(member));
                match module.types[ty] {
                    TypeKind::Vector { .. } => write!(f, "<{members}>"),
                    TypeKind::Array { .. } => write!(f, "[{members}]"),
                    _ => write!(f, "{{ {members} }}"),
                }
            }
            _ => write!(f, "({})", self.operation(value)),
        }
    }

    /// What follows `%name =`.
    pub(super) fn operation(&self, value: Value) -> impl Display {
        from_fn(move |f| {
            f.write_str(&self.keyword(value))?;
            self.module[value].flags.keywords().try_for_each(|word| write!(f, " {word}"))?;
            self.write_operands(f, value)
        })
    }

    fn keyword(&self, value: Value) -> String {
        match self.module.op(value) {
            Op::Binary { op, .. } => op.keyword().into(),
            Op::Negate(_) => "fneg".into(),
            Op::Compare { predicate, .. } => format!("{} {}", predicate.instruction(), predicate.keyword()),
            Op::Cast { op, .. } => op.keyword().into(),
            Op::Address { .. } => "getelementptr".into(),
            Op::Extract { .. } => "extractvalue".into(),
            Op::Insert { .. } => "insertvalue".into(),
            Op::ExtractLane { .. } => "extractelement".into(),
            Op::InsertLane { .. } => "insertelement".into(),
            Op::Shuffle(_) => "shufflevector".into(),
            Op::AtomicRmw { op, .. } => format!("atomicrmw {}", lowercase(op)),
            Op::CompareExchange(_) => "cmpxchg".into(),
            Op::Copy(copy) => if copy.may_overlap { "memmove" } else { "memcpy" }.into(),
            Op::Fill { .. } => "memset".into(),
            Op::Spirv(spirv) => match spirv.opcode {
                Opcode::Core(op) => format!("Op{op:?}"),
                Opcode::OpenCl(op) => format!("OpenCL.{op:?}"),
                Opcode::Glsl(op) => format!("GLSL.{op:?}"),
                Opcode::Reflection(op) => format!("Reflection.{op:?}"),
            },
            Op::Host(host) => host.keyword.into(),
            Op::Jump(_) | Op::Branch { .. } => "br".into(),
            Op::Return(_) => "ret".into(),
            // The rest are called what their variants are.
            op => lowercase(op).chars().take_while(char::is_ascii_alphabetic).collect(),
        }
    }

    fn write_operands(&self, f: &mut Formatter<'_>, value: Value) -> fmt::Result {
        let types = &self.module.types;
        let op = self.module.op(value);
        let ty = self.ty(self.module.ty(value));
        let mut operands = Vec::new();
        op.for_each_operand(|operand| operands.push(operand));
        let all = list(&operands, |&operand| self.typed(operand));
        match op {
            Op::Binary { left, right, .. } | Op::Compare { left, right, .. } => {
                write!(f, " {}, {}", self.typed(left), self.value(right))
            }
            Op::Cast { .. } => write!(f, " {all} to {ty}"),
            Op::Address { base, offset } => {
                write!(f, " {}, {}", self.ty(offset.source), self.typed(base))?;
                offset.terms.iter().try_for_each(|term| write!(f, " + {} * {}", self.typed(term.index), term.scale))?;
                if offset.bytes != 0 { write!(f, " + {} bytes", offset.bytes) } else { Ok(()) }
            }
            Op::Chain { base, steps } => {
                write!(f, " {}, {} to {ty}", self.typed(base), list(steps, |&step| self.step(step)))
            }
            Op::Extract { member, .. } | Op::Insert { member, .. } => {
                write!(f, " {all}, {}", types.member_position(member))
            }
            Op::Shuffle(shuffle) => {
                let lane = |&lane: &u32| if lane == Shuffle::UNDEFINED { "poison".into() } else { lane.to_string() };
                write!(f, " {all}, <{}>", list(shuffle.mask, lane))
            }
            Op::Phi(arms) => {
                write!(f, " {ty} {}", list(arms, |arm| format!("[ {}, {} ]", self.value(arm.1), self.block(arm.0))))
            }
            Op::BuiltIn(built_in) => write!(f, " {ty} {built_in:?}"),
            Op::Descriptor { global, .. } => write!(f, " {ty} {}, {all}", self.value(self.module[global].address)),
            Op::Composite(_) => write!(f, " {ty}, {all}"),
            Op::Alloca { ty, count, align } => {
                write!(f, " {}", self.ty(ty))?;
                count.iter().try_for_each(|&count| write!(f, ", {}", self.typed(count)))?;
                write!(f, ", align {align}")
            }
            Op::Load { access: how, .. } => write!(f, " {ty}, {all}, {}", access(how)),
            Op::Store { pointer, value, access: how } => {
                write!(f, " {}, {}, {}", self.typed(value), self.typed(pointer), access(how))
            }
            Op::AtomicRmw { access: how, .. } | Op::Fill { access: how, .. } => write!(f, " {all}, {}", access(how)),
            Op::CompareExchange(swap) => write!(f, " {all}, {} else {}", access(swap.access), lowercase(swap.failure)),
            Op::Copy(copy) => write!(f, " {all}, {}, {}", access(copy.write), access(copy.read)),
            Op::Fence(atomic) => write!(f, " {} {}", lowercase(atomic.ordering), lowercase(atomic.scope)),
            Op::Call(call) => write!(f, " {ty} {}", self.call(call)),
            Op::Spirv(spirv) => {
                write!(f, " {ty} ({})", list(spirv.operands, |&operand| self.spirv_operand(operand)))?;
                write_decorations(f, spirv.decorations)
            }
            Op::Host(host) => {
                write!(f, " {ty}")?;
                host.call.iter().try_for_each(|call| write!(f, " {}", self.call(call)))?;
                host.operands.iter().try_for_each(|&operand| write!(f, ", {}", self.typed(operand)))?;
                host.targets.iter().try_for_each(|&target| write!(f, ", label {}", self.block(target)))
            }
            Op::Jump(target) => write!(f, " label {}", self.block(target)),
            Op::Branch { then, otherwise, .. } => {
                write!(f, " {all}, label {}, label {}", self.block(then), self.block(otherwise))
            }
            Op::Switch(switch) => {
                let cases = list(switch.cases, |case| format!("{}: {}", self.value(case.0), self.block(case.1)));
                write!(f, " {}, label {} [ {cases} ]", self.typed(switch.value), self.block(switch.default))
            }
            Op::Return(None) => f.write_str(" void"),
            _ if operands.is_empty() => Ok(()),
            _ => write!(f, " {all}"),
        }
    }

    fn step(&self, step: Step) -> String {
        match step {
            Step::Neighbour(index) => format!("neighbour {}", self.typed(index)),
            Step::Field(field) => format!("field {}", self.module.types.position(field)),
            Step::Element(index) => format!("element {}", self.typed(index)),
        }
    }

    fn call(&self, call: &Call<'_>) -> String {
        format!("{}({})", self.value(call.callee), list(call.args, |&argument| self.typed(argument)))
    }

    fn spirv_operand(&self, operand: Operand<'_>) -> String {
        match operand {
            Operand::Value(value) => self.typed(value).to_string(),
            Operand::Pointer { pointer, pointee } => format!("{} as {}", self.typed(pointer), self.ty(pointee)),
            Operand::Sampled { image, sampler } => format!("{} with {}", self.typed(image), self.value(sampler)),
            Operand::Texel { image, coordinate } => format!("{} at {}", self.typed(image), self.typed(coordinate)),
            Operand::Function(function) => self.value(self.module[function].address).to_string(),
            Operand::Variable { position, indices } => {
                let name = self.module.shader.variables[position as usize].name.clone();
                indices.iter().fold(name, |path, &index| format!("{path}[{}]", self.value(index)))
            }
            Operand::Literal(word) => word.to_string(),
            Operand::String(text) => format!("{text:?}"),
        }
    }
}

fn access(access: Access) -> impl Display {
    from_fn(move |f| {
        write!(f, "align {}", access.align)?;
        f.write_str(if access.volatile { " volatile" } else { "" })?;
        f.write_str(if access.nontemporal { " nontemporal" } else { "" })?;
        access
            .atomic
            .iter()
            .try_for_each(|atomic| write!(f, " {} {}", lowercase(atomic.ordering), lowercase(atomic.scope)))
    })
}

fn lowercase(variant: impl Debug) -> String {
    format!("{variant:?}").to_lowercase()
}
