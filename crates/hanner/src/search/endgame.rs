//! A board kept as its regions. No question here builds the canonical form of the whole.

use super::ScoreSearch;
use super::regions::{Goal, Planner};
use crate::normal::Summands;
use crate::{Game, Number, Outcome, Pair, Player};

/// A sum of values that is never added up.
///
/// ```
/// use hanner::search::Endgame;
/// use hanner::{Game, Number, Player};
///
/// let board = Endgame((1..=24).map(|k| Game::from(k).switch()).collect());
/// assert_eq!(board.temperature(), Number::from(24));
/// assert_eq!(board.stop(Player::Left), Number::from(12));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Endgame(pub Vec<Game>);

/// A move: the index of a region, and its value afterwards.
pub type RegionMove = (usize, Game);

impl Endgame {
    /// The sum of the regions' means.
    pub fn mean(&self) -> Number {
        self.0.iter().map(|region| region.mean()).sum()
    }

    /// The temperature and the residue.
    pub fn frozen(&self) -> (Number, Game) {
        Summands::from_iter(self.0.iter().copied()).frozen()
    }

    /// The temperature of the sum.
    pub fn temperature(&self) -> Number {
        self.frozen().0
    }

    /// The residue of the sum.
    pub fn residue(&self) -> Game {
        self.frozen().1
    }

    fn score(&self, goal: Goal, player: Player) -> Number {
        let planner = Planner::new(goal);
        let (sum, mean) = planner.sum(self.0.iter().copied());
        mean + ScoreSearch::new().score(&sum, player)
    }

    /// The final score when `player` starts.
    pub fn stop(&self, player: Player) -> Number {
        self.score(Goal::Score, player)
    }

    /// Who wins. Where the score is level, the last move decides.
    pub fn outcome(&self) -> Outcome {
        Outcome::from_first_player_wins(Pair::from_fn(|p| {
            let mut score = self.stop(p);
            if score.is_zero() {
                score = self.score(Goal::last_move(&self.0), p);
            }
            p.sign(score).is_positive()
        }))
    }

    /// The score that `player` is sure of by starting, and always making a best move in a hottest
    /// region, whichever of equally hot ones that is.
    pub fn hottest_first(&self, player: Player) -> Number {
        self.score(Goal::Hottest(player), player)
    }

    fn after(&self, (index, value): RegionMove) -> impl Iterator<Item = Game> {
        self.0.iter().enumerate().map(move |(i, &region)| if i == index { value } else { region })
    }

    /// The indices of the first `most` of `moves` after which `player` scores at least `target`.
    fn reaching(
        &self,
        goal: Goal,
        player: Player,
        moves: &[RegionMove],
        target: &Number,
        most: usize,
    ) -> Vec<usize> {
        let (planner, mut search) = (Planner::new(goal), ScoreSearch::new());
        let reaches = |&i: &usize| {
            let (sum, mean) = planner.sum(self.after(moves[i]));
            search.concedes_at_most(&sum, !player, player.sign(mean - target))
        };
        (0..moves.len()).filter(reaches).take(most).collect()
    }

    /// The indices of the first `most` of `moves` that keep the score for `player`.
    pub fn keeping(&self, player: Player, moves: &[RegionMove], most: usize) -> Vec<usize> {
        self.reaching(Goal::Score, player, moves, &self.stop(player), most)
    }

    /// The indices of the first `most` of the best of `moves`: those with the best score, and at a
    /// level score those that get the last move, if any do.
    pub fn best_among(&self, player: Player, moves: &[RegionMove], most: usize) -> Vec<usize> {
        let stop = self.stop(player);
        if stop.is_zero() {
            let all: Vec<Game> =
                self.0.iter().copied().chain(moves.iter().map(|step| step.1)).collect();
            let winning = self.reaching(Goal::last_move(&all), player, moves, &stop, most);
            if !winning.is_empty() {
                return winning;
            }
        }
        let keeping = self.reaching(Goal::Score, player, moves, &stop, most);
        if !keeping.is_empty() {
            return keeping;
        }
        let scores = moves.iter().map(|&step| Endgame(self.after(step).collect()).stop(!player));
        player
            .best(scores)
            .map_or(keeping, |best| self.reaching(Goal::Score, player, moves, &best, most))
    }

    /// The canonical moves in the regions that are no numbers, hottest first.
    fn moves(&self, player: Player) -> Vec<RegionMove> {
        let mut regions: Vec<_> =
            self.0.iter().enumerate().filter(|(_, region)| !region.is_number()).collect();
        regions.sort_by_cached_key(|(_, region)| -region.temperature());
        regions
            .into_iter()
            .flat_map(|(i, region)| {
                region.options(player).to_vec().into_iter().map(move |to| (i, to))
            })
            .collect()
    }

    /// Best play from `first` on, until no region is hot.
    pub fn best_line(&self, first: Player) -> Vec<RegionMove> {
        self.line(Goal::Score, first)
    }

    /// The play in which `player` starts, and gets just what [`hottest_first`](Self::hottest_first) tells.
    pub fn hottest_line(&self, player: Player) -> Vec<RegionMove> {
        self.line(Goal::Hottest(player), player)
    }

    fn line(&self, goal: Goal, mut mover: Player) -> Vec<RegionMove> {
        let (planner, mut search) = (Planner::new(goal), ScoreSearch::new());
        let (sum, mean) = planner.sum(self.0.iter().copied());
        let end = mean + search.score(&sum, mover);
        let (mut board, mut line) = (self.clone(), Vec::new());
        while board.0.iter().any(|region| region.is_hot()) || board.mean() != end {
            let mut moves = board.moves(mover);
            let mut reaches = |step: RegionMove, beyond: bool| {
                let (sum, mean) = planner.sum(board.after(step));
                let spare = mover.sign(mean - &end);
                if beyond {
                    (!mover).sign(search.score(&sum, !mover)) < spare
                } else {
                    search.concedes_at_most(&sum, !mover, spare)
                }
            };
            if goal == Goal::Hottest(mover) {
                // The tie goes against the player: to a region in which no move does better.
                let hottest = board.0[moves[0].0].temperature();
                moves.retain(|step| board.0[step.0].temperature() == hottest);
                let lucky: Vec<usize> =
                    moves.iter().filter(|&&step| reaches(step, true)).map(|step| step.0).collect();
                moves.retain(|step| !lucky.contains(&step.0));
            }
            let step = moves
                .into_iter()
                .find(|&step| reaches(step, false))
                .expect("some move keeps the score");
            (board.0[step.0], mover) = (step.1, !mover);
            line.push(step);
        }
        line
    }
}
