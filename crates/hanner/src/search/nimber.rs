//! Grundy values, without those of all followers.
//!
//! A region is not *k if one option is, and then its other options do not matter. So the search asks only
//! whether a region equals one nimber, and keeps for each the set of those that it may still equal. In
//! a sum, all regions but the largest are valued, and the largest is asked for what they leave.

use super::busy::Busy;
use super::order::Order;
use super::trail::Trail;
use crate::budget::{self, Lasting, Watch, threads, threads::Try};
use crate::rules::{Ruleset, Signed, each_region, mark_of};
use crate::table::answers::{ANY, Answers, Handle};
use crate::table::{Key, hash_of};
use crate::{Game, Player, solver};
use std::marker::PhantomData;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Positions that one thread expands before it calls for help.
const PATIENCE: u64 = 500;
/// The last answer in a set stands for this nimber and all above it.
const LARGE: u32 = ANY.ilog2();
/// How far above the least that it may be a region is asked for a nimber at once.
const LEAP: u32 = 3;
const RECENT: usize = 1 << 12;
/// Larger regions are ranked as if of this size, whose square cannot overflow.
const LARGEST_SIZE: usize = 1 << 20;

/// What a solver knows of one ruleset's regions.
#[derive(Default)]
struct Nimbers {
    table: Answers,
    busy: LazyLock<Busy>,
    /// Whether a large nimber has turned up. Such a game is better valued in the plain way.
    has_large: AtomicBool,
}

/// Whether this search is the way to value a position. It needs sizes to order the moves.
#[inline]
pub(super) fn suits<P: Ruleset>(position: &P) -> bool {
    position.is_impartial()
        && !position.is_small()
        && position.size() > 0
        && position.is_sure_to_end()
}

/// The value of an impartial position, unless the game's nimbers are large. `of_small` values small regions.
pub(super) fn value<P: Ruleset>(position: &P, of_small: fn(&P) -> Game) -> Option<Game> {
    let nimber = search(of_small, |worker: &mut Worker<P>| {
        let mut sum = worker.sum_of([position], 0);
        worker.value_parts(&mut sum, 0, Trail::new())?;
        Some(sum.known)
    })?;
    Some(Game::nimber(nimber.into()))
}

/// Whether `mover` wins a sum, if its parts are impartial and this search suits them.
pub(super) fn is_won<P: Ruleset>(
    (parts, rest): (&[Signed<P>], Game),
    mover: Player,
    of_small: fn(&P) -> Game,
) -> Option<bool> {
    let positions = || parts.iter().map(|part| &part.position);
    let is_searched = |position: &P| suits(position) && position.value_by_theorem().is_none();
    let is_nimber = |position: &P| position.is_impartial() && position.is_sure_to_end();
    if !positions().all(is_nimber) || !positions().any(is_searched) {
        return None;
    }
    // No nimber moves a stop.
    let stop = mover.sign(rest.stop(mover));
    if !stop.is_zero() {
        return Some(stop.is_positive());
    }
    let heap = rest.as_nimber().filter(|&heap| heap < LARGE.into());
    search(of_small, |worker: &mut Worker<P>| {
        let mut sum = worker.sum_of(positions(), 0);
        work(&mut worker.parts);
        worker.value_parts(&mut sum, 1, Trail::new())?;
        // To rule out a larger nimber usually takes longer than to find the right one.
        if let Some(heap) = heap.filter(|heap| heap ^ u64::from(sum.known) <= 1) {
            return Some(!worker.equals(&mut sum, heap as u32, Trail::new())?);
        }
        worker.value_parts(&mut sum, 0, Trail::new())?;
        Some(!rest.is_at_most_for(mover, Game::nimber(sum.known.into())))
    })
}

fn search<P: Ruleset, T: Send>(
    of_small: fn(&P) -> Game,
    question: impl Fn(&mut Worker<P>) -> Option<T> + Sync,
) -> Option<T> {
    let ((nimbers, _), watch) =
        (&*solver::shared::<(Nimbers, PhantomData<P>)>(), &Watch::new("nimber"));
    let has_large = &nimbers.has_large;
    if has_large.load(Relaxed) {
        return None;
    }
    threads::search(PATIENCE, |attempt| {
        let answer = solver::with_own(
            || Recent(vec![None; RECENT]),
            |recent| {
                let (table, busy) = (nimbers.table.open(), attempt.racer.map(|_| &*nimbers.busy));
                let (nodes, parts, moves) = (0, Vec::new(), Vec::new());
                question(&mut Worker {
                    table,
                    busy,
                    has_large,
                    watch,
                    attempt,
                    of_small,
                    recent,
                    nodes,
                    parts,
                    moves,
                })
            },
        );
        if has_large.load(Relaxed) { Some(None) } else { answer.map(Some) }
    })
}

/// Small regions as they lay on the board, with their nimbers. A hit spares normalising.
struct Recent<P>(Vec<Option<(P, u32)>>);

/// A region in normal form, and as it lies, where it is played.
#[derive(Clone)]
struct Part<P> {
    region: P,
    lying: P,
    key: Option<Key>,
}

impl<P: Ruleset> Lasting for &Part<P> {
    fn mark(&self) -> u64 {
        mark_of(&self.region)
    }

    fn name(&self, _: u64) -> Option<String> {
        self.region.lasting_name()
    }
}

/// The Nim-sum of some regions, and a run of the worker's parts for the others.
#[derive(Clone, Copy)]
struct Sum {
    known: u32,
    start: usize,
    end: usize,
}

/// A method gives `None` if patience runs out or a large nimber turns up.
struct Worker<'a, P> {
    table: Handle<'a>,
    busy: Option<&'a Busy>,
    has_large: &'a AtomicBool,
    watch: &'a Watch,
    attempt: Try,
    of_small: fn(&P) -> Game,
    recent: &'a mut Recent<P>,
    nodes: u64,
    /// Those of each region on the way here.
    parts: Vec<Part<P>>,
    moves: Vec<Sum>,
}

/// A guess at the work of valuing some parts. It puts the largest first.
#[inline]
fn work<P: Ruleset>(parts: &mut [Part<P>]) -> i64 {
    let (mut work, mut largest) = (0, 0);
    for i in 0..parts.len() {
        let size = parts[i].region.size().min(LARGEST_SIZE) as i64;
        work += size * size;
        if size > largest {
            largest = size;
            parts.swap(0, i);
        }
    }
    work
}

/// The nimber, if it is the only one in the set.
#[inline]
fn only(set: u64) -> Option<u32> {
    (set.is_power_of_two() && set < 1 << LARGE).then(|| set.trailing_zeros())
}

impl<P: Ruleset> Worker<'_, P> {
    fn sum_of<'p>(&mut self, positions: impl IntoIterator<Item = &'p P>, mut known: u32) -> Sum {
        let start = self.parts.len();
        for position in positions {
            each_region(position, |region| {
                if region.is_small() {
                    return known ^= self.small(region);
                }
                let (region, lying) = (region.normalised().position, region);
                if let Some(twin) =
                    self.parts[start..].iter().position(|part| part.region == region)
                {
                    self.parts.swap_remove(start + twin);
                    return;
                }
                let key = region.key().map(Key::from);
                self.table.prefetch(key);
                self.parts.push(Part { region, lying, key });
            });
        }
        Sum { known, start, end: self.parts.len() }
    }

    #[inline]
    fn small(&mut self, region: P) -> u32 {
        let slot = hash_of(&region) as usize % RECENT;
        if let Some((known, nimber)) = &self.recent.0[slot]
            && *known == region
        {
            return *nimber;
        }
        let nimber = self.narrow((self.of_small)(&region));
        self.recent.0[slot] = nimber.map(|nimber| (region, nimber));
        nimber.unwrap_or(0)
    }

    /// `None`, which ends the search, for a large one.
    fn narrow(&self, value: Game) -> Option<u32> {
        let nimber = value.as_nimber().filter(|&nimber| nimber < LARGE.into());
        nimber.map(|nimber| nimber as u32).or_else(|| self.give_up())
    }

    #[cold]
    fn give_up<T>(&self) -> Option<T> {
        self.has_large.store(true, Relaxed);
        None
    }

    /// Values all parts of a sum but the first `kept`.
    fn value_parts(&mut self, sum: &mut Sum, kept: usize, trail: Trail<P>) -> Option<()> {
        while sum.end > sum.start + kept {
            let set = self.narrowed(sum.end - 1, None, trail)?;
            (sum.known, sum.end) = (sum.known ^ only(set).or_else(|| self.give_up())?, sum.end - 1);
        }
        Some(())
    }

    fn equals(&mut self, sum: &mut Sum, nimber: u32, trail: Trail<P>) -> Option<bool> {
        self.value_parts(sum, 1, trail)?;
        if sum.start == sum.end {
            return Some(sum.known == nimber);
        }
        let wanted = sum.known ^ nimber;
        Some(self.narrowed(sum.start, Some(wanted), trail)? == 1 << wanted)
    }

    /// The nimbers that a part may equal, by the table and by an earlier run.
    #[inline]
    fn possible(&mut self, part: usize) -> u64 {
        let part = &self.parts[part];
        let set = self.table.get(&part.region, part.key);
        match self.watch.recall(part) {
            Some(fact) if set & !fact.answer != 0 => {
                self.table.narrow(&part.region, part.key, set & fact.answer, fact.cost);
                self.nodes = self.nodes.saturating_add(fact.cost);
                set & fact.answer
            }
            _ => set,
        }
    }

    /// The nimbers that a part may equal, once that is one alone or `wanted` is not among them.
    fn narrowed(&mut self, part: usize, wanted: Option<u32>, trail: Trail<P>) -> Option<u64> {
        let is_enough =
            |set: u64| set.is_power_of_two() || wanted.is_some_and(|k| set >> k & 1 == 0);
        let mut set = self.possible(part);
        if is_enough(set) {
            return Some(set);
        }
        let (part, before) = (self.parts[part].clone(), self.nodes);
        if let Some(value) = part.region.value_by_theorem() {
            set = 1 << self.narrow(value)?;
        }
        if !is_enough(set) {
            self.attempt.expand()?;
            self.nodes = self.nodes.saturating_add(1);
            let (parts, moves) = (self.parts.len(), self.moves.len());
            set = budget::deeper(|| self.expanded(&part.lying, set, wanted, trail))?;
            self.parts.truncate(parts);
            self.moves.truncate(moves);
            // What was found since then may rest on a nimber that was cut short.
            if self.has_large.load(Relaxed) {
                return None;
            }
            self.watch.record(&part, set, self.nodes - before);
        }
        self.table.narrow(&part.region, part.key, set, self.nodes - before);
        Some(set)
    }

    /// Keeps a move for the search, unless the table has its nimber. Then it leaves `set`.
    #[inline]
    fn look_up(&mut self, mut sum: Sum, set: &mut u64, wanted: Option<u32>) -> ControlFlow<()> {
        let mut unknown = sum.start;
        for i in sum.start..sum.end {
            match only(self.possible(i)) {
                Some(nimber) => sum.known ^= nimber,
                None => {
                    self.parts.swap(unknown, i);
                    unknown += 1;
                }
            }
        }
        if unknown > sum.start {
            self.moves.push(Sum { end: unknown, ..sum });
            return Continue(());
        }
        *set &= !(1 << sum.known);
        if wanted == Some(sum.known) { Break(()) } else { Continue(()) }
    }

    #[inline(never)]
    fn expanded(
        &mut self,
        region: &P,
        mut set: u64,
        wanted: Option<u32>,
        above: Trail<P>,
    ) -> Option<u64> {
        let (first, trail) = (self.moves.len(), above.through(region));
        // Each is looked up after the next is made, when its entries have had time to reach the cache.
        let mut waiting = None;
        let flow = region.each_good_move(Player::Left, |after| {
            budget::tick();
            let sum = self.sum_of([&after], 0);
            waiting.replace(sum).map_or(Continue(()), |sum| self.look_up(sum, &mut set, wanted))
        });
        if flow.is_break()
            || waiting.is_some_and(|sum| self.look_up(sum, &mut set, wanted).is_break())
        {
            return Some(set);
        }
        let Worker { moves, parts, .. } = self;
        let mut order =
            Order::new(moves[first..].iter().map(|sum| -work(&mut parts[sum.start..sum.end])));
        while !set.is_power_of_two() && wanted.is_none_or(|wanted| set >> wanted & 1 == 1) {
            // One option can rule out the wanted nimber. But few regions have a large one, and to find
            // that out would take them all, so it is reached from below as in any mex.
            let least = set.trailing_zeros();
            let is_open = |&wanted: &u32| wanted <= least + LEAP && set >> wanted > 1;
            let nimber = wanted.filter(is_open).unwrap_or(least);
            if self.has_option(first, &mut order, nimber, trail)? {
                set &= !(1 << nimber);
            } else {
                set &= (2 << nimber) - 1;
            }
        }
        Some(set)
    }

    /// Whether one of the moves from `first` on equals `nimber`.
    fn has_option(
        &mut self,
        first: usize,
        order: &mut Order,
        nimber: u32,
        trail: Trail<P>,
    ) -> Option<bool> {
        order.rewind();
        let count = self.moves.len() - first;
        while let Some(index) = order.next() {
            self.watch.show(&self.attempt, trail.depth() - 1, order.finished(), count);
            let mut sum = self.moves[first + index];
            let busy = self.busy.map(|busy| (busy, hash_of(&self.parts[sum.start].region)));
            if busy.is_some_and(|(busy, hash)| busy.has(hash) && order.put_off()) {
                continue;
            }
            let _mark = busy.map(|(busy, hash)| busy.mark(hash));
            if self.equals(&mut sum, nimber, trail)? {
                return Some(true);
            }
            self.moves[first + index] = sum;
        }
        Some(false)
    }
}
