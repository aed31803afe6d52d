//! Where a kernel's plain arguments go on Vulkan.
//!
//! All of one kernel's go to one place: the quickest that every device has room in.

use crate::datalog::aggregators::any;
use crate::datalog::program::program;
use crate::datalog::storage::set;
use crate::ir::Function;

/// Where a kernel's arguments that are not resources go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PlainArguments {
    /// Push constants.
    PushConstants,
    /// One uniform buffer.
    Uniform,
    /// One storage buffer.
    Storage,
}

/// The bytes of push constants that every device has.
pub const MOST_PUSHED: u64 = 128;
/// The bytes of a uniform buffer that every device has.
const MOST_UNIFORM: u64 = 16_384;

/// The threads of a work-group on WebGPU, unless the user says otherwise. They fill a wave on every GPU.
pub const DEFAULT_THREADS: u32 = 64;

/// The bytes of a `local` argument on WebGPU, likewise: a `float4` for each thread of the largest work-group.
pub const DEFAULT_LOCAL_BYTES: u32 = 4096;

program! {
    pub struct Placement as "passing";

    /// The plain arguments of `kernel` have `size` bytes, and its push constants would have `pushed` with them.
    relation plain_arguments(kernel: Function, size: u64, pushed: u64);
    /// The options ask for `place`. It has one row or none.
    relation requested(place: PlainArguments);

    /// The plain arguments of `kernel` go to `place`.
    relation passed_in(kernel: Function, place: PlainArguments);

    /// The host has push constants. It has one row or none.
    #[ds(set)]
    relation pushes(holds: bool);
    /// The host leaves out an empty descriptor set, so the others move. It has one row or none.
    relation drops_empty_sets(holds: bool);
    /// `kernel` binds a resource, or has too many plain arguments to push.
    #[ds(set)]
    relation has_set(kernel: Function);
    /// The plain arguments of `kernel` are not pushed even if they fit.
    #[ds(set)]
    relation unpushed(kernel: Function);

    // requested-passing: the user's choice holds, whatever the size.
    passed_in(kernel, place) <-- requested(place), plain_arguments(kernel, _, _);

    // no-push-constants: WebGPU has none.
    unpushed(kernel) <-- plain_arguments(kernel, _, _), !pushes(_);

    // same-sets: the module's own sets have one number for all kernels, so each gets a set of arguments if one has.
    has_set(kernel) <-- drops_empty_sets(_), plain_arguments(kernel, _, pushed), if *pushed > MOST_PUSHED;
    unpushed(kernel) <--
        drops_empty_sets(_), agg _other = any(other) in has_set(other),
        plain_arguments(kernel, _, _), !has_set(kernel);

    // quickest-passing: push constants if they fit, then a uniform buffer, then a storage buffer.
    passed_in(kernel, if *pushed <= MOST_PUSHED { PlainArguments::PushConstants } else { buffer(*size) }) <--
        plain_arguments(kernel, size, pushed), !requested(_), !unpushed(kernel);
    passed_in(kernel, buffer(*size)) <-- plain_arguments(kernel, size, _), !requested(_), unpushed(kernel);
}

fn buffer(size: u64) -> PlainArguments {
    if size <= MOST_UNIFORM { PlainArguments::Uniform } else { PlainArguments::Storage }
}
