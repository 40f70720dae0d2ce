//! Where many tiles look alike, a tile that passes another of its colour swaps homes with it.
//!
//! Half of the boards that this makes cannot reach the goal board. That does no harm where tiles pass
//! each other often, since the next swap mends it.

use super::{
    field::{BLANK, Frame, OVERRUN, WALL},
    guess::Guess,
    layers::FieldHead,
};
use crate::puzzle::Target;

/// Swaps are made if the logarithm of the number of goal boards is at least this for each cell.
const FREEDOM_PER_CELL: f64 = 0.5;

pub(in crate::beam) struct Alike {
    /// By home, in the frame's numbers.
    colours: [u8; 256],
}

impl Alike {
    pub fn serves(target: &Target) -> bool {
        target
            .assignments()
            .is_some_and(|count| count.ln() >= FREEDOM_PER_CELL * target.size.cells() as f64)
    }

    pub(super) fn new(target: &Target, frame: &Frame) -> Self {
        let mut colours = [0; 256];
        for home in target.required() {
            colours[usize::from(frame.cell(home))] = frame.cell(target.colour(home));
        }
        Self { colours }
    }

    /// Lets the tile on a cell swap, for as long as that lowers the sum of the squared distances. Says
    /// whether it has, and then the head's terms are out of date.
    #[inline(always)]
    pub(super) fn swap_homes(
        &self,
        frame: &Frame,
        head: &mut FieldHead,
        field: &mut [u8],
        cell: u8,
    ) -> bool {
        let mut has_swapped = false;
        while let Some(other) = self.partner(frame, field, cell) {
            let homes = [cell, other].map(|own| frame.home_at(field, own));
            for (cell, [old, new]) in [(cell, homes), (other, [homes[1], homes[0]])] {
                head.note_new_home(frame, cell, old, new);
                frame.put(field, cell, new);
            }
            has_swapped = true;
        }
        has_swapped
    }

    #[inline(always)]
    fn partner(&self, frame: &Frame, field: &[u8], cell: u8) -> Option<u8> {
        let home = frame.home_at(field, cell);
        let gains = |&other: &u8| {
            let own = frame.home_at(field, other);
            if self.colours[usize::from(own)] != self.colours[usize::from(home)]
                || field[usize::from(other)] >= BLANK
            {
                return false;
            }
            let (apart, homes_apart) =
                (frame.offset(cell, other).parts(), frame.offset(home, own).parts());
            apart.0 * homes_apart.0 + apart.1 * homes_apart.1 < 0
        };
        (frame.stride..frame.cells as u8 - frame.stride).find(gains)
    }
}

/// Works a head's terms out afresh.
pub(super) fn refresh(guess: &Guess<'_>, head: &mut FieldHead, field: &[u8]) {
    let mut padded = [WALL; OVERRUN];
    padded[..field.len()].copy_from_slice(field);
    head.terms = guess.terms(guess.frame.view(&padded));
}
