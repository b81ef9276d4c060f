//! Rules of the user's do not say whether play can repeat. This finds out, and keeps their graphs.

use super::{MAX_DEPTH, Tabulated};
use crate::loopy::{Chart, Charted};
use crate::rules::StateRules;
use crate::search::atlas::{Atlas, Shelf, Terrain};
use crate::search::trail::stop_at_cycle;
use crate::{Player, budget};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// The positions and moves that all looks for a cycle may take together, so that a short game pays little.
const ALLOWANCE: usize = 1 << 16;
/// Those that are explored to tell a very long cycle from play that never comes back.
const LONG_LOOK: usize = 1 << 25;

pub(super) struct Charts<R: StateRules> {
    atlases: Shelf<Atlas<R::State>>,
    has_cycle: AtomicBool,
    spent: AtomicUsize,
}

impl<R: StateRules> Default for Charts<R> {
    fn default() -> Self {
        Charts { atlases: Shelf::default(), has_cycle: false.into(), spent: 0.into() }
    }
}

impl<R: StateRules> Charts<R> {
    pub(super) fn clear(&self) {
        self.atlases.clear();
    }

    pub(super) fn note_cycle(&self) {
        self.has_cycle.store(true, Relaxed);
    }
}

impl<R: StateRules> Tabulated<R> {
    /// Whether play has been seen to come back to a state.
    #[inline]
    pub fn has_cycle(&self) -> bool {
        self.charts.has_cycle.load(Relaxed)
    }

    /// A state's place in the graph of these rules.
    pub fn charted<'a>(&'a self, state: &'a R::State) -> Box<dyn Charted + 'a> {
        Box::new(Spot { game: self, state })
    }

    /// Looks for a cycle among about `limit` positions and moves, and tells how many it has met.
    fn look(&self, state: &R::State, limit: usize) -> usize {
        self.charts.atlases.with(Atlas::default, |atlas| {
            let before = atlas.chart.graph.size();
            let (node, is_complete) = atlas.explore(self, state, limit);
            if atlas.chart.has_cycle(node) {
                self.charts.note_cycle();
            }
            let growth = atlas.chart.graph.size() - before;
            if !is_complete {
                *atlas = Atlas::default();
            }
            growth
        })
    }

    #[cold]
    pub(super) fn stop_too_deep(&self, root: &R::State) -> ! {
        self.forget();
        self.look(root, LONG_LOOK);
        if self.has_cycle() {
            stop_at_cycle(format!("{} or a later one", self.rules.describe(root)));
        }
        self.forget();
        budget::too_large(format!(
            "play goes on for over {MAX_DEPTH} moves. If it does end, ask about the states near its end first"
        ))
    }
}

impl<R: StateRules> Terrain for Tabulated<R> {
    type State = R::State;

    fn is_impartial(&self, _: &R::State) -> bool {
        self.rules.is_impartial()
    }

    fn moves(&self, state: &R::State, player: Player, found: &mut Vec<R::State>) {
        self.rules.moves(state, player, found);
    }

    fn split(&self, state: &R::State, found: &mut Vec<R::State>) {
        if self.rules.splits() {
            self.rules.split(state, found);
        }
    }
}

struct Spot<'a, R: StateRules> {
    game: &'a Tabulated<R>,
    state: &'a R::State,
}

impl<R: StateRules> Charted for Spot<'_, R> {
    fn with_chart(&self, work: &mut dyn FnMut(&mut Chart, u32)) {
        self.game.charts.atlases.with(Atlas::default, |atlas| {
            let (node, _) = atlas.explore(self.game, self.state, usize::MAX);
            work(&mut atlas.chart, node);
        });
    }

    fn look_for_cycle(&self) {
        let spent = &self.game.charts.spent;
        let left = ALLOWANCE.saturating_sub(spent.load(Relaxed));
        if left > 0 && !self.game.has_cycle() {
            spent.fetch_add(self.game.look(self.state, left), Relaxed);
        }
    }
}
