/*!
[config]
name: a buffer is read again after a store to one that may be the same
targets: vulkan
check-not: NonWritable
!*/

// Neither pointer is `restrict`, so the host may pass one buffer twice. Mesa takes a variable that is `NonWritable` for
// memory that nothing changes, `Aliased` or not.

kernel void k(global int *a, global int *b) {
    size_t i = get_global_id(0);
    a[i] = b[i] + 1;
    a[i + 1024] = b[i];
}
