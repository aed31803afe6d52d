//! A lint in a crate of its own: `cargo run -p pointee-lint-example`.
//!
//! It refuses a kernel that reads a buffer as another type than the one that the solver chose for it.

use pointee::{Error, Options, Target, Translation};

const KERNEL: &str = "define spir_kernel void @halve(ptr addrspace(1) %values) {
  %x = load float, ptr addrspace(1) %values
  %half = fmul float %x, 0.5
  store float %half, ptr addrspace(1) %values
  %bits = load volatile i32, ptr addrspace(1) %values
  ret void
}";

pointee::rule_set! {
    /// No type punning, in a kernel's arguments or in what is derived from them.
    NoPunning:

    /// Pointer `.1` is derived from a parameter of the function `.0`.
    relation from_parameter(&'a str, Var);

    from_parameter(function, ptr) <-- parameter(_, function, _, ptr);
    from_parameter(function, to) <-- from_parameter(function, from), passes(_, from, to);
    from_parameter(function, to) <-- from_parameter(function, base), address(_, base, to, _);

    rejected(site, format!("`@{function}` reads a buffer as a second type")) <--
        load(site, ptr, ty), from_parameter(function, ptr), points_at(ptr, chosen), if ty != chosen;
}

fn translate(with_lint: bool) -> Result<Translation, Error> {
    let mut options = Options::new(Target::OpenCl);
    if with_lint {
        options.rules.push(&NoPunning);
    }
    pointee::translate(KERNEL.as_bytes(), &options)
}

fn main() {
    for with_lint in [false, true] {
        match translate(with_lint) {
            Ok(translation) => println!("translated, to {} words", translation.words().len()),
            Err(error) => println!("{error}"),
        }
    }
}

#[test]
fn the_lint_refuses_what_pointee_accepts() {
    assert!(translate(false).is_ok());
    let error = translate(true).unwrap_err();
    let [diagnostic] = error.diagnostics() else { panic!("{error}") };
    assert_eq!(diagnostic.code, pointee::Code::Rejected);
    assert_eq!(diagnostic.message, "`@halve` reads a buffer as a second type");
    assert_eq!(diagnostic.labels[0].position.unwrap().line, 5);
}
