//! How far a ratio of node counts can be trusted.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

const RESAMPLES: usize = 1000;

/// The first values' sum over the second ones', if that is a number.
pub(super) fn of_totals(pairs: impl IntoIterator<Item = (f64, f64)>) -> Option<f64> {
    let (own, base) = pairs.into_iter().fold((0.0, 0.0), |sum, (a, b)| (sum.0 + a, sum.1 + b));
    Some(own / base).filter(|ratio| ratio.is_finite() && base.is_finite())
}

/// The 95% interval of [`of_totals`], by the percentile bootstrap over pairs. Node counts are far
/// too skewed for the normal formula.
pub(super) fn interval(pairs: &[(f64, f64)]) -> Option<(f64, f64)> {
    of_totals(pairs.iter().copied()).filter(|_| pairs.len() > 1)?;
    let resample = |seed: usize| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed as u64);
        of_totals(pairs.iter().map(|_| pairs[rng.random_range(0..pairs.len())]))
    };
    let mut ratios: Vec<_> = (0..RESAMPLES).into_par_iter().filter_map(resample).collect();
    ratios.sort_by(f64::total_cmp);
    let tail = ratios.len() / 40;
    Some((*ratios.get(tail)?, ratios[ratios.len() - 1 - tail]))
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
        let holds = |pairs: Vec<_>| interval(&pairs).is_some_and(|(a, b)| (a..b).contains(&0.5));
        let hits = (0..200).filter(|_| holds((0..80).map(|_| pair()).collect())).count();
        assert!((178..=197).contains(&hits), "{hits}");
    }

    #[test]
    fn nothing_is_claimed_of_one_board_or_of_empty_trees() {
        assert_eq!(interval(&[(1.0, 2.0)]), None);
        assert_eq!(of_totals([(1.0, 0.0)]), None);
        assert_eq!(of_totals([(1.0, f64::INFINITY)]), None);
    }
}
