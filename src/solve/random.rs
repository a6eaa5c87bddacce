//! Pseudo-random numbers that are the same in every run.

/// Hashes `seed` to 128 pseudo-random bits. Each half is one output of SplitMix64.
pub(super) fn random_bits(seed: usize) -> u128 {
    let mix = |mut bits: u64| {
        bits = bits.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        u128::from(bits ^ bits >> 31)
    };
    mix(2 * seed as u64 + 1) << 64 | mix(2 * seed as u64 + 2)
}
