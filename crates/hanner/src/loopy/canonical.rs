//! From a graph in which alternating play ends to canonical stoppers.
//!
//! Two unfinished nodes may take all pairs of nodes to compare, and a node and a finished stopper only all
//! nodes. So a component first loses the nodes whose values can be guessed and checked, and falls apart.

use super::fusion::intern;
use super::named;
use super::order::{Id, Order};
use super::simplify::simplified;
use super::store::{Part, Side, borders};
use crate::graph::{Link, Runs};
use crate::normal::Border;
use crate::table::Memo;
use crate::{Game, Pair, Player, Solver, budget};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// A larger component is unlikely to come up twice.
const MAX_REMEMBERED: usize = 256;
/// With no more nodes, guesses save less than they cost.
const FEW_NODES: u32 = 32;
/// A node that changes more often in one round is probably on its way to a limit, as 1, 1/2, 1/4 are.
const MAX_CHANGES: u8 = 2;
/// So many birthdays of numbers are tried before a component is taken apart.
const BIRTHDAYS: usize = 16;

/// The value of each node, where it is known.
type Found = Vec<Option<Side>>;

/// Makes stoppers, and remembers those of small components.
pub(super) struct Stoppers(Arc<Memo<Part, SmallVec<[Side; 1]>>>);

impl Stoppers {
    pub(super) fn of_solver() -> Stoppers {
        Stoppers(Solver::table())
    }

    /// The values of nodes that are stoppers.
    pub(super) fn of_part(&self, part: &Part) -> Vec<Side> {
        part.by_components(|own, _| self.of_component(own).expect("they are stoppers"))
    }

    /// The values of a component's nodes, unless they are no stoppers as they stand.
    pub(super) fn of_component(&self, component: &Part) -> Option<Vec<Side>> {
        let short = |link: &Link<Side>| link.exit()?.as_short();
        if component.targets().iter().all(|link| short(link).is_some()) {
            let options = |p| component.moves(0, p).iter().filter_map(short);
            return Some(vec![Side::Short(Game::from_options(options))]);
        }
        let is_small = component.size() <= MAX_REMEMBERED;
        if is_small && let Some(known) = self.0.get(component) {
            return Some(known.into_vec());
        }
        let runs = Runs::of(component);
        let borders = borders(component, &runs, &[])?;
        let mut found = numbers(component, &runs, &borders);
        if found.is_none() && component.len() > FEW_NODES {
            found = checked(component, &borders, limits(&borders))
                .or_else(|| self.by_iteration(component, &borders));
        }
        let values = match found {
            Some(found) => component.around(&found, |own| {
                budget::deeper(|| self.of_component(own).expect("they are stoppers"))
            }),
            None => simplified(component, &borders).by_components(|own, _| intern(own)),
        };
        if is_small {
            self.0.insert(component.clone(), values[..].into());
        }
        Some(values)
    }

    /// Stoppers have just one set of values that their options bear out.
    fn by_iteration(&self, component: &Part, borders: &[Pair<Border>]) -> Option<Found> {
        let mut values = vec![named::endless(Player::Left); borders.len()];
        let is_settled = self.settles(component, &mut values);
        let guesses = values.into_iter().map(Some).collect();
        if is_settled { Some(guesses) } else { checked(component, borders, guesses) }
    }

    /// Works the nodes' values out from their options', and tells whether that has come to an end.
    pub(super) fn settles(&self, part: &Part, values: &mut [Side]) -> bool {
        let sources = part.reversed(0, &Player::BOTH);
        let (mut changes, mut is_queued) = (vec![0; values.len()], vec![true; values.len()]);
        let (mut queue, mut is_settled) = (VecDeque::from_iter((0..part.len()).rev()), true);
        while let Some(node) = queue.pop_front() {
            let (i, options) = (node as usize, |p| part.moves(node, p).iter());
            let lone =
                Part::from_fn(1, |_, p| options(p).map(|link| Link::Outer(link.among(values))));
            let value = self.of_component(&lone).expect("its options are stoppers")[0];
            is_queued[i] = value != values[i] && changes[i] == MAX_CHANGES;
            is_settled &= !is_queued[i];
            if value == values[i] || is_queued[i] {
                continue;
            }
            (values[i], changes[i]) = (value, changes[i] + 1);
            for &source in sources.all_moves(node) {
                if !std::mem::replace(&mut is_queued[source as usize], true) {
                    queue.push_back(source);
                }
            }
        }
        is_settled
    }
}

/// The simplest of the nodes that are numbers, if any is.
///
/// Borders leave out moves in numbers. Such a move only matters against a node that is a simpler number, so
/// they are right about the simplest that is not known yet.
fn numbers(component: &Part, runs: &Runs, first: &[Pair<Border>]) -> Option<Found> {
    let (mut found, mut later) = (Found::new(), None);
    for _ in 0..BIRTHDAYS.min(first.len()) {
        let nodes = later.as_deref().unwrap_or(first).iter().enumerate();
        let unknown = nodes.filter(|&(i, _)| found.get(i).is_none_or(Option::is_none));
        let gaps =
            Vec::from_iter(unknown.filter_map(|(i, &own)| Some((i, Border::number_between(own)?))));
        let birthdays: FxHashMap<Game, _> = FxHashSet::from_iter(gaps.iter().map(|gap| gap.1))
            .into_iter()
            .map(|x| (x, x.birthday()))
            .collect();
        let Some(least) = birthdays.values().min() else { break };
        found.resize(first.len(), None);
        for (i, number) in gaps.into_iter().filter(|gap| birthdays[&gap.1] == *least) {
            found[i] = Some(Side::Short(number));
        }
        later = borders(component, runs, &found);
    }
    (!found.is_empty()).then_some(found)
}

/// A guess for each node whose borders coincide: `on`, `off`, or a number plus `over` or `under`.
fn limits(borders: &[Pair<Border>]) -> Found {
    let mut known = BTreeMap::new();
    let limit = |&Pair([left, right]): &Pair<Border>| {
        (left == -right).then(|| *known.entry(left).or_insert_with(|| named::at(left)))
    };
    borders.iter().map(limit).collect()
}

/// The guesses that are right, if any is.
fn checked(component: &Part, borders: &[Pair<Border>], mut guesses: Found) -> Option<Found> {
    Order::with(component, borders, |order| {
        for (node, guess) in (0..).map(Id::of_node).zip(&mut guesses) {
            *guess = guess.filter(|&guess| {
                let guess = order.id(Link::Outer(guess));
                Player::BOTH.into_iter().all(|p| order.at_most_for(p, node, guess))
            });
        }
    });
    guesses.iter().any(Option::is_some).then_some(guesses)
}
