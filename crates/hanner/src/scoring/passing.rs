//! Passing: stocks of waiting moves, and free passes for both.

use super::{Form, Side};
use crate::error::{Result, undefined};
use crate::table::GlobalMemo;
use crate::{Number, Pair, Player, budget};

/// A position from which both may pass, and two passes in a row end play, as a game of Milnor's
/// class. `options` are converted already. `standing` is the score if play ends here; `None` comes
/// back if it is unknown and matters.
pub(crate) fn with_standing_score(
    options: Pair<Vec<Form>>,
    standing: Option<Number>,
) -> Option<Form> {
    let Pair([left, right]) =
        Pair::from_fn(|p| p.best(options[p].iter().map(|option| option.score(!p))));
    let score = match (left, right) {
        (Some(left), Some(right)) if left > right => {
            return Some(Form::build(|p| Side::Options(options[p].clone())));
        }
        (Some(left), Some(right)) if left == right => left,
        (left, right) => {
            left.into_iter().fold(right.into_iter().fold(standing?, Number::min), Number::max)
        }
    };
    Some(Form::number(score))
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
        static KNOWN: GlobalMemo<Form, std::result::Result<Form, Form>> = GlobalMemo::new();
        fn convert(g: Form) -> std::result::Result<Form, Form> {
            KNOWN.get_or(g, || {
                let options = Pair::try_from_fn(|p| {
                    g.side(p).options().iter().copied().map(convert).collect()
                })?;
                with_standing_score(options, g.as_number().cloned()).ok_or(g)
            })
        }
        convert(self).or_else(|position| {
            let position = crate::notation::abridged(position.to_string());
            undefined(format!("both players would pass in the position {position}, and a tree does not say what its score is then"))
        })
    }
}
