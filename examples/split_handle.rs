//! Declares a handle to be a resource, so that it leaves its struct: `cargo run --example split_handle`.
//!
//! SPIR-V lets a struct hold a queue. Suppose that an OpenCL driver does not, as none does for images. And
//! suppose that a Vulkan runtime fills in texture handles itself, and so wants each as an argument of its own.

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

const DRAW: &str = "
%Texture = type { i32 }
%Sprite = type { i32, %Texture }

define spir_kernel void @draw(ptr byval(%Sprite) %sprite) {
  ret void
}";

pointee::rule_set! {
    /// No struct may hold a queue or a texture.
    Handles:
    resource(ty, "queue-stays-apart") <-- named_type(ty, name), if *name == "spirv.Queue";
    resource(ty, "texture-stays-apart") <-- named_type(ty, name), if *name == "Texture";
}

fn without_and_with() -> Result<[String; 2], Error> {
    let mut options = Options::new(Target::OpenCl);
    let without = pointee::translate(MODULE.as_bytes(), &options)?.to_text();
    options.rules.push(&Handles);
    Ok([without, pointee::translate(MODULE.as_bytes(), &options)?.to_text()])
}

/// The arguments that a Vulkan host sets for `@draw`.
fn arguments(with_rules: bool) -> Result<Vec<String>, Error> {
    let mut options = Options::new(Target::Vulkan);
    if with_rules {
        options.rules.push(&Handles);
    }
    let translation = pointee::translate(DRAW.as_bytes(), &options)?;
    let kernels = translation.reflection().into_iter().flat_map(|reflection| &reflection.entry_points);
    Ok(kernels.flat_map(|kernel| &kernel.arguments).map(|argument| argument.name.clone()).collect())
}

fn main() -> Result<(), Error> {
    let [without, with] = without_and_with()?;
    println!("; Without the rule:\n{without}\n; With it:\n{with}");
    println!("; On Vulkan, @draw takes {:?} without the rule and {:?} with it", arguments(false)?, arguments(true)?);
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

#[test]
fn the_texture_is_an_argument_of_its_own() {
    assert_eq!(arguments(false).unwrap(), ["sprite"]);
    assert_eq!(arguments(true).unwrap(), ["sprite", "sprite.1"]);
}
