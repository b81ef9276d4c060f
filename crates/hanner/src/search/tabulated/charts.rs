//! Rules of the user's do not say whether play can repeat. This finds out, and keeps their graphs.

use super::{MAX_DEPTH, Tabulated};
use crate::Player;
use crate::loopy::{Chart, Charted};
use crate::rules::StateRules;
use crate::search::atlas::{Atlas, Terrain};
use crate::search::shelf::Shelf;
use crate::search::trail::stop_at_cycle;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// The positions and moves that all looks for a cycle may take together, so that a short game pays little.
const ALLOWANCE: usize = 1 << 16;
/// After that, the questions that are a power of two look at this many, and a few for each question so far.
const LATER_LOOK: usize = 1 << 10;
/// Those that are explored, once, where play goes very deep.
const LONG_LOOK: usize = 1 << 25;

pub(super) struct Charts<R: StateRules> {
    atlases: Shelf<Atlas<R::State>>,
    is_sure_to_end: AtomicBool,
    is_charted: AtomicBool,
    has_looked_far: AtomicBool,
    spent: AtomicUsize,
    later_questions: AtomicUsize,
}

impl<R: StateRules> Default for Charts<R> {
    fn default() -> Self {
        let (atlases, is_sure_to_end, is_charted, has_looked_far, spent, later_questions) =
            Default::default();
        Charts { atlases, is_sure_to_end, is_charted, has_looked_far, spent, later_questions }
    }
}

impl<R: StateRules> Charts<R> {
    pub(super) fn clear(&self) {
        self.atlases.clear();
    }

    pub(super) fn take_over(&self) {
        self.is_charted.store(true, Relaxed);
    }

    /// How far the next look may reach. There is no end to that, so a line that keeps going round is noticed.
    fn reach(&self) -> Option<usize> {
        if let left @ 1.. = ALLOWANCE.saturating_sub(self.spent.load(Relaxed)) {
            return Some(left);
        }
        let questions = self.later_questions.fetch_add(1, Relaxed) + 1;
        questions.is_power_of_two().then(|| questions.saturating_mul(2).saturating_add(LATER_LOOK))
    }

    pub(super) fn may_look_far(&self) -> bool {
        !self.is_sure_to_end.load(Relaxed) && !self.has_looked_far.load(Relaxed)
    }
}

impl<R: StateRules> Tabulated<R> {
    /// Takes it on trust that play always ends.
    pub fn promise_end(&self) {
        self.charts.is_sure_to_end.store(true, Relaxed);
    }

    /// Whether that was promised.
    #[inline]
    pub fn is_sure_to_end(&self) -> bool {
        self.charts.is_sure_to_end.load(Relaxed)
    }

    /// Whether play has been seen to come back to a state, or to go very deep, so that the graph is to be used.
    #[inline]
    pub fn is_charted(&self) -> bool {
        self.charts.is_charted.load(Relaxed)
    }

    /// A state's place in the graph of these rules.
    pub fn charted<'a>(&'a self, state: &'a R::State) -> Box<dyn Charted + 'a> {
        Box::new(Spot { game: self, state })
    }

    /// Explores about `limit` positions and moves.
    fn look(&self, state: &R::State, limit: usize) -> Sight {
        self.charts.atlases.in_turn(Atlas::default, |atlas| {
            let before = atlas.chart.graph.size();
            let (node, is_complete) = atlas.explore(self, state, limit);
            let chart = &mut atlas.chart;
            let sight = Sight {
                is_complete,
                size: chart.graph.size() - before,
                has_cycle: chart.has_cycle(node),
                height: chart.height(node),
            };
            if !is_complete {
                *atlas = Atlas::default();
            }
            sight
        })
    }

    /// Hands the question to the graph if it has a cycle or is small enough, and otherwise returns.
    #[cold]
    pub(super) fn look_far(&self, root: &R::State) {
        let sight = self.look(root, LONG_LOOK);
        if sight.has_cycle || sight.is_complete {
            self.charts.take_over();
            stop_at_cycle(format!("{} or a later one", self.rules.describe(root)));
        }
        if u64::from(sight.height) > MAX_DEPTH {
            self.stop_too_deep();
        }
        self.charts.has_looked_far.store(true, Relaxed);
    }
}

/// What a look has shown.
struct Sight {
    is_complete: bool,
    size: usize,
    has_cycle: bool,
    height: u32,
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
        self.game.charts.atlases.in_turn(Atlas::default, |atlas| {
            let (node, _) = atlas.explore(self.game, self.state, usize::MAX);
            work(&mut atlas.chart, node);
        });
    }

    fn look_for_cycle(&self) {
        let charts = &self.game.charts;
        let Some(reach) = charts.reach().filter(|_| !self.game.is_charted()) else { return };
        let sight = self.game.look(self.state, reach);
        charts.spent.fetch_add(sight.size, Relaxed);
        if sight.has_cycle {
            charts.take_over();
        } else if reach == ALLOWANCE {
            // In a census of rulesets each is asked once, and all are kept.
            charts.clear();
        }
    }
}
