//! Normal play: the player who cannot move loses. Conventions are those of CGSuite 2.2.

mod arena;
mod border;
mod canonical;
mod cooling;
mod days;
mod heating;
mod infinitesimal;
mod listing;
mod nus;
mod order;
mod set;
mod stars;
mod stops;
mod store;
mod sum;
mod summands;

use crate::error::{Error, Result};
use crate::table::{Op, cached};
use crate::{Number, Outcome, Pair, Player};
use smallvec::SmallVec;

pub use arena::Game;
pub(crate) use border::Border;
pub use days::{day, random_day_4};
pub use nus::NumberUpStar;
pub use set::GameSet;
pub use summands::Summands;

/// One player's options while a form is being built.
pub use canonical::mex;

pub(crate) type Options = SmallVec<[Game; 16]>;

impl Game {
    /// The value of `{left | right}`.
    pub fn new(
        left: impl IntoIterator<Item = Game>,
        right: impl IntoIterator<Item = Game>,
    ) -> Game {
        canonical::from_options(&Pair::new(Options::from_iter(left), Options::from_iter(right)))
    }

    /// The value of the game in which each player has the given options.
    pub fn from_options<I: IntoIterator<Item = Game>>(
        mut options: impl FnMut(Player) -> I,
    ) -> Game {
        Game::new(options(Player::Left), options(Player::Right))
    }

    pub(crate) fn from_sides(options: &Pair<Options>) -> Game {
        canonical::from_options(options)
    }

    /// The game with `f` applied to each canonical option.
    fn map_options(self, mut f: impl FnMut(Player, Game) -> Game) -> Game {
        Game::from_options(|p| {
            self.moves(p).iter().map(|&option| f(p, option)).collect::<Options>()
        })
    }

    /// `{|}`.
    pub fn zero() -> Game {
        Game::from(0)
    }

    /// `{0|0}`.
    pub fn star() -> Game {
        Game::nimber(1)
    }

    /// `{0|*}`.
    pub fn up() -> Game {
        NumberUpStar { ups: 1, ..NumberUpStar::default() }.intern()
    }

    /// The Nim heap of size `n`.
    pub fn nimber(n: u64) -> Game {
        NumberUpStar { nimber: n, ..NumberUpStar::default() }.intern()
    }

    /// The number `x`, whose denominator must be a power of 2.
    pub fn number(x: &Number) -> Result<Game> {
        x.dyadic_exponent()
            .map(|_| Game::dyadic(x))
            .ok_or_else(|| Error::NotDyadic(x.to_big().into_owned()))
    }

    /// `{self | -self}`.
    pub fn switch(self) -> Game {
        Game::new([self], [-self])
    }

    /// `{0 || 0 | -self}`.
    pub fn tiny(self) -> Game {
        Game::new([Game::zero()], [Game::new([Game::zero()], [-self])])
    }

    /// The number that this game equals, if any.
    #[inline]
    pub fn as_number(self) -> Option<&'static Number> {
        if self.is_number() { self.as_number_up_star().map(|nus| &nus.number) } else { None }
    }

    /// Whether this game equals an integer.
    pub fn is_integer(self) -> bool {
        self.as_number().is_some_and(Number::is_integer)
    }

    /// The size of the Nim heap that this game equals, if any.
    pub fn as_nimber(self) -> Option<u64> {
        let nus = self.as_number_up_star()?;
        (nus.ups == 0 && nus.number.is_zero()).then_some(nus.nimber)
    }

    /// Who wins.
    pub fn outcome(self) -> Outcome {
        let zero = Game::zero();
        Outcome::from_first_player_wins(Pair::from_fn(|p| !self.is_at_most_for(p, zero)))
    }

    /// The height of the canonical form.
    pub fn birthday(self) -> Number {
        if let Some(nus) = self.as_number_up_star() {
            return nus.birthday();
        }
        let birthday = self.cached(Op::Birthday, self, || {
            Game::dyadic(
                &(self.all_moves().map(Game::birthday).max().unwrap_or_default() + Number::ONE),
            )
        });
        birthday.as_number().expect("a birthday is a number").clone()
    }

    /// The canonical options of `player`, in no fixed order.
    pub(crate) fn moves(self, player: Player) -> Options {
        match self.as_number() {
            Some(x) => nus::number_option(x, player).into_iter().collect(),
            None => Options::from_slice(self.node().options(player)),
        }
    }

    /// The same, where a number has none: beside a game that is no number, no move in it matters.
    #[inline]
    pub(crate) fn live_moves(self, player: Player) -> &'static [Game] {
        self.node().options(player)
    }

    /// Both players' options, where a number has none.
    fn all_moves(self) -> impl Iterator<Item = Game> {
        Player::BOTH.into_iter().flat_map(move |p| self.node().options(p)).copied()
    }

    #[inline]
    fn cached(self, op: Op, other: Game, compute: impl FnOnce() -> Game) -> Game {
        cached(op, self.id(), other.id(), compute)
    }
}

impl Default for Game {
    fn default() -> Game {
        Game::zero()
    }
}

impl From<i64> for Game {
    fn from(n: i64) -> Game {
        Game::dyadic(&Number::integer(n))
    }
}
