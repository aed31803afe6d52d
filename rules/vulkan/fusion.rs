//! Which products and sums become one `Fma` on Vulkan.
//!
//! LLVM's `contract` lets a product fuse with a sum and allows nothing else. Vulkan has no such permission: without
//! `NoContraction` a driver may reassociate too. So the operations keep that decoration, and are fused here.

use crate::datalog::aggregators::any;
use crate::ir::Value;

crate::rules::ascent! {
    #![ds(crate::datalog::storage::dense)]
    pub struct Fusion;

    /// The sum or difference `.0` has the product `.1` as an operand, and both allow contraction.
    relation adds(Value, Value);
    /// Something other than such a sum uses product `.0`.
    #[ds(crate::datalog::storage::set)]
    relation needed(Value);
    /// Instruction `.0` allows reassociation too, so the driver is free to do what it likes.
    #[ds(crate::datalog::storage::set)]
    relation loose(Value);

    /// Fusing product `.1` into sum `.0` would save a multiplication.
    relation saves(Value, Value);
    /// Sum `.0` takes in product `.1`.
    #[ds(crate::datalog::storage::set)]
    relation fused(Value, Value);

    // fused-product: a product that only goes into sums is fused into them, one for each sum.
    //     %p = fmul contract %a, %b; %s = fadd contract %p, %c    =>    %s = Fma %a, %b, %c
    saves(sum, product) <-- adds(sum, product), !needed(product), (!loose(sum) | !loose(product));
    fused(sum, product) <-- saves(sum, _), agg product = any(product) in saves(sum, product);
}
