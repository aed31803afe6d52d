//! Draws each scene of `tests/dialect/direct3d/draws` with its vertex and pixel shader, and compares the pixels.
//!
//! `docs/contributing.md` describes a scene.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::Trial;

use crate::Result;
use crate::driver::{self, Argument, Attribute, Draw, Image, Kind, Sampler};
use crate::header::{Element, Scalar};
use crate::tools::{self, Target};

pub const FOLDER: &str = "tests/dialect/direct3d/draws";

/// The width and the height of every target.
const SIDE: u32 = 8;
/// What each channel of a target starts as.
const CLEARED: f64 = 77.0;

/// The device's features change the module, and never the pixels.
const VARIANTS: [&str; 2] = ["", "--without=demote --min-precision=16"];

pub fn trials() -> Vec<Trial> {
    let paths = fs::read_dir(FOLDER).expect("the scenes are readable").flatten().map(|entry| entry.path());
    let scenes = paths.filter(|path| crate::fixture::extension(path) == "hlsl");
    let trial = |path: PathBuf, flags| Trial::test(format!("{} {flags}", path.display()), move || check(&path, flags));
    scenes.flat_map(|path| VARIANTS.map(|flags| trial(path.clone(), flags))).collect()
}

fn check(path: &Path, flags: &str) -> Result {
    let text = fs::read_to_string(path)?;
    let header = between(&text, "/*!", "!*/")?.replace("\\\n", " ");
    let rows = header.lines().filter_map(|row| row.split('#').next()?.split_once(':'));
    let lines: BTreeMap<_, _> = rows.map(|(key, rest)| (key, Line(rest.split_whitespace().collect()))).collect();

    let scratch = tempfile::tempdir()?;
    let mut draw = scene(&lines)?;
    for (module, stage) in draw.modules.iter_mut().zip(["vs", "ps"]) {
        let mut input = path.with_extension(format!("{stage}.dxil"));
        if let Some(model) = lines.get("clang") {
            input = scratch.path().join("shader.ll");
            tools::compile(path, tools::CLANG, &["-T", &format!("{stage}_{}", model.0[0]), "-E", stage], &input)?;
        }
        let output = scratch.path().join(stage);
        tools::run(tools::pointee().arg(input).args(flags.split_whitespace()).arg("-o").arg(&output))?;
        tools::validate(&output, Target::Vulkan)?;
        *module = fs::read(output)?;
    }

    let tolerance = lines.get("tolerance").map_or(0.001, |line| line.numbers()[0]);
    let drawn = driver::draw(draw)?;
    let mut results = Vec::new();
    for row in between(&text, "/*=\n", "=*/")?.lines() {
        match row.strip_suffix(':') {
            Some(key) => results.push((key, Vec::new())),
            None => results.last_mut().ok_or("the results start without a key")?.1.extend(row.split(' ')),
        }
    }
    assert_eq!(results.len(), drawn.len(), "each target and each resource that is written has its results");
    results.iter().try_for_each(|(key, pixels)| compare(key, pixels, &drawn[*key], tolerance))
}

fn between<'t>(text: &'t str, start: &str, end: &str) -> Result<&'t str> {
    Ok(text.split_once(start).and_then(|(_, rest)| rest.split_once(end)).ok_or(format!("there is no `{start}`"))?.0)
}

fn compare(key: &str, pixels: &[&str], drawn: &Argument, tolerance: f64) -> Result {
    let Element { scalar, lanes } = drawn.element;
    let found = drawn.element.unpack(&drawn.bytes);
    assert_eq!(found.len(), pixels.len() * lanes, "{key}");
    for (at, (pixel, found)) in pixels.iter().zip(found.chunks(lanes)).enumerate() {
        let mut expected = Line(pixel.split(',').collect()).numbers();
        expected.resize(lanes, CLEARED);
        let tolerance = |number: f64| if scalar == Scalar::Float(4) { tolerance * number.abs().max(1.0) } else { 0.0 };
        if !found
            .iter()
            .zip(expected)
            .all(|(&found, it)| scalar.agrees(found, bits(scalar, it).into(), tolerance(it), false))
        {
            let found = Vec::from_iter(found.iter().map(|&lane| scalar.show(lane))).join(",");
            return Err(format!("{key} has {found} at {at}, and not {pixel}").into());
        }
    }
    Ok(())
}

fn bits(scalar: Scalar, number: f64) -> u32 {
    if scalar == Scalar::Float(4) { (number as f32).to_bits() } else { number as i64 as u32 }
}

/// The words behind a key of the header.
struct Line<'t>(Vec<&'t str>);

impl Line<'_> {
    fn numbers(&self) -> Vec<f64> {
        self.0.iter().filter_map(|word| word.parse().ok()).collect()
    }

    fn option(&self, name: &str) -> Option<&str> {
        self.0.iter().find_map(|word| word.strip_prefix(name)?.strip_prefix('='))
    }

    fn whole(&self, name: &str, default: u32) -> Result<u32> {
        Ok(self.option(name).map_or(Ok(default), str::parse)?)
    }

    fn filled(&self, kind: Kind, numbers: impl IntoIterator<Item = f64>) -> Argument {
        let element = self.element();
        let bytes = numbers.into_iter().flat_map(|number| bits(element.scalar, number).to_le_bytes()).collect();
        Argument { element, ..Argument::new(kind, bytes) }
    }

    fn element(&self) -> Element {
        let named = self.0.iter().find_map(|word| Element::parse(&word.replace("depth", "float")).ok());
        named.map_or(Element { scalar: Scalar::Unsigned(4), lanes: 1 }, |(element, _)| element)
    }

    /// `texel` gives the Nth number.
    fn image(&self, texel: impl Fn(usize) -> f64) -> Result<Argument> {
        let size = Line(self.option("size").map_or(Vec::new(), |size| size.split(',').collect())).numbers();
        let [width, height, third] = size.try_into().map_or([SIDE, SIDE, 1], |size: [f64; 3]| size.map(|it| it as u32));
        let shape = self.option("view").unwrap_or("2D").to_lowercase();
        let (depth, layers) = if shape == "3d" { (third, 1) } else { (1, third) };
        let order = if self.0.contains(&"depth") { "DEPTH" } else { self.element().channel_order() }.into();
        let (levels, data_type) = (self.whole("levels", 1)?, self.element().scalar.channel_type());
        let image = Image { shape, extent: [width, height, depth], layers, levels, samples: 1, order, data_type };
        let count = image.bytes() / 4;
        Ok(self.filled(Kind::Image(image), (0..count).map(texel)))
    }

    fn resource(&self) -> Result<Argument> {
        let unit = if self.element().scalar == Scalar::Float(4) { 128.0 } else { 1.0 };
        Ok(match self.0[0] {
            "texture" | "rwtexture" => self.image(|at| (at * 37 % 127) as f64 / unit)?,
            "sampler" => Argument::sampler(Sampler {
                normalized: true,
                addressing: "REPEAT".into(),
                linear: self.option("filter") == Some("LINEAR"),
                compare: self.option("compare").map(String::from),
            }),
            _ => self.filled(Kind::Buffer, self.numbers()),
        })
    }
}

fn scene(lines: &BTreeMap<&str, Line<'_>>) -> Result<Draw> {
    let mut draw = Draw { side: SIDE, instances: 0..1, samples: 1, ..Draw::default() };
    for (&key, line) in lines {
        let range = || line.whole("first", 0).map(|first| first..first + line.numbers()[0] as u32);
        let (name, number) = key.split_once(' ').unwrap_or((key, "0"));
        let number = number.parse()?;
        match name {
            "name" | "dxc" | "clang" | "tolerance" => {}
            "vertices" => draw.vertices = range()?,
            "instances" => draw.instances = range()?,
            "indices" => draw.indices = Some((line.filled(Kind::Buffer, line.numbers()).bytes, line.whole("base", 0)?)),
            "samples" => draw.samples = line.numbers()[0] as u32,
            "depth" => draw.depth = Some(Line(vec!["depth"]).image(|_| line.numbers()[0])?),
            "target" => drop(draw.targets.insert(number, line.image(|_| CLEARED)?)),
            "binding" => drop(draw.bindings.insert(number, (line.resource()?, line.0[0].starts_with("rw")))),
            "attribute" => draw.attributes.push(Attribute {
                location: number,
                values: line.filled(Kind::Buffer, line.numbers()),
                is_per_instance: line.option("per") == Some("instance"),
            }),
            _ => return Err(format!("a scene has no `{name}`").into()),
        }
    }
    if draw.targets.is_empty() {
        draw.targets.insert(0, Line(vec!["float4"]).image(|_| CLEARED)?);
    }
    Ok(draw)
}
