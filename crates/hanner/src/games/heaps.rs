//! Games on heaps: Nim, and the octal, hexadecimal and subtraction games.

use super::octal::Octal;
use crate::rules::{Argument, Call, Diagram, Ruleset, Stroke};
use crate::{Game, Outcome, Player, Position, budget};
use smallvec::SmallVec;
use std::sync::Arc;

/// Heaps under one rule.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Heaps {
    /// `None` is Nim.
    rule: Option<Arc<Octal>>,
    sizes: SmallVec<[u64; 2]>,
}

/// A position of Nim.
pub fn nim(sizes: &[u64]) -> Position {
    Position::new(Heaps { rule: None, sizes: sizes.into() })
}

/// A position of an octal or subtraction game.
pub fn heaps(rule: Arc<Octal>, sizes: &[u64]) -> Position {
    Position::new(Heaps { rule: Some(rule), sizes: sizes.into() })
}

impl Heaps {
    fn grundy(&self, size: u64) -> u64 {
        self.rule.as_ref().map_or(size, |rule| rule.grundy(size))
    }

    /// The position with one heap replaced by three, any of which may be empty.
    fn replaced(&self, heap: usize, pieces: [u64; 3]) -> Heaps {
        budget::spend(self.sizes.len());
        let mut sizes = self.sizes.clone();
        sizes.remove(heap);
        sizes.insert_many(heap, pieces.into_iter().filter(|&size| size > 0));
        Heaps { rule: self.rule.clone(), sizes }
    }

    /// What each move leaves of a heap.
    fn remainders(&self, size: u64) -> Box<dyn Iterator<Item = [u64; 3]> + '_> {
        match &self.rule {
            Some(rule) => Box::new(rule.remainders(size)),
            None => Box::new((0..size).map(|left| [0, 0, left])),
        }
    }
}

impl Ruleset for Heaps {
    fn moves(&self, _: Player) -> Vec<Self> {
        let mut moves = Vec::new();
        for (heap, &size) in self.sizes.iter().enumerate() {
            let most = self.rule.as_ref().map_or(size, |rule| rule.most_moves(size));
            budget::reserve::<Heaps>(usize::try_from(most).unwrap_or(usize::MAX));
            moves.extend(self.remainders(size).map(|pieces| self.replaced(heap, pieces)));
        }
        moves
    }

    fn split(&self, region: impl FnMut(Self)) {
        let alone =
            |&size: &u64| Heaps { rule: self.rule.clone(), sizes: smallvec::smallvec![size] };
        self.sizes
            .iter()
            .filter(|&&size| self.remainders(size).next().is_some())
            .map(alone)
            .for_each(region);
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn value_by_theorem(&self) -> Option<Game> {
        Some(Game::nimber(self.sizes.iter().fold(0, |sum, &size| sum ^ self.grundy(size))))
    }

    fn size(&self) -> usize {
        self.sizes.iter().fold(0, |total: usize, &size| total.saturating_add(size as usize))
    }

    fn winning_moves(&self, _: Player, rest: Game) -> Option<Box<dyn Iterator<Item = Self> + '_>> {
        let excess =
            self.sizes.iter().fold(rest.as_nimber()?, |sum, &size| sum ^ self.grundy(size));
        let in_heap = move |(heap, &size): (usize, &u64)| {
            let wanted = self.grundy(size) ^ excess;
            let pieces: Box<dyn Iterator<Item = [u64; 3]>> = match self.rule {
                None => Box::new((wanted < size).then_some([0, 0, wanted]).into_iter()),
                _ if excess == 0 => Box::new(std::iter::empty()),
                _ => Box::new(self.remainders(size).inspect(|_| budget::tick()).filter(
                    move |&[a, b, c]| self.grundy(a) ^ self.grundy(b) ^ self.grundy(c) == wanted,
                )),
            };
            pieces.map(move |pieces| self.replaced(heap, pieces))
        };
        Some(Box::new(self.sizes.iter().enumerate().flat_map(in_heap)))
    }

    /// Bouton: misère Nim is played as Nim, unless no heap is larger than 1.
    fn misere_outcome_by_theorem(sum: &[&Self]) -> Option<Outcome> {
        let sizes = || sum.iter().flat_map(|heaps| &heaps.sizes);
        let mover_wins =
            sizes().fold(0, |sum, size| sum ^ size) != u64::from(sizes().all(|&size| size <= 1));
        sum.iter().all(|heaps| heaps.rule.is_none()).then_some(if mover_wins {
            Outcome::Next
        } else {
            Outcome::Previous
        })
    }

    fn call(&self) -> Call {
        let mut call = self.rule.as_ref().map_or_else(|| Call::new("nim", []), |rule| rule.call());
        call.arguments.extend(self.sizes.iter().map(|&size| Argument::Count(size)));
        call
    }

    fn diagram(&self) -> Option<Diagram> {
        Some(Diagram::Heaps(self.sizes.to_vec()))
    }

    fn strokes(&self, after: &Self) -> Vec<Stroke> {
        Diagram::Heaps(self.sizes.to_vec()).strokes_to(&Diagram::Heaps(after.sizes.to_vec()))
    }
}
