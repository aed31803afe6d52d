//! The signatures of a vertex or a pixel shader, and the variable that each element becomes.
//!
//! An element's first row is its location, and its first column its component. Both stages have the same rows, so they
//! agree although each is translated alone. Every number is 32 bits there.

use rspirv::spirv::{BuiltIn, Capability, Decoration, ExecutionMode};

use crate::config::options::VulkanVersion;
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::dialect::direct3d::shader::{entry, stage};
use crate::ir::stage::{SignatureElement, Stage, StageVariable};
use crate::ir::{Function, Meta, Module, Name, Op, Space, Type, TypeKind};

/// A signature has at most so many rows, of four columns.
const MOST_ROWS: u32 = 32;

// DXIL's numbers for the system values that are no built-ins, or that bring a mode.
const TARGET: u32 = 16;
const DEPTH_LESS_EQUAL: u32 = 18;
const DEPTH_GREATER_EQUAL: u32 = 19;

#[derive(Clone, Copy)]
pub struct Element {
    /// The position of its variable.
    pub variable: u32,
    pub rows: u32,
    pub columns: u32,
    pub built_in: Option<BuiltIn>,
    /// Where it starts among the clip or the cull distances.
    pub first_distance: u32,
    pub is_signed: bool,
    pub is_flat: bool,
    pub is_centroid: bool,
    pub is_per_sample: bool,
    /// Its variable has the value at each of the triangle's vertices.
    pub is_per_vertex: bool,
}

/// By element id.
#[derive(Default)]
pub struct Signatures {
    pub inputs: Vec<Element>,
    pub outputs: Vec<Element>,
}

/// An element as the metadata has it.
struct Record<'a> {
    semantic: Name<'a>,
    index: u32,
    component_type: u32,
    system_value: u32,
    interpolation: u32,
    rows: u32,
    columns: u32,
    first_row: u32,
    first_column: u32,
}

impl<'a> Record<'a> {
    fn read(module: &Module<'a>, id: usize, meta: Meta<'a>) -> Option<Self> {
        let number = |meta| module.meta_int(meta).map(|number| number as u32);
        let field = |position| number(meta.item(position));
        let record = Self {
            semantic: meta.item(1).text()?,
            index: number(meta.item(4).item(0))?,
            component_type: field(2)?,
            system_value: field(3)?,
            interpolation: field(5)?,
            rows: field(6).filter(|rows| (1..=MOST_ROWS).contains(rows))?,
            columns: field(7).filter(|columns| (1..=4).contains(columns))?,
            first_row: field(8)?,
            first_column: field(9)?,
        };
        (field(0)? as usize == id).then_some(record)
    }

    /// Where a stage gives a system value no meaning, it is an element like any other.
    fn built_in(&self, stage: Stage, space: Space) -> Option<BuiltIn> {
        use BuiltIn::*;
        Some(match (stage, space == Space::OUTPUT, self.system_value) {
            (Stage::Vertex, false, 1) => VertexIndex,
            (Stage::Vertex, false, 2) => InstanceIndex,
            (Stage::Vertex, false, _) => return None,
            (Stage::Vertex, _, 3) => Position,
            (Stage::Vertex, _, 29) => PrimitiveShadingRateKHR,
            (_, _, 3) => FragCoord,
            (_, _, 4) => Layer,
            (_, _, 5) => ViewportIndex,
            (_, _, 6) => ClipDistance,
            (_, _, 7) => CullDistance,
            (_, _, 10) => PrimitiveId,
            (_, _, 12) => SampleId,
            (_, _, 13) => FrontFacing,
            (_, _, 14) => SampleMask,
            (_, _, 17 | DEPTH_LESS_EQUAL | DEPTH_GREATER_EQUAL) => FragDepth,
            (_, _, 20) => FragStencilRefEXT,
            (_, _, 28) if self.has(Decoration::NoPerspective) => BaryCoordNoPerspKHR,
            (_, _, 28) => BaryCoordKHR,
            (_, _, 29) => ShadingRateKHR,
            _ => return None,
        })
    }

    fn interpolation(&self) -> &'static [Decoration] {
        use Decoration::{Centroid, Flat, NoPerspective, Sample};
        match self.interpolation {
            1 => &[Flat],
            3 => &[Centroid],
            4 => &[NoPerspective],
            5 => &[NoPerspective, Centroid],
            6 => &[Sample],
            7 => &[NoPerspective, Sample],
            _ => &[],
        }
    }

    fn has(&self, decoration: Decoration) -> bool {
        self.interpolation().contains(&decoration)
    }

    fn is_signed(&self) -> bool {
        matches!(self.component_type, 2 | 4)
    }

    fn invalid(&self, problem: &str) -> Fault {
        Fault::new(Code::InvalidIr, format!("the signature's element `{}` {problem}", self.semantic))
    }
}

/// Declares the variables of the entry point `function`, whose signatures are in `lists`.
pub fn declare<'a>(
    module: &mut Module<'a>,
    profile: &Profile<'_>,
    function: Function,
    lists: Meta<'a>,
) -> Result<Signatures> {
    let per_vertex = read_per_vertex(module);
    let mut side = |position: usize, space: Space| {
        let records = lists.item(position).items().iter().enumerate().map(|(id, &meta)| Record::read(module, id, meta));
        let records = records.collect::<Option<Vec<_>>>().filter(|records| records.len() <= 8 * MOST_ROWS as usize);
        let records =
            records.ok_or_else(|| Fault::new(Code::InvalidIr, "a signature in `!dx.entryPoints` is malformed"))?;
        let mut side = Side { module, profile, function, space, records: &records, taken: [0; MOST_ROWS as usize] };
        let is_per_vertex = |id: usize| space == Space::INPUT && per_vertex.contains(&(id as u64));
        (0..records.len()).map(|id| side.element(id, is_per_vertex(id))).collect::<Result<(Vec<_>, Vec<_>)>>()
    };
    let (inputs, taken) = side(0, Space::INPUT)?;
    let (outputs, given) = side(1, Space::OUTPUT)?;
    module.shader.signatures.insert(function, [taken, given]);
    Ok(Signatures { inputs, outputs })
}

/// The ids of the inputs that `AttributeAtVertex` reads.
fn read_per_vertex(module: &Module<'_>) -> Vec<u64> {
    let id = |inst| match module.op(inst) {
        Op::Call(call)
            if let [opcode, id, ..] = *call.args
                && module.as_bits(opcode) == Some(137) =>
        {
            module
                .as_function(call.callee)
                .filter(|&callee| super::metadata::is_operation(module, callee))
                .and(module.as_bits(id))
        }
        _ => None,
    };
    module.definitions().into_iter().flat_map(|function| module.insts(function)).filter_map(id).collect()
}

/// The inputs or the outputs.
struct Side<'s, 'a> {
    module: &'s mut Module<'a>,
    profile: &'s Profile<'s>,
    function: Function,
    space: Space,
    records: &'s [Record<'a>],
    /// For each row, a bit for each column that an element has.
    taken: [u8; MOST_ROWS as usize],
}

impl Side<'_, '_> {
    fn element(&mut self, id: usize, is_per_vertex: bool) -> Result<(Element, SignatureElement)> {
        let record = &self.records[id];
        let stage = self.module.shader.stage;
        let built_in = record.built_in(stage, self.space);
        let is_interpolated = stage == Stage::Pixel && self.space == Space::INPUT;
        let is_per_vertex = is_per_vertex && is_interpolated && built_in.is_none();
        // The fixed stages take a format's numbers by their sign. Between the shaders only the bits count.
        let meets_format = (stage == Stage::Vertex) == (self.space == Space::INPUT) && built_in.is_none();
        let lane = match record.component_type {
            _ if record.is_signed() && meets_format => self.module.types.intern(TypeKind::SignedInt(32)),
            1..=5 => Type::I32,
            8 | 9 | 11..=14 => Type::F32,
            _ => return Err(record.invalid("has a type that no signature can have")),
        };
        let row = if record.columns > 1 { self.module.types.vector(lane, record.columns) } else { lane };
        let (mut variable, location) = match built_in {
            Some(built_in) => (self.built_in(record, built_in)?, None),
            None => self.located(record, row, is_per_vertex).map(|(variable, location)| (variable, Some(location)))?,
        };
        let is_barycentric = matches!(built_in, Some(BuiltIn::BaryCoordKHR | BuiltIn::BaryCoordNoPerspKHR));
        let applies = |decoration: &&Decoration| match decoration {
            _ if !is_interpolated || is_per_vertex => false,
            _ if built_in.is_none() => true,
            Decoration::Sample => is_barycentric || built_in == Some(BuiltIn::FragCoord),
            Decoration::Centroid => is_barycentric,
            _ => false,
        };
        variable
            .decorations
            .extend(record.interpolation().iter().filter(applies).map(|&decoration| (decoration, None)));
        // The next stage may read any output, and an input that is per sample sets the rate even if it is not read.
        let is_per_sample = is_interpolated && (record.has(Decoration::Sample) || built_in == Some(BuiltIn::SampleId));
        variable.is_required = is_per_sample && !is_distance(built_in) || self.space == Space::OUTPUT;

        let types = &self.module.types;
        let is_float = types.scalar(types.decay(variable.ty)) == Type::F32;
        let element = Element {
            variable: stage::declare(self.module, variable),
            rows: record.rows,
            columns: record.columns,
            built_in,
            first_distance: self.distances(&self.records[..id], built_in),
            is_signed: record.is_signed(),
            is_flat: record.has(Decoration::Flat) || !is_float,
            is_centroid: record.has(Decoration::Centroid),
            is_per_sample,
            is_per_vertex,
        };
        let described = SignatureElement {
            semantic: record.semantic.to_text(),
            index: record.index,
            location,
            component: location.map_or(0, |_| record.first_column),
            rows: record.rows,
            ty: stage::spell(&self.module.types, row),
            built_in: built_in.map(|built_in| format!("{built_in:?}")),
        };
        Ok((element, described))
    }

    /// How many distances of the kind `built_in` there are in `records`. Vulkan has one array of each kind.
    fn distances(&self, records: &[Record<'_>], built_in: Option<BuiltIn>) -> u32 {
        let alike = records
            .iter()
            .filter(|it| is_distance(built_in) && it.built_in(self.module.shader.stage, self.space) == built_in);
        alike.map(|record| record.rows * record.columns).sum()
    }

    fn built_in(&mut self, record: &Record<'_>, built_in: BuiltIn) -> Result<StageVariable> {
        let mut variable = stage::built_in(self.module, built_in, self.space)
            .ok_or_else(|| record.invalid("is a system value that this stage lacks"))?;
        let alike =
            self.records.iter().filter(|it| it.built_in(self.module.shader.stage, self.space) == Some(built_in));
        if is_distance(Some(built_in)) {
            let length = self.distances(self.records, Some(built_in));
            variable.ty = self.module.types.array(Type::F32, length.into());
        } else if alike.count() > 1 {
            return Err(record.invalid("has a system value that another has too"));
        } else if record.rows > 1 || record.columns > self.module.types.lanes(variable.ty).unwrap_or(1) {
            return Err(record.invalid("is larger than its system value"));
        }
        let is_routing = matches!(variable.capability, Some(Capability::ShaderLayer | Capability::ShaderViewportIndex));
        if is_routing && self.profile.options.vulkan.version == Some(VulkanVersion::V1_1) {
            variable.capability = Some(Capability::ShaderViewportIndexLayerEXT);
        }
        let modes: &[_] = match (built_in, record.system_value) {
            (BuiltIn::FragDepth, DEPTH_LESS_EQUAL) => &[ExecutionMode::DepthReplacing, ExecutionMode::DepthLess],
            (BuiltIn::FragDepth, DEPTH_GREATER_EQUAL) => &[ExecutionMode::DepthReplacing, ExecutionMode::DepthGreater],
            (BuiltIn::FragDepth, _) => &[ExecutionMode::DepthReplacing],
            (BuiltIn::FragStencilRefEXT, _) => &[ExecutionMode::StencilRefReplacingEXT],
            _ => &[],
        };
        modes.iter().for_each(|&mode| entry::add_mode(self.module, self.function, mode));
        Ok(variable)
    }

    fn located(&mut self, record: &Record<'_>, row: Type, is_per_vertex: bool) -> Result<(StageVariable, u32)> {
        let is_target = self.module.shader.stage == Stage::Pixel && self.space == Space::OUTPUT;
        if is_target && record.system_value != TARGET {
            return Err(record.invalid("is no output of a pixel shader"));
        }
        let mut location = if is_target { record.index } else { record.first_row };
        let rows = self.taken.get_mut(location as usize..).and_then(|rest| rest.get_mut(..record.rows as usize));
        let columns =
            (record.first_column <= 4 - record.columns).then(|| ((1 << record.columns) - 1) << record.first_column);
        match (rows, columns) {
            (Some(rows), Some(columns)) if rows.iter().all(|row| row & columns == 0) => {
                rows.iter_mut().for_each(|row| *row |= columns)
            }
            _ => return Err(record.invalid("has no place of its own")),
        }
        let types = &mut self.module.types;
        let ty = if record.rows > 1 { types.array(row, record.rows.into()) } else { row };
        let ty = if is_per_vertex { types.array(ty, 3) } else { ty };
        let mut variable = stage::variable(format!("{}{}", record.semantic.to_text(), record.index), self.space, ty);
        if is_target && self.profile.options.vulkan.dual_source_blending {
            if location > 1 || record.rows > 1 {
                let fault = Fault::new(
                    Code::UnsupportedShader,
                    "with dual-source blending, the only targets are `SV_Target0` and `SV_Target1`",
                );
                return Err(fault.help("declare those two, each by itself, or leave out `--dual-source-blending`"));
            }
            variable.decorations.push((Decoration::Index, Some(std::mem::take(&mut location))));
            self.module.shader.features.push("dualSrcBlend");
        }
        variable.decorations.push((Decoration::Location, Some(location)));
        variable
            .decorations
            .extend((record.first_column > 0).then_some((Decoration::Component, Some(record.first_column))));
        variable.decorations.extend(is_per_vertex.then_some((Decoration::PerVertexKHR, None)));
        Ok((variable, location))
    }
}

pub fn is_distance(built_in: Option<BuiltIn>) -> bool {
    matches!(built_in, Some(BuiltIn::ClipDistance | BuiltIn::CullDistance))
}
