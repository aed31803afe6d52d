//! Instructions, and the constant expressions that are spelled like them.

use super::{Printer, put};
use crate::diagnostic::Code;
use crate::ir::{
    Access, Atomic, Binary, Block, Call, Flags, Member, Op, Ordering, Rmw, Scope, Shuffle, Step, Type, TypeKind, Value,
};

impl<'a> Printer<'_, 'a> {
    /// A keyword, and those of the value's flags that LLVM 14 takes after it. The others are safe to drop.
    fn keyword(&mut self, keyword: &str, value: Value) {
        use Binary::{AShr, Add, LShr, Mul, SDiv, Shl, Sub, UDiv};
        let data = &self.module[value];
        self.word(keyword);
        if data.flags.is_empty() {
            return;
        }
        let flags = data.flags
            & match data.op {
                Op::Binary { op: Add | Sub | Mul | Shl, .. } => Flags::NO_UNSIGNED_WRAP | Flags::NO_SIGNED_WRAP,
                Op::Binary { op: UDiv | SDiv | LShr | AShr, .. } => Flags::EXACT,
                Op::Chain { .. } => Flags::IN_BOUNDS,
                _ if data.is_constant || self.values[value] == super::Label::Inline => Flags::empty(),
                Op::Compare { .. } if keyword == "fcmp" => Flags::FAST,
                Op::Cast { .. } | Op::Host(_) => Flags::empty(),
                _ if self.module.types.float(data.ty).is_some() => Flags::FAST,
                _ => Flags::empty(),
            };
        flags.keywords().for_each(|word| self.word(word));
    }

    pub(super) fn operands(&mut self, values: &[Value]) {
        self.list(values, |printer, &value| printer.typed(value));
    }

    pub(super) fn target(&mut self, block: Block) {
        self.out.push_str("label %");
        self.block_name(block);
    }

    /// An operation without effects. A constant expression has its operands in brackets, each with its type.
    pub(super) fn operation(&mut self, value: Value, is_constant: bool) {
        let module = self.module;
        let op = self.module.op(value);
        self.keyword(
            match op {
                Op::Binary { op, .. } => op.keyword(),
                Op::Compare { predicate, .. } => predicate.instruction(),
                Op::Cast { op, .. } => op.keyword(),
                Op::Negate(_) => "fneg",
                Op::Select { .. } => "select",
                Op::Freeze(_) => "freeze",
                Op::Chain { .. } => "getelementptr",
                Op::Extract { .. } => "extractvalue",
                Op::Insert { .. } => "insertvalue",
                Op::ExtractLane { .. } => "extractelement",
                Op::InsertLane { .. } => "insertelement",
                Op::Shuffle(_) => "shufflevector",
                _ => return self.refuse(Code::UnsupportedInstruction, "this operation"),
            },
            value,
        );
        if let Op::Compare { predicate, .. } = op {
            self.word(predicate.keyword());
        }
        self.out.push_str(if is_constant { "(" } else { "" });
        match op {
            Op::Binary { left, right, .. } | Op::Compare { left, right, .. } if !is_constant => {
                self.typed(left);
                self.out.push_str(", ");
                self.value(right);
            }
            Op::Chain { base, steps } => self.chain(base, steps),
            Op::InsertLane { vector, lane, value } => self.operands(&[vector, value, lane]),
            _ => {
                let mut operands = smallvec::SmallVec::<[Value; 3]>::new();
                op.for_each_operand(|operand| operands.push(operand));
                self.operands(&operands);
            }
        }
        match op {
            Op::Cast { .. } => self.out.extend([" to ", self.types.of(module.ty(value))]),
            Op::Extract { member, .. } | Op::Insert { member, .. } => {
                let position = match member {
                    Member::Field(field) => self.types.position(field),
                    Member::Element(position) => position,
                };
                self.number(", ", position);
            }
            Op::Shuffle(shuffle) => self.mask(module.ty(value), shuffle.mask),
            _ => {}
        }
        self.out.push_str(if is_constant { ")" } else { "" });
    }

    fn chain(&mut self, base: Value, steps: &[Step]) {
        self.ty(self.module.types.pointee(self.module.ty(base)).unwrap_or(Type::I8));
        self.out.push_str(", ");
        self.typed(base);
        self.out.push_str(if matches!(steps, [Step::Neighbour(_), ..]) { "" } else { ", i32 0" });
        for &step in steps {
            self.out.push_str(", ");
            match step {
                Step::Neighbour(index) | Step::Element(index) => self.typed(index),
                Step::Field(field) => self.number("i32 ", self.types.position(field)),
            }
        }
    }

    fn mask(&mut self, result: Type, mask: &[u32]) {
        if let TypeKind::ScalableVector { lanes, .. } = self.module.types[result] {
            let all = if mask.contains(&Shuffle::UNDEFINED) { "undef" } else { "zeroinitializer" };
            return put!(self, ", <vscale x {lanes} x i32> {all}");
        }
        put!(self, ", <{} x i32> <", mask.len());
        self.list(mask, |printer, &lane| match lane {
            Shuffle::UNDEFINED => printer.out.push_str("i32 undef"),
            _ => put!(printer, "i32 {lane}"),
        });
        self.out.push('>');
    }

    pub(super) fn instruction(&mut self, block: Block, inst: Value) {
        let module = self.module;
        let ty = self.module.ty(inst);
        match module[inst].op {
            Op::Alloca { ty, count, align } => {
                self.word("alloca");
                self.word(self.marked_allocas.get(&inst).copied().unwrap_or_default());
                self.ty(ty);
                if let Some(count) = count {
                    self.out.push_str(", ");
                    self.typed(count);
                }
                self.number(", align ", align);
                if let Some(space) = self.address_space(inst) {
                    put!(self, ", addrspace({space})");
                }
            }
            Op::Load { pointer, access } => {
                self.access_keyword(if access.atomic.is_some() { "load atomic" } else { "load" }, access);
                self.out.extend([self.types.of(ty), ", "]);
                self.access(&[pointer], access, None);
            }
            Op::Store { pointer, value, access } => {
                self.access_keyword(if access.atomic.is_some() { "store atomic" } else { "store" }, access);
                self.access(&[value, pointer], access, None);
            }
            Op::AtomicRmw { op, pointer, value, access } => {
                let name = format!("{op:?}").to_lowercase();
                if op as u8 > Rmw::FSub as u8 || module.types.lanes(ty).is_some() {
                    self.refuse(Code::UnsupportedInstruction, format_args!("this `atomicrmw {name}`"));
                }
                self.access_keyword("atomicrmw", access);
                self.word(&name);
                self.access(&[pointer, value], access, None);
            }
            Op::CompareExchange(swap) => {
                self.access_keyword(if swap.weak { "cmpxchg weak" } else { "cmpxchg" }, swap.access);
                self.access(&[swap.pointer, swap.expected, swap.desired], swap.access, Some(swap.failure));
            }
            Op::Fence(atomic) => {
                self.out.push_str("fence");
                self.atomic(atomic);
            }
            Op::Phi(arms) => {
                self.keyword("phi", inst);
                self.out.extend([self.types.of(ty), " "]);
                let edges = |from| self.repeated_edges.get(&(from, block)).map_or(1, |&count| count as usize);
                let arms: Vec<_> = arms.iter().flat_map(|&arm| std::iter::repeat_n(arm, edges(arm.0))).collect();
                self.list(arms, |printer, (from, value)| {
                    printer.out.push_str("[ ");
                    printer.value(value);
                    printer.out.push_str(", %");
                    printer.block_name(from);
                    printer.out.push_str(" ]");
                });
            }
            Op::Call(call) => {
                self.word(call.tail);
                self.keyword("call", inst);
                self.call(call);
            }
            Op::Host(host) => self.host(inst, host),
            Op::Jump(target) => {
                self.word("br");
                self.target(target);
            }
            Op::Branch { condition, then, otherwise } => {
                self.word("br");
                self.typed(condition);
                self.out.push_str(", ");
                self.list([then, otherwise], Self::target);
            }
            Op::Switch(switch) => {
                self.word("switch");
                for (position, &(value, target)) in
                    [(switch.value, switch.default)].iter().chain(switch.cases).enumerate()
                {
                    self.typed(value);
                    self.out.push_str(", ");
                    self.target(target);
                    self.out.push_str(if position == 0 { " [" } else { "" });
                    self.out.push_str(if position == switch.cases.len() { "\n  ]" } else { "\n    " });
                }
            }
            Op::Return(None) => self.out.push_str("ret void"),
            Op::Return(Some(value)) => {
                self.word("ret");
                self.typed(value);
            }
            Op::Unreachable => self.out.push_str("unreachable"),
            Op::Spirv(_) | Op::Composite(_) => self.refuse(Code::UnknownIntrinsic, "this intrinsic"),
            _ => self.operation(inst, false),
        }
    }

    fn access_keyword(&mut self, keyword: &str, access: Access) {
        self.word(keyword);
        self.word_if(access.volatile, "volatile");
    }

    fn access(&mut self, operands: &[Value], access: Access, failure: Option<Ordering>) {
        self.operands(operands);
        access.atomic.into_iter().for_each(|atomic| self.atomic(atomic));
        failure.into_iter().for_each(|ordering| put!(self, " {}", ordering.keyword()));
        self.number(", align ", access.align);
    }

    fn atomic(&mut self, Atomic { ordering, scope }: Atomic) {
        let is_amd = self.module.source.triple.0.starts_with(b"amdgcn");
        let scope = match scope {
            Scope::System => None,
            Scope::Thread => Some("singlethread"),
            Scope::Subgroup => Some(if is_amd { "wavefront" } else { "subgroup" }),
            Scope::Workgroup => Some("workgroup"),
            Scope::Device => Some(if is_amd { "agent" } else { "device" }),
        };
        scope.into_iter().for_each(|scope| put!(self, " syncscope(\"{scope}\")"));
        put!(self, " {}", ordering.keyword());
    }

    /// All that follows `call` or `invoke`.
    pub(super) fn call(&mut self, call: &Call<'a>) {
        let module = self.module;
        let result = self.module.types.signature(call.signature).0;
        self.convention(call.convention);
        self.value_attributes(call.attributes.result, result);
        if let Some(space) = self.address_space(call.callee) {
            put!(self, "addrspace({space}) ");
        }
        let is_variadic = matches!(module.types[call.signature], TypeKind::Function { variadic: true, .. });
        self.out.extend([self.types.of(if is_variadic { call.signature } else { result }), " "]);
        self.value(call.callee);
        self.out.push('(');
        self.list(0..call.args.len(), |printer, position| printer.argument(call, position));
        if is_variadic && call.tail == "musttail" {
            self.out.push_str(if call.args.is_empty() { "..." } else { ", ..." });
        }
        self.out.push(')');
        self.function_attributes(call.attributes.function);
        self.funclet_bundle(call);
    }

    pub(super) fn argument(&mut self, call: &Call<'a>, position: usize) {
        let arg = call.args[position];
        let ty = self.module.ty(call.args[position]);
        self.out.extend([self.types.of(ty), " "]);
        self.value_attributes(call.attributes.param(position), ty);
        self.value(arg);
    }
}
