//! The routines of `mathlib/`, embedded as bitcode, and the few of them that a module calls.

use rspirv::spirv::{GlslStd450Op as Glsl, OpenclStd100Op as Cl};

use crate::config::options::Limits;
use crate::diagnostic::Result;
use crate::ir::{Builder, Edit, Function, Map, Module, Op, Opcode, Symbol, Type, Value};
use crate::read::{self, Extent};
use crate::transform::link;

const LIBRARIES: [(Type, &[u8]); 2] = [
    (Type::F32, include_bytes!("../../../../mathlib/float.bc")),
    (Type::F64, include_bytes!("../../../../mathlib/double.bc")),
];

/// The routines that the module has declared, by format and name.
#[derive(Default)]
pub struct Routines(Map<(Type, &'static str), Function>);

impl Routines {
    /// Calls the routine for the format of the first argument.
    pub fn call(&mut self, b: &mut Builder<'_, '_>, name: &'static str, result: Type, args: &[Value]) -> Value {
        let function = *self.0.entry((b.types.scalar(b.ty(args[0])), name)).or_insert_with(|| {
            let params: Vec<Type> = args.iter().map(|&arg| b.ty(arg)).collect();
            let signature = b.types.function(result, &params, false);
            b.add_function(Symbol { name: name.into(), ..Symbol::default() }, signature)
        });
        b.call(function, args)
    }

    /// Links in the bodies. Those of other routines are not decoded.
    pub fn define(self, module: &mut Module<'_>) -> Result<()> {
        for (format, bitcode) in LIBRARIES {
            let wanted = self.0.iter().filter(|(key, _)| key.0 == format);
            let (names, addresses): (Vec<_>, Vec<_>) =
                wanted.map(|(key, &routine)| (key.1, module[routine].address)).unzip();
            if !names.is_empty() {
                let is_called = |library: &Module<'_>, address| {
                    library
                        .as_function(address)
                        .is_some_and(|routine| names.contains(&library[routine].symbol.name.as_str()))
                };
                let mut library =
                    read::read_extent(bitcode, module.arena, &Limits::default(), Extent::Reached(&is_called))?;
                use_device_instructions(&mut library)?;
                link::resolve(module, &addresses, vec![("mathlib".into(), library)])?;
            }
        }
        Ok(())
    }
}

/// Replaces calls to the functions of `mathlib/device.h`.
fn use_device_instructions(library: &mut Module<'_>) -> Result<()> {
    library.edit_all(|b, inst| {
        if let Op::Call(call) = b.op(inst)
            && let Some(callee) = b.as_function(call.callee)
            && let Some(opcode) = device_instruction(b[callee].symbol.name.as_str())
        {
            return Ok(Edit::Replace(b.spirv(b.ty(inst), opcode, call.args)));
        }
        Ok(Edit::Keep)
    })
}

fn device_instruction(name: &str) -> Option<Opcode> {
    Some(match name.strip_prefix("device.")? {
        "exp2" => Glsl::Exp2.into(),
        "fabs" => Glsl::FAbs.into(),
        "floor" => Glsl::Floor.into(),
        "log2" => Glsl::Log2.into(),
        "mad" => Glsl::Fma.into(),
        "max" => Glsl::FMax.into(),
        "min" => Glsl::FMin.into(),
        "mul_hi" => Cl::u_mul_hi.into(),
        "rint" => Glsl::RoundEven.into(),
        "rsqrt" => Glsl::InverseSqrt.into(),
        "trunc" => Glsl::Trunc.into(),
        _ => return None,
    })
}
