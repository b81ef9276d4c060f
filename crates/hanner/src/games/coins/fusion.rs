//! Fusion, which solves any sum of rows in O(n log n).
//!
//! Whoever takes `a` from `a <= b >= c` hands over `b` and then wants `c`, so the three are as one
//! coin `a - b + c`. Once no such peak is left, each row falls and then rises: the largest coin of
//! all lies at an end, and taking it is best. The rows are then just a pile of single coins.

use super::{Coins, End, Take};
use crate::error::{Result, undefined};
use crate::scoring::{Form, Side};
use crate::{Number, Pair, Player, Thermograph, budget};
use std::collections::BinaryHeap;

/// The coins that a row fuses to.
pub fn fuse(row: &[Number]) -> Vec<Number> {
    groups(row).into_iter().map(|group| group.worth).collect()
}

/// Neighbours that fused into one coin.
struct Group {
    worth: Number,
    coins: usize,
}

fn groups(row: &[Number]) -> Vec<Group> {
    let mut stack: Vec<Group> = Vec::new();
    for coin in row {
        budget::tick();
        let mut top = Group { worth: coin.clone(), coins: 1 };
        while let [.., a, b] = &stack[..]
            && a.worth <= b.worth
            && b.worth >= top.worth
        {
            top = Group {
                worth: &a.worth - &b.worth + top.worth,
                coins: a.coins + b.coins + top.coins,
            };
            stack.truncate(stack.len() - 2);
        }
        stack.push(top);
    }
    stack
}

fn falling(mut coins: Vec<Number>) -> Vec<Number> {
    coins.sort_unstable_by(|a, b| b.cmp(a));
    coins
}

fn signed(place: usize, coin: Number) -> Number {
    if place.is_multiple_of(2) { coin } else { -coin }
}

/// What the mover gains if players take single coins in turn, largest first.
pub(super) fn alternating_sum(coins: Vec<Number>) -> Number {
    falling(coins).into_iter().enumerate().map(|(place, coin)| signed(place, coin)).sum()
}

impl Coins {
    fn fused(&self) -> Vec<Number> {
        let mut all = Vec::new();
        for row in &self.rows {
            if all.len() + row.len() > all.capacity() {
                budget::reserve::<[Number; 2]>(all.len());
            }
            all.append(&mut fuse(row));
        }
        all
    }

    pub(super) fn margin_by_fusion(&self) -> Number {
        alternating_sum(self.fused())
    }

    pub(super) fn best_takes_by_fusion(&self) -> Vec<Take> {
        let pile = falling(self.fused());
        let mut sums = vec![Number::ZERO];
        for (place, coin) in pile.iter().enumerate() {
            sums.push(&sums[place] + signed(place, coin.clone()));
        }
        // Two equal coins cancel, so adding a row's old coins again takes them out of the pile.
        let margin_with = |added: Vec<Number>| {
            let (mut margin, mut done, count) = (Number::ZERO, 0, added.len());
            for (before, coin) in falling(added).into_iter().enumerate() {
                let place = pile.partition_point(|other| *other > coin);
                margin +=
                    &(signed(before, &sums[place] - &sums[done]) + signed(place + before, coin));
                done = place;
            }
            margin + signed(count, &sums[pile.len()] - &sums[done])
        };
        let keeps_margin = |take: &Take| {
            let row = &self.rows[take.row];
            let (coin, rest) =
                if take.end == End::Left { row.split_first() } else { row.split_last() }
                    .expect("the move is possible");
            coin - margin_with([fuse(row), fuse(rest)].concat()) == sums[pile.len()]
        };
        self.takes().filter(keeps_margin).collect()
    }

    /// Plays out the largest group, from its end of the row, and then the next largest.
    pub(super) fn best_line_by_fusion(&self) -> Vec<Take> {
        budget::reserve::<[Take; 2]>(self.coin_count());
        let mut rows: Vec<std::collections::VecDeque<Group>> =
            self.rows.iter().map(|row| groups(row).into()).collect();
        let offer = |row: usize, groups: &std::collections::VecDeque<Group>| {
            Some((
                groups.front()?.worth.clone().max(groups.back()?.worth.clone()),
                std::cmp::Reverse(row),
            ))
        };
        let mut offers: BinaryHeap<_> =
            rows.iter().enumerate().filter_map(|(row, groups)| offer(row, groups)).collect();
        let mut line = Vec::new();
        while let Some((worth, std::cmp::Reverse(row))) = offers.pop() {
            let groups = &mut rows[row];
            let (end, group) = if groups[0].worth == worth {
                (End::Left, groups.pop_front())
            } else {
                (End::Right, groups.pop_back())
            };
            line.extend(std::iter::repeat_n(
                Take { row, end },
                group.map_or(0, |group| group.coins),
            ));
            offers.extend(offer(row, groups));
            budget::tick();
        }
        line
    }

    /// An error that names a stretch of coins which punishes the move, if play can reach one.
    ///
    /// Such a stretch fuses to a negative coin, and further fusion never gets rid of one.
    pub fn require_milnor(&self) -> Result<()> {
        if self.passes {
            return Ok(());
        }
        for (number, row) in self.rows.iter().enumerate() {
            let mut start = 0;
            for group in groups(row) {
                if group.worth.is_negative() {
                    let stretch = &row[start..start + group.coins.min(100)];
                    let (stretch, worth) =
                        (crate::notation::abridged(format!("{stretch:?}")), group.worth);
                    let place = format!("from coin {} of row {}", start + 1, number + 1);
                    return undefined(format!(
                        "the game is not in Milnor's class: the position {stretch}, {place}, punishes the move: its margin is {worth}"
                    ));
                }
                start += group.coins;
            }
        }
        Ok(())
    }

    /// The fused coins that do not cancel in pairs, largest first. In Milnor's class the game
    /// equals these lying singly, since the difference has margin 0.
    fn switches(&self) -> Result<Vec<Number>> {
        self.require_milnor()?;
        let pile = falling(self.fused());
        let odd_runs =
            pile.chunk_by(PartialEq::eq).filter(|run| run.len() % 2 == 1 && run[0].is_positive());
        Ok(odd_runs.map(|run| run[0].clone()).collect())
    }

    /// A small form that is equal in Milnor's class, as a sum of the parts given.
    pub fn milnor_parts(&self) -> Result<Vec<Form>> {
        if self.passes {
            return Ok(self.parts().map(|row| row.form()).collect());
        }
        let switch =
            |coin: Number| Form::build(|p| Side::Options(vec![Form::number(p.sign(coin.clone()))]));
        Ok(self.switches()?.into_iter().map(switch).collect())
    }

    /// The thermograph, where Milnor's theory applies.
    pub fn thermograph(&self) -> Result<Thermograph> {
        if self.passes {
            return self.form().thermograph();
        }
        // Going down from the mast, each switch that comes into play turns the wall.
        let mut corners: Vec<(Number, Number)> = Vec::new();
        for tax in self.switches()?.into_iter().chain([Number::ZERO]) {
            let score = match corners.last() {
                Some((above, score)) if corners.len() % 2 == 1 => score + above - &tax,
                last => last.map(|(_, score)| score.clone()).unwrap_or_default(),
            };
            corners.push((tax, score));
        }
        let wall = |p: Player| {
            corners.iter().rev().map(|(tax, score)| (tax.clone(), p.sign(score.clone()))).collect()
        };
        Ok(Thermograph::from_corners(&Pair::from_fn(wall)).expect("these are walls"))
    }
}
