//! What an offset means: a step to a field, or a step to a neighbour.
//!
//! Optimised code spells `s->x` as eight bytes past `s`. That is no vote for `i8`. Whether it joins
//! the two pointers depends on what the base points at, so these rules run after a first unification.

use super::weight::{CAST, DESCRIBED, HINT, STEP, Weight};
use crate::datalog::aggregators::{any, heaviest, outermost};
use crate::datalog::program::program;
use crate::datalog::provenance::Rule;
use crate::datalog::storage::set;
use crate::datalog::type_table::{Part, TypeTable};
use crate::datalog::var::Var;
use crate::ir::{Field, Offset, Type, Value};

program! {
    pub struct Offsets<'a, W: Rule> as "offsets";

    extern relation types(types: TypeTable<'a>);
    extern relation field_variable(field: Field, ptr: Var);
    extern relation pointer_object(site: Value, ptr: Var, inner: Var);
    extern relation address(site: Value, base: Var, to: Var, offset: Offset<'a>);
    extern relation vote(ptr: Var, ty: Type, weight: Weight, site: Value, rule: W);
    extern relation holds(ptr: Var, inner: Var, site: Value, rule: W);
    /// Variable `ptr` is in the class whose root is `root`.
    relation class(ptr: Var, root: Var);

    /// Pointer `ptr` has a vote of `weight` for the struct, array or vector `ty`.
    relation container_vote(ptr: Var, ty: Type, weight: Weight);
    /// Pointer `ptr` has some vote for a container.
    #[ds(set)]
    relation has_container(ptr: Var);
    /// Of the containers that pointer `ptr` itself has votes for, `ty` is the heaviest.
    relation own_frame(ptr: Var, ty: Type);

    // own-container: a pointer's own votes tell best what it is the start of.
    //     load %S, ptr %p    =>    %p is the start of a %S
    container_vote(ptr, ty, weight), has_container(ptr) <--
        vote(ptr, ty, weight, _, _), types(types), if types.is_container(*ty);
    own_frame(ptr, ty) <--
        has_container(ptr), types(types), agg ty = (outermost(*types))(ty, weight) in container_vote(ptr, ty, weight);

    /// Class `root` has a vote of `weight` for the struct `ty`.
    relation struct_vote(root: Var, ty: Type, weight: Weight);
    /// Class `root` has some vote for a struct.
    #[ds(set)]
    relation has_struct(root: Var);
    /// Offsets from pointer `ptr` are read against the container `ty`, by the votes of its class.
    relation voted_frame(ptr: Var, ty: Type);

    // class-container: failing that, the heaviest struct among the pointers that it flows with.
    //     %s = alloca %S; call void @f(ptr %s)    =>    offsets from the parameter of @f are read against %S
    struct_vote(root, ty, weight), has_struct(root) <--
        container_vote(ptr, ty, weight), class(ptr, root), types(types), if types.is_struct(*ty);
    voted_frame(ptr, ty) <-- own_frame(ptr, ty);
    voted_frame(ptr, ty) <--
        has_struct(root), types(types), agg ty = (heaviest(*types))(ty, weight) in struct_vote(root, ty, weight),
        class(ptr, root), !own_frame(ptr, _);

    /// Offsets from pointer `ptr` are read against the container `ty`.
    relation frame(ptr: Var, ty: Type);
    /// Instruction `site` goes from `base`, the start of a `container`, `to`, the start of its `part`.
    relation lands(site: Value, base: Var, to: Var, container: Type, part: Part);

    // gep-member: a `getelementptr` on a struct names its own frame.
    //     getelementptr %S, ptr %p, i64 0, i32 1    =>    field 1 of %S
    lands(site, base, to, types.strided(offset), part) <--
        address(site, base, to, offset), types(types), if types.names_struct(offset),
        if let Some(part) = types.named_part(offset);

    // byte-member: any other offset lands on what the base's frame has there.
    //     getelementptr i8, ptr %s, i64 8    =>    the field of %S at byte 8
    frame(ptr, ty) <-- voted_frame(ptr, ty);
    lands(site, base, to, ty, part) <--
        frame(base, ty), address(site, base, to, offset), types(types), if !types.names_struct(offset),
        if let Some(part) = types.part_at(*ty, offset);

    // nested-member: a part that has parts is the frame of the next offset.
    //     %t = getelementptr i8, ptr %s, i64 8    =>    offsets from %t are read against the struct at byte 8 of %S
    frame(to, part.ty) <-- lands(_, _, to, _, part), types(types), if types.is_container(part.ty), !voted_frame(to, _);

    /// Address `ptr` is used as something that its frame does not have there.
    #[ds(set)]
    relation misread(ptr: Var);
    /// Instruction `site` goes from `base`, the start of a `container`, `to`, the start of its proper `part`.
    relation enters(site: Value, base: Var, to: Var, container: Type, part: Part);

    // member-misfit: a guessed frame that disagrees with the access is the wrong one.
    //     load float, where %S has an i32    =>    the offset does not enter %S
    misread(to) <--
        lands(_, _, to, _, part), address(_, _, to, offset), types(types), if !types.names_struct(offset),
        vote(to, ty, _, _, _), if !types.starts_with(part.ty, *ty);
    enters(site, base, to, outer, part) <--
        lands(site, base, to, outer, part), types(types), if types.decay(part.ty) != types.decay(*outer), !misread(to);

    /// The votes that choose pointees: as `vote`, with offsets and first members taken into account.
    relation effective_vote(ptr: Var, ty: Type, weight: Weight, site: Value, rule: W);
    /// The flows that offsets and memory add.
    relation more_flow(a: Var, b: Var, weight: Weight, site: Value, rule: W);
    /// Pointer `ptr` is known to be the start of a `ty`.
    #[ds(set)]
    relation starts(ptr: Var, ty: Type);

    // field-offset: an offset that enters a container speaks for the container and for the part.
    //     %q = getelementptr i8, ptr %s, i64 4    =>    %s points at { i32, float }, and %q at float
    effective_vote(base, outer, CAST, site, W::rule("field-offset")),
    effective_vote(to, types.decay(part.ty), HINT, site, W::rule("field-offset")) <--
        enters(site, base, to, outer, part), types(types), if types.can_spell(*outer);
    starts(ptr, ty) <-- own_frame(ptr, ty);
    starts(base, outer) <-- enters(_, base, _, outer, _), types(types), if types.can_spell(*outer), !own_frame(base, _);

    // element-offset: any other offset moves between pointers of one kind.
    //     %q = getelementptr i8, ptr %p, i64 4    =>    %p and %q agree
    more_flow(base, to, STEP, site, W::rule("element-offset")) <-- address(site, base, to, _), !enters(_, _, to, _, _);

    // first-member: an access to a container's first member needs no cast, so it votes for the container.
    //     load i32, ptr %s    =>    %s still points at { i32, float }
    effective_vote(ptr, voted, weight, site, why) <--
        vote(ptr, ty, weight, site, why), starts(ptr, outer), types(types),
        let voted = if *weight < DESCRIBED && types.starts_with(*outer, *ty) { *outer } else { *ty };
    effective_vote(ptr, ty, weight, site, why) <-- vote(ptr, ty, weight, site, why), !starts(ptr, _);

    /// Pointer `ptr` is the address of a known variable or field, whose pointers have the variable `inner`.
    relation known_content(ptr: Var, inner: Var, site: Value);
    /// Pointer `ptr` holds `inner`, which is as near to the memory itself as is known.
    /// It flows with what its class holds, with `weight`.
    relation held(ptr: Var, inner: Var, weight: Weight, site: Value, rule: W);

    // known-content: the address of a pointer variable or a pointer field holds just that.
    //     %q = getelementptr { i32, ptr }, ptr %s, i64 0, i32 1    =>    %q holds field 1
    known_content(ptr, inner, site) <-- pointer_object(site, ptr, inner);
    known_content(to, inner, site) <--
        enters(site, _, to, _, part), if let Some(field) = part.pointer_field, field_variable(field, inner);
    known_content(ptr, inner, site) <--
        starts(ptr, outer), types(types), if let Some(field) = types.first_pointer_field(*outer),
        field_variable(field, inner), holds(ptr, _, site, _), !enters(_, _, ptr, _, _);

    // content-access: what is loaded or stored there agrees with the variable or field.
    //     %p = load ptr, ptr %q    =>    %p and the field that %q addresses agree
    more_flow(inner, value, CAST, site, W::rule("content-access")) <--
        holds(ptr, value, site, _), agg inner = any(inner) in known_content(ptr, inner, _), if inner != *value;
    held(ptr, inner, CAST, site, W::rule("known-content")) <-- known_content(ptr, inner, site);
    held(ptr, value, CAST, site, why) <-- holds(ptr, value, site, why), !known_content(ptr, _, _);
}
