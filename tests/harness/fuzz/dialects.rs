//! A generated program as each front end would write it.

use regex::Regex;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Spir64,
    /// With pointers of 32 bits.
    Spir,
    Nvptx,
    Amdgpu,
    /// rustc's, for NVPTX.
    Rust,
}

impl Dialect {
    pub const ALL: [Self; 5] = [Self::Spir64, Self::Spir, Self::Nvptx, Self::Amdgpu, Self::Rust];

    /// `text` is for `spir64`.
    pub fn respell(self, text: String) -> String {
        match self {
            Self::Spir64 => text,
            Self::Spir => text.replacen("\"e-", "\"e-p:32:32-", 1).replacen("spir64", "spir", 1),
            Self::Nvptx => for_nvptx(&text),
            Self::Amdgpu => for_amdgpu(&text),
            Self::Rust => for_rust(&text),
        }
    }
}

/// There, private and generic pointers are one kind.
fn for_nvptx(text: &str) -> String {
    let text = text.replace("spir64", "nvptx64-nvidia-cuda").replace("spir_kernel", "ptx_kernel");
    for_gpu(&text, "llvm.nvvm.read.ptx.sreg.tid.x", "llvm.nvvm.barrier0")
}

/// There, private pointers have a space of their own, and they and those to work-group memory have 32 bits.
fn for_amdgpu(text: &str) -> String {
    // A function's address stays in space 0.
    let private = Regex::new(r"\bptr( [^a@]| al| @[\w.]+\(|[^ a-z])").expect("the pattern is valid");
    let local = Regex::new(r"(?m)^.* = alloca .*$").expect("the pattern is valid");
    let text = private.replace_all(text, "ptr addrspace(5)$1");
    let text = local.replace_all(&text, "$0, addrspace(5)").replacen("\"e-", "\"e-p3:32:32-p5:32:32-A5-", 1);
    let text = text.replace("spir64", "amdgcn-amd-amdhsa").replace("spir_kernel", "amdgpu_kernel");
    for_gpu(&text, "llvm.amdgcn.workitem.id.x", "llvm.amdgcn.s.barrier")
}

/// There, a trap is a call of a panic that `core` defines.
fn for_rust(text: &str) -> String {
    const PANIC: &str = "@_ZN4core9panicking5panic17h0123456789abcdefE()";
    let text = for_nvptx(text).replace("declare void @llvm.trap()", &format!("declare void {PANIC} noreturn"));
    text.replace("@llvm.trap()", PANIC) + "!llvm.ident = !{!0}\n!0 = !{!\"rustc version 1.95.0\"}\n"
}

/// Generic pointers are in space 0, constant ones in space 4, and the builtins are these two intrinsics.
fn for_gpu(text: &str, thread: &str, barrier: &str) -> String {
    let builtins = format!(
        "declare i32 @{thread}()\ndeclare void @{barrier}()
define internal i64 @thread(i32) {{\n%id = call i32 @{thread}()\n%wide = zext i32 %id to i64\nret i64 %wide\n}}
define internal void @barrier(i32) convergent {{
fence syncscope(\"workgroup\") release\ncall void @{barrier}()\nfence syncscope(\"workgroup\") acquire\nret void\n}}\n"
    );
    let spellings = [
        ("spir_func ", ""),
        (" addrspace(4)", ""),
        ("addrspace(2)", "addrspace(4)"),
        ("_Z12get_local_idj", "thread"),
        ("_Z7barrierj", "barrier"),
    ];
    let lines = text.split_inclusive('\n').filter(|line| !(line.starts_with("declare") && line.contains("@_Z")));
    let respell = |line: &str| {
        let line = spellings.iter().fold(line.to_owned(), |line, (old, new)| line.replace(old, new));
        if line.contains("addrspace(") { line } else { line.replace("addrspacecast", "bitcast") }
    };
    lines.map(respell).collect::<String>() + &builtins
}
