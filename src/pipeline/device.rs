//! The best options that are right for a Vulkan device.

use crate::config::device::{Device, packed};
use crate::config::native::VENDORS;
use crate::config::options::{Feature, FloatWidth, Options, Target, VulkanVersion};

impl Device {
    fn has_all(&self, features: &[&str]) -> bool {
        features.iter().all(|&feature| self.features.contains(feature))
    }

    /// The options for this device. With them, a module that needs what it lacks is refused.
    pub fn options(self) -> Options {
        use VulkanVersion::{V1_1, V1_2, V1_3, V1_4};
        let mut options = Options::new(Target::Vulkan);
        let versions = [(4, V1_4), (3, V1_3), (2, V1_2)].into_iter();
        let version =
            versions.filter(|version| self.api_version >= packed(version.0)).map(|it| it.1).max().unwrap_or(V1_1);
        options.vulkan.version = Some(version);

        let features: [(Feature, &[&str]); 7] = [
            (Feature::Demote, &["shaderDemoteToHelperInvocation"]),
            (Feature::Int8, &["shaderInt8"]),
            (Feature::Int16, &["shaderInt16"]),
            (Feature::Int64, &["shaderInt64"]),
            (
                Feature::Storage8,
                &["storageBuffer8BitAccess", "uniformAndStorageBuffer8BitAccess", "storagePushConstant8"],
            ),
            (
                Feature::Storage16,
                &["storageBuffer16BitAccess", "uniformAndStorageBuffer16BitAccess", "storagePushConstant16"],
            ),
            (Feature::DeviceAddress, &["bufferDeviceAddress"]),
        ];
        options.vulkan.without.extend(features.iter().filter(|row| !self.has_all(row.1)).map(|row| row.0));
        options.vulkan.min_precision_in_16_bits = self.has_all(&["shaderFloat16", "shaderInt16"]);
        let mut widths =
            [16, 32, 64].into_iter().filter(|&it| it == 32 || self.has_all(&[&format!("shaderFloat{it}")]));
        let controls =
            |it| [format!("shaderRoundingModeRTEFloat{it}"), format!("shaderSignedZeroInfNanPreserveFloat{it}")];
        let has_controls = widths.all(|width| controls(width).iter().all(|name| self.features.contains(name)));
        options.vulkan.without.extend((!has_controls).then_some(Feature::FloatControls));
        // That lets the device convert halves itself.
        let halves = ["shaderFloat16", "shaderDenormPreserveFloat16", "denormBehaviorIndependence"];
        options.vulkan.denorm_preserve.extend((has_controls && self.has_all(&halves)).then_some(FloatWidth::Half));

        if version < V1_3 && !self.extensions.contains("VK_KHR_shader_non_semantic_info") {
            options.spirv.extensions.push(("SPV_KHR_non_semantic_info".into(), false));
        }
        options.spirv.extensions.push(("SPV_KHR_fma".into(), self.extensions.contains("VK_KHR_shader_fma")));
        // Some of AMD's drivers split `Fma` into two roundings, so there only the user can vouch for it.
        let natives = VENDORS
            .iter()
            .filter(|vendor| vendor.1 == self.vendor_id)
            .flat_map(|it| it.2.iter().map(|&name| (it.0, name)));
        options.vulkan.native_builtins.extend(natives.filter(|&it| it != ("amd", "fma")).map(|it| it.1.into()));

        // Sub-groups of 64 hold warps of either width.
        let has_warps = self.has_all(&["VK_SUBGROUP_FEATURE_BALLOT_BIT", "VK_SUBGROUP_FEATURE_SHUFFLE_BIT"]);
        options.subgroup_size = self.subgroup_sizes.filter(|_| has_warps).map(|[least, most]| most.min(64).max(least));
        options.vulkan.device = Some(self);
        options
    }
}
