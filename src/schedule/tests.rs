use super::{tuning::*, *};
use crate::{plan::split::Split, proof::Direction};

const UNLIMITED: Time =
    Time { left: f64::INFINITY, each: f64::INFINITY, total_left: f64::INFINITY };

fn limit(seconds: f64) -> Time {
    let nodes = cost::of_seconds(seconds, 1);
    Time { left: nodes, each: nodes, ..UNLIMITED }
}

/// A 5x5 board of about 100 moves, with all tables and the longest automaton held.
fn state(history: &History) -> State<'_> {
    State {
        aim: Aim::Improve,
        cells: 25,
        lower: 90,
        upper: Some(100),
        stride: 2,
        is_standard: true,
        is_weighted: false,
        is_within: false,
        is_heuristic_free: false,
        node_cost: 1.0,
        processes: 1,
        memory: 1 << 33,
        time: UNLIMITED,
        history,
        rankings: Rankings {
            has_backward: false,
            heuristic_bytes: 1500,
            guess_bytes: Some(500),
            has_opening: false,
            is_projected: false,
            has_backward_guess: true,
        },
        available: Available {
            upgrades: &[],
            pricing: None,
            planner_tables: 0,
            automaton: 16,
            is_automaton_used: true,
        },
        workload: Workload::default(),
    }
}

/// After the small iterations, and beams that cost so much.
fn after_beams(spent: f64) -> History {
    let mut history = History::default();
    history.note_exhausted(SMALL_WORK);
    if spent > 0.0 {
        let (direction, ranking) = (Direction::Forward, Ranking::Guess);
        let beam = BeamStep {
            direction,
            ranking,
            has_opening: false,
            width: spent / 250.0,
            cost: spent,
            timed_up_to: None,
        };
        history.note_beam(&beam, spent, true);
    }
    history
}

/// Gives a closure the lifetimes that [`step_given`] needs.
fn change<F: Fn(State<'_>) -> State<'_>>(change: F) -> F {
    change
}

/// The next step that is no sample, if the iteration at 98 has so many nodes.
fn step_given(
    mut history: History,
    nodes: f64,
    change: impl Fn(State<'_>) -> State<'_>,
) -> Option<Step> {
    for _ in 0..20 {
        let step = next_step(&change(state(&history)));
        let Some(Step::Sample { bound, width }) = step else { return step };
        let nodes = nodes * ITERATION_GROWTH.powf((f64::from(bound) - 98.0) / 2.0);
        history
            .foresight
            .forecasts
            .insert(bound, Forecast { nodes: [2.0 * nodes, nodes], split: None, width });
    }
    panic!("it samples for ever")
}

#[test]
fn small_iterations_come_first_then_a_solution_then_a_beam() {
    let fresh = History::default();
    let first = next_step(&State { upper: None, ..state(&fresh) });
    assert!(matches!(
        first,
        Some(Step::Iterate(IterateStep { bound: 90, is_incidental: true, .. }))
    ));
    let second = step_given(after_beams(0.0), 1e10, |state| State { upper: None, ..state });
    assert!(matches!(second, Some(Step::Reduce { .. })));
    let third = step_given(after_beams(0.0), 1e10, |state| state);
    assert!(matches!(
        third,
        Some(Step::Beam(BeamStep { width: FIRST_WIDTH, timed_up_to: None, .. }))
    ));
    assert_eq!(next_step(&State { lower: 100, ..state(&fresh) }), None);
}

#[test]
fn beams_get_their_share_and_then_the_proof_runs_the_cheaper_way() {
    let early = step_given(after_beams(1e7), 1e10, |state| state);
    assert!(matches!(early, Some(Step::Beam(BeamStep { direction: Direction::Backward, .. }))));
    let Some(Step::Iterate(proof)) =
        step_given(after_beams(1e7), 1e8, |state| State { lower: 96, ..state })
    else {
        panic!()
    };
    assert_eq!(
        (proof.bound, proof.route, proof.allowance),
        (98, Route::OneWay(Direction::Backward), f64::INFINITY)
    );
}

#[test]
fn a_shared_proof_leaves_beams_less() {
    let step = |processes| {
        step_given(after_beams(5e7), 1e10, |state| State { lower: 96, processes, ..state })
    };
    assert!(matches!(step(1), Some(Step::Beam(_))));
    assert!(matches!(step(1000), Some(Step::Iterate(IterateStep { bound: 98, .. }))));
}

#[test]
fn iterations_alone_go_up_in_order_and_a_listing_takes_the_proved_length() {
    for (aim, lower, expected) in [(Aim::Deepen, 90, 90), (Aim::Enumerate, 100, 100)] {
        let step = step_given(after_beams(0.0), 1e10, |state| State { aim, lower, ..state });
        assert!(
            matches!(step, Some(Step::Iterate(IterateStep { bound, .. })) if bound == expected)
        );
    }
}

#[test]
fn a_hopeless_proof_leaves_nearly_all_the_time_to_one_beam_or_if_wide_or_on_a_large_board_to_two() {
    for seconds in [0.01, 0.04, 1.0, 10.0] {
        for (cells, share) in [(49, if seconds < 1.0 { 1.0 } else { 0.5 }), (100, 0.5)] {
            let time = limit(seconds);
            let large =
                change(|state| State { cells, lower: 220, upper: Some(400), time, ..state });
            let mut history = after_beams(3e3);
            history.note_exhausted(1e9);
            let Some(Step::Beam(beam)) = step_given(history, 1e30, large) else { panic!() };
            let filled = beam.cost / (share * time.left);
            assert!(beam.timed_up_to.is_some() && (0.9..1.0).contains(&filled), "{beam:?}");
        }
    }
}

#[test]
fn a_few_tiles_get_a_solution_before_any_iteration_and_beams_only_forward() {
    let sparse = change(|state| State {
        cells: 900,
        is_standard: false,
        rankings: Rankings { has_backward_guess: false, ..state.rankings },
        ..state
    });
    let first = next_step(&sparse(State { upper: None, ..state(&History::default()) }));
    assert!(matches!(first, Some(Step::Reduce { .. })));
    let Some(Step::Beam(second)) = step_given(after_beams(1e4), 1e30, sparse) else { panic!() };
    assert_eq!((second.ranking, second.direction), (Ranking::Guess, Direction::Forward));
}

#[test]
fn where_many_tiles_are_free_projections_and_the_guess_share_the_time() {
    let (mut history, mut time, mut beams) = (after_beams(1e4), limit(1.0), Vec::new());
    for _ in 0..2 {
        let partial = change(|state| State {
            time,
            rankings: Rankings { has_backward_guess: false, is_projected: true, ..state.rankings },
            ..state
        });
        let Some(Step::Beam(beam)) = step_given(history.clone(), 1e30, partial) else { panic!() };
        history.note_beam(&beam, beam.cost, true);
        time.left -= beam.cost;
        beams.push((beam.ranking, beam.cost > 0.4 * time.each));
    }
    assert_eq!(beams, [(Ranking::Heuristic, true), (Ranking::Guess, true)]);
}

#[test]
fn an_iteration_that_only_shows_progress_cannot_eat_the_time() {
    let (history, time) = (History::default(), limit(0.04));
    let Some(Step::Iterate(step)) = next_step(&State { time, ..state(&history) }) else { panic!() };
    assert!(step.allowance < time.left / 10.0);
}

#[test]
fn beams_and_plans_keep_within_memory() {
    let tight = change(|state| State {
        memory: 3_000_000,
        available: Available { planner_tables: 147, ..state.available },
        ..state
    });
    let Some(Step::Beam(beam)) = step_given(after_beams(1e6), 1e10, tight) else { panic!() };
    assert!(beam.width * cost::LEARNED_WIDENING * 500.0 <= 3e6);
    let roomy =
        step_given(after_beams(1e6), 1e10, |state| State { memory: 1 << 30, ..tight(state) });
    assert!(matches!(roomy, Some(Step::Plan { bound: 98, .. })));
}

#[test]
fn a_huge_board_gets_learned_beams_or_else_a_few_reductions() {
    let learned = change(|state| {
        let rankings = Rankings { has_opening: true, ..state.rankings };
        State { cells: 4096, upper: Some(600_000), node_cost: 20.0, rankings, ..state }
    });
    let in_a_second = change(|state| {
        let time = Time { left: cost::of_seconds(1.0, 1), ..state.time };
        State { time, ..learned(state) }
    });
    for first in [
        step_given(after_beams(0.0), f64::INFINITY, learned),
        step_given(after_beams(0.0), f64::INFINITY, in_a_second),
    ] {
        assert!(matches!(
            first,
            Some(Step::Beam(BeamStep { ranking: Ranking::Guess, has_opening: true, .. }))
        ));
    }

    let huge = change(|state| State {
        cells: 4096,
        rankings: Rankings { guess_bytes: None, has_backward_guess: false, ..state.rankings },
        ..state
    });
    let mut history = after_beams(0.0);
    for _ in 0..MAX_REDUCTIONS {
        assert!(matches!(
            step_given(history.clone(), f64::INFINITY, huge),
            Some(Step::Reduce { .. })
        ));
        history.note_reduction(1e6);
    }
    assert_eq!(step_given(history, f64::INFINITY, huge), None);
}

fn tables_step(
    upgrades: &[Upgrade],
    done: usize,
    waiting: usize,
    time: Time,
    work: f64,
) -> Option<Step> {
    let available = Available {
        upgrades,
        pricing: None,
        planner_tables: 0,
        automaton: 6,
        is_automaton_used: true,
    };
    get_tables(
        &available,
        &Workload { done, spent: work * done as f64, waiting },
        &time,
        work,
        u64::MAX,
    )
}

fn offer(loading: f64, building: f64) -> Upgrade {
    Upgrade { loading, building, bytes: 40_000_000, is_slight: false }
}

fn prepare(upgrade: usize, is_shared: bool) -> Option<Step> {
    Some(Step::Prepare { what: Preparation::Tables(upgrade), is_shared })
}

#[test]
fn the_best_tables_that_pay_are_taken() {
    let upgrades = [offer(1e4, 0.0), offer(2e5, 4e7)];
    assert_eq!(tables_step(&upgrades, 0, 0, UNLIMITED, 5e3), None);
    assert_eq!(tables_step(&upgrades, 0, 0, UNLIMITED, 1e7), prepare(0, false));
    assert_eq!(tables_step(&upgrades, 0, 100, UNLIMITED, 1e7), prepare(1, false));
    assert_eq!(tables_step(&upgrades, 0, 1000, UNLIMITED, 500.0), None);
}

#[test]
fn tables_that_add_little_need_more_work_to_pay() {
    let upgrades = [Upgrade { is_slight: true, ..offer(1e6, 0.0) }];
    assert_eq!(tables_step(&upgrades, 0, 0, UNLIMITED, 2e6), None);
    assert_eq!(tables_step(&upgrades, 0, 0, UNLIMITED, 2e7), prepare(0, false));
}

#[test]
fn two_ways_are_taken_only_if_they_save_more_than_their_dearer_nodes_cost() {
    let route = |nodes| {
        let split = Some(Split { partitions: [0, 0], limit: Default::default(), nodes });
        Forecast { nodes: [1e9, 2e9], split, width: 1000 }.cheapest().0
    };
    assert!(matches!(route(6e8), Route::TwoWay(_)));
    assert_eq!(route(9.5e8), Route::OneWay(Direction::Forward));
}

#[test]
fn a_load_too_long_for_one_board_is_shared_among_many() {
    let (upgrades, time) = ([offer(3e5, 0.0)], limit(0.04));
    assert_eq!(tables_step(&upgrades, 0, 0, time, 1e6), None);
    assert_eq!(tables_step(&upgrades, 0, 199, time, 1e5), prepare(0, true));
    // One board a call.
    assert_eq!(tables_step(&upgrades, 5, 0, time, 1e5), prepare(0, true));
    assert_eq!(tables_step(&upgrades, 0, 199, Time { total_left: 4e5, ..time }, 1e5), None);
}

#[test]
fn a_build_takes_no_longer_than_the_limits_together() {
    let (upgrades, time) = ([offer(1e4, 4e7)], limit(0.04));
    assert_eq!(tables_step(&upgrades, 0, 50, time, 1e9), None);
    assert_eq!(tables_step(&upgrades, 100, 50, time, 1e9), prepare(0, true));
}

#[test]
fn a_longer_automaton_comes_before_a_proof_that_repays_it() {
    let step = |nodes, is_preparation_late| {
        let mut history = after_beams(nodes / 5.0);
        history.is_preparation_late = is_preparation_late;
        step_given(history, nodes, |state| State {
            lower: 98,
            available: Available { automaton: 10, ..state.available },
            ..state
        })
    };
    assert!(matches!(step(1e6, false), Some(Step::Iterate(_))));
    assert!(matches!(
        step(2e8, false),
        Some(Step::Prepare { what: Preparation::Automaton(14), .. })
    ));
    assert!(matches!(step(2e8, true), Some(Step::Iterate(_))));
}

#[test]
fn tables_take_the_memory_of_beams_only_for_a_proof_within_reach() {
    static OFFERS: [Upgrade; 1] =
        [Upgrade { loading: 1e5, building: 0.0, bytes: 40_000_000, is_slight: false }];
    let tight = change(|state| {
        let available = Available { upgrades: &OFFERS, ..state.available };
        State { memory: 45_000_000, time: limit(10.0), available, ..state }
    });
    assert_eq!(step_given(after_beams(1e6), 1e10, tight), prepare(0, false));
    assert!(matches!(step_given(after_beams(1e6), 1e20, tight), Some(Step::Beam(_))));
}

#[test]
fn once_beams_stop_gaining_a_long_limit_goes_to_the_lower_bound() {
    let step = |spent, cells, nodes| {
        step_given(after_beams(spent), nodes, |state| State { cells, time: limit(600.0), ..state })
    };
    let is_timed = |step| matches!(step, Some(Step::Beam(beam)) if beam.timed_up_to.is_some());
    // The iteration at the lower bound has 4e8 nodes.
    assert!(matches!(step(1e6, 25, 1e12), Some(Step::Beam(BeamStep { timed_up_to: None, .. }))));
    assert!(matches!(step(6e8, 25, 1e12), Some(Step::Iterate(IterateStep { bound: 90, .. }))));
    assert!(is_timed(step(6e8, 25, 1e16)) && is_timed(step(6e8, 36, 1e12)));
}

#[test]
fn a_job_whose_widest_beams_gain_nothing_is_planned_for_the_proof() {
    let bound = |has_gained, processes| {
        let mut history = after_beams(1e8);
        let (direction, ranking) = (Direction::Backward, Ranking::Guess);
        let beam = BeamStep {
            direction,
            ranking,
            has_opening: false,
            width: 4e5,
            cost: 1e8,
            timed_up_to: None,
        };
        history.note_beam(&beam, beam.cost, has_gained);
        match step_given(history, 1e13, |state| State { processes, memory: 1 << 28, ..state }) {
            Some(Step::Iterate(step)) => step.bound,
            other => panic!("{other:?}"),
        }
    };
    assert_eq!([bound(false, 1000), bound(true, 1000), bound(false, 1)], [98, 90, 90]);
}

#[test]
fn axes_are_tried_once_and_their_tables_wait_for_cheaper_ones_and_for_enough_work() {
    const fn upgrade(building: f64) -> Upgrade {
        Upgrade { loading: 1e5, building, bytes: 1 << 28, is_slight: false }
    }
    let step = |axes_upgrades, upgrades: &'static [Upgrade], nodes| {
        let mut history = after_beams(2e5);
        (history.foresight.axes_upgrades, history.spent) = (axes_upgrades, 1e7);
        let available = |state: &State<'_>| Available {
            upgrades,
            pricing: None,
            automaton: state.available.automaton,
            planner_tables: 0,
            is_automaton_used: true,
        };
        step_given(history, nodes, |state| State {
            is_heuristic_free: true,
            available: available(&state),
            ..state
        })
    };
    let (wanted, prepares) =
        (|| Some(vec![(24, upgrade(2e8))]), |what| Some(Step::Prepare { what, is_shared: false }));
    assert!(matches!(step(None, &[], 1e12), Some(Step::TryAxes { .. })));
    assert!(matches!(step(Some(Vec::new()), &[], 1e12), Some(Step::Beam(_))));
    assert!(matches!(step(wanted(), &[], 4e9), Some(Step::Beam(_))));
    assert_eq!(step(wanted(), &[], 1e12), prepares(Preparation::Axes(24)));
    assert_eq!(step(wanted(), const { &[upgrade(2e7)] }, 1e12), prepares(Preparation::Tables(0)));
}
