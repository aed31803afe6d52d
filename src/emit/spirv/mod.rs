//! Writes a module as SPIR-V, for OpenCL or for Vulkan.
//!
//! The module must be lowered and rewritten: every pointer has a pointee, and operand types match.
//! One walk over the functions declares types, constants and variables as it first meets them. So
//! the output holds only what is used, and its ids do not depend on how a reader numbered things.
//!
//! The first fault is kept and the walk goes on with a placeholder id, which keeps error handling
//! out of the code that asks for ids. Nothing is returned from such a walk but the fault.

mod annotations;
mod constants;
mod entry_points;
mod functions;
mod instructions;
mod loop_hints;
mod requirements;
mod resources;
mod spaces;
mod stage;
mod text;
mod types;
mod writer;

use rspirv::dr::Operand::{self, LiteralBit32, LiteralString};
use rspirv::spirv::{self, AddressingModel, Capability, MemoryModel, SourceLanguage, Word};

pub use text::disassemble;

use crate::config::options::SpirvVersion;
use crate::config::profile::Profile;
use crate::config::target::TargetInfo;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{FunctionData, Line, Map, Module, Name, Set, Space, Value};
use requirements::NON_SEMANTIC;
use writer::{Section, Writer};

/// A SPIR-V module, and what it asks of its consumer.
#[derive(Clone, Debug)]
pub struct Binary {
    pub words: Vec<u32>,
    pub capabilities: Vec<Capability>,
    pub extensions: Vec<&'static str>,
}

/// In a table of ids, one that has not been given out.
const NO_ID: Word = 0;

pub fn spirv(module: &Module<'_>, profile: &Profile<'_>) -> Result<Binary> {
    let mut emitter = Emitter::new(module, profile);
    emitter.source_language();
    for function in module.definitions() {
        emitter.define(function);
        emitter.out.check()?;
    }
    emitter.unused_constants();
    let entry_points = emitter.entry_functions();
    // The trailer only repeats the reflection, so the module runs without it.
    if profile.target.has_records && requirements::may_use(NON_SEMANTIC, profile) {
        module.trailer.iter().for_each(|&inst| emitter.instruction(inst));
    }
    emitter.out.end_body();
    emitter.memory_model(!entry_points.is_empty());
    emitter.narrow_types();
    entry_points.iter().for_each(|entry| emitter.execution_modes(entry));

    emitter.out.check()?;
    let needs = emitter.out.needs.settle(profile, emitter.least_version)?;
    entry_points.iter().for_each(|entry| emitter.entry_point(entry, needs.version));
    let words = emitter.out.finish(&needs)?;
    Ok(Binary { words, capabilities: needs.capabilities, extensions: needs.extensions })
}

struct Emitter<'m, 'a> {
    module: &'m Module<'a>,
    profile: &'m Profile<'m>,
    target: &'static TargetInfo,
    /// The version that the output has even if nothing in it asks for more.
    least_version: SpirvVersion,
    out: Writer,
    /// By value: the ids of instructions, parameters and constants that mention no symbol.
    ids: Vec<Word>,
    /// By block.
    labels: Vec<Word>,
    types: types::Table,
    constants: constants::Table,
    resources: resources::Table,
    /// By position among the shader's.
    stage_variables: Map<u32, Word>,
    /// By function.
    summaries: Vec<entry_points::Summary>,
    /// That of the function being written.
    summary: entry_points::Summary,
    strings: Map<Name<'a>, Word>,
    /// The names of the functions that other modules or the host see, and of the others so far.
    function_names: Set<Name<'a>>,
    /// Room for the operands of one call.
    operands: Vec<Word>,
    /// The source line that is in force.
    line: Line,
}

impl<'m, 'a> Emitter<'m, 'a> {
    fn new(module: &'m Module<'a>, profile: &'m Profile<'m>) -> Self {
        let is_visible = |data: &&FunctionData<'a>| {
            !data.symbol.removed && (data.entry_point.is_some() || annotations::is_exported(&data.symbol))
        };
        Self {
            module,
            profile,
            target: profile.target,
            least_version: requirements::least_version(module.source.triple.as_str(), profile),
            out: Writer::new(module.values.len()),
            ids: vec![NO_ID; module.values.len()],
            labels: vec![NO_ID; module.blocks.len()],
            types: types::Table::new(&module.types),
            constants: constants::Table::new(),
            resources: Default::default(),
            stage_variables: Map::default(),
            summaries: vec![Default::default(); module.functions.len()],
            summary: Default::default(),
            strings: Map::default(),
            function_names: module.functions.values().filter(is_visible).map(|data| data.symbol.name).collect(),
            operands: Vec::new(),
            line: Line::default(),
        }
    }

    /// The id of any value. A constant is declared here; an instruction may be defined later.
    #[inline(always)]
    fn id(&mut self, value: Value) -> Word {
        match self.ids[value.as_u32() as usize] {
            NO_ID if self.module[value].is_constant => self.constant(value),
            NO_ID => {
                let id = self.out.new_id();
                self.ids[value.as_u32() as usize] = id;
                id
            }
            id => id,
        }
    }

    /// Reports what an earlier stage should have removed or refused.
    #[cold]
    fn unexpected(&mut self, what: impl std::fmt::Display) -> Word {
        self.out.fail(Fault::new(Code::Internal, format!("{what} reached the SPIR-V emitter")))
    }

    fn source_language(&mut self) {
        let version = self.module.source.metadata.get("opencl.ocl.version").item(0);
        let [major, minor] = [0, 1].map(|part| self.module.meta_int(version.item(part)));
        if let (Some(major @ ..10), Some(minor @ ..10)) = (major, minor) {
            let version = LiteralBit32((major * 100_000 + minor * 1000) as u32);
            let operands = [Operand::SourceLanguage(SourceLanguage::OpenCL_C), version];
            self.out.note(Section::Strings, spirv::Op::Source, operands);
        }
    }

    fn memory_model(&mut self, has_entry_points: bool) {
        let (addressing, memory) = match self.module.types.layout.pointer(Space::GLOBAL).bits {
            _ if self.out.needs.has(Capability::PhysicalStorageBufferAddresses) => {
                (AddressingModel::PhysicalStorageBuffer64, MemoryModel::GLSL450)
            }
            _ if !self.target.has_physical_pointers => (AddressingModel::Logical, MemoryModel::GLSL450),
            32 => (AddressingModel::Physical32, MemoryModel::OpenCL),
            64 => (AddressingModel::Physical64, MemoryModel::OpenCL),
            bits => {
                let fault = Fault::new(Code::UnsupportedTarget, format!("SPIR-V has no pointers of {bits} bits"));
                self.out.fail(fault.help("compile for the triple `spir` or `spir64`"));
                return;
            }
        };
        let operands = [Operand::AddressingModel(addressing), Operand::MemoryModel(memory)];
        self.out.note(Section::MemoryModel, spirv::Op::MemoryModel, operands);
        match (has_entry_points, self.target.has_linkage) {
            (true, _) => {}
            (false, true) => self.out.needs.capability(Capability::Linkage),
            (false, false) => _ = self.out.fail(Fault::new(Code::NoEntryPoint, "the module has no entry point")),
        }
    }

    /// The id of an `OpString`.
    fn string(&mut self, text: Name<'a>) -> Word {
        *self.strings.entry(text).or_insert_with(|| {
            self.out.declare(Section::Strings, spirv::Op::String, None, [LiteralString(text.to_text())])
        })
    }
}
