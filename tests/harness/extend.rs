//! Users' rules in legalization: each module is translated with and without them, validated and run on Vulkan.

use std::path::PathBuf;

use libtest_mimic::Trial;
use pointee::{Code, Options, Target, Translation, extend::RuleSet};

use crate::header::Header;
use crate::{Result, driver, fixture, tools};

pub fn trials() -> Vec<Trial> {
    macro_rules! trials {
        ($($test:ident),*) => { vec![$(Trial::test(concat!("extend::", stringify!($test)), $test)),*] };
    }
    let mut trials = trials![
        a_declared_resource_is_an_argument_of_its_own,
        a_declared_struct_leaves_its_aggregate_on_opencl,
        a_vote_on_a_parameter_chooses_the_views_of_its_arguments,
        a_flow_carries_a_vote,
        a_light_vote_loses_to_the_declared_type,
        a_vote_that_the_accesses_do_not_fit_gives_words,
        a_suppressed_site_suggests_nothing,
        a_lint_rejects_on_vulkan,
        a_lint_sees_what_block_operations_write,
        a_vote_for_void_gives_bytes
    ];
    for path in fixture::paths() {
        let name = format!("empty-rules::{}", path.strip_prefix("tests").unwrap_or(&path).display());
        trials.push(Trial::test(name, move || an_empty_rule_set_changes_nothing(path)));
    }
    trials
}

const JOB: &str = r#"
%Texture = type { i32, i32 }
%Job = type { i32, %Texture, ptr addrspace(1), i32 }

define spir_kernel void @k(ptr byval(%Job) %job) {
  %all = load %Job, ptr %job
  %texture = extractvalue %Job %all, 1
  %first = extractvalue %Job %all, 0
  %slot = extractvalue %Texture %texture, 1
  %out = extractvalue %Job %all, 2
  %last = extractvalue %Job %all, 3
  %product = mul i32 %first, %slot
  %sum = add i32 %product, %last
  store i32 %sum, ptr addrspace(1) %out
  ret void
}"#;

/// `@swap` exchanges two words of a buffer and of a local, through a generic pointer.
const SWAPS: &str = r#"
define internal spir_func void @swap(ptr addrspace(4) %words, i32 %i) {
  %other = getelementptr i32, ptr addrspace(4) %words, i32 %i
  %a = load i32, ptr addrspace(4) %words
  %b = load i32, ptr addrspace(4) %other
  store i32 %b, ptr addrspace(4) %words
  store i32 %a, ptr addrspace(4) %other
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %buffer, i32 %i) {
  %local = alloca [3 x i32]
  store [3 x i32] [i32 7, i32 8, i32 9], ptr %local
  %own = addrspacecast ptr %local to ptr addrspace(4)
  call spir_func void @swap(ptr addrspace(4) %own, i32 %i)
  %first = load i32, ptr %local
  store i32 %first, ptr addrspace(1) %buffer
  %shared = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  call spir_func void @swap(ptr addrspace(4) %shared, i32 %i)
  ret void
}"#;
const SWAPPED: &str = "arg_in: 0 buffer int[3] 1 2 3\narg_out: 0 buffer int[3] 3 2 9\narg_in: 1 int 2";

pointee::rule_set! {
    Textures:
    resource(ty, "texture-handle") <-- named_type(ty, name), if *name == "Texture";
}

fn options(target: Target, rules: &[&'static dyn RuleSet]) -> Options {
    let mut options = Options::new(target);
    options.rules.extend(rules);
    options
}

/// Translates, validates, and launches `@k` once with these `arguments` of a fixture's header.
fn run(module: &str, rules: &[&'static dyn RuleSet], arguments: &str) -> Result<Translation> {
    let translation = pointee::translate(module.as_bytes(), &options(Target::Vulkan, rules))?;
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, translation.to_bytes())?;
    tools::validate(file.path(), tools::Target::Vulkan)?;
    let header = Header::parse(&format!("/*!\n[test]\nkernel_name: k\nglobal_size: 1\n{arguments}\n!*/"))?;
    let test = &header.tests[0];
    test.compare(&driver::run(tools::Target::Vulkan, file.path(), std::slice::from_ref(&test.launch))?.memory[0])?;
    Ok(translation)
}

fn explain(module: &str, rules: &[&'static dyn RuleSet], value: &str) -> Result<String> {
    let notes = pointee::explain(module.as_bytes(), &options(Target::Vulkan, rules), &["@k", value])?;
    Ok(notes.iter().map(ToString::to_string).collect())
}

fn a_declared_resource_is_an_argument_of_its_own() -> Result {
    let names = |translation: Translation| {
        let arguments = &translation.reflection().unwrap().entry_points[0].arguments;
        arguments.iter().map(|argument| argument.name.clone()).collect::<Vec<_>>()
    };
    let whole = run(JOB, &[], "arg_in: 0 int4 3 0 10 4\narg_out: 1 buffer int[1] 34")?;
    assert_eq!(names(whole), ["job", "job.2"]);
    let apart = run(JOB, &[&Textures], "arg_in: 0 int2 3 4\narg_in: 1 int2 0 10\narg_out: 2 buffer int[1] 34")?;
    assert_eq!(names(apart), ["job", "job.1", "job.2"]);
    let said = explain(JOB, &[&Textures], "%all")?;
    assert!(said.contains("byte 4 has type `%Texture`, and texture-handle makes `%Texture` a resource"), "{said}");
    Ok(())
}

fn a_declared_struct_leaves_its_aggregate_on_opencl() -> Result {
    let loads = |rules| -> Result<usize> {
        Ok(pointee::translate(JOB.as_bytes(), &options(Target::OpenCl, rules))?.to_text().matches("OpLoad").count())
    };
    assert_eq!([loads(&[])?, loads(&[&Textures])?], [1, 4]);
    Ok(())
}

fn a_vote_on_a_parameter_chooses_the_views_of_its_arguments() -> Result {
    pointee::rule_set! {
        Floats:
        vote(ptr, Type::F32, FIXED, site, "swaps-floats") <-- parameter(site, name, _, ptr), if *name == "swap";
    }
    assert!(!run(SWAPS, &[], SWAPPED)?.to_text().contains("OpTypeFloat"));
    assert!(run(SWAPS, &[&Floats], SWAPPED)?.to_text().contains("OpTypeFloat"));
    for value in ["%local", "%buffer"] {
        let said = explain(SWAPS, &[&Floats], value)?;
        assert!(said.contains("is seen as `[0 x float]` by swaps-floats"), "{said}");
    }
    Ok(())
}

fn a_flow_carries_a_vote() -> Result {
    pointee::rule_set! {
        Alike:
        vote(ptr, Type::F32, FIXED, site, "floats") <-- object(site, ptr, _);
        flow(own, ptr, CAST, site, "alike") <-- object(site, own, _), parameter(_, name, _, ptr), if *name == "k";
    }
    let said = explain(SWAPS, &[&Alike], "%buffer")?;
    assert!(said.contains("is seen as `[0 x float]` by floats"), "{said}");
    Ok(())
}

fn a_light_vote_loses_to_the_declared_type() -> Result {
    pointee::rule_set! {
        Perhaps:
        vote(ptr, Type::F32, HINT, site, "perhaps-floats") <-- object(site, ptr, _);
    }
    assert_eq!(run(SWAPS, &[&Perhaps], SWAPPED)?.words(), run(SWAPS, &[], SWAPPED)?.words());
    Ok(())
}

fn a_vote_that_the_accesses_do_not_fit_gives_words() -> Result {
    pointee::rule_set! {
        Doubles:
        vote(ptr, Type::F64, FIXED, site, "all-doubles") <-- (object(site, ptr, _) | parameter(site, _, _, ptr));
    }
    run(SWAPS, &[&Doubles], SWAPPED)?;
    let said = explain(SWAPS, &[&Doubles], "%local")?;
    assert!(said.contains("is an array of `i32`, as no one type fits"), "{said}");
    Ok(())
}

fn a_suppressed_site_suggests_nothing() -> Result {
    pointee::rule_set! {
        Untyped:
        suppressed(site, "no-structs") <-- (address(site, _, _, _) | object(site, _, _));
    }
    const PAIRS: &str = r#"
        %Pair = type { float, i32 }
        define spir_kernel void @k(ptr addrspace(1) %pairs, i32 %i) {
          %local = alloca [2 x %Pair]
          %own = getelementptr %Pair, ptr %local, i32 %i, i32 1
          store i32 5, ptr %own
          %kept = load i32, ptr %own
          %count = getelementptr %Pair, ptr addrspace(1) %pairs, i32 %i, i32 1
          store i32 %kept, ptr addrspace(1) %count
          ret void
        }"#;
    let arguments = "arg_in: 0 buffer int[4] 0 0 0 0\narg_out: 0 buffer int[4] 0 0 0 5\narg_in: 1 int 1";
    assert!(run(PAIRS, &[], arguments)?.to_text().contains("OpTypeFloat"));
    assert!(!run(PAIRS, &[&Untyped], arguments)?.to_text().contains("OpTypeFloat"));
    Ok(())
}

fn a_lint_rejects_on_vulkan() -> Result {
    pointee::rule_set! {
        NoWords:
        rejected(site, format!("`@{name}` takes words")) <--
            parameter(site, name, _, ptr), points_at(ptr, ty), if *name == "swap" && *ty == Type::I32;
    }
    let error = pointee::translate(SWAPS.as_bytes(), &options(Target::Vulkan, &[&NoWords])).unwrap_err();
    let first = &error.diagnostics()[0];
    assert_eq!((first.code, &first.message[..]), (Code::Rejected, "`@swap` takes words"));
    Ok(())
}

fn a_lint_sees_what_block_operations_write() -> Result {
    pointee::rule_set! {
        ReadOnly:
        rejected(site, "writes to an argument".to_string()) <-- store(site, ptr, _), parameter(_, _, _, ptr);
    }
    let calls = [
        "llvm.memset.p1.i64(ptr addrspace(1) %table, i8 0, i64 64, i1 false)",
        "llvm.memcpy.p1.p2.i64(ptr addrspace(1) %table, ptr addrspace(2) @start, i64 %size, i1 false)",
    ];
    for (call, target) in calls.into_iter().flat_map(|call| [(call, Target::OpenCl), (call, Target::Vulkan)]) {
        let module = format!(
            "@start = addrspace(2) constant [16 x i32] zeroinitializer
            declare void @llvm.memset.p1.i64(ptr addrspace(1), i8, i64, i1)
            declare void @llvm.memcpy.p1.p2.i64(ptr addrspace(1), ptr addrspace(2), i64, i1)
            define spir_kernel void @k(ptr addrspace(1) %table, i64 %size) {{\n call void @{call}\n ret void\n}}"
        );
        let error = pointee::translate(module.as_bytes(), &options(target, &[&ReadOnly])).unwrap_err();
        assert_eq!(error.diagnostics()[0].code, Code::Rejected, "{call}");
    }
    Ok(())
}

fn a_vote_for_void_gives_bytes() -> Result {
    pointee::rule_set! {
        Untyped:
        vote(ptr, Type::VOID, FIXED, site, "any") <-- parameter(site, _, _, ptr);
    }
    let typed = pointee::typed_llvm(b"declare void @log_any(ptr)", &options(Target::OpenCl, &[&Untyped]))?;
    assert!(typed.contains("declare void @log_any(i8*)"), "{typed}");
    Ok(())
}

fn an_empty_rule_set_changes_nothing(fixture: PathBuf) -> Result {
    pointee::rule_set! {
        Empty:
        suppressed(site, "never") <-- parameter(site, _, _, _), if false;
    }
    for (target, input) in fixture::inputs(fixture)? {
        let target = if target == tools::Target::Vulkan { Target::Vulkan } else { Target::OpenCl };
        let outcome = |rules| {
            let options = options(target, rules);
            let module = pointee::translate(&input, &options).map(|translation| translation.to_bytes());
            (module.map_err(|error| error.to_string()), pointee::typed_llvm(&input, &options).ok())
        };
        assert!(outcome(&[]) == outcome(&[&Empty]), "the output for {target:?} differs");
    }
    Ok(())
}
