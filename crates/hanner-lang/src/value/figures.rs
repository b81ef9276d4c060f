//! The figures that games of every kind have, each by the way that its kind allows.

use super::Value;
use crate::{Error, Result};
use hanner::search::Endgame;
use hanner::{Game, Number, Outcome, Player};

impl Value {
    /// A question that has one answer in normal play and another in scoring. A number such as 1/3
    /// can only be a score.
    #[inline]
    pub(crate) fn by_kind<T>(
        &self,
        normal: impl FnOnce(Game) -> T,
        scoring: impl FnOnce(&Value) -> Result<T>,
    ) -> Result<T> {
        match self {
            Value::Number(x) if x.dyadic_exponent().is_none() => scoring(self),
            _ if self.is_scoring() => scoring(self),
            _ => self.to_game().map(normal),
        }
    }

    /// The final score when `player` starts.
    pub fn stop(&self, player: Player) -> Result<Number> {
        match self {
            Value::Go(board) => Ok(board.solved()?.score(player)?),
            Value::Endgame(regions) => Ok(regions.unscaled(regions.values.stop(player))),
            _ => self.by_kind(|g| g.stop(player), |g| g.score(player)),
        }
    }

    #[inline]
    pub(crate) fn mean(&self) -> Result<Number> {
        match self {
            Value::Go(board) => Ok(board.solved()?.mean()?),
            Value::Endgame(regions) => Ok(regions.unscaled(regions.values.mean())),
            _ => self.by_kind(Game::mean, |g| Ok(g.scoring_thermograph()?.mean().clone())),
        }
    }

    #[inline]
    pub(crate) fn temperature(&self) -> Result<Number> {
        match self {
            Value::Go(board) => Ok(board.solved()?.temperature()?),
            Value::Endgame(regions) => Ok(regions.temperature()),
            _ => self
                .by_kind(Game::temperature, |g| Ok(g.scoring_thermograph()?.temperature().clone())),
        }
    }

    #[inline]
    pub(crate) fn is_hot(&self) -> Result<bool> {
        match self {
            Value::Game(game) => Ok(game.is_hot()),
            _ => Ok(self.temperature()?.is_positive()),
        }
    }

    #[inline]
    pub(crate) fn residue(&self) -> Result<Game> {
        match self {
            Value::Go(_) | Value::Endgame(_) => Ok(self.to_endgame()?.residue()),
            _ => self.to_game().map(Game::residue),
        }
    }

    pub(crate) fn outcome(&self) -> Result<Outcome> {
        match self {
            Value::Position(position) => Ok(position.outcome()),
            Value::Endgame(regions) => Ok(regions.values.outcome()),
            Value::Go(_) => Ok(self.to_endgame()?.outcome()),
            _ if self.is_scoring() => Err(self
                .is_not("a game that the last move wins")
                .with_hint("ask for its `left_score`, `right_score` or `margin`".to_owned())),
            _ => self.to_game().map(Game::outcome),
        }
    }

    /// The game with a tax on each move.
    pub fn cooled(&self, tax: &Number) -> Result<Value> {
        let scoring = |g: &Value| {
            g.scoring_thermograph().and_then(|_| Ok(g.to_form()?.cool(tax).map(Value::from)))
        };
        let cooled = self
            .by_kind(|g| g.cool(tax).map(Value::from), scoring)
            .map_err(|error| error.in_argument(0))?;
        cooled.map_err(|error| Error::from(error).in_argument(1))
    }

    /// The values of a board's regions.
    pub(super) fn to_endgame(&self) -> Result<Endgame> {
        match self {
            Value::Go(board) => Ok(Endgame(
                [board.solved()?.endgame()?.0, vec![Game::number(&board.score)?]].concat(),
            )),
            Value::Endgame(regions) => regions.exact().cloned(),
            _ => Ok(Endgame(vec![self.to_game()?])),
        }
    }
}
