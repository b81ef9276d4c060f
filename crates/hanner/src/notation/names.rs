//! Values that have a name of their own: number-up-stars, tinies, and powers of up.

use super::Style;
use crate::{Game, Number, Player};

/// The name of `game` in `style`, if it has one.
pub(super) fn name(game: Game, style: Style) -> Option<String> {
    if let Some(x) = game.as_number() {
        return Some(style.number(x));
    }
    if style == Style::Plain {
        return game.as_nimber().map(|n| style.nimber(n));
    }
    if let Some(nus) = game.as_number_up_star() {
        return Some(prefix(&nus.number, style) + &style.ups(nus.ups) + &style.nimber(nus.nimber));
    }
    if game.is_hot() {
        return None;
    }
    let x = game.stop(Player::Left);
    let base = Game::dyadic(&x);
    let named = |p| tiny(game, p, base, style).or_else(|| uptimal(game, p, base, style));
    Player::BOTH.into_iter().find_map(named).map(|name| prefix(&x, style) + &name)
}

pub(super) fn prefix(x: &Number, style: Style) -> String {
    if x.is_zero() { String::new() } else { style.number(x) }
}

fn only_move(game: Game, player: Player) -> Option<Game> {
    // A large nimber is not worth unfolding to learn that it has many options.
    if game.as_number_up_star().is_some() {
        return None;
    }
    <[Game; 1]>::try_from(game.moves(player).as_slice()).ok().map(|[option]| option)
}

/// `base + Tiny(size)` is `{base || base | base - size}`, and Miny is its mirror.
fn tiny(game: Game, favoured: Player, base: Game, style: Style) -> Option<String> {
    let threat = only_move(game, !favoured)?;
    if only_move(game, favoured)? != base || only_move(threat, favoured)? != base {
        return None;
    }
    let end = only_move(threat, !favoured).filter(|end| end.as_number_up_star().is_some())?;
    let size = favoured.sign(base - end);
    if !size.stop(Player::Right).is_positive() {
        return None;
    }
    Some(style.tiny(favoured, &name(size, style)?, base == Game::zero()))
}

/// `^[n]` and `^<n>`, each with or without a star.
fn uptimal(game: Game, favoured: Player, base: Game, style: Style) -> Option<String> {
    let reply = only_move(game, !favoured)?;
    let own = game.moves(favoured);
    [false, true].into_iter().find_map(|starred| {
        let star = style.nimber(starred.into());
        if let n @ 1.. = game.up_sum_length(favoured, base, starred) {
            return Some(style.power(favoured, &n.to_string(), true) + &star);
        }
        let wanted = &[base, base + Game::star()][..=usize::from(starred)];
        let fits = own.len() == wanted.len() && wanted.iter().all(|option| own.contains(option));
        let shorter = reply.up_sum_length(!favoured, base, !starred);
        if !fits || shorter == 0 {
            return None;
        }
        Some(style.power(favoured, &(shorter + 1).to_string(), false) + &star)
    })
}
