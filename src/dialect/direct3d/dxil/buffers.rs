//! Raw, structured and constant buffers, as loads and stores at byte addresses.
//!
//! Components are loaded and stored one by one: only those that the shader uses may be touched, or
//! the last element would reach past the end. Operations that typed buffers share go on to
//! [`super::textures`].

use rspirv::spirv::Op as Core;
use smallvec::{SmallVec, smallvec};

use super::resource::Kind;
use super::site::{Members, Site};
use super::textures;
use crate::diagnostic::Result;
use crate::dialect::direct3d::shader;
use crate::dialect::direct3d::shader::interface::ROW;
use crate::ir::{Access, Cast, Flags, Offset, Op, Operand, Predicate, Term, Type, Value};

/// Where the components of one access lie.
struct Components {
    buffer: Value,
    bytes: i64,
    terms: SmallVec<[Term; 2]>,
    /// The type that each has in memory.
    ty: Type,
    align: u32,
}

impl Components {
    /// At the start of the first operand's buffer. `align` is the most that the operation promises.
    fn new(s: &mut Site<'_, '_, '_>, align: u32) -> Self {
        let ty = match s.overload {
            Type::F16 if !s.has_16_bit_types => Type::F32,
            Type::I16 if !s.has_16_bit_types => Type::I32,
            ty => ty,
        };
        let align = align.min(s.b.types.store_size(ty) as u32);
        Self { buffer: s.descriptor(0), bytes: 0, terms: SmallVec::new(), ty, align }
    }

    /// Where the coordinates at `position` and the next point in a raw or a structured buffer.
    fn at_coordinates(s: &mut Site<'_, '_, '_>, position: usize, align: u32) -> Result<Self> {
        let mut components = Self::new(s, align);
        let first = s.or_zero(position);
        let second = s.or_zero(position + 1);
        match s.kind() {
            Kind::Raw => components.add_bytes(s, first),
            Kind::Structured { stride } => {
                let index = shader::without_wrap(s.b, first, stride.into());
                components.add(s, index, stride);
                components.add_bytes(s, second);
            }
            _ => return Err(s.wrong_resource()),
        }
        Ok(components)
    }

    fn add(&mut self, s: &Site<'_, '_, '_>, index: Value, scale: u32) {
        self.align = Access::aligned(self.align).at(scale.into()).align;
        match s.b.as_bits(index) {
            Some(index) => self.bytes = self.bytes.wrapping_add((index * u64::from(scale)) as i64),
            None => self.terms.push(Term { index, scale: scale.into() }),
        }
    }

    /// Direct3D ignores the bits of a byte offset that are below the alignment.
    fn add_bytes(&mut self, s: &mut Site<'_, '_, '_>, bytes: Value) {
        let units = s.b.lshr(bytes, i64::from(self.align.ilog2()));
        self.add(s, units, self.align);
    }

    fn address(&self, s: &mut Site<'_, '_, '_>, component: u32) -> Value {
        let bytes = self.bytes.wrapping_add(i64::from(component) * s.b.types.store_size(self.ty) as i64);
        let offset =
            Offset { bytes, terms: s.b.arena.alloc_slice_copy(&self.terms), source: Type::I8, target: Type::I8 };
        let address = Op::Address { base: self.buffer, offset: s.b.arena.alloc(offset) };
        s.b.push_flagged(s.b.ty(self.buffer), address, Flags::NO_UNSIGNED_WRAP)
    }

    fn load(&self, s: &mut Site<'_, '_, '_>, component: u32) -> Value {
        let pointer = self.address(s, component);
        let value = s.b.load(self.ty, pointer, Access::aligned(self.align));
        s.b.cast(if self.ty == Type::F32 { Cast::FpTrunc } else { Cast::Trunc }, value, s.overload)
    }

    fn load_wanted(&self, s: &mut Site<'_, '_, '_>, count: u32) -> Members {
        (0..count).map(|member| if s.wants(member) { self.load(s, member) } else { s.b.undef(s.overload) }).collect()
    }

    /// DXIL does not say whether a minimum-precision integer is signed. Its low 16 bits are right either way.
    fn store(&self, s: &mut Site<'_, '_, '_>, component: u32, value: Value) {
        let pointer = self.address(s, component);
        let value = s.b.cast(if self.ty == Type::F32 { Cast::FpExt } else { Cast::SExt }, value, self.ty);
        s.b.store(pointer, value, Access::aligned(self.align));
    }
}

/// What a load or a store may assume: even 64-bit values need only stand at a multiple of a word.
const WORD: u32 = 4;

pub fn load(s: &mut Site<'_, '_, '_>) -> Result<Members> {
    if let Kind::Texels { .. } = s.kind() {
        return textures::load_from_buffer(s);
    }
    let mut members = Components::at_coordinates(s, 1, WORD)?.load_wanted(s, 4);
    members.push(s.b.word(textures::MAPPED));
    Ok(members)
}

pub fn store(s: &mut Site<'_, '_, '_>) -> Result<Members> {
    if let Kind::Texels { .. } = s.kind() {
        return textures::store_to_buffer(s);
    }
    let components = Components::at_coordinates(s, 1, WORD)?;
    let mask = s.number(7);
    for component in (0..4).filter(|component| mask >> component & 1 != 0) {
        components.store(s, component, s.args[3 + component as usize]);
    }
    Ok(Members::new())
}

pub fn load_constant(s: &mut Site<'_, '_, '_>) -> Result<Members> {
    let (mut components, rows) = constants(s)?;
    let offset = Clamped::new(s, s.args[1], rows * i64::from(ROW));
    components.add_bytes(s, offset.index);
    let value = components.load(s, 0);
    Ok(smallvec![offset.or_zero(s, value)])
}

pub fn load_row(s: &mut Site<'_, '_, '_>) -> Result<Members> {
    let (mut components, rows) = constants(s)?;
    let count = s.b.types.member_count(s.result);
    if count * s.b.types.store_size(components.ty) != u64::from(ROW) {
        return Err(s.invalid("does not load one row of 16 bytes"));
    }
    let row = Clamped::new(s, s.args[1], rows);
    components.add(s, row.index, ROW);
    let members = components.load_wanted(s, count as u32);
    Ok(members.into_iter().map(|member| row.or_zero(s, member)).collect())
}

/// The start of a constant buffer, and how many rows it has.
fn constants(s: &mut Site<'_, '_, '_>) -> Result<(Components, i64)> {
    let Kind::Constants { size } = s.kind() else { return Err(s.wrong_resource()) };
    Ok((Components::new(s, ROW), size.div_ceil(ROW).max(1).into()))
}

/// An index into a constant buffer. Past the end Direct3D reads 0, and Vulkan's robust access does not help,
/// because the array has its length in the module.
struct Clamped {
    index: Value,
    is_inside: Value,
}

impl Clamped {
    fn new(s: &mut Site<'_, '_, '_>, index: Value, count: i64) -> Self {
        let is_inside = s.b.compare(Predicate::Ult, index, count.min(u32::MAX.into()));
        Self { index: s.b.select(is_inside, index, 0), is_inside }
    }

    fn or_zero(&self, s: &mut Site<'_, '_, '_>, loaded: Value) -> Value {
        if s.b.is_undefined(loaded) { loaded } else { s.b.select(self.is_inside, loaded, 0) }
    }
}

pub fn dimensions(s: &mut Site<'_, '_, '_>) -> Result<Members> {
    let stride = match s.kind() {
        Kind::Raw => 1,
        Kind::Structured { stride } => stride,
        _ => return textures::dimensions(s),
    };
    let buffer = s.descriptor(0);
    let zero = s.b.word(0);
    let bytes = s.b.push(Type::I32, Op::BufferSize(buffer));
    Ok(smallvec![s.b.udiv(bytes, i64::from(stride)), zero, zero, zero])
}

pub fn update_counter(s: &mut Site<'_, '_, '_>) -> Result<Members> {
    let (Kind::Structured { .. }, Some(counter)) = (s.kind(), s.resource(0).counter) else {
        return Err(s.wrong_resource());
    };
    let counter = s.element(0, counter);
    let is_up = s.number(1) == 1;
    Ok(smallvec![shader::step_counter(s.b, counter, is_up)])
}

pub fn atomic(s: &mut Site<'_, '_, '_>) -> Result<Members> {
    use Core::{AtomicAnd, AtomicExchange, AtomicIAdd, AtomicOr, AtomicXor};
    use Core::{AtomicSMax, AtomicSMin, AtomicUMax, AtomicUMin};
    let opcodes =
        [AtomicIAdd, AtomicAnd, AtomicOr, AtomicXor, AtomicSMin, AtomicSMax, AtomicUMin, AtomicUMax, AtomicExchange];
    atomic_at(s, 2, s.choice(1, &opcodes)?, &[s.args[5]])
}

pub fn compare_exchange(s: &mut Site<'_, '_, '_>) -> Result<Members> {
    atomic_at(s, 1, Core::AtomicCompareExchange, &[s.args[5], s.args[4]])
}

fn atomic_at(s: &mut Site<'_, '_, '_>, coordinates: usize, opcode: Core, values: &[Value]) -> Result<Members> {
    if let Kind::Texels { .. } = s.kind() {
        return textures::atomic(s, coordinates, opcode, values);
    }
    let pointer = Components::at_coordinates(s, coordinates, 2 * WORD)?.address(s, 0);
    Ok(smallvec![shader::atomic(s.b, opcode, Operand::Pointer { pointer, pointee: s.overload }, values)])
}
