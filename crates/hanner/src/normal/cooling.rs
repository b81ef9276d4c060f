//! Thermographs, mean, temperature and cooling.

use super::Game;
use super::store::UNKNOWN;
use crate::error::{Result, undefined};
use crate::table::{Op, cached, remembered};
use crate::{Number, Player, Thermograph, budget};
use std::sync::atomic::Ordering::{Acquire, Release};

impl Game {
    /// The thermograph, from the tax -1 up.
    pub fn thermograph(self) -> Thermograph {
        #[derive(Default)]
        struct Thermographs;
        let game = match self.as_number_up_star() {
            Some(nus) if self.is_integer() => {
                return Thermograph::vertical(&nus.number, &-Number::ONE);
            }
            // Further ups and larger nimbers change no wall.
            Some(nus) => nus.with(nus.ups.clamp(-3, 3), nus.nimber.min(2)),
            None => self,
        };
        remembered(Thermographs, game, || {
            Thermograph::from_options(|p| game.moves(p).into_iter().map(Game::thermograph))
        })
    }

    /// The thermograph from the tax 0 up. It is all that mean and temperature need, and far
    /// cheaper, as every number and every infinitesimal is a vertical line there.
    #[inline]
    pub(crate) fn upper_thermograph(self) -> Thermograph {
        if let Some(nus) = self.as_number_up_star() {
            let vertical = || Thermograph::vertical(&nus.number, &Number::ZERO).0;
            return Thermograph(cached(Op::Vertical, self.id(), self.id(), vertical));
        }
        let slot = &self.node().header().extra;
        match slot.load(Acquire) {
            UNKNOWN => {
                let options =
                    |p| self.node().options(p).iter().map(|option| option.upper_thermograph());
                let thermograph = budget::deeper(|| Thermograph::from_options(options));
                slot.store(thermograph.0, Release);
                thermograph
            }
            known => Thermograph(known),
        }
    }

    /// What each copy is worth in a sum of many.
    pub fn mean(self) -> Number {
        if self.is_hot() {
            self.upper_thermograph().mean().clone()
        } else {
            self.stop(Player::Left)
        }
    }

    /// The tax at which nobody wants to move. It is -1/2^k for the number m/2^k.
    pub fn temperature(self) -> Number {
        match self.as_number().and_then(Number::dyadic_exponent) {
            Some(exponent) => Number::dyadic(-1, exponent),
            None if self.is_hot() => self.upper_thermograph().temperature().clone(),
            None => Number::ZERO,
        }
    }

    /// Whether this game is hot and symmetric about its mean, as `{3|1}` and `+-{3|1}` are.
    pub fn is_switch(self) -> bool {
        self.is_hot() && {
            let centred = self + Game::dyadic(&-self.mean());
            centred == -centred
        }
    }

    /// Whether it is no number, and any move makes it one.
    #[inline]
    pub(crate) fn is_simple_switch(self) -> bool {
        let is_one_number = |options: &[Game]| matches!(options, [only] if only.is_number());
        Player::BOTH.into_iter().all(|p| is_one_number(self.node().stored_options(p)))
    }

    /// The game with a tax on each move. The tax is a dyadic number above -1.
    ///
    /// ```
    /// use hanner::{Game, Number};
    ///
    /// assert_eq!(Game::from(1).switch().cool(&Number::ONE)?, Game::star());
    /// # Ok::<(), hanner::Error>(())
    /// ```
    pub fn cool(self, tax: &Number) -> Result<Game> {
        if *tax <= -Number::ONE {
            return undefined(format!("a game can only be cooled by more than -1, not by {tax}"));
        }
        Ok(self.cooled(Game::number(tax)?, tax))
    }

    fn cooled(self, tax: Game, amount: &Number) -> Game {
        if amount.is_zero() {
            return self;
        }
        self.cached(Op::Cool, tax, || {
            if *amount > self.temperature() {
                return Game::dyadic(&self.mean());
            }
            self.map_options(|p, option| option.cooled(tax, amount) + (!p).sign(tax))
        })
    }

    /// The game cooled by its temperature. A number stays as it is.
    pub fn freeze(self) -> Game {
        if !self.is_hot() {
            return self;
        }
        let temperature = self.temperature();
        self.cooled(Game::dyadic(&temperature), &temperature)
    }

    /// The infinitesimal that freezing leaves beside the mean.
    pub fn residue(self) -> Game {
        self.freeze() + Game::dyadic(&-self.mean())
    }

    /// The game cooled by 1.
    pub fn chill(self) -> Game {
        self.cooled(Game::from(1), &Number::ONE)
    }
}
