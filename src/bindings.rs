//! How Direct3D's registers map to Vulkan's sets and bindings.

/// A mapping from registers to bindings. By default the space is the set and the register the binding.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Bindings {}
