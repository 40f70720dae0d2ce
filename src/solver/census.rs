//! The number of boards at every distance.

use bytesize::ByteSize;

use super::Call;
use crate::{
    Board, Error, Event, Goal, Puzzle, Result, Size,
    puzzle::MAX_SET_CELLS,
    resources::PROGRAM_BYTES,
    table::projection::{self, Colouring, ProjectionKey},
};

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
    /// byte of memory for each solvable board, and a size that does not fit is refused at once.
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
        self.request.check_for("a census", &["metric"])?;
        let (goal, metric) = (goal.board(size)?, self.request.metric.unwrap_or_default());
        let colouring = self.exact_colouring(&goal)?;
        let (monitor, key) = (self.monitor(), ProjectionKey { colouring, metric });
        let progress = |done: f64| monitor.report(Event::Counting { done });
        let levels =
            self.solver.install(|| projection::breadth_first(key, &monitor.stop(), progress));
        monitor.report(Event::SearchEnded);
        let refused = |cause| Error::usage(format!("the system refused the memory: {cause}"));
        let levels = levels.map_err(refused)?.ok_or(Error::Interrupted)?;
        let deepest = levels.deepest.iter().map(|colours| solvable(&goal, &colouring, colours));
        Ok(Census { deepest: deepest.collect::<Result<_>>()?, counts: levels.counts })
    }

    /// One whose arrangements are the solvable boards, one for one. All tiles of a line can look alike,
    /// since they keep their order. Elsewhere two can, since only one of their orders is solvable.
    fn exact_colouring(&self, goal: &Board) -> Result<Colouring> {
        let (size, available) =
            (goal.size(), self.solver.store().memory.saturating_sub(PROGRAM_BYTES));
        let label = |cell: usize| match usize::from(goal.tiles()[cell]) {
            tile if size.is_line() => tile.min(1),
            2 => 1,
            tile => tile,
        };
        let colouring = (size.cells() <= MAX_SET_CELLS).then(|| Colouring::new(size, label));
        let colouring = colouring.filter(|colouring| colouring.entries() <= Colouring::MAX_ENTRIES);
        let needed = match colouring.map(|own| (own, projection::build_bytes(&own))) {
            Some((colouring, bytes)) if bytes <= available => return Ok(colouring),
            Some((_, bytes)) => ByteSize(bytes).display().si().to_string(),
            None => {
                let digits =
                    (3..=size.cells()).map(|n| (n as f64).log10()).sum::<f64>() - 2f64.log10();
                format!("{:.1}e{} bytes", 10f64.powf(digits.fract()), digits.trunc())
            }
        };
        let available = ByteSize(available).display().si();
        Err(Error::usage(format!(
            "a census of {size} needs {needed} of memory, and only {available} is available"
        )))
    }
}

/// The solvable board that has these colours on its cells.
fn solvable(goal: &Board, colouring: &Colouring, colours: &[Option<u8>]) -> Result<Board> {
    let mut left: Vec<_> = colouring.colours().iter().zip(goal.tiles()).collect();
    let mut take = |colour: &Option<u8>| {
        let nth = left.iter().position(|&(&own, _)| own == colour.unwrap_or(0));
        *left.remove(nth.expect("each tile has a cell")).1
    };
    let mut tiles: Vec<_> = colours.iter().map(&mut take).collect();
    if !Puzzle::new(Board::new(goal.size(), tiles.clone())?, Goal::Board(goal.clone()))?
        .is_solvable()
    {
        tiles.iter_mut().filter(|tile| matches!(tile, 1 | 2)).for_each(|tile| *tile = 3 - *tile);
    }
    Ok(Board::new(goal.size(), tiles)?)
}
