//! What becomes of an aggregate that has resources in it.
//!
//! Logical SPIR-V cannot keep a resource in an aggregate. On Vulkan every pointer and handle is one, and
//! on OpenCL only images and samplers are. Users' rules may add any type. A value falls apart as far as its
//! type's shape says.

use crate::datalog::program::program;
use crate::datalog::storage::set;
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

program! {
    pub struct Shaping as "shapes";

    /// The struct or non-empty array `whole` has a member of type `part`.
    relation has_member(whole: Type, part: Type);
    /// The target, or a user's rule, lets no aggregate keep a `ty`.
    #[ds(set)]
    relation unkept(ty: Type);
    /// `ty` is a number, a vector, or whatever else is neither an aggregate nor one of the target's resources.
    relation plain(ty: Type);
    /// `ty` is an aggregate, on a target that has no empty ones.
    relation cannot_be_empty(ty: Type);
    /// `parameter` of `kernel` is the address of a `ty` that is passed by value.
    relation by_value(kernel: Function, parameter: Value, ty: Type);

    /// There is data in a `ty`, outside its resources.
    #[ds(set)]
    relation has_data(ty: Type);
    /// There is a resource somewhere inside the aggregate `ty`.
    #[ds(set)]
    relation has_resource(ty: Type);
    /// The aggregate `ty` holds nothing, or some part of it is a resource or holds nothing.
    #[ds(set)]
    relation is_mixed(ty: Type);
    /// Type `ty` has the `shape`. A type without a row is simple.
    relation shape(ty: Type, shape: Shape);
    /// `parameter` is an implicit deref: it only delivers a `ty`, whose pieces the host binds one by one.
    relation delivers(parameter: Value, ty: Type);

    // contents: an aggregate has what its members have.
    has_data(ty) <-- plain(ty);
    has_data(whole) <-- has_data(part), has_member(whole, part), !unkept(part);
    has_resource(whole), is_mixed(whole) <-- unkept(part), has_member(whole, part);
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
    delivers(param, ty) <-- by_value(_, param, ty);
}
