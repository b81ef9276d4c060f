//! A whole board, from the solutions of its regions.

use super::komaster::{Aim, Effort};
use super::region::{MAX_STATES, Solution, solve};
use super::survey::FIRST_WORK;
use super::{Go, Point, Region, Scoring};
use crate::budget::threads;
use crate::error::{Error, Result, undefined};
use crate::search::{Endgame, RegionMove};
use crate::{Game, Number, Pair, Player};
use std::sync::Arc;

/// A board of which every region is solved.
pub struct Solved<'a> {
    board: &'a Go,
    regions: Vec<(Vec<usize>, Arc<Solution>)>,
}

impl Go {
    /// The points of each region.
    pub fn areas(&self) -> Vec<Vec<usize>> {
        self.states().iter().map(|state| self.members(&state.area).collect()).collect()
    }

    /// The name of a region: its first empty point.
    pub fn place(&self, points: &[usize]) -> String {
        self.name(self.first_empty(points))
    }

    pub(super) fn first_empty(&self, points: &[usize]) -> usize {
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
        Go { points, score: Number::ZERO, turn: None, moves: None, hindsight: None, ..self.clone() }
    }

    /// The error for a region that is too open.
    pub fn too_open(&self, points: &[usize]) -> Error {
        let advice = if self.has_walls() {
            "`analyze` gives what is proved of it"
        } else if self.hindsight.is_some() {
            "`proposed` closes it by how the game went on"
        } else {
            "say which stones are alive, what is territory, or which area to study"
        };
        Error::Undefined(format!(
            "the area of {} points at {} is too open to solve; {advice}",
            points.len(),
            self.place(points)
        ))
    }

    /// An error names the first region that is too open.
    pub fn solved(&self) -> Result<Solved<'_>> {
        let regions = threads::map(&self.states(), |state| {
            let points: Vec<usize> = self.members(&state.area).collect();
            let solution =
                solve(state, self.scoring, MAX_STATES).ok_or_else(|| self.too_open(&points))?;
            Ok((points, solution))
        });
        Ok(Solved { board: self, regions: regions.into_iter().collect::<Result<_>>()? })
    }

    /// The same for the scores and the moves alone, from the regions if each has a solution. One in which the
    /// search finds nothing to gain needs none: it stands for its count, as what else it holds changes no score.
    pub fn solved_by(&self, regions: &[Region]) -> Option<Solved<'_>> {
        let solved = |region: &Region| {
            let solution = match (&region.solution, region.settled_count()) {
                (Some(solution), _) if solution.value().is_some() => solution.clone(),
                (_, Some(count)) => {
                    Solution { bounds: Pair([count; 2]), moves: Pair::default() }.into()
                }
                (solution, None) => solution.clone()?,
            };
            Some((region.points.clone(), solution))
        };
        Some(Solved { board: self, regions: regions.iter().map(solved).collect::<Option<_>>()? })
    }

    /// The final score with `mover` to play, when each player wins every ko.
    pub fn scores(&self, mover: Player) -> Result<Pair<Number>> {
        let mut regions = self.survey(Aim::Peak, Effort::Work(FIRST_WORK));
        for (region, state) in regions.iter_mut().zip(self.states()) {
            if region.solution.is_none() && region.settled_count().is_none() {
                let solution = solve(&state, self.scoring, MAX_STATES);
                region.solution = Some(solution.ok_or_else(|| self.too_open(&region.points))?);
            }
        }
        Ok(self.solved_by(&regions).expect("each has a solution").scores(mover))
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
    pub fn score(&self, mover: Player) -> Option<Number> {
        let [high, low] = self.scores(mover).0;
        (high == low).then_some(high)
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
