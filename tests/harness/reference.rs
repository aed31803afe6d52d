//! Generates `docs/rule-reference.md` from the comments in `rules/`, and holds the rules to them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::{env, fs};

use libtest_mimic::Trial;
use regex::Regex;

use crate::Result;

const PAGE: &str = "docs/rule-reference.md";
const INTRODUCTION: &str = "\
# Rule reference

Every relation and rule in `rules/`, from the comments there. [`rules/mod.rs`](../rules/mod.rs) is the map of the programs.
Only the relations of [`schema/`](#schemamodrs) are public; [Rules](rules.md) shows how to add to them.

This page is generated: `UPDATE_EXPECT=1 scripts/test --test harness reference` rewrites it.
";

pub fn trials() -> Vec<Trial> {
    vec![
        Trial::test("reference::is_current", is_current),
        Trial::test("reference::names_every_cited_rule", names_every_cited_rule),
        Trial::test("reference::gives_a_name_one_meaning", gives_a_name_one_meaning),
        Trial::test("reference::maps_every_program", maps_every_program),
    ]
}

/// Each file of rules with its text, the schema first.
fn sources() -> Result<Vec<(String, String)>> {
    let mut sources = Vec::new();
    for entry in walkdir::WalkDir::new("rules")
        .into_iter()
        .filter_map(std::result::Result::ok)
        .filter(|it| it.file_type().is_file())
    {
        sources.push((entry.path().strip_prefix("rules")?.display().to_string(), fs::read_to_string(entry.path())?));
    }
    sources.retain(|source| source.1.contains("    relation ") || source.0 == "types/routes.rs");
    sources.sort_by_key(|source| (source.0 != "schema/mod.rs", !source.0.starts_with("schema/"), source.0.clone()));
    Ok(sources)
}

#[derive(Default)]
struct Rule {
    name: String,
    meaning: String,
    example: Vec<String>,
    clauses: Vec<String>,
}

/// A rule's comment starts with its name, and has its example on further lines that are indented.
fn section(file: &str, text: &str) -> Result<String> {
    let heading = Regex::new(r"^// ([a-z][a-z0-9-]*): (.*)")?;
    let relation = Regex::new(r"^relation (\w+\(.*\));")?;
    let header: Vec<_> = text.lines().map_while(|line| line.strip_prefix("//!")).map(str::trim).collect();
    let mut table = String::new();
    let mut doc = Vec::new();
    let mut rules = Vec::<Rule>::new();
    let mut in_rule = false;
    for line in text.lines().map(|line| line.strip_prefix("    ").unwrap_or_default()) {
        if let Some(found) = heading.captures(line) {
            rules.push(Rule { name: found[1].into(), meaning: found[2].into(), ..Rule::default() });
            in_rule = true;
        } else if let Some(words) = line.strip_prefix("/// ") {
            doc.push(words);
            in_rule = false;
        } else if let Some(found) = relation.captures(line) {
            let meaning = std::mem::take(&mut doc).join(" ");
            if meaning.is_empty() {
                return Err(format!("`{}` in rules/{file} has no comment", &found[1]).into());
            } else if !meaning.starts_with("As in") {
                writeln!(table, "| `{}` | {} |", &found[1], meaning.replace('|', "\\|"))?;
            }
        } else if let Some(rule) = rules.last_mut().filter(|_| in_rule && !line.is_empty()) {
            match (line.strip_prefix("//     "), line.strip_prefix("// ")) {
                (Some(example), _) => rule.example.push(example.into()),
                (None, Some(more)) => rule.meaning += &format!(" {more}"),
                (None, None) => rule.clauses.push(line.into()),
            }
        } else if line.contains("<--") {
            return Err(format!("a rule in rules/{file} has no `// name: meaning` above it: {line}").into());
        } else if !line.starts_with("#[ds") {
            doc.clear();
            in_rule = false;
        }
    }
    let titles = if table.is_empty() { "" } else { "\n| Relation | Meaning |\n|---|---|\n" };
    let mut page = format!("\n## {file}\n\n{}\n{titles}{table}", header.join("\n"));
    for Rule { name, meaning, example, clauses } in rules {
        let (language, lines) = if example.is_empty() { ("rust", clauses) } else { ("text", example) };
        write!(page, "\n**{name}**: {meaning}\n\n```{language}\n{}\n```\n", lines.join("\n"))?;
    }
    Ok(page.replace("[`", "`").replace("`]", "`"))
}

fn page() -> Result<String> {
    sources()?.iter().try_fold(INTRODUCTION.to_owned(), |page, (file, text)| Ok(page + &section(file, text)?))
}

fn is_current() -> Result {
    let page = page()?;
    if env::var_os("UPDATE_EXPECT").is_some() {
        fs::write(PAGE, &page)?;
    }
    if fs::read_to_string(PAGE)? == page {
        Ok(())
    } else {
        Err(format!("{PAGE} is out of date; run with UPDATE_EXPECT=1").into())
    }
}

fn names_every_cited_rule() -> Result {
    let (page, citation) = (page()?, Regex::new(r#"(?:W::rule\(|because\(.*, )"([^"]+)"\)"#)?);
    let text = sources()?.into_iter().map(|source| source.1).collect::<String>();
    let cited: BTreeSet<_> = citation.captures_iter(&text).map(|found| found[1].to_owned()).collect();
    let missing: Vec<_> = cited.iter().filter(|name| !page.contains(&format!("**{name}**"))).collect();
    assert!(cited.len() > 20 && missing.is_empty(), "{missing:?}");
    Ok(())
}

/// A relation that several programs have is described once, and has the same columns in all.
fn gives_a_name_one_meaning() -> Result {
    let declaration = Regex::new(r"(?m)^((?:    ///.*\n)*)(?:    #.*\n)?    (?:extern )?relation (\w+)\((.*)\);")?;
    let mut names = BTreeMap::<String, (BTreeSet<String>, BTreeSet<String>)>::new();
    for (_, text) in sources()? {
        for found in declaration.captures_iter(&text) {
            let (meanings, columns) = names.entry(found[2].into()).or_default();
            meanings.extend(Some(found[1].to_owned()).filter(|it| !it.is_empty() && !it.contains("As in")));
            columns.insert(found[3].into());
        }
    }
    assert!(names.len() > 300, "the relations are not found");
    names.retain(|_, (meanings, columns)| meanings.len() > 1 || columns.len() > 1);
    assert!(names.is_empty(), "{names:#?}");
    Ok(())
}

fn maps_every_program() -> Result {
    let map = fs::read_to_string("rules/mod.rs")?;
    let title = Regex::new(r#"pub struct .* as "(\w+)";"#)?;
    for (file, text) in sources()? {
        for found in title.captures_iter(&text) {
            assert!(map.contains(&format!("| `{}`", &found[1])), "rules/mod.rs lacks `{}` of {file}", &found[1]);
        }
    }
    Ok(())
}
