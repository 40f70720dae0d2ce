//! The kernel of the heuristics by axis. It drops the moves that they prune, and hands the rest to an
//! inner kernel, which keeps the board. A node's value is the larger of the two.
//!
//! In a half of a two-way search, the axes alone measure the waste.
//!
//! A batch's moves go through each stage together, an axis at a time. A stage passes on a list of moves,
//! which it makes without a branch, since that would often be mispredicted.

use std::sync::Arc;

use multiversion::multiversion;

use super::{
    Kernel,
    half::WasteLimit,
    node::{Counts, Head, Node, Rules, Trail},
};
use crate::{
    heuristic::{Axes, Axis, AxisState},
    puzzle::{Move, Size},
};

const AHEAD: usize = 0;
const BEHIND: usize = 1;

#[derive(Clone)]
pub(crate) struct Body<B> {
    inner: B,
    /// What the inner kernel has in its node's head.
    inner_h: u32,
    inner_score: u32,
    /// For the way ahead, and for the way behind while a waste limit holds. Each is by axis.
    states: [[AxisState; 2]; 2],
}

/// One move of one parent: four times the parent's index, plus the move's number.
type Slot = u32;

#[inline(always)]
fn parts(slot: Slot) -> (usize, Move) {
    (slot as usize / 4, Move::ALL[slot as usize % 4])
}

/// Slots, with room for any more that a batch can have.
#[derive(Default)]
struct List {
    room: Vec<Slot>,
    len: usize,
}

impl List {
    #[inline(always)]
    fn clear(&mut self, most: usize) {
        self.room.resize(self.room.len().max(most + 1), 0);
        self.len = 0;
    }

    #[inline(always)]
    fn push_if(&mut self, slot: Slot, condition: bool) {
        self.room[self.len] = slot;
        self.len += usize::from(condition);
    }

    #[inline(always)]
    fn retain(&mut self, mut is_kept: impl FnMut(Slot) -> bool) {
        for index in 0..std::mem::take(&mut self.len) {
            self.push_if(self.room[index], is_kept(self.room[index]));
        }
    }

    #[inline(always)]
    fn slots(&self) -> impl Iterator<Item = Slot> {
        self.room[..self.len].iter().copied()
    }
}

/// What is known of a move. The states, ahead and behind, are of the axis that it is along.
#[derive(Clone, Copy, Default)]
struct Candidate {
    states: [AxisState; 2],
    waste: u16,
}

#[derive(Default)]
struct Stages {
    /// By slot.
    candidates: Vec<Candidate>,
    /// By axis, the moves that are not pruned yet.
    open: [List; 2],
    /// Those of them that have to be looked up behind.
    asked: [List; 2],
    /// Those of one list that may change the escapes.
    escaping: List,
    /// By parent, a bit for each move that is left at the end.
    kept: Vec<u8>,
}

pub(crate) struct Scratch<K: Kernel> {
    stages: Stages,
    /// The inner kernel's. Each parent's trail starts at its index in the batch.
    parents: Vec<Node<K::Body>>,
    children: Vec<Node<K::Body>>,
    inner: K::Scratch,
}

impl<K: Kernel> Default for Scratch<K> {
    fn default() -> Self {
        let (stages, parents, children, inner) = Default::default();
        Self { stages, parents, children, inner }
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
        let (position, Node { mut head, body }) = (&inner.position(), inner.root().clone());
        let behind = half.as_ref().map(|(own, _)| own.states(position)).unwrap_or_default();
        let (inner_h, inner_score, states) = (head.h, head.score, [axes.states(position), behind]);
        let body = Body { inner: body, inner_h, inner_score, states };
        (head.h, head.score) =
            values(&head, states[AHEAD][0].value + states[AHEAD][1].value, inner.terms());
        head.waste_left = half.as_ref().map_or(Head::UNLIMITED, |(_, limit)| limit.at_root());
        Self { inner, ahead: axes.clone(), half, root: Node { head, body } }
    }
}

/// The heuristic, and a score in which that counts as much as all `terms` of the inner kernel.
#[inline(always)]
fn values(inner: &Head, by_axes: u32, terms: u32) -> (u32, u32) {
    let h = inner.h.max(by_axes);
    (h, inner.score + h * terms.max(1))
}

/// Finds the moves that the axes allow. It counts all moves, and the lookups.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn prune<K: Kernel>(
    kernel: &AxesKernel<K>,
    parents: &[Node<Body<K::Body>>],
    rules: &Rules<'_>,
    stages: &mut Stages,
) -> Counts {
    let Stages { candidates, open, asked, escaping, kept } = stages;
    candidates.resize(candidates.len().max(4 * parents.len()), Candidate::default());
    open.iter_mut().for_each(|list| list.clear(2 * parents.len()));
    for (first, Node { head, .. }) in (0..).step_by(4).zip(parents) {
        let allowed = rules.allowed(head);
        for one in Move::ALL {
            open[Axes::along(one)].push_if(first + one as Slot, allowed >> one as u8 & 1 == 1);
        }
    }
    let generated = (open[0].len + open[1].len) as u64;
    let mut counts = Counts { expanded: parents.len() as u64, generated, lookups: generated };

    for (nth, axis) in kernel.ahead.both.iter().enumerate() {
        start::<K>(axis, [AHEAD, nth], &open[nth], (parents, rules), candidates, escaping);
    }
    for (nth, (axis, open)) in kernel.ahead.both.iter().zip(&mut *open).enumerate() {
        open.retain(
            #[inline(always)]
            |slot| {
                let (Node { head, body }, own) =
                    (&parents[parts(slot).0], &mut candidates[slot as usize]);
                let (value, before) = (axis.read(&mut own.states[AHEAD]), &body.states[AHEAD]);
                own.waste = (value > before[nth].value).into();
                rules.admits(head, value + before[1 - nth].value) & (own.waste <= head.waste_left)
            },
        );
    }

    if let Some((behind, _)) = &kernel.half {
        let is_limited = |slot: Slot| parents[parts(slot).0].head.waste_left != Head::UNLIMITED;
        for (nth, axis) in behind.both.iter().enumerate() {
            asked[nth].clear(open[nth].len);
            open[nth].slots().for_each(|slot| asked[nth].push_if(slot, is_limited(slot)));
            start::<K>(axis, [BEHIND, nth], &asked[nth], (parents, rules), candidates, escaping);
            counts.lookups += asked[nth].len as u64;
        }
        for (nth, axis) in behind.both.iter().enumerate() {
            for slot in asked[nth].slots() {
                let (own, before) =
                    (&mut candidates[slot as usize], &parents[parts(slot).0].body.states[BEHIND]);
                own.waste += u16::from(axis.read(&mut own.states[BEHIND]) < before[nth].value);
            }
        }
    }

    kept.clear();
    kept.resize(parents.len(), 0);
    for open in open {
        for (slot, (parent, direction)) in open.slots().map(|slot| (slot as usize, parts(slot))) {
            kept[parent] |= u8::from(candidates[slot].waste <= parents[parent].head.waste_left)
                << direction as u8;
        }
    }
    counts
}

/// Makes one of the states of some moves ready to be read.
#[inline(always)]
fn start<K: Kernel>(
    axis: &Axis,
    [way, nth]: [usize; 2],
    moves: &List,
    (parents, rules): (&[Node<Body<K::Body>>], &Rules<'_>),
    candidates: &mut [Candidate],
    escaping: &mut List,
) {
    let slide = |slot: Slot| {
        let (Node { head, body }, direction) = (&parents[parts(slot).0], parts(slot).1);
        (body, [rules.target(head, direction), head.blank.into()])
    };
    escaping.clear(moves.len);
    for slot in moves.slots() {
        let (body, cells) = slide(slot);
        let (state, may_escape) =
            axis.after(body.states[way][nth], |cell| K::home_at(&body.inner, cell), cells);
        candidates[slot as usize].states[way] = state;
        escaping.push_if(slot, may_escape);
    }
    for slot in escaping.slots() {
        let (body, cells) = slide(slot);
        axis.recount(
            &mut candidates[slot as usize].states[way],
            |cell| K::home_at(&body.inner, cell),
            cells,
        );
    }
}

/// Has the inner kernel make the moves that are kept, and appends those of its children. Returns its
/// lookups.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn make<K: Kernel>(
    kernel: &AxesKernel<K>,
    parents: &[Node<Body<K::Body>>],
    rules: &Rules<'_>,
    scratch: &mut Scratch<K>,
    children: &mut Vec<Node<Body<K::Body>>>,
) -> u64 {
    let Stages { candidates, escaping: with_moves, kept, .. } = &mut scratch.stages;
    with_moves.clear(parents.len());
    (0..).zip(&*kept).for_each(|(parent, &moves)| with_moves.push_if(parent, moves != 0));
    scratch.parents.clear();
    scratch.parents.extend(with_moves.slots().map(
        #[inline(always)]
        |parent| {
            let Node { head, body } = &parents[parent as usize];
            let (trail, automaton) =
                (Trail::from(parent as usize), head.automaton.only(kept[parent as usize]));
            let (h, score, waste_left) = (body.inner_h, body.inner_score, Head::UNLIMITED);
            Node {
                head: Head { trail, automaton, h, score, waste_left, ..*head },
                body: body.inner.clone(),
            }
        },
    ));
    scratch.children.clear();
    let counts =
        kernel.inner.expand(&scratch.parents, rules, &mut scratch.inner, &mut scratch.children);

    for Node { head: inner, body } in &scratch.children {
        let (index, direction) = (inner.trail.origin as usize, inner.trail.last());
        let (parent, own, nth) =
            (&parents[index], &candidates[4 * index + direction as usize], Axes::along(direction));
        let by_axes = own.states[AHEAD].value + parent.body.states[AHEAD][1 - nth].value;
        let (h, score) = values(inner, by_axes, kernel.inner.terms());
        let (trail, waste_left) = (parent.head.trail.then(direction), parent.head.waste_left);
        let mut head = Head { trail, h, score, waste_left, ..*inner };
        if let Some((_, limit)) = &kernel.half {
            limit.charge(&mut head, direction, own.waste.into(), rules.automaton);
        }
        let (inner_h, inner_score, states) = (inner.h, inner.score, parent.body.states);
        let child = children.push_mut(Node {
            head,
            body: Body { inner: body.clone(), inner_h, inner_score, states },
        });
        [child.body.states[AHEAD][nth], child.body.states[BEHIND][nth]] = own.states;
    }
    counts.lookups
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

    #[inline(always)]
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
        let counts = prune(self, parents, rules, &mut scratch.stages);
        Counts { lookups: counts.lookups + make(self, parents, rules, scratch, children), ..counts }
    }

    fn node_bytes(&self) -> usize {
        self.inner.node_bytes() + size_of::<Self::Body>() - size_of::<K::Body>()
    }
}
