//! Says what a file is when it is neither LLVM IR nor DXIL, and how to make one that is.

use crate::diagnostic::{At, Code, Fault};

const FROM_OPENCL: &str = "compile it first: `clang -c -emit-llvm -target spir64 kernel.cl -o kernel.bc`";
const FROM_HLSL: &str = "compile it first: `dxc -T cs_6_0 shader.hlsl -Fo shader.dxil`";
const FROM_OBJECT: &str = "compile with `clang -c -emit-llvm` to get bitcode";
const FROM_SPIRV: &str = "pointee makes SPIR-V; `spirv-dis` shows it, and `llvm-spirv -r` turns it into LLVM IR";
const FROM_ANYTHING: &str = "`clang -c -emit-llvm` writes bitcode, `clang -S -emit-llvm` text, and `dxc` DXIL";

/// First bytes, what they start, and the next step.
const MAGIC: &[(&[&[u8]], &str, &str)] = &[
    (&[b"\x03\x02\x23\x07", b"\x07\x23\x02\x03"], "already SPIR-V", FROM_SPIRV),
    (&[b"\x7FELF"], "an ELF object file or program", FROM_OBJECT),
    (&[b"\xCF\xFA\xED\xFE", b"\xCE\xFA\xED\xFE", b"\xCA\xFE\xBA\xBE"], "a Mach-O object file or program", FROM_OBJECT),
    (&[b"MZ", b"\x64\x86", b"\x4C\x01", b"\x64\xAA"], "a Windows object file or program", FROM_OBJECT),
    (&[b"\0asm"], "WebAssembly", FROM_OBJECT),
    (&[b"!<arch>\n", b"!<thin>\n"], "an archive", "unpack it with `llvm-ar x`, or join its bitcode with `llvm-link`"),
    (
        &[b"__CLANG_OFFLOAD_BUNDLE__", b"CCOB"],
        "a clang offload bundle",
        "take the device's bitcode out with `clang-offload-bundler --unbundle`",
    ),
    (&[b"\x1F\x8B"], "compressed with gzip", "unpack it with `gunzip`"),
    (&[b"\x28\xB5\x2F\xFD"], "compressed with Zstandard", "unpack it with `unzstd`"),
    (&[b"PK\x03\x04"], "a zip archive", "unpack it with `unzip`"),
    (&[b"\xFF\xFE\0\0", b"\0\0\xFE\xFF"], "UTF-32 text", "convert it with `iconv -f UTF-32 -t UTF-8`"),
    (&[b"\xFF\xFE", b"\xFE\xFF"], "UTF-16 text", "convert it with `iconv -f UTF-16 -t UTF-8`"),
];

/// Words that give a source language away, what they show, and the next step.
const WORDS: &[(&[&str], &str, &str)] = &[
    (&["OpCapability"], "SPIR-V assembly", "assemble it with `spirv-as`"),
    (&["numthreads", "RWStructuredBuffer", "RWByteAddressBuffer", "SV_Dispatch"], "HLSL source", FROM_HLSL),
    (&["#version "], "GLSL source", "`glslangValidator -V` compiles GLSL to SPIR-V"),
    (&["kernel ", "kernel\n", "kernel\r", "__global ", "get_global_id"], "OpenCL C source", FROM_OPENCL),
    (&["#include", "#define", "#pragma"], "C or C++ source", FROM_OBJECT),
];

/// Why no reader takes `input`.
pub fn describe(input: &[u8]) -> Fault {
    let refuse = |what: &str, help: &str| Fault::new(Code::WrongKindOfFile, format!("the input is {what}")).help(help);
    if let Some(&(_, what, help)) = MAGIC.iter().find(|kind| kind.0.iter().any(|magic| input.starts_with(magic))) {
        return refuse(what, help);
    }
    match input {
        [b' '..=b'~', 0, 1..=255, 0, ..] => {
            return refuse("UTF-16 text", "convert it with `iconv -f UTF-16LE -t UTF-8`");
        }
        [0, b' '..=b'~', 0, 1..=255, ..] => {
            return refuse("UTF-16 text", "convert it with `iconv -f UTF-16BE -t UTF-8`");
        }
        _ => {}
    }
    let Some((start, end)) = super::text::first_token(input) else { return refuse("empty", FROM_ANYTHING) };
    let text = String::from_utf8_lossy(input);
    match WORDS.iter().find(|kind| kind.0.iter().any(|word| text.contains(word))) {
        _ if input.contains(&0) => refuse("neither LLVM IR nor DXIL", FROM_ANYTHING),
        Some(&(_, what, help)) => refuse(what, help),
        None => refuse("neither LLVM IR nor DXIL", FROM_ANYTHING).label(At::Text(start, end), "no LLVM text starts so"),
    }
}
