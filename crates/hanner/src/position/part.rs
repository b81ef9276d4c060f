//! A position of any ruleset behind one type, so that a sum can mix games.

use crate::rules::{Call, Diagram, Ruleset, Signed};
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

/// [`Ruleset`] in a form that can stand behind a pointer.
trait Erased: Any + fmt::Debug + Send + Sync {
    fn equals(&self, other: &Part) -> bool;
    fn hash_code(&self) -> u64;
    fn value(&self) -> Game;
    fn oracle(&self, convention: Convention) -> Oracle;
    fn misere_theorem(&self, sum: &[&Part]) -> Option<Outcome>;
    fn options(&self, player: Player) -> Vec<Part>;
    fn regions(&self, region: &mut dyn FnMut(Part));
    fn normal_form(&self) -> Signed<Part>;
    fn winning_options(
        &self,
        player: Player,
        rest: Game,
    ) -> Option<Box<dyn Iterator<Item = Part> + '_>>;
    fn name_of(&self, after: &Part) -> String;
    fn hints(&self) -> &dyn Hints;
}

/// Forwards the methods of [`Ruleset`] whose signatures do not mention `Self`.
macro_rules! hints {
    ($(fn $name:ident($($parameter:ident: $Type:ty),*) -> $Result:ty;)*) => {
        trait Hints {
            $(fn $name(&self, $($parameter: $Type),*) -> $Result;)*
        }

        impl<P: Ruleset> Hints for P {
            $(fn $name(&self, $($parameter: $Type),*) -> $Result {
                Ruleset::$name(self, $($parameter),*)
            })*
        }

        impl Ruleset for Part {
            fn moves(&self, player: Player) -> Vec<Part> {
                self.0.options(player)
            }

            fn split(&self, mut region: impl FnMut(Part)) {
                self.0.regions(&mut region);
            }

            fn normalised(&self) -> Signed<Part> {
                self.0.normal_form()
            }

            fn winning_moves(&self, player: Player, rest: Game) -> Option<Box<dyn Iterator<Item = Part> + '_>> {
                self.0.winning_options(player, rest)
            }

            fn misere_outcome_by_theorem(sum: &[&Part]) -> Option<Outcome> {
                sum.first()?.0.misere_theorem(sum)
            }

            fn move_name(&self, after: &Part) -> String {
                self.0.name_of(after)
            }

            $(fn $name(&self, $($parameter: $Type),*) -> $Result {
                self.0.hints().$name($($parameter),*)
            })*
        }
    };
}

hints! {
    fn is_impartial() -> bool;
    fn value_by_theorem() -> Option<Game>;
    fn size() -> usize;
    fn is_small() -> bool;
    fn lead(player: Player) -> Option<i64>;
    fn promise(player: Player) -> Option<i64>;
    fn outcome_by_goal() -> Option<Outcome>;
    fn call() -> Call;
    fn diagram() -> Option<Diagram>;
}

impl<P: Ruleset> Erased for P {
    fn equals(&self, other: &Part) -> bool {
        other.downcast() == Some(self)
    }

    fn hash_code(&self) -> u64 {
        crate::table::hash_of(self)
    }

    fn value(&self) -> Game {
        search::value(self)
    }

    fn oracle(&self, convention: Convention) -> Oracle {
        let (own, mixed) =
            (WinnerSearch::<P>::new(convention), WinnerSearch::<Part>::new(convention));
        Box::new(move |parts, rest, mover| {
            let alike: Option<Vec<_>> = parts
                .iter()
                .map(|part| Some(part.with(part.position.downcast::<P>()?.clone())))
                .collect();
            alike.map_or_else(
                || mixed.wins(parts, rest, mover),
                |parts| own.wins(&parts, rest, mover),
            )
        })
    }

    fn misere_theorem(&self, sum: &[&Part]) -> Option<Outcome> {
        P::misere_outcome_by_theorem(
            &sum.iter().map(|part| part.downcast()).collect::<Option<Vec<_>>>()?,
        )
    }

    fn options(&self, player: Player) -> Vec<Part> {
        self.moves(player).into_iter().map(Part::new).collect()
    }

    fn regions(&self, region: &mut dyn FnMut(Part)) {
        self.split(|piece| region(Part::new(piece)));
    }

    fn normal_form(&self) -> Signed<Part> {
        let Signed { position, negated } = self.normalised();
        Signed { position: Part::new(position), negated }
    }

    fn winning_options(
        &self,
        player: Player,
        rest: Game,
    ) -> Option<Box<dyn Iterator<Item = Part> + '_>> {
        Some(Box::new(self.winning_moves(player, rest)?.map(Part::new)))
    }

    fn name_of(&self, after: &Part) -> String {
        after.downcast().map_or_else(String::new, |after| self.move_name(after))
    }

    fn hints(&self) -> &dyn Hints {
        self
    }
}

impl Part {
    #[inline]
    pub(super) fn new(position: impl Ruleset) -> Part {
        crate::budget::tick();
        Part(Arc::new(position))
    }

    /// The position, if it is of that ruleset.
    pub fn downcast<P: Ruleset>(&self) -> Option<&P> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    #[inline]
    pub(super) fn value(&self) -> Game {
        self.0.value()
    }

    /// A search that is fastest on sums of this part's ruleset alone.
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
