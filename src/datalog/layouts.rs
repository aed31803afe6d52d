//! What is known of the memory behind some pointers, by offset, and whether two such layouts can be one struct.

use crate::ir::Type;

/// The most accesses that a layout tells apart, which keeps a join's cost bounded.
const MOST_CELLS: usize = 4096;
/// No scalar is larger.
const WIDEST: u64 = 16;
/// No struct has a field further on.
pub const FURTHEST: u64 = 1 << 30;

/// How well an access shows the type of a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Certainty {
    /// Its offset has an index in it, which need not start at 0.
    Indexed,
    /// It only moves bits, perhaps those of several fields.
    Moved,
    Used,
    Declared,
}

/// Which of the records that are claimed for one pointer wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Standing {
    /// The pointer came from, or goes to, a place of that type.
    Passed,
    Accessed,
    Constructed,
    Declared,
    /// By a user's rule.
    Stated,
}

/// How one pointer comes from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flow {
    /// It is one of the copies of a variable, a result or an array's element.
    Copy,
    /// It is one of several that go into a variable, a result or a `phi`.
    Merge,
    /// The same for a parameter, which may be a base of what it is given.
    Argument,
}

/// The numbers by which joins are judged.
pub struct Policy {
    pub telling_fields: usize,
    /// In percent.
    pub agreeing_share: usize,
    pub matches_per_union: usize,
}

/// All accesses of one type at one offset.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub offset: u64,
    pub size: u64,
    pub ty: Type,
    pub is_integer: bool,
    pub certainty: Certainty,
    pub count: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Clash {
    None,
    /// As between the members of a union, or a bit-field and its word.
    Mild,
    Hard,
}

impl Cell {
    pub fn end(self) -> u64 {
        self.offset + self.size
    }

    /// For two cells that overlap and differ.
    fn clash(self, other: Self) -> Clash {
        let [weak, firm] = if self.certainty < other.certainty { [self, other] } else { [other, self] };
        match (weak.certainty, firm.certainty) {
            (Certainty::Indexed, _) | (_, Certainty::Moved) => Clash::None,
            (Certainty::Moved, _) if weak.size >= firm.size => Clash::None,
            _ if weak.size == firm.size && weak.offset == firm.offset => Clash::Mild,
            (_, Certainty::Declared) if weak.is_integer && firm.is_integer => Clash::Mild,
            _ => Clash::Hard,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// By offset and type. They may overlap.
    cells: Vec<Cell>,
    /// Where arrays start, each with its element.
    pub arrays: Vec<(u64, Type)>,
    /// Where the struct is known to end. An offset past that is in the next element of an array.
    pub size: Option<u64>,
    is_declared: bool,
}

impl Layout {
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn is_declared(&self) -> bool {
        self.is_declared
    }

    /// How much the layout tells. A use of the first member alone may be one of any container.
    pub fn weight(&self) -> usize {
        if self.cells.last().is_some_and(|last| last.offset > 0) { self.cells.len() } else { 0 }
    }

    pub fn add(&mut self, cell: Cell) {
        self.is_declared |= cell.certainty == Certainty::Declared;
        match self.cells.binary_search_by_key(&(cell.offset, cell.ty), |known| (known.offset, known.ty)) {
            Ok(position) => {
                let known = &mut self.cells[position];
                known.certainty = known.certainty.max(cell.certainty);
                known.count = known.count.saturating_add(cell.count);
            }
            Err(position) if self.cells.len() < MOST_CELLS => self.cells.insert(position, cell),
            Err(_) => {}
        }
    }

    pub fn add_array(&mut self, offset: u64, element: Type) {
        if let Err(position) = self.arrays.binary_search(&(offset, element))
            && self.arrays.len() < MOST_CELLS
        {
            self.arrays.insert(position, (offset, element));
        }
    }

    /// Adds what `other` has within this layout's size.
    pub fn absorb(&mut self, other: &Self) {
        let size = self.size.unwrap_or(u64::MAX);
        other
            .cells
            .iter()
            .take_while(|cell| cell.offset < size)
            .filter(|cell| cell.end() <= size)
            .for_each(|&cell| self.add(cell));
        other
            .arrays
            .iter()
            .filter(|array| array.0 < size)
            .for_each(|&(offset, element)| self.add_array(offset, element));
    }

    fn overlapping(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let first = self.cells.partition_point(|known| known.offset + WIDEST <= cell.offset);
        let near = self.cells[first..].iter().take_while(move |known| known.offset < cell.end());
        near.copied().filter(move |known| known.end() > cell.offset)
    }

    /// Whether the accesses of `other` may be to a struct of this layout. Where that is declared, only the declaration
    /// counts, as the rest lies in its unions and arrays.
    pub fn admits(&self, other: &Self, policy: &Policy) -> bool {
        let mut matches = 0;
        let mut unions = 0;
        for &cell in &other.cells {
            let offset = self.size.and_then(|size| cell.offset.checked_rem(size)).unwrap_or(cell.offset);
            let is_beyond = offset != cell.offset && cell.certainty >= Certainty::Used;
            let cell = Cell { offset, ..cell };
            if self.overlapping(cell).any(|known| (known.offset, known.ty) == (cell.offset, cell.ty)) {
                matches += usize::from(!is_beyond);
                continue;
            }
            let binding =
                self.overlapping(cell).filter(|known| !self.is_declared || known.certainty == Certainty::Declared);
            match binding.map(|known| cell.clash(known)).max() {
                _ if is_beyond => return false,
                Some(Clash::Hard) => return false,
                Some(Clash::Mild) => unions += 1,
                Some(Clash::None) | None => {}
            }
        }
        unions * policy.matches_per_union <= matches
    }

    /// The layout of one element, if this is that of an array whose elements are `stride` bytes apart.
    pub fn folded(&self, stride: u64) -> Option<Self> {
        let mut element = Self { size: Some(stride), ..Self::default() };
        for &cell in &self.cells {
            let cell = Cell { offset: cell.offset % stride, ..cell };
            let is_firm = cell.certainty >= Certainty::Used;
            if is_firm
                && (cell.end() > stride
                    || element
                        .overlapping(cell)
                        .any(|known| known.size != cell.size && cell.clash(known) == Clash::Hard))
            {
                return None;
            }
            if cell.end() <= stride {
                element.add(cell);
            }
        }
        element.arrays.extend(self.arrays.iter().filter(|array| array.0 < stride));
        Some(element)
    }

    /// The cells that become fields, in order. Of those that overlap, the declared one wins, then one that is far more
    /// common, and then the one that a wider integer may only have copied.
    pub fn fields(&self) -> Vec<Cell> {
        let mut ranked = Vec::from_iter(self.cells.iter().copied().filter(|cell| cell.certainty > Certainty::Indexed));
        ranked.sort_by_key(|cell| {
            let rank = (cell.certainty == Certainty::Declared, cell.count.ilog(8), !cell.is_integer);
            (std::cmp::Reverse(rank), cell.size, cell.offset)
        });
        let mut chosen = Self::default();
        for cell in ranked {
            if chosen.overlapping(cell).next().is_none() {
                chosen.add(cell);
            }
        }
        chosen.cells
    }
}
