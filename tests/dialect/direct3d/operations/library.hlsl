// dxc -T lib_6_3
// targets: vulkan
// refuse: this is a DXIL library

export float twice(float x) { return 2 * x; }
