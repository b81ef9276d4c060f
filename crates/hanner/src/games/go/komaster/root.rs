//! The questions that pin down a region's figures, from the most wanted to the least.

use super::search::{Question, Search};
use super::stage::Step;
use super::{Aim, Figures, Interval, Peak};
use crate::games::go::Scoring;
use crate::games::go::state::State;
use crate::rules::board::Bits;
use crate::thermograph::Wall;
use crate::{Number, Pair, Player, Thermograph};

/// Where between two bounds to ask: near the middle, and elsewhere if cycles leave that open. No score is at such a place.
const PLACES: [f64; 7] = [0.487_13, 0.130_71, 0.870_29, 0.020_33, 0.980_77, 0.000_41, 0.999_53];
/// A small step, of a size that no two corners are apart.
const NEAR: f64 = 1.0 / 1021.0;
/// Bounds on the count that are further apart are halved at a half point, as most counts are whole.
const COARSE: f64 = 3.0;
/// The expansions that each player has for the easy questions, round by round.
const EASY_WORK: [u64; 3] = [8000, 32_000, 128_000];

pub(super) struct Root<B> {
    search: Search<B>,
    node: usize,
    area: B,
    /// What turns a score of the search's into the region's count.
    base: Number,
    /// The search's tax when players count none. By territory, the stone that a move puts down is no gain.
    floor: Number,
    /// A tax at which nobody moves.
    top: Number,
    peak: Option<Peak>,
    thermograph: Option<Thermograph>,
}

impl<B: Bits> Root<B> {
    pub(super) fn new(state: &State<B>, master: Player, scoring: Scoring) -> Root<B> {
        let (step, mut search) =
            (Step::settling(state.clone(), false), Search::new(master, scoring));
        Root {
            node: search.table.node(&step.stage),
            area: state.area.clone(),
            base: (i64::from(step.lead(Player::Left)) - state.lead()).into(),
            floor: i64::from(scoring == Scoring::Territory).into(),
            top: (2 * i64::from(step.stage.size()) + 1).into(),
            search,
            peak: None,
            thermograph: None,
        }
    }

    /// What is left to search.
    pub(super) fn state(&self) -> &State<B> {
        &self.search.table.nodes[self.node].stage.state
    }

    /// The least and the most that a player's wall can be.
    fn bounds(&self, player: Player) -> [Wall; 2] {
        let (table, sure) = (&self.search.table, &self.search.table.nodes[self.node].sure);
        [
            table.store.get(sure[player].first).clone(),
            table.store.get(sure[!player].second).negated(),
        ]
    }

    /// The count that a player is sure of, in that player's view.
    fn sure_count(&self, player: Player) -> Number {
        self.bounds(player)[0].score_at(&self.top)
    }

    fn count(&self) -> Interval {
        Interval { low: self.sure_count(Player::Left), high: -self.sure_count(Player::Right) }
    }

    /// The tax from which both walls stand at the count, or the floor if that is higher.
    fn temperature(&self) -> Interval {
        let last_above = |wall: &Wall, level: Number| {
            wall.with_mast(&self.top).last_above(&level).unwrap_or_else(|| self.top.clone())
        };
        let mut tax = Interval::from(self.floor.clone());
        for p in Player::BOTH {
            let [low, high] = self.bounds(p);
            tax.low = tax.low.max(last_above(&low, -self.sure_count(!p)));
            tax.high = tax.high.max(last_above(&high, self.sure_count(p)));
        }
        tax
    }

    /// Asks what `next` gives, until that is nothing. `None` if cycles or the limit prevent it.
    fn pursue(&mut self, mut next: impl FnMut(&Self, f64) -> Option<Question>) -> Option<()> {
        let mut failures = 0;
        while let Some(question) = next(self, *PLACES.get(failures)?) {
            let before = self.search.work;
            (before < self.search.limit).then_some(())?;
            self.search.restart(failures);
            // An answer that took no work has not narrowed the bounds.
            if self.search.ask(self.node, question).is_none() || self.search.work == before {
                failures += 1;
            }
        }
        Some(())
    }

    /// Questions near the truth are the hardest, so easy ones from both ends come first. A search that is broken off then has bounds.
    fn close_in(&mut self) {
        let limit = self.search.limit;
        for (work, mover) in EASY_WORK.into_iter().flat_map(|work| Player::BOTH.map(|p| (work, p)))
        {
            self.search.limit = limit.min(self.search.work + work);
            self.pursue(|root, _| {
                let (sure, width) =
                    (root.sure_count(mover).to_f64(), root.count().width().to_f64());
                let score = (sure + width / 4.0).floor() + 1.0 + PLACES[0];
                (width > 2.0 * COARSE).then_some(Question { mover, tax: root.top.to_f64(), score })
            });
        }
        self.search.limit = limit;
    }

    fn find_count(&mut self) -> Option<Number> {
        self.close_in();
        self.pursue(|root, place| {
            let count = root.count();
            let (low, width) = (count.low.to_f64(), count.width().to_f64());
            let mut score = low + width * place;
            if width > COARSE {
                score = (low + 1.0 + (width - 2.0) * place).floor() + PLACES[0];
            }
            count.exact().is_none().then_some(Question {
                mover: Player::Left,
                tax: root.top.to_f64(),
                score,
            })
        })?;
        Some(self.count().low)
    }

    fn find_temperature(&mut self, count: &Number) -> Option<Number> {
        let mut is_near_top = true;
        self.pursue(|root, place| {
            let range = root.temperature();
            let below = range.width().to_f64() * place;
            // The upper bound is often the answer, which a question just below it shows.
            is_near_top = !is_near_top;
            let tax = range.high.to_f64() - if is_near_top { below.min(NEAR) } else { below };
            let room = Pair::from_fn(|p| {
                let [_, high] = root.bounds(p);
                let piece = high.0.iter().rfind(|corner| corner.tax.to_f64() <= tax);
                piece.map_or(0.0, |corner| corner.near(tax) - p.sign(count.to_f64()))
            });
            let mover = if room[Player::Left] >= room[Player::Right] {
                Player::Left
            } else {
                Player::Right
            };
            let score = mover.sign(count.to_f64()) + room[mover].min(NEAR) * place / 16.0;
            range.exact().is_none().then_some(Question { mover, tax, score })
        })?;
        Some(self.temperature().low)
    }

    /// Makes the bounds of both walls meet at every tax from `floor` to `ceiling`.
    fn find_walls(&mut self, floor: &Number, ceiling: &Number) -> Option<()> {
        self.pursue(|root, place| {
            Player::BOTH.into_iter().find_map(|mover| {
                let [low, high] = root.bounds(mover);
                low.stretches(&high).find_map(|(low, high, end)| {
                    let (start, end) =
                        (floor.max(&low.tax), end.map_or(ceiling, |end| end.min(ceiling)));
                    let tax = start.to_f64() + (end - start).to_f64() * place;
                    let score = low.near(tax) + (high.near(tax) - low.near(tax)) * PLACES[0];
                    (start < end && low != high).then_some(Question { mover, tax, score })
                })
            })
        })
    }

    fn find_peak(&mut self, count: &Number, tax: &Number) -> Option<Peak> {
        let mut peak = Peak::default();
        if *tax == self.floor {
            return Some(peak);
        }
        self.find_walls(&(tax - Number::dyadic(1, 12)).max(self.floor.clone()), tax)?;
        for mover in Player::BOTH {
            // A move that gets this has lost nothing: no wall is so near the count without being on it.
            let question = Question {
                mover,
                tax: tax.to_f64(),
                score: mover.sign(count.to_f64()) - NEAR.powi(3),
            };
            peak.slopes[mover] = self.bounds(mover)[0].slope_below(tax);
            self.search.restart(1);
            if self.search.ask_scaffold(self.node, question)? {
                let point = self.search.good_move(self.node, question);
                peak.plays[mover] = self.area.members().position(|own| Some(own) == point);
            }
        }
        Some(peak)
    }

    /// Works towards `aim`, for at most so many expansions. `None` if it is not reached.
    pub(super) fn advance(&mut self, aim: Aim, work: u64) -> Option<()> {
        self.search.limit = work;
        let count = self.find_count()?;
        if aim == Aim::Count {
            return Some(());
        }
        let tax = self.find_temperature(&count)?;
        if aim >= Aim::Peak {
            self.peak = Some(self.find_peak(&count, &tax)?);
        }
        if aim == Aim::Walls {
            self.find_walls(&self.floor.clone(), &tax)?;
            let walls = Pair::from_fn(|p| self.bounds(p)[0].with_mast(&tax).above(&self.floor));
            self.thermograph =
                Some(Thermograph::intern(tax - &self.floor, walls).shifted(&self.base));
        }
        Some(())
    }

    /// What is proved so far.
    pub(super) fn figures(&self) -> Figures {
        Figures {
            count: self.count() + Interval::from(self.base.clone()),
            miai: self.temperature() + Interval::from(-&self.floor),
            peak: self.peak,
            thermograph: self.thermograph,
            work: self.search.work,
        }
    }
}
