//! Where each origin lives, and which one type it has there.
//!
//! A change of pointer type emits nothing: the load or store makes up the difference. An origin keeps
//! its own type if every access lands on whole members of it, and is an array of integers otherwise. A
//! storage buffer has both, as variables of different types may share its binding.

use ascent::aggregators::{count, sum};
use rspirv::spirv::Decoration::{self, Aliased, Coherent, NonReadable, NonWritable};
use rspirv::spirv::Scope;

use super::access::{Side, Use};
use super::layout::{Cut, MemoryLayout, Row, View, shared_unit};
use super::origin::{Home, Kind};
use super::{decorations, fit};
use crate::datalog::aggregators::{any, heaviest};
use crate::datalog::offsets::OffsetSet;
use crate::datalog::program::program;
use crate::datalog::provenance::W;
use crate::datalog::storage::{set, trace};
use crate::ir::{Function, Space, Type, Value};
use crate::rules::legalize::node::{Node, Origin};
use crate::rules::legalize::proof::Fact::{self, *};
use crate::rules::types::weight::{FIXED, HINT, OBJECT, Weight};

/// A pointer with more origins than this shares one variable among those that can.
pub const MOST_ARMS: usize = 4;
/// The bytes from which a constant is worth a buffer.
pub const LARGE_CONSTANT: u64 = 512;
/// The bytes whose hexadecimal digits fit in one `OpString`.
pub const MOST_DATA: u64 = 131_056;
/// Origins that share a variable start at multiples of this, which no access is wider than.
pub const SHARED_ALIGNMENT: u64 = 32;

/// The elements that one instruction can initialize, rounded down to a power of two.
pub const LONGEST_ROW: u32 = 1 << 15;

program! {
    pub struct Views<'a> as "views";

    extern relation layout(layout: MemoryLayout<'a>);
    extern relation real_origin(node: Node, origin: Origin);
    extern relation kind(origin: Origin, kind: Kind);
    extern relation runs_in(function: Function, kernel: Function);
    #[ds(trace)]
    extern relation because(conclusion: Fact, premise: Fact, rule: W);
    /// `origin` is the variable `site`, declared as a `ty`. `array` is an array of its elements, with pointers as
    /// integers.
    relation content(origin: Origin, site: Value, ty: Type, array: Type);
    /// `origin` is a local variable of `function`.
    relation local_to(origin: Origin, function: Function);
    /// Instruction `site` of `function` accesses a `ty` at `offsets` past `node`, in the way `how`. Of those that
    /// are alike, only the first is stated.
    relation access(site: Value, function: Function, node: Node, offsets: OffsetSet, ty: Type, how: Use);
    /// Block operation `site` of `function` touches `side` at `node`.
    relation block(site: Value, function: Function, node: Node, side: Side);
    /// Instruction `site` indexes the array of structs `array` at `offsets` past `node`.
    relation indexed_as(site: Value, node: Node, offsets: OffsetSet, array: Type);
    /// Instruction `site` accesses an element of the `array` at `offsets` past `node`. Stated only beside `local`
    /// arguments.
    relation accessed_as(site: Value, node: Node, offsets: OffsetSet, array: Type);
    /// The user's `rule` votes that the `array` is at `offsets` past `node`, with `weight`.
    relation advice(node: Node, offsets: OffsetSet, array: Type, weight: Weight, rule: W);
    #[ds(set)]
    extern relation muted(site: Value);

    /// `function` touches memory through `node`.
    #[ds(set)]
    relation uses(function: Function, node: Node);
    /// `origin` is touched from outside the function that it is local to.
    #[ds(set)]
    relation escapes(origin: Origin);
    /// `origin` shares one variable with others, so that a pointer into any of them needs no switch.
    #[ds(set)]
    relation pooled(origin: Origin);
    /// `origin` lives in `home`.
    relation home(origin: Origin, home: Home);

    /// The host binds at most `count` buffers of constants. Without a row, it binds any number.
    relation constant_buffers(count: u32);
    /// The constant `origin` may take `bytes` bytes of a buffer.
    relation constant_bytes(origin: Origin, bytes: u64);
    /// Constants cannot go to a buffer. It has one row or none.
    #[ds(set)]
    relation keeps_constants(holds: bool);
    /// `origin` would be better off in a variable with others.
    #[ds(set)]
    relation poolable(origin: Origin);

    // kept-constants: if the host's buffers may not hold them all, they stay in the module.
    constant_bytes(start, layout.types.size(*ty).next_multiple_of(SHARED_ALIGNMENT)) <--
        constant_buffers(_), kind(start, kind), if *kind == Kind::Constant, poolable(start), content(start, _, ty, _), layout(layout);
    keeps_constants(true) <--
        constant_buffers(count), agg total = sum(bytes) in constant_bytes(_, bytes), if total > u64::from(*count) * MOST_DATA;
    pooled(start) <-- poolable(start), !keeps_constants(_);
    pooled(start) <-- poolable(start), keeps_constants(_), kind(start, kind), if *kind == Kind::Local;

    // escaping-local: a callee cannot name its caller's variable. Without recursion, it can be the thread's.
    uses(function, node) <-- access(_, function, node, _, _, _);
    uses(function, node) <-- block(_, function, node, _);
    escapes(local) <-- uses(user, node), real_origin(node, local), local_to(local, owner), if user != owner;

    // crowded-pointer: past a few origins, one array with a table of places is smaller than a switch at each access.
    poolable(start) <-- uses(_, node), agg arms = count() in real_origin(node, _), if arms > MOST_ARMS,
        real_origin(node, start), kind(start, kind), if matches!(kind, Kind::Local | Kind::Constant);

    // large-constant: a table that every thread would have to copy is bound by the host.
    poolable(start) <-- kind(start, kind), if *kind == Kind::Constant, content(start, _, ty, _), layout(layout),
        if layout.types.size(*ty) >= LARGE_CONSTANT;

    // pooled-home: locals share the thread's array, and constants a buffer.
    home(start, if *kind == Kind::Local { Home::Pool } else { Home::ConstantData }) <-- pooled(start), kind(start, kind);

    // own-home: everything else lives where its kind says.
    home(local, Home::Own(Space::PRIVATE)) <-- escapes(local), !pooled(local);
    home(local, Home::Own(Space::FUNCTION)) <-- local_to(local, _), !escapes(local), !pooled(local);
    home(start, home) <-- kind(start, kind), !pooled(start), if let Some(home) = match kind {
        Kind::Private | Kind::Constant => Some(Home::Own(Space::PRIVATE)),
        Kind::Workgroup => Some(Home::Own(Space::WORKGROUP)),
        Kind::Storage => Some(Home::Own(Space::STORAGE_BUFFER)),
        Kind::Uniform => Some(Home::Own(Space::UNIFORM)),
        Kind::Push => Some(Home::Own(Space::PUSH_CONSTANT)),
        Kind::Program => Some(Home::ProgramData),
        Kind::Device => Some(Home::Device),
        Kind::Null | Kind::Number | Kind::Local | Kind::Handle => None,
    };

    /// `origin` is in `space`, and the host decides its size.
    relation open(origin: Origin, space: Space);
    /// `origin` would be the `array` in `space`, with `weight`.
    relation suggestion(origin: Origin, array: Type, space: Space, weight: Weight);
    /// The user's `rule` wants `origin` to be the `array`.
    relation advised(origin: Origin, array: Type, rule: W);

    // open-size: a storage buffer and a `local` argument are as long as the host makes them.
    open(start, space) <--
        home(start, ?Home::Own(space)), content(start, _, ty, _), layout(layout),
        if *space == Space::STORAGE_BUFFER || *space == Space::WORKGROUP && layout.types.size(*ty) == 0;

    // declared-view: an origin's own type speaks for it, unless that is only bytes, or an array in a uniform buffer.
    suggestion(start, array, space, OBJECT), because(Suggested(*start, *array), Given, "declared-view") <--
        home(start, ?Home::Own(space)), content(start, site, ty, array), !muted(site), layout(layout),
        if match (*space, layout.types.size(*ty)) {
            (Space::STORAGE_BUFFER, _) | (Space::WORKGROUP, 0) => !layout.types.is_bytes(*ty),
            (Space::UNIFORM, _) => layout.types.is_struct(*ty),
            (_, size) => size > 0,
        };

    // indexed-view: memory of open size is above all an array of the struct that its offsets name.
    suggestion(start, array, space, FIXED), because(Suggested(*start, *array), At(*site), "indexed-view") <--
        indexed_as(site, node, offsets, array), real_origin(node, start), open(start, space), !muted(site),
        layout(layout), if layout.starts_element(*array, *offsets);

    // accessed-view: a `local` argument has only one variable, so its accesses have a say too.
    suggestion(start, array, space, HINT), because(Suggested(*start, *array), At(*site), "accessed-view") <--
        accessed_as(site, node, offsets, array), real_origin(node, start), open(start, space),
        if *space == Space::WORKGROUP, !muted(site), layout(layout), if layout.starts_element(*array, *offsets);

    // advised-view: a user's vote counts for any memory but a block of constants. A fixed one outweighs the module.
    suggestion(start, array, space, if *weight < FIXED { *weight } else { weight.saturating_mul(FIXED / 16) }),
    advised(start, array, why), because(Suggested(*start, *array), Given, why) <--
        advice(node, offsets, array, weight, why), real_origin(node, start), home(start, ?Home::Own(space)),
        if !matches!(*space, Space::UNIFORM | Space::PUSH_CONSTANT),
        layout(layout), if layout.starts_element(*array, *offsets);

    /// Some origin would be the `array` in `space`.
    #[ds(set)]
    relation considered(array: Type, space: Space);
    /// `space` can hold the `array`, with the input's offsets and strides.
    #[ds(set)]
    relation laid_out(array: Type, space: Space);
    /// `origin` gets a vote of `weight` for being the `array`.
    relation element_vote(origin: Origin, array: Type, weight: Weight);
    /// `origin` is the `array`, if its accesses agree.
    relation candidate(origin: Origin, array: Type);

    // layout-check: each type is checked once, however many origins and accesses name it.
    considered(ty, space) <-- suggestion(_, ty, space, _);
    laid_out(ty, space) <-- considered(ty, space), layout(layout), if layout.can_lay_out(*ty, *space);

    // voted-view: the heaviest suggestion that the storage class can lay out is the candidate.
    element_vote(start, ty, weight) <-- suggestion(start, ty, space, weight), laid_out(ty, space);
    candidate(start, ty), because(Candidate(*start, ty), Suggested(*start, ty), "voted-view") <--
        home(start, _), layout(layout), agg ty = (heaviest(layout.types))(ty, weight) in element_vote(start, ty, weight);

    /// `side` of block operation `site` is exactly one member of type `member` of its only `origin`.
    relation whole(site: Value, side: Side, member: Type, origin: Origin);
    /// Copy `site` goes between like members, of type `member`, of the variables `to` and `from`.
    relation twin(site: Value, member: Type, to: Origin, from: Origin);
    /// Block operation `site` is a load and a store of a `member`. Any other moves chunks of integers.
    relation moves_whole(site: Value, member: Type);
    /// Block operation `site` could move a `member` member by member.
    relation by_members(site: Value, member: Type, weight: Weight);
    /// Instruction `site` accesses `origin` as a `ty` at `offsets`, in the way `how`.
    relation touches(site: Value, origin: Origin, offsets: OffsetSet, ty: Type, how: Use);
    /// Some access to `origin` does not land on whole members of its candidate.
    #[ds(set)]
    relation misfit(origin: Origin);

    // whole-member: a copy or a fill may cover exactly one member.
    whole(site, side, member, start) <--
        block(site, _, node, side), agg origins = count() in real_origin(node, _), if origins == 1,
        real_origin(node, start), candidate(start, ty), layout(layout),
        if let Some(member) = layout.member_of_size(*ty, side.offsets, side.length);

    // twin-copy: between like members of two variables, a copy skips the padding. Both keep their type or neither does.
    twin(site, member, to, from) <--
        whole(site, target, member, to), if target.is_write, whole(site, source, other, from),
        if !source.is_write && member == other, kind(to, a), kind(from, b), if !a.is_host_visible() && !b.is_host_visible();
    misfit(to), because(Misfit(*to), Misfit(*from), "twin-copy") <--
        misfit(from), twin(_, _, to, from);
    misfit(from), because(Misfit(*from), Misfit(*to), "twin-copy") <--
        misfit(to), twin(_, _, to, from);
    moves_whole(site, member) <-- twin(site, member, to, _), !misfit(to);

    // zero-fill: zeros over a whole member of a variable are one store.
    moves_whole(site, member) <--
        whole(site, side, member, start), if side.is_zeros, !misfit(start), kind(start, kind), if !kind.is_host_visible();

    /// Block operation `site` has no need to be cut into chunks, unless its variable is integers anyway.
    #[ds(set)]
    relation uncut(site: Value);
    /// Copy `site` moves a `member` member by member.
    relation member_copy(site: Value, member: Type);

    // member-copy: a small member without padding is copied as its own type.
    by_members(site, member, 1) <--
        whole(site, side, member, _), if side.is_copy, !twin(site, _, _, _), layout(layout), if layout.is_dense(*member);
    member_copy(site, member) <--
        block(site, _, _, side), if side.is_write, layout(layout),
        agg member = (heaviest(layout.types))(member, weight) in by_members(site, member, weight);
    moves_whole(site, member), uncut(site) <-- member_copy(site, member);
    uncut(site) <-- twin(site, _, _, _);
    uncut(site) <-- whole(site, side, _, start), if side.is_zeros, kind(start, kind), if !kind.is_host_visible();

    // touches: every access counts for each origin that it may reach.
    touches(site, start, offsets, ty, how) <-- access(site, _, node, offsets, ty, how), real_origin(node, start);
    touches(site, start, side.offsets, member, side.usage()) <--
        member_copy(site, member), block(site, _, node, side), real_origin(node, start);
    touches(site, start, offsets, ty, side.usage()) <--
        block(site, _, node, side), !uncut(site), real_origin(node, start), for (offsets, ty) in side.touched();

    /// `origin` has the `view`.
    relation view(origin: Origin, view: View);
    /// Shared `origin` needs units of at most `bytes` bytes, or of just that many if `is_exact`.
    relation granule(origin: Origin, bytes: u64, is_exact: bool);

    // misfit: one access that cuts through a member, or may leave its array for the next field, rules the type out.
    misfit(start), because(Misfit(*start), At(*site), "misfit") <--
        misses(own, offsets, ty, is_exact), tries(site, start, own, offsets, ty, is_exact),
        kind(start, kind), if *kind != Kind::Storage;
    misfit(start), because(Misfit(*start), Given, "misfit") <--
        home(start, home), if !home.is_buffer(), !candidate(start, _);

    // typed-view: well-typed code keeps its own structs and arrays.
    view(start, View::Typed(*ty)), because(Viewed(*start), Candidate(*start, *ty), "typed-view") <--
        candidate(start, ty), home(start, home), if !home.is_buffer(), !misfit(start);

    // aliased-views: in a buffer, an access that the candidate lacks gets a variable of its own type.
    view(start, View::Aliased(Some(*ty))), because(Viewed(*start), Candidate(*start, *ty), "aliased-views") <--
        candidate(start, ty), home(start, home), if home.is_buffer();
    view(start, View::Aliased(None)), because(Viewed(*start), Given, "aliased-views") <--
        home(start, home), if home.is_buffer(), !candidate(start, _);

    // shared-units: in workgroup memory a unit is as narrow as the stores, so that none touches a neighbour's bytes.
    granule(start, layout.granule(*offsets, *ty), how.is_atomic) <--
        touches(_, start, offsets, ty, how), if how.writes || how.is_atomic, kind(start, kind), if *kind == Kind::Workgroup,
        layout(layout);
    view(start, View::Units(unit)), because(Viewed(*start), Misfit(*start), "shared-units") <--
        misfit(start), kind(start, kind), if *kind == Kind::Workgroup, layout(layout),
        agg unit = (shared_unit(*layout))(bytes, is_exact) in granule(start, bytes, is_exact);

    // private-units: what no other thread writes is words, whatever the width of its accesses.
    view(start, View::Units(Type::I32)), because(Viewed(*start), Misfit(*start), "private-units") <--
        misfit(start), kind(start, kind), if *kind != Kind::Workgroup;

    /// The variable of `origin` is an array of rows like `row`.
    relation folded(origin: Origin, row: Row);

    // uniform-rows: an array in a uniform buffer has a stride of 16 bytes, so its words go four to a vector.
    folded(start, Row::Vector(4)) <-- misfit(start), kind(start, kind), if *kind == Kind::Uniform;

    // long-rows: an initializer is one instruction for each array, so a long array is several.
    folded(start, Row::Array(LONGEST_ROW)) <--
        home(start, home), if *home == Home::Own(Space::PRIVATE), content(start, _, ty, _), view(start, view),
        layout(layout), if layout.length(*view, *ty) > LONGEST_ROW.into();

    /// The image that `node` is has its texels read or written as `ty`.
    relation texels_as(node: Node, ty: Type);
    /// The texels of `image` are `ty`.
    relation texel_type(image: Origin, ty: Type);

    // texel-type: OpenCL's images have no texel type and Vulkan's do, so a query takes it from the other uses.
    texel_type(image, ty) <-- texels_as(node, ty), real_origin(node, image);

    /// A store to `origin` that is narrower than its unit is a pair of atomic operations, of this `scope`.
    relation atomic_stores(origin: Origin, scope: Scope);

    // narrow-store: to load, merge and store a unit would lose what other threads store beside these bytes.
    atomic_stores(start, Scope::Workgroup) <-- home(start, home), if home.space() == Space::WORKGROUP;
    atomic_stores(start, Scope::Device) <-- home(start, home), if home.is_buffer();

    include fit;
    include decorations;
}
