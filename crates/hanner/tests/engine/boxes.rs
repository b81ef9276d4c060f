//! Dots and Boxes against play that tries every line.

use hanner::games::boxes::{Board, Boxes, Line, Start};
use hanner::search::ScoreSearch;
use hanner::{Budget, Player, Random};

/// For each subset of a position's open lines: the mover's margin, and whether the mover wins
/// Nimstring beside each heap up to 15, as a bit each.
fn exhaustive(position: &Boxes) -> Vec<(i32, u16)> {
    let lines: Vec<Line> = position.open_lines().collect();
    let mut coins = Vec::new();
    for (i, board) in position.boards().iter().enumerate() {
        let ((rows, columns), bit) =
            (board.size(), |cell| lines.iter().position(|&line| line == Line { board: i, cell }));
        let width = 2 * columns + 1;
        for centre in
            (0..rows * columns).map(|n| (2 * (n / columns) + 1) * width + 2 * (n % columns) + 1)
        {
            let sides = [centre - width, centre - 1, centre + 1, centre + width];
            coins.push(sides.into_iter().filter_map(bit).map(|i| 1 << i).sum::<usize>());
        }
    }
    let mut table = vec![(0, !1)];
    for open in 1..1_usize << lines.len() {
        let (mut margin, mut wins) = (i32::MIN, 0_u16);
        for line in (0..lines.len()).map(|i| 1 << i).filter(|line| open & line != 0) {
            let taken = coins.iter().filter(|&&coin| coin & open == line).count() as i32;
            let (next_margin, next_wins) = table[open ^ line];
            margin = margin.max(if taken > 0 { taken + next_margin } else { -next_margin });
            wins |= if taken > 0 { next_wins } else { !next_wins };
        }
        // The mover can shrink any heap to the least one that loses.
        table.push((margin, !1_u16.unbounded_shl(wins.trailing_ones())));
    }
    table
}

fn subset(position: &Boxes, open: usize) -> Boxes {
    let drawn = position.open_lines().enumerate().filter(|(i, _)| open >> i & 1 == 0);
    drawn.fold(position.clone(), |position, (_, line)| position.after(line, None).0)
}

fn compare(position: &Boxes, (margin, wins): (i32, u16)) {
    let nimstring = (wins != u16::MAX).then(|| wins.trailing_ones() as u8);
    let drawing: Vec<_> = position.boards().iter().map(Board::to_line).collect();
    assert_eq!((position.margin(), position.nimstring()), (margin, nimstring), "{drawing:?}");
}

fn empty(rows: usize, columns: usize) -> Boxes {
    Board::new(rows, columns, Start::Empty).unwrap().into()
}

/// Draws random lines until `lines` are left. If `is_careful`, it gives no box away while it can.
fn played(mut position: Boxes, lines: usize, is_careful: bool, random: &mut Random) -> Boxes {
    while position.open_lines().count() > lines {
        let options: Vec<Boxes> =
            position.open_lines().map(|line| position.after(line, None).0).collect();
        let quiet: Vec<&Boxes> =
            options.iter().filter(|after| after.captured().0.boxes == 0).collect();
        position = match is_careful {
            true if !quiet.is_empty() => quiet[random.below(quiet.len())].clone(),
            true => options[random.below(options.len())].captured().1,
            false => options[random.below(options.len())].clone(),
        };
    }
    position
}

#[test]
fn the_pruned_search_equals_plain_search_on_every_position_of_2x3() {
    let board = empty(2, 3);
    for (open, expected) in exhaustive(&board).into_iter().enumerate() {
        compare(&subset(&board, open), expected);
    }
}

#[test]
fn so_it_does_where_loops_hang_from_junctions() {
    let board = Boxes::from(
        Board::parse("+.+.+-+/......|/+.+.+.+/......./+-+.+.+/|.|..../+-+-+.+").unwrap(),
    );
    for (open, expected) in exhaustive(&board).into_iter().enumerate().step_by(3) {
        compare(&subset(&board, open), expected);
    }
}

#[test]
fn large_boards_and_sums_with_few_lines_equal_plain_search() {
    let mut random = Random::new(5);
    for round in 0..90 {
        let (rows, columns) =
            [(3, 3), (3, 4), (4, 4), (5, 5), (1, 9), (2, 11), (6, 4), (2, 2), (3, 2)][round % 9];
        let mut start = empty(rows, columns);
        if rows * columns < 9 {
            start.append(&empty(2, 2)).unwrap();
        }
        let position = played(start, 17, round % 4 > 0, &mut random);
        let table = exhaustive(&position);
        let all = table.len() - 1;
        for open in (0..60).map(|i| {
            if i == 0 {
                all
            } else {
                random.below(all + 1) | random.below(all + 1) | random.below(all + 1)
            }
        }) {
            compare(&subset(&position, open), table[open]);
        }
        let mut best: Vec<Line> = position.best_lines().collect();
        best.sort_by_key(|line| (line.board, line.cell));
        let keeping =
            position.open_lines().filter(|&line| position.margin_of(line) == table[all].0);
        assert_eq!(best, keeping.collect::<Vec<_>>());
    }
}

#[test]
fn the_general_search_agrees() {
    let position = empty(2, 2);
    assert_eq!(ScoreSearch::new().score(&position, Player::Left), position.margin().into());
}

#[test]
fn an_endgame_of_chains_and_loops_follows_the_recurrence() {
    /// The margin of the player who need not open. Negative lengths are loops.
    fn controlled(parts: &[i32]) -> i32 {
        let opened = |i: usize| {
            let (n, rest) = (parts[i].abs(), controlled(&[&parts[..i], &parts[i + 1..]].concat()));
            match parts[i] {
                1 | 2 => n - rest,
                3.. => n - 2 + (rest - 2).abs(),
                _ => n - 4 + (rest - 4).abs(),
            }
        };
        (0..parts.len()).map(opened).min().unwrap_or(0)
    }
    let board = |part: i32| {
        let (n, wall) = (part.unsigned_abs() as usize, |n| "+-".repeat(n) + "+");
        let drawing = match part {
            1.. => [wall(n), ".".repeat(2 * n + 1), wall(n)].join("/"),
            _ => {
                let (side, middle) =
                    (format!("|{}|", ".".repeat(n - 1)), format!("+.{}.+", wall(n / 2 - 2)));
                [wall(n / 2), side.clone(), middle, side, wall(n / 2)].join("/")
            }
        };
        Boxes::from(Board::parse(&drawing).unwrap())
    };
    let mut random = Random::new(6);
    for _ in 0..200 {
        let parts: Vec<i32> =
            (0..7).map(|_| [1, 2, 3, 3, 4, 5, 9, -4, -4, -6, -8][random.below(11)]).collect();
        let mut position = board(parts[0]);
        parts[1..].iter().for_each(|&part| position.append(&board(part)).unwrap());
        assert_eq!(position.margin(), -controlled(&parts), "{parts:?}");
    }
}

#[test]
fn threads_agree_and_drawings_read_back() {
    let mut random = Random::new(7);
    for (rows, columns, lines) in [(2, 5, 27), (5, 5, 34), (9, 9, 90)] {
        let position = played(empty(rows, columns), lines, true, &mut random);
        let board = &position.boards()[0];
        assert_eq!(Board::parse(&board.to_line()).as_ref(), Ok(board));
        // A finished board beside it gives the same game a table of its own.
        let mut twin = position.clone();
        twin.append(&subset(&empty(1, 1), 0)).unwrap();
        let margin = |position: &Boxes, threads| {
            Budget::new().with_threads(threads).run(|| position.margin())
        };
        assert_eq!(margin(&position, 8), margin(&twin, 1));
    }
}
