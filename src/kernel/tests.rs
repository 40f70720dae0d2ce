//! The vector kernel against its plain twin.

use std::{env, path::PathBuf, sync::Arc};

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::{
    Automaton, BATCH, Kernel, Ties,
    half::{Half, WasteLimit},
    node::{Head, Node, Rules},
    tables::TableKernel,
    vector::VectorKernel,
};
use crate::{
    Goal, Puzzle, RandomBoards, Size, TableFolder,
    engine::{Simd, with_half, with_tables},
    heuristic::{Additive, MAX_PARTITIONS, Partition, Scheme},
    puzzle::{CellSet, Position, set_of},
    system::Stop,
    table::Store,
};

/// All that a search can see of a node.
fn visible<K: Kernel>(kernel: &K, node: &Node<K::Body>) -> (Head, Vec<usize>) {
    (node.head, (0..kernel.size().cells()).map(|cell| K::home_at(&node.body, cell)).collect())
}

/// Runs both kernels depth first, in batches of every size. Returns the children compared.
fn compare<A: Kernel, B: Kernel>(ours: &A, twin: &B, rules: &Rules<'_>) -> usize {
    let (mut our_stack, mut twin_stack) = (vec![ours.start(rules)], vec![twin.start(rules)]);
    let (mut our_scratch, mut twin_scratch) = Default::default();
    assert_eq!(visible(ours, &our_stack[0]), visible(twin, &twin_stack[0]));
    assert_eq!(ours.terms(), twin.terms());
    let mut compared = 0;
    for batch in (0..=BATCH).chain([2 * BATCH + 1]) {
        let rest = our_stack.len().saturating_sub(batch);
        let our_counts =
            ours.expand(&our_stack.split_off(rest), rules, &mut our_scratch, &mut our_stack);
        let twin_counts =
            twin.expand(&twin_stack.split_off(rest), rules, &mut twin_scratch, &mut twin_stack);
        assert_eq!(our_counts.expanded, twin_counts.expanded);
        assert_eq!(our_counts.generated, twin_counts.generated);
        assert_eq!(our_stack.len(), twin_stack.len());
        for (our_child, twin_child) in our_stack.iter().zip(&twin_stack).skip(rest) {
            assert_eq!(visible(ours, our_child), visible(twin, twin_child));
            compared += 1;
        }
    }
    compared
}

/// Found out afresh, so that a kernel which wrongly declines makes the tests fail.
fn has_vectors() -> bool {
    cfg_select! {
        target_arch = "x86_64" => {
            is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("popcnt")
        }
        // The page is built with vectors, so a WebAssembly build without them must fail.
        _ => cfg!(any(target_arch = "aarch64", target_arch = "wasm32")),
    }
}

/// Partitions into groups of any shape, of which the first has `largest` tiles. Each partition
/// shares some groups with the one before, and a tile that is dealt alone is loose.
fn random_scheme(goal: &Position, largest: usize, count: usize, rng: &mut ChaCha8Rng) -> Scheme {
    let (size, blank_home) = (goal.size, goal.blank_home());
    let (mut groups, mut partitions) = (Vec::<CellSet>::new(), Vec::new());
    for _ in 0..count {
        groups.retain(|_| rng.random_bool(0.3));
        let taken = groups.iter().fold(1 << blank_home, |taken, group| taken | group);
        let mut free: Vec<_> = (0..size.cells()).filter(|cell| taken >> cell & 1 == 0).collect();
        free.shuffle(rng);
        while !free.is_empty() {
            let is_first = partitions.is_empty() && groups.is_empty();
            let tiles = if is_first { largest } else { rng.random_range(1..=largest.min(4)) };
            groups.push(set_of(free.split_off(free.len().saturating_sub(tiles))));
        }
        partitions.push(Partition::new(groups.clone()));
    }
    let mut scheme = Scheme::new(size, blank_home, partitions);
    // The kernel has 64 slots.
    while scheme.groups().len() + scheme.partitions.len() > 64 {
        scheme.partitions.pop();
    }
    scheme
}

/// Returns the children compared.
fn check(
    tables: &Arc<Additive>,
    half: Option<&Half>,
    position: &Position,
    automaton: &Automaton,
) -> usize {
    let sums = tables.sums(position).unwrap();
    let twin = TableKernel::<64, MAX_PARTITIONS>::new(tables, half, position, &sums);
    let small = VectorKernel::<1>::new(tables, half, position, &sums);
    let large = VectorKernel::<2>::new(tables, half, position, &sums).expect("it suits the kernel");

    // An engine shows which kernel it is by the size of its nodes, which only the large one may share.
    let chosen = |simd| with_half(tables, half, position, simd).unwrap().node_bytes();
    let best = small.as_ref().map_or(large.node_bytes(), Kernel::node_bytes);
    let expected = if position.size.cells() >= 12 { best } else { chosen(Simd::Never) };
    assert_eq!(chosen(Simd::IfAvailable), expected);
    assert!(small.is_none() || chosen(Simd::Never) != best);
    let slots: usize = tables.views.iter().map(|groups| groups.len() + 1).sum();
    assert!(small.is_some() || slots + half.map_or(0, |half| half.behind.len()) > 32);

    let h = twin.root().head.h;
    let at = |bound| {
        let rules = Rules::new(position.size, automaton, bound);
        compare(&large, &twin, &rules) + small.as_ref().map_or(0, |k| compare(k, &twin, &rules))
    };
    [h.saturating_sub(2), h.saturating_sub(1), h, h + 7, h + 12, u32::MAX].map(at).iter().sum()
}

/// One partition of all tiles, into runs of two to five cells.
fn whole_partition(position: &Position) -> Partition {
    let cells: Vec<_> =
        (0..position.size.cells()).filter(|&c| c != position.blank_home()).collect();
    let tiles = (3..=5).find(|tiles| cells.len() % tiles != 1).unwrap();
    Partition::new(cells.chunks(tiles).map(|run| set_of(run.iter().copied())))
}

/// Checks halves of a two-way search, whose limits end early, late and never.
fn check_halves(scheme: &Scheme, position: &Position, store: &Store, automaton: &Automaton) {
    let open = |position: &Position, more: &[Partition]| {
        let partitions = [whole_partition(position)].into_iter().chain(more.iter().cloned());
        Additive::open(
            Scheme::new(position.size, position.blank_home(), partitions),
            store,
            Default::default(),
        )
        .unwrap()
    };
    let more = &scheme.partitions[..scheme.partitions.len().min(3)];
    let (ahead, behind) = (Arc::new(open(position, more)), open(&position.reversed(), &[]));
    for (waste, progress) in [(0, 3), (3, 6), (5, 500)] {
        let half = Half::new(position, &behind.views[0], WasteLimit { waste, progress });
        check(&ahead, Some(&half), position, automaton);
    }
}

/// Each case is a size, the tiles of its largest group, and a number of partitions.
fn check_all(cases: &[(&str, usize, usize)]) {
    if !has_vectors() {
        return;
    }
    // `scripts/test-wasm.sh` names a folder, so that WebAssembly reads what a native run has built.
    let (mut temporary, mut rng) = (None, ChaCha8Rng::seed_from_u64(0));
    let folder = env::var_os("KERNEL_TEST_TABLES").map(PathBuf::from);
    let folder =
        folder.unwrap_or_else(|| temporary.insert(tempfile::tempdir().unwrap()).path().into());
    let store = Store::new(TableFolder::new(folder), 2 << 30, true, Default::default());
    for &(size, largest, partitions) in cases {
        let size: Size = size.parse().unwrap();
        let mut goals = RandomBoards::new(size, &Goal::Last, rng.random()).unwrap();
        let goal = Goal::Board(goals.next().unwrap());
        let boards = || RandomBoards::new(size, &goal, 1).unwrap();
        let positions: Vec<_> = (boards().take(2).chain(boards().walk(5).take(1)))
            .map(|board| Puzzle::new(board, goal.clone()).unwrap().position())
            .collect();
        let scheme = random_scheme(&positions[0], largest, partitions, &mut rng);
        let tables = Arc::new(Additive::open(scheme, &store, Default::default()).unwrap());
        let automaton = Automaton::new(size, 8, Ties::KeepFirst, &Stop::default()).unwrap();
        let compared: usize = positions.iter().map(|p| check(&tables, None, p, &automaton)).sum();
        check_halves(&tables.scheme, &positions[0], &store, &automaton);
        assert!(compared > 100 * size.cells(), "{size}: only {compared}");
    }
}

#[test]
fn the_vector_kernel_is_chosen_and_gives_its_twins_children_on_up_to_16_cells() {
    check_all(&[
        ("2x3", 5, 1),
        ("3x3", 8, 2),
        ("3x3", 1, 1),
        ("5x2", 8, 3),
        ("3x4", 7, 2),
        ("4x3", 3, 7),
        ("2x8", 4, 4),
        ("4x4", 6, 2),
        ("4x4", 3, 16),
        ("3x3", 3, 16),
    ]);
}

#[test]
fn the_vector_kernel_is_chosen_and_gives_its_twins_children_on_up_to_32_cells() {
    check_all(&[
        ("3x6", 7, 1),
        ("4x5", 5, 3),
        ("5x4", 3, 4),
        ("7x3", 3, 9),
        ("5x5", 6, 2),
        ("5x5", 3, 8),
        ("6x5", 3, 5),
        ("4x8", 3, 6),
        ("2x16", 3, 1),
        ("16x2", 2, 2),
    ]);
}

#[test]
#[should_panic(expected = "another goal")]
fn tables_for_another_goal_are_refused() {
    let board = RandomBoards::new("3x3".parse().unwrap(), &Goal::Last, 0).unwrap().next().unwrap();
    let position = Puzzle::new(board, Goal::Last).unwrap().position();
    let scheme = Scheme::new(position.size, 0, [Partition::new([])]);
    let tables = Arc::new(Additive::from_views(scheme, &Default::default()));
    let _ = with_tables(&tables, &position, Simd::Never);
}
