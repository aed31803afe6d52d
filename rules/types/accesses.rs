//! What is known of the memory behind each pointer, before structs are made.
//!
//! Optimised code spells `s->x` as eight bytes past `s`, and a struct that no instruction names is gone. These rules
//! gather each pointer's accesses by their offsets, and say which pointers may well be of one struct.

use crate::datalog::layouts::{Certainty, Flow, Standing};
use crate::datalog::program::program;
use crate::datalog::provenance::W;
use crate::datalog::storage::set;
use crate::datalog::type_table::TypeTable;
use crate::datalog::var::Var;
use crate::ir::{Offset, Type, Value};

/// How many `getelementptr`s may lie between a pointer and an access that counts as its own.
const DEEPEST: u8 = 3;

/// The least distance between the addresses that `offset` may give, or 0 if it is constant.
fn stride(offset: &Offset<'_>) -> u64 {
    offset.terms.iter().map(|term| term.scale.unsigned_abs()).min().unwrap_or(0)
}

program! {
    pub struct Accesses<'a> as "accesses";

    extern relation types(types: TypeTable<'a>);
    extern relation object(site: Value, ptr: Var, ty: Type);
    extern relation pointer_object(site: Value, ptr: Var, inner: Var);
    extern relation load(site: Value, ptr: Var, ty: Type);
    extern relation store(site: Value, ptr: Var, ty: Type);
    extern relation operand(site: Value, ptr: Var, ty: Type);
    extern relation underaligned(site: Value, ptr: Var, ty: Type);
    extern relation transfer(site: Value, ptr: Var, value: Var);
    extern relation address(site: Value, base: Var, to: Var, offset: Offset<'a>);
    extern relation passes(site: Value, from: Var, to: Var);
    extern relation argument(site: Value, ptr: Var, parameter: Var);
    extern relation result(site: Value, ptr: Var, result: Var);
    extern relation received(site: Value, result: Var, ptr: Var);
    extern relation member(site: Value, ptr: Var, place: Var);
    extern relation mangled(site: Value, ptr: Var, ty: Type);
    extern relation standard(site: Value, ptr: Var, ty: Type);
    extern relation hinted(site: Value, ptr: Var, ty: Type);
    extern relation described(site: Value, ptr: Var, ty: Type);
    extern relation untyped(site: Value, ptr: Var);
    extern relation suppressed(site: Value, rule: W);
    extern relation record_type(record: Var, ty: Type);
    extern relation tagged_record(site: Value, ptr: Var, record: Var, offset: u64);
    extern relation tagged_instance(site: Value, ptr: Var, record: Var);
    #[ds(set)]
    extern relation tagged_element(site: Value);
    extern relation mangled_class(site: Value, ptr: Var, record: Var);
    extern relation sets_vtable(site: Value, ptr: Var, record: Var);
    extern relation dereferenceable_bytes(site: Value, ptr: Var, bytes: u64);
    #[ds(set)]
    extern relation moves_bits(site: Value);

    /// Pointer `from` goes on as `to`, in the way `how`.
    relation goes_to(from: Var, to: Var, how: Flow);
    /// Pointer `ptr` may be of any type, so it joins nothing.
    #[ds(set)]
    relation is_void(ptr: Var);
    /// Pointer `ptr` is passed on, stored or merged with others.
    #[ds(set)]
    relation travels(ptr: Var);

    // struct-flow: a pointer keeps its struct as it moves, unless the program casts it.
    is_void(ptr) <-- untyped(_, ptr);
    is_void(ptr) <-- described(_, ptr, ty), if *ty == Type::VOID;
    goes_to(from, to, Flow::Merge), travels(from) <-- passes(site, from, to), !suppressed(site, _);
    goes_to(from, to, Flow::Argument), travels(from) <-- argument(site, from, to), !is_void(to), !suppressed(site, _);
    goes_to(from, to, Flow::Merge), travels(from) <-- result(site, from, to), !is_void(to), !suppressed(site, _);
    goes_to(from, to, Flow::Copy) <-- received(site, from, to), !is_void(from), !suppressed(site, _);
    goes_to(from, to, Flow::Merge), travels(from) <-- member(site, from, to), !is_void(to), !suppressed(site, _);
    travels(value) <-- transfer(site, _, value), !load(site, _, _);

    /// Address `ptr` is a constant distance from some other.
    #[ds(set)]
    relation is_inner(ptr: Var);
    /// Such an address `ptr` is only accessed, so it needs no layout of its own.
    #[ds(set)]
    relation is_step(ptr: Var);
    /// Address `ptr` is `bytes` past `base`, by `depth` steps. Any index in them is taken for 0, and makes it `indexed`.
    #[ds(set)]
    relation past(ptr: Var, base: Var, bytes: i64, indexed: bool, depth: u8);
    /// The same for each `base` that has a layout of its own.
    relation seen_from(ptr: Var, base: Var, bytes: i64, indexed: bool);
    /// The pointer `inner`, which travels, is `bytes` past `base`.
    relation interior(base: Var, bytes: i64, inner: Var);

    // anchored-address: an address counts for each pointer that it is computed from, but for one that is a mere step.
    is_inner(to) <-- address(_, _, to, offset), if offset.terms.is_empty();
    past(to, base, offset.bytes, stride(offset) > 0, 1) <-- address(_, base, to, offset);
    past(ptr, base, bytes.wrapping_add(offset.bytes), *indexed || stride(offset) > 0, depth + 1) <--
        past(ptr, middle, bytes, indexed, depth), if *depth < DEEPEST, address(_, base, middle, offset);
    is_step(ptr) <-- is_inner(ptr), !travels(ptr);
    seen_from(ptr, base, bytes, indexed) <-- past(ptr, base, bytes, indexed, _), !is_step(base);
    interior(base, bytes, ptr) <-- seen_from(ptr, base, bytes, indexed), if !indexed && *bytes != 0, travels(ptr);

    /// Instruction `site` accesses a `ty` at `ptr`, which shows a field's type with some `certainty`.
    relation touch(site: Value, ptr: Var, ty: Type, certainty: Certainty);
    /// Instruction `site` makes that access `bytes` past `base`, and may be `indexed`.
    relation touch_from(site: Value, base: Var, bytes: i64, indexed: bool);
    /// There is a `ty` at `offset` behind `ptr`, with some `certainty`, as `site` shows.
    relation touches_field(ptr: Var, offset: i64, ty: Type, certainty: Certainty, site: Value);
    /// The pointer at `offset` behind `ptr` is loaded as `value`, or stored from it.
    relation exchanges(ptr: Var, offset: i64, value: Var, is_load: bool);

    // field-from-access: a load or a store shows a field. The optimiser merges those that only move bits.
    //     %x = load float, ptr (%p + 8)    =>    a float at byte 8 behind %p
    touch(site, ptr, ty, Certainty::Used) <--
        (load(site, ptr, ty) | store(site, ptr, ty) | operand(site, ptr, ty)),
        !moves_bits(site), !underaligned(site, _, _), !suppressed(site, _);
    touch(site, ptr, ty, Certainty::Moved) <--
        (load(site, ptr, ty) | store(site, ptr, ty)), moves_bits(site), !underaligned(site, _, _), !suppressed(site, _);
    touch(site, ptr, ty, Certainty::Moved) <--
        underaligned(site, ptr, ty), types(types), if types.lanes(*ty).is_some(), !suppressed(site, _);
    touch_from(site, ptr, 0, false) <-- touch(site, ptr, _, _), !is_step(ptr);
    touch_from(site, base, bytes, indexed) <-- touch(site, ptr, _, _), seen_from(ptr, base, bytes, indexed);
    touches_field(base, bytes.wrapping_add(lane), scalar, if *indexed && *bytes != 0 { Certainty::Indexed } else { *certainty }, site) <--
        touch_from(site, base, bytes, indexed), touch(site, _, ty, certainty), types(types), for (lane, scalar) in types.scalars(*ty);
    exchanges(base, bytes, value, true) <-- touch_from(site, base, bytes, _), transfer(site, _, value), load(site, _, _);
    exchanges(base, bytes, value, false) <-- touch_from(site, base, bytes, _), transfer(site, _, value), !load(site, _, _);
    exchanges(ptr, 0, inner, true) <-- pointer_object(_, ptr, inner);

    /// Pointer `ptr` is an element of an array, whose elements are a divisor of `bytes` apart.
    relation strides(ptr: Var, bytes: u64);
    /// An array of `element` starts at `offset` behind `ptr`.
    relation has_array(ptr: Var, offset: i64, element: Type);
    /// The index that gives `ptr` is not into an array that starts at its base.
    #[ds(set)]
    relation is_shifted(ptr: Var);
    /// An alias tag says that what `ptr` has past its start is an array's element, or a union's member.
    #[ds(set)]
    relation has_elements(ptr: Var);

    // shifted-index: LLVM adds the offset of an array within its struct behind the index.
    //     getelementptr %Item, ptr %list, i64 %i; an access 24 bytes on, where %Item has 16    =>    %list is no %Item
    is_shifted(to) <--
        address(_, _, to, offset), if stride(offset) > 0, touch_from(_, to, bytes, _), if *bytes as u64 >= stride(offset);
    is_shifted(to) <--
        address(_, _, to, offset), if stride(offset) > 0, touch_from(site, to, bytes, indexed),
        tagged_record(site, _, _, within), if !indexed && *within > *bytes as u64;

    // array-from-stride: any other index moves between the elements of an array.
    //     getelementptr float, ptr %p, i64 %i    =>    %p has floats, 4 bytes apart
    strides(to, stride(offset)), goes_to(base, to, Flow::Copy) <--
        address(_, base, to, offset), if stride(offset) > 0 && offset.bytes == 0, !is_shifted(to);
    has_array(base, bytes, offset.target) <--
        address(_, middle, to, offset), types(types), if stride(offset) > 1 && stride(offset) == types.size(offset.target) && offset.bytes == 0,
        !is_shifted(to), seen_from(middle, base, bytes, indexed), if !indexed && *bytes > 0;
    has_elements(base) <-- tagged_element(site), touch_from(site, base, bytes, _), if *bytes != 0;

    /// Pointer `ptr` is known to point at a `ty`, by `site`.
    relation known_type(site: Value, ptr: Var, ty: Type);
    /// Pointer `ptr` points at the `record`, with a `standing` among other such claims, as `site` shows by `rule`.
    relation instance(ptr: Var, record: Var, standing: Standing, site: Value, rule: W);
    /// The `record` has `bytes` bytes, less any padding at its end.
    relation record_size(record: Var, bytes: u64);

    // known-array: a declared number is no struct.
    known_type(site, ptr, types.decay(*ty)) <--
        (object(site, ptr, ty) | mangled(site, ptr, ty) | standard(site, ptr, ty) | hinted(site, ptr, ty) | described(site, ptr, ty)),
        types(types);
    touches_field(ptr, 0, ty, Certainty::Used, site), strides(ptr, types.size(*ty)) <--
        known_type(site, ptr, ty), types(types), if types.is_scalar(*ty), !object(site, _, _);

    // kept-struct: a struct that the module still has is a record like any other.
    instance(ptr, record, Standing::Declared, site, "kept-struct") <-- known_type(site, ptr, ty), record_type(record, ty);
    instance(base, record, Standing::Accessed, site, "kept-struct") <--
        address(site, base, _, offset), if offset.source != offset.target, record_type(record, offset.source);
    instance(to, record, Standing::Passed, site, "kept-struct") <--
        address(site, _, to, offset), if offset.source == offset.target, !is_shifted(to), record_type(record, offset.source);

    // tagged-record: an alias tag names the struct that an offset leads into, and newer ones what a pointer points at.
    //     load i32, ptr (%s + 8), !tbaa (S, int, 8)    =>    %s points at an S
    instance(base, record, Standing::Accessed, site, "tagged-record") <--
        tagged_record(site, _, record, within), touch_from(site, base, bytes, indexed), if !indexed && *bytes as u64 == *within;
    instance(ptr, record, Standing::Passed, site, "tagged-record") <-- tagged_instance(site, ptr, record);

    // tagged-field: such an access is to the record's field, whatever its address came from.
    touches_field(record, *within as i64, ty, Certainty::Declared, site) <--
        tagged_record(site, _, record, within), touch(site, _, ty, certainty), types(types),
        if types.is_scalar(*ty) && (*certainty == Certainty::Used || types.size(*ty) == 1);

    // mangled-class: a name gives the class of `this` and of each parameter, and `dereferenceable` gives its size.
    //     define @_ZNK3Box5labelEv(ptr dereferenceable(40) %this)    =>    %this points at a Box of 40 bytes
    instance(ptr, record, Standing::Declared, site, "mangled-class") <-- mangled_class(site, ptr, record);
    record_size(record, bytes) <-- mangled_class(site, _, record), dereferenceable_bytes(site, _, bytes);

    // virtual-table: a constructor tells the class of its object by the table that it stores there.
    //     store ptr @_ZTV3Box + 16, ptr %p    =>    %p points at a Box
    instance(ptr, record, Standing::Constructed, site, "virtual-table") <--
        sets_vtable(site, ptr, record), !is_step(ptr);

    /// Pointer `ptr` is the start of a new object of `bytes` bytes.
    relation allocates(ptr: Var, bytes: u64);

    // allocation-size: an allocation tells where its struct ends.
    //     %p = call dereferenceable_or_null(40) ptr @malloc(i64 40)    =>    %p has 40 bytes
    allocates(ptr, bytes) <-- dereferenceable_bytes(site, ptr, bytes), received(site, result, _), is_void(result);
}
