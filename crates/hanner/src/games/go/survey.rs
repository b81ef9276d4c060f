//! Every region of a board, each read as far as time allows.

use super::komaster::{self, Aim, Effort};
use super::region::{FEW_STATES, MAX_STATES, Solution, solve};
use super::state::State;
use super::{Go, Kind, Reading};
use crate::budget::{self, threads};
use crate::host::host;
use crate::rules::board::{Bits, Wide};
use crate::{Game, Pair, Player};
use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

/// Most regions take fewer expansions than this.
pub(super) const FIRST_WORK: u64 = 20_000;
/// The most states to visit for a value where walls are assumed: a report seldom needs its infinitesimals.
const ASSUMED_STATES: usize = 120_000;

/// A connected set of empty points and ordinary stones.
#[derive(Clone, Debug)]
pub struct Region {
    /// Its points, in order.
    pub points: Vec<usize>,
    /// Its value or the bounds on that, and its moves. `None` if it is too open for them.
    pub solution: Option<Arc<Solution>>,
    /// With each player as komaster.
    pub readings: Pair<Reading>,
}

impl Region {
    /// What holds whoever is komaster.
    pub fn reading(&self) -> Reading {
        Reading::common(&self.readings)
    }

    /// Its value, if that is found and no ko affects it.
    pub fn value(&self) -> Option<Game> {
        self.solution.as_ref()?.value()
    }

    /// Whether its count and its miai value are known for each komaster.
    pub fn is_finished(&self) -> bool {
        self.readings.iter().all(Reading::is_exact)
    }

    /// Whether both komasters give one count, if that is known.
    pub fn is_placid(&self) -> Option<bool> {
        let [black, white] = self.readings.0.each_ref().map(|reading| &reading.count);
        let are_apart = black.high < white.low || white.high < black.low;
        (are_apart || black.exact().and(white.exact()).is_some()).then_some(!are_apart)
    }

    /// Its count, if that is whole and nothing is left to gain, whoever is komaster.
    pub(super) fn settled_count(&self) -> Option<Game> {
        let reading = self.reading();
        reading.count.exact().filter(|_| reading.kind == Kind::Settled)?.to_i64().map(Game::from)
    }

    /// Whether its thermographs are found.
    pub(super) fn has_thermographs(&self) -> bool {
        self.readings.iter().all(|reading| reading.thermograph.is_some())
    }

    /// The point of a move of `player`'s that loses nothing while this is the largest play.
    pub fn play(&self, player: Player) -> Option<usize> {
        self.reading().plays[player].map(|place| self.points[place])
    }

    /// Sorts the largest first. A play that is not finished ranks by what it is proved to be worth.
    pub fn rank(&self) -> impl Ord + use<> {
        let Reading { kind, miai, .. } = self.reading();
        let size = if kind == Kind::Unknown { miai.low } else { miai.high };
        (kind == Kind::Settled, Reverse(size))
    }
}

impl Go {
    /// The most states to visit for a value that is not asked for.
    pub(super) fn spare_states(&self) -> usize {
        if self.has_walls() { ASSUMED_STATES } else { MAX_STATES }
    }

    /// By search. Where the moves are wanted too, from the region's value if that is quick and no ko affects it.
    pub(super) fn read(
        &self,
        region: &State<Wide>,
        master: Player,
        aim: Aim,
        effort: Effort,
    ) -> Reading {
        let solution =
            (aim >= Aim::Peak).then(|| solve(region, self.scoring, FEW_STATES)).flatten();
        solution.and_then(|solution| Reading::of_solution(&solution)).unwrap_or_else(|| {
            let shape = State::shape(std::slice::from_ref(region));
            let figures = komaster::figures(&shape, self.scoring, master, aim, effort);
            let has_ko = figures.miai.low.is_positive() && shape.has_ko();
            Reading::of_search(figures, has_ko)
        })
    }

    /// The regions in the order of their first points, with so much effort for each komaster in each.
    pub(super) fn survey(&self, aim: Aim, effort: Effort) -> Vec<Region> {
        let states = self.states();
        let solutions = threads::map(&states, |state| solve(state, self.scoring, FEW_STATES));
        let jobs: Vec<_> =
            states.iter().flat_map(|state| Player::BOTH.map(|p| (state, p))).collect();
        let readings =
            threads::map(&jobs, |&(state, master)| self.read(state, master, aim, effort));
        let region = |((state, solution), readings): ((&State<Wide>, _), &[Reading])| Region {
            points: self.members(&state.area).collect(),
            solution,
            readings: Pair::from_fn(|p| readings[p as usize].clone()),
        };
        states.iter().zip(solutions).zip(readings.chunks(2)).map(region).collect()
    }

    /// The same within about `patience`, or as [`budget::try_for`] allows. What is not finished has bounds.
    pub fn regions(&self, patience: Duration) -> Vec<Region> {
        let (deadline, states) = (host().now() + patience, self.states());
        let left = || deadline.saturating_sub(host().now());
        let mut regions = self.survey(Aim::Peak, Effort::Work(FIRST_WORK));
        let mut hard: Vec<(usize, Player)> =
            (0..states.len()).flat_map(|i| Player::BOTH.map(|p| (i, p))).collect();
        hard.retain(|&(i, master)| {
            regions[i].readings[master].kind == Kind::Unknown && !komaster::is_beyond(&states[i])
        });
        hard.sort_by_cached_key(|&(i, _)| states[i].empty().count());
        // What a small region does not use of its share is left to the larger ones.
        let jobs: Vec<_> = hard.iter().zip((1..=hard.len()).rev()).collect();
        let readings = threads::map(&jobs, |&(&(i, master), waiting)| {
            let share = left() / waiting.div_ceil(threads::count()) as u32;
            self.read(&states[i], master, Aim::Peak, Effort::Time(share))
        });
        for (&(i, master), reading) in hard.iter().zip(readings) {
            regions[i].readings[master] = reading;
        }
        let unsolved: Vec<usize> =
            (0..states.len()).filter(|&i| regions[i].solution.is_none()).collect();
        let solutions = threads::map(&unsolved, |&i| {
            budget::try_for(left(), || solve(&states[i], self.scoring, self.spare_states()))
                .flatten()
        });
        for (&i, solution) in unsolved.iter().zip(solutions) {
            if let Some(reading) = solution.as_deref().and_then(Reading::of_solution) {
                regions[i].readings = Pair([reading.clone(), reading]);
            }
            regions[i].solution = solution;
        }
        regions
    }

    /// Where a label for a region belongs: on a move that gains most.
    pub fn key_point(&self, region: &Region) -> usize {
        let first = self.turn.unwrap_or(Player::Left);
        region.play(first).or(region.play(!first)).unwrap_or(self.first_empty(&region.points))
    }

    /// Whether a region is too large to be searched at all.
    pub fn is_beyond_search(&self, points: &[usize]) -> bool {
        komaster::is_beyond(&self.state().part(&self.bits(points.iter().copied())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;
    use crate::games::go::Scoring;

    #[test]
    fn the_search_reads_a_region_as_its_value_does() {
        let (mut random, mut tested) = (Random::new(16), 0);
        while tested < 1500 {
            let mut row = |ends: [&str; 2]| {
                let inner: String = (0..4).map(|_| b".....xxoo"[random.below(9)] as char).collect();
                format!("{}{inner}{}", ends[0], ends[1])
            };
            let rows = [row(["X", "O"]), row(["X", "O"])].join("/");
            let diagram = format!("{rows}/{}", ["XXXOOO", "XXXXXO", "XXOOOO"][tested % 3]);
            let scoring = if tested % 4 == 0 { Scoring::Area } else { Scoring::Territory };
            for region in Go::parse(&diagram).iter().flat_map(Go::states) {
                let solution = solve(&region, scoring, FEW_STATES);
                let Some(mut exact) = solution.and_then(|own| Reading::of_solution(&own)) else {
                    continue;
                };
                // The search does not tell a dame from a settled region.
                if exact.kind == Kind::Dame {
                    exact.kind = Kind::Settled;
                }
                for master in Player::BOTH {
                    let shape = State::shape(std::slice::from_ref(&region));
                    let figures =
                        komaster::figures(&shape, scoring, master, Aim::Walls, Effort::Full);
                    let found = Reading::of_search(figures, false);
                    let kind = match (found.kind, exact.kind) {
                        // Nor an ambiguous play from a sente.
                        (Kind::Sente(p), Kind::Ambiguous(q)) if p == q => exact.kind,
                        _ => found.kind,
                    };
                    assert_eq!(
                        Reading { plays: exact.plays, kind, ..found },
                        exact,
                        "{diagram} {scoring} {master}"
                    );
                }
                tested += 1;
            }
        }
    }
}
