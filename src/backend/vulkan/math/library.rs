//! The routines of `mathlib/`, embedded as bitcode, and the few of them that a module calls.

use rspirv::spirv::{GlslStd450Op as Glsl, OpenclStd100Op as Cl};

use crate::diagnostic::Result;
use crate::ir::{Builder, Function, Map, Module, Opcode, Symbol, Type, Value};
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

    pub fn define(self, module: &mut Module<'_>) -> Result<()> {
        LIBRARIES.into_iter().try_for_each(|(format, bitcode)| {
            let routines =
                Vec::from_iter(self.0.iter().filter(|(key, _)| key.0 == format).map(|(_, &routine)| routine));
            link::embedded::define(module, &routines, bitcode, device_instruction)
        })
    }
}

/// For the functions of `mathlib/device.h`.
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
