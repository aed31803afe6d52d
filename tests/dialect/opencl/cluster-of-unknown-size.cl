// build_options: -cl-std=CL2.0
// refuse: a cluster's size must be a constant power of two

kernel void sum(global int *values, uint size) { *values = sub_group_clustered_reduce_add(*values, size); }
