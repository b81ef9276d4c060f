//! A line on the terminal that shows how long work is going.

use hanner::Budget;
use hanner::budget::Progress;
use hanner::host::host;
use indicatif::{HumanBytes, HumanCount, ProgressBar, ProgressStyle};
use parking_lot::Mutex;
use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::time::Duration;

const DELAY: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);

/// Holds the bar while it is shown.
pub struct ProgressLine(Arc<Mutex<Option<ProgressBar>>>);

impl ProgressLine {
    /// Watches the budget from a thread of its own, if standard error is a terminal.
    pub fn new(budget: &Budget) -> ProgressLine {
        let line = ProgressLine(Arc::default());
        if io::stderr().is_terminal() {
            let (watcher, budget) = (ProgressLine(line.0.clone()), budget.clone());
            std::thread::spawn(move || {
                loop {
                    std::thread::sleep(REFRESH);
                    watcher.refresh(&budget);
                }
            });
        }
        line
    }

    fn refresh(&self, budget: &Budget) {
        let mut bar = self.0.lock();
        let Some(progress @ Progress { elapsed, done, total, .. }) =
            budget.progress().filter(|progress| progress.elapsed > DELAY)
        else {
            return bar.take().iter().for_each(ProgressBar::finish_and_clear);
        };
        let cases = match total {
            0 if budget.nodes() == 0 => String::new(),
            0 => {
                let line = progress.line().map_or(String::new(), |line| line + "; ");
                format!("{line}{} positions, ", HumanCount(budget.nodes()))
            }
            _ => format!(
                "{} of {} cases ({}%), ",
                HumanCount(done),
                HumanCount(total),
                u128::from(done) * 100 / u128::from(total)
            ),
        };
        let bar = bar.get_or_insert_with(|| {
            ProgressBar::new_spinner()
                .with_style(ProgressStyle::with_template("{spinner} {msg}").expect("it is valid"))
        });
        bar.set_message(format!(
            "{} s, {cases}{}; Ctrl-C stops",
            elapsed.as_secs(),
            HumanBytes(host().resident_memory())
        ));
        bar.tick();
    }

    /// Takes the line off the screen while `print` runs.
    pub fn hidden(&self, print: impl FnOnce()) {
        let mut bar = self.0.lock();
        bar.take().iter().for_each(ProgressBar::finish_and_clear);
        print();
    }
}
