// Byte slices compared, searched and filled, which call the C library by name; string constants; saturating casts.
/*!
[test]
kernel_name: convert
global_size: 8 0 0
local_size: 4 0 0
arg_in: 0 buffer uchar[56] 52 50 32 109 32 32 32 32 55 107 109 32 32 32 32 32 52 50 32 105 110 99 104 32 57 32 112 97 114 115 101 99 49 50 51 52 53 54 55 56 52 50 32 109 105 108 101 32 54 52 48 32 105 110 99 104
arg_in: 1 ulong 7
arg_out: 2 buffer int[7] 42 7000 1 2147483647 -1 -1 20
arg_out: 3 buffer uchar[56] 52 50 32 109 32 32 32 32 32 32 32 32 32 109 107 55 95 50 32 105 110 99 104 32 95 101 115 114 97 112 32 57 95 95 51 52 53 54 55 56 95 95 108 105 109 32 50 52 95 95 95 105 32 48 52 54
!*/
// also-build: -C opt-level=0
#![no_std]
#[path = "data/gpu.rs"]
mod gpu;

static SCALES: [(&str, f32); 4] = [("m", 1.0), ("km", 1000.0), ("inch", 0.03125), ("parsec", 3e16)];

fn metres(field: &[u8]) -> Option<f32> {
    let (digits, unit) = field.split_at(field.iter().position(|byte| !byte.is_ascii_digit())?);
    let number = digits.iter().fold(0.0, |sum, digit| 10.0 * sum + f32::from(digit - b'0'));
    SCALES.iter().find(|(name, _)| name.as_bytes() == unit.trim_ascii()).map(|(_, scale)| number * scale)
}

#[unsafe(no_mangle)]
#[unsafe(link_section = "kernel")]
pub fn convert(fields: &[[u8; 8]], lengths: *mut i32, sorted: *mut [u8; 8]) {
    let i = gpu::global_id(0);
    let Some(field) = fields.get(i) else { return };
    let mut copy = *field;
    if field[..1 + i] > fields[0][..1 + i] {
        copy.reverse();
    }
    copy[..i / 2].fill(b'_');
    unsafe {
        lengths.add(i).write(metres(field).map_or(-1, |length| length as i32));
        sorted.add(i).write(copy);
    }
}
