//! What the variables of buffers and images promise a driver, and what they ask of it.
//!
//! A GPU's compiler takes a `NonWritable` variable for memory that nothing changes, `Aliased` or not: it keeps a
//! loaded value across stores and barriers, and out of loops. Only a `Coherent` variable's stores reach other threads.

use crate::datalog::program::source;

source! {
    decorations:

    /// The host binds `origin` for entry point `entry`.
    #[ds(set)]
    relation bound_for(origin: Origin, entry: Function);
    /// No other argument is the same buffer as `origin`.
    #[ds(set)]
    relation unaliased(origin: Origin);
    /// Nothing may change buffer `origin` during a launch: it is `constant` memory, or a shader's read-only view.
    #[ds(set)]
    relation immutable(origin: Origin);
    /// The input declares `origin` coherent.
    relation declared_coherent(origin: Origin);
    /// In `function`, threads wait for one another's stores to buffers.
    #[ds(set)]
    relation synchronizes_in(function: Function);
    /// Threads of the module wait for one another's stores to images. It has one row or none.
    relation synchronizes_images(holds: bool);
    /// `node` is used as a storage image, which is a texel buffer if `is_buffer`.
    relation storage_image(node: Node, is_buffer: bool);
    /// Texels of the storage image `node` are written if `writes`, and else read.
    relation texel_access(node: Node, writes: bool);

    /// `origin` is stored to.
    #[ds(set)]
    relation is_written(origin: Origin);
    /// `origin` is loaded from, and not atomically.
    #[ds(set)]
    relation is_read(origin: Origin);
    /// `origin` is accessed in a way that expects stores from outside.
    #[ds(set)]
    relation polled(origin: Origin);
    /// Buffer `origin` may be the same memory as another of entry point `entry`.
    relation may_alias(origin: Origin, entry: Function);
    /// While entry point `entry` runs, memory that its buffers may share changes.
    #[ds(set)]
    relation sees_stores(entry: Function);
    /// The bytes of `origin` may change during a launch.
    #[ds(set)]
    relation changes(origin: Origin);
    /// The variables of `origin` have the `decoration`.
    #[ds(set)]
    relation decorated(origin: Origin, decoration: Decoration);

    // resource-use: what is done with a buffer or an image.
    is_written(start), because(Written(*start), At(*site), "resource-use") <--
        touches(site, start, _, _, how), if how.writes;
    is_written(image), because(Written(*image), Given, "resource-use") <--
        texel_access(node, writes), if *writes, real_origin(node, image);
    is_read(start) <-- touches(_, start, _, _, how), if !how.writes && !how.is_atomic;
    is_read(image) <-- texel_access(node, writes), if !*writes, real_origin(node, image);
    polled(start), because(Polled(*start), At(*site), "resource-use") <--
        touches(site, start, _, _, how), if how.is_atomic || how.is_volatile;
    polled(start), because(Polled(*start), Given, "resource-use") <--
        declared_coherent(start);

    // device-memory: to a kernel that accesses it, device memory is one more buffer.
    bound_for(start, kernel) <--
        kind(start, kind), if *kind == Kind::Device, real_origin(node, start), uses(function, node),
        runs_in(function, kernel);

    /// Threads of entry point `entry` wait for one another's stores to buffers.
    #[ds(set)]
    relation synchronizes(entry: Function);
    /// Threads that have `origin` wait for one another's stores to buffers.
    #[ds(set)]
    relation is_synchronized(origin: Origin);
    /// It is known which functions `entry` reaches.
    #[ds(set)]
    relation is_traced(entry: Function);
    /// Some function waits so. It has one row or none.
    #[ds(set)]
    relation any_synchronizes(holds: bool);

    // reached-barrier: a barrier concerns the kernels that reach it. A shader, and a variable that no host binds, may meet any.
    any_synchronizes(true) <-- synchronizes_in(_);
    synchronizes(entry) <-- synchronizes_in(function), runs_in(function, entry);
    is_traced(entry) <-- any_synchronizes(_), runs_in(_, entry);
    synchronizes(entry) <-- any_synchronizes(_), bound_for(_, entry), !is_traced(entry);
    is_synchronized(start) <-- synchronizes(entry), bound_for(start, entry);
    is_synchronized(start) <-- any_synchronizes(_), home(start, _), !bound_for(start, _);

    // store-through-alias: without `noalias`, a store to one buffer may change any other.
    may_alias(start, entry) <--
        bound_for(start, entry), kind(start, kind), if kind.is_shared_with_host(), !unaliased(start), !immutable(start);
    sees_stores(entry), because(SeesStores(*entry), Written(*start), "store-through-alias") <--
        may_alias(start, entry), is_written(start);
    sees_stores(entry), because(SeesStores(*entry), Written(*image), "store-through-alias") <--
        storage_image(node, is_buffer), if *is_buffer, real_origin(node, image), is_written(image), bound_for(image, entry);

    // acquired-store: a thread that waits on a flag then reads what another launch, or the host, has stored.
    sees_stores(entry), because(SeesStores(*entry), Polled(*flag), "acquired-store") <--
        synchronizes(entry), bound_for(flag, entry), polled(flag), kind(flag, kind), if kind.is_shared_with_host();
    sees_stores(entry), because(SeesStores(*entry), Polled(*flag), "acquired-store") <--
        polled(flag), kind(flag, kind), if *kind == Kind::Program, synchronizes(entry);

    // read-only-buffer: one that cannot change says so.
    changes(start), because(Changes(*start), Written(*start), "read-only-buffer") <-- is_written(start);
    changes(start), because(Changes(*start), Polled(*start), "read-only-buffer") <-- polled(start);
    changes(start), because(Changes(*start), SeesStores(*entry), "read-only-buffer") <--
        sees_stores(entry), may_alias(start, entry);
    decorated(start, NonWritable),
    because(Decorated(*start, NonWritable), Given, "read-only-buffer") <--
        home(start, home), if home.space() == Space::STORAGE_BUFFER, !changes(start);

    // aliased-arguments: without `noalias`, two arguments may be one buffer.
    decorated(start, Aliased),
    because(Decorated(*start, Aliased), Given, "aliased-arguments") <--
        kind(start, kind), if *kind == Kind::Storage, !unaliased(start);

    /// This access to the unaliased buffer `origin` goes through the variable of its own type.
    #[ds(set)]
    relation on_own_type(origin: Origin, offsets: OffsetSet, ty: Type, is_exact: bool);
    /// The unaliased buffer `origin` is accessed through its variable of `element` elements, or through several.
    #[ds(set)]
    relation through(origin: Origin, element: Option<Type>);

    // aliased-variables: the variables of one buffer alias one another.
    on_own_type(start, offsets, ty, is_exact), through(start, Some(layout.element(*own))) <--
        unaliased(start), view(start, ?View::Aliased(Some(own))), tries(_, start, own, offsets, ty, is_exact),
        fits(own, offsets, ty, is_exact), layout(layout);
    through(start, element) <--
        unaliased(start), view(start, ?View::Aliased(_)), touches(_, start, offsets, ty, how),
        !on_own_type(start, offsets, ty, how.is_atomic), layout(layout),
        let element = match layout.cut_aliased(*offsets, *ty) {
            Cut::Whole(element) | Cut::Within(element) => Some(element),
            Cut::Members | Cut::Halves(_) => None,
        };
    decorated(start, Aliased),
    because(Decorated(*start, Aliased), Viewed(*start), "aliased-variables") <--
        through(start, one), agg other = any(element) in through(start, element), if one.is_none() || other != *one;

    // coherent-buffer: a store reaches other threads across a barrier, or through `volatile`, only if it is coherent.
    decorated(start, Coherent),
    because(Decorated(*start, Coherent), Written(*start), "coherent-buffer") <--
        is_synchronized(start), home(start, home), if home.is_buffer(), unaliased(start), is_written(start), is_read(start);
    decorated(start, Coherent),
    because(Decorated(*start, Coherent), Changes(*start), "coherent-buffer") <--
        synchronizes(entry), may_alias(start, entry), changes(start);
    decorated(start, Coherent),
    because(Decorated(*start, Coherent), At(*site), "coherent-buffer") <--
        touches(site, start, _, _, how), if how.is_volatile, home(start, home), if home.is_buffer();

    /// The module writes some storage image if `writes`, and else reads one.
    #[ds(set)]
    relation accesses_texels(writes: bool);

    // coherent-image: the same across a barrier for images, of which any two may be one.
    accesses_texels(writes) <-- texel_access(_, writes);
    decorated(image, Coherent),
    because(Decorated(*image, Coherent), Given, "coherent-image") <--
        synchronizes_images(_), agg ways = count() in accesses_texels(_), if ways == 2,
        texel_access(node, _), real_origin(node, image);

    // write-only-image: a device that cannot read an image of unknown format must be told that none is read.
    decorated(image, NonReadable),
    because(Decorated(*image, NonReadable), Given, "write-only-image") <--
        storage_image(node, _), real_origin(node, image), !is_read(image);
}
