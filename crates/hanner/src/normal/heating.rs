//! Operators that rebuild a game around its options: heating, Norton products, ordinal sums.

use super::{Game, NumberUpStar, Options};
use crate::error::{Result, undefined};
use crate::table::{Interner, Op, cached, grow_within_budget};
use crate::{Number, Outcome, Pair, Player, budget};
use rustc_hash::FxHashMap;

impl Game {
    /// The game with a reward of `by` for each move. Numbers stay.
    pub fn heat(self, by: Game) -> Game {
        if self.is_number() {
            return self;
        }
        self.cached(Op::Heat, by, || self.map_options(|p, option| option.heat(by) + p.sign(by)))
    }

    /// As [`heat`](Self::heat), but fractions are heated too, and the integer n becomes n copies
    /// of `unit`.
    pub fn overheat(self, unit: Game, by: Game) -> Game {
        // Gives the two arguments one id, as a cache key has room for no more.
        static ARGUMENTS: Interner<(Game, Game)> = Interner::new();
        self.as_copies_of(unit).unwrap_or_else(|| {
            cached(Op::Overheat, self.id(), ARGUMENTS.intern((unit, by)), || {
                self.map_options(|p, option| option.overheat(unit, by) + p.sign(by))
            })
        })
    }

    fn as_copies_of(self, unit: Game) -> Option<Game> {
        self.as_number().filter(|n| n.is_integer()).map(|n| unit.multiple(n))
    }

    /// The Norton product `self · unit`. It is defined only for a positive unit.
    pub fn norton(self, unit: Game) -> Result<Game> {
        if unit.outcome() != Outcome::Left {
            let unit = crate::error::abridged(unit.to_string());
            return undefined(format!(
                "the unit of a Norton product must be positive, and {unit} is not"
            ));
        }
        Ok(self.times_positive(unit))
    }

    pub(super) fn times_positive(self, unit: Game) -> Game {
        self.as_copies_of(unit).unwrap_or_else(|| {
            let steps: Vec<Game> = unit.incentives().into_iter().map(|gain| unit + gain).collect();
            self.norton_by_steps(unit, &steps)
        })
    }

    fn norton_by_steps(self, unit: Game, steps: &[Game]) -> Game {
        self.cached(Op::Norton, unit, || {
            self.as_copies_of(unit).unwrap_or_else(|| {
                Game::from_options(|p| {
                    let products =
                        self.moves(p).into_iter().map(|option| option.norton_by_steps(unit, steps));
                    products
                        .flat_map(|product| steps.iter().map(move |&step| product + p.sign(step)))
                        .collect::<Options>()
                })
            })
        })
    }

    /// The Norton product with `1*`, which undoes chilling for most Go positions.
    pub fn warm(self) -> Game {
        self.times_positive(NumberUpStar { number: Number::ONE, ups: 0, nimber: 1 }.intern())
    }

    /// The ordinal sum `self : branch`: a move in `self` removes the branch.
    pub fn ordinal_sum(self, branch: Game) -> Game {
        if let Some(heap) =
            self.as_nimber().zip(branch.as_nimber()).and_then(|(a, b)| a.checked_add(b))
        {
            return Game::nimber(heap);
        }
        // On an edge of one colour, the opponent's edges halve in worth one after another.
        if let Some(x) = branch.as_number()
            && let Some(owner) = Player::BOTH.into_iter().find(|p| self == Game::from(p.sign(1)))
        {
            let x = owner.sign(x.clone());
            let halvings = (Number::ONE - &x).floor().max(Number::ZERO);
            let scale = Number::dyadic(1, halvings.to_i64().map_or(usize::MAX, |n| n as usize));
            return Game::dyadic(&owner.sign((x + halvings + Number::ONE) * scale));
        }
        self.cached(Op::OrdinalSum, branch, || {
            Game::from_options(|p| {
                let in_branch = branch.moves(p).into_iter().map(|option| self.ordinal_sum(option));
                self.moves(p).into_iter().chain(in_branch)
            })
        })
    }

    /// The ordinal sum whose base has exactly these options. It depends on the base's form, in
    /// that a reversible move is no longer harmless once it removes the branch.
    pub(crate) fn ordinal_sum_on(base: &Pair<Vec<Game>>, branch: Game) -> Game {
        fn on(base: &Pair<Vec<Game>>, branch: Game, known: &mut FxHashMap<Game, Game>) -> Game {
            if let Some(&sum) = known.get(&branch) {
                return sum;
            }
            let mut options = base.clone();
            for p in Player::BOTH {
                for option in branch.moves(p) {
                    options[p].push(budget::deeper(|| on(base, option, known)));
                }
            }
            let [left, right] = options.0;
            let sum = Game::new(left, right);
            grow_within_budget(known).insert(branch, sum);
            sum
        }
        on(base, branch, &mut FxHashMap::default())
    }
}
