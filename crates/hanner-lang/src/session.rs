//! Variables that last from one input to the next.

use crate::error::fail;
use crate::eval::{Frame, Globals, Lazy, Loaded, Machine, Program, Sharding, new_frame, resolve};
use crate::syntax::{Id, Lines, Node, Operator, Script, Statement, decoded};
use crate::{Error, Result, Value, analysis, builtins, load};
use hanner::{Budget, Solver, Stop, Style, budget};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The result of one expression of a script.
pub struct Answer<'a> {
    /// The line on which its statement starts.
    pub line: usize,
    /// Its value.
    pub value: &'a Value,
}

/// The variables and functions that the user has defined, and the tables of their searches.
///
/// ```
/// use hanner_lang::{Session, Value};
///
/// let mut session = Session::new();
/// session.eval("g = {2|0}; g")?;
/// assert!(session.eval("g = *; 1/0").is_err());
/// assert_eq!(session.eval("mean(g)")?, Value::from(1_i64));
/// # Ok::<(), hanner_lang::Error>(())
/// ```
pub struct Session {
    solver: Solver,
    globals: Globals,
    /// The files that the current line has imported, and whether each is done.
    imported: BTreeMap<PathBuf, bool>,
    /// What the current line has overwritten, to restore if it fails.
    overwritten: Vec<(usize, Option<Value>)>,
    /// Whether an expression gives the report on its value, as `hanner analyze` wants.
    analyzes: bool,
    /// Whether `load` and `import` are refused.
    is_sealed: bool,
    loaded: Loaded,
    /// Set if the censuses run in shards.
    pub sharding: Option<Sharding>,
}

impl Default for Session {
    fn default() -> Session {
        Session {
            solver: Solver::new(),
            globals: Globals::new(&builtins::LIBRARY),
            imported: BTreeMap::new(),
            overwritten: Vec::new(),
            analyzes: false,
            is_sealed: false,
            loaded: Loaded::default(),
            sharding: None,
        }
    }
}

impl Sharding {
    /// `known` has the results of the shards of each earlier census. With no `share`, the script
    /// only tells of the next census.
    pub fn new(known: Vec<Vec<String>>, share: Option<(u64, u64)>) -> Sharding {
        Sharding::reading_with(|text| Session::sealed().eval_here(text), known, share)
    }
}

impl Session {
    /// A session with no variables.
    pub fn new() -> Session {
        Session::default()
    }

    /// A session in which each expression gives its analysis, part by part if it is a sum.
    pub fn analyzing() -> Session {
        Session { analyzes: true, ..Session::default() }
    }

    /// A session in which `load` and `import` are refused.
    pub fn sealed() -> Session {
        Session { is_sealed: true, ..Session::default() }
    }

    /// The owner of its tables, for further work on its results.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// Sets a variable.
    pub fn define(&mut self, name: &str, value: Value) {
        let index = self.globals.index_of(name);
        self.set(index, Some(value));
    }

    /// The names that the user has defined.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.globals.names()
    }

    /// The files that `load` and `import` have been given.
    pub fn loaded_files(&self) -> Vec<PathBuf> {
        self.loaded.lock().iter().cloned().collect()
    }

    /// Does `work`, and then takes back whatever it has assigned.
    pub fn on_trial<T>(&mut self, work: impl FnOnce(&mut Session) -> T) -> T {
        let before: Vec<Option<Value>> =
            self.globals.entries.values().map(|global| global.value.clone()).collect();
        let result = work(self);
        for index in 0..self.globals.entries.len() {
            let old = before.get(index).cloned().flatten();
            if self.globals.entries[index].value != old {
                self.set(index, old);
            }
        }
        result
    }

    /// The result of the last expression in `source`, under the default budget.
    pub fn eval(&mut self, source: &str) -> Result<Value> {
        self.last_value(&mut Script::from_text("input", source), &Budget::new())
            .map_err(|(_, error)| error)
    }

    /// The result of the last expression in `source`, if it has any, with whatever budget and solver are in force.
    pub fn run_here(&mut self, source: &str) -> Result<Option<Value>> {
        let (mut script, mut last) = (Script::from_text("input", source), None);
        while let Some(lines) = script.read()? {
            let code = self.compile(&mut script, lines)?;
            for statement in &code.statements {
                last = self.execute(&code, statement, None)?.or(last);
            }
            self.overwritten.clear();
            self.imported.clear();
        }
        last.map(|last| self.globals.closed(last)).transpose()
    }

    /// The same, where there must be a result.
    pub fn eval_here(&mut self, source: &str) -> Result<Value> {
        self.run_here(source)?.ok_or_else(no_result)
    }

    fn compile(&mut self, script: &mut Script, lines: Lines) -> Result<Arc<Program>> {
        Ok(resolve(script.parse(lines)?, &mut self.globals))
    }

    /// The result of a script's last expression, or the line that failed and its error.
    pub fn last_value(
        &mut self,
        script: &mut Script,
        budget: &Budget,
    ) -> std::result::Result<Value, (usize, Error)> {
        let mut last = None;
        let mut keep = |answer: Answer| {
            last = Some(answer.value.clone());
            Ok(())
        };
        while let Some((line, result)) = self.run_line(script, budget, &mut keep) {
            result.map_err(|error| (line, error))?;
        }
        last.ok_or_else(|| (1, no_result()))
    }

    /// Runs the next logical line of `script`, if there is one, and gives its number and how it
    /// went. `show` gets each result, within the budget. A line that fails changes no variable.
    pub fn run_line(
        &mut self,
        script: &mut Script,
        budget: &Budget,
        show: &mut dyn FnMut(Answer) -> Result<()>,
    ) -> Option<(usize, Result<()>)> {
        let line = script.next_line_number();
        let lines = match script.read() {
            Ok(lines) => lines?,
            Err(error) => return Some((line, Err(error))),
        };
        let mut running = None;
        let solver = self.solver.clone();
        let work = || {
            let code = self.compile(script, lines)?;
            code.statements.iter().try_for_each(|statement| {
                running = Some((code.clone(), statement.expression()));
                self.execute(&code, statement, script.path.as_deref())?.map_or(Ok(()), |value| {
                    show(Answer { line, value: &value })
                        .map_err(|error| code.locate(statement.expression(), error))
                })
            })
        };
        let result = solver.enter(|| budget.run(work)).unwrap_or_else(|stop| {
            if let Stop::Memory(_) = stop {
                self.forget_all();
            }
            Err(match &running {
                Some((code, id)) => code.locate(*id, stop.into()),
                None => stop.into(),
            })
        });
        self.imported.clear();
        let overwritten = std::mem::take(&mut self.overwritten);
        if result.is_err() {
            for (index, value) in overwritten.into_iter().rev() {
                self.set(index, value);
            }
        }
        Some((line, result))
    }

    /// `file` is the one that the statement is in, if any.
    fn execute(
        &mut self,
        code: &Arc<Program>,
        statement: &Statement,
        file: Option<&Path>,
    ) -> Result<Option<Value>> {
        let (machine, frame) = (
            Machine::new(&self.globals, code, (!self.is_sealed).then_some(&self.loaded))
                .sharded(self.sharding.as_ref()),
            &mut new_frame(&[], code.slots),
        );
        let (name, value) =
            match statement {
                Statement::Expression(id) if self.analyzes => {
                    return analyze(&machine, *id, frame).map(Some);
                }
                Statement::Expression(id) => return machine.eval(*id, frame).map(Some),
                Statement::Assert { claim, message } => {
                    return assert(&machine, *claim, *message, frame).map(|()| None);
                }
                Statement::Assign { name, value } => (name, machine.assigned(name, *value, frame)?),
                Statement::Import(id) => {
                    let name = machine.eval(*id, frame)?;
                    let path =
                        file.and_then(Path::parent).unwrap_or(Path::new("")).join(name.as_text()?);
                    return match budget::deeper(|| self.import(&path)) {
                        Ok(()) => Ok(None),
                        Err(error) => Err(code
                            .locate(*id, error.called_at(&code.source, code.spans[*id].clone()))),
                    };
                }
            };
        let index = self.globals.index_of(name);
        let old = self.set(index, Some(value));
        self.overwritten.push((index, old));
        Ok(None)
    }

    /// Runs a file's definitions and assertions. What it would only print is not computed.
    fn import(&mut self, path: &Path) -> Result<()> {
        if self.is_sealed {
            fail!("files cannot be read from here");
        }
        let whole_path = std::fs::canonicalize(path).unwrap_or_else(|_| path.into());
        match self.imported.get(&whole_path) {
            Some(true) => return Ok(()),
            Some(false) => {
                fail!("{} imports itself, directly or through other files", path.display())
            }
            None => self.imported.insert(whole_path.clone(), false),
        };
        self.loaded.lock().insert(path.into());
        let bytes = load::read(path)?;
        let mut script = Script::from_file(path, decoded(&bytes[..]));
        while let Some(lines) = script.read()? {
            let code = self.compile(&mut script, lines)?;
            for statement in &code.statements {
                if !matches!(statement, Statement::Expression(_)) {
                    self.execute(&code, statement, Some(path))?;
                }
            }
        }
        self.imported.insert(whole_path, true);
        Ok(())
    }

    fn set(&mut self, index: usize, value: Option<Value>) -> Option<Value> {
        // Functions look names up when they run, so a change may outdate what they remember.
        let global = &mut self.globals.entries[index];
        let old = std::mem::replace(&mut global.value, value);
        if old.is_some() || global.builtin.is_some() {
            self.globals.results.clear();
        }
        old
    }

    /// Frees what functions and the user's games have remembered.
    fn forget_all(&mut self) {
        self.globals.results.clear();
        let values = self.globals.entries.values().filter_map(|global| global.value.as_ref());
        values.filter_map(Value::as_constructor).for_each(|game| game.forget());
    }
}

fn no_result() -> Error {
    Error::new("there is no expression to give a result")
}

fn assert(machine: &Machine, claim: Id, message: Option<Id>, frame: &mut Frame) -> Result<()> {
    let value = machine.eval(claim, frame)?;
    if value.to_bool().map_err(|error| machine.code.locate(claim, error))? {
        return Ok(());
    }
    let found = match (&value, &machine.code.nodes[claim]) {
        (Value::Check(check), _) => format!(": {}", check.summary(Style::Ascii)?),
        (_, Node::Compare(left, links)) if links.len() == 1 => {
            let [left, right] = [*left, links[0].1]
                .map(|side| machine.eval(side, frame).map(|value| value.brief()));
            format!(": the left side is {}, and the right side is {}", left?, right?)
        }
        _ => String::new(),
    };
    let message = message.map(|id| machine.eval(id, frame)?.to_words(Style::Ascii)).transpose()?;
    let error = Error::new(format!("assertion failed{found}")).with_hint(message);
    Err(machine.code.locate(claim, error))
}

/// Evaluates the terms of a sum apart, as the report needs the parts and may not need the whole.
fn analyze(machine: &Machine, mut id: Id, frame: &mut Frame) -> Result<Value> {
    let (whole, mut terms) = (id, Vec::new());
    while let Node::Binary(operator @ (Operator::Add | Operator::Subtract), rest, term) =
        machine.code.nodes[id]
    {
        terms.push((term, operator));
        id = rest;
    }
    let mut parts = match machine.lazily(id, frame)? {
        Lazy::Terms(sum) if terms.is_empty() => return Ok(analysis::report_on_terms(&sum)?.into()),
        first @ (Lazy::Whole(_) | Lazy::Terms(_)) => vec![first.into_value()],
    };
    for (term, operator) in terms.into_iter().rev() {
        parts.push(machine.eval_as(term, frame, |part| {
            if operator == Operator::Add { Ok(part.clone()) } else { part.negated() }
        })?);
    }
    match &parts[..] {
        [report @ Value::Report(_)] => Ok(report.clone()),
        _ => analysis::report(&parts)
            .map(Value::from)
            .map_err(|error| machine.code.locate(whole, error)),
    }
}
