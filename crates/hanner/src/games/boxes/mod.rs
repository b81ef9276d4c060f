//! Dots and Boxes: exact scores, and Nimstring.
//!
//! ```
//! use hanner::games::boxes::{Board, Boxes, Start};
//!
//! let position = Boxes::from(Board::new(2, 2, Start::Empty)?);
//! assert_eq!((position.margin(), position.nimstring()), (2, Some(0)));
//! # Ok::<(), hanner::Error>(())
//! ```

mod board;
mod drawing;
mod graph;
mod nimstring;
mod order;
mod picture;
mod record;
mod search;
mod strings;

use crate::error::{Result, undefined};
use crate::rules::{ScoringMove, ScoringRuleset};
use crate::{Pair, Player, budget};
use graph::Graph;
use smallvec::SmallVec;
use std::ops::Neg;

pub use board::{Board, Cell, MAX_BOXES, Start};
pub use drawing::{DASHES, DOTS};
pub use picture::picture;
pub use record::Record;
pub use strings::{Captures, Chain};

/// A position of Dots and Boxes: one board, or several side by side. The default has none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Boxes(SmallVec<[Board; 1]>);

/// A line of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    /// The index of its board.
    pub board: usize,
    /// Its index among that board's cells.
    pub cell: usize,
}

impl From<Board> for Boxes {
    fn from(board: Board) -> Boxes {
        Boxes(SmallVec::from_buf([board]))
    }
}

/// The same position with each box given to the other player.
impl Neg for Boxes {
    type Output = Boxes;

    fn neg(mut self) -> Boxes {
        for board in &mut self.0 {
            board.initials = board::INITIALS;
            for cell in &mut board.cells {
                if let Cell::Owned(owner) = cell {
                    *owner = !*owner;
                }
            }
        }
        self
    }
}

impl Boxes {
    /// The boards.
    pub fn boards(&self) -> &[Board] {
        &self.0
    }

    /// Lays `other` beside this position. A turn may go on from one board to another.
    pub fn append(&mut self, other: &Boxes) -> Result<()> {
        if self.0.iter().chain(&other.0).flat_map(Board::boxes).count() > MAX_BOXES {
            return undefined(format!(
                "too large: boards side by side may have at most {MAX_BOXES} boxes"
            ));
        }
        self.0.extend(other.0.iter().cloned());
        Ok(())
    }

    /// The lines that are not drawn, row by row.
    pub fn open_lines(&self) -> impl Iterator<Item = Line> {
        self.0
            .iter()
            .enumerate()
            .flat_map(|(board, own)| own.open_lines().map(move |cell| Line { board, cell }))
    }

    /// A line's name. With several boards, it starts with the board's number.
    pub fn line_name(&self, line: Line) -> String {
        let name = self.0[line.board].line_name(line.cell);
        if self.0.len() == 1 { name } else { format!("{}:{name}", line.board + 1) }
    }

    /// How many boxes are not finished.
    pub fn coins(&self) -> i32 {
        self.0
            .iter()
            .map(|board| board.boxes().filter(|&coin| board.degree(coin) > 0).count() as i32)
            .sum()
    }

    /// How many boxes bear each player's initial.
    pub fn taken(&self) -> Pair<i32> {
        let cells = || self.0.iter().flat_map(|board| &board.cells);
        Pair::from_fn(|p| cells().filter(|&&cell| cell == Cell::Owned(p)).count() as i32)
    }

    /// Left's boxes less Right's.
    pub fn lead(&self) -> i32 {
        self.taken()[Player::Left] - self.taken()[Player::Right]
    }

    /// The position after a line, and how many boxes it finishes. Those are marked for `player`.
    pub fn after(&self, line: Line, player: Option<Player>) -> (Boxes, i32) {
        budget::spend(self.0.len() * 8);
        let mut after = self.clone();
        let board = &mut after.0[line.board];
        board.draw(line.cell);
        let mut finished = board.beside(line.cell);
        finished.retain(|coin| board.degree(*coin) == 0);
        finished
            .iter()
            .for_each(|&coin| board.cells[coin] = player.map_or(Cell::Blank, Cell::Owned));
        (after, finished.len() as i32)
    }

    /// What the mover can capture at once, and the quiet position that would be left.
    pub fn captured(&self) -> (Captures, Boxes) {
        let mut rest = self.clone();
        let add = |all: Captures, own: Captures| Captures {
            boxes: all.boxes + own.boxes,
            handout: all.handout.into_iter().chain(own.handout).min(),
        };
        (rest.0.iter_mut().map(Board::capture).fold(Captures::default(), add), rest)
    }

    /// The mover's boxes less the opponent's, of those that are not finished.
    pub fn margin(&self) -> i32 {
        let (Captures { boxes, handout }, rest) = self.captured();
        let (graph, edges) = Graph::of(&rest.0);
        let net = search::net(&graph, edges);
        boxes + handout.map_or(net, |handout| net.max(-2 * handout - net))
    }

    /// Whether the margin is at least `target`, which has its parity.
    fn reaches(&self, target: i32) -> bool {
        let (Captures { boxes, handout }, rest) = self.captured();
        let (graph, edges) = Graph::of(&rest.0);
        let rest_reaches = |target| search::test(&graph, edges, target) >= target;
        rest_reaches(target - boxes)
            || handout.is_some_and(|handout| !rest_reaches(boxes - 2 * handout - target + 2))
    }

    /// The margin that the mover gets by drawing `line`.
    pub fn margin_of(&self, line: Line) -> i32 {
        match self.after(line, None) {
            (after, 0) => -after.margin(),
            (after, boxes) => boxes + after.margin(),
        }
    }

    /// The lines that keep the margin: captures first, then from the middle outwards.
    pub fn best_lines(&self) -> impl Iterator<Item = Line> {
        let (margin, mut lines) = (self.margin(), self.open_lines().collect::<Vec<_>>());
        lines.sort_by_cached_key(|&Line { board, cell }| {
            let board = &self.0[board];
            (
                board.beside(cell).iter().all(|&coin| board.degree(coin) > 1),
                graph::remoteness(board, cell),
            )
        });
        lines.into_iter().filter(move |&line| match self.after(line, None) {
            (after, 0) => !after.reaches(2 - margin),
            (after, boxes) => after.reaches(margin - boxes),
        })
    }

    /// The Nim heap that the position equals when taking the last box loses. `None` if it is
    /// loony: the mover wins whatever is beside it.
    pub fn nimstring(&self) -> Option<u8> {
        let (captures, rest) = self.captured();
        let nimber = |board: &Board| {
            let (graph, edges) = Graph::of(std::slice::from_ref(board));
            nimstring::nimber(&graph, edges)
        };
        // A large board may be too much for one graph, though none of its components is.
        let of_board = |board: &Board| {
            if board.lines().len() <= graph::SHARED_LINES {
                return nimber(board);
            }
            board.components().iter().fold(0, |sum, part| sum ^ nimber(part))
        };
        captures
            .handout
            .is_none()
            .then(|| rest.0.iter().fold(0, |sum, board| sum ^ of_board(board)))
    }

    /// The runs of boxes with two open sides: chains and then loops, shortest first.
    pub fn chains(&self) -> Vec<Chain> {
        let mut chains: Vec<_> =
            self.0.iter().flat_map(|board| board.chains(|coin| board.degree(coin) == 2)).collect();
        chains.retain(|chain| chain.length() > 0);
        chains.sort_by_key(|chain| (chain.is_loop, chain.length()));
        chains
    }

    /// The sets of boxes that open lines connect, each on a board of its own with no initials.
    pub fn components(&self) -> Vec<Boxes> {
        self.0.iter().flat_map(Board::components).map(Boxes::from).collect()
    }

    /// The same lines, with no initials.
    pub fn unmarked(&self) -> Boxes {
        Boxes(self.0.iter().map(Board::unmarked).collect())
    }
}

impl ScoringRuleset for Boxes {
    fn moves(&self, _: Player) -> Vec<ScoringMove<Boxes>> {
        let step =
            |(to, boxes): (Boxes, i32)| ScoringMove { to, gain: boxes.into(), again: boxes > 0 };
        self.open_lines().map(|line| step(self.after(line, None))).collect()
    }

    fn is_impartial(&self) -> bool {
        true
    }
}
