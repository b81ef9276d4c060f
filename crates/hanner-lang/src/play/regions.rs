//! Play in Go and in other boards of regions.

use super::{Playable, Step};
use crate::value::Regions;
use crate::{Result, Value, play};
use hanner::rules::go::Go;
use hanner::search::Endgame;
use hanner::{Player, budget};

/// `None` is a pass.
fn stone(board: &Go, player: Player, point: Option<usize>) -> Option<Step> {
    budget::spend(board.points().len());
    let label = point.map_or("pass".into(), |point| board.name(point));
    Some(Step { label, to: board.after(player, point)?.into(), next: !player })
}

impl Playable for &Go {
    fn moves(&self, player: Player) -> Result<Vec<Step>> {
        Ok((0..self.points().len()).filter_map(|point| stone(self, player, Some(point))).collect())
    }

    fn best_moves(&self, player: Player, most: usize) -> Result<Vec<Step>> {
        let mut points = self.solved()?.best_points(player, most);
        points.sort_unstable();
        Ok(points.into_iter().filter_map(|point| stone(self, player, Some(point))).collect())
    }

    fn best_move(&self, player: Player) -> Result<Option<Step>> {
        let solved = self.solved()?;
        Ok(if solved.is_settled() {
            None
        } else {
            stone(self, player, solved.best_points(player, 1).pop())
        })
    }

    /// The game is over when every region is settled.
    fn choices(&self, player: Player) -> Result<Vec<Step>> {
        let choices = self.moves(player)?.into_iter().chain(stone(self, player, None));
        Ok(if self.solved()?.is_settled() { Vec::new() } else { choices.collect() })
    }

    fn parts(&self) -> Result<Vec<Value>> {
        let regions = self.areas().into_iter().map(|points| self.only(&points).into());
        Ok(regions.chain((!self.score.is_zero()).then(|| self.score.clone().into())).collect())
    }
}

/// The moves in each region, with its index. A number is only a score, unless `in_numbers` is set.
fn local_moves(regions: &Regions, player: Player, in_numbers: bool) -> Result<Vec<(usize, Step)>> {
    let mut moves = Vec::new();
    for (i, part) in regions.parts.iter().enumerate() {
        if in_numbers || !matches!(part, Value::Number(_)) {
            // A pass belongs to the whole game, and the region's value has it in it already.
            let steps = play::moves(part, player)?.into_iter().filter(|step| step.label != "pass");
            moves.extend(steps.map(|step| (i, step)));
        }
    }
    Ok(moves)
}

fn whole_step(regions: &Regions, (i, step): (usize, Step)) -> Result<Step> {
    let mut parts = regions.parts.clone();
    parts[i] = step.to;
    Ok(Step {
        label: format!("{}:{}", i + 1, step.label),
        to: Regions::of(parts)?.into(),
        next: step.next,
    })
}

/// Play ends, and the score is counted, when every region is a number.
fn is_over(regions: &Regions) -> bool {
    regions.values.0.iter().all(|value| value.is_number())
}

/// The first `most` of the moves with the best score, whether they win or not.
pub(crate) fn best_by_score(regions: &Regions, player: Player, most: usize) -> Result<Vec<Step>> {
    let local = local_moves(regions, player, false)?;
    // The regions and their options are valued together, to be on one scale.
    let all = regions.parts.iter().cloned().chain(local.iter().map(|(_, step)| step.to.clone()));
    let mut values = Regions::of(all.collect())?.values.0;
    let moves: Vec<_> =
        local.iter().map(|step| step.0).zip(values.split_off(regions.parts.len())).collect();
    let best = Endgame(values).best_among(player, &moves, most);
    best.into_iter().map(|i| whole_step(regions, local[i].clone())).collect()
}

impl Playable for &Regions {
    fn moves(&self, player: Player) -> Result<Vec<Step>> {
        local_moves(self, player, false)?.into_iter().map(|step| whole_step(self, step)).collect()
    }

    fn best_moves(&self, player: Player, most: usize) -> Result<Vec<Step>> {
        if self.is_for_points() {
            return best_by_score(self, player, most);
        } else if !self.values.outcome().is_won_by_first(player) {
            return Ok(Vec::new());
        } else if !is_over(self) {
            return best_by_score(self, player, most);
        }
        // With only numbers left, the winning move may be in one of them.
        let mut winning = Vec::new();
        for step in local_moves(self, player, true)? {
            let step = whole_step(self, step)?;
            if winning.len() < most && !step.to.outcome()?.is_won_by_first(!player) {
                winning.push(step);
            }
        }
        Ok(winning)
    }

    fn best_move(&self, player: Player) -> Result<Option<Step>> {
        Ok(if is_over(self) { None } else { best_by_score(self, player, 1)?.pop() })
    }

    fn choices(&self, player: Player) -> Result<Vec<Step>> {
        if is_over(self) { Ok(Vec::new()) } else { self.moves(player) }
    }

    fn parts(&self) -> Result<Vec<Value>> {
        Ok(self.parts.clone())
    }
}
