//! The depth-first search of one work unit: a batch comes off a stack, and its children go on.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use crate::{
    kernel::{
        BATCH, Counts, Kernel, Weight,
        node::{Node, Rules, Trail},
    },
    puzzle::Move,
    system::Stop,
};

const MIN_BATCH: usize = 10;
/// A trail names its origin in 32 bits.
const MAX_TRAILS: usize = i32::MAX as usize;

/// Bytes of nodes expanded between two looks at the clock.
const PULSE_BYTES: usize = 1 << 18;

/// Takes the nodes expanded since its last call and the bytes on the stack. Says whether to go on.
pub(crate) type Pulse<'a> = dyn Fn(u64, usize) -> ControlFlow<()> + 'a;
/// Takes a root's index and the moves from it to the goal.
type Found<'a> = dyn Fn(usize, &[Move]) -> ControlFlow<()> + 'a;

pub(super) struct Worker<'a, K: Kernel> {
    kernel: &'a K,
    rules: &'a Rules<'a>,
    pub stop: &'a Stop,
    scratch: K::Scratch,
    /// A batch comes off the first and its children go on the second, and then they change places.
    /// That spares a copy of each node.
    stacks: [Vec<Node<K::Body>>; 2],
    /// A weighted or untrusted search could not find a solution again from its first moves, or only slowly.
    /// So it keeps every full trail here. Origins count on from the roots' through this list.
    trails: Option<Vec<Trail>>,
    batch_size: usize,
    since_pulse: usize,
    pub counts: Counts,
}

impl<'a, K: Kernel> Worker<'a, K> {
    /// `expected` is the size of the whole iteration.
    pub fn new(kernel: &'a K, rules: &'a Rules<'a>, stop: &'a Stop, expected: f64) -> Self {
        // A wide batch searches a small tree almost breadth first, and so finds a solution late.
        let for_tree = (expected.sqrt() as usize / 10).clamp(MIN_BATCH, BATCH);
        // Large boards come in small batches, which keeps a deep stack small.
        let batch_size = for_tree.min(BATCH * 512 / kernel.node_bytes()).max(1);
        let (scratch, stacks, counts) = Default::default();
        let trails = (!K::IS_TRUSTED || rules.weight != Weight::ONE).then(Vec::new);
        Self { kernel, rules, stop, scratch, stacks, trails, batch_size, since_pulse: 0, counts }
    }

    /// Searches below `roots[unit]`. The roots' trails must start at their own indices.
    pub fn run(
        &mut self,
        roots: &[Node<K::Body>],
        unit: std::ops::Range<usize>,
        pulse: &Pulse<'_>,
        found: &Found<'_>,
    ) -> ControlFlow<()> {
        self.stacks.iter_mut().for_each(Vec::clear);
        self.trails.iter_mut().for_each(Vec::clear);
        self.stacks[1].extend_from_slice(&roots[unit]);
        let mut retraced = FxHashSet::default();
        let node_bytes = self.kernel.node_bytes();
        while self.stacks.iter().any(|stack| !stack.is_empty()) {
            let Self { kernel, rules, scratch, stacks, trails, batch_size, .. } = self;
            stacks.swap(0, 1);
            let [stack, children] = stacks;
            // Too few nodes for a batch are filled up with the latest that wait on the other.
            if let Some(missing) = batch_size.checked_sub(stack.len()) {
                stack.extend(children.drain(children.len().saturating_sub(missing)..));
            }
            let rest = stack.len().saturating_sub(*batch_size);
            let mut goals = Vec::new();
            if stack[rest..].iter().any(|node| kernel.is_goal(node)) {
                goals.extend(stack.extract_if(rest.., |node| kernel.is_goal(node)));
            }
            if let Some(trails) = trails {
                for node in stack[rest..].iter_mut().filter(|node| node.head.trail.is_full()) {
                    trails.push(node.head.trail.restart(roots.len() + trails.len()));
                }
            }
            let may_expand = self.stop.take_nodes(stack.len() - rest);
            if may_expand {
                self.counts += kernel.expand(&stack[rest..], rules, scratch, children);
            }
            self.since_pulse += stack.len() - rest;
            stack.truncate(rest);
            let kept = trails.as_ref().map_or(0, Vec::len);
            let bytes = (rest + children.len()) * node_bytes + 2 * kept * size_of::<Trail>();
            for trail in goals.iter().rev().map(|goal| goal.head.trail) {
                if let Some(trails) = &self.trails {
                    let earlier = |own: &Trail| {
                        trails.get((own.origin as usize).checked_sub(roots.len())?).copied()
                    };
                    let stages = Vec::from_iter(std::iter::successors(Some(trail), earlier));
                    let moves = Vec::from_iter(stages.iter().rev().flat_map(|stage| stage.moves()));
                    found(stages[stages.len() - 1].origin as usize, &moves)?;
                } else if retraced.insert(trail) {
                    self.retrace(&roots[trail.origin as usize], trail, pulse, found)?;
                }
            }
            if !may_expand || kept > MAX_TRAILS {
                return ControlFlow::Break(());
            }
            if self.since_pulse * node_bytes >= PULSE_BYTES {
                pulse(std::mem::take(&mut self.since_pulse) as u64, bytes)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Reports the solutions that start with `trail`. A trail holds only the first moves, so the
    /// rest is found by searching again from its end, which is a far smaller tree.
    #[cold]
    fn retrace(
        &self,
        root: &Node<K::Body>,
        trail: Trail,
        pulse: &Pulse<'_>,
        found: &Found<'_>,
    ) -> ControlFlow<()> {
        let unlimited = Stop::default();
        let mut worker = Worker::new(self.kernel, self.rules, &unlimited, 0.0);
        let mut end = vec![root.clone()];
        for stage in trail.stages() {
            self.kernel.expand(
                &std::mem::take(&mut end),
                self.rules,
                &mut worker.scratch,
                &mut end,
            );
            end.retain(|child| child.head.trail == stage);
        }
        let start: Vec<_> = trail.moves().collect();
        if self.kernel.is_goal(&end[0]) {
            return found(trail.origin as usize, &start);
        }
        end[0].head.trail = Trail::from(0);
        let found = |_, rest: &[Move]| found(trail.origin as usize, &[&start, rest].concat());
        worker.run(&end, 0..1, &|_, bytes| pulse(0, bytes), &found)
    }
}
