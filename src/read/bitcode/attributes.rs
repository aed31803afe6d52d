//! Groups of attributes, and the lists that functions and calls make of them.

use super::codes::{self, attribute, block};
use super::outline::Outline;
use super::{Decoder, entry, malformed, missing};
use crate::diagnostic::Result;
use crate::ir::{Argument, Attribute, AttributeList, Attributes, Map, Name, map_with_capacity};
use crate::read::builder::{MemoryEffects, alignment, check_attribute_count, keyword_attribute, lacks_type, unknown};

/// A group's slot is the function, the result, or a parameter's position plus one.
const FUNCTION_SLOT: u64 = u32::MAX as u64;
const RESULT_SLOT: u64 = 0;
const LAST_SLOT: u64 = 1 << 16;

impl<'a> Decoder<'a> {
    pub(super) fn attribute_tables(&mut self, outline: &Outline<'a>) -> Result<()> {
        let mut groups = map_with_capacity(28);
        let mut attributes = Vec::with_capacity(32);
        for span in outline.blocks(block::ATTRIBUTE_GROUPS) {
            self.for_each_record(span, |decoder| {
                if decoder.record.code == attribute::GROUP {
                    let [id, slot] = decoder.record.take()?;
                    attributes.clear();
                    while decoder.record.has_more() {
                        attributes.extend(decoder.attribute()?);
                    }
                    check_attribute_count(&attributes)?;
                    groups.insert(id, (slot, Attributes(decoder.arena.alloc_slice_copy(&attributes))));
                }
                Ok(())
            })?;
        }
        self.attribute_lists.push((AttributeList::EMPTY, false));
        for span in outline.blocks(block::ATTRIBUTE_LISTS) {
            self.for_each_record(span, |decoder| match decoder.record.code {
                attribute::LIST => decoder.attribute_list(&groups),
                code => Err(unknown(format_args!("attribute record {code}"))),
            })?;
        }
        Ok(())
    }

    fn attribute_list(&mut self, groups: &Map<u64, (u64, Attributes<'a>)>) -> Result<()> {
        let mut list = AttributeList::default();
        let mut params = smallvec::SmallVec::<[Attributes<'a>; 16]>::new();
        for id in self.record.rest() {
            match *groups.get(id).ok_or_else(|| missing("attribute group", *id))? {
                (_, Attributes([])) => {}
                (FUNCTION_SLOT, group) => list.function = group,
                (RESULT_SLOT, group) => list.result = group,
                (slot @ ..=LAST_SLOT, group) => {
                    params.resize(params.len().max(slot as usize), Attributes::default());
                    params[slot as usize - 1] = group;
                }
                (slot, _) => return Err(missing("parameter", slot)),
            }
        }
        list.params = self.arena.alloc_slice_copy(&params);
        let lacks_types = list.params.iter().flat_map(|param| param.0).any(lacks_type);
        self.attribute_lists.push((self.arena.alloc(list), lacks_types));
        self.builder.check_growth()
    }

    /// `None` for an attribute that is left out. One of a newer LLVM is, since its encoding gives its length.
    fn attribute(&mut self) -> Result<Option<Attribute<'a>>> {
        let encoding = self.record.next()?;
        if let 3 | 4 = encoding {
            let name = self.record.terminated_text(self.arena)?;
            let text = if encoding == 4 { self.record.terminated_text(self.arena)? } else { Name::default() };
            return Ok(Some(Attribute { name, argument: Argument::Text(text) }));
        }
        let name = entry(&codes::ATTRIBUTES, self.record.next()?, "attribute").unwrap_or_default();
        let argument = match encoding {
            0 | 5 => Argument::None,
            1 => Argument::Int(self.record.next()?),
            6 => Argument::Type(self.next_type()?),
            7 | 8 => {
                let count = if encoding == 8 { self.record.next()? } else { 1 };
                let bits = self.record.next()?;
                return (0..count).try_for_each(|_| self.skip_range(bits)).map(|()| None);
            }
            _ => return Err(unknown(format_args!("attribute encoding {encoding}"))),
        };
        Ok(match (name, argument) {
            ("", _) => None,
            ("align", Argument::Int(bytes)) => {
                Some(Attribute { name: name.into(), argument: Argument::Int(alignment(bytes)?.into()) })
            }
            // Two bits for each kind of memory, below a version.
            ("memory", Argument::Int(bits)) => {
                MemoryEffects { reads: bits & 0x5555_5555 != 0, writes: bits & 0xAAAA_AAAA != 0 }.attribute()
            }
            ("captures", Argument::Int(0)) => Some(keyword_attribute("nocapture")),
            ("uwtable", _) => Some(keyword_attribute(name)),
            ("alignstack" | "dereferenceable" | "dereferenceable_or_null", _)
            | (_, Argument::None | Argument::Type(_)) => Some(Attribute { name: name.into(), argument }),
            _ => None,
        })
    }

    /// Passes the two bounds of a range of integers this wide.
    pub(super) fn skip_range(&mut self, bits: u64) -> Result<()> {
        let words = if bits > 64 { self.record.next().map(|both| (both >> 32) + (both & 0xFFFF_FFFF))? } else { 2 };
        self.record.skip(words)
    }

    /// The list with this number, on a function or a call of the type with that number.
    #[inline]
    pub(super) fn attributes(&self, list: u64, function_type: u64) -> Result<&'a AttributeList<'a>> {
        let (list, lacks_types) = entry(&self.attribute_lists, list, "attribute list")?;
        if !lacks_types {
            return Ok(list);
        }
        self.builder.check_growth()?;
        let (_, spelling) = self.function_spelling(function_type)?;
        let pointee = |position: usize| spelling.get(position + 1).and_then(|spelled| spelled.pointee);
        let params = list
            .params
            .iter()
            .enumerate()
            .map(|(position, &param)| self.builder.with_pointee(param, pointee(position)));
        let params: Vec<_> = params.collect();
        if params.iter().flat_map(|param| param.0).any(|attribute| attribute.name == "byval" && lacks_type(attribute)) {
            return Err(malformed("a `byval` argument has no type"));
        }
        Ok(self.arena.alloc(AttributeList { params: self.arena.alloc_slice_copy(&params), ..*list }))
    }
}
