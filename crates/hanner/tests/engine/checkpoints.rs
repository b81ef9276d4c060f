//! Searches that are stopped and go on, and what they show meanwhile.

use hanner::budget::Checkpoint;
use hanner::games::boxes::{Board, Boxes, Start};
use hanner::games::clobber::clobber;
use hanner::games::domineering::{cram, domineering};
use hanner::rules::board::Cells;
use hanner::{Budget, Solver, Stop};

fn filled(rows: usize, columns: usize) -> Cells {
    Cells::filled(rows, columns, '.').unwrap()
}

const SEARCHES: [fn() -> String; 5] = [
    || format!("{:?}", domineering(&filled(7, 8)).outcome()),
    || cram(&filled(4, 9)).value().unwrap().to_string(),
    || Boxes::from(Board::new(3, 4, Start::Empty).unwrap()).margin().to_string(),
    || format!("{:?}", clobber(&Cells::parse("xoxoxox|oxoxoxo|xoxoxox", "xo").unwrap()).outcome()),
    || format!("{:?}", domineering(&filled(5, 6)).misere_outcome()),
];

fn run(search: fn() -> String, checkpoint: &Checkpoint) -> (String, u64) {
    let budget = Budget::new().with_threads(1).with_checkpoint(checkpoint.clone());
    (Solver::new().enter(|| budget.run(search)).unwrap(), budget.nodes())
}

#[test]
fn a_search_goes_on_from_any_part_of_its_facts() {
    let mut others = Vec::new();
    for search in SEARCHES {
        let first = Checkpoint::new(others.clone());
        let (answer, nodes) = run(search, &first);
        assert_eq!(Solver::new().enter(|| Budget::new().run(search)), Ok(answer.clone()));
        let mut own: Vec<_> =
            first.facts().into_iter().filter(|fact| !others.contains(fact)).collect();
        // Without the costliest, it is as if the search had been stopped before its end.
        own.sort_by_key(|fact| fact.cost);
        let (again, fewer) = run(search, &Checkpoint::new(own[..own.len() - 1].to_vec()));
        assert!(again == answer && 3 * fewer < nodes, "{answer}: {fewer} of {nodes}");
        let some = own.iter().step_by(2).cloned().collect();
        assert_eq!(run(search, &Checkpoint::new(some)).0, answer);
        others = first.facts();
    }
}

#[test]
fn a_long_search_shows_its_first_moves_until_it_stops() {
    let searches: [fn(); 3] = [
        || _ = domineering(&filled(10, 10)).outcome(),
        || _ = cram(&filled(7, 9)).value(),
        || _ = Boxes::from(Board::new(5, 5, Start::Empty).unwrap()).margin(),
    ];
    for search in searches {
        let budget = Budget::new().with_threads(2);
        std::thread::scope(|threads| {
            let worker = threads.spawn(|| budget.run(search));
            let line = loop {
                assert!(!worker.is_finished());
                match budget.progress().and_then(|progress| progress.line()) {
                    Some(line) if line.contains("then") => break line,
                    _ => std::thread::yield_now(),
                }
            };
            budget.cancel();
            assert!(line.starts_with("move 1 of "), "{line}");
            assert_eq!(worker.join().unwrap(), Err(Stop::Cancelled));
        });
        budget.resume();
        assert_eq!(budget.run(|| budget.progress().unwrap().line()), Ok(None));
    }
}
