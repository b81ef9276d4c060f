//! From options to the canonical form.

use super::order::{Order, Unfinished, replies};
use super::{Game, Options, nus, stops, store};
use crate::{Pair, Player, budget};
use smallvec::SmallVec;

/// The value of the form with these options.
pub(super) fn from_options(options: &Pair<Options>) -> Game {
    if let Some(size) = least_missing_nimber(&options[Player::Left])
        && least_missing_nimber(&options[Player::Right]) == Some(size)
    {
        return Game::nimber(size);
    }
    build(options, |order, p| undominated(order, p, &options[p]))
}

/// The mex, if all options are nimbers. Where both sides have the same, the larger ones reverse out.
#[inline]
fn least_missing_nimber(options: &[Game]) -> Option<u64> {
    let are_nimbers = options.iter().all(|option| option.as_nimber().is_some());
    are_nimbers.then(|| mex(options.len(), options.iter().filter_map(|option| option.as_nimber())))
}

/// The least number that is none of these, of which there are `count`.
pub fn mex(count: usize, numbers: impl Iterator<Item = u64>) -> u64 {
    let mut is_there: SmallVec<[bool; 128]> = smallvec::smallvec![false; count + 1];
    let is_there = &mut is_there[..];
    numbers.for_each(|n| is_there[n.min(count as u64) as usize] = true);
    is_there[..count].iter().take_while(|&&is_there| is_there).count() as u64
}

/// The value of a form, given a way to drop each player's dominated options.
#[inline]
pub(super) fn build(
    options: &Pair<Options>,
    undominated: impl Fn(&mut Order, Player) -> Options,
) -> Game {
    let keys = stops::keys_of_form(options);
    if let Some(number) = stops::number_of_form(options, keys) {
        return number;
    }
    let mut kept = Order::with(|order| {
        let mut kept = Pair::from_fn(|p| undominated(order, p));
        // A nimber's options are all sound, and slow to check one by one.
        if !(kept[Player::Left].len() > 2 && nus::recognise(&kept).is_some()) {
            order.start_form();
            for p in Player::BOTH {
                bypass_reversible(order, p, &mut kept, keys);
            }
        }
        kept
    });
    nus::recognise(&kept).unwrap_or_else(|| store::intern_form(&mut kept, keys))
}

/// The options that no other beats for `player`, each once.
pub(super) fn undominated(order: &mut Order, player: Player, options: &[Game]) -> Options {
    let mut kept = Options::new();
    if options.len() > 16 && options.iter().all(|option| option.as_nimber().is_some()) {
        kept.extend_from_slice(options);
        kept.sort_unstable_by_key(|game| game.id());
        kept.dedup();
        return kept;
    }
    for &option in options {
        budget::spend(kept.len());
        admit(order, player, &mut kept, option, &mut 0);
    }
    kept
}

/// Adds `option` at the end of `kept` unless it is dominated, and drops what it dominates.
/// `mark` is a place in `kept`, and moves with the options around it.
#[inline]
fn admit(order: &mut Order, player: Player, kept: &mut Options, option: Game, mark: &mut usize) {
    if kept.iter().any(|&other| order.at_most_for(player, option, other)) {
        return;
    }
    for i in (0..kept.len()).rev() {
        if order.at_most_for(player, kept[i], option) {
            kept.remove(i);
            *mark -= usize::from(i < *mark);
        }
    }
    kept.push(option);
}

/// Whether an option is reversible depends only on its value and the form's, and neither changes.
/// So each option is examined once.
fn bypass_reversible(
    order: &mut Order,
    player: Player,
    options: &mut Pair<Options>,
    keys: Pair<i32>,
) {
    let mut sound = 0;
    while let Some(option) = options[player].get(sound) {
        let form = Unfinished { options: Pair::from_fn(|p| options[p].as_slice()), keys };
        let replies = replies(*option, player, &form);
        let Some(reply) = replies.iter().find(|&&x| order.at_most_form(player, x, &form, 0)) else {
            sound += 1;
            continue;
        };
        options[player].remove(sound);
        // If the reply is a number its own option is left out, rightly: it would be dominated.
        for &replacement in reply.node().options(player) {
            budget::spend(options[player].len());
            admit(order, player, &mut options[player], replacement, &mut sound);
        }
    }
}
