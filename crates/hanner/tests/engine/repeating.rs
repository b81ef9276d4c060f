//! Positions in which play may repeat, against plain retrograde analysis of their sums.

use crate::plain_loopy::Plain;
use hanner::budget::threads;
use hanner::games::backsliding::backsliding_toads_and_frogs;
use hanner::games::fox_and_geese::fox_and_geese;
use hanner::games::heaps::nim;
use hanner::games::rewriting::Rewriting;
use hanner::rules::{Call, Ruleset, board::Cells};
use hanner::{Budget, Game, Grundy, Pair, Player, Position, Random, Solver};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

/// Tokens on a graph, each of which is a region.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Tokens(Arc<Vec<Pair<Vec<usize>>>>, Vec<usize>);

impl Ruleset for Tokens {
    /// A move from one of the first four nodes to a later one also drops a token on node 7.
    fn moves(&self, player: Player) -> Vec<Tokens> {
        let mut moves = Vec::new();
        for (i, &node) in self.1.iter().enumerate() {
            for &to in &self.0[node][player] {
                let new = if node < 4 && to >= 4 { vec![to, 7] } else { vec![to] };
                moves.push(Tokens(self.0.clone(), [&self.1[..i], &new, &self.1[i + 1..]].concat()));
            }
        }
        moves
    }

    fn split(&self, mut region: impl FnMut(Tokens)) {
        self.1.iter().for_each(|&node| region(Tokens(self.0.clone(), vec![node])));
    }

    fn may_repeat(&self) -> bool {
        true
    }
}

fn impartial(mut graph: Plain) -> Plain {
    graph.0.iter_mut().for_each(|moves| moves[Player::Right] = moves[Player::Left].clone());
    graph
}

fn tokens(random: &mut Random, is_impartial: bool) -> Position {
    let mut graph = Plain::random(random, 8);
    graph.0[4..].iter_mut().flat_map(|moves| &mut moves.0).flatten().for_each(|to| *to |= 4);
    let graph = if is_impartial { impartial(graph) } else { graph };
    Position::new(Tokens(Arc::new(graph.0), vec![0]))
}

fn part(random: &mut Random, is_impartial: bool) -> Position {
    let nodes = 2 + random.below(6);
    let graph = Plain::random(random, nodes);
    let part = match random.below(8) {
        0 => nim(&[1 + random.below(3) as u64]),
        1 => Game::nimber(random.below(3) as u64).into(),
        2 | 3 => tokens(random, is_impartial),
        _ if is_impartial => impartial(graph).position(),
        4 => graph.value().side(Player::Left).unwrap().into(),
        _ => graph.position(),
    };
    if random.below(3) == 0 { -part } else { part }
}

fn sum(random: &mut Random, is_impartial: bool) -> Position {
    let mut sum = part(random, is_impartial);
    (0..random.below(3)).for_each(|_| sum.add(&part(random, is_impartial)).unwrap());
    sum
}

/// Follows all best moves of the winner against all replies. `open` tells the turns on the way here.
fn assert_progress(
    turn: (Position, Player),
    winner: Player,
    open: &mut HashMap<(Position, Player), bool>,
) {
    if let Some(&is_open) = open.get(&turn) {
        return assert!(!is_open, "{turn:?} comes back");
    }
    open.insert(turn.clone(), true);
    let (position, mover) = &turn;
    let moves = if *mover == winner {
        position.best_moves(winner, usize::MAX)
    } else {
        position.moves(*mover)
    };
    assert!(*mover != winner || !moves.is_empty(), "{turn:?} has no best move");
    moves.into_iter().for_each(|step| assert_progress((step.to, !*mover), winner, open));
    open.insert(turn, false);
}

fn check(position: &Position) {
    let graph = Plain::of_position(position);
    let outcome = graph.outcome();
    assert_eq!(position.outcome(), outcome, "{position:?}");
    assert_eq!(position.loopy_value().unwrap().outcome(), outcome, "{position:?}");
    for first in Player::BOTH {
        assert_eq!(
            position.remoteness(Some(first)),
            Ok(graph.remoteness()[0][first]),
            "{position:?}"
        );
        let Some(winner) = outcome.winner(first) else {
            let draws = |to: &Position| Plain::of_position(to).outcome().winner(!first).is_none();
            let best = position.best_moves(first, usize::MAX).into_iter().map(|step| step.to);
            assert!(best.eq(position.moves(first).into_iter().map(|step| step.to).filter(draws)));
            assert!(position.winning_moves(first, 1).is_empty());
            continue;
        };
        assert_progress((position.clone(), first), winner, &mut HashMap::new());
    }
}

#[test]
fn sums_of_random_graphs_are_won_and_drawn_as_in_plain_play() {
    let mut random = Random::new(41);
    for round in 0..700 {
        let position = sum(&mut random, round % 4 == 0);
        check(&position);
        assert_eq!(
            position.loopy_value(),
            Ok(Plain::of_position(&position).value()),
            "{position:?}"
        );
    }
}

/// Tokens that are taken apart at some times and as one at others.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Fickle(Tokens, usize);

impl Ruleset for Fickle {
    fn moves(&self, player: Player) -> Vec<Fickle> {
        self.0.moves(player).into_iter().map(|to| Fickle(to, self.1)).collect()
    }

    fn split(&self, mut region: impl FnMut(Fickle)) {
        let Fickle(Tokens(graph, nodes), period) = self;
        let (head, tail) = nodes.split_at(nodes.iter().sum::<usize>() % period % nodes.len());
        for own in [head, tail].into_iter().filter(|own| !own.is_empty()) {
            region(Fickle(Tokens(graph.clone(), own.to_vec()), *period));
        }
    }

    fn may_repeat(&self) -> bool {
        true
    }
}

#[test]
fn best_moves_make_progress_though_regions_join_again() {
    let mut random = Random::new(46);
    for _ in 0..400 {
        let graph = Arc::new(Plain::random(&mut random, 4).0);
        let nodes = Vec::from_iter((0..2 + random.below(2)).map(|_| random.below(4)));
        let mut position = Position::new(Fickle(Tokens(graph, nodes), 2 + random.below(4)));
        position.add(&nim(&[random.below(2) as u64])).unwrap();
        Solver::new().enter(|| check(&position));
    }
}

#[test]
fn smiths_values_are_those_of_his_rule() {
    let (mut random, mut infinite) = (Random::new(42), 0);
    for round in 0..600 {
        let position = sum(&mut random, true);
        let expected = Plain::of_position(&position).smith().swap_remove(0);
        infinite += usize::from(matches!(expected, Grundy::Infinite(_)));
        assert_eq!(position.grundy(), Ok(Some(expected)), "{position:?}");
        // Mostly downwards, so that the values grow large and the components many.
        let mut to =
            |n: usize| if random.below(12) == 0 { random.below(20) } else { random.below(n) };
        let node =
            |n: usize| Pair::new(Vec::from_iter((0..n.min(round % 7)).map(|_| to(n))), Vec::new());
        let graph = impartial(Plain((0..20).map(node).collect()));
        let listing = graph.listing();
        let found = (0..20).map(|node| listing.position(node).unwrap().grundy().unwrap().unwrap());
        assert_eq!(Vec::from_iter(found), graph.smith(), "{graph:?}");
    }
    assert!(infinite > 100, "{infinite}");
}

#[test]
fn a_graph_that_grows_keeps_its_answers_right() {
    let mut random = Random::new(43);
    for _ in 0..60 {
        let mut graph = Plain::random(&mut random, 60);
        graph.0[..4].fill(Pair::default());
        let nodes = Arc::new(graph.0.clone());
        for (node, expected) in graph.remoteness().into_iter().enumerate() {
            let position = Position::new(Tokens(nodes.clone(), vec![node]));
            assert_eq!(Pair::from_fn(|p| position.remoteness(Some(p)).unwrap()), expected);
            assert_eq!(position.loopy_value(), Ok(graph.from(node).value()), "{graph:?} at {node}");
        }
    }
}

fn board(random: &mut Random, [rows, columns]: [usize; 2], letters: &[u8]) -> String {
    let mut row = |_| {
        String::from_iter((0..columns).map(|_| char::from(letters[random.below(letters.len())])))
    };
    Vec::from_iter((0..rows).map(&mut row)).join("|")
}

#[test]
fn rules_on_a_grid_may_repeat_unless_they_are_proved_not_to() {
    let (mut random, mut counts) = (Random::new(44), [0; 2]);
    for _ in 0..500 {
        let mut rule = |_| {
            let shape = [[1, 1], [1, 2], [1, 2], [1, 3], [2, 1]][random.below(5)];
            let sides = [(); 2].map(|()| board(&mut random, shape, b"xxo..?"));
            sides.join(" -> ").replace('|', "/")
        };
        let rules = Vec::from_iter((0..2).map(&mut rule));
        let Ok(game) = Rewriting::new(rules.clone(), None, random.below(3) == 0) else { continue };
        let shape = [[1, 5], [2, 2], [2, 3]][random.below(3)];
        let cells = Cells::parse(&board(&mut random, shape, b"xo..#"), "xo.#").unwrap();
        let position = game.position(&cells, &Call::new("own", [])).unwrap();
        let graph = Plain::of_position(&position);
        counts[usize::from(position.is_sure_to_end())] += 1;
        if graph.0.len() < 100 {
            assert_eq!(
                Budget::new().run(|| position.loopy_value()),
                Ok(Ok(graph.value())),
                "{rules:?} on {position:?}"
            );
            check(&position);
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn the_rules_of_known_short_games_are_proved_to_end() {
    let ends = |left: &[&str], right: &[&str]| {
        let [left, right] =
            [left, right].map(|rules| Vec::from_iter(rules.iter().map(|&own| own.into())));
        let game = Rewriting::new(left, Some(right), false).unwrap();
        game.position(&Cells::filled(3, 3, '.').unwrap(), &Call::new("own", []))
            .unwrap()
            .is_sure_to_end()
    };
    assert!(ends(&["x. -> .x", "xo. -> .ox"], &[".o -> o.", ".xo -> ox."]));
    assert!(ends(&["x(o.)*o. -> .(..)*.x", "x/. -> ./x"], &["o[xo] -> .o", "./o -> o/."]));
    assert!(ends(&["./x/. -> x/./x"], &[".x. -> x.x"]));
    assert!(!ends(&["x. -> .x"], &[".x -> x."]));
}

#[test]
fn the_built_in_games_agree_with_plain_play() {
    let mut random = Random::new(45);
    for _ in 0..60 {
        let strip = Cells::parse(&board(&mut random, [1, 6], b"TF."), "TF.").unwrap();
        let mut yard = board(&mut random, [3, 4], b"x..") + "|....";
        yard.replace_range(16..17, "o");
        let yard = Cells::parse(&yard, "xo.").unwrap();
        for position in [backsliding_toads_and_frogs(&strip), fox_and_geese(&yard)] {
            let position = position.unwrap();
            assert_eq!(
                position.loopy_value(),
                Ok(Plain::of_position(&position).value()),
                "{position:?}"
            );
            check(&position);
        }
    }
}

#[test]
fn threads_explore_a_wide_graph_as_one_does() {
    /// Left doubles and Right triples, modulo a prime. A multiple of 7 ends the game.
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    struct Residue(usize);

    impl Ruleset for Residue {
        fn moves(&self, player: Player) -> Vec<Residue> {
            let after = |plus| Residue((self.0 * player.orient(2, 3).0 + plus) % 20_011);
            if self.0.is_multiple_of(7) { Vec::new() } else { vec![after(0), after(1)] }
        }

        fn may_repeat(&self) -> bool {
            true
        }
    }

    let moves = |n| Pair::from_fn(|p| Residue(n).moves(p).iter().map(|to| to.0).collect());
    let expected = Plain((0..20_011).map(moves).collect()).remoteness();
    let found = |n| Pair::from_fn(|p| Position::new(Residue(n)).remoteness(Some(p)).unwrap());
    let budget = Budget::new().with_threads(2);
    assert_eq!(budget.run(|| Vec::from_iter((0..20_011).map(found))), Ok(expected.clone()));

    // The threads of a census share one graph.
    let ask = |(): &mut (), all: &mut Vec<_>, cases: Range<u64>| {
        all.extend(cases.map(|n| found(n as usize)));
        Ok::<(), ()>(())
    };
    let budget = Budget::new().with_threads(4);
    let census = || budget.run(|| threads::fold(20_011, &mut (), Vec::new(), ask));
    assert_eq!((Solver::new().enter(census), budget.nodes()), (Ok(Ok(expected)), 20_011));
}
