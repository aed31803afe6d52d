//! The inputs and outputs of vertex and pixel shaders, as Vulkan's variables.

use rspirv::spirv::{BuiltIn, Capability, Decoration, Op as Core};

use crate::ir::stage::{Stage, StageVariable};
use crate::ir::{Binary, Builder, Module, Operand, Space, Type, TypeKind, Types, Value};

/// The position of the variable, which is added unless the shader has it.
pub fn declare(module: &mut Module<'_>, mut variable: StageVariable) -> u32 {
    // Only a `float` can be interpolated.
    let lane = module.types.scalar(module.types.decay(variable.ty));
    let is_flat = module.shader.stage == Stage::Pixel
        && variable.space == Space::INPUT
        && !matches!(lane, Type::F32 | Type::BOOL);
    if is_flat && variable.decorations.iter().all(|it| !matches!(it.0, Decoration::Flat | Decoration::PerVertexKHR)) {
        variable.decorations.push((Decoration::Flat, None));
    }
    let variables = &mut module.shader.variables;
    let built_in = |it: &StageVariable| it.decorations.iter().copied().find(|it| it.0 == Decoration::BuiltIn);
    // An entry point has each built-in once, however it is interpolated.
    let is_same_built_in = |known: &StageVariable| {
        built_in(known).is_some()
            && (built_in(known), known.space, known.ty) == (built_in(&variable), variable.space, variable.ty)
    };
    variables.iter().position(|known| *known == variable || is_same_built_in(known)).unwrap_or_else(|| {
        variables.push(variable);
        variables.len() - 1
    }) as u32
}

pub fn variable(name: String, space: Space, ty: Type) -> StageVariable {
    StageVariable { name, space, ty, decorations: Vec::new(), capability: None, is_required: false }
}

/// The built-in as the module's stage has it in `space`, if it does. An array of distances has no length yet.
pub fn built_in(module: &mut Module<'_>, built_in: BuiltIn, space: Space) -> Option<StageVariable> {
    use BuiltIn::*;
    use Stage::{Pixel, Vertex};
    let types = &mut module.types;
    let (ty, capability) = match (module.shader.stage, space == Space::OUTPUT, built_in) {
        (Vertex, false, VertexIndex | InstanceIndex | BaseVertex | BaseInstance | DrawIndex) => (Type::I32, None),
        (Vertex | Pixel, false, ViewIndex) => (Type::I32, None),
        (Vertex, true, Position) | (Pixel, false, FragCoord) => (types.vector(Type::F32, 4), None),
        (Vertex, true, ClipDistance | CullDistance) | (Pixel, false, ClipDistance | CullDistance) => (Type::F32, None),
        (Vertex, true, PointSize) | (Pixel, true, FragDepth) => (Type::F32, None),
        (Vertex, true, Layer) => (Type::I32, Some(Capability::ShaderLayer)),
        (Vertex, true, ViewportIndex) => (Type::I32, Some(Capability::ShaderViewportIndex)),
        (Vertex, true, PrimitiveShadingRateKHR) | (Pixel, true, FragStencilRefEXT) => (Type::I32, None),
        (Pixel, false, Layer | PrimitiveId) => (Type::I32, Some(Capability::Geometry)),
        (Pixel, false, ViewportIndex) => (Type::I32, Some(Capability::MultiViewport)),
        (Pixel, false, SampleId | ShadingRateKHR) => (Type::I32, None),
        (Pixel, false, FrontFacing | HelperInvocation | FullyCoveredEXT) => (Type::BOOL, None),
        (Pixel, false, PointCoord | SamplePosition) => (types.vector(Type::F32, 2), None),
        (Pixel, false, BaryCoordKHR | BaryCoordNoPerspKHR) => (types.vector(Type::F32, 3), None),
        (Pixel, _, SampleMask) => (types.array(Type::I32, 1), None),
        _ => return None,
    };
    let decorations = vec![(Decoration::BuiltIn, Some(built_in as u32))];
    Some(StageVariable { decorations, capability, ..variable(format!("{built_in:?}"), space, ty) })
}

pub fn pointer<'a>(b: &Builder<'_, 'a>, position: u32, indices: &[Value]) -> Operand<'a> {
    Operand::Variable { position, indices: b.arena.alloc_slice_copy(indices) }
}

/// The type that so many indices lead to in the variable at `position`.
pub fn member_type(module: &Module<'_>, position: u32, indices: usize) -> Type {
    let whole = module.shader.variables[position as usize].ty;
    (0..indices).fold(whole, |ty, _| module.types.member(ty, 0).map_or(ty, |member| member.1))
}

pub fn load(b: &mut Builder<'_, '_>, position: u32, indices: &[Value]) -> Value {
    b.spirv(member_type(b, position, indices.len()), Core::Load, &[pointer(b, position, indices)])
}

pub fn store(b: &mut Builder<'_, '_>, position: u32, indices: &[Value], value: Value) {
    b.spirv(Type::VOID, Core::Store, &[pointer(b, position, indices), value.into()]);
}

/// The value of a built-in input, or `None` if the stage lacks it.
pub fn read(b: &mut Builder<'_, '_>, which: BuiltIn) -> Option<Value> {
    let variable = built_in(b, which, Space::INPUT)?;
    let position = declare(b, variable);
    Some(load(b, position, &[]))
}

/// Direct3D's `SV_Position.w`, from Vulkan's.
pub fn reciprocal(b: &mut Builder<'_, '_>, w: Value) -> Value {
    let one = b.float(Type::F32, 1.0);
    b.binary(Binary::FDiv, one, w)
}

/// How the reflection spells a row of type `ty`.
pub fn spell(types: &Types<'_>, ty: Type) -> String {
    let lane = match types[types.scalar(ty)] {
        TypeKind::Float(float) if float.bits() == 64 => "double",
        TypeKind::Float(_) => "float",
        TypeKind::SignedInt(_) => "int",
        TypeKind::Int(64) => "uint64_t",
        _ => "uint",
    };
    format!("{lane}{}", types.lanes(ty).map(|lanes| lanes.to_string()).unwrap_or_default())
}
