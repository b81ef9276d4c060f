//! Which moves in a large Nim heap matter beside another game.
//!
//! In `G + *n`, the move to `*(n ^ m)` is dominated if `G + *m` is at most an option of `G`. The game
//! `S = {0, ..., *r | 0, ..., *(r - 1)}` is at least every `*m` from `*r` on, so one comparison with
//! `G + S` rules out all but `r` moves. Beside most hot games it succeeds with a small `r`.

use super::{Game, NumberUpStar, Options};
use crate::Player;
use crate::table::remembered;

/// A smaller heap has too few moves for the comparison to pay.
const LARGE: u64 = 16;

/// If `game` is a number plus a large nimber: some of its options, such that in a sum with the form
/// `other`, a move in `other` dominates each of the rest.
#[inline]
pub(super) fn moves_beside(game: Game, other: Game, player: Player) -> Option<Options> {
    let heap = game.as_number_up_star().filter(|nus| nus.ups == 0 && nus.nimber >= LARGE)?;
    few_moves(heap, other, player)
}

#[cold]
fn few_moves(heap: &NumberUpStar, other: Game, player: Player) -> Option<Options> {
    let remote = other.largest_nimber().checked_add(1).and_then(u64::checked_next_power_of_two);
    let mut reaches = [1].into_iter().chain(remote).filter(|&reach| reach < heap.nimber);
    let reach = reaches.find(|&reach| outweighs_stars(other, player, reach))?;
    let smaller = (1..reach).map(|change| heap.nimber ^ change).filter(|&size| size < heap.nimber);
    Some(smaller.map(|size| heap.with(0, size)).collect())
}

/// Whether some move in `game` is proved to gain `player` at least each nimber from `*reach` on.
fn outweighs_stars(game: Game, player: Player, reach: u64) -> bool {
    #[derive(Default)]
    struct Outweighing;
    remembered(Outweighing, (game, player, reach), || {
        let options = Game::nimber(reach + 1).node().options(player);
        let own = options.iter().copied();
        let above =
            Game::from_options(|p| own.clone().take(options.len() - usize::from(p != player)));
        let sum = game + above;
        game.node().options(player).iter().any(|&option| sum.is_at_most_for(player, option))
    })
}
