//! Which of OpenCL's address spaces each of the input's becomes, and where each variable lives.
//!
//! OpenCL has no private variable at module scope, casts only to and from the generic space, and has
//! no generic pointer to constant memory. Where the input does such a thing, a variable moves if all
//! its uses are in plain sight. Otherwise a whole space widens into one that can do it.

use crate::datalog::program::program;
use crate::datalog::storage::set;
use crate::ir::{Global, Space, Value};

/// Whose numbers the input uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Numbering {
    Spir,
    /// NVPTX and AMDGPU, which agree. A CPU, which has only space 0, fits too.
    Flat,
}

const PRIVATE: Space = Space::FUNCTION;
const GLOBAL: Space = Space::GLOBAL;
const CONSTANT: Space = Space::CONSTANT;
const LOCAL: Space = Space::WORKGROUP;
const GENERIC: Space = Space::GENERIC;
const INPUT: Space = Space::INPUT;

program! {
    pub struct Spaces as "spaces";

    /// The input numbers its spaces in this way.
    relation numbering(numbering: Numbering);
    /// A pointer that is not null is cast from space `from` to space `to`.
    relation cast(from: Space, to: Space);
    /// An `alloca` is in `space`.
    #[ds(set)]
    relation allocated_in(space: Space);
    /// Variable `global` has `address`, in `space`.
    relation variable(global: Global, address: Value, space: Space);
    /// Variable `global` is constant, defined here and known to no other module.
    #[ds(set)]
    relation own_constant(global: Global);
    /// `pointer` is pointer `base` plus an offset.
    relation offset_from(base: Value, pointer: Value);
    /// `pointer` is stored through, or cast to the generic space.
    #[ds(set)]
    relation needs_global(pointer: Value);
    /// `pointer` is a string that `printf` takes.
    #[ds(set)]
    relation printed(pointer: Value);
    /// `pointer` is merged, stored, compared or passed on.
    #[ds(set)]
    relation passed_on(pointer: Value);
    /// `parameter`, a pointer into `space`, is a buffer that the host passes to a kernel.
    relation buffer_parameter(parameter: Value, space: Space);
    /// `parameter`, a pointer into `space`, is `byval`.
    relation copied_parameter(parameter: Value, space: Space);

    /// The input's `space` is its name for OpenCL's space `meant`.
    relation means(space: Space, meant: Space);
    /// `pointer` is plainly an address in variable `global`.
    #[ds(set)]
    relation lies_in_global(pointer: Value, global: Global);
    /// The address of variable `global` goes out of sight, so it must keep the type of its space.
    #[ds(set)]
    relation out_of_sight(global: Global);
    /// Variable `global` cannot be in constant memory.
    #[ds(set)]
    relation not_constant(global: Global);
    /// Variable `global` goes to constant memory.
    #[ds(set)]
    relation goes_constant(global: Global);
    /// Some pointer is cast between OpenCL's spaces `a` and `b`, which differ, in either direction.
    #[ds(set)]
    relation crossing(a: Space, b: Space);
    /// All of OpenCL's `space` is replaced with space `wider`.
    #[ds(set)]
    relation widens(space: Space, wider: Space);
    /// Pointers into the input's `space` become pointers into space `new`.
    relation becomes(space: Space, new: Space);
    /// Variable `global` lives in `space`.
    relation lives_in(global: Global, space: Space);
    /// `pointer` is into `space`, whatever became of its own.
    relation follows(pointer: Value, space: Space);
    /// `parameter` arrives in `space`, and the function casts it.
    relation arrives_in(parameter: Value, space: Space);

    // spir-numbers: SPIR's numbers are OpenCL's, and SYCL's 5 and 6 are kinds of global memory.
    means(Space(number), space) <-- numbering(numbering), if *numbering == Numbering::Spir,
        for (number, space) in (0..).zip([PRIVATE, GLOBAL, CONSTANT, LOCAL, GENERIC, GLOBAL, GLOBAL, INPUT]);

    // flat-numbers: elsewhere 0 is generic, 4 is constant and 5 is private.
    means(Space(number), space) <-- numbering(numbering), if *numbering == Numbering::Flat,
        for (number, space) in [(0, GENERIC), (1, GLOBAL), (3, LOCAL), (4, CONSTANT), (5, PRIVATE)];

    // variable-address: a variable's address points into it.
    lies_in_global(address, global) <-- variable(global, address, _);

    // variable-offset: so does an address computed from that.
    lies_in_global(pointer, global) <-- lies_in_global(base, global), offset_from(base, pointer);

    // variable-escapes: a variable escapes with any pointer into it.
    out_of_sight(global) <-- lies_in_global(pointer, global), passed_on(pointer);

    // variable-not-constant: constant memory is never written, and no generic pointer reaches it.
    not_constant(global) <-- lies_in_global(pointer, global), needs_global(pointer);

    // table-goes-constant: a table that is only read where it is named belongs in constant memory.
    //     @table = private constant [4 x i32] ...    =>    @table lives in addrspace(2)
    goes_constant(global) <-- own_constant(global), variable(global, _, space), means(space, meant),
        if matches!(*meant, PRIVATE | GENERIC | CONSTANT), !out_of_sight(global), !not_constant(global);

    // string-goes-constant: `printf` takes its strings from constant memory.
    goes_constant(global) <-- printed(pointer), lies_in_global(pointer, global), own_constant(global),
        !out_of_sight(global), !not_constant(global);

    // cast-crosses: a cast joins the two spaces that its ends mean.
    crossing(a, b), crossing(b, a) <-- cast(from, to), means(from, a), means(to, b), if a != b;

    // private-is-flat: a front end that casts between space 0 and a named space takes 0 for generic.
    //     addrspacecast ptr addrspace(1) %p to ptr    =>    every ptr becomes ptr addrspace(4)
    widens(PRIVATE, GENERIC) <-- crossing(a, b), if *a == PRIVATE && *b != GENERIC;

    // private-holds-variables: so does one that lets the address of a variable in space 0 escape.
    widens(PRIVATE, GENERIC) <-- out_of_sight(global), variable(global, _, space), means(space, meant), if *meant == PRIVATE;

    // global-holds-locals: global pointers that may be to an `alloca` are generic.
    widens(GLOBAL, GENERIC) <-- allocated_in(space), means(space, meant), if *meant == GLOBAL;

    // constant-is-global: constant memory that other pointers must reach is global memory.
    widens(CONSTANT, GLOBAL) <-- crossing(a, _), if *a == CONSTANT;

    // space-widens: a space that widens takes every name for it along.
    becomes(space, wider) <-- means(space, meant), widens(meant, wider);

    // space-stays: any other space is what it means.
    becomes(space, meant) <-- means(space, meant), !widens(meant, _);

    // constant-home: a variable that goes to constant memory lives there.
    lives_in(global, CONSTANT) <-- goes_constant(global);

    // named-home: any other stays in its space, or is global if that space holds no variables.
    lives_in(global, if matches!(*new, PRIVATE | GENERIC) { GLOBAL } else { *new }) <--
        variable(global, _, space), becomes(space, new), !goes_constant(global);

    // pointer-follows: pointers that stay in sight move with their variable.
    follows(pointer, space) <-- lives_in(global, space), !out_of_sight(global), lies_in_global(pointer, global);

    // kernel-buffer: the host passes global memory, whatever the kernel calls it.
    arrives_in(parameter, GLOBAL) <-- buffer_parameter(parameter, space), becomes(space, new), if *new == GENERIC;

    // private-copy: the copy that `byval` makes is private.
    arrives_in(parameter, PRIVATE) <-- copied_parameter(parameter, space), becomes(space, new), if *new == GENERIC;
}
