//! The one trait behind which the language sees a position of any game.

use super::identity::{Identity, compare_by_identity};
use super::{Convention, Kind, List, Report, Value, Worth, Writer};
use crate::Result;
use crate::error::fail;
use hanner::draw::Picture;
use hanner::rules::{Square, Stroke};
use hanner::scoring::{Class, Form};
use hanner::{Game, Number, Outcome, Player, Thermograph};
use std::cmp::Ordering;
use std::fmt::Debug;
use std::sync::Arc;
use std::time::Duration;

/// A move, as a player would name and make it.
#[derive(Clone, Debug)]
pub struct Step {
    /// Its name, such as `b2-b3` or `1 left`.
    pub label: String,
    /// The position after it, with any points scored.
    pub to: Value,
    /// Who moves next.
    pub next: Player,
    /// What the player does.
    pub action: Action,
}

/// What a player does to make a [`Step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Plays at one cell of the [`Setup`].
    At(Square),
    /// Any other move.
    Move,
    /// Passes.
    Pass,
}

/// A position as its game's editor holds it.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// The function that builds it.
    pub game: &'static str,
    /// What stands in each cell, row by row from the top.
    pub cells: Vec<Vec<String>>,
    /// Further arguments of the function.
    pub more: Vec<String>,
    /// And those after them, which any change to a cell outdates.
    pub until_changed: Vec<String>,
    /// Points to add.
    pub score: Number,
    /// What has been assumed.
    pub notes: Vec<String>,
}

impl Setup {
    /// With a letter in each cell.
    pub(crate) fn of<R: IntoIterator<Item = char>>(
        game: &'static str,
        rows: impl IntoIterator<Item = R>,
    ) -> Setup {
        let cells = rows.into_iter().map(|row| row.into_iter().map(String::from).collect());
        Setup { game, cells: cells.collect(), ..Setup::default() }
    }
}

/// A game that keeps its moves. Five methods are required. A game overrides the others where it
/// knows better than its [`worth`](Self::worth) does; `None` leaves a question to the general rule.
pub trait Playable: Identity + Shared + Debug + Send + Sync {
    /// How it is won.
    fn convention(&self) -> Convention;

    /// Writes the text that reads back as it.
    fn write(&self, writer: &mut Writer) -> Result<()>;

    /// Its value or, in scoring, its tree.
    fn worth(&self) -> Result<Worth>;

    /// All moves of `player`.
    fn moves(&self, player: Player) -> Result<Vec<Step>>;

    /// The first `most` of the moves that keep the best score or, in normal play, that win or else draw.
    fn best_moves(&self, player: Player, most: usize) -> Result<Vec<Step>>;

    // Play

    /// The move of perfect play. `None` if the game is over.
    fn best_move(&self, player: Player) -> Result<Option<Step>> {
        Ok(self.best_moves(player, 1)?.pop())
    }

    /// What a player may choose from in a game, a pass included. Empty if it is over.
    fn choices(&self, player: Player) -> Result<Vec<Step>> {
        self.moves(player)
    }

    /// The rows of `best_line`, where they are not the usual ones.
    fn best_line(&self, _first: Player) -> Option<Vec<List>> {
        None
    }

    /// Whether best play may come back to a position.
    fn may_repeat(&self) -> bool {
        false
    }

    /// Whether its value may depend on who wins a ko.
    fn has_kos(&self) -> bool {
        false
    }

    /// Whose turn it is, if the position came from a record.
    fn turn(&self) -> Option<Player> {
        None
    }

    // Arithmetic

    /// The independent parts, whose sum it is.
    fn parts(&self) -> Result<Vec<Value>> {
        Ok(vec![Value::Position(self.shared())])
    }

    /// Takes in `other`, if the sum is a position of this game.
    fn absorb(&mut self, _other: &Value) -> Result<bool> {
        Ok(false)
    }

    /// Why it cannot stand in a sum with other games, if it cannot.
    fn stands_apart(&self) -> Option<&'static str> {
        None
    }

    /// The same with the players exchanged.
    fn negated(&self) -> Result<Value> {
        Ok((-self.worth()?).into())
    }

    /// So many copies.
    fn times(&self, copies: &Number) -> Result<Value> {
        match self.convention() {
            Convention::Scoring => Ok(self.worth()?.times(copies)?.into()),
            Convention::Normal | Convention::Endgame => {
                Value::Position(self.shared()).added_up(copies)
            }
        }
    }

    /// The language's `==`.
    fn equals(&self, _other: &Value) -> Result<Option<bool>> {
        Ok(None)
    }

    /// Its order, where it is comparable.
    fn compare(&self, _other: &Value) -> Option<Ordering> {
        None
    }

    // Figures

    /// The final score when `player` starts.
    fn stop(&self, player: Player) -> Result<Number> {
        Ok(self.worth()?.stop(player)?)
    }

    /// The least and the most that this score can be.
    fn stop_range(&self, player: Player) -> Result<[Number; 2]> {
        self.stop(player).map(|stop| [stop.clone(), stop])
    }

    /// What each copy is worth in a sum of many.
    fn mean(&self) -> Result<Number> {
        Ok(self.worth()?.mean()?)
    }

    /// How urgent a move is.
    fn temperature(&self) -> Result<Number> {
        Ok(self.worth()?.temperature()?)
    }

    /// Its scores under a tax.
    fn thermograph(&self) -> Result<Thermograph> {
        Ok(self.worth()?.thermograph()?)
    }

    /// The same position, in whose figures `komaster` wins every ko. `None` for a game without kos.
    fn with_komaster(&self, _komaster: Player) -> Option<Value> {
        None
    }

    /// Its value when `winner` wins every ko. `None` for a game without kos.
    fn bound(&self, _winner: Player) -> Result<Option<Game>> {
        Ok(None)
    }

    /// Who makes the last move.
    fn outcome(&self) -> Result<Option<Outcome>> {
        Ok(None)
    }

    /// The infinitesimal that cooling leaves.
    fn residue(&self) -> Result<Option<Game>> {
        Ok(None)
    }

    /// What the mover gains from here on, whoever that is.
    fn margin(&self) -> Option<Number> {
        None
    }

    /// Whether it is in a class of scoring games.
    fn is_in(&self, _class: Class) -> Option<bool> {
        None
    }

    /// A small tree that equals it in a class.
    fn form_in(&self, _class: Class) -> Result<Option<Form>> {
        Ok(None)
    }

    /// The normal-play game that is left when the scores are dropped.
    fn skeleton(&self) -> Result<Option<Game>> {
        Ok(None)
    }

    /// The game when both may pass.
    fn with_passes(&self) -> Option<Value> {
        None
    }

    // What people see

    /// Its type.
    fn kind(&self) -> Kind {
        Kind::Position
    }

    /// What the game calls a player.
    fn player_name(&self, player: Player) -> String {
        player.to_string()
    }

    /// Its boards as lines of text, which the REPL shows in place of its text.
    fn board(&self) -> Option<String> {
        None
    }

    /// What a player sees during a game.
    fn view(&self) -> Option<String> {
        self.board()
    }

    /// A sentence on how the game ends, where no one score tells.
    fn verdict(&self, _mover: Player) -> Result<Option<String>> {
        Ok(None)
    }

    /// Its cells.
    fn setup(&self) -> Option<Setup> {
        None
    }

    /// One of its moves, on those cells.
    fn strokes(&self, step: &Step) -> Vec<Stroke> {
        match step.action {
            Action::At(square) => vec![Stroke::Place(square)],
            Action::Move | Action::Pass => Vec::new(),
        }
    }

    /// Its picture, with the best moves if they are found within `patience`.
    fn picture(&self, _patience: Duration) -> Result<Option<Picture>> {
        Ok(None)
    }

    /// The report of `hanner analyze`.
    fn report(&self) -> Result<Option<Report>> {
        Ok(None)
    }

    /// The position and its report, as a file of SGF.
    fn to_sgf(&self) -> Result<Option<String>> {
        Ok(None)
    }

    /// The file that it is from, with a review of the moves after it written in.
    fn annotate(&self, _name: &str, _record: &[u8]) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }
}

compare_by_identity!(Playable);

/// `Clone` in a form that a trait object can have.
pub trait Shared {
    /// A copy behind a pointer.
    fn shared(&self) -> Arc<dyn Playable>;
}

impl<T: Playable + Clone> Shared for T {
    fn shared(&self) -> Arc<dyn Playable> {
        Arc::new(self.clone())
    }
}

/// The score, given the least and the most that it can be.
pub(crate) fn only_score([low, high]: [Number; 2]) -> Result<Number> {
    if low != high {
        fail!("the score depends on who wins a ko: it lies between {low} and {high}")
    }
    Ok(low)
}

/// "Left leads by 2.", with another verb if wanted.
pub(crate) fn standing(position: &dyn Playable, score: &Number, verb: &str) -> String {
    match Player::BOTH.into_iter().find(|p| p.sign(score.clone()).is_positive()) {
        Some(leader) => format!("{} {verb} by {}.", position.player_name(leader), score.abs()),
        None => "The score is level.".into(),
    }
}
