use serde::{Deserialize, Serialize};

/// The `W` of a search by `g + W * h`. That is kept as `g / W + h`, in 65,536ths of a move, which is never
/// more than `g + h`. So a weighted search looks at all that an unweighted one with its bound would, and
/// proves the same lower bound. What it finds is up to `W` times as long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub(crate) struct Weight {
    per_move: u32,
}

impl Weight {
    pub const MOVE: u64 = 1 << 16;
    pub const ONE: Self = Self { per_move: Self::MOVE as u32 };

    /// It is rounded down, and to one at least.
    pub fn new(weight: f64) -> Self {
        Self { per_move: ((Self::MOVE as f64 / weight).ceil() as u32).clamp(1, Self::ONE.per_move) }
    }

    /// What so many moves count, in parts of a [`MOVE`](Self::MOVE).
    #[inline(always)]
    pub fn of(self, moves: u32) -> u64 {
        u64::from(moves) * u64::from(self.per_move)
    }

    /// The least bound under which a solution of this length can be found.
    pub fn bound_for(self, length: u32) -> u32 {
        self.of(length).div_ceil(Self::MOVE) as u32
    }
}

impl Default for Weight {
    fn default() -> Self {
        Self::ONE
    }
}

impl From<Weight> for u32 {
    fn from(weight: Weight) -> Self {
        weight.per_move
    }
}

impl TryFrom<u32> for Weight {
    type Error = &'static str;

    fn try_from(per_move: u32) -> Result<Self, Self::Error> {
        (1..=Self::ONE.per_move).contains(&per_move).then_some(Self { per_move }).ok_or("no weight")
    }
}
