//! A heuristic that the caller brings. It may overestimate, so no bound ever rests on it.

use std::{
    fmt,
    sync::{Arc, Mutex},
};

use crate::{Board, Error, Result, Size};

/// A larger value counts as this. No board is so far from its goal.
const MAX_VALUE: f64 = 1e6;

/// Your own guess at how many moves boards need. [`Heuristic::custom`](crate::Heuristic::custom) makes a
/// heuristic of it, for `astar`, `ida`, `beam`, `textbook` and comparisons.
///
/// It is not trusted: it never raises a lower bound, and so never makes a result optimal.
///
/// ```
/// use tilebase::{Algorithm, CustomError, CustomHeuristic, Goal, Heuristic, Options, Puzzle};
/// use tilebase::{Request, Size, Solver, Status};
///
/// struct Misplaced;
///
/// impl CustomHeuristic for Misplaced {
///     fn values(&self, size: Size, boards: &[u16], values: &mut [f64]) -> Result<(), CustomError> {
///         for (board, value) in boards.chunks(size.cells()).zip(values) {
///             *value = board.iter().zip(1..).filter(|&(&tile, home)| tile != 0 && tile != home).count() as f64;
///         }
///         Ok(())
///     }
/// }
///
/// let request = Request::new().algorithm(Algorithm::AStar).heuristic(Heuristic::custom("mine", Misplaced));
/// let puzzle = Puzzle::new("1 2 3/5 0 6/7 8 4".parse()?, Goal::Last)?;
/// let solution = Solver::new(Options::new())?.call(&request)?.solve(&puzzle)?;
/// assert_eq!((solution.length(), solution.status), (Some(12), Status::Solved));
/// # Ok::<(), tilebase::Error>(())
/// ```
pub trait CustomHeuristic: Send + Sync {
    /// Gives a finite value for each board. `boards` has the tiles of one after another, row by row, with
    /// 0 for the blank. Several threads may call it at once. An error ends the call as [`Error::Custom`].
    fn values(&self, size: Size, boards: &[u16], values: &mut [f64]) -> Result<(), CustomError>;
}

/// Any error of a [`CustomHeuristic`].
pub type CustomError = Box<dyn std::error::Error + Send + Sync>;

/// It equals only its clones.
#[derive(Clone)]
pub(crate) struct Function {
    pub name: String,
    pub code: Arc<dyn CustomHeuristic>,
}

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.code, &other.code)
    }
}

impl Eq for Function {}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

/// A function at work for one goal.
pub(crate) struct Custom {
    pub function: Function,
    pub goal: Board,
    /// Searches cannot fail, so its first error waits here. From then on it is not called.
    failure: Mutex<Option<Error>>,
}

impl Custom {
    pub fn new(function: Function, goal: Board) -> Self {
        Self { function, goal, failure: Mutex::default() }
    }

    /// What it says of some boards, each given by the home of what stands on every cell. `None` once it has
    /// failed.
    pub fn values<'a>(&self, boards: impl ExactSizeIterator<Item = &'a [u16]>) -> Option<Vec<f64>> {
        let failure = || self.failure.lock().expect("not poisoned");
        let (size, mut values) = (self.goal.size(), vec![f64::NAN; boards.len()]);
        let mut tiles = Vec::with_capacity(boards.len() * size.cells());
        boards.for_each(|homes| {
            tiles.extend(homes.iter().map(|&home| self.goal.tiles()[usize::from(home)]))
        });
        if self.has_failed() || values.is_empty() {
            return values.is_empty().then_some(values);
        }
        let error = match self.function.code.values(size, &tiles, &mut values) {
            Err(cause) => Error::Custom(cause),
            Ok(()) => {
                let Some(nth) = values.iter().position(|value| !value.is_finite()) else {
                    return Some(values);
                };
                let board = Board::new(size, tiles[nth * size.cells()..][..size.cells()].into())
                    .expect("it is one");
                let (name, value) = (&self.function.name, values[nth]);
                Error::usage(format!(
                    "the heuristic `{name}` gave {value} for {board}, which is no finite number"
                ))
            }
        };
        failure().get_or_insert(error);
        None
    }

    /// A value as searches take it: zero for the goal, and at least one for any other board.
    pub fn for_search(value: f64, homes: &[u16]) -> f64 {
        if homes.is_sorted() { 0.0 } else { value.clamp(1.0, MAX_VALUE) }
    }

    /// The same in whole moves, for one board. It is zero once the function has failed.
    pub fn moves(&self, homes: &[u16]) -> u32 {
        self.values([homes].into_iter())
            .map_or(0, |values| Self::for_search(values[0], homes).ceil() as u32)
    }

    /// Whatever a search has given since then means nothing.
    pub fn has_failed(&self) -> bool {
        self.failure.lock().expect("not poisoned").is_some()
    }

    /// Fails if the function has. Only the first to ask gets the function's own error.
    pub fn check(&self) -> Result<()> {
        let mut failure = self.failure.lock().expect("not poisoned");
        let repeated =
            || Error::usage(format!("the heuristic `{}` has failed", self.function.name));
        failure.as_mut().map_or(Ok(()), |error| Err(std::mem::replace(error, repeated())))
    }
}
