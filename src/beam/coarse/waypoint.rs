//! Steers the blank from one waypoint to the next. Left alone, it would stay where it has done all
//! there is to do.

use super::{
    board::{Cell, STRIDE, lines},
    committed::Committed,
    guess::UNIT,
};

/// The blank has room to work within so many lines of a waypoint.
const RADIUS: usize = 2;

pub(super) struct Waypoint {
    /// By row, and by column.
    bias: [[i32; STRIDE]; 2],
}

impl Waypoint {
    /// `pull` is what each step away from `target` costs. Tiles near an edge mostly have to go inwards,
    /// so the blank gains by going outwards, and loses as much on its return. The bias also cancels this.
    pub fn new(committed: &Committed, target: Cell, pull: f64) -> Self {
        let Committed { sides, flows, .. } = committed;
        let mut bias = [[0; _]; 2];
        for (axis, bias) in bias.iter_mut().enumerate() {
            let mut drift = 0;
            for line in 1..=sides[axis] {
                let pulled = pull * line.abs_diff(lines(target)[axis]).max(RADIUS) as f64;
                let drifted = f64::from(drift) / (2 * sides[1 - axis]) as f64;
                bias[line] = (f64::from(UNIT) * (pulled - drifted)) as i32;
                drift += flows[axis][line] + flows[axis][line + 1];
            }
        }
        Self { bias }
    }

    /// What is added to a node's guess for where its blank is.
    #[inline(always)]
    pub fn bias(&self, blank: Cell) -> i32 {
        let [row, col] = lines(blank);
        self.bias[0][row] + self.bias[1][col]
    }
}
