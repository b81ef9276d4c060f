//! NoGo's moves against its rule, applied cell by cell.

use hanner::games::nogo::{LETTERS, nogo};
use hanner::rules::board::Cells;
use hanner::{Player, Position};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

type Rows = Vec<Vec<char>>;

fn built(rows: &Rows) -> hanner::Result<Position> {
    let text: Vec<String> = rows.iter().map(String::from_iter).collect();
    nogo(&Cells::parse(&text.join("|"), LETTERS).unwrap())
}

fn cells(rows: &Rows) -> Vec<(usize, usize)> {
    (0..rows.len()).flat_map(|y| (0..rows[0].len()).map(move |x| (y, x))).collect()
}

/// Whether each stone's chain touches an empty cell.
fn breathes(rows: &Rows) -> bool {
    let at = |(y, x): (usize, usize)| rows.get(y).and_then(|row| row.get(x)).copied();
    cells(rows).into_iter().filter(|&cell| matches!(at(cell), Some('x' | 'o'))).all(|stone| {
        let (mut chain, mut next) = (vec![stone], 0);
        while let Some(&(y, x)) = chain.get(next) {
            for near in [(y.wrapping_sub(1), x), (y + 1, x), (y, x.wrapping_sub(1)), (y, x + 1)] {
                if at(near) == Some('.') {
                    return true;
                } else if at(near) == at(stone) && !chain.contains(&near) {
                    chain.push(near);
                }
            }
            next += 1;
        }
        false
    })
}

fn boards(rows: usize, columns: usize) -> impl Strategy<Value = Rows> {
    let letter = || select("xo....#".chars().collect::<Vec<_>>());
    (1..=columns).prop_flat_map(move |columns| vec(vec(letter(), columns), 1..=rows))
}

/// Small enough for plain play.
pub fn position() -> impl Strategy<Value = Position> {
    prop_oneof![boards(3, 4), boards(1, 11)]
        .prop_filter_map("a chain has no liberty", |rows| built(&rows).ok())
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn the_moves_are_those_that_leave_every_chain_a_liberty(rows in boards(12, 13)) {
        prop_assert_eq!(built(&rows).is_ok(), breathes(&rows));
        let Ok(position) = built(&rows) else { return Ok(()) };
        for (player, stone) in Player::BOTH.into_iter().zip(['x', 'o']) {
            let mut expected = Vec::new();
            for (y, x) in cells(&rows).into_iter().filter(|&(y, x)| rows[y][x] == '.') {
                let mut after = rows.clone();
                after[y][x] = stone;
                if breathes(&after) {
                    expected.push(built(&after).unwrap());
                }
            }
            prop_assert_eq!(position.moves(player).into_iter().map(|step| step.to).collect::<Vec<_>>(), expected);
        }
    }
}
