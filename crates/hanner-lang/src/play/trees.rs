//! Play in normal-play positions, and in the trees of scoring games.

use super::{Playable, Step};
use crate::{Result, Value};
use hanner::position::Move;
use hanner::scoring::Form;
use hanner::{Player, Position, budget};

fn steps(position: &Position, player: Player, moves: impl IntoIterator<Item = Move>) -> Vec<Step> {
    let step = |step: Move| {
        budget::deeper(|| Step {
            label: position.move_name(&step),
            to: step.to.into(),
            next: !player,
        })
    };
    moves.into_iter().map(step).collect()
}

impl Playable for Position {
    fn moves(&self, player: Player) -> Result<Vec<Step>> {
        Ok(steps(self, player, self.moves(player)))
    }

    fn best_moves(&self, player: Player, most: usize) -> Result<Vec<Step>> {
        Ok(steps(self, player, self.winning_moves(player, most)))
    }

    fn best_move(&self, player: Player) -> Result<Option<Step>> {
        let best = self.winning_moves(player, 1).pop().or_else(|| self.first_move(player));
        Ok(steps(self, player, best).pop())
    }

    fn parts(&self) -> Result<Vec<Value>> {
        Ok(self.regions().into_iter().map(Value::from).collect())
    }
}

impl Playable for Form {
    fn moves(&self, player: Player) -> Result<Vec<Step>> {
        let step =
            |&option| Step { label: Value::Form(option).brief(), to: option.into(), next: !player };
        Ok(self.side(player).options().iter().map(step).collect())
    }

    fn best_moves(&self, player: Player, most: usize) -> Result<Vec<Step>> {
        let is_best =
            |step: &Step| step.to.score(!player).is_ok_and(|score| score == self.score(player));
        Ok(Playable::moves(self, player)?.into_iter().filter(is_best).take(most).collect())
    }

    fn parts(&self) -> Result<Vec<Value>> {
        Ok(vec![Value::Form(*self)])
    }
}
