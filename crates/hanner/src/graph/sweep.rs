//! Who wins, from the ends of play backwards.

use super::{Graph, filled, state, turn};
use crate::{Player, budget};
use std::cmp::Ordering;

/// How a state ends: after how many moves if the winner hurries and the loser delays, or never.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fate(u32);

impl Fate {
    const DRAW: Fate = Fate(u32::MAX);

    pub(crate) fn remoteness(self) -> Option<u32> {
        (self != Fate::DRAW).then_some(self.0)
    }

    pub(crate) fn winner(self, mover: Player) -> Option<Player> {
        self.remoteness().map(|moves| if moves % 2 == 1 { mover } else { !mover })
    }
}

impl Graph {
    /// Adds to the fates of the first states those of all others. No move leads from the first to the others.
    pub(crate) fn sweep(&self, fates: &mut Vec<Fate>) {
        let (first, old) = (fates.len() as u32 / 2, fates.len());
        if first == self.len() {
            return;
        }
        let sources = self.reversed(first, &Player::BOTH);
        // For each new state, the moves that are not known to lose. It is 0 once the state is decided.
        let mut open = filled(0_u32, state(self.len(), Player::Left) - old);
        let mut found = filled(Fate::DRAW, open.len());
        budget::reserve::<u32>(open.len());
        let (mut queue, mut exits) = (Vec::with_capacity(open.len()), Vec::new());
        for (own, open) in (0..).zip(&mut open) {
            let (node, mover) = turn(own);
            let moves = self.moves(first + node, mover);
            *open = moves.len() as u32;
            if moves.is_empty() {
                found[own as usize] = Fate(0);
                queue.push(own);
            }
            for &to in moves.iter().filter(|&&to| to < first) {
                exits.extend(fates[state(to, !mover)].remoteness().map(|moves| (moves, own)));
            }
        }
        exits.sort_unstable();
        // Both lists rise in remoteness, and are taken in step.
        let (mut exits, mut next) = (&exits[..], 0);
        loop {
            budget::tick();
            let waiting = queue.get(next).map(|&own: &u32| (found[own as usize].0, own));
            let order = match (waiting, exits.first()) {
                (None, None) => break,
                (Some(inner), Some(exit)) => inner.cmp(exit),
                (Some(_), None) => Ordering::Less,
                (None, Some(_)) => Ordering::Greater,
            };
            let (remoteness, nodes, mover, exit_node);
            if let (Some((moves, own)), Ordering::Less) = (waiting, order) {
                let (node, next_mover) = turn(own);
                (remoteness, mover) = (moves, !next_mover);
                nodes = sources.moves(node, mover);
                next += 1;
            } else {
                (remoteness, (exit_node, mover)) = (exits[0].0, turn(exits[0].1));
                nodes = std::slice::from_ref(&exit_node);
                exits = &exits[1..];
            }
            for own in nodes.iter().map(|&node| state(node, mover)) {
                let is_decided = open[own] == 1 || open[own] > 1 && remoteness % 2 == 0;
                open[own] = if is_decided { 0 } else { open[own].saturating_sub(1) };
                if is_decided {
                    found[own] = Fate(remoteness + 1);
                    queue.push(own as u32);
                }
            }
        }
        fates.append(&mut found);
    }
}
