// targets: vulkan
// emit: reflection
// check: "name": "out"
// check: "kind": "storage-buffer"
// check: "binding": 0
// check: "name": "bias"
// check: "kind": "address-push-constant"
// check: "name": "in"
// check: "binding": 1
// check: "bufferDeviceAddress"
// build_options: -cl-kernel-arg-info

kernel void k(global int *out, global const int *bias, global const int *in) { *out = *in + (bias ? *bias : 0); }
