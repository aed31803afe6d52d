//! A DXIL resource, and the Vulkan descriptor that it becomes.

use rspirv::spirv::{Dim, ImageFormat};

use crate::config::bindings::Bindings;
use crate::diagnostic::{Code, Fault, Result};
use crate::dialect::direct3d::shader::interface::{self, Home, ROW};
use crate::ir::register::RegisterClass;
use crate::ir::{Global, Handle, Image, Module, Name, Space, Type, TypeKind, Types};

/// The register classes, as DXIL numbers them.
pub const CLASSES: [RegisterClass; 4] = [
    RegisterClass::ShaderResource,
    RegisterClass::UnorderedAccess,
    RegisterClass::ConstantBuffer,
    RegisterClass::Sampler,
];

#[derive(Clone, Copy, Debug)]
pub struct Resource<'a> {
    pub name: Name<'a>,
    pub home: Home,
    /// How many registers it takes; all ones if unbounded.
    pub registers: u32,
    pub kind: Kind,
    pub is_writable: bool,
    pub is_coherent: bool,
    /// Overlapping pixels access it in the order of their primitives.
    pub is_ordered: bool,
    pub usage: Usage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A texture or a typed buffer.
    Texels {
        dim: Dim,
        arrayed: bool,
        multisampled: bool,
        component: Component,
    },
    Raw,
    /// A structured buffer, or a `tbuffer` as one of rows.
    Structured {
        stride: u32,
    },
    Constants {
        size: u32,
    },
    Sampler,
    AccelerationStructure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Component {
    Float,
    Signed,
    Unsigned,
}

bitflags::bitflags! {
    /// What the shader does with a resource.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Usage: u8 {
        const NAMED = 1 << 0;
        const WRITTEN = 1 << 1;
        const ATOMIC = 1 << 2;
        const WIDE_ATOMIC = 1 << 3;
        const COUNTED = 1 << 4;
    }
}

/// A resource with its globals.
#[derive(Clone, Copy)]
pub struct Declared {
    pub kind: Kind,
    pub global: Global,
    pub counter: Option<Global>,
    /// The register of the array's first element.
    pub first_register: u32,
}

impl Kind {
    /// From DXIL's numbers for a kind and a component type. `size` is a stride, or a constant buffer's size.
    pub fn decode(kind: u32, component: u32, size: u32) -> Result<Self> {
        let component = match component {
            2 | 4 | 6 => Component::Signed,
            8..=16 => Component::Float,
            _ => Component::Unsigned,
        };
        let texels = |dim, arrayed, multisampled| Self::Texels { dim, arrayed, multisampled, component };
        let unsupported = |what| Fault::new(Code::UnsupportedShader, format!("{what} are not translated"));
        Ok(match kind {
            1 | 6 => texels(Dim::Dim1D, kind == 6, false),
            2 | 7 => texels(Dim::Dim2D, kind == 7, false),
            3 | 8 => texels(Dim::Dim2D, kind == 8, true),
            4 => texels(Dim::Dim3D, false, false),
            5 | 9 => texels(Dim::DimCube, kind == 9, false),
            10 => texels(Dim::DimBuffer, false, false),
            11 => Self::Raw,
            12 if size > 0 => Self::Structured { stride: size },
            12 => return Err(Fault::new(Code::InvalidIr, "a structured buffer has no stride")),
            13 => Self::Constants { size },
            14 => Self::Sampler,
            15 => Self::Structured { stride: ROW },
            16 => Self::AccelerationStructure,
            17 | 18 => return Err(unsupported("sampler feedback textures")),
            _ => return Err(Fault::new(Code::InvalidIr, format!("DXIL has no resource of kind {kind}"))),
        })
    }
}

impl<'a> Resource<'a> {
    pub fn new(home: Home, registers: u32, kind: Kind) -> Self {
        let name = Default::default();
        let usage = Default::default();
        Self { name, home, registers, kind, is_writable: false, is_coherent: false, is_ordered: false, usage }
    }

    /// The resource that `annotateHandle` describes in two words.
    pub fn annotated(home: Home, registers: u32, [first, second]: [u32; 2]) -> Result<Self> {
        let kind = Kind::decode(first & 0xFF, second & 0xFF, second)?;
        let is_writable = first & 1 << 12 != 0;
        let is_coherent = first & 1 << 14 != 0;
        let is_ordered = first & 1 << 13 != 0;
        Ok(Self { is_writable, is_coherent, is_ordered, ..Self::new(home, registers, kind) })
    }

    fn on_vulkan(&self, types: &mut Types<'a>) -> interface::Resource<'a> {
        let (space, content) = match self.kind {
            Kind::Raw | Kind::Structured { .. } => (Space::STORAGE_BUFFER, types.array(Type::I32, 0)),
            Kind::Constants { size } => (Space::UNIFORM, interface::rows(types, size.into())),
            Kind::Sampler => (Space::CONSTANT, types.handle_type(Handle::Sampler)),
            Kind::AccelerationStructure => (Space::CONSTANT, types.handle_type(Handle::AccelerationStructure)),
            Kind::Texels { dim, arrayed, multisampled, component } => {
                let (sampled_type, format) = self.texel_format(types, component);
                // Whether it is a depth image is known only from the view.
                let shape = Image { depth: 2, arrayed, multisampled, ..Image::new(dim) };
                let image = shape.on_vulkan(sampled_type, self.is_writable, format);
                (Space::CONSTANT, types.handle_type(Handle::Image(image)))
            }
        };
        let &Self { name, home, is_writable, .. } = self;
        let is_coherent = self.is_coherent || self.is_ordered;
        let count = interface::array_length(self.registers);
        interface::Resource { name, home, space, content, count, is_writable, is_coherent }
    }

    /// Direct3D leaves the format to the view. Vulkan can too, unless the texels take atomic operations.
    fn texel_format(&self, types: &mut Types<'a>, component: Component) -> (Type, ImageFormat) {
        let (ty, format) = match component {
            _ if self.usage.contains(Usage::WIDE_ATOMIC) => (Type::I64, ImageFormat::R64ui),
            Component::Float => (Type::F32, ImageFormat::R32f),
            Component::Signed => (types.intern(TypeKind::SignedInt(32)), ImageFormat::R32i),
            Component::Unsigned => (Type::I32, ImageFormat::R32ui),
        };
        (ty, if self.usage.contains(Usage::ATOMIC) { format } else { ImageFormat::Unknown })
    }
}

/// Binds `resources`, and then their counters. The result is in their order.
pub fn declare<'a>(module: &mut Module<'a>, bindings: &Bindings, resources: &[Resource<'a>]) -> Result<Vec<Declared>> {
    let mut wanted: Vec<_> = resources.iter().map(|r| r.on_vulkan(&mut module.types)).collect();
    let add_counter = |(position, resource): (usize, &Resource<'a>)| {
        resource.usage.contains(Usage::COUNTED).then(|| {
            wanted.push(wanted[position].counter(position));
            wanted.len() - 1
        })
    };
    let counters: Vec<_> = resources.iter().enumerate().map(add_counter).collect();
    let globals = interface::declare(module, bindings, &wanted)?;
    let declared = resources.iter().zip(&globals).zip(counters).map(|((resource, &global), counter)| {
        module[global].symbol.removed = resource.usage.is_empty();
        let first_register = if let Home::Register(register) = resource.home { register.number } else { 0 };
        Declared { kind: resource.kind, global, counter: counter.map(|counter| globals[counter]), first_register }
    });
    Ok(declared.collect())
}
