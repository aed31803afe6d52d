//! Where a kernel's plain arguments go on Vulkan.
//!
//! All of one kernel's go to one place: the quickest that every device has room in.

use crate::datalog::program::program;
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

program! {
    pub struct Placement as "passing";

    /// The plain arguments of `kernel` have `size` bytes, and its push constants would have `pushed` with them.
    relation plain_arguments(kernel: Function, size: u64, pushed: u64);
    /// The options ask for `place`. It has one row or none.
    relation requested(place: PlainArguments);

    /// The plain arguments of `kernel` go to `place`.
    relation passed_in(kernel: Function, place: PlainArguments);

    // requested-passing: the user's choice holds, whatever the size.
    passed_in(kernel, place) <-- requested(place), plain_arguments(kernel, _, _);

    // quickest-passing: push constants if they fit, then a uniform buffer, then a storage buffer.
    passed_in(kernel, match (*size, *pushed) {
        (_, ..=MOST_PUSHED) => PlainArguments::PushConstants,
        (..=MOST_UNIFORM, _) => PlainArguments::Uniform,
        _ => PlainArguments::Storage,
    }) <-- plain_arguments(kernel, size, pushed), !requested(_);
}
