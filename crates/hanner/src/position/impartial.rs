//! Any game, with both players' moves open to both.

use super::Part;
use crate::Player;
use crate::rules::{Argument, Call, Diagram, Ruleset, Signed, Square, Stroke};
use rustc_hash::FxHashSet;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Impartial(pub(super) Part);

impl Ruleset for Impartial {
    fn moves(&self, _: Player) -> Vec<Self> {
        let mut seen = FxHashSet::default();
        let moves = Player::BOTH.into_iter().flat_map(|player| self.0.moves(player));
        moves.filter(|after| seen.insert(after.clone())).map(Impartial).collect()
    }

    fn split(&self, mut region: impl FnMut(Self)) {
        self.0.split(|part| region(Impartial(part)));
    }

    /// An exchange of the players changes nothing here.
    fn normalised(&self) -> Signed<Self> {
        Signed::plain(Impartial(self.0.normalised().position))
    }

    fn lasting_name(&self) -> Option<String> {
        Some(format!("impartial {}", self.0.lasting_name()?))
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn may_repeat(&self) -> bool {
        self.0.may_repeat()
    }

    fn is_sure_to_end(&self) -> bool {
        self.0.is_sure_to_end()
    }

    fn size(&self) -> usize {
        self.0.size()
    }

    fn is_small(&self) -> bool {
        self.0.is_small()
    }

    fn call(&self) -> Call {
        Call::new("impartial", [Argument::Call(self.0.call())])
    }

    fn diagram(&self) -> Option<Diagram> {
        self.0.diagram()
    }

    fn first_square(&self) -> Option<Square> {
        self.0.first_square()
    }

    fn strokes(&self, after: &Self) -> Vec<Stroke> {
        self.0.strokes(&after.0)
    }

    fn move_name(&self, after: &Self) -> String {
        self.0.move_name(&after.0)
    }
}
