//! Decides where a launch's arguments go in a pipeline, as an OpenCL runtime on Vulkan would.
//!
//! A kernel is bound as its reflection records say. A shader has none: its argument N is at binding N,
//! and an array of resources takes consecutive arguments.

use std::array::from_fn;
use std::collections::BTreeMap;

use ash::vk::DescriptorType;
use rspirv::spirv::NonsemanticClspvreflectionOp as Reflection;

use super::Buffers;
use super::interface::{Interface, Record};
use crate::Result;
use crate::driver::{Argument, Kind, Launch, PRINTF, Sampler, slot};

/// As much as lavapipe has.
pub const PUSH_BYTES: usize = 256;
/// The largest work-group that is chosen for a launch that names none.
const LARGEST_DEFAULT_GROUP: u32 = 64;

#[derive(Default)]
pub struct Plan {
    /// By set and binding.
    pub descriptors: BTreeMap<(u32, u32), Descriptor>,
    pub dispatches: Vec<Dispatch>,
    pub data: Vec<Data>,
}

/// A buffer of the module's own, whose address is the push constant at `offset`.
pub struct Data {
    pub offset: usize,
    pub bytes: Vec<u8>,
    /// Where `bytes` have offsets that stand for addresses in the buffer itself.
    pub relocations: Vec<usize>,
    pub slot: Option<u32>,
}

pub struct Descriptor {
    pub kind: DescriptorType,
    /// Each with its slot, if it is one of the launch's.
    pub arguments: Vec<(Option<u32>, Argument)>,
}

#[derive(Clone)]
pub struct Dispatch {
    pub groups: [u32; 3],
    pub push: Vec<u8>,
    /// Specialization constants by id.
    pub constants: BTreeMap<u32, u32>,
}

impl Plan {
    pub fn new(interface: &Interface, launch: &Launch, buffers: &Buffers, subgroup_size: u32) -> Result<Self> {
        let is_relevant = |record: &&Record| record.kernel.as_ref().is_none_or(|kernel| *kernel == launch.kernel);
        let records: Vec<_> = interface.records.iter().filter(is_relevant).collect();
        let mut plan = Self::default();
        let mut common = Dispatch { groups: [0; 3], push: vec![0; PUSH_BYTES], constants: BTreeMap::new() };
        if records.is_empty() {
            plan.bind_by_position(interface, launch)?;
        }
        // Where a record wants a buffer's address, that is the argument's value.
        let mut launch = launch.clone();
        for record in &records {
            if matches!(record.kind, Reflection::ArgumentPointerPushConstant | Reflection::ArgumentPointerUniform)
                && let Some(buffer) = buffers.get(&record.numbers[0])
            {
                launch
                    .arguments
                    .insert(record.numbers[0], Argument::new(Kind::Pointer, buffer.address.to_le_bytes().into()));
            }
        }
        let launch = &launch;
        for record in &records {
            plan.place(record, launch)?;
            plan.bind(record, launch)?;
            common.pass(record, launch, subgroup_size)?;
        }
        let masks = records.iter().filter(|record| record.kind == Reflection::NormalizedSamplerMaskPushConstant);
        masks.for_each(|mask| plan.normalize_sampler(mask.numbers[0]));
        plan.dispatches = common.over_grid(&records, launch);
        Ok(plan)
    }

    fn bind_by_position(&mut self, interface: &Interface, launch: &Launch) -> Result {
        for (&(set, binding), &(kind, length)) in &interface.descriptors {
            let is_spare = |&next: &u32| {
                launch.arguments.contains_key(&slot(set, next)) && !interface.descriptors.contains_key(&(set, next))
            };
            let length = length.unwrap_or_else(|| 1 + (binding + 1..).take_while(is_spare).count() as u32);
            let slots = (binding..binding + length).map(|binding| slot(set, binding));
            let arguments =
                slots.map(|slot| Ok((Some(slot), argument(launch, slot)?.clone()))).collect::<Result<_>>()?;
            self.descriptors.insert((set, binding), Descriptor { kind, arguments });
        }
        Ok(())
    }

    /// A kernel that is told a sampler's bits scales its coordinates itself.
    fn normalize_sampler(&mut self, slot: u32) {
        for (bound, argument) in self.descriptors.values_mut().flat_map(|descriptor| &mut descriptor.arguments) {
            if let Kind::Sampler(sampler) = &mut argument.kind {
                sampler.normalized |= *bound == Some(slot);
            }
        }
    }

    /// Follows a record that is about a buffer of the module's own that is passed by address.
    fn place(&mut self, record: &Record, launch: &Launch) -> Result {
        use Reflection::*;
        let (bytes, slot) = match (record.kind, &record.numbers[..], self.data.iter_mut().find(|it| it.slot.is_none()))
        {
            (ConstantDataPointerPushConstant | ProgramScopeVariablePointerPushConstant, ..) => (record.data()?, None),
            (PrintfBufferPointerPushConstant, &[_, _, size], _) => (vec![0; size as usize], Some(PRINTF)),
            (ProgramScopeVariablePointerRelocation, &[target, at, _], Some(data)) => {
                put(&mut data.bytes, at, &u64::from(target).to_le_bytes());
                data.relocations.push(at as usize);
                return Ok(());
            }
            _ => return Ok(()),
        };
        let slot = slot.filter(|slot| launch.arguments.contains_key(slot));
        self.data.push(Data { offset: record.numbers[0] as usize, bytes, relocations: Vec::new(), slot });
        Ok(())
    }

    /// Follows a record that is about a descriptor.
    fn bind(&mut self, record: &Record, launch: &Launch) -> Result {
        use Reflection::*;

        let kind = match record.kind {
            ArgumentUniform | ArgumentPodUniform | ArgumentPointerUniform | ConstantDataUniform => {
                DescriptorType::UNIFORM_BUFFER
            }
            ImageArgumentInfoChannelOrderUniform | ImageArgumentInfoChannelDataTypeUniform => {
                DescriptorType::UNIFORM_BUFFER
            }
            ArgumentStorageBuffer | ArgumentPodStorageBuffer | ConstantDataStorageBuffer => {
                DescriptorType::STORAGE_BUFFER
            }
            ProgramScopeVariablesStorageBuffer | PrintfBufferStorageBuffer => DescriptorType::STORAGE_BUFFER,
            ArgumentSampledImage => DescriptorType::SAMPLED_IMAGE,
            ArgumentStorageImage => DescriptorType::STORAGE_IMAGE,
            ArgumentUniformTexelBuffer => DescriptorType::UNIFORM_TEXEL_BUFFER,
            ArgumentStorageTexelBuffer => DescriptorType::STORAGE_TEXEL_BUFFER,
            ArgumentSampler | LiteralSampler => DescriptorType::SAMPLER,
            _ => return Ok(()),
        };
        let (set, binding, bound) = match (record.kind, &record.numbers[..]) {
            (LiteralSampler, &[set, binding, bits]) => {
                (set, binding, (None, Argument::sampler(Sampler::from_bits(bits))))
            }
            (PrintfBufferStorageBuffer, &[set, binding, size]) => {
                let slot = launch.arguments.contains_key(&PRINTF).then_some(PRINTF);
                (set, binding, (slot, Argument::buffer(vec![0; size as usize])))
            }
            (_, &[set, binding]) => (set, binding, (None, Argument::buffer(record.data()?))),
            (_, &[slot, set, binding]) => (set, binding, (Some(slot), argument(launch, slot)?.clone())),
            (_, &[slot, set, binding, offset, size]) => {
                let earlier = self.descriptors.remove(&(set, binding));
                let mut block = earlier.map(|mut block| block.arguments.remove(0).1.bytes).unwrap_or_default();
                put(&mut block, offset, &plain_bytes(record.kind, argument(launch, slot)?, size)?);
                (set, binding, (None, Argument::buffer(block)))
            }
            (kind, numbers) => return Err(format!("{kind:?} has the operands {numbers:?}").into()),
        };
        self.descriptors.insert((set, binding), Descriptor { kind, arguments: vec![bound] });
        Ok(())
    }
}

impl Dispatch {
    /// Follows a record that is about an argument in a push constant or a specialization constant.
    fn pass(&mut self, record: &Record, launch: &Launch, subgroup_size: u32) -> Result {
        use Reflection::*;

        match (record.kind, &record.numbers[..]) {
            (
                ArgumentPodPushConstant
                | ArgumentPointerPushConstant
                | ImageArgumentInfoChannelOrderPushConstant
                | ImageArgumentInfoChannelDataTypePushConstant
                | NormalizedSamplerMaskPushConstant,
                &[slot, offset, size],
            ) => put(&mut self.push, offset, &plain_bytes(record.kind, argument(launch, slot)?, size)?),
            (ArgumentWorkgroup, &[slot, id, element_size]) => {
                self.constants.insert(id, (argument(launch, slot)?.bytes.len() as u32).div_ceil(element_size));
            }
            (SpecConstantSubgroupMaxSize, &[id]) => self.constants.extend([(id, subgroup_size)]),
            (SpecConstantWorkDim, &[id]) => self.constants.extend([(id, launch.global_size.len() as u32)]),
            _ => {}
        }
        Ok(())
    }

    /// One dispatch for the whole work-groups, and one for each edge where they do not divide the grid.
    fn over_grid(&self, records: &[&Record], launch: &Launch) -> Vec<Self> {
        use Reflection::*;

        let padded = |sizes: &[u32], fill| from_fn::<_, 3, _>(|axis| sizes.get(axis).copied().unwrap_or(fill));
        let global = padded(&launch.global_size, 1);
        let offset = padded(&launch.global_offset, 0);
        let local = match records.iter().find(|record| record.kind == PropertyRequiredWorkgroupSize) {
            Some(required) => padded(&required.numbers, 1),
            None if launch.local_size.is_empty() && global[0] <= LARGEST_DEFAULT_GROUP => [global[0], 1, 1],
            None => padded(&launch.local_size, 1),
        };
        let region = |edges: u32| {
            let is_edge = |axis: usize| edges >> axis & 1 != 0;
            let whole: [u32; 3] = from_fn(|axis| global[axis] / local[axis]);
            let size = from_fn(|axis| if is_edge(axis) { global[axis] % local[axis] } else { local[axis] });
            let first_group = from_fn(|axis| if is_edge(axis) { whole[axis] } else { 0 });
            let mut dispatch =
                Self { groups: from_fn(|axis| if is_edge(axis) { 1 } else { whole[axis] }), ..self.clone() };
            for record in records {
                let vector: [u32; 3] = match record.kind {
                    SpecConstantWorkgroupSize => size,
                    SpecConstantGlobalOffset | PushConstantGlobalOffset => offset,
                    PushConstantEnqueuedLocalSize => local,
                    PushConstantGlobalSize => global,
                    PushConstantNumWorkgroups => from_fn(|axis| global[axis].div_ceil(local[axis])),
                    PushConstantRegionOffset => from_fn(|axis| offset[axis] + first_group[axis] * local[axis]),
                    PushConstantRegionGroupOffset => first_group,
                    _ => continue,
                };
                match record.numbers[..] {
                    [at, _size] => put(&mut dispatch.push, at, vector.map(u32::to_le_bytes).as_flattened()),
                    _ => dispatch.constants.extend(record.numbers.iter().copied().zip(vector)),
                }
            }
            (!size.contains(&0) && !dispatch.groups.contains(&0)).then_some(dispatch)
        };
        (0..8).filter_map(region).collect()
    }
}

fn argument(launch: &Launch, slot: u32) -> Result<&Argument> {
    Ok(launch.arguments.get(&slot).ok_or(format!("the test has no argument {slot}"))?)
}

/// What a record wants of an argument among the plain data: its value, or a fact about an image or a sampler.
fn plain_bytes(kind: Reflection, argument: &Argument, size: u32) -> Result<Vec<u8>> {
    use Reflection::{ImageArgumentInfoChannelOrderPushConstant, ImageArgumentInfoChannelOrderUniform};

    let is_order = matches!(kind, ImageArgumentInfoChannelOrderPushConstant | ImageArgumentInfoChannelOrderUniform);
    Ok(match &argument.kind {
        Kind::Image(image) => image.format_numbers()?[usize::from(!is_order)].to_le_bytes().into(),
        Kind::Sampler(sampler) => sampler.to_bits()?.to_le_bytes().into(),
        _ => argument.bytes.iter().copied().take(size as usize).collect(),
    })
}

fn put(block: &mut Vec<u8>, offset: u32, bytes: &[u8]) {
    let end = offset as usize + bytes.len();
    block.resize(block.len().max(end), 0);
    block[offset as usize..end].copy_from_slice(bytes);
}
