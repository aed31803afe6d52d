//! Rows that another tool has derived from `--emit facts`.

/// One row of a relation that rules may add to. Its cells are spelled as [`crate::facts`] spells them.
///
/// ```
/// let mut options = pointee::Options::default();
/// options.facts.push(pointee::Fact::new("vote", ["@submit:%0", "float", "65536", "-"]));
/// assert!(pointee::typed_llvm(b"declare void @submit(ptr)", &options)?.contains("@submit(float*)"));
/// # Ok::<(), pointee::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fact {
    /// One of [`Fact::RELATIONS`].
    pub relation: String,
    /// Its columns, without a last one called `rule`. A site may be `-`.
    pub cells: Vec<String>,
    /// The name by which `explain` cites it.
    pub rule: &'static str,
    /// What a message about the row calls it, such as a file and a line.
    pub source: String,
}

impl Fact {
    /// The relations that take such rows, each with its number of cells.
    pub const RELATIONS: [(&'static str, usize); 5] =
        [("vote", 4), ("flow", 4), ("holds", 3), ("suppressed", 1), ("rejected", 2)];

    /// A row of `relation`.
    pub fn new(relation: &str, cells: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let cells = cells.into_iter().map(Into::into).collect();
        Self { relation: relation.into(), cells, rule: "supplied-fact", source: format!("a row of `{relation}`") }
    }
}
