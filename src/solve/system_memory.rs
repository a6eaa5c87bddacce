//! Asks the operating system whether it has memory to spare.
//!
//! A search needs memory for its current path of moves: the call stack, and the list of moves at
//! each ply. If that memory cannot grow, the process dies. So under a limit such as `ulimit -v`,
//! the solver must not give all of the process's memory to its tables.

use memmap2::MmapMut;

/// Allocations below this size are frequent and add up to little, so they skip the system call.
const SMALL_ALLOCATION: usize = 16 << 10;

/// Returns a generous estimate of the bytes that the current path of a deep search takes, on a
/// board with `cells` cells.
pub(super) fn path_memory(cells: usize) -> usize {
    cells * (8 << 10)
}

/// Returns whether the system can allocate `bytes` at once. Setting up an engine makes many small
/// allocations that would abort on failure, so their total is tested first.
pub(super) fn has_room(bytes: usize) -> bool {
    Vec::<u8>::new().try_reserve_exact(bytes).is_ok()
}

/// Returns whether the system would still have `spare` bytes after an allocation of `bytes`. The
/// test maps memory directly, because the allocator may keep freed memory where the call stack
/// cannot use it.
pub(super) fn leaves_spare(bytes: usize, spare: usize) -> bool {
    !cfg!(unix) || bytes < SMALL_ALLOCATION || MmapMut::map_anon(bytes + spare).is_ok()
}
