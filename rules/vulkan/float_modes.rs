//! Which float controls an entry point asks for on Vulkan.
//!
//! Unless an execution mode says otherwise, Vulkan may round either way, flush subnormals, and assume that there are
//! no infinities, NaNs or negative zeros. Each mode and width is a property that a device may lack.

use rspirv::spirv::ExecutionMode::{self, DenormPreserve, RoundingModeRTE, RoundingModeRTZ, SignedZeroInfNanPreserve};

use crate::ir::Function;

crate::rules::ascent! {
    #![ds(crate::datalog::storage::dense)]
    pub struct FloatModes;

    /// Function `.0` is an entry point: a kernel if `.1`, and else a shader.
    relation entry_point(Function, bool);
    /// The module computes in floats of `.0` bits. `.1` tells that some such operation lacks `nnan`, `ninf` or `nsz`.
    relation computes_in(u32, bool);
    /// The input gives entry point `.0` the mode `.1`, whose first operand is `.2`.
    #[ds(crate::datalog::storage::set)]
    relation stated(Function, ExecutionMode, u32);
    /// The options ask for subnormals of `.0` bits.
    #[ds(crate::datalog::storage::set)]
    relation keeps_subnormals(u32);
    /// The options ask for the device's own arithmetic. It has one row or none.
    relation fast_math(bool);

    /// Entry point `.0` has the mode `.1` for floats of `.2` bits.
    #[ds(crate::datalog::storage::set)]
    relation mode(Function, ExecutionMode, u32);

    // special-values: a kernel's math routines need them, and so does a shader's operation that does not rule them out.
    mode(entry, SignedZeroInfNanPreserve, width) <--
        entry_point(entry, is_kernel), computes_in(width, is_strict), if *is_kernel || *is_strict, !fast_math(_);

    // round-to-nearest: OpenCL promises it, unless the kernel asks for another mode.
    mode(entry, RoundingModeRTE, width) <--
        entry_point(entry, is_kernel), if *is_kernel, computes_in(width, _), !stated(entry, RoundingModeRTZ, width),
        !fast_math(_);

    // kept-subnormals: many devices cannot keep them, so only the user asks for that.
    mode(entry, DenormPreserve, width) <-- keeps_subnormals(width), computes_in(width, _), entry_point(entry, _);
}
