//! The children of a layer in the multi-tile metric. The guess counts single moves, so the beam keeps
//! the boards that have saved the most of those in so many slides.

use multiversion::multiversion;

use super::{
    field::{OVERRUN, WALL},
    layers::{Child, Chunk, FieldHead, LayerContext},
    visited::BoardKey,
};
use crate::puzzle::Move;

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn expand(
    chunk: &mut Chunk,
    context: LayerContext<'_>,
    spare_moves: u32,
    first: usize,
    heads: &[FieldHead],
) {
    let (guess, frame) = (context.guess, &context.guess.frame);
    let bytes = frame.bytes();
    // One move takes at most a whole line one step.
    let spare_steps = spare_moves
        .saturating_sub(1)
        .saturating_mul(frame.size.rows().max(frame.size.cols()) as u32 - 1);
    let mut field = vec![WALL; bytes + OVERRUN];
    for (nth, parent) in heads.iter().enumerate().filter(|_| spare_moves > 0) {
        for direction in Move::ALL.into_iter().filter(|&direction| parent.may_move(direction)) {
            field[..bytes].copy_from_slice(&chunk.batch[nth * bytes..][..bytes]);
            let (mut head, mut steps) = (*parent, 0);
            while field[usize::from(frame.step(head.blank, direction))] != WALL {
                (head, steps) = (head.play(guess, &mut field, direction), steps + 1);
                if head.manhattan == 0 {
                    chunk.goal = Some(parent.trail.then_slide(direction, steps));
                }
                if u32::from(head.manhattan) <= spare_steps {
                    let key = BoardKey { hash: head.hash, guess: guess.value(&head.terms) };
                    chunk.children.push(Child::of_slide(key, first + nth, direction, steps));
                }
            }
        }
    }
}
