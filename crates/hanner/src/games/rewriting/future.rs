//! What play can ever do to a board.
//!
//! Each cell gets the set of letters that it may ever hold. A placed rule *may fire* if each of its cells
//! may hold a letter that it accepts, and it then joins those of its cells that can change.

use super::patterns::{Letters, WALL};
use super::rule::{Place, Rule, Sets, fitting};
use crate::budget;
use crate::rules::board::{Bits, Board};
use smallvec::SmallVec;

/// Both players' rules, the shortest first.
#[derive(Default)]
pub(super) struct Moves {
    pub(super) rules: Vec<Rule>,
    /// The ways between the cells that they join.
    pub(super) links: Vec<Place>,
    /// The letters that any of them accepts.
    pub(super) accepted: Letters,
}

pub(super) struct Future<B> {
    pub(super) sets: Sets<B>,
    /// For each rule that fits, the places at which it may fire.
    pub(super) firing: SmallVec<[B; 16]>,
    /// The cells that can change.
    pub(super) live: B,
    /// For each link, its length and the cells from which it joins.
    links: SmallVec<[(u32, B); 4]>,
}

impl<B: Bits> Future<B> {
    #[inline(always)]
    pub(super) fn of<const N: usize>(board: &Board<B, N>, moves: &Moves) -> Self {
        let (sets, firing, links) = (Sets::of(board), SmallVec::new(), SmallVec::new());
        let mut future = Future { sets, firing, live: B::default(), links };
        future.grow(board, moves);
        future
    }

    #[inline(never)]
    fn grow<const N: usize>(&mut self, board: &Board<B, N>, moves: &Moves) {
        let (Future { sets, firing, live, links }, size) = (self, board.size());
        // What no rule accepts can grow without another round.
        let read = |sets: &Sets<B>| -> ([B; N], B) {
            let own = |letter: u8| {
                if moves.accepted >> letter & 1 == 0 {
                    B::default()
                } else {
                    sets.may_hold(letter).clone()
                }
            };
            (std::array::from_fn(|i| own(i as u8)), own(WALL))
        };
        loop {
            let before = read(sets);
            firing.clear();
            for rule in fitting(&moves.rules, size) {
                firing.push(rule.fire(sets));
            }
            budget::spend(firing.len() / 4);
            if read(sets) == before {
                break;
            }
        }
        let gained =
            (0..).zip(&board.planes).map(|(letter, own)| sets.may_hold(letter).without(own));
        *live = gained.fold(sets.may_hold(WALL).clone(), |live, cells| live.or(&cells));
        for link in &moves.links {
            links.push((link.offset::<B>(size), B::default()));
        }
        let links = &mut links[..];
        for (rule, places) in fitting(&moves.rules, size).zip(&firing[..]) {
            for join in &rule.joins {
                links[join.link].1 = links[join.link].1.or(&join.starts(places, live, size));
            }
        }
    }

    /// Gives each set of cells that are joined.
    #[inline(always)]
    pub(super) fn regions(&self, region: impl FnMut(B)) {
        let linked = |cells: B, (length, starts): &(u32, B)| {
            let length = length & B::LAST;
            cells.or(&cells.and(starts).up(length)).or(&cells.down(length).and(starts))
        };
        match &self.links[..] {
            // Most games have one across and one down.
            [a, b] => self.live.pieces(|cells| linked(linked(cells.clone(), a), b), region),
            links => {
                let used: SmallVec<[_; 8]> =
                    links.iter().filter(|link| !link.1.is_empty()).collect();
                self.live.pieces(|cells| used.iter().copied().fold(cells.clone(), linked), region)
            }
        }
    }
}
