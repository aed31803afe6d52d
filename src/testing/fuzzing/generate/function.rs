//! Functions and their control flow.
//!
//! Each block leads to the next and to any others. Fuel that each block burns ends every loop.
//! Variables cross blocks through phis or through locals, and other values by dominance.

use std::fmt::Write;

use super::types::VOID;
use super::types::{BOOL, Ty, Typed, WORD, list};
use super::{Generator, OBJECT, ROOM};

#[derive(Clone)]
pub struct Signature {
    pub name: String,
    pub result: Ty,
    pub params: Vec<Ty>,
    /// Whether the private pointer among the parameters is `byval`.
    pub copies: bool,
}

impl Signature {
    /// `values` as the parameters or as the arguments of a call.
    pub fn list(&self, values: &[Typed]) -> String {
        let mut values = values.to_vec();
        if self.copies {
            values[1].name = format!("byval([{ROOM} x i8]) align 16 {}", values[1].name);
        }
        list(values)
    }
}

/// The positions of the variables that every function has.
const FUEL: usize = 0;
/// A digest of what has been computed, which ends up in memory.
const DIGEST: usize = 1;
/// A pseudo-random number that is the same in all threads.
const DICE: usize = 2;

pub struct Body<'b, 'g> {
    pub g: &'b mut Generator<'g>,
    code: String,
    count: u32,
    /// The values that are in scope.
    pub pool: Vec<Typed>,
    /// Locals that are only accessed as their own types, each with that type.
    pub records: Vec<(Typed, Ty)>,
    variables: Vec<Typed>,
    /// The label of the block that the next instruction goes to.
    label: String,
    /// The thread's index, in a kernel with barriers.
    pub thread: Option<Typed>,
    pub is_kernel: bool,
    /// The helper that this is, once for each further call that it may make to itself.
    pub recursions: Vec<Signature>,
}

impl<'b, 'g> Body<'b, 'g> {
    fn new(g: &'b mut Generator<'g>, pool: Vec<Typed>) -> Self {
        let code = Default::default();
        let records = Default::default();
        let variables = Default::default();
        Self {
            g,
            code,
            count: 0,
            pool,
            records,
            variables,
            label: label(0),
            thread: None,
            is_kernel: false,
            recursions: Vec::new(),
        }
    }

    pub fn helper(g: &'b mut Generator<'g>) {
        let name = format!("@{}.{}", g.name, g.functions.len());
        let signature = match g.functions.last().cloned() {
            Some(last) if g.choices.one_in(3) => Signature { name, ..last },
            _ => {
                let mut params = [1, 0, 3].map(Ty::Pointer).to_vec();
                params.extend((0..g.choices.below(4)).map(|_| g.any_type(2)));
                // Its low bits are how deep the function may still recurse.
                params.push(WORD);
                let result = g.any_type(2);
                Signature { name, copies: !result.has_pointer() && g.choices.one_in(4), result, params }
            }
        };
        let params = (0..).zip(&signature.params).map(|(position, ty)| Typed::new(ty.clone(), format!("%p{position}")));
        let params: Vec<Typed> = params.collect();
        let inlining = g.choices.pick(&["", " noinline"]);
        let mut body = Self::new(g, params.clone());
        let is_recursive = body.g.choices.one_in(3);
        body.recursions = vec![signature.clone(); 2 * usize::from(is_recursive)];
        // A pointer to a local must not be returned.
        if !signature.result.has_pointer() && body.g.choices.one_in(2) {
            body.add_local_object();
        }
        body.blocks(&params[0]);
        if let Some(own) = body.recursions.pop() {
            let result = body.recurse(&own);
            body.pool.push(result);
        }
        let result = body.value(&signature.result);
        let Signature { name, result: ty, .. } = &signature;
        let header = format!("define internal spir_func {ty} {name}({}){inlining}", signature.list(&params));
        _ = write!(body.g.definitions, "{header} {{\nentry:\n{}  ret {result}\n}}\n\n", body.code);
        if is_recursive {
            let arguments = signature.list(&params);
            let call = format!("%r = call spir_func {ty} {name}({arguments})\n  ret {ty} %r");
            _ = write!(
                body.g.definitions,
                "define internal spir_func {ty} {name}.again({arguments}) {{\n  {call}\n}}\n\n"
            );
            body.g.is_recursive = true;
        }
        body.g.functions.push(signature);
    }

    /// Calls the function itself, directly, through another, or through a pointer to either, unless it is too deep.
    pub fn recurse(&mut self, own: &Signature) -> Typed {
        let depth = Typed::new(WORD, format!("%p{}", own.params.len() - 1));
        let depth = self.binary("and", &depth, &Typed::int(&WORD, 3));
        let goes_on = self.emit(BOOL, format!("icmp ne {depth}, 0"));
        let otherwise = self.value(&own.result);
        let mut args = Vec::from_iter(own.params[..own.params.len() - 1].iter().map(|ty| self.value(ty)));
        args.push(self.binary("sub", &depth, &Typed::int(&WORD, 1)));
        let [direct, mutual] = ["", ".again"].map(|suffix| Typed::new(Ty::Pointer(0), format!("{}{suffix}", own.name)));
        let callee = match self.g.choices.below(3) {
            0 => direct,
            1 => mutual,
            _ => {
                let condition = self.value(&BOOL);
                self.emit(Ty::Pointer(0), format!("select {condition}, {direct}, {mutual}"))
            }
        };
        let [deeper, after] = [(); 2].map(|()| self.fresh(BOOL).name);
        self.line(format!("br {goes_on}, label {deeper}, label {after}\n{}:", &deeper[1..]));
        let result = self
            .emit(own.result.clone(), format!("call spir_func {} {}({})", own.result, callee.name, own.list(&args)));
        self.line(format!("br label {after}\n{}:", &after[1..]));
        let before = std::mem::replace(&mut self.label, after);
        self.emit(
            own.result.clone(),
            format!("phi {} [ {}, {before} ], [ {}, {deeper} ]", own.result, otherwise.name, result.name),
        )
    }

    pub fn kernel(g: &'b mut Generator<'g>) {
        let name = g.name;
        let threads = g.threads;
        let params = ["%x", "%y"].map(|name| Typed::new(Ty::Pointer(1), name));
        let mut body = Self::new(g, Vec::new());
        body.is_kernel = true;
        let mut roots = params.to_vec();
        roots.push(Typed::new(Ty::Pointer(3), format!("@{name}.shared")));
        if threads > 1 {
            let thread = body.builtin(Ty::Int(64), "_Z12get_local_idj", 0);
            for root in &mut roots {
                *root = body.emit(root.ty.clone(), format!("getelementptr [{OBJECT} x i8], {root}, {thread}"));
            }
            body.thread = Some(thread);
        }
        roots[..2].iter().for_each(|buffer| body.add_pointers_into(buffer));
        body.add_object(&roots[2]);
        for _ in 0..=body.g.choices.below(2) {
            body.add_local_object();
        }
        body.blocks(&roots[1]);
        let more = if body.g.addresses.is_some() { ", ptr addrspace(1) %z, ptr addrspace(1) %links" } else { "" };
        let header = format!("define spir_kernel void @{name}({}{more}) convergent", list(&params));
        _ = write!(body.g.definitions, "{header} {{\nentry:\n{}  ret void\n}}\n\n", body.code);
    }

    /// Appends an instruction with a result, which is not put in scope.
    pub fn emit(&mut self, ty: Ty, instruction: String) -> Typed {
        let value = self.fresh(ty);
        self.line(format!("{} = {instruction}", value.name));
        value
    }

    fn fresh(&mut self, ty: Ty) -> Typed {
        self.count += 1;
        Typed::new(ty, format!("%v{}", self.count))
    }

    pub fn line(&mut self, instruction: String) {
        _ = writeln!(self.code, "  {instruction}");
    }

    /// A local of `ty`, at the top of the function.
    pub fn alloca(&mut self, ty: &Ty, attributes: &str) -> Typed {
        let local = self.fresh(Ty::Pointer(0));
        self.code.insert_str(0, &format!("  {} = alloca {ty}{attributes}\n", local.name));
        local
    }

    /// Calls an OpenCL builtin that takes one `uint`. A `result` without members stands for `void`.
    pub fn builtin(&mut self, result: Ty, name: &str, argument: u32) -> Typed {
        let ty = if result.bits() == 0 { "void".into() } else { result.to_string() };
        self.g.declarations.insert(format!("spir_func {ty} @{name}(i32) convergent"));
        self.emit_call(result, format!("call spir_func {ty} @{name}(i32 {argument})"))
    }

    pub fn emit_call(&mut self, result: Ty, call: String) -> Typed {
        if result.bits() > 0 {
            return self.emit(result, call);
        }
        self.line(call);
        Typed::new(result, "poison")
    }

    /// Puts `value` in scope, and makes the outcome depend on it.
    pub fn keep(&mut self, value: Typed) {
        if let Some(word) = self.word_of(&value) {
            let scrambled = self.binary("mul", &self.variables[DIGEST].clone(), &Typed::int(&WORD, 31));
            self.variables[DIGEST] = self.binary("add", &scrambled, &word);
        }
        self.pool.push(value);
    }

    /// A check that ends in a trap. It fails only in a program that may trap.
    pub fn check(&mut self) {
        let any = self.binary("lshr", &self.variables[DIGEST].clone(), &Typed::int(&WORD, 3));
        let remainder = self.binary("urem", &any, &Typed::int(&WORD, 11));
        let holds = self.emit(BOOL, format!("icmp ult {remainder}, {}", if self.g.may_trap { 10 } else { 11 }));
        let [failed, passed] = [(); 2].map(|()| self.fresh(BOOL).name);
        self.line(format!("br {holds}, label {passed}, label {failed}\n{}:", &failed[1..]));
        self.intrinsic("trap", &[], VOID, &[]);
        self.line(format!("unreachable\n{}:", &passed[1..]));
        self.label = passed;
    }

    /// Appends all blocks up to the last one's terminator, which leave the digest at `output`.
    fn blocks(&mut self, output: &Typed) {
        let dice = self.g.choices.below(256).into();
        self.variables = [24, 0, dice].map(|number| Typed::int(&WORD, number)).to_vec();
        for _ in 0..3 {
            let loaded = self.load();
            self.keep(loaded);
        }
        for _ in 0..self.g.choices.below(3) {
            self.add_record();
        }
        for _ in 0..self.g.choices.below(5) {
            let ty = self.g.any_type(2);
            let value = self.value(&ty);
            self.variables.push(value);
        }
        let locals = self.g.choices.one_in(3).then(|| self.variables.clone());
        let locals = locals.map(|variables| variables.iter().map(|it| self.alloca(&it.ty, "")).collect::<Vec<_>>());

        let successors = self.graph();
        let dominators = dominators(&successors);
        let mut scopes = Vec::<Vec<Typed>>::new();
        let mut phis = Vec::new();
        let mut outgoing = Vec::new();
        for (block, targets) in successors.iter().enumerate() {
            if block > 0 {
                _ = writeln!(self.code, "b{block}:\n#{block}#");
                self.label = label(block);
                self.pool = scopes[(dominators[block] ^ 1 << block).ilog2() as usize].clone();
                for position in 0..self.variables.len() {
                    let ty = self.variables[position].ty.clone();
                    self.variables[position] = match &locals {
                        Some(locals) => self.emit(ty.clone(), format!("load {ty}, {}", locals[position])),
                        None => self.fresh(ty),
                    };
                }
                phis.push((block, if locals.is_none() { self.variables.clone() } else { Vec::new() }));
                self.variables.clone().into_iter().skip(DICE + 1).for_each(|variable| self.keep(variable));
            }
            for _ in 0..self.g.choices.below(12) {
                self.statement();
            }
            if !targets.is_empty() {
                self.leave_block(targets, locals.as_deref());
            }
            outgoing.push((self.variables.clone(), self.label.clone()));
            scopes.push(self.pool.clone());
        }
        // Each function calls the one before it, so that all of them run.
        if let Some(previous) = self.g.functions.last().cloned() {
            let result = self.call_through(&previous.name, &previous);
            self.keep(result);
        }
        let earlier = self.emit(WORD, format!("load i32, {output}, align 4"));
        self.keep(earlier);
        self.line(format!("store {}, {output}, align 4", self.variables[DIGEST]));

        for (block, variables) in phis {
            let edges =
                successors.iter().enumerate().flat_map(|(from, targets)| targets.iter().map(move |&to| (from, to)));
            let sources: Vec<usize> = edges.filter(|edge| edge.1 == block).map(|edge| edge.0).collect();
            let lines = variables.iter().enumerate().map(|(position, phi)| {
                let arms = sources
                    .iter()
                    .map(|&from| format!("[ {}, {} ]", outgoing[from].0[position].name, outgoing[from].1));
                format!("  {} = phi {} {}\n", phi.name, phi.ty, list(arms))
            });
            self.code = self.code.replace(&format!("#{block}#\n"), &lines.collect::<String>());
        }
    }

    /// The successors of each block. The first is the next block, so all are reached.
    fn graph(&mut self) -> Vec<Vec<usize>> {
        let choices = &mut self.g.choices;
        let last = 1 + self.g.threads.min(2) * 4;
        let last = choices.below(last + 2) as usize;
        let targets = |block| {
            let others = if block == last { return Vec::new() } else { choices.pick(&[0, 1, 1, 1, 2, 3]) };
            [block + 1].into_iter().chain((0..others).map(|_| 1 + choices.below(last as u32) as usize)).collect()
        };
        (0..=last).map(targets).collect()
    }

    fn leave_block(&mut self, targets: &[usize], locals: Option<&[Typed]>) {
        for position in DICE + 1..self.variables.len() {
            if self.g.choices.one_in(2) {
                self.variables[position] = self.value(&self.variables[position].ty.clone());
            }
        }
        let word = |number| Typed::int(&WORD, number);
        self.variables[FUEL] = self.binary("sub", &self.variables[FUEL].clone(), &word(1));
        let rolled = self.binary("mul", &self.variables[DICE].clone(), &word(1_103_515_245));
        self.variables[DICE] = self.binary("add", &rolled, &word(12345));
        for (local, variable) in locals.unwrap_or_default().iter().zip(self.variables.clone()) {
            self.line(format!("store {variable}, {local}"));
        }
        if let [next] = *targets {
            return self.line(format!("br label {}", label(next)));
        }

        // Threads that meet at barriers must all take one way.
        let source = self.variables[if self.thread.is_some() { DICE } else { DIGEST }].clone();
        let shifted = self.binary("lshr", &source, &word(9));
        let way = self.binary("urem", &shifted, &word(targets.len() as i128));
        let has_fuel = self.emit(BOOL, format!("icmp sgt {}, 0", self.variables[FUEL]));
        let way = self.emit(WORD, format!("select {has_fuel}, {way}, i32 0"));
        if let [next, other] = *targets {
            let goes_on = self.emit(BOOL, format!("icmp eq {way}, 0"));
            return self.line(format!("br {goes_on}, label {}, label {}", label(next), label(other)));
        }
        let selector = Ty::Int(self.g.choices.pick(&[32, 3, 64, 8]));
        let way = self.resize(&way, &selector, "zext");
        let cases = (1..).zip(&targets[1..]).map(|(case, &to)| format!(" {selector} {case}, label {}", label(to)));
        self.line(format!("switch {way}, label {} [{} ]", label(targets[0]), cases.collect::<String>()));
    }
}

fn label(block: usize) -> String {
    if block == 0 { "%entry".into() } else { format!("%b{block}") }
}

/// The blocks that dominate each block, as a mask. They all come before it.
fn dominators(successors: &[Vec<usize>]) -> Vec<u32> {
    let mut masks = vec![u32::MAX; successors.len()];
    masks[0] = 1;
    for _ in successors {
        for (from, targets) in successors.iter().enumerate() {
            targets.iter().for_each(|&to| masks[to] &= masks[from] | 1 << to);
        }
    }
    masks
}
