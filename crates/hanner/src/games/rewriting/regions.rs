//! The independent regions of a board, found from the rules alone.

use super::compiled::Rules;
use super::future::Future;
use super::rule::{Sets, fitting};
use crate::rules::board::{Bits, Board};
use smallvec::SmallVec;

/// The cells outside a region that its rules must still see: those that a move needs, and those that
/// bar one which a `#` would allow.
#[inline(never)]
fn surroundings<B: Bits, const N: usize>(
    board: &Board<B, N>,
    rules: &Rules,
    future: &Future<B>,
    region: &B,
) -> B {
    let (size, mut kept) = (board.size(), B::default());
    for (rule, places) in fitting(&rules.all.rules, size).zip(&future.firing) {
        for probe in rule.probes.iter().filter(|probe| !probe.changes && !probe.is_open) {
            kept = kept.or(&probe.forth(&places.and(region), size));
        }
    }
    if rules.has_open_cells {
        let now = Sets::of(board);
        for rule in fitting(&rules.all.rules, size) {
            let places = future.sets.with_any(rule.probes[0].accepts).and(region);
            for probe in rule.probes.iter().filter(|probe| probe.is_open && !places.is_empty()) {
                kept = kept.or(&probe.forth(&places, size).and(&now.refusing(probe)));
            }
        }
    }
    kept.without(region)
}

/// Gives each region, with `#` for all that it need not see.
#[inline(always)]
pub(super) fn split<B: Bits, const N: usize>(
    board: &Board<B, N>,
    rules: &Rules,
    mut give: impl FnMut(Board<B, N>),
) {
    let future = Future::of(board, &rules.all);
    let mut regions = SmallVec::<[B; 8]>::new();
    future.regions(|region| regions.push(region));
    if rules.has_open_cells || rules.has_read_cells && future.live != future.sets.cells {
        widen(&mut regions, board, rules, &future);
    }
    regions.iter().for_each(|cells| give(board.within(cells)));
}

/// Adds to each region its surroundings.
#[inline(never)]
fn widen<B: Bits, const N: usize>(
    regions: &mut SmallVec<[B; 8]>,
    board: &Board<B, N>,
    rules: &Rules,
    future: &Future<B>,
) {
    let mut is_sound = true;
    for region in regions.iter_mut() {
        let around = surroundings(board, rules, future, region);
        *region = region.or(&around);
        is_sound &= !rules.has_open_cells || stays_put(&board.within(region), rules, &around);
    }
    if !is_sound {
        *regions = smallvec::smallvec![board.cells()];
    }
}

/// Where rules accept `#`, a cell that a region keeps might move once its own neighbours are gone.
#[inline(never)]
fn stays_put<B: Bits, const N: usize>(alone: &Board<B, N>, rules: &Rules, around: &B) -> bool {
    around.and(&Sets::of(alone).with_any(rules.anchors)).is_empty()
        || Future::of(alone, &rules.all).live.and(around).is_empty()
}
