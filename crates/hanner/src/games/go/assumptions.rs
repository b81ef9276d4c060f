//! What a user may say about a real board, where Benson's test proves too little.

use super::state::State;
use super::{Go, Point, colour};
use crate::error::{Result, undefined};
use crate::rules::board::{Bits, Wide};
use crate::{Number, Player};

impl Go {
    /// The whole board as one area, in which to follow chains and empty points.
    fn plane(&self) -> State<Wide> {
        State { area: self.bits(0..self.points.len()), ..self.state() }
    }

    /// The chains of these stones, each named by its first.
    fn chain_names(&self, stones: &Wide) -> String {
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

    fn immortalise(&mut self, stones: &Wide) {
        for stone in self.members(stones) {
            if let Point::Stone(player) = self.points[stone] {
                self.points[stone] = Point::Immortal(player);
            }
        }
    }

    fn set_aside(&mut self, points: &Wide) {
        self.members(points)
            .for_each(|point| self.points[point] = Point::Aside(self.points[point].stone()));
    }

    /// The points out of play that reach immortal stones of `owner`, in order.
    pub fn aside_within(&self, owner: Player) -> Vec<usize> {
        let (plane, aside) = (self.plane(), self.such(|point| matches!(point, Point::Aside(_))));
        let touching =
            plane.spread(&self.such(|point| point == Point::Immortal(owner))).and(&aside);
        self.members(&aside.reached(touching, |points| plane.spread(points))).collect()
    }

    /// The board on which these stones, and those joined to them, are immortal.
    pub fn with_alive(mut self, stones: &[usize]) -> Result<Go> {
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

    /// The board on which only the regions that hold these points count. Every other stone is immortal.
    pub fn with_area(mut self, points: &[usize]) -> Result<Go> {
        let chosen = self.bits(points.iter().copied());
        let outside = self.such(|point| matches!(point, Point::Stone(_))).without(&chosen);
        self.immortalise(&outside);
        let state = self.state().settled();
        let area = state.area.reached(chosen.and(&state.area), |points| state.spread(points));
        if area.is_empty() {
            return undefined("the area holds no point that is in play");
        }
        let walls = self.chain_names(&self.plane().spread(&area).without(&area));
        let mut note = format!("Only the chosen area of {} points is counted", area.count());
        if let extra @ 1.. = area.without(&chosen).count() {
            note += &format!(", with {extra} that it opens onto");
        }
        note += ", and no prisoners or komi from before.";
        self.assumptions
            .extend([note, format!("The chains around it, at {walls}, are taken as alive.")]);
        let (plane, outside_liberties) = (self.plane(), state.area.without(&area));
        let mut enclosed = outside.and(&plane.spread(&area));
        for player in Player::BOTH {
            let stones = self.such(|point| point.stone() == Some(player));
            enclosed = enclosed.without(
                &stones.reached(stones.and(&plane.spread(&outside_liberties)), |points| {
                    plane.spread(points)
                }),
            );
        }
        if !enclosed.is_empty() {
            let names = self.chain_names(&enclosed);
            self.assumptions.push(format!("Those at {names} have no liberty outside it: add them to the area if they can be captured."));
        }
        self.adopt(&state);
        self.set_aside(&state.area.without(&area));
        Ok(Go { score: Number::ZERO, ..self })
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
        let (plane, chosen, mut pieces) =
            (self.plane(), self.bits(points.iter().copied()), Vec::new());
        let chains = Player::BOTH.map(|p| {
            plane.stones[p].reached(plane.stones[p].and(&chosen), |points| plane.spread(points))
        });
        let dead = chains[0].or(&chains[1]);
        let open = self.such(|point| point == Point::Empty).or(&dead);
        let all = open.reached(open.and(&chosen), |points| plane.spread(points));
        all.pieces(|points| plane.spread(points), |piece| pieces.push(piece));
        for piece in pieces {
            let (border, place) = (
                plane.spread(&piece).without(&piece),
                self.name(self.members(&piece).next().unwrap_or(0)),
            );
            let stones = |p: Player| {
                self.such(|point| point == Point::Stone(p) || point == Point::Immortal(p))
            };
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
