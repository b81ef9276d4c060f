//! The value of one region: Go with no passing, where a prisoner may be handed back instead.
//! By area, each stone is a point and passing is free, so a state in which no move gains is a number.
//! Passing is free in a seki too, where by territory only prisoners count.
//!
//! Play can repeat, so each state has two values: one in which Black wins every cycle, and one in
//! which White does. Where they agree, no ko matters.

use super::Scoring;
use super::seki::Sekis;
use super::state::State;
use crate::normal::Options;
use crate::rules::board::{Bits, Wide, with_bits};
use crate::scoring::{Passing, passing};
use crate::table::{grow_within_budget, remembered};
use crate::{Game, Pair, Player, budget};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The value when each player wins every ko. Black's is the upper bound.
pub type Bounds = Pair<Game>;

/// The most states of a region whose value is asked for. It allows 13 points off the walls.
pub(super) const MAX_STATES: usize = 2_000_000;
/// So many take no time to speak of.
pub(super) const FEW_STATES: usize = 25_000;
/// Round a cycle the values can grow huge, so a limit on states needs one on steps too.
const STEPS_PER_STATE: u64 = 60;
/// No move in safe territory gains anything, so those of a more open one are not looked at.
const SMALL: f64 = 3000.0;

/// What is known of a region.
#[derive(Debug)]
pub struct Solution {
    /// Its value.
    pub bounds: Bounds,
    /// Each player's moves: the point's place among the region's, and the value after it, with prisoners.
    pub moves: Pair<Vec<(usize, Bounds)>>,
}

impl Solution {
    /// The value, if no ko affects it.
    pub fn value(&self) -> Option<Game> {
        exact(self.bounds)
    }
}

fn exact(Pair([high, low]): Bounds) -> Option<Game> {
    (high == low).then_some(high)
}

fn plus(a: Bounds, b: Bounds) -> Bounds {
    Pair::from_fn(|p| a[p] + b[p])
}

fn points(n: i64) -> Bounds {
    Pair([Game::from(n); 2])
}

/// The game with these options, if both may pass and two passes end it with the score `standing`.
fn with_passes(options: &Pair<Options>, standing: i64) -> Game {
    let best = Pair::from_fn(|p| p.best(options[p].iter().map(|option| option.stop(!p))));
    match passing(best, Some(standing.into())).expect("the score is known") {
        Passing::Played => Game::from_sides(options),
        Passing::Settled(score) => Game::dyadic(&score),
    }
}

/// Whether a region has far more than so many states, by the look of it.
pub(super) fn is_too_open<B: Bits>(region: &State<B>, states: usize) -> bool {
    region.openness() > 0.8 * states as f64 && region.safe_for().is_none()
}

/// `None` if the region has more than so many states.
pub(super) fn solve(
    region: &State<Wide>,
    scoring: Scoring,
    states: usize,
) -> Option<Arc<Solution>> {
    #[derive(Default)]
    struct Solutions;
    let shape = State::shape(std::slice::from_ref(region));
    // Whatever the limit, a small region is solved once.
    [FEW_STATES, states].into_iter().filter(|&most| !is_too_open(&shape, most)).find_map(|most| {
        remembered(Solutions, (shape.clone(), scoring, most), || {
            with_bits!(shape.area.last()? + 1, B => {
                let steps = if most < MAX_STATES { STEPS_PER_STATE * most as u64 } else { u64::MAX };
                let deadline = budget::ticks().saturating_add(steps);
                let mut solver = Solver::<B> { scoring, most, deadline, ..Solver::default() };
                solver.solution(&shape.map(shape.stride, |points| B::of(points.members()))).map(Arc::new)
            })
        })
    })
}

/// A state whose cycles are not closed yet.
struct Open<B> {
    state: State<B>,
    node: usize,
    /// The score if both pass, where they may.
    standing: Option<i64>,
    /// For each bound, each player's options that are known already.
    exits: Pair<Pair<Options>>,
    /// The other moves: the mover, the prisoners as Black counts them, and the node.
    links: Vec<(Player, Game, usize)>,
}

#[derive(Default)]
struct Solver<B> {
    scoring: Scoring,
    /// The most states to visit.
    most: usize,
    /// The count of [`budget::ticks`] at which to give up.
    deadline: u64,
    sekis: Sekis<B>,
    nodes: FxHashMap<State<B>, u32>,
    bounds: Vec<Bounds>,
    is_closed: Vec<bool>,
    /// Tarjan's stack: the states that are visited and not closed, each after all that it led to.
    open: Vec<Open<B>>,
}

/// Where a move leads.
enum Outcome {
    Known(Bounds),
    /// To an open node, from which the lowest open node given can be reached.
    Open(usize, usize),
}

impl<B: Bits> Solver<B> {
    fn solution(&mut self, region: &State<B>) -> Option<Solution> {
        if let Some(value) = region.safe_territory().filter(|_| region.openness() > SMALL) {
            return Some(Solution { bounds: points(value), moves: Pair::default() });
        }
        let bounds = self.value(region)?;
        Some(Solution {
            bounds,
            moves: Pair::try_from_fn(|p| self.moves(region, p).ok_or(())).ok()?,
        })
    }

    fn is_late(&self) -> bool {
        budget::ticks().saturating_add(STEPS_PER_STATE / 4 * self.sekis.work) > self.deadline
    }

    fn moves(&mut self, region: &State<B>, player: Player) -> Option<Vec<(usize, Bounds)>> {
        let empty = region.empty();
        let open = region.area.members().enumerate().filter(|&(_, point)| empty.has(point));
        let legal =
            open.filter_map(|(i, point)| Some((i, region.after(player, &B::single(point))?)));
        legal
            .map(|(i, (after, taken))| {
                Some((i, plus(self.value(&after)?, points(player.sign(self.scoring.gain(taken))))))
            })
            .collect()
    }

    /// The sum of the regions, of which none may be open.
    fn value(&mut self, state: &State<B>) -> Option<Bounds> {
        let mut sum = Some(points(0));
        state.split(|region| {
            sum = sum.and_then(|sum| match self.visit(region)? {
                Outcome::Known(bounds) => Some(plus(sum, bounds)),
                Outcome::Open(..) => {
                    unreachable!("only a state of the same area leads back to an open one")
                }
            });
        });
        sum
    }

    fn visit(&mut self, region: State<B>) -> Option<Outcome> {
        let first = region.area.first()?;
        let region = region.map(region.stride, |points| points.down(first));
        if let Some(node) = self.nodes.get(&region).map(|&node| node as usize) {
            return Some(if self.is_closed[node] {
                Outcome::Known(self.bounds[node])
            } else {
                Outcome::Open(node, node)
            });
        }
        if let Some(value) = region.safe_territory() {
            return Some(Outcome::Known(points(value)));
        }
        (self.nodes.len() < self.most && !self.is_late()).then_some(())?;
        budget::count_node();
        budget::deeper(|| self.explore(region))
    }

    fn explore(&mut self, state: State<B>) -> Option<Outcome> {
        let (node, mark, extreme) =
            (self.bounds.len(), self.open.len(), 2 * i64::from(state.area.count()) + 1);
        grow_within_budget(&mut self.nodes).insert(state.clone(), node as u32);
        self.bounds.push(Pair::from_fn(|p| Game::from(p.sign(extreme))));
        self.is_closed.push(false);
        let (mut exits, mut links, mut lowest) =
            (Pair::<Pair<Options>>::default(), Vec::new(), node);
        for point in state.empty().members().map(B::single) {
            for player in Player::BOTH {
                let Some((after, taken)) = state.after(player, &point) else { continue };
                let taken = Game::from(player.sign(self.scoring.gain(taken)));
                let outcome = if after.area == state.area {
                    self.visit(after)?
                } else {
                    Outcome::Known(self.value(&after)?)
                };
                match outcome {
                    Outcome::Open(next, reach) => {
                        links.push((player, taken, next));
                        lowest = lowest.min(reach);
                    }
                    Outcome::Known(bounds) => {
                        Player::BOTH
                            .into_iter()
                            .for_each(|bound| exits[bound][player].push(bounds[bound] + taken));
                        // The winner of a ko must still fill it, or its mouth would count as a point.
                        if self.scoring == Scoring::Territory && state.is_won_ko(player, &point) {
                            exits[player][!player].push(bounds[player]);
                        }
                    }
                }
            }
        }
        let standing = match self.scoring {
            Scoring::Area => Some(state.surrounded()),
            Scoring::Territory => (!self.sekis.points(&state).is_empty()).then_some(0),
        };
        self.open.push(Open { state, node, standing, exits, links });
        if lowest < node {
            return Some(Outcome::Open(node, lowest));
        }
        self.close(mark)?;
        Some(Outcome::Known(self.bounds[node]))
    }

    /// Sweeps the formula over the open states from `mark` on, which all lead to each other. The
    /// bounds are true after any sweep, and the order is fixed so that they are always the same.
    fn close(&mut self, mark: usize) -> Option<()> {
        let mut cycle = self.open.split_off(mark);
        cycle.sort_by_cached_key(|open| (open.state.empty().count(), open.state.clone()));
        let sweeps = if cycle.len() == 1 { 1 } else { 4 * cycle[0].state.area.count() + 2 };
        let first = cycle.iter().map(|open| open.node).min().unwrap_or(0);
        for bound in Player::BOTH {
            let mut changed = vec![0; if sweeps == 1 { 1 } else { self.bounds.len() - first }];
            for sweep in 1..=sweeps {
                let mut is_stable = true;
                for Open { node, standing, exits, links, .. } in &cycle {
                    budget::tick();
                    (!self.is_late()).then_some(())?;
                    if sweep > 1 && links.iter().all(|link| changed[link.2 - first] + 1 < sweep) {
                        continue;
                    }
                    let mut options = exits[bound].clone();
                    links.iter().for_each(|&(player, taken, next)| {
                        options[player].push(self.bounds[next][bound] + taken)
                    });
                    let value = match *standing {
                        None => Game::from_sides(&options),
                        Some(standing) => with_passes(&options, standing),
                    };
                    if std::mem::replace(&mut self.bounds[*node][bound], value) != value {
                        (changed[node - first], is_stable) = (sweep, false);
                    }
                }
                if is_stable {
                    break;
                }
            }
        }
        cycle.iter().for_each(|open| self.is_closed[open.node] = true);
        Some(())
    }
}
