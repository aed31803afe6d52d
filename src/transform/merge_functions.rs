//! Finds functions with identical bodies, and merges them as [`crate::rules::legalize::identical`] decides.

use std::ptr;

use bumpalo::Bump;
use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

use crate::config::options::Options;
use crate::config::profile::Profile;
use crate::config::target::TargetInfo;
use crate::diagnostic::Result;
use crate::ir::{Block, Builder, Call, Function, Linkage, Map, Module, Op, Type, Value};
use crate::rules::legalize::identical::{Identical, LEAST_INSTRUCTIONS, MOST_COMPARISONS};

/// Where pointers are logical, most calls are inlined. The report of a trap names its function.
pub fn is_wanted(target: &TargetInfo, options: &Options) -> bool {
    target.has_physical_pointers && !options.report_traps
}

pub fn merge(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    if module.values.len() < 2 * LEAST_INSTRUCTIONS || !is_wanted(profile.target, profile.options) {
        return Ok(());
    }
    let mut rules = decide(module, classes(module));
    profile.report(module, &rules);
    rules.forwards_to.sort_unstable();
    rules.forwards_to.into_iter().for_each(|(copy, original)| forward(module, copy, original));
    Ok(())
}

/// Does the same ahead of time for a `copy` whose body a reader knows to be that of `original`, if the rules agree.
pub fn forward_unread(module: &mut Module<'_>, copy: Function, original: Function) -> bool {
    let forwards = have_same_head(module, copy, original)
        && decide(module, vec![(original, original), (copy, original)]).forwards_to == [(copy, original)];
    if forwards {
        forward(module, copy, original);
    }
    forwards
}

fn decide(module: &Module<'_>, classes: Vec<(Function, Function)>) -> Identical {
    use Linkage::{AvailableExternally, LinkOnce, Weak};
    let is_interposable =
        |function: Function| matches!(module[function].symbol.linkage, Weak | LinkOnce | AvailableExternally);
    let mut rules = Identical::default();
    rules.is_interposable.extend(classes.iter().filter(|row| is_interposable(row.0)).map(|row| (row.0,)));
    rules.body_class = classes;
    rules.run();
    rules
}

fn forward(module: &mut Module<'_>, copy: Function, original: Function) {
    module[copy].blocks = Vec::new();
    let place = module[module[copy].address].place;
    let params = module[copy].params;
    let mut b = Builder::new(module, copy, place);
    let result = b.call(original, params);
    b.effect(Op::Return((b.ty(result) != Type::VOID).then_some(result)));
}

fn have_same_head(module: &Module<'_>, one: Function, other: Function) -> bool {
    let [one, other] = [&module[one], &module[other]];
    let mut values = one.params.iter().zip(other.params).chain([(&one.address, &other.address)]);
    (one.signature, one.attributes, one.convention) == (other.signature, other.attributes, other.convention)
        && values.all(|(a, b)| module.decorations.get(a) == module.decorations.get(b))
}

/// Each long function, with the first that is identical to it.
fn classes(module: &Module<'_>) -> Vec<(Function, Function)> {
    let mut comparison =
        Comparison { module, values: SecondaryMap::new(), blocks: Map::default(), scratch: Bump::new() };
    let mut by_size = Map::<(Type, usize, usize), Vec<Function>>::default();
    let mut classes = Vec::new();
    for function in module.definitions() {
        let data = &module[function];
        let size = data.blocks.iter().map(|&block| module[block].insts.len()).sum();
        if size < LEAST_INSTRUCTIONS || data.entry_point.is_some() {
            continue;
        }
        let firsts = by_size.entry((data.signature, data.blocks.len(), size)).or_default();
        let first = firsts.iter().rev().take(MOST_COMPARISONS).copied().find(|&it| comparison.functions(function, it));
        classes.push((function, first.unwrap_or_else(|| *firsts.push_mut(function))));
    }
    classes
}

struct Comparison<'m, 'a> {
    module: &'m Module<'a>,
    /// What stands in the other function where each value and block stands in the one.
    values: SecondaryMap<Value, PackedOption<Value>>,
    blocks: Map<Block, Block>,
    scratch: Bump,
}

impl Comparison<'_, '_> {
    /// Both have as many blocks.
    fn functions(&mut self, one: Function, other: Function) -> bool {
        let module = self.module;
        if !have_same_head(module, one, other) {
            return false;
        }
        let [one, other] = [&module[one], &module[other]];
        let blocks = || one.blocks.iter().copied().zip(other.blocks.iter().copied());
        let is_alike = |(a, b): (Block, Block)| {
            module[a].insts.len() == module[b].insts.len() && module[a].hints == module[b].hints
        };
        if !blocks().all(is_alike) {
            return false;
        }
        let insts = || blocks().flat_map(|(a, b)| module[a].insts.iter().zip(&module[b].insts));
        self.blocks = blocks().collect();
        self.values.resize(module.values.len());
        self.scratch.reset();
        one.params.iter().zip(other.params).chain(insts()).for_each(|(&a, &b)| self.values[a] = b.into());
        insts().all(|(&a, &b)| self.instructions(a, b))
    }

    #[inline]
    fn instructions(&self, one: Value, other: Value) -> bool {
        let module = self.module;
        let [a, b] = [&module[one], &module[other]];
        let lines = &module.source.lines;
        a.ty == b.ty
            && a.flags == b.flags
            && (module.decorations.is_empty() || module.decorations.get(&one) == module.decorations.get(&other))
            && (module.source.files.is_empty() || lines[a.place.0] == lines[b.place.0])
            && self.operations(&a.op, &b.op)
    }

    #[inline]
    fn operations(&self, one: &Op<'_>, other: &Op<'_>) -> bool {
        // A constant stands for itself.
        let counterpart = |value: Value| self.values[value].expand().unwrap_or(value);
        match (*one, *other) {
            // The commonest are compared without a copy.
            (Op::Load { pointer, access }, Op::Load { pointer: other, access: other_access }) => {
                counterpart(pointer) == other && access == other_access
            }
            (Op::Store { pointer, value, access }, Op::Store { pointer: to, value: stored, access: other_access }) => {
                counterpart(pointer) == to && counterpart(value) == stored && access == other_access
            }
            (Op::Call(&Call { callee, args, signature, attributes, convention, tail: _ }), Op::Call(other)) => {
                (counterpart(callee), signature, convention) == (other.callee, other.signature, other.convention)
                    && (ptr::eq(attributes, other.attributes) || attributes == other.attributes)
                    && args.iter().map(|&arg| counterpart(arg)).eq(other.args.iter().copied())
            }
            (one, other) => {
                let one = one.map_operands(&self.scratch, counterpart);
                one.map_blocks(&self.scratch, |block| self.blocks[&block]) == other
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::read::tests::assemble;
    use crate::{Options, Target, translate};

    const BODY: &str = "define spir_func i32 @NAME(ptr addrspace(1) %p, i32 %a, i32 %b) {
entry:
  %at = getelementptr i32, ptr addrspace(1) %p, i64 1
  %old = load i32, ptr addrspace(1) %at, align 4
  %sum = add i32 %a, %old
  %less = icmp ult i32 %a, %b
  br i1 %less, label %then, label %otherwise
then:
  %got = call spir_func i32 @one(i32 %a, i32 %b)
  store i32 %got, ptr addrspace(1) %p, align 4
  br label %done
otherwise:
  br label %done
done:
  %v0 = phi i32 [ %sum, %then ], [ 7, %otherwise ]
";

    /// A function, and its copy with a `change`.
    fn text(first_head: &str, change: (&str, &str)) -> String {
        let steps: String = (0..500).map(|step| format!("  %v{} = mul i32 %v{step}, %b\n", step + 1)).collect();
        let body = format!("{BODY}{steps}  ret i32 %v500\n}}\n");
        assert!(body.contains(change.0));
        let text = [
            "target triple = \"spir64\"\ndeclare spir_func i32 @one(i32, i32)\ndeclare spir_func i32 @two(i32, i32)\n",
            &body.replace("NAME", "first").replace("define", first_head),
            &body.replace("NAME", "second").replacen(change.0, change.1, 1),
        ];
        text.concat()
    }

    /// How many of the two bodies are left.
    fn bodies(first_head: &str, change: (&str, &str)) -> usize {
        let text = text(first_head, change);
        let [translation, from_bitcode] = [text.as_bytes(), &assemble(22, text.as_bytes())]
            .map(|input| translate(input, &Options::new(Target::OpenCl)).unwrap());
        assert_eq!(translation.words(), from_bitcode.words());
        translation.to_text().matches("OpIMul").count() / 500
    }

    #[test]
    fn any_difference_keeps_both_bodies() {
        assert_eq!(bodies("define", ("", "")), 1);
        for change in [
            ("i64 1", "i64 2"),
            ("load i32", "load volatile i32"),
            ("%at, align 4", "%at, align 2"),
            ("%at, align 4", "%p, align 4"),
            ("add i32", "add nsw i32"),
            ("add i32", "sub i32"),
            ("ult", "slt"),
            ("label %then, label %otherwise", "label %otherwise, label %then"),
            ("@one", "@two"),
            ("@one(i32 %a, i32 %b)", "@one(i32 %b, i32 %a)"),
            ("store i32 %got", "store i32 %sum"),
            ("%p, align 4", "%at, align 4"),
            ("[ 7,", "[ 8,"),
            ("ptr addrspace(1) %p,", "ptr addrspace(1) noalias %p,"),
            ("ret i32 %v500", "ret i32 %v499"),
        ] {
            assert_eq!(bodies("define", change), 2, "{change:?}");
        }
    }

    #[test]
    fn a_repeated_block_of_bitcode_is_not_decoded() {
        let bitcode = assemble(22, text("define", ("", "")).as_bytes());
        let values = |options: Options| {
            let translation = translate(&bitcode, &Options { timings: true, ..options }).unwrap();
            translation.timings()[0].values
        };
        assert!(values(Options::new(Target::OpenCl)) < 600);
        assert!(values(Options { report_traps: true, ..Options::new(Target::OpenCl) }) > 1000);
    }

    #[test]
    fn no_function_relies_on_one_that_a_linker_may_replace() {
        assert_eq!(bodies("define weak", ("", "")), 1);
        assert_eq!(bodies("define weak", ("define", "define weak")), 2);
    }
}
