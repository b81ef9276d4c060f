//! A guess continues the sequence that it was made from, and noise gives none.

use hanner::pattern::{Guess, Pattern, in_games, in_numbers, period};
use hanner::{Game, Number, Random};

/// The term at `n` as the pattern has it, from those before.
fn predicted(pattern: &Pattern<Number>, terms: &[Number], n: usize) -> Number {
    match pattern {
        Pattern::Periodic { period, saltus } => {
            &terms[n - period] + saltus.clone().unwrap_or_default()
        }
        Pattern::Polynomials(classes) => classes[n % classes.len()]
            .iter()
            .rev()
            .fold(Number::ZERO, |sum, weight| sum * Number::from(n) + weight),
        Pattern::Recurrence(weights) => {
            weights.iter().zip(terms[..n].iter().rev()).map(|(a, b)| a * b).sum()
        }
    }
}

#[test]
fn a_planted_pattern_is_found_or_a_simpler_one_that_goes_on_alike() {
    let mut random = Random::new(18);
    for round in 0..600 {
        let (start, length, degree) = (random.below(6), 1 + random.below(5), 1 + random.below(3));
        let mut numbers = |count: usize| {
            Vec::from_iter(
                (0..count).map(|_| Number::dyadic(random.below(19) as i64 - 9, round % 2)),
            )
        };
        let (planted, fitted) = match round % 3 {
            0 => (Pattern::Periodic { period: length, saltus: numbers(1).pop() }, length + 1),
            1 => (
                Pattern::Polynomials((0..length).map(|_| numbers(degree + 1)).collect()),
                length * (degree + 1),
            ),
            _ => (Pattern::Recurrence(numbers(length)), start + 2 * length),
        };
        let mut terms = numbers(start + if round % 3 == 1 { 0 } else { length });
        while terms.len() < 120 {
            terms.push(predicted(&planted, &terms, terms.len()));
        }
        let guess = in_numbers(&terms[..60]).unwrap_or_else(|| panic!("nothing for {planted:?}"));
        assert!(guess.fitted <= start + fitted, "{guess:?} for {planted:?}");
        for n in guess.fitted..120 {
            assert_eq!(predicted(&guess.pattern, &terms, n), terms[n], "{guess:?} for {planted:?}");
        }
    }
}

#[test]
fn the_period_is_the_one_that_trying_each_finds() {
    let mut random = Random::new(19);
    for _ in 0..3000 {
        let terms: Vec<bool> = (0..3 + random.below(12)).map(|_| random.below(4) == 0).collect();
        let fits = |start: usize, length: usize| {
            let tested = terms.len() - start - length;
            tested >= length.max(3)
                && 3 * tested >= terms.len()
                && (start..start + tested).all(|n| terms[n] == terms[n + length])
        };
        let mut all = (1..terms.len())
            .flat_map(|fitted| (1..=fitted).map(move |length| (fitted - length, length)));
        let expected =
            all.find(|&(start, length)| fits(start, length)).map(|(start, length)| Guess {
                pattern: Pattern::<()>::Periodic { period: length, saltus: None },
                start,
                fitted: start + length,
            });
        assert_eq!(period(&terms), expected, "{terms:?}");
    }
}

#[test]
fn noise_and_a_late_exception_give_no_guess() {
    let mut random = Random::new(20);
    for _ in 0..100 {
        assert_eq!(
            in_numbers(&Vec::from_iter((0..30).map(|_| Number::from(random.below(20))))),
            None
        );
    }
    let squares = (0..50).map(|n| Number::from(if n == 45 { 0 } else { n * n }));
    assert_eq!(in_numbers(&Vec::from_iter(squares)), None);
}

#[test]
fn a_saltus_may_be_a_game() {
    let terms: Vec<Game> = (0..20)
        .map(|n| Game::up().times(&(n / 2).into()).unwrap() + Game::from(n % 2).switch())
        .collect();
    assert_eq!(
        in_games(&terms).unwrap().pattern,
        Pattern::Periodic { period: 2, saltus: Some(Game::up()) }
    );
}
