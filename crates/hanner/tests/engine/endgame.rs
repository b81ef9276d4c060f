//! Boards of regions against the canonical form of their sum, and against the rule played out.

use hanner::normal::day;
use hanner::search::{Endgame, RegionMove};
use hanner::{Game, Number, Player, Random};
use std::collections::HashMap;

/// A fight with follow-ups, or now and then any value of day 3.
fn region(random: &mut Random, depth: usize) -> Game {
    match random.below(8) {
        _ if depth == 0 => Game::zero(),
        0 if depth > 1 => day(3).unwrap()[random.below(1474)],
        1 => Game::zero(),
        _ => Game::from_options(|p| {
            let option = |_| region(random, depth - 1) + Game::from(p.sign(random.below(6) as i64));
            (0..1 + usize::from(depth == 2)).map(option).collect::<Vec<_>>()
        }),
    }
}

fn boards(seed: u64, count: usize) -> impl Iterator<Item = Endgame> {
    let mut random = Random::new(seed);
    (0..count).map(move |i| {
        let mut regions: Vec<Game> =
            (0..i % 5).map(|j| region(&mut random, 1 + (i / 5 + j) % 3)).collect();
        // Level boards are the ones that the last move decides.
        let level = Game::number(&-Endgame(regions.clone()).stop(Player::BOTH[i % 2])).unwrap();
        regions.extend((i % 3 == 0).then_some(level));
        Endgame(regions)
    })
}

fn with(board: &Endgame, (i, value): RegionMove) -> Endgame {
    let mut after = board.clone();
    after.0[i] = value;
    after
}

#[test]
fn every_figure_equals_that_of_the_sum() {
    for board in boards(1, 1500) {
        let sum: Game = board.0.iter().copied().sum();
        let expected = (sum.mean(), sum.temperature(), sum.residue(), sum.outcome());
        assert_eq!(
            (board.mean(), board.temperature(), board.residue(), board.outcome()),
            expected,
            "{board:?}"
        );
        for p in Player::BOTH {
            assert_eq!(board.stop(p), sum.stop(p), "{board:?}");
            let options = |(i, region): (usize, &Game)| {
                region.options(p).iter().map(|&to| (i, to)).collect::<Vec<_>>()
            };
            let moves: Vec<RegionMove> = board.0.iter().enumerate().flat_map(options).collect();
            let merit = |&(i, to): &RegionMove| {
                let after = sum - board.0[i] + to;
                (
                    p.sign(after.stop(!p)),
                    Game::zero().is_at_most_for(p, after) && sum.stop(p).is_zero(),
                )
            };
            let best = moves.iter().map(merit).max();
            let expected: Vec<usize> =
                (0..moves.len()).filter(|&i| Some(merit(&moves[i])) == best).collect();
            assert_eq!(board.best_among(p, &moves, usize::MAX), expected, "{board:?}");
        }
    }
}

fn played_by_rule(
    board: &Endgame,
    ruled: Player,
    mover: Player,
    known: &mut HashMap<(Endgame, Player), Number>,
) -> Number {
    if let Some(score) = known.get(&(board.clone(), mover)) {
        return score.clone();
    }
    let live = || (0..board.0.len()).filter(|&i| !board.0[i].is_number());
    let hottest = live().map(|i| board.0[i].temperature()).max();
    let allowed = live().filter(|&i| mover != ruled || Some(board.0[i].temperature()) == hottest);
    let best_in = |i: usize| {
        let options = board.0[i].options(mover);
        mover
            .best(
                options
                    .iter()
                    .map(|&to| played_by_rule(&with(board, (i, to)), ruled, !mover, known)),
            )
            .unwrap()
    };
    let score = (!ruled).best(allowed.map(best_in)).unwrap_or_else(|| board.mean());
    known.insert((board.clone(), mover), score.clone());
    score
}

#[test]
fn hottest_first_equals_the_rule_played_out_and_lines_end_on_their_scores() {
    let mut losses = 0;
    for (board, p) in boards(2, 1500).zip(Player::BOTH.into_iter().cycle()) {
        let expected = played_by_rule(&board, p, p, &mut HashMap::new());
        assert_eq!(board.hottest_first(p), expected, "{board:?}");
        let end = |line: Vec<RegionMove>| {
            line.into_iter().fold(board.clone(), |board, step| with(&board, step)).mean()
        };
        assert_eq!(
            (end(board.best_line(p)), end(board.hottest_line(p))),
            (board.stop(p), expected.clone())
        );
        losses += usize::from(expected != board.stop(p));
    }
    assert!(losses > 20, "the rule must sometimes go wrong, or this tests little");
}
