//! The number of boards at every distance.

use bytesize::ByteSize;

use super::Call;
use crate::{
    Board, Error, Event, Goal, Metric, Puzzle, Result, Setting, Size,
    error::message,
    kernel::{Automaton, Ties},
    puzzle::MAX_SET_CELLS,
    resources::PROGRAM_BYTES,
    search::census::{Counted, MAX_DEPTH, PATH_BYTES, Paths},
    table::projection::{self, Colouring, ProjectionKey},
};

/// The lengths of the move strings that a census by paths knows. The longer takes so much memory, and pays
/// from so many paths on.
const SHORT_AUTOMATON: usize = 8;
const LONG_AUTOMATON: usize = 14;
const LONG_AUTOMATON_BYTES: u64 = 600_000_000;
const LONG_FROM: f64 = 3e7;
/// More paths would take two cores a week.
const MAX_PATHS: f64 = 1e13;
/// Each pass walks all paths again. So many are worth it to stay within this much memory.
const THRIFTY_PASSES: f64 = 4.0;
const THRIFTY_BYTES: f64 = 5e9;
/// No more are worth waiting for.
const MAX_PASSES: f64 = 2000.0;
/// The share of the memory that the paths may fill.
const PATHS_MEMORY: f64 = 0.8;

/// How far the solvable boards of one size are from a goal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Census {
    /// The number of boards at each distance, from 0 on.
    pub counts: Vec<u64>,
    /// Up to 100 of the farthest boards.
    pub deepest: Vec<Board>,
}

impl Call<'_> {
    /// Counts the boards at every distance, by breadth-first search on all threads. That takes half a
    /// byte of memory for each solvable board, and a size that does not fit is refused at once. Under
    /// colours, boards that look alike count as one.
    ///
    /// ```
    /// use tilebase::{Goal, Options, Request, Solver};
    ///
    /// let mut solver = Solver::new(Options::new())?;
    /// let census = solver.call(&Request::new())?.census("3x3".parse()?, &Goal::Last)?;
    /// assert_eq!((census.counts.len() - 1, census.deepest.len()), (31, 2));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn census(&mut self, size: Size, goal: &Goal) -> Result<Census> {
        let solved = &self.counted(size, goal)?;
        self.count_all(solved, self.exact_colouring(solved)?, u32::MAX)
    }

    /// Counts the boards at each distance up to `depth`, for any size. It keeps within the memory limit,
    /// and takes longer if that is tight. A depth that would take too long is refused at once.
    ///
    /// ```
    /// use tilebase::{Goal, Options, Request, Solver};
    ///
    /// let mut solver = Solver::new(Options::new())?;
    /// let census = solver.call(&Request::new())?.census_to("9x9".parse()?, &Goal::Last, 3)?;
    /// assert_eq!(census.counts, [1, 2, 4, 10]);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn census_to(&mut self, size: Size, goal: &Goal, depth: u32) -> Result<Census> {
        let solved = &self.counted(size, goal)?;
        let (monitor, whole) = (self.monitor(), self.exact_colouring(solved).ok());
        let memory = self.solver.store().memory.saturating_sub(PROGRAM_BYTES);
        let automaton = |length: usize| {
            let automaton = self
                .solver
                .install(|| Automaton::new(size, length, Ties::KeepFirst, &monitor.stop()));
            automaton.ok_or(Error::Interrupted)
        };
        let (short, long);
        short = automaton(SHORT_AUTOMATON)?;
        let mut paths = Paths::new(solved.goal_set(), &short);

        // A small board has more paths than boards, from some depth on.
        let room = PATHS_MEMORY * memory as f64;
        let most =
            whole.map_or(MAX_PATHS, |own| own.entries()).min(MAX_PASSES * room / PATH_BYTES as f64);
        let Some(mut lengths) =
            (depth <= MAX_DEPTH).then(|| paths.by_length(depth, most)).flatten()
        else {
            let cause =
                format!("a census of {size} to depth {depth} would take too long, or more memory");
            return self.count_all(
                solved,
                whole.ok_or(Error::Value(Setting::new("depth"), cause.into()))?,
                depth,
            );
        };
        if solved.metric() == Metric::Single
            && memory >= LONG_AUTOMATON_BYTES
            && lengths.iter().sum::<f64>() > LONG_FROM
        {
            long = automaton(LONG_AUTOMATON)?;
            paths = Paths::new(solved.goal_set(), &long);
            lengths = paths.by_length(depth, most).expect("it allows fewer paths");
        }
        let bytes = PATH_BYTES as f64 * lengths.iter().sum::<f64>();
        let passes = (bytes / THRIFTY_BYTES).min(THRIFTY_PASSES).max(bytes / room).ceil() as usize;
        let progress = |done: f64| monitor.report(Event::Counting { done });
        let counted =
            self.solver.install(|| paths.count(&lengths, passes, &monitor.stop(), progress));
        monitor.report(Event::SearchEnded);
        let Counted { counts, deepest } = counted.ok_or(Error::Interrupted)?;
        let board = |colours: &Vec<u16>| {
            let blank =
                colours.iter().position(|&own| usize::from(own) == solved.goal_set().blank_home);
            solved.goal_set().board_of(
                solved.target(),
                colours,
                blank.expect("every board has a blank"),
            )
        };
        Ok(Census { counts, deepest: deepest.iter().map(board).collect() })
    }

    fn counted(&self, size: Size, goal: &Goal) -> Result<Puzzle> {
        self.request.check_for("a census", &["metric", "colours"])?;
        self.request.apply(Puzzle::solved(size, goal)?)
    }

    /// By a search of all boards, which ends at `depth`.
    fn count_all(&self, solved: &Puzzle, colouring: Colouring, depth: u32) -> Result<Census> {
        let (monitor, key) = (self.monitor(), ProjectionKey { colouring, metric: solved.metric() });
        let progress = |done: f64| monitor.report(Event::Counting { done });
        let levels = self
            .solver
            .install(|| projection::breadth_first(key, depth, &monitor.stop(), progress));
        monitor.report(Event::SearchEnded);
        let refused = |cause| Error::usage(format!("the system refused the memory: {cause}"));
        let levels = levels.map_err(refused)?.ok_or(Error::Interrupted)?;
        let deepest = levels.deepest.iter().map(|own| board_of(solved, &colouring, own));
        Ok(Census { deepest: deepest.collect(), counts: levels.counts })
    }

    /// One whose arrangements are the solvable boards, one for one. All tiles of a line can look alike,
    /// since they keep their order. Elsewhere two can, since only one of their orders is solvable.
    fn exact_colouring(&self, solved: &Puzzle) -> Result<Colouring> {
        let (goal, colours) = (solved.target(), solved.goal_set());
        let (size, available) =
            (goal.size(), self.solver.store().memory.saturating_sub(PROGRAM_BYTES));
        let label = |cell: usize| match usize::from(goal.tiles()[cell]) {
            tile if size.is_line() || tile == 0 => tile.min(1),
            _ if !colours.is_whole() => 1 + colours.colour(cell),
            2 => 1,
            tile => tile,
        };
        let colouring = (size.cells() <= MAX_SET_CELLS).then(|| Colouring::new(size, label));
        let colouring = colouring.filter(|colouring| colouring.entries() <= Colouring::MAX_ENTRIES);
        let needed = match colouring.map(|own| (own, projection::build_bytes(&own))) {
            Some((colouring, bytes)) if bytes <= available => return Ok(colouring),
            Some((_, bytes)) => ByteSize(bytes).display().si().to_string(),
            None => {
                let orders = |count: usize| (2..=count).map(|n| (n as f64).log10()).sum::<f64>();
                let alike: f64 = colours.classes().iter().map(|own| orders(own.len())).sum();
                let digits = orders(size.cells()) - alike.max(orders(2)) - 2f64.log10();
                format!("{:.1}e{} bytes", 10f64.powf(digits.fract()), digits.trunc())
            }
        };
        let available = ByteSize(available).display().si();
        Err(Error::Usage(message![
            format!(
                "a census of {size} needs {needed} of memory, and only {available} is available; "
            ),
            Setting::new("depth"),
            " counts the nearer boards"
        ]))
    }
}

/// The board that an arrangement of colours stands for. `None` is the blank.
fn board_of(solved: &Puzzle, colouring: &Colouring, arrangement: &[Option<u8>]) -> Board {
    let colours = colouring.colours();
    let first_home = |colour: &Option<u8>| {
        let home = colours.iter().position(|&own| own == colour.unwrap_or(0));
        home.expect("each colour has a home") as u16
    };
    let blank = arrangement.iter().position(Option::is_none).expect("every board has a blank");
    let alike = solved.goal_set().coloured(|home| colours[home]);
    alike.board_of(solved.target(), &Vec::from_iter(arrangement.iter().map(first_home)), blank)
}
