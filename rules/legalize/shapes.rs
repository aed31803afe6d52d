//! What becomes of an aggregate that has resources in it.
//!
//! Logical SPIR-V cannot keep a resource in an aggregate. On Vulkan every pointer and handle is one, and
//! on OpenCL only images and samplers are. Users' rules may add any type. A value falls apart as far as its
//! type's shape says.

use crate::ir::{Function, Type, Value};

/// How a type mixes data and resources.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// It holds nothing, and vanishes.
    None,
    /// Data alone, or one bare resource. It stays as it is.
    Simple,
    /// Resources alone. It becomes its members.
    Tuple,
    /// Data beside resources or beside nothing. It becomes an ordinary part and the rest.
    Pair,
}

crate::rules::ascent! {
    #![ds(crate::datalog::storage::dense)]
    pub struct Shaping;

    /// The struct or non-empty array `.0` has a member of type `.1`.
    relation has_member(Type, Type);
    /// The target, or a user's rule, lets no aggregate keep a `.0`.
    #[ds(crate::datalog::storage::set)]
    relation resource(Type);
    /// `.0` is a number, a vector, or whatever else is neither an aggregate nor one of the target's resources.
    relation plain(Type);
    /// `.0` is an aggregate, on a target that has no empty ones.
    relation cannot_be_empty(Type);
    /// Parameter `.1` of kernel `.0` is the address of a `.2` that is passed by value.
    relation by_value(Function, Value, Type);

    /// There is data in a `.0`, outside its resources.
    #[ds(crate::datalog::storage::set)]
    relation has_data(Type);
    /// There is a resource somewhere inside the aggregate `.0`.
    #[ds(crate::datalog::storage::set)]
    relation has_resource(Type);
    /// The aggregate `.0` holds nothing, or some part of it is a resource or holds nothing.
    #[ds(crate::datalog::storage::set)]
    relation is_mixed(Type);
    /// Type `.0` has the shape `.1`. A type without a row is simple.
    relation shape(Type, Shape);
    /// Parameter `.0` is an implicit deref: it only delivers a `.1`, whose pieces the host binds one by one.
    relation block(Value, Type);

    // contents: an aggregate has what its members have.
    has_data(ty) <-- plain(ty);
    has_data(whole) <-- has_data(part), has_member(whole, part), !resource(part);
    has_resource(whole), is_mixed(whole) <-- resource(part), has_member(whole, part);
    has_resource(whole) <-- has_resource(part), has_member(whole, part);

    // shape-none: an aggregate with neither vanishes.
    //     {}, [0 x i32], [3 x {}]
    shape(ty, Shape::None), is_mixed(ty) <-- cannot_be_empty(ty), !has_data(ty), !has_resource(ty);

    // shape-tuple: one with resources alone becomes its members.
    //     { ptr, ptr }
    shape(ty, Shape::Tuple) <-- has_resource(ty), !has_data(ty);

    // shape-pair: one with data and anything else is split into its ordinary part and the rest.
    //     { i32, ptr, float }    =>    { i32, float } and ptr
    is_mixed(whole) <-- is_mixed(part), has_member(whole, part);
    shape(ty, Shape::Pair) <-- is_mixed(ty), has_data(ty);

    // implicit-deref: a kernel's by-value pointer is no memory of the host's, and gives way to what it delivers.
    //     ptr byval({ i32, ptr })    =>    an i32 and a buffer
    block(param, ty) <-- by_value(_, param, ty);
}
