//! Infinitesimals: powers of up, remote stars, atomic weight and reduced forms.

use super::{Game, NumberUpStar, Options};
use crate::error::{Result, undefined};
use crate::table::{Op, cached};
use crate::{Number, Pair, Player, budget};

impl Game {
    /// `↑ + ↑² + ... + ↑ⁿ`.
    pub fn up_sum(n: u64) -> Game {
        budget::reserve::<[u32; 8]>(usize::try_from(n).unwrap_or(usize::MAX));
        let star = Game::star();
        (0..n).fold(Game::zero(), |sum, _| budget::deeper(|| Game::new([sum], [star])))
    }

    /// `↑ⁿ`, for `n` of at least 1.
    pub fn up_power(n: u64) -> Result<Game> {
        let Some(lower) = n.checked_sub(1) else {
            return undefined("the powers of up start at 1");
        };
        Ok(Game::new([Game::zero()], [Game::star() - Game::up_sum(lower)]))
    }

    /// Whether, at every position, both players can move or neither can.
    pub fn is_all_small(self) -> bool {
        let options_are = || self.all_moves().all(Game::is_all_small).into();
        self.is_infinitesimal()
            && (self.as_number_up_star().is_some()
                || cached::<u32>(Op::AllSmall, self.id(), self.id(), options_are) != 0)
    }

    /// The largest nimber part of a number-up-star that is stored within this game.
    pub(super) fn largest_nimber(self) -> u64 {
        let largest =
            || Game::nimber(self.all_moves().map(Game::largest_nimber).max().unwrap_or(0));
        let holder = match self.as_number_up_star() {
            Some(nus) => return nus.nimber,
            None => self.cached(Op::LargestNimber, self, largest),
        };
        holder.largest_nimber()
    }

    /// A Nim heap that no position of this game equals, even after adding ups, a star or a number.
    /// All such heaps compare with the game in the same way.
    fn remote_nimber(self) -> u64 {
        (self.largest_nimber() | 1)
            .checked_add(1)
            .unwrap_or_else(|| budget::too_large("a nimber may be at most 2^64 - 1"))
    }

    /// A number-up-star that compares with `other` as this one does, with a smaller nimber if possible.
    pub(super) fn with_star_just_remote_from(self, other: Game) -> Game {
        let nus = self.as_number_up_star().expect("only these have a nimber part");
        if nus.nimber < 16 {
            self
        } else {
            nus.with(nus.ups, nus.nimber.min(other.remote_nimber()))
        }
    }

    /// How many ups an infinitesimal is worth. The weight may be any game.
    ///
    /// ```
    /// use hanner::Game;
    ///
    /// let double_up = Game::up() + Game::up();
    /// assert_eq!(double_up.switch().atomic_weight()?, Game::star());
    /// # Ok::<(), hanner::Error>(())
    /// ```
    pub fn atomic_weight(self) -> Result<Game> {
        if !self.is_infinitesimal() {
            return undefined(
                "only an infinitesimal has an atomic weight, and this game's stops are not both 0",
            );
        }
        let weight = self.weight_by_calculus();
        if self.is_all_small() {
            return Ok(weight);
        }
        // The calculus is proved for all-small games. For others, hold it against the definition.
        let rest = self - weight.times_positive(Game::up());
        let bound =
            NumberUpStar { number: Number::ZERO, ups: 1, nimber: rest.remote_nimber() }.intern();
        if -bound < rest && rest < bound {
            Ok(weight)
        } else {
            undefined(
                "this infinitesimal is not all-small, and the atomic weight calculus fails on it",
            )
        }
    }

    fn weight_by_calculus(self) -> Game {
        if let Some(nus) = self.as_number_up_star() {
            return Game::from(nus.ups);
        }
        self.cached(Op::AtomicWeight, self, || {
            let weights = Pair::from_fn(|p| {
                let options = self.node().options(p).iter();
                options
                    .map(|option| option.weight_by_calculus() + Game::from(p.sign(-2)))
                    .collect::<Options>()
            });
            let weight = Game::from_options(|p| weights[p].clone());
            if !weight.is_integer() {
                return weight;
            }
            let star = Game::nimber(self.remote_nimber());
            let Some(ahead) = Player::BOTH.into_iter().find(|&p| star.is_at_most_for(p, self))
            else {
                return Game::zero();
            };
            let bound =
                weights[!ahead].iter().map(|weight| weight.cut(ahead).integer_below()).min();
            Game::dyadic(&ahead.sign(bound.expect("a form has options")))
        })
    }

    /// The simplest game that is infinitesimally close to this one.
    pub fn reduced(self) -> Game {
        // Calistrate's method: heating by a star cancels every infinitesimal but the star itself.
        self.heated_by_star().without_stars()
    }

    fn heated_by_star(self) -> Game {
        if !self.is_hot() {
            return Game::dyadic(&self.stop(Player::Left));
        }
        self.cached(Op::StarHeat, self, || {
            self.map_options(|_, option| option.heated_by_star() + Game::star())
        })
    }

    fn without_stars(self) -> Game {
        if !self.is_hot() {
            return Game::dyadic(&self.stop(Player::Left));
        }
        self.cached(Op::StarProjection, self, || {
            self.map_options(|_, option| option.without_stars())
        })
    }

    /// For a form x + ↑ + ... + ↑ⁿ, as `player` sees it and with a star added if `starred`: n.
    /// For any other game, 0.
    pub(crate) fn up_sum_length(self, player: Player, x: Game, starred: bool) -> u32 {
        let x_star = x + Game::star();
        if self.as_number_up_star().is_some() {
            return (self == if starred { x_star } else { x } + player.sign(Game::up())).into();
        }
        let shorter = match (self.node().options(player), self.node().options(!player), starred) {
            (&[shorter], &[reply], false) if reply == x_star => shorter,
            (&[a, b], &[reply], true) if reply == x && (a == x || b == x) => {
                if a == x {
                    b
                } else {
                    a
                }
            }
            _ => return 0,
        };
        // The shape fixes x and `starred`, so the key can leave them out.
        cached(Op::UpSum, self.id(), player as u32, || {
            match shorter.up_sum_length(player, x, starred) {
                0 => 0,
                n => n + 1,
            }
        })
    }
}
