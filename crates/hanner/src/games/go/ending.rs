//! The last position of a game: its dead stones, its territories, and what is left open.

use super::seki::Sekis;
use super::{Go, Hindsight, Point, Scoring, playouts, union};
use crate::rules::board::{Bits, Wide};
use crate::{Number, Pair, Player};
use std::cell::LazyCell;

/// A chain is dead if random games give its points to the opponent by more than this.
const DEAD: f64 = 0.3;
/// In a space that both players touch, a point is one's own if they give it by more than this.
const OWNED: f64 = 0.7;
/// A smaller space that both touch is all dame.
const LEAST_SHARED: u32 = 5;
/// A group with more territory is in no seki.
const MOST_IN_SEKI: u32 = 6;

pub(super) struct Ending {
    pub(super) last: Go,
    pub(super) dead: Wide,
    /// Each player's living stones and territory.
    pub(super) owned: Pair<Wide>,
    /// Groups that may be in seki, with their eyes.
    pub(super) doubtful: Wide,
    /// The stones that each later move takes.
    pub(super) taken: Vec<Wide>,
    /// The spaces that only one player's living stones touch.
    territories: Pair<Wide>,
}

impl Go {
    pub(super) fn ending(&self) -> Ending {
        let (mut last, none) = (self.clone(), Hindsight::default());
        let taken = self.later().iter().map(|&step| last.follow(step)).collect();
        let (last, told) = (last.settled(), self.hindsight.as_deref().unwrap_or(&none));
        let plane = last.plane();
        let chains_at = |points: &[usize]| {
            let named = last.bits(points.iter().copied());
            union(plane.stones.iter().map(|stones| plane.connected(stones, stones.and(&named))))
        };
        let alive = chains_at(&told.alive);
        let mut dead = chains_at(told.marked.as_deref().unwrap_or_default())
            .without(&alive)
            .or(&chains_at(&told.dead));
        let mut start = last.clone();
        start.immortalise(&alive);
        last.members(&dead).for_each(|stone| start.set(stone, None));
        let shares = LazyCell::new(|| playouts::ownership(&start));
        for p in Player::BOTH.into_iter().filter(|_| told.marked.is_none()) {
            let chains = plane.groups(&start.such(|point| point == Point::Stone(p)));
            dead = dead
                .or(&union(chains.into_iter().filter(|chain| start.looks_dead(chain, p, &shares))));
        }
        let living = Pair::from_fn(|p| last.standing(p).without(&dead));
        let (mut owned, mut territories) = (living.clone(), Pair::<Wide>::default());
        for space in plane.groups(&last.vacant().or(&dead)) {
            let touching = Pair::from_fn(|p| plane.beside(&living[p]).and(&space));
            let neighbours = || Player::BOTH.into_iter().filter(|&p| !touching[p].is_empty());
            let is_alone =
                |&p: &Player| touching[!p].is_empty() && space.and(&plane.stones[p]).is_empty();
            if let Some(p) = neighbours().find(is_alone) {
                (owned[p], territories[p]) = (owned[p].or(&space), territories[p].or(&space));
            } else if space.count() >= LEAST_SHARED {
                for p in neighbours() {
                    let inner = space.without(&touching[!p]).without(&dead);
                    let likely = last
                        .bits(last.members(&inner).filter(|&point| p.sign(shares[point]) > OWNED));
                    owned[p] = owned[p].or(&plane.connected(&likely, likely.and(&touching[p])));
                }
            }
        }
        for p in Player::BOTH {
            owned[p] = owned[p].or(&dead.and(&plane.stones[!p]));
        }
        let doubtful = last.doubtful(&owned, &living);
        Ending { last, dead, owned, doubtful, taken, territories }
    }

    /// Whether random games mostly lose a chain, or leave it in doubt inside a wide space that far safer enemies close.
    /// Such games defend a territory badly, and the players would have fought on if the chain could live.
    fn looks_dead(&self, chain: &Wide, player: Player, shares: &[f64]) -> bool {
        let kept = |stones: &Wide, p: Player| {
            p.sign(
                self.members(stones).map(|stone| shares[stone]).sum::<f64>()
                    / f64::from(stones.count()),
            )
        };
        let (plane, empty, own) = (self.plane(), self.vacant(), kept(chain, player));
        let space = plane.connected(&empty, plane.beside(chain).and(&empty));
        let enemies = plane.beside(&space).and(&self.standing(!player));
        own < -DEAD
            || own < DEAD
                && space.count() >= LEAST_SHARED
                && !enemies.is_empty()
                && kept(&enemies, !player) > own + DEAD
    }

    /// The groups with little territory that share a liberty with such a group of the opponent's.
    fn doubtful(&self, owned: &Pair<Wide>, living: &Pair<Wide>) -> Wide {
        let (plane, immortal) = (self.plane(), self.such(|point| point.anchor().is_some()));
        let dame = self.vacant().without(&owned[Player::Left].or(&owned[Player::Right]));
        let poor = Pair::from_fn(|p| {
            let is_poor = |group: &Wide| {
                group.without(&living[p]).count() <= MOST_IN_SEKI && group.and(&immortal).is_empty()
            };
            union(plane.groups(&owned[p]).into_iter().filter(is_poor))
        });
        let [black, white] =
            poor.clone().map(|groups| plane.connected(&dame, plane.beside(&groups).and(&dame))).0;
        let shared = plane.beside(&black.and(&white));
        let [black, white] = poor.map(|groups| plane.connected(&groups, groups.and(&shared))).0;
        black.or(&white)
    }

    /// The eyes of sekis, if the game ends here with these points marked as territory. By territory they count for nobody.
    pub fn eyes_in_seki(&self, marked: Vec<usize>) -> Vec<usize> {
        let hindsight = Some(Hindsight { marked: Some(marked), ..Hindsight::default() }.into());
        self.members(&Go { hindsight, ..self.clone() }.ending().eyes_in_seki()).collect()
    }

    /// The score of the game's last position as it stands, with its dead stones taken off.
    pub fn count_as_it_stands(&self) -> Number {
        let ending = self.ending();
        let void = ending.eyes_in_seki();
        let points = |p: Player| {
            let prisoners = ending.dead.and(&ending.last.standing(!p));
            p.sign(i64::from(
                ending.territories[p].without(&void).count() + prisoners.without(&void).count(),
            ))
        };
        Number::from(points(Player::Left) + points(Player::Right)) + &ending.last.score
    }
}

impl Ending {
    /// The doubtful territory that is in a seki once the outside liberties are filled.
    fn eyes_in_seki(&self) -> Wide {
        if self.doubtful.is_empty() || self.last.scoring == Scoring::Area {
            return Wide::default();
        }
        let mut board = self.last.clone();
        let plane = board.plane();
        let inside = plane.beside(&self.doubtful).and(&board.vacant()).or(&self.doubtful);
        for point in board.members(&board.such(Point::is_in_play).without(&inside)) {
            let owner = Player::BOTH.into_iter().find(|&p| self.owned[p].has(board.bit(point)));
            board.withdraw(point, owner);
        }
        let mut state = board.state().settled();
        // Each player fills the other's outside liberties.
        for p in Player::BOTH {
            let outside =
                state.empty().and(&state.walls[p]).without(&state.beside(&state.stones[p]));
            state.stones[p] = state.stones[p].or(&outside);
            state = state.settled();
        }
        let territory = self.territories[Player::Left].or(&self.territories[Player::Right]);
        Sekis::default().points(&state).and(&territory)
    }
}
