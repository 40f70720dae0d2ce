//! IDA* as Korf (1985) counts it, so that published tables can be repeated: one thread, the order U, L,
//! R, D, no pruning but of the move back, and an end at the first solution.

use crate::{
    heuristic::Cursor,
    kernel::Counts,
    puzzle::Move,
    search::Run,
    system::{Instant, Stop},
};

/// Nodes between two looks at the clock.
const PULSE: u64 = 1 << 12;

enum Ending {
    Found(Vec<Move>),
    /// With the least cost that was over the bound.
    Exhausted(u32),
    Stopped,
}

pub(crate) fn textbook(mut cursor: Cursor<'_>, stop: &Stop) -> Run {
    let (mut run, mut bound) = (Run::new(cursor.position().clone()), cursor.value());
    loop {
        run.lower_bound = if cursor.is_trusted() { bound } else { 0 };
        // The start board counts once, and not in every iteration.
        let mut counts =
            Counts { generated: run.iterations.is_empty().into(), ..Counts::default() };
        let started = Instant::now();
        let ending = iteration(&mut cursor, bound, &mut counts, stop);
        run.note_iteration(bound, counts, started, matches!(ending, Ending::Exhausted(_)));
        match ending {
            Ending::Found(moves) => return Run { moves: Some(moves), ..run },
            Ending::Exhausted(next) => bound = next,
            Ending::Stopped => return run,
        }
    }
}

fn iteration(cursor: &mut Cursor<'_>, bound: u32, counts: &mut Counts, stop: &Stop) -> Ending {
    // `tried` counts the moves of the board at the end of the path.
    let (mut path, mut tried, mut next_bound) = (Vec::<Move>::new(), 0, u32::MAX);
    while cursor.value() > 0 {
        if tried == 0 {
            if counts.expanded.is_multiple_of(PULSE) && stop.is_due() || !stop.take_nodes(1) {
                return Ending::Stopped;
            }
            counts.expanded += 1;
        }
        if let Some(&direction) = Move::ALL.get(tried) {
            tried += 1;
            if path.last() == Some(&direction.opposite()) || !cursor.slide(direction) {
                continue;
            }
            path.push(direction);
            counts.generated += 1;
            let cost = path.len() as u32 + cursor.value();
            if cost <= bound {
                tried = 0;
                continue;
            }
            next_bound = next_bound.min(cost);
        }
        let Some(last) = path.pop() else { return Ending::Exhausted(next_bound) };
        cursor.slide(last.opposite());
        tried = last as usize + 1;
    }
    Ending::Found(path)
}
