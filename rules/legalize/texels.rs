//! Which addresses in clang's HLSL may be those of texels, which no image has.

use super::node::{Node, Origin};
use super::points_to;
use super::proof::Fact::{self, Given, PointsTo};
use crate::datalog::program::program;
use crate::datalog::provenance::W;
use crate::datalog::storage::{set, trace};

program! {
    pub struct TexelAddresses as "texels";
    include points_to;

    /// `origin` stands for a type of typed buffer. Any other is plain memory.
    #[ds(set)]
    relation typed_buffer(origin: Origin);

    /// The address `node` is taken apart into an image, an index and an offset, and may point into `origin`.
    #[ds(set)]
    relation taken_apart(node: Node, origin: Origin);

    // texel-address: an address that may be a texel's chooses among all its origins at each access.
    taken_apart(node, start) <-- typed_buffer(buffer), origin(node, buffer), origin(node, start);
}
