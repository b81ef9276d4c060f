//! Who owns the tables of a search.

use hanner::games::boxes::{Board, Boxes, Start};
use hanner::games::go::Go;
use hanner::games::{domineering::domineering, heaps::nim, octal::Octal};
use hanner::rules::Ruleset;
use hanner::rules::board::Cells;
use hanner::{Budget, Player, Position, Solver, Stop, budget};
use std::sync::Arc;

/// Take one or two. Each state holds the token, so its count tells how many are alive.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Heap(u32, Arc<()>);

impl Ruleset for Heap {
    fn moves(&self, _: Player) -> Vec<Heap> {
        (1..=self.0.min(2)).map(|taken| Heap(self.0 - taken, self.1.clone())).collect()
    }
}

#[test]
fn states_are_freed_with_the_solver_or_with_the_thread_that_entered_none() {
    let token = Arc::new(());
    let solve = || {
        let value = || Position::new(Heap(2000, token.clone())).value().unwrap();
        assert_eq!(Budget::new().with_threads(4).run(value).unwrap().as_nimber(), Some(2));
        assert!(Arc::strong_count(&token) > 2000);
    };
    let solver = Solver::new();
    solver.enter(solve);
    drop(solver);
    assert_eq!(Arc::strong_count(&token), 1);
    std::thread::scope(|threads| threads.spawn(solve).join().unwrap());
    assert_eq!(Arc::strong_count(&token), 1);
}

#[test]
fn a_memory_stop_empties_its_own_tables_and_no_others() {
    let searches: [fn(); 3] = [
        || _ = domineering(&Cells::filled(4, 4, '.').unwrap()).value(),
        || _ = Boxes::from(Board::new(2, 3, Start::Empty).unwrap()).margin(),
        || _ = Go::parse("XXXXXX/O....X/XXXXXX").unwrap().solved().is_ok(),
    ];
    for search in searches {
        let nodes = |solver: &Solver| {
            let budget = Budget::new().with_threads(1);
            solver.enter(|| budget.run(search)).unwrap();
            budget.nodes()
        };
        let (stopped, other) = (Solver::new(), Solver::new());
        let first = nodes(&stopped);
        assert!(first > 0 && nodes(&other) == first && nodes(&stopped) == 0);
        let too_much = || Budget::new().with_memory(1 << 40).run(|| budget::reserve::<u8>(1 << 41));
        assert_eq!(stopped.enter(too_much), Err(Stop::Memory(1 << 40)));
        assert_eq!((nodes(&stopped), nodes(&other)), (first, 0));
    }
}

#[test]
fn grundy_values_end_with_their_solver() {
    let rule = || Octal::from_code("0.77").unwrap();
    let solver = Solver::new();
    let first = Arc::downgrade(&solver.enter(rule));
    assert!(Arc::ptr_eq(&first.upgrade().unwrap(), &solver.enter(rule)));
    drop(solver);
    assert!(first.upgrade().is_none());
}

/// Any move ends it, and it tells that the first is as good as the others.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Choosy(bool);

impl Ruleset for Choosy {
    fn moves(&self, _: Player) -> Vec<Choosy> {
        panic!("a search in normal play asks only for the good moves")
    }

    fn good_moves(&self, _: Player) -> Vec<Choosy> {
        if self.0 { vec![Choosy(false)] } else { Vec::new() }
    }
}

#[test]
fn a_mixed_sum_keeps_what_its_rulesets_know() {
    let mut sum = Position::new(Choosy(true));
    sum.add(&nim(&[1])).unwrap();
    assert_eq!(sum.outcome(), hanner::Outcome::Previous);
}
