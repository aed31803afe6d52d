//! Direct3D's compute shaders, as DXC and as clang write them.

pub mod dxil;
pub mod hlsl;
pub mod shader;
