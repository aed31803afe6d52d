//! Where each origin lives, and which one type it has there.
//!
//! A change of pointer type emits nothing: the load or store makes up the difference. An origin keeps
//! its own type if every access lands on whole members of it, and is an array of integers otherwise. A
//! storage buffer has both, as variables of different types may share its binding.

/// A pointer with more origins than this shares one variable among those that can.
pub const MOST_ARMS: usize = 4;
/// The bytes from which a constant is worth a buffer.
pub const LARGE_CONSTANT: u64 = 512;
/// The bytes whose hexadecimal digits fit in one `OpString`.
pub const MOST_DATA: u64 = 131_056;
/// The elements that one instruction can initialize, rounded down to a power of two.
pub const LONGEST_ROW: u32 = 1 << 15;

crate::rules::ascent_source! {
    /// Gives each origin a home and a type.
    #[doc(hidden)]
    views:
    /// The module's types and the device's features. It has one row.
    relation geometry(Geometry<'a>);
    /// Node `.0` may point into origin `.1`.
    relation real_origin(Node, Origin);
    /// Origin `.0` is of kind `.1`.
    relation kind(Origin, Kind);
    /// Origin `.0` is the variable `.1`, declared as a `.2`. `.3` is an array of its elements, with pointers as integers.
    relation content(Origin, Value, Type, Type);
    /// Origin `.0` is a local variable of function `.1`.
    relation local_to(Origin, Function);
    /// Function `.0` accesses a `.3` at `.2` past node `.1`, in the way `.4`.
    relation access(Function, Node, Reach, Type, Use);
    /// Block operation `.0` of function `.1` touches `.3` at node `.2`.
    relation block(Value, Function, Node, Side);
    /// Instruction `.0` indexes the array of structs `.3` at `.2` past node `.1`.
    relation indexed_as(Value, Node, Reach, Type);
    /// Instruction `.0` accesses an element of the array `.3` at `.2` past node `.1`. Stated only beside `local` arguments.
    relation accessed_as(Value, Node, Reach, Type);
    /// The user's rule `.4` votes that the array `.2` is at `.1` past node `.0`, with weight `.3`.
    relation advice(Node, Reach, Type, Weight, W);
    /// A user's rule suppresses the instruction or variable `.0`.
    #[ds(crate::datalog::storage::set)]
    relation suppressed(Value);

    /// Function `.0` touches memory through node `.1`.
    #[ds(crate::datalog::storage::set)]
    relation uses(Function, Node);
    /// Origin `.0` is touched from outside the function that it is local to.
    #[ds(crate::datalog::storage::set)]
    relation escapes(Origin);
    /// Origin `.0` shares one variable with others, so that a pointer into any of them needs no switch.
    #[ds(crate::datalog::storage::set)]
    relation pooled(Origin);
    /// Origin `.0` lives in `.1`.
    relation home(Origin, Home);

    // escaping-local: a callee cannot name its caller's variable. Without recursion, it can be the thread's.
    uses(function, node) <-- access(function, node, _, _, _);
    uses(function, node) <-- block(_, function, node, _);
    escapes(local) <-- uses(user, node), real_origin(node, local), local_to(local, owner), if user != owner;

    // crowded-pointer: past a few origins, one array with a table of places is smaller than a switch at each access.
    pooled(start) <--
        uses(_, node), agg arms = count() in real_origin(node, _), if arms > MOST_ARMS,
        real_origin(node, start), kind(start, kind), if matches!(kind, Kind::Local | Kind::Constant);

    // large-constant: a table that every thread would have to copy is bound by the host.
    pooled(start) <--
        kind(start, kind), if *kind == Kind::Constant, content(start, _, ty, _), geometry(geometry),
        if geometry.types.size(*ty) >= LARGE_CONSTANT;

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
        Kind::Null | Kind::Number | Kind::Local | Kind::Handle => None,
    };

    /// Origin `.0` is in space `.1`, and the host decides its size.
    relation open(Origin, Space);
    /// Origin `.0` would be the array `.1` in space `.2`, with weight `.3`.
    relation suggestion(Origin, Type, Space, Weight);
    /// The user's rule `.2` wants origin `.0` to be the array `.1`.
    relation advised(Origin, Type, W);

    // open-size: a storage buffer and a `local` argument are as long as the host makes them.
    open(start, space) <--
        home(start, ?Home::Own(space)), content(start, _, ty, _), geometry(geometry),
        if *space == Space::STORAGE_BUFFER || *space == Space::WORKGROUP && geometry.types.size(*ty) == 0;

    // declared-view: an origin's own type speaks for it, unless that is only bytes, or an array in a uniform buffer.
    suggestion(start, array, space, OBJECT) <--
        home(start, ?Home::Own(space)), content(start, site, ty, array), !suppressed(site), geometry(geometry),
        if match (*space, geometry.types.size(*ty)) {
            (Space::STORAGE_BUFFER, _) | (Space::WORKGROUP, 0) => !geometry.types.is_bytes(*ty),
            (Space::UNIFORM, _) => geometry.types.is_struct(*ty),
            (_, size) => size > 0,
        };

    // indexed-view: memory of open size is above all an array of the struct that its offsets name.
    suggestion(start, array, space, FIXED) <--
        indexed_as(site, node, reach, array), real_origin(node, start), open(start, space), !suppressed(site),
        geometry(geometry), if geometry.starts_element(*array, *reach);

    // accessed-view: a `local` argument has only one variable, so its accesses have a say too.
    suggestion(start, array, space, HINT) <--
        accessed_as(site, node, reach, array), real_origin(node, start), open(start, space),
        if *space == Space::WORKGROUP, !suppressed(site), geometry(geometry), if geometry.starts_element(*array, *reach);

    // advised-view: a user's vote counts for any memory but a block of constants. A fixed one outweighs the module.
    suggestion(start, array, space, if *weight < FIXED { *weight } else { weight.saturating_mul(FIXED / 16) }),
    advised(start, array, why) <--
        advice(node, reach, array, weight, why), real_origin(node, start), home(start, ?Home::Own(space)),
        if !matches!(*space, Space::UNIFORM | Space::PUSH_CONSTANT),
        geometry(geometry), if geometry.starts_element(*array, *reach);

    /// Some origin would be the array `.0` in space `.1`.
    #[ds(crate::datalog::storage::set)]
    relation considered(Type, Space);
    /// Space `.1` can hold the array `.0`, with the input's offsets and strides.
    #[ds(crate::datalog::storage::set)]
    relation laid_out(Type, Space);
    /// Origin `.0` gets a vote of weight `.2` for being the array `.1`.
    relation element_vote(Origin, Type, Weight);
    /// Origin `.0` is the array `.1`, if its accesses agree.
    relation candidate(Origin, Type);

    // layout-check: each type is checked once, however many origins and accesses name it.
    considered(ty, space) <-- suggestion(_, ty, space, _);
    laid_out(ty, space) <-- considered(ty, space), geometry(geometry), if geometry.can_lay_out(*ty, *space);

    // voted-view: the heaviest suggestion that the storage class can lay out is the candidate.
    element_vote(start, ty, weight) <-- suggestion(start, ty, space, weight), laid_out(ty, space);
    candidate(start, ty) <--
        home(start, _), geometry(geometry), agg ty = (heaviest(geometry.types))(ty, weight) in element_vote(start, ty, weight);

    /// Side `.1` of block operation `.0` is exactly one member of type `.2` of its only origin `.3`.
    relation whole(Value, Side, Type, Origin);
    /// Copy `.0` goes between like members, of type `.1`, of the variables `.2` and `.3`.
    relation twin(Value, Type, Origin, Origin);
    /// Block operation `.0` is a load and a store of a `.1`. Any other moves chunks of integers.
    relation moves_whole(Value, Type);
    /// Block operation `.0` could move a `.1` member by member.
    relation by_members(Value, Type, Weight);
    /// Origin `.0` is accessed as a `.2` at `.1`, in the way `.3`.
    relation touches(Origin, Reach, Type, Use);
    /// Some access to origin `.0` does not land on whole members of its candidate.
    #[ds(crate::datalog::storage::set)]
    relation misfit(Origin);

    // whole-member: a copy or a fill may cover exactly one member.
    whole(site, side, member, start) <--
        block(site, _, node, side), agg origins = count() in real_origin(node, _), if origins == 1,
        real_origin(node, start), candidate(start, ty), geometry(geometry),
        if let Some(member) = geometry.member_of_size(*ty, side.reach, side.length);

    // twin-copy: between like members of two variables, a copy skips the padding. Both keep their type or neither does.
    twin(site, member, to, from) <--
        whole(site, target, member, to), if target.is_write, whole(site, source, other, from),
        if !source.is_write && member == other, kind(to, a), kind(from, b), if !a.is_the_hosts() && !b.is_the_hosts();
    misfit(to) <-- misfit(from), twin(_, _, to, from);
    misfit(from) <-- misfit(to), twin(_, _, to, from);
    moves_whole(site, member) <-- twin(site, member, to, _), !misfit(to);

    // zero-fill: zeros over a whole member of a variable are one store.
    moves_whole(site, member) <--
        whole(site, side, member, start), if side.is_zeros, !misfit(start), kind(start, kind), if !kind.is_the_hosts();

    /// Block operation `.0` has no need to be cut into chunks, unless its variable is integers anyway.
    #[ds(crate::datalog::storage::set)]
    relation uncut(Value);
    /// Copy `.0` moves a `.1` member by member.
    relation member_copy(Value, Type);

    // member-copy: a small member without padding is copied as its own type.
    by_members(site, member, 1) <--
        whole(site, side, member, _), if side.is_copy, !twin(site, _, _, _), geometry(geometry), if geometry.is_dense(*member);
    member_copy(site, member) <--
        block(site, _, _, side), if side.is_write, geometry(geometry),
        agg member = (heaviest(geometry.types))(member, weight) in by_members(site, member, weight);
    moves_whole(site, member), uncut(site) <-- member_copy(site, member);
    uncut(site) <-- twin(site, _, _, _);
    uncut(site) <-- whole(site, side, _, start), if side.is_zeros, kind(start, kind), if !kind.is_the_hosts();

    // touches: every access counts for each origin that it may reach.
    touches(start, reach, ty, how) <-- access(_, node, reach, ty, how), real_origin(node, start);
    touches(start, side.reach, member, side.usage()) <-- member_copy(site, member), block(site, _, node, side), real_origin(node, start);
    touches(start, reach, ty, side.usage()) <--
        block(site, _, node, side), !uncut(site), real_origin(node, start), for (reach, ty) in side.touched();

    /// Origin `.0` has the view `.1`.
    relation view(Origin, View);
    /// Shared origin `.0` needs units of at most `.1` bytes, or of just that many if `.2`.
    relation granule(Origin, u64, bool);

    // misfit: one access that cuts through a member, or may leave its array for the next field, rules the type out.
    misfit(start) <--
        touches(start, reach, ty, how), candidate(start, own), kind(start, kind), if *kind != Kind::Storage,
        geometry(geometry), if !geometry.fits(*own, *reach, *ty, how.is_atomic && *kind == Kind::Workgroup);
    misfit(start) <-- home(start, home), if !home.is_buffer(), !candidate(start, _);

    // typed-view: well-typed code keeps its own structs and arrays.
    view(start, View::Typed(*ty)) <-- candidate(start, ty), home(start, home), if !home.is_buffer(), !misfit(start);

    // aliased-views: in a buffer, an access that the candidate lacks gets a variable of its own type.
    view(start, View::Aliased(Some(*ty))) <-- candidate(start, ty), home(start, home), if home.is_buffer();
    view(start, View::Aliased(None)) <-- home(start, home), if home.is_buffer(), !candidate(start, _);

    // shared-units: in workgroup memory a unit is as narrow as the stores, so that none touches a neighbour's bytes.
    granule(start, geometry.granule(*reach, *ty), how.is_atomic) <--
        touches(start, reach, ty, how), if how.writes || how.is_atomic, kind(start, kind), if *kind == Kind::Workgroup,
        geometry(geometry);
    view(start, View::Units(unit)) <--
        misfit(start), kind(start, kind), if *kind == Kind::Workgroup, geometry(geometry),
        agg unit = (shared_unit(*geometry))(bytes, is_exact) in granule(start, bytes, is_exact);

    // private-units: what no other thread writes is words, whatever the width of its accesses.
    view(start, View::Units(Type::I32)) <-- misfit(start), kind(start, kind), if *kind != Kind::Workgroup;

    /// The variable of origin `.0` is an array of rows like `.1`.
    relation folded(Origin, Row);

    // uniform-rows: an array in a uniform buffer has a stride of 16 bytes, so its words go four to a vector.
    folded(start, Row::Vector(4)) <-- misfit(start), kind(start, kind), if *kind == Kind::Uniform;

    // long-rows: an initializer is one instruction for each array, so a long array is several.
    folded(start, Row::Array(LONGEST_ROW)) <--
        home(start, home), if *home == Home::Own(Space::PRIVATE), content(start, _, ty, _), view(start, view),
        geometry(geometry), if geometry.length(*view, *ty) > LONGEST_ROW.into();

    /// The image that node `.0` is has its texels read or written as `.1`.
    relation texels_as(Node, Type);
    /// The texels of image `.0` are `.1`.
    relation texel_type(Origin, Type);

    // texel-type: OpenCL's images have no texel type and Vulkan's do, so a query takes it from the other uses.
    texel_type(image, ty) <-- texels_as(node, ty), real_origin(node, image);
}
