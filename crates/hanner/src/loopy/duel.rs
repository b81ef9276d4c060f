//! The difference of two graphs that need not be stoppers, played out state by state.
//!
//! Left must always have a move. Beyond that, one of the two graphs is *suspect*: if play in it never ends, some
//! event must come up again and again. That is a parity game with three ranks.

use super::order::Order;
use super::store::{Part, Side};
use crate::graph::{Arena, Link, Numbering, Rank};
use crate::{Pair, Player};

type Node = Link<Side>;

/// What must come up again and again if the moves in the suspect graph do.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Demand {
    Nothing,
    /// A move in the other graph. This is the order of sides.
    MovesElsewhere,
    /// Two moves in a row by one player, within the suspect graph. Left can then keep its alternating runs
    /// below some length, so it may be cut down to a stopper.
    BrokenRuns,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    /// G and H of `G - H`.
    nodes: Pair<Node>,
    mover: Player,
    /// Who made the last move in the suspect graph, where that matters.
    last: Option<Player>,
}

pub(super) struct Duel<'a> {
    /// The graph of the inner nodes.
    pub(super) part: &'a Part,
    /// For whom endless play in a graph counts.
    pub(super) favoured: Player,
    pub(super) demand: Demand,
}

impl Duel<'_> {
    /// Whether Left wins each difference `G - H` when `first` starts.
    pub(super) fn left_wins(&self, differences: &[Pair<Node>], first: Player) -> Vec<bool> {
        let start = |&nodes| State { nodes, mover: first, last: None };
        let (mut states, mut arena) = (Numbering::of([]), Arena::default());
        let starts: Vec<u32> = differences.iter().map(|own| states.number(start(own))).collect();
        while let Some(state) = states.get(arena.len()) {
            if let Some(loser) = loser_among_stoppers(state) {
                arena.push(loser, &[]);
                continue;
            }
            let moves = self.moves(state).into_iter().map(|(to, rank)| (states.number(to), rank));
            arena.push(state.mover, &Vec::from_iter(moves));
        }
        let wins = arena.solved();
        starts.into_iter().map(|start| wins[start as usize]).collect()
    }

    fn moves(&self, state: State) -> Vec<(State, Rank)> {
        let mut moves = Vec::new();
        for place in Player::BOTH {
            let role = if place == Player::Left { state.mover } else { !state.mover };
            let options: Vec<Node> = match (state.nodes[place], state.nodes[!place]) {
                (Link::Inner(node), _) => self.part.moves(node, role).to_vec(),
                // An inner node may turn out to be a number, and only then does a move in one matter.
                (Link::Outer(side), Link::Inner(_)) if side.is_number() => {
                    side.options(role).into_iter().map(Link::Outer).collect()
                }
                (Link::Outer(side), _) => side.live_moves(role).map(Link::Outer).collect(),
            };
            let is_suspect = place != self.favoured;
            let (rank, last) = match self.demand {
                Demand::MovesElsewhere if is_suspect => (Rank::Suspect, None),
                Demand::MovesElsewhere => (Rank::Demanded, None),
                Demand::BrokenRuns if is_suspect && state.last == Some(role) => {
                    (Rank::Demanded, state.last)
                }
                Demand::BrokenRuns if is_suspect => (Rank::Suspect, Some(role)),
                Demand::BrokenRuns | Demand::Nothing => (Rank::Idle, state.last),
            };
            for option in options {
                let nodes = Pair::with(place, option, state.nodes[!place]);
                moves.push((State { nodes, mover: !state.mover, last }, rank));
            }
        }
        moves
    }
}

/// Between stoppers every demand is met by survival.
fn loser_among_stoppers(State { nodes, mover, .. }: State) -> Option<Player> {
    let [Link::Outer(g), Link::Outer(h)] = nodes.0 else { return None };
    let is_won = (g.is_stopper() && h.is_stopper()).then(|| survives(g, h, mover))?;
    Some(if is_won { Player::Right } else { Player::Left })
}

/// Whether Left always has a move in the difference of two stoppers.
pub(super) fn survives(g: Side, h: Side, first: Player) -> bool {
    Order::with(&Part::default(), &[], |order| {
        let [g, h] = [g, h].map(|side| order.id(Link::Outer(side)));
        match first {
            Player::Left => order.survives_first(g, h),
            Player::Right => order.at_most_for(Player::Left, h, g),
        }
    })
}
