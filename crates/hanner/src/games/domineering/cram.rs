//! Cram.
//!
//! A *leaf* is a cell with one neighbour. It matters only in that it lets the neighbour be taken alone,
//! and neither its side nor a second leaf does. So searches drop the leaves, and mark their neighbours.

use super::look;
use crate::games::octal::Octal;
use crate::host::tuned;
use crate::rules::board::{Bits, Board, Cells, with_bits};
use crate::rules::{Call, Diagram, Ruleset, Signed, Stroke, listed};
use crate::{Game, Player, Position};
use std::ops::ControlFlow;

/// The empty cells of a board of Cram, and apart from them those that are marked. A real board has none of these.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cram<B>(Board<B, 2>);

/// With no more cells, a region is valued sooner than searched.
const SMALL: u32 = 7;
const NAME: &str = "cram";

/// A position of Cram.
pub fn cram(cells: &Cells) -> Position {
    with_bits!(cells.bits(), B => {
        let board = look::of(NAME).board::<B>(cells);
        Position::new(Cram(board.with([board.cells(), B::default()])))
    })
}

impl<B: Bits> Cram<B> {
    fn marked(&self) -> &B {
        &self.0.planes[1]
    }

    fn shown(&self) -> Board<B, 1> {
        self.0.with([self.0.cells()])
    }

    /// If half a turn leaves the board as it is, and moves every domino off itself, the second player mirrors.
    fn value_by_mirror(&self) -> Option<Game> {
        let (cells, stride) = (self.0.cells(), self.0.stride());
        let (first, last) = (cells.first()?, cells.last()?);
        let turned = |plane: &B| plane.reversed(last + 1).up(first);
        let is_fixed = |step: u32| {
            let twice = (first + last).checked_sub(step).filter(|twice| twice % 2 == 0);
            twice.is_some_and(|twice| cells.has(twice / 2))
        };
        let is_mirrored = self.0.planes.iter().all(|plane| turned(plane) == *plane)
            && ![0, 1, stride].into_iter().any(is_fixed);
        is_mirrored.then(Game::zero)
    }

    /// A straight line is a heap of Dawson's Kayles. A mark at an end stands for one more cell.
    fn value_of_line(&self) -> Option<Game> {
        let cells = self.0.cells();
        let (first, last, count) = (cells.first()?, cells.last()?, cells.count());
        let is_line = |step: u32| {
            (count - 1).checked_mul(step) == Some(last - first)
                && cells.and(&cells.down(step)).count() == count - 1
        };
        let is_plain = || self.marked().without(&B::of([first, last])).is_empty();
        if !(is_line(1) || is_line(self.0.stride())) || !is_plain() {
            return None;
        }
        let length = count + self.marked().count();
        Some(Game::nimber(Octal::from_code("0.07").ok()?.grundy(length.into())))
    }
}

impl<B: Bits> Ruleset for Cram<B> {
    fn moves(&self, player: Player) -> Vec<Self> {
        listed(|visit| self.each_good_move(player, visit))
    }

    #[inline]
    fn each_good_move(
        &self,
        player: Player,
        mut visit: impl FnMut(Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (cells, (along, across)) = (self.0.cells(), player.orient(self.0.stride(), 1));
        // A step of 0 takes one cell.
        for step in [along, across, 0] {
            let starts =
                if step == 0 { self.marked().clone() } else { cells.and(&cells.down(step)) };
            for first in starts.members().map(B::single) {
                visit(Cram(self.0.within(&cells.without(&first.or(&first.up(step))))))?;
            }
        }
        ControlFlow::Continue(())
    }

    /// A cell whose neighbours are all marked goes too: to take it with one is to take that one alone.
    #[inline]
    fn simplified(&self) -> Option<Self> {
        let ([mut plain, mut marked], stride) = (self.0.planes.clone(), self.0.stride());
        loop {
            let cells = plain.or(&marked);
            let [a, b, c, d] = [cells.up(1), cells.down(1), cells.up(stride), cells.down(stride)];
            let twice = a.and(&b).or(&c.and(&d)).or(&a.or(&b).and(&c.or(&d)));
            let leaves = plain.without(&twice);
            // Of two leaves that hold each other, the first is dropped.
            let leaves = leaves.without(&leaves.up(1).or(&leaves.up(stride)));
            let holders = self.0.neighbours(&leaves).and(&plain);
            let rest = plain.without(&leaves).without(&holders);
            let rest = rest.and(&self.0.neighbours(&rest));
            marked = marked.or(&holders);
            if rest == plain {
                return Some(Cram(self.0.with([plain, marked])));
            }
            plain = rest;
        }
    }

    #[inline]
    fn split(&self, mut region: impl FnMut(Self)) {
        let cells = self.0.cells();
        let usable = cells.and(&self.0.neighbours(&cells)).or(self.marked());
        usable.pieces(|cells| self.0.spread(cells), |cells| region(Cram(self.0.within(&cells))));
    }

    #[inline]
    fn normalised(&self) -> Signed<Self> {
        Signed::plain(Cram(tuned(
            #[inline(always)]
            || self.0.least_image().position,
        )))
    }

    #[inline]
    fn key(&self) -> Option<u128> {
        self.0.key(0)
    }

    fn lasting_name(&self) -> Option<String> {
        Some(format!("{NAME} {:x}", self.0))
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn value_by_theorem(&self) -> Option<Game> {
        self.value_by_mirror().or_else(|| self.value_of_line())
    }

    #[inline]
    fn size(&self) -> usize {
        let cells = self.0.cells();
        let dominoes = |step| cells.and(&cells.down(step)).count();
        let moves = dominoes(1) + dominoes(self.0.stride());
        (2 * moves + 3 * (cells.count() + self.marked().count())) as usize
    }

    #[inline]
    fn is_small(&self) -> bool {
        self.0.cells().count() <= SMALL
    }

    fn call(&self) -> Call {
        look::call(NAME, &self.shown())
    }

    fn diagram(&self) -> Option<Diagram> {
        look::of(NAME).diagram(&self.shown())
    }

    fn strokes(&self, after: &Self) -> Vec<Stroke> {
        look::of(NAME).strokes(&self.shown(), &after.shown())
    }
}
