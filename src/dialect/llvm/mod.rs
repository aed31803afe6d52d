//! What every module may have: LLVM's intrinsics, atomics, linkages, poison and traps.

pub mod atomics;
pub mod convergence_tokens;
mod dynamic_memory;
pub mod intrinsics;
pub mod poison;
pub mod scalable_vectors;
pub mod subnormals;
pub mod symbols;
pub mod traps;
pub mod workgroup_initializers;

use super::{Dialect, Phase, pass};

pub const DIALECT: Dialect = Dialect {
    is_in: |_| true,
    passes: &[
        pass!(Phase::Reached, symbols::settle),
        pass!(Phase::Reached, scalable_vectors::refuse),
        pass!(Phase::Reached, convergence_tokens::extend_loops),
        pass!(Phase::Promoted, poison::guard_conversions),
        pass!(Phase::Promoted, subnormals::flush_inputs),
        pass!(Phase::Direct, dynamic_memory::pass_as_argument),
        pass!(Phase::Direct, workgroup_initializers::store),
        pass!(Phase::Direct, intrinsics::lower),
        pass!(Phase::Direct, traps::lower),
        pass!(Phase::Direct, atomics::lower),
        pass!(Phase::Legal, poison::guard_lanes),
    ],
    ..Dialect::PLAIN
};
