//! A fixed workload, to tell changes of speed from changes of behaviour.

use std::{ops::ControlFlow, sync::Arc};

use rayon::prelude::*;

use super::Solver;
use crate::{
    Error, Goal, Puzzle, RandomBoards, Result, Size,
    engine::with_tables,
    heuristic::{Additive, preset},
    kernel::{Automaton, Counts, Ties},
    search::{
        ida::{Granularity, Limits},
        sample::Sampling,
    },
    system::{Instant, memory},
};

const BOARDS: usize = 8;
/// Each board gets the iteration this many moves above its heuristic.
const SPARE_MOVES: u32 = 10;

/// The result of [`Solver::bench`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bench {
    /// The signature: it depends on neither the machine nor the number of threads.
    pub expanded: u64,
    /// Table entries read.
    pub lookups: u64,
    /// The time of the searches alone.
    pub seconds: f64,
    /// What this machine's memory allows: independent, prefetched reads a second, at random
    /// places in 2 GB of huge pages.
    pub random_reads_per_second: f64,
}

impl Solver {
    /// Runs one whole IDA* iteration on each of some seeded 5x5 boards, with the default tables.
    pub fn bench(&mut self) -> Result<Bench> {
        let machine = &self.resources.machine;
        self.install(|| {
            let (size, stop) = (Size::new(5, 5)?, self.monitor().stop());
            let scheme =
                preset::named("5x5").expect("a preset").scheme(&Goal::Last.board(size)?)?;
            let heuristic = Arc::new(Additive::open(scheme, &machine.store, Default::default())?);
            let automaton =
                &Automaton::new(size, 12, Ties::KeepFirst, &stop).ok_or(Error::Interrupted)?;
            let (mut counts, mut seconds) = (Counts::default(), 0.0);
            for board in RandomBoards::new(size, &Goal::Last, 1)?.take(BOARDS) {
                let engine = with_tables(
                    &heuristic,
                    &Puzzle::new(board, Goal::Last)?.position(),
                    machine.simd,
                )?;
                let bound = engine.root_value() + SPARE_MOVES;
                let expected = engine
                    .sample(&Sampling {
                        left_out: 0,
                        automaton,
                        bound,
                        width: 100,
                        seed: 0,
                        stop: &stop,
                    })
                    .size;
                let granularity = Granularity::new(expected, engine.node_bytes(), u64::MAX);
                let limits = Limits { threads: machine.threads, ..Limits::new(&stop) };
                let start = Instant::now();
                let units = engine.units(engine.rules(automaton, bound), expected, granularity);
                counts += units.search_all(&limits, &|_| ControlFlow::Continue(())).counts;
                seconds += start.elapsed().as_secs_f64();
            }
            self.monitor().check()?;
            drop(heuristic);
            let random_reads_per_second =
                random_reads(machine.store.memory.min(2 << 30), machine.threads)?;
            Ok(Bench {
                expanded: counts.expanded,
                lookups: counts.lookups,
                seconds,
                random_reads_per_second,
            })
        })
    }
}

fn random_reads(bytes: u64, threads: usize) -> Result<f64> {
    const BATCH: usize = 256;
    const BATCHES: usize = 50_000;
    let field = memory::zeroed(1 << bytes.max(1).ilog2());
    let mut field =
        field.map_err(|cause| Error::usage(format!("no memory to measure: {cause}")))?;
    field.par_chunks_mut(memory::HUGE_PAGE).for_each(|page| page.fill(1));
    let start = Instant::now();
    (0..threads).into_par_iter().with_max_len(1).for_each(|seed| {
        let mut state = seed as u64;
        for _ in 0..BATCHES {
            let places: [usize; BATCH] = std::array::from_fn(|_| {
                state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                let place = (state >> 24) as usize & (field.len() - 1);
                memory::prefetch(field.as_ptr().wrapping_add(place));
                place
            });
            std::hint::black_box(places.iter().map(|&place| u32::from(field[place])).sum::<u32>());
        }
    });
    Ok((threads * BATCHES * BATCH) as f64 / start.elapsed().as_secs_f64())
}
