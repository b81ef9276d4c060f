//! Positions as boards of text.

use crate::Value;
use hanner::rules::Ruleset;
use hanner::rules::boxes::{Boxes, Line};
use hanner::{Game, Number, Player, Position};

impl Value {
    /// The boards of a position, as lines of text, if it has any.
    pub fn board(&self) -> Option<String> {
        match self {
            Value::Position(position) => grids(position),
            Value::Go(board) if board.off_board().is_zero() => Some(board.to_text()),
            Value::Go(board) => Some(format!(
                "{}\n\nOff the board: {}",
                board.to_text(),
                go_lead(&board.off_board())
            )),
            Value::Endgame(regions) => {
                let shown = |(i, part): (usize, &Value)| match part.board() {
                    Some(board) => format!("{i}:\n{board}"),
                    None => format!("{i}: {}", part.brief()),
                };
                Some((1..).zip(&regions.parts).map(shown).collect::<Vec<_>>().join("\n"))
            }
            _ => self
                .as_boxes()
                .ok()
                .map(|(boxes, points)| boxes_board(boxes, points, |_| String::new())),
        }
    }
}

/// A score as Go players write it, such as `B+2.5`.
pub(crate) fn go_lead(score: &Number) -> String {
    let size = score.abs().to_decimal(15).unwrap_or_else(|| score.abs().to_string());
    if score.is_zero() {
        "level".into()
    } else {
        format!("{}+{size}", if score.is_positive() { 'B' } else { 'W' })
    }
}

fn grids(position: &Position) -> Option<String> {
    let boards: Vec<_> =
        position.parts().iter().map(|part| part.position.diagram()?.to_text()).collect();
    if boards.iter().all(Option::is_none) {
        return None;
    }
    let is_sum = boards.len() > 1 || position.rest() != Game::zero() || position.parts()[0].negated;
    let shown = position.parts().iter().zip(boards).enumerate().map(|(i, (part, board))| {
        let (call, sign) = (part.position.call(), if part.negated { "minus " } else { "" });
        match board {
            Some(board) if is_sum => format!("{}: {sign}{}\n{board}", i + 1, call.name),
            Some(board) => board,
            None => format!("{}: {sign}{call}", i + 1),
        }
    });
    let rest = (position.rest() != Game::zero())
        .then(|| format!("{}: {}", position.parts().len() + 1, position.rest()));
    Some(shown.chain(rest).collect::<Vec<_>>().join("\n\n"))
}

/// The boards with `label` on each open line, and the boxes so far.
pub(crate) fn boxes_board(
    boxes: &Boxes,
    points: &Number,
    label: impl Fn(Line) -> String,
) -> String {
    let boards = boxes.boards().iter().enumerate().map(|(board, own)| {
        let number =
            if boxes.boards().len() > 1 { format!("{}:\n", board + 1) } else { String::new() };
        number + &own.to_text(|cell| label(Line { board, cell }))
    });
    let (taken, first) = (boxes.taken(), &boxes.boards()[0]);
    let [left, right] =
        Player::BOTH.map(|p| format!("{p} ({}) has {}", first.initial(p), taken[p]));
    let extra = if points.is_zero() {
        String::new()
    } else {
        format!(" The score counts {points} more for Left.")
    };
    let tally =
        (taken.0 != [0, 0] || !points.is_zero()).then(|| format!("{left}, {right}.{extra}"));
    boards.chain(tally).collect::<Vec<_>>().join("\n\n")
}
