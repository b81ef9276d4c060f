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
    for (rule, places) in &future.firing {
        for probe in rule.probes.iter().filter(|probe| !probe.changes && !probe.is_open) {
            kept = kept.or(&probe.forth(&places.and(region), size));
        }
    }
    if rules.has_open_cells {
        let now = Sets::of(board);
        for rule in fitting(&rules.all, size) {
            let places = future.sets.with_any(rule.probes[0].accepts).and(region);
            for probe in rule.probes.iter().filter(|probe| probe.is_open) {
                kept = kept.or(&probe.forth(&places, size).and(&now.refusing(probe)));
            }
        }
    }
    kept.without(region)
}

/// Gives each region, with `#` for all that it need not see.
#[inline]
pub(super) fn split<B: Bits, const N: usize>(
    board: &Board<B, N>,
    rules: &Rules,
    give: &mut dyn FnMut(Board<B, N>),
) {
    let future = Future::of(board, &rules.all);
    let has_surroundings =
        rules.has_open_cells || rules.has_read_cells && future.live != future.sets.cells;
    let (mut regions, mut is_sound) = (SmallVec::<[Board<B, N>; 2]>::new(), true);
    future.regions(|region| {
        let around = if has_surroundings {
            surroundings(board, rules, &future, &region)
        } else {
            B::default()
        };
        let alone = board.within(&region.or(&around));
        if !rules.has_open_cells {
            return give(alone);
        }
        is_sound &= stays_put(&alone, rules, &around);
        regions.push(alone);
    });
    if is_sound { regions.into_iter().for_each(give) } else { give(board.clone()) }
}

/// Where rules accept `#`, a cell that a region keeps might move once its own neighbours are gone.
#[inline(never)]
fn stays_put<B: Bits, const N: usize>(alone: &Board<B, N>, rules: &Rules, around: &B) -> bool {
    around.and(&Sets::of(alone).with_any(rules.anchors)).is_empty()
        || Future::of(alone, &rules.all).live.and(around).is_empty()
}
