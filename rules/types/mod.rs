//! Compiles each source in `rules/` that recovers types, and lists its relations for `--emit facts`.

pub mod decide;
pub mod evidence;
pub mod generic;
pub mod offsets;
pub mod routes;
pub mod source;
pub mod weight;

use self::weight::{CAST, DECLARED, DESCRIBED, FIXED, HINT, HINTED, OBJECT, STEP, Weight};
use super::schema;
use crate::datalog::aggregators::{Mixture, any, heaviest, mixture, outermost};
use crate::datalog::min_cut::{Outcome, Term, min_cut};
use crate::datalog::tables::{Tables, record};
use crate::infer::facts::{Part, TypeTable, Var};
use crate::infer::solve::Why;
use crate::ir::{Field, Module, Offset, Type, Value};

/// A fresh program with these relations filled. Its indices are private, so `..Default::default()` will not do.
macro_rules! program {
    ($name:ident { $($relation:ident $(: $rows:expr)?),* $(,)? }) => {{
        let mut program = $name::default();
        $($(let $relation = $rows;)? program.$relation = $relation;)*
        program
    }};
}
pub(crate) use program;

macro_rules! programs {
    ($($name:ident<$($life:lifetime)?> $title:literal = $($source:path),+ => $($relation:ident)*;)*) => {$(
        ascent::ascent! {
            #![ds(crate::datalog::storage::dense)]
            pub struct $name<$($life,)? W: Why>;
            $(include_source!($source);)+
        }

        impl<$($life,)? W: Why> $name<$($life,)? W> {
            pub fn record(&self, tables: Option<&Tables>, module: &Module<'_>) {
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
