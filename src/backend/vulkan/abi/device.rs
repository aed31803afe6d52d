//! Holds a finished module to the device that the options describe.

use super::reflection::Reflection;
use crate::config::device::Device;
use crate::diagnostic::{Code, Fault, Result};

pub fn check(reflection: &Reflection, device: &Device) -> Result<()> {
    let needed = reflection.features.iter().chain(&reflection.properties);
    let lacking =
        Vec::from_iter(needed.filter(|name| !device.features.contains(**name)).map(|name| format!("`{name}`")));
    if !lacking.is_empty() {
        let fault = Fault::new(
            Code::MissingFeature,
            format!("the module needs {}, which the device lacks", lacking.join(" and ")),
        );
        return Err(fault.help("do without that in the source, or translate for another device"));
    }
    for entry in &reflection.entry_points {
        let threads = entry.work_group_size.map_or(1, |size| size.iter().map(|&it| u64::from(it)).product());
        if let Some(most) = device.max_work_group_size.filter(|&most| threads > most.into()) {
            let message = format!(
                "`{}` needs work-groups of {threads} threads, and the device's have at most {most}",
                entry.name
            );
            return Err(Fault::new(Code::MissingFeature, message).help("require a smaller size in the source"));
        }
    }
    Ok(())
}
