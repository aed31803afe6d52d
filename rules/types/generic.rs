//! Tells `void *` from the pointers that have a type, for typed LLVM and for `--emit types`.
//!
//! One `free` joins every type of a program into one class. So the solver goes round several times. After each round,
//! these rules look at the types around each variable of the program. In the next, `grouping` and `casts` keep the
//! generic ones from joining their neighbours.

use super::weight::{CAST, FIXED, HINT, STEP, Weight};
use crate::datalog::aggregators::{Spread, any, spread};
use crate::datalog::program::program;
use crate::datalog::provenance::Rule;
use crate::datalog::storage::set;
use crate::datalog::type_table::TypeTable;
use crate::datalog::var::Var;
use crate::ir::{Type, Value};

/// Two rounds settle which pointers are generic, and each reaches one star further.
pub const ROUNDS: usize = 4;
/// With this percentage of a pointer's weight, one family of types is its type, and the rest are mere casts.
const FAMILY_SHARE: u64 = 80;
/// The most types that count for a `void *`, so that its vote stays below what debug information says.
const MOST_KINDS: Weight = 1 << 10;

/// What a pointer of many types points at: the struct that nearly all of them start with, or else bytes.
fn common_type(spread: &Spread) -> Type {
    spread.smallest_struct.filter(|&(_, share)| share >= FAMILY_SHARE).map_or(Type::I8, |(ty, _)| ty)
}

program! {
    pub struct Generic<'a, W: Rule> as "generic";

    extern relation types(types: TypeTable<'a>);
    /// Variable `ptr` is in the group that `group` stands for.
    relation group(ptr: Var, group: Var);
    extern relation drawn_flow(from: Var, to: Var, weight: Weight, site: Value, rule: W);
    extern relation flow(a: Var, b: Var, weight: Weight, site: Value, rule: W);
    extern relation vote(ptr: Var, ty: Type, weight: Weight, site: Value, rule: W);
    extern relation pointee(ptr: Var, ty: Type);
    extern relation copy(copy: Var, variable: Var, site: Value, rule: W);

    /// Pointer `copy` is a copy of a variable in `group`.
    relation copy_in(group: Var, copy: Var);
    /// The variables of `group` have more than one copy.
    #[ds(set)]
    relation is_shared(group: Var);

    // shared-variable: one pointer that is read as two kinds of number is punned, but two copies may each be cast.
    //     %a = call ptr @allocate(..); %b = call ptr @allocate(..)    =>    the result of @allocate is shared
    copy_in(ptr, value) <-- copy(value, variable, _, _), group(variable, ptr);
    is_shared(ptr) <-- copy_in(ptr, value), agg first = any(other) in copy_in(ptr, other), if first != *value;

    /// `group` points at a `ty`, which is not bytes.
    relation typed(group: Var, ty: Type);
    /// A pointer to `ty` flows into `group`, with `weight`.
    relation given(group: Var, ty: Type, weight: Weight);
    /// `group` is used as a pointer to `ty`, or flows into one, with `weight`.
    relation taken(group: Var, ty: Type, weight: Weight);
    /// Some typed pointer flows into `group`.
    #[ds(set)]
    relation is_given(group: Var);
    /// `group` is used as some typed pointer.
    #[ds(set)]
    relation is_taken(group: Var);
    /// Unrelated types flow into `group`, as `spread` tells.
    relation mixed_in(group: Var, spread: Spread);
    /// `group` is used as unrelated types, as `spread` tells.
    relation mixed_out(group: Var, spread: Spread);
    /// Pointers of any type may flow into `ptr`.
    relation takes_any(ptr: Var);
    /// Pointer `ptr` may flow into pointers of any type.
    relation gives_any(ptr: Var);
    /// In the next round, pointer `ptr` has a vote for `ty` of `weight`, by `rule`.
    relation verdict(ptr: Var, ty: Type, weight: Weight, rule: W);

    // given-many-types: a pointer that receives unrelated types is a `void *`, unless its own uses say otherwise.
    //     call void @release(ptr %node); call void @release(ptr %table)    =>    the parameter points at i8
    typed(ptr, types.decay(*ty)) <-- pointee(ptr, ty), types(types), if !types.is_bytes(*ty);
    given(to, ty, weight), is_given(to) <-- typed(from, ty), drawn_flow(from, to, weight, _, _), if *weight == CAST;
    mixed_in(ptr, found) <--
        is_given(ptr), types(types), agg found = (spread(*types))(ty, weight) in given(ptr, ty, weight),
        if found.heaviest_share < FAMILY_SHARE;
    takes_any(member),
    verdict(member, common_type(found), found.kinds.min(MOST_KINDS) * STEP, W::rule("given-many-types")) <--
        mixed_in(ptr, found), group(member, ptr), !copy(member, _, _, _);

    // used-as-many-types: so is one that is used as unrelated types, whatever each of them says.
    //     %a = call ptr @allocate(..) is a %Node; %b = call ptr @allocate(..) is a %Table    =>    the result points at i8
    taken(from, ty, weight), is_taken(from) <--
        typed(to, ty), drawn_flow(from, to, weight, _, _), if *weight == CAST, !mixed_in(to, _);
    taken(ptr, types.decay(*ty), weight), is_taken(ptr) <--
        is_shared(ptr), vote(ptr, ty, weight, _, _), types(types), if !types.is_bytes(*ty);
    taken(ptr, ty, weight), is_taken(ptr) <--
        vote(ptr, ty, weight, _, _), types(types), if types.is_struct(*ty), !is_shared(ptr);
    mixed_out(ptr, found) <--
        is_taken(ptr), types(types), agg found = (spread(*types))(ty, weight) in taken(ptr, ty, weight),
        if found.heaviest_share < FAMILY_SHARE;
    gives_any(member),
    verdict(member, common_type(found), found.heaviest.min(FIXED / 2) + HINT, W::rule("used-as-many-types")) <--
        mixed_out(ptr, found), group(member, ptr), !copy(member, _, _, _);

    /// `group` is given some pointer to `ty`.
    #[ds(set)]
    relation given_type(group: Var, ty: Type);
    /// `group` is given pointers to more than one type.
    #[ds(set)]
    relation given_several(group: Var);
    /// Pointer `ptr` is given pointers to `ty`, among others.
    relation expects(ptr: Var, ty: Type);
    /// `group` has a vote of its own for the struct `ty`.
    relation own_struct(group: Var, ty: Type);
    /// In the next round, offsets from pointer `ptr` are read against the struct `ty`, by a vote of `weight`.
    relation inherits(ptr: Var, ty: Type, weight: Weight, rule: W);

    // smallest-given: of a container and its first member, a pointer that is given both expects the member.
    //     @f is given a %Value and a %Slot = { %Value, i32 }    =>    its parameter expects %Value
    given_type(ptr, ty) <-- given(ptr, ty, _);
    given_several(ptr) <-- given_type(ptr, ty), agg first = any(other) in given_type(ptr, other), if first != *ty;
    expects(member, ty) <-- given_several(ptr), !mixed_in(ptr, _), given_type(ptr, ty), group(member, ptr);

    // container-from-callers: a pointer that is only ever given one struct is the start of that struct.
    //     @f only loads an i32, and is only given a { i32, float }    =>    the load is of the first member
    own_struct(ptr, ty) <-- vote(ptr, ty, _, _, _), types(types), if types.is_struct(*ty);
    inherits(member, ty, HINT, W::rule("container-from-callers")) <--
        given_type(ptr, ty), types(types), if types.is_struct(*ty), !given_several(ptr), !own_struct(ptr, _),
        !mixed_out(ptr, _), !takes_text(ptr), group(member, ptr);

    /// `group` is given bytes, beside a struct that starts with one.
    #[ds(set)]
    relation takes_text(group: Var);

    // text-stays-text: a struct that starts with a byte does not make every string that it meets one of its own.
    takes_text(to) <--
        given_type(to, other), types(types), if types.starts_with(*other, Type::I8), drawn_flow(from, to, weight, _, _), if *weight == CAST,
        pointee(from, ty), if types.is_bytes(*ty);

    extern relation known_content(ptr: Var, inner: Var, site: Value);
    extern relation holds(ptr: Var, inner: Var, site: Value, rule: W);
    extern relation signature(site: Value, ptr: Var, ty: Type, position: u32, part: Var);
    /// Pointers `a` and `b` flow into one another and came out alike.
    relation agree(a: Var, b: Var);
    /// Some flow ties `group` to another that came out alike.
    #[ds(set)]
    relation is_tied(group: Var);
    /// `group` is the address of pointers, of which `inner` is a nameless one, seen at `site`.
    relation holds_unknown(group: Var, inner: Var, site: Value, rule: W);
    /// `group` is the address of the variable or field `inner`, seen at `site`. That flows with what its like hold.
    relation holds_known(group: Var, inner: Var, weight: Weight, site: Value, rule: W);
    /// The function that `group` points at has the variable `part` at `position`, as `site` shows.
    relation function_part(group: Var, position: u32, part: Var, site: Value, rule: W);
    extern relation same(a: Var, b: Var, site: Value, rule: W);

    // agreeing-flow: pointers that flow together and came out alike are also alike in what lies behind them.
    //     call void @f(ptr %a), both addresses of pointers    =>    %a and the parameter hold one type
    agree(a, b), is_tied(a), is_tied(b) <-- flow(a, b, _, _, _), typed(a, from), typed(b, to), if from == to;
    agree(member, ptr) <-- typed(ptr, _), group(member, ptr), if member != ptr;
    holds_unknown(ptr, inner, site, W::rule("agreeing-flow")) <--
        holds(member, inner, site, _), group(member, ptr), !known_content(ptr, _, _), typed(ptr, ty), types(types),
        if types.is_pointer(*ty);
    holds_known(ptr, inner, 2 * CAST, site, W::rule("agreeing-flow")) <--
        known_content(ptr, inner, site), is_tied(ptr), typed(ptr, ty), types(types), if types.is_pointer(*ty);

    // found-field: an access that has turned out to be to a field is that field's.
    //     %p = load ptr, ptr (%s + 8)    =>    %p is a copy of the field at byte 8 of %S
    same(inner, field, site, W::rule("found-field")) <--
        holds(member, inner, site, _), group(member, ptr), agg field = any(field) in known_content(ptr, field, _),
        if field != *inner;

    // one-signature: all that one function pointer is given or called with has one signature.
    //     store ptr @f, ptr %hook; call void %loaded(ptr %a)    =>    %a flows into the parameter of @f
    function_part(ptr, position, part, site, W::rule("one-signature")) <--
        signature(site, member, ty, position, part), group(member, ptr), typed(ptr, chosen), if chosen == ty;
}
