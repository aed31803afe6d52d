//! Typed buffers. clang takes the address of a texel, which no image has, and loads and stores there.
//!
//! Such an address is taken apart into an image, an index and a byte offset within the texel. Where
//! addresses merge, the parts do. If they may be into images of several types, or into memory, a tag
//! goes with them, and each access chooses by it.

use cranelift_entity::EntityRef;
use rspirv::spirv::{Dim, Op as Core};

use super::intrinsics::{Intrinsic, Intrinsics};
use super::retype;
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::dialect::direct3d::shader::image::{self, ImageInstruction};
use crate::ir::{Builder, Call, Cast, Edit, Function, Handle, Image, Map, Module, Offset, Op, Predicate};
use crate::ir::{Type, TypeKind, Value};
use crate::rules::legalize::node::{Node, Origin};
use crate::rules::legalize::texels::TexelAddresses;
use crate::transform::dead_code;

/// A type of typed buffer.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Texels {
    image: Image,
    /// The type of a component as the shader sees it.
    component: Type,
    /// The bytes of a whole texel, where the input says.
    size: Option<u64>,
}

/// A bit for each type of typed buffer that an address may be into, and [`MEMORY`].
type Targets = u64;
const MEMORY: Targets = 1 << 63;

// The parts of an address. There is one image for each type of typed buffer.
const TAG: usize = 0;
const INDEX: usize = 1;
const OFFSET: usize = 2;
const IMAGES: usize = 3;

pub fn lower(
    module: &mut Module<'_>,
    function: Function,
    intrinsics: &Intrinsics,
    profile: &Profile<'_>,
) -> Result<()> {
    let mut addresses = Addresses::find(module, function, intrinsics, profile)?;
    module.edit(function, |b, inst| match intrinsics.called_by(b, inst) {
        Some((intrinsic, call)) => addresses.lower_call(b, inst, intrinsic, call),
        None => addresses.lower(b, inst),
    })?;
    addresses.fill_phis(module);
    dead_code::remove(module, function);
    Ok(())
}

struct Addresses {
    kinds: Vec<Texels>,
    /// For each address that may be a texel's.
    targets: Map<Value, Targets>,
    parts: Map<Value, Vec<Value>>,
    /// The parts of an address into memory.
    no_parts: Vec<Value>,
    phis: Vec<Value>,
}

impl Addresses {
    fn find(
        module: &mut Module<'_>,
        function: Function,
        intrinsics: &Intrinsics,
        profile: &Profile<'_>,
    ) -> Result<Self> {
        let node = |value: Value| Node::new(value.index());
        let mut kinds = Vec::new();
        let mut rules = TexelAddresses::default();
        for inst in module.insts(function).collect::<Vec<_>>() {
            if let Some((Intrinsic::Pointer, call)) = intrinsics.called_by(module, inst) {
                let texels = Texels::of(module, inst, call)?;
                let kind = kinds.iter().position(|&known| known == texels).unwrap_or(kinds.len());
                kinds.extend((kind == kinds.len()).then_some(texels));
                if kinds.len() >= Targets::BITS as usize {
                    return Err(Fault::new(Code::Limit, "the shader has more than 63 types of typed buffer"));
                }
                rules.root.push((node(inst), Origin::new(kind)));
            }
            for_each_source(module, inst, |source| {
                rules.edge.push((node(source), node(inst)));
                let mut is_derived = matches!(intrinsics.called_by(module, source), Some((Intrinsic::Pointer, _)));
                for_each_source(module, source, |_| is_derived = true);
                if !is_derived && !module.is_undefined(source) {
                    rules.root.push((node(source), Origin::from_u32(MEMORY.ilog2())));
                }
            });
        }
        rules.typed_buffer.extend((0..kinds.len()).map(|kind| (Origin::new(kind),)));
        rules.run();
        profile.report(module, &rules);

        let mut targets = Map::<Value, Targets>::default();
        for (address, origin) in rules.taken_apart {
            *targets.entry(Value::new(address.index())).or_default() |= 1 << origin.index();
        }
        let mut no_parts = vec![module.word(MEMORY.ilog2()), module.word(0), module.word(0)];
        for texels in &kinds {
            let ty = module.types.handle_type(Handle::Image(texels.image));
            no_parts.push(module.undef(ty));
        }
        Ok(Self { kinds, targets, parts: Map::default(), no_parts, phis: Vec::new() })
    }

    fn parts(&self, address: Value) -> &[Value] {
        self.parts.get(&address).unwrap_or(&self.no_parts)
    }

    fn lower_call(
        &mut self,
        b: &mut Builder<'_, '_>,
        inst: Value,
        intrinsic: Intrinsic,
        call: &Call<'_>,
    ) -> Result<Edit> {
        let texels = Texels::of(b, inst, call)?;
        let args = call.args;
        let zero = b.word(0);
        match intrinsic {
            Intrinsic::Pointer => {
                let kind = self.targets[&inst].ilog2();
                let mut parts = self.no_parts.clone();
                parts[TAG] = b.word(kind);
                parts[INDEX] = args[1];
                parts[IMAGES + kind as usize] = args[0];
                self.parts.insert(inst, parts);
                // What stays is the address as a pointer into memory, which it is not.
                let nowhere = b.arena.alloc(Offset { bytes: 0, terms: &[], source: Type::I8, target: Type::I8 });
                b[inst].op = Op::Address { base: b.module.undef(b.module.ty(inst)), offset: nowhere };
                Ok(Edit::Keep)
            }
            Intrinsic::Length => Ok(Edit::Replace(image::query(b, Type::I32, Core::ImageQuerySize, &[args[0].into()]))),
            Intrinsic::LoadTexel => texels.load(b, [args[0], args[1], zero], b.ty(inst)).map(Edit::Replace),
            Intrinsic::StoreTexel => {
                Texels { size: Some(0), ..texels }.store(b, [args[0], args[1], zero], args[2]).map(|()| Edit::Remove)
            }
            _ => Err(wrong_resource(b, inst)),
        }
    }

    fn lower(&mut self, b: &mut Builder<'_, '_>, inst: Value) -> Result<Edit> {
        let is_texel = |address| self.targets.contains_key(&address);
        let parts = match b.op(inst) {
            Op::Load { pointer, .. } if is_texel(pointer) => {
                return Ok(Edit::Replace(self.access(b, inst, pointer, self.targets[&pointer])?[0]));
            }
            Op::Store { pointer, value, .. } if is_texel(pointer) && !is_texel(value) => {
                return self.access(b, inst, pointer, self.targets[&pointer]).map(|_| Edit::Remove);
            }
            op if !is_texel(inst) => {
                let mut escapes = false;
                op.for_each_operand(|operand| escapes |= is_texel(operand));
                let message = "the address of a texel can only be loaded from and stored to";
                return if escapes {
                    Err(Fault::new(Code::UnsupportedInstruction, message).at(b.place))
                } else {
                    Ok(Edit::Keep)
                };
            }
            Op::Address { base, offset } => {
                let mut parts = self.parts(base).to_vec();
                parts[OFFSET] = offset.terms.iter().fold(b.add(parts[OFFSET], offset.bytes), |sum, term| {
                    let index = b.sext_or_trunc(term.index, Type::I32);
                    let scaled = b.mul(index, term.scale);
                    b.add(sum, scaled)
                });
                parts
            }
            Op::Select { condition, then, otherwise } => {
                let pairs = self.parts(then).iter().zip(self.parts(otherwise));
                pairs.map(|(&then, &otherwise)| b.select(condition, then, otherwise)).collect()
            }
            Op::Cast { value, .. } => self.parts(value).to_vec(),
            _ => {
                self.phis.push(inst);
                self.no_parts.iter().map(|&part| b.phi(b.ty(part), &[])).collect()
            }
        };
        self.parts.insert(inst, parts);
        Ok(Edit::Keep)
    }

    fn fill_phis(&self, module: &mut Module<'_>) {
        for &phi in &self.phis {
            let Op::Phi(arms) = module.op(phi) else { continue };
            for (position, &part) in self.parts(phi).iter().enumerate() {
                let arms = arms.iter().map(|&(block, address)| (block, self.parts(address)[position]));
                module[part].op = Op::Phi(module.arena.alloc_slice_fill_iter(arms));
            }
        }
    }

    /// Repeats the load or the store `inst` for each of `targets`. The result is what a load gives.
    fn access(&self, b: &mut Builder<'_, '_>, inst: Value, address: Value, targets: Targets) -> Result<Vec<Value>> {
        let parts = self.parts(address);
        let kind = targets.trailing_zeros() as usize;
        let others = targets & (targets - 1);
        if others != 0 {
            let is_this = b.compare(Predicate::Eq, parts[TAG], kind as i64);
            let mut this = Ok(());
            let mut other = Ok(());
            let merged = b.if_else(
                is_this,
                |b| self.access(b, inst, address, 1 << kind).map_err(|fault| this = Err(fault)).unwrap_or_default(),
                |b| self.access(b, inst, address, others).map_err(|fault| other = Err(fault)).unwrap_or_default(),
            );
            return this.and(other).map(|()| merged);
        }
        let texel = || [parts[IMAGES + kind], parts[INDEX], parts[OFFSET]];
        match (self.kinds.get(kind), b.op(inst)) {
            (Some(texels), Op::Store { value, .. }) => texels.store(b, texel(), value).map(|()| Vec::new()),
            (Some(texels), _) => Ok(vec![texels.load(b, texel(), b.ty(inst))?]),
            (None, op) => {
                let repeated = b.push(b.ty(inst), op);
                Ok(if b.ty(inst) == Type::VOID { Vec::new() } else { vec![repeated] })
            }
        }
    }
}

/// Visits the addresses that the address `inst` is made from.
fn for_each_source(module: &Module<'_>, inst: Value, mut visit: impl FnMut(Value)) {
    match module.op(inst) {
        _ if !module.types.is_pointer(module.ty(inst)) => {}
        Op::Address { base: source, .. } | Op::Cast { op: Cast::AddrSpace, value: source } => visit(source),
        Op::Select { then, otherwise, .. } => [then, otherwise].into_iter().for_each(visit),
        Op::Phi(arms) => arms.iter().for_each(|arm| visit(arm.1)),
        _ => {}
    }
}

fn wrong_resource(module: &Module<'_>, call: Value) -> Fault {
    Fault::new(Code::UnsupportedInstruction, "the call does not take this kind of resource").at(module[call].place)
}

impl Texels {
    /// Of the first operand of the call `inst`.
    fn of(module: &mut Module<'_>, inst: Value, call: &Call<'_>) -> Result<Self> {
        let handle = module.types.signature(call.signature).1.first().copied();
        let image = handle.and_then(|handle| retype::image(&mut module.types, handle));
        let (component, image) =
            image.filter(|image| image.1.dim == Dim::DimBuffer).ok_or_else(|| wrong_resource(module, inst))?;
        Ok(Self { image, component, size: call.attributes.result.int("dereferenceable") })
    }

    /// The `ty` at a byte offset in a texel.
    fn load(self, b: &mut Builder<'_, '_>, [handle, index, offset]: [Value; 3], ty: Type) -> Result<Value> {
        let first = self.first_lane(b, offset, ty)?;
        let texel = self.read(b, handle, index);
        let count = b.types.lanes(ty).unwrap_or(1);
        let component = |ordinal| {
            let lane = b.add(first, i64::from(ordinal));
            b.push(self.component, Op::ExtractLane { vector: texel, lane })
        };
        let lanes: Vec<Value> = (0..count).map(component).collect();
        let whole = b.module.types.like(ty, self.component);
        let value = if whole == self.component { lanes[0] } else { b.composite(whole, &lanes) };
        Ok(b.bitcast(value, ty))
    }

    /// Stores at a byte offset in a texel. To store a part of one, the rest is read first.
    fn store(self, b: &mut Builder<'_, '_>, [handle, index, offset]: [Value; 3], value: Value) -> Result<()> {
        let ty = b.ty(value);
        if !image::is_storage(self.image) {
            return Err(Fault::new(Code::InvalidIr, "the store is to a typed buffer that is read-only").at(b.place));
        }
        let first = self.first_lane(b, offset, ty)?;
        let four = b.types.vector(self.component, 4);
        let is_whole = b.as_bits(first) == Some(0) && b.types.store_size(ty) >= self.size.unwrap_or(b.types.size(four));
        let mut texel = if is_whole { b.zero(four) } else { self.read(b, handle, index) };
        let whole = b.module.types.like(ty, self.component);
        let components = b.bitcast(value, whole);
        if whole == four {
            texel = components;
        } else {
            for (ordinal, value) in (0..).zip(b.lanes_of(components)) {
                let lane = b.add(first, ordinal);
                texel = b.push(four, Op::InsertLane { vector: texel, lane, value });
            }
        }
        let widen = match b.types[self.image.sampled_type] {
            TypeKind::Float(_) => Cast::FpExt,
            TypeKind::SignedInt(_) => Cast::SExt,
            _ => Cast::ZExt,
        };
        let (signless, exact) = self.texel_types(b);
        let wide = b.cast(widen, texel, signless);
        let texel = b.bitcast(wide, exact);
        ImageInstruction::new(Core::ImageWrite, handle.into(), &[index, texel]).emit(b, Type::VOID);
        Ok(())
    }

    /// The four components, as the shader sees them.
    fn read(self, b: &mut Builder<'_, '_>, handle: Value, index: Value) -> Value {
        let (signless, exact) = self.texel_types(b);
        let four = b.types.vector(self.component, 4);
        let texel = ImageInstruction::read(self.image, handle, index).emit(b, exact);
        let wide = b.bitcast(texel, signless);
        b.cast(if b.types.float(four).is_some() { Cast::FpTrunc } else { Cast::Trunc }, wide, four)
    }

    /// The type of a texel in arithmetic, and in an image instruction.
    fn texel_types(self, b: &mut Builder<'_, '_>) -> (Type, Type) {
        let exact = self.image.sampled_type;
        let signless = b.types.int_bits(exact).map_or(exact, |bits| b.types.int(bits));
        (b.types.vector(signless, 4), b.types.vector(exact, 4))
    }

    /// The component at which an access of `ty` starts.
    fn first_lane(self, b: &mut Builder<'_, '_>, offset: Value, ty: Type) -> Result<Value> {
        let types = &b.types;
        let size = b.types.store_size(self.component).max(1);
        let is_number = types.int_bits(ty).is_some() || types.float(ty).is_some();
        let fits = |offset: u64| offset.is_multiple_of(size) && offset + types.store_size(ty) <= 4 * size;
        if !is_number
            || types.bits(types.scalar(ty)) != types.bits(self.component)
            || !fits(b.as_bits(offset).unwrap_or(0))
        {
            let message = "a typed buffer is accessed in pieces other than its components";
            return Err(Fault::new(Code::UnsupportedInstruction, message).at(b.place));
        }
        Ok(b.udiv(offset, size as i64))
    }
}
