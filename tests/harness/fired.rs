//! Every rule in `rules/` must fire in some fixture. The build with the `fuzzing` feature logs those that do.

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

use libtest_mimic::Trial;
use pointee::fuzzing::fired::{LOG, normalize};
use regex::Regex;

use crate::{Result, fixture, tools};

pub fn trials() -> Vec<Trial> {
    let mut trials = vec![Trial::test("fired::by_fixtures", by_fixtures)];
    // `scripts/fuzz` asks for a report on the log of its campaign.
    trials.extend(env::var_os(LOG).map(|log| Trial::test("fired::by_campaign", move || by_campaign(Path::new(&log)))));
    trials
}

struct Rule {
    /// Its file and its name.
    title: String,
    /// The line at which each clause ends, and its text as the log has it.
    clauses: Vec<(usize, String)>,
}

impl Rule {
    fn has_fired(&self, fired: &BTreeSet<String>) -> bool {
        self.clauses.iter().any(|clause| fired.contains(&clause.1))
    }
}

fn rules() -> Result<Vec<Rule>> {
    let heading = Regex::new(r"^    // ([a-z][a-z0-9-]*): ")?;
    let mut rules = Vec::<Rule>::new();
    for entry in walkdir::WalkDir::new("rules").min_depth(1).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_dir() {
            continue;
        }
        let mut item = String::new();
        for (line, number) in fs::read_to_string(&path)?.lines().zip(1..).filter(|line| line.0.starts_with("    ")) {
            if let Some(found) = heading.captures(line) {
                rules.push(Rule { title: format!("{}: {}", path.display(), &found[1]), clauses: Vec::new() });
                item.clear();
            }
            item += line.split("//").next().unwrap_or_default();
            if item.trim_end().ends_with(';') && item.matches('{').count() == item.matches('}').count() {
                let clause = normalize(&std::mem::take(&mut item));
                if let Some(rule) = rules.last_mut().filter(|_| clause.contains("<--")) {
                    rule.clauses.push((number, clause));
                }
            }
        }
    }
    rules.retain(|rule| !rule.clauses.is_empty());
    let mut seen = BTreeSet::new();
    if let Some((_, twice)) = rules.iter().flat_map(|rule| &rule.clauses).find(|clause| !seen.insert(&clause.1)) {
        return Err(
            format!("the log cannot tell two clauses apart, so name a variable of one otherwise: {twice}").into()
        );
    }
    Ok(rules)
}

fn read(log: &Path) -> Result<BTreeSet<String>> {
    Ok(fs::read_to_string(log)?.lines().map(String::from).collect())
}

/// Fixtures that need no compiler go first, and the rest only until every rule has fired.
fn by_fixtures() -> Result {
    let mut silent = rules()?;
    let scratch = tempfile::tempdir()?;
    let log = tempfile::NamedTempFile::new()?;
    assert!(silent.len() > 50, "the rules are not found");
    // Only users' rules can fire some, so those have tests in Rust.
    tools::run(tools::command(env::current_exe()?).arg("extend::").env(LOG, log.path()))?;
    let mut paths: Vec<_> = fixture::paths().collect();
    paths.sort_by_key(|path| fixture::extension(path) != "ll");
    for path in paths {
        fixture::each_command(path, scratch.path(), |mut it| Ok(it.env(LOG, log.path()).output().map(drop)?))?;
        let fired = read(log.path())?;
        silent.retain(|rule| !rule.has_fired(&fired));
        fs::write(&log, "")?;
        if silent.is_empty() {
            return Ok(());
        }
    }
    let titles: Vec<_> = silent.into_iter().map(|rule| rule.title).collect();
    let advice = "add one under tests/ whose outcome depends on the rule, or remove the rule if no input can fire it";
    Err(format!("no fixture fires these rules; for each, {advice}:\n{}", titles.join("\n")).into())
}

fn by_campaign(log: &Path) -> Result {
    let rules = rules()?;
    let fired = read(log)?;
    for Rule { title, clauses } in &rules {
        let silent: Vec<_> = clauses.iter().filter(|clause| !fired.contains(&clause.1)).map(|it| it.0).collect();
        match silent.len() {
            0 => {}
            count if count == clauses.len() => eprintln!("never fired: {title}"),
            _ => eprintln!("fired in part: {title}, but not the clauses that end at lines {silent:?}"),
        }
    }
    eprintln!("{} of {} rules fired", rules.iter().filter(|rule| rule.has_fired(&fired)).count(), rules.len());
    Ok(())
}
