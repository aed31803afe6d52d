//! How a byte offset is spelled between two typed pointers, on OpenCL and in typed LLVM.
//!
//! The first route that the types allow is taken. The routes are a table and no program, because they are
//! tried on complete types, which exist only once the rewrite has built them.

/// The pointee from which an access chain starts.
#[derive(Clone, Copy)]
pub enum Start {
    /// The base's own, or the first member of that at some depth.
    Base,
    /// The result's.
    Result,
    /// The source type of the input's `getelementptr`, if the target has it.
    Spelled,
    Bytes,
}

/// The pointee at which it ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    /// The result's.
    Result,
    /// Whatever is there. The result is a cast of that.
    Any,
}

/// Whether a chain may start from a type in a module that leaves its data layout open. A type is portable if its
/// offsets hold under any layout. An offset that rests on the layout is spelled as it was, and no other is made to
/// rest on it.
pub fn holds_under_any_layout(is_portable: bool, is_spelled_type: bool, spelled_type_is_portable: bool) -> bool {
    if spelled_type_is_portable { is_portable } else { is_spelled_type }
}

pub const ROUTES: [(Start, End); 6] = [
    // plain-route: a chain from the base as it is needs no cast.
    //     4 bytes past a { i32, float }*, as a float*    =>    field 1
    (Start::Base, End::Result),
    // element-route: a cast of the base comes next, because other addresses can share it.
    //     8 bytes past an i32*, as a float*    =>    a cast to float*, and element 2
    (Start::Result, End::Result),
    // spelled-route: the type that the input indexed leads there too, after a cast of the base.
    //     getelementptr %S, ptr %p, i64 %i, i32 1    =>    a cast to %S*, element %i and field 1
    (Start::Spelled, End::Result),
    // cast-result-route: otherwise a chain from the base leads to some member, and the result is cast.
    //     4 bytes past an i32*, as a double*    =>    element 1, and a cast to double*
    (Start::Base, End::Any),
    // spelled-cast-route: the input's type leads to some member, where the base's own has no way.
    //     getelementptr %S, ptr %p, i64 %i, as a float*    =>    a cast to %S*, element %i, and a cast to float*
    (Start::Spelled, End::Any),
    // byte-route: bytes reach every offset, at the cost of two casts.
    //     1 byte past an i32*, as a float*    =>    a cast to i8*, element 1, and a cast to float*
    (Start::Bytes, End::Any),
];
