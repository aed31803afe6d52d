// The second record has room for its number alone, which tells the host not to read on.
/*!
[test]
kernel_name: k
global_size: 1
arg_out: printf buffer uint[5] 6 0 1 2 1
!*/
// targets: vulkan
// flags: --printf-buffer-bytes 20
kernel void k(void) {
    printf("%d %d\n", 1, 2);
    printf("%d, %d\n", 3, 4);
}
