/*!
[test]
kernel_name: grow
arg_in: 0 buffer double[1] 2
arg_out: 0 buffer double[1] 5
!*/
// not-on-webgpu: no `double`
// flags: --link {folder}/data/second.ll
// also-clang: 14

kernel void grow(global double *value) { *value = exp(*value); }
