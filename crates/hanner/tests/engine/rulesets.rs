//! Splitting, symmetry, bounds and theorems against play that uses nothing but the moves.

use hanner::games::colouring::{Rule, colouring};
use hanner::games::octal::Octal;
use hanner::games::{
    amazons, clobber, domineering, hackenbush, heaps, konane, switching, toads_and_frogs,
};
use hanner::rules::Ruleset;
use hanner::rules::board::Cells;
use hanner::{Budget, Game, Outcome, Pair, Player, Position};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use std::collections::HashMap;

#[derive(Default)]
struct Plain {
    values: HashMap<Position, Game>,
    misere: HashMap<(Position, Player), bool>,
}

impl Plain {
    fn value(&mut self, position: &Position) -> Game {
        if let Some(&known) = self.values.get(position) {
            return known;
        }
        let value = Game::from_options(|p| {
            position.moves(p).iter().map(|step| self.value(&step.to)).collect::<Vec<_>>()
        });
        self.values.insert(position.clone(), value);
        value
    }

    fn wins_misere(&mut self, position: &Position, player: Player) -> bool {
        if let Some(&known) = self.misere.get(&(position.clone(), player)) {
            return known;
        }
        let moves = position.moves(player);
        let wins =
            moves.is_empty() || moves.iter().any(|step| !self.wins_misere(&step.to, !player));
        self.misere.insert((position.clone(), player), wins);
        wins
    }
}

type Builder = fn(&Cells) -> Position;

/// A board's game and its rows.
fn grid() -> impl Strategy<Value = (Builder, Vec<String>)> {
    let games: Vec<(Builder, &str, usize, usize)> = vec![
        (domineering::domineering, "......#", 5, 4),
        (domineering::cram, "....#", 4, 4),
        (clobber::clobber, "xxoo.", 3, 4),
        (clobber::clobber, "xxxooo.", 1, 12),
        (konane::konane, "xxxooo....#", 5, 5),
        (amazons::amazons, "xo...##", 3, 3),
        (toads_and_frogs::toads_and_frogs, "TTTFFF...#", 1, 14),
    ];
    (select(games), 0..3_usize).prop_flat_map(|((game, letters, rows, columns), fewer)| {
        let row =
            vec(select(letters.chars().collect::<Vec<_>>()), columns).prop_map(String::from_iter);
        (Just(game), vec(row, rows.saturating_sub(fewer).max(1)))
    })
}

fn build(game: Builder, rows: &[String]) -> Position {
    game(&Cells::parse(&rows.join("|"), ".#xoTF").unwrap())
}

fn edges(vertices: u32, most: usize) -> impl Strategy<Value = Vec<[u32; 2]>> {
    vec([0..vertices, 0..vertices], 0..most)
}

fn bush() -> impl Strategy<Value = Position> {
    let owners = prop_oneof![
        Just(vec![None]),
        Just(vec![Some(Player::Left), Some(Player::Right)]),
        Just(vec![None, Some(Player::Left), Some(Player::Right)])
    ];
    owners
        .prop_flat_map(|owners| {
            vec((0..99_u32, 0..99_u32, prop::bool::weighted(0.75), select(owners)), 0..10)
        })
        .prop_map(|plan| {
            let mut vertices = 1;
            let edge = |(a, b, is_new, owner): (u32, u32, bool, _)| {
                let edge = (a % vertices, if is_new { vertices } else { b % vertices }, owner);
                vertices += u32::from(is_new);
                edge
            };
            hackenbush::hackenbush(plan.into_iter().map(edge).collect()).unwrap()
        })
}

fn position() -> impl Strategy<Value = Position> {
    let graph =
        (select(vec![Rule::Col, Rule::Snort]), edges(10, 13)).prop_map(|(rule, mut edges)| {
            edges.retain(|[a, b]| a != b);
            colouring(rule, &edges, &[]).unwrap()
        });
    let octal = ("[04]\\.[0-7]{1,3}", vec(0..8_u64, 1..3))
        .prop_map(|(code, sizes)| heaps::heaps(Octal::from_code(&code).unwrap(), &sizes));
    prop_oneof![
        8 => grid().prop_map(|(game, rows)| build(game, &rows)),
        2 => graph,
        2 => bush(),
        2 => crate::nogo::position(),
        1 => octal,
        1 => vec(0..5_u64, 0..4).prop_map(|sizes| heaps::nim(&sizes)),
    ]
}

fn check_winning_moves(position: &Position, mut wins_after: impl FnMut(&Position, Player) -> bool) {
    for p in Player::BOTH {
        let expected: Vec<_> = position
            .moves(p)
            .into_iter()
            .map(|step| step.to)
            .filter(|to| wins_after(to, p))
            .collect();
        assert_eq!(
            position
                .winning_moves(p, usize::MAX)
                .into_iter()
                .map(|step| step.to)
                .collect::<Vec<_>>(),
            expected
        );
    }
}

/// Whether Short wins when `mover` starts, by playing it out.
fn short_wins(
    edges: &[switching::Edge],
    mover: Player,
    known: &mut HashMap<(Vec<switching::Edge>, Player), bool>,
) -> bool {
    let joins = |secured_only: bool| {
        let spread = |reached: u32, _| {
            edges
                .iter()
                .filter(|e| (e.2 || !secured_only) && (reached >> e.0 | reached >> e.1) & 1 == 1)
                .fold(reached, |all, e| all | 1 << e.0 | 1 << e.1)
        };
        (0..8).fold(1, spread) & 2 != 0
    };
    if joins(true) || !joins(false) {
        return joins(true);
    }
    if let Some(&wins) = known.get(&(edges.to_vec(), mover)) {
        return wins;
    }
    let mut results = (0..edges.len()).filter(|&i| !edges[i].2).map(|i| {
        let mut after = edges.to_vec();
        if mover == Player::Left {
            after[i].2 = true
        } else {
            after.remove(i);
        }
        short_wins(&after, !mover, known)
    });
    let wins = results.any(|wins| wins == (mover == Player::Left)) == (mover == Player::Left);
    known.insert((edges.to_vec(), mover), wins);
    wins
}

proptest! {
    #![proptest_config(crate::seeded(700))]

    #[test]
    fn values_winners_and_bounds_are_those_of_plain_play(position in position()) {
        let plain = &mut Plain::default();
        let value = plain.value(&position);
        prop_assert_eq!((position.value().unwrap(), position.outcome()), (value, value.outcome()));
        prop_assert_eq!(position.regions().iter().map(|region| plain.value(region)).sum::<Game>(), value);
        check_winning_moves(&position, |after, p| Game::zero().is_at_most_for(p, plain.value(after)));
        let misere = Outcome::from_first_player_wins(Pair::from_fn(|p| plain.wins_misere(&position, p)));
        prop_assert_eq!(position.misere_outcome().unwrap(), misere);
        for (position, &value) in &plain.values {
            for p in Player::BOTH {
                prop_assert!(position.parts()[0].position.lead(p).is_none_or(|lead| Game::from(p.sign(lead)).is_at_most_for(p, value)), "{position:?}");
            }
        }
    }

    #[test]
    fn sums_of_mixed_games_have_the_outcome_of_their_values(a in position(), b in position(), rest in crate::normal::game(), threads in 1..4_usize) {
        let mut sum = a.clone();
        for term in [rest.into(), -b.clone(), Game::star().into()] {
            sum.add(&term).unwrap();
        }
        let value = a.value().unwrap() + rest - b.value().unwrap() + Game::star();
        prop_assert_eq!(sum.value().unwrap(), value);
        prop_assert_eq!(Budget::new().with_threads(threads).run(|| sum.outcome()), Ok(value.outcome()));
        check_winning_moves(&sum, |after, p| Game::zero().is_at_most_for(p, after.value().unwrap()));
    }

    #[test]
    fn an_ordinal_sum_keeps_the_moves_of_its_base(base in position(), branch in crate::normal::game()) {
        fn plain(base: &Pair<Vec<Game>>, branch: Game) -> Game {
            Game::from_options(|p| {
                let in_branch = branch.options(p).iter().map(|&option| plain(base, option)).collect();
                [base[p].clone(), in_branch].concat()
            })
        }
        let values = &mut Plain::default();
        let options = Pair::from_fn(|p| base.moves(p).iter().map(|step| values.value(&step.to)).collect());
        prop_assert_eq!(base.ordinal_sum(branch).unwrap(), plain(&options, branch));
    }

    #[test]
    fn a_wider_board_changes_nothing((game, rows) in grid(), margin in select(vec![9, 14, 61, 130])) {
        let padded: Vec<String> = rows.iter().map(|row| "#".repeat(margin) + row + "#").collect();
        let (narrow, wide) = (build(game, &rows), build(game, &padded));
        prop_assert_eq!((wide.value(), wide.outcome()), (narrow.value(), narrow.outcome()));
    }

    #[test]
    fn lehmans_theorem_finds_the_winner_and_the_winning_moves(edges in edges(5, 10)) {
        let position = |edges: &[switching::Edge]| switching::switching(edges.to_vec(), [0, 1]).unwrap();
        let (edges, known) = (edges.into_iter().map(|[a, b]| (a, b, false)).collect::<Vec<_>>(), &mut HashMap::new());
        for p in Player::BOTH {
            short_wins(&edges, p, known);
        }
        for ((edges, mover), &short_wins) in known.iter() {
            prop_assert_eq!(position(edges).outcome().is_won_by_first(*mover), short_wins == (*mover == Player::Left));
        }
        for start in [position(&edges)].into_iter().chain(position(&edges).moves(Player::Left).into_iter().map(|step| step.to)) {
            check_winning_moves(&start, |after, p| !after.outcome().is_won_by_first(!p));
        }
    }

    #[test]
    fn grundy_values_and_periods_are_those_of_the_definition(code in "[04]\\.[0-7]{1,4}") {
        let digits: Vec<u32> = code.chars().filter_map(|c| c.to_digit(8)).collect();
        let mut values: Vec<u64> = Vec::new();
        for heap in 0..400 {
            let mut options = std::collections::HashSet::new();
            for (take, digit) in digits.iter().enumerate().take(heap + 1) {
                let left = heap - take;
                options.extend((digit & 1 != 0 && left == 0).then_some(0));
                options.extend((digit & 2 != 0 && left > 0).then(|| values[left]));
                if digit & 4 != 0 {
                    options.extend((1..left).map(|piece| values[piece] ^ values[left - piece]));
                }
            }
            values.push((0..).find(|value| !options.contains(value)).unwrap());
        }
        let rule = Octal::from_code(&code).unwrap();
        prop_assert_eq!((0..400).map(|heap| rule.grundy(heap)).collect::<Vec<_>>(), values.clone());
        if let Some((start, period)) = rule.period(300) {
            prop_assert!(start == 0 || values[start - 1] != values[start - 1 + period]);
            prop_assert!((1..=period).all(|shift| (shift == period) == (start..400 - shift).all(|n| values[n] == values[n + shift])));
        }
    }
}

/// The tables hold one entry for a board and its transpose, so only plain play can check them.
#[test]
fn turned_boards_on_several_threads_have_the_values_of_plain_play() {
    for (rows, columns, threads) in [(3, 6, 16), (4, 5, 2), (2, 9, 3)] {
        let [board, turned] = [(rows, columns), (columns, rows)]
            .map(|(r, c)| domineering::domineering(&Cells::filled(r, c, '.').unwrap()));
        let value = Plain::default().value(&board);
        for (board, value) in [(board, value), (turned, -value)] {
            let found =
                Budget::new().with_threads(threads).run(|| (board.outcome(), board.value()));
            assert_eq!(found, Ok((value.outcome(), Ok(value))));
        }
    }
}
