//! Notes which rules fire, for the test that each has a fixture and for a campaign's report.
//!
//! `rules/` passes its programs through [`watched`], which ends each clause with a condition that always
//! holds. The first time that a clause gets so far, its text is appended to the file that [`LOG`] names.

use std::io::Write;
use std::{env, fs};

/// The variable that names the file. Each line is one clause, as [`normalize`] gives it.
pub const LOG: &str = "POINTEE_FIRED_RULES";

/// A clause without its white space and its final semicolon.
pub fn normalize(clause: &str) -> String {
    clause.trim_end().trim_end_matches(';').split_whitespace().collect()
}

#[cold]
pub(crate) fn note(clause: &str) {
    let Some(path) = env::var_os(LOG) else { return };
    let log = fs::OpenOptions::new().create(true).append(true).open(path);
    log.and_then(|mut log| log.write_all((normalize(clause) + "\n").as_bytes())).expect("the log is writable");
}

/// Hands a program to the macro `$to` of ascent. The brackets hold what is done, and the item so far.
macro_rules! watched {
    ($to:ident [$($done:tt)*] []) => { ::ascent::$to! { $($done)* } };
    ($to:ident [$($done:tt)*] [] $(# $attribute:tt)* relation $name:ident $columns:tt; $($rest:tt)*) => {
        crate::datalog::fired::watched! { $to [$($done)* $(# $attribute)* relation $name $columns;] [] $($rest)* }
    };
    ($to:ident [$($done:tt)*] [$($item:tt)*] ; $($rest:tt)*) => {
        crate::datalog::fired::watched! { $to [$($done)* $($item)*;] [] $($rest)* }
    };
    ($to:ident $done:tt [$($heads:tt)*] <-- $($rest:tt)*) => {
        crate::datalog::fired::watched! { $to $done clause [$($heads)* <--] $($rest)* }
    };
    ($to:ident [$($done:tt)*] clause [$($clause:tt)*] ; $($rest:tt)*) => {
        crate::datalog::fired::watched! { $to [$($done)* $($clause)*, if {
            static FIRST: std::sync::Once = std::sync::Once::new();
            FIRST.call_once(|| crate::datalog::fired::note(stringify!($($clause)*)));
            true
        };] [] $($rest)* }
    };
    ($to:ident $done:tt $($state:ident)? [$($item:tt)*] $next:tt $($rest:tt)*) => {
        crate::datalog::fired::watched! { $to $done $($state)? [$($item)* $next] $($rest)* }
    };
}

macro_rules! program {
    ($($text:tt)*) => { crate::datalog::fired::watched! { ascent [] [] $($text)* } };
}

macro_rules! source {
    ($($text:tt)*) => { crate::datalog::fired::watched! { ascent_source [] [] $($text)* } };
}

pub(crate) use {program as ascent, source as ascent_source, watched};
