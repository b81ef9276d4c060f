//! The language's functions, from which the package makes its own.

use crate::convert::Inputs;
use crate::output::Numbers;
use crate::run::{Effects, run};
use hanner_lang::builtins::{self, Builtin, Cases, Gives};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

/// One function of the language.
#[pyclass(frozen, module = "hanner._native")]
pub struct Function {
    #[pyo3(get)]
    name: &'static str,
    #[pyo3(get)]
    signature: &'static str,
    #[pyo3(get)]
    doc: &'static str,
    #[pyo3(get)]
    example: &'static str,
    /// The type of its result, as Python writes it.
    #[pyo3(get)]
    gives: String,
    /// Whether it may need only the first few of its cases.
    #[pyo3(get)]
    stops_early: bool,
    /// The truth value at which it then stops. With none it stops at once.
    #[pyo3(get)]
    stops_at: Option<bool>,
    builtin: &'static Builtin,
}

#[pymethods]
impl Function {
    #[pyo3(signature = (arguments, named = None))]
    fn call(
        &self,
        arguments: &Bound<PyTuple>,
        named: Option<&Bound<PyDict>>,
    ) -> PyResult<Py<PyAny>> {
        let (py, builtin, mut inputs) = (arguments.py(), self.builtin, Inputs::default());
        let arguments = inputs.arguments(arguments, named)?;
        let effects = Effects::of(inputs.calls_back, builtin.reads_files);
        let result =
            run(py, effects, || builtin.call_with_names(&arguments.listed, &arguments.named()))?;
        inputs.output(numbers(builtin.gives)).object(py, result)
    }
}

/// Every function.
#[pyfunction]
pub fn functions() -> Vec<Function> {
    let function = |builtin: &'static Builtin| {
        let (stops_early, stops_at) = match builtin.cases {
            None | Some(Cases::All) => (false, None),
            Some(Cases::First) => (true, None),
            Some(Cases::Until(truth)) => (true, Some(truth)),
        };
        let Builtin { signature, doc, example: (example, _), gives, .. } = *builtin;
        Function {
            name: builtin.name(),
            signature,
            doc,
            example,
            gives: annotation(gives),
            stops_early,
            stops_at,
            builtin,
        }
    };
    builtins::all().map(function).collect()
}

/// What the numbers in a result become. `None` gives them back as they came in.
fn numbers(gives: Gives) -> Option<Numbers> {
    match gives {
        Gives::Game | Gives::ScoringGame => Some(Numbers::Games),
        Gives::Number => Some(Numbers::Fractions),
        Gives::Integer => Some(Numbers::Integers),
        Gives::List(item) | Gives::Pool(item) | Gives::Sequence(item) | Gives::Either(item, _) => {
            numbers(*item)
        }
        Gives::Any
        | Gives::Truth
        | Gives::Text
        | Gives::Position
        | Gives::Endgame
        | Gives::Thermograph
        | Gives::Check
        | Gives::Tally
        | Gives::Report
        | Gives::Function => None,
    }
}

fn annotation(gives: Gives) -> String {
    let name = match gives {
        Gives::List(item) => return format!("list[{}]", annotation(*item)),
        Gives::Pool(item) => return format!("Pool[{}]", annotation(*item)),
        Gives::Sequence(item) => return format!("Sequence[{}]", annotation(*item)),
        Gives::Either(a, b) => return format!("{} | {}", annotation(*a), annotation(*b)),
        Gives::Any => "Any",
        Gives::Truth => "bool",
        Gives::Integer => "int",
        Gives::Number => "Fraction",
        Gives::Text => "str",
        Gives::Game => "Game",
        Gives::ScoringGame => "ScoringGame",
        Gives::Position => "Position",
        Gives::Endgame => "Endgame",
        Gives::Thermograph => "Thermograph",
        Gives::Check => "Check",
        Gives::Tally => "Tally",
        Gives::Report => "Report",
        Gives::Function => "Function",
    };
    name.into()
}
