//! Requests that compute: each on a thread of its own, under a budget of its own.

use hanner::Budget;
use hanner_lang::Error;
use hanner_workbench::{Request, Response, Workbench, failure};
use parking_lot::Mutex;
use serde_json::json;
use std::collections::HashMap;
use std::sync::Arc;

const MAX_JOBS: usize = 16;

/// Makes the budget of each request.
pub type NewBudget = Box<dyn Fn() -> Budget + Send + Sync>;

pub struct Jobs {
    new_budget: NewBudget,
    workbench: Arc<Workbench>,
    running: Mutex<HashMap<String, Budget>>,
}

/// Stops a job when its request ends, as it does when the page is closed.
struct Lease<'a>(&'a Jobs, String);

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.0.running.lock().remove(&self.1).iter().for_each(Budget::cancel);
    }
}

impl Jobs {
    pub fn new(new_budget: NewBudget) -> Jobs {
        Jobs { new_budget, workbench: Arc::default(), running: Mutex::default() }
    }

    fn start(&self, name: String) -> Option<(Lease<'_>, Budget)> {
        let mut running = self.running.lock();
        if running.len() == MAX_JOBS || running.contains_key(&name) {
            return None;
        }
        let budget = (self.new_budget)();
        running.insert(name.clone(), budget.clone());
        Some((Lease(self, name), budget))
    }

    pub async fn run(&self, name: String, request: Request) -> Response {
        let Some((_lease, budget)) = self.start(name) else {
            return failure(&Error::new("too many computations are running; stop one first"));
        };
        let workbench = self.workbench.clone();
        let answer = tokio::task::spawn_blocking(move || workbench.answer(request, &budget)).await;
        answer.unwrap_or_else(|bug| failure(&Error::new(bug.to_string())))
    }

    /// For a request that computes nothing, and so is answered however many jobs are running.
    pub fn answer_at_once(&self, request: Request) -> Response {
        self.workbench.answer(request, &Budget::new())
    }

    pub fn progress(&self, name: &str) -> Option<Response> {
        let budget = self.running.lock().get(name)?.clone();
        let progress = budget.progress()?;
        let (done, total, line) = (progress.done, progress.total, progress.line());
        Some(json!({ "done": done, "total": total, "line": line, "nodes": budget.nodes() }))
    }

    /// Whether there was such a job.
    pub fn stop(&self, name: &str) -> bool {
        self.running.lock().get(name).inspect(|budget| budget.cancel()).is_some()
    }
}
