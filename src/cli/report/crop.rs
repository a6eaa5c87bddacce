//! Chooses which rows or columns of a big board a picture shows.

use std::collections::BTreeSet;

/// Returns the rows to show, numbered from 1, with `None` wherever some are omitted. It works for
/// columns in the same way.
///
/// Out of `count` rows, it takes those in `focus` first and then their neighbours at growing
/// distances, until `room` is used up. A row uses `line_size` of the room, and a gap uses
/// `gap_size`.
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
