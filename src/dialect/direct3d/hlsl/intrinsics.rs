//! The `llvm.spv.*` intrinsics, by name: each one's signature and meaning.

use rspirv::spirv::{BuiltIn, GlslStd450Op as Glsl, Op as Core};

use crate::diagnostic::{Code, Fault, Result};
use crate::dialect::direct3d::shader::bits;
use crate::dialect::signature::{self, Widths};
use crate::ir::{Builder, Call, Function, Map, Module, Op, Opcode, TypeKind, Types, Value};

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
    Discard,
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
        "degrees" => ("F(F)", glsl(Glsl::Degrees)),
        "radians" => ("F(F)", glsl(Glsl::Radians)),
        "frac" => ("F(F)", glsl(Glsl::Fract)),
        "rsqrt" => ("F(F)", glsl(Glsl::InverseSqrt)),
        "step" => ("F(F, F)", glsl(Glsl::Step)),
        "lerp" => ("F(F, F, F)", glsl(Glsl::FMix)),
        "smoothstep" => ("F(F, F, F)", glsl(Glsl::SmoothStep)),
        "nclamp" => ("F(F, F, F)", glsl(Glsl::NClamp)),
        "sclamp" => ("I(I, I, I)", glsl(Glsl::SClamp)),
        "uclamp" => ("I(I, I, I)", glsl(Glsl::UClamp)),
        "unpackhalf2x16" => ("float2(i32)", Geometric(Glsl::UnpackHalf2x16)),
        "isnan" => ("bools(F)", EachLane(Core::IsNan.into())),
        "isinf" => ("bools(F)", EachLane(Core::IsInf.into())),
        "saturate" => ("F(F)", Saturate),
        "sign" => ("i32s(L)", Sign),
        "any" => ("i1(L)", Any),
        "all" => ("i1(L)", All),
        "firstbitlow" => ("i32s(I)", BitScan(bits::lowest_set)),
        "firstbituhigh" => ("i32s(I)", BitScan(bits::highest_set)),
        "firstbitshigh" => ("i32s(I)", BitScan(bits::highest_unlike_sign)),
        "fdot" => ("element(F, F)", Dot),
        "sdot" | "udot" => ("element(I, I)", Dot),
        "dot4add.i8packed" => ("i32(i32, i32, i32)", DotOfBytes { is_signed: true }),
        "dot4add.u8packed" => ("i32(i32, i32, i32)", DotOfBytes { is_signed: false }),
        "length" => ("element(F)", Geometric(Glsl::Length)),
        "distance" => ("element(F, F)", Geometric(Glsl::Distance)),
        "normalize" => ("F(F)", Geometric(Glsl::Normalize)),
        "cross" => ("three(F, F)", Geometric(Glsl::Cross)),
        "reflect" => ("F(F, F)", Geometric(Glsl::Reflect)),
        "refract" => ("F(F, F, element)", Geometric(Glsl::Refract)),
        "faceforward" => ("F(F, F, F)", Geometric(Glsl::FaceForward)),
        "ddx" => ("F(F)", Derivative(Core::DPdx)),
        "ddy" => ("F(F)", Derivative(Core::DPdy)),
        "ddx.coarse" => ("F(F)", Derivative(Core::DPdxCoarse)),
        "ddy.coarse" => ("F(F)", Derivative(Core::DPdyCoarse)),
        "ddx.fine" => ("F(F)", Derivative(Core::DPdxFine)),
        "ddy.fine" => ("F(F)", Derivative(Core::DPdyFine)),
        "fwidth" => ("F(F)", Derivative(Core::Fwidth)),
        "thread.id" => ("int(i32)", Axis(BuiltIn::GlobalInvocationId)),
        "group.id" => ("int(i32)", Axis(BuiltIn::WorkgroupId)),
        "thread.id.in.group" => ("int(i32)", Axis(BuiltIn::LocalInvocationId)),
        "num.workgroups" => ("int(i32)", Axis(BuiltIn::NumWorkgroups)),
        "workgroup.size" => ("int(i32)", Axis(BuiltIn::WorkgroupSize)),
        "flattened.thread.id.in.group" => ("i32()", Scalar(BuiltIn::LocalInvocationIndex)),
        "subgroup.id" => ("i32()", Scalar(BuiltIn::SubgroupId)),
        "num.subgroups" => ("i32()", Scalar(BuiltIn::NumSubgroups)),
        "subgroup.local.invocation.id" => ("i32()", Scalar(BuiltIn::SubgroupLocalInvocationId)),
        "subgroup.size" | "subgroup.max.size" | "wave.get.lane.count" => ("i32()", Scalar(BuiltIn::SubgroupSize)),
        "group.memory.barrier.with.group.sync" => ("void()", Barrier),
        "discard" => ("void()", Discard),
        "wave.is.first.lane" => ("i1()", Wave(Core::GroupNonUniformElect)),
        "wave.any" => ("i1(i1)", Wave(Core::GroupNonUniformAny)),
        "wave.all" => ("i1(i1)", Wave(Core::GroupNonUniformAll)),
        "wave.ballot" => ("uint4(i1)", Wave(Core::GroupNonUniformBallot)),
        "wave.readlane" => ("L(L, i32)", Wave(Core::GroupNonUniformShuffle)),
        "wave.active.countbits" => ("i32(i1)", WaveCount),
        "wave.reduce.sum" => ("L(L)", WaveReduce(Core::GroupNonUniformFAdd, Core::GroupNonUniformIAdd)),
        "wave.reduce.min" => ("L(L)", WaveReduce(Core::GroupNonUniformFMin, Core::GroupNonUniformSMin)),
        "wave.reduce.max" => ("L(L)", WaveReduce(Core::GroupNonUniformFMax, Core::GroupNonUniformSMax)),
        "wave.reduce.umin" => ("L(L)", WaveReduce(Core::GroupNonUniformFMin, Core::GroupNonUniformUMin)),
        "wave.reduce.umax" => ("L(L)", WaveReduce(Core::GroupNonUniformFMax, Core::GroupNonUniformUMax)),
        "resource.handlefrombinding" => ("handle(i32, i32, i32, i32, ptr)", FromBinding),
        "resource.handlefromimplicitbinding" => ("handle(i32, i32, i32, i32, ptr)", FromImplicitBinding),
        "resource.counterhandlefromimplicitbinding" => ("handle(handle, i32, i32)", Counter),
        "resource.nonuniformindex" => ("i32(i32)", NonUniformIndex),
        "resource.updatecounter" => ("i32(handle, int)", UpdateCounter),
        "resource.getpointer" => ("ptr(handle, i32)", Pointer),
        "resource.getdimensions.x" => ("i32(handle)", Length),
        "resource.load.typedbuffer" => ("any(handle, i32)", LoadTexel),
        "resource.store.typedbuffer" => ("void(handle, i32, any)", StoreTexel),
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
                    && let Some(&(signature, _)) = known.get(&callee)
                    && !fits(&module.types, signature, call)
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

fn fits(types: &Types<'_>, signature: &str, call: &Call<'_>) -> bool {
    let (result, params) = types.signature(call.signature);
    let widths = Widths { of_numbers: |bits| matches!(bits, 16 | 32 | 64), of_ints: |_| true };
    let own = |word: &str, _, ty| (word == "handle").then(|| matches!(types[ty], TypeKind::Target { .. }));
    call.args.len() == params.len() && signature::find(types, signature, widths, result, params, own).is_some()
}
