//! What things cost, in *nodes*: the time that one thread takes to expand a node in IDA*.
//!
//! With no time limit, every choice is made in nodes, and so is the same from run to run if the same
//! tables are on disk and in memory. A time limit is turned into nodes, and beams are then charged by
//! the clock. The figures were measured on Zen 3, and only their rough size matters.

use crate::{engine::VECTOR_CELLS, plan::planner, puzzle::Size, table::Needs};

const NODE_SECONDS: f64 = 120e-9;

/// A node with tables, on a board of more cells than the vector kernel takes.
const PORTABLE_NODE: f64 = 5.0;
/// What the heuristics by axis add to a node.
pub(crate) const AXES_NODE: f64 = 0.6;
/// A half of a two-way search looks up one more partition.
pub(super) const TWO_WAY_NODE: f64 = 1.2;
/// A beam also ranks, stores and selects its nodes.
pub(crate) const BEAM_NODE: f64 = 2.5;
/// The learned guess reads only small tables, so the same cost buys a beam this much wider.
pub(crate) const LEARNED_WIDENING: f64 = 2.0;
/// A sample sorts and weighs its nodes.
const SAMPLE_NODE: f64 = 4.0;
/// A cell that reduction looks at.
pub(crate) const REDUCTION_NODE: f64 = 0.1;
/// Finding the default partitions of a board and their prices, for each of its cells squared.
const PRICING: f64 = 50.0;
/// The same for the planner's library.
pub(crate) const PRICING_LIBRARY: f64 = 5e5;

/// An automaton that knows the forbidden strings up to some length.
pub(super) struct AutomatonPrice {
    pub length: usize,
    pub cost: f64,
    /// While it is built.
    pub memory: u64,
    /// The share of a search that it saves over the one before.
    pub saving: f64,
}

/// The automaton that every search starts with.
pub(crate) const FIRST_AUTOMATON: usize = 6;

pub(super) const AUTOMATA: [AutomatonPrice; 4] = [
    AutomatonPrice { length: 10, cost: 1.5e5, memory: 3 << 20, saving: 0.3 },
    AutomatonPrice { length: 12, cost: 7e5, memory: 20 << 20, saving: 0.12 },
    AutomatonPrice { length: 14, cost: 4e6, memory: 90 << 20, saving: 0.12 },
    AutomatonPrice { length: 16, cost: 3e7, memory: 500 << 20, saving: 0.04 },
];

/// A board beyond 5x5 has room for more strings, so its automata cost this many times more.
pub(super) fn automaton_scale(cells: usize) -> u64 {
    if cells > 25 { 3 } else { 1 }
}

/// One round of planning in one direction. A table serves about five groups.
pub(crate) fn plan_round(width: usize, tables: usize, round: u32) -> f64 {
    let groups = (0..round).fold(5 * tables, |groups, _| planner::shortlist(groups));
    width as f64 * (300.0 + 6.0 * groups as f64) * if round == 0 { 1.5 } else { 1.0 }
}

/// The memory of a round of planning, for each unit of its sample's width. It holds a byte for each
/// group at each node, and a table serves about a dozen groups.
pub(super) fn plan_bytes(bound: u32, tables: usize) -> f64 {
    f64::from(bound) * (120.0 + 12.0 * tables as f64)
}

/// One sample of one tree.
pub(crate) fn sample(bound: u32, width: usize, node_cost: f64) -> f64 {
    f64::from(bound.clamp(1, 1000)) * width as f64 * SAMPLE_NODE * node_cost
}

/// The memory of a sample, for each unit of its width.
pub(crate) fn sample_bytes(bound: u32, node_cost: f64) -> f64 {
    24.0 * f64::from(bound) + 4000.0 * node_cost
}

pub(crate) fn of_seconds(seconds: f64, threads: usize) -> f64 {
    seconds * threads as f64 / NODE_SECONDS
}

pub(crate) fn to_seconds(nodes: f64, threads: usize) -> f64 {
    nodes * NODE_SECONDS / threads as f64
}

/// A node of a large board takes longer to copy, and its tables are beyond the vector kernel.
pub(crate) fn node(bytes: usize, cells: usize, has_tables: bool) -> f64 {
    if has_tables && cells > *VECTOR_CELLS.end() {
        PORTABLE_NODE
    } else {
        (bytes as f64 / 400.0).max(1.0)
    }
}

/// How many of the cores a beam of this width keeps busy.
pub(crate) fn beam_cores(width: f64, cores: usize) -> usize {
    ((width / 250.0) as usize).clamp(1, cores)
}

pub(crate) fn pricing(size: Size) -> f64 {
    PRICING * (size.cells() * size.cells()) as f64
}

/// Mapping the tables that are on disk, and verifying their checksums.
pub(crate) fn loading(needs: &Needs) -> f64 {
    let any = needs.to_load + needs.to_build > 0;
    if any { 5e3 + needs.to_load as f64 / 800.0 + needs.numbering_work } else { 0.0 }
}

/// Bringing bytes from a disk into memory, which all threads wait for.
pub(crate) fn reading(bytes: u64, threads: usize) -> f64 {
    of_seconds(bytes as f64 / 1e9, threads)
}

/// Building the others.
pub(crate) fn building(needs: &Needs) -> f64 {
    if needs.missing == 0 { 0.0 } else { 5e5 + needs.build_work + 5e4 * needs.missing as f64 }
}
