//! The `dx.op.*` operations, by opcode: each one's name, signature and lowering.
//!
//! A signature leaves out the opcode, and `T` is the overload. [`super::operation`] has DXIL's own words.

use rspirv::spirv::{BuiltIn, GlslStd450Op as Glsl, GroupOperation, Op as Core};

use super::operation::{Lowering, Maker, Operation};
use super::site::Site;
use super::textures::{self, Level};
use super::{arithmetic, buffers, waves};
use crate::diagnostic::{Code, Fault, Result};
use crate::dialect::direct3d::shader::{self, bits, wave};
use crate::ir::{Function, Module, Op, Predicate, Type, Value};

pub fn is_operation(module: &Module<'_>, function: Function) -> bool {
    module[function].blocks.is_empty() && module[function].symbol.name.0.starts_with(b"dx.op.")
}

pub fn takes_derivatives(opcode: u64) -> bool {
    matches!(opcode, 60 | 61 | 64 | 81 | 83..=86 | 255)
}

pub fn uses_quads(opcode: u64) -> bool {
    matches!(opcode, 122 | 123 | 222)
}

#[rustfmt::skip]
pub fn operation(opcode: u64) -> Result<Operation> {
    use GroupOperation::{ExclusiveScan, Reduce};
    use Lowering::{Handle, Members, Scalar};
    let (name, signature, lowering) = match opcode {
        6 => ("FAbs", "T(T) for half float double", Scalar(|s| s.directly(Glsl::FAbs))),
        7 => ("Saturate", "T(T) for half float double", Scalar(|s| shader::saturate(s.b, s.args[0]))),
        8 => ("IsNaN", "i1(T) for half float double", Scalar(|s| s.directly(Core::IsNan))),
        9 => ("IsInf", "i1(T) for half float double", Scalar(|s| s.directly(Core::IsInf))),
        10 => ("IsFinite", "i1(T) for half float", Scalar(|s| arithmetic::has_exponent_from(s, 0))),
        11 => ("IsNormal", "i1(T) for half float", Scalar(|s| arithmetic::has_exponent_from(s, 1))),
        12 => ("Cos", "T(T) for half float", Scalar(|s| s.directly(Glsl::Cos))),
        13 => ("Sin", "T(T) for half float", Scalar(|s| s.directly(Glsl::Sin))),
        14 => ("Tan", "T(T) for half float", Scalar(|s| s.directly(Glsl::Tan))),
        15 => ("Acos", "T(T) for half float", Scalar(|s| s.directly(Glsl::Acos))),
        16 => ("Asin", "T(T) for half float", Scalar(|s| s.directly(Glsl::Asin))),
        17 => ("Atan", "T(T) for half float", Scalar(|s| s.directly(Glsl::Atan))),
        18 => ("Hcos", "T(T) for half float", Scalar(|s| s.directly(Glsl::Cosh))),
        19 => ("Hsin", "T(T) for half float", Scalar(|s| s.directly(Glsl::Sinh))),
        20 => ("Htan", "T(T) for half float", Scalar(|s| s.directly(Glsl::Tanh))),
        21 => ("Exp", "T(T) for half float", Scalar(|s| s.directly(Glsl::Exp2))),
        22 => ("Frc", "T(T) for half float", Scalar(|s| s.directly(Glsl::Fract))),
        23 => ("Log", "T(T) for half float", Scalar(|s| s.directly(Glsl::Log2))),
        24 => ("Sqrt", "T(T) for half float", Scalar(|s| s.directly(Glsl::Sqrt))),
        25 => ("Rsqrt", "T(T) for half float", Scalar(|s| s.directly(Glsl::InverseSqrt))),
        26 => ("Round_ne", "T(T) for half float", Scalar(|s| s.directly(Glsl::RoundEven))),
        27 => ("Round_ni", "T(T) for half float", Scalar(|s| s.directly(Glsl::Floor))),
        28 => ("Round_pi", "T(T) for half float", Scalar(|s| s.directly(Glsl::Ceil))),
        29 => ("Round_z", "T(T) for half float", Scalar(|s| s.directly(Glsl::Trunc))),
        30 => ("Bfrev", "T(T) for i16 i32 i64", Scalar(|s| bits::reverse(s.b, s.args[0]))),
        31 => ("Countbits", "i32(T) for i16 i32 i64", Scalar(|s| bits::count(s.b, s.args[0]))),
        32 => ("FirstbitLo", "i32(T) for i16 i32 i64", Scalar(|s| bits::lowest_set(s.b, s.args[0]))),
        33 => ("FirstbitHi", "i32(T) for i16 i32 i64", Scalar(|s| arithmetic::from_top(s, bits::highest_set))),
        34 => ("FirstbitSHi", "i32(T) for i16 i32 i64", Scalar(|s| arithmetic::from_top(s, bits::highest_unlike_sign))),
        35 => ("FMax", "T(T, T) for half float double", Scalar(|s| s.directly(Glsl::NMax))),
        36 => ("FMin", "T(T, T) for half float double", Scalar(|s| s.directly(Glsl::NMin))),
        37 => ("IMax", "T(T, T) for i16 i32 i64", Scalar(|s| arithmetic::extreme(s, Glsl::SMax, Predicate::Sgt))),
        38 => ("IMin", "T(T, T) for i16 i32 i64", Scalar(|s| arithmetic::extreme(s, Glsl::SMin, Predicate::Slt))),
        39 => ("UMax", "T(T, T) for i16 i32 i64", Scalar(|s| arithmetic::extreme(s, Glsl::UMax, Predicate::Ugt))),
        40 => ("UMin", "T(T, T) for i16 i32 i64", Scalar(|s| arithmetic::extreme(s, Glsl::UMin, Predicate::Ult))),
        41 => ("IMul", "{i32, i32}(i32, i32)", Members(|s| Ok(arithmetic::wide_product(s, Core::SMulExtended)))),
        42 => ("UMul", "{i32, i32}(i32, i32)", Members(|s| Ok(arithmetic::wide_product(s, Core::UMulExtended)))),
        43 => ("UDiv", "{i32, i32}(i32, i32)", Members(|s| Ok(arithmetic::quotient_and_remainder(s)))),
        44 => ("UAddc", "{i32, i1}(i32, i32)", Members(|s| Ok(arithmetic::add_with_carry(s)))),
        45 => ("USubb", "{i32, i1}(i32, i32)", Members(|s| Ok(arithmetic::subtract_with_borrow(s)))),
        46 => ("FMad", "T(T, T, T) for half float double", Scalar(arithmetic::float_multiply_add)),
        47 => ("Fma", "T(T, T, T) for double", Scalar(|s| s.directly(Glsl::Fma))),
        48 => ("IMad", "T(T, T, T) for i16 i32 i64", Scalar(arithmetic::multiply_add)),
        49 => ("UMad", "T(T, T, T) for i16 i32 i64", Scalar(arithmetic::multiply_add)),
        50 => ("Msad", "i32(i32, i32, i32)", Scalar(arithmetic::masked_differences)),
        51 => ("Ibfe", "T(T, T, T) for i32 i64", Scalar(|s| arithmetic::extract_field(s, true))),
        52 => ("Ubfe", "T(T, T, T) for i32 i64", Scalar(|s| arithmetic::extract_field(s, false))),
        53 => ("Bfi", "T(T, T, T, T) for i32 i64", Scalar(arithmetic::insert_field)),
        54 => ("Dot2", "T(T, T, T, T) for half float", Scalar(arithmetic::dot)),
        55 => ("Dot3", "T(T, T, T, T, T, T) for half float", Scalar(arithmetic::dot)),
        56 => ("Dot4", "T(T, T, T, T, T, T, T, T) for half float", Scalar(arithmetic::dot)),
        57 => ("CreateHandle", "handle(constant, constant, i32, i1)", Handle(Maker::FromRange)),
        58 => ("CBufferLoad", "T(read, i32, constant) for half float double i16 i32 i64",
            Members(buffers::load_constant)),
        59 => ("CBufferLoadLegacy", "{T, T}(read, i32) | {T, T, T, T}(read, i32) | {T, T, T, T, T, T, T, T}(read, i32) for half float double i16 i32 i64",
            Members(buffers::load_row)),
        60 => ("Sample", "{T, T, T, T, i32}(read, handle, float, float, float, float, i32, i32, i32, float) for half float i16 i32",
            Members(|s| textures::sample(s, Level::Implicit))),
        61 => ("SampleBias", "{T, T, T, T, i32}(read, handle, float, float, float, float, i32, i32, i32, float, float) for half float i16 i32",
            Members(|s| textures::sample(s, Level::Bias))),
        62 => ("SampleLevel", "{T, T, T, T, i32}(read, handle, float, float, float, float, i32, i32, i32, float) for half float i16 i32",
            Members(|s| textures::sample(s, Level::Given))),
        63 => ("SampleGrad", "{T, T, T, T, i32}(read, handle, float, float, float, float, i32, i32, i32, float, float, float, float, float, float, float) for half float i16 i32",
            Members(|s| textures::sample(s, Level::Gradients))),
        64 => ("SampleCmp", "{T, T, T, T, i32}(read, handle, float, float, float, float, i32, i32, i32, float, float) for half float",
            Members(|s| textures::compare(s, Level::Implicit))),
        65 => ("SampleCmpLevelZero", "{T, T, T, T, i32}(read, handle, float, float, float, float, i32, i32, i32, float) for half float",
            Members(|s| textures::compare(s, Level::Zero))),
        66 => ("TextureLoad", "{T, T, T, T, i32}(read, i32, i32, i32, i32, i32, i32, i32) for half float i16 i32",
            Members(textures::load)),
        67 => ("TextureStore", "void(written, i32, i32, i32, T, T, T, T, constant) for half float i16 i32",
            Members(|s| textures::store(s, 4, None))),
        68 => ("BufferLoad", "{T, T, T, T, i32}(read, i32, i32) for half float double i16 i32 i64",
            Members(buffers::load)),
        69 => ("BufferStore", "void(written, i32, i32, T, T, T, T, constant) for half float double i16 i32 i64",
            Members(buffers::store)),
        70 => ("BufferUpdateCounter", "i32(counted, constant)", Members(buffers::update_counter)),
        71 => ("CheckAccessFullyMapped", "i1(i32)", Scalar(textures::is_mapped)),
        72 => ("GetDimensions", "{i32, i32, i32, i32}(handle, i32)", Members(buffers::dimensions)),
        73 => ("TextureGather", "{T, T, T, T, i32}(read, handle, float, float, float, float, i32, i32, constant) for half float i16 i32",
            Members(|s| textures::gather(s, false))),
        74 => ("TextureGatherCmp", "{T, T, T, T, i32}(read, handle, float, float, float, float, i32, i32, constant, float) for half float i16 i32",
            Members(|s| textures::gather(s, true))),
        75 => ("Texture2DMSGetSamplePosition", "{float, float}(handle, i32)", Members(textures::sample_position)),
        78 => ("AtomicBinOp", "T(atomic, constant, i32, i32, i32, T) for i32 i64", Members(buffers::atomic)),
        79 => ("AtomicCompareExchange", "T(atomic, i32, i32, i32, T, T) for i32 i64",
            Members(buffers::compare_exchange)),
        80 => ("Barrier", "void(constant)", Members(|s| Ok(waves::barrier(s, 80)))),
        81 => ("CalculateLOD", "float(handle, handle, float, float, float, constant)",
            Members(textures::level_of_detail)),
        83 => ("DerivCoarseX", "T(T) for half float", Scalar(|s| shader::derivative(s.b, Core::DPdxCoarse, s.args[0]))),
        84 => ("DerivCoarseY", "T(T) for half float", Scalar(|s| shader::derivative(s.b, Core::DPdyCoarse, s.args[0]))),
        85 => ("DerivFineX", "T(T) for half float", Scalar(|s| shader::derivative(s.b, Core::DPdxFine, s.args[0]))),
        86 => ("DerivFineY", "T(T) for half float", Scalar(|s| shader::derivative(s.b, Core::DPdyFine, s.args[0]))),
        93 => ("ThreadId", "i32(i32)", Scalar(|s| shader::axis_of(s.b, BuiltIn::GlobalInvocationId, s.args[0]))),
        94 => ("GroupId", "i32(i32)", Scalar(|s| shader::axis_of(s.b, BuiltIn::WorkgroupId, s.args[0]))),
        95 => ("ThreadIdInGroup", "i32(i32)", Scalar(|s| shader::axis_of(s.b, BuiltIn::LocalInvocationId, s.args[0]))),
        96 => ("FlattenedThreadIdInGroup", "i32()", Scalar(|s| built_in(s, BuiltIn::LocalInvocationIndex))),
        101 => ("MakeDouble", "double(i32, i32)", Scalar(arithmetic::make_double)),
        102 => ("SplitDouble", "{i32, i32}(double)", Members(|s| Ok(arithmetic::split_double(s)))),
        110 => ("WaveIsFirstLane", "i1()", Scalar(|s| waves::directly(s, Core::GroupNonUniformElect))),
        111 => ("WaveGetLaneIndex", "i32()", Scalar(|s| built_in(s, BuiltIn::SubgroupLocalInvocationId))),
        112 => ("WaveGetLaneCount", "i32()", Scalar(|s| built_in(s, BuiltIn::SubgroupSize))),
        113 => ("WaveAnyTrue", "i1(i1)", Scalar(|s| waves::directly(s, Core::GroupNonUniformAny))),
        114 => ("WaveAllTrue", "i1(i1)", Scalar(|s| waves::directly(s, Core::GroupNonUniformAll))),
        115 => ("WaveActiveAllEqual", "i1(T) for half float double i1 i16 i32 i64",
            Scalar(|s| waves::directly(s, Core::GroupNonUniformAllEqual))),
        116 => ("WaveActiveBallot", "{i32, i32, i32, i32}(i1)", Members(|s| Ok(waves::ballot(s)))),
        117 => ("WaveReadLaneAt", "T(T, i32) for half float double i1 i16 i32 i64",
            Scalar(|s| waves::directly(s, Core::GroupNonUniformShuffle))),
        118 => ("WaveReadLaneFirst", "T(T) for half float double i1 i16 i32 i64",
            Scalar(|s| waves::directly(s, Core::GroupNonUniformBroadcastFirst))),
        119 => ("WaveActiveOp", "T(T, constant, constant) for half float double i16 i32 i64",
            Members(|s| waves::arithmetic(s, Reduce))),
        120 => ("WaveActiveBit", "T(T, constant) for i16 i32 i64", Members(waves::bitwise)),
        121 => ("WavePrefixOp", "T(T, constant, constant) for half float double i16 i32 i64",
            Members(|s| waves::arithmetic(s, ExclusiveScan))),
        122 => ("QuadReadLaneAt", "T(T, i32) for half float double i1 i16 i32 i64", Scalar(waves::quad_lane)),
        123 => ("QuadOp", "T(T, constant) for half float double i1 i16 i32 i64", Members(waves::quad_swap)),
        130 => ("LegacyF32ToF16", "i32(float)", Scalar(arithmetic::pack_half)),
        131 => ("LegacyF16ToF32", "float(i32)", Scalar(arithmetic::unpack_half)),
        135 => ("WaveAllBitCount", "i32(i1)", Scalar(|s| wave::count(s.b, Reduce, s.args[0]))),
        136 => ("WavePrefixBitCount", "i32(i1)", Scalar(|s| wave::count(s.b, ExclusiveScan, s.args[0]))),
        139 => ("RawBufferLoad", "{T, T, T, T, i32}(read, i32, i32, constant, constant) for half float double i16 i32 i64",
            Members(buffers::load)),
        140 => ("RawBufferStore", "void(written, i32, i32, T, T, T, T, constant, constant) for half float double i16 i32 i64",
            Members(buffers::store)),
        162 => ("Dot2AddHalf", "float(float, half, half, half, half)", Scalar(arithmetic::dot_of_halves)),
        163 => ("Dot4AddI8Packed", "i32(i32, i32, i32)",
            Scalar(|s| bits::dot_of_bytes(s.b, s.args[0], [s.args[1], s.args[2]], true))),
        164 => ("Dot4AddU8Packed", "i32(i32, i32, i32)",
            Scalar(|s| bits::dot_of_bytes(s.b, s.args[0], [s.args[1], s.args[2]], false))),
        165 => ("WaveMatch", "{i32, i32, i32, i32}(T) for half float double i1 i16 i32 i64",
            Members(|s| Ok(waves::matching_lanes(s)))),
        166 => ("WaveMultiPrefixOp", "T(T, i32, i32, i32, i32, constant, constant) for half float double i16 i32 i64",
            Members(waves::partitioned_scan)),
        167 => ("WaveMultiPrefixBitCount", "i32(i1, i32, i32, i32, i32)", Scalar(waves::partitioned_count)),
        216 => ("AnnotateHandle", "handle(handle, struct)", Handle(Maker::Annotation)),
        217 => ("CreateHandleFromBinding", "handle(struct, i32, i1)", Handle(Maker::FromBinding)),
        218 => ("CreateHandleFromHeap", "handle(i32, constant, i1)", Handle(Maker::FromHeap)),
        219 => ("Unpack4x8", "{T, T, T, T}(constant, i32) for i16 i32", Members(arithmetic::unpack_bytes)),
        220 => ("Pack4x8", "i32(constant, T, T, T, T) for i16 i32", Members(arithmetic::pack_bytes)),
        221 => ("IsHelperLane", "i1()", Scalar(|s| s.b.zero(Type::BOOL))),
        222 => ("QuadVote", "i1(i1, constant)", Members(waves::quad_vote)),
        223 => ("TextureGatherRaw", "{T, T, T, T, i32}(read, handle, float, float, float, float, i32, i32) for i16 i32 i64",
            Members(textures::gather_raw)),
        224 => ("SampleCmpLevel", "{T, T, T, T, i32}(read, handle, float, float, float, float, i32, i32, i32, float, float) for half float",
            Members(|s| textures::compare(s, Level::Given))),
        225 => ("TextureStoreSample", "void(written, i32, i32, i32, T, T, T, T, constant, i32) for half float i16 i32",
            Members(|s| textures::store(s, 4, Some(s.args[9])))),
        244 => ("BarrierByMemoryType", "void(constant, constant)", Members(|s| Ok(waves::barrier(s, 244)))),
        245 => ("BarrierByMemoryHandle", "void(handle, constant)", Members(|s| Ok(waves::barrier(s, 245)))),
        254 => ("SampleCmpGrad", "{T, T, T, T, i32}(read, handle, float, float, float, float, i32, i32, i32, float, float, float, float, float, float, float, float) for half float",
            Members(|s| textures::compare(s, Level::Gradients))),
        255 => ("SampleCmpBias", "{T, T, T, T, i32}(read, handle, float, float, float, float, i32, i32, i32, float, float, float) for half float",
            Members(|s| textures::compare(s, Level::Bias))),
        _ => return Err(untranslated(opcode)),
    };
    Ok(Operation { name, signature, lowering })
}

fn built_in(s: &mut Site<'_, '_, '_>, built_in: BuiltIn) -> Value {
    s.b.push(Type::I32, Op::BuiltIn(built_in))
}

fn untranslated(opcode: u64) -> Fault {
    let what = match opcode {
        4 | 5 | 76 | 77 | 82 | 87..=92 | 97..=100 | 103..=108 | 137 | 138 | 168..=173 => "belongs to a graphics stage",
        141..=159 | 161 | 178..=215 => "belongs to ray tracing",
        160 => "belongs to a library",
        174..=177 => "writes sampler feedback",
        238..=243 | 246..=253 => "belongs to work graphs",
        _ => "is unknown",
    };
    Fault::new(Code::UnknownIntrinsic, format!("DXIL operation {opcode} {what}, and is not translated"))
}
