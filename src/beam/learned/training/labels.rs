//! Two ways to say what the guess should give the nodes of one layer.

use crate::beam::learned::{
    PARTS,
    guess::Guess,
    layers::{FieldHead, LayerContext, Layers},
};

/// For the same work, a deep and narrow look teaches more than a wide one.
const LOOKAHEAD_WIDTH: usize = 4;
const LOOKAHEAD_DEPTH: u32 = 24;
/// Of two nodes, the one whose guess is a move higher is about e to this power less likely to be on
/// the beam's solution.
const LOG_ODDS_PER_MOVE: f32 = 1.4;
/// Scales the step of [`preferring_first`] to about the size of a lookahead's errors.
const STEP_IN_MOVES: f32 = 4.0;

#[derive(Clone, Copy, Debug)]
pub(super) enum Labels {
    /// By what a further beam from each node finds.
    Lookahead,
    /// By which node of the layer the beam's own solution goes through.
    Solution,
}

/// The moves that a beam from this board makes, and the guess from where it ends.
pub(super) fn look_ahead(
    context: LayerContext<'_>,
    layers: &mut Layers,
    head: FieldHead,
    field: &[u8],
) -> f32 {
    if head.manhattan == 0 {
        return 0.0;
    }
    layers.start(context, &[(head, field)]);
    while layers.depth < LOOKAHEAD_DEPTH && layers.children() > 0 {
        if let Some(moves) = layers.solution() {
            return moves.len() as f32;
        }
        layers.advance(context, LOOKAHEAD_WIDTH);
    }
    let guesses = layers.heads().iter().map(|head| in_moves(context.guess, head));
    layers.depth as f32 + guesses.reduce(f32::min).unwrap().max(1.0)
}

/// The boards' guesses after a step of softmax regression towards choosing the first.
pub(super) fn preferring_first<const N: usize>(
    guess: &Guess<'_>,
    heads: [&FieldHead; N],
) -> [f32; N] {
    let guesses = heads.map(|head| in_moves(guess, head));
    let lowest = guesses.into_iter().fold(f32::INFINITY, f32::min);
    let odds = guesses.map(|guess| (LOG_ODDS_PER_MOVE * (lowest - guess)).exp());
    let total: f32 = odds.iter().sum();
    let excess = |nth: usize| odds[nth] / total - f32::from(nth == 0);
    std::array::from_fn(|nth| guesses[nth] + STEP_IN_MOVES * excess(nth))
}

fn in_moves(guess: &Guess<'_>, head: &FieldHead) -> f32 {
    guess.value(&head.terms) as f32 / PARTS as f32
}
