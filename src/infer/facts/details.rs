//! The rows of `rules/schema/details.rs` that describe the module.

use super::{Facts, Variables};
use crate::ir::{Argument, Attributes, Call, GlobalKind, Meta, Metadata, Module, Op, Place, Set, Type, Value};

/// Metadata may share its nodes, so that a small graph has countless leaves. Only so many nodes are listed.
const MOST_NODES: u32 = 1 << 12;

struct Lister<'l, 'a> {
    module: &'a Module<'a>,
    variables: &'l Variables,
    facts: &'l mut Facts<'a>,
    constants: Set<Value>,
}

pub fn list<'a>(module: &'a Module<'a>, variables: &Variables, facts: &mut Facts<'a>) {
    for (value, var) in variables.values() {
        facts.value_variable.push((value, var));
        facts
            .in_address_space
            .extend(module.types.space(module.types.decay(module.ty(value))).map(|space| (var, space.0)));
    }
    let mut lister = Lister { module, variables, facts, constants: Set::default() };
    lister.metadata(Place::NOWHERE.0, module.source.metadata);
    for global in module.live_globals().into_iter().map(|global| &module[global]) {
        lister.facts.value_name.push((global.address, global.symbol.name.as_str()));
        lister.metadata(global.address, global.symbol.metadata);
        lister.attributes(global.address, global.attributes);
        let Some(initializer) = global.initializer else { continue };
        match module.op(initializer) {
            Op::Data([text @ .., 0])
                if global.kind == GlobalKind::Constant && module.types.decay(global.content) == Type::I8 =>
            {
                lister.facts.string_constant.extend(str::from_utf8(text).ok().map(|text| (global.address, text)));
            }
            _ if module.types.is_aggregate(global.content) => {}
            _ => lister.stored(global.address, initializer),
        }
    }
    let mut attached = Vec::from_iter(&module.source.attachments);
    attached.sort_unstable_by_key(|entry| entry.0);
    // Alias tags have relations of their own.
    attached.retain(|((_, kind), _)| !kind.starts_with("tbaa"));
    for function in module.live_functions() {
        let data = &module[function];
        let name = data.symbol.name.as_str();
        lister.facts.value_name.push((data.address, name));
        lister.metadata(data.address, data.symbol.metadata);
        lister.attributes(data.address, data.attributes.function);
        (0..).zip(data.params).for_each(|(position, &param)| lister.attributes(param, data.attributes.param(position)));
        for site in data.params.iter().copied().chain(module.insts(function)) {
            lister.facts.in_function.push((site, name));
            lister.facts.value_name.extend(module.names.get(&site).map(|name| (site, name.as_str())));
            lister.instruction(site);
            let place = module[site].place;
            for &(&(_, kind), &node) in
                attached[attached.partition_point(|it| it.0.0 < place)..].iter().take_while(|it| it.0.0 == place)
            {
                lister.node(site, kind, node);
            }
        }
    }
}

impl<'a> Lister<'_, 'a> {
    fn instruction(&mut self, site: Value) {
        match self.module.op(site) {
            Op::Address { offset, .. } => {
                let stride = offset.terms.iter().map(|term| term.scale.unsigned_abs()).min();
                self.facts.offset_bytes.push((site, offset.bytes, stride.unwrap_or(0)));
            }
            Op::Store { value, .. } => self.stored(site, value),
            Op::Copy(copy) => self.block(site, copy.to, Some(copy.from), copy.length),
            Op::Fill { to, length, .. } => self.block(site, to, None, length),
            Op::Call(call) => self.call(site, call),
            Op::Host(host) => host.call.iter().for_each(|call| self.call(site, call)),
            _ => {}
        }
    }

    fn call(&mut self, site: Value, call: &Call<'a>) {
        self.attributes(site, call.attributes.function);
        for (position, &argument) in (0..).zip(call.args) {
            self.facts.call_argument.push((site, position, argument));
            self.constant(argument);
        }
        let callee = self.module.as_function(call.callee).map_or("", |callee| self.module[callee].symbol.name.as_str());
        match (callee.strip_prefix("llvm.").and_then(|name| name.split('.').next()), call.args) {
            (Some("memcpy" | "memmove"), &[to, from, length, ..]) => self.block(site, to, Some(from), length),
            (Some("memset"), &[to, _, length, ..]) => self.block(site, to, None, length),
            _ => {}
        }
    }

    fn stored(&mut self, site: Value, value: Value) {
        self.facts.stored_value.push((site, value));
        self.constant(value);
    }

    fn block(&mut self, site: Value, to: Value, from: Option<Value>, length: Value) {
        self.facts.block_write.extend(self.variables.value(to).map(|to| (site, to, length)));
        self.facts.block_read.extend(from.and_then(|from| self.variables.value(from)).map(|from| (site, from, length)));
        self.constant(length);
    }

    fn constant(&mut self, value: Value) {
        let ty = self.module.ty(value);
        let bits = match self.module.op(value) {
            Op::Bits(bits) if self.module.types.int_bits(ty).is_none() => Some(bits as i64),
            Op::Bits(_) => self.module.as_signed(value),
            Op::Zero if self.module.types.is_pointer(ty) => Some(0),
            _ => None,
        };
        self.facts.number_constant.extend(bits.filter(|_| self.constants.insert(value)).map(|bits| (value, ty, bits)));
    }

    fn attributes(&mut self, site: Value, attributes: Attributes<'a>) {
        self.facts.has_attribute.extend(attributes.0.iter().map(|attribute| match attribute.argument {
            Argument::Int(number) => (site, attribute.name.as_str(), number, ""),
            Argument::Text(text) => (site, attribute.name.as_str(), 0, text.as_str()),
            Argument::Type(ty) => (site, attribute.name.as_str(), self.module.types.size(ty), ""),
            Argument::None => (site, attribute.name.as_str(), 0, ""),
        }));
    }

    fn metadata(&mut self, site: Value, metadata: Metadata<'a>) {
        metadata.0.iter().for_each(|&(kind, node)| self.node(site, kind.as_str(), node));
    }

    /// A node without leaves, as `!{}`, is one empty text.
    fn node(&mut self, site: Value, kind: &'a str, node: Meta<'a>) {
        let mut pending = vec![std::slice::from_ref(&node).iter()];
        let mut position = 0;
        for _ in 0..MOST_NODES {
            let Some(items) = pending.last_mut() else { break };
            match items.next().copied() {
                None => _ = pending.pop(),
                Some(Meta::List(items)) => pending.push(items.iter()),
                Some(Meta::Null) => {}
                Some(Meta::Text(text)) => {
                    self.facts.metadata_text.push((site, kind, position, text.as_str()));
                    position += 1;
                }
                Some(Meta::Value(value)) => {
                    self.facts.metadata_value.push((site, kind, position, value));
                    self.constant(value);
                    position += 1;
                }
            }
        }
        self.facts.metadata_text.extend((position == 0).then_some((site, kind, 0, "")));
    }
}
