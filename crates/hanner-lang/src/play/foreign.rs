//! Play in a scoring game of a program that embeds the language.

use super::{Playable, Step};
use crate::foreign::Foreign;
use crate::value::ScoredBoard;
use crate::{Result, Value};
use hanner::rules::{ScoringMove, ScoringRuleset};
use hanner::search::ScoreSearch;
use hanner::{Number, Player};

fn steps(points: &Number, player: Player, moves: Vec<ScoringMove<Foreign>>) -> Vec<Step> {
    let step = |ScoringMove { to, gain, again }| Step {
        label: format!("{to:?}"),
        to: ScoredBoard::Foreign(to).with(points + player.sign(gain)),
        next: if again { player } else { !player },
    };
    moves.into_iter().map(step).collect()
}

impl Playable for (&Foreign, &Number) {
    fn moves(&self, player: Player) -> Result<Vec<Step>> {
        Ok(steps(self.1, player, self.0.moves(player)))
    }

    fn best_moves(&self, player: Player, most: usize) -> Result<Vec<Step>> {
        let mut best = ScoreSearch::new().best_moves(self.0, player);
        best.truncate(most);
        Ok(steps(self.1, player, best))
    }

    fn parts(&self) -> Result<Vec<Value>> {
        Ok(vec![ScoredBoard::Foreign(self.0.clone()).with(self.1.clone())])
    }
}
