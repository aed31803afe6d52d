//! Puts into words what the rules found that Vulkan cannot express.

use super::graph::Graph;
use crate::diagnostic::{Code, Fault, SUBJECT};
use crate::ir::{Cast, Module, Op, Place, Value};
use crate::rules::vulkan::origin::Refusal;

pub fn refuse(module: &Module<'_>, graph: &Graph<'_>, site: Value, why: Refusal) -> Fault {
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

/// What a translation takes for granted, because the module cannot tell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Assumption {
    Distinct,
    Own,
}

impl Assumption {
    pub fn warning(self) -> Fault {
        match self {
            Self::Distinct => Fault::new(
                Code::AssumedDistinct,
                "this test takes each argument to be a buffer of its own, and not null",
            ),
            Self::Own => Fault::new(
                Code::AssumedOwnPointer,
                format!("{SUBJECT} is taken to be a pointer that the module stored, and not one from a buffer"),
            ),
        }
    }
}
