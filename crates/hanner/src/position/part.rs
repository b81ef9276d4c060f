//! A position of any ruleset behind one type, so that a sum can mix games.

use crate::loopy::Charted;
use crate::rules::{Call, Diagram, Rated, Ruleset, Signed, Square, Stroke};
use crate::search::{self, Convention, WinnerSearch};
use crate::{Game, Outcome, Player};
use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;
use std::sync::Arc;

/// A position of some ruleset. It is a ruleset itself, which is how mixed sums are searched.
#[derive(Clone)]
pub struct Part(Arc<dyn Erased>);

/// Answers whether a player wins a sum, moving first.
pub(super) type Oracle = Box<dyn Fn(&[Signed<Part>], Game, Player) -> bool>;

type Visit<'a, T> = &'a mut dyn FnMut(T) -> ControlFlow<()>;

/// Writes each method of [`Ruleset`] once, as a line: its signature for a [`Part`], and how a position
/// `own` of any ruleset answers. From those come the trait that stands behind the pointer, and both ends.
macro_rules! erase {
    ($own:ident; $(fn $name:ident($($parameter:ident: $Type:ty),*) -> $Result:ty = $body:expr;)*) => {
        trait Erased: Any + fmt::Debug + Send + Sync {
            fn equals(&self, other: &Part) -> bool;
            fn hash_code(&self) -> u64;
            fn each_good_move(&self, player: Player, visit: Visit<Part>) -> ControlFlow<()>;
            fn each_rated_move(&self, player: Player, visit: Visit<Rated<Part>>) -> ControlFlow<()>;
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

            fn each_good_move(&self, player: Player, visit: Visit<Part>) -> ControlFlow<()> {
                self.0.each_good_move(player, |after| visit(counted(after)))
            }

            fn each_rated_move(&self, player: Player, visit: Visit<Rated<Part>>) -> ControlFlow<()> {
                self.0.each_rated_move(player, |Rated { to, gain, doubt, lead }| {
                    visit(Rated { to: counted(to), gain, doubt, lead })
                })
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
            fn each_good_move(
                &self,
                player: Player,
                mut visit: impl FnMut(Part) -> ControlFlow<()>,
            ) -> ControlFlow<()> {
                self.0.each_good_move(player, &mut visit)
            }

            fn each_rated_move(
                &self,
                player: Player,
                mut visit: impl FnMut(Rated<Part>) -> ControlFlow<()>,
            ) -> ControlFlow<()> {
                self.0.each_rated_move(player, &mut visit)
            }

            /// Two rulesets may give the same one.
            fn key(&self) -> Option<u128> {
                None
            }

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
    fn may_repeat() -> bool = own.may_repeat();
    fn is_sure_to_end() -> bool = own.is_sure_to_end();
    fn own_chart() -> Option<Box<dyn Charted + '_>> = Some(search::charted(own));
    fn value_by_theorem() -> Option<Game> = own.value_by_theorem();
    fn value_by_own_solver() -> Option<Game> = Some(search::value(own));
    fn wins_by_own_solver(mover: Player, convention: Convention) -> Option<bool> =
        own.wins_by_own_solver(mover, convention);
    fn simplified() -> Option<Part> = own.simplified().map(counted);
    fn lasting_name() -> Option<String> = own.lasting_name();
    fn lead_moving_first(player: Player) -> Option<i64> = own.lead_moving_first(player);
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
        // In an impartial sum, all parts but one have to be valued in any case.
        let is_impartial = parts.iter().all(|part| part.position.is_impartial());
        let may_value =
            |part: &Part| convention == Convention::Normal && (is_impartial || part.is_cheap());
        let is_own = |part: &Part| part.downcast::<P>().is_some();
        if !parts.iter().all(|part| is_own(&part.position) || may_value(&part.position)) {
            return mixed.wins(parts, rest, mover);
        }
        let (mut alike, mut rest) = (Vec::new(), rest);
        for part in parts {
            match part.position.downcast::<P>() {
                Some(position) => alike.push(part.with(position.clone())),
                None => rest += part.signed(part.position.value()),
            }
        }
        own.wins(&alike, rest, mover)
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
        search::value(self)
    }

    /// Whether its value needs no search to speak of.
    pub(super) fn is_cheap(&self) -> bool {
        self.is_small() || self.value_by_theorem().is_some()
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
