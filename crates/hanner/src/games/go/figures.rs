//! The count, the temperature and the thermograph of a whole board: exact, or an error.

use super::komaster::{self, Aim, Effort};
use super::region::{MAX_STATES, is_too_open, solve};
use super::state::State;
use super::{Go, Interval, Kind, Reading};
use crate::budget::threads;
use crate::error::{Error, Result, undefined};
use crate::rules::board::Wide;
use crate::search::Endgame;
use crate::{Game, Number, Pair, Player, Thermograph};

/// A region, and what is found of it.
type Read = (State<Wide>, Reading);

impl Go {
    /// What `figure` gives with each player as komaster, or twice with the one that is named.
    fn for_each_master<T: Clone + Send>(
        &self,
        figure: impl Fn(Player) -> Result<T> + Sync,
    ) -> Result<[T; 2]> {
        let masters = self.komaster.map_or(Player::BOTH.to_vec(), |master| vec![master]);
        let figures: Vec<T> =
            threads::map(&masters, |&master| figure(master)).into_iter().collect::<Result<_>>()?;
        Ok([figures[0].clone(), figures[figures.len() - 1].clone()])
    }

    fn agreed(
        &self,
        name: &str,
        figure: impl Fn(Player) -> Result<Number> + Sync,
    ) -> Result<Number> {
        match self.for_each_master(figure)? {
            [black, white] if black == white => Ok(black),
            [black, white] => undefined(format!(
                "the {name} depends on who wins the kos: it is {black} with Black as komaster and {white} with White; name one, \"L\" or \"R\""
            )),
        }
    }

    /// Why a search has fallen short.
    fn unfinished(&self, region: &State<Wide>, count: &Interval, miai: &Interval) -> Error {
        let place = self.place(&Vec::from_iter(self.members(&region.area)));
        Error::Undefined(format!(
            "the search of the region at {place} cannot be finished, as it is too large or a long cycle decides: its count is {count}, and its miai value {miai}"
        ))
    }

    /// Every region, found as far as `aim`.
    fn read_all(&self, master: Player, aim: Aim) -> Result<Vec<Read>> {
        let read = |region: State<Wide>| {
            let reading = self.read(&region, master, aim, Effort::Full);
            let is_enough = match aim {
                Aim::Count => reading.count.exact().is_some(),
                Aim::Miai => reading.is_exact(),
                Aim::Peak | Aim::Walls => reading.kind != Kind::Unknown,
            };
            // A long, thin region can be beyond the search, and yet have a value.
            let by_value = || Reading::of_solution(&*solve(&region, self.scoring, MAX_STATES)?);
            match if is_enough { Some(reading.clone()) } else { by_value() } {
                Some(reading) => Ok((region, reading)),
                None => Err(self.unfinished(&region, &reading.count, &reading.miai)),
            }
        };
        let regions = self.states();
        // On the board of a real game, a region that is too open for a value is far too open.
        let is_refused = |region: &&State<Wide>| {
            is_too_open(region, MAX_STATES)
                && (komaster::is_beyond(region) || self.hindsight.is_some())
        };
        if let Some(region) = regions.iter().find(is_refused) {
            return Err(self.too_open(&Vec::from_iter(self.members(&region.area))));
        }
        regions.into_iter().map(read).collect()
    }

    /// One search of the regions whose miai value is at least `least`, and above 0. Counts add, but walls do not.
    fn together(
        &self,
        all: &[Read],
        least: &Number,
        master: Player,
        aim: Aim,
    ) -> Result<komaster::Figures> {
        let hot =
            all.iter().filter(|(_, own)| own.miai.low >= *least && own.miai.low.is_positive());
        let hot: Vec<State<Wide>> = hot.map(|(region, _)| region.clone()).collect();
        let figures =
            komaster::figures(&State::shape(&hot), self.scoring, master, aim, Effort::Full);
        match &hot[..] {
            _ if figures.reach(aim) => Ok(figures),
            [region] => Err(self.unfinished(region, &figures.count, &figures.miai)),
            _ => undefined(
                "these regions are too many to be searched together; ask about each of the board's `parts`",
            ),
        }
    }

    fn count_of(&self, all: &[Read]) -> Number {
        all.iter().map(|(_, reading)| reading.count.low.clone()).sum::<Number>() + &self.score
    }

    /// The sum of the regions' counts, with the score so far.
    pub fn mean(&self) -> Result<Number> {
        self.agreed("count", |master| Ok(self.count_of(&self.read_all(master, Aim::Count)?)))
    }

    /// Whether both komasters give each region one count.
    pub fn is_placid(&self) -> Result<bool> {
        let counts = |master| {
            Ok(Vec::from_iter(
                self.read_all(master, Aim::Count)?.into_iter().map(|own| own.1.count),
            ))
        };
        self.for_each_master(counts).map(|[black, white]| black == white)
    }

    /// The temperature. It is that of the value where no ko affects that, and otherwise at least 0.
    pub fn temperature(&self) -> Result<Number> {
        self.agreed("miai value", |master| self.temperature_under(master))
    }

    fn temperature_under(&self, master: Player) -> Result<Number> {
        let all = self.read_all(master, Aim::Miai)?;
        let mut sizes: Vec<Number> =
            all.iter().map(|(_, reading)| reading.miai.low.clone()).collect();
        if let Some(hottest) = alone_at_top(&mut sizes).filter(Number::is_positive) {
            return Ok(hottest);
        }
        // Equally hot regions may cancel, which their values show best.
        let (mut plain, mut others) = (Vec::from_iter(Game::number(&self.score)), Vec::new());
        for (region, reading) in &all {
            match solve(region, self.scoring, self.spare_states())
                .and_then(|solution| solution.value())
            {
                Some(value) => plain.push(value),
                None => others.push(reading.miai.low.clone()),
            }
        }
        others.push(Endgame(plain).temperature());
        if let Some(hottest) = alone_at_top(&mut others) {
            return Ok(hottest);
        }
        let top = &sizes[sizes.len() - 1];
        if self.together(&all, top, master, Aim::Miai)?.miai.low == *top {
            return Ok(top.clone());
        }
        Ok(self.together(&all, &Number::ZERO, master, Aim::Miai)?.miai.low)
    }

    /// That of the value where no ko affects that. Otherwise it starts at the tax 0.
    pub fn thermograph(&self) -> Result<Thermograph> {
        let value = |region| solve(region, self.scoring, self.spare_states())?.value();
        if let Some(values) = self.states().iter().map(value).collect::<Option<Vec<Game>>>() {
            return Ok(values.into_iter().sum::<Game>().thermograph().shifted(&self.score));
        }
        let walls = |master| {
            let all = self.read_all(master, Aim::Miai)?;
            let hot = self.together(&all, &Number::ZERO, master, Aim::Walls)?;
            let cold = all.iter().filter(|(_, own)| own.miai.low.is_zero()).cloned();
            Ok(hot
                .thermograph
                .expect("it is reached")
                .shifted(&self.count_of(&Vec::from_iter(cold))))
        };
        match self.for_each_master(walls)? {
            [black, white] if black == white => Ok(black),
            _ => undefined(
                "the thermograph depends on who wins the kos: name the komaster, \"L\" or \"R\"",
            ),
        }
    }

    /// The reading of the one region that is not settled, or of a settled board.
    pub fn reading(&self) -> Result<Reading> {
        let [black, white] = self.for_each_master(|master| self.read_all(master, Aim::Peak))?;
        let all = black
            .into_iter()
            .zip(white)
            .map(|(black, white)| Reading::common(&Pair([black.1, white.1])));
        let mut open: Vec<Reading> = all.filter(|reading| reading.kind != Kind::Settled).collect();
        if open.iter().any(|reading| reading.kind != Kind::Dame) {
            open.retain(|reading| reading.kind != Kind::Dame);
        } else {
            open.truncate(1);
        }
        match &open[..] {
            [] => Ok(Reading::of(Game::from(0))),
            [reading] => Ok(reading.clone()),
            _ => undefined(format!(
                "this board has {} plays; ask about each of its `parts`",
                open.len()
            )),
        }
    }
}

/// Sorts the figures, and gives the greatest unless another is as great.
fn alone_at_top(figures: &mut [Number]) -> Option<Number> {
    figures.sort();
    match figures {
        [.., second, top] if second == top => None,
        _ => figures.last().cloned(),
    }
}
