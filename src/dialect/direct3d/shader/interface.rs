//! Gives a shader's resources their sets and bindings, and each a global.
//!
//! Whatever the shader or the options place goes first. The rest then take, in the order given, the
//! lowest free binding of their set.

use rspirv::spirv::{Decoration, Dim};

use super::image;
use crate::config::bindings::{Bindings, Heap, Slot};
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::register::Register;
use crate::ir::register::{DescriptorType, ShaderResource};
use crate::ir::{Binding, Global, GlobalKind, Handle, Map, Module, Name, Space, Symbol, Type, Types};

/// The bytes in a row of a constant buffer.
pub const ROW: u32 = 16;

/// A resource that needs a binding.
pub struct Resource<'a> {
    /// Empty where the input has none.
    pub name: Name<'a>,
    pub home: Home,
    pub space: Space,
    pub content: Type,
    /// The length of an array of descriptors; `Some(0)` is unbounded.
    pub count: Option<u32>,
    /// Direct3D lets nothing write what a shader sees through a read-only view.
    pub is_writable: bool,
    pub is_coherent: bool,
}

/// Where the shader puts a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Register(Register),
    /// Several resources share a heap, one for each type that the shader takes from it.
    Heap(Heap),
    /// Anywhere in this set.
    Set(u32),
    /// Beside the buffer that comes at this position, whose counter it is.
    CounterOf(usize),
}

impl<'a> Resource<'a> {
    /// The counter of this buffer, which comes at `position`.
    pub fn counter(&self, position: usize) -> Self {
        let home = if let Home::Heap(_) = self.home { Home::Heap(Heap::Counters) } else { Home::CounterOf(position) };
        let space = Space::STORAGE_BUFFER;
        let content = Type::I32;
        Self { name: Name::default(), home, space, content, count: self.count, is_writable: true, is_coherent: false }
    }

    fn descriptor_type(&self, types: &Types<'_>) -> DescriptorType {
        match types.handle(self.content) {
            Some(Handle::Image(image)) => match (image.dim, image::is_storage(image)) {
                (Dim::DimBuffer, false) => DescriptorType::UniformTexelBuffer,
                (Dim::DimBuffer, true) => DescriptorType::StorageTexelBuffer,
                (_, false) => DescriptorType::SampledImage,
                (_, true) => DescriptorType::StorageImage,
            },
            Some(Handle::AccelerationStructure) => DescriptorType::AccelerationStructure,
            Some(_) => DescriptorType::Sampler,
            None if self.space == Space::UNIFORM => DescriptorType::UniformBuffer,
            None => DescriptorType::StorageBuffer,
        }
    }
}

/// The length of an array of descriptors, from the number of registers that Direct3D gives it.
pub fn array_length(registers: u32) -> Option<u32> {
    match registers {
        1 => None,
        u32::MAX => Some(0),
        length => Some(length),
    }
}

/// The content of a constant buffer of `size` bytes. As whole rows, any layout is valid in Vulkan.
pub fn rows(types: &mut Types<'_>, size: u64) -> Type {
    let row = types.vector(Type::I32, 4);
    types.array(row, size.div_ceil(ROW.into()).max(1))
}

/// A global for each of `resources`.
pub fn declare<'a>(module: &mut Module<'a>, bindings: &Bindings, resources: &[Resource<'a>]) -> Result<Vec<Global>> {
    let slots = place(bindings, resources)?;
    reflect(module, resources, &slots);
    let declare = |(position, (resource, slot)): (usize, (&Resource<'a>, Slot))| {
        let name = Name(module.arena.alloc_slice_copy(&identifier(resources, position)));
        let symbol = Symbol::internal(name);
        let global = module.add_global(symbol, resource.space, resource.content);
        module[global].binding = Some(Binding { set: slot.set, binding: slot.binding, count: resource.count });
        if !resource.is_writable {
            module[global].kind = GlobalKind::Constant;
        }
        if resource.is_coherent {
            module.decorate(module[global].address, Decoration::Coherent);
        }
        global
    };
    Ok(resources.iter().zip(slots).enumerate().map(declare).collect())
}

/// Records the resources for the reflection, with the device features that Direct3D's meaning rests on.
fn reflect(module: &mut Module<'_>, resources: &[Resource<'_>], slots: &[Slot]) {
    use DescriptorType::{SampledImage, Sampler, StorageImage};
    let describe = |(position, (resource, &Slot { set, binding })): (usize, (&Resource<'_>, &Slot))| {
        let declared = if let Home::CounterOf(buffer) = resource.home { &resources[buffer] } else { resource };
        ShaderResource {
            set,
            binding,
            kind: resource.descriptor_type(&module.types),
            count: Some(resource.count.unwrap_or(1)).filter(|&count| count != 0),
            name: String::from_utf8_lossy(&identifier(resources, position)).into_owned(),
            register: if let Home::Register(register) = declared.home { Some(register) } else { None },
            is_counter: matches!(resource.home, Home::CounterOf(_) | Home::Heap(Heap::Counters)),
        }
    };
    let mut listed: Vec<_> = resources.iter().zip(slots).enumerate().map(describe).collect();
    listed.sort_unstable();
    listed.dedup();
    let robustness = listed.iter().flat_map(|resource| match resource.kind {
        Sampler | DescriptorType::AccelerationStructure => &[][..],
        SampledImage | StorageImage => &["robustImageAccess2"],
        // The second may not be enabled without the first.
        _ => &["robustBufferAccess", "robustBufferAccess2"],
    });
    let robustness = robustness.copied();
    let share_binding = listed.windows(2).any(|pair| (pair[0].set, pair[0].binding) == (pair[1].set, pair[1].binding));
    module.shader.features.extend(robustness.chain(share_binding.then_some("mutableDescriptorType")));
    module.shader.resources = listed;
}

fn place(bindings: &Bindings, resources: &[Resource<'_>]) -> Result<Vec<Slot>> {
    let mut taken = Map::<Slot, usize>::default();
    let mut slots = Vec::with_capacity(resources.len());
    for (position, resource) in resources.iter().enumerate() {
        let slot = chosen_slot(bindings, resources, position)?;
        if let Some(slot) = slot {
            let first = *taken.entry(slot).or_insert(position);
            let shares_heap = matches!(resource.home, Home::Heap(_)) && resources[first].home == resource.home;
            if first != position && !shares_heap {
                return Err(conflict(resources, first, position, slot));
            }
        }
        slots.push(slot);
    }
    let mut next_free = Map::<u32, u32>::default();
    for (position, resource) in resources.iter().enumerate() {
        let set = match (slots[position], resource.home) {
            (None, Home::Set(set)) => set,
            (None, Home::CounterOf(buffer)) => slots[buffer].map_or(0, |slot| slot.set),
            _ => continue,
        };
        let binding = next_free.entry(set).or_default();
        while taken.contains_key(&Slot::new(set, *binding)) {
            *binding += 1;
        }
        slots[position] = Some(Slot::new(set, *binding));
        *binding += 1;
    }
    Ok(slots.into_iter().flatten().collect())
}

/// The slot that the shader and the options choose for a resource, if they do.
fn chosen_slot(bindings: &Bindings, resources: &[Resource<'_>], position: usize) -> Result<Option<Slot>> {
    let refusal = |problem, help| {
        Fault::new(Code::BindingConflict, format!("{} {problem}", describe(resources, position))).help(help)
    };
    match resources[position].home {
        Home::Register(register) => bindings.slot(register).map(Some).ok_or_else(|| {
            let help = format!("give `-fvk-{}-shift` a smaller number", register.class.letter());
            refusal("is shifted past the last binding", help)
        }),
        Home::Heap(heap) => bindings.heaps.get(&heap).map(|&slot| Some(slot)).ok_or_else(|| {
            refusal("has no set and binding", format!("name them with `{} BINDING SET`", heap_names(heap).1))
        }),
        Home::CounterOf(buffer) => match resources[buffer].home {
            Home::Register(register) => Ok(bindings.counters.get(&register).copied()),
            _ => Ok(None),
        },
        Home::Set(_) => Ok(None),
    }
}

fn conflict(resources: &[Resource<'_>], first: usize, second: usize, slot: Slot) -> Fault {
    let help = match (resources[first].home, resources[second].home) {
        (_, Home::Heap(heap)) | (Home::Heap(heap), _) => {
            format!("move the heap with `{} BINDING SET`", heap_names(heap).1)
        }
        (Home::Register(one), Home::Register(other)) if one == other => {
            "give one of them another register in the shader".to_owned()
        }
        (Home::Register(one), Home::Register(other)) if one.class != other.class => {
            let letter = other.class.letter();
            let space = other.space;
            format!(
                "part the four kinds of register with `-fvk-part-registers`, or move these with `-fvk-{letter}-shift N {space}`"
            )
        }
        (Home::Register(_), Home::Register(Register { class, number, space })) => {
            format!("move one with `-fvk-bind-register {}{number} {space} BINDING SET`", class.letter())
        }
        _ => "move the counter with `-fvk-bind-counter REGISTER SPACE BINDING SET`".to_owned(),
    };
    let first = describe(resources, first);
    let second = describe(resources, second);
    let Slot { set, binding } = slot;
    Fault::new(Code::BindingConflict, format!("{first} and {second} both land on binding {binding} of set {set}"))
        .help(help)
}

/// How a diagnostic names a resource.
fn describe(resources: &[Resource<'_>], position: usize) -> String {
    let Resource { name, home, .. } = resources[position];
    match home {
        Home::Register(register) if name.is_empty() => format!("`{register}`"),
        Home::Register(register) => format!("`{name} : {register}`"),
        Home::Heap(heap) => format!("`{}`", heap_names(heap).0),
        Home::Set(_) => format!("`{name}`"),
        Home::CounterOf(buffer) => format!("the counter of {}", describe(resources, buffer)),
    }
}

/// How the output names a resource.
fn identifier(resources: &[Resource<'_>], position: usize) -> Vec<u8> {
    let Resource { name, home, .. } = resources[position];
    match home {
        Home::Register(Register { class, number, space }) if name.is_empty() => {
            format!("{}{number}.space{space}", class.letter()).into_bytes()
        }
        Home::Register(_) | Home::Set(_) => name.0.to_vec(),
        Home::Heap(heap) => heap_names(heap).0.into(),
        Home::CounterOf(buffer) => [identifier(resources, buffer), b".counter".into()].concat(),
    }
}

/// A heap's name, and the flag that places it.
fn heap_names(heap: Heap) -> (&'static str, &'static str) {
    match heap {
        Heap::Resources => ("ResourceDescriptorHeap", "-fvk-bind-resource-heap"),
        Heap::Samplers => ("SamplerDescriptorHeap", "-fvk-bind-sampler-heap"),
        Heap::Counters => ("ResourceDescriptorHeap.counters", "-fvk-bind-counter-heap"),
    }
}
