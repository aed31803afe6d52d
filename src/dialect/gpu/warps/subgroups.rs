//! Meetings as the device's own instructions, where a sub-group holds one warp or several.

use rspirv::spirv::{BuiltIn, ExecutionMode, Op as Core, Scope};

use super::memory::{SHARED_AND_GLOBAL, barrier, join_ballot};
use super::operations::Site;
use crate::diagnostic::Result;
use crate::dialect::modes::add_mode;
use crate::ir::{Builder, Edit, Function, Module, Op, Predicate, Type, Value};
use crate::rules::legalize::uniformity::Meeting;

pub fn lower(module: &mut Module<'_>, kernel: Function, width: u32, size: u32) -> Result<()> {
    add_mode(module, kernel, (ExecutionMode::SubgroupSize, vec![size]));
    module.edit(kernel, |b, inst| {
        if b.op(inst) == Op::BuiltIn(BuiltIn::LocalInvocationId) {
            return Ok(Edit::Replace(local_id(b, b.ty(inst), size)));
        }
        let Some(site) = Site::of(b, inst) else { return Ok(Edit::Keep) };
        let scope = b.word(Scope::Subgroup as u32);
        let first_lane = |b: &mut Builder<'_, '_>| {
            let own = b.push(Type::I32, Op::BuiltIn(BuiltIn::SubgroupLocalInvocationId));
            b.and(own, i64::from(size - width))
        };
        Ok(match site.meeting {
            Meeting::Barrier | Meeting::Sync => {
                let execution = if site.meeting == Meeting::Sync { Scope::Subgroup } else { Scope::Workgroup };
                barrier(b, execution, SHARED_AND_GLOBAL);
                Edit::Remove
            }
            Meeting::Shuffle => {
                let first = first_lane(b);
                let source = b.or(first, site.lane);
                Edit::Replace(b.spirv(Type::I32, Core::GroupNonUniformShuffle, &[scope, site.offer, source]))
            }
            Meeting::Ballot => {
                let (vote, ty) = (b.compare(Predicate::Ne, site.offer, 0), b.types.vector(Type::I32, 4));
                let vector = b.spirv(ty, Core::GroupNonUniformBallot, &[scope, vote]);
                let first = first_lane(b);
                let first_word = b.lshr(first, 5);
                let words = Vec::from_iter((0..width / 32).map(|index| {
                    let lane = b.add(first_word, i64::from(index));
                    b.push(Type::I32, Op::ExtractLane { vector, lane })
                }));
                Edit::Replace(join_ballot(b, &words, site.mask))
            }
        })
    })
}

/// Neither API promises that sub-groups follow the order of the threads. So the threads are numbered by sub-group.
fn local_id(b: &mut Builder<'_, '_>, ty: Type, size: u32) -> Value {
    let [subgroup, lane] =
        [BuiltIn::SubgroupId, BuiltIn::SubgroupLocalInvocationId].map(|it| b.push(Type::I32, Op::BuiltIn(it)));
    let before = b.mul(subgroup, i64::from(size));
    let thread = b.add(before, lane);
    let thread = b.zext_or_trunc(thread, b.types.scalar(ty));
    let sizes = b.push(ty, Op::BuiltIn(BuiltIn::WorkgroupSize));
    let [width, height] = [0, 1].map(|axis| b.extract(sizes, axis));
    let row = b.udiv(thread, width);
    let axes = [b.urem(thread, width), b.urem(row, height), b.udiv(row, height)];
    b.composite(ty, &axes)
}
