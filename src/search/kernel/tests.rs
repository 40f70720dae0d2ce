//! The vector kernel against its plain twin.

use std::sync::Arc;

use super::{BATCH, Kernel, avx2::Avx2Kernel, tables::TableKernel};
use crate::{
    Goal, Puzzle, RandomBoards, Size, TableFolder,
    heuristic::{Additive, preset},
    search::{
        Automaton, Simd, Ties,
        node::{Head, Node, Rules},
        with_tables,
    },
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
    for batch in (0..=BATCH).chain(0..=BATCH) {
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

#[test]
fn the_vector_kernel_is_chosen_and_gives_the_children_of_its_twin() {
    let (folder, size) = (tempfile::tempdir().unwrap(), Size::new(5, 5).unwrap());
    let store = Store::new(TableFolder::new(folder.path()), 2 << 30, true, Default::default());
    let goal = Goal::Last.board(size).unwrap();
    let scheme = preset::named("6-6-6-6").unwrap().scheme(&goal).unwrap();
    let mut tables = Additive::open(scheme, &store).unwrap();
    tables.views = tables.views.iter().cycle().take(8).cloned().collect();
    let tables = Arc::new(tables);
    let automaton = Automaton::new(size, 8, Ties::KeepFirst, &Stop::default()).unwrap();
    let has_features = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt");
    for board in RandomBoards::new(size, &Goal::Last, 7).unwrap().take(4) {
        let position = Puzzle::new(board, Goal::Last).unwrap().position();
        let sums = tables.sums(&position).unwrap();
        let twin = TableKernel::<32, 8>::new(tables.clone(), &position, &sums);
        let vector = Avx2Kernel::new(&tables, &position, &sums);
        assert_eq!(vector.is_some(), has_features);
        let Some(vector) = vector else { return };

        // An engine shows which kernel it is by the size of its nodes.
        let chosen = |simd| with_tables(&tables, &position, simd).unwrap().node_bytes();
        assert_ne!(vector.node_bytes(), twin.node_bytes());
        assert_eq!(chosen(Simd::IfAvailable), vector.node_bytes());
        assert_eq!(chosen(Simd::Never), twin.node_bytes());

        let rules = Rules::new(size, &automaton, twin.root().head.h + 10);
        assert!(compare(&vector, &twin, &rules) > 1000);
    }
}
