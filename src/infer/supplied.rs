//! Reads the rows of [`Options::facts`], whose cells are names, into those of the schema.

use super::facts::{Facts, Parser, Variables};
use crate::config::fact::Fact;
use crate::config::options::Options;
use crate::datalog::names::Names;
use crate::datalog::var::Var;
use crate::diagnostic::{Code, Fault, Result, nearest};
use crate::ir::{Map, Module, Name, Place, Type, Value, print};

/// Adds the types that the votes spell to the module, and returns them by their spellings.
pub fn types(module: &mut Module<'_>, options: &Options) -> Map<String, Type> {
    if options.facts.is_empty() {
        return Map::default();
    }
    let mut parser = Parser::new(module, options.limits.nesting);
    let spelled = options.facts.iter().filter(|fact| fact.relation == "vote").filter_map(|fact| fact.cells.get(1));
    spelled.filter_map(|text| Some((text.clone(), parser.one_type(text)?))).collect()
}

/// Has tables show variables as the pointers that they belong to.
#[cold]
pub fn name_variables(names: &mut Names, module: &Module<'_>, variables: &Variables, facts: &Facts<'_>) {
    names.forget("var");
    let mut alias = |var: Var, name: String| names.alias(&format!("{var:?}"), &name);
    variables.values().for_each(|(value, var)| alias(var, format!("{value:?}")));
    variables.fields().for_each(|(field, var)| alias(var, format!("{field:?}")));
    variables.results().for_each(|(function, var)| alias(var, format!("{:?}:result", module[function].address)));
    facts.pointer_object.iter().for_each(|&(site, _, var)| alias(var, format!("*{site:?}")));
}

struct Reader {
    pointers: Map<String, Var>,
    sites: Map<String, Value>,
    types: Map<String, Type>,
}

/// Adds each row that fits, and returns the fault of the first that does not.
pub fn add(
    module: &Module<'_>,
    options: &Options,
    types: &Map<String, Type>,
    variables: &Variables,
    facts: &mut Facts<'_>,
) -> Result<()> {
    if options.facts.is_empty() {
        return Ok(());
    }
    let mut names = Names::default();
    names.refresh(module);
    name_variables(&mut names, module, variables, facts);
    let name = |id: &dyn std::fmt::Debug| {
        let mut text = String::new();
        names.write(module, &format!("{id:?}"), &mut text);
        text
    };
    let functions = module
        .live_functions()
        .into_iter()
        .flat_map(|it| module[it].params.iter().copied().chain(module.insts(it)).chain([module[it].address]));
    let globals = module.live_globals().into_iter().map(|global| module[global].address);
    let sites = functions.chain(globals).chain(variables.values().map(|pair| pair.0)).chain([Place::NOWHERE.0]);
    let pointers = (0..variables.count() as u32).map(Var::from_u32).map(|var| (name(&var), var));
    let reader = Reader {
        pointers: pointers.chain(variables.values().map(|(value, var)| (name(&value), var))).collect(),
        sites: sites.map(|site| (name(&site), site)).collect(),
        types: module.types.all().map(|ty| (print::ty(&module.types, ty), ty)).chain(types.clone()).collect(),
    };
    let faults = Vec::from_iter(options.facts.iter().filter_map(|fact| Some((fact, reader.row(fact, facts).err()?))));
    faults.into_iter().next().map_or(Ok(()), |(fact, mistake)| Err(reader.fault(fact, mistake)))
}

enum Mistake<'f> {
    Shape,
    Weight(&'f str),
    Pointer(&'f str),
    Site(&'f str),
    Type(&'f str),
}

impl Reader {
    fn row<'f>(&self, fact: &'f Fact, facts: &mut Facts<'_>) -> Result<(), Mistake<'f>> {
        let pointer = |cell: &'f String| self.pointers.get(cell).copied().ok_or(Mistake::Pointer(cell));
        let site = |cell: &'f String| self.sites.get(cell).copied().ok_or(Mistake::Site(cell));
        let ty = |cell: &'f String| self.types.get(cell).copied().ok_or(Mistake::Type(cell));
        let weight = |cell: &'f String| cell.parse().map_err(|_| Mistake::Weight(cell));
        match (&fact.relation[..], &fact.cells[..]) {
            ("vote", [a, b, c, d]) => facts.vote.push((pointer(a)?, ty(b)?, weight(c)?, site(d)?, fact.rule)),
            ("flow", [a, b, c, d]) => facts.flow.push((pointer(a)?, pointer(b)?, weight(c)?, site(d)?, fact.rule)),
            ("holds", [a, b, c]) => facts.holds.push((pointer(a)?, pointer(b)?, site(c)?, fact.rule)),
            ("suppressed", [a]) => facts.suppressed.push((site(a)?, fact.rule)),
            ("rejected", [a, message]) => facts.rejected.push((site(a)?, message.clone())),
            _ => return Err(Mistake::Shape),
        }
        Ok(())
    }

    fn fault(&self, fact: &Fact, mistake: Mistake<'_>) -> Fault {
        let fault = |why: String| Fault::new(Code::InvalidFact, format!("{}: {why}", fact.source));
        let unknown = |what: &str, cell: &str, mut known: Vec<&String>| {
            known.sort_unstable();
            let nearest = nearest(cell, known.into_iter().cloned()).unwrap_or_default();
            fault(format!("the module has no {what} `{}`", Name(cell.as_bytes())))
                .help(format!("the nearest is `{nearest}`"))
        };
        match mistake {
            Mistake::Shape => fault(match Fact::RELATIONS.iter().find(|known| known.0 == fact.relation) {
                Some((relation, count)) => {
                    format!("`{relation}` has {count} cells and a rule, not {}", fact.cells.len())
                }
                None => "only `vote`, `flow`, `holds`, `suppressed` and `rejected` take rows".into(),
            }),
            Mistake::Weight(cell) => fault(format!("`{}` is no weight", Name(cell.as_bytes()))),
            Mistake::Pointer(cell) => unknown("pointer", cell, self.pointers.keys().collect()),
            Mistake::Site(cell) => unknown("site", cell, self.sites.keys().collect()),
            Mistake::Type(cell) => unknown("type", cell, self.types.keys().collect()),
        }
    }
}
