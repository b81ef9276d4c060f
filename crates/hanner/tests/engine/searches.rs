//! The searches for a winner and for a nimber, on boards too large to be valued at once, against
//! play on plain sets of cells.

use hanner::games::colouring::{Rule, colouring};
use hanner::games::domineering::{cram, domineering};
use hanner::games::{amazons::amazons, clobber::clobber, heaps::nim};
use hanner::rules::board::{Bits, Board, Cells, Wide};
use hanner::rules::{Ruleset, Signed};
use hanner::search::{Convention, WinnerSearch};
use hanner::{Budget, Game, Outcome, Pair, Player, Position, Solver};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use std::collections::HashMap;

fn rows(letters: &str, sizes: &[(usize, usize)]) -> impl Strategy<Value = Vec<String>> + use<> {
    let letters: Vec<char> = letters.chars().collect();
    select(sizes.to_vec()).prop_flat_map(move |(rows, columns)| {
        vec(vec(select(letters.clone()), columns).prop_map(String::from_iter), rows)
    })
}

fn cells(rows: &[String]) -> Cells {
    Cells::parse(&rows.join("|"), ".#xo").unwrap()
}

/// The cells with this letter, and the step to the next row.
fn set(rows: &[String], letter: char) -> (u128, u32) {
    let places = (0..).zip(rows.join(" ").chars().collect::<Vec<_>>());
    (
        u128::of(places.filter(|place| place.1 == letter).map(|place| place.0)),
        rows[0].len() as u32 + 1,
    )
}

/// A game of dominoes that reach so far for each player. It knows of regions, and of nothing else.
struct Dominoes {
    steps: Pair<Vec<u32>>,
    stride: u32,
    values: HashMap<u128, Game>,
}

impl Dominoes {
    fn value(&mut self, empty: u128) -> Game {
        let (stride, mut regions) = (self.stride, Vec::new());
        empty.pieces(
            |&x| x | x << 1 | x >> 1 | x << stride | x >> stride,
            |piece| regions.push(piece),
        );
        regions.into_iter().map(|region| self.region(region)).sum()
    }

    fn region(&mut self, empty: u128) -> Game {
        if let Some(&known) = self.values.get(&empty) {
            return known;
        }
        let value = Game::from_options(|p| {
            let laid = |step: u32| {
                (empty & empty >> step).members().map(move |i| empty ^ (1 | 1 << step) << i)
            };
            let moves: Vec<u128> = self.steps[p].iter().copied().flat_map(laid).collect();
            moves.into_iter().map(|after| self.value(after)).collect::<Vec<_>>()
        });
        self.values.insert(empty, value);
        value
    }

    fn board(&self, like: &[String], empty: u128) -> Cells {
        let letter = |i| if empty.has(i) { '.' } else { '#' };
        let row =
            |row| (0..self.stride - 1).map(|column| letter(row * self.stride + column)).collect();
        cells(&(0..like.len() as u32).map(row).collect::<Vec<_>>())
    }
}

/// Who wins, by the moves alone.
fn wins(position: &Position, mover: Player, known: &mut HashMap<(Position, Player), bool>) -> bool {
    if let Some(&wins) = known.get(&(position.clone(), mover)) {
        return wins;
    }
    let found = position.moves(mover).iter().any(|step| !wins(&step.to, !mover, known));
    known.insert((position.clone(), mover), found);
    found
}

fn plain_outcome(position: &Position) -> Outcome {
    let known = &mut HashMap::new();
    Outcome::from_first_player_wins(Pair::from_fn(|p| wins(position, p, known)))
}

fn fresh<T>(threads: usize, work: impl FnOnce() -> T) -> T {
    Solver::new().enter(|| Budget::new().with_threads(threads).run(work)).unwrap()
}

fn plus(position: &Position, other: impl Into<Position>) -> Position {
    let mut sum = position.clone();
    sum.add(&other.into()).unwrap();
    sum
}

fn check_bounds(position: &Position, value: Game) {
    for p in Player::BOTH {
        let (part, of) = (&position.parts()[0].position, |lead: i64| Game::from(p.sign(lead)));
        assert!(of(part.lead(p).unwrap()).is_at_most_for(p, value), "{position:?}");
        assert!(
            !value.is_at_most_for(p, of(part.lead_moving_first(p).unwrap() - 1)),
            "{position:?}"
        );
    }
}

/// A value that the search takes for a region, and has to play out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Known(Game);

impl Ruleset for Known {
    fn moves(&self, player: Player) -> Vec<Known> {
        self.0.options(player).iter().copied().map(Known).collect()
    }

    fn value_by_theorem(&self) -> Option<Game> {
        Some(self.0)
    }
}

/// Take any number, up to a limit, from a heap: its nimbers are as large as the limit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Heap(usize, usize);

impl Ruleset for Heap {
    fn moves(&self, _: Player) -> Vec<Heap> {
        (self.0.saturating_sub(self.1)..self.0).map(|left| Heap(left, self.1)).collect()
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn size(&self) -> usize {
        self.0
    }

    fn is_small(&self) -> bool {
        self.0 < self.1 / 2
    }
}

fn least_images<B: Bits>(rows: &[Vec<u8>]) -> (Board<B, 2>, Option<u128>) {
    let (height, width) = (rows.len() as u32, rows[0].len() as u32);
    let plane = |letter| {
        let has = |&i: &u32| {
            rows[(i / (width + 1)) as usize].get((i % (width + 1)) as usize) == Some(&letter)
        };
        B::of((0..height * (width + 1)).filter(has))
    };
    let least = Board::new(height, width, [plane(1), plane(2)]).least_image().position;
    (least.clone(), least.key(0))
}

/// The cells of the least of a board's eight images.
fn plain_least(rows: &[Vec<u8>]) -> Vec<(i32, i32, u8)> {
    let image = |turn: u8| {
        let mut cells = Vec::new();
        for (y, row) in (0..).zip(rows) {
            for (x, &letter) in (0..).zip(row).filter(|cell| *cell.1 > 0) {
                let (y, x) = if turn & 1 == 0 { (y, x) } else { (x, y) };
                cells.push((
                    if turn & 2 == 0 { y } else { -y },
                    if turn & 4 == 0 { x } else { -x },
                    letter,
                ));
            }
        }
        cells.sort_unstable();
        let (top, left, _) = cells.first().copied().unwrap_or_default();
        cells.into_iter().map(|(y, x, letter)| (y - top, x - left, letter)).collect::<Vec<_>>()
    };
    (0..8).map(image).min().unwrap()
}

fn letters<B: Bits>(board: &Board<B, 2>) -> Vec<Vec<u8>> {
    let letter = |i| u8::from(board.planes[0].has(i)) + 2 * u8::from(board.planes[1].has(i));
    let (rows, columns) = board.size();
    (0..rows).map(|y| (0..columns).map(|x| letter(y * board.stride() + x)).collect()).collect()
}

proptest! {
    #![proptest_config(crate::seeded(120))]

    #[test]
    fn domineering_has_the_bounds_and_winners_of_plain_play(
        rows in rows("....#", &[(5, 5), (4, 6), (3, 9), (9, 3), (6, 4), (2, 16)]),
        rest in crate::normal::game(),
        threads in 1..4_usize,
    ) {
        let (empty, stride) = set(&rows, '.');
        let plain = &mut Dominoes { steps: Pair::new(vec![stride], vec![1]), stride, values: HashMap::new() };
        let (board, value) = (domineering(&cells(&rows)), plain.value(empty));
        check_bounds(&board, value);
        for p in Player::BOTH {
            let part = &board.parts()[0].position;
            let _ = part.each_rated_move(p, |rated| {
                assert_eq!(rated.gain, rated.to.promise(p).unwrap() - part.promise(p).unwrap());
                assert!(rated.lead.is_none() || rated.lead == rated.to.lead(p));
                std::ops::ControlFlow::Continue(())
            });
        }
        for (&region, &value) in &plain.values {
            check_bounds(&domineering(&plain.board(&rows, region)), value);
        }
        // Near its own value, a board is hardest to tell from another game.
        for other in [Game::zero(), rest, -value, Game::number(&-value.mean()).unwrap()] {
            prop_assert_eq!(fresh(threads, || plus(&board, other).outcome()), (value + other).outcome());
        }
    }

    #[test]
    fn cram_has_the_nimbers_of_plain_play(
        rows in rows("....#", &[(5, 5), (4, 6), (2, 11), (8, 3), (3, 7), (1, 40), (20, 1)]),
        is_mirrored: bool,
        heap in 0..7_u64,
        rest in crate::normal::game(),
        threads in 1..4_usize,
    ) {
        let mut text = rows.concat().into_bytes();
        for i in (0..text.len() / 2).filter(|_| is_mirrored) {
            text[i] = text[text.len() - 1 - i];
        }
        let rows: Vec<_> = text.chunks(rows[0].len()).map(|row| String::from_utf8_lossy(row).into()).collect();
        let (empty, stride) = set(&rows, '.');
        let plain = &mut Dominoes { steps: Pair::from_fn(|_| vec![1, stride]), stride, values: HashMap::new() };
        let (board, value) = (cram(&cells(&rows)), plain.value(empty));
        fresh(threads, || {
            assert_eq!(plus(&board, nim(&[heap])).outcome(), (value + Game::nimber(heap)).outcome());
            assert_eq!(plus(&board, rest).outcome(), (value + rest).outcome());
            assert_eq!(board.value(), Ok(value));
            for (&region, &value) in plain.values.iter().filter(|(region, _)| region.count() % 5 == 3) {
                assert_eq!(cram(&plain.board(&rows, region)).value(), Ok(value));
            }
        });
    }

    #[test]
    fn clobber_has_the_winners_of_plain_play(rows in rows("xxxxoooo.", &[(4, 4), (3, 5), (2, 8), (1, 19)]), threads in 1..4_usize) {
        let board = clobber(&cells(&rows));
        prop_assert_eq!(fresh(threads, || board.outcome()), plain_outcome(&board));
    }

    #[test]
    fn amazons_has_the_bounds_and_winners_of_its_values(rows in rows("xo....##", &[(3, 4), (2, 6), (1, 12)]), threads in 1..4_usize) {
        let board = amazons(&cells(&rows));
        let value = board.value().unwrap();
        for position in board.moves(Player::Left).into_iter().map(|step| step.to).chain([board.clone()]) {
            check_bounds(&position, position.value().unwrap());
        }
        for other in [Game::zero(), Game::number(&-value.mean()).unwrap()] {
            prop_assert_eq!(fresh(threads, || plus(&board, other).outcome()), (value + other).outcome());
        }
    }

    #[test]
    fn atomic_weights_settle_sums_as_their_values_do(rows in vec(rows("xo", &[(1, 11), (2, 4), (1, 9)]), 3..5)) {
        let values: Vec<Game> = rows.iter().map(|rows| clobber(&cells(rows)).value().unwrap()).collect();
        let parts: Vec<_> = values.iter().map(|&value| Signed::plain(Known(value))).collect();
        let (search, sum) = (WinnerSearch::new(Convention::Normal), values.into_iter().sum::<Game>());
        let weight = sum.atomic_weight().unwrap().mean().floor();
        for ups in -2..=2 {
            let rest = Game::up().times(&(hanner::Number::from(ups) - &weight)).unwrap();
            for rest in [rest, rest + Game::star()] {
                let outcome = Outcome::from_first_player_wins(Pair::from_fn(|p| search.wins(&parts, rest, p)));
                prop_assert_eq!(outcome, (sum + rest).outcome());
            }
        }
    }

    #[test]
    fn node_kayles_has_the_winners_of_plain_play(mut edges in vec([0..16_u32, 0..16_u32], 16..26), heap in 0..4_u64) {
        edges.retain(|[a, b]| a != b);
        let graph = colouring(Rule::NodeKayles, &edges, &[]).unwrap();
        let sum = plus(&graph, nim(&[heap]));
        prop_assert_eq!(fresh(2, || sum.outcome()), plain_outcome(&sum));
        prop_assert_eq!(plain_outcome(&plus(&graph, fresh(2, || graph.value()).unwrap())), Outcome::Previous);
    }

    #[test]
    fn large_nimbers_are_not_cut_short(limit in 25..80_usize, sizes in vec(0..150_usize, 1..3), heap in 0..70_u64) {
        let heaps = sizes.iter().fold(nim(&[heap]), |sum, &size| plus(&sum, Position::new(Heap(size, limit))));
        let value = Game::nimber(sizes.iter().fold(heap, |sum, size| sum ^ (size % (limit + 1)) as u64));
        prop_assert_eq!(fresh(2, || (heaps.outcome(), heaps.value())), (value.outcome(), Ok(value)));
        prop_assert_eq!(fresh(1, || plus(&heaps, value).outcome()), Outcome::Previous);
    }
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn the_least_image_and_its_key_stand_for_one_shape(
        rows in (1..12_usize, 1..11_usize).prop_flat_map(|(rows, columns)| vec(vec(select(vec![0_u8, 0, 1, 2]), columns), rows)),
        changed: prop::sample::Index,
    ) {
        let (least, key) = least_images::<u128>(&rows);
        prop_assert_eq!(plain_least(&letters(&least)), plain_least(&rows));
        let mut turned: Vec<Vec<u8>> = (0..rows[0].len()).map(|x| rows.iter().rev().map(|row| row[x]).collect()).collect();
        turned.insert(0, vec![0; rows.len()]);
        let (wide, wide_key) = least_images::<Wide>(&rows);
        prop_assert_eq!(plain_least(&letters(&wide)), plain_least(&rows));
        prop_assert_eq!(least_images::<Wide>(&turned), (wide.clone(), wide_key));
        if turned.len() * (turned[0].len() + 1) <= 128 {
            prop_assert_eq!(least_images::<u128>(&turned), (least.clone(), key));
        }
        prop_assert_eq!(format!("{wide:x}") == format!("{least:x}"), letters(&wide) == letters(&least));
        let mut near = rows.clone();
        let cell = changed.index(rows.len() * rows[0].len());
        near[cell / rows[0].len()][cell % rows[0].len()] ^= 1;
        near.iter_mut().flatten().for_each(|letter| *letter %= 3);
        let (near, near_key) = least_images::<u128>(&near);
        prop_assert!(key.is_none() || near_key != key && least.key(1) != key);
        prop_assert_ne!(format!("{near:x}"), format!("{least:x}"));
    }
}

/// Each took seconds while a search for the winner could not use the values of large regions.
#[test]
fn a_sum_of_boards_with_quick_values_needs_no_long_search() {
    let board = |text: &str| Cells::parse(text, ".xo").unwrap();
    let [a, b, c] =
        ["xoxo|oxox|xoxo", "xoxoxoxoxoxo", "xoxox|oxoxo"].map(|text| clobber(&board(text)));
    let [d, e, f] = [(3, 5), (3, 6), (4, 5)].map(|(r, c)| cram(&Cells::filled(r, c, '.').unwrap()));
    let square = domineering(&Cells::filled(4, 4, '.').unwrap());
    for sum in [
        plus(&plus(&a, b), c),
        plus(&plus(&d, e), f.clone()),
        square.repeated(60).unwrap(),
        plus(&f, Game::nimber(12)),
        plus(&f, Game::nimber(1000)),
        plus(&plus(&a, f), square),
    ] {
        let budget = Budget::new().with_threads(2);
        let outcome = Solver::new().enter(|| budget.run(|| sum.outcome()));
        assert_eq!(outcome, Ok(sum.value().unwrap().outcome()));
        assert!(budget.nodes() < 200_000, "{sum:?}: {}", budget.nodes());
    }
}
