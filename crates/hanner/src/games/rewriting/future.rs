//! What play can ever do to a board.
//!
//! Each cell gets the set of letters that it may ever hold. A placed rule *may fire* if each of its cells
//! may hold a letter that it accepts, and it then joins those of its cells that can change.

use super::patterns::WALL;
use super::rule::{Rule, Sets, fitting};
use crate::budget;
use crate::rules::board::{Bits, Board};
use smallvec::SmallVec;

type Firing<'a, B> = SmallVec<[(&'a Rule, B); 12]>;

pub(super) struct Future<'a, B> {
    pub(super) sets: Sets<B>,
    /// Each rule that fits, with the places at which it may fire.
    pub(super) firing: Firing<'a, B>,
    /// The cells that can change.
    pub(super) live: B,
}

impl<'a, B: Bits> Future<'a, B> {
    #[inline(always)]
    pub(super) fn of<const N: usize>(board: &Board<B, N>, rules: &'a [Rule]) -> Self {
        let (mut sets, mut firing) = (Sets::of(board), Firing::new());
        firing.extend(fitting(rules, board.size()).map(|rule| (rule, B::default())));
        let now = |sets: &Sets<B>| -> ([B; N], B) {
            (std::array::from_fn(|i| sets.may_hold(i as u8).clone()), sets.may_hold(WALL).clone())
        };
        let (planes, walled) = loop {
            let before = now(&sets);
            budget::spend(firing.len() / 4);
            for (rule, places) in &mut firing[..] {
                *places = rule.fire(&mut sets);
            }
            if now(&sets) == before {
                break before;
            }
        };
        let gained = planes.iter().zip(&board.planes).map(|(all, own)| all.without(own));
        Future { live: gained.fold(walled, |live, cells| live.or(&cells)), sets, firing }
    }

    /// Gives each set of cells that are joined.
    #[inline(always)]
    pub(super) fn regions(&self, region: impl FnMut(B)) {
        // For each way between two cells of a rule: its length, and the cells from which it joins.
        let (size, mut links) = (self.sets.size, SmallVec::<[(u32, B); 4]>::new());
        for (rule, places) in &self.firing {
            for probe in &rule.probes[1..] {
                let (from, link) = probe.link;
                let places = if probe.changes {
                    places.clone()
                } else {
                    places.and(&probe.back(&self.live, size))
                };
                let ends = [rule.probes[from].offset(size), probe.offset(size)];
                while links.len() <= link {
                    links.push((0, B::default()));
                }
                let (length, starts) = &mut links[link];
                (*length, *starts) =
                    (ends[0].abs_diff(ends[1]), starts.or(&places.shifted(ends[0].min(ends[1]))));
            }
        }
        let links = &links[..];
        let spread = |cells: &B| {
            let linked = |cells: B, (length, starts): &(u32, B)| {
                cells.or(&cells.and(starts).up(*length)).or(&cells.down(*length).and(starts))
            };
            links.iter().fold(cells.clone(), linked)
        };
        self.live.pieces(spread, region);
    }
}
