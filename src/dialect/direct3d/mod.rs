//! Direct3D's compute, vertex and pixel shaders, as DXC and as clang write them.

pub mod dxil;
pub mod hlsl;
pub mod shader;

use super::{Dialect, Phase, pass};
use crate::ir::Meta;

pub const DXIL: Dialect = Dialect {
    is_in: |module| module.source.metadata.get("dx.shaderModel") != Meta::Null,
    needs_descriptors: true,
    passes: &[pass!(Phase::Read, dxil::mark_entry_point), pass!(Phase::Promoted, dxil::lower)],
    ..Dialect::PLAIN
};

pub const HLSL: Dialect = Dialect {
    is_in: |module| module.functions.keys().any(|function| hlsl::is_shader(module, function)),
    needs_descriptors: true,
    may_start: hlsl::is_shader,
    passes: &[pass!(Phase::Read, hlsl::mark_entry_points), pass!(Phase::Promoted, hlsl::lower)],
    ..Dialect::PLAIN
};
