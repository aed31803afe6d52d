//! The records of variables, functions and aliases, and the tables that name values.

use super::codes::{self, module, name};
use super::outline::Outline;
use super::stream::Span;
use super::{Decoder, entry, malformed, missing};
use crate::diagnostic::Result;
use crate::ir::{Convention, Function, Global, GlobalKind, Name, Op, Place, Space, Symbol, Type, Value};
use crate::read::builder::{COMDAT_SELECTIONS, DLL_STORAGES, THREAD_LOCAL_MODELS, invalid, unknown};

/// What the symbols' records say that has to wait for the constants.
#[derive(Default)]
pub struct Pending<'a> {
    comdats: Vec<Name<'a>>,
    initializers: Vec<(Global, u64)>,
    personalities: Vec<(Function, u64)>,
    /// The functions that have a body, in the order of the bodies.
    pub definitions: Vec<Function>,
}

/// The operands that every kind of symbol has somewhere. 0 means none.
#[derive(Default)]
struct Common {
    linkage: u64,
    visibility: u64,
    dll_storage: u64,
    unnamed_addr: u64,
    dso_local: u64,
    align: u64,
    section: u64,
    comdat: u64,
}

impl<'a> Decoder<'a> {
    pub(super) fn symbols(&mut self, outline: &Outline<'a>) -> Result<Pending<'a>> {
        let mut pending = Pending::default();
        for position in 0..outline.symbols.count() {
            outline.symbols.restore(position, &mut self.record);
            let name = outline.strings.map(|strings| self.name_in(strings)).transpose()?;
            let (address, common) = match self.record.code {
                module::COMDAT => {
                    let selection = entry(&COMDAT_SELECTIONS, self.record.next()?, "kind of comdat")?;
                    let name = name.map_or_else(|| self.record.counted_text(self.arena), Ok)?;
                    self.builder.source.comdats.insert(name, selection);
                    pending.comdats.push(name);
                    continue;
                }
                module::VARIABLE => self.variable(&mut pending)?,
                module::FUNCTION => self.function(outline, &mut pending)?,
                _ => self.alias(&mut pending)?,
            };
            let mut symbol = Symbol {
                name: name.unwrap_or_default(),
                linkage: codes::linkage(common.linkage)?,
                visibility: entry(&["", "hidden", "protected"], common.visibility, "visibility")?,
                dll_storage: entry(&DLL_STORAGES, common.dll_storage, "DLL storage")?,
                unnamed_addr: entry(
                    &["", "unnamed_addr", "local_unnamed_addr"],
                    common.unnamed_addr,
                    "`unnamed_addr`",
                )?,
                section: optional(&outline.sections, common.section, "section")?.unwrap_or_default(),
                comdat: optional(&pending.comdats, common.comdat, "comdat")?,
                align: codes::align(common.align)?.unwrap_or(0),
                ..Symbol::default()
            };
            symbol.dso_local = common.dso_local == 1 || symbol.is_implicitly_local();
            *self.symbol_at(address)? = symbol;
            self.builder[address].place = Place(address);
            self.values.push(address);
        }
        Ok(pending)
    }

    fn name_in(&mut self, strings: &'a [u8]) -> Result<Name<'a>> {
        let [offset, size] = self.record.take()?.map(|number| usize::try_from(number).unwrap_or(usize::MAX));
        let name = strings.get(offset..).and_then(|rest| rest.get(..size));
        let is_cut = strings.is_empty();
        name.map(Name).ok_or_else(|| {
            malformed(if is_cut { "the string table is missing" } else { "a name lies outside the string table" })
        })
    }

    pub(super) fn symbol_at(&mut self, address: Value) -> Result<&mut Symbol<'a>> {
        match self.builder.op(address) {
            Op::Function(function) => Ok(&mut self.builder[function].symbol),
            Op::Global(global) => Ok(&mut self.builder[global].symbol),
            _ => Err(malformed("a record takes a constant for a symbol")),
        }
    }

    fn variable(&mut self, pending: &mut Pending<'a>) -> Result<(Value, Common)> {
        let [ty, traits, initializer, linkage, align, section] = self.record.take()?;
        let [visibility, thread_local, unnamed_addr, external, dll_storage, comdat, attributes, dso_local] =
            self.record.take_or_zero();
        let (content, space) =
            if traits & 2 == 0 { self.behind_pointer(ty)? } else { (self.ty(ty)?, self.builder.space(traits >> 2)?) };
        if !self.builder.has_values(content) {
            return Err(invalid("a variable cannot be `void`, a label, metadata or a function"));
        }
        let global = self.builder.add_global(Symbol::default(), space, content);
        let data = &mut self.builder[global];
        data.kind = if traits & 1 == 1 { GlobalKind::Constant } else { GlobalKind::Variable };
        data.thread_local = thread_local_model(thread_local);
        data.externally_initialized = external != 0;
        data.attributes = entry(&self.attribute_lists, attributes, "attribute list")?.0.function;
        pending.initializers.extend(initializer.checked_sub(1).map(|number| (global, number)));
        Ok((data.address, Common { linkage, visibility, dll_storage, unnamed_addr, dso_local, align, section, comdat }))
    }

    fn behind_pointer(&self, ty: u64) -> Result<(Type, Space)> {
        Ok((self.pointee(ty)?, self.builder.types.space(self.ty(ty)?).unwrap_or(Space::FUNCTION)))
    }

    fn function(&mut self, outline: &Outline<'a>, pending: &mut Pending<'a>) -> Result<(Value, Common)> {
        let [ty, convention, is_declaration, linkage, attributes, align, section, visibility] = self.record.take()?;
        let [collector, unnamed_addr, prologue, dll_storage, comdat, prefix, personality, dso_local] =
            self.record.take_or_zero();
        let space = self
            .record
            .optional()
            .map_or(Ok(self.builder.types.layout.program_space), |space| self.builder.space(space))?;
        if prologue != 0 || prefix != 0 {
            return Err(unknown(format_args!(
                "a function's `{}` data",
                if prefix == 0 { "prologue" } else { "prefix" }
            )));
        }
        let (signature, spelling) = self.function_spelling(ty)?;
        let function = self.builder.declare_function(Symbol::default(), signature, &spelling, space)?;
        self.builder[function].convention = Convention(convention as u16 & 0x3FF);
        self.builder[function].attributes = self.attributes(attributes, ty)?;
        self.builder[function].collector = optional(&outline.collectors, collector, "collector")?.unwrap_or_default();
        pending.personalities.extend(personality.checked_sub(1).map(|number| (function, number)));
        pending.definitions.extend((is_declaration == 0).then_some(function));
        Ok((
            self.builder[function].address,
            Common { linkage, visibility, dll_storage, unnamed_addr, dso_local, align, section, comdat },
        ))
    }

    fn alias(&mut self, pending: &mut Pending<'a>) -> Result<(Value, Common)> {
        let code = self.record.code;
        let ty = self.record.next()?;
        let (content, space) = match code {
            module::OLD_ALIAS => self.behind_pointer(ty)?,
            _ => (self.ty(ty)?, self.record.next().and_then(|space| self.builder.space(space))?),
        };
        let [aliasee, linkage] = self.record.take()?;
        let [visibility, fourth, thread_local, unnamed_addr, dso_local] = self.record.take_or_zero();
        let global = self.builder.add_global(Symbol::default(), space, content);
        pending.initializers.push((global, aliasee));
        let data = &mut self.builder[global];
        let common = if code == module::INDIRECT_FUNCTION {
            data.kind = GlobalKind::IndirectFunction;
            Common { linkage, visibility, dso_local: fourth, ..Common::default() }
        } else {
            data.kind = GlobalKind::Alias;
            data.thread_local = thread_local_model(thread_local);
            Common { linkage, visibility, dll_storage: fourth, unnamed_addr, dso_local, ..Common::default() }
        };
        Ok((data.address, common))
    }

    pub(super) fn complete_symbols(&mut self, pending: &Pending<'a>) -> Result<()> {
        for &(global, number) in &pending.initializers {
            self.builder[global].initializer = Some(self.numbered(number)?);
        }
        for &(function, number) in &pending.personalities {
            self.builder[function].personality = Some(self.numbered(number)?);
        }
        Ok(())
    }

    /// The table that names symbols before LLVM 5.
    pub(super) fn symbol_names(&mut self, span: Span) -> Result<()> {
        self.for_each_record(span, |decoder| {
            if let code @ (name::VALUE | name::FUNCTION) = decoder.record.code {
                let address = decoder.record.next().and_then(|number| decoder.numbered(number))?;
                decoder.record.skip((code == name::FUNCTION).into())?;
                decoder.symbol_at(address)?.name = decoder.record.text(decoder.arena);
            }
            Ok(())
        })
    }

    /// The table that names the values and blocks of the body that has just been read.
    pub(super) fn local_names(&mut self, span: Span) -> Result<()> {
        self.for_each_record(span, |decoder| {
            let number = decoder.record.next()?;
            let text = decoder.record.text(decoder.arena);
            match decoder.record.code {
                name::VALUE if decoder.body.names_own_value(number) => {
                    let value = decoder.numbered(number)?;
                    if !decoder.builder[value].is_constant {
                        decoder.builder.names.insert(value, text);
                    }
                }
                name::BLOCK if number >= decoder.builder.finished_blocks() as u64 => {
                    return Err(missing("block", number));
                }
                name::BLOCK => {
                    let block = decoder.builder.block_at(number as usize);
                    decoder.builder.block_names.insert(block, text);
                }
                _ => {}
            }
            Ok(())
        })
    }
}

/// The entry of a table that an operand counts from 1.
fn optional<T: Copy>(table: &[T], number: u64, what: &str) -> Result<Option<T>> {
    number.checked_sub(1).map(|number| entry(table, number, what)).transpose()
}

/// As in LLVM, an unknown model is the most general one.
fn thread_local_model(number: u64) -> &'static str {
    THREAD_LOCAL_MODELS.get(number as usize).unwrap_or(&THREAD_LOCAL_MODELS[1])
}
