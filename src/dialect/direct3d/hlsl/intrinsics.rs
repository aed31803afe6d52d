//! The `llvm.spv.*` intrinsics, by name: each one's signature and meaning.
//!
//! A signature is the result's letter and then one for each operand.
//!
//! | Letters | Meaning |
//! |---|---|
//! | `F`, `I`, `N` | the type of the first operand: floats, integers, or either |
//! | `e`, `w`, `B` | its element; as many lanes of `i32`; as many of `i1` |
//! | `v`, `b`, `i`, `x` | `void`, `i1`, `i32`, any integer |
//! | `2`, `3`, `4` | two floats, three floats of the first operand's type, four words |
//! | `H`, `p`, `*` | a handle, a pointer, anything |

use rspirv::spirv::{BuiltIn, GlslStd450Op as Glsl, Op as Core};

use crate::diagnostic::{Code, Fault, Result};
use crate::dialect::direct3d::shader::bits;
use crate::ir::{Builder, Call, Function, Map, Module, Op, Opcode, Type, TypeKind, Types, Value};

#[derive(Clone, Copy)]
pub enum Intrinsic {
    /// One SPIR-V instruction that works on each lane by itself.
    EachLane(Opcode),
    /// One SPIR-V instruction on whole vectors.
    Geometric(Glsl),
    BitScan(fn(&mut Builder<'_, '_>, Value) -> Value),
    Saturate,
    Sign,
    Dot,
    DotOfBytes {
        is_signed: bool,
    },
    Any,
    All,
    Derivative(Core),
    Axis(BuiltIn),
    Scalar(BuiltIn),
    Barrier,
    /// A subgroup instruction on the operands as they are.
    Wave(Core),
    /// A reduction across the wave, by the first instruction for floats and the second for integers.
    WaveReduce(Core, Core),
    WaveCount,
    /// Takes set, binding, count, index and name.
    FromBinding,
    /// Takes its place in the order of binding, set, count, index and name.
    FromImplicitBinding,
    /// Takes its buffer, its place in the order of binding, and set.
    Counter,
    NonUniformIndex,
    UpdateCounter,
    Pointer,
    Length,
    LoadTexel,
    StoreTexel,
}

fn named(name: &str) -> Option<(&'static str, Intrinsic)> {
    use Intrinsic::*;
    let glsl = |op: Glsl| EachLane(op.into());
    Some(match name {
        "degrees" => ("FF", glsl(Glsl::Degrees)),
        "radians" => ("FF", glsl(Glsl::Radians)),
        "frac" => ("FF", glsl(Glsl::Fract)),
        "rsqrt" => ("FF", glsl(Glsl::InverseSqrt)),
        "step" => ("FFF", glsl(Glsl::Step)),
        "lerp" => ("FFFF", glsl(Glsl::FMix)),
        "smoothstep" => ("FFFF", glsl(Glsl::SmoothStep)),
        "nclamp" => ("FFFF", glsl(Glsl::NClamp)),
        "sclamp" => ("IIII", glsl(Glsl::SClamp)),
        "uclamp" => ("IIII", glsl(Glsl::UClamp)),
        "unpackhalf2x16" => ("2i", Geometric(Glsl::UnpackHalf2x16)),
        "isnan" => ("BF", EachLane(Core::IsNan.into())),
        "isinf" => ("BF", EachLane(Core::IsInf.into())),
        "saturate" => ("FF", Saturate),
        "sign" => ("wN", Sign),
        "any" => ("bN", Any),
        "all" => ("bN", All),
        "firstbitlow" => ("wI", BitScan(bits::lowest_set)),
        "firstbituhigh" => ("wI", BitScan(bits::highest_set)),
        "firstbitshigh" => ("wI", BitScan(bits::highest_unlike_sign)),
        "fdot" => ("eFF", Dot),
        "sdot" | "udot" => ("eII", Dot),
        "dot4add.i8packed" => ("iiii", DotOfBytes { is_signed: true }),
        "dot4add.u8packed" => ("iiii", DotOfBytes { is_signed: false }),
        "length" => ("eF", Geometric(Glsl::Length)),
        "distance" => ("eFF", Geometric(Glsl::Distance)),
        "normalize" => ("FF", Geometric(Glsl::Normalize)),
        "cross" => ("3FF", Geometric(Glsl::Cross)),
        "reflect" => ("FFF", Geometric(Glsl::Reflect)),
        "refract" => ("FFFe", Geometric(Glsl::Refract)),
        "faceforward" => ("FFFF", Geometric(Glsl::FaceForward)),
        "ddx" => ("FF", Derivative(Core::DPdx)),
        "ddy" => ("FF", Derivative(Core::DPdy)),
        "ddx.coarse" => ("FF", Derivative(Core::DPdxCoarse)),
        "ddy.coarse" => ("FF", Derivative(Core::DPdyCoarse)),
        "ddx.fine" => ("FF", Derivative(Core::DPdxFine)),
        "ddy.fine" => ("FF", Derivative(Core::DPdyFine)),
        "fwidth" => ("FF", Derivative(Core::Fwidth)),
        "thread.id" => ("xi", Axis(BuiltIn::GlobalInvocationId)),
        "group.id" => ("xi", Axis(BuiltIn::WorkgroupId)),
        "thread.id.in.group" => ("xi", Axis(BuiltIn::LocalInvocationId)),
        "num.workgroups" => ("xi", Axis(BuiltIn::NumWorkgroups)),
        "workgroup.size" => ("xi", Axis(BuiltIn::WorkgroupSize)),
        "flattened.thread.id.in.group" => ("i", Scalar(BuiltIn::LocalInvocationIndex)),
        "subgroup.id" => ("i", Scalar(BuiltIn::SubgroupId)),
        "num.subgroups" => ("i", Scalar(BuiltIn::NumSubgroups)),
        "subgroup.local.invocation.id" => ("i", Scalar(BuiltIn::SubgroupLocalInvocationId)),
        "subgroup.size" | "subgroup.max.size" | "wave.get.lane.count" => ("i", Scalar(BuiltIn::SubgroupSize)),
        "group.memory.barrier.with.group.sync" => ("v", Barrier),
        "wave.is.first.lane" => ("b", Wave(Core::GroupNonUniformElect)),
        "wave.any" => ("bb", Wave(Core::GroupNonUniformAny)),
        "wave.all" => ("bb", Wave(Core::GroupNonUniformAll)),
        "wave.ballot" => ("4b", Wave(Core::GroupNonUniformBallot)),
        "wave.readlane" => ("NNi", Wave(Core::GroupNonUniformShuffle)),
        "wave.active.countbits" => ("ib", WaveCount),
        "wave.reduce.sum" => ("NN", WaveReduce(Core::GroupNonUniformFAdd, Core::GroupNonUniformIAdd)),
        "wave.reduce.min" => ("NN", WaveReduce(Core::GroupNonUniformFMin, Core::GroupNonUniformSMin)),
        "wave.reduce.max" => ("NN", WaveReduce(Core::GroupNonUniformFMax, Core::GroupNonUniformSMax)),
        "wave.reduce.umin" => ("NN", WaveReduce(Core::GroupNonUniformFMin, Core::GroupNonUniformUMin)),
        "wave.reduce.umax" => ("NN", WaveReduce(Core::GroupNonUniformFMax, Core::GroupNonUniformUMax)),
        "resource.handlefrombinding" => ("Hiiiip", FromBinding),
        "resource.handlefromimplicitbinding" => ("Hiiiip", FromImplicitBinding),
        "resource.counterhandlefromimplicitbinding" => ("HHii", Counter),
        "resource.nonuniformindex" => ("ii", NonUniformIndex),
        "resource.updatecounter" => ("iHx", UpdateCounter),
        "resource.getpointer" => ("pHi", Pointer),
        "resource.getdimensions.x" => ("iH", Length),
        "resource.load.typedbuffer" => ("*Hi", LoadTexel),
        "resource.store.typedbuffer" => ("vHi*", StoreTexel),
        _ => return None,
    })
}

/// The intrinsics that a module declares. One that the table lacks is refused later, with other unknown calls.
pub struct Intrinsics(Map<Function, Intrinsic>);

impl Intrinsics {
    /// Checks every call to one against its signature.
    pub fn find(module: &mut Module<'_>) -> Result<Self> {
        let mut known = Map::default();
        for function in module.live_functions() {
            known.extend(base_name(module[function].symbol.name.as_str()).and_then(named).map(|row| (function, row)));
        }
        for function in module.definitions() {
            for inst in module.insts(function) {
                if let Op::Call(call) = module.op(inst)
                    && let Some(callee) = module.as_function(call.callee)
                    && let Some(&(letters, _)) = known.get(&callee)
                    && !fits(&module.types, letters, call)
                {
                    let message = format!("the call does not have the type of `{}`", module[callee].symbol.name);
                    return Err(Fault::new(Code::InvalidIr, message).at(module[inst].place));
                }
            }
        }
        Ok(Self(known.into_iter().map(|(function, row)| (function, row.1)).collect()))
    }

    /// What `value` calls, if it is a call to an intrinsic.
    pub fn called_by<'a>(&self, module: &Module<'a>, value: Value) -> Option<(Intrinsic, &'a Call<'a>)> {
        let Op::Call(call) = module.op(value) else { return None };
        Some((*self.0.get(&module.as_function(call.callee)?)?, call))
    }
}

/// The name in the table, without the prefix and the types that an overload adds.
fn base_name(name: &str) -> Option<&str> {
    if name == "__hlsl_wave_get_lane_index" {
        return Some("subgroup.local.invocation.id");
    }
    let name = name.strip_prefix("llvm.spv.")?;
    let is_type = |part: &str| match part.as_bytes() {
        [b'v', b'0'..=b'9', ..] => true,
        [b'i' | b'f' | b'p', digits @ ..] if digits.iter().all(u8::is_ascii_digit) => true,
        _ => part == "tspirv",
    };
    let length: usize = name.split('.').take_while(|part| !is_type(part)).map(|part| part.len() + 1).sum();
    name.get(..length.checked_sub(1)?)
}

fn fits(types: &Types<'_>, letters: &str, call: &Call<'_>) -> bool {
    let (result, params) = types.signature(call.signature);
    let first = params.first().copied().unwrap_or(Type::VOID);
    let is_float = matches!(types.scalar(first), Type::F16 | Type::F32 | Type::F64);
    let is_integer = matches!(types.scalar(first), Type::I16 | Type::I32 | Type::I64);
    let has_lanes = |ty, scalar, lanes| types.scalar(ty) == scalar && types.lanes(ty) == lanes;
    let fits = |(letter, &ty): (char, &Type)| match letter {
        'F' => ty == first && is_float,
        'I' => ty == first && is_integer,
        'N' => ty == first && (is_float || is_integer || types.scalar(first) == Type::BOOL),
        'e' => ty == types.scalar(first),
        'w' => has_lanes(ty, Type::I32, types.lanes(first)),
        'B' => has_lanes(ty, Type::BOOL, types.lanes(first)),
        'v' => ty == Type::VOID,
        'b' => ty == Type::BOOL,
        'i' => ty == Type::I32,
        'x' => matches!(types[ty], TypeKind::Int(_)),
        '2' => has_lanes(ty, Type::F32, Some(2)),
        '3' => ty == first && types.lanes(ty) == Some(3),
        '4' => has_lanes(ty, Type::I32, Some(4)),
        'H' => matches!(types[ty], TypeKind::Target { .. }),
        'p' => types.is_pointer(ty),
        _ => true,
    };
    let arity = letters.len() - 1;
    params.len() == arity
        && call.args.len() == arity
        && letters.chars().zip([&result].into_iter().chain(params)).all(fits)
}
