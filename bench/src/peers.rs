//! The same work, done with the `cgt` crate as its documentation shows, on one thread.

use cgt::short::partizan::canonical_form::CanonicalForm;
use cgt::total::TotalWrapper;
use std::collections::HashSet;

fn next_day(values: &[CanonicalForm]) -> Vec<CanonicalForm> {
    let mut antichains: Vec<Vec<CanonicalForm>> = vec![vec![]];
    for g in values {
        let is_apart = |h: &CanonicalForm| !CanonicalForm::leq(g, h) && !CanonicalForm::leq(h, g);
        let fitting = antichains.iter().filter(|chain| chain.iter().all(is_apart));
        let longer: Vec<_> =
            fitting.map(|chain| chain.iter().chain([g]).cloned().collect()).collect();
        antichains.extend(longer);
    }
    let mut seen = HashSet::new();
    let sides =
        antichains.iter().flat_map(|left| antichains.iter().map(move |right| (left, right)));
    let games =
        sides.map(|(left, right)| CanonicalForm::new_from_moves(left.clone(), right.clone()));
    games.filter(|game| seen.insert(TotalWrapper::new(game.clone()))).collect()
}

pub fn distinct_day_3_sums() -> String {
    let values = (0..=3).fold(Vec::new(), |values, _| next_day(&values));
    let mut sums = HashSet::new();
    for (i, g) in values.iter().enumerate() {
        sums.extend(values[i..].iter().map(|h| TotalWrapper::new(g + h)));
    }
    sums.len().to_string()
}
