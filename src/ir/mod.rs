//! The one IR at which readers, passes and emitters meet.
//!
//! It is LLVM's SSA form, and an operation means what LangRef says unless its own comment differs.
//! What sets it apart:
//!
//! - Everything is a dense id with side tables. Constants, parameters and instructions are all
//!   [`Value`]s, numbered across the module. There are no use lists.
//! - Pointers are opaque until [`crate::infer::rewrite`] gives each a pointee. Before that, a cast between
//!   two pointers of one address space is no operation.
//! - An address is a base, a constant byte offset and scaled terms ([`Offset`]).
//! - A struct's [`Field`] is an entity. Instructions name fields, and the emitter numbers them.
//! - Constant expressions stand only in initializers. An instruction's constant operands are
//!   globals, functions, or constants that mention neither.
//! - A `phi` has one entry for each predecessor block, however many edges lead from it.
//! - Every value remembers its [`Place`] in the input.

mod attribute;
mod builder;
mod constant;
pub mod conversion;
mod debug;
mod edit;
mod effects;
mod entity;
pub mod flow;
pub mod group_operations;
mod handle;
mod image;
mod keywords;
mod layout;
pub mod mangling;
mod module;
mod name;
mod op;
mod operands;
mod path;
pub mod print;
pub mod register;
mod spirv;
pub mod stage;
mod types;
pub mod verify;

pub use attribute::*;
pub use builder::Builder;
pub use builder::spirv_needing;
pub use debug::*;
pub use edit::Edit;
pub use effects::Effects;
pub use entity::*;
pub use handle::{Handle, image_of, listed_handle};
pub use image::{FIRST_CHANNEL_ORDER, FIRST_CHANNEL_TYPE, Image, access_suffix, size_lanes};
pub use layout::Layout;
pub use module::*;
pub use name::Name;
pub use op::*;
pub use path::{Move, Path, Stride};
pub use spirv::*;
pub use types::has_explicit_layout;
pub use types::*;

/// A hash map whose order of iteration is the same in every run.
pub type Map<K, V> = hashbrown::HashMap<K, V, rustc_hash::FxBuildHasher>;
/// A hash set whose order of iteration is the same in every run.
pub type Set<K> = hashbrown::HashSet<K, rustc_hash::FxBuildHasher>;

/// A map with room for what a small module puts in it. Growing by steps would cost more than filling it.
pub fn map_with_capacity<K, V>(entries: usize) -> Map<K, V> {
    Map::with_capacity_and_hasher(entries, rustc_hash::FxBuildHasher)
}
