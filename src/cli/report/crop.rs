//! Chooses which rows or columns of a big board a picture shows.

use std::collections::BTreeSet;

/// Chooses which of `count` rows to draw, and returns their numbers, from 1. A `None` in the result
/// is a gap where rows are left out. The function works for columns in the same way.
///
/// The rows in `focus` are chosen first, and then their neighbours at growing distances, while they
/// fit in `room` lines or characters. A row takes up `line_size` of those, and a gap `gap_size`.
pub fn crop(
    count: usize,
    focus: &[usize],
    room: usize,
    line_size: usize,
    gap_size: usize,
) -> Vec<Option<usize>> {
    if count * line_size <= room {
        return (1..=count).map(Some).collect();
    }
    let around = (0..room).flat_map(|distance| {
        focus.iter().flat_map(move |line| [line + distance, line.saturating_sub(distance)])
    });
    let mut shown = BTreeSet::new();
    for line in around.filter(|line| (1..=count).contains(line)) {
        let size = |line: &Option<usize>| line.map_or(gap_size, |_| line_size);
        if shown.insert(line) && with_gaps(&shown, count).iter().map(size).sum::<usize>() > room {
            shown.remove(&line);
            break;
        }
    }
    with_gaps(&shown, count)
}

/// Lists the `shown` numbers in order, with one `None` for each stretch of `1..=count` that is
/// missing.
fn with_gaps(shown: &BTreeSet<usize>, count: usize) -> Vec<Option<usize>> {
    let mut lines = Vec::new();
    let mut last = 0;
    for &line in shown {
        lines.extend((line > last + 1).then_some(None));
        lines.push(Some(line));
        last = line;
    }
    lines.extend((last < count).then_some(None));
    lines
}
