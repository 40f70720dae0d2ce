//! Partitions for the sizes and goals that have no preset.

use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::{Partition, Scheme};
use crate::puzzle::{CellSet, Size, Symmetry, cells_of, set_of, sort_by_rank};

/// The distances between a group's cells, summed. Tiles with close homes get in each other's way
/// most, so compact groups make the best tables.
pub(super) fn group_spread(size: Size, group: CellSet) -> usize {
    cells_of(group).flat_map(|a| cells_of(group).map(move |b| size.distance(a, b))).sum()
}

pub(super) fn spread(size: Size, partition: &Partition) -> usize {
    partition.groups().iter().map(|&group| group_spread(size, group)).sum()
}

/// Up to `count` compact partitions into groups of at most `largest` tiles, with mirror images
/// where they cost no further tables.
pub(crate) fn scheme(size: Size, blank_home: usize, largest: usize, count: usize) -> Scheme {
    const TRIES: usize = 32;
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut cells: Vec<_> = (0..size.cells()).filter(|&cell| cell != blank_home).collect();
    let from = |a| (0..size.cells()).map(|b| size.distance(a, b)).collect();
    let distances: Vec<Vec<_>> = (0..size.cells()).map(from).collect();
    let group_count = cells.len().div_ceil(largest);
    let mut tried: Vec<_> = (0..TRIES)
        .map(|_| {
            cells.shuffle(&mut rng);
            let dealt = |nth| set_of(cells.iter().copied().skip(nth).step_by(group_count));
            compacted(&distances, (0..group_count).map(dealt).collect())
        })
        .collect();
    sort_by_rank(&mut tried, |p| spread(size, p) as u64);
    let mirrors = || Symmetry::between(size, size).filter(|s| s.cell(blank_home) == blank_home);
    let all = tried.iter().flat_map(|partition| mirrors().map(|s| partition.turned(s)));
    let mut scheme = Scheme::new(size, blank_home, all);
    scheme.partitions.truncate(count);
    scheme
}

/// Swaps cells between groups for as long as that lowers their spread.
fn compacted(distances: &[Vec<usize>], mut groups: Vec<CellSet>) -> Partition {
    let pull =
        |group, cell: usize| cells_of(group).map(|other| distances[cell][other]).sum::<usize>();
    let mut improved = true;
    while std::mem::take(&mut improved) {
        for (a, b) in (0..groups.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let (first, second) = (groups[a], groups[b]);
            let mut swaps = cells_of(first).flat_map(|x| cells_of(second).map(move |y| (x, y)));
            let better = swaps.find(|&(x, y)| {
                let after = pull(first, y) + pull(second, x) - 2 * distances[x][y];
                after < pull(first, x) + pull(second, y)
            });
            if let Some((x, y)) = better {
                (groups[a], groups[b]) = (first ^ 1 << x ^ 1 << y, second ^ 1 << x ^ 1 << y);
                improved = true;
            }
        }
    }
    Partition::new(groups)
}
