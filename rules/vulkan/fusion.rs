//! Which products and sums become one `Fma` on Vulkan.
//!
//! LLVM's `contract` lets a product fuse with a sum and allows nothing else. Vulkan has no such permission: without
//! `NoContraction` a driver may reassociate too. So the operations keep that decoration, and are fused here.

use crate::datalog::aggregators::any;
use crate::datalog::program::program;
use crate::datalog::storage::set;
use crate::ir::Value;

program! {
    pub struct Fusion as "fusion";

    /// The sum or difference `sum` has the `product` as an operand, and both allow contraction.
    relation adds(sum: Value, product: Value);
    /// Something other than such a sum uses `product`.
    #[ds(set)]
    relation used_alone(product: Value);
    /// Instruction `inst` allows reassociation too, so the driver is free to do what it likes.
    #[ds(set)]
    relation loose(inst: Value);

    /// Fusing `product` into `sum` would save a multiplication.
    relation saves(sum: Value, product: Value);
    /// `sum` takes in `product`.
    #[ds(set)]
    relation fused(sum: Value, product: Value);

    // fused-product: a product that only goes into sums is fused into them, one for each sum.
    //     %p = fmul contract %a, %b; %s = fadd contract %p, %c    =>    %s = Fma %a, %b, %c
    saves(sum, product) <-- adds(sum, product), !used_alone(product), (!loose(sum) | !loose(product));
    fused(sum, product) <-- saves(sum, _), agg product = any(product) in saves(sum, product);
}
