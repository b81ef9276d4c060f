//! A position of any ruleset behind one type, so that a sum can mix games.

use crate::rules::{Call, Diagram, Ruleset, Signed, Square, Stroke};
use crate::search::{self, Convention, WinnerSearch};
use crate::{Game, Outcome, Player};
use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// A position of some ruleset. It is a ruleset itself, which is how mixed sums are searched.
#[derive(Clone)]
pub struct Part(Arc<dyn Erased>);

/// Answers whether a player wins a sum, moving first.
pub(super) type Oracle = Box<dyn Fn(&[Signed<Part>], Game, Player) -> bool>;

/// Writes each method of [`Ruleset`] once, as a line: its signature for a [`Part`], and how a position
/// `own` of any ruleset answers. From those come the trait that stands behind the pointer, and both ends.
macro_rules! erase {
    ($own:ident; $(fn $name:ident($($parameter:ident: $Type:ty),*) -> $Result:ty = $body:expr;)*) => {
        trait Erased: Any + fmt::Debug + Send + Sync {
            fn equals(&self, other: &Part) -> bool;
            fn hash_code(&self) -> u64;
            fn value(&self) -> Game;
            fn oracle(&self, convention: Convention) -> Oracle;
            fn split(&self, region: &mut dyn FnMut(Part));
            fn misere_outcome(&self, sum: &[&Part]) -> Option<Outcome>;
            $(fn $name(&self, $($parameter: $Type),*) -> $Result;)*
        }

        impl<P: Ruleset> Erased for Own<P> {
            fn equals(&self, other: &Part) -> bool {
                other.downcast() == Some(&self.0)
            }

            fn hash_code(&self) -> u64 {
                crate::table::hash_of(&self.0)
            }

            fn value(&self) -> Game {
                search::value(&self.0)
            }

            fn oracle(&self, convention: Convention) -> Oracle {
                oracle::<P>(convention)
            }

            fn split(&self, region: &mut dyn FnMut(Part)) {
                self.0.split(|piece| region(counted(piece)));
            }

            fn misere_outcome(&self, sum: &[&Part]) -> Option<Outcome> {
                let alike: Option<Vec<&P>> = sum.iter().map(|part| part.downcast()).collect();
                P::misere_outcome_by_theorem(&alike?)
            }

            $(fn $name(&self, $($parameter: $Type),*) -> $Result {
                let $own = &self.0;
                $body
            })*
        }

        // A method that fell back on its default would silently lose what the ruleset knows.
        #[deny(clippy::missing_trait_methods)]
        impl Ruleset for Part {
            fn split(&self, mut region: impl FnMut(Part)) {
                self.0.split(&mut region);
            }

            fn misere_outcome_by_theorem(sum: &[&Part]) -> Option<Outcome> {
                sum.first()?.0.misere_outcome(sum)
            }

            $(fn $name(&self, $($parameter: $Type),*) -> $Result {
                self.0.$name($($parameter),*)
            })*
        }
    };
}

erase! {
    own;
    fn moves(player: Player) -> Vec<Part> = own.moves(player).into_iter().map(counted).collect();
    fn good_moves(player: Player) -> Vec<Part> =
        own.good_moves(player).into_iter().map(counted).collect();
    fn normalised() -> Signed<Part> = own.normalised().map(counted);
    fn winning_moves(player: Player, rest: Game) -> Option<Box<dyn Iterator<Item = Part> + '_>> =
        Some(Box::new(own.winning_moves(player, rest)?.map(counted)));
    fn strokes(after: &Part) -> Vec<Stroke> = own.strokes(alike(after));
    fn move_name(after: &Part) -> String = own.move_name(alike(after));
    fn is_impartial() -> bool = own.is_impartial();
    fn value_by_theorem() -> Option<Game> = own.value_by_theorem();
    fn value_by_own_solver() -> Option<Game> = own.value_by_own_solver();
    fn wins_by_own_solver(mover: Player, convention: Convention) -> Option<bool> =
        own.wins_by_own_solver(mover, convention);
    fn size() -> usize = own.size();
    fn is_small() -> bool = own.is_small();
    fn lead(player: Player) -> Option<i64> = own.lead(player);
    fn promise(player: Player) -> Option<i64> = own.promise(player);
    fn outcome_by_goal() -> Option<Outcome> = own.outcome_by_goal();
    fn call() -> Call = own.call();
    fn diagram() -> Option<Diagram> = own.diagram();
    fn first_square() -> Option<Square> = own.first_square();
}

/// A position behind the pointer.
struct Own<P>(P);

impl<P: fmt::Debug> fmt::Debug for Own<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A position that a ruleset has made, as a step of work.
fn counted(position: impl Ruleset) -> Part {
    crate::budget::tick();
    Part::new(position)
}

fn alike<P: Ruleset>(after: &Part) -> &P {
    after.downcast().expect("a move stays within its ruleset")
}

/// A search that is fastest on sums of `P` alone.
fn oracle<P: Ruleset>(convention: Convention) -> Oracle {
    let (own, mixed) = (WinnerSearch::<P>::new(convention), WinnerSearch::<Part>::new(convention));
    Box::new(move |parts, rest, mover| {
        if let [only] = parts
            && rest == Game::zero()
            && let Some(wins) = only.position.wins_by_own_solver(only.role(mover), convention)
        {
            return wins;
        }
        let alike: Option<Vec<_>> = parts
            .iter()
            .map(|part| Some(part.with(part.position.downcast::<P>()?.clone())))
            .collect();
        match alike {
            Some(parts) => own.wins(&parts, rest, mover),
            None => mixed.wins(parts, rest, mover),
        }
    })
}

impl Part {
    #[inline]
    pub(super) fn new(position: impl Ruleset) -> Part {
        Part(Arc::new(Own(position)))
    }

    /// The position, if it is of that ruleset.
    pub fn downcast<P: Ruleset>(&self) -> Option<&P> {
        (&*self.0 as &dyn Any).downcast_ref().map(|Own(position)| position)
    }

    #[inline]
    pub(super) fn value(&self) -> Game {
        self.0.value()
    }

    pub(super) fn oracle(&self, convention: Convention) -> Oracle {
        self.0.oracle(convention)
    }
}

impl PartialEq for Part {
    fn eq(&self, other: &Part) -> bool {
        self.0.equals(other)
    }
}

impl Eq for Part {}

impl Hash for Part {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash_code().hash(state);
    }
}

impl fmt::Debug for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
