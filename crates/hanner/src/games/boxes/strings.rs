//! A board as strings and coins: captures, chains and components.
//!
//! Each unfinished box is a coin, and each open line a string to another coin or to the ground.
//! A position is *quiet* if no coin has just one string.

use super::board::{Board, Cell};
use smallvec::SmallVec;

/// What the mover can capture at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Captures {
    /// How many boxes.
    pub boxes: i32,
    /// The fewest boxes with which a double-deal can end the captures: 2 or 4, or `None` if it cannot.
    pub handout: Option<i32>,
}

/// Strings in a row, joined by coins that have no others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    /// Its lines, in order.
    pub lines: Vec<usize>,
    /// The boxes at which it ends, where `None` is the ground. A loop has `None` for both.
    pub ends: [Option<usize>; 2],
    /// Whether it closes on itself, with no junction.
    pub is_loop: bool,
}

impl Chain {
    /// How many boxes it has, without those at which it ends.
    pub fn length(&self) -> usize {
        self.lines.len() - usize::from(!self.is_loop)
    }
}

impl Board {
    /// Makes every capture. Coins fall in any order and leave the same board, so only the choice of
    /// the last few matters: two that hang from what stays, or else four in a row.
    pub(super) fn capture(&mut self) -> Captures {
        let is_leaf = |board: &Board, coin| board.degree(coin) == 1;
        let leaves: SmallVec<[usize; 16]> =
            self.boxes().filter(|&coin| is_leaf(self, coin)).collect();
        let (mut boxes, mut inner) = (0, SmallVec::<[Option<usize>; 16]>::new());
        for &leaf in &leaves {
            let mut falling = Some(leaf);
            while let Some(coin) = falling.filter(|&coin| is_leaf(self, coin)) {
                let string = self.open_sides(coin).next().expect("it has one");
                self.draw(string);
                falling = self.across(coin, string);
                boxes += 1 + i32::from(falling.is_some_and(|next| self.degree(next) == 0));
                inner.extend((coin != leaf).then_some(falling));
            }
        }
        let offer = |next: Option<usize>| match next {
            Some(next) if self.degree(next) == 0 => (!leaves.contains(&next)).then_some(4),
            _ => Some(2),
        };
        Captures { boxes, handout: inner.into_iter().filter_map(offer).min() }
    }

    /// Every open line, in chains that run through the coins that `is_inner` accepts. Those must
    /// have two strings.
    pub(super) fn chains(&self, is_inner: impl Fn(usize) -> bool) -> Vec<Chain> {
        let (mut chains, mut seen) = (Vec::new(), vec![false; self.cells.len()]);
        for first in self.open_lines() {
            if seen[first] {
                continue;
            }
            let (mut chain, beside) =
                (Chain { lines: vec![first], ends: [None; 2], is_loop: false }, self.beside(first));
            for (side, &start) in beside.iter().enumerate() {
                chain.lines.reverse();
                let (mut line, mut end) = (first, Some(start));
                while let Some(coin) = end.filter(|&coin| !chain.is_loop && is_inner(coin)) {
                    line = self.open_sides(coin).find(|&other| other != line).expect("it has two");
                    chain.is_loop = line == first;
                    if !chain.is_loop {
                        chain.lines.push(line);
                    }
                    end = self.across(coin, line);
                }
                chain.ends[side] = if chain.is_loop { None } else { end };
            }
            chain.lines.iter().for_each(|&line| seen[line] = true);
            chains.push(chain);
        }
        chains
    }

    /// For each set of coins that strings connect, the board with all other lines drawn.
    pub(super) fn components(&self) -> Vec<Board> {
        let (mut rest, mut components) = (self.clone(), Vec::new());
        let mut finished = self.unmarked();
        self.lines().for_each(|line| finished.draw(line));
        for start in self.boxes() {
            if rest.degree(start) == 0 {
                continue;
            }
            let (mut component, mut waiting) = (finished.clone(), vec![start]);
            while let Some(coin) = waiting.pop() {
                for line in rest.open_sides(coin).collect::<Vec<_>>() {
                    rest.draw(line);
                    component.cells[line] = Cell::Open;
                    waiting.extend(self.across(coin, line));
                }
            }
            components.push(component);
        }
        components
    }

    /// The same lines, with no initials.
    pub(super) fn unmarked(&self) -> Board {
        let mut board = Board { initials: super::board::INITIALS, ..self.clone() };
        self.boxes().for_each(|coin| board.cells[coin] = Cell::Blank);
        board
    }
}
