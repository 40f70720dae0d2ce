//! The numbers that steer the solver. Work is in nodes, as in [`cost`](super::cost).

use std::time::Duration;

// Iterations

/// About how much larger an iteration is for two more moves.
pub(super) const ITERATION_GROWTH: f64 = 7.0;
/// Work that is too little to think about, or to share among threads.
pub(crate) const SMALL_WORK: f64 = 3e5;
/// An iteration up to this size is guessed from the one before, and a larger one is sampled.
pub(super) const GUESSED_UP_TO: f64 = SMALL_WORK / 4.0;
/// Iterations below the last one only show progress, so they get this share of the work so far.
pub(super) const INCIDENTAL_SHARE: f64 = 0.06;
/// Boards of up to so many cells are mostly proved by such iterations, in milliseconds.
pub(super) const QUICK_CELLS: usize = 16;
/// The share of the time left that one such iteration may take, on those boards and on others.
pub(super) const INCIDENTAL_TIME_QUICK: f64 = 0.3;
pub(super) const INCIDENTAL_TIME: f64 = 0.03;
/// Such a board first gets a best-first search of up to this much work, and this share of its time.
/// Past this work, touching fresh memory costs more than IDA* loses by making nodes again.
pub(super) const BEST_FIRST_WORK: f64 = 4e4;
pub(super) const BEST_FIRST_TIME: f64 = 0.45;
/// Leaving out one first move shrinks its tree as much as so many more moves of heuristic would.
pub(crate) const FUTILE_MOVE_WORTH: f64 = 0.75;
/// A guess can be far out. An iteration that was taken as cheap is given up at this many times it.
pub(super) const OVERRUN: f64 = 10.0;
/// So is a weighted iteration of up to this cost, since only running it shows that it needs better tables.
pub(super) const WEIGHTED_TRIES_UP_TO: f64 = 1e7;
/// Its stacks get no more than this. They grow so large only on the largest boards.
pub(crate) const CHEAP_ITERATION_BYTES: u64 = 32 << 20;

// Samples

pub(crate) const MIN_SAMPLE_WIDTH: usize = 32;
pub(super) const MAX_SAMPLE_WIDTH: usize = 8000;
/// A sample is one node wide for so many nodes of the tree.
pub(super) const NODES_PER_SAMPLE_WIDTH: f64 = 3000.0;
/// One that only steers is at most this many times the square root of those nodes wide.
pub(super) const SAMPLE_WIDTH_PER_ROOT: f64 = 0.1;
/// A sample is taken again if it can be this many times wider.
pub(super) const SAMPLE_REFINEMENT: usize = 3;
/// A larger tree is out of reach, whatever a finer sample would say.
pub(super) const REFINED_UP_TO: f64 = 1e18;
/// One that would take this many times the time left needs only a rough sample.
pub(super) const FAR_OFF: f64 = 100.0;
/// The most that one sample takes, of the work so far and of the time left.
pub(super) const SAMPLE_SHARE: f64 = 0.08;
pub(super) const SAMPLE_TIME: f64 = 0.02;

/// A two-way search gains little on a smaller tree, and a narrower sample cannot price it.
pub(crate) const SPLIT_FROM: f64 = 1e7;
pub(crate) const MIN_SPLIT_WIDTH: usize = 200;

// Beams

/// Of the last iteration's cost.
pub(super) const BEAM_SHARE: f64 = 0.05;
/// The same where a solution need not be the shortest. It is then seldom that, so beams gain more.
pub(super) const BEAM_SHARE_WITHIN: f64 = 0.4;
/// Where a proof is shared out, beams get at least this much, and more only up to two shares of it.
pub(super) const SHARED_BEAMS: f64 = 3e7;
/// If none can be wider, the best solution is tried once their work is this many times what it was at their last gain.
pub(super) const SETTLED: f64 = 1.5;
/// On larger boards, the *huge* ones, no beam on a heuristic does better than reduction.
pub(super) const MAX_HEURISTIC_BEAM_CELLS: usize = 400;
/// A beam on a huge board ends with most of a reduction, so it needs the time of several.
pub(super) const HUGE_BEAM_FROM_REDUCTIONS: f64 = 3.0;
/// With no time limit it gets one beam each way.
pub(super) const MAX_HUGE_BEAMS: u64 = 2;
/// From this size on, the learned guess ranks better than the default tables do.
pub(crate) const LEARNED_FROM_CELLS: usize = 25;
/// In the multi-tile metric, or where only some tiles matter, it is used from this size on.
pub(crate) const LEARNED_VARIANTS_FROM_CELLS: usize = 10;
pub(super) const FIRST_WIDTH: f64 = 100.0;
/// The share of the time left that the first beam may take.
pub(super) const FIRST_BEAM_TIME: f64 = 0.03;
/// A first beam that would have to be narrower says too little, and is left out.
pub(super) const MIN_FIRST_WIDTH: f64 = 4.0;
/// Each beam is this much wider than the last, if beams take turns in two directions, and if not.
pub(super) const WIDENING_BOTH_WAYS: f64 = 1.8;
pub(super) const WIDENING_ONE_WAY: f64 = 3.0;
/// A beam must be this much wider than the last in its direction to be worth running.
pub(super) const MIN_WIDENING: f64 = 1.2;
/// After better tables, beams start again at this share of their width.
pub(super) const WIDTH_AFTER_NEW_TABLES: f64 = 0.125;
/// With time for fewer than so many of the next beam, the last beams take all that is left.
pub(super) const LAST_BEAMS_FROM: f64 = 12.0;
/// The share of the time left that they aim to fill.
pub(crate) const BEAM_FILL: f64 = 0.96;
/// With this much time they are two, one each way.
pub(super) const TWO_LAST_BEAMS_FROM: f64 = 10.0 * SMALL_WORK;
/// From this size on, luck plays so large a part that two beams, one each way, beat one of twice
/// their width.
pub(super) const ERRATIC_CELLS: usize = 64;
/// That holds unless they are so narrow that they get lost: under this width for each cell.
pub(super) const ERRATIC_MIN_WIDTH: f64 = 0.1;
/// On smaller boards it holds from this width on, where more width mends few of the guess's errors.
pub(super) const TWO_WIDE_BEAMS_FROM: f64 = 2000.0;
/// A beam that has to fill its time may get this much wider than was foreseen.
pub(super) const TIMED_HEADROOM: f64 = 50.0;
/// A beam of up to this cost is too narrow for a second thread.
pub(super) const SMALL_BEAM: f64 = 4e4;
/// Under a limit of this much work, on a board of up to so many cells, beams may stop gaining. Then the
/// time goes to the lower bound.
pub(super) const WATCHED_FROM: f64 = 1e8;
pub(super) const WATCHED_CELLS: usize = 25;
/// They have stopped once their work is this many times what it was at their last gain, or else this share
/// of the time.
pub(super) const PATIENCE: f64 = 10.0;
pub(super) const PATIENCE_TIME: f64 = 0.1;
/// Reductions of a huge board that gets no beam: with a time limit, and with none.
pub(super) const MAX_REDUCTIONS_TIMED: u64 = 10_000;
pub(super) const MAX_REDUCTIONS: u64 = 8;

// Planning

/// Of the last iteration's cost. The first round cuts the tree to a quarter or so, and each later
/// one by a few percent.
pub(super) const FIRST_PLAN_SHARE: f64 = 0.3;
pub(super) const PLAN_SHARE: f64 = 0.03;
/// The share of the time left that one round may take.
pub(super) const PLAN_TIME: f64 = 0.125;
/// A plan may bring into reach an iteration of this many times the time left.
pub(super) const PLAN_GAIN: f64 = 4.0;
/// Plans for a bound that beams have yet to settle cost at most this many times those beams.
pub(super) const PLANS_PER_BEAMS: f64 = 3.0;
pub(super) const FIRST_PLAN_WIDTH: usize = 40;
pub(super) const MAX_PLAN_WIDTH: usize = 2560;
pub(super) const MAX_PLAN_ROUNDS: u32 = 9;
/// A direction is planned further while its tree is at most this many times the other's.
pub(crate) const CONTENDER: f64 = 2.5;
/// The same against a two-way search, which uses both.
pub(crate) const TWO_WAY_CONTENDER: f64 = 20.0;
/// A new plan is kept unless a sample makes its tree this many times the old one's.
pub(crate) const PLAN_TOLERANCE: f64 = 1.05;

// Deep boards

/// A board is far if its tiles' steps are so many standard deviations above a random board's.
pub(super) const DEEP_DEVIATIONS: f64 = 2.7;
/// The most that a trial of the axes takes, of the work done and foreseen, and of the time left.
pub(super) const AXES_TRIAL_SHARE: f64 = 0.15;
pub(super) const AXES_TRIAL_TIME: f64 = 0.05;
/// Other tables of up to this share of their price are got before theirs.
pub(super) const BEFORE_AXES: f64 = 0.3;
/// The share of the memory left that their tables may take while they are built.
pub(crate) const AXES_MEMORY: f64 = 0.8;

// Tables and automata

/// Boards this easy are solved in about the time it takes to find a table's value for the root.
pub(crate) const NEEDS_NO_TABLE: f64 = 1000.0;
/// A few boards say little about the many that are waiting. Each speaks for this many.
pub(super) const WAITING_PER_SEEN: usize = 8;
/// Beams need this much work before their best solution says anything about the optimum, and this
/// many times more once the next tables are the whole library.
pub(super) const FAIR_BEAMS: f64 = SMALL_WORK;
pub(super) const FAIR_BEAMS_FOR_LIBRARY: f64 = 4.0;
/// Wider beams, and then better tables, may bring a proof into reach that now looks this many times
/// longer than the time left.
pub(super) const BEAM_GAIN: f64 = 1e3;
pub(super) const TABLE_GAIN: f64 = 1e3;
/// The share of a board's time left that a load may take.
pub(super) const LOAD_TIME: f64 = 1.0 / 3.0;
/// What serves many boards is put on no board's clock, up to this share of the others' limits.
pub(super) const SHARED_TIME: f64 = 0.25;
/// The share of a total time that getting tables may take.
pub(super) const TOTAL_TIME_FOR_TABLES: f64 = 0.55;
/// The share of the memory that `auto` gives to its default tables, to them with the library, and to
/// all those with larger tables.
pub(crate) const TABLE_MEMORY: f64 = 0.95;
pub(crate) const LIBRARY_MEMORY: f64 = 0.7;
pub(crate) const LARGE_TABLES_MEMORY: f64 = 0.9;
/// The memory from which the library leaves room for tables of larger groups, and how many of those are
/// loaded at a time.
pub(crate) const MIN_ROOM_FOR_LARGE_TABLES: u64 = 5_000_000_000;
pub(crate) const LARGE_TABLES_AT_A_TIME: usize = 8;
/// Tables that only add to a library must cost less than this share of the work.
pub(super) const SLIGHT_TABLES_SHARE: f64 = 0.15;
/// So many of a listed library's tables do most of its good, and are built before the rest.
pub(crate) const FIRST_LIBRARY_TABLES: usize = 64;
/// The most compact partitions of a library that serve until a board is planned.
pub(crate) const UNPLANNED_PARTITIONS: usize = 4;
/// Tables that would only raise the lower bound get this share of the memory that beams could use.
pub(super) const INCIDENTAL_MEMORY: f64 = 0.2;
/// The most work that easy boards count towards a longer automaton. Their trees are too shallow for
/// the longest ones to help.
pub(super) const BATCH_AUTOMATON: f64 = 2e7;

/// Gathering tables into huge pages pays before an iteration of a node for so many of their bytes.
pub(crate) const BYTES_PER_NODE_TO_GATHER: f64 = 100.0;

// Whole calls

/// With no limit, so many boards for each thread look for solutions and make their plans side by side.
pub(crate) const OVERLAPPED_PER_THREAD: usize = 2;
/// That holds for steps of up to this cost, if each thread can have this much memory.
pub(super) const OVERLAPPED_WORK: f64 = 2e7;
pub(crate) const OVERLAPPED_BYTES: u64 = 256 << 20;
/// With no limit, every board that fits in a square of this side is proved. In the multi-tile metric, or
/// where only some tiles matter, so is every board of so many cells.
pub(super) const PROVED_SIDE: usize = 5;
pub(super) const PROVED_CELLS: usize = 16;
/// As many as four alike tiles have.
pub(crate) const PROVED_ASSIGNMENTS: f64 = 12.0;
/// The time for a board that does not fit in 5x5, if no limit is given and its proof would take
/// more than [`REACH`] nodes.
pub(crate) const DEFAULT_LIMIT: Duration = Duration::from_secs(1);
pub(super) const REACH: f64 = 5e9;
/// The work that goes into an estimate, or into a first look at a board of a job: a few seconds.
pub(crate) const ESTIMATE_EFFORT: f64 = 5e7;
/// The largest proof that a job shares out. Ten thousand cores would take a month over it.
pub(crate) const MAX_JOB_NODES: f64 = 2e17;
/// Work is saved this often, or less often where hashing its tables would take more than this share.
pub(crate) const SAVE_EVERY: Duration = Duration::from_secs(1);
pub(crate) const HASHING_SHARE: f64 = 0.05;
/// The share of a total time that is used, which leaves room to write the results.
pub(crate) const TOTAL_TIME_FILL: f64 = 0.98;
/// The share of a total time that goes into a first turn for every board.
pub(crate) const FIRST_TURNS: f64 = 0.15;
/// A shorter turn achieves nothing.
pub(crate) const MIN_TURN: Duration = Duration::from_millis(3);
/// Turns are in proportion to the gap between a board's bounds, plus this for the sake of a proof.
pub(crate) const PROOF_WORTH_MOVES: u32 = 10;
