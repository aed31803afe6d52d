//! One launch of a kernel, in OpenCL's terms.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::header::Element;

/// The bytes of the buffers and images that were bound, by slot.
pub type Memory = BTreeMap<u32, Vec<u8>>;

/// The slot of the buffer that `printf` fills on Vulkan.
pub const PRINTF: u32 = u32::MAX;

/// A buffer in this slot or a later one of set 0 is no argument, and is reached only by address.
pub const FIRST_UNBOUND: u32 = 100;

/// Where the memory after a launch has the address that the buffer in `slot` had.
pub fn address_slot(slot: u32) -> u32 {
    1 << 31 | slot
}

/// The slot of a shader's resource. A kernel's argument has its position for a slot.
pub fn slot(set: u32, binding: u32) -> u32 {
    set << 16 | binding
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Launch {
    pub kernel: String,
    /// In work-items, for each dimension.
    pub global_size: Vec<u32>,
    /// Empty leaves the choice to the driver.
    pub local_size: Vec<u32>,
    /// Empty is zero.
    pub global_offset: Vec<u32>,
    pub arguments: BTreeMap<u32, Argument>,
    /// Some result is the address of a buffer.
    pub expects_addresses: bool,
}

impl Launch {
    pub fn needs_addresses(&self) -> bool {
        self.expects_addresses || self.arguments.values().any(|argument| !argument.addresses.is_empty())
    }

    /// The same launch once each buffer has an `address`.
    pub fn relocated(&self, address: impl Fn(u32) -> Option<u64>) -> Result<Self> {
        let mut launch = self.clone();
        for Argument { bytes, addresses, .. } in launch.arguments.values_mut() {
            for &(at, slot) in &*addresses {
                relocate(bytes, at, address(slot).ok_or(format!("the test has no buffer {slot}"))?)?;
            }
        }
        Ok(launch)
    }
}

/// Adds `address` to the eight bytes from `at`.
pub fn relocate(bytes: &mut [u8], at: usize, address: u64) -> Result {
    let place = bytes[at..].first_chunk_mut().ok_or("an address takes eight bytes")?;
    *place = u64::from_le_bytes(*place).wrapping_add(address).to_le_bytes();
    Ok(())
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Argument {
    pub kind: Kind,
    pub element: Element,
    pub bytes: Vec<u8>,
    /// Where in `bytes` an offset stands for an address, and the slot of the buffer that it counts from.
    pub addresses: Vec<(usize, u32)>,
}

impl Argument {
    pub fn new(kind: Kind, bytes: Vec<u8>) -> Self {
        Self { kind, element: Element::BYTE, bytes, addresses: Vec::new() }
    }

    pub fn buffer(bytes: Vec<u8>) -> Self {
        Self::new(Kind::Buffer, bytes)
    }

    pub fn sampler(sampler: Sampler) -> Self {
        Self::new(Kind::Sampler(sampler), Vec::new())
    }

    /// Null, or a pointer so many bytes into the buffer in a slot.
    pub fn pointer(target: Option<(u32, u64)>) -> Self {
        let offset = target.map_or(0, |target| target.1);
        let addresses = Vec::from_iter(target.map(|target| (0, target.0)));
        Self { addresses, ..Self::new(Kind::Pointer, offset.to_le_bytes().into()) }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Kind {
    Value,
    Buffer,
    /// A buffer that is given by its address.
    Pointer,
    /// Work-group memory, of which only the size counts.
    Local,
    Image(Image),
    Sampler(Sampler),
}

/// Its bytes are the mip levels in order, each with all its layers.
#[derive(Clone, Serialize, Deserialize)]
pub struct Image {
    /// `1d`, `2d`, `3d`, `cube`, `1d_array`, `2d_array`, `cube_array` or `buffer`.
    pub shape: String,
    pub extent: [u32; 3],
    /// Six for each cube.
    pub layers: u32,
    pub levels: u32,
    /// With more than one, every sample starts as the first texel, and none is read back.
    pub samples: u32,
    /// OpenCL's name without its `CL_`, such as `RGBA`.
    pub order: String,
    /// Likewise, such as `UNORM_INT8`.
    pub data_type: String,
}

/// OpenCL's numbers for channel orders, and how many channels each has.
const ORDERS: [(&str, u32, usize); 5] =
    [("R", 0x10B0, 1), ("RG", 0x10B2, 2), ("RGBA", 0x10B5, 4), ("BGRA", 0x10B6, 4), ("DEPTH", 0x10BD, 1)];

/// OpenCL's numbers for channel types, and the bytes of each.
const DATA_TYPES: [(&str, u32, usize); 12] = [
    ("SNORM_INT8", 0x10D0, 1),
    ("SNORM_INT16", 0x10D1, 2),
    ("UNORM_INT8", 0x10D2, 1),
    ("UNORM_INT16", 0x10D3, 2),
    ("SIGNED_INT8", 0x10D7, 1),
    ("SIGNED_INT16", 0x10D8, 2),
    ("SIGNED_INT32", 0x10D9, 4),
    ("UNSIGNED_INT8", 0x10DA, 1),
    ("UNSIGNED_INT16", 0x10DB, 2),
    ("UNSIGNED_INT32", 0x10DC, 4),
    ("HALF_FLOAT", 0x10DD, 2),
    ("FLOAT", 0x10DE, 4),
];

impl Image {
    fn format(&self) -> Option<[(&str, u32, usize); 2]> {
        let order = ORDERS.into_iter().find(|order| order.0 == self.order)?;
        Some([order, DATA_TYPES.into_iter().find(|data_type| data_type.0 == self.data_type)?])
    }

    /// The channel order and the channel type, as OpenCL numbers them.
    pub fn format_numbers(&self) -> Result<[u32; 2]> {
        let format = self.format().ok_or(format!("no format is {} {}", self.order, self.data_type))?;
        Ok(format.map(|part| part.1))
    }

    pub fn level_extent(&self, level: u32) -> [u32; 3] {
        self.extent.map(|size| (size >> level).max(1))
    }

    /// Where a mip level starts.
    pub fn level_offset(&self, level: u32) -> usize {
        let texels: u32 = (0..level).map(|level| self.level_extent(level).iter().product::<u32>()).sum();
        (texels * self.layers) as usize * self.format().map_or(0, |[order, data_type]| order.2 * data_type.2)
    }

    pub fn bytes(&self) -> usize {
        self.level_offset(self.levels)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Sampler {
    pub normalized: bool,
    /// One of [`Self::ADDRESSING`].
    pub addressing: String,
    pub linear: bool,
    /// Vulkan's name for a depth comparison, such as `LESS`.
    pub compare: Option<String>,
}

impl Sampler {
    /// In OpenCL's order.
    const ADDRESSING: [&str; 5] = ["NONE", "CLAMP_TO_EDGE", "CLAMP", "REPEAT", "MIRRORED_REPEAT"];

    /// From OpenCL C's `CLK_*` bits.
    pub fn from_bits(bits: u32) -> Self {
        let addressing = Self::ADDRESSING[bits as usize >> 1 & 7].into();
        Self { normalized: bits & 1 != 0, addressing, linear: bits & 0x20 != 0, compare: None }
    }

    pub fn to_bits(&self) -> Result<u32> {
        Ok(u32::from(self.normalized) | self.addressing_index()? << 1 | 0x10 << u32::from(self.linear))
    }

    pub fn addressing_index(&self) -> Result<u32> {
        let index = Self::ADDRESSING.iter().position(|&mode| mode == self.addressing);
        Ok(index.ok_or(format!("`{}` is not an addressing mode", self.addressing))? as u32)
    }
}
