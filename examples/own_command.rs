//! The whole command, `explain` and `--emit facts` included, with rules of its own.
//!
//! ```sh
//! cargo run --example own_command -- examples/saxpy.ll -o saxpy.spv
//! ```

pointee::rule_set! {
    Conventions:
    warned(site, "writes-argument", format!("`@{function}` writes to its argument {position}")) <--
        parameter(_, function, position, base), address(_, base, ptr, _), store(site, ptr, _);
}

fn main() -> std::process::ExitCode {
    pointee::cli::main(&[&Conventions])
}
