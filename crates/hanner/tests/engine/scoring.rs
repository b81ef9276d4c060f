//! Scoring games against minimax on sums, which is what defines their order.

use hanner::rules::{ScoringMove, ScoringRuleset};
use hanner::scoring::{Class, Form, Side};
use hanner::search::{ScoreSearch, form_of};
use hanner::{Budget, Number, Pair, Player, Stop};
use proptest::prelude::*;
use std::cmp::Ordering;

/// The score of a sum, without building it.
fn minimax(parts: &[Form], mover: Player) -> Number {
    let mut results = Vec::new();
    for (i, part) in parts.iter().enumerate() {
        for &option in part.side(mover).options() {
            results.push(minimax(&[&parts[..i], &[option], &parts[i + 1..]].concat(), !mover));
        }
    }
    mover.best(results).unwrap_or_else(|| parts.iter().map(|part| part.atom(mover).unwrap()).sum())
}

fn number() -> impl Strategy<Value = Form> {
    (-2..3_i64).prop_map(Form::from)
}

/// A tree of the class. A random tree that falls outside it is replaced by a score of its own.
fn member(class: Class) -> BoxedStrategy<Form> {
    let options =
        |tree: BoxedStrategy<Form>| prop::collection::vec(tree, 1..3).prop_map(Side::Options);
    if class == Class::WellTempered {
        let above = move |tree: BoxedStrategy<Form>| {
            (options(tree.clone()), options(tree))
                .prop_map(|(l, r)| Form::from_sides(Pair::new(l, r)).unwrap())
                .boxed()
        };
        let even = prop_oneof![number(), above(above(number().boxed()))].boxed();
        return prop_oneof![even.clone(), above(even)].boxed();
    }
    let grow = move |tree: BoxedStrategy<Form>| {
        let side = || prop_oneof![u32::from(class == Class::Guaranteed) => (-3..4_i64).prop_map(|s| Side::Atom(s.into())), 2 => options(tree.clone())];
        (side(), side()).prop_map(move |(l, r)| {
            let forms = [Pair::new(l.clone(), r.clone()), Pair::new(r, l)]
                .map(|sides| Form::from_sides(sides).unwrap());
            forms
                .into_iter()
                .find(|&form| class.contains(form))
                .unwrap_or(Form::number(forms[0].score(Player::Left)))
        })
    };
    grow(prop_oneof![number(), grow(prop_oneof![number(), grow(number().boxed())].boxed())].boxed())
        .boxed()
}

fn members() -> impl Strategy<Value = (Class, [Form; 3])> {
    prop::sample::select(vec![Class::Guaranteed, Class::Milnor, Class::WellTempered])
        .prop_flat_map(|class| (Just(class), [member(class), member(class), member(class)]))
}

fn at_least(class: Class, g: Form, h: Form) -> bool {
    class.compare(g, h).unwrap().is_some_and(Ordering::is_ge)
}

proptest! {
    #![proptest_config(crate::seeded(2500))]

    #[test]
    fn sums_score_as_minimax_does((_, [g, h, _]) in members()) {
        for p in Player::BOTH {
            prop_assert_eq!((g + h).score(p), minimax(&[g, h], p));
            prop_assert_eq!((g - h).score(p), -(h - g).score(!p));
            for passer in Player::BOTH {
                prop_assert_eq!(g.pass_stop(p, passer), minimax(&[g, Form::waiting_moves(passer, g.depth() + 1)], p));
            }
        }
    }

    #[test]
    fn a_comparison_holds_in_sums_or_has_a_witness((class, [g, h, x]) in members()) {
        match class.witness(g, h).unwrap() {
            None => prop_assert!(Player::BOTH.iter().all(|&p| minimax(&[g, x], p) >= minimax(&[h, x], p))),
            Some(x) => {
                let shows = |p: &Player| (g + x).score(*p) < (h + x).score(*p);
                prop_assert!(class.contains(x));
                prop_assert!(shows(&Player::Left) || class != Class::Guaranteed && shows(&Player::Right));
            }
        }
    }

    #[test]
    fn canonical_forms_are_equal_to_the_game_and_unique((class, [g, h, x]) in members()) {
        let canonical = |g| class.canonical(g).unwrap();
        prop_assert_eq!(class.compare(canonical(g), g).unwrap(), Some(Ordering::Equal));
        prop_assert!(Player::BOTH.iter().all(|&p| minimax(&[canonical(g), x], p) == minimax(&[g, x], p)));
        prop_assert_eq!(canonical(g) == canonical(h), at_least(class, g, h) && at_least(class, h, g));
        prop_assert_eq!(canonical(g + h), canonical(canonical(g) + canonical(h)));
        prop_assert_eq!(class.is_invertible(g).unwrap(), canonical(g + -g) == Form::from(0));
    }

    #[test]
    fn cooling_adds_and_follows_the_walls(g in member(Class::Milnor), h in member(Class::Milnor), n in 0..12) {
        let tax = Number::from(n).divide(&3.into()).unwrap();
        let cool = |g: Form| g.cool(&tax).unwrap();
        prop_assert_eq!(Class::Milnor.compare(cool(g + h), cool(g) + cool(h)).unwrap(), Some(Ordering::Equal));
        let walls = (g + h).thermograph().unwrap();
        prop_assert!(Player::BOTH.iter().all(|&p| walls.score_at(p, &tax) == minimax(&[cool(g), cool(h)], p)));
        prop_assert_eq!(walls.mean().clone(), g.thermograph().unwrap().mean() + h.thermograph().unwrap().mean());
    }

    #[test]
    fn embedding_keeps_the_order(g in crate::normal::game(), h in crate::normal::game()) {
        prop_assert_eq!(Class::Guaranteed.compare(Form::embed(g), Form::embed(h)).unwrap(), g.partial_cmp(&h));
        prop_assert_eq!(Form::embed(g).skeleton(), g);
    }

    #[test]
    fn alpha_beta_agrees_with_minimax_when_turns_repeat(seed: u64) {
        let (start, search) = (Maze { seed, steps: 9 }, &mut ScoreSearch::new());
        for p in Player::BOTH {
            prop_assert_eq!((search.score(&start, p), form_of(&start).score(p)), (start.minimax(p), start.minimax(p)));
            let best: Vec<_> = start.moves(p).into_iter().filter(|step| Maze::after(step, p) == start.minimax(p)).collect();
            prop_assert_eq!(search.best_moves(&start, p), best);
        }
    }
}

/// A game of arbitrary gains and extra turns, with many transpositions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Maze {
    seed: u64,
    steps: usize,
}

impl ScoringRuleset for Maze {
    fn moves(&self, player: Player) -> Vec<ScoringMove<Maze>> {
        let random =
            &mut hanner::Random::new(self.seed ^ (2 * self.steps + player as usize) as u64);
        let step = |length| {
            let gain = Number::dyadic(random.below(13) as i64 - 4, 1);
            ScoringMove {
                to: Maze { steps: self.steps - length, ..*self },
                gain,
                again: random.below(3) == 0,
            }
        };
        (1..=self.steps.min(3)).map(step).collect()
    }
}

impl Maze {
    fn after(step: &ScoringMove<Maze>, player: Player) -> Number {
        player.sign(step.gain.clone()) + step.to.minimax(if step.again { player } else { !player })
    }

    fn minimax(&self, player: Player) -> Number {
        player
            .best(self.moves(player).iter().map(|step| Maze::after(step, player)))
            .unwrap_or_default()
    }
}

#[test]
fn a_ruleset_that_loops_is_stopped_with_the_position() {
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    struct Ring(u8);
    impl ScoringRuleset for Ring {
        fn moves(&self, _: Player) -> Vec<ScoringMove<Ring>> {
            vec![ScoringMove { to: Ring((self.0 + 1) % 5), gain: Number::ONE, again: false }]
        }
    }
    let stopped = Budget::new().run(|| ScoreSearch::new().score(&Ring(0), Player::Left));
    assert!(matches!(stopped, Err(Stop::Rules(reason)) if reason.contains("Ring(")));
}
