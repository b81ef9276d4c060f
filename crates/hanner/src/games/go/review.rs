//! Where a game lost its points. Each move is judged on the proposal for the board before it.

use super::komaster::{Aim, Effort};
use super::proposal::WORK;
use super::{Go, Interval, Kind, Point, Region};
use crate::error::{Result, undefined};
use crate::host::host;
use crate::table::remembered;
use crate::{Number, Player};
use std::time::Duration;

/// A review that has taken longer for each move so far searches less, and one that is well ahead searches more.
const PACE: Duration = Duration::from_millis(1100);

const MAX_MOVES: usize = 1000;

/// The largest play on a board.
#[derive(Clone, Debug)]
pub struct Play {
    /// Where it is for the player to move.
    pub point: usize,
    /// What it gains.
    pub miai: Interval,
    /// Sente, gote or the like.
    pub kind: Kind,
}

/// What a move has cost its player in the final score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Loss {
    /// By perfect play of the whole board, before it and after it.
    Exact(Number),
    /// By the thermographs of the hottest regions, where a ko or a large region prevents that.
    Estimate(Number),
    /// Its own region is not finished, or the proposal does not allow it.
    Unknown,
}

/// What is found of one move.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// Who makes it.
    pub player: Player,
    /// `None` is a pass.
    pub point: Option<usize>,
    /// What it adds to its player's count.
    pub gain: Option<Interval>,
    /// The largest play that is finished and open to the player, if any gains.
    pub largest: Option<Play>,
    /// What it costs.
    pub loss: Loss,
    /// The board's count after it.
    pub count: Interval,
    /// How many regions are not finished, before it.
    pub unfinished: usize,
}

/// A proposal with its regions, the largest first.
struct View {
    board: Go,
    regions: Vec<Region>,
}

impl View {
    fn of(board: Go, work: u64) -> View {
        let mut regions = board.survey(Aim::Walls, Effort::Work(work));
        regions.sort_by_cached_key(Region::rank);
        View { board, regions }
    }

    fn count(&self) -> Interval {
        self.regions.iter().map(|region| region.reading().count).sum::<Interval>()
            + self.board.score.clone().into()
    }

    /// The count of the regions among these points, with the score.
    fn local_count(&self, points: &[usize], master: Player) -> Interval {
        let local = self.regions.iter().filter(|region| points.contains(&region.points[0]));
        local.map(|region| region.readings[master].count.clone()).sum::<Interval>()
            + self.board.score.clone().into()
    }

    /// The finished regions in which `mover` may take up the play.
    fn plays(&self, mover: Player) -> impl Iterator<Item = &Region> {
        self.regions.iter().filter(move |region| {
            let is_banned =
                region.play(mover).is_some_and(|point| self.board.is_banned(mover, point));
            region.has_thermographs() && !is_banned
        })
    }

    /// What starting is worth beyond the count, where every other move gains `tax`: the hotter regions are played out in turn.
    fn initiative(&self, mut mover: Player, master: Player, tax: &Number) -> Number {
        let mut lead = Number::ZERO;
        for walls in self.plays(mover).filter_map(|region| region.readings[master].thermograph) {
            if walls.temperature() > tax {
                lead += &(walls.score_at(mover, tax) - walls.mean());
                // An odd slope counts an odd number of moves.
                if walls.slope_above(mover, tax) % 2 != 0 {
                    mover = !mover;
                }
            }
        }
        lead
    }

    fn score(&self, mover: Player) -> Option<Number> {
        self.board.solved_by(&self.regions)?.score(mover)
    }
}

fn judge(before: &View, player: Player, point: Option<usize>, work: u64) -> Verdict {
    let play = |region: &Region| {
        let (reading, point) = (region.reading(), region.play(player).or(region.play(!player))?);
        reading.miai.high.is_positive().then_some(Play {
            point,
            miai: reading.miai,
            kind: reading.kind,
        })
    };
    let mut verdict = Verdict {
        player,
        point,
        gain: None,
        largest: before.plays(player).next().and_then(play),
        loss: Loss::Unknown,
        count: before.count(),
        unfinished: before.regions.iter().filter(|region| !region.is_finished()).count(),
    };
    let is_aside = point.is_some_and(|point| matches!(before.board.points[point], Point::Aside(_)));
    let after = if is_aside {
        let mut after = before.board.clone();
        after.follow((player, point));
        Some(after)
    } else {
        before.board.after(player, point)
    };
    let Some(after) = after.map(|after| View::of(after, work)) else { return verdict };
    let home = before
        .regions
        .iter()
        .find(|region| point.is_some_and(|point| region.points.contains(&point)));
    let points = home.map_or(&[][..], |region| &region.points);
    let gains = Player::BOTH.map(|master| {
        player.sign(after.local_count(points, master) + -before.local_count(points, master))
    });
    verdict.count = after.count();
    let mut touched = home
        .into_iter()
        .chain(after.regions.iter().filter(|region| points.contains(&region.points[0])));
    if !touched.all(Region::has_thermographs) {
        verdict.gain =
            gains.iter().all(|gain| gain.exact().is_some()).then(|| gains[0].hull(&gains[1]));
        return verdict;
    }
    verdict.gain = Some(gains[0].hull(&gains[1]));
    verdict.loss = match before.score(player).zip(after.score(!player)) {
        Some((best, played)) => Loss::Exact(player.sign(best - played)),
        None => {
            let loss = |master: Player| {
                // What is hotter than this is played out, and all else is taken to gain this much.
                let size = |region: Option<&Region>| {
                    region.map_or(Number::ZERO, |own| own.readings[master].miai.low.clone())
                };
                let tax = size(before.plays(player).nth(1)).min(size(home));
                let turn = before.initiative(player, master, &tax)
                    - after.initiative(!player, master, &tax);
                player.sign(turn) + tax - &gains[master as usize].low
            };
            // A move that is right with either komaster is no mistake.
            Loss::Estimate(loss(Player::Left).min(loss(Player::Right)).max(Number::ZERO))
        }
    };
    verdict
}

impl Go {
    /// What is assumed, and a verdict on each later move of the board's game.
    pub fn review(&self) -> Result<(Vec<String>, Vec<Verdict>)> {
        if self.later().is_empty() {
            return undefined(
                "no moves follow this position; take a game record before its end, and choose no area",
            );
        }
        if self.later().len() > MAX_MOVES {
            return undefined(format!("too large: a review takes at most {MAX_MOVES} moves"));
        }
        #[derive(Default)]
        struct Reviews;
        // How far it searches depends on the clock, so a report and a file must share one review.
        remembered(Reviews, self.clone(), || {
            let (ending, mut board, mut verdicts) =
                (self.checked_ending()?, self.clone(), Vec::new());
            let mut due = host().now() + 4 * PACE;
            for (made, &(player, point)) in self.later().iter().enumerate() {
                let [widening, solving] = match due.checked_sub(host().now()) {
                    None => [WORK / 8; 2],
                    Some(ahead) if ahead < 3 * PACE => [WORK; 2],
                    Some(_) => [WORK, 4 * WORK],
                };
                let before = View::of(self.divided(&ending, made, &board, widening), solving);
                verdicts.push(judge(&before, player, point, solving));
                board.follow((player, point));
                due += PACE;
            }
            let mut notes = self.assumptions.clone();
            notes.push(self.dead_note(&ending));
            Ok((notes, verdicts))
        })
    }
}
