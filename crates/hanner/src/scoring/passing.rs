//! Passing: stocks of waiting moves, and free passes for both.

use super::{Form, Side};
use crate::error::{Result, undefined};
use crate::table::remembered;
use crate::{Number, Pair, Player, budget};

/// What becomes of a position from which both may pass, where two passes in a row end play.
pub(crate) enum Passing {
    /// Moving first gains, so it keeps its options.
    Played,
    /// It is this number.
    Settled(Number),
}

/// `best` has the score after each player's best move. `standing` is the score if play ends here;
/// `None` comes back if it is unknown and matters.
pub(crate) fn passing(best: Pair<Option<Number>>, standing: Option<Number>) -> Option<Passing> {
    Some(match best.0 {
        [Some(left), Some(right)] if left > right => Passing::Played,
        [Some(left), Some(right)] if left == right => Passing::Settled(left),
        [left, right] => {
            let at_most_right = right.into_iter().fold(standing?, Number::min);
            Passing::Settled(left.into_iter().fold(at_most_right, Number::max))
        }
    })
}

/// Such a position as a game of Milnor's class. `options` are converted already.
pub(crate) fn with_standing_score(
    options: Pair<Vec<Form>>,
    standing: Option<Number>,
) -> Option<Form> {
    let best = Pair::from_fn(|p| p.best(options[p].iter().map(|option| option.score(!p))));
    Some(match passing(best, standing)? {
        Passing::Played => Form::build(|p| Side::Options(options[p].clone())),
        Passing::Settled(score) => Form::number(score),
    })
}

impl Form {
    /// So many moves for `player` that change no score.
    pub fn waiting_moves(player: Player, count: usize) -> Form {
        budget::reserve::<[u64; 32]>(count);
        (0..count).fold(Form::from(0), |fewer, _| {
            Form::build(|p| {
                if p == player { Side::Options(vec![fewer]) } else { Side::Atom(Number::ZERO) }
            })
        })
    }

    /// The game when both may pass and two passes in a row end play. A tree does not say what the
    /// score is in mid-play, so this fails if both players would pass somewhere.
    pub fn with_passes(self) -> Result<Form> {
        #[derive(Default)]
        struct Conversions;
        fn convert(g: Form) -> std::result::Result<Form, Form> {
            remembered(Conversions, g, || {
                let options = Pair::try_from_fn(|p| {
                    g.side(p).options().iter().copied().map(convert).collect()
                })?;
                with_standing_score(options, g.as_number().cloned()).ok_or(g)
            })
        }
        convert(self).or_else(|position| {
            let position = crate::error::abridged(position.to_string());
            undefined(format!("both players would pass in the position {position}, and a tree does not say what its score is then"))
        })
    }
}
