//! The kernel interface of clspv: what a runtime binds, and the records that tell it so.
//!
//! A kernel's arguments are in descriptor set 0, numbered in order, with the buffer of plain arguments
//! last. What belongs to the whole module, such as literal samplers and constant data, is in set 1.

mod arguments;
mod data;
pub mod device;
pub mod launch;
mod needs;
mod parameters;
mod records;
mod reflect;
pub mod reflection;
mod sets;
mod supplied;

use self::parameters::{Parameters, Promises};
use self::reflection::{
    Argument, EntryPoint, HostLimits, ModuleResource, Passing, SpecializationConstants, Variable, hexadecimal,
};
use self::supplied::Supplied;
use super::builtins::NORMALIZED;
use crate::config::options::Feature;
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Binding, Function, Global, Map, Module, Op, Set, Space, Value};
use crate::legalize::shapes::Shapes;

const ARGUMENT_SET: u32 = 0;
const MODULE_SET: u32 = 1;

/// What the rules have found that the host must pass by address.
#[derive(Default)]
pub struct ByAddress {
    /// Each as its parameter, and its offset if it is a piece of that.
    arguments: Set<(Value, u64)>,
    variables: Vec<Global>,
}

impl ByAddress {
    pub fn of_parameters(parameters: &[Value]) -> Self {
        Self { arguments: parameters.iter().map(|&parameter| (parameter, 0)).collect(), variables: Vec::new() }
    }

    /// The parameters that are addresses, or have pieces that are.
    pub fn parameters(&self) -> impl Iterator<Item = Value> {
        self.arguments.iter().map(|source| source.0)
    }
    /// `global` is an argument of `interface`, or a variable of the module.
    pub fn add(&mut self, interface: &Interface, global: Global) {
        match interface.buffers.get(&global) {
            Some(buffer) => drop(self.arguments.insert(buffer.source)),
            None => self.variables.insert(self.variables.partition_point(|&other| other < global), global),
        }
    }
}

/// A pointer among a kernel's arguments that is bound to a descriptor.
pub struct Buffer {
    /// Its parameter, and its offset if it is a piece of that.
    pub source: (Value, u64),
    pub promises: Promises,
}

#[derive(Default)]
pub struct Interface {
    /// Empty in a shader, which brings its own bindings.
    pub kernels: Vec<Kernel>,
    pub resources: Vec<ModuleResource>,
    variables: Vec<Variable>,
    pub specialization: SpecializationConstants,
    pub limits: HostLimits,
    /// The push constants that every kernel starts with, each with its offset.
    supplied: Vec<(Supplied, u32)>,
    pub buffers: Map<Global, Buffer>,
    /// The address spaces in which kernels take buffers.
    pub buffer_spaces: Set<Space>,
    /// The code divides by the image's size itself where a sampler's coordinates are not normalized.
    normalizes_samplers: bool,
    /// The kernel that each global is an argument of.
    pub owners: Map<Global, Function>,
    /// The arguments that are `noalias`.
    pub unaliased: Set<Global>,
    /// Each `local` argument, by the position of its kernel and its own.
    pub local_arguments: Map<Global, (usize, usize)>,
    /// Some argument was copied into a local variable.
    pub has_copied_arguments: bool,
    /// The specialization ids that the input uses, or that have been given out. Empty until the first is.
    taken_ids: Set<u32>,
    next_id: u32,
}

pub struct Kernel {
    pub function: Function,
    pub described: EntryPoint,
    /// The block that has what the host supplies. Where there are no push constants, that of the plain arguments.
    push_constants: Global,
    /// The images and samplers among its arguments, with their ordinals.
    handles: Vec<(Value, u32)>,
}

impl Interface {
    /// Takes the parameters of every kernel away, and supplies what the host says of a launch.
    pub fn new(
        module: &mut Module<'_>,
        shapes: &Shapes,
        by_address: &ByAddress,
        profile: &Profile<'_>,
    ) -> Result<Self> {
        let is_all = profile.options.vulkan.buffers_by_address;
        if (is_all || !by_address.arguments.is_empty()) && !profile.has(Feature::DeviceAddress) {
            return Err(Fault::new(
                Code::MissingFeature,
                "buffers cannot be passed by address on a device that has none",
            ));
        }
        let mut interface = Self::default();
        let mut kernels = module.definitions();
        kernels.retain(|&function| module[function].entry_point.is_some() && module.is_kernel(function));
        if profile.target.has_specialization && module.shader.stage == reflection::Stage::Compute {
            interface.supply_launch(module, !kernels.is_empty())?;
        }
        let data = (!by_address.variables.is_empty()).then(|| data::move_to_block(module, &by_address.variables));
        let requests = interface.gather_requests(module, data.transpose()?, profile);
        if !kernels.is_empty() {
            let declared =
                crate::infer::facts::declarations(module, &profile.options.hints, profile.options.limits.nesting)?;
            let pointees = declared.iter().filter_map(|it| it.of_parameter()).collect();
            let is_address = |source| is_all || by_address.arguments.contains(&source);
            let kernels = kernels
                .into_iter()
                .map(|kernel| Parameters::new(module, kernel, shapes, &pointees, is_address, profile));
            let mut kernels = kernels.collect::<Result<Vec<_>>>()?;
            let before = interface.supplied_bytes().into();
            parameters::place(module, &mut kernels, before, |kernel| requests.argument_bytes(kernel), profile);
            for parameters in &kernels {
                interface.bind_arguments(
                    module,
                    parameters,
                    shapes,
                    requests.argument_bytes(parameters.kernel),
                    profile,
                )?;
            }
        }
        interface.answer_requests(module, &requests)?;
        interface.drop_required_sizes(module);
        Ok(interface)
    }

    fn new_specialization_id(&mut self, module: &Module<'_>) -> u32 {
        if self.taken_ids.is_empty() {
            let id = |op| if let Op::SpecConstant { id, .. } = op { Some(id) } else { None };
            self.taken_ids.extend(module.values.values().filter_map(|data| id(data.op)));
        }
        while !self.taken_ids.insert(self.next_id) {
            self.next_id += 1;
        }
        self.next_id
    }

    /// If `global` is a `local` argument, notes the size of its elements and returns the id of their count.
    pub fn size_local_argument(&mut self, global: Global, bytes: u64) -> Option<u32> {
        let &(kernel, position) = self.local_arguments.get(&global)?;
        let Argument { passing: Passing::Workgroup { specialization_id, element_size }, .. } =
            &mut self.kernels[kernel].described.arguments[position]
        else {
            return None;
        };
        *element_size = bytes as u32;
        Some(*specialization_id)
    }

    fn next_module_binding(&self) -> Binding {
        let addresses = self.supplied.iter().filter(|row| !matches!(row.0, Supplied::Launch(_))).count();
        Binding { set: MODULE_SET, binding: (self.resources.len() - addresses) as u32, count: None }
    }

    pub fn add_literal_sampler(&mut self, bits: u32) -> Binding {
        let mask = if self.normalizes_samplers { bits | NORMALIZED } else { bits };
        let bound @ Binding { set, binding, .. } = self.next_module_binding();
        self.resources.push(ModuleResource::LiteralSampler { set, binding, mask });
        bound
    }

    /// Tells the host where it finds `global`.
    pub fn add_variable(&mut self, module: &Module<'_>, global: Global, buffer: Binding, offset: u64) {
        let name = module[global].symbol.name.to_text();
        let size = module.types.size(module[global].content) as u32;
        self.variables.push(Variable { name, set: buffer.set, binding: buffer.binding, offset: offset as u32, size });
    }

    /// A storage buffer that the host fills with `bytes`.
    pub fn add_data(&mut self, bytes: &[u8], is_constant: bool) -> Binding {
        let bound @ Binding { set, binding, .. } = self.next_module_binding();
        let data = hexadecimal(bytes);
        self.resources.push(match is_constant {
            true => ModuleResource::ConstantData { set, binding, data },
            false => ModuleResource::ProgramScopeVariables { set, binding, data },
        });
        bound
    }
}
