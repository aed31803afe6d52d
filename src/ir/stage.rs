//! A shader's stage, and the variables through which it meets the pipeline.

use rspirv::spirv::{Capability, Decoration};
use serde::Serialize;

use super::{Space, Type};

/// What an entry point is run for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stage {
    /// A kernel, or a compute shader.
    #[default]
    Compute,
    /// A vertex shader.
    Vertex,
    /// A pixel shader, which Vulkan calls a fragment shader.
    Pixel,
}

/// An input, an output, or the state of ray queries. No pointer leads to one: [`super::Operand::Variable`] names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StageVariable {
    pub name: String,
    pub space: Space,
    pub ty: Type,
    pub decorations: Vec<(Decoration, Option<u32>)>,
    /// Which of a decoration's alternatives is meant.
    pub capability: Option<Capability>,
    /// It counts although no instruction names it.
    pub is_required: bool,
}

/// An input or an output of a vertex or a pixel shader.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SignatureElement {
    /// As in the shader, without its index.
    pub semantic: String,
    /// The index of its first row's semantic.
    pub index: u32,
    /// That of its first row. A built-in has none.
    pub location: Option<u32>,
    /// Its first component within a row.
    pub component: u32,
    /// How many locations it takes.
    pub rows: u32,
    /// What each row is in the module: `float`, `int` or `uint`, with a width if it is a vector.
    #[serde(rename = "type")]
    pub ty: String,
    /// SPIR-V's name for it, if it is a built-in.
    pub built_in: Option<String>,
}
