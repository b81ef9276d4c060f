//! `hanner._native`: the engine for Python. The package in `python/hanner` gives it its public face.

#![warn(clippy::wildcard_enum_match_arm)]

mod convert;
mod errors;
mod fork;
mod functions;
mod methods;
mod numbers;
mod output;
mod position;
mod ruleset;
mod run;
mod states;

use convert::Inputs;
use errors::exception;
use hanner_lang::{Session, Shard, Sharding, Value};
use output::{Numbers, Output};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use run::Effects;

#[pyfunction]
fn evaluate(source: &str, variables: &Bound<PyDict>) -> PyResult<Option<Py<PyAny>>> {
    let (py, mut inputs) = (variables.py(), Inputs::default());
    let variable = |(name, value): (Bound<PyAny>, _)| Ok((name.extract()?, inputs.value(&value)?));
    let variables: Vec<(String, Value)> =
        variables.iter().map(variable).collect::<PyResult<_>>()?;
    if let Some((name, _)) = variables.iter().find(|(name, _)| !hanner_lang::is_name(name)) {
        let message = format!(
            "`{name}` cannot name a variable: it is a keyword, a value as `v` and `v1` are, or no name"
        );
        return Err(exception(py, "InputError", message));
    }
    let result = run::run(py, Effects::of(inputs.calls_back, true), || {
        let mut session = Session::new();
        variables.iter().for_each(|(name, value)| session.define(name, value.clone()));
        session.run_here(source)
    })?;
    result.map(|value| inputs.output(Some(Numbers::Fractions)).object(py, value)).transpose()
}

/// Reads notation, with no access to files.
#[pyfunction]
fn read(py: Python, text: &str, as_games: bool) -> PyResult<Py<PyAny>> {
    let numbers = if as_games { Numbers::Games } else { Numbers::Fractions };
    Output { numbers, calls_back: false }
        .object(py, run::run(py, Effects::None, || Session::sealed().eval_here(text))?)
}

/// Runs a query as far as its first census that `known` does not have. Gives `("answer", value)`,
/// `("wanted", cases)` or, for a `share`, `("shard", (text, whether it decides))`.
#[pyfunction]
fn shard(
    py: Python,
    query: &str,
    known: Vec<Vec<String>>,
    share: Option<(u64, u64)>,
) -> PyResult<(&'static str, Py<PyAny>)> {
    let reached = run::run(py, Effects::Reads, || {
        let mut session = Session::new();
        session.sharding = Some(Sharding::new(known.clone(), share));
        let result = session.eval_here(query);
        session
            .sharding
            .and_then(|sharding| sharding.reached())
            .map_or(result.map(Ok), |shard| Ok(Err(shard)))
    })?;
    Ok(match reached {
        Ok(value) => ("answer", Inputs::default().output(None).object(py, value)?),
        Err(Shard::Wanted(cases)) => ("wanted", cases.into_pyobject(py)?.into_any().unbind()),
        Err(Shard::Done(text, decides)) => {
            ("shard", (text, decides).into_pyobject(py)?.into_any().unbind())
        }
    })
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::fork::forked;
    #[pymodule_export]
    use super::functions::{Function, functions};
    #[pymodule_export]
    use super::output::Handle;
    #[pymodule_export]
    use super::ruleset::Rules;
    #[pymodule_export]
    use super::{evaluate, read, shard};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
