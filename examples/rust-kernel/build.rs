fn main() -> std::io::Result<()> {
    println!("cargo::rustc-env=KERNELS={}", pointee_build::compile("kernels")?.display());
    Ok(())
}
