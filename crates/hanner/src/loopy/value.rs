//! A value as its two sides, with its arithmetic and its order.

use super::canonical::Stoppers;
use super::duel::{Demand, Duel, survives};
use super::named;
use super::store::{Part, Side};
use super::sum::Adder;
use crate::budget::threads;
use crate::error::{Result, undefined};
use crate::graph::{Graph, Link};
use crate::normal::Options;
use crate::{Game, Number, Outcome, Pair, Player};
use dashu_int::ops::{BitTest, UnsignedAbs};
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Neg, Sub};

/// The nodes and moves from which a component's two sides are found at once.
const WORTH_A_THREAD: usize = 400;

/// The value of a normal-play game in which play may go on for ever. A short [`Game`] is one too.
///
/// It is held as its *onside*, in which endless play counts for Left, and its *offside*, in which it counts
/// for Right. `g - g` need not be 0.
///
/// ```
/// use hanner::{Game, Loopy, Outcome};
///
/// let over = Loopy::over();
/// assert_eq!(over + Game::star().into(), over);
/// assert_eq!((over - over).to_string(), "over & under");
/// assert_eq!((Loopy::on() - Loopy::on()).outcome(), Outcome::Draw);
/// assert_eq!(Loopy::new([Game::zero().into()], [Loopy::on()]).as_short(), Some(1.into()));
/// ```
#[derive(Clone, Copy, Default)]
pub struct Loopy(pub(crate) Pair<Side>);

impl From<Game> for Loopy {
    #[inline]
    fn from(game: Game) -> Loopy {
        Loopy::of(Side::Short(game))
    }
}

/// Whether Left wins `g - h` when `first` starts.
fn left_wins([g, h]: [Side; 2], first: Player, favoured: Player, demand: Demand) -> bool {
    if g.is_stopper() && h.is_stopper() {
        return survives(g, h, first);
    }
    let duel = Duel { part: &Part::default(), favoured, demand };
    duel.left_wins(&[Pair::new(g, h).map(Link::Outer)], first)[0]
}

impl Loopy {
    /// The game whose graph is this, for both sides.
    #[inline]
    pub(crate) fn of(side: Side) -> Loopy {
        Loopy(Pair::new(side, side))
    }

    /// The value of `{left | right}`.
    pub fn new(
        left: impl IntoIterator<Item = Loopy>,
        right: impl IntoIterator<Item = Loopy>,
    ) -> Loopy {
        let (mut short, mut others) = (Pair::<Options>::default(), Pair::<Vec<Loopy>>::default());
        let mut add = |player: Player, option: Loopy| match option.as_short() {
            Some(game) => short[player].push(game),
            None => others[player].push(option),
        };
        left.into_iter().for_each(|option| add(Player::Left, option));
        right.into_iter().for_each(|option| add(Player::Right, option));
        if others.iter().all(Vec::is_empty) {
            return Game::from_sides(&short).into();
        }
        let options =
            |p: Player| short[p].iter().map(|&game| game.into()).chain(others[p].iter().copied());
        let node = Graph::from_fn(1, |_, p| options(p).map(Link::Outer));
        Loopy::of_component(&node)[0]
    }

    /// The values of a component's nodes.
    pub(super) fn of_component(component: &Graph<Link<Loopy>>) -> Vec<Loopy> {
        let stoppers = Stoppers::of_solver();
        let parts = Pair::from_fn(|p| component.map(|link| link.map(|exit| exit.0[p])));
        if parts[Player::Left] == parts[Player::Right]
            && let Some(values) = stoppers.of_component(&parts[Player::Left])
        {
            return values.into_iter().map(Loopy::of).collect();
        }
        let side = |&p: &Player| stoppers.sides(&parts[p], p);
        let sides = if component.size() < WORTH_A_THREAD {
            Player::BOTH.iter().map(side).collect()
        } else {
            threads::map(&Player::BOTH, side)
        };
        sides[0].iter().zip(&sides[1]).map(|(&on, &off)| Loopy(Pair::new(on, off))).collect()
    }

    /// `{pass|}`, the greatest game. Its negative is `off`.
    pub fn on() -> Loopy {
        Loopy::of(named::endless(Player::Left))
    }

    /// `{0|pass}`. Its negative is `under`.
    pub fn over() -> Loopy {
        Loopy::of(named::passing(Player::Right, Some(Game::zero())))
    }

    /// `{pass|*}`, the sum of all powers of up.
    pub fn upon() -> Loopy {
        Loopy::of(named::passing(Player::Left, Some(Game::star())))
    }

    /// `{0||0|0,pass}`, which is positive and below all powers of up.
    pub fn up_to_the_on() -> Loopy {
        Loopy::new([Loopy::default()], [Loopy::from(Game::star()) - Loopy::upon()])
    }

    /// `{pass|pass}`, a draw in any company.
    pub fn dud() -> Loopy {
        Loopy(Pair::from_fn(named::endless))
    }

    /// `{0 || 0 | -self}`.
    pub fn tiny(self) -> Loopy {
        let zero = Loopy::default();
        Loopy::new([zero], [Loopy::new([zero], [-self])])
    }

    /// `self & offside`: the game with these sides. Each is a stopper, or has no stopper as that side.
    pub fn and(self, offside: Loopy) -> Result<Loopy> {
        let sides = Pair::new(self.0[Player::Left], offside.0[Player::Right]);
        if [self, offside]
            .iter()
            .zip(sides.0)
            .any(|(own, side)| side.is_stopper() && !own.is_stopper())
        {
            return undefined(
                "`&` joins two sides, and a game with two sides is not one: take its `onside` or `offside`",
            );
        }
        if !left_wins(sides.0, Player::Right, Player::Left, Demand::Nothing) {
            return undefined("in `s & t`, the onside s must be at least the offside t");
        }
        Ok(Loopy(sides))
    }

    /// The short game that it equals, if any.
    #[inline]
    pub fn as_short(self) -> Option<Game> {
        let [on, off] = self.0.0;
        on.as_short().filter(|_| on == off)
    }

    /// Whether it equals a game in which alternating play always ends.
    pub fn is_stopper(self) -> bool {
        let [on, off] = self.0.0;
        on == off && on.is_stopper()
    }

    /// The onside for Left, and the offside for Right, if that is a stopper.
    pub fn side(self, favoured: Player) -> Result<Loopy> {
        if !self.0[favoured].is_stopper() {
            let name = if favoured == Player::Left { "onside" } else { "offside" };
            return undefined(format!(
                "the {name} of this game is no stopper, and has no canonical form"
            ));
        }
        Ok(Loopy::of(self.0[favoured]))
    }

    /// Who wins.
    pub fn outcome(self) -> Outcome {
        if let Some(game) = self.as_short() {
            return game.outcome();
        }
        Outcome::from_winners(Pair::from_fn(|first| self.winner(first)))
    }

    /// Who wins if `first` starts. A win must hold where draws count for the opponent.
    pub(crate) fn winner(self, first: Player) -> Option<Player> {
        Player::BOTH.into_iter().find(|&p| {
            let difference = [self.0[!p], Side::default()];
            left_wins(difference, first, !p, Demand::MovesElsewhere) == (p == Player::Left)
        })
    }

    /// So many copies, or of the negative if the integer is negative.
    pub fn times(self, copies: &Number) -> Result<Loopy> {
        if let Some(game) = self.as_short() {
            return game.times(copies).map(Loopy::from);
        }
        // That is an error unless the number is an integer.
        Game::zero().times(copies)?;
        let unit = if copies.is_negative() { -self } else { self };
        let copies = copies.numerator().unsigned_abs();
        let mut total = Loopy::default();
        for bit in (0..copies.bit_len()).rev() {
            total = total + total;
            if copies.bit(bit) {
                total = total + unit;
            }
        }
        Ok(total)
    }

    /// A total order that depends on the graphs alone.
    pub fn listing_cmp(self, other: Loopy) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl Add for Loopy {
    type Output = Loopy;

    #[inline]
    fn add(self, other: Loopy) -> Loopy {
        if let (Some(g), Some(h)) = (self.as_short(), other.as_short()) {
            return (g + h).into();
        }
        Loopy(Pair::from_fn(|p| Adder::new(p).sum(self.0[p], other.0[p])))
    }
}

impl Neg for Loopy {
    type Output = Loopy;

    fn neg(self) -> Loopy {
        if let Some(game) = self.as_short() {
            return (-game).into();
        }
        Loopy(Pair::from_fn(|p| self.0[!p].negated()))
    }
}

impl Sub for Loopy {
    type Output = Loopy;

    fn sub(self, other: Loopy) -> Loopy {
        self + -other
    }
}

impl std::iter::Sum for Loopy {
    fn sum<I: Iterator<Item = Loopy>>(games: I) -> Loopy {
        games.reduce(Add::add).unwrap_or_default()
    }
}

impl PartialEq for Loopy {
    fn eq(&self, other: &Loopy) -> bool {
        let may_differ = |p| !self.0[p].is_stopper() && !other.0[p].is_stopper();
        self.0 == other.0
            || Player::BOTH.into_iter().all(|p| self.0[p] == other.0[p] || may_differ(p))
                && self <= other
                && other <= self
    }
}

impl Eq for Loopy {}

/// A side that is no stopper has many forms, so it is left out.
impl Hash for Loopy {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.map(|side| side.is_stopper().then_some(side)).hash(state);
    }
}

impl PartialOrd for Loopy {
    #[inline]
    fn partial_cmp(&self, other: &Loopy) -> Option<Ordering> {
        if let (Some(g), Some(h)) = (self.as_short(), other.as_short()) {
            return g.partial_cmp(&h);
        }
        match (self <= other, other <= self) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => Some(Ordering::Less),
            (false, true) => Some(Ordering::Greater),
            (false, false) => None,
        }
    }

    fn le(&self, other: &Loopy) -> bool {
        Player::BOTH.into_iter().all(|p| {
            let sides = [other.0[p], self.0[p]];
            sides[0] == sides[1] || left_wins(sides, Player::Right, p, Demand::MovesElsewhere)
        })
    }

    fn ge(&self, other: &Loopy) -> bool {
        other <= self
    }
}
