//! Teaches the solver the signature of a runtime's function: `cargo run --example runtime_signature`.
//!
//! Nothing in the module reads or writes the samples, so only the runtime's author knows their type.

use pointee::{Error, Options};

const MODULE: &str = "
declare void @audio_submit(ptr, i64)

define void @play(ptr %samples, i64 %count) {
  call void @audio_submit(ptr %samples, i64 %count)
  ret void
}";

pointee::rule_set! {
    /// The first parameter of every `@audio_*` function is an array of floats.
    Audio:
    vote(ptr, Type::F32, FIXED, site, "audio-takes-floats") <--
        parameter(site, function, position, ptr), if function.starts_with("audio_") && *position == 0;
}

fn without_and_with() -> Result<[String; 2], Error> {
    let mut options = Options::default();
    let without = pointee::typed_llvm(MODULE.as_bytes(), &options)?;
    options.rules.push(&Audio);
    Ok([without, pointee::typed_llvm(MODULE.as_bytes(), &options)?])
}

fn main() -> Result<(), Error> {
    let [without, with] = without_and_with()?;
    println!("; Without the rule:{without}\n; With it:{with}");
    Ok(())
}

#[test]
fn the_rule_types_the_caller_and_explain_cites_it() {
    let [without, with] = without_and_with().unwrap();
    assert!(without.contains("@play(i8* %samples"), "{without}");
    assert!(with.contains("@play(float* %samples"), "{with}");

    let mut options = Options::default();
    options.rules.push(&Audio);
    let notes = pointee::explain(MODULE.as_bytes(), &options, &["@play", "%samples"]).unwrap();
    assert!(notes[0].to_string().contains("2. audio-takes-floats"), "{}", notes[0]);
}
