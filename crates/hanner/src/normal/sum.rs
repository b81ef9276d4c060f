//! Sums, negatives and multiples.

use super::nus::checked_ups;
use super::order::{Order, SMALL_PAIR};
use super::{Game, GameSet, NumberUpStar, Options, canonical, stars, stops, store};
use crate::error::{Result, undefined};
use crate::table::{Op, cached_in_passing};
use crate::{Number, Pair, Player};
use dashu_int::ops::{BitTest, UnsignedAbs};
use std::cell::OnceCell;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Neg, Sub};

/// The lower id first, so that `g + h` and `h + g` share a cache entry.
#[inline]
fn sorted(g: Game, h: Game) -> (Game, Game) {
    std::hint::select_unpredictable(g.id() <= h.id(), (g, h), (h, g))
}

#[inline]
fn inner_sum(g: Game, h: Game) -> Game {
    let (g, h) = sorted(g, h);
    g.cached(Op::Sum, h, || sum(g, h))
}

fn sum(g: Game, h: Game) -> Game {
    if let (Some(g), Some(h)) = (g.as_number_up_star(), h.as_number_up_star()) {
        let ups = checked_ups(g.ups.checked_add(h.ups));
        return NumberUpStar { number: &g.number + &h.number, ups, nimber: g.nimber ^ h.nimber }
            .intern();
    }
    if let Some((x, other)) = [(g, h), (h, g)].into_iter().find(|(x, _)| x.is_number()) {
        if x.is_infinitesimal() {
            return other;
        }
        // Number translation keeps a form canonical.
        return already_canonical(|p| {
            other.node().options(p).iter().map(|&y| inner_sum(y, x)).collect()
        });
    }
    let (mut options, mut from_g) = (Pair::<Options>::default(), Pair::<usize>::default());
    for p in Player::BOTH {
        for (moved, other) in [(g, h), (h, g)] {
            from_g[p] = options[p].len();
            let few = stars::moves_beside(moved, other, p);
            let moves = few.as_deref().unwrap_or_else(|| moved.node().options(p));
            options[p].extend(moves.iter().map(|&option| inner_sum(option, other)));
        }
    }
    canonical::build(&options, |order, p| {
        let (in_g, in_h) = options[p].split_at(from_g[p]);
        merge_antichains(order, p, in_g, in_h)
    })
}

/// Moves in one canonical part never dominate each other, so only moves in different parts meet.
#[inline]
fn merge_antichains(order: &mut Order, player: Player, first: &[Game], second: &[Game]) -> Options {
    let mut kept = Options::new();
    crate::budget::spend(first.len() * second.len());
    for &option in first {
        if !second.iter().any(|&other| order.at_most_for(player, option, other)) {
            kept.push(option);
        }
    }
    let survivors = kept.len();
    for &option in second {
        if !kept[..survivors].iter().any(|&other| order.at_most_for(player, option, other)) {
            kept.push(option);
        }
    }
    kept
}

fn already_canonical(options: impl FnMut(Player) -> Options) -> Game {
    let mut options = Pair::from_fn(options);
    let keys = stops::keys_of_form(&options);
    store::intern_form(&mut options, keys)
}

impl Add for Game {
    type Output = Game;

    fn add(self, other: Game) -> Game {
        let (g, h) = sorted(self, other);
        cached_in_passing(Op::Sum, g.id(), h.id(), || sum(g, h))
    }
}

impl AddAssign for Game {
    fn add_assign(&mut self, other: Game) {
        *self = *self + other;
    }
}

impl Neg for Game {
    type Output = Game;

    fn neg(self) -> Game {
        self.cached(Op::Negative, self, || match self.as_number_up_star() {
            Some(nus) => {
                NumberUpStar { number: -&nus.number, ups: -nus.ups, nimber: nus.nimber }.intern()
            }
            None => already_canonical(|p| {
                self.node().options(!p).iter().map(|&option| -option).collect()
            }),
        })
    }
}

impl Sub for Game {
    type Output = Game;

    fn sub(self, other: Game) -> Game {
        if self == other { Game::zero() } else { self + -other }
    }
}

impl Sum for Game {
    fn sum<I: Iterator<Item = Game>>(games: I) -> Game {
        games.fold(Game::zero(), Add::add)
    }
}

impl Game {
    /// The sum of `copies` copies, for an integer `copies` of any size and sign.
    pub fn times(self, copies: &Number) -> Result<Game> {
        if !copies.is_integer() {
            return undefined(format!("a number of copies must be an integer, not {copies}"));
        }
        Ok(self.multiple(copies))
    }

    pub(super) fn multiple(self, copies: &Number) -> Game {
        if let Some(nus) = self.as_number_up_star() {
            let ups = checked_ups((copies * Number::from(nus.ups)).to_i64());
            let nimber = if copies.half().is_integer() { 0 } else { nus.nimber };
            return NumberUpStar { number: copies * &nus.number, ups, nimber }.intern();
        }
        if copies.is_zero() {
            return Game::zero();
        }
        let unit = if copies.is_negative() { -self } else { self };
        let (copies, unit_size) = (copies.numerator().unsigned_abs(), OnceCell::new());
        let mut total = unit;
        for bit in (0..copies.bit_len().saturating_sub(1)).rev() {
            // To double, it meets every pair of its positions. Where they are many, single copies cost less.
            let so_far = usize::try_from(&copies >> (bit + 1)).unwrap_or(usize::MAX);
            let singly = || so_far.saturating_mul(*unit_size.get_or_init(|| unit.positions()));
            total = if total.adds_quickly_to(total)
                || total.positions().saturating_pow(2) <= singly()
            {
                total + total
            } else {
                (0..so_far).fold(total, |total, _| inner_sum(total, unit))
            };
            if copies.bit(bit) {
                total += unit;
            }
        }
        total
    }

    /// Whether both are so small that nothing is gained by keeping them apart.
    #[inline]
    pub fn adds_quickly_to(self, other: Game) -> bool {
        u32::from(self.node().header().size) * u32::from(other.node().header().size) < SMALL_PAIR
    }

    /// How many different positions it has, where a number-up-star is one.
    fn positions(self) -> usize {
        let (mut waiting, mut seen, mut count) = (vec![self], GameSet::default(), 0);
        while let Some(game) = waiting.pop() {
            crate::budget::tick();
            if seen.insert(game) {
                count += 1;
                waiting.extend(
                    game.as_number_up_star()
                        .is_none()
                        .then(|| game.all_moves())
                        .into_iter()
                        .flatten(),
                );
            }
        }
        count
    }

    /// What each of `player`'s canonical moves gains that player, in the fixed order.
    pub fn incentives_of(self, player: Player) -> Vec<Game> {
        Game::listed(self.moves(player).iter().map(|&option| player.sign(option - self)))
    }

    /// The greatest of both players' incentives, in the fixed order.
    pub fn incentives(self) -> Vec<Game> {
        let all = Player::BOTH.map(|p| self.incentives_of(p)).concat();
        Game::listed(Order::with(|order| canonical::undominated(order, Player::Left, &all)))
    }
}
