//! Ratios of node counts, and how far they can be trusted.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

const RESAMPLES: usize = 1000;

/// One heuristic's nodes over another's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ratio {
    /// On the boards that were compared.
    pub value: f64,
    /// The 95% confidence interval for boards like them. It takes two boards or more.
    pub interval: Option<(f64, f64)>,
}

impl Ratio {
    /// The first values' sum over the second ones'.
    pub(super) fn of_totals(pairs: &[(f64, f64)]) -> Option<Self> {
        let value = quotient(pairs.iter().copied())?;
        let mut ratios: Vec<_> = (0..RESAMPLES as u64)
            .into_par_iter()
            .filter_map(|seed| {
                // The percentile bootstrap: node counts are far too skewed for the normal formula.
                let mut rng = ChaCha8Rng::seed_from_u64(seed);
                quotient(pairs.iter().map(|_| pairs[rng.random_range(0..pairs.len())]))
            })
            .collect();
        ratios.sort_by(f64::total_cmp);
        let tail = ratios.len() / 40;
        let low = ratios.get(tail).filter(|_| pairs.len() > 1);
        let interval = low.map(|&low| (low, ratios[ratios.len() - 1 - tail]));
        Some(Self { value, interval })
    }

    /// The geometric mean of the pairs' ratios. One is added to each count, as some may be zero.
    pub(super) fn typical(pairs: &[(f64, f64)]) -> Option<Self> {
        let logs: Vec<_> =
            pairs.iter().map(|(own, base)| (own.ln_1p() - base.ln_1p(), 1.0)).collect();
        let Self { value, interval } = Self::of_totals(&logs)?;
        Some(Self {
            value: value.exp(),
            interval: interval.map(|(low, high)| (low.exp(), high.exp())),
        })
    }
}

fn quotient(pairs: impl Iterator<Item = (f64, f64)>) -> Option<f64> {
    let (own, base) = pairs.fold((0.0, 0.0), |sum, (a, b)| (sum.0 + a, sum.1 + b));
    Some(own / base).filter(|ratio| ratio.is_finite() && base.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_holds_the_true_ratio_about_nineteen_times_in_twenty() {
        let rng = &mut ChaCha8Rng::seed_from_u64(1);
        // The first of a pair is on average half the second.
        let mut pair = || {
            let base = rng.random_range(0.0..3.0f64).exp();
            (base * rng.random::<f64>(), base)
        };
        let holds = |pairs: Vec<_>| {
            Ratio::of_totals(&pairs).unwrap().interval.is_some_and(|(a, b)| (a..b).contains(&0.5))
        };
        let hits = (0..200).filter(|_| holds((0..80).map(|_| pair()).collect())).count();
        assert!((178..=197).contains(&hits), "{hits}");
    }

    #[test]
    fn nothing_is_claimed_of_one_board_or_of_empty_trees() {
        assert_eq!(Ratio::of_totals(&[(1.0, 2.0)]), Some(Ratio { value: 0.5, interval: None }));
        assert_eq!(Ratio::of_totals(&[(1.0, 0.0)]), None);
        assert_eq!(Ratio::of_totals(&[(1.0, f64::INFINITY)]), None);
    }

    #[test]
    fn one_large_board_does_not_decide_the_typical_ratio() {
        let pairs = [(0.0, 3.0), (9.0, 39.0), (2e9 - 1.0, 1e9 - 1.0)];
        assert!(Ratio::of_totals(&pairs).unwrap().value > 1.99);
        assert!((Ratio::typical(&pairs).unwrap().value - 0.5).abs() < 1e-9);
    }
}
