//! From a component to its records: nodes that unroll to the same tree become one.

use super::store::{Part, Side, has_cycle, record};
use crate::graph::{Link, Target};
use crate::{Game, Pair, Player, budget};
use rustc_hash::FxHashMap;

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort();
    items.dedup();
    items
}

/// The sides of a component's nodes. If they are stoppers, they must have no dominated or reversible option.
pub(super) fn intern(component: &Part) -> Vec<Side> {
    // The nodes may be copies of a cycle that they lead to.
    let exits = component.targets().iter().filter_map(|link| link.exit());
    let cycles = exits.filter(|exit| exit.is_on_cycle()).map(|exit| exit.component().0);
    if !has_cycle(component) {
        return vec![lone(component, cycles.flatten())];
    }
    let known = sorted(cycles.flatten());
    let (own, kinds) = (component.len() as usize, kinds(&opened(component, &known)));
    if kinds[own..].contains(&kinds[0]) {
        let side_of: FxHashMap<_, _> = kinds[own..].iter().zip(known).collect();
        return kinds[..own].iter().map(|kind| side_of[kind]).collect();
    }
    let kind = |node: u32| kinds[node as usize];
    let mut models = Vec::from_iter(0..component.len());
    models.sort_by_key(|&node| kind(node));
    models.dedup_by_key(|node| kind(*node));
    let place = |node| models.partition_point(|&model| kind(model) < kind(node)) as u32;
    let first = record(Part::from_fn(models.len() as u32, |i, p| {
        renumbered(component.moves(models[i as usize], p), place)
    }));
    (0..component.len()).map(|node| Side::Cyclic(first + place(node))).collect()
}

fn renumbered(links: &[Link<Side>], number: impl Fn(u32) -> u32) -> Vec<Link<Side>> {
    sorted(links.iter().map(|&link| link.node().map_or(link, |node| Link::Inner(number(node)))))
}

/// The side of a node that is on no cycle, though it may be a copy of one of `others`.
fn lone(node: &Part, mut others: impl Iterator<Item = Side>) -> Side {
    let exits = |p| node.moves(0, p).iter().filter_map(|link| link.exit());
    if Player::BOTH.into_iter().flat_map(exits).all(|exit| exit.as_short().is_some()) {
        return Side::Short(Game::from_options(|p| exits(p).filter_map(Side::as_short)));
    }
    let options = Pair::from_fn(|p| sorted(exits(p)));
    let has_them = |other: &Side| {
        Player::BOTH.into_iter().all(|p| {
            other.live_moves(p).count() == options[p].len()
                && other.live_moves(p).all(|option| options[p].contains(&option))
        })
    };
    others.find(has_them).unwrap_or_else(|| {
        Side::Cyclic(record(Part::from_fn(1, |_, p| options[p].iter().copied().map(Link::Outer))))
    })
}

/// The part with `sides` as further nodes, in their order.
pub(super) fn opened(part: &Part, sides: &[Side]) -> Part {
    let nodes: FxHashMap<Side, u32> = sides.iter().copied().zip(part.len()..).collect();
    let link = |side: Side| nodes.get(&side).map_or(Link::Outer(side), |&node| Link::Inner(node));
    let mut whole = part.map(|&own| if let Link::Outer(side) = own { link(side) } else { own });
    for side in sides {
        Player::BOTH.into_iter().for_each(|p| whole.push(side.live_moves(p).map(link)));
    }
    whole
}

/// A number for each node, the same for those that unroll to the same tree. Their order does not depend on
/// how the nodes are numbered.
fn kinds(part: &Part) -> Vec<u32> {
    let (mut kinds, mut count) = (vec![0; part.len() as usize], 1);
    loop {
        budget::spend(part.size());
        let kind = |node: u32| kinds[node as usize];
        let look = |node| (kind(node), Pair::from_fn(|p| renumbered(part.moves(node, p), kind)));
        let looks: Vec<_> = (0..part.len()).map(look).collect();
        let distinct = sorted(looks.iter());
        if distinct.len() == count {
            return kinds;
        }
        count = distinct.len();
        let rank = |look| distinct.partition_point(|&other| other < look) as u32;
        kinds = looks.iter().map(rank).collect();
    }
}
