use hanner::budget::{self, threads};
use hanner::{Budget, Game, Player, Stop};
use std::time::Duration;

fn forever() {
    loop {
        budget::tick();
    }
}

#[test]
fn each_limit_gives_its_reason() {
    let timeout = Duration::from_millis(5);
    assert_eq!(Budget::new().with_timeout(timeout).run(forever), Err(Stop::Timeout(timeout)));
    assert_eq!(
        Budget::new().with_memory(1 << 40).run(|| budget::reserve::<u64>(1 << 40)),
        Err(Stop::Memory(1 << 40))
    );
    assert!(matches!(
        Budget::new().run(|| Game::nimber(1 << 40).options(Player::Left)),
        Err(Stop::TooLarge(_))
    ));
}

#[test]
fn an_inner_budget_keeps_the_limits_of_the_outer() {
    let (timeout, hour) = (Duration::from_millis(5), Duration::from_secs(3600));
    let outer = Budget::new().with_timeout(timeout).with_memory(1 << 40);
    let inner = Budget::new().with_timeout(hour).with_memory(1 << 50);
    assert_eq!(outer.run(|| inner.run(forever)), Ok(Err(Stop::Timeout(timeout))));
    let too_much = || inner.run(|| budget::reserve::<u64>(1 << 40));
    assert_eq!(outer.with_timeout(hour).run(too_much), Ok(Err(Stop::Memory(1 << 40))));
}

#[test]
fn another_thread_can_cancel_and_work_goes_on_afterwards() {
    let budget = Budget::new();
    std::thread::scope(|s| {
        let worker = s.spawn(|| budget.run(forever));
        budget.cancel();
        assert_eq!(worker.join().unwrap(), Err(Stop::Cancelled));
    });
    budget.resume();
    assert_eq!(budget.run(|| Game::star() + Game::star()), Ok(Game::zero()));
}

#[test]
fn a_fold_keeps_the_order_and_the_first_error_on_any_number_of_threads() {
    for count in [1, 2, 16] {
        let fold = |bad: u64| {
            let work = |(): &mut (), seen: &mut Vec<u64>, cases: std::ops::Range<u64>| {
                for case in cases {
                    match case.checked_sub(bad) {
                        None => seen.push(case),
                        Some(0..3) => return Err(case),
                        // Only being abandoned ends these.
                        Some(_) => forever(),
                    }
                }
                Ok(())
            };
            Budget::new()
                .with_threads(count)
                .run(|| threads::fold(100_000, &mut (), Vec::new(), work))
                .unwrap()
        };
        assert_eq!(fold(u64::MAX), Ok((0..100_000).collect()));
        assert_eq!(fold(54_321), Err(54_321));
    }
}
