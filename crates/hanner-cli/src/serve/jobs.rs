//! Requests that compute: each on a thread of its own, under a budget of its own.

use super::Shared;
use crate::arguments::Options;
use axum::Json;
use axum::extract::State;
use hanner::Budget;
use hanner_lang::{Error, Result};
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::{Value as Data, json};
use std::collections::HashMap;
use std::collections::hash_map::Entry;

const MAX_JOBS: usize = 16;

pub struct Jobs {
    options: Options,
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
    pub fn new(options: Options) -> Jobs {
        Jobs { options, running: Mutex::default() }
    }

    fn start(&self, name: String) -> Option<(Lease<'_>, Budget)> {
        let mut running = Some(self.running.lock()).filter(|running| running.len() < MAX_JOBS)?;
        let Entry::Vacant(free) = running.entry(name.clone()) else { return None };
        Some((Lease(self, name), free.insert(self.options.budget()).clone()))
    }

    /// What `work` gives, or `{"error": {"message": ...}}`.
    pub async fn run(
        &self,
        name: String,
        work: impl FnOnce(&Budget) -> Result<Data> + Send + 'static,
    ) -> Json<Data> {
        let result = match self.start(name) {
            Some((_lease, budget)) => tokio::task::spawn_blocking(move || work(&budget))
                .await
                .unwrap_or_else(|bug| Err(Error::new(bug.to_string()))),
            None => Err(Error::new("too many computations are running; stop one first")),
        };
        Json(result.unwrap_or_else(|error| json!({ "error": { "message": error.to_string() } })))
    }
}

#[derive(Deserialize)]
pub struct Named {
    job: String,
}

pub async fn progress(State(workbench): Shared, Json(Named { job }): Json<Named>) -> Json<Data> {
    let report = |budget: &Budget| {
        let progress = budget.progress()?;
        Some(json!({ "done": progress.done, "total": progress.total, "nodes": budget.nodes() }))
    };
    Json(workbench.jobs.running.lock().get(&job).and_then(report).into())
}

pub async fn stop(State(workbench): Shared, Json(Named { job }): Json<Named>) -> Json<bool> {
    Json(workbench.jobs.running.lock().get(&job).inspect(|budget| budget.cancel()).is_some())
}
