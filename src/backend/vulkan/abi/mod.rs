//! The kernel interface of clspv: what a runtime binds, and the records that tell it so.
//!
//! A kernel's arguments are in descriptor set 0, numbered in order, with the buffer of plain arguments
//! last. What belongs to the whole module, such as literal samplers and constant data, is in set 1.

mod arguments;
mod launch;
mod needs;
mod parameters;
mod records;
mod reflect;
pub mod reflection;
mod supplied;

use self::parameters::Parameters;
use self::reflection::{
    Argument, EntryPoint, LaunchPushConstant, ModuleResource, Passing, SpecializationConstants, Variable,
};
use super::builtins::NORMALIZED;
use crate::config::profile::Profile;
use crate::diagnostic::Result;
use crate::ir::{Binding, Function, Global, Map, Module, Op, Set, Value};
use crate::legalize::shapes::Shapes;

const ARGUMENT_SET: u32 = 0;
const MODULE_SET: u32 = 1;

#[derive(Default)]
pub struct Interface {
    /// Empty in a shader, which brings its own bindings.
    pub kernels: Vec<Kernel>,
    pub resources: Vec<ModuleResource>,
    variables: Vec<Variable>,
    pub specialization: SpecializationConstants,
    launch: Vec<LaunchPushConstant>,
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
    push_constants: Global,
    /// The images and samplers among its arguments, with their ordinals.
    handles: Vec<(Value, u32)>,
}

impl Interface {
    /// Takes the parameters of every kernel away, and supplies what the host says of a launch.
    pub fn new(module: &mut Module<'_>, shapes: &Shapes, profile: &Profile<'_>) -> Result<Self> {
        let mut interface = Self::default();
        let mut kernels = module.definitions();
        kernels.retain(|&function| module[function].entry_point.is_some() && module.is_kernel(function));
        interface.supply_launch(module, !kernels.is_empty())?;
        let requests = interface.gather_requests(module);
        if !kernels.is_empty() {
            let declared =
                crate::infer::facts::declarations(module, &profile.options.hints, profile.options.limits.nesting)?;
            let pointees = declared.iter().filter_map(|it| it.of_parameter()).collect();
            let kernels = kernels.into_iter().map(|kernel| Parameters::new(module, kernel, shapes, &pointees));
            let mut kernels = kernels.collect::<Result<Vec<_>>>()?;
            let before = interface.launch_bytes().into();
            parameters::place(module, &mut kernels, before, |kernel| requests.argument_bytes(kernel), profile);
            kernels.iter().try_for_each(|parameters| interface.bind_arguments(module, parameters, shapes))?;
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
        Binding { set: MODULE_SET, binding: self.resources.len() as u32, count: None }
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
        let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
        let data = digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect();
        self.resources.push(match is_constant {
            true => ModuleResource::ConstantData { set, binding, data },
            false => ModuleResource::ProgramScopeVariables { set, binding, data },
        });
        bound
    }
}
