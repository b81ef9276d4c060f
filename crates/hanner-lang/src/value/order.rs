//! Equality, the partial order, and sorting.

use super::{Kind, Value, Worth};
use crate::error::fail;
use crate::syntax::Relation;
use crate::{Error, Result};
use hanner::scoring::Class;
use hanner::{Number, Outcome, Pair, Player, Position, budget};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use std::cmp::Ordering;

impl Value {
    /// The language's `==`.
    #[inline]
    pub fn equals(&self, other: &Value) -> Result<bool> {
        match (self, other) {
            (Value::Text(a), Value::Text(b)) => Ok(a == b),
            (Value::Number(a), Value::Number(b)) => Ok(a == b),
            _ => self.equals_otherwise(other),
        }
    }

    fn equals_otherwise(&self, other: &Value) -> Result<bool> {
        match (self, other) {
            (Value::Check(check), other) | (other, Value::Check(check)) => {
                Ok(other.to_bool().ok() == Some(check.holds()))
            }
            _ if self.is_sequence() && other.is_sequence() => {
                budget::deeper(|| self.equals_list(other))
            }
            _ if self == other => Ok(true),
            (Value::Position(own), _) if let Some(equal) = own.equals(other)? => Ok(equal),
            (_, Value::Position(own)) if let Some(equal) = own.equals(self)? => Ok(equal),
            // Numbers and normal-play values are equal only if they are identical.
            _ if !self.keeps_moves() && !other.keeps_moves() => Ok(false),
            _ if self.is_game() && other.is_game() => {
                Ok(self.compare(other)? == Some(Ordering::Equal))
            }
            _ => Ok(false),
        }
    }

    fn equals_list(&self, other: &Value) -> Result<bool> {
        if self.length()? != other.length()? {
            return Ok(false);
        }
        Ok(self == other || self.first_difference(other)?.is_none())
    }

    /// The first items at which two lists differ, within the shorter.
    fn first_difference(&self, other: &Value) -> Result<Option<(Value, Value)>> {
        if let (Value::List(own), Value::List(other)) = (self, other) {
            for (a, b) in own.iter().zip(other.iter()) {
                budget::tick();
                if !a.equals(b)? {
                    return Ok(Some((a.clone(), b.clone())));
                }
            }
            return Ok(None);
        }
        for (a, b) in self.to_pool()?.iter()?.zip(other.to_pool()?.iter()?) {
            if !a.equals(&b)? {
                return Ok(Some((a, b)));
            }
        }
        Ok(None)
    }

    /// How two values compare; `None` if they are incomparable games. Lists compare as in Python.
    #[inline]
    pub fn compare(&self, other: &Value) -> Result<Option<Ordering>> {
        Ok(match (self, other) {
            (Value::Number(a), Value::Number(b)) => Some(a.cmp(b)),
            (Value::Worth(Worth::Normal(a)), Value::Worth(Worth::Normal(b))) => a.partial_cmp(b),
            (Value::Position(own), _) if let Some(order) = own.compare(other) => Some(order),
            (_, Value::Position(own)) if let Some(order) = own.compare(self) => {
                Some(order.reverse())
            }
            _ if self.is_scoring() || other.is_scoring() => {
                self.compare_in(Class::Guaranteed, other)?
            }
            // Against 0 the winner tells, and is far quicker to find than the value.
            (Value::Position(_), Value::Number(zero))
                if zero.is_zero() && self.position_of().is_none_or(Position::has_value) =>
            {
                match self.outcome()? {
                    Outcome::Left | Outcome::SecondOrDraw(Player::Left) => Some(Ordering::Greater),
                    Outcome::Right | Outcome::SecondOrDraw(Player::Right) => Some(Ordering::Less),
                    Outcome::Previous => Some(Ordering::Equal),
                    Outcome::Next | Outcome::Draw | Outcome::FirstOrDraw(_) => None,
                }
            }
            _ if self.is_game() && other.is_game() => {
                self.to_loopy()?.partial_cmp(&other.to_loopy()?)
            }
            (Value::Text(a), Value::Text(b)) => Some(a.cmp(b)),
            (Value::Bool(a), Value::Bool(b)) => Some(a.cmp(b)),
            _ if self.is_sequence() && other.is_sequence() => match self.first_difference(other)? {
                Some((a, b)) => budget::deeper(|| a.compare(&b))?,
                None => Some(self.length()?.cmp(&other.length()?)),
            },
            _ => fail!("cannot compare {} with {}", self.described(), other.described()),
        })
    }

    pub(crate) fn compare_in(&self, class: Class, other: &Value) -> Result<Option<Ordering>> {
        let form =
            |i, game: &Value| game.to_form_in(class).map_err(|error: Error| error.in_argument(i));
        Ok(class.compare(form(0, self)?, form(1, other)?)?)
    }

    #[inline]
    pub(crate) fn relates(&self, relation: Relation, other: &Value) -> Result<bool> {
        let holds = |test: fn(Ordering) -> bool| Ok(self.compare(other)?.is_some_and(test));
        match relation {
            Relation::Equal => self.equals(other),
            Relation::NotEqual => Ok(!self.equals(other)?),
            Relation::Less => holds(Ordering::is_lt),
            Relation::AtMost => holds(Ordering::is_le),
            Relation::Greater => holds(Ordering::is_gt),
            Relation::AtLeast => holds(Ordering::is_ge),
            Relation::In => other.contains(self),
            Relation::NotIn => Ok(!other.contains(self)?),
        }
    }

    fn contains(&self, item: &Value) -> Result<bool> {
        if let Value::Text(text) = self {
            Ok(text.contains(item.as_text()?))
        } else if let Value::Tally(tally) = self {
            Ok(tally.count_of(item)? > 0)
        } else if let Value::List(items) = self {
            Ok(item.place_among(items)?.is_some())
        } else {
            self.to_pool()?.contains(item)
        }
    }

    /// The place of the first of `items` that is `==` to it.
    #[inline]
    pub(crate) fn place_among(&self, items: &[Value]) -> Result<Option<usize>> {
        for (place, item) in items.iter().enumerate() {
            budget::tick();
            if item.equals(self)? {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    /// What stands for this value in a table: values that are `==` have identical keys.
    #[inline]
    pub fn into_key(self) -> Result<Value> {
        match self {
            Value::Number(_)
            | Value::Worth(Worth::Normal(_) | Worth::Loopy(_))
            | Value::Bool(_)
            | Value::Text(_)
            | Value::Thermograph(_) => Ok(self),
            Value::Check(check) => Ok(check.holds().into()),
            Value::Worth(Worth::Scoring(_)) | Value::Position(_) => {
                // Outside the guaranteed class no test of equality is known, so the tree must do.
                let worth = self.to_worth()?;
                let worth = worth.canonical().unwrap_or(worth);
                Ok(worth.as_number().map_or(Value::Worth(worth), |x| x.clone().into()))
            }
            Value::List(_) | Value::Pool(_) => {
                budget::deeper(|| self.to_vec(|item| item.clone().into_key()))
                    .map(|keys| Value::List(keys.into()))
            }
            Value::Tally(_) | Value::Function(_) | Value::Report(_) => {
                fail!("{} cannot be tallied, sorted or told from its duplicates", self.described())
            }
        }
    }
}

/// A total order on some keys that agrees with the partial order of the games in them.
#[derive(Default)]
pub(crate) struct Ranking {
    /// Each game's stops, and its place among the games with those stops, where their number is 0.
    places: IndexMap<Value, (Pair<Number>, isize), FxBuildHasher>,
    /// Loopy games have no numbers as stops. Without a place they come after all others.
    has_loopy: bool,
}

impl Ranking {
    /// Games with equal stops follow the fixed listing order, which is far faster than their own.
    pub(crate) fn rough<'a>(keys: impl IntoIterator<Item = &'a Value>) -> Ranking {
        let mut ranking = Ranking::default();
        keys.into_iter().for_each(|key| each_game(key, &mut |game| ranking.note(game)));
        ranking
    }

    /// An error if a scoring game is outside the class in which games compare.
    fn exact(keys: &[Value]) -> Result<Ranking> {
        let mut ranking = Ranking::rough(keys);
        if ranking.has_loopy {
            return Ranking::counted(keys);
        }
        let mut groups = IndexMap::<(bool, Pair<Number>), Vec<Value>>::new();
        for (game, (stops, _)) in &ranking.places {
            groups.entry((game.is_scoring(), stops.clone())).or_default().push(game.clone());
        }
        for ((_, stops), games) in groups {
            let is_below = |low: &Value, top: &Value| match (low, top) {
                (Value::Worth(Worth::Normal(low)), Value::Worth(Worth::Normal(top))) => {
                    Ok(isize::from(low < top))
                }
                _ => low.relates(Relation::Less, top).map(isize::from),
            };
            let below = |top: &Value| -> Result<isize> {
                budget::spend(games.len());
                games.iter().map(|game| is_below(game, top)).sum()
            };
            let number = Value::from(stops.0[0].clone());
            let offset = below(&number)?;
            for game in &games {
                let place = below(game)? + is_below(&number, game)? - offset;
                ranking.places.insert(game.clone(), (stops.clone(), place));
            }
        }
        Ok(ranking)
    }

    /// Each game's place is how many are below it.
    fn counted(keys: &[Value]) -> Result<Ranking> {
        let mut games = IndexSet::<_, FxBuildHasher>::default();
        keys.iter().for_each(|key| each_game(key, &mut |game| _ = games.insert(game.clone())));
        let mut ranking = Ranking::default();
        for top in &games {
            budget::spend(games.len());
            let below = games.iter().map(|game| game.relates(Relation::Less, top).map(isize::from));
            ranking.places.insert(top.clone(), (Pair::default(), below.sum::<Result<_>>()?));
        }
        Ok(ranking)
    }

    fn note(&mut self, game: &Value) {
        if let Value::Worth(Worth::Loopy(_)) = game {
            self.has_loopy = true;
        } else if let Value::Worth(worth) = game {
            let stops = Pair::from_fn(|p| worth.stop(p).expect("it is not loopy"));
            self.places.insert(game.clone(), (stops, 0));
        }
    }

    fn place(&self, game: &Value) -> (bool, (Pair<Number>, isize)) {
        match (self.places.get(game), game.as_score()) {
            (Some(place), _) => (false, place.clone()),
            (None, Some(x)) => (false, (Pair::from_fn(|_| x.clone()), 0)),
            (None, None) => (true, Default::default()),
        }
    }

    pub(crate) fn cmp(&self, a: &Value, b: &Value) -> Ordering {
        budget::tick();
        match (a, b) {
            (Value::Number(a), Value::Number(b)) => a.cmp(b),
            _ if a.is_game() && b.is_game() => {
                self.place(a).cmp(&self.place(b)).then_with(|| match (a, b) {
                    (Value::Worth(a), Value::Worth(b)) => a.listing_cmp(*b),
                    _ => a.kind().name().cmp(b.kind().name()),
                })
            }
            (Value::Bool(a), Value::Bool(b)) => a.cmp(b),
            (Value::Text(a), Value::Text(b)) => a.cmp(b),
            (Value::List(a), Value::List(b)) => budget::deeper(|| {
                let difference =
                    a.iter().zip(b.iter()).map(|(a, b)| self.cmp(a, b)).find(|order| order.is_ne());
                difference.unwrap_or(a.len().cmp(&b.len()))
            }),
            (Value::Thermograph(a), Value::Thermograph(b)) => {
                let [a, b] = [a, b].map(|t| (t.temperature(), Pair::from_fn(|p| t.corners(p))));
                a.cmp(&b)
            }
            _ => {
                let family =
                    |value: &Value| if value.is_game() { Kind::Game } else { value.kind() }.name();
                family(a).cmp(family(b))
            }
        }
    }
}

/// Gives the numbers and games in a key.
fn each_game(key: &Value, visit: &mut impl FnMut(&Value)) {
    if let Value::List(items) = key {
        items.iter().for_each(|item| budget::deeper(|| each_game(item, visit)));
    } else if key.is_game() {
        visit(key);
    }
}

/// Sorts stably, so that no item comes after one with a greater key.
pub(crate) fn sort_by_keys(items: &[Value], keys: Vec<Value>) -> Result<Value> {
    let mut order: Vec<usize> = (0..items.len()).collect();
    if keys.iter().all(|key| key.as_small().is_some()) {
        budget::spend(keys.len());
        order.sort_by_key(|&i| keys[i].as_small());
    } else {
        let keys = keys.into_iter().map(Value::into_key).collect::<Result<Vec<_>>>()?;
        let ranking = Ranking::exact(&keys)?;
        order.sort_by(|&a, &b| ranking.cmp(&keys[a], &keys[b]));
    }
    Ok(order.into_iter().map(|i| items[i].clone()).collect())
}
