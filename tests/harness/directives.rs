//! The `key: value` comments with which a fixture says what it expects.

use regex::Regex;

use crate::Result;
use crate::tools::Target;

/// `key: value`, or `key(vulkan): value` for one target.
const LINE: &str = r"^\s*(?:;|//)\s*([a-z_-]+)(?:\((\w+)\))?:(.*)";

/// Those that `docs/contributing.md` lists, and two that only describe a fixture: its `name` and DXC's `profile`.
const KEYS: &str = "targets flags build_options clang also also-build also-clang emit check check-not check-count refuse \
    prints environment run not-on-webgpu test pointee name profile";

pub struct Directive {
    pub key: String,
    pub value: String,
    target: Option<String>,
}

pub struct Directives(Vec<Directive>);

impl Directives {
    /// `config` is the `[config]` section of the fixture's header, whose keys are directives too.
    pub fn parse(text: &str, config: &[(String, String)]) -> Result<Self> {
        static PATTERN: std::sync::LazyLock<Regex> = std::sync::LazyLock::new(|| Regex::new(LINE).unwrap());
        let in_header = config.iter().map(|(key, value)| format!("; {key}: {value}\n")).collect::<String>();
        let (before, _, after) = crate::header::split(text);
        let directive = |line| {
            let parts = PATTERN.captures(line)?;
            let target = parts.get(2).map(|target| target.as_str().into());
            Some(Directive { key: parts[1].into(), value: parts[3].trim().into(), target })
        };
        let all: Vec<_> = [before, &in_header, after].into_iter().flat_map(str::lines).filter_map(directive).collect();
        for Directive { key, target, .. } in &all {
            if !KEYS.split(' ').any(|known| known == key) {
                return Err(format!("`{key}` is no directive; a comment must not start with a word and a colon").into());
            }
            if let Some(name) = target.as_ref().filter(|&name| Target::ALL.iter().all(|it| it.name() != name)) {
                return Err(format!("`{key}({name})` names no target").into());
            }
        }
        Ok(Self(all))
    }

    /// Those that apply to `target`, in order.
    pub fn on(&self, target: Target) -> impl Iterator<Item = &Directive> {
        self.0.iter().filter(move |directive| directive.target.as_ref().is_none_or(|name| name == target.name()))
    }

    pub fn values(&self, key: &'static str, target: Target) -> impl Iterator<Item = &str> {
        self.on(target).filter(move |directive| directive.key == key).map(|directive| &directive.value[..])
    }

    pub fn words(&self, key: &'static str, target: Target) -> Vec<&str> {
        self.values(key, target).flat_map(str::split_whitespace).collect()
    }
}
