// Arithmetic on 128 bits: a modular power, a generator's step, checked and saturating forms, and a buffer of `u128`.
/*!
[test]
kernel_name: advance
global_size: 6 0 0
local_size: 3 0 0
arg_in: 0 buffer ulong[12] 1 0 68414056839 0 5 1 12345 9223372036854775808 18364758544493064720 81985529216486895 18446744073709551615 18446744073709551615
arg_out: 0 buffer ulong[12] 4865540595714422342 2549297995355413924 11948086227323874150 3652334957491741712 5880958904862560094 17612030572491491962 2499950096243737956 10161734950944613948 17480969604163231321 9405971708544706586 13581203477995129286 15897446078354137691
arg_in: 1 ulong 18446744073709551557
arg_out: 2 buffer ulong[18] 13117958183250785891 127 11285760059926749789 16275500106472123976 56 10182723097790422001 15002002443401998632 18446744073709551615 14669771556500223367 3560408654926740554 18446744073709551615 3673323104337549763 7334499392709226065 18446744073709551615 4429086346737457124 14248706582668720748 18446744073709551615 16384356050637577637
!*/
// also-build: -C opt-level=0
#![no_std]
#[path = "data/gpu.rs"]
mod gpu;

fn power(mut base: u64, mut exponent: u64, modulus: u64) -> u64 {
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64;
    let mut result = 1;
    while exponent != 0 {
        if exponent & 1 == 1 {
            result = times(result, base);
        }
        (base, exponent) = (times(base, base), exponent >> 1);
    }
    result
}

#[unsafe(no_mangle)]
#[unsafe(link_section = "kernel")]
pub unsafe extern "C" fn advance(states: *mut u128, modulus: u64, out: *mut [u64; 3]) {
    let i = gpu::global_id(0);
    let state = unsafe { &mut *states.add(i) };
    let square = state.checked_mul(*state).map_or(u64::MAX, |square| square.leading_zeros().into());
    *state = state.wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645).wrapping_add(2 * i as u128 + 1);
    let drawn = ((*state >> 64) as u64 ^ *state as u64).rotate_right((*state >> 122) as u32);
    let quotient = (*state as i128).saturating_add(1 << 126) / -0x1_0000_0000_0000_0003;
    unsafe { out.add(i).write([power(drawn, 1000 + i as u64, modulus), square, quotient as u64]) };
}
