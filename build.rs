//! Links the command so that it starts quickly on Linux, where most of a small translation's time is page faults.

fn main() {
    const ORDER: &str = "src/bin/pointee/order.ld";
    println!("cargo::rerun-if-changed={ORDER}");
    let variable = |name: &str| std::env::var(name).unwrap_or_default();
    let flags = variable("CARGO_ENCODED_RUSTFLAGS");
    // Other linkers and flags need not go with these.
    let is_default_link = variable("RUSTC_LINKER").is_empty() && !flags.contains("link") && !flags.contains("static");
    if variable("TARGET").ends_with("-linux-gnu") && variable("PROFILE") == "release" && is_default_link {
        // At a fixed address, SPIR-V's grammar tables need no relocation.
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // The unwinder is small, and loading it as a library takes as long as reading a kernel.
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,-l:libgcc_eh.a,--no-whole-archive");
        // The code that most runs need is a fifth of all, and would otherwise lie on nearly every page.
        println!("cargo::rustc-link-arg-bins=-T{}/{ORDER}", variable("CARGO_MANIFEST_DIR"));
    }
}
