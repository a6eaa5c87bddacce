//! Chooses the rows, or the columns, of a big board that its picture shows.

use std::collections::BTreeSet;

/// The lines to show, from 1, with `None` wherever some are left out.
///
/// Of `count` lines, it takes those of `focus` in their order and then more and more around them,
/// while they fit in `room`. A line takes `line_size` of that, and a gap `gap_size`.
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
