//! Scoring games as values: trees, and positions that keep their moves.

use super::Value;
use crate::error::fail;
use crate::foreign::Foreign;
use crate::{Error, Result};
use hanner::rules::boxes::{Boxes, Record};
use hanner::rules::coins::Coins;
use hanner::scoring::{Class, Form};
use hanner::search::{ScoreSearch, form_of};
use hanner::{Number, Player, Thermograph};
use std::cmp::Ordering;
use std::sync::Arc;

/// A position of a scoring game, with the points that Left is ahead already.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scored {
    /// What is left to play.
    pub board: ScoredBoard,
    /// Left's points so far, less Right's.
    pub points: Number,
}

/// The scoring games that have positions of their own.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ScoredBoard {
    /// Coin rows.
    Coins(Coins),
    /// Dots and Boxes, with the game that led here if it was read from a record.
    Boxes(Boxes, Option<Arc<Record>>),
    /// A game of a program that embeds the language.
    Foreign(Foreign),
}

impl ScoredBoard {
    pub(crate) fn with(self, points: Number) -> Value {
        Value::Scored(Arc::new(Scored { board: self, points }))
    }

    /// The points that the board itself shows Left to be ahead.
    fn lead(&self) -> Number {
        match self {
            ScoredBoard::Coins(_) | ScoredBoard::Foreign(_) => Number::ZERO,
            ScoredBoard::Boxes(boxes, _) => boxes.lead().into(),
        }
    }

    /// The board with the players exchanged, and with these points.
    pub(super) fn negated(&self, points: Number) -> Value {
        match self {
            ScoredBoard::Coins(_) => self.clone().with(points),
            ScoredBoard::Boxes(boxes, _) => ScoredBoard::Boxes(-boxes.clone(), None).with(points),
            ScoredBoard::Foreign(position) => (-form_of(position)).plus(&points).into(),
        }
    }

    /// What `mover` gains from here on.
    fn gain(&self, mover: Player) -> Number {
        match self {
            ScoredBoard::Coins(coins) => coins.margin(),
            ScoredBoard::Boxes(boxes, _) => boxes.margin().into(),
            ScoredBoard::Foreign(position) => mover.sign(ScoreSearch::new().score(position, mover)),
        }
    }

    fn form(&self) -> Result<Form> {
        match self {
            ScoredBoard::Coins(coins) => Ok(coins.form()),
            ScoredBoard::Foreign(position) => Ok(form_of(position)),
            ScoredBoard::Boxes(boxes, _) if boxes.coins() == 0 => Ok(Form::number(self.lead())),
            ScoredBoard::Boxes(..) => {
                let message = "Dots and Boxes has no tree, value, mean or order of its own, as a turn may go on from one part to another";
                let hint = "ask for its `margin`, `left_score` or `nimstring`, or for its `text` to tell drawings apart";
                Err(Error::new(message).with_hint(hint.to_owned()))
            }
        }
    }

    /// Takes in `other`, if the two make one position.
    fn absorb(&mut self, other: &ScoredBoard) -> Result<bool> {
        match (self, other) {
            (ScoredBoard::Coins(own), ScoredBoard::Coins(other))
                if own.has_passes() == other.has_passes() =>
            {
                own.append(other)
            }
            (ScoredBoard::Boxes(own, record), ScoredBoard::Boxes(other, _)) => {
                *record = None;
                own.append(other)?
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl From<Coins> for Value {
    fn from(coins: Coins) -> Value {
        ScoredBoard::Coins(coins).with(Number::ZERO)
    }
}

impl From<Boxes> for Value {
    fn from(boxes: Boxes) -> Value {
        ScoredBoard::Boxes(boxes, None).with(Number::ZERO)
    }
}

impl From<Record> for Value {
    fn from(record: Record) -> Value {
        let (boxes, _) = record.turns().pop().expect("a record has a start");
        ScoredBoard::Boxes(boxes, Some(record.into())).with(Number::ZERO)
    }
}

impl Value {
    /// Whether this is a scoring game, and not a plain number.
    pub fn is_scoring(&self) -> bool {
        matches!(self, Value::Form(_) | Value::Scored(_))
    }

    /// The tree of a scoring game or a number.
    pub fn to_form(&self) -> Result<Form> {
        match self {
            Value::Form(form) => Ok(*form),
            Value::Number(score) => Ok(Form::number(score.clone())),
            Value::Scored(scored) => Ok(scored.board.form()?.plus(&scored.points)),
            _ => Err(self.is_not("a scoring game").with_hint(self.mixing_hint())),
        }
    }

    pub(super) fn mixing_hint(&self) -> Option<String> {
        let hint = "normal-play and scoring games do not mix: `embed(g)` makes a normal-play game a scoring one, and `skeleton(g)` drops the scores";
        (self.is_scoring() || self.is_normal_play()).then(|| hint.into())
    }

    /// The rows, and the points so far.
    pub(crate) fn as_coins(&self) -> Result<(&Coins, &Number)> {
        match self {
            Value::Scored(scored) if let ScoredBoard::Coins(coins) = &scored.board => {
                Ok((coins, &scored.points))
            }
            Value::List(_) => {
                Err(self.is_not("coin rows").with_hint("write `coins([...])`".to_owned()))
            }
            _ => Err(self.is_not("coin rows")),
        }
    }

    /// The boards of Dots and Boxes, and any points beside their initials.
    pub(crate) fn as_boxes(&self) -> Result<(&Boxes, &Number)> {
        match self {
            Value::Scored(scored) if let ScoredBoard::Boxes(boxes, _) = &scored.board => {
                Ok((boxes, &scored.points))
            }
            _ => Err(self.is_not("a position of Dots and Boxes")),
        }
    }

    pub(crate) fn as_record(&self) -> Option<&Record> {
        let Value::Scored(scored) = self else { return None };
        if let ScoredBoard::Boxes(_, record) = &scored.board { record.as_deref() } else { None }
    }

    /// What is left to play and Left's lead, if this is Dots and Boxes or a number.
    fn as_boxes_and_lead(&self) -> Option<(Boxes, Number)> {
        match self.as_boxes() {
            Ok((boxes, points)) => Some((boxes.clone(), points + Number::from(boxes.lead()))),
            Err(_) if self.is_normal_play() => None,
            Err(_) => Some((Boxes::default(), self.to_number().ok()?)),
        }
    }

    /// Both as boards, if one is a position of Dots and Boxes and the other is too, or a number.
    fn both_as_boxes(&self, other: &Value) -> Option<[(Boxes, Number); 2]> {
        let is_boxes = |value: &Value| matches!(value, Value::Scored(scored) if matches!(scored.board, ScoredBoard::Boxes(..)));
        if !is_boxes(self) && !is_boxes(other) {
            return None;
        }
        Some([self.as_boxes_and_lead()?, other.as_boxes_and_lead()?])
    }

    /// The language's `==`, where one side is Dots and Boxes.
    pub(super) fn equals_boxes(&self, other: &Value) -> Option<Result<bool>> {
        let [(own, own_lead), (theirs, their_lead)] = self.both_as_boxes(other)?;
        Some(if own_lead != their_lead {
            Ok(false)
        } else if own.plays_like(&theirs) {
            Ok(true)
        } else if own.is_told_from(&theirs) {
            Ok(false)
        } else {
            Err(Error::new(
                "no test is known of whether these positions of Dots and Boxes are equal: they have the same margin, also beside small boards",
            ))
        })
    }

    /// The order of two positions of Dots and Boxes that differ in the score alone.
    pub(super) fn compare_boxes(&self, other: &Value) -> Option<Ordering> {
        let [(own, own_lead), (theirs, their_lead)] = self.both_as_boxes(other)?;
        own.plays_like(&theirs).then(|| own_lead.cmp(&their_lead))
    }

    /// The final score when `player` starts.
    pub(crate) fn score(&self, player: Player) -> Result<Number> {
        match self {
            Value::Scored(scored) => {
                Ok(&scored.points + scored.board.lead() + player.sign(scored.board.gain(player)))
            }
            Value::Go(_) | Value::Endgame(_) => self.stop(player),
            _ => Ok(self.to_form()?.score(player)),
        }
    }

    pub(crate) fn margin(&self) -> Result<Number> {
        match self {
            Value::Scored(scored) if !matches!(&scored.board, ScoredBoard::Foreign(own) if !own.rules.is_impartial()) => {
                Ok(scored.board.gain(Player::Left))
            }
            _ => Ok(self.to_form()?.margin()?),
        }
    }

    pub(crate) fn scoring_thermograph(&self) -> Result<Thermograph> {
        Ok(match self.as_coins() {
            Ok((coins, points)) => coins.thermograph()?.shifted(points),
            Err(_) => self.to_form()?.thermograph()?,
        })
    }

    /// A tree that equals this game in `class`, and is far smaller for coin rows in Milnor's.
    pub(crate) fn to_form_in(&self, class: Class) -> Result<Form> {
        match self.as_coins() {
            Ok((coins, points)) if class == Class::Milnor => {
                let add = |sum: Form, part: Form| class.canonical(sum + part);
                Ok(coins.milnor_parts()?.into_iter().try_fold(Form::number(points.clone()), add)?)
            }
            _ => self.to_form(),
        }
    }

    pub(crate) fn compare_in(&self, class: Class, other: &Value) -> Result<Option<Ordering>> {
        let form =
            |i, game: &Value| game.to_form_in(class).map_err(|error: Error| error.in_argument(i));
        Ok(class.compare(form(0, self)?, form(1, other)?)?)
    }

    /// The sum with another game, of which at least one is a scoring game. Rows grow in place.
    pub(super) fn plus_scoring(mut self, other: &Value) -> Result<Value> {
        match (&mut self, other) {
            (Value::Number(_), Value::Scored(_)) => return other.clone().plus_scoring(&self),
            (Value::Scored(own), Value::Number(_) | Value::Form(_))
                if let Ok(points) = other.to_number() =>
            {
                Arc::make_mut(own).points += &points;
                return Ok(self);
            }
            (Value::Scored(own), Value::Scored(other)) => {
                let own = Arc::make_mut(own);
                if own.board.absorb(&other.board)? {
                    own.points += &other.points;
                    return Ok(self);
                }
            }
            _ => {}
        }
        if let Some(stranger) = [&self, other].into_iter().find(|game| game.is_normal_play()) {
            return stranger.to_form().map(Value::Form);
        }
        if self.as_boxes().is_ok() || other.as_boxes().is_ok() {
            fail!(
                "Dots and Boxes adds only to other boards and to numbers, as a turn may go on from one part to another"
            );
        }
        Ok(Value::Form(self.to_form()? + other.to_form()?))
    }

    pub(super) fn times_scoring(&self, copies: &Number) -> Result<Value> {
        match self.as_coins() {
            Ok((coins, points)) if copies.is_integer() => {
                Ok(ScoredBoard::Coins(coins.repeated(Value::from(copies.abs()).to_count()?))
                    .with(points * copies))
            }
            _ => Ok(Value::Form(self.to_form()?.times(copies)?)),
        }
    }
}
