//! Exact scores of a scoring ruleset: alpha-beta with a table of bounds.

use super::trail::Trail;
use crate::rules::{ScoringMove, ScoringRuleset};
use crate::scoring::{Form, Side, with_standing_score};
use crate::table::grow_within_budget;
use crate::{Number, Pair, Player, budget};
use rustc_hash::FxHashMap;

/// What is known of the mover's gain: at least `low`, at most `high`. `None` is no bound.
#[derive(Clone, Default)]
struct Window {
    low: Option<Number>,
    high: Option<Number>,
}

/// A search whose table serves all the questions put to it.
pub struct ScoreSearch<P> {
    table: FxHashMap<(P, Player), Window>,
}

impl<P: ScoringRuleset> Default for ScoreSearch<P> {
    fn default() -> Self {
        ScoreSearch { table: FxHashMap::default() }
    }
}

impl<P: ScoringRuleset> ScoreSearch<P> {
    /// A search that knows nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Left's points less Right's, from here on, when `player` starts.
    pub fn score(&mut self, position: &P, player: Player) -> Number {
        let search = || player.sign(self.gain(position, player, Window::default(), Trail::new()));
        position.score_by_own_solver(player).unwrap_or_else(search)
    }

    /// All moves of `player` that lead to that score.
    pub fn best_moves(&mut self, position: &P, player: Player) -> Vec<ScoringMove<P>> {
        let best = player.sign(self.score(position, player));
        let mut moves = position.moves(player);
        // No move gains more, so each only has to be told from those that gain less.
        let window = Window { low: Some(&best - Number::ONE), high: Some(best.clone()) };
        moves.retain(|step| {
            let next = if step.again { player } else { !player };
            let gain = match step.to.score_by_own_solver(next) {
                Some(score) => &step.gain + player.sign(score),
                None => self.gain_by(step, player, &window, Trail::new()),
            };
            gain >= best
        });
        moves
    }

    /// Whether `player`, moving first, gains no more than `most`.
    pub(super) fn concedes_at_most(&mut self, position: &P, player: Player, most: Number) -> bool {
        let window = Window { high: Some(&most + Number::dyadic(1, 20)), low: Some(most.clone()) };
        self.gain(position, player, window, Trail::new()) <= most
    }

    fn gain_by(
        &mut self,
        step: &ScoringMove<P>,
        player: Player,
        window: &Window,
        trail: Trail<P>,
    ) -> Number {
        let [low, high] =
            [&window.low, &window.high].map(|bound| bound.as_ref().map(|bound| bound - &step.gain));
        if step.again {
            return &step.gain + self.gain(&step.to, player, Window { low, high }, trail);
        }
        let reversed = Window { low: high.map(|x| -x), high: low.map(|x| -x) };
        &step.gain - self.gain(&step.to, !player, reversed, trail)
    }

    /// The mover's gain if it lies inside the window, and otherwise a bound on the same side.
    fn gain(
        &mut self,
        position: &P,
        player: Player,
        mut window: Window,
        trail: Trail<P>,
    ) -> Number {
        let key = (position.clone(), if position.is_impartial() { Player::Left } else { player });
        let mut known = self.table.get(&key).cloned().unwrap_or_else(|| {
            position.bounds(player).map_or_else(Window::default, |[low, high]| Window {
                low: Some(low),
                high: Some(high),
            })
        });
        let reaches = |a: &Option<Number>, b: &Option<Number>| {
            a.as_ref().zip(b.as_ref()).is_some_and(|(a, b)| a >= b)
        };
        if reaches(&known.low, &known.high) || reaches(&known.low, &window.high) {
            return known.low.expect("it was compared");
        }
        if reaches(&window.low, &known.high) {
            return known.high.expect("it was compared");
        }
        window.low = window.low.max(known.low.clone());
        window.high = window.high.into_iter().chain(known.high.clone()).min();
        budget::count_node();
        let (floor, trail, mut best) = (window.low.clone(), trail.through(position), None);
        for step in position.moves(player) {
            best = best.max(Some(budget::deeper(|| self.gain_by(&step, player, &window, trail))));
            window.low = window.low.max(best.clone());
            if reaches(&best, &window.high) {
                break;
            }
        }
        let best = best.or(Some(Number::ZERO));
        if !reaches(&floor, &best) {
            known.low = best.clone();
        }
        if !reaches(&best, &window.high) {
            known.high = best.clone();
        }
        debug_assert!(known.high.is_none() || known.low <= known.high);
        grow_within_budget(&mut self.table).insert(key, known);
        best.unwrap_or_default()
    }
}

/// The game tree of a position, with a turn of several moves as one option.
pub fn form_of<P: ScoringRuleset>(position: &P) -> Form {
    if let Some(form) = position.form_by_own_solver() {
        return form;
    }
    let assemble = |options: Pair<Vec<Form>>| {
        Form::build(|p| {
            if options[p].is_empty() {
                Side::Atom(Number::ZERO)
            } else {
                Side::Options(options[p].clone())
            }
        })
    };
    Trees { known: FxHashMap::default(), assemble }.tree(position, Trail::new())
}

/// The position as a game of Milnor's class, when both may pass and two passes in a row end play.
pub fn form_with_passes<P: ScoringRuleset>(position: &P) -> Form {
    let assemble =
        |options| with_standing_score(options, Some(Number::ZERO)).expect("the score is known");
    Trees { known: FxHashMap::default(), assemble }.tree(position, Trail::new())
}

struct Trees<P> {
    known: FxHashMap<P, Form>,
    assemble: fn(Pair<Vec<Form>>) -> Form,
}

impl<P: ScoringRuleset> Trees<P> {
    fn tree(&mut self, position: &P, trail: Trail<P>) -> Form {
        if let Some(&known) = self.known.get(position) {
            return known;
        }
        let trail = trail.through(position);
        let options = Pair::from_fn(|p| {
            let mut options = Vec::new();
            for ScoringMove { to, gain, again } in position.moves(p) {
                let after = budget::deeper(|| self.tree(&to, trail)).plus(&p.sign(gain));
                match after.atom(p) {
                    _ if !again => options.push(after),
                    Some(score) => options.push(Form::number(score)),
                    None => options.extend(after.moves(p)),
                }
            }
            options
        });
        let form = (self.assemble)(options);
        grow_within_budget(&mut self.known).insert(position.clone(), form);
        form
    }
}
