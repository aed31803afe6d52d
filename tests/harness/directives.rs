//! The `key: value` comments with which a fixture says what it expects.

use regex::Regex;

use crate::tools::Target;

/// `key: value`, or `key(vulkan): value` for one target.
const LINE: &str = r"^\s*(?:;|//)\s*([a-z_-]+)(?:\((opencl|vulkan)\))?:(.*)";

pub struct Directive {
    pub key: String,
    pub value: String,
    target: Option<String>,
}

pub struct Directives(Vec<Directive>);

impl Directives {
    /// `config` is the `[config]` section of the fixture's header, whose keys are directives too.
    pub fn parse(text: &str, config: &[(String, String)]) -> Self {
        static PATTERN: std::sync::LazyLock<Regex> = std::sync::LazyLock::new(|| Regex::new(LINE).unwrap());
        let in_header = config.iter().map(|(key, value)| format!("; {key}: {value}\n")).collect::<String>();
        let (before, _, after) = crate::header::split(text);
        let directive = |line| {
            let parts = PATTERN.captures(line)?;
            let target = parts.get(2).map(|target| target.as_str().into());
            Some(Directive { key: parts[1].into(), value: parts[3].trim().into(), target })
        };
        Self([before, &in_header, after].into_iter().flat_map(str::lines).filter_map(directive).collect())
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
