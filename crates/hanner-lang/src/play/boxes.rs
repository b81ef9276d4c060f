//! Play in Dots and Boxes.

use super::{Playable, Step};
use crate::value::ScoredBoard;
use crate::{Result, Value};
use hanner::rules::boxes::{Boxes, Line};
use hanner::{Number, Player};

/// The boards, and any points beside their initials.
type Boards<'a> = (&'a Boxes, &'a Number);

fn draw((boxes, points): Boards, player: Player, line: Line) -> Step {
    let (after, taken) = boxes.after(line, Some(player));
    let to = ScoredBoard::Boxes(after, None).with(points.clone());
    Step { label: boxes.line_name(line), to, next: if taken > 0 { player } else { !player } }
}

impl Playable for Boards<'_> {
    fn moves(&self, player: Player) -> Result<Vec<Step>> {
        Ok(self.0.open_lines().map(|line| draw(*self, player, line)).collect())
    }

    fn best_moves(&self, player: Player, most: usize) -> Result<Vec<Step>> {
        let mut lines: Vec<Line> = self.0.best_lines().take(most).collect();
        lines.sort_by_key(|line| (line.board, line.cell));
        Ok(lines.into_iter().map(|line| draw(*self, player, line)).collect())
    }

    fn parts(&self) -> Result<Vec<Value>> {
        let lead = Some(self.1 + Number::from(self.0.lead())).filter(|lead| !lead.is_zero());
        Ok(self.0.components().into_iter().map(Value::from).chain(lead.map(Value::from)).collect())
    }
}
