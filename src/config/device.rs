//! A Vulkan device as a value.

use std::collections::BTreeSet;

use serde_json::Value;

/// What a Vulkan device has. A host fills it in, or reads it from a profile.
///
/// ```
/// use pointee::{Device, Feature};
///
/// let mut device = Device::default();
/// device.api_version = 1 << 22 | 2 << 12;
/// device.features.insert("shaderInt64".into());
///
/// let options = device.options();
/// assert!(options.vulkan.without.contains(&Feature::Int8) && !options.vulkan.without.contains(&Feature::Int64));
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Device {
    /// `apiVersion`, as Vulkan packs it.
    pub api_version: u32,
    /// `vendorID`, which chooses the native builtins.
    pub vendor_id: u32,
    /// Vulkan's names of its extensions.
    pub extensions: BTreeSet<String>,
    /// The features and properties that are true or not `NONE`, and the flags in `subgroupSupportedOperations`, by Vulkan's names.
    pub features: BTreeSet<String>,
    /// The least and the greatest size that a compute pipeline can require of its sub-groups, if it can require one.
    pub subgroup_sizes: Option<[u32; 2]>,
    /// `maxComputeWorkGroupInvocations`.
    pub max_work_group_size: Option<u32>,
}

impl Device {
    /// Reads a Vulkan profile, as `vulkaninfo --json` writes it.
    ///
    /// # Errors
    ///
    /// If the text is no JSON, or does not describe exactly one device of Vulkan 1.1 or later.
    pub fn from_profile(json: &str) -> Result<Self, serde_json::Error> {
        let invalid = <serde_json::Error as serde::de::Error>::custom;
        let profile: Value = serde_json::from_str(json.trim_start_matches('\u{FEFF}'))?;
        let device = match profile["capabilities"].as_object() {
            Some(sets) if sets.len() == 1 => sets.values().next(),
            _ => profile.pointer("/capabilities/device"),
        };
        let device = device.ok_or_else(|| invalid("it has no `capabilities` of one device"))?;
        // A feature is in the struct of its extension, or in that of the version which took it in.
        let structs = ["features", "properties"].map(|kind| device[kind].as_object());
        let members = || structs.iter().flatten().flat_map(|it| it.values()).filter_map(Value::as_object).flatten();
        let member = |name: &str| members().find(|member| member.0 == name).map(|member| member.1);
        let number = |value: &Value| u32::try_from(value.as_u64()?).ok();
        let flags = |name| member(name).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str);

        let mut features =
            BTreeSet::from_iter(members().filter(|member| member.1 == true).map(|member| member.0.clone()));
        features.extend(flags("subgroupSupportedOperations").chain(flags("supportedOperations")).map(String::from));
        let is_independent =
            |name: &&str| member(name).and_then(Value::as_str).is_some_and(|it| !it.ends_with("_NONE"));
        features.extend(
            ["denormBehaviorIndependence", "roundingModeIndependence"]
                .into_iter()
                .filter(is_independent)
                .map(String::from),
        );
        let can_require = features.contains("subgroupSizeControl")
            && flags("requiredSubgroupSizeStages").any(|stage| stage == "VK_SHADER_STAGE_COMPUTE_BIT");
        let [least, most] = ["minSubgroupSize", "maxSubgroupSize"].map(|name| member(name).and_then(number));
        let api_version = member("apiVersion").and_then(number).filter(|&version| version >= packed(1));
        Ok(Self {
            api_version: api_version.ok_or_else(|| invalid("it has no `apiVersion` of Vulkan 1.1 or later"))?,
            vendor_id: member("vendorID").and_then(number).unwrap_or(0),
            extensions: device["extensions"].as_object().into_iter().flatten().map(|it| it.0.clone()).collect(),
            features,
            subgroup_sizes: least.zip(most).map(<[u32; 2]>::from).filter(|_| can_require),
            max_work_group_size: member("limits").and_then(|limits| number(&limits["maxComputeWorkGroupInvocations"])),
        })
    }
}

/// Vulkan 1.`minor` as an `apiVersion`.
pub fn packed(minor: u32) -> u32 {
    1 << 22 | minor << 12
}
