//! Exact thermographs, for normal-play and scoring games alike.
//!
//! Millions of games share a few hundred thermographs. So walls and thermographs are interned, and
//! the two operations that build them are cached on ids.

mod store;
mod wall;

use crate::table::{Interner, Op, cached, remembered};
use crate::{Number, Pair, Player};
use std::fmt;

pub(crate) use store::{Cost, Store, WallId};
pub(crate) use wall::{Corner, Wall};

/// The scores of a game as the tax on each move rises.
///
/// ```
/// use hanner::{Game, Number, Player};
///
/// let thermograph = Game::new([Game::from(4)], [Game::from(0)]).thermograph();
/// assert_eq!(*thermograph.temperature(), Number::from(2));
/// assert_eq!(thermograph.score_at(Player::Left, &Number::from(1)), Number::from(3));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Thermograph(pub(crate) u32);

#[derive(PartialEq, Eq, Hash)]
struct Record {
    temperature: Number,
    mean: Number,
    walls: Pair<u32>,
}

/// A slope counts the moves that one player makes more than the other.
const MAX_SLOPE: u64 = 1 << 20;

static WALLS: Interner<Wall> = Interner::new();
static RECORDS: Interner<Record> = Interner::new();

impl Thermograph {
    /// A vertical line at `mean`, from the tax `floor` up.
    pub(crate) fn vertical(mean: &Number, floor: &Number) -> Thermograph {
        let wall = |p: Player| Wall::straight(floor.clone(), p.sign(mean.clone()), 0);
        Thermograph::intern(floor.clone(), Pair::from_fn(wall))
    }

    /// The thermograph of a game with options on both sides, given theirs.
    pub(crate) fn from_options<I>(options: impl Fn(Player) -> I) -> Thermograph
    where
        I: Iterator<Item = Thermograph>,
    {
        let lowest = |a: u32, b: u32| {
            if a == b {
                return a;
            }
            cached(Op::LowestWall, a, b, || WALLS.intern(WALLS.get(a).min(WALLS.get(b))))
        };
        let replies = Pair::from_fn(|p| {
            let walls = options(p).map(|option| option.record().walls[!p]);
            walls.reduce(lowest).expect("both players have options")
        });
        Thermograph(cached(Op::Thermograph, replies[Player::Left], replies[Player::Right], || {
            let scaffolds = replies.map(|wall| WALLS.get(wall).scaffold());
            let temperature = scaffolds[Player::Left].meeting(&scaffolds[Player::Right]);
            let walls = scaffolds.map(|scaffold| scaffold.with_mast(&temperature));
            Thermograph::intern(temperature, walls).0
        }))
    }

    /// The thermograph with the given [`corners`](Self::corners), if they make one.
    pub fn from_corners(corners: &Pair<Vec<(Number, Number)>>) -> Option<Thermograph> {
        let (floor, top) = (&corners[Player::Left].first()?.0, corners[Player::Left].last()?);
        let walls = Pair::try_from_fn(|p| {
            let points = &corners[p];
            if points.first().map(|first| &first.0) != Some(floor) || points.last() != Some(top) {
                return Err(());
            }
            let mut wall = Wall::default();
            for (i, (tax, score)) in points.iter().enumerate() {
                let slope = match points.get(i + 1) {
                    None => 0,
                    Some((above, _)) if above <= tax => return Err(()),
                    Some((above, next)) => {
                        let slope = p.sign(next - score).divide(&(above - tax));
                        slope.ok().and_then(|slope| slope.to_i64()).ok_or(())?
                    }
                };
                if slope.unsigned_abs() > MAX_SLOPE {
                    return Err(());
                }
                wall.push(Corner { tax: tax.clone(), score: p.sign(score.clone()), slope });
            }
            Ok(wall)
        });
        let walls = walls.ok()?;
        let ends_at_top = walls.iter().any(|wall| wall.0.last().is_some_and(|c| c.tax == top.0));
        let are_crossed = (walls[Player::Left].stretches(&walls[Player::Right]))
            .any(|(left, right, _)| (left.score + right.score).is_negative());
        (ends_at_top && !are_crossed).then(|| Thermograph::intern(top.0.clone(), walls))
    }

    /// The thermograph of the same game with `points` added.
    pub fn shifted(self, points: &Number) -> Thermograph {
        #[derive(Default)]
        struct Shifts;
        if points.is_zero() {
            return self;
        }
        remembered(Shifts, (self, points.clone()), || {
            let walls = Pair::from_fn(|p| {
                let mut wall = WALLS.get(self.record().walls[p]).clone();
                wall.0.iter_mut().for_each(|corner| corner.score += &p.sign(points.clone()));
                wall
            });
            Thermograph::intern(self.temperature().clone(), walls)
        })
    }

    pub(crate) fn intern(temperature: Number, walls: Pair<Wall>) -> Thermograph {
        let mean = walls[Player::Left].score_at(&temperature);
        debug_assert_eq!(
            mean,
            -walls[Player::Right].score_at(&temperature),
            "the walls meet at the mast"
        );
        let walls = walls.map(|wall| WALLS.intern(wall));
        Thermograph(RECORDS.intern(Record { temperature, mean, walls }))
    }

    #[inline]
    fn record(self) -> &'static Record {
        RECORDS.get(self.0)
    }

    /// The tax from which both walls stand at the mean.
    #[inline]
    pub fn temperature(self) -> &'static Number {
        &self.record().temperature
    }

    /// Where the mast stands.
    pub fn mean(self) -> &'static Number {
        &self.record().mean
    }

    /// The lowest tax: -1 in normal play, 0 for a scoring game.
    pub fn floor(self) -> &'static Number {
        &WALLS.get(self.record().walls[Player::Left]).0[0].tax
    }

    /// The score when `player` starts and each move costs `tax`, which is at least the floor.
    pub fn score_at(self, player: Player, tax: &Number) -> Number {
        player.sign(WALLS.get(self.record().walls[player]).score_at(tax))
    }

    /// What each unit of tax just above `tax` adds to the score of `player`, in that player's view.
    pub(crate) fn slope_above(self, player: Player, tax: &Number) -> i64 {
        WALLS.get(self.record().walls[player]).piece_at(tax).slope
    }

    /// The corners of a wall as (tax, score), from the floor to the foot of the mast.
    pub fn corners(self, player: Player) -> Vec<(Number, Number)> {
        let Record { temperature, mean, walls } = self.record();
        let below = WALLS.get(walls[player]).0.iter().take_while(|c| c.tax < *temperature);
        let points = below.map(|c| (c.tax.clone(), player.sign(c.score.clone())));
        points.chain([(temperature.clone(), mean.clone())]).collect()
    }
}

impl fmt::Debug for Thermograph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Thermograph").field(&Pair::from_fn(|p| self.corners(p)).0).finish()
    }
}
