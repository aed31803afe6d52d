//! Variables of a run-time size, taken one after another from an array.

use super::{Array, Limit, trap_unless};
use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result, SUBJECT};
use crate::ir::{Access, Builder, Cast, Edit, Function, Module, Op, Place, Predicate, Type, Value};
use crate::legalize::report;
use crate::transform::slots;

pub fn is_dynamic(op: &Op<'_>) -> bool {
    matches!(op, Op::Alloca { count: Some(_), .. })
}

pub struct Arena {
    pub words: Array,
    /// Its size in bytes.
    pub limit: Limit,
    /// The most that one variable takes, of those that are only here because a loop makes them anew.
    pub fixed_bytes: u64,
    /// The variable that counts the bytes in use.
    top: Value,
}

impl Arena {
    /// One that will belong to `function`.
    pub fn new(module: &mut Module<'_>, function: Function) -> Self {
        let words = Array { function, address: slots::new(module, Type::I32), element: Type::I32, align: 16 };
        Self { words, limit: Limit::new(module, function), fixed_bytes: 1, top: slots::new(module, Type::I32) }
    }

    /// Has its function start with none of it in use.
    pub fn install(&self, module: &mut Module<'_>) {
        let clear = Op::Store { pointer: self.top, value: module.word(0), access: Access::aligned(4) };
        let clear = module.add_value(Type::VOID, clear, Place::NOWHERE);
        let entry = module[self.words.function].blocks[0];
        module[entry].insts.splice(..0, [self.top, clear]);
    }

    /// Takes the variables of `function` from here. If it `is_shared`, the function frees them when it returns.
    pub fn allocate_in(
        &mut self,
        module: &mut Module<'_>,
        function: Function,
        trap: Function,
        is_shared: bool,
        profile: &Profile<'_>,
    ) -> Result<()> {
        let can_report = report::can_report(module, profile);
        let word = Access::aligned(4);
        let mut first_top = None;
        module.edit(function, |b, inst| {
            if is_shared && first_top.is_none() {
                first_top = Some(b.load(Type::I32, self.top, word));
            }
            let is_call_to = |b: &Builder<'_, '_>, callee, name: &[u8]| {
                b.as_function(callee).is_some_and(|callee| b[callee].symbol.name.0.starts_with(name))
            };
            Ok(match b.op(inst) {
                Op::Alloca { count: Some(_), .. } if !can_report => {
                    let message = format!("{SUBJECT} has a size that is known only at run time");
                    let fault = Fault::new(Code::UnsupportedInstruction, message).at(b.place);
                    return Err(fault.help("a shader cannot report an overflow; give the array a fixed length"));
                }
                Op::Alloca { ty, count: Some(count), align } => {
                    let start = self.take(b, ty, count, align, trap);
                    Edit::Replace(self.pointer(b, start, inst))
                }
                Op::Call(call) if is_call_to(b, call.callee, b"llvm.stacksave") && b.types.is_pointer(b.ty(inst)) => {
                    let top = b.load(Type::I32, self.top, word);
                    Edit::Replace(self.pointer(b, top, inst))
                }
                Op::Call(call)
                    if let &[saved] = call.args
                        && is_call_to(b, call.callee, b"llvm.stackrestore")
                        && b.types.is_pointer(b.ty(saved)) =>
                {
                    let saved = b.cast(Cast::AddrSpace, saved, b.ty(self.words.address));
                    let [end, start] = [saved, self.words.address].map(|it| b.cast(Cast::PtrToInt, it, Type::I32));
                    let top = b.sub(end, start);
                    b.store(self.top, top, word);
                    Edit::Remove
                }
                Op::Return(_) if let Some(top) = first_top => {
                    b.store(self.top, top, word);
                    Edit::Keep
                }
                _ => Edit::Keep,
            })
        })
    }

    /// Returns the offset of `count` new elements of type `ty`.
    fn take(&mut self, b: &mut Builder<'_, '_>, ty: Type, count: Value, align: u32, trap: Function) -> Value {
        let size = b.types.size(ty).min(1 << 31);
        let align = align.clamp(4, 1 << 30);
        self.words.align = self.words.align.max(align);
        if matches!(b.op(count), Op::Freeze(one) if b[one].is_constant) {
            self.fixed_bytes = self.fixed_bytes.max(size.next_multiple_of(align.into()));
        }
        let top = b.load(Type::I32, self.top, Access::aligned(4));
        let padded = b.add(top, i64::from(align - 1));
        let start = b.and(padded, -i64::from(align));
        if size == 0 {
            return start;
        }
        // Dividing the room, and not multiplying the count, leaves nothing that could wrap.
        let is_inside = b.compare(Predicate::Ule, start, self.limit.value);
        let room = b.sub(self.limit.value, start);
        let most = b.udiv(room, size as i64);
        let wide = if b.types.bits(b.ty(count)) > 32 { b.ty(count) } else { Type::I32 };
        let [count, most] = [count, most].map(|number| b.zext_or_trunc(number, wide));
        let has_room = b.compare(Predicate::Ule, count, most);
        let fits = b.and(is_inside, has_room);
        trap_unless(b, fits, trap, b.function);
        let count = b.zext_or_trunc(count, Type::I32);
        let bytes = b.mul(count, size as i64);
        let end = b.add(start, bytes);
        b.store(self.top, end, Access::aligned(4));
        start
    }

    /// The address at `offset`, in the type of `inst`.
    fn pointer(&self, b: &mut Builder<'_, '_>, offset: Value, inst: Value) -> Value {
        let address = b.element_address(self.words.address, Type::I8, offset);
        b.cast(Cast::AddrSpace, address, b.ty(inst))
    }
}
