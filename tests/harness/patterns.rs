//! Matches a fixture's `check` lines against an output's text.

use regex::Regex;

use crate::Result;
use crate::directives::Directive;

/// `check` lines match in order, each on a later line. `check-not` and `check-count` look at all of the text.
pub fn check<'d>(directives: impl Iterator<Item = &'d Directive>, text: &str) -> Result {
    let mut rest = text.lines();
    for Directive { key, value, .. } in directives {
        let count =
            |pattern| compile(pattern).map(|pattern| text.lines().filter(|line| pattern.is_match(line)).count());
        let holds = match &key[..] {
            "check" => compile(value).map(|pattern| rest.any(|line| pattern.is_match(line)))?,
            "check-not" => count(value)? == 0,
            "check-count" => {
                let (wanted, pattern) = value.split_once(' ').ok_or("`check-count` takes a number and a pattern")?;
                count(pattern)? == wanted.parse::<usize>()?
            }
            _ if key.starts_with("check") => return Err(format!("`{key}` is not a directive").into()),
            _ => true,
        };
        if !holds {
            return Err(format!("`{key}: {value}` does not hold for:\n{text}").into());
        }
    }
    Ok(())
}

/// Text stands for itself, a space for any run of spaces, and `{{…}}` for a regular expression.
fn compile(pattern: &str) -> Result<Regex> {
    let literal = |text: &str| text.split(' ').map(regex::escape).collect::<Vec<_>>().join(r"\s+");
    let mut pieces = pattern.split("{{");
    let mut expression = literal(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (inside, after) = piece.rsplit_once("}}").ok_or("`{{` is not closed")?;
        expression += &format!("(?:{inside}){}", literal(after));
    }
    Ok(Regex::new(&expression)?)
}
