//! Turns a DXIL shader into plain IR on Vulkan's resources.
//!
//! [`analysis`] first checks every `dx.op.*` call against the [`table`] and finds the resource behind
//! each handle, because a resource's Vulkan type depends on all that is done with it. The walk that
//! follows replaces a handle by its index into its resource's array, and names the descriptor anew
//! at each use, so no resource ever flows through the program.

mod analysis;
mod arithmetic;
mod buffers;
mod coverage;
mod graphics;
mod metadata;
mod native;
mod operation;
mod position;
mod precision;
mod rays;
mod resource;
mod signature;
mod site;
mod table;
mod textures;
mod vendors;
mod waves;

use rspirv::spirv::ExecutionMode;

use self::analysis::Analysis;
use self::metadata::Shader;
use self::site::{Context, Site};
use super::shader::{self, entry, pixel};
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::stage::Stage;
use crate::ir::{Edit, Module, Op};

/// Makes the function that the metadata names the entry point, or refuses the shader.
pub fn mark_entry_point(module: &mut Module<'_>, _: &Profile<'_>) -> Result<()> {
    let Some(shader) = Shader::read(module)? else { return Ok(()) };
    let mut entry_point =
        if shader.stage == Stage::Compute { entry::compute(shader.threads)? } else { Default::default() };
    module.shader.stage = shader.stage;
    let function = &mut module[shader.function];
    match function.attributes.function.text("fp32-denorm-mode").map(|mode| mode.as_str()) {
        Some("preserve") => entry_point.modes.push((ExecutionMode::DenormPreserve, vec![32])),
        Some("ftz") => entry_point.modes.push((ExecutionMode::DenormFlushToZero, vec![32])),
        _ => {}
    }
    function.entry_point = Some(entry_point);
    function.symbol.name = shader.name.unwrap_or(function.symbol.name);
    module.shader.wave_sizes = shader.wave_sizes;
    shader::define_shared_variables(module);
    Ok(())
}

/// Replaces every `dx.op.*` call, and gives LLVM's own instructions Direct3D's meaning.
pub fn lower(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let Some(shader) = Shader::read(module)? else { return Ok(()) };
    let is_relaxed = !shader.has_16_bit_types && !profile.options.vulkan.min_precision_in_16_bits;
    module.shader.widens_shorts = is_relaxed && module.values.values().any(|it| it.ty == crate::ir::Type::I16);
    let relaxed = if is_relaxed { precision::widen(module)? } else { Default::default() };
    let analysis = Analysis::new(module)?;
    let in_squares = entry::quad_layout(module, shader.function) == Some(ExecutionMode::DerivativeGroupQuadsKHR);
    if analysis.takes_derivatives || analysis.uses_quads && shader.minor_version >= 6 && in_squares {
        entry::form_quads(module, shader.function)?;
    }
    let resources = resource::declare(module, &profile.options.vulkan.bindings, &analysis.resources)?;
    let signatures = match shader.stage {
        Stage::Compute => Default::default(),
        _ => signature::declare(module, profile, shader.function, shader.signatures)?,
    };
    coverage::refuse_other_samples(module, profile, &analysis)?;
    let evaluates = analysis.calls.values().any(|(_, call)| call.name.starts_with("Eval"));
    let slopes = position::take_slopes(module, &signatures, evaluates)?;
    let context = Context {
        slopes: &slopes,
        resources: &resources,
        signatures: &signatures,
        has_16_bit_types: shader.has_16_bit_types,
        query_count: analysis.query_count,
    };
    module.edit_all(|b, inst| match b.op(inst) {
        Op::Call(_) if let Some((operation, call)) = analysis.calls.get(&inst) => {
            operation.lower(&mut Site::new(b, inst, call, &context))
        }
        Op::Extract { aggregate, member } => {
            let position = b.types.member_position(member);
            Ok(b.known_member(aggregate, position).map_or(Edit::Keep, Edit::Replace))
        }
        _ => Ok(native::lower(b, inst)),
    })?;
    precision::relax(module, &relaxed);

    let is_ordered = analysis.resources.iter().any(|resource| resource.is_ordered && !resource.usage.is_empty());
    match shader.stage {
        Stage::Pixel if shader.tests_early => {
            entry::add_mode(module, shader.function, ExecutionMode::EarlyFragmentTests)
        }
        Stage::Pixel => {}
        _ if is_ordered => {
            return Err(Fault::new(Code::InvalidIr, "only a pixel shader can have a rasterizer-ordered view"));
        }
        _ => return Ok(()),
    }
    pixel::finish(module, profile, is_ordered)
}
