//! What a census does with each case. Each gives the same result however the cases are cut into runs.

use crate::error::fail;
use crate::value::{Check, Counts, Pool};
use crate::{Result, Value, Worth};
use hanner::budget::{self, threads, threads::Fold};
use hanner::normal::{GameSet, Summands};
use hanner::{Game, Number, Player};
use rustc_hash::FxHashSet;
use std::ops::Range;

pub(crate) trait Census: Fold + Portable {
    fn add(&mut self, value: Value, case: Case) -> Result<()>;

    /// Adds all these cases. `None` adds none, and has them come one by one.
    fn add_integers(&mut self, _values: &[i64]) -> Option<()> {
        None
    }

    /// The same for truth values, as 0 and 1.
    fn add_truths(&mut self, _truths: &[i64]) -> Option<()> {
        None
    }
}

/// Runs a census over the items of a pool.
pub(super) fn over_pool<C: Census>(pool: &Pool, census: C) -> Result<C> {
    threads::fold(pool.cases()?, &mut (), census, |(), census, indices| {
        let indices = match pool.as_small_range() {
            Some(range) => over_integers(range, indices, census),
            None => indices,
        };
        over(indices.clone().zip(pool.iter_over(indices)?), census)
    })
}

/// Adds items of a range in batches for as long as the census takes them so, and gives the indices left.
fn over_integers(
    (start, step): (i64, i64),
    mut indices: Range<u64>,
    census: &mut impl Census,
) -> Range<u64> {
    const BATCH: usize = 256;
    while indices.end - indices.start >= BATCH as u64 {
        budget::spend(BATCH / 16);
        let first = indices.start as i64;
        let batch: [i64; BATCH] = std::array::from_fn(|i| start + step * (first + i as i64));
        if census.add_integers(&batch).is_none() {
            break;
        }
        indices.start += BATCH as u64;
    }
    indices
}

/// The same for a list. A short one is not worth a look at the clock.
pub(super) fn over_items<C: Census>(items: &[Value], mut census: C) -> Result<C> {
    const SHORT: usize = 64;
    let run = |census: &mut C, indices: Range<u64>| {
        over(indices.map(|index| (index, items[index as usize].clone())), census)
    };
    if items.len() <= SHORT {
        return run(&mut census, 0..items.len() as u64).map(|()| census);
    }
    threads::fold(items.len() as u64, &mut (), census, |(), census, indices| run(census, indices))
}

fn over(items: impl Iterator<Item = (u64, Value)>, census: &mut impl Census) -> Result<()> {
    for (index, item) in items {
        budget::tick();
        census.add(item, Case::Index(index))?;
        if census.is_decided() {
            break;
        }
    }
    Ok(())
}

/// A census's result so far, as values that read back.
pub(crate) trait Portable: Sized {
    fn packed(self) -> Vec<Value>;

    /// A census like this one, with that result.
    fn unpacked(&self, values: &[Value]) -> Result<Self>;
}

/// Which case a value belongs to.
#[derive(Clone, Copy)]
pub(crate) enum Case<'a> {
    Index(u64),
    /// The names and slots of a comprehension's variables, and the frame that holds them.
    Variables(&'a [(String, usize)], &'a [Value]),
}

/// Implements [`Fold`] for a census that starts from its default.
macro_rules! fold {
    ($Census:ty, |$own:ident, $later:ident| $merge:expr) => {
        impl Fold for $Census {
            fn fresh(&self) -> Self {
                Self::default()
            }

            fn merge(&mut self, $later: Self) {
                let $own = self;
                $merge;
            }
        }
    };
}

/// Asks the budget before a table of `len` out of `capacity` entries grows to take `more`.
#[inline]
fn make_room<Entry>(len: usize, capacity: usize, more: usize) {
    if len + more > capacity {
        budget::reserve::<Entry>(2 * len + more);
    }
}

#[derive(Default)]
pub(crate) struct Collect(pub(crate) Vec<Value>);

fold!(Collect, |own, later| {
    make_room::<Value>(own.0.len(), own.0.capacity(), later.0.len());
    own.0.merge(later.0)
});

impl Collect {
    #[inline]
    fn push(&mut self, value: Value) {
        make_room::<Value>(self.0.len(), self.0.capacity(), 1);
        self.0.push(value);
    }
}

impl Census for Collect {
    #[inline]
    fn add(&mut self, value: Value, _: Case) -> Result<()> {
        self.push(value);
        Ok(())
    }

    fn add_integers(&mut self, values: &[i64]) -> Option<()> {
        make_room::<Value>(self.0.len(), self.0.capacity(), values.len());
        self.0.extend(values.iter().map(|&n| Value::from(n)));
        Some(())
    }
}

#[derive(Default)]
pub(crate) struct Length(pub(crate) u64);

fold!(Length, |own, later| own.0 += later.0);

impl Census for Length {
    fn add(&mut self, _: Value, _: Case) -> Result<()> {
        self.0 += 1;
        Ok(())
    }

    fn add_integers(&mut self, values: &[i64]) -> Option<()> {
        self.0 += values.len() as u64;
        Some(())
    }
}

fold!(Check, |own, later| {
    own.holding += later.holding;
    own.cases += later.cases;
    own.counterexample = own.counterexample.take().or(later.counterexample)
});

impl Census for Check {
    #[inline]
    fn add(&mut self, value: Value, case: Case) -> Result<()> {
        let holds = value.to_bool()?;
        self.cases += 1;
        self.holding += u64::from(holds);
        if !holds && self.counterexample.is_none() {
            self.counterexample = Some(match case {
                Case::Index(index) => (vec!["index".into()], [index.into()].into_iter().collect()),
                Case::Variables(variables, frame) => (
                    variables.iter().map(|(name, _)| name.clone()).collect(),
                    variables.iter().map(|(_, slot)| frame[*slot].clone()).collect(),
                ),
            });
        }
        Ok(())
    }

    /// The first counterexample needs its variables.
    fn add_truths(&mut self, truths: &[i64]) -> Option<()> {
        let (holding, cases) = (truths.iter().sum::<i64>() as u64, truths.len() as u64);
        if holding < cases && self.counterexample.is_none() {
            return None;
        }
        (self.holding, self.cases) = (self.holding + holding, self.cases + cases);
        Some(())
    }
}

/// The first value, or the first with the truth value `wanted`.
pub(crate) struct First {
    pub(crate) wanted: Option<bool>,
    pub(crate) found: Option<Value>,
}

impl Fold for First {
    fn fresh(&self) -> First {
        First { wanted: self.wanted, found: None }
    }

    fn merge(&mut self, later: First) {
        self.found = self.found.take().or(later.found);
    }

    fn is_decided(&self) -> bool {
        self.found.is_some()
    }
}

impl Census for First {
    fn add(&mut self, value: Value, _: Case) -> Result<()> {
        if self.wanted.is_none() || self.wanted == Some(value.to_bool()?) {
            self.found = Some(value);
        }
        Ok(())
    }

    fn add_truths(&mut self, truths: &[i64]) -> Option<()> {
        let wanted = self.wanted?;
        if truths.contains(&wanted.into()) {
            self.found = Some(wanted.into());
        }
        Some(())
    }
}

#[derive(Default)]
pub(crate) struct Distinct {
    pub(crate) found: Collect,
    games: GameSet,
    others: FxHashSet<Value>,
}

impl Distinct {
    #[inline]
    fn note(&mut self, value: Value) -> Result<()> {
        let key = value.clone().into_key()?;
        let is_new = if let Value::Worth(Worth::Normal(game)) = key {
            self.games.insert(game)
        } else {
            make_room::<Value>(self.others.len(), self.others.capacity(), 1);
            self.others.insert(key)
        };
        if is_new {
            self.found.push(value);
        }
        Ok(())
    }
}

fold!(Distinct, |own, later| later
    .found
    .0
    .into_iter()
    .for_each(|value| own.note(value).expect("it had a key before")));

impl Census for Distinct {
    #[inline]
    fn add(&mut self, value: Value, _: Case) -> Result<()> {
        self.note(value)
    }
}

/// About what a tally holds for each key: the key, its count, its hash and its index.
type CountsEntry = [u64; 7];

#[derive(Default)]
pub(crate) struct Count(pub(crate) Counts);

impl Count {
    #[inline]
    fn bump(&mut self, key: Value, by: u64) {
        make_room::<CountsEntry>(self.0.len(), self.0.capacity(), 1);
        *self.0.entry(key).or_default() += by;
    }
}

fold!(Count, |own, later| later.0.into_iter().for_each(|(key, count)| own.bump(key, count)));

impl Census for Count {
    #[inline]
    fn add(&mut self, value: Value, _: Case) -> Result<()> {
        self.bump(value.into_key()?, 1);
        Ok(())
    }

    fn add_integers(&mut self, values: &[i64]) -> Option<()> {
        values.iter().for_each(|&n| self.bump(n.into(), 1));
        Some(())
    }
}

/// Numbers are kept apart until the end: whether 1/3 meets a game must not depend on the cuts.
#[derive(Default)]
pub(crate) struct Sum {
    numbers: Number,
    games: Summands,
    /// Whether there was a number or a value. A sum of positions alone must not gain a 0.
    has_values: bool,
    /// Positions, loopy games and scoring games.
    others: Collect,
}

fold!(Sum, |own, later| {
    own.numbers += &later.numbers;
    own.games.add_times(&later.games, &Number::ONE);
    own.has_values |= later.has_values;
    own.others.merge(later.others)
});

impl Census for Sum {
    #[inline]
    fn add(&mut self, value: Value, _: Case) -> Result<()> {
        self.has_values |= !value.keeps_moves();
        match value {
            Value::Number(x) => self.numbers += &x,
            Value::Worth(Worth::Normal(game)) => self.games.add(game),
            Value::Worth(Worth::Loopy(_) | Worth::Scoring(_)) | Value::Position(_) => {
                self.others.push(value)
            }
            Value::Bool(_) => {
                return Err(value
                    .is_not("a number or a game")
                    .with_hint("`count` counts what is true".to_owned()));
            }
            Value::Check(_)
            | Value::Text(_)
            | Value::List(_)
            | Value::Pool(_)
            | Value::Tally(_)
            | Value::Thermograph(_)
            | Value::Function(_)
            | Value::Report(_) => return Err(value.is_not("a number or a game")),
        }
        Ok(())
    }

    fn add_integers(&mut self, values: &[i64]) -> Option<()> {
        self.has_values = true;
        self.numbers += &Number::from(values.iter().map(|&n| i128::from(n)).sum::<i128>());
        Some(())
    }
}

impl Sum {
    pub(super) fn terms(self) -> impl Iterator<Item = Value> {
        let values = self.has_values.then(|| [self.games.value().into(), self.numbers.into()]);
        self.others.0.into_iter().chain(values.into_iter().flatten())
    }

    /// The terms, if all are normal-play values.
    pub(super) fn summands(&self) -> Option<Summands> {
        let number = Game::number(&self.numbers).ok().filter(|_| self.others.0.is_empty())?;
        let mut games = self.games.clone();
        games.add(number);
        Some(games)
    }

    pub(crate) fn total(self) -> Result<Value> {
        Value::sum(self.terms())
    }
}

/// The values that no other beats for `player`, each with the first item that has it. Values that cannot
/// be compared at all stay too, so that what is left, and so the error, does not depend on the cuts.
pub(crate) struct Extreme<T = ()> {
    pub(crate) player: Player,
    pub(crate) unbeaten: Vec<(Value, T)>,
}

impl<T> Extreme<T> {
    pub(crate) fn admit(&mut self, value: Value, item: T) {
        let at_most = |a: &Value, b: &Value| {
            let (a, b) = self.player.orient(a, b);
            a.compare(b).is_ok_and(|order| order.is_some_and(|order| order.is_le()))
        };
        budget::spend(self.unbeaten.len());
        if !self.unbeaten.iter().any(|other| at_most(&value, &other.0)) {
            self.unbeaten.retain(|other| !at_most(&other.0, &value));
            self.unbeaten.push((value, item));
        }
    }

    pub(crate) fn only(mut self) -> Result<(Value, T)> {
        let word = if self.player == Player::Left { "greatest" } else { "least" };
        if let [(a, _), (b, _), ..] = &self.unbeaten[..] {
            a.compare(b)?;
            fail!("no value is {word}: {} and {} are incomparable", a.brief(), b.brief())
        }
        let Some(only) = self.unbeaten.pop() else {
            fail!("there are no cases, so none is {word}")
        };
        Ok(only)
    }
}

impl<T: Send> Fold for Extreme<T> {
    fn fresh(&self) -> Self {
        Extreme { player: self.player, unbeaten: Vec::new() }
    }

    fn merge(&mut self, later: Self) {
        later.unbeaten.into_iter().for_each(|(value, item)| self.admit(value, item));
    }
}

impl Census for Extreme {
    fn add(&mut self, value: Value, _: Case) -> Result<()> {
        self.admit(value, ());
        Ok(())
    }
}
