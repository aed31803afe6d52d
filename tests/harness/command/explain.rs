//! `pointee explain` and `--emit facts`.

use expect_test::expect;

use super::{Folder, Tests, tests};

pub const TESTS: Tests = tests![
    explain_gives_the_chain_the_losers_and_the_casts,
    explain_cites_hints,
    explain_tells_why_vulkan_splits_and_tags,
    facts_tell_why_vulkan_splits_and_tags,
    facts_outlast_a_refusal,
    explain_tells_why_a_buffer_is_an_address,
    explain_names_what_is_missing,
    facts_are_tables_in_the_inputs_names,
    explain_proves_a_view_and_a_decoration,
];

const PUNNED: &str = "\
define void @scale(ptr %values) {
  %x = load float, ptr %values
  store float %x, ptr %values
  %bits = load i32, ptr %values
  ret void
}
define void @main(ptr %p) {
  call void @scale(ptr %p)
  ret void
}
";

const SPANS: &str = "\
target triple = \"spir64\"
%Span = type { ptr addrspace(1), i32 }
define spir_kernel void @k(ptr addrspace(1) %a, ptr addrspace(1) %b, i32 %n) {
  %first = icmp eq i32 %n, 0
  %either = select i1 %first, ptr addrspace(1) %a, ptr addrspace(1) %b
  %span = insertvalue %Span poison, ptr addrspace(1) %either, 0
  %p = extractvalue %Span %span, 0
  store i32 %n, ptr addrspace(1) %p
  ret void
}
";

fn explain_gives_the_chain_the_losers_and_the_casts(folder: &Folder) {
    folder.write("m.ll", PUNNED);
    expect![[r#"
        note[explanation]: `%p` has type `float*`
         --> m.ll:7:23
          |
        7 | define void @main(ptr %p) {
          |                       ^^
        8 |   call void @scale(ptr %p)
          |   ------------------------ 1. call-argument: one type on both sides
          |
         ::: m.ll:2:8
          |
        2 |   %x = load float, ptr %values
          |        ----------------------- 2. load-result: it points at `float`
          |
          = note: in `@main`
          = help: each step names its rule, which the rule reference describes

    "#]]
    .assert_eq(&folder.pointee("explain m.ll @main %p").text());
    expect![[r#"
        note[explanation]: `%values` has type `float*`
         --> m.ll:1:24
          |
        1 | define void @scale(ptr %values) {
          |                        ^^^^^^^
        2 |   %x = load float, ptr %values
          |        ----------------------- 1. load-result: it points at `float`
          |
          = note: in `@scale`
          = help: each step names its rule, which the rule reference describes

        note[explanation]: some evidence about `%values` lost
         --> m.ll:1:24
          |
        1 | define void @scale(ptr %values) {
          |                        ^^^^^^^
          |
         ::: m.ll:4:11
          |
        4 |   %bits = load i32, ptr %values
          |           --------------------- load-result wants `i32`, with weight 4
          |
          = note: in `@scale`
          = help: each of these gets a cast, which is cheaper than casting the other uses

    "#]]
    .assert_eq(&folder.pointee("explain m.ll @scale %values --target opencl").text());
}

fn explain_cites_hints(folder: &Folder) {
    folder.write("m.ll", PUNNED);
    folder.write("m.hints", "; The caller's own.\ndeclare void @main(i16*)\n");
    expect![[r#"
        note[explanation]: `%p` has type `i16*`
         --> m.ll:7:23
          |
        7 | define void @main(ptr %p) {
          |                       ^^
          |                       |
          |                       1. hint: it points at `i16`, by line 2 of the hints
          |
          = note: in `@main`
          = help: each step names its rule, which the rule reference describes

        note[explanation]: `%p` meets pointers of other types
         --> m.ll:7:23
          |
        7 | define void @main(ptr %p) {
          |                       ^^
        8 |   call void @scale(ptr %p)
          |   ------------------------ call-argument: a cast between pointers to `i16` and `float`
          |
          = note: in `@main`
          = help: each side has more evidence for its own type than this one cast costs

    "#]]
    .assert_eq(&folder.pointee("explain m.ll @main %p --hints m.hints").text());
}

fn explain_tells_why_vulkan_splits_and_tags(folder: &Folder) {
    folder.write("m.ll", SPANS);
    expect![[r#"
        note[explanation]: `%span` is split
         --> m.ll:6:11
          |
        6 |   %span = insertvalue %Span poison, ptr addrspace(1) %either, 0
          |           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
          |
          = note: in `@k`
          = note: shape-pair: `%Span` holds data beside resources, which cannot stay in an aggregate
          = note: the piece at byte 0 has type `ptr addrspace(1)`
          = note: the piece at byte 8 has type `i32`
          = help: each step names its rule, which the rule reference describes

    "#]]
    .assert_eq(&folder.pointee("explain m.ll @k %span --target vulkan").text());
    expect![[r#"
        `%either` carries a tag at run time, and each access switches on it
         1. tag: several origins, or an origin and null, meet here
         2. origin-flows: this may point into the storage buffer `@a`
         3. origin-starts: here is the storage buffer `@a`
        `%either` may point into the storage buffer `@a`
         1. origin-flows: this may point into the storage buffer `@a`
         2. origin-starts: here is the storage buffer `@a`
        the storage buffer `@a` has a variable for each type that is accessed
         1. aliased-views: it has no type of its own
        the storage buffer `@a` is `Aliased`
         1. aliased-arguments: its variables are `Aliased`
        the storage buffer `@a` is not `NonWritable`
         1. read-only-buffer: its bytes may change during a launch
         2. resource-use: this writes the storage buffer `@a`
        `%either` may point into the storage buffer `@b`
         1. origin-flows: this may point into the storage buffer `@b`
         2. origin-starts: here is the storage buffer `@b`
        the storage buffer `@b` has a variable for each type that is accessed
         1. aliased-views: it has no type of its own
        the storage buffer `@b` is `Aliased`
         1. aliased-arguments: its variables are `Aliased`
        the storage buffer `@b` is not `NonWritable`
         1. read-only-buffer: its bytes may change during a launch
         2. resource-use: this writes the storage buffer `@b`
    "#]]
    .assert_eq(&steps(folder, "%either"));
}

fn facts_tell_why_vulkan_splits_and_tags(folder: &Folder) {
    folder.write("m.ll", SPANS);
    let tables = folder.pointee("m.ll --target vulkan --emit facts --relation shape,origins.origin,tagged").text();
    expect![[r#"
        # shapes.shape
        #ty | shape
        %Span | Pair

        # origins.origin
        #node | origin
        @arguments | @arguments
        @k:%a | @a
        @k:%b | @b
        @k:%either | @a
        @k:%either | @b
        null | null

        # origins.tagged
        #node
        @k:%either
    "#]]
    .assert_eq(&tables.replace('\t', " | "));
}

fn facts_outlast_a_refusal(folder: &Folder) {
    let kernel = "define spir_kernel void @k(ptr addrspace(1) %b) {\nstore ptr addrspace(1) %b, ptr addrspace(1) %b\nret void\n}";
    folder.write("m.ll", kernel);
    let tables =
        folder.pointee("m.ll -t vulkan --without device-address --emit facts --relation origins.illegal").text();
    expect![[r#"
        # The module is refused with `pointer-in-buffer`, after these rows.

        # origins.illegal
        #site | refusal
        @k:#1 | Stored
    "#]]
    .assert_eq(&tables.replace('\t', " | "));
    let refused = folder.pointee("m.ll -t vulkan --without device-address --emit facts --relation view");
    assert!(refused.failed(1).contains("pointer-in-buffer"));
}

fn explain_tells_why_a_buffer_is_an_address(folder: &Folder) {
    let kernel = "define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %bias) {
        %absent = icmp eq ptr addrspace(1) %bias, null
        store i1 %absent, ptr addrspace(1) %out
        ret void
    }";
    folder.write("m.ll", kernel);
    let text = folder.pointee("explain m.ll @k %bias --target vulkan").text();
    assert!(text.starts_with("note[explanation]: `%bias` may point into `bias`, which is passed by address"));
    assert!(text.contains("null-test: this tests whether the buffer is there"));
}

fn explain_names_what_is_missing(folder: &Folder) {
    folder.write("m.ll", PUNNED);
    for (path, words) in
        [("@none %p", "has no `@none`"), ("@main %q", "has no value `%q`"), ("@scale %x", "no pointer type")]
    {
        let said = folder.pointee(&format!("explain m.ll {path}")).failed(1);
        assert!(said.starts_with("error[not-found]") && said.contains(words), "{said}");
    }
}

fn facts_are_tables_in_the_inputs_names(folder: &Folder) {
    folder.write("m.ll", PUNNED);
    let tables = folder.pointee("m.ll --emit facts --relation argument,evidence.vote").text();
    expect![[r#"
        # schema.argument
        #site | ptr | parameter
        @main:#0 | @main:%p | @scale:%values

        # evidence.vote
        #ptr | ty | weight | site | rule
        @scale:%values | float | 4 | @scale:#1 | stored-value
        @scale:%values | float | 4 | @scale:%x | load-result
        @scale:%values | i32 | 4 | @scale:%bits | load-result
    "#]]
    .assert_eq(&tables.replace('\t', " | "));
    assert!(folder.pointee("m.ll --emit facts --relation votes").failed(1).contains("is called `votes`"));
}

fn explain_proves_a_view_and_a_decoration(folder: &Folder) {
    let kernel = "define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %i) {
  %words = alloca [4 x i32]
  %half = getelementptr i16, ptr %words, i32 %i
  %x = load i16, ptr addrspace(1) %in
  store i16 %x, ptr %half
  %y = load i32, ptr %words
  store i32 %y, ptr addrspace(1) %out
  ret void
}";
    folder.write("m.ll", kernel);
    expect![[r#"
        `%half` has one origin, so only its offset is left at run time
        `%half` may point into the local variable `%words`
         1. origin-starts: here is the local variable `%words`
        the local variable `%words` is an array of `i32`, as no one type fits
         1. private-units: it has no type of its own
         2. misfit: this does not land on whole members of its type
    "#]]
    .assert_eq(&steps(folder, "%half"));
    expect![[r#"
        `%in` has one origin, so only its offset is left at run time
        `%in` may point into the storage buffer `@in`
         1. origin-starts: here is the storage buffer `@in`
        the storage buffer `@in` has a variable for each type that is accessed
         1. aliased-views: it has no type of its own
        the storage buffer `@in` is `Aliased`
         1. aliased-arguments: its variables are `Aliased`
        the storage buffer `@in` is not `NonWritable`
         1. read-only-buffer: its bytes may change during a launch
         3. resource-use: this writes the storage buffer `@out`
         2. store-through-alias: any buffer without `noalias` may be changed
    "#]]
    .assert_eq(&steps(folder, "%in"));
}

/// The title of each note about a value of `@k` on Vulkan, and the steps of its proof.
fn steps(folder: &Folder, value: &str) -> String {
    let text = folder.pointee(&format!("explain m.ll @k {value} --target vulkan")).text();
    let step = regex::Regex::new(r"note\[explanation\]: (.*)|( \d+\. .*)").unwrap();
    let line = |found: regex::Captures<'_>| format!("{}\n", found.get(1).or(found.get(2)).unwrap().as_str());
    step.captures_iter(&text).map(line).collect()
}
