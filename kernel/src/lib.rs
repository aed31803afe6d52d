//! What a GPU kernel in stable Rust needs. `pointee-build` compiles a crate of such kernels for pointee.
//!
//! With the feature `cpu`, the same kernels run on the host's threads.
#![no_std]

#[cfg(all(feature = "cpu", not(pointee)))]
pub mod cpu;
#[cfg(not(all(feature = "cpu", not(pointee))))]
mod device;
mod float;
mod memory;

#[cfg(all(feature = "cpu", not(pointee)))]
use cpu as platform;
#[cfg(not(all(feature = "cpu", not(pointee))))]
use device as platform;
pub use float::Float;
pub use memory::{AtomicF32, Shared};

/// One of a launch's three dimensions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Axis {
    X,
    Y,
    Z,
}

/// The thread's place in its group.
#[inline(always)]
pub fn local_id(axis: Axis) -> usize {
    platform::local_id(axis as u32)
}

/// The threads of a group.
#[inline(always)]
pub fn local_size(axis: Axis) -> usize {
    platform::local_size(axis as u32)
}

/// The group's place in the launch.
#[inline(always)]
pub fn group_id(axis: Axis) -> usize {
    platform::group_id(axis as u32)
}

/// The groups of the launch.
#[inline(always)]
pub fn group_count(axis: Axis) -> usize {
    platform::group_count(axis as u32)
}

/// The thread's place in the launch.
#[inline(always)]
pub fn global_id(axis: Axis) -> usize {
    platform::global_id(axis as u32)
}

/// The threads of the launch.
#[inline(always)]
pub fn global_size(axis: Axis) -> usize {
    group_count(axis) * local_size(axis)
}

/// Waits for the whole group, and makes its writes to shared memory and to buffers visible to it. Every thread of the
/// group must come to the same call.
#[inline(always)]
pub fn barrier() {
    platform::barrier();
}

/// Makes kernels of the functions in it. Their parameters are scalars, slices, references and raw pointers.
///
/// Threads share their arguments, so an output is a `*mut T` or a slice of atomics, and never a `&mut`.
#[macro_export]
macro_rules! kernel {
    ($($function:item)*) => {$(
        #[unsafe(no_mangle)]
        #[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = "kernel"))]
        #[cfg_attr(target_vendor = "apple", unsafe(link_section = "__TEXT,kernel"))]
        $function
    )*};
}

/// Declares work-group memory: `shared!(static TILE: [f32; 256]);` gives a [`Shared`] of that array.
#[macro_export]
macro_rules! shared {
    ($visibility:vis static $name:ident: $ty:ty) => {
        #[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = "workgroup"))]
        #[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,workgroup"))]
        $visibility static $name: $crate::Shared<$ty> = $crate::Shared::uninit();
    };
}
