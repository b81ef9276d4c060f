//! Sums in which play may repeat.

use super::impartial::Impartial;
use super::{Part, Position};
use crate::error::{Result, undefined};
use crate::graph::{Fate, Grundy};
use crate::loopy::Chart;
use crate::rules::{Call, Ruleset, Signed};
use crate::search::{charted, unless_it_repeats};
use crate::{Game, Loopy, Outcome, Pair, Player, Stop, budget};
use std::ops::Add;

/// In a sum with positions, a stopper has the moves of its canonical form.
impl Ruleset for Loopy {
    fn moves(&self, player: Player) -> Vec<Loopy> {
        self.options(player).unwrap_or_else(|_| {
            budget::stop(Stop::Rules(format!(
                "the value {} is no stopper, so it has no canonical moves; write its graph with `loopy`",
                crate::notation::abridged(self.to_string())
            )))
        })
    }

    fn may_repeat(&self) -> bool {
        true
    }

    fn call(&self) -> Call {
        Call::opaque(self.to_string())
    }

    fn move_name(&self, after: &Loopy) -> String {
        after.to_string()
    }
}

impl From<Loopy> for Position {
    fn from(value: Loopy) -> Position {
        value.as_short().map_or_else(|| Position::new(value), Position::from)
    }
}

/// A sum as one game, which is not split again.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Whole(pub(super) Position);

impl Ruleset for Whole {
    fn moves(&self, player: Player) -> Vec<Whole> {
        self.0.moves(player).into_iter().map(|step| Whole(step.to)).collect()
    }
}

pub(super) fn in_chart<T>(position: &impl Ruleset, question: impl Fn(&mut Chart, u32) -> T) -> T {
    let mut answer = None;
    charted(position).with_chart(&mut |chart, node| answer = Some(question(chart, node)));
    answer.expect("the work was done")
}

impl Part {
    /// The value, unless a cycle is known or turns up.
    #[inline]
    pub(super) fn short_value(&self) -> Option<Game> {
        if self.is_sure_to_end() {
            return Some(self.value());
        }
        if !self.may_repeat() {
            return unless_it_repeats(|| self.value());
        }
        self.downcast::<Loopy>()?.as_short()
    }

    fn look_for_cycle(&self) {
        match self.downcast() {
            Some(Impartial(part)) => part.look_for_cycle(),
            None => charted(self).look_for_cycle(),
        }
    }

    pub(super) fn loopy_value(&self) -> Loopy {
        let known = self.short_value().map(Loopy::from).or_else(|| self.downcast().copied());
        known.unwrap_or_else(|| in_chart(self, Chart::value))
    }

    /// `None` unless it is a Nim heap or an impartial graph.
    fn grundy(&self) -> Option<Grundy> {
        match self.short_value() {
            Some(value) => value.as_nimber().map(Grundy::Finite),
            None if self.downcast::<Loopy>().is_some() => None,
            None => in_chart(self, Chart::grundy),
        }
    }
}

fn signed(part: &Signed<Part>, value: Loopy) -> Loopy {
    if part.negated { -value } else { value }
}

impl Position {
    /// Whether no part can ever come back to a position, as far as their rules tell.
    #[inline]
    pub fn is_sure_to_end(&self) -> bool {
        self.parts.iter().all(|part| part.position.is_sure_to_end())
    }

    /// The value, if nothing but plain values was added.
    pub fn as_value(&self) -> Option<Loopy> {
        self.parts
            .iter()
            .all(|part| part.position.downcast::<Loopy>().is_some())
            .then(|| self.total())
    }

    /// Whether a loopy value was added.
    pub(super) fn has_loopy_value(&self) -> bool {
        self.parts.iter().any(|part| part.position.downcast::<Loopy>().is_some())
    }

    /// The answer of a search for short games, unless play is known or found to repeat. Such a search may
    /// pass a cycle by, so where that matters one is looked for first.
    #[inline]
    pub(super) fn if_short<T>(&self, must_look: bool, search: impl FnOnce() -> T) -> Option<T> {
        if self.is_sure_to_end() {
            return Some(search());
        }
        let parts = || self.parts.iter().map(|part| &part.position);
        if must_look {
            parts().filter(|part| !part.is_sure_to_end()).for_each(Part::look_for_cycle);
        }
        if parts().any(Part::may_repeat) { None } else { unless_it_repeats(search) }
    }

    /// The value, which may be loopy.
    ///
    /// ```
    /// use hanner::rules::Ruleset;
    /// use hanner::{Outcome, Player, Position};
    ///
    /// /// Left takes the counter, and Right may turn it over.
    /// #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    /// struct Counter(Option<bool>);
    ///
    /// impl Ruleset for Counter {
    ///     fn moves(&self, player: Player) -> Vec<Counter> {
    ///         let after = |face: bool| Counter((player == Player::Right).then_some(!face));
    ///         self.0.map(after).into_iter().collect()
    ///     }
    ///
    ///     fn may_repeat(&self) -> bool {
    ///         true
    ///     }
    /// }
    ///
    /// let mut position = Position::new(Counter(Some(true)));
    /// assert_eq!(position.loopy_value()?.to_string(), "over");
    /// position.add(&-position.clone())?;
    /// assert_eq!(position.outcome(), Outcome::Draw);
    /// # Ok::<(), hanner::Error>(())
    /// ```
    pub fn loopy_value(&self) -> Result<Loopy> {
        self.require_value()?;
        Ok(self.total())
    }

    fn total(&self) -> Loopy {
        let values = self.parts.iter().map(|part| signed(part, part.position.loopy_value()));
        values.chain(self.rest.map(Loopy::from)).sum()
    }

    /// The size of the Nim heap that it equals, or Smith's value of an impartial graph that equals none.
    pub fn grundy(&self) -> Result<Option<Grundy>> {
        self.require_value()?;
        Ok(self.smith().or_else(|| self.total().as_short()?.as_nimber().map(Grundy::Finite)))
    }

    fn smith(&self) -> Option<Grundy> {
        let rest = Grundy::Finite(self.rest().as_nimber()?);
        self.parts.iter().try_fold(rest, |sum, part| Some(sum.add(&part.position.grundy()?)))
    }

    /// How play ends when each player starts, if this is one position that a chart has whole.
    pub(super) fn lone_fates(&self) -> Option<Pair<Fate>> {
        let [only] = &self.parts[..] else { return None };
        if self.rest() != Game::zero() || self.has_loopy_value() {
            return None;
        }
        let fates = in_chart(&only.position, Chart::fates)?;
        Some(Pair::from_fn(|p| fates[only.role(p)]))
    }

    /// How many moves the game lasts when `first` starts, the winner hurries and the loser delays. `None` for a
    /// draw. Without a player, that must not matter.
    pub fn remoteness(&self, first: Option<Player>) -> Result<Option<u32>> {
        self.require_value()?;
        let fates = self.lone_fates().or_else(|| in_chart(&Whole(self.clone()), Chart::fates));
        match (fates.expect("a whole is never split").map(Fate::remoteness), first) {
            (lengths, Some(first)) => Ok(lengths[first]),
            (Pair([left, right]), None) if left == right => Ok(left),
            _ => undefined(
                "the remoteness of this position depends on who starts, so name the player",
            ),
        }
    }

    pub(super) fn loopy_outcome(&self) -> Outcome {
        if let Some(fates) = self.lone_fates() {
            return Outcome::from_winners(Pair::from_fn(|p| fates[p].winner(p)));
        }
        self.smith().map_or_else(|| self.total().outcome(), |value| value.outcome())
    }
}
