/*!
[test]
kernel_name: k
global_size: 1
arg_in: 0 ulong @100+1
arg_in: 100 buffer uchar[16] 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15
arg_out: 100 buffer uchar[16] 0 1 3 3 4 5 6 7 8 2 3 4 5 99 14 15
!*/
// also(vulkan): --without int8,int16,storage8,storage16

typedef struct __attribute__((packed)) { uchar tag; uint word; uchar gap[3]; uint copy; uchar last; } Packet;

kernel void k(ulong address) {
    global Packet *packet = (global Packet *)address;
    packet->copy = packet->word;
    packet->word += packet->tag;
    packet->last = 99;
}
