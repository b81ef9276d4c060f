//! The exact score of a quiet position, by searches that each ask whether it reaches a target.

use super::graph::{Graph, Images, Opening};
use crate::budget::{self, Lasting, Watch, threads, threads::Try};
use crate::host::tuned;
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
    let (busy, watch) = (LazyLock::new(Busy::default), &Watch::new("margin"));
    threads::search(PATIENCE, |attempt| {
        let (table, busy) = (graph.scores.open(), attempt.racer.map(|_| &*busy));
        let mut worker =
            Worker { graph, table, busy, attempt, watch, nodes: 0, depth: 0, moves: Vec::new() };
        worker.test(&images, images.key(), coins, target)
    })
}

struct Subset<'a>(&'a Graph, u64);

impl Lasting for Subset<'_> {
    fn mark(&self) -> u64 {
        self.1
    }

    fn name(&self, _: u64) -> Option<String> {
        Some(self.0.name(self.1))
    }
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
    watch: &'a Watch,
    nodes: u64,
    depth: u64,
    /// The moves of each position on the way here, with the keys of what they leave.
    moves: Vec<(Opening, u64)>,
}

impl Worker<'_> {
    #[inline(always)]
    fn known(&mut self, key: u64, coins: i32) -> [i32; 2] {
        let [mut least, mut most] = self.table.get(key);
        if let Some(fact) = self.watch.recall(Subset(self.graph, key))
            && let [low, high] = (fact.answer as u16).to_le_bytes()
            && (low > least || high < most)
        {
            (least, most) = (least.max(low), most.min(high));
            self.table.set(key, [least, most]);
            self.nodes = self.nodes.saturating_add(fact.cost);
        }
        [2 * i32::from(least) - coins, (2 * i32::from(most) - coins).min(coins)]
    }

    /// `None` if patience runs out.
    #[inline(always)]
    fn test(&mut self, images: &Images, key: u64, coins: i32, target: i32) -> Option<i32> {
        debug_assert!((coins - target) % 2 == 0, "a score has the parity of the coins");
        let [low, high] = self.known(key, coins);
        if low >= target || high < target {
            return Some(if low >= target { low } else { high });
        }
        self.expand(images, key, coins, target, [low, high])
    }

    fn expand(
        &mut self,
        images: &Images,
        key: u64,
        coins: i32,
        target: i32,
        [low, high]: [i32; 2],
    ) -> Option<i32> {
        self.attempt.expand()?;
        // The depth is at most the number of edges, so the stack needs no watching.
        budget::tick();
        let (mark, before) = (self.moves.len(), self.nodes);
        (self.nodes, self.depth) = (before.saturating_add(1), self.depth + 1);
        tuned(
            #[inline(always)]
            || {
                let bound = self.best_move(images, coins, target)?;
                self.moves.truncate(mark);
                self.depth -= 1;
                let (low, high) = if bound >= target { (bound, high) } else { (low, bound) };
                let boxes = [((low + coins) / 2) as u8, ((high + coins) / 2) as u8];
                self.table.set(key, boxes);
                self.watch.record(
                    Subset(self.graph, key),
                    u16::from_le_bytes(boxes).into(),
                    self.nodes - before,
                );
                Some(bound)
            },
        )
    }

    #[inline(always)]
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
        for i in 0..(self.moves.len() - first) as u16 {
            let (opening, key) = self.moves[first + usize::from(i)];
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
            self.watch.show(&self.attempt, self.depth - 1, next - 1 - (open.len() - count), count);
            let busy = if images.edges().count() > SHARED { self.busy } else { None };
            let busy = busy.map(|busy| (busy, hash_of(&key)));
            // Threads share the first move, which usually suffices, and part ways on the others.
            if busy.is_some_and(|(busy, hash)| (2..=count).contains(&next) && busy.has(hash)) {
                open.push(ranked);
                continue;
            }
            let _mark = busy.map(|(busy, hash)| busy.mark(hash));
            let bound = self.test_move(images, opening, key, coins, target)?;
            if bound >= target {
                return Some(bound);
            }
            best = best.max(bound);
        }
        Some(best)
    }

    #[inline(always)]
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
