//! A sum that is kept as its terms, for the figures that add.

use super::Game;
use crate::table::grow_within_budget;
use crate::{Number, budget};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

const MOST_LISTED: usize = 1 << 14;

/// So many copies of each of some games.
///
/// ```
/// use hanner::normal::Summands;
/// use hanner::{Game, Number};
///
/// let sum = Summands::from_iter((1..=300).map(|k| Game::from(k).switch()));
/// assert_eq!(sum.frozen(), (Number::from(300), Game::star()));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Summands {
    /// The sum of the numbers, ups and nimbers, which add at once.
    simple: Game,
    /// The other games as they came, each with its copies: an integer of any sign.
    terms: Vec<(Game, Number)>,
    places: FxHashMap<Game, usize>,
}

impl FromIterator<Game> for Summands {
    fn from_iter<I: IntoIterator<Item = Game>>(games: I) -> Summands {
        let mut sum = Summands::default();
        games.into_iter().for_each(|game| sum.add(game));
        sum
    }
}

impl Summands {
    /// Adds a game.
    #[inline]
    pub fn add(&mut self, game: Game) {
        if game.as_number_up_star().is_some() {
            self.simple += game;
        } else {
            self.add_copies(game, &Number::ONE);
        }
    }

    fn add_copies(&mut self, game: Game, copies: &Number) {
        budget::tick();
        if game.as_number_up_star().is_some() {
            self.simple += game.multiple(copies);
        } else if let Some(&place) = self.places.get(&game) {
            self.terms[place].1 += copies;
        } else {
            grow_within_budget(&mut self.places).insert(game, self.terms.len());
            self.terms.push((game, copies.clone()));
        }
    }

    /// Adds so many copies of another sum.
    ///
    /// # Panics
    /// If `copies` is no integer.
    pub fn add_times(&mut self, other: &Summands, copies: &Number) {
        assert!(copies.is_integer(), "{copies} is no number of copies");
        other.terms().for_each(|(game, own)| self.add_copies(game, &(own * copies)));
    }

    /// The simple part is last, as every later term would carry it through all its positions.
    fn terms(&self) -> impl Iterator<Item = (Game, Number)> {
        let simple = (self.simple != Game::zero()).then_some((self.simple, Number::ONE));
        self.terms.iter().filter(|term| !term.1.is_zero()).cloned().chain(simple)
    }

    /// The sum of `f` of each term. Where `f` is additive, that is `f` of the sum.
    fn map(&self, mut f: impl FnMut(Game) -> Option<Game>) -> Option<Game> {
        let mut sum = Summands::default();
        for (game, copies) in self.terms() {
            sum.add_copies(f(game)?, &copies);
        }
        Some(sum.value())
    }

    /// Whether all terms were numbers, ups and nimbers, which are added already.
    pub fn is_simple(&self) -> bool {
        self.terms.is_empty()
    }

    /// The canonical form.
    pub fn value(&self) -> Game {
        self.terms().map(|(game, copies)| game.multiple(&copies)).sum()
    }

    /// The same, unless it looks like taking more than so many of the budget's steps. Each term is taken
    /// to cost at least as much as the one before it.
    pub fn value_within(&self, steps: u64) -> Option<Game> {
        let (started, mut sum, mut left) = (budget::ticks(), Game::zero(), self.terms().count());
        for (game, copies) in self.terms() {
            let before = budget::ticks();
            (sum, left) = (sum + game.multiple(&copies), left - 1);
            let to_come = (budget::ticks() - before).saturating_mul(left as u64);
            if left > 0 && to_come.saturating_add(budget::ticks() - started) > steps {
                return None;
            }
        }
        Some(sum)
    }

    /// Each copy of each term, unless they are too many for a search.
    pub fn listed(&self) -> Option<Vec<Game>> {
        let mut games = Vec::new();
        for (game, copies) in self.terms() {
            let count = usize::try_from(copies.abs().to_i64()?).ok();
            let count = count.filter(|&count| count <= MOST_LISTED - games.len())?;
            games.extend(std::iter::repeat_n(
                if copies.is_negative() { -game } else { game },
                count,
            ));
        }
        Some(games)
    }

    /// The mean.
    pub fn mean(&self) -> Number {
        self.terms().map(|(game, copies)| game.mean() * copies).sum()
    }

    /// The temperature and the residue. Cooling adds, so the hottest terms decide both, unless
    /// their residues cancel. Only then are they added, and compared with the rest.
    pub fn frozen(&self) -> (Number, Game) {
        let mut levels = BTreeMap::<Number, Vec<(Game, Number)>>::new();
        for (game, copies) in self.terms() {
            levels.entry(game.temperature()).or_default().push((game, copies));
        }
        while let Some((temperature, terms)) =
            levels.pop_last().filter(|level| !level.0.is_negative())
        {
            let mut hottest = Summands::default();
            for (game, copies) in terms {
                let centred = game + Game::dyadic(&-game.mean());
                if hottest.places.contains_key(&-centred) {
                    hottest.add_copies(-centred, &-copies);
                } else {
                    hottest.add_copies(centred, &copies);
                }
            }
            let residue = hottest.map(|game| Some(game.residue())).expect("each has one");
            if residue != Game::zero() {
                return (temperature, residue);
            }
            let sum = hottest.value();
            levels.entry(sum.temperature()).or_default().push((sum, Number::ONE));
        }
        (Game::dyadic(&self.mean()).temperature(), Game::zero())
    }

    /// The sum cooled, if every game can be cooled by that tax.
    pub fn cool(&self, tax: &Number) -> Option<Game> {
        Game::zero().cool(tax).ok()?;
        self.map(|game| game.cool(tax).ok())
    }

    /// The atomic weight, if every term is all-small.
    pub fn atomic_weight(&self) -> Option<Game> {
        self.map(|game| game.is_all_small().then(|| game.atomic_weight().ok())?)
    }

    /// The reduced form.
    pub fn reduced(&self) -> Game {
        self.map(|game| Some(game.reduced())).expect("each has one").reduced()
    }
}
