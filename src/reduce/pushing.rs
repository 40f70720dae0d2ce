//! Takes one tile across the board. The blank's ways are known without a search, except beside locked cells.

use super::reducer::Reducer;
use crate::puzzle::Move;

/// A tile's last steps along an axis are made one at a time.
const LAST_STEPS: usize = 2;

/// The move along an axis that goes the way of so many steps.
fn towards(axis: usize, steps: isize) -> Move {
    [[Move::Up, Move::Down], [Move::Left, Move::Right]][axis][usize::from(steps > 0)]
}

impl Reducer {
    /// Slides a tile towards `target`, until it is somewhere that will do. That must be beside the target.
    pub fn move_tile(&mut self, tile: usize, target: usize, will_do: impl Fn(usize) -> bool) {
        while !will_do(self.place(tile)) {
            let (at, way) = (self.place(tile), self.way(self.place(tile), target));
            if self.push_directly(at, way).is_none() {
                let ahead =
                    |axis| self.step(at, towards(axis, way[axis])).filter(|_| way[axis] != 0);
                let ahead = [ahead(0), ahead(1)];
                self.move_blank(|cell| ahead.contains(&Some(cell)), Some(at));
                let [rows, cols] = self.way(self.position.blank, at);
                self.play([towards(usize::from(rows == 0), rows + cols)], 1);
            }
        }
    }

    /// Moves the tile on `at` some of its way, unless the blank's plain way there is locked. That goes along
    /// the axis of the push, and then across it. The open cells of a line are all in one piece, so it is
    /// enough to look at the corners.
    fn push_directly(&mut self, at: usize, way: [isize; 2]) -> Option<()> {
        let blank = self.way(at, self.position.blank);
        let is_behind = |axis: usize| blank[1 - axis] == 0 && way[axis] * blank[axis] < 0;
        let steps = |axis: usize| match way[axis] {
            0 => usize::MAX,
            _ if is_behind(axis) => blank[axis].unsigned_abs() + 3,
            _ => way[axis].signum().abs_diff(blank[axis]) + blank[1 - axis].unsigned_abs(),
        };
        let preferred = usize::from(!self.preference[0].is_vertical());
        let axis = if steps(preferred) <= steps(1 - preferred) { preferred } else { 1 - preferred };

        let (ahead, across) = (towards(axis, way[axis]), towards(1 - axis, -blank[1 - axis]));
        let open =
            |cell: usize, direction| self.step(cell, direction).filter(|&to| !self.locked[to]);
        let (front, along) = (open(at, ahead)?, way[axis].signum() - blank[axis]);
        let spare = way.map(|steps| steps.unsigned_abs().saturating_sub(LAST_STEPS));
        if is_behind(axis) {
            let side = self.preference.into_iter().find(|&side| {
                side.is_vertical() != ahead.is_vertical()
                    && open(front, side).and(open(self.position.blank, side)).is_some()
            })?;
            self.play([side], 1);
            self.play([ahead], along.unsigned_abs());
            self.play([side.opposite(), ahead.opposite()], 1);
            let round = [side, ahead, ahead, side.opposite(), ahead.opposite()];
            self.play(round, spare[axis].saturating_sub(1));
        } else {
            let to_corner = blank[1 - axis] * self.position.size.stride(towards(1 - axis, 1));
            if self.locked[front.wrapping_add_signed(to_corner)] {
                return None;
            }
            self.play([towards(axis, along)], along.unsigned_abs());
            self.play([across], blank[1 - axis].unsigned_abs());
            self.play([ahead.opposite()], 1);
            let next = towards(1 - axis, way[1 - axis]);
            let zigzag = [next, ahead, next.opposite(), ahead, next, ahead.opposite()];
            self.play(zigzag, spare[axis].saturating_sub(1).min(spare[1 - axis]));
        }
        Some(())
    }
}
