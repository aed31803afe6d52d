// With sub-groups of the warp's width, nothing goes through memory. lavapipe has only 8 lanes.
/*!
[test]
kernel_name: k
global_size: 16 4
local_size: 16 4
arg_out: 0 buffer int[64] 1117 1116 1119 1118 1121 1120 1123 1122 1125 1124 1127 1126 1129 1128 1131 1130 1101 1100 1103 1102 1105 1104 1107 1106 1109 1108 1111 1110 1113 1112 1115 1114 1149 1148 1151 1150 1153 1152 1155 1154 1157 1156 1159 1158 1161 1160 1163 1162 1133 1132 1135 1134 1137 1136 1139 1138 1141 1140 1143 1142 1145 1144 1147 1146
!*/
// flags: --subgroup-size 32
// run(vulkan): no
// check(opencl): SubgroupSize 32
// check(vulkan): intel_reqd_sub_group_size(32)
// check: OpGroupNonUniformShuffle
// check-not: OpControlBarrier
#include "cuda.h"

extern "C" __global__ void k(int *out) {
  int t = threadIdx.y * blockDim.x + threadIdx.x;
  out[t] = __shfl_xor_sync(~0u, t, 17) + 100 * __popc(__ballot_sync(~0u, t % 3 == 0));
}
