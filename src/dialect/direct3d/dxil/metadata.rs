//! What `!dx.shaderModel`, `!dx.entryPoints` and `!dx.resources` say.

use super::resource::{CLASSES, Kind, Resource};
use crate::diagnostic::{Code, Fault, Result};
use crate::dialect::direct3d::shader::entry;
use crate::dialect::direct3d::shader::interface::Home;
use crate::ir::register::{Register, RegisterClass};
use crate::ir::stage::Stage;
use crate::ir::{Function, Meta, Module, Name};

const NEWEST_MINOR_VERSION: u32 = 8;

// The tags of an entry point's properties.
const FLAGS: u32 = 0;
const THREADS: u32 = 4;
const WAVE_SIZE: u32 = 11;
const WAVE_SIZE_RANGE: u32 = 23;

/// The flag under which `half` and `i16` are true 16-bit types rather than minimum precisions.
const NATIVE_16_BIT_TYPES: u64 = 1 << 23;

const EARLY_DEPTH: u64 = 1 << 3;

// The tags of a resource.
const COMPONENT: u32 = 0;
const STRIDE: u32 = 1;

/// A shader of a stage and a model that are translated.
pub struct Shader<'a> {
    pub stage: Stage,
    pub signatures: Meta<'a>,
    pub tests_early: bool,
    pub function: Function,
    pub name: Option<Name<'a>>,
    pub minor_version: u32,
    pub threads: Option<Vec<u32>>,
    /// The least and the greatest.
    pub wave_sizes: Option<[u32; 2]>,
    pub has_16_bit_types: bool,
}

impl<'a> Shader<'a> {
    /// `None` if the module is not DXIL.
    pub fn read(module: &Module<'a>) -> Result<Option<Self>> {
        let model = module.source.metadata.get("dx.shaderModel").item(0);
        let Some(stage) = model.item(0).text() else { return Ok(None) };
        let prefix = stage;
        let stage = self::stage(prefix)?;
        let major = number(module, model.item(1))?;
        let minor_version = number(module, model.item(2))?;
        if major != 6 || minor_version > NEWEST_MINOR_VERSION {
            let message = format!("shader model {major}.{minor_version} is not translated");
            let help = format!("compile with `-T {prefix}_6_0` up to `-T {prefix}_6_{NEWEST_MINOR_VERSION}`");
            return Err(Fault::new(Code::UnsupportedShader, message).help(help));
        }
        let record = module.source.metadata.get("dx.entryPoints").item(0);
        let function = (record.item(0).value())
            .and_then(|address| module.as_function(address))
            .filter(|&function| !module[function].blocks.is_empty() && module[function].params.is_empty())
            .ok_or_else(|| {
                Fault::new(Code::NoEntryPoint, "`!dx.entryPoints` names no `void ()` function with a body")
            })?;
        let property = |tag| tagged(module, record.item(4), tag);
        let wave_sizes = [WAVE_SIZE, WAVE_SIZE_RANGE].into_iter().find_map(|tag| {
            let size = |position| optional_number(module, property(tag).item(position));
            Some([size(0)?, size(0).max(size(1))?])
        });
        Ok(Some(Self {
            stage,
            signatures: record.item(2),
            tests_early: module.meta_int(property(FLAGS)).is_some_and(|flags| flags & EARLY_DEPTH != 0),
            function,
            name: record.item(1).text().filter(|name| !name.is_empty()),
            minor_version,
            threads: property(THREADS).items().iter().map(|&size| optional_number(module, size)).collect(),
            wave_sizes,
            has_16_bit_types: module.meta_int(property(FLAGS)).is_some_and(|flags| flags & NATIVE_16_BIT_TYPES != 0),
        }))
    }
}

fn stage(stage: Name<'_>) -> Result<Stage> {
    Err(match stage.as_str() {
        "cs" => return Ok(Stage::Compute),
        "vs" => return Ok(Stage::Vertex),
        "ps" => return Ok(Stage::Pixel),
        "lib" => Fault::new(
            Code::UnsupportedShader,
            "this is a DXIL library, and libraries and their ray-tracing stages are not translated",
        )
        .help("compile one of its entry points with `-T cs_6_x -E NAME`"),
        "gs" => entry::wrong_stage("geometry"),
        "hs" => entry::wrong_stage("hull"),
        "ds" => entry::wrong_stage("domain"),
        "ms" => entry::wrong_stage("mesh"),
        "as" => entry::wrong_stage("task (amplification)"),
        _ => entry::wrong_stage(format_args!("`{stage}`")),
    })
}

/// The resources that the shader binds to registers, each after its range id.
pub fn resources<'a>(module: &Module<'a>) -> Result<Vec<(u32, Resource<'a>)>> {
    let lists = module.source.metadata.get("dx.resources").item(0).items();
    let records = CLASSES.iter().zip(lists).flat_map(|(&class, list)| list.items().iter().map(move |&r| (class, r)));
    records.map(|(class, record)| Ok((number(module, record.item(0))?, resource(module, class, record)?))).collect()
}

fn resource<'a>(module: &Module<'a>, class: RegisterClass, record: Meta<'a>) -> Result<Resource<'a>> {
    let field = |position| number(module, record.item(position));
    let is_writable = class == RegisterClass::UnorderedAccess;
    let tags = record.item(if is_writable { 10 } else { 8 });
    let tag = |tag| optional_number(module, tagged(module, tags, tag)).unwrap_or(0);
    let kind = match class {
        RegisterClass::ConstantBuffer => Kind::Constants { size: field(6)? },
        RegisterClass::Sampler => Kind::Sampler,
        _ => Kind::decode(field(6)?, tag(COMPONENT), tag(STRIDE))?,
    };
    let mut resource = Resource::new(Home::Register(Register::new(class, field(4)?, field(3)?)), field(5)?, kind);
    resource.name = record.item(2).text().unwrap_or_default();
    resource.is_writable = is_writable;
    resource.is_coherent = is_writable && field(7)? != 0;
    resource.is_ordered = is_writable && field(9)? != 0;
    Ok(resource)
}

/// The value after `tag` in a list of tags and values.
fn tagged<'a>(module: &Module<'a>, list: Meta<'a>, tag: u32) -> Meta<'a> {
    let pair = list.items().chunks_exact(2).find(|pair| module.meta_int(pair[0]) == Some(tag.into()));
    pair.map_or(Meta::Null, |pair| pair[1])
}

fn optional_number<'a>(module: &Module<'a>, meta: Meta<'a>) -> Option<u32> {
    module.meta_int(meta)?.try_into().ok()
}

fn number<'a>(module: &Module<'a>, meta: Meta<'a>) -> Result<u32> {
    optional_number(module, meta)
        .ok_or_else(|| Fault::new(Code::InvalidIr, "the shader's `!dx.*` metadata lacks a number that DXIL requires"))
}

pub fn is_operation(module: &Module<'_>, function: Function) -> bool {
    module[function].blocks.is_empty() && module[function].symbol.name.0.starts_with(b"dx.op.")
}
