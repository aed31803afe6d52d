//! Statements that compute, and values of any type on demand.

use super::function::{Body, Signature};
use super::types::VOID;
use super::types::{BOOL, Ty, Typed, WORD, list};

impl Body<'_, '_> {
    pub fn statement(&mut self) {
        let ty = self.g.choices.pick(&self.g.palette);
        let result = match self.g.choices.below(if self.thread.is_some() { 31 } else { 27 }) {
            0..6 if let Some(addresses) = self.g.addresses.clone().filter(|_| self.is_kernel) => {
                self.observe_addresses(&addresses)
            }
            0..3 if let Some(own) = self.recursions.pop() => self.recurse(&own),
            0..3 | 22..25 => self.arithmetic(&ty),
            25 => self.rounding(),
            26 | 27 => return self.check(),
            3 | 4 => self.integer_intrinsic(&ty),
            5 => self.reshape(&ty),
            6 => self.floats(&ty),
            7 | 8 => self.choose(),
            9 => self.take_apart(),
            10 => self.call(),
            11..14 => self.load(),
            14..17 => return self.store(),
            17 => self.use_record(),
            18 => return self.bulk(),
            19 => self.inspect_pointer(),
            20 => {
                let ty = self.g.any_type(1);
                let value = self.value(&ty);
                self.emit(ty, format!("freeze {value}"))
            }
            _ => self.synchronize(),
        };
        self.keep(result);
    }

    /// A value in scope that `fits`, and more likely a recent one.
    pub fn find(&mut self, fits: impl Fn(&Ty) -> bool) -> Option<Typed> {
        let found: Vec<&Typed> = self.pool.iter().rev().filter(|value| fits(&value.ty)).take(12).collect();
        (!found.is_empty()).then(|| self.g.choices.pick(&found).clone())
    }

    pub fn value(&mut self, ty: &Ty) -> Typed {
        if (matches!(ty, Ty::Pointer(0 | 1 | 3)) || !self.g.choices.one_in(4))
            && let Some(found) = self.find(|other| other == ty)
        {
            return found;
        }
        match ty {
            Ty::Pointer(space) => self.new_pointer(*space),
            Ty::Float(bits) => {
                let bits = self.value(&Ty::Int(*bits));
                self.cast("bitcast", &bits, ty)
            }
            Ty::Int(bits) => match self.find(|other| matches!(other, Ty::Int(2..))) {
                Some(other) if !self.g.choices.one_in(3) => {
                    let extension = self.g.choices.pick(&["zext", "sext"]);
                    self.resize(&other, ty, extension)
                }
                _ => Typed::int(
                    ty,
                    (self.g.choices.pick(&[1i128, -1, 0, 77]) << self.g.choices.below(*bits.min(&120))) - 1,
                ),
            },
            _ => (0..).zip(ty.members()).fold(Typed::new(ty.clone(), "poison"), |whole, (position, member)| {
                let member = self.value(&member);
                self.insert(&whole, &member, position)
            }),
        }
    }

    fn insert(&mut self, whole: &Typed, member: &Typed, position: u32) -> Typed {
        let (op, index) = if whole.ty.is_aggregate() { ("insertvalue", "") } else { ("insertelement", "i32 ") };
        self.emit(whole.ty.clone(), format!("{op} {whole}, {member}, {index}{position}"))
    }

    fn extract_any(&mut self, whole: &Typed) -> Typed {
        let (op, index) = if whole.ty.is_aggregate() { ("extractvalue", "") } else { ("extractelement", "i32 ") };
        let members = whole.ty.members();
        let position = self.g.choices.below(members.len() as u32);
        self.emit(members[position as usize].clone(), format!("{op} {whole}, {index}{position}"))
    }

    pub fn binary(&mut self, op: &str, left: &Typed, right: &Typed) -> Typed {
        self.emit(left.ty.clone(), format!("{op} {left}, {}", right.name))
    }

    pub fn cast(&mut self, op: &str, value: &Typed, ty: &Ty) -> Typed {
        if value.ty == *ty { value.clone() } else { self.emit(ty.clone(), format!("{op} {value} to {ty}")) }
    }

    pub fn resize(&mut self, value: &Typed, ty: &Ty, extension: &str) -> Typed {
        self.cast(if ty.bits() < value.ty.bits() { "trunc" } else { extension }, value, ty)
    }

    fn compare(&mut self, predicate: &str, left: &Typed, right: &Typed) -> Typed {
        self.emit(left.ty.with(BOOL), format!("icmp {predicate} {left}, {}", right.name))
    }

    fn select(&mut self, condition: &Typed, then: &Typed, otherwise: &Typed) -> Typed {
        self.emit(then.ty.clone(), format!("select {condition}, {then}, {otherwise}"))
    }

    /// Calls `llvm.name`, which is overloaded on `overloads`.
    pub fn intrinsic(&mut self, name: &str, overloads: &[&Ty], result: Ty, args: &[&Typed]) -> Typed {
        let suffix: String = overloads.iter().map(|ty| format!(".{}", ty.mangled())).collect();
        let callee =
            format!("{} @llvm.{name}{suffix}", if result == VOID { "void".into() } else { result.to_string() });
        self.g.declarations.insert(format!("{callee}({})", list(args.iter().map(|arg| &arg.ty))));
        self.emit_call(result, format!("call {callee}({})", list(args)))
    }

    /// An `i32` that depends on some of `value`, unless that is a pointer.
    pub fn word_of(&mut self, value: &Typed) -> Option<Typed> {
        let part = match &value.ty {
            Ty::Pointer(_) => return None,
            Ty::Int(..=32) => return Some(self.resize(value, &WORD, "zext")),
            Ty::Int(bits) => {
                let high = self.binary("lshr", value, &Typed::int(&value.ty, (bits / 2).into()));
                let folded = self.binary("xor", value, &high);
                self.resize(&folded, &Ty::Int(bits.div_ceil(2)), "zext")
            }
            Ty::Float(bits) => self.cast("bitcast", value, &Ty::Int(*bits)),
            Ty::Vector(element, _) if element.is_integer() && self.g.choices.one_in(2) => {
                let reduction = self.g.choices.pick(&["add", "xor", "umax", "smin"]);
                self.intrinsic(&format!("vector.reduce.{reduction}"), &[&value.ty], (**element).clone(), &[value])
            }
            _ => self.extract_any(value),
        };
        self.word_of(&part)
    }

    /// An `i32` below `bound` that is known only at run time.
    pub fn index_below(&mut self, bound: u32) -> Typed {
        let any = self.value(&WORD);
        self.binary("urem", &any, &Typed::int(&WORD, bound.into()))
    }

    fn arithmetic(&mut self, ty: &Ty) -> Typed {
        let left = self.value(ty);
        let mut right = self.value(ty);
        let bits = ty.scalar().bits();
        let operators =
            ["add", "xor", "sub", "mul", "and", "or", "shl", "lshr", "ashr", "udiv", "sdiv", "urem", "srem"];
        // Long division is a loop, of which lavapipe allows only so many rounds.
        let op = self.g.choices.pick(
            &operators[..if bits == 1 {
                6
            } else if ty.bits() > 128 {
                9
            } else {
                13
            }],
        );
        if op.contains("sh") {
            right = self.binary("urem", &right, &Typed::int(ty, bits.into()));
        } else if op.contains("div") || op.contains("rem") {
            let next = self.binary("add", &right, &Typed::int(ty, 1));
            let is_unsafe = self.compare("ult", &next, &Typed::int(ty, 2));
            right = self.select(&is_unsafe, &Typed::int(ty, 3), &right);
        }
        self.binary(op, &left, &right)
    }

    fn integer_intrinsic(&mut self, ty: &Ty) -> Typed {
        let [x, y, z] = [(); 3].map(|()| self.value(ty));
        let never_poison = Typed::int(&BOOL, 0);
        let (names, args): (&[&str], &[&Typed]) = match self.g.choices.below(5) {
            0 => (&["smin", "umax", "uadd.sat", "sadd.sat", "usub.sat", "ssub.sat"], &[&x, &y]),
            1 if ty.scalar().bits().is_multiple_of(16) => (&["bswap", "ctpop", "bitreverse"], &[&x]),
            1 | 2 => (&["ctlz", "cttz", "abs"], &[&x, &never_poison]),
            3 => (&["fshl", "fshr"], &[&x, &y, &z]),
            _ => (&["uadd.with.overflow", "ssub.with.overflow", "umul.with.overflow", "smul.with.overflow"], &[&x, &y]),
        };
        let name = self.g.choices.pick(names);
        let result = if name.ends_with("overflow") { Ty::Struct(vec![ty.clone(), ty.with(BOOL)]) } else { ty.clone() };
        self.intrinsic(name, &[ty], result, args)
    }

    /// The same bits or the same lanes in another arrangement.
    fn reshape(&mut self, ty: &Ty) -> Typed {
        let value = self.value(ty);
        let other = self.value(ty);
        let lanes = ty.members().len() as u32;
        match self.g.choices.below(if lanes == 0 { 2 } else { 5 }) {
            0 => {
                let widths = [8, 32, 16, 1, 24, ty.bits()].into_iter();
                let widths =
                    widths.filter(|&width| ty.bits().is_multiple_of(width) && ty.bits() / width <= 32 && width <= 256);
                let width = self.g.choices.pick(&widths.chain([ty.scalar().bits()]).collect::<Vec<_>>());
                let lanes = ty.bits() / width;
                self.cast(
                    "bitcast",
                    &value,
                    &if lanes == 1 { Ty::Int(width) } else { Ty::Vector(Ty::Int(width).into(), lanes) },
                )
            }
            1 => {
                let bits = self.g.choices.pick(&[32, 1, 8, 13, 64]);
                let extension = self.g.choices.pick(&["sext", "zext"]);
                self.resize(&value, &ty.with(Ty::Int(bits)), extension)
            }
            2 => {
                let count = self.g.choices.pick(&[lanes, 4, 3, 7]);
                let mask = list((0..count).map(|_| format!("i32 {}", self.g.choices.below(2 * lanes))));
                let result = Ty::Vector(ty.scalar().clone().into(), count);
                self.emit(result, format!("shufflevector {value}, {other}, <{count} x i32> <{mask}>"))
            }
            _ => {
                let from = self.index_below(lanes);
                let to = self.index_below(lanes);
                let lane = self.emit(ty.scalar().clone(), format!("extractelement {other}, {from}"));
                self.emit(ty.clone(), format!("insertelement {value}, {lane}, {to}"))
            }
        }
    }

    /// One operation on floats small enough to be exact.
    fn floats(&mut self, ty: &Ty) -> Typed {
        let float = ty.with(Ty::Float(self.g.choices.pick(&[32, 64])));
        let [left, right] = [(); 2].map(|()| {
            let any = self.value(ty);
            let small = self.resize(&any, &ty.with(Ty::Int(11)), "zext");
            self.cast("sitofp", &small, &float)
        });
        let flags = self.g.choices.pick(&["", "contract", "fast", "reassoc nsz"]);
        let result = match self.g.choices.pick(&["fadd", "fsub", "fmul", "minimum", "fused"]) {
            "fused" => {
                let mut operands = [self.binary(&format!("fmul {flags}"), &left, &right), left];
                operands.rotate_left(self.g.choices.below(2) as usize);
                let op = self.g.choices.pick(&["fadd", "fsub"]);
                self.binary(&format!("{op} {flags}"), &operands[0], &operands[1])
            }
            "minimum" => self.intrinsic("minimum", &[&float], float.clone(), &[&left, &right]),
            op => self.binary(&format!("{op} {flags}"), &left, &right),
        };
        let conversion = self.g.choices.pick(&["fptosi.sat", "fptoui.sat"]);
        self.intrinsic(conversion, &[ty, &float], ty.clone(), &[&result])
    }

    /// Operations that round, and that would cancel if they did not.
    fn rounding(&mut self) -> Typed {
        let single = Ty::Float(32);
        let double = Ty::Float(64);
        let any = self.value(&WORD);
        let scrambled = self.binary("mul", &any, &Typed::int(&WORD, 0x2545_F491));
        let number = self.binary("ashr", &scrambled, &Typed::int(&WORD, 2));
        let float = self.cast("sitofp", &number, &single);
        let fraction = self.binary("fmul", &float, &Typed::new(single.clone(), "0x3E20000000000000"));
        let result = match self.g.choices.below(4) {
            0 => return self.cast("fptosi", &float, &WORD),
            1 => {
                let whole = self.cast("fptosi", &fraction, &WORD);
                self.cast("sitofp", &whole, &single)
            }
            2 => {
                let exact = self.cast("sitofp", &number, &double);
                let high = self.cast("fptrunc", &exact, &single);
                let high = self.cast("fpext", &high, &double);
                self.binary("fsub", &exact, &high)
            }
            _ => {
                let large = Typed::new(single, "12582912.0");
                let sum = self.binary("fadd contract", &fraction, &large);
                self.binary("fsub contract", &sum, &large)
            }
        };
        self.cast("bitcast", &result, &Ty::Int(result.ty.bits()))
    }

    fn condition(&mut self) -> Typed {
        // On Vulkan, the addresses of two arguments differ even if they are one buffer.
        let ty = Some(self.g.any_type(0).scalar().clone()).filter(|ty| !(self.g.is_aliased && ty.has_pointer()));
        let ty = ty.unwrap_or(WORD);
        let left = self.value(&ty);
        let right = self.value(&ty);
        let predicates = ["eq", "ne", "ult", "slt", "sge", "ugt"];
        let predicate = self.g.choices.pick(&predicates[..if ty.has_pointer() { 2 } else { 6 }]);
        self.compare(predicate, &left, &right)
    }

    fn choose(&mut self) -> Typed {
        let ty = self.g.any_type(2);
        let then = self.value(&ty);
        let otherwise = self.value(&ty);
        let condition = if ty.is_integer() && self.g.choices.one_in(2) {
            self.compare("slt", &then, &otherwise)
        } else {
            self.condition()
        };
        self.select(&condition, &then, &otherwise)
    }

    fn take_apart(&mut self) -> Typed {
        let Some(whole) = self.find(Ty::is_aggregate) else { return self.choose() };
        if !self.g.choices.one_in(3) {
            return self.extract_any(&whole);
        }
        let position = self.g.choices.below(whole.ty.members().len() as u32);
        let member = self.value(&whole.ty.members()[position as usize]);
        self.insert(&whole, &member, position)
    }

    /// Calls a helper, perhaps through a pointer that may also be another of the same signature.
    fn call(&mut self) -> Typed {
        if self.g.functions.is_empty() {
            return self.choose();
        }
        let [first, second] = [(); 2].map(|()| self.g.choices.pick(&self.g.functions));
        let mut callee = Typed::new(Ty::Pointer(0), &first.name);
        let is_alike = (&first.result, &first.params, first.copies) == (&second.result, &second.params, second.copies);
        if first.name != second.name && is_alike {
            let condition = self.condition();
            callee = self.select(&condition, &callee, &Typed::new(Ty::Pointer(0), second.name));
        }
        self.call_through(&callee.name, &first)
    }

    pub fn call_through(&mut self, callee: &str, signature: &Signature) -> Typed {
        let args: Vec<Typed> = signature.params.iter().map(|ty| self.value(ty)).collect();
        self.emit(
            signature.result.clone(),
            format!("call spir_func {} {callee}({})", signature.result, signature.list(&args)),
        )
    }
}
