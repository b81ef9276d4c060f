//! A number plus ups plus a nimber: values that are held as three fields.

use super::{Game, Options};
use crate::error::Result;
use crate::table::Memo;
use crate::{Number, Pair, Player, budget};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

/// The value `number + ups·↑ + *nimber`.
///
/// ```
/// use hanner::normal::NumberUpStar;
///
/// let g = NumberUpStar { number: "3/4".parse()?, ups: 3, nimber: 2 }.to_game()?;
/// assert_eq!(g.to_string(), "3/4^3*2");
/// # Ok::<(), hanner::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct NumberUpStar {
    /// The number part.
    pub number: Number,
    /// How many ups; negative for downs.
    pub ups: i64,
    /// The size of the Nim heap.
    pub nimber: u64,
}

/// A nimber with more options than this is never unfolded.
const MAX_UNFOLDED: u64 = 1 << 20;

/// The count of ups, which must leave room for its negative.
pub(super) fn checked_ups(ups: Option<i64>) -> i64 {
    ups.filter(|&ups| ups != i64::MIN)
        .unwrap_or_else(|| budget::too_large("a value may have at most 2^63 - 1 ups"))
}

impl NumberUpStar {
    /// The game, if the number is one.
    pub fn to_game(self) -> Result<Game> {
        Game::number(&self.number)?;
        checked_ups(Some(self.ups));
        Ok(self.intern())
    }

    /// The game with the same number and another infinitesimal.
    pub(super) fn with(&self, ups: i64, nimber: u64) -> Game {
        NumberUpStar { number: self.number.clone(), ups, nimber }.intern()
    }

    /// The canonical options of a value that is no number.
    pub(super) fn options(&self, player: Player) -> Vec<Game> {
        match (player.sign(self.ups), self.nimber) {
            (0, n) => (0..n).map(|k| budget::deeper(|| self.with(0, k))).collect(),
            (1, 1) => vec![self.with(0, 0), self.with(0, 1)],
            (1.., _) => vec![self.with(0, 0)],
            (_, n) => vec![self.with(self.ups - self.ups.signum(), n ^ 1)],
        }
    }

    pub(super) fn birthday(&self) -> Number {
        let ups = self.ups.unsigned_abs();
        let star = if ups == 0 { self.nimber } else { (self.nimber ^ (ups & 1)).max(1) };
        let fraction = self.number.dyadic_exponent().unwrap_or(0);
        self.number.abs().ceil() + Number::from(fraction) + Number::from(ups) + Number::from(star)
    }

    pub(super) fn is_at_most(&self, other: &NumberUpStar) -> bool {
        let ups = i128::from(other.ups) - i128::from(self.ups);
        self.number < other.number
            || self.number == other.number && !wins_moving_first(-ups, self.nimber ^ other.nimber)
    }
}

/// Whether Left, moving first, wins `ups·↑ + *nimber`.
pub(super) fn wins_moving_first(ups: i128, nimber: u64) -> bool {
    ups > 0 || ups == 0 && nimber != 0 || ups == -1 && nimber == 1
}

/// The one option that `player` may have in the number `x`.
pub(super) fn number_option(x: &Number, player: Player) -> Option<Game> {
    let exponent = x.dyadic_exponent()?;
    let can_move = exponent > 0 || player.sign(x.clone()).is_positive();
    can_move.then(|| Game::dyadic(&(x - player.sign(Number::dyadic(1, exponent)))))
}

/// The options of a value that was stored without them.
#[cold]
pub(super) fn unfold(game: Game, player: Player) -> &'static [Game] {
    static OF_UPS: Memo<(Game, Player), &'static [Game]> = Memo::new();
    /// For a number x, the list x, x*, x*2, ..., whose prefixes serve every nimber.
    static OF_NIMBERS: Mutex<Option<FxHashMap<Game, &'static [Game]>>> = Mutex::new(None);

    let nus = game.as_number_up_star().expect("only these are folded");
    if nus.ups != 0 {
        return OF_UPS.get_or((game, player), || nus.options(player).leak());
    }
    if nus.nimber > MAX_UNFOLDED {
        budget::too_large(format!(
            "this needs all options of *{}; the limit is *{MAX_UNFOLDED}",
            nus.nimber
        ));
    }
    let mut lists = OF_NIMBERS.lock();
    let list = lists.get_or_insert_default().entry(Game::dyadic(&nus.number)).or_default();
    if list.len() < nus.nimber as usize {
        let longer = NumberUpStar { nimber: nus.nimber.next_power_of_two(), ..nus.clone() };
        *list = longer.options(player).leak();
    }
    budget::spend(nus.nimber as usize / 16);
    &list[..nus.nimber as usize]
}

/// The number-up-star that has these canonical options, if there is one.
pub(super) fn recognise(options: &Pair<Options>) -> Option<Game> {
    let first = options[Player::Left][0].as_number_up_star()?;
    let part = |game: Game| {
        game.as_number_up_star()
            .filter(|nus| nus.number == first.number)
            .map(|nus| (nus.ups, nus.nimber))
    };
    // Options are distinct, so n of them below *n are all of them.
    let are_first_nimbers = |side: &[Game]| {
        side.iter()
            .all(|&game| part(game).is_some_and(|(ups, n)| ups == 0 && n < side.len() as u64))
    };
    Player::BOTH.into_iter().find_map(|p| {
        let (own, other) = (&options[p], &options[!p]);
        if !are_first_nimbers(own) {
            return None;
        }
        if own.len() == other.len() && are_first_nimbers(other) {
            return Some(first.with(0, own.len() as u64));
        }
        let &[reply] = other.as_slice() else { return None };
        let (ups, nimber) = part(reply)?;
        let fits = match own.len() {
            1 => p.sign(ups) >= 0,
            len => len == 2 && (ups, nimber) == (0, 0),
        };
        fits.then(|| first.with(checked_ups(ups.checked_add(p.sign(1))), nimber ^ 1))
    })
}
