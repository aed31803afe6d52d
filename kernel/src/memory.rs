//! Memory that threads share. For integers, `core::sync::atomic` works as it is.

use core::cell::UnsafeCell;
use core::mem::MaybeUninit;
use core::sync::atomic::{AtomicU32, Ordering};

/// Work-group memory, which [`crate::shared`] declares. Each group has its own, and finds anything in it at first.
#[repr(transparent)]
pub struct Shared<T>(UnsafeCell<MaybeUninit<T>>);

// SAFETY: it hands out only raw pointers, or references whose callers answer for races.
unsafe impl<T: Send> Sync for Shared<T> {}

impl<T> Shared<T> {
    #[doc(hidden)]
    pub const fn uninit() -> Self {
        Self(UnsafeCell::new(MaybeUninit::uninit()))
    }

    /// The group's value.
    #[inline(always)]
    pub fn as_ptr(&self) -> *mut T {
        self.0.get().cast()
    }

    /// The group's value, such as an array of atomics.
    ///
    /// # Safety
    ///
    /// It has been written, a barrier has followed, and from now on it changes only through atomics.
    #[inline(always)]
    pub unsafe fn get(&self) -> &T {
        unsafe { &*self.as_ptr() }
    }
}

impl<T, const N: usize> Shared<[T; N]> {
    /// Reads an element, or panics past the end.
    ///
    /// # Safety
    ///
    /// It has been written, and a barrier lies between this and any other thread's write to it.
    #[inline(always)]
    pub unsafe fn read(&self, index: usize) -> T
    where
        T: Copy,
    {
        unsafe { (*self.as_ptr())[index] }
    }

    /// Writes an element, or panics past the end.
    ///
    /// # Safety
    ///
    /// A barrier lies between this and any other thread's access to it.
    #[inline(always)]
    pub unsafe fn write(&self, index: usize, value: T) {
        unsafe { (&raw mut (*self.as_ptr())[index]).write(value) }
    }
}

/// An `f32` that many threads may add to. It has the layout of one.
#[derive(Debug, Default)]
#[repr(transparent)]
pub struct AtomicF32(AtomicU32);

impl AtomicF32 {
    /// Holds `value` at first.
    pub const fn new(value: f32) -> Self {
        Self(AtomicU32::new(value.to_bits()))
    }

    /// As [`AtomicU32::load`].
    #[inline(always)]
    pub fn load(&self, order: Ordering) -> f32 {
        f32::from_bits(self.0.load(order))
    }

    /// As [`AtomicU32::store`].
    #[inline(always)]
    pub fn store(&self, value: f32, order: Ordering) {
        self.0.store(value.to_bits(), order);
    }

    /// Adds `value`, and returns what was there.
    #[inline(always)]
    pub fn fetch_add(&self, value: f32, order: Ordering) -> f32 {
        f32::from_bits(self.0.update(order, Ordering::Relaxed, |bits| (f32::from_bits(bits) + value).to_bits()))
    }
}
