//! Every decision that pointee takes, as rules.
#![allow(clippy::crate_in_macro_def, reason = "ascent makes a macro of each source, and only this crate uses these")]

pub mod advice;
pub mod budget;
pub mod calls;
pub mod decide;
pub mod decorations;
pub mod evidence;
pub mod float_modes;
pub mod fusion;
pub mod generic;
pub mod inlining;
pub mod kinds;
pub mod merging;
pub mod offsets;
pub mod origins;
pub mod passing;
pub mod refusals;
pub mod representation;
pub mod routes;
pub mod schema;
pub mod shapes;
pub mod source;
pub mod spaces;
pub mod speculation;
pub mod traps;
pub mod views;
pub mod weight;

#[cfg(not(feature = "fuzzing"))]
use ::ascent::{ascent, ascent_source};

// These also note which rules fire.
#[cfg(feature = "fuzzing")]
use crate::fuzzing::fired::{ascent, ascent_source};
