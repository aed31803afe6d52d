//! The heart of the points-to analysis: where each pointer may come from.
//!
//! The flow is directed, because unification would join every two buffers that ever meet. Vulkan's origins add memory
//! and integers to it, and the addresses of texels use it as it is.

use crate::datalog::program::source;

source! {
    points_to:
    /// `node` is the start of `origin`.
    relation root(node: Node, origin: Origin);
    /// Node `to` may be derived from node `from`.
    relation edge(from: Node, to: Node);

    /// `node` may point into `origin`.
    #[ds(set)]
    relation origin(node: Node, origin: Origin);
    #[ds(trace)]
    extern relation because(conclusion: Fact, premise: Fact, rule: W);

    // origin-starts: a variable, a binding or a sampler is its own origin.
    origin(node, start), because(PointsTo(*node, *start), Given, "origin-starts") <-- root(node, start);

    // origin-flows: an origin goes wherever its pointer goes.
    //     %r = select i1 %c, ptr %a, ptr %b    =>    %r has the origins of both
    origin(to, start), because(PointsTo(*to, *start), PointsTo(*from, *start), "origin-flows") <--
        origin(from, start), edge(from, to);
}
