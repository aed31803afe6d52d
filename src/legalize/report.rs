//! Lets the host see why a thread has ended, through `printf`, which every kernel's host shows.

use rspirv::spirv::OpenclStd100Op;

use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Builder, Edit, Function, GlobalKind, Module, Op, Operand, Space, Symbol, Type};

pub fn is_trap(module: &Module<'_>, function: Function) -> bool {
    matches!(module[function].symbol.name.0, b"llvm.trap" | b"llvm.ubsantrap")
}

/// A shader's host has no buffer for `printf`.
pub fn can_report(module: &Module<'_>, profile: &Profile<'_>) -> bool {
    profile.target.has_kernel_capability() || module.definitions().into_iter().any(|it| module.is_kernel(it))
}

/// Prints that `event` has happened in `function`, at the builder's place.
pub fn print(b: &mut Builder<'_, '_>, event: &str, function: Function) {
    let line = b.source.lines[b.place.0];
    let file = b.source.files.get(line.file as usize).filter(|_| line.line != 0);
    let place = file.map(|file| format!(" at {file}:{}:{}", line.line, line.column)).unwrap_or_default();
    let text = format!("pointee: {event} in `{}`{place}", b[function].symbol.name).replace('%', "%%") + "\n\0";
    let ty = b.types.array(Type::I8, text.len() as u64);
    let global = b.add_global(Symbol::internal("report".into()), Space::FUNCTION, ty);
    let bytes = b.arena.alloc_slice_copy(text.as_bytes());
    b.module[global].initializer = Some(b.constant(ty, Op::Data(bytes)));
    b.module[global].kind = GlobalKind::Constant;
    b.spirv(Type::I32, OpenclStd100Op::printf, &[Operand::Pointer { pointer: b[global].address, pointee: Type::I8 }]);
}

/// Has each trap print its place, for `--report-traps`.
pub fn traps(module: &mut Module<'_>, profile: &Profile<'_>) -> Result<()> {
    let can_report = can_report(module, profile);
    let mut traps = module.live_functions();
    traps.retain(|&function| is_trap(module, function));
    module.edit_calls(traps, |b, _, _, _| {
        if !can_report {
            let fault = Fault::new(Code::MissingFeature, "a shader has no `printf` to report this trap through");
            return Err(fault.at(b.place).help("drop `--report-traps`"));
        }
        print(b, "trap", b.function);
        Ok(Edit::Keep)
    })
}
