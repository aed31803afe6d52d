//! Writes a module's structs, globals and functions as C, for disassemblers and generators of bindings.
//!
//! Takes a module whose fields and signatures have typed pointers. The header includes nothing, and spells out all
//! padding, so its offsets hold wherever C aligns no member more strictly than the module does.

mod identifiers;

use std::collections::BTreeSet;
use std::fmt::Write;

use self::identifiers::Identifiers;
use crate::ir::{Float, Function, GlobalKind, Map, Module, Name, Space, Type, TypeKind, Types};

struct Header<'m, 'a> {
    types: &'m Types<'a>,
    tags: Identifiers,
    names: Map<Type, String>,
    /// The structs that are named and not defined yet. Parts have smaller ids than their wholes.
    pending: BTreeSet<Type>,
}

pub fn print(module: &Module<'_>) -> String {
    let types = &module.types;
    let mut header = Header { types, tags: Identifiers::default(), names: Map::default(), pending: BTreeSet::new() };
    for ty in types.all().filter(|&ty| matches!(types[ty], TypeKind::Struct(body) if body.name.is_some())) {
        header.tag(ty);
    }
    let mut symbols = Identifiers::default();
    let mut declarations = String::new();
    let mut declare = |name: Name<'_>, declaration: &mut dyn FnMut(&str) -> String| {
        if !name.is_empty() && !name.0.starts_with(b"llvm.") {
            let own = symbols.add(name);
            let label =
                if name == &own[..] { String::new() } else { format!(" __asm__({})", identifiers::quoted(name)) };
            _ = writeln!(declarations, "{}{label};", declaration(&own));
        }
    };
    for global in module.live_globals().into_iter().map(|global| &module[global]) {
        let is_data = matches!(global.kind, GlobalKind::Variable | GlobalKind::Constant);
        if is_data && global.symbol.linkage != crate::ir::Linkage::Private {
            declare(global.symbol.name, &mut |name| format!("extern {}", header.declare(global.content, name.into())));
        }
    }
    for function in module.live_functions() {
        declare(module[function].symbol.name, &mut |name| header.prototype(module, function, name));
    }

    let mut definitions = std::collections::BTreeMap::new();
    while let Some(ty) = header.pending.pop_first() {
        definitions.insert(ty, header.define(ty));
    }
    let triple = module.source.triple.to_string().replace(['*', '/', '\\', '?'], "");
    let mut text = format!(
        "/* Recovered by pointee{}{triple}. */\n#pragma once\n\n",
        if triple.is_empty() { "" } else { ", for " }
    );
    definitions.keys().for_each(|ty| _ = writeln!(text, "struct {};", header.names[ty]));
    text.extend(definitions.into_values());
    text + "\n" + &declarations
}

impl Header<'_, '_> {
    /// A struct's tag. An array or a vector gets one where it is passed by value.
    fn tag(&mut self, ty: Type) -> String {
        if !self.names.contains_key(&ty) {
            let name = if let TypeKind::Struct(body) = self.types[ty] { body.name } else { None };
            let name = name.filter(|name| !name.is_empty()).unwrap_or("literal".into()).0;
            let name = [&b"struct."[..], b"class.", b"union."]
                .iter()
                .find_map(|kind| name.strip_prefix(*kind))
                .unwrap_or(name);
            self.names.insert(ty, self.tags.add(Name(name)));
            self.pending.insert(ty);
        }
        format!("struct {}", self.names[&ty])
    }

    fn define(&mut self, ty: Type) -> String {
        let types = self.types;
        let (members, packed) = match types[ty] {
            TypeKind::Struct(body) if body.opaque => return String::new(),
            TypeKind::Struct(body) => (
                Vec::from_iter(body.fields.iter().map(|&it| (types[it].ty, types[it].offset, types[it].name))),
                body.packed,
            ),
            _ => (vec![(ty, 0, "elements".into())], false),
        };
        let mut names = Identifiers::default();
        let mut body = String::new();
        let mut end = 0;
        let last = (None, types.size(ty), Name::default());
        for (member, offset, name) in
            members.into_iter().map(|(ty, offset, name)| (Some(ty), offset, name)).chain([last])
        {
            if offset > end {
                _ = writeln!(
                    body,
                    "    char {}[{}];",
                    names.add(format!("padding_{end}").as_str().into()),
                    offset - end
                );
            }
            let Some(member) = member else { break };
            let name =
                if name.is_empty() { names.add(format!("field_{offset}").as_str().into()) } else { names.add(name) };
            _ = writeln!(body, "    {};", self.declare(member, name));
            end = offset + types.size(member);
        }
        let (push, pop) = if packed { ("#pragma pack(push, 1)\n", "#pragma pack(pop)\n") } else { ("", "") };
        format!("\n{push}{} {{\n{body}}};\n{pop}", self.tag(ty))
    }

    fn prototype(&mut self, module: &Module<'_>, function: Function, name: &str) -> String {
        let data = &module[function];
        let mut names = Identifiers::default();
        let params = data.params.iter().enumerate().map(|(position, param)| {
            let name = module.names.get(param).map(|&name| names.add(name)).unwrap_or_default();
            (data.attributes.param(position).ty("byval").unwrap_or(module.ty(*param)), name)
        });
        let params = Vec::from_iter(params);
        self.function(data.signature, params, name.into())
    }

    fn function(&mut self, ty: Type, params: Vec<(Type, String)>, declarator: String) -> String {
        let mut params = Vec::from_iter(params.into_iter().map(|(ty, name)| self.by_value(ty, name)));
        match (params.is_empty(), matches!(self.types[ty], TypeKind::Function { variadic: true, .. })) {
            (true, false) => params.push("void".into()),
            (false, true) => params.push("...".into()),
            _ => {}
        }
        self.by_value(self.types.signature(ty).0, format!("{declarator}({})", params.join(", ")))
    }

    /// C cannot pass an array, and knows more numbers as values than the layout of a struct can rely on.
    fn by_value(&mut self, ty: Type, declarator: String) -> String {
        let specifier = match self.types[ty] {
            TypeKind::Void => "void".into(),
            TypeKind::Int(1) => "_Bool".into(),
            TypeKind::Float(Float::X86Fp80) => "long double".into(),
            _ if self.number(ty).is_some()
                || matches!(self.types[ty], TypeKind::Pointer { .. } | TypeKind::Struct(_)) =>
            {
                return self.declare(ty, declarator);
            }
            _ => self.tag(ty),
        };
        format!("{specifier} {declarator}").trim_end().into()
    }

    fn number(&self, ty: Type) -> Option<&'static str> {
        match (self.types[ty], self.types.size(ty)) {
            (TypeKind::Float(Float::Single), 4) => Some("float"),
            (TypeKind::Float(Float::Double), 8) => Some("double"),
            (TypeKind::Float(Float::Half | Float::BFloat), 2) => Some("unsigned short"),
            (TypeKind::Int(_) | TypeKind::Pointer { .. }, size) => match size {
                1 => Some("char"),
                2 => Some("short"),
                4 => Some("int"),
                8 => Some("long long"),
                _ => None,
            },
            _ => None,
        }
    }

    /// Wraps `declarator` in `ty`, from the outside in. Recurses only through function types, whose nesting is limited.
    fn declare(&mut self, mut ty: Type, mut declarator: String) -> String {
        let types = self.types;
        let pointer_size = u64::from(types.layout.pointer(Space::FUNCTION).bits / 8);
        let grouped =
            |declarator: String| if declarator.starts_with('*') { format!("({declarator})") } else { declarator };
        let specifier = loop {
            match types[ty] {
                TypeKind::Pointer { pointee, .. } if types.size(ty) == pointer_size => {
                    declarator.insert(0, '*');
                    ty = pointee.unwrap_or(Type::VOID);
                    // An array's element must be complete, and a struct may not be yet.
                    ty = if types.is_aggregate(types.decay(ty)) { types.decay(ty) } else { ty };
                }
                TypeKind::Array { element, .. } | TypeKind::Vector { element, .. }
                    if types.bits(element).is_multiple_of(8)
                        && types.size(element) > 0
                        && types.size(ty).is_multiple_of(types.size(element))
                        && self.is_complete(element) =>
                {
                    declarator = format!("{}[{}]", grouped(declarator), types.size(ty) / types.size(element));
                    ty = element;
                }
                TypeKind::Function { params, .. } => {
                    return self.function(
                        ty,
                        params.iter().map(|&ty| (ty, String::new())).collect(),
                        grouped(declarator),
                    );
                }
                TypeKind::Struct(_) => break self.tag(ty),
                TypeKind::Void if declarator.starts_with('*') => break "void".into(),
                _ => match self.number(ty) {
                    Some(number) => break number.into(),
                    None => {
                        declarator = format!("{}[{}]", grouped(declarator), types.size(ty));
                        break "unsigned char".into();
                    }
                },
            }
        };
        format!("{specifier} {declarator}").trim_end().into()
    }

    fn is_complete(&self, ty: Type) -> bool {
        !matches!(self.types[ty], TypeKind::Struct(body) if body.opaque)
    }
}
