//! From rules under which play may repeat to a chart: every position that can follow gets a number.

use super::shelf::Shelf;
use crate::budget::{self, threads};
use crate::graph::make_room;
use crate::loopy::{Chart, Charted};
use crate::rules::{Ruleset, Signed};
use crate::table::ledger::{Entry, Ledger};
use crate::table::{Edition, grow_within_budget, hash_of};
use crate::{Player, solver};
use rustc_hash::FxHashMap;
use std::hash::Hash;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// The positions that one thread expands at a time, and that all threads expand before those are numbered.
const CHUNK: usize = 1 << 10;
const BATCH: usize = 1 << 15;
/// How many positions ahead the table is asked for, so that its loads overlap.
const AHEAD: usize = 16;
const UNKNOWN: u32 = u32::MAX;

/// Rules, as far as a chart needs them.
pub(super) trait Terrain: Sync {
    type State: Clone + Eq + Hash + Send + Sync;

    fn is_impartial(&self, state: &Self::State) -> bool;

    fn moves(&self, state: &Self::State, player: Player, found: &mut Vec<Self::State>);

    /// Adds the regions. It may leave out those in which nobody can move.
    fn split(&self, state: &Self::State, found: &mut Vec<Self::State>);
}

pub(super) struct Atlas<S> {
    pub(super) chart: Chart,
    numbers: Ledger<S, u32>,
    edition: Arc<Edition<Entry<S, u32>>>,
    /// Each by its regions, in order.
    sums: FxHashMap<Vec<u32>, u32>,
    /// The nodes that have a number, but no moves yet.
    waiting: Vec<Waiting<S>>,
    count: u32,
}

enum Waiting<S> {
    Position(S),
    Sum(Vec<u32>),
}

/// The moves of some positions.
struct Found<S> {
    /// For each position and player, how many there are. `None` where Right has Left's.
    lists: Vec<Option<usize>>,
    /// For each move, how many regions it leaves.
    moves: Vec<usize>,
    /// For each of those, its number or [`UNKNOWN`]. The unknown ones are listed too.
    regions: Vec<u32>,
    unknown: Vec<S>,
}

impl<S: Clone + Eq + Hash> Default for Atlas<S> {
    fn default() -> Self {
        let numbers = Ledger::default();
        let (edition, (chart, sums, waiting)) = (numbers.edition(), Default::default());
        Atlas { chart, numbers, edition, sums, waiting, count: 0 }
    }
}

/// Adds the regions of a state, at least one, and tells how many.
#[inline]
fn split<T: Terrain>(terrain: &T, state: T::State, found: &mut Vec<T::State>) -> usize {
    let before = found.len();
    terrain.split(&state, found);
    if found.len() == before {
        found.push(state);
    }
    found.len() - before
}

/// It is not generic, so that it is compiled once for all rules.
fn in_chunks(count: usize, work: &(dyn Fn(usize, Range<usize>) + Sync)) {
    let chunks = Vec::from_iter(0..count.div_ceil(CHUNK));
    threads::map(&chunks, |&i| work(i, i * CHUNK..count.min((i + 1) * CHUNK)));
}

impl<S: Clone + Eq + Hash + Send + Sync> Atlas<S> {
    /// The node of `root`, and whether all that can follow it was explored before the chart had grown by
    /// `limit` positions and moves. If not, the others stand without moves, and the atlas is of no further use.
    pub(super) fn explore(
        &mut self,
        terrain: &impl Terrain<State = S>,
        root: &S,
        limit: usize,
    ) -> (u32, bool) {
        let (first, end) = (self.count, self.chart.graph.size().saturating_add(limit));
        let mut regions = Vec::new();
        split(terrain, root.clone(), &mut regions);
        let regions = Vec::from_iter(regions.into_iter().map(|region| self.number(region)));
        let root = self.joined(&regions);
        while !self.waiting.is_empty() {
            let level = std::mem::take(&mut self.waiting);
            for batch in level.chunks((limit / BATCH).clamp(1, BATCH)) {
                if self.chart.graph.size() > end {
                    (2 * self.chart.graph.len()..2 * self.count)
                        .for_each(|_| self.chart.graph.push([]));
                    return (root, false);
                }
                self.expand(terrain, batch);
            }
        }
        (self.chart.without_idle_regions(first, root), true)
    }

    fn expand(&mut self, terrain: &impl Terrain<State = S>, batch: &[Waiting<S>]) {
        if batch.len() <= CHUNK {
            return self.add(batch, self.found(terrain, batch));
        }
        let found = Vec::from_iter(batch.chunks(CHUNK).map(|_| OnceLock::new()));
        in_chunks(batch.len(), &|i, range| _ = found[i].set(self.found(terrain, &batch[range])));
        for (chunk, found) in batch.chunks(CHUNK).zip(found) {
            self.add(chunk, found.into_inner().expect("each chunk was expanded"));
        }
    }

    fn found(&self, terrain: &impl Terrain<State = S>, chunk: &[Waiting<S>]) -> Found<S> {
        let (mut lists, mut moves, mut states, mut afters) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for waiting in chunk {
            let Waiting::Position(state) = waiting else { continue };
            budget::count_node();
            for player in Player::BOTH {
                if player == Player::Right && terrain.is_impartial(state) {
                    lists.push(None);
                    continue;
                }
                terrain.moves(state, player, &mut afters);
                lists.push(Some(afters.len()));
                budget::spend(1 + afters.len());
                make_room(&mut states, afters.len());
                moves.extend(afters.drain(..).map(|after| split(terrain, after, &mut states)));
            }
        }
        let hashes = Vec::from_iter(states.iter().map(hash_of));
        let (mut regions, mut unknown) = (Vec::with_capacity(states.len()), Vec::new());
        for (i, state) in states.into_iter().enumerate() {
            hashes.get(i + AHEAD).into_iter().for_each(|&later| self.edition.prefetch(later));
            let number = self.edition.get(hashes[i], &state);
            regions.push(number.unwrap_or(UNKNOWN));
            unknown.extend(number.is_none().then_some(state));
        }
        Found { lists, moves, regions, unknown }
    }

    fn add(
        &mut self,
        chunk: &[Waiting<S>],
        Found { lists, moves, mut regions, unknown }: Found<S>,
    ) {
        let mut unknown = unknown.into_iter();
        for region in regions.iter_mut().filter(|region| **region == UNKNOWN) {
            if let Some(later) = unknown.as_slice().get(AHEAD) {
                self.edition.prefetch(hash_of(later));
            }
            *region = self.number(unknown.next().expect("each is listed"));
        }
        let (mut lists, mut moves, mut regions) =
            (lists.into_iter(), moves.into_iter(), &regions[..]);
        let mut targets = Vec::new();
        for waiting in chunk {
            if let Waiting::Sum(own) = waiting {
                self.chart.sums.insert(self.chart.graph.len());
                self.chart.graph.push(own.iter().copied());
                self.chart.graph.push([]);
                continue;
            }
            for list in lists.by_ref().take(2) {
                if let Some(count) = list {
                    targets.clear();
                    for parts in moves.by_ref().take(count) {
                        targets.push(self.joined(&regions[..parts]));
                        regions = &regions[parts..];
                    }
                }
                self.chart.graph.push(targets.iter().copied());
            }
        }
    }

    fn number(&mut self, state: S) -> u32 {
        let hash = hash_of(&state);
        self.edition.get(hash, &state).unwrap_or_else(|| {
            self.numbers.insert(&mut self.edition, hash, state.clone(), self.count);
            self.numbers.refresh(&mut self.edition);
            self.new_node(Waiting::Position(state))
        })
    }

    /// The node of a sum of regions.
    #[inline]
    fn joined(&mut self, regions: &[u32]) -> u32 {
        if let [only] = regions {
            return *only;
        }
        let mut regions = regions.to_vec();
        regions.sort_unstable();
        if let Some(&known) = self.sums.get(&regions) {
            return known;
        }
        grow_within_budget(&mut self.sums).insert(regions.clone(), self.count);
        self.new_node(Waiting::Sum(regions))
    }

    fn new_node(&mut self, node: Waiting<S>) -> u32 {
        make_room(&mut self.waiting, 1);
        self.waiting.push(node);
        self.count += 1;
        self.count - 1
    }
}

/// A position of a ruleset, in the chart that the solver keeps for its type.
struct Spot<'a, P>(&'a P);

impl<P: Ruleset> Terrain for Spot<'_, P> {
    type State = Signed<P>;

    fn is_impartial(&self, state: &Signed<P>) -> bool {
        state.position.is_impartial()
    }

    fn moves(&self, state: &Signed<P>, player: Player, found: &mut Vec<Signed<P>>) {
        found.extend(state.position.moves(state.role(player)).into_iter().map(|to| state.with(to)));
    }

    fn split(&self, state: &Signed<P>, found: &mut Vec<Signed<P>>) {
        state.position.split(|region| {
            let Signed { position, negated } = region.normalised();
            found.push(Signed {
                negated: negated != state.negated && !position.is_impartial(),
                position,
            });
        });
    }
}

impl<P: Ruleset> Charted for Spot<'_, P> {
    fn with_chart(&self, work: &mut dyn FnMut(&mut Chart, u32)) {
        solver::shared::<Shelf<Atlas<Signed<P>>>>().in_turn(Atlas::default, |atlas| {
            let (node, _) = atlas.explore(self, &Signed::plain(self.0.clone()), usize::MAX);
            work(&mut atlas.chart, node);
        });
    }
}

/// A position's place in its chart.
pub(crate) fn charted<P: Ruleset>(position: &P) -> Box<dyn Charted + '_> {
    position.own_chart().unwrap_or_else(|| Box::new(Spot(position)))
}
