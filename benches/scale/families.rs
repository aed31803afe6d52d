//! Modules that grow in one direction each, as LLVM text.
//!
//! Each has a kernel `@k` with a buffer `%out`, the thread's index `%id`, and a value `%x` read from there.

/// One way in which a module can be large.
pub struct Family {
    pub name: &'static str,
    /// The size that counts as 1x. At 100x it is still within SPIR-V's own limits.
    unit: usize,
    parts: fn(usize) -> Parts,
}

/// What stands beside the kernel, and the kernel's body, which leaves its result in `%r`.
type Parts = (String, String);

pub const FAMILIES: [Family; 21] = [
    Family { name: "many-functions", unit: 200, parts: many_functions },
    Family { name: "huge-block", unit: 1000, parts: huge_block },
    Family { name: "phi-web", unit: 200, parts: phi_web },
    Family { name: "hub-parameter", unit: 100, parts: hub_parameter },
    Family { name: "pointer-chain", unit: 200, parts: pointer_chain },
    Family { name: "wide-struct", unit: 150, parts: wide_struct },
    Family { name: "loop-nest", unit: 10, parts: loop_nest },
    Family { name: "huge-switch", unit: 150, parts: huge_switch },
    Family { name: "else-if-chain", unit: 200, parts: else_if_chain },
    Family { name: "irreducible", unit: 150, parts: irreducible },
    Family { name: "many-locals", unit: 200, parts: many_locals },
    Family { name: "call-chain", unit: 200, parts: call_chain },
    Family { name: "many-buffers", unit: 100, parts: many_buffers },
    Family { name: "large-initializer", unit: 200, parts: large_initializer },
    Family { name: "string-table", unit: 100, parts: string_table },
    Family { name: "select-chain", unit: 30, parts: select_chain },
    Family { name: "linked-nodes", unit: 100, parts: linked_nodes },
    Family { name: "recursive-ring", unit: 50, parts: recursive_ring },
    Family { name: "divergent-shuffles", unit: 10, parts: divergent_shuffles },
    Family { name: "lost-structs", unit: 50, parts: lost_structs },
    Family { name: "constant-calls", unit: 50, parts: constant_calls },
];

impl Family {
    pub fn text(&self, scale: usize) -> String {
        let (beside, body) = (self.parts)(self.unit * scale);
        let triple = if beside.contains("@llvm.nvvm.") { "nvptx64-nvidia-cuda" } else { "spir64" };
        format!(
            "target triple = \"{triple}\"
declare spir_func i64 @_Z13get_global_idj(i32)
{beside}
define spir_kernel void @k(ptr addrspace(1) %out) {{
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %own = getelementptr i32, ptr addrspace(1) %out, i64 %id
  %x = load i32, ptr addrspace(1) %own
{body}
  store i32 %r, ptr addrspace(1) %own
  ret void
}}
"
        )
    }
}

/// The text for each number from 1 to `n`, which is given with the one before it.
fn each(n: usize, text: impl Fn(usize, usize) -> String) -> String {
    (1..=n).map(|i| text(i, i - 1) + "\n").collect()
}

/// The same as a list with commas.
fn list(n: usize, text: impl Fn(usize) -> String) -> String {
    (1..=n).map(text).collect::<Vec<_>>().join(", ")
}

/// A number below `bound` that looks random.
fn scatter(i: usize, bound: usize) -> usize {
    ((i as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 33) as usize % bound
}

fn many_functions(n: usize) -> Parts {
    let functions = each(n, |i, _| {
        format!(
            "define internal i32 @f{i}(ptr addrspace(1) %p, i32 %a) {{
  %v = load i32, ptr addrspace(1) %p
  %c = icmp ult i32 %v, {i}
  br i1 %c, label %small, label %large
small:
  ret i32 %a
large:
  %s = add i32 %v, %a
  ret i32 %s
}}"
        )
    });
    let calls = each(n, |i, h| format!("  %v{i} = call i32 @f{i}(ptr addrspace(1) %own, i32 %v{h})"));
    (functions, format!("  %v0 = add i32 %x, 1\n{calls}  %r = add i32 %v{n}, 1"))
}

fn huge_block(n: usize) -> Parts {
    let steps = each(n, |i, h| {
        format!(
            "  %p{i} = getelementptr i32, ptr addrspace(1) %p{h}, i64 1
  %l{i} = load i32, ptr addrspace(1) %p{i}
  %v{i} = xor i32 %v{h}, %l{i}"
        )
    });
    let start = "  %p0 = getelementptr i32, ptr addrspace(1) %own, i64 1\n  %v0 = add i32 %x, 1";
    (String::new(), format!("{start}\n{steps}  %r = add i32 %v{n}, 1"))
}

/// Pointers that a loop mixes up, read as two types.
fn phi_web(n: usize) -> Parts {
    let starts = each(n, |i, _| format!("  %s{i} = getelementptr i32, ptr addrspace(1) %out, i64 {i}"));
    let phis = each(n, |i, _| format!("  %p{i} = phi ptr addrspace(1) [%s{i}, %entry], [%q{i}, %loop]"));
    let uses = each(n, |i, _| {
        let other = 1 + scatter(i, n);
        let stored = if i % 7 == 0 { "float 1.0" } else { "i32 %i" };
        format!(
            "  %q{i} = select i1 %more, ptr addrspace(1) %p{}, ptr addrspace(1) %p{other}
  store {stored}, ptr addrspace(1) %p{i}",
            i % n + 1
        )
    });
    let body = format!(
        "{starts}  br label %loop
loop:
{phis}  %i = phi i32 [0, %entry], [%r, %loop]
  %r = add i32 %i, 1
  %more = icmp ult i32 %r, %x
{uses}  br i1 %more, label %loop, label %done
done:"
    );
    (String::new(), body)
}

/// Locals of `n` types go to one function.
fn hub_parameter(n: usize) -> Parts {
    let types = each(n, |i, _| format!("%T{i} = type {{ i32, [{} x float] }}", 1 + i % 5));
    let hub = "define internal i32 @hub(ptr %p) {\n  %v = load i32, ptr %p\n  ret i32 %v\n}";
    let calls = each(n, |i, h| {
        format!(
            "  %a{i} = alloca %T{i}
  %f{i} = getelementptr %T{i}, ptr %a{i}, i32 0, i32 1, i32 0
  store float 1.0, ptr %f{i}
  store i32 %v{h}, ptr %a{i}
  %v{i} = call i32 @hub(ptr %a{i})"
        )
    });
    (types + hub, format!("  %v0 = add i32 %x, 1\n{calls}  %r = add i32 %v{n}, 1"))
}

fn pointer_chain(n: usize) -> Parts {
    let links = each(n, |i, h| format!("  %a{i} = alloca ptr\n  store ptr %a{h}, ptr %a{i}"));
    let loads = each(n, |i, h| format!("  %p{} = load ptr, ptr %p{}", i + 1, h + 1));
    let first = format!("  %p1 = getelementptr i8, ptr %a{n}, i64 0");
    let last = format!("  %r = load i32, ptr %p{}", n + 1);
    (String::new(), format!("  %a0 = alloca i32\n  store i32 %x, ptr %a0\n{links}{first}\n{loads}{last}"))
}

fn wide_struct(n: usize) -> Parts {
    let ty = |i: usize| ["i32", "float"][i % 2];
    let fields = each(n - 1, |i, h| {
        format!(
            "  %p{i} = getelementptr %Wide, ptr addrspace(1) %out, i64 %id, i32 {i}
  %l{i} = load {0}, ptr addrspace(1) %p{i}
  %b{i} = bitcast {0} %l{i} to i32
  %v{i} = xor i32 %v{h}, %b{i}",
            ty(i)
        )
    });
    let wide = format!("%Wide = type {{ {} }}", list(n, |i| ty(i - 1).into()));
    (wide, format!("  %v0 = add i32 %x, 1\n{fields}  %r = add i32 %v{}, 1", n - 1))
}

/// Each level can leave them all.
fn loop_nest(n: usize) -> Parts {
    let headers = each(n, |i, h| {
        format!(
            "h{i}:
  %i{i} = phi i32 [%i{h}, %h{h}], [%j{i}, %l{i}]
  %e{i} = icmp eq i32 %i{i}, {i}
  br i1 %e{i}, label %done, label %h{}",
            i + 1
        )
    });
    let latches = each(n, |i, h| {
        format!(
            "l{i}:\n  %j{i} = add i32 %i{i}, 1\n  %c{i} = icmp ult i32 %j{i}, %x\n  br i1 %c{i}, label %h{i}, label %l{h}"
        )
    });
    let body = format!(
        "  br label %h0
h0:
  %i0 = add i32 %x, 1
  br label %h1
{headers}h{}:
  br label %l{n}
{latches}l0:
  br label %done
done:
  %r = phi i32 [0, %l0], {}",
        n + 1,
        list(n, |i| format!("[%i{i}, %h{i}]"))
    );
    (String::new(), body)
}

/// Every third case falls through, and every third jumps to a case that others enter too.
fn huge_switch(n: usize) -> Parts {
    let labels = each(n, |i, _| format!("    i32 {i}, label %c{i}"));
    let breaks = |i: usize| i.is_multiple_of(3) || i + 5 > n;
    let cases = each(n, |i, _| {
        let next = if breaks(i) { "done".into() } else { format!("c{}", i + [0, 1, 3][i % 3]) };
        format!("c{i}:\n  %v{i} = mul i32 %x, {i}\n  store i32 %v{i}, ptr addrspace(1) %out\n  br label %{next}")
    });
    let arms: String = (1..=n).filter(|&i| breaks(i)).map(|i| format!(", [%v{i}, %c{i}]")).collect();
    (
        String::new(),
        format!("  switch i32 %x, label %done [\n{labels}  ]\n{cases}done:\n  %r = phi i32 [0, %entry]{arms}"),
    )
}

fn else_if_chain(n: usize) -> Parts {
    let tests = each(n, |i, h| {
        format!(
            "t{h}:\n  %c{i} = icmp ult i32 %x, {i}\n  br i1 %c{i}, label %y{i}, label %t{i}
y{i}:\n  %v{i} = mul i32 %x, {i}\n  br label %done"
        )
    });
    let arms = list(n, |i| format!("[%v{i}, %y{i}]"));
    (String::new(), format!("  br label %t0\n{tests}t{n}:\n  br label %done\ndone:\n  %r = phi i32 [0, %t{n}], {arms}"))
}

/// A state machine whose states jump to one another at random.
fn irreducible(n: usize) -> Parts {
    let states = each(n, |i, _| {
        format!(
            "s{i}:
  %a{i} = load i32, ptr %state
  %b{i} = add i32 %a{i}, {i}
  store i32 %b{i}, ptr %state
  %c{i} = icmp ult i32 %b{i}, %x
  br i1 %c{i}, label %s{}, label %s{}",
            1 + scatter(i, n),
            i + 1
        )
    });
    let start = "  %state = alloca i32\n  store i32 0, ptr %state\n  br label %s1";
    (String::new(), format!("{start}\n{states}s{}:\n  %r = load i32, ptr %state", n + 1))
}

/// As unoptimised code has them, each live from the start to the end.
fn many_locals(n: usize) -> Parts {
    let locals = each(n, |i, _| format!("  %a{i} = alloca i32\n  store i32 %x, ptr %a{i}"));
    let changes = each(n, |i, h| {
        format!(
            "t{h}:\n  %c{i} = icmp ult i32 %x, {i}\n  br i1 %c{i}, label %y{i}, label %t{i}
y{i}:\n  store i32 {i}, ptr %a{i}\n  br label %t{i}"
        )
    });
    let sum = each(n, |i, h| format!("  %l{i} = load i32, ptr %a{i}\n  %v{i} = add i32 %v{h}, %l{i}"));
    (
        String::new(),
        format!("{locals}  br label %t0\n{changes}t{n}:\n  %v0 = add i32 %x, 1\n{sum}  %r = add i32 %v{n}, 1"),
    )
}

/// Each link passes on a buffer and a local.
fn call_chain(n: usize) -> Parts {
    let last =
        "define internal i32 @f0(ptr addrspace(1) %p, ptr %local) {\n  %v = load i32, ptr %local\n  ret i32 %v\n}\n";
    let links = each(n, |i, h| {
        format!(
            "define internal i32 @f{i}(ptr addrspace(1) %p, ptr %local) {{
  %q = getelementptr i32, ptr addrspace(1) %p, i64 1
  %a = call i32 @f{h}(ptr addrspace(1) %q, ptr %local)
  %b = load i32, ptr addrspace(1) %p
  %s = add i32 %a, %b
  ret i32 %s
}}"
        )
    });
    let call = format!("  %r = call i32 @f{n}(ptr addrspace(1) %own, ptr %local)");
    (links + last, format!("  %local = alloca i32\n  store i32 %x, ptr %local\n{call}"))
}

/// A pointer that may be to any of `n` tables.
fn many_buffers(n: usize) -> Parts {
    let tables = each(n + 1, |i, h| format!("@t{h} = internal addrspace(2) constant [2 x i32] [i32 {h}, i32 {i}]"));
    let choices = each(n, |i, h| {
        format!(
            "  %c{i} = icmp eq i32 %x, {i}\n  %p{i} = select i1 %c{i}, ptr addrspace(2) @t{i}, ptr addrspace(2) %p{h}"
        )
    });
    let first = "  %p0 = getelementptr i32, ptr addrspace(2) @t0, i64 1";
    (tables, format!("{first}\n{choices}  %r = load i32, ptr addrspace(2) %p{n}"))
}

fn large_initializer(n: usize) -> Parts {
    let rows = list(n, |i| format!("%Row {{ i32 {i}, float 1.0, [4 x i16] [i16 1, i16 2, i16 3, i16 {}] }}", i % 1000));
    let table = format!(
        "%Row = type {{ i32, float, [4 x i16] }}\n@rows = internal addrspace(2) constant [{n} x %Row] [{rows}]"
    );
    (table, "  %p = getelementptr %Row, ptr addrspace(2) @rows, i32 %x\n  %r = load i32, ptr addrspace(2) %p".into())
}

/// A table of `n` strings, with a load through it for every tenth.
fn string_table(n: usize) -> Parts {
    let strings = each(n, |i, _| format!("@s{i} = private addrspace(2) constant [8 x i8] c\"{i:07}\\00\""));
    let entries = list(n, |i| format!("ptr addrspace(2) @s{i}"));
    let table = format!("@table = internal addrspace(2) constant [{n} x ptr addrspace(2)] [{entries}]");
    let loads = each(n / 10, |i, h| {
        format!(
            "  %e{i} = getelementptr ptr addrspace(2), ptr addrspace(2) @table, i32 %v{h}
  %s{i} = load ptr addrspace(2), ptr addrspace(2) %e{i}
  %c{i} = load i8, ptr addrspace(2) %s{i}
  %v{i} = zext i8 %c{i} to i32"
        )
    });
    (strings + &table, format!("  %v0 = add i32 %x, 1\n{loads}  %r = add i32 %v{}, 1", n / 10))
}

/// Each pointer is the one before it or a new local, and each is read.
fn select_chain(n: usize) -> Parts {
    let links = each(n, |i, h| {
        format!(
            "  %a{i} = alloca i32
  store i32 {i}, ptr %a{i}
  %c{i} = icmp eq i32 %v{h}, {i}
  %p{i} = select i1 %c{i}, ptr %a{i}, ptr %p{h}
  %v{i} = load i32, ptr %p{i}"
        )
    });
    let start = "  %p0 = alloca i32\n  store i32 0, ptr %p0\n  %v0 = add i32 %x, 1";
    (String::new(), format!("{start}\n{links}  %r = add i32 %v{n}, 1"))
}

/// A walk along pointers that the host has left in the buffer.
fn linked_nodes(n: usize) -> Parts {
    let links = each(n, |i, h| {
        format!(
            "  %f{i} = getelementptr i64, ptr addrspace(1) %p{h}, i32 %x
  %p{i} = load ptr addrspace(1), ptr addrspace(1) %f{i}"
        )
    });
    let first = "  %p0 = getelementptr i64, ptr addrspace(1) %out, i64 1";
    (String::new(), format!("{first}\n{links}  %r = load i32, ptr addrspace(1) %p{n}"))
}

/// Each function calls the next, and the last the first.
fn recursive_ring(n: usize) -> Parts {
    let functions = each(n, |i, _| {
        format!(
            "define internal i32 @f{i}(i32 %a) {{
  %c = icmp ult i32 %a, {i}
  br i1 %c, label %done, label %deeper
deeper:
  %half = lshr i32 %a, 1
  %v = call i32 @f{}(i32 %half)
  %s = add i32 %v, %a
  ret i32 %s
done:
  ret i32 %a
}}",
            i % n + 1
        )
    });
    (functions, "  %r = call i32 @f1(i32 %x)".into())
}

/// Each shuffle stands under a condition of the thread's own.
fn divergent_shuffles(n: usize) -> Parts {
    let steps = each(n, |i, h| {
        format!(
            "  %c{i} = icmp ult i32 %v{h}, {i}
  br i1 %c{i}, label %y{i}, label %t{i}
y{i}:
  %s{i} = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %v{h}, i32 0, i32 31)
  br label %t{i}
t{i}:
  %v{i} = phi i32 [%v{h}, %t{h}], [%s{i}, %y{i}]"
        )
    });
    let body = format!("  br label %t0\nt0:\n  %v0 = add i32 %x, 1\n{steps}  %r = add i32 %v{n}, 1");
    ("declare i32 @llvm.nvvm.shfl.sync.idx.i32(i32, i32, i32, i32)".into(), body)
}

/// Each export writes the fields of a struct of its own, by byte offsets.
fn lost_structs(n: usize) -> Parts {
    let functions = each(n, |i, _| {
        let fields = each(3, |field, _| {
            format!(
                "  %f{field} = getelementptr i8, ptr addrspace(1) %p, i64 {}
  store {} zeroinitializer, ptr addrspace(1) %f{field}",
                8 * field,
                ["float", "i16", "i64"][(i + field) % 3]
            )
        });
        format!(
            "define i32 @f{i}(ptr addrspace(1) %p) {{\n{fields}  %v = load i32, ptr addrspace(1) %p\n  ret i32 %v\n}}"
        )
    });
    let calls = each(n, |i, _| format!("  %v{i} = call i32 @f{i}(ptr addrspace(1) %out)"));
    (functions, format!("{calls}  %r = add i32 %v{n}, 1"))
}

/// Once inlined, each call is one case of a switch, on a local that is then promoted.
fn constant_calls(n: usize) -> Parts {
    let callee = "define internal void @step(ptr %p, i32 %how) {
  %v = load i32, ptr %p
  switch i32 %how, label %done [i32 1, label %triple]
triple:
  %thrice = mul i32 %v, 3
  store i32 %thrice, ptr %p
  br label %done
done:
  ret void
}";
    let calls = each(n, |i, _| format!("  call void @step(ptr %local, i32 {})", i % 2));
    (callee.into(), format!("  %local = alloca i32\n  store i32 %x, ptr %local\n{calls}  %r = load i32, ptr %local"))
}
