//! Lists the SIMD instruction sets that this CPU supports.

use fearless_simd::{Level, Simd};

/// Returns each SIMD level that this CPU supports, with its name. The most capable level is last.
pub fn levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    let levels: &[Option<(&str, Level)>] = &[
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        best.as_sse2().map(|simd| ("sse2", simd.level())),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        best.as_sse4_2().map(|simd| ("sse4.2", simd.level())),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        best.as_avx2().map(|simd| ("avx2", simd.level())),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        best.as_avx512().map(|simd| ("avx512", simd.level())),
        #[cfg(target_arch = "aarch64")]
        best.as_neon().map(|simd| ("neon", simd.level())),
        best.is_fallback().then_some(("scalar", best)),
    ];
    levels.iter().copied().flatten().collect()
}
