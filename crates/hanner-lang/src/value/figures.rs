//! The figures that games of every kind have: from the position where it knows them, and else from the worth.

use super::{Convention, Playable, Value, Worth};
use crate::{Error, Result};
use hanner::scoring::Class;
use hanner::{Game, Number, Outcome, Player, Thermograph};

impl Value {
    /// What a position answers to a question that it may leave to the general rule.
    #[inline]
    pub(crate) fn known<T>(
        &self,
        question: impl FnOnce(&dyn Playable) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        self.as_position().map_or(Ok(None), question)
    }

    /// The same game, in whose figures a player wins every ko, if one is named.
    pub(crate) fn under(&self, komaster: Option<Player>) -> Value {
        komaster
            .and_then(|komaster| self.as_position()?.with_komaster(komaster))
            .unwrap_or_else(|| self.clone())
    }

    /// The number that play reaches when `player` starts.
    pub fn stop(&self, player: Player) -> Result<Number> {
        match self.as_position() {
            Some(position) => position.stop(player),
            None => Ok(self.to_worth()?.stop(player)?),
        }
    }

    /// The same, for a game that is played for its score.
    pub(crate) fn score(&self, player: Player) -> Result<Number> {
        match self.convention() {
            Some(Convention::Scoring | Convention::Endgame) => self.stop(player),
            Some(Convention::Normal) | None => Ok(self.to_form()?.score(player)),
        }
    }

    #[inline]
    pub(crate) fn mean(&self) -> Result<Number> {
        match self.as_position() {
            Some(position) => position.mean(),
            None => Ok(self.to_worth()?.mean()?),
        }
    }

    #[inline]
    pub(crate) fn temperature(&self) -> Result<Number> {
        match self.as_position() {
            Some(position) => position.temperature(),
            None => Ok(self.to_worth()?.temperature()?),
        }
    }

    /// The thermograph of a game of any kind.
    pub fn to_thermograph(&self) -> Result<Thermograph> {
        if let Value::Thermograph(thermograph) = self {
            return Ok(*thermograph);
        }
        match self.as_position() {
            Some(position) => position.thermograph(),
            None => Ok(self.to_worth()?.thermograph()?),
        }
    }

    /// The same under the conventions of scoring, which a plain number then follows too.
    pub(crate) fn scoring_thermograph(&self) -> Result<Thermograph> {
        if self.is_scoring() { self.to_thermograph() } else { Ok(self.to_form()?.thermograph()?) }
    }

    #[inline]
    pub(crate) fn is_hot(&self) -> Result<bool> {
        if let Value::Worth(Worth::Normal(game)) = self {
            return Ok(game.is_hot());
        }
        Ok(self.temperature()?.is_positive())
    }

    #[inline]
    pub(crate) fn residue(&self) -> Result<Game> {
        match self.known(Playable::residue)? {
            Some(residue) => Ok(residue),
            None => Ok(self.to_game()?.residue()),
        }
    }

    pub(crate) fn outcome(&self) -> Result<Outcome> {
        if self.is_scoring() {
            let hint = "ask for its `left_score`, `right_score` or `margin`";
            return Err(self.is_not("a game that the last move wins").with_hint(hint.to_owned()));
        }
        match self.known(Playable::outcome)? {
            Some(outcome) => Ok(outcome),
            None => Ok(self.to_loopy()?.outcome()),
        }
    }

    pub(crate) fn margin(&self) -> Result<Number> {
        match self.as_position().and_then(Playable::margin) {
            Some(margin) => Ok(margin),
            None => Ok(self.to_form()?.margin()?),
        }
    }

    pub(crate) fn is_in(&self, class: Class) -> Result<bool> {
        match self.as_position().and_then(|position| position.is_in(class)) {
            Some(is_in) => Ok(is_in),
            None => Ok(class.contains(self.to_form()?)),
        }
    }

    /// The game with a tax on each move.
    pub fn cooled(&self, tax: &Number) -> Result<Value> {
        let in_game = |error: Error| error.in_argument(0);
        if self.is_scoring() || self.as_loopy()?.is_some() {
            // Only what has a thermograph can be cooled, and a position may tell best why it has none.
            self.to_thermograph().map_err(in_game)?;
        }
        let cooled = self.to_worth().map_err(in_game)?.cooled(tax);
        cooled.map(Value::from).map_err(|error| Error::from(error).in_argument(1))
    }

    /// The boards of a position, as lines of text, if it has any.
    pub fn board(&self) -> Option<String> {
        self.as_position()?.board()
    }
}
