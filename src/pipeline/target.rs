//! Chooses the target of a translation.

use crate::config::options::{Options, Target};
use crate::config::target::{CLVK, OPENCL, TargetInfo, VULKAN, WEBGPU};
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::Module;

/// The target that the options name, or else the one that the module's triple implies.
pub fn choose(module: &Module<'_>, options: &Options) -> Result<Target> {
    let triple = module.source.triple;
    let target = match (options.target, triple.as_str()) {
        (Some(target), _) => target,
        (None, text) if text.contains("vulkan") || text.starts_with("dxil") => Target::Vulkan,
        (None, text) if text.starts_with("spir") => Target::OpenCl,
        (None, _) => {
            return Err(Fault::new(Code::UnsupportedTarget, format!("the triple \"{triple}\" implies no target"))
                .help("choose one with `--target opencl` or `--target vulkan`"));
        }
    };
    if target == Target::OpenCl && (triple.as_str().starts_with("dxil") || triple.as_str().contains("vulkan")) {
        let message = format!("the triple \"{triple}\" is that of a shader, which OpenCL cannot run");
        return Err(Fault::new(Code::UnsupportedTarget, message).help("translate it with `--target vulkan`"));
    }
    if module.types.layout.is_open && !triple.is_empty() && !triple.as_str().starts_with("unknown") {
        let message = format!("the module has no data layout, and that of the triple \"{triple}\" is not known");
        return Err(Fault::new(Code::UnsupportedTarget, message).help("add `target datalayout`, as `opt -S` does"));
    }
    if module.types.layout.big_endian {
        return Err(Fault::new(Code::UnsupportedTarget, "the module's data layout is big-endian")
            .help("compile for a little-endian triple, such as `spir64`"));
    }
    Ok(target)
}

pub fn info(target: Target, options: &Options) -> &'static TargetInfo {
    match target {
        Target::OpenCl => &OPENCL,
        Target::Vulkan if options.vulkan.clvk => &CLVK,
        Target::Vulkan => &VULKAN,
        Target::WebGpu => &WEBGPU,
    }
}
