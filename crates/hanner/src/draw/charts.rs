//! Coin rows and bar charts.

use super::{Anchor, BLUE, GREY, INK, Label, Picture, colour_of, pen, tint_of};
use crate::Player;
use crate::error::{Result, undefined};
use crate::rules::coins::{Coins, End};

const MAX_COINS: usize = 1000;
const PER_LINE: usize = 20;
const MAX_BARS: usize = 60;

/// The rows, with each coin in the colour of who takes it when Left starts, and the number of that move.
pub fn coins(position: &Coins) -> Result<Picture> {
    if position.coin_count() > MAX_COINS {
        return undefined(format!("too large: at most {MAX_COINS} coins can be drawn"));
    }
    let mut turns: Vec<Vec<Option<usize>>> =
        position.rows().iter().map(|row| vec![None; row.len()]).collect();
    for (turn, take) in position.best_line().into_iter().enumerate() {
        let mut left = turns[take.row].iter_mut().filter(|turn| turn.is_none());
        *if take.end == End::Left { left.next() } else { left.next_back() }
            .expect("the row has a coin") = Some(turn);
    }
    let widest = position
        .rows()
        .iter()
        .flat_map(|row| row.iter())
        .map(|coin| Label::from(coin).width())
        .fold(0.0, f64::max);
    let (radius, mut picture, mut y) = ((widest / 2.0 + 6.0).max(16.0), Picture::default(), 0.0);
    for (number, (row, turns)) in (1..).zip(position.rows().iter().zip(turns)) {
        picture.text(
            [-radius - 10.0, y],
            Anchor::End,
            Label::from(format!("row {number}")).small(),
            GREY,
        );
        for (i, (coin, turn)) in row.iter().zip(turns).enumerate() {
            y += if i > 0 && i % PER_LINE == 0 { 2.0 * radius + 22.0 } else { 0.0 };
            let (x, taker) = (
                (i % PER_LINE) as f64 * (2.0 * radius + 8.0),
                turn.map(|turn| Player::BOTH[turn % 2]),
            );
            picture.disc(
                [x, y],
                radius,
                Some(pen(taker.map_or(GREY, colour_of), 1.8)),
                taker.map_or(super::WHITE, tint_of),
            );
            picture.text([x, y], Anchor::Middle, coin, INK);
            if let Some((taker, turn)) = taker.zip(turn) {
                let label = Label::from(format!("{}{}", taker.letter(), turn + 1)).small();
                picture.text([x, y + radius + 10.0], Anchor::Middle, label, colour_of(taker));
            }
        }
        y += 2.0 * radius + 32.0;
    }
    Ok(picture)
}

/// A bar for each row. The rows of a long tally end in one bar for all the others.
pub fn bars<T>(rows: &[(T, u64)], label: impl Fn(&T) -> Label) -> Picture {
    let (shown, others) =
        rows.split_at(if rows.len() > MAX_BARS { MAX_BARS - 1 } else { rows.len() });
    let rest = (
        format!("{} others", others.len()).into(),
        others.iter().map(|row| u128::from(row.1)).sum(),
    );
    let bars: Vec<(Label, u128)> = shown
        .iter()
        .map(|(key, count)| (label(key), (*count).into()))
        .chain((!others.is_empty()).then_some(rest))
        .collect();
    let (longest, mut picture) =
        (bars.iter().map(|bar| bar.1).max().unwrap_or(1) as f64, Picture::default());
    for (y, (label, count)) in (0..).map(|i| 21.0 * f64::from(i)).zip(bars) {
        let length = (320.0 * count as f64 / longest).max(0.8);
        picture.text([-8.0, y], Anchor::End, label, INK);
        picture.rectangle([[0.0, y - 7.0], [length, y + 7.0]], None, BLUE);
        picture.text(
            [length + 6.0, y],
            Anchor::Start,
            Label::from(count.to_string()).small(),
            GREY,
        );
    }
    picture
}
