//! The instructions that only a CPU has: exceptions, `va_arg`, and jumps to addresses or out of assembly.

use super::{Printer, put};
use crate::diagnostic::Code;
use crate::ir::{Assembly, Block, Call, Function, Host, Map, Module, Name, Op, Type, Value};

/// Where a block runs, under Windows' and WebAssembly's exceptions.
#[derive(Clone, Copy, PartialEq)]
pub enum Funclet {
    /// In the function itself.
    Outside,
    /// In the handler that starts with this `catchpad` or `cleanuppad`.
    Within(Value),
    Several,
}

/// The funclet of each block, which its calls must name in a bundle. Empty for a function without pads.
///
/// The readers keep no bundles, because a call that names any other pad than this is undefined.
pub fn funclets(module: &Module<'_>, blocks: &[Block]) -> Map<Block, Funclet> {
    let host = |value| if let Op::Host(host) = module.op(value) { Some(host) } else { None };
    let pad_of = |block: Block| {
        let first = module[block].insts[module.phis(block).len()];
        host(first).filter(|host| matches!(host.keyword, "catchpad" | "cleanuppad" | "catchswitch")).map(|_| first)
    };
    let parent = |pad| host(pad).and_then(|host| host.operands.first().copied());
    let mut found = Map::<Block, Funclet>::default();
    let mut pending: Vec<_> =
        blocks.iter().filter_map(|&block| Some((block, Funclet::Within(pad_of(block)?)))).collect();
    if !pending.is_empty() {
        pending.push((blocks[0], Funclet::Outside));
    }
    while let Some((block, mut funclet)) = pending.pop() {
        match found.get(&block) {
            Some(&known) if known == funclet || known == Funclet::Several => continue,
            Some(_) => funclet = Funclet::Several,
            None => {}
        }
        found.insert(block, funclet);
        let end = module.terminator(block);
        if host(end).is_some_and(|host| host.keyword == "catchret") {
            // From the `catchret` to its pad, to that pad's `catchswitch`, and to what that is within.
            let outer = parent(end).and_then(parent).and_then(parent).filter(|&pad| host(pad).is_some());
            funclet = outer.map_or(Funclet::Outside, Funclet::Within);
        }
        module.op(end).for_each_successor(|to| pending.extend(pad_of(to).is_none().then_some((to, funclet))));
    }
    found
}

impl<'a> Printer<'_, 'a> {
    pub(super) fn funclet_bundle(&mut self, call: &Call<'a>) {
        let is_intrinsic = |callee: Function| self.module[callee].symbol.name.0.starts_with(b"llvm.");
        match self.funclet {
            Funclet::Outside => {}
            Funclet::Within(pad) => {
                self.out.push_str(" [ \"funclet\"(");
                self.typed(pad);
                self.out.push_str(") ]");
            }
            Funclet::Several if self.module.as_function(call.callee).is_some_and(is_intrinsic) => {}
            Funclet::Several => self.refuse(Code::UnsupportedInstruction, "a call that several exception pads share"),
        }
    }

    pub(super) fn host(&mut self, inst: Value, host: &Host<'a>) {
        let ty = self.module.ty(inst);
        self.word(host.keyword);
        match (host.keyword, &host.call, host.operands, host.targets) {
            ("invoke", Some(call), _, &[normal, unwind]) => {
                self.call(call);
                self.out.push_str("\n          to ");
                self.target(normal);
                self.out.push_str(" unwind ");
                self.target(unwind);
            }
            ("callbr", Some(call), _, &[normal, ref others @ ..]) => {
                self.assembly_goto(call, others);
                self.out.push_str("\n          to ");
                self.target(normal);
                self.targets(others);
            }
            ("landingpad", _, clauses, _) => {
                self.out.extend([self.types.of(ty), if host.cleanup { "\n          cleanup" } else { "" }]);
                for &clause in clauses {
                    let is_filter = self.module.types.is_aggregate(self.module.ty(clause));
                    self.out.push_str(if is_filter { "\n          filter " } else { "\n          catch " });
                    self.typed(clause);
                }
            }
            ("resume", ..) => self.operands(host.operands),
            ("va_arg", ..) => {
                self.operands(host.operands);
                self.out.extend([", ", self.types.of(ty)]);
            }
            ("indirectbr", ..) => {
                self.operands(host.operands);
                self.out.push(',');
                self.targets(host.targets);
            }
            ("catchswitch", _, &[parent], [handlers @ .., last]) => {
                let first = self.module.op(self.module[*last].insts[self.module.phis(*last).len()]);
                let unwinds = !matches!(first, Op::Host(Host { keyword: "catchpad", .. }));
                self.pad("within", parent);
                self.targets(if unwinds { handlers } else { host.targets });
                self.unwind(unwinds.then_some(*last));
            }
            ("catchpad" | "cleanuppad", _, [parent, arguments @ ..], _) => {
                self.pad("within", *parent);
                self.out.push_str(" [");
                self.operands(arguments);
                self.out.push(']');
            }
            ("catchret", _, &[pad], &[target]) => {
                self.pad("from", pad);
                self.out.push_str(" to ");
                self.target(target);
            }
            ("cleanupret", _, &[pad], targets) => {
                self.pad("from", pad);
                self.unwind(targets.first().copied());
            }
            (keyword, ..) => self.refuse(Code::UnsupportedInstruction, format_args!("this form of `{keyword}`")),
        }
    }

    fn pad(&mut self, preposition: &str, pad: Value) {
        self.word(preposition);
        self.value(pad);
    }

    fn targets(&mut self, blocks: &[Block]) {
        self.out.push_str(" [");
        self.list(blocks.iter().copied(), Self::target);
        self.out.push(']');
    }

    fn unwind(&mut self, target: Option<Block>) {
        self.out.push_str(" unwind ");
        match target {
            Some(target) => self.target(target),
            None => self.out.push_str("to caller"),
        }
    }

    /// From LLVM 15 on, each label of an `asm goto` is a constraint `!i`. Before, it was an argument.
    fn assembly_goto(&mut self, call: &Call<'a>, labels: &[Block]) {
        let module = self.module;
        let result = self.module.types.signature(call.signature).0;
        let Op::Assembly(assembly) = module.op(call.callee) else {
            return self.refuse(Code::UnsupportedInstruction, "a `callbr` of anything but assembly");
        };
        let constraints = assembly.constraints.as_str();
        if !constraints.contains('!') {
            return self.call(call);
        }
        if result != Type::VOID {
            return self.refuse(Code::UnsupportedInstruction, "an `asm goto` whose labels see its outputs");
        }
        self.word("void");
        let older = constraints.replace('!', "");
        self.assembly(&Assembly { constraints: Name::from(older.as_str()), ..*assembly });
        let mut positions = 0..call.args.len();
        let mut labels = labels.iter();
        self.out.push('(');
        self.list(constraints.split(',').filter(|constraint| !constraint.starts_with('~')), |printer, constraint| {
            if !constraint.starts_with('!') {
                positions.next().into_iter().for_each(|position| printer.argument(call, position));
            } else if let Some(&label) = labels.next() {
                printer.out.push_str("i8* ");
                printer.block_address(printer.function, label);
            }
        });
        self.out.push(')');
        self.function_attributes(call.attributes.function);
    }

    pub(super) fn assembly(&mut self, assembly: &Assembly<'_>) {
        self.word("asm");
        self.word_if(assembly.side_effects, "sideeffect");
        self.word_if(assembly.align_stack, "alignstack");
        self.word_if(assembly.intel_dialect, "inteldialect");
        self.word_if(assembly.may_unwind, "unwind");
        put!(self, "{:?}, {:?}", assembly.text, assembly.constraints);
    }

    pub(super) fn block_address(&mut self, function: Value, block: Block) {
        self.out.push_str("blockaddress(");
        self.value(function);
        self.out.push_str(", %");
        self.block_name(block);
        self.out.push(')');
    }
}
