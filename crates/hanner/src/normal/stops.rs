//! Stops, each with the side on which it falls.
//!
//! A player's [`Cut`] is the border between the numbers x for which that player wins `G - x`
//! moving first, and the others. Cuts are monotone in G, and they show when a form is a number.
//! Both are written from the player's own side, so Right's is negated.
//!
//! Each record holds a 32-bit *key* for each cut. An odd key is the cut exactly. An even key
//! stands for a cut that is too large or too fine, and is only placed correctly among the others.
//! So unequal keys always compare as their cuts do, and equal keys call for a closer look.

use super::nus::wins_moving_first;
use super::{Game, NumberUpStar, Options};
use crate::table::{Op, cached, remembered};
use crate::{Number, Pair, Player};
use dashu_int::UBig;
use dashu_int::ops::BitTest;
use std::ops::Neg;

/// Keys are exact for multiples of 2^-10 below 2^17.
const FRACTION_BITS: usize = 10;
const LARGEST_KEY: i32 = (1 << 29) - 2;
/// The key of a player with no options.
pub(super) const NO_OPTIONS: i32 = -(1 << 30) + 1;

/// Just short of a number, or just beyond it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cut {
    pub(super) stop: Number,
    beyond: bool,
}

impl Neg for Cut {
    type Output = Cut;

    fn neg(self) -> Cut {
        Cut { stop: -self.stop, beyond: !self.beyond }
    }
}

impl Cut {
    fn of(nus: &NumberUpStar, player: Player) -> Cut {
        let beyond = wins_moving_first(player.sign(nus.ups).into(), nus.nimber);
        Cut { stop: player.sign(nus.number.clone()), beyond }
    }

    fn key(&self) -> i32 {
        let scaled = &self.stop * Number::from(1 << FRACTION_BITS);
        let side = if !scaled.is_integer() { 2 } else { 2 * i32::from(self.beyond) - 1 };
        let key = scaled.floor() * Number::from(4) + Number::from(side);
        key.clamp((-LARGEST_KEY).into(), LARGEST_KEY.into()).to_i64().expect("it is clamped") as i32
    }

    fn from_key(key: i32) -> Option<Cut> {
        let stop = || Number::dyadic((key + 1) >> 2, FRACTION_BITS);
        is_exact(key).then(|| Cut { stop: stop(), beyond: key & 3 == 1 })
    }

    /// The greatest integer below the cut.
    pub(super) fn integer_below(&self) -> Number {
        if self.beyond { self.stop.floor() } else { self.stop.ceil() - Number::ONE }
    }
}

#[inline]
pub(super) fn is_exact(key: i32) -> bool {
    key & 1 == 1
}

pub(super) fn keys_of(nus: &NumberUpStar) -> Pair<i32> {
    Pair::from_fn(|p| Cut::of(nus, p).key())
}

/// The keys of a form with these options, if it is no number.
#[inline]
pub(super) fn keys_of_form(options: &Pair<Options>) -> Pair<i32> {
    Pair::from_fn(|p| {
        options[p].iter().map(|option| key_after(*option, p)).fold(NO_OPTIONS, i32::max)
    })
}

#[inline]
fn key_after(option: Game, player: Player) -> i32 {
    option.node().header().keys[!player].wrapping_neg()
}

/// The cut of `player` in a form that is no number, given its key.
fn cut_of_form(options: &[Game], player: Player, key: i32) -> Option<Cut> {
    let best = options.iter().filter(|&&option| key_after(option, player) == key);
    best.map(|option| -option.cut(!player)).max()
}

/// The number that the form equals, if any.
#[inline]
pub(super) fn number_of_form(options: &Pair<Options>, keys: Pair<i32>) -> Option<Game> {
    let [left, right] = keys.0;
    let exact = is_exact(left) && is_exact(right);
    if left + right > 0 || left + right == 0 && exact {
        return None;
    }
    let cuts = || Pair::from_fn(|p| cut_of_form(&options[p], p, keys[p]));
    if exact {
        let simplest = || Game::dyadic(&simplest_between(&cuts()));
        return Some(cached(Op::Simplest, left as u32, right as u32, simplest));
    }
    let cuts = cuts();
    let overlap = matches!(&cuts.0, [Some(left), Some(right)] if *left >= -right.clone());
    (!overlap).then(|| Game::dyadic(&simplest_between(&cuts)))
}

/// The simplest number that is above Left's cut and below Right's. There must be one.
pub(super) fn simplest_between(cuts: &Pair<Option<Cut>>) -> Number {
    let zero = Cut { stop: Number::ZERO, beyond: true };
    let Some((p, low)) = Player::BOTH
        .into_iter()
        .find_map(|p| Some((p, cuts[p].as_ref().filter(|&cut| *cut >= zero)?)))
    else {
        return Number::ZERO;
    };
    let integer = low.integer_below() + Number::ONE;
    let Some(high) = cuts[!p].clone().map(Neg::neg).filter(|high| high.integer_below() < integer)
    else {
        return p.sign(integer);
    };
    // On a grid finer than both ends, the simplest point is the one with the most trailing zeros.
    let places = 1 + low.stop.dyadic_exponent().max(high.stop.dyadic_exponent()).unwrap_or(0);
    let scale = Number::from(UBig::ONE << places);
    let last_below = |cut: &Cut| {
        let scaled = Cut { stop: &cut.stop * &scale, beyond: cut.beyond };
        UBig::try_from(scaled.integer_below().numerator()).expect("the cuts are above 0")
    };
    let (before, last) = (last_below(low), last_below(&high));
    let zeros = (before ^ &last).bit_len() - 1;
    p.sign(Number::dyadic(last >> zeros << zeros, places))
}

impl Game {
    pub(super) fn cut(self, player: Player) -> Cut {
        #[derive(Default)]
        struct InexactCuts;
        let key = self.node().header().keys[player];
        Cut::from_key(key).unwrap_or_else(|| match self.as_number_up_star() {
            Some(nus) => Cut::of(nus, player),
            None => remembered(InexactCuts, (self, player), || {
                cut_of_form(self.node().options(player), player, key).expect("a form has options")
            }),
        })
    }

    /// The greatest integer that this game is at least, as `player` sees it, unless it is huge.
    #[inline]
    pub(crate) fn integer_lead(self, player: Player) -> Option<i64> {
        // The opponent's cut is where `player` starts to win moving second.
        let key = self.node().header().keys[!player];
        (key.abs() < LARGEST_KEY).then(|| i64::from(-key - 1) >> (FRACTION_BITS + 2))
    }

    /// The positions of the canonical form's tree, down to its numbers, or 65,535 if there are more.
    #[inline]
    pub(crate) fn tree_size(self) -> u32 {
        self.node().header().size.into()
    }

    /// The number at which play stops when `player` starts.
    pub fn stop(self, player: Player) -> Number {
        player.sign(self.cut(player).stop)
    }

    /// Whether the temperature is above 0: the left stop is above the right stop.
    #[inline]
    pub fn is_hot(self) -> bool {
        match self.node().header().keys.0 {
            [left, right] if is_exact(left) && is_exact(right) => {
                (left + 1) >> 2 > -((right + 1) >> 2)
            }
            _ => self.stop(Player::Left) > self.stop(Player::Right),
        }
    }

    /// Whether both stops are 0.
    pub fn is_infinitesimal(self) -> bool {
        self.node().header().keys.iter().all(|key| key.abs() == 1)
    }
}
