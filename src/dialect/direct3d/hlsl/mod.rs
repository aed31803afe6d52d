//! Turns clang's HLSL for `spirv-unknown-vulkan` into plain IR on Vulkan's resources.
//!
//! Unoptimised code passes even binding numbers through locals and calls, and keeps handles in
//! globals. So the rules have everything inlined into the entry points, those globals become locals, and locals
//! are promoted, which leaves any shader much as the optimiser would. Handles that still flow through
//! memory or merges are left to legalization, as pointers and images.

mod constant_blocks;
mod intrinsics;
mod math;
mod packing;
mod resources;
mod retype;
mod signature;
mod texels;
mod variables;

use self::intrinsics::Intrinsics;
use super::shader::{self, entry};
use crate::config::profile::Profile;
use crate::datalog::program::filled;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::stage::Stage;
use crate::ir::{Function, Module, Name, Op, TypeKind};
use crate::rules::legalize::inlining::Inlining;
use crate::transform::{inline, reachability, sroa};

/// Makes entry points of the shaders of one stage.
pub fn mark_entry_points(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let shaders = shaders(module);
    let Some(&(_, first_stage)) = shaders.first() else { return Ok(()) };
    if module.source.triple.as_str().starts_with("dxil") {
        return Err(Fault::new(Code::UnsupportedShader, "this is clang's IR on its way to DXIL, and not yet DXIL")
            .help("compile with `-spirv -Xclang -emit-llvm`, or all the way to a DXIL container"));
    }
    let named = shaders
        .iter()
        .find(|shader| profile.options.entry_points.iter().any(|name| module[shader.0].symbol.name == &name[..]));
    let of_triple = shaders.iter().find(|shader| module.source.triple.0.ends_with(shader.1.0));
    let compute = shaders.iter().find(|shader| shader.1 == "compute");
    let chosen = named.or(of_triple).or(compute).map(|shader| shader.1);
    if chosen.is_none() && shaders.iter().any(|shader| shader.1 != first_stage) {
        return Err(Fault::new(Code::UnsupportedShader, "the library has shaders of several stages")
            .help("name one with `--entry`"));
    }
    let chosen = chosen.unwrap_or(first_stage);
    module.shader.stage = match chosen.as_str() {
        "compute" => Stage::Compute,
        "vertex" => Stage::Vertex,
        "pixel" => Stage::Pixel,
        _ => return Err(entry::wrong_stage(chosen)),
    };
    if module.shader.stage != Stage::Compute && shaders.len() > 1 {
        signature::check_locations(module)?;
    }
    for (function, _) in shaders.into_iter().filter(|shader| shader.1 == chosen) {
        if !module[function].params.is_empty() {
            let message = format!("the entry point `@{}` has parameters", module[function].symbol.name);
            return Err(Fault::new(Code::InvalidIr, message));
        }
        let threads = module[function].attributes.function.text("hlsl.numthreads");
        let threads = threads.and_then(|list| list.as_str().split(',').map(|size| size.parse().ok()).collect());
        module[function].entry_point =
            Some(if chosen == "compute" { entry::compute(threads)? } else { Default::default() });
    }
    // A library keeps its list of constructors, though each of its entry points runs them itself.
    for global in module.globals.values_mut() {
        global.symbol.removed |= global.symbol.name == "llvm.global_ctors";
    }
    shader::define_shared_variables(module);
    Ok(())
}

/// Replaces every `llvm.spv.*` call, and the globals that stand for resources and inputs.
pub fn lower(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    if shaders(module).is_empty() {
        return Ok(());
    }
    inline::inline_chosen(module, filled!(Inlining { binds_through_calls: vec![(true,)] }), profile)?;
    let blocks = constant_blocks::find(module)?;
    if module.shader.stage != Stage::Compute {
        signature::localize(module, profile)?;
    }
    variables::localize(module, &blocks)?;
    sroa::locals(module, profile)?;
    let intrinsics = Intrinsics::find(module)?;
    retype::handles(module)?;
    resources::lower(module, &profile.options.vulkan.bindings, &intrinsics, &blocks)?;
    for function in module.definitions() {
        math::lower(module, function, &intrinsics)?;
        texels::lower(module, function, &intrinsics, profile)?;
    }
    if module.shader.stage == Stage::Pixel {
        shader::pixel::finish(module, profile, has_ordered_view(module))?;
    }
    reachability::keep_reached(module, profile)?;
    refuse_calls_with_handles(module)
}

/// clang 22 gives such a view the type of any other. Only the name of its class tells, and that is gone once optimised.
fn has_ordered_view(module: &Module<'_>) -> bool {
    module.types.all().any(|ty| matches!(module.types[ty], TypeKind::Struct(body) if body.name.is_some_and(|it| it.as_str().contains("hlsl::RasterizerOrdered"))))
}

/// A call that is left has no body and no translation, and its signature still has the handles' old types.
fn refuse_calls_with_handles(module: &Module<'_>) -> Result<()> {
    for inst in module.definitions().into_iter().flat_map(|function| module.insts(function)) {
        if let Op::Call(call) = module.op(inst)
            && module.types.has_handle(call.signature)
        {
            let name = module.as_function(call.callee).map(|callee| module[callee].symbol.name).unwrap_or_default();
            let message = format!("`@{name}` takes or returns a resource, and has no translation");
            return Err(Fault::new(Code::UnknownIntrinsic, message).at(module[inst].place));
        }
    }
    Ok(())
}

/// The functions that clang has marked as entry points, each with its stage.
fn shaders<'a>(module: &Module<'a>) -> Vec<(Function, Name<'a>)> {
    let defined = module.functions.iter().filter(|(_, data)| !data.symbol.removed && !data.blocks.is_empty());
    defined.filter_map(|(function, data)| Some((function, data.attributes.function.text("hlsl.shader")?))).collect()
}

pub fn is_shader(module: &Module<'_>, function: Function) -> bool {
    module[function].attributes.function.has("hlsl.shader")
}
