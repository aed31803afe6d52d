//! Every decision that pointee takes, as rules. This is the map: each program in the order in which it runs, under the
//! title by which `--emit facts` lists it.
//!
//! Rust states a program's inputs, supplies the arithmetic in `src/datalog/`, and carries out the results. Only the
//! relations in `schema/` are public.
//!
//! # Both SPIR-V targets: `legalize/`
//!
//! | Program | Takes | Decides |
//! |---|---|---|
//! | `texels` | How addresses flow in clang's HLSL | Which are `taken_apart`, as they may be a texel's |
//! | `samples` | What a DXIL shader that runs for each sample does with its coverage | What `sees_other_samples`, which Vulkan hides |
//! | `speculation` | Conversions, and how poison spreads | Which conversions are `guarded` |
//! | `identical`, for OpenCL | Long functions with the same body | Which function `forwards_to` which |
//! | `calls` | How the addresses of functions move | What an indirect call `may_reach` |
//! | `cycles` | Calls that form cycles, and their arguments | Which function `enters_cycle`, what is `invariant` in its loop, and what is `refused` |
//! | `stack` | The sizes of frames | The `stack_bytes`, and each stack's `capacity` |
//! | `traps` | Calls, traps and barriers | Which functions pass a flag on, and which a trapped thread `rejoins` |
//! | `slice` | The flow of those functions | What a trapped thread has `replayed` on its way to each barrier |
//! | `uniformity` | The values and branches of kernels with warps or barriers from CUDA and HIP | Which kernel is `scheduled`, and which `uses_subgroups` |
//! | `spaces`, for OpenCL | Casts, and the uses of variables | What each address space `becomes`, and where a variable `lives_in` |
//! | `representation` | Types, and the target's widths and lanes | The `form` of each value and the `storage` of memory |
//! | `advice` | The votes of users' rules, and calls | An `advised_vote` for each pointer that a vote reaches |
//! | `shapes` | Types, and which are resources | The `shape` by which an aggregate falls apart |
//! | `inlining` | Calls, sizes, and what passes through them | The calls to `inline`. It also runs earlier, for HLSL and for what `needs_kernel` |
//!
//! # Vulkan: `vulkan/`
//!
//! The first two run ahead of `representation`.
//!
//! | Program | Takes | Decides |
//! |---|---|---|
//! | `fusion` | Products and sums that allow contraction | Which are `fused` |
//! | `float_modes` | The widths in use, and the options | Each entry point's float `mode` |
//! | `passing` | The sizes of plain arguments | What they are `passed_in` |
//! | `known_offsets` | Where pointers start, and what is added to them | What each node `has_offsets` |
//! | `merging` | Classes of variables that meet | What a variable is `merged_into`, to keep the next program linear |
//! | `origins`, with `kinds`, `points_to`, `store_order`, `addresses` and `refusals` | How pointers move through values, memory and integers | Each `origin`, what is `tagged`, what is passed `by_address`, and what is `illegal` |
//! | `views`, with `fit` and `decorations` | Origins, and every access | Each origin's `home` and `view`, what `fits` that, and how it is `decorated` |
//! | `ordering` | Atomics and fences, and the variables that threads share | What `needs_order`, which WebGPU cannot give |
//! | `hiding` | Exact float operations, their constants and their uses | Each `hidden_result`, `hidden_constant` and `hidden_operand`, which WebGPU's compilers then cannot fold |
//!
//! # Types, for OpenCL and for typed LLVM: `types/`
//!
//! Users' rules run first, on the schema. A translation runs `evidence`, `offsets` and `decide`, with unification
//! between them, and makes structs only where `payoff` says so. Typed LLVM makes structs first, and repeats `grouping`
//! to `generic` for each of the [rounds](types::generic::ROUNDS).
//!
//! | Program | Takes | Decides |
//! |---|---|---|
//! | `accesses` | The schema, with the source's records | What each pointer `touches_field`, what it `goes_to`, and which record it is an `instance` of |
//! | `structs` | The classes that those join into | Which class `is_struct`, and which pointer `votes_for_class` |
//! | `source` | The schema, with alias tags and debug information | Which pointer is a `copy` of which variable; more votes |
//! | `evidence` | The schema | Each `vote` and `flow`, and what each address `holds` |
//! | `grouping` | Copies, and what the last round found generic | Which variables are the `same` |
//! | `offsets` | Votes, classes and byte offsets | The field that an offset `enters`, and so each `effective_vote` |
//! | `casts` | Flows, and what is generic | Which flow `is_cast` in the program itself |
//! | `decide` | Votes, flows and classes | Each `pointee` and `handle` |
//! | `generic` | The round's pointees | Which pointer `takes_any` type or `gives_any`, for the next round |
//! | `support` | The last round's votes, flows and pointees | Which answer `is_unanimous`, and which `is_contested` |
//! | `payoff`, for OpenCL | The offsets that are left with casts | Which pointer `wants_struct` |
//!
//! `types/weight.rs` has what evidence weighs, and `types/routes.rs` how an offset is then spelled.
#![allow(clippy::crate_in_macro_def, reason = "ascent makes a macro of each source, and only this crate uses these")]

pub mod extension;
pub mod legalize;
pub mod schema;
pub mod types;
pub mod vulkan;
