//! What a player gets with no search, by answering each move with its partner.

use crate::Player;
use crate::games::go::state::State;
use crate::rules::board::Bits;
use smallvec::SmallVec;

pub(super) struct Holding<B> {
    /// How many points will be the player's.
    pub(super) owned: u32,
    /// At how many others a stone would be. The player gets one of each two.
    pub(super) footholds: u32,
    pub(super) zone: B,
}

impl<B: Bits> Holding<B> {
    #[inline(always)]
    pub(super) fn of(state: &State<B>, player: Player) -> Holding<B> {
        let (stones, empty) = (&state.stones[player], state.empty());
        let mut footholds = state.walls[player].and(&empty);
        // A chain with two footholds of its own among its liberties cannot be cut off.
        let (mut owned, mut links, mut untried) = (B::default(), B::default(), stones.clone());
        let mut pairs = SmallVec::<[B; 4]>::new();
        while let Some(stone) = untried.and(&state.beside(&footholds.without(&links))).first() {
            let chain = state.connected(stones, B::single(stone));
            let liberties = state.beside(&chain).and(&empty);
            let pair = B::of(liberties.and(&footholds).without(&links).members().take(2));
            untried = untried.without(&chain);
            if pair.count() == 2 {
                (owned, links, footholds) =
                    (owned.or(&chain), links.or(&pair), footholds.or(&liberties));
                untried = stones.without(&owned);
                pairs.push(pair);
            }
        }
        if !owned.is_empty() {
            owned = owned.or(&territory_behind(state, player, &owned, &links));
        }
        let zone = owned.or(&footholds);
        // Where one point of a pair is counted already, the opponent gets the other for nothing.
        for pair in pairs.iter().filter(|pair| !pair.and(&owned).is_empty()) {
            footholds = footholds.without(pair);
        }
        Holding { owned: owned.count(), footholds: footholds.without(&owned).count(), zone }
    }
}

/// The territory that would be safe if these chains were immortal.
#[inline(always)]
fn territory_behind<B: Bits>(state: &State<B>, player: Player, chains: &B, links: &B) -> B {
    let (rest, mut safe) = (state.area.without(chains), B::default());
    let mut inside =
        state.part(&rest.without(&state.connected(&rest, state.walls[!player].and(&rest))));
    inside.walls[player] = inside.walls[player].or(&inside.beside(chains));
    inside.split(|territory| {
        if territory.is_safe_without(player, links) {
            safe = safe.or(&territory.area);
        }
    });
    safe
}
