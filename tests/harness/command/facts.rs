//! Rules without a compiler: `--emit facts --out-dir` and `--facts`.

use std::fs;

use super::{Folder, Tests, tests};

pub const TESTS: Tests =
    tests![rows_go_out_and_come_back, a_row_that_does_not_fit_names_its_line, misspelt_names_get_the_nearest];

const PASSED_ON: &str =
    "declare void @submit(ptr)\ndefine void @f(ptr %p) {\n  call void @submit(ptr %p)\n  ret void\n}\n";

fn rows_go_out_and_come_back(folder: &Folder) {
    folder.write("m.ll", PASSED_ON);
    folder.pointee("m.ll --emit facts --out-dir rows").quietly();
    let declarations = String::from_utf8(folder.read("rows/relations.dl")).unwrap();
    assert!(declarations.contains(
        ".decl parameter(site: symbol, function: symbol, position: number, ptr: symbol)\n.input parameter\n"
    ));
    assert_eq!(folder.read("rows/parameter.facts"), b"@f:%p\tf\t0\t@f:%p\n@submit:%0\tsubmit\t0\t@submit:%0\n");

    folder.write("rows/vote.csv", "\u{FEFF}@submit:%0\t<4 x float>\t65536\t@submit:%0\tsubmits-quads\r\n");
    assert!(folder.pointee("m.ll --facts rows --emit typed-llvm").text().contains("@f(<4 x float>* %p)"));
    assert!(folder.pointee("explain m.ll @f %p --facts rows").text().contains("submits-quads"));
    assert!(folder.pointee("m.ll --facts rows --emit facts --out-dir rows").failed(2).contains("is also an input"));

    folder.write("rows/rejected.facts", "@f:#0\tno calls\n@f:%p\tno pointers\n");
    let said = folder.pointee("m.ll --facts rows --emit types").failed(1);
    assert!(said.contains("error[rejected]: no calls") && said.contains("error[rejected]: no pointers"));
}

fn a_row_that_does_not_fit_names_its_line(folder: &Folder) {
    folder.write("m.ll", PASSED_ON);
    fs::create_dir(folder.path("rows")).unwrap();
    assert!(folder.pointee("m.ll --facts rows --emit types").failed(1).contains("has no file of rows"));
    for (row, words) in [
        ("@f:%q\tfloat\t4\t-", "the nearest is `@f:%p`"),
        ("@f:%p\tfloat\tmuch\t-", "`much` is no weight"),
        ("@f:%p", "has 4 cells"),
        ("@f:%p\t{ i32, void }\t4\t-", "has no type"),
        ("@f:%p\ti32 (void)\t4\t-", "has no type"),
    ] {
        folder.write("rows/vote.facts", format!("\n{row}\n"));
        let said = folder.pointee("m.ll --facts rows --emit types").failed(1);
        assert!(said.contains("line 2 of `rows/vote.facts`") && said.contains(words), "{said}");
    }
}

fn misspelt_names_get_the_nearest(folder: &Folder) {
    folder.write("m.ll", PASSED_ON);
    assert!(folder.pointee("m.ll --emit facts --relation paramter").failed(1).contains("the nearest is `parameter`"));
    assert!(folder.pointee("explain m.ll @sumbit").failed(1).contains("the nearest is `@submit`"));
    assert!(folder.pointee("explain m.ll @f %q").failed(1).contains("the nearest is `%p`"));
}
