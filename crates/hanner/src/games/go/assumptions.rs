//! What a user may say about a real board, where Benson's test proves too little.

use super::{Go, Point, colour};
use crate::error::{Result, undefined};
use crate::rules::board::{Bits, Wide};
use crate::{Number, Player};

impl Go {
    /// The chains of these stones, each named by its first.
    pub(super) fn chain_names(&self, stones: &Wide) -> String {
        let (plane, mut names) = (self.plane(), Vec::new());
        for player in Player::BOTH {
            self.such(|point| point.stone() == Some(player)).pieces(
                |points| plane.spread(points),
                |chain| {
                    names.extend(
                        self.members(&chain.and(stones)).next().map(|stone| self.name(stone)),
                    );
                },
            );
        }
        names.join(", ")
    }

    pub(super) fn immortalise(&mut self, stones: &Wide) {
        for stone in self.members(stones) {
            if let Point::Stone(player) = self.points[stone] {
                self.points[stone] = Point::Immortal(player);
            }
        }
    }

    pub(super) fn set_aside(&mut self, points: &Wide) {
        self.members(points).for_each(|point| self.withdraw(point, None));
    }

    /// The points out of play that reach immortal stones of `owner`, in order.
    pub fn aside_within(&self, owner: Player) -> Vec<usize> {
        let (plane, aside) = (self.plane(), self.such(|point| matches!(point, Point::Aside(_))));
        let touching =
            plane.spread(&self.such(|point| point == Point::Immortal(owner))).and(&aside);
        self.members(&plane.connected(&aside, touching)).collect()
    }

    /// The board on which these stones, and those joined to them, are immortal. Those that its game has
    /// yet to play are alive in the end.
    pub fn with_alive(mut self, stones: &[usize]) -> Result<Go> {
        let (later, stones): (Vec<usize>, Vec<usize>) = stones
            .iter()
            .partition(|&&point| self.points[point] == Point::Empty && self.is_played_later(point));
        if !later.is_empty() {
            self.claim().alive.extend(later);
        }
        if let Some(&point) = stones
            .iter()
            .find(|&&point| !matches!(self.points[point], Point::Stone(_) | Point::Immortal(_)))
        {
            return undefined(format!(
                "there is no stone in play at {} to be alive",
                self.name(point)
            ));
        }
        if stones.is_empty() {
            return Ok(self);
        }
        let stones = self.bits(stones.iter().copied());
        self.assumptions
            .push(format!("The chains at {} are taken as alive.", self.chain_names(&stones)));
        self.immortalise(&stones);
        Ok(self)
    }

    /// The board on which the empty spaces at these points belong to whoever surrounds them. Stones
    /// among the points are dead.
    pub fn with_territory(self, points: &[usize]) -> Result<Go> {
        self.with_territory_of(None, points)
    }

    /// The same, with an error if a space is not that of the `claimant`.
    pub fn with_territory_of(mut self, claimant: Option<Player>, points: &[usize]) -> Result<Go> {
        if let Some(&point) = points.iter().find(|&&i| matches!(self.points[i], Point::Immortal(_)))
        {
            return undefined(format!(
                "the stone at {} is taken as alive, so it cannot be dead",
                self.name(point)
            ));
        }
        let (plane, chosen) = (self.plane(), self.bits(points.iter().copied()));
        let chains =
            Player::BOTH.map(|p| plane.connected(&plane.stones[p], plane.stones[p].and(&chosen)));
        let dead = chains[0].or(&chains[1]);
        let open = self.vacant().or(&dead);
        let all = plane.connected(&open, open.and(&chosen));
        for piece in plane.groups(&all) {
            let (border, place) = (
                plane.spread(&piece).without(&piece),
                self.name(self.members(&piece).next().unwrap_or(0)),
            );
            let stones = |p: Player| self.standing(p);
            let owners: Vec<Player> =
                Player::BOTH.into_iter().filter(|&p| !border.and(&stones(p)).is_empty()).collect();
            let Some(&owner) = owners
                .first()
                .filter(|&&owner| owners.len() == 1 && piece.and(&stones(owner)).is_empty())
            else {
                return undefined(format!(
                    "the space at {place} is not one player's territory: name its dead stones too, and no live ones"
                ));
            };
            if claimant == Some(!owner) {
                return undefined(format!(
                    "the space at {place} is marked as {}'s, but {} surrounds it",
                    colour(!owner),
                    colour(owner)
                ));
            }
            let (size, prisoners) = (piece.count(), piece.and(&dead).count());
            self.assumptions.push(format!(
                "The {size} points at {place}, with {prisoners} dead stones, are taken as {}'s territory, and the stones around them as alive.",
                colour(owner)
            ));
            self.score += &Number::from(owner.sign(i64::from(size + prisoners)));
            self.immortalise(&border);
            self.set_aside(&piece);
        }
        Ok(self)
    }
}
