//! The first round: each board is taken as far as its one large iteration.

use super::{
    Job,
    round::{Manifest, Task},
};
use crate::{
    Algorithm, Entry, Error, Puzzle, Result, Solver,
    solver::{
        attempt::{Attempt, Step},
        saved::{identity::Identity, plan::Plan, sealed, standing::Standing},
        workshop::Workshop,
    },
};

/// The work after which a board's proof is judged, and the largest proof that is shared out: ten
/// thousand cores would take a month over it.
const FIRST_LOOK: f64 = 5e7;
const MAX_NODES: f64 = 2e17;

impl Job {
    /// Plans the proofs of some boards, and deals them into shares of about equal cost. The easiest
    /// are answered at once. If the folder holds this very job already, it is left as it is.
    ///
    /// The solver's heuristic counts. It must have the default algorithm and no time limit.
    pub fn split(&self, solver: &mut Solver, entries: &[Entry], shares: usize) -> Result<()> {
        let options = &solver.shop.options;
        if !(1..=Self::MAX_SHARES).contains(&shares) {
            return Err(Error::Usage(format!("ask for 1 to {} shares", Self::MAX_SHARES)));
        }
        if options.algorithm != Algorithm::Auto
            || options.time_limit.or(options.total_time).is_some()
        {
            return Err(Error::Usage("a job takes no algorithm and no time limit".to_owned()));
        }
        let (identity, _lock) =
            (Identity::new(entries.iter().map(Ok), options)?, sealed::lock(&self.folder)?);
        if let Some((saved, _)) = sealed::read::<Manifest>(&Manifest::path(&self.folder))? {
            identity.must_equal(&saved.identity, &self.folder)?;
            let other =
                format!("{} holds this job in {} shares", self.folder.display(), saved.shares);
            return if saved.shares == shares { Ok(()) } else { Err(Error::Usage(other)) };
        }
        let Solver { pool, shop, .. } = solver;
        let task = |(index, entry): (usize, &Entry)| {
            let (standing, plan) = match entry.puzzle.is_solvable() {
                true => prepare(shop, &entry.puzzle, index, entries.len() - index - 1, shares)?,
                false => Default::default(),
            };
            Ok(Task::new(entry, standing, plan))
        };
        let boards =
            pool.install(|| entries.iter().enumerate().map(task).collect::<Result<_>>())?;
        Manifest { identity, round: 1, shares, boards }.deal_and_write(&self.folder)
    }
}

fn prepare(
    shop: &mut Workshop,
    puzzle: &Puzzle,
    index: usize,
    waiting: usize,
    shares: usize,
) -> Result<(Standing, Option<Plan>)> {
    let mut attempt = Attempt::new(puzzle, shop.clock(None));
    attempt.processes = shares;
    let out_of_reach = || {
        Error::Usage(format!("the proof for board {} is out of reach of any cluster", index + 1))
    };
    let mut large_bound = None;
    for effort in [FIRST_LOOK, f64::INFINITY] {
        attempt.run(shop, waiting, |attempt, step| {
            large_bound = match step {
                Step::Iterate { bound, cost } if !attempt.is_incidental(cost) => Some(bound),
                _ => None,
            };
            large_bound.is_none() && attempt.spent + step.cost() <= effort
        })?;
        shop.options.monitor.check()?;
        if attempt.gap() > 0 && attempt.proof_cost(shop) > MAX_NODES {
            return Err(out_of_reach());
        }
    }
    let mut plan = None;
    if attempt.gap() > 0 {
        let (planned, top) = Plan::new(&mut attempt, shop, large_bound.ok_or_else(out_of_reach)?)?;
        attempt.counts += top;
        plan = Some(planned);
    }
    let Attempt { lower, best, counts, clock, .. } = attempt;
    Ok((Standing::new(lower, best.as_deref(), counts, clock.seconds()), plan))
}
