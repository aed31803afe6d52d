//! What users' rules can read and ask for, beyond votes.

use libtest_mimic::Trial;
use pointee::extend::RuleSet;
use pointee::reflection::Passing;
use pointee::{Options, Target};

use crate::Result;

pub fn trials() -> Vec<Trial> {
    macro_rules! trials {
        ($($test:ident),*) => { vec![$(Trial::test(concat!("extend::", stringify!($test)), $test)),*] };
    }
    trials![
        rules_read_the_module_and_every_message_is_shown,
        rules_declare_a_struct,
        rules_see_origins_and_decorations,
        rules_keep_a_call_and_pass_an_address
    ]
}

const KERNEL: &str = r#"
@label = addrspace(2) constant [3 x i8] c"hi\00"

declare void @llvm.memset.p1.i64(ptr addrspace(1), i8, i64, i1)

define internal spir_func i32 @read(ptr addrspace(1) %from) {
  %word = load i32, ptr addrspace(1) %from
  ret i32 %word
}

define spir_kernel void @k(ptr addrspace(1) noalias align 16 %out, ptr addrspace(1) noalias %in) {
  call void @llvm.memset.p1.i64(ptr addrspace(1) align 4 %out, i8 0, i64 64, i1 false)
  %word = call spir_func i32 @read(ptr addrspace(1) %in)
  %letter = load volatile i8, ptr addrspace(2) @label
  store i32 %word, ptr addrspace(1) %out, !audit !{!"secret", i32 7}
  ret void
}"#;

fn with(target: Option<Target>, rules: &'static dyn RuleSet) -> Options {
    let mut options = Options::default();
    options.target = target;
    options.rules.push(rules);
    options
}

fn rules_read_the_module_and_every_message_is_shown() -> Result {
    pointee::rule_set! {
        Audit:
        warned(site, "large-fill", format!("{bytes} bytes in space {space}")) <--
            block_write(site, ptr, length), number_constant(length, _, bytes), in_address_space(ptr, space);
        warned(site, "aligned", format!("{name} to {bytes}")) <--
            has_attribute(site, attribute, bytes, _), if *attribute == "align", value_name(site, name);
        warned(site, "audited", format!("{text} {level}")) <--
            metadata_text(site, kind, _, text), if *kind == "audit", metadata_value(site, kind, _, value), number_constant(value, _, level);
        warned(site, "string", text.to_string()) <-- string_constant(site, text);
    }
    pointee::rule_set! {
        Forbid:
        rejected(site, "is a parameter".to_string()) <-- parameter(site, function, _, _), if *function == "k";
    }
    for target in [None, Some(Target::OpenCl), Some(Target::Vulkan)] {
        let options = with(target, &Audit);
        let warnings = match target {
            None => pointee::rule_warnings(KERNEL.as_bytes(), &options)?,
            Some(_) => pointee::translate(KERNEL.as_bytes(), &options)?.warnings().to_vec(),
        };
        let mut titles =
            Vec::from_iter(warnings.iter().filter_map(|it| it.to_string().lines().next().map(String::from)));
        titles.sort();
        let expected =
            ["[aligned]: out to 16", "[audited]: secret 7", "[large-fill]: 64 bytes in space 1", "[string]: hi"];
        assert_eq!(titles, expected.map(|title| format!("warning{title}")), "for {target:?}");

        let options = with(target, &Forbid);
        let error = match target {
            None => pointee::typed_llvm(KERNEL.as_bytes(), &options).unwrap_err(),
            Some(_) => pointee::translate(KERNEL.as_bytes(), &options).unwrap_err(),
        };
        assert_eq!(error.diagnostics().len(), 2, "for {target:?}");
    }
    Ok(())
}

fn rules_declare_a_struct() -> Result {
    pointee::rule_set! {
        Device:
        points_at_struct(ptr, "Device", site, "device-first") <-- parameter(site, function, _, ptr), if function.starts_with("device_");
        struct_field("Device", 0, Type::I32, "device-id") <-- types(_);
    }
    let input = b"declare void @device_open(ptr)
        define double @device_clock(ptr %device) {
          %at = getelementptr i8, ptr %device, i64 16
          %clock = load double, ptr %at
          ret double %clock
        }";
    let options = with(None, &Device);
    let typed = pointee::typed_llvm(input, &options)?;
    assert!(typed.contains("%struct.Device = type { i32, [12 x i8], double }"), "{typed}");
    assert!(typed.contains("declare void @device_open(%struct.Device*)"), "{typed}");
    assert!(pointee::explain(input, &options, &["@device_clock", "%device"])?[0].to_string().contains("device-first"));
    Ok(())
}

fn rules_see_origins_and_decorations() -> Result {
    pointee::rule_set! {
        Reads:
        warned(site, "reads", format!("{name} is {decoration}")) <--
            load(site, ptr, _), points_into(ptr, origin), value_name(origin, name), origin_decoration(origin, decoration);
    }
    let translation = pointee::translate(KERNEL.as_bytes(), &with(Some(Target::Vulkan), &Reads))?;
    assert_eq!(Vec::from_iter(translation.warnings().iter().map(|it| &it.message[..])), ["in is NonWritable"]);
    Ok(())
}

fn rules_keep_a_call_and_pass_an_address() -> Result {
    pointee::rule_set! {
        Interface:
        not_inlined(site, "own-function") <-- call(site, name), if *name == "read";
        bound_by_address(site, "bindless") <-- value_name(site, name), if *name == "in";
    }
    let plain = pointee::translate(KERNEL.as_bytes(), &Options::new(Target::Vulkan))?;
    let ruled = pointee::translate(KERNEL.as_bytes(), &with(Some(Target::Vulkan), &Interface))?;
    assert!(!plain.to_text().contains("OpFunctionCall") && ruled.to_text().contains("OpFunctionCall"));
    let arguments = &ruled.reflection().ok_or("there is no reflection")?.entry_points[0].arguments;
    assert!(matches!(arguments[0].passing, Passing::StorageBuffer { .. }));
    assert!(matches!(arguments[1].passing, Passing::AddressPushConstant { .. }));
    Ok(())
}
