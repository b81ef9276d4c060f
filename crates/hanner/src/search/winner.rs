//! Who wins: a search that stops at the first winning move, and needs no value of the whole.

use super::busy::Busy;
use super::order::Order;
use super::trail::Trail;
use super::value;
use crate::budget::{self, threads, threads::Try};
use crate::rules::{Convention, Ruleset, Signed};
use crate::table::{Memo, hash_of};
use crate::{Game, Player};
use smallvec::SmallVec;
use std::fmt;
use std::sync::LazyLock;

/// A sum of regions in normal form, and the value of the regions that were small. Left is to move:
/// where Right is, the sum is negated, so that one table entry serves both.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Sum<P> {
    regions: SmallVec<[Signed<P>; 1]>,
    rest: Game,
}

/// The regions alone, as the user knows them. This names the position in an error.
impl<P: fmt::Debug> fmt::Debug for Sum<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (i, region) in self.regions.iter().enumerate() {
            f.write_str(if i == 0 { "" } else { " + " })?;
            region.position.fmt(f)?;
        }
        Ok(())
    }
}

impl<P: Ruleset> Sum<P> {
    fn others(&self, index: usize) -> impl Iterator<Item = &Signed<P>> + Clone {
        self.regions[..index].iter().chain(&self.regions[index + 1..])
    }

    /// The sum as the opponent sees it.
    fn turned(mut self) -> Sum<P> {
        self.regions
            .iter_mut()
            .for_each(|region| region.negated ^= !region.position.is_impartial());
        Sum { rest: -self.rest, ..self }
    }
}

/// A search whose table serves all the questions put to it.
pub struct WinnerSearch<P> {
    convention: Convention,
    table: Memo<Sum<P>, bool>,
    /// Made when helpers first join.
    busy: LazyLock<Busy>,
}

/// Positions that one thread expands before it calls for help.
const PATIENCE: u64 = 1000;
/// Larger regions are ranked as if of this size, whose square cannot overflow.
const LARGEST_SIZE: usize = 1 << 20;

impl<P: Ruleset> WinnerSearch<P> {
    /// A search that knows nothing yet.
    pub fn new(convention: Convention) -> Self {
        WinnerSearch { convention, table: Memo::new(), busy: LazyLock::new(Busy::new) }
    }

    /// Whether `mover` wins the sum of `parts` and `rest`, moving first. In misère play `rest` must be 0.
    pub fn wins(&self, parts: &[Signed<P>], rest: Game, mover: Player) -> bool {
        debug_assert!(self.convention == Convention::Normal || rest == Game::zero());
        let mut sum = Sum { regions: SmallVec::new(), rest };
        parts.iter().for_each(|part| self.add(&mut sum, part));
        let sum = if mover == Player::Left { sum } else { sum.turned() };
        threads::search(PATIENCE, |attempt| {
            let busy = attempt.racer.map(|_| &*self.busy);
            Worker { search: self, attempt, busy, nodes: 0 }.wins(&sum, Trail::new())
        })
    }

    fn add(&self, sum: &mut Sum<P>, part: &Signed<P>) {
        let is_normal = self.convention == Convention::Normal;
        part.position.split(|region| {
            let known = if !is_normal {
                None
            } else if region.is_small() {
                Some(value(&region))
            } else {
                region.value_by_theorem()
            };
            if let Some(value) = known {
                return sum.rest += part.signed(value);
            }
            let mut region = region.normalised();
            let is_impartial = region.position.is_impartial();
            region.negated = region.negated != part.negated && !is_impartial;
            let cancels = |other: &Signed<P>| {
                is_normal
                    && (other.negated != region.negated || is_impartial)
                    && other.position == region.position
            };
            match sum.regions.iter().position(cancels) {
                Some(inverse) => _ = sum.regions.remove(inverse),
                None => {
                    let place = sum.regions.partition_point(|other| {
                        hash_of(&other.position) < hash_of(&region.position)
                    });
                    sum.regions.insert(place, region);
                }
            }
        });
    }
}

/// A move in a region, or in the value of the rest.
enum Move<P> {
    Region(usize, Signed<P>),
    /// Already made, and turned for the opponent.
    Made(Box<Sum<P>>),
}

struct Worker<'a, P> {
    search: &'a WinnerSearch<P>,
    nodes: u64,
    attempt: Try,
    busy: Option<&'a Busy>,
}

impl<P: Ruleset> Worker<'_, P> {
    /// Whether the rulesets' bounds tell who wins the sum of `regions` and `rest`, with `mover` to move.
    fn winner_by_bounds<'r>(
        &self,
        regions: impl Iterator<Item = &'r Signed<P>> + Clone,
        rest: Game,
        mover: Player,
    ) -> Option<Player> {
        if self.search.convention == Convention::Misere {
            return None;
        }
        let lead = |player| {
            let add = |lead: i64, region: &Signed<P>| {
                lead.checked_add(region.position.lead(region.role(player))?)
            };
            regions.clone().try_fold(0, add)?.checked_add(rest.integer_lead(player)?)
        };
        if lead(mover).is_some_and(|lead| lead > 0) {
            Some(mover)
        } else if lead(!mover).is_some_and(|lead| lead >= 0) {
            Some(!mover)
        } else {
            None
        }
    }

    /// The answer, if it needs no search.
    fn known(&self, sum: &Sum<P>) -> Option<bool> {
        if sum.regions.is_empty() {
            return Some(
                self.search.convention == Convention::Misere
                    || !sum.rest.is_at_most_for(Player::Left, Game::zero()),
            );
        }
        let winner = self.winner_by_bounds(sum.regions.iter(), sum.rest, Player::Left);
        winner.map(|winner| winner == Player::Left).or_else(|| self.search.table.get(sum))
    }

    /// `None` if patience runs out.
    fn wins(&mut self, sum: &Sum<P>, trail: Trail<Sum<P>>) -> Option<bool> {
        self.known(sum).or_else(|| {
            self.attempt.expand()?;
            self.nodes += 1;
            let before = self.nodes;
            let wins = budget::deeper(|| self.has_winning_move(sum, trail.through(sum)))?;
            if self.nodes > before || !wins {
                self.search.table.offer(sum.clone(), wins);
            }
            Some(wins)
        })
    }

    fn made(&self, sum: &Sum<P>, index: usize, position: &Signed<P>) -> Sum<P> {
        let mut after = Sum { regions: sum.others(index).cloned().collect(), rest: sum.rest };
        self.search.add(&mut after, position);
        after.turned()
    }

    /// The moves, each with a rank that is higher for a better one. `None` if one is known to win.
    fn ranked_moves(&self, sum: &Sum<P>) -> Option<Vec<(i64, Move<P>)>> {
        let mut moves = Vec::new();
        for (i, region) in sum.regions.iter().enumerate() {
            if i > 0 && *region == sum.regions[i - 1] {
                continue;
            }
            let role = region.role(Player::Left);
            let options = match self.search.convention {
                Convention::Normal => region.position.good_moves(role),
                Convention::Misere => region.position.moves(role),
            };
            let now = region.position.promise(role);
            moves.reserve(options.len());
            for after in options {
                budget::tick();
                if let Some(gain) = now.and_then(|now| Some(after.promise(role)? - now)) {
                    moves.push((gain, Move::Region(i, region.with(after))));
                    continue;
                }
                // With no guess to go by, prefer what leaves the smallest and most even regions.
                let after = self.made(sum, i, &region.with(after));
                let sizes = after
                    .regions
                    .iter()
                    .map(|region| region.position.size().min(LARGEST_SIZE) as i64);
                match self.known(&after) {
                    Some(false) => return None,
                    Some(true) => moves.push((i64::MIN, Move::Made(after.into()))),
                    None => moves.push((
                        -sizes.map(|size| size * size).sum::<i64>(),
                        Move::Made(after.into()),
                    )),
                }
            }
        }
        let urgency = if sum.rest.is_hot() { 1 } else { i64::MIN };
        for rest in sum.rest.moves(Player::Left) {
            let after = Sum { regions: sum.regions.clone(), rest }.turned();
            moves.push((urgency, Move::Made(after.into())));
        }
        Some(moves)
    }

    fn has_winning_move(&mut self, sum: &Sum<P>, trail: Trail<Sum<P>>) -> Option<bool> {
        let Some(moves) = self.ranked_moves(sum) else { return Some(true) };
        if moves.is_empty() {
            return Some(self.search.convention == Convention::Misere);
        }
        let mut order = Order::new(moves.iter().map(|(rank, _)| *rank));
        let mut put_off = Vec::new();
        for tried in 0..moves.len() {
            let made;
            let after = match &moves[order.nth(tried)].1 {
                Move::Made(after) => after,
                // Bounds are cheaper than splitting and normalising, and settle most moves.
                Move::Region(i, to) => {
                    match self.winner_by_bounds(sum.others(*i).chain([to]), sum.rest, Player::Right)
                    {
                        Some(Player::Left) => return Some(true),
                        Some(Player::Right) => continue,
                        None => {
                            made = self.made(sum, *i, to);
                            &made
                        }
                    }
                }
            };
            let reply_wins = match self.busy {
                // Threads share the first move, which usually wins, and part ways on the others.
                Some(busy) if tried > 0 && busy.has(hash_of(after)) => {
                    put_off.push(after.clone());
                    continue;
                }
                Some(busy) => busy.during(hash_of(after), || self.wins(after, trail))?,
                None => self.wins(after, trail)?,
            };
            if !reply_wins {
                return Some(true);
            }
        }
        for after in &put_off {
            if !self.wins(after, trail)? {
                return Some(true);
            }
        }
        Some(false)
    }
}
