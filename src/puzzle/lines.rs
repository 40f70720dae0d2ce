//! The order in which rows and columns are finished: from the edge that is farther from the blank's home.

use std::ops::Range;

/// Which of the two outer `lines` of an axis comes next, if the blank's home is in line `home`.
pub(crate) fn far_edge(lines: &Range<usize>, home: usize) -> usize {
    if home - lines.start >= lines.end - 1 - home { lines.start } else { lines.end - 1 }
}

/// All lines of an axis, in that order.
pub(super) fn outermost_first(home: usize, side: usize) -> Vec<usize> {
    let mut left = 0..side;
    let mut take = |_| match far_edge(&left, home) == left.start {
        true => left.next(),
        false => left.next_back(),
    };
    (0..side).filter_map(&mut take).collect()
}
