//! From a graph in which alternating play ends to canonical stoppers.

use super::fusion::intern;
use super::order::{Node, Options, Order, Unfinished};
use super::store::{Part, Side, borders};
use crate::graph::{Link, Runs, Target};
use crate::normal::Border;
use crate::table::Memo;
use crate::{Game, Pair, Player, Solver, budget};
use smallvec::SmallVec;
use std::sync::Arc;

/// A larger component is unlikely to come up twice.
const MAX_REMEMBERED: usize = 256;

/// Makes stoppers, and remembers those of small components.
pub(super) struct Stoppers(Arc<Memo<Part, SmallVec<[Side; 1]>>>);

impl Stoppers {
    pub(super) fn of_solver() -> Stoppers {
        Stoppers(Solver::table())
    }

    /// The game with these options, which are stoppers.
    pub(super) fn form<I: Iterator<Item = Side>>(&self, options: impl Fn(Player) -> I) -> Side {
        let node = Part::from_fn(1, |_, p| options(p).map(Link::Outer));
        self.of_component(&node).expect("they are stoppers")[0]
    }

    /// The values of nodes that are stoppers.
    pub(super) fn of_part(&self, part: &Part) -> Vec<Side> {
        part.by_components(|own, _| self.of_component(own).expect("they are stoppers"))
    }

    /// The values of a component's nodes, unless they are no stoppers as they stand.
    pub(super) fn of_component(&self, component: &Part) -> Option<Vec<Side>> {
        let short = |link: &Node| if let Link::Outer(exit) = link { exit.as_short() } else { None };
        if component.targets().iter().all(|link| short(link).is_some()) {
            let options = |p| component.moves(0, p).iter().filter_map(short);
            return Some(vec![Side::Short(Game::from_options(options))]);
        }
        let is_small = component.size() <= MAX_REMEMBERED;
        if is_small && let Some(known) = self.0.get(component) {
            return Some(known.into_vec());
        }
        let borders = borders(component, &Runs::of(component))?;
        let values = match simplest_numbers(&borders) {
            Some(numbers) => budget::deeper(|| self.around_numbers(component, &numbers)),
            None => simplified(component, borders).by_components(|own, _| intern(own)),
        };
        if is_small {
            self.0.insert(component.clone(), values[..].into());
        }
        Some(values)
    }

    /// The numbers break the cycles that pass through them.
    fn around_numbers(&self, component: &Part, numbers: &[Option<Game>]) -> Vec<Side> {
        let number = |node: u32| numbers[node as usize].map(Side::Short);
        let rest = component.map(|&link| link.node().and_then(number).map_or(link, Link::Outer));
        rest.by_components(|own, nodes| match number(nodes[0]) {
            Some(number) => vec![number],
            None => self.of_component(own).expect("they are stoppers"),
        })
    }
}

/// For each node its value, if that is a number and no other node is a simpler one. `None` if none is a number.
///
/// The borders leave out moves in numbers. Such a move only matters against a node that is a simpler number,
/// so the borders are right about the simplest.
fn simplest_numbers(borders: &[Pair<Border>]) -> Option<Vec<Option<Game>>> {
    let numbers = || borders.iter().map(|&own| Border::number_between(own));
    let least = numbers().flatten().map(Game::birthday).min()?;
    Some(numbers().map(|number| number.filter(|x| x.birthday() == least)).collect())
}

/// The same values without dominated or reversible options.
fn simplified(part: &Part, borders: Vec<Pair<Border>>) -> Part {
    let unfinished = |(node, borders)| {
        let options = Pair::from_fn(|p| Options::from_slice(part.moves(node, p)));
        Unfinished { options, borders }
    };
    Order::with((0..).zip(borders).map(unfinished).collect(), |order| {
        // An option may become reversible when its own options change.
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (node, p) in (0..part.len()).rev().flat_map(|n| Player::BOTH.map(|p| (n, p))) {
                let options = sound_options(order, node, p);
                has_changed |= options != order.nodes[node as usize].options[p];
                order.nodes[node as usize].options[p] = options;
            }
            has_changed &= part.targets().iter().any(|link| link.node().is_some());
        }
        Part::from_fn(part.len(), |node, p| order.options(Link::Inner(node), p))
    })
}

fn sound_options(order: &mut Order, node: u32, player: Player) -> Options {
    let (mut kept, mut sound, node) = (Options::new(), 0, Link::Inner(node));
    let mut candidates = order.options(node, player);
    loop {
        for option in candidates.drain(..) {
            budget::spend(1 + kept.len());
            if kept.iter().any(|&other| order.at_most_for(player, option, other)) {
                continue;
            }
            for i in (0..kept.len()).rev() {
                if order.at_most_for(player, kept[i], option) {
                    kept.remove(i);
                    sound -= usize::from(i < sound);
                }
            }
            kept.push(option);
        }
        let Some(&option) = kept.get(sound) else { return kept };
        let replies = match option {
            Link::Outer(side) if side.is_number() => {
                side.options(!player).into_iter().map(Link::Outer).collect()
            }
            _ => order.options(option, !player),
        };
        match replies.into_iter().find(|&reply| order.at_most_for(player, reply, node)) {
            // If the reply is a number its own option is left out, rightly: it would be dominated.
            Some(reply) => (_, candidates) = (kept.remove(sound), order.options(reply, player)),
            None => sound += 1,
        }
    }
}
