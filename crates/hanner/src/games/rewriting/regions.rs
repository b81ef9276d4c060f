//! The independent regions of a board, found from the rules alone.
//!
//! Each cell gets the set of letters that it may ever hold. A placed rule *may fire* if each of its cells
//! may hold a letter that it accepts, and it then joins those of its cells that can change.

use super::compiled::{Rule, Rules, Sets, fitting};
use super::patterns::WALL;
use crate::budget;
use crate::rules::board::{Bits, Board};
use smallvec::SmallVec;

/// What play can ever do to a board.
struct Future<'a, B, const N: usize> {
    sets: Sets<B, N>,
    /// Each rule that fits, with the places at which it may fire.
    firing: SmallVec<[(&'a Rule, B); 24]>,
    /// The cells that can change.
    live: B,
}

impl<'a, B: Bits, const N: usize> Future<'a, B, N> {
    #[inline]
    fn of(board: &Board<B, N>, rules: &'a Rules) -> Self {
        let mut own = Future { sets: Sets::of(board), firing: SmallVec::new(), live: B::default() };
        own.firing.extend(fitting(&rules.all, board.size()).map(|rule| (rule, B::default())));
        let Future { sets, firing, live } = &mut own;
        // It is done once every rule has had a turn at which no set grew.
        let (mut next, mut quiet) = (0, 0);
        let count = firing.len();
        while quiet < count {
            let (rule, places) = &mut firing[next];
            (next, quiet) = (if next + 1 == count { 0 } else { next + 1 }, quiet + 1);
            let now = rule.matches(sets);
            if now == *places {
                continue;
            }
            budget::tick();
            for probe in &rule.probes {
                let Some(letter) = probe.writes else { continue };
                let set = if letter == WALL {
                    &mut sets.walled
                } else {
                    &mut sets.planes[usize::from(letter)]
                };
                let new = probe.forth(&now, sets.size).and(&sets.cells).without(set);
                quiet = if new.is_empty() { quiet } else { 0 };
                (*set, *live) = (set.or(&new), live.or(&new));
            }
            *places = now;
        }
        own.firing.retain(|(_, places)| !places.is_empty());
        own
    }

    /// For each of the game's links, its length and the cells from which it leads to a joined one.
    #[inline]
    fn links(&self) -> SmallVec<[(u32, B); 8]> {
        let size = self.sets.size;
        let mut links: SmallVec<[(u32, B); 8]> = SmallVec::new();
        for (rule, places) in &self.firing {
            for probe in &rule.probes[1..] {
                let (from, link) = probe.link;
                let places = if probe.changes {
                    places.clone()
                } else {
                    places.and(&probe.back(&self.live, size))
                };
                let ends = [rule.probes[from].offset(size), probe.offset(size)];
                if links.len() <= link {
                    links.resize(link + 1, (0, B::default()));
                }
                let (length, starts) = &mut links[link];
                (*length, *starts) =
                    (ends[0].abs_diff(ends[1]), starts.or(&places.shifted(ends[0].min(ends[1]))));
            }
        }
        links.retain(|(_, starts)| !starts.is_empty());
        links
    }

    /// The cells outside a region that its rules must still see: those that a move needs, and those
    /// that bar one which a `#` would allow.
    fn surroundings(&self, board: &Board<B, N>, rules: &Rules, region: &B) -> B {
        let (size, mut kept) = (self.sets.size, B::default());
        for (rule, places) in &self.firing {
            for probe in rule.probes.iter().filter(|probe| !probe.changes && !probe.is_open) {
                kept = kept.or(&probe.forth(&places.and(region), size));
            }
        }
        if rules.has_open_cells {
            let now = Sets::of(board);
            for rule in fitting(&rules.all, size) {
                let places = self.sets.holding(&rule.probes[0]).and(region);
                for probe in rule.probes.iter().filter(|probe| probe.is_open) {
                    kept = kept.or(&probe.forth(&places, size).and(&now.refusing(probe)));
                }
            }
        }
        kept.without(region)
    }
}

/// Gives each region, with `#` for all that it need not see.
#[inline]
pub(super) fn split<B: Bits, const N: usize>(
    board: &Board<B, N>,
    rules: &Rules,
    mut give: impl FnMut(Board<B, N>),
) {
    let future = Future::of(board, rules);
    let links = future.links();
    let spread = |cells: &B| {
        let linked = |all: B, (length, starts): &(u32, B)| {
            all.or(&cells.and(starts).up(*length)).or(&cells.down(*length).and(starts))
        };
        links.iter().fold(cells.clone(), linked)
    };
    if !rules.has_open_cells {
        let has_constants = rules.has_read_cells && future.live != future.sets.cells;
        return future.live.pieces(spread, |region| {
            let around = if has_constants {
                future.surroundings(board, rules, &region)
            } else {
                B::default()
            };
            give(board.within(&region.or(&around)));
        });
    }
    // Where rules accept `#`, a cell that a region keeps might move once its own neighbours are gone.
    let (mut regions, mut is_sound) = (SmallVec::<[Board<B, N>; 4]>::new(), true);
    let anchors = Sets::of(board).with_any(rules.anchors);
    future.live.pieces(spread, |region| {
        let around = future.surroundings(board, rules, &region);
        let alone = board.within(&region.or(&around));
        is_sound &= around.and(&anchors).is_empty()
            || Future::of(&alone, rules).live.without(&region).is_empty();
        regions.push(alone);
    });
    if is_sound { regions.into_iter().for_each(give) } else { give(board.clone()) }
}
