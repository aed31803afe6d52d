//! The `dx.op.*` operations, by opcode: each one's name, signature and lowering.
//!
//! A signature is `result(operands)`, a letter for each type, and leaves out the opcode. A result of
//! several letters is a struct. `T` is the overload, one of the types listed after the signature.
//!
//! | Letters | Meaning |
//! |---|---|
//! | `b`, `s`, `i`, `l` | `i1`, `i16`, `i32`, `i64` |
//! | `h`, `f`, `d` | `half`, `float`, `double` |
//! | `#`, `%` | a constant integer, a constant struct |
//! | `H`, `R`, `W`, `A`, `C` | a handle; one that is read, written, changed atomically, or counted |
//! | `*` | as many `T` as fill a row of a constant buffer |

use rspirv::spirv::{BuiltIn, GlslStd450Op as Glsl, GroupOperation, Op as Core};

use super::resource::Usage;
use super::site::{Members, Site};
use super::textures::{self, Level};
use super::{arithmetic, buffers, waves};
use crate::diagnostic::{Code, Fault, Result};
use crate::dialect::direct3d::shader::{self, bits, wave};
use crate::ir::{Function, Module, Op, Predicate, Type, TypeKind, Value};

#[derive(Clone, Copy)]
pub struct Operation {
    pub name: &'static str,
    signature: &'static str,
    pub lowering: Lowering,
}

#[derive(Clone, Copy)]
pub enum Lowering {
    Handle(Maker),
    Scalar(fn(&mut Site<'_, '_, '_>) -> Value),
    Members(fn(&mut Site<'_, '_, '_>) -> Result<Members>),
}

/// The ways to make a handle.
#[derive(Clone, Copy)]
pub enum Maker {
    FromRange,
    FromBinding,
    FromHeap,
    Annotation,
}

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
        6 => ("FAbs", "T(T)hfd", Scalar(|s| s.directly(Glsl::FAbs))),
        7 => ("Saturate", "T(T)hfd", Scalar(|s| shader::saturate(s.b, s.args[0]))),
        8 => ("IsNaN", "b(T)hfd", Scalar(|s| s.directly(Core::IsNan))),
        9 => ("IsInf", "b(T)hfd", Scalar(|s| s.directly(Core::IsInf))),
        10 => ("IsFinite", "b(T)hf", Scalar(|s| arithmetic::has_exponent_from(s, 0))),
        11 => ("IsNormal", "b(T)hf", Scalar(|s| arithmetic::has_exponent_from(s, 1))),
        12 => ("Cos", "T(T)hf", Scalar(|s| s.directly(Glsl::Cos))),
        13 => ("Sin", "T(T)hf", Scalar(|s| s.directly(Glsl::Sin))),
        14 => ("Tan", "T(T)hf", Scalar(|s| s.directly(Glsl::Tan))),
        15 => ("Acos", "T(T)hf", Scalar(|s| s.directly(Glsl::Acos))),
        16 => ("Asin", "T(T)hf", Scalar(|s| s.directly(Glsl::Asin))),
        17 => ("Atan", "T(T)hf", Scalar(|s| s.directly(Glsl::Atan))),
        18 => ("Hcos", "T(T)hf", Scalar(|s| s.directly(Glsl::Cosh))),
        19 => ("Hsin", "T(T)hf", Scalar(|s| s.directly(Glsl::Sinh))),
        20 => ("Htan", "T(T)hf", Scalar(|s| s.directly(Glsl::Tanh))),
        21 => ("Exp", "T(T)hf", Scalar(|s| s.directly(Glsl::Exp2))),
        22 => ("Frc", "T(T)hf", Scalar(|s| s.directly(Glsl::Fract))),
        23 => ("Log", "T(T)hf", Scalar(|s| s.directly(Glsl::Log2))),
        24 => ("Sqrt", "T(T)hf", Scalar(|s| s.directly(Glsl::Sqrt))),
        25 => ("Rsqrt", "T(T)hf", Scalar(|s| s.directly(Glsl::InverseSqrt))),
        26 => ("Round_ne", "T(T)hf", Scalar(|s| s.directly(Glsl::RoundEven))),
        27 => ("Round_ni", "T(T)hf", Scalar(|s| s.directly(Glsl::Floor))),
        28 => ("Round_pi", "T(T)hf", Scalar(|s| s.directly(Glsl::Ceil))),
        29 => ("Round_z", "T(T)hf", Scalar(|s| s.directly(Glsl::Trunc))),
        30 => ("Bfrev", "T(T)sil", Scalar(|s| bits::reverse(s.b, s.args[0]))),
        31 => ("Countbits", "i(T)sil", Scalar(|s| bits::count(s.b, s.args[0]))),
        32 => ("FirstbitLo", "i(T)sil", Scalar(|s| bits::lowest_set(s.b, s.args[0]))),
        33 => ("FirstbitHi", "i(T)sil", Scalar(|s| arithmetic::from_top(s, bits::highest_set))),
        34 => ("FirstbitSHi", "i(T)sil", Scalar(|s| arithmetic::from_top(s, bits::highest_unlike_sign))),
        35 => ("FMax", "T(TT)hfd", Scalar(|s| s.directly(Glsl::NMax))),
        36 => ("FMin", "T(TT)hfd", Scalar(|s| s.directly(Glsl::NMin))),
        37 => ("IMax", "T(TT)sil", Scalar(|s| arithmetic::extreme(s, Glsl::SMax, Predicate::Sgt))),
        38 => ("IMin", "T(TT)sil", Scalar(|s| arithmetic::extreme(s, Glsl::SMin, Predicate::Slt))),
        39 => ("UMax", "T(TT)sil", Scalar(|s| arithmetic::extreme(s, Glsl::UMax, Predicate::Ugt))),
        40 => ("UMin", "T(TT)sil", Scalar(|s| arithmetic::extreme(s, Glsl::UMin, Predicate::Ult))),
        41 => ("IMul", "ii(ii)", Members(|s| Ok(arithmetic::wide_product(s, Core::SMulExtended)))),
        42 => ("UMul", "ii(ii)", Members(|s| Ok(arithmetic::wide_product(s, Core::UMulExtended)))),
        43 => ("UDiv", "ii(ii)", Members(|s| Ok(arithmetic::quotient_and_remainder(s)))),
        44 => ("UAddc", "ib(ii)", Members(|s| Ok(arithmetic::add_with_carry(s)))),
        45 => ("USubb", "ib(ii)", Members(|s| Ok(arithmetic::subtract_with_borrow(s)))),
        46 => ("FMad", "T(TTT)hfd", Scalar(arithmetic::float_multiply_add)),
        47 => ("Fma", "T(TTT)d", Scalar(|s| s.directly(Glsl::Fma))),
        48 => ("IMad", "T(TTT)sil", Scalar(arithmetic::multiply_add)),
        49 => ("UMad", "T(TTT)sil", Scalar(arithmetic::multiply_add)),
        50 => ("Msad", "i(iii)", Scalar(arithmetic::masked_differences)),
        51 => ("Ibfe", "T(TTT)il", Scalar(|s| arithmetic::extract_field(s, true))),
        52 => ("Ubfe", "T(TTT)il", Scalar(|s| arithmetic::extract_field(s, false))),
        53 => ("Bfi", "T(TTTT)il", Scalar(arithmetic::insert_field)),
        54 => ("Dot2", "T(TTTT)hf", Scalar(arithmetic::dot)),
        55 => ("Dot3", "T(TTTTTT)hf", Scalar(arithmetic::dot)),
        56 => ("Dot4", "T(TTTTTTTT)hf", Scalar(arithmetic::dot)),
        57 => ("CreateHandle", "H(##ib)", Handle(Maker::FromRange)),
        58 => ("CBufferLoad", "T(Ri#)hfdsil", Members(buffers::load_constant)),
        59 => ("CBufferLoadLegacy", "*(Ri)hfdsil", Members(buffers::load_row)),
        60 => ("Sample", "TTTTi(RHffffiiif)hfsi", Members(|s| textures::sample(s, Level::Implicit))),
        61 => ("SampleBias", "TTTTi(RHffffiiiff)hfsi", Members(|s| textures::sample(s, Level::Bias))),
        62 => ("SampleLevel", "TTTTi(RHffffiiif)hfsi", Members(|s| textures::sample(s, Level::Given))),
        63 => ("SampleGrad", "TTTTi(RHffffiiifffffff)hfsi", Members(|s| textures::sample(s, Level::Gradients))),
        64 => ("SampleCmp", "TTTTi(RHffffiiiff)hf", Members(|s| textures::compare(s, Level::Implicit))),
        65 => ("SampleCmpLevelZero", "TTTTi(RHffffiiif)hf", Members(|s| textures::compare(s, Level::Zero))),
        66 => ("TextureLoad", "TTTTi(Riiiiiii)hfsi", Members(textures::load)),
        67 => ("TextureStore", "(WiiiTTTT#)hfsi", Members(|s| textures::store(s, 4, None))),
        68 => ("BufferLoad", "TTTTi(Rii)hfdsil", Members(buffers::load)),
        69 => ("BufferStore", "(WiiTTTT#)hfdsil", Members(buffers::store)),
        70 => ("BufferUpdateCounter", "i(C#)", Members(buffers::update_counter)),
        71 => ("CheckAccessFullyMapped", "b(i)", Scalar(textures::is_mapped)),
        72 => ("GetDimensions", "iiii(Hi)", Members(buffers::dimensions)),
        73 => ("TextureGather", "TTTTi(RHffffii#)hfsi", Members(|s| textures::gather(s, false))),
        74 => ("TextureGatherCmp", "TTTTi(RHffffii#f)hfsi", Members(|s| textures::gather(s, true))),
        75 => ("Texture2DMSGetSamplePosition", "ff(Hi)", Members(textures::sample_position)),
        78 => ("AtomicBinOp", "T(A#iiiT)il", Members(buffers::atomic)),
        79 => ("AtomicCompareExchange", "T(AiiiTT)il", Members(buffers::compare_exchange)),
        80 => ("Barrier", "(#)", Members(|s| Ok(waves::barrier(s, 80)))),
        81 => ("CalculateLOD", "f(HHfff#)", Members(textures::level_of_detail)),
        83 => ("DerivCoarseX", "T(T)hf", Scalar(|s| shader::derivative(s.b, Core::DPdxCoarse, s.args[0]))),
        84 => ("DerivCoarseY", "T(T)hf", Scalar(|s| shader::derivative(s.b, Core::DPdyCoarse, s.args[0]))),
        85 => ("DerivFineX", "T(T)hf", Scalar(|s| shader::derivative(s.b, Core::DPdxFine, s.args[0]))),
        86 => ("DerivFineY", "T(T)hf", Scalar(|s| shader::derivative(s.b, Core::DPdyFine, s.args[0]))),
        93 => ("ThreadId", "i(i)", Scalar(|s| shader::axis_of(s.b, BuiltIn::GlobalInvocationId, s.args[0]))),
        94 => ("GroupId", "i(i)", Scalar(|s| shader::axis_of(s.b, BuiltIn::WorkgroupId, s.args[0]))),
        95 => ("ThreadIdInGroup", "i(i)", Scalar(|s| shader::axis_of(s.b, BuiltIn::LocalInvocationId, s.args[0]))),
        96 => ("FlattenedThreadIdInGroup", "i()", Scalar(|s| built_in(s, BuiltIn::LocalInvocationIndex))),
        101 => ("MakeDouble", "d(ii)", Scalar(arithmetic::make_double)),
        102 => ("SplitDouble", "ii(d)", Members(|s| Ok(arithmetic::split_double(s)))),
        110 => ("WaveIsFirstLane", "b()", Scalar(|s| waves::directly(s, Core::GroupNonUniformElect))),
        111 => ("WaveGetLaneIndex", "i()", Scalar(|s| built_in(s, BuiltIn::SubgroupLocalInvocationId))),
        112 => ("WaveGetLaneCount", "i()", Scalar(|s| built_in(s, BuiltIn::SubgroupSize))),
        113 => ("WaveAnyTrue", "b(b)", Scalar(|s| waves::directly(s, Core::GroupNonUniformAny))),
        114 => ("WaveAllTrue", "b(b)", Scalar(|s| waves::directly(s, Core::GroupNonUniformAll))),
        115 => ("WaveActiveAllEqual", "b(T)hfdbsil", Scalar(|s| waves::directly(s, Core::GroupNonUniformAllEqual))),
        116 => ("WaveActiveBallot", "iiii(b)", Members(|s| Ok(waves::ballot(s)))),
        117 => ("WaveReadLaneAt", "T(Ti)hfdbsil", Scalar(|s| waves::directly(s, Core::GroupNonUniformShuffle))),
        118 => ("WaveReadLaneFirst", "T(T)hfdbsil", Scalar(|s| waves::directly(s, Core::GroupNonUniformBroadcastFirst))),
        119 => ("WaveActiveOp", "T(T##)hfdsil", Members(|s| waves::arithmetic(s, Reduce))),
        120 => ("WaveActiveBit", "T(T#)sil", Members(waves::bitwise)),
        121 => ("WavePrefixOp", "T(T##)hfdsil", Members(|s| waves::arithmetic(s, ExclusiveScan))),
        122 => ("QuadReadLaneAt", "T(Ti)hfdbsil", Scalar(waves::quad_lane)),
        123 => ("QuadOp", "T(T#)hfdbsil", Members(waves::quad_swap)),
        130 => ("LegacyF32ToF16", "i(f)", Scalar(arithmetic::pack_half)),
        131 => ("LegacyF16ToF32", "f(i)", Scalar(arithmetic::unpack_half)),
        135 => ("WaveAllBitCount", "i(b)", Scalar(|s| wave::count(s.b, Reduce, s.args[0]))),
        136 => ("WavePrefixBitCount", "i(b)", Scalar(|s| wave::count(s.b, ExclusiveScan, s.args[0]))),
        139 => ("RawBufferLoad", "TTTTi(Rii##)hfdsil", Members(buffers::load)),
        140 => ("RawBufferStore", "(WiiTTTT##)hfdsil", Members(buffers::store)),
        162 => ("Dot2AddHalf", "f(fhhhh)", Scalar(arithmetic::dot_of_halves)),
        163 => ("Dot4AddI8Packed", "i(iii)", Scalar(|s| bits::dot_of_bytes(s.b, s.args[0], [s.args[1], s.args[2]], true))),
        164 => ("Dot4AddU8Packed", "i(iii)", Scalar(|s| bits::dot_of_bytes(s.b, s.args[0], [s.args[1], s.args[2]], false))),
        165 => ("WaveMatch", "iiii(T)hfdbsil", Members(|s| Ok(waves::matching_lanes(s)))),
        166 => ("WaveMultiPrefixOp", "T(Tiiii##)hfdsil", Members(waves::partitioned_scan)),
        167 => ("WaveMultiPrefixBitCount", "i(biiii)", Scalar(waves::partitioned_count)),
        216 => ("AnnotateHandle", "H(H%)", Handle(Maker::Annotation)),
        217 => ("CreateHandleFromBinding", "H(%ib)", Handle(Maker::FromBinding)),
        218 => ("CreateHandleFromHeap", "H(i#b)", Handle(Maker::FromHeap)),
        219 => ("Unpack4x8", "TTTT(#i)si", Members(arithmetic::unpack_bytes)),
        220 => ("Pack4x8", "i(#TTTT)si", Members(arithmetic::pack_bytes)),
        221 => ("IsHelperLane", "b()", Scalar(|s| s.b.zero(Type::BOOL))),
        222 => ("QuadVote", "b(b#)", Members(waves::quad_vote)),
        223 => ("TextureGatherRaw", "TTTTi(RHffffii)sil", Members(textures::gather_raw)),
        224 => ("SampleCmpLevel", "TTTTi(RHffffiiiff)hf", Members(|s| textures::compare(s, Level::Given))),
        225 => ("TextureStoreSample", "(WiiiTTTT#i)hfsi", Members(|s| textures::store(s, 4, Some(s.args[9])))),
        244 => ("BarrierByMemoryType", "(##)", Members(|s| Ok(waves::barrier(s, 244)))),
        245 => ("BarrierByMemoryHandle", "(H#)", Members(|s| Ok(waves::barrier(s, 245)))),
        254 => ("SampleCmpGrad", "TTTTi(RHffffiiiffffffff)hf", Members(|s| textures::compare(s, Level::Gradients))),
        255 => ("SampleCmpBias", "TTTTi(RHffffiiifff)hf", Members(|s| textures::compare(s, Level::Bias))),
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

impl Operation {
    /// The letters of the result, of the operands and of the overloads.
    fn letters(&self) -> [&'static [u8]; 3] {
        let mut parts = self.signature.as_bytes().split(|letter| b"()".contains(letter));
        [(); 3].map(|()| parts.next().unwrap_or_default())
    }

    /// What it does with each handle among its operands. Handles come first.
    pub fn usages(&self, overload: Type) -> impl Iterator<Item = Usage> {
        let atomic = Usage::WRITTEN | Usage::ATOMIC;
        self.letters()[1].iter().map_while(move |letter| match letter {
            b'H' | b'R' => Some(Usage::NAMED),
            b'W' => Some(Usage::WRITTEN),
            b'A' if overload == Type::I64 => Some(atomic | Usage::WIDE_ATOMIC),
            b'A' => Some(atomic),
            b'C' => Some(Usage::COUNTED),
            _ => None,
        })
    }

    /// The overload of a call that fits the signature.
    pub fn check(&self, module: &Module<'_>, result: Type, args: &[Value]) -> Result<Type> {
        let [results, operands, overloads] = self.letters();
        let types = &module.types;
        let mut overload = None;
        let mut fits = |letter: u8, ty: Type| match letter {
            b'T' => *overload.get_or_insert(ty) == ty && overloads.iter().any(|&letter| scalar(letter) == Some(ty)),
            b'H' | b'R' | b'W' | b'A' | b'C' | b'%' => matches!(types[ty], TypeKind::Struct(_)),
            b'#' => matches!(types[ty], TypeKind::Int(..=32)),
            _ => scalar(letter) == Some(ty),
        };
        let fields = types.fields_of(result);
        let result_fits = match *results {
            [] => result == Type::VOID,
            [b'*'] => matches!(fields.len(), 2 | 4 | 8) && fields.iter().all(|&field| fits(b'T', types[field].ty)),
            [letter] => fits(letter, result),
            _ => fields.len() == results.len() && results.iter().zip(fields).all(|(&l, &f)| fits(l, types[f].ty)),
        };
        let operands_fit = args.len() == operands.len()
            && (operands.iter().zip(args))
                .all(|(&letter, &arg)| fits(letter, module.ty(arg)) && (letter != b'#' || module[arg].is_constant));
        if !(result_fits && operands_fit) {
            let message = format!("the call does not have the result and the operands of DXIL's {}", self.name);
            return Err(Fault::new(Code::InvalidIr, message));
        }
        Ok(overload.unwrap_or(Type::I32))
    }
}

fn scalar(letter: u8) -> Option<Type> {
    Some(match letter {
        b'b' => Type::BOOL,
        b's' => Type::I16,
        b'i' => Type::I32,
        b'l' => Type::I64,
        b'h' => Type::F16,
        b'f' => Type::F32,
        b'd' => Type::F64,
        _ => return None,
    })
}
