use crate::plain_normal::{self as plain, Form, Forms, GRID};
use hanner::normal::{NumberUpStar, Summands, day};
use hanner::{Game, Number, Player};
use proptest::prelude::*;
use std::collections::HashMap;

#[derive(Clone, Debug)]
pub enum Tree {
    Leaf(Game),
    Node(Vec<Tree>, Vec<Tree>),
}

impl Tree {
    fn form(&self, forms: &mut Forms) -> Form {
        match self {
            Tree::Leaf(game) => forms.unfold(*game),
            Tree::Node(left, right) => {
                let [left, right] =
                    [left, right].map(|side| side.iter().map(|tree| tree.form(forms)).collect());
                forms.form(left, right)
            }
        }
    }

    fn value(&self) -> Game {
        match self {
            Tree::Leaf(game) => *game,
            Tree::Node(left, right) => {
                Game::new(left.iter().map(Tree::value), right.iter().map(Tree::value))
            }
        }
    }
}

fn nus(number: Number, ups: i64, nimber: u64) -> Game {
    NumberUpStar { number, ups, nimber }.to_game().unwrap()
}

fn trees(
    leaves: impl Strategy<Value = Game> + 'static,
    least: usize,
) -> impl Strategy<Value = Tree> {
    leaves.prop_map(Tree::Leaf).prop_recursive(3, 24, 4, move |tree| {
        let side = || prop::collection::vec(tree.clone(), least..4);
        (side(), side()).prop_map(|(left, right)| Tree::Node(left, right))
    })
}

fn tree() -> impl Strategy<Value = Tree> {
    let leaves = prop_oneof![
        3 => (-4..=4_i64).prop_map(Game::from),
        2 => (-8..=8, -2..=2_i64, 0..3_u64).prop_map(|(n, ups, nimber)| nus(Number::dyadic(n, 2), ups, nimber)),
        1 => (-3..=3_i64, 0..4_u64).prop_map(|(ups, nimber)| nus(Number::ZERO, ups, nimber)),
    ];
    trees(leaves, 0)
}

pub fn game() -> impl Strategy<Value = Game> {
    tree().prop_map(|tree| tree.value())
}

/// Leaves with stops too fine for exact keys, and with nimbers and ups that are held folded.
fn awkward_tree() -> impl Strategy<Value = Tree> {
    let leaves = prop_oneof![
        (-3..=3, 10..14_usize, 0..2_u64).prop_map(|(n, k, nimber)| nus(
            Number::dyadic(n, k),
            0,
            nimber
        )),
        (-10..=10_i64, 0..20_u64).prop_map(|(ups, nimber)| nus(Number::ZERO, ups, nimber)),
        (0..20_u64).prop_map(Game::nimber),
    ];
    trees(leaves, 1)
}

fn all_small() -> impl Strategy<Value = Game> {
    trees((-2..=2_i64, 0..3_u64).prop_map(|(ups, nimber)| nus(Number::ZERO, ups, nimber)), 1)
        .prop_map(|tree| tree.value())
}

fn tax() -> impl Strategy<Value = Number> {
    (-3..16).prop_map(|n| Number::dyadic(n, 2))
}

fn agrees_with_definitions(a: &Tree, b: &Tree) {
    let forms = &mut Forms::default();
    let (fa, fb) = (a.form(forms), b.form(forms));
    let (g, h) = (forms.value(fa), forms.value(fb));
    assert_eq!((g <= h, g >= h), (forms.le(fa, fb), forms.le(fb, fa)));
    let (canonical, sum, plain_sum) = (forms.unfold(g), forms.unfold(g + h), forms.add(fa, fb));
    assert!(forms.equal(canonical, fa) && forms.equal(sum, plain_sum));
    assert!(forms.is_canonical(canonical.max(sum)));
    assert_eq!(g.birthday(), forms.height(canonical).into());
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn order_sum_and_canonical_form_follow_the_definitions(a in tree(), b in tree()) {
        agrees_with_definitions(&a, &b);
    }

    #[test]
    fn so_they_do_for_fine_numbers_and_folded_values(a in awkward_tree(), b in tree(), ups in -9..9_i64, nimber in 0..40_u64) {
        agrees_with_definitions(&a, &Tree::Leaf(nus(Number::ZERO, ups, nimber % 3)));
        let forms = &mut Forms::default();
        for tree in [a, b] {
            let star = nus(Number::ZERO, ups % 3, nimber);
            let (f, s) = (tree.form(forms), forms.unfold(star));
            prop_assert_eq!((tree.value() <= star, tree.value() >= star), (forms.le(f, s), forms.le(s, f)));
        }
    }

    #[test]
    fn games_form_an_ordered_group(g in game(), h in game(), k in game()) {
        prop_assert_eq!((g + h) + k, g + (h + k));
        prop_assert_eq!(g + h + -h, g);
        prop_assert_eq!(g.partial_cmp(&h), (g + k).partial_cmp(&(h + k)));
        prop_assert_eq!(g.times(&(-3).into()).unwrap(), -g - g - g);
    }

    #[test]
    fn adding_a_huge_or_tiny_number_only_translates(g in game(), h in game(), k in 0..80_usize, fine: bool) {
        let x = if fine { Number::dyadic(1, k) } else { Number::from(2).pow(&k.into()).unwrap() };
        let shift = Game::number(&x).unwrap();
        prop_assert_eq!(g.partial_cmp(&h), (g + shift).partial_cmp(&(h + shift)));
        prop_assert_eq!((g + shift) + h - shift, g + h);
        prop_assert_eq!(((g + shift).mean(), (g + shift).is_hot()), (g.mean() + &x, g.is_hot()));
        if !g.is_number() {
            prop_assert_eq!(Game::from_options(|p| g.options(p).iter().map(|&x| x + shift).collect::<Vec<_>>()), g + shift);
        }
    }

    #[test]
    fn stops_and_thermographs_follow_the_definitions(g in game(), ups in -6..6_i64, nimber in 0..5_u64, n in -4..4) {
        for g in [g, nus(Number::dyadic(n, 2), ups, nimber)] {
            let (thermograph, walls) = (g.thermograph(), plain::walls(g, &mut HashMap::new()));
            for (i, wall) in walls.iter().enumerate().step_by(3) {
                let tax = Number::dyadic(i as i64 - GRID, 8);
                prop_assert_eq!(Player::BOTH.map(|p| thermograph.score_at(p, &tax)), wall.map(|x| Number::dyadic(x, 8)));
            }
            let meeting = walls.iter().position(|wall| wall[0] == wall[1]).unwrap();
            prop_assert_eq!(g.temperature(), Number::dyadic(meeting as i64 - GRID, 8));
            prop_assert_eq!((&g.temperature(), &g.mean()), (thermograph.temperature(), thermograph.mean()));
            prop_assert_eq!(Player::BOTH.map(|p| g.stop(p)), Player::BOTH.map(|p| plain::stop(g, p)));
        }
    }

    #[test]
    fn cooling_adds_and_follows_the_walls(g in game(), h in game(), t in tax()) {
        let cool = |g: Game| g.cool(&t).unwrap();
        prop_assert_eq!(cool(g + h), cool(g) + cool(h));
        prop_assert_eq!(Player::BOTH.map(|p| cool(g).stop(p)), Player::BOTH.map(|p| g.thermograph().score_at(p, &t)));
        prop_assert!(g.residue().is_infinitesimal());
        prop_assert_eq!(g.residue() == Game::zero(), g.is_number());
    }

    #[test]
    fn the_reduced_form_is_close_and_cannot_be_simplified(g in game(), h in game()) {
        let sum = g + h;
        prop_assert!((sum - sum.reduced()).is_infinitesimal());
        prop_assert!(plain::is_reduced(sum.reduced()));
    }

    #[test]
    fn atomic_weight_adds_and_meets_its_definition(g in all_small(), h in all_small()) {
        let weight = |g: Game| g.atomic_weight().unwrap();
        prop_assert_eq!(weight(g + h), weight(g) + weight(h));
        let (rest, bound) = (g - weight(g).norton(Game::up()).unwrap(), nus(Number::ZERO, 1, 64));
        prop_assert!(-bound < rest && rest < bound);
    }

    #[test]
    fn a_large_nimber_adds_as_with_all_its_moves(g in game(), star in 0..8_u64, nimber in 16..24_u64) {
        let g = Game::from_options(|p| g.options(p).iter().flat_map(|&x| [x, x + Game::nimber(star)]).collect::<Vec<_>>());
        prop_assume!(!g.is_number());
        let plain = Game::from_options(|p| {
            let in_heap = (0..nimber).map(|size| g + Game::nimber(size));
            in_heap.chain(g.options(p).iter().map(|&x| x + Game::nimber(nimber))).collect::<Vec<_>>()
        });
        prop_assert_eq!(g + Game::nimber(nimber), plain);
        prop_assert_eq!(plain + Game::nimber(nimber ^ 16), g + Game::nimber(16));
    }

    #[test]
    fn a_multiple_is_so_many_copies(i in 0..22_usize, switch in 0..3_i64, copies in -24..24_i64) {
        let g = Game::new([Game::from(switch)], [day(2).unwrap()[i]]);
        let plain: Game = (0..copies.abs()).map(|_| if copies < 0 { -g } else { g }).sum();
        prop_assert_eq!(g.times(&copies.into()).unwrap(), plain);
    }

    #[test]
    fn the_terms_give_the_figures_of_the_sum(terms in prop_oneof![prop::collection::vec(game(), 2), prop::collection::vec(all_small(), 2)], copies in [-2..3_i64, -1..2_i64, -1..2_i64], star in 0..2_u64, t in tax()) {
        let (mut sum, mut whole) = (Summands::default(), Game::zero());
        for (game, copies) in [terms[0], terms[1], Game::nimber(star) - terms[0]].into_iter().zip(copies) {
            sum.add_times(&Summands::from_iter([game]), &copies.into());
            whole += game.times(&copies.into()).unwrap();
        }
        prop_assert_eq!((sum.value(), sum.listed().unwrap().into_iter().sum()), (whole, whole));
        prop_assert_eq!((sum.mean(), sum.frozen()), (whole.mean(), (whole.temperature(), whole.residue())));
        prop_assert_eq!((sum.cool(&t), sum.reduced()), (whole.cool(&t).ok(), whole.reduced()));
        prop_assert!(sum.atomic_weight().is_none_or(|weight| whole.atomic_weight() == Ok(weight)));
    }

    #[test]
    fn norton_products_add(i in 0..22_usize, j in 0..22_usize, unit in prop_oneof![Just(Game::up()), Just(nus(Number::ONE, 0, 1))]) {
        let (g, h) = (day(2).unwrap()[i], day(2).unwrap()[j]);
        let times = |g: Game| g.norton(unit).unwrap();
        prop_assert_eq!(times(g + h), times(g) + times(h));
    }
}

#[test]
fn powers_of_up_sum_to_their_sums() {
    for n in 1..7 {
        assert_eq!((1..=n).map(|k| Game::up_power(k).unwrap()).sum::<Game>(), Game::up_sum(n));
    }
}

#[test]
fn a_deep_value_needs_no_deep_stack() {
    let deep = (0..100_000).fold(Game::from(-2), |g, _| Game::new([Game::zero()], [g]));
    assert_eq!(deep.birthday(), 100_002.into());
    assert_eq!(-(-deep), deep);
    assert!(deep + Game::from(1) > Game::from(1));
    assert_eq!(*deep.thermograph().temperature(), Number::ZERO);
    assert!(deep.to_string().len() > 100_000);
}

/// Stresses the store's unsafe code: threads build the same values at once, across many chunks,
/// and read each other's records.
#[test]
fn threads_intern_each_value_once() {
    let values = day(3).unwrap();
    let sums = |_| {
        values[..300]
            .iter()
            .flat_map(|&g| values[1000..1200].iter().map(move |&h| g + h))
            .collect::<Vec<_>>()
    };
    let results: Vec<Vec<Game>> = std::thread::scope(|s| {
        [(); 8].map(|()| s.spawn(|| sums(()))).map(|thread| thread.join().unwrap()).into()
    });
    assert!(results.iter().all(|result| *result == results[0]));
    assert!(results[0].iter().all(|&g| Game::from_options(|p| g.options(p).to_vec()) == g));
}

#[test]
fn a_record_may_span_chunks() {
    let nimbers: Vec<Game> = (0..70_000).map(Game::nimber).collect();
    assert_eq!(Game::new(nimbers.clone(), nimbers.clone()), Game::nimber(70_000));
    let wide = Game::new(nimbers.clone(), [Game::from(-1)]);
    assert_eq!(*wide.options(Player::Left), *nimbers);
}
