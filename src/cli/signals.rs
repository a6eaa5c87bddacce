//! Which signals may be taken over.

use std::ffi::c_int;

/// Those of `signals` that the caller has not set to be ignored, as `nohup` does. Only Linux tells.
pub fn heeded(signals: &[c_int]) -> impl Iterator<Item = c_int> {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0);
    signals.iter().copied().filter(move |signal| ignored >> (signal - 1) & 1 == 0)
}
