//! The exact score of a quiet position, by searches that each ask whether it reaches a target.

use super::graph::{Graph, Images, Opening};
use crate::budget::{self, threads, threads::Try};
use crate::rules::board::Bits;
use crate::search::Busy;
use crate::table::hash_of;
use crate::table::packed::Handle;
use smallvec::SmallVec;
use std::sync::LazyLock;

/// Positions that one thread expands before it calls for help.
const PATIENCE: u64 = 2000;
/// With no more edges than this, a position is solved too soon to be worth telling other threads.
const SHARED: u32 = 16;

/// How many places later a move is tried if it can at best reach the target, or if little is known of it.
const BARELY_ENOUGH: u16 = 6;
const UNTESTED: u16 = 4;

/// The mover's boxes less the opponent's.
pub(super) fn net(graph: &Graph, edges: u64) -> i32 {
    let coins = graph.coins(edges);
    let (mut low, mut high, mut target) = (-coins, coins, coins % 2);
    while low < high {
        target = target.clamp(low + 2, high);
        let bound = test(graph, edges, target);
        (low, high) = if bound >= target { (bound, high) } else { (low, bound) };
    }
    low
}

/// A bound on the score, on the same side of `target` as the score. Both have its parity.
pub(super) fn test(graph: &Graph, edges: u64, target: i32) -> i32 {
    let (images, coins) = (graph.toggled(Images::default(), edges), graph.coins(edges));
    let busy = LazyLock::new(Busy::new);
    threads::search(PATIENCE, |attempt| {
        let (table, busy) = (graph.scores.open(), attempt.racer.map(|_| &*busy));
        Worker { graph, table, busy, attempt, moves: Vec::new() }.test(
            &images,
            images.key(),
            coins,
            target,
        )
    })
}

impl Opening {
    /// The least and the most that it scores, if what is left scores between `low` and `high`.
    #[inline(always)]
    fn scores(&self, [low, high]: [i32; 2]) -> [i32; 2] {
        let Opening { given, handout, .. } = *self;
        if handout == 0 {
            return [-given - high, -given - low];
        }
        // The opponent takes all and moves, or leaves the handout and has the mover move.
        let (low, high) = (low + handout, high + handout);
        [handout - given - high.max(-low), handout - given - low.max(-high).max(high & 1)]
    }
}

struct Worker<'a> {
    graph: &'a Graph,
    /// The least and the most boxes that the mover gets.
    table: Handle<'a>,
    busy: Option<&'a Busy>,
    attempt: Try,
    /// The moves of each position on the way here, with the keys of what they leave.
    moves: Vec<(Opening, u64)>,
}

impl Worker<'_> {
    #[inline]
    fn known(&self, key: u64, coins: i32) -> [i32; 2] {
        self.table.get(key).map(|boxes| (2 * i32::from(boxes) - coins).min(coins))
    }

    /// `None` if patience runs out.
    #[inline]
    fn test(&mut self, images: &Images, key: u64, coins: i32, target: i32) -> Option<i32> {
        debug_assert!((coins - target) % 2 == 0, "a score has the parity of the coins");
        let [low, high] = self.known(key, coins);
        if low >= target || high < target {
            return Some(if low >= target { low } else { high });
        }
        self.attempt.expand()?;
        // The depth is at most the number of edges, so the stack needs no watching.
        budget::tick();
        let mark = self.moves.len();
        let bound = self.best_move(images, coins, target)?;
        self.moves.truncate(mark);
        let bounds = if bound >= target { [bound, high] } else { [low, bound] };
        self.table.set(key, bounds.map(|net| ((net + coins) / 2) as u8));
        Some(bound)
    }

    fn best_move(&mut self, images: &Images, coins: i32, target: i32) -> Option<i32> {
        let (first, mut best) = (self.moves.len(), -coins);
        let Worker { graph, table, moves, .. } = self;
        graph.openings(
            images.edges(),
            #[inline(always)]
            |opening| {
                let left = coins - opening.given;
                match opening.scores([-left, left]) {
                    [_, most] if most < target => best = best.max(most),
                    _ => {
                        let key = graph.toggled(*images, opening.cut).key();
                        table.prefetch(key);
                        moves.push((opening, key));
                    }
                }
            },
        );
        // The table may hold an answer for any move, so all are looked up before one is searched.
        let mut open = SmallVec::<[u16; 64]>::new();
        for (i, &(opening, key)) in (0..).zip(&self.moves[first..]) {
            let left = coins - opening.given;
            match opening.scores(self.known(key, left)) {
                [least, _] if least >= target => return Some(least),
                [_, most] if most < target => best = best.max(most),
                // A move that has failed a higher target is likely to fail this one.
                [_, most] => {
                    let doubt = if most == target {
                        BARELY_ENOUGH
                    } else if most >= left - 2 {
                        UNTESTED
                    } else {
                        0
                    };
                    open.push((opening.cut.trailing_zeros() as u16 + doubt) << 8 | i);
                }
            }
        }
        open.sort_unstable();
        let (count, mut next) = (open.len(), 0);
        while let Some(&ranked) = open.get(next) {
            let (opening, key) = self.moves[first + usize::from(ranked as u8)];
            next += 1;
            let busy = if images.edges().count() > SHARED { self.busy } else { None };
            let bound = match busy.map(|busy| (busy, hash_of(&key))) {
                // Threads share the first move, which usually suffices, and part ways on the others.
                Some((busy, hash)) if (2..=count).contains(&next) && busy.has(hash) => {
                    open.push(ranked);
                    continue;
                }
                Some((busy, hash)) => {
                    busy.during(hash, || self.test_move(images, opening, key, coins, target))?
                }
                None => self.test_move(images, opening, key, coins, target)?,
            };
            if bound >= target {
                return Some(bound);
            }
            best = best.max(bound);
        }
        Some(best)
    }

    #[inline]
    fn test_move(
        &mut self,
        images: &Images,
        opening: Opening,
        key: u64,
        coins: i32,
        target: i32,
    ) -> Option<i32> {
        let Opening { cut, given, handout } = opening;
        let (after, left) = (self.graph.toggled(*images, cut), coins - given);
        let taking_all = -given - self.test(&after, key, left, 2 - given - target)?;
        if handout == 0 || taking_all < target {
            return Some(taking_all);
        }
        let kept = given - 2 * handout;
        Some(taking_all.min(self.test(&after, key, left, target + kept)? - kept))
    }
}
