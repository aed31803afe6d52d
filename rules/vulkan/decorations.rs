//! What the variables of buffers and images promise a driver, and what they ask of it.
//!
//! A GPU's compiler takes a `NonWritable` variable for memory that nothing changes, `Aliased` or not: it keeps a
//! loaded value across stores and barriers, and out of loops. Only a `Coherent` variable's stores reach other threads.

use crate::datalog::program::source;

source! {
    decorations:

    /// The host binds origin `origin` for entry point `entry`.
    relation bound_for(origin: Origin, entry: Function);
    /// No other argument is the same buffer as origin `origin`.
    #[ds(set)]
    relation unaliased(origin: Origin);
    /// Nothing may change buffer `origin` during a launch: it is `constant` memory, or a shader's read-only view.
    #[ds(set)]
    relation immutable(origin: Origin);
    /// The input declares origin `origin` coherent.
    relation declared_coherent(origin: Origin);
    /// Threads of the module wait for one another's stores to buffers. It has one row or none.
    relation synchronizes(holds: bool);
    /// Threads of the module wait for one another's stores to images. It has one row or none.
    relation synchronizes_images(holds: bool);
    /// Node `node` is used as a storage image, which is a texel buffer if `is_buffer`.
    relation storage_image(node: Node, is_buffer: bool);
    /// Texels of the storage image `node` are written if `writes`, and else read.
    relation texel_access(node: Node, writes: bool);

    /// Origin `origin` is stored to.
    #[ds(set)]
    relation is_written(origin: Origin);
    /// Origin `origin` is loaded from, and not atomically.
    #[ds(set)]
    relation is_read(origin: Origin);
    /// Origin `origin` is accessed in a way that expects stores from outside.
    #[ds(set)]
    relation polled(origin: Origin);
    /// Buffer `origin` may be the same memory as another of entry point `entry`.
    relation may_alias(origin: Origin, entry: Function);
    /// While entry point `entry` runs, memory that its buffers may share changes.
    #[ds(set)]
    relation sees_stores(entry: Function);
    /// The bytes of origin `origin` may change during a launch.
    #[ds(set)]
    relation changes(origin: Origin);
    /// The variables of origin `origin` have the decoration `decoration`.
    #[ds(set)]
    relation decorated(origin: Origin, decoration: Decoration);

    // resource-use: what is done with a buffer or an image.
    is_written(start) <-- touches(start, _, _, how), if how.writes;
    is_written(image) <-- texel_access(node, writes), if *writes, real_origin(node, image);
    is_read(start) <-- touches(start, _, _, how), if !how.writes && !how.is_atomic;
    is_read(image) <-- texel_access(node, writes), if !*writes, real_origin(node, image);
    polled(start) <-- touches(start, _, _, how), if how.is_atomic || how.is_volatile;
    polled(start) <-- declared_coherent(start);

    // store-through-alias: without `noalias`, a store to one buffer may change any other.
    may_alias(start, entry) <--
        bound_for(start, entry), kind(start, kind), if *kind == Kind::Storage, !unaliased(start), !immutable(start);
    sees_stores(entry) <-- may_alias(start, entry), is_written(start);
    sees_stores(entry) <--
        storage_image(node, is_buffer), if *is_buffer, real_origin(node, image), is_written(image), bound_for(image, entry);

    // acquired-store: a thread that waits on a flag then reads what another launch, or the host, has stored.
    sees_stores(entry) <-- synchronizes(_), polled(flag), bound_for(flag, entry), kind(flag, kind), if *kind == Kind::Storage;
    sees_stores(entry) <-- synchronizes(_), polled(flag), kind(flag, kind), if *kind == Kind::Program, bound_for(_, entry);

    // read-only-buffer: one that cannot change says so.
    changes(start) <-- (is_written(start) | polled(start));
    changes(start) <-- sees_stores(entry), may_alias(start, entry);
    decorated(start, Decoration::NonWritable) <-- home(start, home), if home.is_buffer(), !changes(start);

    // aliased-arguments: without `noalias`, two arguments may be one buffer.
    decorated(start, Decoration::Aliased) <-- kind(start, kind), if *kind == Kind::Storage, !unaliased(start);

    /// The unaliased buffer `origin` is accessed through its variable of `element` elements, or through several.
    #[ds(set)]
    relation through(origin: Origin, element: Option<Type>);

    // aliased-variables: the variables of one buffer alias one another.
    through(start, geometry.only_element(*view, *reach, *ty, how.is_atomic)) <--
        unaliased(start), view(start, view), if matches!(view, View::Aliased(_)), touches(start, reach, ty, how),
        geometry(geometry);
    decorated(start, Decoration::Aliased) <--
        through(start, one), agg other = any(element) in through(start, element), if one.is_none() || other != *one;

    // coherent-buffer: a store reaches other threads across a barrier, or through `volatile`, only if it is coherent.
    decorated(start, Decoration::Coherent) <--
        synchronizes(_), home(start, home), if home.is_buffer(), unaliased(start), is_written(start), is_read(start);
    decorated(start, Decoration::Coherent) <-- synchronizes(_), may_alias(start, _), changes(start);
    decorated(start, Decoration::Coherent) <-- touches(start, _, _, how), if how.is_volatile, home(start, home), if home.is_buffer();

    /// The module writes some storage image if `writes`, and else reads one.
    #[ds(set)]
    relation accesses_texels(writes: bool);

    // coherent-image: the same across a barrier for images, of which any two may be one.
    accesses_texels(writes) <-- texel_access(_, writes);
    decorated(image, Decoration::Coherent) <--
        synchronizes_images(_), agg ways = count() in accesses_texels(_), if ways == 2,
        texel_access(node, _), real_origin(node, image);

    // write-only-image: a device that cannot read an image of unknown format must be told that none is read.
    decorated(image, Decoration::NonReadable) <-- storage_image(node, _), real_origin(node, image), !is_read(image);
}
