//! Endgames: boards that are kept as their regions.

use super::Value;
use crate::{Error, Result, play};
use hanner::scoring::Class;
use hanner::search::Endgame;
use hanner::{Game, Number, budget};
use std::sync::Arc;

/// Values, positions and scoring games of Milnor's class, side by side.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Regions {
    /// The regions as they were given.
    pub parts: Vec<Value>,
    pub(crate) values: Endgame,
    /// What each score was multiplied by to be dyadic. It is 1 unless there are scores such as 1/3.
    scale: Number,
}

impl Regions {
    /// A board of several regions, such as Go or coin rows, gives each of them.
    pub(crate) fn new(games: &[Value]) -> Result<Regions> {
        let mut parts = Vec::new();
        for game in games {
            match game {
                Value::Go(_) | Value::Scored(_) | Value::Endgame(_)
                    if let split @ [_, _, ..] = &play::parts(game)?[..] =>
                {
                    parts.extend_from_slice(split);
                }
                _ => parts.push(game.clone()),
            }
        }
        Regions::of(parts)
    }

    /// With exactly these parts.
    pub(crate) fn of(parts: Vec<Value>) -> Result<Regions> {
        let mut scale = Number::ONE;
        loop {
            let values: Result<hanner::Result<_>> =
                parts.iter().map(|part| scaled(part, &scale)).collect();
            match values? {
                Ok(values) => return Ok(Regions { parts, values: Endgame(values), scale }),
                Err(hanner::Error::NotDyadic(score))
                    if !parts.iter().any(Value::is_normal_play) =>
                {
                    scale = scale * Number::from(score.denominator().clone());
                }
                Err(error) => return Err(error.into()),
            }
        }
    }

    /// A score of the values, in the regions' own units.
    pub(crate) fn unscaled(&self, score: Number) -> Number {
        score.divide(&self.scale).expect("the scale is positive")
    }

    /// The values, where they are the regions' own.
    pub(crate) fn exact(&self) -> Result<&Endgame> {
        let message = "this endgame has scores that are no normal-play numbers, so it has only scores, a mean and a temperature";
        (self.scale == Number::ONE).then_some(&self.values).ok_or_else(|| Error::new(message))
    }

    /// Whether the score decides, as in Go, and not the last move.
    pub(crate) fn is_for_points(&self) -> bool {
        let is_scored = |part: &Value| part.is_scoring() || matches!(part, Value::Go(_));
        self.scale != Number::ONE || self.parts.iter().any(is_scored)
    }

    /// A scoring game is never colder than 0.
    pub(crate) fn temperature(&self) -> Number {
        let is_scoring = self.scale != Number::ONE || self.parts.iter().any(Value::is_scoring);
        Some(self.unscaled(self.values.temperature()))
            .max(is_scoring.then_some(Number::ZERO))
            .unwrap_or_default()
    }
}

fn scaled(part: &Value, scale: &Number) -> Result<hanner::Result<Game>> {
    budget::tick();
    Ok(match part {
        Value::Number(score) => Game::number(&(score * scale)),
        _ if part.as_boxes().is_ok() => {
            return Err(part.is_not("a region in which turns alternate"));
        }
        _ if part.is_scoring() => {
            Class::Milnor.canonical(part.to_form_in(Class::Milnor)?)?.to_game(scale)
        }
        _ => Ok(part.to_game()?),
    })
}

impl From<Regions> for Value {
    fn from(regions: Regions) -> Value {
        Value::Endgame(Arc::new(regions))
    }
}
