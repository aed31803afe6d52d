//! The number by which a pointer tells its origin, and how 32 bits hold it beside an offset.

use cranelift_entity::SecondaryMap;

use super::graph::Graph;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Module, Set, Space};
use crate::rules::legalize::node::Origin;
use crate::rules::vulkan::origin::Kind;

/// The top byte of a pointer into the module's own memory, where it may meet device addresses. GPUs have at most 57
/// bits of address, and fill the rest with zeros or with ones.
pub const RESERVED_BYTE: u8 = 0x4A;

/// Null's tag is 0. Those of the origins that may be stored, or become integers, come first after `base`.
pub struct Tags {
    /// 0, or the reserved byte at the top of a word.
    pub base: u32,
    /// The bytes that a buffer may have.
    pub most_bytes: u64,
    pub of: SecondaryMap<Origin, u32>,
    pub count: u32,
    pub packing: Packing,
}

/// Where each origin starts among 32-bit addresses.
///
/// Buffers, whose sizes only the host knows, get equal shares of the address space. Variables lie closer together in
/// null's share, so that however many they are, they take nothing from a buffer.
#[derive(Clone, Copy)]
pub struct Packing {
    /// The tags below this are those of null and the variables. It is 0 if all origins get equal shares.
    pub small: u32,
    pub small_shift: u32,
    /// A further origin starts at its tag less `small`, shifted by this.
    pub shift: u32,
}

impl Packing {
    fn new(small: usize, large: usize) -> Self {
        let shift = 31 - large.max(1).ilog2();
        match small {
            0 => Self { small: 0, small_shift: 0, shift },
            _ => Self { small: small as u32 + 1, small_shift: shift.saturating_sub(small.ilog2() + 2), shift },
        }
    }

    pub fn start(self, tag: u32) -> u32 {
        if tag < self.small { tag << self.small_shift } else { (tag - self.small) << self.shift }
    }
}

/// Whether signed offsets of `bits` bits reach past the end of an object of `size` bytes.
fn reaches(bits: u32, size: u64) -> bool {
    size < 1 << bits >> 1
}

impl Tags {
    pub fn new(
        module: &Module<'_>,
        graph: &Graph<'_>,
        kinds: &SecondaryMap<Origin, Kind>,
        encoded: &Set<Origin>,
        meets_addresses: bool,
    ) -> Result<Self> {
        let real =
            kinds.iter().filter(|&(origin, kind)| kind.is_real() && origin != Origin::DEVICE).map(|(origin, _)| origin);
        let (mut large, rest): (Vec<_>, Vec<_>) = real.partition(|origin| encoded.contains(origin));
        let mut small = Vec::new();
        let types = &module.types;
        let base = if meets_addresses { u32::from(RESERVED_BYTE) << 24 } else { 0 };
        let packs_buffers =
            types.layout.pointer(Space::GLOBAL).bits < 64 && large.iter().any(|&it| kinds[it] == Kind::Storage);
        if !large.is_empty() && types.all().any(|ty| types.is_pointer(ty) && types.store_size(ty) < 8) {
            let size = |origin: Origin| graph.origins[origin].content(module).map_or(0, |content| types.size(content));
            let is_open = |&origin: &Origin| {
                kinds[origin] == Kind::Storage || kinds[origin] == Kind::Workgroup && size(origin) == 0
            };
            (large, small) = large.into_iter().partition(is_open);
            small.sort_by_key(|&origin| size(origin));
            if large.is_empty() && small.iter().all(|&it| reaches(Packing::new(0, small.len()).shift, size(it))) {
                large.append(&mut small);
            }
            while let Some(&largest) = small.last()
                && !reaches(Packing::new(small.len(), large.len()).small_shift, size(largest))
            {
                large.extend(small.pop());
            }
            let shift = Packing::new(small.len(), large.len()).shift;
            if let Some(&origin) = large.iter().find(|&&origin| !reaches(shift, size(origin))) {
                let size = size(origin);
                let count = large.len() + small.len();
                let message = format!("32-bit pointers cannot tell {count} variables apart if one has {size} bytes");
                return Err(Fault::new(Code::Limit, message).help("compile for `spir64`"));
            }
        }
        let packing = Packing::new(small.len(), large.len());
        let later = large.iter().chain(&rest).copied().zip(base + packing.small + 1..);
        Ok(Self {
            base,
            most_bytes: if packs_buffers { 1 << (packing.shift - 1) } else { 1 << 31 },
            count: packing.small + (1 + large.len() + rest.len()) as u32,
            of: small.into_iter().zip(base + 1..).chain(later).collect(),
            packing,
        })
    }

    /// The bits below a descriptor's index in a tag.
    pub fn bits(&self) -> u32 {
        self.count.ilog2() + 1
    }
}
