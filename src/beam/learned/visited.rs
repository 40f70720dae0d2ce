//! The boards that a beam's recent layers have held.
//!
//! A wide beam reaches many boards by several paths, some of them longer. Left in, these copies and
//! their descendants crowd out a third of it or more.

use crate::system::memory::prefetch;

/// For each node of a layer. A newer board takes the slot of an older one.
const SLOTS_PER_NODE: usize = 4;
/// Slots prefetched at a time.
const BATCH: usize = 64;

/// Two boards with the same key count as one, which can only make a solution longer.
#[derive(Clone, Copy, Default)]
pub(crate) struct BoardKey {
    pub hash: u32,
    /// It tells apart most boards whose hashes are equal.
    pub guess: i32,
}

#[derive(Default)]
pub(crate) struct RecentBoards {
    tags: Vec<u32>,
}

impl RecentBoards {
    /// At most.
    pub const BYTES_PER_NODE: usize = 2 * SLOTS_PER_NODE * size_of::<u32>();

    pub fn clear(&mut self) {
        self.tags.clear();
    }

    /// Makes `new` the first `most` nodes that were not seen before, and notes those. If there is
    /// none, it takes an old one: a narrow beam that has run into its own track is lost, and has not
    /// died out.
    pub fn take_new<T: Copy>(
        &mut self,
        shares: &[&[T]],
        key: impl Fn(&T) -> BoardKey,
        most: usize,
        new: &mut Vec<T>,
    ) {
        let Some(&first) = shares.iter().find_map(|share| share.first()) else {
            return new.clear();
        };
        let most = most.min(shares.iter().map(|share| share.len()).sum());
        let slots = (SLOTS_PER_NODE * most).next_power_of_two();
        if self.tags.len() < slots {
            self.tags.clear();
            self.tags.resize(slots, 0);
        }
        let shift = u32::BITS - self.tags.len().ilog2();
        let entry = |node: &T| {
            let BoardKey { hash, guess } = key(node);
            ((hash >> shift) as usize, hash ^ (guess as u32).rotate_left(16))
        };
        new.resize(most, first);
        let mut kept = 0;
        for batch in shares.iter().flat_map(|share| share.chunks(BATCH)) {
            batch.iter().for_each(|node| prefetch(&self.tags[entry(node).0]));
            for node in batch {
                let Some(room) = new.get_mut(kept) else { return };
                let (slot, tag) = entry(node);
                *room = *node;
                kept += usize::from(std::mem::replace(&mut self.tags[slot], tag) != tag);
            }
        }
        new.truncate(kept.max(1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_is_dropped_from_later_layers_until_the_next_beam() {
        let key = |&board: &u32| BoardKey { hash: board << 22, guess: 7 };
        let mut visited = RecentBoards::default();
        let new_of = |visited: &mut RecentBoards, boards: Vec<u32>| {
            let (shares, mut new) = (Vec::from_iter(boards.chunks(70)), vec![9; 3]);
            visited.take_new(&shares, key, 200, &mut new);
            new
        };
        let twice = (0..100).chain(0..100).collect();
        assert_eq!(new_of(&mut visited, twice), Vec::from_iter(0..100));
        assert_eq!(new_of(&mut visited, (50..150).collect()), Vec::from_iter(100..150));
        assert_eq!(new_of(&mut visited, (0..9).collect()).len(), 1);
        visited.clear();
        assert_eq!(new_of(&mut visited, (0..220).collect()), Vec::from_iter(0..200));
        assert_eq!(new_of(&mut visited, (0..220).collect()), Vec::from_iter(200..220));
    }
}
