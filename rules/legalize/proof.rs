//! What `explain` can cite of origins, tags, views and decorations.
//!
//! A rule that derives one of these also derives `because(conclusion, premise, rule)`. The first row for a conclusion
//! is a step of its proof, as its premise was known before it.

use rspirv::spirv::Decoration;

use super::node::{Node, Origin};
use crate::ir::{Function, Type, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    /// A premise that needs no proof.
    Given,
    /// The same, shown by this instruction.
    At(Value),
    PointsTo(Node, Origin),
    /// Memory or an integer may give the node a pointer into the origin.
    Offered(Node, Origin),
    /// The first origin may hold a pointer into the second.
    Holds(Origin, Origin),
    /// A copy may carry a pointer into the origin.
    Carries(Value, Origin),
    Exposed(Origin),
    Tagged(Node),
    /// The origin could be this array.
    Suggested(Origin, Type),
    Candidate(Origin, Type),
    Misfit(Origin),
    Viewed(Origin),
    Written(Origin),
    Polled(Origin),
    /// Memory that the entry point's buffers may share changes.
    SeesStores(Function),
    Changes(Origin),
    Decorated(Origin, Decoration),
}
