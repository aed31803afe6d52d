kernel void hash(global const uchar *text, global const uint *starts, uint buckets, global uint *bucket,
                 global uchar *tag) {
  size_t id = get_global_id(0);
  ulong state = 0xcbf29ce484222325;
  global const uchar *at = text + starts[id];
  for (uint left = starts[id + 1] - starts[id]; left > 0; left--, at++) {
    uchar letter = *at >= 'A' && *at <= 'Z' ? *at + 32 : *at;
    state = (state ^ letter) * 0x100000001b3;
  }
  bucket[id] = (uint)(state ^ state >> 32) % buckets;
  tag[id] = state >> 56;
}
