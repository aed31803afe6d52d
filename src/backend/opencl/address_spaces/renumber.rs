//! Replaces address spaces in every type, and those types wherever the module mentions them.

use bumpalo::Bump;
use cranelift_entity::EntityRef;

use crate::diagnostic::{Code, Fault, Result, SUBJECT};
use crate::ir::{
    Argument, Attribute, AttributeList, Attributes, Call, Field, FieldData, Map, Member, Module, Offset, Op, Operand,
    Space, Spirv, Type, TypeKind, Types,
};

pub fn renumber(module: &mut Module<'_>, spaces: &Map<Space, Space>) -> Result<()> {
    refuse_foreign_pointers(module, spaces)?;
    module.types.layout.stack_space = Space::FUNCTION;
    let new = NewTypes::new(&mut module.types, spaces);
    if module.types.all().zip(&new.types).all(|(old, &new)| old == new) {
        return Ok(());
    }
    let arena = module.arena;
    for data in module.values.values_mut() {
        data.ty = new.ty(data.ty);
        data.op = new.op(arena, data.op);
    }
    for data in module.functions.values_mut() {
        data.signature = new.ty(data.signature);
        data.attributes = new.attribute_list(arena, data.attributes);
    }
    module.globals.values_mut().for_each(|data| data.content = new.stored(data.content));
    module.source.declared.iter_mut().for_each(|(_, pointee)| *pointee = new.ty(*pointee));
    module.intern_constants_again();
    Ok(())
}

/// Refuses a pointer into a space that OpenCL lacks or cannot allocate in, and one in memory of a width that it cannot keep.
fn refuse_foreign_pointers(module: &Module<'_>, spaces: &Map<Space, Space>) -> Result<()> {
    let types = &module.types;
    let unknown = |ty| types.space(ty).filter(|space| !spaces.contains_key(space));
    let lacking = |subject: &str, Space(number)| {
        Fault::new(Code::UnsupportedType, format!("{subject} is in address space {number}, which OpenCL lacks"))
    };
    for data in module.globals.values().filter(|data| !data.symbol.removed) {
        if let Some(space) = unknown(module.ty(data.address)) {
            return Err(lacking(&format!("`@{}`", data.symbol.name), space));
        }
    }
    let holds_locals = |space| matches!(spaces[&space], Space::FUNCTION | Space::GENERIC);
    let width = |space| types.layout.pointer(space).bits;
    for function in module.definitions() {
        for value in module[function].params.iter().copied().chain(module.insts(function)) {
            let data = &module[value];
            if let Some(space) = unknown(data.ty) {
                return Err(lacking(SUBJECT, space).at(data.place));
            }
            let in_memory = match data.op {
                Op::Alloca { .. } if types.space(data.ty).is_some_and(|space| !holds_locals(space)) => {
                    let message = format!("{SUBJECT} is allocated outside private memory");
                    return Err(Fault::new(Code::UnsupportedInstruction, message)
                        .at(data.place)
                        .help("declare it at module scope"));
                }
                Op::Load { .. } => data.ty,
                Op::Store { value, .. } => module.ty(value),
                _ => continue,
            };
            if let Some(space) = types.space(in_memory).filter(|&space| width(space) != width(Space::GLOBAL)) {
                let message =
                    format!("a pointer of {} bits is kept in memory, but OpenCL's all have one width", width(space));
                return Err(Fault::new(Code::UnsupportedType, message).at(data.place).help("compile for `spir64`"));
            }
        }
    }
    Ok(())
}

struct NewTypes {
    /// By the old type's number.
    types: Vec<Type>,
    /// The same as a variable or a member, where a [`super::narrow`] pointer is an integer.
    stored: Vec<Type>,
    fields: Map<Field, Field>,
}

impl NewTypes {
    fn new(types: &mut Types<'_>, spaces: &Map<Space, Space>) -> Self {
        let mut new = Self { types: Vec::new(), stored: Vec::new(), fields: Map::default() };
        for old in types.all() {
            let ty = match types[old] {
                _ if !types.has_pointer(old) => old,
                TypeKind::Pointer { space, .. } => types.pointer(*spaces.get(&space).unwrap_or(&space)),
                TypeKind::Vector { element, lanes } => types.vector(new.ty(element), lanes),
                TypeKind::Array { element, length } => types.array(new.stored(element), length),
                TypeKind::Function { result, params, variadic } => {
                    let params: Vec<Type> = params.iter().map(|&param| new.ty(param)).collect();
                    types.function(new.ty(result), &params, variadic)
                }
                TypeKind::Struct(body)
                    if body.fields.iter().any(|&field| new.stored(types[field].ty) != types[field].ty) =>
                {
                    let members: Vec<_> =
                        body.fields.iter().map(|&field| (new.stored(types[field].ty), types[field].offset)).collect();
                    let ty =
                        types.struct_at_offsets(body.name, &members, body.packed, types.size(old), types.align(old));
                    for (&source, &field) in body.fields.iter().zip(types.fields_of(ty)) {
                        let FieldData { name, decorations, .. } = types[source];
                        types.fields[field] = FieldData { name, decorations, source: Some(source), ..types[field] };
                        new.fields.insert(source, field);
                    }
                    ty
                }
                _ => old,
            };
            new.types.push(ty);
            new.stored.push(super::narrow::stored_as(types, old).map_or(ty, |bits| types.like(old, bits)));
        }
        new
    }

    fn ty(&self, old: Type) -> Type {
        self.types[old.index()]
    }

    fn stored(&self, old: Type) -> Type {
        self.stored[old.index()]
    }

    fn member(&self, member: Member) -> Member {
        match member {
            Member::Field(field) => Member::Field(*self.fields.get(&field).unwrap_or(&field)),
            Member::Element(_) => member,
        }
    }

    fn op<'a>(&self, arena: &'a Bump, op: Op<'a>) -> Op<'a> {
        match op {
            Op::Alloca { ty, count, align } => Op::Alloca { ty: self.stored(ty), count, align },
            Op::Address { base, offset } => {
                let source = self.stored(offset.source);
                let target = self.stored(offset.target);
                Op::Address { base, offset: arena.alloc(Offset { source, target, ..*offset }) }
            }
            Op::Extract { aggregate, member } => Op::Extract { aggregate, member: self.member(member) },
            Op::Insert { aggregate, member, value } => Op::Insert { aggregate, member: self.member(member), value },
            Op::Call(call) => {
                let signature = self.ty(call.signature);
                let attributes = self.attribute_list(arena, call.attributes);
                Op::Call(arena.alloc(Call { signature, attributes, ..*call }))
            }
            Op::Spirv(spirv) => {
                let operands = arena.alloc_slice_fill_iter(spirv.operands.iter().map(|&operand| match operand {
                    Operand::Pointer { pointer, pointee } => Operand::Pointer { pointer, pointee: self.ty(pointee) },
                    _ => operand,
                }));
                Op::Spirv(arena.alloc(Spirv { operands, ..*spirv }))
            }
            _ => op,
        }
    }

    fn attribute_list<'a>(&self, arena: &'a Bump, list: &AttributeList<'a>) -> &'a AttributeList<'a> {
        let attribute = |&attribute: &Attribute<'a>| match attribute.argument {
            Argument::Type(ty) => Attribute { argument: Argument::Type(self.ty(ty)), ..attribute },
            _ => attribute,
        };
        let params =
            list.params.iter().map(|param| Attributes(arena.alloc_slice_fill_iter(param.0.iter().map(attribute))));
        arena.alloc(AttributeList { params: arena.alloc_slice_fill_iter(params), ..*list })
    }
}
