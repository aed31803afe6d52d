//! What a program does with buffers that the host may pass as null, as parts of one another, or in a table.

use super::function::Body;
use super::types::{BOOL, Ty, Typed};
use super::{Choices, ROOM};

const GLOBAL: Ty = Ty::Pointer(1);
const LONG: Ty = Ty::Int(64);

/// How many pointers the table has. Room for one more follows them.
pub const LINKS: u32 = 4;

/// One of the two buffers, and an offset into it.
pub type Spot = (usize, u32);

/// The arguments of a program that observes addresses. The first is the start of the first buffer.
#[derive(Clone)]
#[non_exhaustive]
pub struct Addresses {
    /// The second argument.
    pub second: Spot,
    /// The third, which may be null.
    pub optional: Option<Spot>,
    /// What the fourth points at.
    pub links: [Spot; LINKS as usize],
}

impl Addresses {
    pub(super) fn new(choices: &mut Choices<'_>) -> Self {
        let mut spot = || (choices.below(2) as usize, 16 * choices.pick(&[0, 0, 1, 3, ROOM / 16]));
        Self { second: spot(), optional: Some(spot()), links: [(); _].map(|()| spot()) }.with_null(choices.one_in(2))
    }

    fn with_null(self, is_null: bool) -> Self {
        Self { optional: self.optional.filter(|_| !is_null), ..self }
    }
}

impl Body<'_, '_> {
    /// Observes the arguments of the kernel, or moves a pointer through their table.
    pub fn observe_addresses(&mut self, addresses: &Addresses) -> Typed {
        let [x, y, z, links] = ["%x", "%y", "%z", "%links"].map(|name| Typed::new(GLOBAL, name));
        let [one, other] = [(); 2].map(|()| self.value(&GLOBAL));
        let index = self.index_below(LINKS);
        let link = self.emit(GLOBAL, format!("getelementptr inbounds {GLOBAL}, {links}, {index}"));
        match self.g.choices.below(8) {
            0 => self.emit(GLOBAL, format!("load {GLOBAL}, {link}")),
            1 => {
                let is_missing = self.emit(BOOL, format!("icmp eq {z}, null"));
                self.emit(GLOBAL, format!("select {is_missing}, {one}, {z}"))
            }
            2 => {
                self.line(format!("store {one}, {link}"));
                one
            }
            3 => {
                let address = self.emit(LONG, format!("load i64, {link}"));
                self.cast("inttoptr", &address, &GLOBAL)
            }
            4 => {
                let ty = Ty::Pointer(self.g.choices.pick(&[0, 3, 4]));
                let parked = self.value(&ty);
                let spare = self.emit(GLOBAL, format!("getelementptr inbounds {GLOBAL}, {links}, i32 {LINKS}"));
                self.line(format!("store volatile {parked}, {spare}"));
                self.emit(ty.clone(), format!("load volatile {ty}, {spare}"))
            }
            5 if addresses.second.0 == 0 => {
                let [start, end] = [&x, &y].map(|pointer| self.cast("ptrtoint", pointer, &LONG));
                self.binary("sub", &end, &start)
            }
            _ => self.emit(BOOL, format!("icmp eq {one}, {}", other.name)),
        }
    }
}
