//! A sum of values as a game for points, which ends when every region is a number.
//!
//! Each region is kept less its mean, so a move gains the change in the mean. Temperatures then
//! bound what is left to gain, and incentives show most moves to be dominated.

use crate::normal::GameSet;
use crate::rules::{ScoringMove, ScoringRuleset};
use crate::table::Memo;
use crate::{Game, Number, Player, budget};
use smallvec::SmallVec;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// The stop. Infinitesimals do not matter to it, and are dropped.
    Score,
    /// The stop, and then the last move: each move earns 2 to the minus this power.
    LastMove(usize),
    /// The stop, when this player must move in a hottest region, and the other breaks the ties.
    Hottest(Player),
}

impl Goal {
    /// The last move must be worth less than any difference of scores in these games.
    pub(super) fn last_move(games: &[Game]) -> Goal {
        let (mut waiting, mut seen, mut finest) = (games.to_vec(), GameSet::default(), 0);
        while let Some(game) = waiting.pop() {
            budget::tick();
            match game.as_number_up_star() {
                Some(nus) => finest = finest.max(nus.number.dyadic_exponent().unwrap_or(0)),
                None if seen.insert(game) => {
                    waiting.extend(Player::BOTH.into_iter().flat_map(|p| game.moves(p)))
                }
                None => {}
            }
        }
        Goal::LastMove(finest + 1)
    }
}

/// A move in one region.
struct Choice {
    /// The mean afterwards, as the mover sees it.
    gain: Number,
    /// The region afterwards, less that mean.
    rest: Game,
    incentive: Game,
}

pub(super) struct Planner {
    goal: Goal,
    choices: Memo<(Game, Player), Arc<[Choice]>>,
    dominations: Memo<(Game, Game), bool>,
    hazards: Memo<Game, Number>,
}

fn heat(region: Game) -> &'static Number {
    region.upper_thermograph().temperature()
}

impl Planner {
    pub(super) fn new(goal: Goal) -> Planner {
        Planner { goal, choices: Memo::new(), dominations: Memo::new(), hazards: Memo::new() }
    }

    /// The region less its mean, and the mean.
    fn centred(&self, region: Game) -> (Game, Number) {
        let (region, mean) =
            (if self.goal == Goal::Score { region.reduced() } else { region }, region.mean());
        (region + Game::dyadic(&-&mean), mean)
    }

    /// The sum less its mean, and the mean.
    pub(super) fn sum(&self, regions: impl Iterator<Item = Game>) -> (Sum<'_>, Number) {
        let (hazard, stage) = (Number::ZERO, Stage::Turn);
        let mut sum = Sum { planner: self, regions: SmallVec::new(), hazard, stage };
        let (mut rests, means): (Vec<Game>, Vec<Number>) =
            regions.map(|region| self.centred(region)).unzip();
        // In this order, each is added at the end.
        rests.sort_by_key(|&rest| heat(rest));
        rests.into_iter().for_each(|rest| sum.add(rest));
        let mean = means.into_iter().sum();
        (sum, mean)
    }

    fn choices(&self, region: Game, player: Player) -> Arc<[Choice]> {
        self.choices.get_or((region, player), || {
            let choice = |option: Game| {
                let (rest, mean) = self.centred(option);
                let incentive = match self.goal {
                    Goal::Score => player.sign(option - region).reduced(),
                    Goal::LastMove(_) => player.sign(option - region),
                    Goal::Hottest(_) => Game::zero(),
                };
                Choice { gain: player.sign(mean), rest, incentive }
            };
            region.moves(player).into_iter().map(choice).collect()
        })
    }

    /// The moves, each with its region, that no other is always as good as.
    fn undominated<'a>(
        &self,
        moves: impl Iterator<Item = (Game, &'a Choice)>,
    ) -> Vec<(Game, &'a Choice)> {
        // The rule does not play by values, so any move may mislead it.
        if let Goal::Hottest(_) = self.goal {
            return moves.collect();
        }
        let mut kept: Vec<(Game, &Choice)> = Vec::new();
        for (region, choice) in moves {
            budget::spend(kept.len());
            if !kept.iter().any(|(_, other)| self.dominates(other.incentive, choice.incentive)) {
                kept.retain(|(_, other)| !self.dominates(choice.incentive, other.incentive));
                kept.push((region, choice));
            }
        }
        kept
    }

    /// Whether a move with the incentive `a` is always as good as one with `b`.
    fn dominates(&self, a: Game, b: Game) -> bool {
        if self.goal != Goal::Score {
            return b <= a;
        }
        self.dominations.get_or((a, b), || {
            Player::BOTH.into_iter().all(|p| a.stop(p) >= b.stop(p))
                && (b <= a || a.mean() >= b.mean() && !(a - b).stop(Player::Right).is_negative())
        })
    }

    /// The most that `player`, playing hottest first, can lose by a region growing hotter.
    ///
    /// With the opponent to move, the rule is sure of the mean less the temperature and less the
    /// regions' hazards. That bound survives a move and its answer: a threat above the temperature
    /// is answered in place, and any other move gains no more than the answer does or the board cools.
    fn hazard(&self, region: Game, player: Player) -> Number {
        if region.is_number() {
            return Number::ZERO;
        }
        self.hazards.get_or(region, || {
            let least_cost = |from: Game| {
                let cost = |own: &Choice| {
                    heat(region).max(heat(own.rest)) - &own.gain + self.hazard(own.rest, player)
                };
                self.choices(from, player).iter().map(cost).min().unwrap_or_default()
            };
            let by_reply = |reply: &Choice| {
                let answered = (heat(reply.rest) > heat(region))
                    .then(|| &reply.gain + least_cost(reply.rest) - heat(region));
                self.hazard(reply.rest, player).max(answered.unwrap_or_default())
            };
            self.choices(region, !player).iter().map(by_reply).fold(least_cost(region), Number::max)
        })
    }
}

/// Where a turn stands. A tie for the hottest region takes two steps more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stage {
    Turn,
    Tie,
    In(Game),
}

pub(super) struct Sum<'a> {
    planner: &'a Planner,
    /// None is a number. The hottest is last.
    regions: SmallVec<[Game; 8]>,
    /// That of all regions, if a player follows the rule of the hottest.
    hazard: Number,
    stage: Stage,
}

/// A derived one would copy the regions one by one.
impl Clone for Sum<'_> {
    fn clone(&self) -> Self {
        Sum { regions: SmallVec::from_slice(&self.regions), hazard: self.hazard.clone(), ..*self }
    }
}

impl PartialEq for Sum<'_> {
    fn eq(&self, other: &Self) -> bool {
        (&self.regions, self.stage) == (&other.regions, other.stage)
    }
}

impl Eq for Sum<'_> {}

impl Hash for Sum<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.regions, self.stage).hash(state);
    }
}

impl std::fmt::Debug for Sum<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.regions.fmt(f)
    }
}

impl Sum<'_> {
    fn add(&mut self, mut region: Game) {
        budget::spend(self.regions.len() / 8);
        if !matches!(self.planner.goal, Goal::Hottest(_)) && !region.is_number() {
            // Inverses cancel, and infinitesimals have simple sums.
            let (inverse, own) = (-region, heat(region));
            let joins = |&other: &Game| other == inverse || own.is_zero();
            let start = self.regions.partition_point(|&other| heat(other) < own);
            let mut as_hot = self.regions[start..].iter().take_while(|&&other| heat(other) == own);
            if let Some(i) = as_hot.position(joins).map(|i| start + i) {
                let other = self.regions.remove(i);
                region = if other == inverse { Game::zero() } else { region + other };
            }
        }
        if !region.is_number() {
            self.hazard += &self.hazard_of(region);
            let key = |game: Game| (heat(game), game.id());
            self.regions
                .insert(self.regions.partition_point(|&other| key(other) < key(region)), region);
        }
    }

    fn hazard_of(&self, region: Game) -> Number {
        match self.planner.goal {
            Goal::Hottest(ruled) => self.planner.hazard(region, ruled),
            Goal::Score | Goal::LastMove(_) => Number::ZERO,
        }
    }

    fn at(&self, stage: Stage) -> ScoringMove<Self> {
        ScoringMove { to: Sum { stage, ..self.clone() }, gain: Number::ZERO, again: false }
    }

    /// What the mover gains, if one move ends each region. Both then do best to take the hottest.
    fn gain_of_switches(&self) -> Option<Number> {
        let gain = |later: Number, &region: &Game| {
            region.is_simple_switch().then(|| heat(region) + self.tip() - later)
        };
        budget::spend(self.regions.len() / 8);
        self.regions.iter().try_fold(Number::ZERO, gain)
    }

    fn tip(&self) -> Number {
        if let Goal::LastMove(exponent) = self.planner.goal {
            Number::dyadic(1, exponent)
        } else {
            Number::ZERO
        }
    }
}

impl ScoringRuleset for Sum<'_> {
    fn moves(&self, player: Player) -> Vec<ScoringMove<Self>> {
        let mut regions: SmallVec<[Game; 32]> = self.regions.iter().rev().copied().collect();
        regions.dedup();
        let Some(tax) = regions.first().map(|&hottest| heat(hottest)) else { return Vec::new() };
        if self.planner.goal == Goal::Hottest(player) || self.stage == Stage::Tie {
            regions.retain(|region| {
                self.stage == Stage::In(*region)
                    || heat(*region) == tax && !matches!(self.stage, Stage::In(_))
            });
            match self.stage {
                Stage::Tie => {
                    return regions.iter().map(|&region| self.at(Stage::In(region))).collect();
                }
                Stage::Turn if regions.len() > 1 => return vec![self.at(Stage::Tie)],
                _ => {}
            }
        }
        let choices: Vec<_> =
            regions.iter().map(|&region| (region, self.planner.choices(region, player))).collect();
        let all =
            choices.iter().flat_map(|(region, own)| own.iter().map(|choice| (*region, choice)));
        let mut kept = self.planner.undominated(all);
        // The best at the board's temperature comes first.
        kept.sort_by_cached_key(|(_, choice)| {
            -&choice.gain - player.sign(choice.rest.upper_thermograph().score_at(!player, tax))
        });
        let make = |(region, choice): (Game, &Choice)| {
            let mut to = Sum { stage: Stage::Turn, ..self.clone() };
            to.hazard = &self.hazard - self.hazard_of(region);
            to.regions
                .remove(to.regions.iter().rposition(|&other| other == region).expect("it is one"));
            to.add(choice.rest);
            ScoringMove { to, gain: &choice.gain + self.tip(), again: false }
        };
        kept.into_iter().map(make).collect()
    }

    /// Cooled by the second temperature, the sum is its hottest region cooled. Cooling takes at
    /// most the tax from the mover's score.
    fn bounds(&self, player: Player) -> Option<[Number; 2]> {
        if self.stage != Stage::Turn {
            return None;
        }
        if let Some(gain) = self.gain_of_switches() {
            return Some([gain.clone(), gain]);
        }
        let (&hottest, others) = self.regions.split_last()?;
        let tax = others.last().map_or(heat(Game::zero()), |&second| heat(second));
        let low = player.sign(hottest.upper_thermograph().score_at(player, tax));
        let high = &low + tax + self.tip();
        Some(match self.planner.goal {
            Goal::Hottest(ruled) => {
                let hazard = self.hazard.clone();
                if ruled == player { [-hazard, high] } else { [low, hazard + heat(hottest)] }
            }
            Goal::LastMove(_) if others.is_empty() => {
                let is_last =
                    !hottest.is_at_most_for(player, Game::dyadic(&player.sign(low.clone())));
                [0; 2].map(|_| if is_last { high.clone() } else { low.clone() })
            }
            _ => [low, high],
        })
    }
}
