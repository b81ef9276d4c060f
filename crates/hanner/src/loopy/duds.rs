//! The nodes that equal `dud`, in linear time. What lies below them need not be valued.
//!
//! A side is `on` just if Left, moving second, always has a move though Right may pass. Where pieces move to
//! and fro, most positions have that on both sides.

use crate::graph::{Graph, filled};
use crate::{Pair, Player, budget};

/// Some or all of the duds from the node `first` on. `is_dud` tells those before it, and `is_plain` whether a
/// later node has its real moves.
pub(super) fn duds(
    graph: &Graph,
    first: u32,
    is_dud: impl Fn(u32) -> bool,
    is_plain: impl Fn(u32) -> bool,
) -> Vec<u32> {
    let (sources, nodes) = (graph.reversed(first, &Player::BOTH), first..graph.len());
    let may_last = |&&to: &&u32| to >= first || is_dud(to);
    let lasts = Pair::from_fn(|p| {
        // For each node: the player's moves that may last, and whether the player lasts moving second.
        let count = |node| {
            graph.moves(node, p).iter().filter(may_last).count() * usize::from(is_plain(node))
        };
        let (mut moves, mut lasts) =
            (Vec::from_iter(nodes.clone().map(count)), filled(true, nodes.len()));
        let is_lost = |node: &u32| {
            moves[(node - first) as usize] == 0
                || !graph.moves(*node, !p).iter().all(|to| may_last(&to))
        };
        let mut lost = Vec::from_iter(nodes.clone().filter(is_lost).map(|node| node - first));
        for stuck in (0..).zip(&moves).filter(|own| *own.1 == 0) {
            lost.extend(sources.moves(stuck.0, !p));
        }
        while let Some(node) = lost.pop() {
            budget::tick();
            if !std::mem::take(&mut lasts[node as usize]) {
                continue;
            }
            for &source in sources.moves(node, p) {
                let left = &mut moves[source as usize];
                if *left == 1 {
                    lost.extend(sources.moves(source, !p).iter().chain([&source]));
                }
                *left = left.saturating_sub(1);
            }
        }
        lasts
    });
    nodes.filter(|node| lasts.iter().all(|own| own[(node - first) as usize])).collect()
}
