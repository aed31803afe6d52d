//! Keeps what the target's roots reach, and removes the rest.
//!
//! This comes before any refusal, because front ends leave behind functions that no target could
//! take. What is reached has tidy blocks, mentions no alias, and holds nothing that only a CPU runs.

mod aliases;

use cranelift_entity::EntitySet;

use self::aliases::Aliases;
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Function, Global, GlobalKind, Linkage, Module, Op, Place, Symbol, Value, flow};

pub fn keep_reached(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let mut aliases = Aliases::resolve(module)?;
    if profile.target.has_linkage {
        aliases.export_functions(module);
    }
    let mut search = Search { reached: EntitySet::new(), pending: Vec::new() };
    for root in roots(module, profile)? {
        search.reach(root, Place::NOWHERE);
    }
    while let Some((constant, user)) = search.pending.pop() {
        match module.op(constant) {
            Op::Function(function) => {
                flow::tidy(module, function);
                aliases.replace_in_function(module, function)?;
                search.function(module, function)?;
            }
            Op::Global(global) => {
                aliases.replace_in_initializer(module, global);
                search.global(module, global, user)?;
            }
            op => {
                refuse_host_operation(op, user)?;
                op.for_each_operand(|operand| search.reach(operand, user));
            }
        }
    }
    refuse_constructors(module)?;

    for data in module.functions.values_mut() {
        data.symbol.removed = !search.reached.contains(data.address);
        if !profile.target.has_linkage && data.entry_point.is_none() && !data.blocks.is_empty() {
            data.symbol.linkage = Linkage::Internal;
        }
    }
    for data in module.globals.values_mut() {
        data.symbol.removed = !search.reached.contains(data.address);
    }
    Ok(())
}

/// Whether other modules may rely on this one for the symbol, if it is defined here.
pub fn is_exported(symbol: &Symbol<'_>) -> bool {
    use Linkage::{AvailableExternally, Internal, LinkOnce, LinkOnceOdr, Private};
    !matches!(symbol.linkage, Internal | Private | AvailableExternally | LinkOnce | LinkOnceOdr)
        && !symbol.name.0.starts_with(b"llvm.")
}

/// Whether [`roots`] may have this symbol, once entry points are marked. What none reaches need not be decoded.
pub fn may_be_root(
    module: &Module<'_>,
    address: Value,
    keeps_exports: bool,
    may_start: fn(&Module<'_>, Function) -> bool,
) -> bool {
    let Some(function) = module.as_function(address) else { return true };
    may_start(module, function) || keeps_exports && is_exported(&module[function].symbol)
}

fn roots(module: &Module<'_>, profile: &Profile<'_>) -> Result<Vec<Value>> {
    let exports = |symbol| profile.target.has_linkage && is_exported(symbol);
    let functions = module.functions.values().filter(|data| !data.symbol.removed && !data.blocks.is_empty());
    let functions = functions.filter(|data| data.entry_point.is_some() || exports(&data.symbol));
    let globals = module.globals.values().filter(|data| !data.symbol.removed && data.initializer.is_some());
    let globals = globals.filter(|data| data.kind != GlobalKind::Alias && exports(&data.symbol));
    let mut roots: Vec<Value> = functions.map(|data| data.address).chain(globals.map(|data| data.address)).collect();
    if roots.is_empty() && !profile.target.has_linkage {
        return Err(Fault::new(Code::NoEntryPoint, "the module has no kernel or compute shader")
            .help("Vulkan does not link modules; mark a function as a kernel, or translate for OpenCL"));
    }
    // The search takes the last first, and a refusal should name the first fault in the file.
    roots.reverse();
    Ok(roots)
}

struct Search {
    reached: EntitySet<Value>,
    /// Constants still to be looked into, each with the instruction that led to it.
    pending: Vec<(Value, Place)>,
}

impl Search {
    #[inline(never)]
    fn reach(&mut self, constant: Value, user: Place) {
        if self.reached.insert(constant) {
            self.pending.push((constant, user));
        }
    }

    fn function(&mut self, module: &Module<'_>, function: Function) -> Result<()> {
        for inst in module.insts(function) {
            let data = &module[inst];
            match data.op {
                Op::Host(_) => refuse_host_operation(data.op, data.place)?,
                Op::Descriptor { global, .. } => self.reach(module[global].address, data.place),
                Op::Spirv(spirv) => {
                    spirv.named_functions().for_each(|named| self.reach(module[named].address, data.place))
                }
                _ => {}
            }
            data.op.for_each_operand(|operand| {
                if module[operand].is_constant && !self.reached.contains(operand) {
                    self.reach(operand, data.place);
                }
            });
        }
        Ok(())
    }

    fn global(&mut self, module: &Module<'_>, global: Global, user: Place) -> Result<()> {
        let data = &module[global];
        let what = match data.kind {
            GlobalKind::Variable | GlobalKind::Constant => {
                data.initializer.into_iter().for_each(|initializer| self.reach(initializer, user));
                return Ok(());
            }
            GlobalKind::Alias => "an alias of something other than a fixed address",
            GlobalKind::IndirectFunction => "an `ifunc`, which only a dynamic loader can resolve",
        };
        Err(Fault::new(Code::UnsupportedInstruction, format!("`@{}` is {what}", data.symbol.name)).at(user))
    }
}

fn refuse_host_operation(op: Op<'_>, place: Place) -> Result<()> {
    let fault = match op {
        Op::Assembly(_) => Fault::new(Code::InlineAssembly, "SPIR-V has no inline assembly"),
        Op::Host(host) => match host.keyword {
            "callbr" => Fault::new(Code::InlineAssembly, "SPIR-V has no inline assembly, which `callbr` calls"),
            keyword @ ("invoke" | "landingpad" | "resume" | "catchswitch" | "catchpad" | "catchret" | "cleanuppad"
            | "cleanupret") => {
                Fault::new(Code::Exceptions, format!("SPIR-V has no exceptions, which `{keyword}` handles"))
            }
            keyword => Fault::new(Code::UnsupportedInstruction, format!("SPIR-V has nothing like `{keyword}`")),
        },
        _ => return Ok(()),
    };
    Err(fault.at(place))
}

/// No SPIR-V runtime calls constructors or destructors. Only one that is a kernel can be launched in their place.
fn refuse_constructors(module: &Module<'_>) -> Result<()> {
    for list in module.globals.values().filter(|data| !data.symbol.removed) {
        let is_in =
            |sections: &[&str]| sections.iter().any(|section| list.symbol.section.as_str().starts_with(section));
        let (what, help) = match list.symbol.name.as_str() {
            name if name == "llvm.global_ctors" || is_in(&[".init_array", ".preinit_array", ".ctors"]) => {
                ("constructor", "give the variables constant initializers, or set them from a kernel")
            }
            name if name == "llvm.global_dtors" || is_in(&[".fini_array", ".dtors"]) => {
                ("destructor", "make it a kernel")
            }
            _ => continue,
        };
        let mut pending = Vec::from_iter(list.initializer);
        let mut seen = EntitySet::new();
        while let Some(constant) = pending.pop() {
            match module.op(constant) {
                _ if !seen.insert(constant) => {}
                Op::Function(function)
                    if module[function].entry_point.is_none() && may_have_effect(module, function) =>
                {
                    let message = format!("nothing would run the global {what} `@{}`", module[function].symbol.name);
                    return Err(Fault::new(Code::UnsupportedInstruction, message).help(help));
                }
                Op::Global(alias) if module[alias].kind == GlobalKind::Alias => {
                    pending.extend(module[alias].initializer)
                }
                // An entry's third member only tells a linker when to drop it.
                Op::Composite(&[_, function, _]) if !module.types.fields_of(module.ty(constant)).is_empty() => {
                    pending.push(function)
                }
                op => op.for_each_operand(|part| pending.push(part)),
            }
        }
    }
    Ok(())
}

fn may_have_effect(module: &Module<'_>, function: Function) -> bool {
    let has_effect = |inst: Value| module[inst].op.has_effect() && !module[inst].op.is_terminator();
    module[function].blocks.is_empty() || module.insts(function).any(has_effect)
}
