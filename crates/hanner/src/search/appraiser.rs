//! Which regions a search for the winner replaces by their values.
//!
//! A value makes many sums equal, and settles those that have nothing else. But its cost grows so fast
//! with the region, and so differently from game to game, that no fixed size suits. So a search earns a
//! share of its time, and spends it on the smallest regions that it meets. That also bounds the whole: a
//! search of a sum takes at most a few times as long as the values of its regions would.

use super::sum::Sum;
use super::value::{Known, value};
use crate::host::host;
use crate::rules::{Ruleset, Signed};
use crate::{Game, Player, budget};
use std::time::Duration;

/// With this much time saved up, larger regions are tried.
const SURPLUS: Duration = Duration::from_micros(300);
/// One value may take this much more than is saved up, as giving up has its own cost.
const OVERDRAFT: Duration = Duration::from_millis(1);
/// The memory is asked about after each such time spent.
const MEMORY_INTERVAL: Duration = Duration::from_millis(5);

/// The time for values is the search's own, divided by one of these. A sum of large regions gains most by
/// them, and a single region with bounds least.
const SUM_DIVISOR: u32 = 1;
const PLAIN_DIVISOR: u32 = 3;
const BOUNDED_DIVISOR: u32 = 12;

/// One thread's account for one ruleset. It lasts from search to search, for the sake of censuses.
#[derive(Default)]
pub(super) struct Purse {
    earned: Duration,
    spent: Duration,
    /// Smaller regions are valued while there is time.
    limit: usize,
    /// Only smaller ones are likely to be known.
    reach: usize,
    /// The smallest region that the limit has kept out since it last changed.
    declined: Option<usize>,
    /// What had been spent when there was last found to be room for more values.
    had_room_at: Duration,
    /// When the search's time was last counted.
    since: Duration,
}

impl Purse {
    fn earn(&mut self, divisor: u32) {
        let now = host().now();
        self.earned += now.saturating_sub(std::mem::replace(&mut self.since, now)) / divisor;
        if self.earned > self.spent + SURPLUS
            && let Some(size) = self.declined.take()
        {
            self.limit = size.saturating_add(1 + size / 16);
        }
    }

    #[inline]
    fn allows(&mut self, size: usize) -> bool {
        if size >= self.limit {
            self.declined = Some(self.declined.map_or(size, |least| least.min(size)));
        }
        size < self.limit && self.earned > self.spent
    }

    fn buy(&mut self, size: usize, value: &dyn Fn() -> Game) -> Option<Game> {
        // Values are never freed, so they must leave room for the search's own table.
        if self.spent > self.had_room_at + MEMORY_INTERVAL {
            if !budget::is_half_free() {
                (self.limit, self.spent) = (0, self.earned + MEMORY_INTERVAL);
                return None;
            }
            self.had_room_at = self.spent;
        }
        let started = host().now();
        let found = budget::try_within(self.earned - self.spent + OVERDRAFT, value);
        let took = host().now() - started;
        (self.spent, self.since) = (self.spent + took, self.since + took);
        match found {
            Some(_) => self.reach = self.reach.max(size.saturating_add(1)),
            None => self.spent = self.spent.max(self.earned + OVERDRAFT),
        }
        if self.spent > self.earned {
            (self.limit, self.declined) = (size, None);
        }
        found
    }
}

pub(super) struct Appraiser<'a, P> {
    purse: &'a mut Purse,
    /// It earns one part of the search's time in so many.
    divisor: u32,
    known: Known<P>,
    /// Values that a ruleset keeps in tables of its own, where they cannot be looked for.
    elsewhere: Option<Known<P>>,
}

impl<'a, P: Ruleset> Appraiser<'a, P> {
    pub(super) fn new(purse: &'a mut Purse) -> Self {
        purse.since = host().now();
        Appraiser { purse, divisor: PLAIN_DIVISOR, known: Known::of_solver(), elsewhere: None }
    }

    pub(super) fn set_share(&mut self, start: &Sum<P>) {
        self.divisor = match &start.regions[..] {
            [only] if only.lying.position.lead(Player::Left).is_some() => BOUNDED_DIVISOR,
            [_] => PLAIN_DIVISOR,
            _ => SUM_DIVISOR,
        };
    }

    /// Counts the time that the search has taken.
    #[inline]
    pub(super) fn earn(&mut self) {
        self.purse.earn(self.divisor);
    }

    /// The region's value if it can be had, and else its normal form.
    #[inline]
    pub(super) fn appraised(&mut self, region: &P) -> Result<Game, Signed<P>> {
        if region.is_small() {
            return Ok(value(region));
        }
        if let Some(value) = region.value_by_theorem() {
            return Ok(value);
        }
        let normal = region.normalised();
        self.of_normal(&normal).ok_or(normal)
    }

    /// The value of a region in normal form, if it is known or there is time for it.
    #[inline]
    pub(super) fn of_normal(&mut self, normal: &Signed<P>) -> Option<Game> {
        let size = normal.position.size();
        let mut found = if size < self.purse.reach { self.look_up(&normal.position) } else { None };
        if found.is_none() && self.purse.allows(size) {
            found = self.buy(&normal.position, size);
        }
        found.map(|value| normal.signed(value))
    }

    #[inline(never)]
    fn look_up(&mut self, region: &P) -> Option<Game> {
        self.known.get(region).or_else(|| self.elsewhere.as_mut()?.get(region))
    }

    #[cold]
    fn buy(&mut self, region: &P, size: usize) -> Option<Game> {
        let found = self.purse.buy(size, &|| value(region))?;
        if self.look_up(region).is_none() {
            self.elsewhere.get_or_insert_with(Known::apart).insert(region.clone(), found);
        }
        Some(found)
    }
}
