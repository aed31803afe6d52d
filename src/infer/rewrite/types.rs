//! Builds the typed pointer types that a solution describes.

use cranelift_entity::SecondaryMap;

use crate::datalog::var::Var;
use crate::infer::solve::Solution;
use crate::ir::{Map, Type, TypeKind, Types, map_with_capacity};

/// How many pointers may lead to one another in one type. A longer chain starts again at bytes.
const MOST_STARS: u32 = 16;

/// How deeply function types may nest in one another, and how many pointers one may mention in all.
const MOST_NESTED_FUNCTIONS: u32 = 4;
const MOST_FUNCTION_STARS: u32 = 1024;

/// The complete pointee of each variable.
pub struct Pointees<'s> {
    solution: &'s Solution,
    built: SecondaryMap<Var, State>,
    /// By an opaque pointer and a pointee, which is cheaper to hash than what a type is.
    typed: Map<(Type, Type), Type>,
    open_functions: u32,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Unseen,
    /// Waits for the pointee of the pointers that it holds.
    Open,
    Built {
        pointee: Type,
        stars: u32,
        /// How many pointers its function types mention.
        within: u32,
    },
}

impl State {
    fn mentioned(self) -> u32 {
        if let Self::Built { stars, within, .. } = self { stars + within } else { 0 }
    }
}

const BYTES: State = State::Built { pointee: Type::I8, stars: 0, within: 0 };

impl<'s> Pointees<'s> {
    pub fn new(solution: &'s Solution) -> Self {
        Self { solution, built: SecondaryMap::new(), typed: map_with_capacity(14), open_functions: 0 }
    }

    /// `ty` with its opaque pointer, or those of its array, typed as `var` says. Without one they point at bytes.
    pub fn complete(&mut self, types: &mut Types<'_>, ty: Type, var: Option<Var>) -> Type {
        match types[ty] {
            _ if !types.has_pointer(ty) => ty,
            TypeKind::Pointer { space, pointee: None } => {
                if let Some(handle) = var.and_then(|var| self.solution.answers[var].handle.expand()) {
                    return handle;
                }
                let key = (ty, var.map_or(Type::I8, |var| self.pointee(types, var)));
                *self.typed.entry(key).or_insert_with(|| types.pointer_to(space, key.1))
            }
            TypeKind::Array { element, length } => {
                let element = self.complete(types, element, var);
                types.array(element, length)
            }
            TypeKind::Vector { element, lanes } => {
                let element = self.complete(types, element, None);
                types.vector(element, lanes)
            }
            TypeKind::Function { .. } => self.function(types, ty, None).0,
            _ => ty,
        }
    }

    /// A function type with the pointers that `address` says it has, and how many stars that takes.
    fn function(&mut self, types: &mut Types<'_>, ty: Type, address: Option<Var>) -> (Type, u32) {
        let TypeKind::Function { result, params, variadic } = types[ty] else { return (ty, 0) };
        let key = address.and_then(|var| self.solution.answers[var].function.expand());
        let key = key.filter(|_| self.open_functions < MOST_NESTED_FUNCTIONS);
        self.open_functions += 1;
        let mut parts = Vec::new();
        let mut stars = 0;
        for (position, &part) in (0..).zip([result].iter().chain(params)) {
            let var = key.and_then(|key| self.solution.function_parts.get(&(key, position)).copied());
            let var = var.filter(|_| stars < MOST_FUNCTION_STARS);
            parts.push(self.complete(types, part, var));
            stars += var.map_or(0, |var| self.built[var].mentioned());
        }
        self.open_functions -= 1;
        (types.function(parts[0], &parts[1..], variadic), stars)
    }

    /// The type of an object whose address has the variable `address`.
    pub fn content(&mut self, types: &mut Types<'_>, ty: Type, address: Option<Var>) -> Type {
        if matches!(types[ty], TypeKind::Function { .. }) {
            return self.function(types, ty, address).0;
        }
        self.complete(types, ty, address.and_then(|var| self.solution.answers[var].content.expand()))
    }

    fn pointee(&mut self, types: &mut Types<'_>, var: Var) -> Type {
        if self.built[var] == State::Unseen {
            self.build(types, var);
        }
        if let State::Built { pointee, .. } = self.built[var] { pointee } else { Type::I8 }
    }

    /// Walks down the pointers that `var` holds, and builds their types on the way back.
    fn build(&mut self, types: &mut Types<'_>, var: Var) {
        let solution = self.solution;
        let shape = |var: Var| solution.answers[var].pointee.expand().unwrap_or(Type::I8);
        let held = |types: &Types<'_>, var: Var| {
            solution.answers[var].content.expand().filter(|_| types.is_pointer(types.decay(shape(var))))
        };
        let mut chain = smallvec::SmallVec::<[Var; 4]>::new();
        let mut next = Some(var);
        while let Some(var) = next.filter(|&var| self.built[var] == State::Unseen) {
            self.built[var] = State::Open;
            chain.push(var);
            next = held(types, var);
        }
        // A pointer that holds itself has no finite type.
        if let Some(start) = next.and_then(|next| chain.iter().position(|&var| var == next)) {
            chain.drain(start..).for_each(|var| self.built[var] = BYTES);
        }
        for var in chain.into_iter().rev() {
            let inner = held(types, var);
            self.built[var] = match inner.map_or(BYTES, |inner| self.built[inner]) {
                _ if matches!(types[shape(var)], TypeKind::Function { .. }) => {
                    let (pointee, within) = self.function(types, shape(var), Some(var));
                    State::Built { pointee, stars: 1, within }
                }
                State::Built { stars: stars @ ..MOST_STARS, within, .. } => {
                    State::Built { pointee: self.complete(types, shape(var), inner), stars: stars + 1, within }
                }
                _ => BYTES,
            };
        }
    }
}

/// A field's type as SPIR-V can declare it. A struct that reaches itself needs its pointer announced ahead, which only
/// a pointer to a struct can be, so one to an array of such structs points at the first.
pub fn announceable(types: &mut Types<'_>, ty: Type) -> Type {
    match types[ty] {
        TypeKind::Pointer { space, pointee: Some(pointee) } if types.has_pointer(pointee) => {
            let first = types.decay(pointee);
            let pointee = if types.is_aggregate(first) { first } else { announceable(types, pointee) };
            types.pointer_to(space, pointee)
        }
        TypeKind::Array { element, length } if types.has_pointer(ty) => {
            let element = announceable(types, element);
            types.array(element, length)
        }
        _ => ty,
    }
}
