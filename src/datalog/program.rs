//! The macros in which `rules/` is written: ascent's syntax, with a name on each column.
//!
//! ```text
//! program! {
//!     pub struct Paths as "paths";
//!     include edges;
//!     relation path(from: Node, to: Node);
//!     path(a, c) <-- path(a, b), edge(b, c);
//! }
//! ```
//!
//! The title is what `--emit facts` calls the program. `include` takes in the `source!` of the module of that name.
//! An `extern relation` is one that another program declares and lists.

use std::fmt::Debug;

/// What `--emit facts` and `--timings` ask of a program that has run.
pub trait Program {
    /// Shows `visit` each relation that the program declares.
    fn relations(&self, visit: &mut dyn FnMut(Relation<'_>));

    /// The rows of each relation and the time of each rule, as lines of text.
    fn costs(&self) -> String;
}

pub struct Relation<'r> {
    pub program: &'static str,
    pub name: &'static str,
    pub columns: &'static [&'static str],
    /// The columns' types, as Rust spells them.
    pub types: &'static [&'static str],
    pub rows: &'r dyn Rows,
}

/// A relation's rows, whatever its columns.
pub trait Rows {
    fn for_each(&self, visit: &mut dyn FnMut(&[&dyn Debug]));
}

macro_rules! rows {
    ($(($($column:ident)+))*) => {$(
        #[expect(non_snake_case)]
        impl<$($column: Debug),+> Rows for Vec<($($column,)+)> {
            fn for_each(&self, visit: &mut dyn FnMut(&[&dyn Debug])) {
                self.iter().for_each(|($($column,)+)| visit(&[$($column),+]));
            }
        }
    )*};
}
rows!((A) (A B) (A B C) (A B C D) (A B C D E) (A B C D E F));

/// A struct with a field for each relation, and a `run` that derives the rest from those that are filled.
macro_rules! program {
    (
        $(#[$attribute:meta])* pub struct $name:ident $(<$($life:lifetime)? $(,)? $($rule:ident: $bound:ident)?>)? as $title:literal;
        $($rest:tt)*
    ) => {
        crate::datalog::program::items! {
            [program $title [$(#[$attribute])*] $name [$(<$($life,)? $($rule: $bound)?>)?] [$(<$($life,)? $($rule)?>)?]]
            [] [] [] $($rest)*
        }
    };
}

/// Relations and rules for programs to include. Their types are resolved where they are included.
macro_rules! source {
    ($name:ident: $($rest:tt)*) => {
        crate::datalog::program::items! { [source $name] [] [] [] $($rest)* }
    };
}

/// Takes one item at a time. The brackets hold what is being defined, ascent's text, the listed sources and the listed
/// relations.
macro_rules! items {
    ($what:tt [$($text:tt)*] $sources:tt $listed:tt extern include $source:ident; $($rest:tt)*) => {
        crate::datalog::program::items! { $what [$($text)* include_source!($source::$source);] $sources $listed $($rest)* }
    };
    ($what:tt [$($text:tt)*] [$($sources:tt)*] $listed:tt include $source:ident; $($rest:tt)*) => {
        crate::datalog::program::items! {
            $what [$($text)* include_source!($source::$source);] [$($sources)* $source] $listed $($rest)*
        }
    };
    (
        $what:tt [$($text:tt)*] $sources:tt $listed:tt
        $(# $attribute:tt)* extern relation $name:ident($($column:ident: $ty:ty),*); $($rest:tt)*
    ) => {
        crate::datalog::program::items! { $what [$($text)* $(# $attribute)* relation $name($($ty),*);] $sources $listed $($rest)* }
    };
    (
        $what:tt [$($text:tt)*] $sources:tt [$($listed:tt)*]
        $(# $attribute:tt)* relation $name:ident($($column:ident: $ty:ty),*); $($rest:tt)*
    ) => {
        crate::datalog::program::items! {
            $what [$($text)* $(# $attribute)* relation $name($($ty),*);] $sources [$($listed)* $name($($column: $ty),*)] $($rest)*
        }
    };
    ($what:tt $text:tt $sources:tt $listed:tt $($rest:tt)+) => {
        crate::datalog::program::clause! { [$what $text $sources $listed] [] $($rest)+ }
    };

    ([source $name:ident] [$($text:tt)*] [] [$($relation:ident $columns:tt)*]) => {
        ::ascent::ascent_source! {
            #[doc(hidden)]
            $name: $($text)*
        }

        #[allow(unused_macros, reason = "a source may declare only what is not listed")]
        macro_rules! relations {
            ($program:expr, $title:expr, $visit:expr) => {$(
                $visit(crate::datalog::program::relation!($program, $title, $relation $columns));
            )*};
        }
        #[allow(unused_imports)]
        pub(crate) use relations;
    };
    (
        [program $title:literal [$($attribute:tt)*] $name:ident [$($parameters:tt)*] [$($arguments:tt)*]]
        [$($text:tt)*] [$($source:ident)*] [$($relation:ident $columns:tt)*]
    ) => {
        ::ascent::ascent! {
            #![ds(crate::datalog::storage::dense)]
            $($attribute)*
            pub struct $name $($parameters)*;
            $($text)*
        }

        impl $($parameters)* crate::datalog::program::Program for $name $($arguments)* {
            fn relations(&self, visit: &mut dyn FnMut(crate::datalog::program::Relation<'_>)) {
                $($source::relations!(self, $title, visit);)*
                $(visit(crate::datalog::program::relation!(self, $title, $relation $columns));)*
            }

            fn costs(&self) -> String {
                crate::datalog::program::costs($title, Self::summary(), &self.scc_times_summary(), &self.relation_sizes_summary())
            }
        }
    };
}

/// Takes a rule up to its semicolon, four tokens at a time, and ends it with a condition that always holds.
macro_rules! clause {
    ([$what:tt [$($text:tt)*] $sources:tt $listed:tt] [$($clause:tt)*] ; $($rest:tt)*) => {
        crate::datalog::program::items! {
            $what [$($text)* $($clause)*, if crate::datalog::fired::fire!($($clause)*);] $sources $listed $($rest)*
        }
    };
    ($state:tt [$($clause:tt)*] $a:tt ; $($rest:tt)*) => {
        crate::datalog::program::clause! { $state [$($clause)* $a] ; $($rest)* }
    };
    ($state:tt [$($clause:tt)*] $a:tt $b:tt ; $($rest:tt)*) => {
        crate::datalog::program::clause! { $state [$($clause)* $a $b] ; $($rest)* }
    };
    ($state:tt [$($clause:tt)*] $a:tt $b:tt $c:tt ; $($rest:tt)*) => {
        crate::datalog::program::clause! { $state [$($clause)* $a $b $c] ; $($rest)* }
    };
    ($state:tt [$($clause:tt)*] $a:tt $b:tt $c:tt $d:tt $($rest:tt)*) => {
        crate::datalog::program::clause! { $state [$($clause)* $a $b $c $d] $($rest)* }
    };
}

macro_rules! relation {
    ($program:expr, $title:expr, $name:ident($($column:ident: $ty:ty),*)) => {
        crate::datalog::program::Relation {
            program: $title,
            name: stringify!($name),
            columns: &[$(stringify!($column)),*],
            types: &[$(stringify!($ty)),*],
            rows: &$program.$name,
        }
    };
}

/// A fresh program with these relations filled. Its indices are private, so `..Default::default()` will not do.
macro_rules! filled {
    ($name:ident { $($relation:ident $(: $rows:expr)?),* $(,)? }) => {{
        let mut program = $name::default();
        $($(let $relation = $rows;)? program.$relation = $relation;)*
        program
    }};
}

pub(crate) use {clause, filled, items, program, relation, source};

/// Joins ascent's own three summaries: the rows of each relation, then the time of each rule.
///
/// Ascent times a stratum as a whole, so rules that feed one another share a figure.
#[cold]
pub fn costs(program: &str, strata: &str, times: &str, sizes: &str) -> String {
    let sizes = sizes.lines().filter_map(|line| line.split_once(" size: ")).filter(|&(_, rows)| rows != "0");
    let sizes: Vec<_> = sizes.map(|(relation, rows)| format!("{relation} {rows}")).collect();
    let mut text = format!("{program}: {}\n", sizes.join(", "));
    let mut times = times.lines().filter(|line| line.starts_with("scc")).filter_map(|line| line.rsplit(' ').next());
    let mut time = "";
    for line in strata.lines() {
        let Some((heads, body)) = line.split_once(" <-- ") else {
            time = if line.starts_with("scc") { times.next().unwrap_or_default() } else { "" };
            continue;
        };
        let read = body.split(", ").filter_map(|clause| Some(clause.split_once("_indices")?.0));
        text += &format!(
            "{:>12}  {} <-- {}\n",
            std::mem::take(&mut time),
            heads.trim(),
            read.collect::<Vec<_>>().join(", ")
        );
    }
    text
}
