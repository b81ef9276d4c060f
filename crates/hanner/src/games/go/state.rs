//! The rules of Go on the points that are still in play.

use crate::rules::board::{Bits, Wide};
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

    /// The points that are next to any of these.
    #[inline(always)]
    pub(super) fn beside(&self, points: &B) -> B {
        let along = points.up(1).or(&points.down(1));
        along.or(&points.up(self.stride)).or(&points.down(self.stride)).and(&self.area)
    }

    /// The points and their neighbours.
    #[inline(always)]
    pub(super) fn spread(&self, points: &B) -> B {
        self.beside(points).or(&points.and(&self.area))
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
        stones.without(&self.connected(stones, breathing))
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

    /// The state with a stone on an empty point, and the stones taken. `None` for suicide.
    #[inline(always)]
    pub(super) fn with_stone(&self, player: Player, point: &B) -> Option<(State<B>, B)> {
        let (mut after, around) = (self.clone(), self.spread(point));
        after.stones[player] = after.stones[player].or(point);
        let (empty, mut taken) = (after.empty(), B::default());
        if !around.and(&self.stones[!player]).without(&self.spread(&empty)).is_empty() {
            taken = after.smothered(!player);
            after.stones[!player] = after.stones[!player].without(&taken);
        }
        let breathes =
            !around.and(&empty.or(&taken)).or(&point.and(&self.walls[player])).is_empty();
        (breathes || after.smothered(player).is_empty()).then_some((after, taken))
    }

    /// The state after a move, and how many stones it takes. `None` for suicide.
    #[inline]
    pub(super) fn after(&self, player: Player, point: &B) -> Option<(State<B>, u32)> {
        self.with_stone(player, point).map(|(after, taken)| (after.settled(), taken.count()))
    }

    /// Whether a stone of `player` that stands at `point` has just taken a ko: `taken` is one stone,
    /// and all that keeps this one alive.
    #[inline(always)]
    pub(super) fn has_taken_ko(&self, player: Player, point: &B, taken: &B) -> bool {
        taken.count() == 1
            && point.and(&self.walls[player]).is_empty()
            && self.spread(point).without(&self.stones[!player]) == point.or(taken)
    }

    /// Whether either player can take a ko.
    pub(super) fn has_ko(&self) -> bool {
        let takes = |p: Player, point: &B| {
            self.with_stone(p, point)
                .is_some_and(|(after, taken)| after.has_taken_ko(p, point, &taken))
        };
        self.empty()
            .members()
            .map(B::single)
            .any(|point| Player::BOTH.into_iter().any(|p| takes(p, &point)))
    }

    /// The stones of `player` that are joined to immortal ones.
    #[inline(always)]
    pub(super) fn joined(&self, player: Player) -> B {
        let touching = self.stones[player].and(&self.walls[player]);
        if touching.is_empty() { touching } else { self.connected(&self.stones[player], touching) }
    }

    /// The members of `within` that `start` is connected to.
    #[inline(always)]
    pub(super) fn connected(&self, within: &B, start: B) -> B {
        within.reached(start, |points| self.spread(points))
    }

    /// The state with only these points in play.
    #[inline(always)]
    pub(super) fn part(&self, area: &B) -> State<B> {
        self.map(self.stride, |points| points.and(area))
    }

    /// Takes out of play the stones that are joined to immortal ones or pass Benson's test.
    #[inline(always)]
    pub(super) fn settled(mut self) -> State<B> {
        let (mut player, mut unchanged) = (Player::Left, 0);
        while unchanged < 2 {
            let joined = self.joined(player);
            let alive = if joined.is_empty() { self.benson(player) } else { joined };
            if alive.is_empty() {
                (player, unchanged) = (!player, unchanged + 1);
                continue;
            }
            self.walls[player] = self.walls[player].or(&self.spread(&alive));
            (self, unchanged) = (self.part(&self.area.without(&alive)), 0);
        }
        self
    }

    /// The chains that have two areas in which the opponent can never fill every liberty.
    #[inline(always)]
    fn benson(&self, player: Player) -> B {
        let (stones, others) = (&self.stones[player], self.area.without(&self.stones[player]));
        // No such area holds these points, or any next to them.
        let open = self.walls[!player].or(&self.empty().without(&self.spread(stones))).and(&others);
        if stones.is_empty() || others.without(&self.spread(&open)).count() < 2 {
            return B::default();
        }
        self.alive_by(player, &others.without(&self.connected(&others, open)))
    }

    /// The same, given the points that such areas are among.
    fn alive_by(&self, player: Player, enclosed: &B) -> B {
        let (mut alive, empty) = (self.stones[player].clone(), self.empty());
        let mut areas = SmallVec::<[B; 4]>::new();
        enclosed.pieces(|points| self.spread(points), |area| areas.push(area));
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

    /// The connected pieces of a set.
    pub(super) fn groups(&self, points: &B) -> Vec<B> {
        let mut groups = Vec::new();
        points.pieces(|points| self.spread(points), |group| groups.push(group));
        groups
    }

    /// Gives each region.
    #[inline]
    pub(super) fn split(&self, mut region: impl FnMut(State<B>)) {
        self.area.pieces(|points| self.spread(points), |area| region(self.part(&area)));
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

    /// Who surrounds this region, if the other can never make two eyes in it. An eye needs a point
    /// off the wall, and the owner can reach one that has two ways in of its own.
    #[inline]
    pub(super) fn safe_for(&self) -> Option<Player> {
        let owner = Player::BOTH
            .into_iter()
            .find(|&p| !self.walls[p].is_empty() && self.walls[!p].is_empty())?;
        self.is_safe_without(owner, &B::default()).then_some(owner)
    }

    /// The same for a region that `owner` surrounds, where the points `spoken_for` are no ways in.
    #[inline]
    pub(super) fn is_safe_without(&self, owner: Player, spoken_for: &B) -> bool {
        let mut ways = self.walls[owner].and(&self.empty()).without(spoken_for);
        let mut exposed = B::default();
        for point in self.area.without(&self.walls[owner]).members().map(B::single) {
            let own = B::of(self.beside(&point).and(&ways).members().take(2));
            if own.count() == 2 {
                ways = ways.without(&own);
            } else if exposed.without(&self.beside(&point)).is_empty() {
                exposed = exposed.or(&point);
            } else {
                return false;
            }
        }
        !self.walls[owner].is_empty()
    }

    /// The value of such a region.
    pub(super) fn safe_territory(&self) -> Option<i64> {
        let owner = self.safe_for()?;
        Some(owner.sign(i64::from(self.empty().count() + 2 * self.stones[!owner].count())))
    }

    /// Black's stones less White's.
    #[inline]
    pub(super) fn lead(&self) -> i64 {
        i64::from(self.stones[Player::Left].count()) - i64::from(self.stones[Player::Right].count())
    }

    /// The empty points that reach only Black's stones, less those that reach only White's.
    pub(super) fn surrounded(&self) -> i64 {
        let empty = self.empty();
        let reaching = |p: Player| {
            let touching = self.spread(&self.stones[p]).or(&self.walls[p]).and(&empty);
            i64::from(self.connected(&empty, touching).count())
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

impl State<Wide> {
    /// The regions one above another, as far up and to the left as they go. Each keeps the order of its points.
    pub(super) fn shape(regions: &[State<Wide>]) -> State<Wide> {
        let span = |region: &State<Wide>| {
            let columns = || region.area.members().map(|point| point % region.stride);
            (columns().min().unwrap_or(0), columns().max().unwrap_or(0))
        };
        let stride =
            regions.iter().map(span).map(|(left, right)| right - left + 2).max().unwrap_or(1);
        let mut shape = State {
            area: Wide::default(),
            stones: Pair::default(),
            walls: Pair::default(),
            stride,
        };
        for region in regions {
            let (top, left) = (region.area.first().unwrap_or(0) / region.stride, span(region).0);
            let start = shape.area.last().map_or(0, |last| last / stride + 2);
            let moved = |point: u32| {
                (start + point / region.stride - top) * stride + point % region.stride - left
            };
            let own = region.map(stride, |points| Wide::of(points.members().map(moved)));
            shape.area = shape.area.or(&own.area);
            for p in Player::BOTH {
                shape.stones[p] = shape.stones[p].or(&own.stones[p]);
                shape.walls[p] = shape.walls[p].or(&own.walls[p]);
            }
        }
        shape
    }
}
