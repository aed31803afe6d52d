//! What each type that the target lacks becomes: its [`Form`] as a value, and its [`Storage`] in memory.
//!
//! The target is a few facts: its integer widths, its lane counts, and whether it lays memory out by
//! itself. A type without a row in a result stays as it is.

use crate::datalog::program::program;
use crate::datalog::storage::set;
use ascent::aggregators::{max, min};

use crate::ir::Type;

/// How a value is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// A number's bits, zero-extended to `count` integers of `width` bits, lowest first.
    Limbs { width: u32, count: u32 },
    /// A vector as pieces of this many lanes each. A piece of one lane is a scalar.
    Pieces(u32),
    /// A struct or an array of its members' forms.
    Members,
    /// An empty struct.
    Empty,
}

/// What lies in memory in a type's place. It has the same size, and the same bytes at each offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Storage {
    /// Integers of this many bytes each.
    Units(u32),
    /// An array of a vector's pieces.
    Pieces,
    /// A struct or an array of its members' storage, at the same offsets.
    Members,
    /// An empty struct.
    Empty,
}

program! {
    pub struct Representation as "representation";

    /// The target computes in integers of `bits` bits.
    #[ds(set)]
    relation int_width(bits: u32);
    /// The target has vectors of `lanes` lanes.
    relation lane_count(lanes: u32);
    /// Whether the target lays memory out by itself, as OpenCL does, and so has no array of length 0.
    relation own_layout(holds: bool);

    /// `ty` is an integer of `bits` bits.
    relation integer(ty: Type, bits: u32);
    /// `ty` is a float of `bits` bits in a format that SPIR-V lacks.
    relation foreign_float(ty: Type, bits: u32);
    /// `ty` is a pointer.
    relation pointer(ty: Type);
    /// `ty` is a vector of `lanes` lanes of `element`.
    relation vector(ty: Type, element: Type, lanes: u32);
    /// `part` is the type of a field or of the elements of `whole`.
    relation member_of(part: Type, whole: Type);
    /// `ty` is an array of length 0.
    relation empty_array(ty: Type);
    /// The input gives the scalar or vector `ty` a size of `size` bytes and an alignment of `align`.
    /// OpenCL gives it `natural` for both.
    relation measured(ty: Type, size: u64, align: u64, natural: u64);
    /// The input aligns the struct `ty` more strictly than any of its fields.
    relation overaligned(ty: Type);

    /// A value of type `ty` is held in `form`.
    relation form(ty: Type, form: Form);
    /// Memory of type `ty` has `storage`.
    #[ds(set)]
    relation storage(ty: Type, storage: Storage);

    /// The target cannot compute in `ty`, a number of `bits` bits.
    relation missing(ty: Type, bits: u32);
    // missing-width: the target lacks an integer of another width than its own or a boolean's.
    missing(ty, bits) <-- integer(ty, bits), if *bits != 1, !int_width(bits);
    // missing-format: a float that SPIR-V lacks can still be moved, as its bits.
    missing(ty, bits) <-- foreign_float(ty, bits);

    /// An integer of `width` bits can hold `ty`.
    relation held_by(ty: Type, width: u32);
    // fits-word: a number is widened to 32 bits at least, which asks no feature of a device.
    held_by(ty, width) <-- missing(ty, bits), int_width(width), if width >= bits && *width >= 32;
    // widen: a number is held in the narrowest integer that it fits.
    //     i24    =>    i32
    form(ty, Form::Limbs { width, count: 1 }) <-- missing(ty, _), agg width = min(width) in held_by(ty, width);

    /// `ty` cannot be the lane of a vector.
    #[ds(set)]
    relation unvectorized(ty: Type);
    // split-number: a number that fits no integer is held in several of the widest.
    //     i128    =>    [2 x i64]
    form(ty, Form::Limbs { width, count: bits.div_ceil(width) }), unvectorized(ty) <--
        missing(ty, bits), !held_by(ty, _), agg width = max(width) in int_width(width);
    // scalar-pointers: there are no vectors of pointers.
    unvectorized(ty) <-- pointer(ty);

    /// The vector `ty` can be cut into pieces of `lanes` lanes.
    relation divides(ty: Type, lanes: u32);
    // cut-evenly: pieces are equal, and have no padding between them as three lanes would.
    divides(ty, piece) <--
        vector(ty, element, lanes), !unvectorized(element), lane_count(piece),
        if piece == lanes || piece.is_power_of_two() && lanes % piece == 0;
    // cut-to-lanes: any vector can be cut into scalars.
    divides(ty, 1) <-- vector(ty, _, _);

    /// The largest pieces of `ty`, a vector of `lanes` lanes of `element`, have `piece` lanes.
    relation largest_piece(ty: Type, element: Type, lanes: u32, piece: u32);
    // largest-piece: the fewer pieces, the fewer instructions.
    largest_piece(ty, element, lanes, piece) <-- vector(ty, element, lanes), agg piece = max(piece) in divides(ty, piece);
    // split-vector: a vector that the target lacks is held in pieces.
    //     <6 x i16>    =>    [3 x <2 x i16>]
    form(ty, Form::Pieces(*piece)) <-- largest_piece(ty, _, lanes, piece), if piece < lanes || *piece == 1;
    // widen-lanes: a vector of widened numbers is one piece.
    //     <4 x i24>    =>    <4 x i32>
    form(ty, Form::Pieces(*piece)) <--
        missing(element, _), largest_piece(ty, element, lanes, piece), if piece == lanes && *piece > 1;

    /// A value of type `ty` is not held as it is.
    #[ds(set)]
    relation reformed(ty: Type);
    // reform-number: a missing number has a form.
    reformed(ty) <-- missing(ty, _);
    // reform-vector: so has a vector that is cut.
    reformed(ty) <-- largest_piece(ty, _, lanes, piece), if piece < lanes || *piece == 1;
    // reform-lanes: and one of missing numbers.
    reformed(ty) <-- missing(element, _), vector(ty, element, _);

    /// `ty` is an array of length 0, and the target has none.
    #[ds(set)]
    relation vanishes(ty: Type);
    // drop-empty-array: an array of length 0 becomes an empty struct where the target has none.
    vanishes(ty), reformed(ty), form(ty, Form::Empty), storage(ty, Storage::Empty) <--
        own_layout(own), if *own, empty_array(ty);
    // reform-aggregate: an aggregate changes with any of its members.
    reformed(whole), form(whole, Form::Members) <-- reformed(part), member_of(part, whole), !vanishes(whole);

    /// In memory, `ty` is bits that no type of the target spells.
    #[ds(set)]
    relation raw(ty: Type);
    /// `ty` is a scalar whose lanes in a vector need not start at a byte.
    #[ds(set)]
    relation bit_packed(ty: Type);
    // raw-boolean: a boolean has no size.
    bit_packed(ty) <-- integer(ty, bits), if *bits == 1;
    // raw-number: a missing number has a size that its form lacks.
    bit_packed(ty) <-- missing(ty, _);
    // raw-scalar: such a scalar is raw.
    raw(ty) <-- bit_packed(ty);
    // raw-lanes: and so is a vector of them.
    raw(ty) <-- bit_packed(element), vector(ty, element, _);
    // raw-size: a type that the input sizes otherwise than the target would move its neighbours.
    //     <3 x float> in 12 bytes    =>    [3 x i32]
    raw(ty) <-- own_layout(own), if *own, measured(ty, size, _, natural), if size != natural, !reformed(ty);

    // store-units: raw bits are stored as the widest integers that fill them.
    storage(ty, Storage::Units(1 << size.trailing_zeros().min(3))) <-- raw(ty), measured(ty, size, _, _);
    // store-pieces: any other vector that is cut is stored as its pieces.
    storage(ty, Storage::Pieces) <-- vector(ty, _, _), reformed(ty), !raw(ty);

    /// The target might not put a member of type `ty` where the input does.
    #[ds(set)]
    relation displaced(ty: Type);
    // displace-alignment: a type that the input aligns otherwise than the target may land elsewhere.
    displaced(ty) <-- own_layout(own), if *own, measured(ty, _, align, natural), if align != natural;
    // displace-struct: a struct with an alignment of its own has padding that the target does not know.
    storage(ty, Storage::Members) <-- own_layout(own), if *own, overaligned(ty);
    // displace-storage: storage need not be aligned as what it stands for.
    displaced(ty) <-- storage(ty, _);
    // store-members: an aggregate with such a member states every offset.
    //     { i8, i24 }    =>    <{ i8, [3 x i8], i32 }>
    storage(whole, Storage::Members) <-- displaced(part), member_of(part, whole), !vanishes(whole);
}
