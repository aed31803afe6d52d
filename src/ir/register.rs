//! Direct3D's registers, and the descriptors that a shader's resources have become.

use std::fmt;

use serde::Serialize;

/// The letter of a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RegisterClass {
    /// `b`
    ConstantBuffer,
    /// `t`
    ShaderResource,
    /// `u`
    UnorderedAccess,
    /// `s`
    Sampler,
}

/// What HLSL spells `register(t3, space1)`. An array goes by its first register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Register {
    /// The letter.
    pub class: RegisterClass,
    /// The number after the letter.
    pub number: u32,
    /// The register space.
    pub space: u32,
}

impl RegisterClass {
    /// The letter that HLSL gives the class.
    pub fn letter(self) -> char {
        match self {
            Self::ConstantBuffer => 'b',
            Self::ShaderResource => 't',
            Self::UnorderedAccess => 'u',
            Self::Sampler => 's',
        }
    }
}

impl Register {
    /// The register `number` of `class` in `space`.
    pub fn new(class: RegisterClass, number: u32, space: u32) -> Self {
        Self { class, number, space }
    }
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "register({}{}, space{})", self.class.letter(), self.number, self.space)
    }
}

/// A resource of a Direct3D shader. A heap has an entry for each type of descriptor that is taken from it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct ShaderResource {
    /// The descriptor set.
    pub set: u32,
    /// The binding within the set.
    pub binding: u32,
    /// The type of its descriptors.
    pub kind: DescriptorType,
    /// How many descriptors it has; `None` for an unbounded array.
    pub count: Option<u32>,
    /// As in the shader, or else made from the register. A counter has its buffer's, with `.counter` after it.
    pub name: String,
    /// Where the shader declares it, or the buffer whose counter it is.
    pub register: Option<Register>,
    /// Whether it is the counter of a structured buffer, or the heap of those.
    pub is_counter: bool,
}

/// A `VkDescriptorType`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names are Vulkan's own")]
pub enum DescriptorType {
    Sampler,
    SampledImage,
    StorageImage,
    UniformTexelBuffer,
    StorageTexelBuffer,
    UniformBuffer,
    StorageBuffer,
    AccelerationStructure,
}
