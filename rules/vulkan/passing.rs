//! Where a kernel's plain arguments go on Vulkan.
//!
//! All of one kernel's go to one place: the quickest that every device has room in.

use crate::PlainArguments;
use crate::ir::Function;

/// The bytes of push constants that every device has.
pub const MOST_PUSHED: u64 = 128;
/// The bytes of a uniform buffer that every device has.
const MOST_UNIFORM: u64 = 16_384;

crate::rules::ascent! {
    #![ds(crate::datalog::storage::dense)]
    pub struct Placement;

    /// The plain arguments of kernel `.0` have `.1` bytes, and its push constants would have `.2` with them.
    relation plain_arguments(Function, u64, u64);
    /// The options ask for `.0`. It has one row or none.
    relation requested(PlainArguments);

    /// The plain arguments of kernel `.0` go to `.1`.
    relation passed_in(Function, PlainArguments);

    // requested-passing: the user's choice holds, whatever the size.
    passed_in(kernel, place) <-- requested(place), plain_arguments(kernel, _, _);

    // quickest-passing: push constants if they fit, then a uniform buffer, then a storage buffer.
    passed_in(kernel, match (*size, *pushed) {
        (_, ..=MOST_PUSHED) => PlainArguments::PushConstants,
        (..=MOST_UNIFORM, _) => PlainArguments::Uniform,
        _ => PlainArguments::Storage,
    }) <-- plain_arguments(kernel, size, pushed), !requested(_);
}
