//! Guaranteed games, after Larsson, Neto, Nowakowski and Santos.

use super::reduce::{prefers, reduce, reversing};
use super::{Form, Side};
use crate::table::{Op, cached};
use crate::{Number, Pair, Player};

/// Why `g >= h` fails.
enum Failure {
    /// When this player starts and the other may pass, `g` scores less than `h`.
    Stop(Player),
    /// This player has an option, Left in `h` or Right in `g`, that the other game cannot match.
    Option(Player, Form),
}

/// The comparisons of which one must hold, for an option of Left in `h` or of Right in `g` to be
/// matched: by a move of the same player in the other game, or by a reply.
fn matches(g: Form, h: Form, player: Player, option: Form) -> [Vec<(Form, Form)>; 2] {
    let other = if player == Player::Left { g } else { h };
    let moves = other.moves(player).map(|x| player.orient(x, option));
    [moves.collect(), option.moves(!player).map(|reply| player.orient(other, reply)).collect()]
}

/// The first failure, with options tried in the order of `side`.
fn failure(g: Form, h: Form, side: fn(Form, Player) -> Side) -> Option<Failure> {
    let stop = Player::BOTH.into_iter().find(|&p| g.pass_stop(p, !p) < h.pass_stop(p, !p));
    let unmatched = |p: Player| {
        let is_matched =
            |option: Form| matches(g, h, p, option).iter().flatten().any(|&(a, b)| at_least(a, b));
        side(if p == Player::Left { h } else { g }, p)
            .options()
            .iter()
            .find(|&&option| !is_matched(option))
            .map(|&option| Failure::Option(p, option))
    };
    stop.map(Failure::Stop).or_else(|| Player::BOTH.into_iter().find_map(unmatched))
}

pub(super) fn at_least(g: Form, h: Form) -> bool {
    if g == h || Player::BOTH.iter().any(|&p| g.score(p) < h.score(p)) {
        return g == h;
    }
    let (g, h) = (g.plus(&-h.constant()), h.centred());
    cached::<u32>(Op::GuaranteedOrder, g.0, h.0, || failure(g, h, Form::raw_side).is_none().into())
        != 0
}

/// For `g >= h` false, an X for which `g + X` scores below 0 and `h + X` does not, when `starter` starts.
pub(super) fn witness(g: Form, h: Form, starter: Player) -> Form {
    let op = if starter == Player::Left { Op::LeftWitness } else { Op::RightWitness };
    Form(cached(op, g.0, h.0, || {
        let atoms =
            [g, h].into_iter().flat_map(|form| Player::BOTH.map(|p| form.best_atom(p).abs()));
        let bound = atoms.max().unwrap_or_default().floor() + Number::ONE;
        // A move that decides the game for whoever gets to make it, or against.
        let threat = |p: Player| Form::number(p.sign(bound.clone()));
        let (shown_by, shown) = match failure(g, h, Form::side).expect("the comparison fails") {
            Failure::Stop(p) => {
                let stock = Form::waiting_moves(!p, g.depth().max(h.depth()));
                (p, stock.plus(&-h.pass_stop(p, !p)))
            }
            Failure::Option(p, option) => {
                let [moves, replies] = matches(g, h, p, option);
                let refuted = Pair::with(p, replies, moves);
                let side = |q: Player| {
                    Side::Options(
                        refuted[q]
                            .iter()
                            .map(|&(a, b)| witness(a, b, !q))
                            .chain([threat(!q)])
                            .collect(),
                    )
                };
                (p, Form::build(side))
            }
        };
        if shown_by == starter {
            return shown.0;
        }
        Form::build(|p| Side::Options(vec![if p == starter { shown } else { threat(p) }])).0
    }))
}

pub(super) fn canonical(g: Form) -> Form {
    g.on_shape(Op::GuaranteedCanonical, 0, |g| {
        let mut sides = Pair::from_fn(|p| g.raw_side(p).map(Number::clone, canonical));
        let g = Form::build(|p| sides[p].clone());
        for p in Player::BOTH {
            if let Side::Options(options) = &mut sides[p] {
                *options = reduce(at_least, p, g, std::mem::take(options));
            }
        }
        // A step on one side may allow another on the other.
        while Player::BOTH.into_iter().any(|p| reverse_through_atom(g, p, &mut sides)) {}
        Form::build(|p| sides[p].clone())
    })
}

/// Simplifies one option that reverses through a position where `player` is stuck, if there is one.
fn reverse_through_atom(g: Form, player: Player, sides: &mut Pair<Side>) -> bool {
    let options = sides[player].options().to_vec();
    for &option in &options {
        let Some(atom) =
            reversing(at_least, player, g, option).find_map(|reply| reply.atom(player))
        else {
            continue;
        };
        let mut others: Vec<Form> =
            options.iter().copied().filter(|&other| other != option).collect();
        if others
            .iter()
            .any(|other| other.pass_stop(!player, !player) == g.pass_stop(player, !player))
        {
            sides[player] = Side::Options(others);
            return true;
        }
        let stuck = Pair::with(player, Side::Atom(atom.clone()), sides[!player].clone());
        if others.is_empty() && Form::build(|p| stuck[p].clone()).facts().is_guaranteed {
            *sides = stuck;
            return true;
        }
        let wait = |n| Form::waiting_moves(!player, n).plus(&atom);
        let least = (0..=option.depth())
            .find(|&n| prefers(at_least, player, g, wait(n)))
            .expect("the reply's depth suffices");
        if wait(least + 1) != option {
            others.push(wait(least + 1));
            sides[player] = Side::Options(reduce(at_least, player, g, others));
            return true;
        }
    }
    false
}
