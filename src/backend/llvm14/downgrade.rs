//! Brings a module down to what LLVM 14, the last with typed pointers, can read.
//!
//! Newer intrinsics become older ones, calls to the C library, or plain instructions. What has no
//! such spelling is refused by name, here or by the printer.

use crate::diagnostic::Result;
use crate::ir::{
    Access, AttributeList, Block, Builder, Call, Cast, Edit, Float, Function, Host, Map, Module, Name, Offset, Op, Rmw,
    Space, Symbol, Term, Type, Value,
};

/// The intrinsics that LLVM 14 has, by what their names start with, and the targets that have their own.
const KEPT: &str = "\
    abs addressofreturnaddress annotation arithmetic.fence assume bitreverse bswap canonicalize ceil clear_cache \
    convert copysign cos ctlz ctpop cttz debugtrap donothing eh exp exp2 expect experimental.constrained fabs floor \
    flt.rounds fma fmuladd fptosi.sat fptoui.sat frameaddress fshl fshr get.active.lane.mask get.dynamic.area.offset \
    instrprof.increment is.constant launder.invariant.group lifetime llrint llround load.relative log log10 log2 \
    lrint lround matrix.multiply matrix.transpose maximum maxnum memcpy memmove memset minimum minnum nearbyint \
    objectsize pow powi prefetch ptrmask readcyclecounter returnaddress rint round roundeven sadd sdiv.fix \
    set.rounding sideeffect sin smax smin smul sponentry sqrt sshl.sat ssub stackguard stackprotector \
    strip.invariant.group trap trunc uadd ubsantrap udiv.fix umax umin umul ushl.sat usub vector.reduce vscale \
    aarch64 amdgcn arm bpf hexagon mips nvvm ppc r600 riscv s390 wasm x86";

/// Those within `KEPT` that came later.
const NEWER: &str = "memset.pattern vector.reduce.fmaximum vector.reduce.fminimum";

/// Those whose names do not mention their pointers in LLVM 14.
const UNSUFFIXED: &str = "eh.typeid.for stackrestore stacksave thread.pointer va_copy va_end va_start";

/// Those that are the C library's functions of the same names. Where one gives a pair, the library's takes the
/// address of the second half.
const LIBRARY: &str = "acos asin atan atan2 cosh exp10 frexp ldexp modf sinh tan tanh";

/// `expand` lowers the intrinsics that LLVM 14 lacks.
pub fn downgrade(
    module: &mut Module<'_>,
    expand: impl FnOnce(&mut Module<'_>, Vec<Function>) -> Result<()>,
) -> Result<()> {
    let mut functions = module.live_functions();
    let mut by_name: Map<Name<'_>, Function> = functions.iter().map(|&it| (module[it].symbol.name, it)).collect();
    functions.retain(|&function| module[function].symbol.name.0.starts_with(b"llvm."));
    let mut expanded = Vec::new();
    let mut merged = Map::default();
    for function in functions {
        match older_name(module, function).map(|name| module.new_name(format_args!("{name}"))) {
            None => expanded.push(function),
            Some(name) if !name.0.starts_with(b"llvm.") && gives_pair(module, function) => {
                let (pair, params) = module.types.signature(module[function].signature);
                let first = module.types[module.types.fields_of(pair)[0]].ty;
                let pointer = module.types.pointer(Space::FUNCTION);
                let signature = module.types.function(first, &[params, &[pointer]].concat(), false);
                let symbol = Symbol { name, ..Symbol::default() };
                let kept = *by_name.entry(name).or_insert_with(|| module.add_function(symbol, signature));
                module[function].symbol.removed = true;
                merged.insert(module[function].address, module[kept].address);
            }
            Some(name) => {
                let kept = *by_name.entry(name).or_insert(function);
                module[function].symbol.name = name;
                if kept != function {
                    module[function].symbol.removed = true;
                    merged.insert(module[function].address, module[kept].address);
                }
            }
        }
    }
    expand(module, expanded)?;
    for function in module.definitions() {
        let needs_edit = |inst| match module.op(inst) {
            Op::Call(call) => merged.contains_key(&call.callee),
            Op::Address { .. } => !module.types.is_pointer(module.ty(inst)),
            Op::Composite(members) => is_computed(module, members),
            Op::AtomicRmw { .. } => module.types.is_pointer(module.ty(inst)),
            _ => false,
        };
        if module.insts(function).any(needs_edit) {
            let mut variables = Vec::new();
            module.edit(function, |b, inst| Ok(respell(b, inst, &merged, &mut variables)))?;
            let entry = module[function].blocks[0];
            module[entry].insts.splice(..0, variables);
        }
        make_room_after_invokes(module, function);
    }
    Ok(())
}

/// Whether a vector or an aggregate of these members is no constant, which is all that LLVM spells in one piece.
fn is_computed(module: &Module<'_>, members: &[Value]) -> bool {
    members.iter().any(|&member| !module[member].is_constant)
}

fn gives_pair(module: &Module<'_>, function: Function) -> bool {
    module.types.fields_of(module.types.signature(module[function].signature).0).len() == 2
}

/// What LLVM 14 calls an intrinsic, or `None` if it must be expanded.
fn older_name(module: &Module<'_>, function: Function) -> Option<String> {
    let types = &module.types;
    let name = module[function].symbol.name.as_str().strip_prefix("llvm.")?;
    let listed = |list: &'static str| {
        list.split(' ')
            .find(|&stem| name.strip_prefix(stem).is_some_and(|rest| rest.is_empty() || rest.starts_with('.')))
    };
    let params = types.signature(module[function].signature).1;
    if let Some(stem) = listed(LIBRARY) {
        return match types.float(*params.first().filter(|&&ty| types.lanes(ty).is_none())?)? {
            Float::Double => Some(stem.into()),
            Float::Single => Some(format!("{stem}f")),
            Float::X86Fp80 => Some(format!("{stem}l")),
            _ => None,
        };
    }
    if let Some(stem) = listed(UNSUFFIXED) {
        return Some(format!("llvm.{stem}"));
    }
    // LLVM 22 took the size out of the lifetime markers, and they are safe to drop.
    if listed(NEWER).is_some() || name.starts_with("lifetime.") && params.len() == 1 {
        return None;
    }
    let name = match name {
        "get.rounding" => "flt.rounds".into(),
        _ => listed(KEPT).map(|_| name.replace("memset.inline.", "memset."))?,
    };
    // Every pointer of an intrinsic points at bytes, and its name says so.
    let typed = name.split('.').map(|part| {
        match part.strip_prefix('p').map(|rest| (rest, rest.find(|c: char| !c.is_ascii_digit()))) {
            Some((rest, end)) if !rest.is_empty() && end != Some(0) => {
                format!("p{}i8", &rest[..end.unwrap_or(rest.len())])
            }
            _ => part.into(),
        }
    });
    Some(format!("llvm.{}", typed.collect::<Vec<_>>().join(".")))
}

/// `merged` has the function that takes over each intrinsic's calls. New `variables` belong in the entry block.
fn respell<'a>(b: &mut Builder<'_, 'a>, inst: Value, merged: &Map<Value, Value>, variables: &mut Vec<Value>) -> Edit {
    let ty = b.ty(inst);
    let arena = b.arena;
    match b.op(inst) {
        Op::Call(call) if merged.contains_key(&call.callee) => {
            let callee = merged[&call.callee];
            let &[first, second] = b.types.fields_of(ty) else {
                b[inst].op = Op::Call(arena.alloc(Call { callee, ..*call }));
                return Edit::Keep;
            };
            let first = b.types[first].ty;
            let second = b.types[second].ty;
            let pointer = b.types.pointer(Space::FUNCTION);
            let align = b.types.align(second);
            let place = b.place;
            let variable = b.add_value(pointer, Op::Alloca { ty: second, count: None, align }, place);
            variables.push(variable);
            let args = arena.alloc_slice_copy(&[call.args, &[variable]].concat());
            let params: Vec<Type> = args.iter().map(|&arg| b.ty(arg)).collect();
            let signature = b.types.function(first, &params, false);
            let call = Call { callee, args, signature, attributes: AttributeList::EMPTY, tail: "", ..*call };
            let first = b.push(first, Op::Call(arena.alloc(call)));
            let undefined = b.undef(ty);
            let second = b.load(second, variable, Access::aligned(align));
            let half = b.insert(undefined, 0, first);
            Edit::Replace(b.insert(half, 1, second))
        }
        // The lanes of a vector of pointers all point at bytes, so each address is computed by itself.
        Op::Address { base, offset } if b.types.lanes(ty).is_some() => {
            let mut all = b.undef(ty);
            let pointer = b.types.scalar(ty);
            for lane in 0..b.types.member_count(ty) as u32 {
                let mut pick =
                    |value| if b.types.lanes(b.ty(value)).is_some() { b.extract(value, lane) } else { value };
                let terms = offset.terms.iter().map(|term| Term { index: pick(term.index), ..*term });
                let offset = arena.alloc(Offset { terms: arena.alloc_slice_fill_iter(terms), ..*offset });
                let base = pick(base);
                let address = b.push_flagged(pointer, Op::Address { base, offset }, b[inst].flags);
                all = b.insert(all, lane, address);
            }
            Edit::Replace(all)
        }
        Op::Composite(members) if is_computed(b, members) => {
            let empty = b.undef(ty);
            Edit::Replace(
                (0..).zip(members).fold(empty, |whole, (position, &member)| b.insert(whole, position, member)),
            )
        }
        Op::AtomicRmw { op: Rmw::Xchg, pointer, value, access } if b.types.is_pointer(ty) => {
            let bits = b.types.bits(ty) as u32;
            let int = b.types.int(bits);
            let value = b.cast(Cast::PtrToInt, value, int);
            let old = b.push(int, Op::AtomicRmw { op: Rmw::Xchg, pointer, value, access });
            Edit::Replace(b.cast(Cast::IntToPtr, old, ty))
        }
        _ => Edit::Keep,
    }
}

/// Follows each `invoke` that gives a pointer with a block of its own, where casts of it can stand.
fn make_room_after_invokes(module: &mut Module<'_>, function: Function) {
    let invoke = |module: &Module<'_>, block: Block| {
        let inst = module.terminator(block);
        matches!(module.op(inst), Op::Host(Host { call: Some(_), .. })) && module.types.has_pointer(module.ty(inst))
    };
    if !module[function].blocks.iter().any(|&block| invoke(module, block)) {
        return;
    }
    let blocks = std::mem::take(&mut module[function].blocks);
    let mut edges = Map::<Block, u32>::default();
    for &block in &blocks {
        module.op(module.terminator(block)).for_each_successor(|to| *edges.entry(to).or_default() += 1);
    }
    let mut detours = Map::default();
    for (position, &block) in blocks.iter().enumerate() {
        module[function].blocks.push(block);
        let inst = module.terminator(block);
        let Op::Host(host @ &Host { targets: &[normal, ref others @ ..], .. }) = module.op(inst) else { continue };
        let has_room =
            blocks.get(position + 1) == Some(&normal) && edges[&normal] == 1 && module.phis(normal).is_empty();
        if invoke(module, block) && !has_room {
            let detour = module.add_block();
            let place = module[inst].place;
            let mut b = Builder { module, function, block, place };
            b.enter(detour);
            b.effect(Op::Jump(normal));
            let targets = module.arena.alloc_slice_copy(&[&[detour], others].concat());
            module[inst].op = Op::Host(module.arena.alloc(Host { targets, ..*host }));
            detours.insert((block, normal), detour);
        }
    }
    for block in blocks {
        for phi in module.phis(block).to_vec() {
            let detour = |from| detours.get(&(from, block)).copied().unwrap_or(from);
            module[phi].op = module.op(phi).map_blocks(module.arena, detour);
        }
    }
}
