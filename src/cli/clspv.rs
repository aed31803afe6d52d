//! The command line of clspv, as far as clvk uses it, so that `CLVK_CLSPV_PATH` can name pointee.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::cli::clang::{self, Clang};
use crate::cli::flags::Emit;
use crate::cli::job::{self, Destination, Outcome, Task};
use crate::cli::messages::{Messages, Problem};
use crate::cli::{FAILED, MISUSED, SUCCEEDED, files};
use crate::extend::RuleSet;
use crate::{Feature, FloatWidth, Options, SpirvVersion, Target, VulkanVersion};

const NAME: &str = "clspv";

/// What is always done, what only permits, and what only tunes clspv's own output.
const WITHOUT_EFFECT: [&str; 16] = [
    "cl-arm-non-uniform-work-group-size",
    "global-offset",
    "long-vector",
    "module-constants-in-storage-buffer",
    "enable-printf",
    "inline-entry-points",
    "rewrite-packed-structs",
    "std430-ubo-layout",
    "decorate-nonuniform",
    "denorm-flush-to-zero",
    "max-pushconstant-size",
    "max-ubo-size",
    "cl-no-subgroup-ifp",
    "create-library",
    "enable-link-options",
    "g",
];

/// What every device under clvk has, or the application asks for by a pragma at its own risk.
const EXTENSIONS: &str = "-all,+cl_khr_byte_addressable_store,+cl_khr_global_int32_base_atomics,\
    +cl_khr_global_int32_extended_atomics,+cl_khr_local_int32_base_atomics,+cl_khr_local_int32_extended_atomics,\
    +cl_khr_subgroups,+__opencl_c_int64";

/// The macros by which clang's header declares the integer dot products.
const DOT_PRODUCTS: [&str; 7] = [
    "cl_khr_integer_dot_product",
    "__opencl_c_integer_dot_product_input_4x8bit",
    "__opencl_c_integer_dot_product_input_4x8bit_packed",
    "cl_arm_integer_dot_product_int8",
    "cl_arm_integer_dot_product_accumulate_int8",
    "cl_arm_integer_dot_product_accumulate_int16",
    "cl_arm_integer_dot_product_accumulate_saturate_int8",
];

/// The arguments for clspv, if `arguments` call it by the program's name or as a subcommand.
pub fn arguments(arguments: &[OsString]) -> Option<&[OsString]> {
    let program = Path::new(arguments.first()?).file_name()?;
    let skipped = if program.as_encoded_bytes().starts_with(NAME.as_bytes()) {
        1
    } else {
        arguments.get(1).filter(|first| *first == NAME).map(|_| 2)?
    };
    Some(&arguments[skipped..])
}

pub fn run(arguments: &[OsString], rules: &[&'static dyn RuleSet]) -> u8 {
    let messages = Messages::default();
    match Call::parse(arguments).and_then(|call| call.run(rules, messages)) {
        Ok(outcome) => {
            messages.print(&outcome.said);
            if outcome.succeeded { SUCCEEDED } else { FAILED }
        }
        Err(problem) => messages.fail(&problem, MISUSED),
    }
}

struct Call {
    inputs: Vec<PathBuf>,
    output: PathBuf,
    takes_bitcode: bool,
    writes_bitcode: bool,
    triple: &'static str,
    /// For clang's `-cl-ext`. A later entry overrides an earlier one.
    extensions: String,
    clang: Clang,
    options: Options,
}

impl Call {
    fn parse(arguments: &[OsString]) -> Result<Self, Problem> {
        let mut options = Options::new(Target::Vulkan);
        options.vulkan.clvk = true;
        options.vulkan.without.push(Feature::DeviceAddress);
        options.vulkan.without_rounding_mode = vec![FloatWidth::Half, FloatWidth::Single, FloatWidth::Double];
        let extensions = format!(
            "{EXTENSIONS},+cl_khr_fp16,+cl_khr_fp64,+__opencl_c_fp64,+__opencl_c_images,+cl_khr_3d_image_writes,+__opencl_c_3d_image_writes"
        );
        let mut call = Self {
            inputs: Vec::new(),
            output: "a.spv".into(),
            takes_bitcode: false,
            writes_bitcode: false,
            triple: "spir",
            extensions,
            clang: Clang::default(),
            options,
        };
        let mut rest = arguments.iter();
        while let Some(argument) = rest.next() {
            let text = argument.to_string_lossy();
            let mut value = || rest.next().ok_or_else(|| Problem::new(format!("`{text}` needs a value")));
            // LLVM's tools take one dash or two.
            let flag = text.trim_start_matches('-');
            match &*text {
                _ if !text.starts_with('-') => call.inputs.push(argument.into()),
                "-o" => call.output = value()?.into(),
                "-x" => call.flag("x", &value()?.to_string_lossy())?,
                "-D" | "-U" | "-I" => call.clang.options.extend([argument.clone(), value()?.clone()]),
                _ if flag.starts_with(['D', 'U', 'I']) => call.clang.options.push(argument.clone()),
                _ => {
                    let (name, value) = flag.split_once('=').unwrap_or((flag, ""));
                    call.flag(name, value)?;
                }
            }
        }
        let fixed = [
            "-target",
            call.triple,
            "-cl-kernel-arg-info",
            "-DVULKAN=100",
            "-Xclang",
            &format!("-cl-ext={}", call.extensions),
        ]
        .map(OsString::from);
        call.clang.options.splice(..0, fixed);
        Ok(call)
    }

    fn flag(&mut self, name: &str, value: &str) -> Result<(), Problem> {
        let spelled = if value.is_empty() { format!("-{name}") } else { format!("-{name}={value}") };
        let unsupported = || Problem::new(format!("`{}` is not supported", spelled.escape_debug()));
        let items = || value.split(',').filter(|item| !item.is_empty());
        let width = |bits| match bits {
            "16" => Ok(FloatWidth::Half),
            "32" => Ok(FloatWidth::Single),
            "64" => Ok(FloatWidth::Double),
            _ => Err(unsupported()),
        };
        let vulkan = &mut self.options.vulkan;
        let is_off = matches!(value, "0" | "false");
        match (name, value) {
            _ if WITHOUT_EFFECT.contains(&name) || name.starts_with("hack-") => {}
            ("clang", _) => self.clang.program = Some(value.into()),
            ("x", "ir" | "cl") => self.takes_bitcode = value == "ir",
            ("output-format", "bc" | "spv") => self.writes_bitcode = value == "bc",
            ("arch", "spir") => self.triple = "spir",
            ("arch", "spir64") => self.triple = "spir64",
            ("spv-version", "1.3") => vulkan.version = Some(VulkanVersion::V1_1),
            ("spv-version", "1.4") => {
                (vulkan.version, self.options.spirv.max_version) = (Some(VulkanVersion::V1_2), Some(SpirvVersion::V1_4))
            }
            ("spv-version", "1.5") => vulkan.version = Some(VulkanVersion::V1_2),
            ("spv-version", "1.6") => vulkan.version = Some(VulkanVersion::V1_3),
            ("spv-version", _) => return Err(unsupported().help("pointee needs a device with Vulkan 1.1")),
            ("printf-buffer-size", _) => vulkan.printf_buffer_bytes = Some(value.parse().map_err(|_| unsupported())?),
            ("rounding-mode-rte", _) => {
                let rounded = items().map(width).collect::<Result<Vec<_>, _>>()?;
                vulkan.without_rounding_mode.retain(|width| !rounded.contains(width));
            }
            ("denorm-preserve", _) => vulkan.denorm_preserve = items().map(width).collect::<Result<_, _>>()?,
            ("use-native-builtins", _) => vulkan.native_builtins.extend(items().map(String::from)),
            ("physical-storage-buffers", _) if !is_off => {
                vulkan.buffers_by_address = true;
                vulkan.without.retain(|&feature| feature != Feature::DeviceAddress);
            }
            ("int8", _) if is_off => vulkan.without.push(Feature::Int8),
            // Narrow plain arguments are read as words anyway.
            ("no-8bit-storage", _) => {
                vulkan.without.extend(items().any(|it| it == "ssbo").then_some(Feature::Storage8))
            }
            ("no-16bit-storage", _) => {
                vulkan.without.extend(items().any(|it| it == "ssbo").then_some(Feature::Storage16))
            }
            ("fp16", _) if is_off => self.extensions += ",-cl_khr_fp16",
            ("fp64", _) if is_off => self.extensions += ",-cl_khr_fp64,-__opencl_c_fp64",
            ("images", _) if is_off => {
                self.extensions += ",-__opencl_c_images,-cl_khr_3d_image_writes,-__opencl_c_3d_image_writes";
                self.clang.options.push("-U__IMAGE_SUPPORT__".into());
            }
            ("int8" | "fp16" | "fp64" | "images" | "physical-storage-buffers", _) => {}
            ("enable-feature-macros", _) => items().for_each(|feature| self.extensions += &format!(",+{feature}")),
            ("cl-arm-integer-dot-product", _) => {
                self.clang.options.extend(DOT_PRODUCTS.map(|name| format!("-D{name}=1").into()))
            }
            ("cl-native-math", _) => self.options.fast_math = true,
            ("w" | "Werror" | "O0" | "O1" | "O2" | "O3" | "Os" | "Oz", "") => self.clang.options.push(spelled.into()),
            _ if name.starts_with("cl-") => self.clang.options.push(spelled.into()),
            _ => return Err(unsupported().help("pointee takes the options that clvk passes")),
        }
        Ok(())
    }

    fn run(self, rules: &[&'static dyn RuleSet], messages: Messages) -> Result<Outcome, Problem> {
        let Self { inputs, output, takes_bitcode, writes_bitcode, clang, options, .. } = self;
        if inputs.is_empty() || inputs.len() > 1 && !takes_bitcode {
            return Err(Problem::new("expected one file of OpenCL C, or files of bitcode with `-x ir`".into()));
        }
        let jobs = job::plan(&inputs[..1], &inputs[1..], Destination::File(&output), Emit::Spirv)?;
        let task = Task::new(Options { rules: rules.to_vec(), ..options }, Emit::Spirv, &[], messages)?;
        let compile = |more: &[&str]| match &inputs[..] {
            [source] if !takes_bitcode => clang.compile(source, more),
            [module] => match files::read(module, task.options.limits.input_bytes) {
                Ok(bitcode) => Ok(clang::Compiled { bitcode, said: String::new() }),
                Err(error) => Err(Problem::io("read", module, &error)),
            },
            modules => clang.link(modules),
        };
        if !writes_bitcode {
            return Ok(task.run_compiled(&jobs[0], compile));
        }
        let write = |it: clang::Compiled| {
            files::write(&output, &it.bitcode).map(|()| it.said).map_err(|error| Problem::io("write", &output, &error))
        };
        Ok(match compile(&[]).and_then(write) {
            Ok(said) => Outcome { succeeded: true, said },
            Err(problem) => Outcome { succeeded: false, said: messages.problem(&problem) },
        })
    }
}
