//! The kernel of the heuristics by axis. It drops the moves that they prune, and hands the rest to an
//! inner kernel, which keeps the board. A node's value is the larger of the two.
//!
//! In a half of a two-way search, the axes alone measure the waste.

use std::sync::Arc;

use super::{
    Kernel,
    half::WasteLimit,
    node::{Counts, Head, Node, Rules, Trail},
};
use crate::{
    heuristic::{Axes, AxisState, Unread},
    puzzle::{Move, Size},
};

#[derive(Clone)]
pub(crate) struct Body<B> {
    inner: B,
    /// What the inner kernel has in its node's head.
    inner_h: u32,
    inner_score: u32,
    /// By axis: for the way ahead, and for the way behind while a waste limit holds.
    ahead: [AxisState; 2],
    behind: [AxisState; 2],
}

/// A move that has not been pruned yet. Its states are those of the axis that it is along.
#[derive(Clone, Copy)]
struct Candidate {
    parent: u32,
    direction: Move,
    waste: u8,
    unread: Unread,
    ahead: AxisState,
    behind: AxisState,
}

pub(crate) struct Scratch<K: Kernel> {
    candidates: Vec<Candidate>,
    /// The inner kernel's. Each parent's trail starts at the index of its first candidate.
    parents: Vec<Node<K::Body>>,
    children: Vec<Node<K::Body>>,
    inner: K::Scratch,
}

impl<K: Kernel> Default for Scratch<K> {
    fn default() -> Self {
        let (candidates, parents, children, inner) = Default::default();
        Self { candidates, parents, children, inner }
    }
}

/// What a half needs: axes that are turned [towards the start](Axes::towards_start), and its limit.
pub(crate) type AxesHalf = (Axes, WasteLimit);

pub(crate) struct AxesKernel<K: Kernel> {
    inner: K,
    ahead: Arc<Axes>,
    half: Option<AxesHalf>,
    root: Node<Body<K::Body>>,
}

impl<K: Kernel> AxesKernel<K> {
    pub fn new(inner: K, axes: &Arc<Axes>, half: Option<AxesHalf>) -> Self {
        let position = &inner.position();
        let Node { mut head, body } = inner.root().clone();
        let behind = half.as_ref().map(|(own, _)| own.states(position)).unwrap_or_default();
        let (inner_h, inner_score, ahead) = (head.h, head.score, axes.states(position));
        let body = Body { inner: body, inner_h, inner_score, ahead, behind };
        (head.h, head.score) = body.values(inner.terms());
        head.waste_left = half.as_ref().map_or(Head::UNLIMITED, |(_, limit)| limit.at_root());
        Self { inner, ahead: axes.clone(), half, root: Node { head, body } }
    }

    /// Lists every move, and drops those that the way ahead prunes. Returns how many there were.
    fn look_ahead(
        &self,
        parents: &[Node<Body<K::Body>>],
        rules: &Rules<'_>,
        candidates: &mut Vec<Candidate>,
    ) -> u64 {
        candidates.clear();
        for (parent, node) in (0..).zip(parents) {
            for direction in rules.moves(&node.head) {
                let unread = after::<K>(&self.ahead, &node.body.ahead, node, direction, rules);
                let (waste, ahead, behind) = Default::default();
                candidates.push(Candidate { parent, direction, waste, unread, ahead, behind });
            }
        }
        let generated = candidates.len() as u64;
        keep(candidates, |own| {
            let (Node { head, body }, axis) =
                (&parents[own.parent as usize], Axes::along(own.direction));
            own.ahead = self.ahead.both[axis].read(own.unread);
            own.waste = (own.ahead.value > body.ahead[axis].value).into();
            rules.admits(head, own.ahead.value + body.ahead[1 - axis].value)
                & (u16::from(own.waste) <= head.waste_left)
        });
        generated
    }

    /// Drops the moves that waste too much with the way behind. Returns the lookups.
    fn look_behind(
        &self,
        parents: &[Node<Body<K::Body>>],
        rules: &Rules<'_>,
        candidates: &mut Vec<Candidate>,
    ) -> u64 {
        let Some((axes, _)) = &self.half else { return 0 };
        let mut lookups = 0;
        for own in candidates.iter_mut() {
            let node = &parents[own.parent as usize];
            if node.head.waste_left != Head::UNLIMITED {
                own.unread = after::<K>(axes, &node.body.behind, node, own.direction, rules);
                lookups += 1;
            }
        }
        keep(candidates, |own| {
            let (Node { head, body }, axis) =
                (&parents[own.parent as usize], Axes::along(own.direction));
            if head.waste_left != Head::UNLIMITED {
                own.behind = axes.both[axis].read(own.unread);
                own.waste += u8::from(own.behind.value < body.behind[axis].value);
            }
            u16::from(own.waste) <= head.waste_left
        });
        lookups
    }
}

#[inline(always)]
fn after<K: Kernel>(
    axes: &Axes,
    states: &[AxisState; 2],
    Node { head, body }: &Node<Body<K::Body>>,
    direction: Move,
    rules: &Rules<'_>,
) -> Unread {
    let (axis, home_at) = (Axes::along(direction), |cell| K::home_at(&body.inner, cell));
    axes.both[axis].after(states[axis], home_at, rules.target(head, direction), head.blank.into())
}

/// Like `retain_mut`, but with no branch, which would often be mispredicted.
#[inline(always)]
fn keep(candidates: &mut Vec<Candidate>, mut is_kept: impl FnMut(&mut Candidate) -> bool) {
    let mut kept = 0;
    for index in 0..candidates.len() {
        let mut own = candidates[index];
        let is_kept = is_kept(&mut own);
        candidates[kept] = own;
        kept += usize::from(is_kept);
    }
    candidates.truncate(kept);
}

impl<B> Body<B> {
    /// The heuristic, and a score in which it counts as much as all of the inner kernel's `terms`.
    #[inline(always)]
    fn values(&self, terms: u32) -> (u32, u32) {
        let h = self.inner_h.max(self.ahead[0].value + self.ahead[1].value);
        (h, self.inner_score + h * terms.max(1))
    }
}

impl<K: Kernel> Kernel for AxesKernel<K> {
    type Body = Body<K::Body>;
    type Board = K::Board;
    type Scratch = Scratch<K>;

    fn size(&self) -> Size {
        self.inner.size()
    }

    fn terms(&self) -> u32 {
        (2 * self.inner.terms()).max(1)
    }

    fn root(&self) -> &Node<Self::Body> {
        &self.root
    }

    fn board(body: &Self::Body) -> &Self::Board {
        K::board(&body.inner)
    }

    fn home_at(body: &Self::Body, cell: usize) -> usize {
        K::home_at(&body.inner, cell)
    }

    fn expand(
        &self,
        parents: &[Node<Self::Body>],
        rules: &Rules<'_>,
        scratch: &mut Scratch<K>,
        children: &mut Vec<Node<Self::Body>>,
    ) -> Counts {
        let candidates = &mut scratch.candidates;
        let generated = self.look_ahead(parents, rules, candidates);
        let mut lookups = generated + self.look_behind(parents, rules, candidates);

        scratch.parents.clear();
        let mut first = 0;
        scratch.parents.extend(candidates.chunk_by(|a, b| a.parent == b.parent).map(|own| {
            let Node { head, body } = &parents[own[0].parent as usize];
            let moves = own.iter().fold(0, |moves, one| moves | 1 << one.direction as u8);
            let (trail, automaton) = (Trail::from(first), head.automaton.only(moves));
            let (h, score, waste_left) = (body.inner_h, body.inner_score, Head::UNLIMITED);
            first += own.len();
            Node {
                head: Head { trail, automaton, h, score, waste_left, ..*head },
                body: body.inner.clone(),
            }
        }));
        lookups += self
            .inner
            .expand(&scratch.parents, rules, &mut scratch.inner, &mut scratch.children)
            .lookups;

        children.extend(scratch.children.drain(..).map(|Node { mut head, body: inner }| {
            let (first, direction) = (head.trail.origin as usize, head.trail.last());
            let own = candidates[first..]
                .iter()
                .find(|own| own.direction == direction)
                .expect("it was listed");
            let parent = &parents[own.parent as usize];
            let Body { mut ahead, mut behind, .. } = parent.body;
            (ahead[Axes::along(direction)], behind[Axes::along(direction)]) =
                (own.ahead, own.behind);
            let body = Body { inner, inner_h: head.h, inner_score: head.score, ahead, behind };
            (head.h, head.score) = body.values(self.inner.terms());
            (head.trail, head.waste_left) =
                (parent.head.trail.then(direction), parent.head.waste_left);
            if let Some((_, limit)) = &self.half {
                limit.charge(&mut head, direction, own.waste.into(), rules.automaton);
            }
            Node { head, body }
        }));
        Counts { expanded: parents.len() as u64, generated, lookups }
    }

    fn node_bytes(&self) -> usize {
        self.inner.node_bytes() + size_of::<Self::Body>() - size_of::<K::Body>()
    }
}
