//! The variables that origins become, each made when it is first accessed.

mod initializer;
mod shared;

use cranelift_entity::{EntityRef, SecondaryMap};

pub use self::shared::BANK;
use self::shared::Shared;
use super::dispatch::At;
use crate::backend::vulkan::abi::Interface;
use crate::backend::vulkan::pointers::plan::Plan;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::has_explicit_layout;
use crate::ir::{
    Builder, Edit, Field, Flags, Function, Global, Handle, Image, Map, Module, Name, Op, Space, Symbol, Type, TypeKind,
    Types, Value,
};
use crate::legalize::memory_types::MemoryTypes;
use crate::rules::legalize::node::Origin;
use crate::rules::vulkan::layout::{MemoryLayout, Row, View};
use crate::rules::vulkan::origin::{Home, Kind};

#[derive(Clone, Copy)]
pub struct Variable {
    /// An `alloca`, or a global's address.
    value: Value,
    bound: Option<Global>,
    pub space: Space,
    /// In bytes; as large as can be if the host decides.
    pub size: u64,
    /// The one field of the block around it.
    pub block_field: Option<Field>,
    /// Otherwise it is just one element of its view.
    pub is_array: bool,
    /// How many elements make a row, if it is an array of rows.
    pub row: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Owner {
    Origin(Origin),
    Shared(usize),
}

pub struct Variables<'p, 'a> {
    plan: &'p Plan<'a>,
    memory_types: MemoryTypes,
    interface: &'p mut Interface,
    shared: Vec<Shared>,
    /// The shared variable that an origin is in, and where it starts there.
    places: SecondaryMap<Origin, Option<(usize, u64)>>,
    starts: Option<Value>,
    made: Map<(Owner, Type), Variable>,
}

impl Variable {
    pub fn address(self, b: &mut Builder<'_, '_>, descriptor: Option<(Value, Flags)>) -> Value {
        self.bound.map_or(self.value, |global| bind(b, global, b.ty(self.value), descriptor))
    }
}

fn bind(b: &mut Builder<'_, '_>, global: Global, ty: Type, descriptor: Option<(Value, Flags)>) -> Value {
    let (index, flags) = descriptor.unwrap_or_else(|| (b.word(0), Flags::empty()));
    b.push_flagged(ty, Op::Descriptor { global, index }, flags)
}

impl<'p, 'a> Variables<'p, 'a> {
    pub fn new(
        module: &mut Module<'a>,
        plan: &'p Plan<'a>,
        memory_types: MemoryTypes,
        interface: &'p mut Interface,
    ) -> Result<Self> {
        let shared = Default::default();
        let places = Default::default();
        let made = Default::default();
        let mut variables = Self { plan, memory_types, interface, shared, places, starts: None, made };
        for (origin, &home) in plan.homes.iter() {
            if let Some(home @ (Home::Pool | Home::ConstantData | Home::ProgramData)) = home {
                variables.place(module, origin, home)?;
            }
        }
        Ok(variables)
    }

    fn content(&self, module: &Module<'a>, origin: Origin) -> Type {
        let data = self.plan.graph.origins[origin];
        data.content(module).unwrap_or_else(|| module.ty(data.value))
    }

    fn name(&self, module: &Module<'a>, origin: Origin) -> Name<'a> {
        let data = self.plan.graph.origins[origin];
        let own = data.global().map(|global| module[global].symbol.name);
        own.or_else(|| module.names.get(&data.value).copied()).unwrap_or_default()
    }

    pub fn space(&self, origin: Origin) -> Space {
        self.plan.homes[origin].map_or(Space::CONSTANT, Home::space)
    }

    pub fn is_array(&self, module: &Module<'a>, origin: Origin) -> bool {
        self.plan.graph.origins[origin].global().and_then(|global| module[global].binding?.count).is_some()
    }

    /// Whether `function` ever runs in the kernel whose argument `origin` is.
    pub fn can_reach(&self, function: Function, origin: Origin) -> bool {
        let owner = || self.interface.owners.get(&self.plan.graph.origins[origin].global()?);
        self.plan.runs_in.is_empty() || owner().is_none_or(|&kernel| self.plan.runs_in.contains(&(function, kernel)))
    }

    /// The element in which the size of a buffer is a whole number.
    pub fn finest_element(&self, module: &Module<'a>, origin: Origin) -> Type {
        let size = module.types.size(module.types.decay(self.content(module, origin)));
        let layout = MemoryLayout::new(&module.types, self.plan.widths);
        if size % 4 == 2 && layout.can_keep(Type::I16, Space::STORAGE_BUFFER) { Type::I16 } else { Type::I32 }
    }

    /// Replaces an `alloca` with one of its view's type, unless its origin lives elsewhere.
    pub fn local(&mut self, b: &mut Builder<'_, 'a>, alloca: Value) -> Edit {
        let node = self.plan.graph.address(alloca).node;
        let (&[origin], Op::Alloca { align, .. }) = (&self.plan.real_origins[node.index()], b.op(alloca)) else {
            return Edit::Remove;
        };
        let array = match self.plan.views[origin].filter(|_| self.space(origin) == Space::FUNCTION) {
            Some(View::Typed(array)) => array,
            Some(View::Units(unit)) => b.types.array(unit, 0),
            _ => return Edit::Remove,
        };
        let (ty, size) = self.own_type(b, origin, array);
        let pointer = b.types.pointer_to(Space::FUNCTION, ty);
        let value = b.push(pointer, Op::Alloca { ty, count: None, align });
        if let Some(name) = b.names.remove(&alloca) {
            b.names.insert(value, name);
        }
        let is_array = matches!(b.types[ty], TypeKind::Array { .. });
        let variable =
            Variable { value, bound: None, space: Space::FUNCTION, size, block_field: None, is_array, row: None };
        self.made.insert((Owner::Origin(origin), array), variable);
        Edit::Remove
    }

    /// The type of a variable that has the size of `origin` and the elements of `array`, and that size.
    fn own_type(&mut self, module: &mut Module<'a>, origin: Origin, array: Type) -> (Type, u64) {
        let content = self.content(module, origin);
        let size = module.types.size(content);
        let element = module.types.decay(array);
        let declared = View::Typed(self.memory_types.array_of(&mut module.types, content));
        let ty = match self.plan.views[origin] {
            Some(view) if view == declared && size > 0 => self.memory_types.of(&mut module.types, content),
            _ => module.types.array(element, size.div_ceil(module.types.size(element)).max(1)),
        };
        (ty, module.types.size(ty))
    }

    /// The variable through which the memory at `at` is an `array`.
    pub fn variable(&mut self, module: &mut Module<'a>, at: &At, array: Type) -> Result<Variable> {
        let origin = at.origin;
        let shared = self.sharing(origin).map(|first| Owner::Shared(first + at.bank as usize));
        let key = (shared.unwrap_or(Owner::Origin(origin)), array);
        if let Some(&variable) = self.made.get(&key) {
            return Ok(variable);
        }
        let space = self.space(origin);
        let old = self.plan.graph.origins[origin].global();
        let element = module.types.decay(array);
        let local_argument =
            old.and_then(|global| self.interface.size_local_argument(global, module.types.size(element)));
        let (ty, size) = match (key.0, local_argument) {
            _ if space == Space::STORAGE_BUFFER => (array, u64::MAX),
            (_, Some(id)) => (module.types.intern(TypeKind::SpecializedArray { element, id }), u64::MAX),
            (Owner::Shared(position), _) => {
                (module.types.array(element, self.shared[position].size.div_ceil(4)), self.shared[position].size)
            }
            (Owner::Origin(_), _) => self.own_type(module, origin, array),
        };
        let (ty, row) = in_rows(&mut module.types, ty, self.plan.rows.get(&origin).copied());
        let bytes = module.types.size(ty);
        let align = module.types.align(ty);
        let block =
            has_explicit_layout(space).then(|| module.types.struct_at_offsets(None, &[(ty, 0)], false, bytes, align));
        let name = if let Owner::Shared(_) = key.0 { "pool".into() } else { self.name(module, origin) };
        let global = add_global(module, name, space, block.unwrap_or(ty));
        match (key.0, old) {
            (Owner::Shared(position), _) => self.bind_shared(module, position, global)?,
            (Owner::Origin(_), Some(old)) => {
                self.inherit(module, origin, old, global);
                module[global].initializer = self.initializer(module, old, space, ty)?;
            }
            (Owner::Origin(_), None) => {}
        }
        let variable = Variable {
            value: module[global].address,
            bound: module[global].binding.map(|_| global),
            space,
            size,
            block_field: block.map(|block| module.types.fields_of(block)[0]),
            is_array: matches!(module.types[ty], TypeKind::Array { .. } | TypeKind::SpecializedArray { .. }),
            row,
        };
        self.made.insert(key, variable);
        Ok(variable)
    }

    /// The image or sampler at `at`, as a `ty`.
    pub fn handle(&mut self, b: &mut Builder<'_, 'a>, at: &At, ty: Type) -> Result<Value> {
        let data = self.plan.graph.origins[at.origin];
        let ty = match b.types.handle(ty).filter(|_| self.plan.kinds[at.origin] == Kind::Handle) {
            Some(Handle::Image(image)) if image.sampled_type == Type::VOID => {
                let sampled_type = self.plan.texel_types.get(&at.origin).copied().unwrap_or(Type::F32);
                b.types.handle_type(Handle::Image(Image { sampled_type, ..image }))
            }
            Some(_) => ty,
            None => {
                return Err(Fault::new(
                    Code::UnsupportedInstruction,
                    "this builtin takes a pointer, which it cannot on Vulkan",
                )
                .at(b.place));
            }
        };
        let ty = match b.types.handle(ty) {
            Some(Handle::Image(image)) if self.plan.widths.is_words => {
                b.module.types.handle_type(Handle::Image(image.with_format()))
            }
            _ => ty,
        };
        let key = (Owner::Origin(at.origin), ty);
        if !self.made.contains_key(&key) {
            let global = add_global(b.module, self.name(b.module, at.origin), Space::CONSTANT, ty);
            match (data.global(), b.op(data.value)) {
                (Some(old), _) => self.inherit(b, at.origin, old, global),
                (_, Op::Sampler(bits)) => b.module[global].binding = Some(self.interface.add_literal_sampler(bits)),
                _ => {}
            }
            let value = b[global].address;
            let space = Space::CONSTANT;
            self.made.insert(
                key,
                Variable { value, bound: Some(global), space, size: 0, block_field: None, is_array: false, row: None },
            );
        }
        Ok(self.made[&key].bound.map_or(data.value, |global| bind(b, global, ty, at.descriptor)))
    }

    fn inherit(&self, module: &mut Module<'a>, origin: Origin, old: Global, new: Global) {
        let address = module[new].address;
        module[new].binding = module[old].binding;
        for decoration in module.decorations.get(&module[old].address).cloned().unwrap_or_default() {
            module.decorate(address, decoration);
        }
        self.plan.decorations[origin.index()].iter().for_each(|&decoration| module.decorate(address, decoration));
    }
}

/// The array `ty` as an array of rows, and their length.
fn in_rows(types: &mut Types<'_>, ty: Type, row: Option<Row>) -> (Type, Option<u32>) {
    let (row, row_length) = match (types[ty], row) {
        (TypeKind::Array { element, .. }, Some(Row::Vector(lanes))) => (types.vector(element, lanes), lanes),
        (TypeKind::Array { element, .. }, Some(Row::Array(length))) => (types.array(element, length.into()), length),
        _ => return (ty, None),
    };
    (types.array(row, types.member_count(ty).div_ceil(row_length.into())), Some(row_length))
}

fn add_global<'a>(module: &mut Module<'a>, name: Name<'a>, space: Space, content: Type) -> Global {
    let global = module.add_global(Symbol::internal(name), space, content);
    let address = module[global].address;
    module[address].ty = module.types.pointer_to(space, content);
    global
}
