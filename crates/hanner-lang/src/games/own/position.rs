//! A user's ruleset, and its positions.

use super::label::Label;
use super::rules::Rules;
use crate::error::fail;
use crate::eval::{Constructor, State};
use crate::value::{Scored, Writer};
use crate::{Result, Value};
use hanner::loopy::Charted;
use hanner::rules::{
    Call, Convention, Diagram, Ruleset, ScoringMove, ScoringRuleset, StateRules, Stroke, name_of,
};
use hanner::scoring::Form;
use hanner::search::Tabulated;
use hanner::{Game, Number, Player, Position, Style};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// With no more items, a state in a sum is valued sooner than searched.
const SMALL: usize = 10;

#[derive(Clone)]
pub(super) struct Own {
    tables: Arc<Tabulated<Rules>>,
    label: Label,
    quirks: Quirks,
}

/// What only a built-in's definition may ask for.
#[derive(Clone, Copy, Default)]
pub(in crate::games) struct Quirks {
    /// Whether the items of a state print as arguments of their own.
    pub(in crate::games) is_spread: bool,
    /// Whether the parts have only the value of the whole, and not its moves.
    pub(in crate::games) splits_by_value: bool,
}

impl Own {
    pub(super) fn new(rules: Rules) -> Own {
        Own {
            tables: Arc::new(Tabulated::new(rules)),
            label: Label::None,
            quirks: Quirks::default(),
        }
    }

    /// A built-in's play is known to end.
    pub(super) fn with_quirks(&self, quirks: Quirks) -> Own {
        self.tables.promise_end();
        Own { quirks, ..self.clone() }
    }

    fn rules(&self) -> &Rules {
        self.tables.rules()
    }
}

impl Constructor for Own {
    fn position(self: Arc<Self>, arguments: &[Value]) -> Result<Value> {
        let state = match arguments {
            [] => fail!("a ruleset is called with a state"),
            [state] => self.rules().states.packed(state).map_err(|error| error.in_argument(0))?,
            items => self.rules().states.packed(&Value::List(items.into()))?,
        };
        let is_scoring = self.rules().is_scoring;
        let position = At { game: self, state };
        Ok(if is_scoring { Scored::start(position) } else { Position::new(position).into() })
    }

    fn name(&self) -> Option<&str> {
        self.label.name()
    }

    fn named(&self, name: &str) -> Arc<dyn Constructor> {
        Arc::new(Own { label: Label::Name(name.into()), ..self.clone() })
    }

    fn as_builtin(&self, head: Call) -> Arc<dyn Constructor> {
        Arc::new(Own { label: Label::Builtin(head), ..self.clone() })
    }

    fn address(&self) -> *const () {
        Arc::as_ptr(&self.tables).cast()
    }

    fn write(&self, writer: &mut Writer) -> Result<()> {
        let rules = self.rules();
        let name = if rules.is_scoring { "scoring_ruleset" } else { "ruleset" };
        writer.means(name, None)?;
        writer.name(name);
        writer.push("(");
        rules.moves.write(writer)?;
        for (parameter, function) in [("split", &rules.split), ("board", &rules.board)] {
            let Some(function) = function else { continue };
            writer.source(&format!(", {parameter}="));
            function.write(writer)?;
        }
        writer.push(")");
        Ok(())
    }

    fn forget(&self) {
        self.tables.forget();
        let rules = self.rules();
        [&rules.moves]
            .into_iter()
            .chain(&rules.split)
            .chain(&rules.board)
            .for_each(|own| own.forget());
    }
}

#[derive(Clone)]
struct At {
    game: Arc<Own>,
    state: State,
}

/// The state of a lone position of a ruleset.
pub(super) fn state_of(position: &Value) -> Option<Value> {
    let at: &At = match position.position_of::<Position>().map(Position::parts) {
        Some([only]) => only.position.downcast()?,
        _ => &position.position_of::<Scored<At>>()?.position,
    };
    Some(at.value())
}

impl At {
    fn value(&self) -> Value {
        self.game.rules().states.unpacked(&self.state)
    }

    fn at(&self, state: State) -> At {
        At { game: self.game.clone(), state }
    }

    fn splits(&self) -> bool {
        self.game.rules().splits() && !self.game.quirks.splits_by_value
    }

    fn parts(&self) -> Vec<At> {
        let mut parts = Vec::new();
        self.game.rules().split(&self.state, &mut parts);
        parts.into_iter().map(|part| self.at(part)).collect()
    }

    fn written(&self) -> Call {
        let mut call = self.game.label.head(|| self.game.clone());
        let state = self.value();
        if let (Value::List(items), true) = (&state, self.game.quirks.is_spread) {
            call.arguments.extend(items.iter().cloned().map(Into::into));
        } else {
            call.arguments.push(state.into());
        }
        call
    }

    fn shown(&self) -> Option<Diagram> {
        self.game.rules().diagram(&self.state)
    }

    /// By its cells where the boards show them, and else by the state after it.
    fn name_of_move(&self, after: &At) -> String {
        let strokes = Stroke::or_from_diagrams(Vec::new(), || self.shown().zip(after.shown()));
        name_of(&strokes).unwrap_or_else(|| {
            let state = after.value();
            state.to_text(Style::Ascii).unwrap_or_else(|_| state.brief())
        })
    }
}

impl PartialEq for At {
    fn eq(&self, other: &At) -> bool {
        self.state == other.state && Arc::ptr_eq(&self.game, &other.game)
    }
}

impl Eq for At {}

impl Hash for At {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.state, Arc::as_ptr(&self.game)).hash(hasher);
    }
}

impl fmt::Debug for At {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.value().brief())
    }
}

impl Ruleset for At {
    fn moves(&self, player: Player) -> Vec<At> {
        let mut moves = Vec::new();
        self.game.rules().moves(&self.state, player, &mut moves);
        moves.into_iter().map(|state| self.at(state)).collect()
    }

    fn split(&self, mut region: impl FnMut(At)) {
        if self.splits() { self.parts().into_iter().for_each(region) } else { region(self.clone()) }
    }

    fn is_impartial(&self) -> bool {
        self.game.rules().is_impartial
    }

    fn may_repeat(&self) -> bool {
        self.game.tables.is_charted()
    }

    fn is_sure_to_end(&self) -> bool {
        self.game.tables.is_sure_to_end()
    }

    fn own_chart(&self) -> Option<Box<dyn Charted + '_>> {
        (!self.game.quirks.splits_by_value).then(|| self.game.tables.charted(&self.state))
    }

    fn value_by_own_solver(&self) -> Option<Game> {
        Some(self.game.tables.value(&self.state))
    }

    fn wins_by_own_solver(&self, mover: Player, convention: Convention) -> Option<bool> {
        let is_whole =
            !self.game.rules().splits() || convention == Convention::Misere && !self.splits();
        is_whole.then(|| self.game.tables.wins(&self.state, mover, convention))
    }

    fn size(&self) -> usize {
        self.state.size()
    }

    fn is_small(&self) -> bool {
        self.game.rules().is_impartial || self.state.size() <= SMALL
    }

    fn call(&self) -> Call {
        self.written()
    }

    fn diagram(&self) -> Option<Diagram> {
        self.shown()
    }

    fn move_name(&self, after: &At) -> String {
        self.name_of_move(after)
    }
}

impl ScoringRuleset for At {
    fn moves(&self, player: Player) -> Vec<ScoringMove<At>> {
        let step = |ScoringMove { to, gain, again }| ScoringMove { to: self.at(to), gain, again };
        self.game.rules().scoring_moves(&self.state, player).into_iter().map(step).collect()
    }

    fn is_impartial(&self) -> bool {
        self.game.rules().is_impartial
    }

    fn split(&self) -> Option<Vec<At>> {
        self.splits().then(|| self.parts())
    }

    fn score_by_own_solver(&self, player: Player) -> Option<Number> {
        Some(self.game.tables.score(&self.state, player))
    }

    fn form_by_own_solver(&self) -> Option<Form> {
        Some(self.game.tables.form(&self.state))
    }

    fn call(&self) -> Call {
        self.written()
    }

    fn diagram(&self) -> Option<Diagram> {
        self.shown()
    }

    fn move_name(&self, after: &At) -> String {
        self.name_of_move(after)
    }
}
