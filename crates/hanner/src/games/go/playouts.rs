//! Who is likely to own each point, by random games. These only propose, and prove nothing.
//!
//! A game looks at only a few chains for each move, so it has a board of its own in place of bit sets.

use super::{Go, Point};
use crate::{Player, Random, budget};

pub(super) const GAMES: u32 = 300;
/// A larger chain is never put into atari, so sekis stay. A smaller one may be given up to kill.
const MOST_SACRIFICED: usize = 3;

#[derive(Clone)]
struct Game {
    /// With a frame of points that are out of play.
    points: Vec<Point>,
    stride: usize,
    ko: Option<usize>,
    /// The stones of the chain that was last looked at, and up to three of its liberties.
    chain: Vec<usize>,
    liberties: Vec<usize>,
    /// The look that last met each point.
    seen: Vec<u32>,
    looks: u32,
}

impl Game {
    fn around(&self, point: usize) -> [usize; 4] {
        [point - self.stride, point - 1, point + 1, point + self.stride]
    }

    /// How many liberties the chain at `point` has, up to 3. Only with fewer is `chain` the whole of it.
    fn look(&mut self, point: usize, colour: Player) -> usize {
        self.looks += 1;
        self.chain.clear();
        self.liberties.clear();
        self.chain.push(point);
        self.seen[point] = self.looks;
        let mut next = 0;
        while let Some(&stone) = self.chain.get(next) {
            for near in self.around(stone) {
                if std::mem::replace(&mut self.seen[near], self.looks) == self.looks {
                    continue;
                }
                match self.points[near] {
                    Point::Empty => self.liberties.push(near),
                    Point::Stone(own) if own == colour => self.chain.push(near),
                    other if other.anchor() == Some(colour) => return 3,
                    _ => {}
                }
            }
            if self.liberties.len() >= 3 {
                return 3;
            }
            next += 1;
        }
        self.liberties.len()
    }

    fn owner(&self, point: usize) -> Option<Player> {
        if let Point::Stone(colour) = self.points[point] {
            Some(colour)
        } else {
            self.points[point].anchor()
        }
    }

    fn is_off(&self, point: usize) -> bool {
        matches!(self.points[point], Point::Aside(_))
    }

    /// The player who has every neighbour of an empty point.
    fn surrounder(&self, point: usize) -> Option<Player> {
        let has_all = |p| {
            self.around(point).iter().all(|&near| self.is_off(near) || self.owner(near) == Some(p))
        };
        Player::BOTH.into_iter().find(|&p| has_all(p))
    }

    fn is_eye(&self, point: usize, player: Player) -> bool {
        let corners = [
            point - self.stride - 1,
            point - self.stride + 1,
            point + self.stride - 1,
            point + self.stride + 1,
        ];
        let hostile = corners.iter().filter(|&&corner| self.owner(corner) == Some(!player)).count();
        self.surrounder(point) == Some(player)
            && hostile + usize::from(corners.iter().any(|&corner| self.is_off(corner))) < 2
    }

    /// Makes a move if it is legal and not foolish.
    fn play(&mut self, point: usize, player: Player) -> bool {
        if self.points[point] != Point::Empty
            || self.ko == Some(point)
            || self.is_eye(point, player)
        {
            return false;
        }
        self.points[point] = Point::Stone(player);
        let (mut taken, mut mouth) = (0, point);
        for near in self.around(point) {
            if self.points[near] == Point::Stone(!player) && self.look(near, !player) == 0 {
                (taken, mouth) = (taken + self.chain.len(), near);
                self.chain.iter().for_each(|&stone| self.points[stone] = Point::Empty);
            }
        }
        let liberties = self.look(point, player);
        if taken == 0 && (liberties == 0 || liberties == 1 && self.chain.len() > MOST_SACRIFICED) {
            self.points[point] = Point::Empty;
            return false;
        }
        self.ko = (taken == 1 && liberties == 1 && self.chain.len() == 1).then_some(mouth);
        true
    }

    /// The moves that the last one suggests: to take it, to save what it threatens, and at times any next to it.
    fn replies(&mut self, last: usize, random: &mut Random) -> Vec<usize> {
        let mut replies = Vec::new();
        for point in [last].into_iter().chain(self.around(last)) {
            if let Point::Stone(colour) = self.points[point]
                && self.look(point, colour) == 1
            {
                replies.push(self.liberties[0]);
            }
        }
        let near = self.around(last).into_iter().filter(|&near| self.points[near] == Point::Empty);
        replies.extend(near.filter(|_| random.below(2) == 0));
        replies
    }

    fn finish(&mut self, mut mover: Player, open: &[usize], random: &mut Random) {
        let (mut last, mut passes) = (None, 0);
        for _ in 0..3 * open.len() {
            budget::spend(open.len() / 8);
            let replies = last.map_or(Vec::new(), |last| self.replies(last, random));
            let (before, after) = open.split_at(random.below(open.len()));
            last = replies
                .iter()
                .chain(after)
                .chain(before)
                .copied()
                .find(|&point| self.play(point, mover));
            if last.is_none() {
                self.ko = None;
            }
            (mover, passes) = (!mover, if last.is_none() { passes + 1 } else { 0 });
            if passes == 2 {
                break;
            }
        }
    }
}

/// For each point, the share of games in which Black has it less that in which White does.
pub(super) fn ownership(board: &Go) -> Vec<f64> {
    let ((rows, columns), mut random) = (board.size(), Random::new(0));
    let (stride, mut shares) = (columns + 1, vec![0.0; rows * columns]);
    let place = |point: usize| point + point / columns + stride + 1;
    let mut points = vec![Point::Aside(None); (rows + 2) * stride + 1];
    board.points.iter().enumerate().for_each(|(i, &point)| points[place(i)] = point);
    let mut open: Vec<usize> = (0..points.len()).filter(|&i| points[i].is_in_play()).collect();
    let seen = vec![0; points.len()];
    let start =
        Game { points, stride, ko: None, chain: Vec::new(), liberties: Vec::new(), seen, looks: 0 };
    for first in Player::BOTH.into_iter().cycle().take(GAMES as usize) {
        (1..open.len()).for_each(|i| open.swap(i, random.below(i + 1)));
        let mut game = start.clone();
        game.finish(first, &open, &mut random);
        for (point, share) in shares.iter_mut().enumerate() {
            let owner = game.owner(place(point)).or_else(|| game.surrounder(place(point)));
            *share += owner.map_or(0.0, |p| p.sign(1.0 / f64::from(GAMES)));
        }
    }
    shares
}
