//! Dominated and reversible options, in stoppers that lead to each other.

use super::order::{Id, Options, Order};
use super::store::{Part, has_cycle};
use crate::graph::Link;
use crate::normal::Border;
use crate::{Pair, Player, budget};
use smallvec::SmallVec;

/// The same values without such options. The nodes have these borders, and are no numbers.
pub(super) fn simplified(component: &Part, borders: &[Pair<Border>]) -> Part {
    Order::with(component, borders, |order| {
        // An option may become reversible when its own options change.
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (node, p) in (0..component.len()).rev().flat_map(|n| Player::BOTH.map(|p| (n, p))) {
                let options = sound_options(order, Id::of_node(node), p);
                has_changed |= options[..] != *order.options(Id::of_node(node), p);
                order.set_options(node, p, options);
            }
            has_changed &= has_cycle(component);
        }
        Part::from_fn(component.len(), |node, p| {
            let options = Options::from_slice(order.options(Id::of_node(node), p));
            SmallVec::<[_; 4]>::from_iter(options.into_iter().map(|id| order.link(id)))
        })
    })
}

fn sound_options(order: &mut Order, node: Id, player: Player) -> Options {
    let (mut kept, mut sound) = (Options::new(), 0);
    let mut candidates = Options::from_slice(order.options(node, player));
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
        let replies: Options = match order.link(option).exit().filter(|side| side.is_number()) {
            Some(number) => {
                number.options(!player).iter().map(|&x| order.id(Link::Outer(x))).collect()
            }
            None => Options::from_slice(order.options(option, !player)),
        };
        let Some(reply) = replies.into_iter().find(|&reply| order.at_most_for(player, reply, node))
        else {
            sound += 1;
            continue;
        };
        kept.remove(sound);
        // If the reply is a number its own option is left out, rightly: it would be dominated.
        candidates.extend_from_slice(order.options(reply, player));
    }
}
