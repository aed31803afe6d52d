//! Declares a handle to be a resource, so that it leaves its struct: `cargo run --example split_handle`.
//!
//! SPIR-V lets a struct hold a queue. Suppose that a driver does not, as none does for images.

use pointee::{Error, Options, Target};

const MODULE: &str = r#"
%Job = type { i32, target("spirv.Queue") }

declare spir_func void @submit(target("spirv.Queue"), i32)

define spir_kernel void @start(target("spirv.Queue") %queue, i32 %size) {
  %sized = insertvalue %Job poison, i32 %size, 0
  %job = insertvalue %Job %sized, target("spirv.Queue") %queue, 1
  %items = extractvalue %Job %job, 0
  %where = extractvalue %Job %job, 1
  call spir_func void @submit(target("spirv.Queue") %where, i32 %items)
  ret void
}"#;

pointee::rule_set! {
    /// No struct may hold a queue.
    Queues:
    resource(ty) <-- named_type(ty, name), if *name == "spirv.Queue";
}

fn without_and_with() -> Result<[String; 2], Error> {
    let mut options = Options::new(Target::OpenCl);
    let without = pointee::translate(MODULE.as_bytes(), &options)?.to_text();
    options.rules.push(&Queues);
    Ok([without, pointee::translate(MODULE.as_bytes(), &options)?.to_text()])
}

fn main() -> Result<(), Error> {
    let [without, with] = without_and_with()?;
    println!("; Without the rule:\n{without}\n; With it:\n{with}");
    Ok(())
}

#[test]
fn the_queue_leaves_its_struct() {
    let in_struct = |text: &str| {
        let queue = text.lines().find_map(|line| line.strip_suffix(" = OpTypeQueue")).unwrap();
        text.lines().any(|line| line.contains("OpTypeStruct") && line.split(' ').any(|word| word == queue))
    };
    assert_eq!(without_and_with().unwrap().map(|text| in_struct(&text)), [true, false]);
}
