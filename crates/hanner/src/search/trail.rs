//! Notices when a ruleset lets a position come back, at one comparison a step.

use crate::budget::{self, Stop};
use std::fmt::Debug;

/// The position at the last depth that was a power of 2. A search that goes round a cycle must
/// meet it again (Brent's method).
pub(super) struct Trail<'a, P> {
    landmark: Option<&'a P>,
    depth: u64,
}

impl<P> Clone for Trail<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Trail<'_, P> {}

impl<'a, P: Eq> Trail<'a, P> {
    pub(super) fn new() -> Self {
        Trail { landmark: None, depth: 0 }
    }

    /// How many positions lie above this one.
    pub(super) fn depth(self) -> u64 {
        self.depth
    }

    #[inline]
    pub(super) fn through<'b>(self, position: &'b P) -> Trail<'b, P>
    where
        'a: 'b,
        P: Debug,
    {
        self.through_described(position, || format!("{position:?}"))
    }

    #[inline]
    pub(super) fn through_described<'b>(
        self,
        position: &'b P,
        text: impl FnOnce() -> String,
    ) -> Trail<'b, P>
    where
        'a: 'b,
    {
        if self.landmark == Some(position) {
            stop_at_cycle(text());
        }
        let depth = self.depth + 1;
        Trail {
            landmark: if depth.is_power_of_two() { Some(position) } else { self.landmark },
            depth,
        }
    }
}

/// How the reason starts for which a search for short games ends where play goes round.
const REPETITION: &str = "play can return to the position";

#[cold]
pub(super) fn stop_at_cycle(position: String) -> ! {
    let position = crate::notation::abridged(position);
    budget::stop(Stop::Rules(format!("{REPETITION} {position}, so the game may never end")))
}

pub(super) fn is_repetition(reason: &Stop) -> bool {
    matches!(reason, Stop::Rules(text) if text.starts_with(REPETITION))
}

/// The answer of a search for short games, unless it meets a cycle.
#[inline]
pub(crate) fn unless_it_repeats<T>(search: impl FnOnce() -> T) -> Option<T> {
    match budget::catch_anywhere(search) {
        Ok(answer) => Some(answer),
        Err(reason) if is_repetition(&reason) => None,
        Err(reason) => budget::stop(reason),
    }
}
