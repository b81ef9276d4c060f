//! The rules of Go on the points that are still in play.

use crate::rules::board::Bits;
use crate::{Pair, Player};
use smallvec::SmallVec;

/// Empty points and ordinary stones, on a grid with a gap between its rows.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct State<B> {
    pub(super) area: B,
    pub(super) stones: Pair<B>,
    /// The points that touch each player's immortal stones.
    pub(super) walls: Pair<B>,
    pub(super) stride: u32,
}

impl<B: Bits> State<B> {
    #[inline]
    pub(super) fn map<C>(&self, stride: u32, f: impl Fn(&B) -> C) -> State<C> {
        let [stones, walls] =
            [&self.stones, &self.walls].map(|pair| Pair::from_fn(|p| f(&pair[p])));
        State { area: f(&self.area), stones, walls, stride }
    }

    /// The points and their neighbours.
    #[inline]
    pub(super) fn spread(&self, points: &B) -> B {
        let along = points.or(&points.up(1)).or(&points.down(1));
        along.or(&points.up(self.stride)).or(&points.down(self.stride)).and(&self.area)
    }

    #[inline]
    pub(super) fn empty(&self) -> B {
        self.area.without(&self.stones[Player::Left].or(&self.stones[Player::Right]))
    }

    /// The stones of `player` that have neither a liberty nor an immortal friend.
    #[inline]
    pub(super) fn smothered(&self, player: Player) -> B {
        let stones = &self.stones[player];
        let breathing = stones.and(&self.spread(&self.empty()).or(&self.walls[player]));
        stones.without(&stones.reached(breathing, |points| self.spread(points)))
    }

    /// Puts a stone on an empty point and takes its prisoners. Gives their number.
    #[inline]
    pub(super) fn place(&mut self, player: Player, point: &B) -> u32 {
        self.stones[player] = self.stones[player].or(point);
        self.remove_smothered(!player)
    }

    #[inline]
    pub(super) fn remove_smothered(&mut self, player: Player) -> u32 {
        let taken = self.smothered(player);
        self.stones[player] = self.stones[player].without(&taken);
        taken.count()
    }

    /// The state after a move, and the stones taken. `None` for suicide.
    #[inline]
    pub(super) fn after(&self, player: Player, point: &B) -> Option<(State<B>, u32)> {
        let mut after = self.clone();
        let taken = after.place(player, point);
        after.smothered(player).is_empty().then(|| (after.settled(), taken))
    }

    /// Takes out of play the stones that are joined to immortal ones or pass Benson's test.
    #[inline]
    pub(super) fn settled(mut self) -> State<B> {
        let (mut player, mut unchanged) = (Player::Left, 0);
        while unchanged < 2 {
            let stones = &self.stones[player];
            let joined =
                stones.reached(stones.and(&self.walls[player]), |points| self.spread(points));
            let alive = if joined.is_empty() { self.benson(player) } else { joined };
            if alive.is_empty() {
                (player, unchanged) = (!player, unchanged + 1);
                continue;
            }
            self.walls[player] = self.walls[player].or(&self.spread(&alive));
            (self, unchanged) = (self.map(self.stride, |points| points.without(&alive)), 0);
        }
        self
    }

    /// The chains that have two areas in which the opponent can never fill every liberty.
    fn benson(&self, player: Player) -> B {
        let (mut alive, empty) = (self.stones[player].clone(), self.empty());
        let mut areas = SmallVec::<[B; 4]>::new();
        if !alive.is_empty() {
            self.area.without(&alive).pieces(
                |points| self.spread(points),
                |area| {
                    areas.extend(area.and(&self.walls[!player]).is_empty().then_some(area));
                },
            );
        }
        while areas.len() >= 2 {
            let mut dropped = B::default();
            alive.pieces(
                |points| self.spread(points),
                |chain| {
                    let out_of_reach = empty.without(&self.spread(&chain));
                    if areas.iter().filter(|area| area.and(&out_of_reach).is_empty()).count() < 2 {
                        dropped = dropped.or(&chain);
                    }
                },
            );
            if dropped.is_empty() {
                return alive;
            }
            alive = alive.without(&dropped);
            areas.retain(|area| area.and(&self.spread(&dropped)).is_empty());
        }
        B::default()
    }

    /// Gives each region.
    #[inline]
    pub(super) fn split(&self, mut region: impl FnMut(State<B>)) {
        self.area.pieces(
            |points| self.spread(points),
            |area| region(self.map(self.stride, |points| points.and(&area))),
        );
    }

    /// Whether `point` is the mouth of a ko that `player` has won and only has to fill: all round
    /// it are the player's stones, of which one is immortal, and just one, a lone one, has no other liberty.
    pub(super) fn is_won_ko(&self, player: Player, point: &B) -> bool {
        let is_mouth = self.spread(point).without(&self.stones[player]) == *point
            && !point.and(&self.walls[player]).is_empty()
            && point.and(&self.walls[!player]).is_empty();
        is_mouth && {
            let mut filled = self.clone();
            filled.stones[!player] = filled.stones[!player].or(point);
            let stone = filled.smothered(player);
            stone.count() == 1 && self.spread(&stone) == stone.or(point)
        }
    }

    /// The value of a region that one player surrounds, where the other can never make two eyes.
    /// An eye needs a point off the wall, and the owner can reach one that has two ways in of its own.
    pub(super) fn safe_territory(&self) -> Option<i64> {
        let owner = Player::BOTH.into_iter().find(|&p| {
            !self.walls[p].is_empty() && self.walls[!p].is_empty() && self.stones[p].is_empty()
        })?;
        let (inner, dead) = (self.area.without(&self.walls[owner]), &self.stones[!owner]);
        let mut ways = if dead.is_empty() { self.walls[owner].clone() } else { B::default() };
        let exposed = inner.members().filter(|&point| {
            let own = B::of(self.spread(&B::single(point)).and(&ways).members().take(2));
            ways = ways.without(&own);
            own.count() < 2
        });
        (exposed.take(2).count() < 2)
            .then(|| owner.sign(i64::from(self.area.count() + dead.count())))
    }

    /// The empty points that reach only Black's stones, less those that reach only White's.
    pub(super) fn surrounded(&self) -> i64 {
        let empty = self.empty();
        let reaching = |p: Player| {
            let touching = self.spread(&self.stones[p]).or(&self.walls[p]).and(&empty);
            i64::from(empty.reached(touching, |points| self.spread(points)).count())
        };
        reaching(Player::Left) - reaching(Player::Right)
    }

    /// Roughly how many ways there are to fill the empty points with stones that stay in play.
    pub(super) fn openness(&self) -> f64 {
        let [black, white] = Player::BOTH.map(|p| self.empty().without(&self.walls[p]));
        let both = black.and(&white).count();
        3_f64.powi(both as i32) * 2_f64.powi((black.or(&white).count() - both) as i32)
    }
}
