//! Vertex and pixel shaders with other numbers in their signatures, and in the calls that name their elements.

use std::fs;

use pointee::fuzzing;
use regex::Regex;

use super::{Campaign, inputs, options_for, scratch_file};
use crate::Result;
use crate::tools::{self, Target};

/// Each round makes this many mutants of one shader.
const MUTANTS: u64 = 100;

pub fn run() -> Result {
    let mut campaign = Campaign::new("signatures", 1000)?;
    let mut shaders = inputs(&["dxil"]);
    shaders
        .retain(|path| path.parent().is_some_and(|folder| folder.ends_with("draws") || folder.ends_with("graphics")));
    let lines = Regex::new(r#"(?m)^.*(= !\{i32 \d+, !"|Input\.|Output\.|op\.eval|AtVertex).*$"#)?;
    let numbers = Regex::new(r"\bi(?:8|32) (-?\d+)")?;
    while let Some(mut rng) = campaign.next_round() {
        // The program is the container's last part.
        let container = fs::read(&shaders[rng.usize(..shaders.len())])?;
        let start = container.windows(4).rposition(|magic| magic == b"BC\xC0\xDE").ok_or("there is no bitcode")?;
        let bitcode = scratch_file(&container[start..]).map_err(|finding| finding.detail)?;
        let listing = tools::run(tools::command("llvm-dis-14").arg(bitcode.path()).args(["-o", "-"]))?;
        let in_line = |line: regex::Match<'_>| {
            let found = numbers.captures_iter(line.as_str()).filter_map(|found| found.get(1));
            Vec::from_iter(found.map(|number| line.start() + number.start()..line.start() + number.end()))
        };
        let places = Vec::from_iter(lines.find_iter(&listing).flat_map(in_line));

        for _ in 0..if places.is_empty() { 0 } else { MUTANTS } {
            let mut mutant = listing.clone();
            let number = if rng.bool() { rng.i32(-1..9) } else { rng.i32(0..34) };
            mutant.replace_range(places[rng.usize(..places.len())].clone(), &number.to_string());
            let mut options = options_for(Target::Vulkan);
            options.vulkan.bindings.part_registers();
            match fuzzing::translate(mutant.as_bytes(), &options) {
                Ok(outcome) => campaign.note(outcome.err()),
                Err(finding) => {
                    campaign.record(&finding, "ll", || fuzzing::text_fixture(&finding, mutant.as_bytes(), &options))?
                }
            }
            campaign.done += 1;
        }
    }
    campaign.finish_mutations("changed signatures", 15)
}
