/*!
[test]
kernel_name: count
global_size: 1
local_size: 1
arg_in: 1 int 4
arg_out: 0 buffer int[4] 0 1 2 3
!*/
// Loop hints and source lines reach the module, and so does the required work-group size.
// build_options: -g
// check: OpExecutionMode {{%\w+}} LocalSize 1 1 1
// check: OpLine {{%\w+}} 18
// check: OpLoopMerge {{%\w+ %\w+}} DontUnroll

__attribute__((reqd_work_group_size(1, 1, 1)))
kernel void count(global int *out, int length) {
  __attribute__((opencl_unroll_hint(1)))
  for (int i = 0; i < length; i++) out[i] = i;
}
