//! The flags that bind a Direct3D shader's registers, spelled as DXC spells them.

use std::ffi::OsString;

use crate::{Bindings, Heap, Register, RegisterClass, Slot};
use clap::error::ErrorKind;
use clap::{Args, Error};

const CLASSES: [RegisterClass; 4] = [
    RegisterClass::ConstantBuffer,
    RegisterClass::ShaderResource,
    RegisterClass::UnorderedAccess,
    RegisterClass::Sampler,
];

#[derive(Args)]
#[command(about = None, long_about = None, next_help_heading = "Direct3D bindings (one dash works too, as in DXC)")]
pub struct BindingFlags {
    /// Put register N of the kinds `b`, `t`, `u` and `s` at the bindings 4N, 4N + 1, 4N + 2 and 4N + 3, so that none collide
    #[arg(long)]
    fvk_part_registers: bool,

    /// Add N to the `b` registers of SPACE, which is a number or `all`
    #[arg(long, num_args = 2, value_names = ["N", "SPACE"])]
    fvk_b_shift: Vec<String>,

    /// The same for the `t` registers
    #[arg(long, num_args = 2, value_names = ["N", "SPACE"])]
    fvk_t_shift: Vec<String>,

    /// The same for the `u` registers
    #[arg(long, num_args = 2, value_names = ["N", "SPACE"])]
    fvk_u_shift: Vec<String>,

    /// The same for the `s` registers
    #[arg(long, num_args = 2, value_names = ["N", "SPACE"])]
    fvk_s_shift: Vec<String>,

    /// Put one register, such as `t3`, at this binding
    #[arg(long, num_args = 4, value_names = ["REGISTER", "SPACE", "BINDING", "SET"])]
    fvk_bind_register: Vec<String>,

    /// Put the counter of one buffer at this binding [default: the lowest free one in its set]
    #[arg(long, num_args = 4, value_names = ["REGISTER", "SPACE", "BINDING", "SET"])]
    fvk_bind_counter: Vec<String>,

    /// Put `ResourceDescriptorHeap` at this binding
    #[arg(long, num_args = 2, value_names = ["BINDING", "SET"])]
    fvk_bind_resource_heap: Vec<u32>,

    /// Put `SamplerDescriptorHeap` at this binding
    #[arg(long, num_args = 2, value_names = ["BINDING", "SET"])]
    fvk_bind_sampler_heap: Vec<u32>,

    /// Put the counters of `ResourceDescriptorHeap` at this binding
    #[arg(long, num_args = 2, value_names = ["BINDING", "SET"])]
    fvk_bind_counter_heap: Vec<u32>,
}

impl BindingFlags {
    /// Each flag, and whether it was given.
    pub fn given(&self) -> impl Iterator<Item = (&'static str, bool)> {
        let counts = [
            ("-fvk-part-registers", self.fvk_part_registers.into()),
            ("-fvk-b-shift", self.fvk_b_shift.len()),
            ("-fvk-t-shift", self.fvk_t_shift.len()),
            ("-fvk-u-shift", self.fvk_u_shift.len()),
            ("-fvk-s-shift", self.fvk_s_shift.len()),
            ("-fvk-bind-register", self.fvk_bind_register.len()),
            ("-fvk-bind-counter", self.fvk_bind_counter.len()),
            ("-fvk-bind-resource-heap", self.fvk_bind_resource_heap.len()),
            ("-fvk-bind-sampler-heap", self.fvk_bind_sampler_heap.len()),
            ("-fvk-bind-counter-heap", self.fvk_bind_counter_heap.len()),
        ];
        counts.into_iter().map(|(flag, values)| (flag, values > 0))
    }
    pub fn bindings(&self) -> Result<Bindings, Error> {
        let mut bindings = Bindings::default();
        if self.fvk_part_registers {
            bindings.part_registers();
        }
        let shifts = [&self.fvk_b_shift, &self.fvk_t_shift, &self.fvk_u_shift, &self.fvk_s_shift];
        for (class, values) in CLASSES.into_iter().zip(shifts) {
            for [by, space] in values.as_chunks().0 {
                bindings.shift(class, number(by)?, if space == "all" { None } else { Some(number(space)?) });
            }
        }
        for values in self.fvk_bind_register.as_chunks().0 {
            let (register, slot) = mapping(values)?;
            bindings.bind(register, slot);
        }
        for values in self.fvk_bind_counter.as_chunks().0 {
            let (register, slot) = mapping(values)?;
            bindings.bind_counter(register, slot);
        }
        let heaps = [&self.fvk_bind_resource_heap, &self.fvk_bind_sampler_heap, &self.fvk_bind_counter_heap];
        for (heap, values) in [Heap::Resources, Heap::Samplers, Heap::Counters].into_iter().zip(heaps) {
            if let [.., binding, set] = values[..] {
                bindings.bind_heap(heap, Slot::new(set, binding));
            }
        }
        Ok(bindings)
    }
}

/// Gives a flag that DXC spells with one dash the second that clap needs.
pub fn respell(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(flag) if flag.starts_with("-fvk-") => format!("-{flag}").into(),
        _ => argument,
    }
}

fn mapping([register, space, binding, set]: &[String; 4]) -> Result<(Register, Slot), Error> {
    let split =
        CLASSES.into_iter().find_map(|class| Some((class, register.strip_prefix(class.letter())?.parse().ok()?)));
    let (class, index) = split.ok_or_else(|| misuse(register, "a register, such as `t3`"))?;
    Ok((Register::new(class, index, number(space)?), Slot::new(number(set)?, number(binding)?)))
}

fn number(text: &str) -> Result<u32, Error> {
    text.parse().map_err(|_| misuse(text, "a number"))
}

fn misuse(found: &str, expected: &str) -> Error {
    Error::raw(ErrorKind::ValueValidation, format!("a `-fvk-*` flag has {found:?} where it takes {expected}\n"))
}
