//! What kind of memory each global is on Vulkan.
//!
//! An address space alone does not tell: OpenCL's `global` variables outlive a launch, and a shader's
//! variables in the same space belong to one thread.

use crate::datalog::program::source;

source! {
    kinds:
    /// `origin` is a global in `space` that the host binds.
    relation bound_global(origin: Origin, space: Space);
    /// `origin` is any other global, in `space`, which is declared as `storage`.
    relation own_global(origin: Origin, space: Space, storage: Storage);
    /// The module has kernels, and so a host that reads its reflection. It has one row or none.
    relation has_kernels(holds: bool);

    /// `origin` is of `kind`. Those that are no globals have their rows from the start.
    relation kind(origin: Origin, kind: Kind);

    /// The host may fill the variable `origin`, and take its address.
    #[ds(set)]
    relation host_variable(origin: Origin);

    // host-variable: the input says so.
    host_variable(start) <-- own_global(start, _, storage), if *storage == Storage::ExternallyInitialized;

    // bound-global: a binding is a buffer, or else an image or a sampler.
    kind(start, match *space {
        Space::STORAGE_BUFFER => Kind::Storage,
        Space::UNIFORM => Kind::Uniform,
        _ => Kind::Handle,
    }) <-- bound_global(start, space);

    // thread-local-global: each thread has its own, wherever the input puts it.
    kind(start, Kind::Private) <-- own_global(start, _, storage), if *storage == Storage::ThreadLocal;

    // shader-global: what a shader does not share with its group, each thread has for itself.
    kind(start, match *space {
        Space::WORKGROUP => Kind::Workgroup,
        Space::PUSH_CONSTANT => Kind::Push,
        _ => Kind::Private,
    }) <-- own_global(start, space, storage), if *storage != Storage::ThreadLocal, !has_kernels(_);

    // kernel-global: a kernel's host can also keep variables between launches, fill them, and bind constants.
    kind(start, match (*space, *storage) {
        (Space::WORKGROUP, _) => Kind::Workgroup,
        (Space::PUSH_CONSTANT, _) => Kind::Push,
        (_, Storage::Constant) => Kind::Constant,
        (Space::PRIVATE | Space::CONSTANT, Storage::Variable) => Kind::Private,
        _ => Kind::Program,
    }) <-- has_kernels(_), own_global(start, space, storage), if *storage != Storage::ThreadLocal;
}
