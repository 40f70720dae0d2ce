//! What things cost, in *nodes*: the time that one thread takes to expand a node in IDA*.
//!
//! Choices are made in nodes, not by the clock, so that they are the same from run to run. The
//! figures were measured on Zen 3, and only their rough size matters.

use crate::{puzzle::Size, table::Needs};

const SECONDS: f64 = 120e-9;

/// Work that is too little to think about.
pub(super) const TRIFLE: f64 = 3e5;

/// Boards this easy are solved in about the time it takes to find a table's value for the root.
pub(super) const NEEDS_NO_TABLE: f64 = 1000.0;

/// The most work that a batch of easy boards counts towards a longer automaton. Their trees are too
/// shallow for the longest ones to help.
pub(super) const BATCH_AUTOMATON: f64 = 2e7;

/// A beam also ranks, stores and selects its nodes.
pub(super) const BEAM_NODE: f64 = 2.5;

/// The learned guess reads only small tables, so the same cost buys a beam this much wider.
pub(super) const LEARNED_WIDENING: f64 = 2.0;

/// One round of planning, for each unit of its sample's width.
pub(super) const PLAN_ROUND: f64 = 4000.0;

/// Automata: the length of the strings they know, their cost, the memory to build them, and the
/// share of a search that each saves over the one before.
pub(super) const AUTOMATA: [(usize, f64, u64, f64); 5] = [
    (6, 0.0, 0, 1.0),
    (10, 1.5e5, 0, 0.3),
    (12, 2e6, 30 << 20, 0.12),
    (14, 1.2e7, 150 << 20, 0.12),
    (16, 1.2e8, 900 << 20, 0.08),
];

pub(super) fn of_seconds(seconds: f64, threads: usize) -> f64 {
    seconds * threads as f64 / SECONDS
}

pub(super) fn to_seconds(nodes: f64, threads: usize) -> f64 {
    nodes * SECONDS / threads as f64
}

/// A node of a large board takes longer to copy.
pub(super) fn node(bytes: usize) -> f64 {
    (bytes as f64 / 400.0).max(1.0)
}

/// Mapping the tables that are on disk, and verifying their checksums.
pub(super) fn loading(needs: &Needs) -> f64 {
    let any = needs.to_load + needs.to_build > 0;
    if any { 3e4 + needs.to_load as f64 / 1200.0 + needs.maps as f64 / 2.0 } else { 0.0 }
}

/// Building the others. A long board has more levels to search.
pub(super) fn building(needs: &Needs, size: Size) -> f64 {
    let per_block = (size.rows() + size.cols()) as f64;
    let tables = needs.to_build as f64 / 5.0 + needs.blocks_to_build as f64 * per_block;
    if needs.missing == 0 { 0.0 } else { 5e5 + tables + 5e4 * needs.missing as f64 }
}
