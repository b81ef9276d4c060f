//! Loopy values against plain play on their graphs.

use crate::plain_loopy::Plain;
use hanner::{Game, Loopy, Number, Pair, Player, Random};
use std::collections::HashSet;

/// Bach's Carousel is the first four nodes. The others are 0, 1, `*` and `1*`.
fn carousel() -> Plain {
    let nodes: [[&[usize]; 2]; 8] = [
        [&[4, 1], &[4]],
        [&[5], &[5, 2]],
        [&[6, 3], &[6]],
        [&[7], &[7, 0]],
        [&[], &[]],
        [&[4], &[]],
        [&[4], &[4]],
        [&[5], &[5]],
    ];
    Plain(nodes.map(|node| Pair(node.map(Vec::from))).into())
}

/// A small graph. One in four is the carousel with a move or two more.
fn graph(random: &mut Random) -> Plain {
    if random.below(4) > 0 {
        let nodes = 2 + random.below(7);
        return Plain::random(random, nodes).from(0);
    }
    let mut graph = carousel();
    for _ in 0..random.below(3) {
        let (from, player) = (random.below(4), Player::BOTH[random.below(2)]);
        graph.0[from][player].push(random.below(8));
    }
    graph.from(random.below(4))
}

fn assert_is_canonical(stopper: Loopy) {
    let form = Plain::of_stopper(stopper);
    let nodes = Vec::from_iter((0..form.0.len()).map(|node| form.from(node)));
    let likes = |p: Player, a: usize, b: usize| {
        let (a, b) = p.orient(&nodes[a], &nodes[b]);
        a.is_at_least(b, Player::Left)
    };
    for (node, p) in (0..nodes.len()).flat_map(|n| Player::BOTH.map(|p| (n, p))) {
        for &option in &form.0[node][p] {
            let is_dominated = form.0[node][p].iter().any(|&o| o != option && likes(p, o, option));
            let is_reversible = form.0[option][!p].iter().any(|&reply| likes(p, node, reply));
            assert!(!is_dominated && !is_reversible, "{stopper}");
        }
    }
}

/// How many of its sides are no stoppers.
fn check_sides(graph: &Plain, value: Loopy) -> usize {
    let is_no_stopper = |&p: &Player| match value.side(p) {
        Ok(side) => {
            assert!(graph.equals(&Plain::of_stopper(side), p), "{graph:?} has no side {side}");
            false
        }
        Err(_) => {
            assert!(!graph.equals(&graph.unrolled(p, 7), p), "{graph:?} has a stopper for {p}");
            true
        }
    };
    Player::BOTH.into_iter().filter(is_no_stopper).count()
}

#[test]
fn sides_are_canonical_and_equal_their_graphs() {
    let (mut random, mut others, mut loopy) = (Random::new(31), 0, 0);
    for _ in 0..1200 {
        let graph = graph(&mut random);
        let value = graph.value();
        others += check_sides(&graph, value);
        loopy += usize::from(value.as_short().is_none());
        assert_eq!(value.outcome(), graph.outcome(), "{graph:?}");
        Player::BOTH.into_iter().flat_map(|p| value.side(p)).for_each(assert_is_canonical);
    }
    assert!(others > 100 && loopy > 500, "{others} and {loopy}");
}

#[test]
fn so_are_those_of_large_graphs() {
    let mut random = Random::new(32);
    for round in 0..60 {
        let mut graph = Plain::random(&mut random, 150);
        // A ring keeps many nodes in one component.
        for node in (0..50).filter(|_| round % 2 == 0) {
            graph.0[node][Player::BOTH[random.below(2)]].push((node + 1) % 50);
        }
        let listing = graph.listing();
        for node in 0..4 {
            check_sides(&graph.from(node), listing.position(node).unwrap().loopy_value().unwrap());
        }
    }
}

#[test]
fn the_order_is_that_of_play() {
    let (mut random, mut equal) = (Random::new(33), 0);
    for _ in 0..2500 {
        let (a, b) = (graph(&mut random), graph(&mut random));
        let at_least = |a: &Plain, b| Player::BOTH.into_iter().all(|p| a.is_at_least(b, p));
        let (g, h, expected) = (a.value(), b.value(), [at_least(&a, &b), at_least(&b, &a)]);
        assert_eq!([g >= h, g <= h], expected, "{a:?} and {b:?}");
        assert_eq!(g == h, expected == [true; 2], "{a:?} and {b:?}");
        assert_eq!(g == h, HashSet::from([g]).contains(&h), "{a:?} and {b:?}");
        equal += usize::from(g == h);
    }
    assert!(equal > 100, "{equal}");
}

#[test]
fn sums_are_those_of_the_graphs() {
    let mut random = Random::new(34);
    for _ in 0..400 {
        let nodes = 2 + random.below(5);
        let (a, b) = (graph(&mut random), Plain::random(&mut random, nodes));
        let (sum, graph) = (a.value() - b.value(), a.plus(&b.negated()));
        assert_eq!(sum.outcome(), graph.outcome(), "{a:?} and {b:?}");
        assert_eq!(sum, graph.value(), "{a:?} and {b:?}");
        for (p, side) in Player::BOTH.into_iter().filter_map(|p| Some((p, sum.side(p).ok()?))) {
            assert!(graph.equals(&Plain::of_stopper(side), p), "{a:?} and {b:?}");
        }
    }
}

#[test]
fn multiples_and_stops_follow_their_definitions() {
    let mut random = Random::new(35);
    let ends = |x: Loopy| [x, x + Loopy::over(), x - Loopy::over(), Loopy::on(), -Loopy::on()];
    for _ in 0..400 {
        let Ok(stopper) = graph(&mut random).value().side(Player::Left) else { continue };
        let copies = random.below(6);
        let added: Loopy = std::iter::repeat_n(-stopper, copies).sum();
        assert_eq!(stopper.times(&-Number::from(copies)), Ok(added));
        let eighths = (-64..=64).map(|n| Game::number(&Number::dyadic(n, 3)).unwrap());
        let is_end = eighths.flat_map(|x| ends(x.into())).any(|end| end == stopper);
        for p in Player::BOTH {
            let stops = stopper.options(p).unwrap().into_iter().map(|own| own.stop(!p).unwrap());
            let best = stops.reduce(|a, b| if p.sign(a) < p.sign(b) { b } else { a });
            assert_eq!(
                stopper.stop(p).ok(),
                if is_end { Some(stopper) } else { best },
                "{stopper}"
            );
        }
    }
}

#[test]
fn a_huge_number_is_never_unfolded() {
    let huge = Loopy::from(Game::number(&"1e30".parse().unwrap()).unwrap());
    let mut random = Random::new(36);
    for _ in 0..200 {
        let (g, h) = (graph(&mut random).value(), graph(&mut random).value());
        assert_eq!((g + huge).partial_cmp(&(h + huge)), g.partial_cmp(&h), "{g} and {h}");
        assert_eq!(g + huge - huge, g);
    }
}

#[test]
fn copies_of_a_four_cycle_have_the_known_number_of_nodes() {
    // `a{0||||0|||a|*||*}`, then 0 and `*`.
    let nodes: [[&[usize]; 2]; 6] =
        [[&[4], &[1]], [&[4], &[2]], [&[3], &[5]], [&[0], &[5]], [&[], &[]], [&[4], &[4]]];
    let cycle = Plain(nodes.map(|node| Pair(node.map(Vec::from))).into()).value();
    let copies = cycle.times(&Number::from(32)).unwrap();
    assert_eq!(Player::BOTH.map(|p| Plain::of_stopper(copies.side(p).unwrap()).0.len()), [98; 2]);
}
