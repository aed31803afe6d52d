//! Puts into words what the rules found that Vulkan cannot express.

use super::graph::Graph;
use crate::diagnostic::{Code, Fault, SUBJECT};
use crate::ir::{Cast, Module, Op, Place, Value};
use crate::rules::vulkan::origin::{Observation, Refusal};

/// `lacks_addresses` tells that the options rule out the device addresses that a kernel could have.
pub fn refuse(module: &Module<'_>, graph: &Graph<'_>, site: Value, why: Refusal, lacks_addresses: bool) -> Fault {
    let fault = explain(module, graph, site, why);
    match why {
        _ if !lacks_addresses => fault,
        Refusal::Observed(
            Observation::NullTest | Observation::Comparison | Observation::Overlap | Observation::Alignment,
        ) => fault.help("drop `--without device-address`, or promise more with `--assume-distinct-buffers`"),
        Refusal::Packed => fault,
        _ => fault.help("drop `--without device-address`, or keep an offset into a buffer in place of the address"),
    }
}

fn explain(module: &Module<'_>, graph: &Graph<'_>, site: Value, why: Refusal) -> Fault {
    let place = module[site].place;
    match (why, module.op(site)) {
        (Refusal::Stored, Op::Store { value, .. }) if !module[value].is_constant => {
            Fault::new(Code::PointerInBuffer, format!("the pointer {SUBJECT} is stored into a buffer"))
                .label(module[value].place, "a logical pointer has no address for the host to read")
                .label(place, "it is stored here")
        }
        (Refusal::Stored, _) => Fault::new(Code::PointerInBuffer, "a pointer is stored into a buffer").at(place),
        (Refusal::Copied, _) => Fault::new(Code::PointerInBuffer, "a pointer is copied into a buffer")
            .label(place, "these bytes hold a pointer"),
        (Refusal::Loaded, _) => Fault::new(Code::PointerInBuffer, format!("the pointer {SUBJECT} comes from a buffer"))
            .label(place, "an address that the host wrote belongs to no binding"),
        (Refusal::Packed, _) => {
            Fault::new(Code::UnsupportedInstruction, "an element of an array of resources does not fit in 32 bits")
                .label(place, "it is kept in memory or in an integer here")
                .help("keep its index instead, or compile for a triple with 64-bit pointers")
        }
        (Refusal::Truncated, _) => Fault::new(Code::UnsupportedInstruction, "a device address does not fit in 32 bits")
            .label(place, "this may be a buffer that is passed by address")
            .help("compile for a triple with 64-bit pointers"),
        (Refusal::Observed(observation), _) => {
            Fault::new(Code::MissingFeature, "the kernel observes a buffer's address, which a descriptor does not tell")
                .label(place, describe(observation).1)
        }
        (Refusal::FromInteger(node), _) => {
            let pointer = graph.nodes[node].value;
            let mut fault =
                Fault::new(Code::PointerFromInteger, format!("cannot tell which buffer {SUBJECT} points into"))
                    .label(module[pointer].place, "no pointer that the module knows goes into this one");
            if let Op::Cast { op: Cast::IntToPtr, value } = module.op(pointer)
                && module[value].place != Place::NOWHERE
            {
                fault = fault.label(module[value].place, "this address is known only at run time");
            }
            fault.label(place, "it is accessed here")
        }
    }
}

/// The rule of `addresses.rs` that finds this, and what its instruction does.
pub fn describe(observation: Observation) -> (&'static str, &'static str) {
    match observation {
        Observation::NullTest => ("null-test", "this tests whether the buffer is there"),
        Observation::Comparison => ("compared-buffers", "this holds it against a pointer into other memory"),
        Observation::Overlap => ("compared-buffers", "this copies between buffers that may overlap"),
        Observation::Alignment => ("alignment-test", "this depends on the low bits of its address"),
        Observation::Integer => ("leaked-address", "this takes its address as a number"),
        Observation::Bytes => ("punned-address", "this may read the bytes of its address"),
        Observation::Stored => ("published-address", "this puts its address where it outlives the launch"),
    }
}
