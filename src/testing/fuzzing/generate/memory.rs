//! Statements that touch memory.
//!
//! An *object* holds data only, and is accessed as any type at any offset. A *record* may hold
//! pointers, and is accessed through its own members.

use super::function::Body;
use super::types::VOID;
use super::types::{BOOL, Ty, Typed, WORD};
use super::{OBJECT, ROOM};

const LONG: Ty = Ty::Int(64);

impl Body<'_, '_> {
    pub fn add_local_object(&mut self) {
        let ty = self.g.object_type();
        let local = if self.g.choices.one_in(8) {
            let more = self.index_below(2);
            let count = self.binary("add", &more, &Typed::int(&more.ty, 1));
            self.emit(Ty::Pointer(0), format!("alloca {ty}, {count}, align 16"))
        } else {
            self.alloca(&ty, ", align 16")
        };
        self.add_object(&local);
    }

    /// Gives all of `object` a value, and puts it in scope.
    pub fn add_object(&mut self, object: &Typed) {
        let length = Typed::int(&LONG, OBJECT.into());
        if self.g.choices.one_in(2) {
            let table = Typed::new(Ty::Pointer(2), format!("@{}.table", self.g.name));
            self.transfer("memcpy", object, &table, &length, 16);
        } else {
            let byte = Typed::int(&Ty::Int(8), self.g.choices.below(3).into());
            self.transfer("memset", object, &byte, &length, 16);
        }
        self.add_pointers_into(object);
    }

    pub fn add_pointers_into(&mut self, object: &Typed) {
        self.pool.push(object.clone());
        if self.g.choices.one_in(2) {
            let row = self.index_below((OBJECT - ROOM) / 16 + 1);
            let inner = self.emit(object.ty.clone(), format!("getelementptr inbounds [4 x i32], {object}, {row}"));
            self.pool.push(inner);
        }
    }

    /// A pointer into the constant table, or a generic one.
    pub fn new_pointer(&mut self, space: u32) -> Typed {
        if space == 2 {
            let name = self.g.name;
            let offset = 16 * self.g.choices.below((OBJECT - ROOM) / 16);
            return Typed::new(
                Ty::Pointer(2),
                format!("getelementptr (i8, ptr addrspace(2) @{name}.table, i64 {offset})"),
            );
        }
        let named = Ty::Pointer(self.g.choices.pick(&[1, 0, 3]));
        let named = self.value(&named);
        self.cast("addrspacecast", &named, &Ty::Pointer(space))
    }

    fn any_pointer(&mut self, is_written: bool) -> Typed {
        let spaces = [1, 0, 1, 0, 3, 4, 2];
        let space = self.g.choices.pick(&spaces[..spaces.len() - usize::from(is_written)]);
        self.value(&Ty::Pointer(space))
    }

    /// An address after `base` with room for `bytes`, at a multiple of `step`, which is a power of two.
    fn address(&mut self, base: &Typed, bytes: u32, step: u32) -> Typed {
        let places = (ROOM - bytes) / step + 1;
        let scale = format!("[{step} x i8]");
        let scale = self.g.in_memory.iter().find(|ty| ty.bytes() == step).map_or(scale, Ty::to_string);
        let indices = match self.g.choices.below(5) {
            4 => return self.biased_address(base, &scale, step, places),
            0 => return base.clone(),
            1 => format!("i8, {base}, i64 {}", step * self.g.choices.below(places)),
            2 => format!("{scale}, {base}, {}", self.index_below(places)),
            _ => {
                let end = self.emit(base.ty.clone(), format!("getelementptr {scale}, {base}, i64 {}", places - 1));
                let back = self.index_below(places);
                format!("{scale}, {end}, {}", self.binary("sub", &Typed::int(&WORD, 0), &back))
            }
        };
        self.emit(base.ty.clone(), format!("getelementptr inbounds {indices}"))
    }

    /// One of `places` elements, by an index and a constant that are both large, and cancel.
    fn biased_address(&mut self, base: &Typed, element: &str, step: u32, places: u32) -> Typed {
        let bias = self.g.choices.pick(&[1_700_000_000, 0x4000_0000, -0x3F80_0000, 0x7FFF_FF00, -0x7FFF_FFFF, 70_000]);
        let index = self.index_below(places);
        let mut biased = self.binary("add", &index, &Typed::int(&WORD, bias));
        // As if it came from the host.
        for _ in 0..2 {
            biased = self.binary("xor", &biased, &Typed::int(&WORD, 0x5555));
        }
        let step_by = |this: &mut Self, base: &Typed, element: &str, index: &Typed| {
            this.emit(base.ty.clone(), format!("getelementptr {element}, {base}, {index}"))
        };
        let back = Typed::int(&LONG, -bias * i128::from(step));
        match self.g.choices.below(3) {
            0 => {
                let index = self.binary("add", &biased, &Typed::int(&WORD, -bias));
                step_by(self, base, element, &index)
            }
            1 => {
                let far = step_by(self, base, element, &biased);
                step_by(self, &far, "i8", &back)
            }
            _ => {
                let far = step_by(self, base, "i8", &back);
                step_by(self, &far, element, &biased)
            }
        }
    }

    /// A type, and the operands that follow it in a load or a store.
    fn access(&mut self, is_written: bool) -> (Ty, String) {
        let ty = self.g.choices.pick(&self.g.in_memory);
        let base = self.any_pointer(is_written);
        let is_unaligned = self.g.in_memory.len() > 2 && self.g.choices.one_in(6);
        let step = if is_unaligned { self.g.choices.pick(&[1, 2, 4]) } else { ty.bytes().next_power_of_two() };
        let address = self.address(&base, ty.bytes(), step);
        (ty, format!("{address}, align {}", step.min(16)))
    }

    pub fn load(&mut self) -> Typed {
        let (ty, operands) = self.access(false);
        self.emit(ty.clone(), format!("load {ty}, {operands}"))
    }

    pub fn store(&mut self) {
        let (ty, operands) = self.access(true);
        let value = self.value(&ty);
        self.line(format!("store {value}, {operands}"));
    }

    /// What a program can learn from addresses without depending on where its objects lie.
    pub fn inspect_pointer(&mut self) -> Typed {
        let base = self.any_pointer(false);
        let [near, far] = [(); 2].map(|()| self.address(&base, 8, 4));
        let [start, end] = [&near, &far].map(|pointer| self.cast("ptrtoint", pointer, &LONG));
        match self.g.choices.below(5) {
            0 => self.binary("sub", &end, &start),
            1 => self.binary("and", &end, &Typed::int(&LONG, 15)),
            2 => self.emit(BOOL, format!("icmp ult {near}, {}", far.name)),
            3 => {
                let condition = self.value(&BOOL);
                let maybe = self.emit(base.ty.clone(), format!("select {condition}, {near}, {} null", base.ty));
                self.emit(BOOL, format!("icmp eq {maybe}, null"))
            }
            _ => {
                let next = self.binary("add", &start, &Typed::int(&LONG, 4));
                let pointer = self.cast("inttoptr", &next, &base.ty);
                self.emit(WORD, format!("load i32, {pointer}, align 4"))
            }
        }
    }

    /// `memmove` or `memset`, of a length that may be known only at run time.
    pub fn bulk(&mut self) {
        let align = self.g.choices.pick(&[4, 16, 1, 2]);
        let most = align * (1 + self.g.choices.below(32 / align));
        let length = if self.g.choices.one_in(3) { self.index_below(most + 1) } else { Typed::int(&WORD, most.into()) };
        let [to, from] = [true, false].map(|is_written| {
            let base = self.any_pointer(is_written);
            self.address(&base, most, align)
        });
        // Such a program is also translated with the promise that its buffers are distinct.
        let (name, source) = if self.g.choices.one_in(3) || self.g.is_aliased {
            ("memset", self.value(&Ty::Int(8)))
        } else {
            ("memmove", from)
        };
        self.transfer(name, &to, &source, &length, align);
    }

    fn transfer(&mut self, name: &str, to: &Typed, source: &Typed, length: &Typed, align: u32) {
        let [to, source] = [to, source].map(|operand| match operand.ty {
            Ty::Pointer(_) => Typed::new(operand.ty.clone(), format!("align {align} {}", operand.name)),
            _ => operand.clone(),
        });
        let overloads: &[&Ty] =
            if name == "memset" { &[&to.ty, &length.ty] } else { &[&to.ty, &source.ty, &length.ty] };
        self.intrinsic(name, overloads, VOID, &[&to, &source, length, &Typed::int(&BOOL, 0)]);
    }

    pub fn add_record(&mut self) {
        let ty = match self.records.last() {
            Some((_, ty)) if self.g.choices.one_in(2) => ty.clone(),
            _ => Ty::Struct((0..=self.g.choices.below(3)).map(|_| self.g.any_type(2)).collect()),
        };
        let record = self.alloca(&ty, "");
        let value = self.value(&ty);
        self.line(format!("store {value}, {record}"));
        self.records.push((record, ty));
    }

    /// Reads, and perhaps first writes, a member of a record that may be chosen at run time.
    pub fn use_record(&mut self) -> Typed {
        if self.records.is_empty() {
            return self.load();
        }
        let [(mut address, mut ty), (other, other_type)] = [(); 2].map(|()| self.g.choices.pick(&self.records));
        if ty == other_type && address.name != other.name {
            if self.g.choices.one_in(2) {
                let size = Typed::new(LONG, format!("ptrtoint (ptr getelementptr ({ty}, ptr null, i64 1) to i64)"));
                self.transfer("memcpy", &address, &other, &size, 1);
            } else {
                let condition = self.value(&BOOL);
                address = self.emit(address.ty.clone(), format!("select {condition}, {address}, {other}"));
            }
        }
        while ty.is_aggregate() && !self.g.choices.one_in(5) {
            let members = ty.members();
            let position = self.g.choices.below(members.len() as u32);
            let is_dynamic = matches!(ty, Ty::Array(..)) && self.g.choices.one_in(2);
            let index =
                if is_dynamic { self.index_below(members.len() as u32) } else { Typed::int(&WORD, position.into()) };
            address = self.emit(address.ty.clone(), format!("getelementptr inbounds {ty}, {address}, i32 0, {index}"));
            ty = members[position as usize].clone();
        }
        if self.g.choices.one_in(2) {
            let value = self.value(&ty);
            self.line(format!("store {value}, {address}"));
            return value;
        }
        self.emit(ty.clone(), format!("load {ty}, {address}"))
    }

    /// Hands a value to the next thread across barriers, or else runs an atomic operation.
    pub fn synchronize(&mut self) -> Typed {
        let ty = Ty::Int(self.g.choices.pick(&[32, 8, 16]));
        let value = self.value(&ty);
        let Some(thread) = self.thread.clone() else {
            let space = Ty::Pointer(self.g.choices.pick(&[1, 3]));
            let base = self.value(&space);
            let address = self.address(&base, ty.bytes(), ty.bytes());
            let op = self.g.choices.pick(&["add", "xchg", "umax", "min", "nand", "uinc_wrap"]);
            return self.emit(ty, format!("atomicrmw {op} {address}, {value} monotonic"));
        };
        let next = self.binary("add", &thread, &Typed::int(&LONG, 1));
        let next = self.binary("and", &next, &Typed::int(&LONG, 3));
        let mailbox = format!("getelementptr {ty}, ptr addrspace(3) @{}.mailbox", self.g.name);
        let [to, from] = [next, thread].map(|slot| self.emit(Ty::Pointer(3), format!("{mailbox}, {slot}")));
        self.line(format!("store {value}, {to}"));
        self.builtin(VOID, "_Z7barrierj", 1);
        let received = self.emit(ty.clone(), format!("load {ty}, {from}"));
        self.builtin(VOID, "_Z7barrierj", 1);
        received
    }
}
