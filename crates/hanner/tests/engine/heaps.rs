//! Grundy values and proved periods, against the mex of all moves.

use hanner::games::octal::{Octal, Period};
use hanner::games::partizan_subtraction::{period_of_outcomes, period_of_values};
use hanner::{Budget, Game, Pair, Random, Solver};

/// `digits[k]` is the code's digit for taking `k`.
fn plain(digits: &[usize], is_unequal: bool, count: usize) -> Vec<u64> {
    let mut values: Vec<usize> = Vec::new();
    for heap in 0..count {
        let mut is_option = vec![false; 8 * count];
        for (left, digit) in (0..=heap).rev().zip(digits) {
            is_option[0] |= digit & 1 != 0 && left == 0;
            if digit & 2 != 0 && left > 0 {
                is_option[values[left]] = true;
            }
            for a in (1..=left / 2).take_while(|_| *digit >= 4) {
                is_option[values[a] ^ values[left - a]] |=
                    digit & 4 != 0 && !(is_unequal && 2 * a == left);
                for b in (a..=(left - a) / 2).take_while(|_| digit & 8 != 0) {
                    is_option[values[a] ^ values[b] ^ values[left - a - b]] = true;
                }
            }
        }
        values.push(is_option.iter().position(|is_option| !is_option).unwrap());
    }
    values.into_iter().map(|value| value as u64).collect()
}

#[test]
fn hexadecimal_games_follow_their_proved_periods_far_past_the_proofs() {
    let (mut random, mut proved) = (Random::new(16), [0, 0]);
    for _ in 0..160 {
        let whole = [0, 0, 0, 0, 4, 8][random.below(6)];
        let digits: Vec<usize> =
            [whole].into_iter().chain((0..1 + random.below(4)).map(|_| random.below(16))).collect();
        let code = format!(
            "{whole}.{}",
            digits[1..].iter().map(|digit| format!("{digit:X}")).collect::<String>()
        );
        let game = Octal::from_hexadecimal_code(&code).unwrap();
        let period = game.period_with_saltus(150);
        // Once there is a period, the later values come from it alone.
        let count = if period.is_some() { 520 } else { 200 };
        let found: Vec<u64> = (0..count as u64).map(|heap| game.grundy(heap)).collect();
        assert_eq!(found, plain(&digits, false, count), "{code}");
        if let Some(Period { saltus, .. }) = period {
            proved[usize::from(saltus > 0)] += 1;
        }
    }
    assert!(proved.iter().all(|&count| count >= 10), "{proved:?}");
}

/// The first values of an octal code, as a new solver finds them on three threads.
fn found(digits: &[usize], count: u64) -> Vec<u64> {
    let mut code: String = digits.iter().map(usize::to_string).collect();
    code.insert(1, '.');
    let values = || {
        let game = Octal::from_code(&code).unwrap();
        game.grundy(count - 1);
        (0..count).map(|heap| game.grundy(heap)).collect()
    };
    Solver::new().enter(|| Budget::new().with_threads(3).run(values)).unwrap()
}

#[test]
fn octal_games_have_the_mex_of_all_moves() {
    let mut random = Random::new(18);
    for _ in 0..150 {
        let whole = [0, 0, 0, 4][random.below(4)];
        let digits: Vec<usize> =
            [whole].into_iter().chain((0..1 + random.below(4)).map(|_| random.below(8))).collect();
        assert_eq!(found(&digits, 2500), plain(&digits, false, 2500), "{digits:?}");
    }
}

/// These have a sparse space by parity, late rare heaps, wide values, and blocks that threads share.
#[test]
fn long_octal_sequences_have_the_mex_of_all_moves() {
    let games: [(&[usize], usize); 5] = [
        (&[0, 1, 0, 6], 20_000),
        (&[0, 1, 0, 4], 20_000),
        (&[0, 6], 24_000),
        (&[0, 3, 5, 4], 12_000),
        (&[0, 6, 4, 4, 4], 30_000),
    ];
    for (digits, count) in games {
        assert!(found(digits, count as u64) == plain(digits, false, count), "{digits:?}");
    }
}

#[test]
fn values_outgrow_a_byte() {
    for most in [255, 256, 700] {
        let game = Octal::subtraction(&Vec::from_iter(1..=most)).unwrap();
        assert_eq!([most - 1, most, most + 1].map(|heap| game.grundy(heap)), [most - 1, most, 0]);
    }
}

#[test]
fn grundys_game_has_no_even_splits() {
    let game = Octal::grundys_game();
    assert_eq!(Vec::from_iter((0..3000).map(|heap| game.grundy(heap))), plain(&[4], true, 3000));
}

#[test]
fn partizan_subtraction_follows_its_proved_periods() {
    let (mut random, mut proved) = (Random::new(17), 0);
    for _ in 0..200 {
        let counts = Pair::from_fn(|_| {
            Vec::from_iter((0..1 + random.below(3)).map(|_| 1 + random.below(7) as u64))
        });
        let mut values: Vec<Game> = Vec::new();
        for heap in 0..120 {
            let after = |&count: &u64| Some(values[usize::checked_sub(heap, count as usize)?]);
            values.push(Game::from_options(|p| {
                counts[p].iter().filter_map(after).collect::<Vec<_>>()
            }));
        }
        let is_exact = |(start, period): (usize, usize), is_same: &dyn Fn(Game, Game) -> bool| {
            let repeats = |heap: usize| is_same(values[heap], values[heap + period]);
            (start..120 - period).all(repeats) && (start == 0 || !repeats(start - 1))
        };
        let outcomes = period_of_outcomes(&counts, 100).unwrap();
        assert!(is_exact(outcomes, &|a, b| a.outcome() == b.outcome()), "{counts:?}");
        if let Some(period) = period_of_values(&counts, 50) {
            assert!(is_exact(period, &|a, b| a == b), "{counts:?}");
            proved += 1;
        }
    }
    assert!(proved > 20, "{proved}");
}
