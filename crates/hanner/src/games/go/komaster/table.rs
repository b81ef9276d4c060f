//! What each player is proved to get in each state that the search has met.
//!
//! Every bound is a lower one, in its player's own view; the opponent's are the upper ones.

use super::holding::Holding;
use super::stage::Stage;
use crate::games::go::Scoring;
use crate::rules::board::Bits;
use crate::table::hash_of;
use crate::thermograph::{Store, WallId};
use crate::{Pair, Player, budget};
use hashbrown::HashTable;
use rustc_hash::FxHashMap;

/// A wall that a player gets at least, and the zone that this rests on.
#[derive(Clone)]
pub(super) struct Proof<B> {
    pub(super) wall: WallId,
    pub(super) zone: B,
}

/// The scores that one player is sure of.
#[derive(Clone)]
pub(super) struct Sure<B> {
    /// By moving now, and if the opponent moves now: the two scaffolds.
    pub(super) moving: Proof<B>,
    pub(super) answering: Proof<B>,
    /// With the choice to move, and if the opponent has it: the two walls.
    pub(super) first: WallId,
    pub(super) second: WallId,
    /// Whether these count on the score as it stands, should nobody move. That takes in every point.
    pub(super) counts_score: bool,
}

impl<B: Bits> Sure<B> {
    /// The wall if `is_first`, or else the opponent's, with its zone.
    #[inline]
    pub(super) fn wall(&self, is_first: bool, area: &B) -> Proof<B> {
        let wall = if is_first { self.first } else { self.second };
        let zone = if is_first && wall == self.moving.wall {
            self.moving.zone.clone()
        } else if self.counts_score {
            area.clone()
        } else {
            self.moving.zone.or(&self.answering.zone)
        };
        Proof { wall, zone }
    }
}

pub(super) struct Node<B> {
    pub(super) stage: Stage<B>,
    pub(super) sure: Pair<Sure<B>>,
    /// The effort that each player's last question had come to when it was put off.
    pub(super) effort: Pair<u32>,
    /// The point of each player's last good move.
    pub(super) best: Pair<Option<u16>>,
    /// How many questions about it are open.
    pub(super) visits: u8,
}

pub(super) struct Table<B> {
    pub(super) store: Store,
    pub(super) nodes: Vec<Node<B>>,
    index: HashTable<u32>,
    /// The walls of [`Table::at_sight`], by the points in play, those owned, and the footholds.
    at_sight: FxHashMap<[u32; 3], [WallId; 4]>,
    scoring: Scoring,
}

impl<B: Bits> Table<B> {
    pub(super) fn new(scoring: Scoring) -> Table<B> {
        let (store, index) = (Store::new(), HashTable::new());
        Table { store, nodes: Vec::new(), index, at_sight: FxHashMap::default(), scoring }
    }

    #[inline(always)]
    pub(super) fn find(&self, stage: &Stage<B>) -> Option<usize> {
        let found = self.index.find(hash_of(stage), |&i| self.nodes[i as usize].stage == *stage);
        found.map(|&i| i as usize)
    }

    /// What the other player is sure of when `mover` has the turn, and what the mover is.
    #[inline(always)]
    pub(super) fn walls(&mut self, stage: &Stage<B>, mover: Player) -> [Proof<B>; 2] {
        let area = &stage.state.area;
        match self.find(stage).map(|node| &self.nodes[node].sure) {
            Some(sure) => [sure[!mover].wall(false, area), sure[mover].wall(true, area)],
            None => [
                self.at_sight(stage, !mover).wall(false, area),
                self.at_sight(stage, mover).wall(true, area),
            ],
        }
    }

    pub(super) fn node(&mut self, stage: &Stage<B>) -> usize {
        if let Some(node) = self.find(stage) {
            return node;
        }
        if self.nodes.len() == self.nodes.capacity() {
            budget::reserve::<Node<B>>(self.nodes.len());
        }
        let (node, sure) = (self.nodes.len(), Pair::from_fn(|p| self.at_sight(stage, p)));
        let (effort, best) = (Pair([0; 2]), Pair([None; 2]));
        self.nodes.push(Node { stage: stage.clone(), sure, effort, best, visits: 0 });
        let number = u32::try_from(node).expect("a search is stopped long before");
        self.index
            .insert_unique(hash_of(stage), number, |&i| hash_of(&self.nodes[i as usize].stage));
        node
    }

    /// What `player` gets with no search.
    #[inline(always)]
    fn at_sight(&mut self, stage: &Stage<B>, player: Player) -> Sure<B> {
        let Holding { owned, footholds, zone } = Holding::of(&stage.state, player);
        let key = [stage.size(), owned, footholds + u32::from(stage.has_dame)];
        let known = self.at_sight.get(&key).copied();
        let [moving, answering, first, second] = known.unwrap_or_else(|| self.sight(key));
        let mut sure = Sure {
            moving: Proof { wall: moving, zone: zone.clone() },
            answering: Proof { wall: answering, zone },
            first,
            second,
            counts_score: false,
        };
        if stage.banned.is_some() {
            self.raise_walls(&mut sure, stage, player);
        }
        sure
    }

    #[cold]
    fn sight(&mut self, key: [u32; 3]) -> [WallId; 4] {
        let [size, owned, footholds] = key.map(i64::from);
        let floor = 2 * owned - size;
        let moving = if owned + footholds == 0 {
            WallId::LOWEST
        } else {
            self.store.straight(floor + 2 * (footholds - footholds / 2), -1)
        };
        let answered = self.store.straight(floor + 2 * (footholds / 2), 0);
        let ignored = self.store.straight(-size, 1);
        let answering = self.store.max(answered, ignored);
        let [first, second] = self.store.around_mast(-size as i32, [moving, answering]);
        self.at_sight.insert(key, [moving, answering, first, second]);
        [moving, answering, first, second]
    }

    /// What `player` has if both pass.
    pub(super) fn score(&self, stage: &Stage<B>, player: Player) -> i32 {
        let eyes = if self.scoring == Scoring::Area { stage.state.surrounded() } else { 0 };
        player.sign((stage.state.lead() + eyes) as i32)
    }

    /// Works the walls out from the scaffolds. After the master's ko capture there is no mast: if
    /// the opponent plays elsewhere, the master moves again.
    fn raise_walls(&mut self, sure: &mut Sure<B>, stage: &Stage<B>, player: Player) {
        let (moving, answering) = (sure.moving.wall, sure.answering.wall);
        if stage.banned.is_some() {
            sure.first = self.store.max(moving, answering);
            sure.second = self.store.min(moving, answering);
            sure.counts_score = true;
            return;
        }
        let score =
            if sure.counts_score { self.score(stage, player) } else { -(stage.size() as i32) };
        [sure.first, sure.second] = self.store.around_mast(score, [moving, answering]);
    }

    fn change(&mut self, node: usize, player: Player, change: impl FnOnce(&mut Sure<B>)) {
        let (stage, mut sure) =
            (self.nodes[node].stage.clone(), self.nodes[node].sure[player].clone());
        change(&mut sure);
        self.raise_walls(&mut sure, &stage, player);
        self.nodes[node].sure[player] = sure;
    }

    /// Adds a bound for `prover` on the scaffold of `mover`.
    pub(super) fn prove(&mut self, node: usize, mover: Player, prover: Player, proof: Proof<B>) {
        let sure = &self.nodes[node].sure[prover];
        let old = if mover == prover { sure.moving.clone() } else { sure.answering.clone() };
        let wall = self.store.max(old.wall, proof.wall);
        if wall == old.wall {
            return;
        }
        let new =
            if wall == proof.wall { proof } else { Proof { wall, zone: old.zone.or(&proof.zone) } };
        self.change(node, prover, |sure| {
            *(if mover == prover { &mut sure.moving } else { &mut sure.answering }) = new;
        });
    }

    /// Lets `player` count on the score as it stands.
    pub(super) fn count_score(&mut self, node: usize, player: Player) {
        self.change(node, player, |sure| sure.counts_score = true);
    }
}
