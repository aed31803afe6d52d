//! The part of the schema that is about the source's structs, which the module may have lost.
//!
//! Such a struct is a record. Its variable stands for any pointer to it.

use crate::datalog::program::source;

source! { records:
    /// The variable `record` stands for the struct or class that the source calls `name`.
    relation record_name(record: Var, name: &'a str);
    /// The module has the `record` as its struct `ty`.
    relation record_type(record: Var, ty: Type);
    /// The `record` has a number or a pointer of type `ty` at `offset`, by its alias tags.
    relation record_member(record: Var, offset: u64, ty: Type);
    /// The `record` has the record `inner` at `offset`, by its alias tags.
    relation record_nests(record: Var, offset: u64, inner: Var);
    /// The `record` has an array, a union or a `char` at `offset`. Alias tags do not tell those apart.
    relation record_gap(record: Var, offset: u64);
    /// The alias tag of the access `site` says that its address `ptr` is `offset` bytes into the `record`.
    relation tagged_record(site: Value, ptr: Var, record: Var, offset: u64);
    /// The alias tag of the access `site` says that the pointer `ptr`, which it moves, points at the `record`.
    relation tagged_instance(site: Value, ptr: Var, record: Var);
    /// The alias tag of the access `site` names a number or a pointer, and no struct around it.
    relation tagged_element(site: Value);
    /// A mangled name says that the parameter `site`, with variable `ptr`, points at the `record`.
    relation mangled_class(site: Value, ptr: Var, record: Var);
    /// Instruction `site` stores the address of the virtual table of the `record` to `ptr`.
    relation sets_vtable(site: Value, ptr: Var, record: Var);
    /// The parameter or call `site` promises that `bytes` bytes can be accessed at `ptr`.
    relation dereferenceable_bytes(site: Value, ptr: Var, bytes: u64);
    /// The load or store `site` only moves bits: it stores a constant, or copies an integer that nothing looks at.
    relation moves_bits(site: Value);

    /// Pointer `ptr` points at the struct `name`, because of `site` and by `rule`. The struct is made if need be.
    relation points_at_struct(ptr: Var, name: &'a str, site: Value, rule: W);
    /// The struct `name` has a number or a pointer of type `ty` at `offset`, by `rule`. Accesses fill the rest.
    relation struct_field(name: &'a str, offset: u64, ty: Type, rule: W);
}
