/*!
[config]
name: a write-only image does not need reading without a format
targets: vulkan
check: NonReadable
check-not: StorageImageReadWithoutFormat
!*/

// Before Vulkan 1.3 it does, unless it is `NonReadable` (VUID-RuntimeSpirv-apiVersion-07953 and 07955).

kernel void k(write_only image2d_t image) {
    write_imageui(image, (int2)(get_global_id(0), 0), (uint4)(7));
}
