//! Compiles each source in `rules/` that recovers types, and lists its relations for `--emit facts`.

use super::Why;
use super::cut::{Outcome, Term, min_cut};
use super::tally::{Mixture, any, heaviest, mixture, outermost};
use crate::facts::tables::{Tables, record};
use crate::facts::{Part, TypeTable, Var};
use crate::ir::{Field, Module, Offset, Type, Value};
use crate::rules::weight::{CAST, DECLARED, DESCRIBED, FIXED, HINT, HINTED, OBJECT, STEP, Weight};
use crate::rules::{decide, evidence, generic, offsets, schema, source};

/// A fresh program with these relations filled. Its indices are private, so `..Default::default()` will not do.
macro_rules! program {
    ($name:ident { $($relation:ident $(: $rows:expr)?),* $(,)? }) => {{
        let mut program = $name::default();
        $($(let $relation = $rows;)? program.$relation = $relation;)*
        program
    }};
}
pub(super) use program;

macro_rules! programs {
    ($($name:ident<$($life:lifetime)?> $title:literal = $($source:path),+ => $($relation:ident)*;)*) => {$(
        ascent::ascent! {
            #![ds(crate::storage::dense)]
            pub(super) struct $name<$($life,)? W: Why>;
            $(include_source!($source);)+
        }

        impl<$($life,)? W: Why> $name<$($life,)? W> {
            pub(super) fn record(&self, tables: Option<&Tables>, module: &Module<'_>) {
                record!(tables, module, $title, self: $($relation)*);
            }
        }
    )*};
}

programs! {
    Source<'a> "source" = schema::schema, source::source => place copy same spill through fixed needless;
    Evidence<'a> "evidence" = schema::schema, evidence::evidence => claim link vote flow holds suppressed;
    Offsets<'a> "offsets" = offsets::offsets =>
        class container_vote has_container own_frame struct_vote has_struct voted_frame frame lands misfit enters
        ballot more_flow starts content held;
    Decide<'a> "decide" = decide::decide =>
        class ballot flow tally winner contested open term moved outcome pointee handle handle_class;
    Grouping<> "grouping" = generic::grouping => same parted;
    Loosen<'a> "loosen" = generic::loosen => edge is_cast flow dropped byte_step;
    Sift<'a> "sift" = generic::sift =>
        group copy_in is_shared typed given taken is_given is_taken mixed_in mixed_out takes_any gives_any verdict given_type
        given_several expects own_struct inherits agree is_tied holds_unknown holds_known function_part same;
}
