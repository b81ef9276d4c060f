//! A region in a Go player's words.

use super::komaster::Figures;
use super::{Interval, Solution, colour};
use crate::{Game, Number, Pair, Player, Thermograph};
use std::fmt;

/// Sente, gote and the like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Nothing is left to gain.
    Settled,
    /// A move gains nothing.
    Dame,
    /// Neither player's move needs an answer.
    Gote,
    /// This player's move must be answered.
    Sente(Player),
    /// This player's move threatens just what it gains.
    Ambiguous(Player),
    /// One stone is taken back and forth.
    SimpleKo,
    /// Any other play that takes or ends a ko, or whose kind depends on the komaster.
    Ko,
    /// The search has not come so far.
    Unknown,
}

impl Kind {
    /// In a word or two.
    pub fn brief(self) -> String {
        match self {
            Kind::Settled => "settled".into(),
            Kind::Dame => "dame".into(),
            Kind::Gote => "gote".into(),
            Kind::Sente(player) => format!("{}'s sente", colour(player)),
            Kind::Ambiguous(_) => "ambiguous".into(),
            Kind::SimpleKo => "simple ko".into(),
            Kind::Ko => "ko".into(),
            Kind::Unknown => "not finished".into(),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.brief())?;
        match *self {
            Kind::Sente(player) => write!(f, ", {}'s reverse sente", colour(!player)),
            Kind::Ambiguous(player) => write!(f, ": {}'s sente or gote", colour(player)),
            _ => Ok(()),
        }
    }
}

/// The figures of a region. Where a search is not finished, they are the bounds that it has proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The mean.
    pub count: Interval,
    /// What one move gains. It is never below 0.
    pub miai: Interval,
    /// The swing between the two players' moves: the miai value, times the moves that lie between.
    /// A mast that leans has none.
    pub deiri: Option<Number>,
    /// What sort of move it holds.
    pub kind: Kind,
    /// A move of each player's that loses nothing while this is the largest play, by its place among the region's points.
    pub plays: Pair<Option<usize>>,
    /// From the tax 0 up, if it has been found.
    pub thermograph: Option<Thermograph>,
}

impl Reading {
    /// Of any value.
    pub fn of(value: Game) -> Reading {
        let (count, miai) = (value.mean(), value.temperature().max(Number::ZERO));
        let walls = value.upper_thermograph();
        // A wall that is upright below the mast belongs to a move that must be answered.
        let forcing = Player::BOTH
            .into_iter()
            .find(|&p| walls.corners(p).iter().nth_back(1).is_some_and(|corner| corner.1 == count));
        let is_threat = |p: Player, option: &Game| {
            option.temperature() > miai
                && option.upper_thermograph().score_at(!p, &miai) == &count + p.sign(miai.clone())
        };
        let (kind, moves) = match forcing {
            None if value.is_number() => (Kind::Settled, 0),
            None if value.is_hot() => (Kind::Gote, 2),
            None => (Kind::Dame, 2),
            Some(p) if value.moves(p).iter().any(|option| is_threat(p, option)) => {
                (Kind::Sente(p), 1)
            }
            Some(p) => (Kind::Ambiguous(p), 1),
        };
        let (deiri, thermograph) = (Some(&miai * Number::from(moves)), Some(walls));
        Reading {
            count: count.into(),
            miai: miai.into(),
            deiri,
            kind,
            plays: Pair::default(),
            thermograph,
        }
    }

    /// Of a region that no ko affects.
    pub(super) fn of_solution(solution: &Solution) -> Option<Reading> {
        let mut reading = Reading::of(solution.value()?);
        for p in Player::BOTH.into_iter().filter(|_| reading.kind != Kind::Settled) {
            let best = solution.moves[p].iter().min_by_key(|(_, after)| {
                let (walls, after) = (after[!p].upper_thermograph(), after[!p]);
                [walls.score_at(!p, &reading.miai.low), after.stop(!p), after.mean()]
                    .map(|score| (!p).sign(score))
            });
            reading.plays[p] = best.map(|&(place, _)| place);
        }
        Some(reading)
    }

    /// Of a search. `has_ko` tells whether a ko can be taken now.
    pub(super) fn of_search(figures: Figures, has_ko: bool) -> Reading {
        let Figures { count, miai, peak, thermograph, .. } = figures;
        let moves = peak.map_or(0, |peak| -peak.slopes.iter().sum::<i64>());
        let forcing = peak.and_then(|peak| Player::BOTH.into_iter().find(|&p| peak.slopes[p] == 0));
        let kind = match (peak, forcing) {
            (None, _) => Kind::Unknown,
            _ if miai.high.is_zero() => Kind::Settled,
            (_, Some(p)) => Kind::Sente(p),
            (Some(peak), _) if peak.slopes.0 == [-1; 2] => Kind::Gote,
            _ if moves == 3 && has_ko => Kind::SimpleKo,
            _ => Kind::Ko,
        };
        let deiri = (moves > 0 || kind == Kind::Settled).then(|| &miai.low * Number::from(moves));
        Reading {
            count,
            miai,
            deiri,
            kind,
            plays: peak.map(|peak| peak.plays).unwrap_or_default(),
            thermograph,
        }
    }

    /// Whether the count and the miai value are known.
    pub fn is_exact(&self) -> bool {
        self.count.exact().and(self.miai.exact()).is_some()
    }

    /// What holds whoever is komaster, given the reading for each.
    pub(super) fn common(readings: &Pair<Reading>) -> Reading {
        let [black, white] = &readings.0;
        let (count, miai) = (black.count.hull(&white.count), black.miai.hull(&white.miai));
        let plays = Pair::from_fn(|p| readings[p].plays[p].or(readings[!p].plays[p]));
        // The mast of a ko leans for the master who has taken it, and the other's walls tell its kind.
        let mut telling =
            readings.iter().filter(|own| own.deiri.is_some() || miai.exact().is_none());
        let first = telling.next().unwrap_or(black);
        let second = telling.next().unwrap_or(first);
        let kind = match [first.kind, second.kind] {
            _ if black.kind == Kind::Unknown || white.kind == Kind::Unknown => Kind::Unknown,
            [a, b] if a == b => a,
            _ => Kind::Ko,
        };
        let deiri =
            first.deiri.clone().filter(|_| first.deiri == second.deiri && kind != Kind::Unknown);
        let thermograph = black.thermograph.filter(|_| black.thermograph == white.thermograph);
        Reading { count, miai, deiri, kind, plays, thermograph }
    }
}
