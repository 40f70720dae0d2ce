use super::node::{Node, Trail};
use crate::puzzle::Move;

/// The paths to the current layer of a search that goes layer by layer.
#[derive(Default)]
pub(crate) struct Paths {
    stages: Vec<Vec<Trail>>,
}

impl Paths {
    /// Stores the trails of a layer and starts them afresh. Call it before they are full.
    pub fn remember<'a, B: 'a>(&mut self, layer: impl IntoIterator<Item = &'a mut Node<B>>) {
        let restart = |(index, node): (usize, &mut Node<B>)| node.head.trail.restart(index);
        self.add_stage(layer.into_iter().enumerate().map(restart).collect());
    }

    /// Takes the trails that a whole layer had before it was restarted.
    pub fn add_stage(&mut self, trails: Vec<Trail>) {
        self.stages.push(trails);
    }

    pub fn to(&self, trail: Trail) -> Vec<Move> {
        self.trace(trail).1
    }

    /// The origin of the first stage's trail, and the moves from there.
    pub fn trace(&self, mut trail: Trail) -> (usize, Vec<Move>) {
        let mut path: Vec<_> = trail.moves().rev().collect();
        for stage in self.stages.iter().rev() {
            trail = stage[trail.origin as usize];
            path.extend(trail.moves().rev());
        }
        path.reverse();
        (trail.origin as usize, path)
    }
}
