//! A whole board, from the solutions of its regions.

use super::region::{Solution, solve};
use super::state::State;
use super::{Go, Point, Scoring};
use crate::budget::threads;
use crate::error::{Result, undefined};
use crate::rules::board::Wide;
use crate::search::{Endgame, RegionMove};
use crate::{Game, Number, Pair, Player};
use std::convert::Infallible;
use std::sync::Arc;

/// A connected set of empty points and ordinary stones.
#[derive(Clone, Debug)]
pub struct Region {
    /// Its points, in order.
    pub points: Vec<usize>,
    /// `None` if it is too open to solve.
    pub solution: Option<Arc<Solution>>,
}

/// A board of which every region is solved.
pub struct Solved<'a> {
    board: &'a Go,
    regions: Vec<(Vec<usize>, Arc<Solution>)>,
}

impl Go {
    fn states(&self) -> Vec<State<Wide>> {
        let mut states = Vec::new();
        self.state().settled().split(|state| states.push(state));
        states
    }

    /// The points of each region.
    pub fn areas(&self) -> Vec<Vec<usize>> {
        self.states().iter().map(|state| self.members(&state.area).collect()).collect()
    }

    /// The regions with their solutions, in the order of their first points.
    pub fn regions(&self) -> Vec<Region> {
        let states = self.states();
        let Ok(regions) =
            threads::fold(states.len() as u64, &mut (), Vec::new(), |(), regions, indices| {
                for state in indices.map(|i| &states[i as usize]) {
                    regions.push(Region {
                        points: self.members(&state.area).collect(),
                        solution: solve(state, self.scoring),
                    });
                }
                Ok::<(), Infallible>(())
            });
        regions
    }

    /// The name of a region: its first empty point.
    pub fn place(&self, points: &[usize]) -> String {
        self.name(self.first_empty(points))
    }

    /// Where a label for a region belongs: on a move that gains most.
    pub fn key_point(&self, region: &Region) -> usize {
        let moves = region.solution.iter().flat_map(|solution| &solution.moves[Player::Left]);
        let best = moves.min_by_key(|(_, after)| {
            (-after[Player::Right].stop(Player::Right), -after[Player::Right].mean())
        });
        best.map_or(self.first_empty(&region.points), |&(at, _)| region.points[at])
    }

    fn first_empty(&self, points: &[usize]) -> usize {
        points
            .iter()
            .copied()
            .find(|&point| self.points[point] == Point::Empty)
            .unwrap_or(points[0])
    }

    /// The board with only this region in play, and no score.
    pub fn only(&self, region: &[usize]) -> Go {
        let keep = |(i, point): (usize, Point)| match point {
            Point::Empty | Point::Stone(_) if region.binary_search(&i).is_err() => {
                Point::Aside(None)
            }
            _ => point,
        };
        let points = self.settled().points.into_iter().enumerate().map(keep).collect();
        Go { points, score: Number::ZERO, turn: None, moves: None, ..self.clone() }
    }

    /// An error names the first region that is too open.
    pub fn solved(&self) -> Result<Solved<'_>> {
        let solved = |Region { points, solution }| match solution {
            Some(solution) => Ok((points, solution)),
            None => undefined(format!(
                "the area of {} points at {} is too open to solve; say which stones are alive, what is territory, or which area to study",
                points.len(),
                self.place(&points)
            )),
        };
        Ok(Solved {
            board: self,
            regions: self.regions().into_iter().map(solved).collect::<Result<_>>()?,
        })
    }
}

impl Solved<'_> {
    /// The regions' values when `winner` wins every ko.
    pub fn bound(&self, winner: Player) -> Endgame {
        Endgame(self.regions.iter().map(|(_, solution)| solution.bounds[winner]).collect())
    }

    /// The regions' values, unless a ko affects one.
    pub fn endgame(&self) -> Result<Endgame> {
        match self.regions.iter().find(|(_, solution)| solution.value().is_none()) {
            None => Ok(self.bound(Player::Left)),
            Some((points, solution)) => {
                let [high, low] =
                    solution.bounds.map(|bound| crate::notation::abridged(bound.to_string())).0;
                undefined(format!(
                    "a ko affects the region at {}, so it has no one value: it lies between {low} and {high}",
                    self.board.place(points)
                ))
            }
        }
    }

    /// The value, with the score so far.
    pub fn value(&self) -> Result<Game> {
        Ok(self.endgame()?.0.into_iter().sum::<Game>() + Game::number(&self.board.score)?)
    }

    /// The final score with `mover` to play, when each player wins every ko.
    pub fn scores(&self, mover: Player) -> Pair<Number> {
        let score = |winner| self.bound(winner).stop(mover) + &self.board.score;
        let high = score(Player::Left);
        Pair::new(high.clone(), if self.endgame().is_ok() { high } else { score(Player::Right) })
    }

    /// The final score with `mover` to play, unless it depends on a ko.
    pub fn score(&self, mover: Player) -> Result<Number> {
        match self.scores(mover).0 {
            [high, low] if high == low => Ok(high),
            [high, low] => undefined(format!(
                "the score depends on who wins a ko: it lies between {low} and {high}"
            )),
        }
    }

    /// The count, unless it depends on a ko that is not simple.
    pub fn mean(&self) -> Result<Number> {
        let counts = self.regions.iter().map(|(_, solution)| solution.reading().count);
        counts
            .sum::<Option<Number>>()
            .map_or_else(|| self.value().map(Game::mean), |count| Ok(count + &self.board.score))
    }

    /// The temperature, where it does not depend on how kos are fought.
    pub fn temperature(&self) -> Result<Number> {
        let solutions = || self.regions.iter().map(|(_, solution)| solution);
        let plain = Endgame(
            solutions()
                .filter_map(|solution| solution.value())
                .chain(Game::number(&self.board.score))
                .collect(),
        );
        let kos = solutions().filter(|solution| solution.value().is_none());
        let kos: Option<Vec<&Number>> =
            kos.map(|solution| Some(&solution.simple_ko.as_ref()?.1)).collect();
        let rest = plain.temperature();
        match kos.as_deref() {
            Some(kos) if kos.iter().all(|&miai| *miai < rest) => Ok(rest),
            Some(&[miai]) if *miai > rest => Ok(miai.clone()),
            _ => self.value().map(Game::temperature),
        }
    }

    /// Whether every region is a number.
    pub fn is_settled(&self) -> bool {
        self.regions.iter().all(|(_, solution)| solution.value().is_some_and(Game::is_number))
    }

    /// The first `most` of the moves that keep the score that `player` is sure of, whoever wins
    /// the kos. The hottest regions come first.
    pub fn best_points(&self, player: Player, most: usize) -> Vec<usize> {
        let mut moves: Vec<(usize, RegionMove)> = Vec::new();
        for (i, (points, solution)) in self.regions.iter().enumerate() {
            // By area such a move costs nothing, but it may fill an eye that its group is alive by.
            if self.board.scoring == Scoring::Area && solution.value().is_some_and(Game::is_number)
            {
                continue;
            }
            moves.extend(
                solution.moves[player].iter().map(|&(at, after)| (points[at], (i, after[!player]))),
            );
        }
        moves.retain(|&(point, _)| !self.board.is_banned(player, point));
        let bound = self.bound(!player);
        moves.sort_by_cached_key(|&(_, (i, after))| {
            let is_settled = self.regions[i].1.value().is_some_and(Game::is_number);
            (is_settled, -bound.0[i].temperature(), player.sign(bound.0[i].mean() - after.mean()))
        });
        let (points, moves): (Vec<_>, Vec<_>) = moves.into_iter().unzip();
        bound.keeping(player, &moves, most).into_iter().map(|i| points[i]).collect()
    }

    /// Whether a pass keeps that score too.
    pub fn may_pass(&self, player: Player) -> bool {
        let bound = self.bound(!player);
        bound.stop(player) == bound.stop(!player)
    }
}
