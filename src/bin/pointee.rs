//! The command, with no rules but the stock ones.

fn main() -> std::process::ExitCode {
    pointee::cli::main(&[])
}
