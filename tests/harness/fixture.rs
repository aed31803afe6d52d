//! Makes a test of each fixture on each of its targets: compile, translate, validate, check, run.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Arc;
use std::{env, fs};

use libtest_mimic::Trial;
use walkdir::WalkDir;

use crate::directives::Directives;
use crate::header::Header;
use crate::tools::{self, Target};
use crate::{Result, driver, inference, patterns};

/// Files in a folder of this name serve other tests, and are no fixtures.
const DATA: &str = "data";
/// The file that pointee writes in a test's scratch folder.
const OUTPUT: &str = "output";

pub fn paths() -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new("tests")
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| entry.file_name() != DATA && entry.path() != crate::draws::FOLDER);
    let paths = entries.map(|entry| entry.expect("tests/ is readable").into_path());
    let is_kernel_in_rust = |path: &Path| extension(path) == "rs" && path.starts_with("tests/dialect");
    paths.filter(move |path| {
        matches!(extension(path), "ll" | "cl" | "clcpp" | "cu" | "hip" | "hlsl") || is_kernel_in_rust(path)
    })
}

pub fn trials() -> Vec<Trial> {
    let trials = paths().map(|path| {
        let name = path.strip_prefix("tests").unwrap_or(&path).display().to_string();
        match Fixture::read(path) {
            Ok(fixture) => Arc::new(fixture).trials(&name),
            Err(failure) => vec![Trial::test(name, || Err(failure))],
        }
    });
    trials.flatten().chain([Trial::test("fixture::rejects_unknown_directives", rejects_unknown_directives)]).collect()
}

fn rejects_unknown_directives() -> Result {
    for (line, is_known) in [("; check(vulkan): a", true), ("; chek: a", false), ("// check(vulcan): a", false)] {
        assert_eq!(Directives::parse(line, &[]).is_ok(), is_known, "{line}");
    }
    Ok(())
}

/// The commands that the tests of a fixture run. Their files are in `scratch` until the next is asked for.
#[cfg(feature = "fuzzing")]
pub fn each_command(path: PathBuf, scratch: &Path, mut visit: impl FnMut(Command) -> Result) -> Result {
    let fixture = Fixture::read(path)?;
    if fixture.is_inference() {
        let flags = fixture.flags(Target::OpenCl)?;
        return ["typed-llvm", "types"]
            .iter()
            .try_for_each(|emit| visit(inference::command(&fixture.path, &flags, emit)));
    }
    for target in fixture.targets() {
        for variant in fixture.variants(target) {
            visit(fixture.command(target, &variant, scratch)?)?;
        }
    }
    if fixture.path.starts_with("tests/backend/vulkan/webgpu") {
        let mut command = tools::pointee();
        command
            .arg(fixture.input(Target::Vulkan, &Variant::Plain, scratch)?)
            .args(["--target=webgpu", "-o"])
            .arg(scratch.join(OUTPUT));
        visit(command)?;
    }
    Ok(())
}

/// The bytes that pointee reads for a fixture, on each of its targets.
pub fn inputs(path: PathBuf) -> Result<Vec<(Target, Vec<u8>)>> {
    let fixture = Fixture::read(path)?;
    let scratch = tempfile::tempdir()?;
    let read = |target| Ok((target, fs::read(fixture.input(target, &Variant::Plain, scratch.path())?)?));
    fixture.targets().into_iter().map(read).collect()
}

pub fn extension(path: &Path) -> &str {
    path.extension().and_then(|extension| extension.to_str()).unwrap_or_default()
}

/// Has the command that wrote `module` write text instead, which must assemble to the same words.
fn assembles_again(wrote: &Command, module: &Path) -> Result {
    let text = module.with_extension("spvasm");
    let again = module.with_extension("again");
    let for_text = |argument| match argument {
        _ if argument == module.as_os_str() => text.as_os_str(),
        _ if argument == "spirv" => "spirv-text".as_ref(),
        _ => argument,
    };
    let folder = wrote.get_current_dir().ok_or("the command has no folder")?;
    tools::run(Command::new(wrote.get_program()).current_dir(folder).args(wrote.get_args().map(for_text)))?;
    tools::run(tools::spirv_tool("spirv-as").arg("--preserve-numeric-ids").arg(&text).arg("-o").arg(&again))?;
    // The header's generator and bound are the assembler's own.
    let [first, second] = [fs::read(module)?, fs::read(again)?].map(|bytes| [&bytes[..8], &bytes[20..]].concat());
    if first == second { Ok(()) } else { Err("`--emit spirv-text` assembles to another module".into()) }
}

struct Fixture {
    path: PathBuf,
    header: Header,
    directives: Directives,
}

/// How one run of a fixture differs from what its other directives say.
enum Variant {
    Plain,
    /// More flags for pointee.
    Flags(String),
    /// More options for clang.
    Build(String),
    /// Another version of clang.
    Clang(String),
    /// The DXIL listing beside a shader, in place of its container.
    Listing,
}

impl Fixture {
    fn read(path: PathBuf) -> Result<Self> {
        let text = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
        let header = Header::parse(&text)?;
        let directives = Directives::parse(&text, &header.config)?;
        let fixture = Self { path, header, directives };
        let named = fixture.directives.words("targets", Target::OpenCl);
        if let Some(name) = named.iter().find(|&&name| Target::ALL.iter().all(|target| target.name() != name)) {
            return Err(format!("`targets` names `{name}`, which is neither `opencl` nor `vulkan`").into());
        }
        Ok(fixture)
    }

    fn targets(&self) -> Vec<Target> {
        let is_named = |&target: &Target| {
            let named = self.directives.words("targets", target);
            named.is_empty() || named.contains(&target.name())
        };
        Target::ALL.into_iter().filter(is_named).collect()
    }

    fn is_inference(&self) -> bool {
        self.directives.values("test", Target::OpenCl).any(|kind| kind == "infer")
    }

    fn variants(&self, target: Target) -> Vec<Variant> {
        let values = |key| self.directives.values(key, target).map(String::from);
        let mut variants = vec![Variant::Plain];
        variants.extend(values("also").map(Variant::Flags));
        variants.extend(values("also-build").map(Variant::Build));
        variants.extend(values("also-clang").map(Variant::Clang));
        variants.extend(self.path.with_extension("dxasm").exists().then_some(Variant::Listing));
        variants
    }

    fn trials(self: Arc<Self>, name: &str) -> Vec<Trial> {
        if self.is_inference() {
            return vec![Trial::test(name, move || inference::check(&self.path, &self.flags(Target::OpenCl)?))];
        }
        let mut trials = Vec::new();
        for target in self.targets() {
            for variant in self.variants(target) {
                let suffix = match &variant {
                    Variant::Plain => String::new(),
                    Variant::Flags(words) | Variant::Build(words) => format!(" {words}"),
                    Variant::Clang(version) => format!(" clang-{version}"),
                    Variant::Listing => " listing".into(),
                };
                let fixture = self.clone();
                let name = format!("{name} {}{suffix}", target.name());
                trials.push(Trial::test(name, move || fixture.test(target, &variant)));
            }
        }
        let runs_on_vulkan = self.targets().contains(&Target::Vulkan)
            && self.directives.on(Target::Vulkan).all(|it| it.key != "refuse" && (it.key != "run" || it.value != "no"));
        if runs_on_vulkan && self.header.tests.iter().any(|test| driver::webgpu::can_launch(&test.launch)) {
            trials.push(Trial::test(format!("{name} webgpu"), move || self.test_on_webgpu()));
        }
        trials
    }

    /// A fixture that runs on Vulkan gives the same values on WebGPU, unless it says why it is refused there.
    fn test_on_webgpu(&self) -> Result {
        let scratch = tempfile::tempdir()?;
        let input = self.input(Target::Vulkan, &Variant::Plain, scratch.path())?;
        let mut flags = self.flags(Target::Vulkan)?;
        let tests = Vec::from_iter(self.header.tests.iter().filter(|test| driver::webgpu::can_launch(&test.launch)));
        if let Some(reason) = self.directives.values("not-on-webgpu", Target::Vulkan).next() {
            flags.extend(driver::webgpu::flags(&tests[0].launch));
            let error = pointee::translate(&fs::read(input)?, &pointee::cli::options(&flags)?)
                .err()
                .ok_or("expected a refusal")?;
            return if error.to_string().contains(reason) { Ok(()) } else { Err(error.into()) };
        }
        let ran = driver::run_on_webgpu(&input, &flags, &Vec::from_iter(tests.iter().map(|test| test.launch.clone())))?;
        tests.iter().zip(&ran.memory).try_for_each(|(test, memory)| test.compare(memory))
    }

    fn emit(&self, target: Target) -> &str {
        self.directives.values("emit", target).next().unwrap_or("spirv")
    }

    /// Compiles the input if it is source, and gives the command that translates it.
    fn command(&self, target: Target, variant: &Variant, scratch: &Path) -> Result<Command> {
        let input = self.input(target, variant, scratch)?;
        let mut pointee = tools::pointee();
        // Messages name the input without its folder.
        pointee.current_dir(input.parent().unwrap_or(&input)).args(input.file_name());
        pointee.args(["--target", target.name(), "--emit", self.emit(target), "-o"]).arg(scratch.join(OUTPUT));
        pointee.args(self.flags(target)?);
        if let Variant::Flags(flags) = variant {
            pointee.args(flags.split_whitespace());
        }
        Ok(pointee)
    }

    fn test(&self, target: Target, variant: &Variant) -> Result {
        let scratch = tempfile::tempdir()?;
        let mut pointee = self.command(target, variant, scratch.path())?;
        let output = scratch.path().join(OUTPUT);
        let emit = self.emit(target);
        let is_plain = matches!(variant, Variant::Plain);
        let result = pointee.output()?;
        let refused = self.check_messages(target, is_plain, &result)?;
        if result.status.code() != Some(refused.into()) || output.exists() == refused {
            let wanted = if refused { "a refusal without output" } else { "an output" };
            return Err(format!("expected {wanted} from {}", tools::complaint(&pointee, &result)).into());
        }
        if refused {
            return Ok(());
        }

        if emit == "spirv" {
            tools::validate(&output, target)?;
            if is_plain {
                assembles_again(&pointee, &output)?;
            }
        } else if emit == "typed-llvm" {
            tools::validate_llvm(&output)?;
        }
        if is_plain && self.directives.on(target).any(|directive| directive.key.starts_with("check")) {
            let text = match emit {
                "spirv" => tools::run(tools::spirv_tool("spirv-dis").arg("--no-indent").arg(&output))?,
                _ => String::from_utf8_lossy(&fs::read(&output)?).into_owned(),
            };
            patterns::check(self.directives.on(target), &text)?;
        }
        self.run(target, &output)
    }

    fn flags(&self, target: Target) -> Result<Vec<String>> {
        let folder = std::path::absolute(self.path.with_file_name(""))?.display().to_string();
        Ok(self.directives.words("flags", target).iter().map(|flag| flag.replace("{folder}", &folder)).collect())
    }

    /// The file that pointee reads.
    fn input(&self, target: Target, variant: &Variant, scratch: &Path) -> Result<PathBuf> {
        match (extension(&self.path), variant) {
            (_, Variant::Listing) => Ok(self.path.with_extension("dxasm")),
            ("hlsl", _) if self.directives.values("clang", target).next().is_none() => {
                Ok(self.path.with_extension("dxil"))
            }
            ("ll", _) => Ok(self.path.clone()),
            _ => {
                let mut options = self.directives.words("build_options", target);
                let mut clang = self.directives.values("clang", target).next().unwrap_or(tools::CLANG);
                match variant {
                    Variant::Build(more) => options.extend(more.split_whitespace()),
                    Variant::Clang(version) => clang = version,
                    _ => {}
                }
                let bitcode = scratch.join(self.path.file_name().unwrap_or_default()).with_extension("bc");
                tools::compile(&self.path, clang, &options, &bitcode).map(|()| bitcode)
            }
        }
    }

    /// Compares standard error with the `refuse` words and the `.stderr` file, and tells whether they expect a refusal.
    fn check_messages(&self, target: Target, is_plain: bool, result: &Output) -> Result<bool> {
        let said = String::from_utf8_lossy(&result.stderr);
        let words: Vec<_> = self.directives.values("refuse", target).collect();
        if let Some(word) = words.iter().find(|word| !said.contains(**word)) {
            return Err(format!("expected a refusal that names `{word}`, but the messages are:\n{said}").into());
        }
        let files = [format!("{}.stderr", target.name()), "stderr".into()].map(|end| self.path.with_extension(end));
        let Some(file) = files.iter().find(|file| file.exists()) else { return Ok(!words.is_empty()) };
        if is_plain && env::var_os("UPDATE_EXPECT").is_some() {
            fs::write(file, said.as_bytes())?;
        }
        let expected = fs::read_to_string(file)?;
        if is_plain && said != expected {
            return Err(format!("the messages differ from {}:\n{said}\nexpected:\n{expected}", file.display()).into());
        }
        Ok(!words.is_empty() || expected.lines().any(|line| line.starts_with("error")))
    }

    fn run(&self, target: Target, module: &Path) -> Result {
        let tests = &self.header.tests;
        if tests.is_empty() || !self.directives.values("run", target).all(|wanted| wanted != "no") {
            return Ok(());
        }
        let launches: Vec<_> = tests.iter().map(|test| test.launch.clone()).collect();
        let settings =
            Vec::from_iter(self.directives.values("environment", target).filter_map(|it| it.split_once('=')));
        let ran = driver::run_with(target, module, &launches, &settings, tools::PATIENCE)?;
        tests.iter().zip(&ran.memory).try_for_each(|(test, memory)| test.compare(memory))?;
        let printed: Vec<_> = self.directives.values("prints", target).collect();
        if target == Target::OpenCl && !printed.is_empty() && ran.printed.lines().ne(printed) {
            return Err(format!("the `prints` lines differ from what was printed:\n{}", ran.printed).into());
        }
        Ok(())
    }
}
