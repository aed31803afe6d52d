//! Which float controls an entry point asks for on Vulkan.
//!
//! Unless an execution mode says otherwise, Vulkan may round either way, flush subnormals, and assume that there are
//! no infinities, NaNs or negative zeros. Each mode and width is a property that a device may lack.

use crate::datalog::program::program;
use crate::datalog::storage::set;
use rspirv::spirv::ExecutionMode::{self, DenormPreserve, RoundingModeRTE, RoundingModeRTZ, SignedZeroInfNanPreserve};

use crate::ir::Function;

program! {
    pub struct FloatModes as "float_modes";

    /// Function `entry` is an entry point: a kernel if `is_kernel`, and else a shader.
    relation entry_kind(entry: Function, is_kernel: bool);
    /// The module computes in floats of `width` bits. `is_strict` tells that some such operation lacks `nnan`, `ninf`
    /// or `nsz`.
    relation computes_in(width: u32, is_strict: bool);
    /// The input gives entry point `entry` the `mode`, whose first operand is `operand`.
    #[ds(set)]
    relation stated(entry: Function, mode: ExecutionMode, operand: u32);
    /// The options ask for subnormals of `width` bits.
    #[ds(set)]
    relation keeps_subnormals(width: u32);
    /// The options ask for the device's own arithmetic. It has one row or none.
    relation fast_math(holds: bool);

    /// The host or the device cannot be asked for the `mode` for floats of `width` bits.
    #[ds(set)]
    relation unavailable(mode: ExecutionMode, width: u32);
    /// Entry point `entry` has the `mode` for floats of `width` bits.
    #[ds(set)]
    relation mode(entry: Function, mode: ExecutionMode, width: u32);

    // special-values: a kernel's math routines need them, and so does a shader's operation that does not rule them out.
    mode(entry, SignedZeroInfNanPreserve, width) <--
        entry_kind(entry, is_kernel), computes_in(width, is_strict), if *is_kernel || *is_strict, !fast_math(_),
        let wanted = SignedZeroInfNanPreserve, !unavailable(wanted, width);

    // round-to-nearest: OpenCL promises it, unless the kernel asks for another mode.
    mode(entry, RoundingModeRTE, width) <--
        entry_kind(entry, is_kernel), if *is_kernel, computes_in(width, _), !stated(entry, RoundingModeRTZ, width), !fast_math(_),
        let wanted = RoundingModeRTE, !unavailable(wanted, width);

    // kept-subnormals: many devices cannot keep them, so only the user asks for that.
    mode(entry, DenormPreserve, width) <-- keeps_subnormals(width), computes_in(width, _), entry_kind(entry, _);
}
