//! Turns a fault's places into the input's own names and lines.

use cranelift_entity::SecondaryMap;

use super::excerpt::{self, Spelling};
use super::{At, Diagnostic, Fault, Label, Position, SUBJECT, Severity};
use crate::ir::print::Printer;
use crate::ir::{Function, Module, Op, Place, Value};

/// What stands for [`SUBJECT`] where the input has no name for it.
const NAMELESS: &str = "this value";

pub struct Locator<'m, 'a> {
    input: &'m [u8],
    /// The input as it was read, before any pass. `None` if it cannot be read.
    module: Option<&'m Module<'a>>,
    owners: SecondaryMap<Value, Option<Function>>,
}

impl<'m, 'a> Locator<'m, 'a> {
    pub fn new(input: &'m [u8], module: Option<&'m Module<'a>>) -> Self {
        let mut owners = SecondaryMap::new();
        if let Some(module) = module {
            for (function, data) in &module.functions {
                let values = data.params.iter().copied().chain(module.insts(function));
                values.for_each(|value| owners[value] = Some(function));
            }
        }
        Self { input, module, owners }
    }

    /// The function that has `place` as a parameter or an instruction.
    pub fn owner(&self, place: Place) -> Option<Function> {
        self.owners[place.0]
    }

    pub fn diagnostic(&self, fault: &Fault, severity: Severity) -> Diagnostic {
        let Fault(details) = fault;
        let mut first_name = None;
        let mut labels = Vec::new();
        for (at, text) in &details.labels {
            let (label, name) = self.label(*at).unwrap_or_default();
            let message = with_subject(text, name.as_deref());
            first_name.get_or_insert(name);
            labels.push(Label { message, ..label });
        }
        labels.retain(|label| *label != Label::default());
        let name = first_name.flatten();
        Diagnostic {
            severity,
            code: details.code,
            name: details.name.as_ref().map(|name| excerpt::inert(name.as_bytes())),
            message: with_subject(&details.message, name.as_deref()),
            labels,
            help: with_subject(details.help.as_deref().unwrap_or(details.code.help()), name.as_deref()),
        }
    }

    /// A label without its message, and the input's name for the value there.
    fn label(&self, at: At) -> Option<(Label, Option<String>)> {
        match at {
            At::Text(start, end) => Some((excerpt::label(self.input, start..end), None)),
            At::Byte(byte) => Some((Label { byte: Some(byte), ..Label::default() }, None)),
            At::Place(place) => {
                let module = self.module.filter(|module| module.values.is_valid(place.0))?;
                let printer = Printer::like_input(module, self.owner(place));
                let (mut label, name) = self.spelled(module, place).unwrap_or_else(|| printed(&printer, place));
                let symbol = matches!(module.op(place.0), Op::Function(_) | Op::Global(_));
                label.function = self.owner(place).map(|function| printer.value(module[function].address).to_string());
                let line = module.source.lines[place.0];
                if let Some(file) = module.source.files.get(line.file as usize).filter(|_| line.line != 0) {
                    label.source_file = Some(excerpt::inert(file.0));
                    label.source_position = Some(Position { line: line.line as usize, column: line.column as usize });
                }
                Some((label, name.or_else(|| symbol.then(|| printer.value(place.0).to_string()))))
            }
        }
    }

    /// The place as text input spells it.
    fn spelled(&self, module: &Module<'a>, Place(value): Place) -> Option<(Label, Option<String>)> {
        let start = Some(module.source.text_offsets[value] as usize).filter(|&start| start != 0)?;
        let spelling = match module.op(value) {
            Op::Param(_) => Spelling::parameter(self.input, start),
            _ => Spelling::statement(self.input, start),
        };
        Some((excerpt::label(self.input, spelling.body), spelling.name.map(|name| excerpt::inert(&self.input[name]))))
    }
}

/// The place as the printer spells it.
fn printed(printer: &Printer<'_, '_>, Place(value): Place) -> (Label, Option<String>) {
    let text = printer.definition(value).to_string();
    let spelling = Spelling::statement(text.as_bytes(), 0);
    let label = Label { position: None, ..excerpt::label(text.as_bytes(), spelling.body) };
    (label, printer.has_name(value).then(|| printer.value(value).to_string()))
}

fn with_subject(text: &str, name: Option<&str>) -> String {
    let quoted = format!("`{SUBJECT}`");
    let subject = name.map_or(NAMELESS.into(), |name| format!("`{name}`"));
    excerpt::inert(text.replace(&quoted, SUBJECT).replace(SUBJECT, &subject).as_bytes())
}
