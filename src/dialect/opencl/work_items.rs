//! The work-item functions.

use rspirv::spirv::BuiltIn::{self, *};

use crate::dialect::builtin::{Builtin, Declaration, work_items};

pub(super) fn find(declaration: &Declaration<'_>) -> Option<Builtin> {
    work_items::reading(named(declaration.name.strip_prefix("get_")?)?, None)
}

fn named(name: &str) -> Option<BuiltIn> {
    Some(match name {
        "global_id" => GlobalInvocationId,
        "local_id" => LocalInvocationId,
        "group_id" => WorkgroupId,
        "global_size" => GlobalSize,
        "local_size" => WorkgroupSize,
        "enqueued_local_size" => EnqueuedWorkgroupSize,
        "num_groups" => NumWorkgroups,
        "global_offset" => GlobalOffset,
        "work_dim" => WorkDim,
        "global_linear_id" => GlobalLinearId,
        "local_linear_id" => LocalInvocationIndex,
        "sub_group_size" => SubgroupSize,
        "max_sub_group_size" => SubgroupMaxSize,
        "num_sub_groups" => NumSubgroups,
        "enqueued_num_sub_groups" => NumEnqueuedSubgroups,
        "sub_group_id" => SubgroupId,
        "sub_group_local_id" => SubgroupLocalInvocationId,
        "sub_group_eq_mask" => SubgroupEqMask,
        "sub_group_ge_mask" => SubgroupGeMask,
        "sub_group_gt_mask" => SubgroupGtMask,
        "sub_group_le_mask" => SubgroupLeMask,
        "sub_group_lt_mask" => SubgroupLtMask,
        _ => return None,
    })
}
