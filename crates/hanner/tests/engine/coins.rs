//! Fusion against exhaustive play.

use hanner::games::coins::{Coins, Strategy};
use hanner::scoring::Class;
use hanner::search::ScoreSearch;
use hanner::{Number, Player};
use proptest::prelude::*;
use proptest::strategy::Strategy as _;
use std::collections::HashMap;

type Rows = Vec<Vec<i64>>;

fn game(rows: &Rows) -> Coins {
    Coins::new(rows.iter().map(|row| row.iter().map(|&coin| Number::from(coin))))
}

fn rows_of(coins: &Coins) -> Rows {
    coins.rows().iter().map(|row| row.iter().map(|coin| coin.to_i64().unwrap()).collect()).collect()
}

#[derive(Default)]
struct Exhaustive {
    passes: bool,
    known: HashMap<Rows, i64>,
}

impl Exhaustive {
    fn margin(&mut self, rows: &Rows) -> i64 {
        if let Some(&known) = self.known.get(rows) {
            return known;
        }
        let mut results = Vec::from_iter(self.passes.then_some(0));
        for (i, row) in rows.iter().enumerate().filter(|(_, row)| !row.is_empty()) {
            for place in [0, row.len() - 1] {
                let mut rest = rows.clone();
                results.push(rest[i].remove(place) - self.margin(&rest));
            }
        }
        let best = results.into_iter().max().unwrap_or(0);
        self.known.insert(rows.clone(), best);
        best
    }
}

fn sums(coins: std::ops::Range<i64>) -> impl proptest::strategy::Strategy<Value = Rows> {
    prop_oneof![
        prop::collection::vec(prop::collection::vec(coins.clone(), 0..6), 1..4),
        prop::collection::vec(coins, 0..16).prop_map(|row| vec![row])
    ]
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn margin_best_moves_and_best_line_are_those_of_exhaustive_play(rows in prop_oneof![sums(-6..10), sums(0..3)], passes in prop::bool::weighted(0.2)) {
        let mut plain = Exhaustive { passes, ..Exhaustive::default() };
        let mut coins = if passes { game(&rows).with_passes() } else { game(&rows) };
        prop_assert_eq!(coins.margin(), plain.margin(&rows).into());
        prop_assert_eq!(ScoreSearch::new().score(&coins, Player::Right), -coins.margin());
        let mut best_takes = |coins: &Coins| {
            let margin = plain.margin(&rows_of(coins));
            let keeps = |take: &_| coins.after(*take).1 == (margin + plain.margin(&rows_of(&coins.after(*take).0))).into();
            coins.takes().filter(keeps).collect::<Vec<_>>()
        };
        prop_assert_eq!(coins.best_takes(), best_takes(&coins));
        for take in coins.best_line() {
            prop_assert!(best_takes(&coins).iter().any(|&best| coins.after(best) == coins.after(take)));
            coins.take(take);
        }
        prop_assert!(best_takes(&coins).is_empty());
    }

    #[test]
    fn milnors_class_is_recognised_and_its_figures_are_those_of_the_tree(rows in sums(0..7)) {
        let (coins, plain) = (game(&rows), &mut Exhaustive::default());
        let mut stretches = rows.iter().flat_map(|row| (1..=row.len()).flat_map(|length| row.windows(length)));
        prop_assert_eq!(coins.require_milnor().is_ok(), stretches.all(|stretch| plain.margin(&vec![stretch.to_vec()]) >= 0));
        if coins.coin_count() < 9 {
            prop_assert_eq!(coins.thermograph().ok(), coins.form().thermograph().ok());
            let passing = coins.clone().with_passes();
            prop_assert_eq!(passing.form().score(Player::Left), passing.margin());
            if let Ok(parts) = coins.milnor_parts() {
                prop_assert_eq!(Class::Milnor.canonical(parts.into_iter().sum()), Class::Milnor.canonical(coins.form()));
            }
        }
    }

    #[test]
    fn greed_in_one_row_secures_what_it_does_when_played_out(row in prop::collection::vec(-3..6_i64, 0..16), scale in 0..4_usize) {
        let scale = [Number::ONE, Number::from(1_i64 << 29), Number::from(1_i64 << 61), Number::dyadic(1, 1)][scale].clone();
        let coins = Coins::new([row.iter().map(|&coin| Number::from(coin) * &scale)]);
        let largest = |position: &Coins, _| {
            let largest = position.takes().map(|take| position.coin(take)).max();
            Ok::<_, hanner::Error>(position.takes().filter(|&take| Some(position.coin(take)) == largest).collect())
        };
        prop_assert_eq!(coins.guarantee(Strategy::Greedy), coins.guarantee_with(largest));
    }

    #[test]
    fn no_strategy_secures_more_than_the_margin_and_best_play_secures_it(rows in sums(-3..6)) {
        let coins = game(&rows);
        for strategy in [Strategy::Parity, Strategy::Greedy, Strategy::Opener] {
            prop_assert!(coins.guarantee(strategy).ok().is_none_or(|secured| secured <= coins.margin()));
        }
        prop_assert_eq!(coins.guarantee_with(|position, _| Ok::<_, hanner::Error>(position.best_takes())), Ok(coins.margin()));
    }
}
