//! Who wins: a search that stops at the first winning move, and needs no value of the whole.

use super::appraiser::{Appraiser, Purse};
use super::busy::Busy;
use super::nimber;
use super::order::Order;
use super::sum::{self, Region, Sum, without};
use super::trail::Trail;
use super::value::value;
use crate::budget::{self, Watch, threads, threads::Try};
use crate::rules::{Convention, Ruleset, Signed, each_region};
use crate::table::answers::{Answers, Handle};
use crate::table::{Key, hash_of};
use crate::{Game, Player, solver};
use std::marker::PhantomData;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::LazyLock;

/// A search whose table serves all the questions put to it.
pub struct WinnerSearch<P> {
    convention: Convention,
    /// Answer 1 is that the mover wins.
    table: LazyLock<Answers>,
    /// Made when helpers first join.
    busy: LazyLock<Busy>,
    ruleset: PhantomData<fn(P)>,
}

/// Positions that one thread expands before it calls for help.
const PATIENCE: u64 = 1000;
/// A gain counts for more than any doubt.
const GAIN_RANK: i64 = 1 << u16::BITS;

impl<P: Ruleset> WinnerSearch<P> {
    /// A search that knows nothing yet.
    pub fn new(convention: Convention) -> Self {
        let (table, busy) = Default::default();
        WinnerSearch { convention, table, busy, ruleset: PhantomData }
    }

    /// Whether `mover` wins the sum of `parts` and `rest`, moving first. In misère play `rest` must be 0.
    pub fn wins(&self, parts: &[Signed<P>], rest: Game, mover: Player) -> bool {
        debug_assert!(self.convention == Convention::Normal || rest == Game::zero());
        let is_normal = self.convention == Convention::Normal;
        if is_normal && let Some(wins) = nimber::is_won((parts, rest), mover, value) {
            return wins;
        }
        let watch = &Watch::new(if is_normal { "winner" } else { "misère winner" });
        threads::search(PATIENCE, |attempt| {
            solver::with_own(<(Purse, PhantomData<P>)>::default, |(purse, _)| {
                let mut worker = Worker {
                    appraiser: is_normal.then(|| Appraiser::new(purse)),
                    table: self.table.open(),
                    busy: attempt.racer.map(|_| &*self.busy),
                    attempt,
                    watch,
                    nodes: 0,
                    has_moved: false,
                    moves: Vec::new(),
                    sums: Vec::new(),
                };
                let mut sum = Sum::default();
                sum::add_value(&mut sum.values, rest);
                parts.iter().for_each(|part| worker.add(&mut sum, part));
                if let Some(appraiser) = &mut worker.appraiser {
                    appraiser.set_share(&sum);
                }
                let node = Node::new(if mover == Player::Left { sum } else { sum.turned() });
                let wins = worker.known(&node).or_else(|| worker.search(&node, Trail::new()));
                worker.appraiser.iter_mut().for_each(Appraiser::earn);
                wins
            })
        })
    }
}

#[derive(Clone)]
struct Node<P: Eq> {
    sum: Sum<P>,
    key: Option<Key>,
}

impl<P: Ruleset> Node<P> {
    #[inline]
    fn new(sum: Sum<P>) -> Self {
        Node { key: sum.key(), sum }
    }
}

#[derive(Clone)]
enum Move<P> {
    /// In the region of this index. Most such moves are refuted by bounds, and never made.
    Rated(usize, Signed<P>),
    /// The index of the sum that it leaves, among the worker's.
    Made(usize),
}

struct Worker<'a, P: Eq> {
    /// Misère play has no use for values.
    appraiser: Option<Appraiser<'a, P>>,
    table: Handle<'a>,
    busy: Option<&'a Busy>,
    attempt: Try,
    watch: &'a Watch,
    nodes: u64,
    /// Whether the last sum had a move that was known to lose. In misère play, one with no move at all is won.
    has_moved: bool,
    /// Those of each sum on the way here, with a rank that is higher for a better one.
    moves: Vec<(i64, Move<P>)>,
    /// Each is turned for the opponent.
    sums: Vec<Node<P>>,
}

impl<P: Ruleset> Worker<'_, P> {
    #[inline(never)]
    fn add(&mut self, sum: &mut Sum<P>, part: &Signed<P>) {
        let region = |lying: P, normal: Signed<P>| {
            let normal = Signed { negated: normal.negated != part.negated, ..normal };
            Region { normal, lying: part.with(lying) }
        };
        let Some(appraiser) = &mut self.appraiser else {
            return part.position.split(|lying| {
                let normal = lying.normalised();
                sum.add_region(region(lying, normal), false);
            });
        };
        each_region(&part.position, |lying| match appraiser.appraised(&lying) {
            Ok(value) => sum::add_value(&mut sum.values, part.signed(value)),
            Err(normal) => {
                // Where play may repeat, a game less itself need not be 0.
                let may_cancel = lying.is_sure_to_end();
                sum.add_region(region(lying, normal), may_cancel)
            }
        });
    }

    #[inline(never)]
    fn made(&mut self, sum: &Sum<P>, index: usize, to: &Signed<P>) -> Node<P> {
        let mut after = Sum { regions: Default::default(), values: sum.values[..].into() };
        without(&sum.regions, index).for_each(|region| after.regions.push(region.clone()));
        self.add(&mut after, to);
        let node = Node::new(after.turned());
        self.table.prefetch(node.key);
        node
    }

    /// The answer, if it needs no search.
    #[inline(never)]
    fn known(&mut self, Node { sum, key }: &Node<P>) -> Option<bool> {
        let at_once = match self.appraiser {
            Some(_) => sum.is_won(),
            None => sum.regions.is_empty().then_some(true),
        };
        if at_once.is_some() {
            return at_once;
        }
        let answers = self.table.get(sum, *key);
        if answers.is_power_of_two() {
            return Some(answers == 1 << 1);
        }
        let fact = self.watch.recall(sum)?;
        self.table.narrow(sum, *key, 1 << u8::from(fact.answer == 1), fact.cost);
        self.nodes = self.nodes.saturating_add(fact.cost);
        Some(fact.answer == 1)
    }

    /// The sum with values for those of its regions that have come within reach, if any has.
    fn reappraised(&mut self, sum: &Sum<P>) -> Option<Node<P>> {
        let (appraiser, mut simpler) = (self.appraiser.as_mut()?, None);
        for (index, region) in sum.regions.iter().enumerate().rev() {
            if let Some(value) = appraiser.of_normal(&region.normal) {
                let simpler = simpler.get_or_insert_with(|| sum.clone());
                simpler.regions.remove(index);
                sum::add_value(&mut simpler.values, value);
            }
        }
        simpler.map(Node::new)
    }

    /// `None` if patience runs out.
    fn search(&mut self, Node { sum, key }: &Node<P>, trail: Trail<Sum<P>>) -> Option<bool> {
        let (before, moves, sums) = (self.nodes, self.moves.len(), self.sums.len());
        let wins = if let Some(simpler) = self.reappraised(sum) {
            self.known(&simpler).or_else(|| budget::deeper(|| self.search(&simpler, trail)))?
        } else {
            self.attempt.expand()?;
            self.nodes = self.nodes.saturating_add(1);
            self.appraiser.iter_mut().for_each(Appraiser::earn);
            budget::deeper(|| self.has_winning_move(sum, trail))?
        };
        self.moves.truncate(moves);
        self.sums.truncate(sums);
        self.watch.record(sum, wins.into(), self.nodes - before);
        self.table.narrow(sum, *key, 1 << u8::from(wins), self.nodes - before);
        Some(wins)
    }

    /// Adds the moves in one region. Breaks if bounds show that one wins.
    #[inline(never)]
    fn add_moves(&mut self, sum: &Sum<P>, index: usize) -> ControlFlow<()> {
        let region = &sum.regions[index].lying;
        let (position, role) = (&region.position, region.role(Player::Left));
        if position.promise(role).is_some() && self.appraiser.is_some() {
            let others = sum::lead(without(&sum.regions, index), &sum.values, Player::Left);
            return position.each_rated_move(role, |rated| {
                if others
                    .zip(rated.lead)
                    .is_some_and(|(others, own)| others.saturating_add(own) >= 0)
                {
                    return Break(());
                }
                let rank = rated.gain.saturating_mul(GAIN_RANK).saturating_sub(rated.doubt.into());
                self.moves.push((rank, Move::Rated(index, region.with(rated.to))));
                Continue(())
            });
        }
        // Each is looked up after the next is made, when its entry has had time to reach the cache.
        let (is_misere, mut waiting) = (self.appraiser.is_none(), None);
        let mut add = |after: P| {
            budget::tick();
            let node = self.made(sum, index, &region.with(after));
            waiting.replace(node).map_or(Continue(()), |node| self.add_made(node, None))
        };
        if is_misere {
            position.moves(role).into_iter().try_for_each(&mut add)?;
        } else {
            position.each_good_move(role, &mut add)?;
        }
        waiting.map_or(Continue(()), |node| self.add_made(node, None))
    }

    /// Adds a move unless its result is known. Breaks if it is known to win.
    fn add_made(&mut self, node: Node<P>, rank: Option<i64>) -> ControlFlow<()> {
        match self.known(&node) {
            Some(false) => return Break(()),
            Some(true) => self.has_moved = true,
            None => {
                self.moves
                    .push((rank.unwrap_or_else(|| node.sum.rank()), Move::Made(self.sums.len())));
                self.sums.push(node);
            }
        }
        Continue(())
    }

    fn add_all_moves(&mut self, sum: &Sum<P>) -> ControlFlow<()> {
        for index in 0..sum.regions.len() {
            if index == 0 || sum.regions[index] != sum.regions[index - 1] {
                self.add_moves(sum, index)?;
            }
        }
        for (index, value) in sum.values.iter().enumerate() {
            // An infinitesimal is ranked with the regions, unless they are rated.
            let is_rated = matches!(self.moves.last(), Some((_, Move::Rated(..))));
            let rank = match value.is_hot() {
                true => Some(GAIN_RANK + 1),
                false => (is_rated || !value.is_infinitesimal()).then_some(i64::MIN),
            };
            for option in value.moves(Player::Left) {
                budget::tick();
                let mut values = without(&sum.values, index).copied().collect();
                sum::add_value(&mut values, option);
                self.add_made(
                    Node::new(Sum { regions: sum.regions.clone(), values }.turned()),
                    rank,
                )?;
            }
        }
        Continue(())
    }

    #[inline(never)]
    fn has_winning_move(&mut self, sum: &Sum<P>, above: Trail<Sum<P>>) -> Option<bool> {
        let (first, trail) = (self.moves.len(), above.through(sum));
        self.has_moved = false;
        if self.add_all_moves(sum).is_break() {
            return Some(true);
        }
        let count = self.moves.len() - first;
        budget::spend(count);
        if count == 0 {
            return Some(self.appraiser.is_none() && !self.has_moved);
        }
        let mut order = Order::new(self.moves[first..].iter().map(|(rank, _)| *rank));
        // The opponent's lead outside the region of the last rated move.
        let mut others = (usize::MAX, None);
        while let Some(index) = order.next() {
            self.watch.show(&self.attempt, above.depth(), order.finished(), count);
            let after = match self.moves[first + index].1.clone() {
                Move::Made(after) => self.sums[after].clone(),
                Move::Rated(index, to) => {
                    if others.0 != index {
                        others = (
                            index,
                            sum::lead(without(&sum.regions, index), &sum.values, Player::Right),
                        );
                    }
                    if sum::wins_by_bounds(&to, others.1, Player::Right) {
                        continue;
                    }
                    self.made(sum, index, &to)
                }
            };
            let reply_wins = match self.known(&after) {
                Some(wins) => wins,
                None => {
                    let busy = self.busy.map(|busy| (busy, hash_of(&after.sum)));
                    if busy.is_some_and(|(busy, hash)| busy.has(hash) && order.put_off()) {
                        continue;
                    }
                    let _mark = busy.map(|(busy, hash)| busy.mark(hash));
                    self.search(&after, trail)?
                }
            };
            if !reply_wins {
                return Some(true);
            }
        }
        Some(false)
    }
}
