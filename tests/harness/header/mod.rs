//! Reads the header that says how to launch a fixture's kernels and what they must compute.
//!
//! It stands between `/*!` and `!*/`, in the format of piglit's `program-tester`.

mod element;

use std::collections::BTreeMap;

pub use element::{Element, Scalar};

use crate::Result;
use crate::driver::{Argument, Image, Kind, Launch, Memory, PRINTF, Sampler, address_slot, slot};

/// Fills memory that is only an output, so that a missing store shows.
const UNWRITTEN: u8 = 0xA5;

type Section = Vec<(String, String)>;
type Options<'t> = BTreeMap<&'t str, &'t str>;

pub struct Header {
    pub config: Section,
    pub tests: Vec<Test>,
}

pub struct Test {
    name: String,
    pub launch: Launch,
    expectations: Vec<Expectation>,
}

struct Expectation {
    slot: u32,
    element: Element,
    /// The bits of each lane. `None` accepts anything.
    values: Vec<Option<u64>>,
    /// The lanes that are offsets from the address of a buffer, each with that buffer's slot.
    addresses: Vec<(usize, u32)>,
    tolerance: f64,
    in_ulp: bool,
}

/// The slot and the offset in `@N` or `@N+B`.
fn address(word: &str) -> Option<(u32, &str)> {
    let target = word.strip_prefix('@')?;
    let (slot, offset) = target.split_once('+').unwrap_or((target, "0"));
    Some((slot.parse().ok()?, offset))
}

/// The text before the header, in it, and after it.
pub fn split(text: &str) -> (&str, &str, &str) {
    let parts = || {
        let (before, rest) = text.split_once("/*!")?;
        rest.split_once("!*/").map(|(header, after)| (before, header, after))
    };
    parts().unwrap_or((text, "", ""))
}

impl Header {
    pub fn parse(text: &str) -> Result<Self> {
        let lines = split(text).1.lines().map(|line| line.trim_start_matches([' ', ';']));
        let lines: Vec<_> = lines.map(|line| line.split('#').next().unwrap_or_default().trim()).collect();
        let mut config = Section::new();
        let mut sections = Vec::new();
        for line in lines.join("\n").replace("\\\n", " ").lines() {
            match line.split_once(':') {
                Some((key, value)) => {
                    sections.last_mut().unwrap_or(&mut config).push((key.into(), value.trim().into()))
                }
                None if line == "[test]" => sections.push(Section::new()),
                None if line == "[config]" || line.is_empty() => {}
                None => return Err(format!("the header's line `{line}` is not `key: value`").into()),
            }
        }
        let tests = sections.iter().map(|section| Test::parse(section, &config)).collect::<Result<_>>()?;
        Ok(Self { config, tests })
    }
}

impl Test {
    fn parse(section: &Section, config: &Section) -> Result<Self> {
        let get = |wanted| section.iter().chain(config).find(|entry| entry.0 == wanted).map(|entry| &entry.1[..]);
        let numbers = |key| get(key).unwrap_or_default().split_whitespace().map(|word| Ok(word.parse()?));
        let mut global_size = numbers("global_size").collect::<Result<Vec<u32>>>()?;
        global_size.retain(|&size| size > 0);
        let dimensions = get("dimensions").map_or(Ok(global_size.len().max(1)), str::parse)?;
        global_size.resize(dimensions, 1);
        let launch = Launch {
            kernel: get("kernel_name").ok_or("a test has no `kernel_name`")?.into(),
            global_size,
            local_size: numbers("local_size").take(dimensions).collect::<Result<_>>()?,
            global_offset: numbers("global_offset").take(dimensions).collect::<Result<_>>()?,
            ..Launch::default()
        };
        let mut test = Self { name: get("name").unwrap_or_default().into(), launch, expectations: Vec::new() };
        for (key, value) in section.iter().filter(|entry| entry.0.starts_with("arg_")) {
            let failed =
                |failure: libtest_mimic::Failed| format!("{key}: {value}\n{}", failure.message().unwrap_or(""));
            test.add_argument(&value.split_whitespace().collect::<Vec<_>>(), key == "arg_out").map_err(failed)?;
        }
        Ok(test)
    }

    /// `INDEX [buffer|image] TYPE VALUES [IMAGE OPTIONS] [tolerance N [ulp]]`, `INDEX sampler OPTIONS`, or
    /// `INDEX pointer ADDRESS`.
    fn add_argument(&mut self, words: &[&str], is_output: bool) -> Result {
        let (kind, index, words) = match words {
            [index, kind @ ("buffer" | "image" | "sampler" | "pointer"), rest @ ..] => (*kind, *index, rest),
            [index, rest @ ..] => ("value", *index, rest),
            [] => return Err("the argument is empty".into()),
        };
        let slot = match index.split_once('.') {
            Some((set, binding)) => slot(set.parse()?, binding.parse()?),
            None if index == "printf" => PRINTF,
            None => index.parse()?,
        };
        if kind == "sampler" {
            self.launch.arguments.insert(slot, Argument::sampler(sampler(&options(words))));
            return Ok(());
        }
        if let ("pointer", &[word]) = (kind, words) {
            let target = match address(word) {
                Some((slot, offset)) => Some((slot, offset.parse()?)),
                None if word == "null" => None,
                None => return Err("a pointer is `null`, `@N` or `@N+B`".into()),
            };
            self.launch.arguments.insert(slot, Argument::pointer(target));
            return Ok(());
        }
        let (words, tolerance) =
            words.split_at(words.iter().position(|&word| word == "tolerance").unwrap_or(words.len()));
        let (words, image_options) =
            words.split_at(words.iter().take_while(|word| !word.starts_with("image_")).count());
        let (ty, words) = words.split_first().ok_or("the argument has no type")?;
        let (element, mut count) = Element::parse(ty)?;
        let kind = match kind {
            "image" => {
                let image = image(&options(image_options), element)?;
                count = image.bytes() / element.size();
                Kind::Image(image)
            }
            _ if words == ["NULL"] => Kind::Local,
            "buffer" => Kind::Buffer,
            _ => Kind::Value,
        };
        let addresses =
            Vec::from_iter(words.iter().enumerate().filter_map(|(lane, word)| Some((lane, address(word)?.0))));
        let words = Vec::from_iter(words.iter().map(|&word| address(word).map_or(word, |address| address.1)));
        let values = if matches!(kind, Kind::Local) { Vec::new() } else { element.values(&words, count)? };
        let blank = Argument { element, ..Argument::new(kind, vec![UNWRITTEN; count * element.size()]) };
        self.launch.expects_addresses |= is_output && !addresses.is_empty();
        let argument = self.launch.arguments.entry(slot).or_insert(blank);
        if is_output {
            let in_ulp = tolerance.contains(&"ulp");
            let tolerance = tolerance.get(1).unwrap_or(&"0").parse()?;
            self.expectations.push(Expectation { slot, element, values, addresses, tolerance, in_ulp });
        } else if !values.is_empty() {
            argument.addresses = addresses.into_iter().map(|(lane, slot)| (8 * lane, slot)).collect();
            argument.bytes = element.pack(&values);
        }
        Ok(())
    }

    /// Compares the arguments after a launch with the `arg_out` lines.
    pub fn compare(&self, memory: &Memory) -> Result {
        for Expectation { slot, element, values, addresses, tolerance, in_ulp } in &self.expectations {
            let mut values = values.clone();
            for &(lane, buffer) in addresses {
                let start = memory.get(&address_slot(buffer)).and_then(|bytes| bytes.first_chunk());
                let start = u64::from_le_bytes(*start.ok_or(format!("the test has no buffer {buffer}"))?);
                values[lane] = values[lane].map(|offset| start + offset);
            }
            // OpenCL has no `printf` buffer, and an argument that a shader does not use is not bound.
            let bytes = match memory.get(slot) {
                None if *slot == PRINTF => continue,
                bytes => bytes.unwrap_or(&self.launch.arguments[slot].bytes),
            };
            let found = element.unpack(bytes);
            let scalar = element.scalar;
            let agrees = |at: usize| match (found.get(at), values[at]) {
                (Some(&found), Some(expected)) => scalar.agrees(found, expected, *tolerance, *in_ulp),
                (found, _) => found.is_some(),
            };
            if let Some(at) = (0..values.len()).find(|&at| !agrees(at)) {
                let all: Vec<_> = found.iter().take(256).map(|&bits| scalar.show(bits)).collect();
                let [found, expected] = [found.get(at).copied(), values[at]].map(|bits| scalar.show(bits.unwrap_or(0)));
                let place = format!("{} ({}): argument {slot}[{at}]", self.launch.kernel, self.name);
                return Err(format!("{place} is {found}, expected {expected}\nall of it: {}", all.join(" ")).into());
            }
        }
        Ok(())
    }
}

fn options<'t>(words: &[&'t str]) -> Options<'t> {
    words.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect()
}

fn sampler(options: &Options<'_>) -> Sampler {
    let get = |key, default| options.get(key).copied().unwrap_or(default);
    Sampler {
        normalized: get("normalized_coords", "1") == "1",
        addressing: get("addressing_mode", "NONE").into(),
        linear: get("filter_mode", "NEAREST") == "LINEAR",
        compare: options.get("compare").map(|&operation| operation.into()),
    }
}

fn image(options: &Options<'_>, element: Element) -> Result<Image> {
    let number = |key| options.get(key).map_or(Ok(1), |word| word.parse());
    let text = |key, default: &str| options.get(key).copied().unwrap_or(default).to_owned();
    let shape = text("image_type", "2d");
    let faces = if shape.starts_with("cube") { 6 } else { 1 };
    Ok(Image {
        extent: [number("image_width")?, number("image_height")?, number("image_depth")?],
        layers: faces * number("image_array_size")?,
        levels: number("image_mip_levels")?,
        samples: number("image_samples")?,
        order: text("image_channel_order", element.channel_order()),
        data_type: text("image_channel_data_type", &element.scalar.channel_type()),
        shape,
    })
}
