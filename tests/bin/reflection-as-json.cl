// targets: vulkan
// emit: reflection
// check: "name": "scale"
// check: "kind": "storage-buffer"
// check: "binding": 0
// check: "kind": "push-constant"
// check: "size": 8
// check: "shaderFloat64"

kernel void scale(global double *values, double by) { values[get_global_id(0)] *= by; }
