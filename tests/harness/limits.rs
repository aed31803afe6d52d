//! Translates large and deep modules on a small stack, and sees those past a limit refused.

#[path = "../../benches/scale/families.rs"]
mod families;

use libtest_mimic::Trial;
use pointee::{Code, Error, Options, Translation};

use crate::Result;
use crate::tools::{self, Target};

const STACK_BYTES: usize = 512 << 10;
/// Just within the default limit on nesting.
const DEEP: usize = 120;
/// The same for the operations of a constant expression, which count as several levels each.
const DEEP_EXPRESSION: usize = 25;

/// A module with a name, and what becomes of it on OpenCL and on Vulkan: `None` is a valid module,
/// and anything else is part of the message that names the limit.
type Case = (&'static str, fn() -> String, [Option<&'static str>; 2]);

const CASES: &[Case] = &[
    ("deep-struct", || nested_type("{ i32, ptr addrspace(1) }", |inner| format!("{{ i8, {inner} }}"), DEEP), [None; 2]),
    ("deep-array", || nested_type("i24", |inner| format!("[1 x {inner}]"), DEEP), [None; 2]),
    ("deep-constant", deep_constant, [None; 2]),
    ("deep-expression", || deep_expression(DEEP_EXPRESSION), [None; 2]),
    ("too-deep-expression", || deep_expression(DEEP), [Some("nest"); 2]),
    ("too-deep-type", || nested_type("i32", |inner| format!("[1 x {inner}]"), 10_000), [Some("nest"); 2]),
    ("doubling-struct", || nested_type("i24", |inner| format!("{{ {inner}, {inner} }}"), 26), [Some("limit"); 2]),
    (
        "doubling-pointers",
        || nested_type("ptr addrspace(1)", |inner| format!("{{ {inner}, {inner} }}"), 26),
        [None, Some("limit")],
    ),
    ("long-array-value", || nested_type("i24", |inner| format!("[100000000 x {inner}]"), 1), [Some("limit"); 2]),
    (
        "long-array-of-pointers",
        || nested_type("ptr addrspace(1)", |inner| format!("[100000000 x {inner}]"), 1),
        [None, Some("limit")],
    ),
    ("long-vector", || arithmetic("<100000000 x i32>", "add"), [Some("limit"); 2]),
    ("wide-product", || arithmetic("i4000000", "mul"), [Some("limit"); 2]),
    ("wide-quotient", || arithmetic("i4000000", "udiv"), [Some("limit"); 2]),
    ("long-copy", long_copy, [None; 2]),
    ("doubling-layout", doubling_layout, [None; 2]),
    ("web-of-origins", web_of_origins, [None; 2]),
    ("doubling-calls", doubling_calls, [None; 2]),
    ("trap-under-doubling-calls", trap_under_doubling_calls, [None; 2]),
    ("too-many-loops", || family("loop-nest", 103), [None, Some("1023")]),
    ("too-many-cases", too_many_cases, [Some("16383"); 2]),
    ("too-many-members", too_many_members, [Some("16383"); 2]),
    ("too-many-parameters", too_many_parameters, [Some("255"); 2]),
];

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for (position, target) in Target::ALL.into_iter().enumerate() {
        for family in &families::FAMILIES {
            let name = format!("limits::{}@{}", family.name, target.name());
            trials.push(Trial::test(name, move || expect(&family.text(1), target, None)));
        }
        for &(name, text, outcomes) in CASES {
            let name = format!("limits::{name}@{}", target.name());
            trials.push(Trial::test(name, move || expect(&text(), target, outcomes[position])));
        }
    }
    trials.push(Trial::test("limits::long-private-initializer", || {
        expect(&long_private_initializer(), Target::Vulkan, None)
    }));
    for name in ["string-table", "select-chain"] {
        trials.push(Trial::test(format!("limits::{name} takes little memory"), move || takes_little_memory(name)));
    }
    trials.push(Trial::test("limits::an endless file beside the input", endless_side_files));
    trials.push(Trial::test("limits::a pass that grows a shader", growth_in_a_pass));
    trials.push(Trial::test("limits::a chain of pointers keeps its variables apart", chain_stays_apart));
    trials
}

/// What the command says as it refuses, within 500 MB.
fn refusal(arguments: &str) -> Result<String> {
    let mut shell = tools::command("sh");
    let output = shell
        .args(["-c", &format!(r#"ulimit -v 500000; exec "$0" -o /dev/null {arguments}"#)])
        .arg(tools::pointee_path())
        .output()?;
    assert!(matches!(output.status.code(), Some(1 | 2)), "{}", tools::complaint(&shell, &output));
    Ok(String::from_utf8(output.stderr)?)
}

fn endless_side_files() -> Result {
    for flag in ["--hints ", "--device ", "@"] {
        assert!(
            refusal(&format!("examples/saxpy.ll {flag}/dev/zero"))?.contains("passes the limit of 64 MiB"),
            "{flag}"
        );
    }
    Ok(())
}

fn growth_in_a_pass() -> Result {
    let said = refusal("tests/dialect/direct3d/textures/sample_at_a_computed_offset.dxil --max-values 400")?;
    assert!(said.contains("lowering this passes the limit of 400 values"), "{said}");
    Ok(())
}

/// No pointer has two origins here. As one variable, each load would have to be tried against every store.
fn chain_stays_apart() -> Result {
    let options = Options::new(pointee::Target::Vulkan);
    let names = ["merging.merged_into".to_owned()];
    let tables = pointee::facts(family("pointer-chain", 10).as_bytes(), &options, &names)?;
    assert!(tables.lines().all(|line| line.is_empty() || line.starts_with('#')), "{tables}");
    Ok(())
}

fn family(name: &str, scale: usize) -> String {
    families::FAMILIES.iter().find(|family| family.name == name).expect("a family's name").text(scale)
}

/// With a row for each pair of a pointer and an origin, these would take gigabytes.
fn takes_little_memory(name: &str) -> Result {
    let scratch = tempfile::tempdir()?;
    let input = scratch.path().join("large.ll");
    let output = scratch.path().join("large.spv");
    std::fs::write(&input, family(name, 100))?;
    let mut shell = tools::command("sh");
    shell.args(["-c", r#"ulimit -v 500000; exec "$0" --target vulkan "$1" -o "$2""#]);
    tools::run(shell.arg(tools::pointee_path()).arg(&input).arg(&output))?;
    tools::validate(&output, Target::Vulkan)
}

fn expect(text: &str, target: Target, limit: Option<&str>) -> Result {
    match (translate_on_small_stack(text, target)?, limit) {
        (Ok(translation), None) => {
            let file = tempfile::NamedTempFile::new()?;
            std::fs::write(&file, translation.to_bytes())?;
            tools::validate(file.path(), target)
        }
        (Ok(_), Some(limit)) => Err(format!("translated, past the limit of {limit}").into()),
        (Err(error), Some(limit))
            if error.diagnostics()[0].code == Code::Limit && error.to_string().contains(limit) =>
        {
            Ok(())
        }
        (Err(error), _) => Err(error.into()),
    }
}

fn translate_on_small_stack(text: &str, target: Target) -> Result<std::result::Result<Translation, Error>> {
    let options =
        Options::new(if target == Target::Vulkan { pointee::Target::Vulkan } else { pointee::Target::OpenCl });
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        thread
            .spawn_scoped(scope, || pointee::translate(text.as_bytes(), &options))?
            .join()
            .map_err(|_| "a panic".into())
    })
}

fn kernel(beside: &str, body: &str) -> String {
    let params = "ptr addrspace(1) %out, i32 %x";
    format!("target triple = \"spir64\"\n{beside}\ndefine spir_kernel void @k({params}) {{\n{body}\nret void\n}}\n")
}

/// A value of a type with `depth` levels is loaded, chosen, passed, returned and stored.
fn nested_type(leaf: &str, level: fn(&str) -> String, depth: usize) -> String {
    let mut types = String::new();
    let mut ty = leaf.to_string();
    for number in 0..depth {
        ty = level(&ty);
        if ty.starts_with('{') {
            types += &format!("%T{number} = type {ty}\n");
            ty = format!("%T{number}");
        }
    }
    let body = format!(
        "%cells = alloca [2 x {ty}]\nstore [2 x {ty}] zeroinitializer, ptr %cells
         %cell = getelementptr {ty}, ptr %cells, i32 %x\n%old = load {ty}, ptr %cell
         %c = icmp eq i32 %x, 0\n%new = select i1 %c, {ty} %old, {ty} zeroinitializer
         %same = call {ty} @same({ty} %new)\nstore volatile {ty} %same, ptr %cell"
    );
    kernel(&format!("{types}define internal {ty} @same({ty} %value) {{\nret {ty} %value\n}}"), &body)
}

fn deep_constant() -> String {
    let (ty, value) = (0..DEEP).fold(("i32".to_string(), "7".to_string()), |(ty, value), _| {
        (format!("{{ i16, {ty} }}"), format!("{{ i16 1, {ty} {value} }}"))
    });
    let body = "%p = getelementptr i32, ptr addrspace(2) @g, i32 %x\n%v = load i32, ptr addrspace(2) %p";
    kernel(
        &format!("@g = internal addrspace(2) constant {ty} {value}"),
        &format!("{body}\nstore i32 %v, ptr addrspace(1) %out"),
    )
}

fn deep_expression(depth: usize) -> String {
    let address =
        (0..depth).fold("@g".to_string(), |inner, _| format!("getelementptr (i32, ptr addrspace(2) {inner}, i32 1)"));
    let globals = format!(
        "@g = internal addrspace(2) constant [200 x i32] zeroinitializer
         @p = internal addrspace(2) constant ptr addrspace(2) {address}"
    );
    let body = format!(
        "%p = load ptr addrspace(2), ptr addrspace(2) @p\n%a = load i32, ptr addrspace(2) %p
         %b = load i32, ptr addrspace(2) {address}\n%sum = add i32 %a, %b\nstore i32 %sum, ptr addrspace(1) %out"
    );
    kernel(&globals, &body)
}

fn arithmetic(ty: &str, operation: &str) -> String {
    let loads =
        format!("%a = load volatile {ty}, ptr addrspace(1) %out\n%b = load volatile {ty}, ptr addrspace(1) %out");
    kernel("", &format!("{loads}\n%r = {operation} {ty} %a, %b\nstore {ty} %r, ptr addrspace(1) %out"))
}

fn long_copy() -> String {
    let declarations = "declare void @llvm.memmove.p1.p1.i64(ptr addrspace(1), ptr addrspace(1), i64, i1)
                        declare void @llvm.memset.p1.i64(ptr addrspace(1), i8, i64, i1)";
    let body = "%to = getelementptr i32, ptr addrspace(1) %out, i32 %x
        call void @llvm.memmove.p1.p1.i64(ptr addrspace(1) %to, ptr addrspace(1) %out, i64 1000000000, i1 false)
        call void @llvm.memset.p1.i64(ptr addrspace(1) %to, i8 1, i64 1000000000, i1 false)";
    kernel(declarations, body)
}

fn long_private_initializer() -> String {
    let elements = Vec::from_iter((0..70_000).map(|number| format!("i32 {number}"))).join(", ");
    let table = format!("@table = internal thread_local addrspace(1) global [70000 x i32] [{elements}]");
    let body = "%p = getelementptr i32, ptr addrspace(1) @table, i32 %x\nstore i32 1, ptr addrspace(1) %p
        %first = load i32, ptr addrspace(1) @table\nstore i32 %first, ptr addrspace(1) %out";
    kernel(&table, body)
}

/// A type with few distinct parts and very many members.
fn doubling_layout() -> String {
    let types: String = (1..=16).map(|level| format!("%T{level} = type {{ %T{0}, %T{0} }}\n", level - 1)).collect();
    let body = "%p = getelementptr %T16, ptr addrspace(1) %out, i32 %x, i32 1\nstore i32 1, ptr addrspace(1) %p";
    kernel(&format!("%T0 = type {{ i32 }}\n{types}"), body)
}

/// A chain of choices among tables, where every link is read.
fn web_of_origins() -> String {
    let tables: String = (0..=4100).map(|n| format!("@t{n} = internal addrspace(2) constant i32 {n}\n")).collect();
    let link = |n: usize| {
        format!(
            "%c{n} = icmp eq i32 %x, {n}\n%p{n} = select i1 %c{n}, ptr addrspace(2) @t{n}, ptr addrspace(2) %p{}
             %v{n} = load volatile i32, ptr addrspace(2) %p{n}\n",
            n - 1
        )
    };
    kernel(
        &tables,
        &format!("%p0 = getelementptr i8, ptr addrspace(2) @t0, i32 0\n{}", String::from_iter((1..=4100).map(link))),
    )
}

/// Each function calls the next with two new locals, which Vulkan must tell apart.
fn doubling_calls() -> String {
    let link = |number: usize| {
        let next = number + 1;
        format!(
            "define internal void @f{number}(ptr %p) {{\n%a = alloca ptr\n%b = alloca ptr\nstore ptr %p, ptr %a
             store ptr %p, ptr %b\ncall void @f{next}(ptr %a)\ncall void @f{next}(ptr %b)\nret void\n}}\n"
        )
    };
    let links: String = (0..40).map(link).collect();
    let last = "define internal void @f40(ptr %p) {\nstore volatile i32 0, ptr %p\nret void\n}";
    kernel(&(links + last), "%local = alloca i32\ncall void @f0(ptr %local)")
}

/// Inlined, the leaf would stand a million times.
fn trap_under_doubling_calls() -> String {
    let link = |number: usize| {
        let next = number + 1;
        format!(
            "define internal i32 @f{number}(i32 %x) {{\n%a = call i32 @f{next}(i32 %x)
            %b = call i32 @f{next}(i32 %a)\nret i32 %b\n}}\n"
        )
    };
    let leaf = "declare void @llvm.trap()
        define internal i32 @f20(i32 %x) {\n%is_bad = icmp slt i32 %x, 0\nbr i1 %is_bad, label %bad, label %good
        bad:\ncall void @llvm.trap()\nunreachable\ngood:\n%next = add i32 %x, 1\nret i32 %next\n}";
    let links: String = (0..20).map(link).collect();
    kernel(&(links + leaf), "%r = call i32 @f0(i32 %x)\nstore i32 %r, ptr addrspace(1) %out")
}

fn too_many_parameters() -> String {
    let [params, args] = ["i32", "i32 %x"].map(|item| vec![item; 300].join(", "));
    kernel(&format!("define internal void @f({params}) {{\nret void\n}}"), &format!("call void @f({args})"))
}

fn too_many_cases() -> String {
    let cases: String = (0..16_384).map(|case| format!("i32 {case}, label %case\n")).collect();
    kernel(
        "",
        &format!("switch i32 %x, label %end [{cases}]\ncase:\nstore i32 0, ptr addrspace(1) %out\nbr label %end\nend:"),
    )
}

fn too_many_members() -> String {
    let wide = format!("%Wide = type {{ {} }}", vec!["i32"; 16_384].join(", "));
    let beside = format!("{wide}\ndefine internal void @f(%Wide %wide) {{\nret void\n}}");
    kernel(&beside, "call void @f(%Wide zeroinitializer)")
}
