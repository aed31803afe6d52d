//! The part of the schema that no stock rule about types reads. It has rows only where users' rules or `--emit facts`
//! ask for them.

use crate::datalog::program::source;

source! { details:
    /// The parameter, instruction, global or function `value` has the `name`, without its `%` or `@`.
    relation value_name(value: Value, name: &'a str);
    /// The pointer `value` has the variable `ptr`.
    relation value_variable(value: Value, ptr: Var);
    /// `site` is a parameter or an instruction of the `function`.
    relation in_function(site: Value, function: &'a str);
    /// Pointer `ptr` is of the address `space`.
    relation in_address_space(ptr: Var, space: u32);
    /// Instruction `site` adds `bytes` to its base, and a multiple of `stride`, which is 0 without an index.
    relation offset_bytes(site: Value, bytes: i64, stride: u64);
    /// Call `site` passes `value`, of any type, at `position`.
    relation call_argument(site: Value, position: u32, value: Value);
    /// The store `site` writes `value`, or the global `site` starts as that.
    relation stored_value(site: Value, value: Value);
    /// `value` is a constant of type `ty` with these `bits`. An integer's are sign-extended, and null's are 0.
    relation number_constant(value: Value, ty: Type, bits: Bits);
    /// The global `value` is a constant C string with this `text`.
    relation string_constant(value: Value, text: &'a str);
    /// The parameter, function or call `site` has the attribute `name`, with the `number` or the `text` that it takes.
    relation has_attribute(site: Value, name: &'a str, number: u64, text: &'a str);
    /// The instruction, function or global `site` has metadata of some `kind`, whose leaf at `position` is the `text`.
    relation metadata_text(site: Value, kind: &'a str, position: u32, text: &'a str);
    /// The same for a leaf that is the constant `value`. Named metadata of the module has no `site`.
    relation metadata_value(site: Value, kind: &'a str, position: u32, value: Value);
    /// Instruction `site` fills `length` bytes at `ptr`, or copies so many there.
    relation block_write(site: Value, ptr: Var, length: Value);
    /// Instruction `site` copies `length` bytes from `ptr`.
    relation block_read(site: Value, ptr: Var, length: Value);

    /// A result on Vulkan: pointer `ptr` may point into `origin`, which is a parameter, a global or an `alloca`.
    relation points_into(ptr: Var, origin: Value);
    /// A result on Vulkan: `origin` has the SPIR-V `decoration`, such as `NonWritable`.
    relation origin_decoration(origin: Value, decoration: &'a str);
    /// A result on Vulkan: the kernel's parameter `site` is passed by address.
    relation is_address(site: Value);

    /// The user is warned of `site`, with the `message`, under a `name` of the rule's own.
    relation warned(site: Value, name: &'a str, message: String);
    /// The function that `site` calls or is stays a function, by `rule`, unless the target leaves no choice.
    relation not_inlined(site: Value, rule: W);
    /// On Vulkan, the kernel's parameter `site` is passed by address, by `rule`.
    relation bound_by_address(site: Value, rule: W);
}

/// The bits of a constant. They are no number to Soufflé, whose numbers may have 32 bits.
pub type Bits = i64;
