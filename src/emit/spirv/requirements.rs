//! Collects what the written instructions require, and settles capabilities, extensions and version.
//!
//! rspirv's grammar names capabilities and extensions but no versions, so those are listed here.

use rspirv::dr::Operand;
use rspirv::grammar;
use rspirv::spirv::{Capability, Decoration, ExecutionMode, Op};

use crate::config::options::SpirvVersion::{self, V1_0, V1_1, V1_2, V1_3, V1_4, V1_5, V1_6};
use crate::config::options::VulkanVersion;
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Place, Set};

pub const NON_SEMANTIC: &str = "SPV_KHR_non_semantic_info";

/// Extensions that a later version includes.
const INCORPORATED: [(&str, SpirvVersion); 16] = [
    ("SPV_KHR_16bit_storage", V1_3),
    ("SPV_KHR_device_group", V1_3),
    ("SPV_KHR_multiview", V1_3),
    ("SPV_KHR_shader_draw_parameters", V1_3),
    ("SPV_KHR_storage_buffer_storage_class", V1_3),
    ("SPV_KHR_variable_pointers", V1_3),
    ("SPV_GOOGLE_hlsl_functionality1", V1_4),
    ("SPV_KHR_float_controls", V1_4),
    ("SPV_KHR_no_integer_wrap_decoration", V1_4),
    ("SPV_EXT_descriptor_indexing", V1_5),
    ("SPV_KHR_8bit_storage", V1_5),
    ("SPV_KHR_physical_storage_buffer", V1_5),
    ("SPV_KHR_vulkan_memory_model", V1_5),
    ("SPV_KHR_integer_dot_product", V1_6),
    (NON_SEMANTIC, V1_6),
    ("SPV_KHR_terminate_invocation", V1_6),
];

/// Something in the module, and what it cannot do without.
struct Need<T> {
    by: Cause,
    place: Place,
    what: T,
}

enum Cause {
    Module,
    Target,
    Instruction(&'static str),
    Enumerant(Operand),
}

pub struct Needs {
    /// The place in the input that is being written.
    pub place: Place,
    /// Each is met by any one of its capabilities, and the next likewise by one of its extensions.
    capabilities: Vec<Need<Vec<Capability>>>,
    extensions: Vec<Need<Vec<&'static str>>>,
    version: Need<SpirvVersion>,
    seen: Set<Operand>,
}

pub struct Settled {
    pub version: SpirvVersion,
    pub capabilities: Vec<Capability>,
    pub extensions: Vec<&'static str>,
}

impl<T> Need<T> {
    fn unmet(&self, lacking: std::fmt::Arguments<'_>) -> Fault {
        let by = match &self.by {
            Cause::Module => "the module".into(),
            Cause::Target => "the target".into(),
            Cause::Instruction(name) => format!("`Op{name}`"),
            Cause::Enumerant(operand) => format!("`{operand}`"),
        };
        let fault = Fault::new(Code::MissingFeature, format!("{by} needs {lacking}"));
        if self.place == Place::NOWHERE { fault } else { fault.at(self.place) }
    }
}

impl Needs {
    pub fn new() -> Self {
        let version = Need { by: Cause::Module, place: Place::NOWHERE, what: V1_0 };
        let seen = Set::with_capacity_and_hasher(28, Default::default());
        Self { place: Place::NOWHERE, capabilities: Vec::with_capacity(16), extensions: Vec::new(), version, seen }
    }

    fn need<T>(&self, by: Cause, what: T) -> Need<T> {
        Need { by, place: self.place, what }
    }

    pub fn capability(&mut self, capability: Capability) {
        if self.seen.insert(Operand::Capability(capability)) {
            self.capabilities.push(self.need(Cause::Module, vec![capability]));
        }
    }

    pub fn has(&self, capability: Capability) -> bool {
        self.seen.contains(&Operand::Capability(capability))
    }

    pub fn extension(&mut self, extension: &'static str) {
        self.extensions.push(self.need(Cause::Module, vec![extension]));
    }

    pub fn version(&mut self, version: SpirvVersion) {
        if version > self.version.what {
            self.version = self.need(Cause::Module, version);
        }
    }

    #[cold]
    pub fn instruction(&mut self, class: &'static grammar::Instruction<'static>) {
        if !class.capabilities.is_empty() && self.seen.insert(Operand::LiteralSpecConstantOpInteger(class.opcode)) {
            self.capabilities.push(self.need(Cause::Instruction(class.opname), class.capabilities.to_vec()));
        }
        if !class.extensions.is_empty() {
            self.extensions.push(self.need(Cause::Module, class.extensions.to_vec()));
        }
        self.version(match class.opcode {
            Op::SizeOf => V1_1,
            Op::CopyLogical | Op::PtrEqual | Op::PtrNotEqual | Op::PtrDiff => V1_4,
            _ => V1_0,
        });
    }

    /// Records what an enumerant requires.
    #[inline]
    pub fn operand(&mut self, operand: &Operand) {
        use Operand::{IdRef, LiteralBit32, LiteralBit64, LiteralSpecConstantOpInteger, LiteralString};
        let is_enumerant = !matches!(
            operand,
            IdRef(_) | LiteralBit32(_) | LiteralBit64(_) | LiteralString(_) | LiteralSpecConstantOpInteger(_)
        );
        if is_enumerant && !self.seen.contains(operand) {
            self.new_enumerant(operand);
        }
    }

    #[cold]
    fn new_enumerant(&mut self, operand: &Operand) {
        self.seen.insert(operand.clone());
        // Where there is a capability, the one that is chosen tells the extension.
        let capabilities = operand.required_capabilities();
        let extensions = operand.required_extensions();
        if !capabilities.is_empty() {
            self.capabilities.push(self.need(Cause::Enumerant(operand.clone()), capabilities));
        } else if !extensions.is_empty() {
            self.extensions.push(self.need(Cause::Module, extensions));
        }
        self.version(match operand {
            Operand::Decoration(Decoration::SpecId | Decoration::MaxByteOffset) => V1_1,
            Operand::ExecutionMode(ExecutionMode::Initializer | ExecutionMode::Finalizer) => V1_1,
            Operand::ExecutionMode(ExecutionMode::LocalSizeId | ExecutionMode::LocalSizeHintId) => V1_2,
            _ => V1_0,
        });
    }

    /// Chooses among the alternatives, and holds the result to the options.
    pub fn settle(&mut self, profile: &Profile<'_>, least: SpirvVersion) -> Result<Settled> {
        let capabilities = self.choose_capabilities(profile)?;
        let most = most_version(profile);
        if least > most {
            return Err(self.need(Cause::Target, ()).unmet(format_args!("SPIR-V {least}, and the limit is {most}")));
        }
        self.version(least);
        // An extension that is ruled out can still be had from the version that includes it.
        for position in 0..self.extensions.len() {
            let need = &self.extensions[position];
            if !need.what.iter().any(|name| profile.options.spirv.allows(name)) {
                let Some(version) = incorporated(&need.what).filter(|&version| version <= most) else {
                    let name = need.what[0];
                    let fault = need.unmet(format_args!("the extension {name}, which is ruled out"));
                    return Err(fault.help(format!("allow it with `--spirv-ext=+{name}`")));
                };
                self.version(version);
            }
        }
        let version = self.version.what;
        if version > most {
            let fault = self.version.unmet(format_args!("SPIR-V {version}, and the limit is {most}"));
            return Err(fault.help("allow a later version of SPIR-V or of Vulkan"));
        }
        let wanted = self.extensions.iter().filter(|need| incorporated(&need.what).is_none_or(|since| since > version));
        let is_certain = |name: &&str| self.extensions.iter().any(|need| need.what == [*name]);
        let mut extensions: Vec<_> = wanted
            .filter_map(|need| {
                let allowed = need.what.iter().copied().filter(|name| profile.options.spirv.allows(name));
                allowed.min_by_key(|name| {
                    (
                        !is_certain(name),
                        ["SPV_KHR", "SPV_EXT", "SPV_INTEL", ""].iter().position(|p| name.starts_with(p)),
                    )
                })
            })
            .collect();
        extensions.sort_unstable();
        extensions.dedup();
        Ok(Settled { version, capabilities, extensions })
    }

    /// Declares what has no alternative first, so that it can meet the needs that have one.
    fn choose_capabilities(&mut self, profile: &Profile<'_>) -> Result<Vec<Capability>> {
        let foreign = if profile.target.has_kernel_capability() { Capability::Shader } else { Capability::Kernel };
        let target = profile.target.name;
        let mut needs = std::mem::take(&mut self.capabilities);
        needs.sort_by_key(|need| need.what.len());
        let mut declared = Vec::new();
        let mut implied = Vec::new();
        for need in needs {
            if need.what.iter().any(|one| if need.what.len() == 1 { &declared } else { &implied }.contains(one)) {
                continue;
            }
            // Capabilities of the core have the lowest numbers.
            let is_known =
                |one: &&Capability| profile.target.known_capabilities.is_none_or(|known| known.contains(one));
            let Some(&chosen) =
                need.what.iter().filter(|&&one| !closure(one).contains(&foreign)).filter(is_known).min()
            else {
                return Err(need.unmet(format_args!("the capability {:?}, which {target} lacks", need.what[0])));
            };
            declared.push(chosen);
            implied.extend(closure(chosen));
            self.place = need.place;
            self.version(capability_version(chosen));
            let extensions = Operand::Capability(chosen).required_extensions();
            // An AMD extension lists `Groups` too, but every version has it.
            if !extensions.is_empty() && chosen != Capability::Groups {
                self.extensions.push(Need { by: need.by, place: need.place, what: extensions });
            }
        }
        self.place = Place::NOWHERE;
        declared.sort_unstable();
        Ok(declared)
    }
}

/// A capability and all that it implies.
fn closure(capability: Capability) -> Vec<Capability> {
    let implied = Operand::Capability(capability).required_capabilities();
    implied.into_iter().flat_map(closure).chain([capability]).collect()
}

fn incorporated(extensions: &[&str]) -> Option<SpirvVersion> {
    INCORPORATED.iter().find(|entry| extensions.contains(&entry.0)).map(|entry| entry.1)
}

/// Whether the options allow `extension`, or a version that includes it.
pub fn may_use(extension: &str, profile: &Profile<'_>) -> bool {
    profile.options.spirv.allows(extension) || incorporated(&[extension]).is_some_and(|it| it <= most_version(profile))
}

fn capability_version(capability: Capability) -> SpirvVersion {
    match capability {
        Capability::SubgroupDispatch | Capability::NamedBarrier | Capability::PipeStorage => V1_1,
        Capability::ShaderLayer | Capability::ShaderViewportIndex => V1_5,
        Capability::UniformDecoration => V1_6,
        _ if closure(capability).contains(&Capability::GroupNonUniform) => V1_3,
        _ => V1_0,
    }
}

fn of_vulkan(version: VulkanVersion) -> SpirvVersion {
    match version {
        VulkanVersion::V1_1 => V1_3,
        VulkanVersion::V1_2 => V1_5,
        VulkanVersion::V1_3 | VulkanVersion::V1_4 => V1_6,
    }
}

/// On Vulkan, the SPIR-V of the version that the options or the triple name.
pub fn least_version(triple: &str, profile: &Profile<'_>) -> SpirvVersion {
    if profile.target.has_kernel_capability() {
        return V1_0;
    }
    let named = match triple.split('-').find_map(|part| part.strip_prefix("vulkan")) {
        Some("1.2") => VulkanVersion::V1_2,
        Some("1.3" | "1.4") => VulkanVersion::V1_3,
        _ => VulkanVersion::V1_1,
    };
    of_vulkan(profile.options.vulkan.version.unwrap_or(named)).min(most_version(profile)).max(V1_3)
}

fn most_version(profile: &Profile<'_>) -> SpirvVersion {
    let vulkan =
        profile.options.vulkan.version.filter(|_| !profile.target.has_kernel_capability()).map_or(V1_6, of_vulkan);
    profile.options.spirv.max_version.unwrap_or(V1_6).min(vulkan)
}
