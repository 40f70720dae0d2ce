use std::collections::HashMap;

use xxhash_rust::xxh3::Xxh3Default;

use super::*;

/// The states, and a hash of their rows, in the order in which a breadth-first search meets them.
/// Minimal automata have the same just if they allow the same strings.
fn fingerprint(automaton: &Automaton) -> (usize, u64) {
    let (mut states, mut hash) = (vec![automaton.start], Xxh3Default::new());
    let mut numbers = HashMap::from([(automaton.start, 1u32)]);
    for nth in 0.. {
        let Some(&state) = states.get(nth) else { break };
        for direction in Move::ALL {
            let number = (state.allowed() >> direction as u8 & 1 == 1).then(|| {
                let next = automaton.next(state, direction);
                *numbers.entry(next).or_insert_with(|| {
                    states.push(next);
                    states.len() as u32
                })
            });
            hash.update(&number.unwrap_or(0).to_le_bytes());
        }
    }
    (states.len(), hash.digest())
}

/// Saved checkpoints and jobs depend on the language. The values are of release 0.1.0.
#[test]
fn the_language_is_that_of_the_first_release_on_any_number_of_threads() {
    for (size, length, ties, expected) in [
        ("2x2", 20, Ties::KeepFirst, (23, 0xd9dacf0232bda4c0)),
        ("2x3", 18, Ties::KeepFirst, (695, 0x26a278b2fc89374b)),
        ("4x2", 16, Ties::KeepAll, (1610, 0xe118f745ec39d664)),
        ("3x3", 15, Ties::KeepFirst, (3546, 0x0fcd6bfa79742a3a)),
        ("4x4", 2, Ties::KeepAll, (5, 0x7ab20a8d10593bf0)),
        ("4x4", 12, Ties::KeepFirst, (6394, 0x1679bf6f64fff1cf)),
        ("4x5", 11, Ties::KeepAll, (3045, 0x86afaf6579dab1e5)),
        ("5x5", 6, Ties::KeepFirst, (21, 0x60583e77c6386e0c)),
        ("5x5", 13, Ties::KeepFirst, (14122, 0x4f495e0783090163)),
        ("9x9", 10, Ties::KeepFirst, (1191, 0x702cfeddea0597ed)),
    ] {
        for threads in [1, 3] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let build = || Automaton::new(size.parse().unwrap(), length, ties, &Stop::default());
            assert_eq!(fingerprint(&pool.install(build).unwrap()), expected, "{size} {length}");
        }
    }
}

#[test]
fn a_build_that_is_stopped_gives_nothing() {
    let stop = Stop::default();
    stop.cancel.cancel();
    assert!(Automaton::new(Size::new(5, 5).unwrap(), MAX_LENGTH, Ties::KeepFirst, &stop).is_none());
}
