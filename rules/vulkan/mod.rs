//! Compiles the sources in `rules/` that find origins and choose views, and lists their relations for `--emit facts`.

pub mod decorations;
pub mod float_modes;
pub mod fusion;
pub mod kinds;
pub mod layout;
pub mod merging;
pub mod origin;
pub mod origins;
pub mod passing;
pub mod refusals;
pub mod views;

use ascent::aggregators::{count, sum};
use rspirv::spirv::Decoration;

use self::layout::{Geometry, Row, View, shared_unit};
use self::merging::{FEW_ORIGINS, FEW_PAIRS};
use self::origin::{Home, Integer, Kind, Node, Origin, Refusal, Storage};
use self::views::{LARGE_CONSTANT, LONGEST_ROW, MOST_ARMS};
use super::types::weight::{FIXED, HINT, OBJECT, Weight};
use crate::api::extend::W;
use crate::backend::vulkan::pointers::block::{Side, Use};
use crate::config::profile::Profile;
use crate::config::timing::rule_costs;
use crate::datalog::aggregators::{any, heaviest};
use crate::datalog::offsets::{Reach, Slot};
use crate::datalog::tables::record;
use crate::ir::{Function, Module, Space, Type, Value};

ascent::ascent! {
    #![ds(crate::datalog::storage::dense)]
    pub struct Origins;
    include_source!(crate::rules::vulkan::kinds::kinds);
    include_source!(crate::rules::vulkan::origins::origins);
    include_source!(crate::rules::vulkan::refusals::refusals);
}

ascent::ascent! {
    #![ds(crate::datalog::storage::dense)]
    pub struct Views<'a>;
    include_source!(crate::rules::vulkan::views::views);
    include_source!(crate::rules::vulkan::decorations::decorations);
}

ascent::ascent! {
    #![ds(crate::datalog::storage::dense)]
    pub struct Merging;
    include_source!(crate::rules::vulkan::kinds::kinds);
    include_source!(crate::rules::vulkan::merging::merging);
}

impl Merging {
    pub fn report(&self, module: &Module<'_>, profile: &Profile<'_>) {
        let merging = self;
        record!(profile.tables, module, "merging", merging: in_class class_size own_variable pairs crowded merged_into);
    }
}

impl Origins {
    pub fn report(&self, module: &Module<'_>, profile: &Profile<'_>) {
        let origins = self;
        profile.stopwatch.describe_rules(|| rule_costs!(origins: Origins));
        record!(profile.tables, module, "origins", origins:
            bound_global own_global has_kernels kind root edge passed_by stores loads loads_address stores_integers
            loads_integers copies_from copies_to initially_holds becomes_integer origin stored_in exposed written read
            offered loaded_in starts_in converts forges flat copy_reads copy_writes carried read_as_integers untraced
            real_origin encoded is_array tagged dereferences made_up equates owner packs illegal assumes_distinct
            assumes_own chooses
            doubtful calls kernel runs_in common specialize
        );
    }
}

impl Views<'_> {
    pub fn report(&self, module: &Module<'_>, profile: &Profile<'_>) {
        let views = self;
        profile.stopwatch.describe_rules(|| rule_costs!(views: Views));
        record!(profile.tables, module, "views", views:
            real_origin kind content local_to access block indexed_as accessed_as advice suppressed synchronizes
            unaliased uses escapes pooled home open element_vote candidate suggestion advised considered laid_out whole
            twin moves_whole by_members touches misfit uncut member_copy view granule folded texels_as texel_type
            bound_for immutable declared_coherent synchronizes_images storage_image texel_access is_written is_read
            polled may_alias sees_stores changes decorated through accesses_texels
        );
    }
}
