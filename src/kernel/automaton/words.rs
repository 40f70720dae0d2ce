//! Finds the forbidden strings, by breadth-first search over all strings that are still allowed.
//!
//! A level's *candidates* are the strings whose shorter parts are all allowed. A twin that is
//! forbidden has a better twin in turn, so candidates can be judged against each other, in any order.

use std::ops::Range;

use super::{CHUNK, Ties, effect::Effect, in_chunks};
use crate::{puzzle::Size, system::Stop};

/// An allowed string, as a node of a trie whose root is word 0.
#[derive(Clone, Copy)]
pub(super) struct Word {
    effect: Effect,
    /// The string without its first move.
    pub suffix: u32,
    first_child: u32,
}

/// All allowed strings but the longest, shortest first and then in move order.
pub(super) struct Trie {
    pub words: Vec<Word>,
    /// For each word, a bit for each move that leads to an allowed string that fits on the board.
    child_moves: Vec<u8>,
    /// For each word, whether a forbidden string starts with it.
    pub leads_to_ban: Vec<bool>,
}

/// The high half: the hash of a candidate's effect. The low half: one more than four times its
/// parent plus its move, or zero for the empty string. So better twins sort first.
type Key = u64;

impl Trie {
    /// For strings of up to `length` moves. `None` if stopped.
    pub fn explore(size: Size, length: usize, ties: Ties, stop: &Stop) -> Option<Self> {
        let root = Word { effect: Effect::NONE, suffix: 0, first_child: 0 };
        let mut trie =
            Self { words: vec![root], child_moves: Vec::new(), leads_to_ban: Vec::new() };
        // Keys are dealt into buckets that fit in a cache. Twins' lengths have the same parity.
        let buckets = 1 << (length.saturating_sub(9) * 5 / 4);
        let mut known = [(); 2].map(|()| vec![Vec::<Key>::new(); buckets]);
        known[0][0].push(0);
        for level in 1..=length {
            let parents = trie.child_moves.len()..trie.words.len();
            let found = in_chunks(parents.clone(), CHUNK, stop, |some| {
                trie.candidates(some, size, buckets)
            })?;
            found.iter().for_each(|(moves, _)| trie.child_moves.extend(moves));
            trie.leads_to_ban.resize(parents.end, false);

            let share = (CHUNK * buckets).div_ceil(parents.len().max(1));
            let judged = in_chunks(0..buckets, share, stop, |some| {
                Vec::from_iter(some.map(|bucket| {
                    let mut keys = known[level % 2][bucket].clone();
                    found.iter().for_each(|(_, dealt)| keys.extend(&dealt[bucket]));
                    keys.sort_unstable();
                    let bans = trie.bans(&keys, parents.start, ties);
                    (bans, if level + 2 <= length { keys } else { Vec::new() })
                }))
            })?;
            for ((bans, keys), known) in judged.into_iter().flatten().zip(&mut known[level % 2]) {
                *known = keys;
                for (parent, direction) in bans {
                    trie.child_moves[parent] ^= 1 << direction;
                    trie.leads_to_ban[parent] = true;
                }
            }
            if level < length {
                trie.add_children(parents, stop)?;
            }
        }
        trie.spread_bans();
        Some(trie)
    }

    /// The word that a move leads to. In place of a longest string, this is its suffix.
    pub fn child(&self, word: usize, direction: usize) -> Option<u32> {
        let (Word { first_child, suffix, .. }, moves) = (self.words[word], self.child_moves[word]);
        match first_child {
            _ if moves >> direction & 1 == 0 => None,
            0 => self.child(suffix as usize, direction),
            _ => Some(first_child + (moves & ((1 << direction) - 1)).count_ones()),
        }
    }

    /// The moves of each parent that make a candidate, and the keys of those, by bucket.
    fn candidates(
        &self,
        parents: Range<usize>,
        size: Size,
        buckets: usize,
    ) -> (Vec<u8>, Vec<Vec<Key>>) {
        let room = 3 * parents.len() / buckets;
        let mut dealt: Vec<_> = (0..buckets).map(|_| Vec::with_capacity(room)).collect();
        let moves = parents.map(|parent| {
            let word = &self.words[parent];
            let mut moves = if parent == 0 { 15 } else { self.child_moves[word.suffix as usize] };
            for (direction, child) in word.effect.longer().into_iter().enumerate() {
                let [up, left, right, down] = child.reach.map(usize::from);
                let fits = up + down < size.rows() && left + right < size.cols();
                moves &= !(u8::from(!fits) << direction);
                if moves >> direction & 1 == 1 {
                    let key = Key::from(child.hash) << 32 | (4 * parent + direction + 1) as Key;
                    dealt[child.hash as usize & (buckets - 1)].push(key);
                }
            }
            moves
        });
        (moves.collect(), dealt)
    }

    /// The parents, from `first_parent` on, and the moves, of the candidates with a better twin.
    fn bans(&self, sorted: &[Key], first_parent: usize, ties: Ties) -> Vec<(usize, usize)> {
        let named = |key: Key| (key as u32 as usize).checked_sub(1).map(|id| (id / 4, id % 4));
        let effect =
            |key| named(key).map_or(Effect::NONE, |(word, m)| self.words[word].effect.longer()[m]);
        let (mut bans, mut effects) = (Vec::new(), Vec::new());
        for alike in sorted.chunk_by(|a, b| a >> 32 == b >> 32).filter(|alike| alike.len() > 1) {
            effects.clear();
            effects.extend(alike.iter().copied().map(effect));
            for (nth, ours) in effects.iter().enumerate() {
                let is_better = |twin: &Effect| {
                    (twin.length() < ours.length() || ties == Ties::KeepFirst)
                        && twin.reach.iter().zip(ours.reach).all(|(&theirs, ours)| theirs <= ours)
                        && twin.equals(ours)
                };
                let candidate = named(alike[nth]).filter(|&(parent, _)| parent >= first_parent);
                bans.extend(candidate.filter(|_| effects[..nth].iter().any(is_better)));
            }
        }
        bans
    }

    fn add_children(&mut self, parents: Range<usize>, stop: &Stop) -> Option<()> {
        let mut next = parents.end as u32;
        for parent in parents.clone() {
            self.words[parent].first_child = next;
            next += self.child_moves[parent].count_ones();
        }
        assert!(next < 1 << 30, "too many strings to number");
        let children = in_chunks(parents, CHUNK, stop, |some| {
            let mut children = Vec::with_capacity(3 * some.len());
            for parent in some {
                let word = &self.words[parent];
                for (m, effect) in word.effect.longer().into_iter().enumerate() {
                    if self.child_moves[parent] >> m & 1 == 1 {
                        let suffix = self.child(word.suffix as usize, m).filter(|_| parent != 0);
                        children.push(Word { effect, suffix: suffix.unwrap_or(0), first_child: 0 });
                    }
                }
            }
            children
        })?;
        self.words.reserve_exact(next as usize - self.words.len());
        children.into_iter().try_for_each(|some| (!stop.is_due()).then(|| self.words.extend(some)))
    }

    /// Marks the ancestors of the words that lead to a ban.
    fn spread_bans(&mut self) {
        for (index, word) in self.words.iter().enumerate().rev() {
            if word.first_child != 0 {
                let children = &self.leads_to_ban[word.first_child as usize..];
                let count = self.child_moves[index].count_ones() as usize;
                self.leads_to_ban[index] |= children[..count].contains(&true);
            }
        }
    }
}
