//! Errors, and how they are shown.

use crate::source::Source;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use hanner::Stop;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// Why a statement failed, and where.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

/// The result of anything that the user's input can make fail.
pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, Default)]
struct Details {
    message: String,
    hint: Option<String>,
    /// The variables of the census case that failed.
    case: Option<String>,
    place: Option<Place>,
    /// The call in the statement that led to `place`, if that is inside a function.
    call: Option<Place>,
    /// Which argument of a built-in is at fault, until the evaluator has turned it into a place.
    argument: Option<usize>,
    /// A text in the place, and the bytes of it that are at fault.
    within: Option<(String, Range<usize>)>,
    stop: Option<Stop>,
}

#[derive(Clone, Debug)]
struct Place {
    source: Arc<Source>,
    span: Range<usize>,
}

/// Returns an error with a formatted message.
macro_rules! fail {
    ($($message:tt)*) => {
        return Err($crate::Error::new(format!($($message)*)))
    };
}
pub(crate) use fail;

impl Error {
    /// An error with no place yet.
    #[cold]
    pub fn new(message: impl Into<String>) -> Error {
        Error(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    pub(crate) fn with_hint(mut self, hint: impl Into<Option<String>>) -> Error {
        self.0.hint = hint.into();
        self
    }

    /// Points at `span`, unless the error has a more exact place already.
    #[cold]
    pub(crate) fn at(mut self, source: &Arc<Source>, mut span: Range<usize>) -> Error {
        if let Some((text, part)) = self.0.within.take()
            && let Some(start) = ['"', '\'']
                .iter()
                .find_map(|quote| source.text[span.clone()].find(&format!("{quote}{text}{quote}")))
        {
            let start = span.start + start + 1;
            span = start + part.start..start + part.end;
        }
        self.0.place.get_or_insert_with(|| Place { source: source.clone(), span });
        self
    }

    pub(crate) fn called_at(mut self, source: &Arc<Source>, span: Range<usize>) -> Error {
        // An error with no place yet is about the call itself.
        if self.0.place.is_some() {
            self.0.call = Some(Place { source: source.clone(), span });
        }
        self
    }

    pub(crate) fn in_case(mut self, case: impl FnOnce() -> String) -> Error {
        self.0.case.get_or_insert_with(case);
        self
    }

    /// Says, before the message, what was being computed.
    pub(crate) fn about(mut self, subject: String) -> Error {
        self.0.message = format!("cannot get {subject}: {}", self.0.message);
        self.0.argument = None;
        self
    }

    pub(crate) fn in_argument(mut self, index: usize) -> Error {
        self.0.argument = Some(index);
        self
    }

    /// Points at a part of `text`, if the place turns out to spell that text.
    pub(crate) fn within(mut self, text: String, part: Range<usize>) -> Error {
        self.0.within = Some((text, part));
        self
    }

    pub(crate) fn take_argument(&mut self) -> Option<usize> {
        self.0.argument.take()
    }

    /// What the user might do about it.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// The reason, if the budget ended the statement.
    pub fn stop(&self) -> Option<&Stop> {
        self.0.stop.as_ref()
    }

    /// The line and column at which the fault starts, counted from 1 in characters.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.0.place.as_ref().map(|place| place.source.position(place.span.start))
    }

    /// Where the fault starts and ends in the script called `name`, if it is in that script or was called from there.
    pub fn extent_in(&self, name: &str) -> Option<[(usize, usize); 2]> {
        let place = [&self.0.place, &self.0.call]
            .into_iter()
            .flatten()
            .find(|place| &*place.source.name == name)?;
        Some([place.span.start, place.span.end].map(|offset| place.source.position(offset)))
    }

    /// The message with the lines of source that it points at.
    pub fn render(&self, colour: bool) -> String {
        let Details { message, hint, case, place, call, .. } = &*self.0;
        let mut group = Group::with_title(Level::ERROR.primary_title(message));
        let marks = [
            (place, AnnotationKind::Primary, None),
            (call, AnnotationKind::Context, Some("called from here")),
        ];
        for (place, kind, label) in marks {
            let Some(Place { source, span }) = place else { continue };
            let snippet =
                Snippet::source(&source.text).path(&*source.name).line_start(source.first_line);
            group = group.element(snippet.annotation(kind.span(span.clone()).label(label)));
        }
        if let Some(case) = case.as_ref().filter(|case| !case.is_empty()) {
            group = group.element(Level::NOTE.message(format!("in the case {case}")));
        }
        if let Some(hint) = hint {
            group = group.element(Level::HELP.message(hint));
        }
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

/// One line: the message, the case and the hint.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)?;
        if let Some(case) = self.0.case.as_ref().filter(|case| !case.is_empty()) {
            write!(f, " (in the case {case})")?;
        }
        self.hint().map_or(Ok(()), |hint| write!(f, "; {hint}"))
    }
}

impl std::error::Error for Error {}

impl From<hanner::Error> for Error {
    fn from(error: hanner::Error) -> Error {
        Error::new(error.to_string())
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Error {
        let own = if let Stop::Fault(fault) = &stop { fault.0.downcast_ref() } else { None };
        let mut error: Error = own.cloned().unwrap_or_else(|| Error::new(stop.to_string()));
        error.0.stop = Some(stop);
        error
    }
}

/// A name as it is looked up: whatever its case and underscores.
pub(crate) fn normalised(name: &str) -> String {
    name.to_lowercase().replace('_', "")
}

/// Only so much of a name is compared with others.
const LONGEST_NAME: usize = 64;

/// A hint that names the candidate nearest to `name`, if one is near.
pub(crate) fn did_you_mean<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    let plain = |name: &str| -> String { normalised(name).chars().take(LONGEST_NAME).collect() };
    let name = plain(name);
    let scored =
        candidates.into_iter().map(|other| (strsim::osa_distance(&name, &plain(other)), other));
    let (distance, nearest) = scored.min()?;
    (distance <= (name.chars().count() + 1) / 3).then(|| format!("did you mean `{nearest}`?"))
}
