//! What a normal-play game must tell, and what it may tell to be solved faster.

use super::{Call, Diagram, Square, Stroke, stroke};
use crate::loopy::Charted;
use crate::{Game, Outcome, Player};
use std::fmt::Debug;
use std::hash::Hash;
use std::ops::ControlFlow;

/// A position of a game in which the player who cannot move loses. Play must always end, unless
/// [`may_repeat`](Self::may_repeat) says otherwise.
///
/// Only [`moves`](Self::moves) is required. Values, winners, best moves, misère play and sums with
/// other games then come from [`Position`](crate::Position).
///
/// ```
/// use hanner::rules::Ruleset;
/// use hanner::{Outcome, Player, Position};
///
/// /// Cutcake: Left cuts a cake between columns, and Right between rows.
/// #[derive(Clone, Debug, PartialEq, Eq, Hash)]
/// struct Cakes(Vec<(u32, u32)>);
///
/// impl Ruleset for Cakes {
///     fn moves(&self, player: Player) -> Vec<Cakes> {
///         let mut moves = Vec::new();
///         for (i, &(rows, columns)) in self.0.iter().enumerate() {
///             let (length, across) = player.orient(columns, rows);
///             for cut in 1..length {
///                 let pieces = [cut, length - cut].map(|piece| player.orient(across, piece));
///                 moves.push(Cakes([&self.0[..i], &pieces, &self.0[i + 1..]].concat()));
///             }
///         }
///         moves
///     }
///
///     fn split(&self, mut region: impl FnMut(Cakes)) {
///         self.0.iter().for_each(|&cake| region(Cakes(vec![cake])));
///     }
/// }
///
/// let cake = Position::new(Cakes(vec![(2, 8)]));
/// assert_eq!(cake.value()?.to_string(), "3");
/// assert_eq!(cake.outcome(), Outcome::Left);
/// # Ok::<(), hanner::Error>(())
/// ```
pub trait Ruleset: Clone + Eq + Hash + Debug + Send + Sync + 'static {
    /// The positions that `player` can move to.
    fn moves(&self, player: Player) -> Vec<Self>;

    /// The same, less any moves that are known to be dominated in normal play.
    fn good_moves(&self, player: Player) -> Vec<Self> {
        self.moves(player)
    }

    /// Gives those moves one by one, until `visit` breaks. A ruleset that writes this spares the
    /// searches a list at each position; [`listed`] then makes its `moves`.
    #[inline]
    fn each_good_move(
        &self,
        player: Player,
        visit: impl FnMut(Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.good_moves(player).into_iter().try_for_each(visit)
    }

    /// The same, each with what [`promise`](Self::promise) and [`lead`](Self::lead) say of it. It is
    /// called where this position has a promise. Write it where those share their work.
    #[inline]
    fn each_rated_move(
        &self,
        player: Player,
        mut visit: impl FnMut(Rated<Self>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let now = self.promise(player).unwrap_or(0);
        self.each_good_move(player, |to| {
            let gain = to.promise(player).map_or(0, |promise| promise.saturating_sub(now));
            visit(Rated { gain, doubt: 0, lead: to.lead(player), to })
        })
    }

    /// A simpler position with the same value, if there is one. Only searches in normal play see it.
    fn simplified(&self) -> Option<Self> {
        None
    }

    /// Gives each independent region. Their sum must have the same game tree as the position, so
    /// only regions in which nobody can ever move may be left out.
    fn split(&self, mut region: impl FnMut(Self)) {
        region(self.clone());
    }

    /// The representative of this region's symmetries: a position with the same game tree, or
    /// with the players exchanged.
    fn normalised(&self) -> Signed<Self> {
        Signed::plain(self.clone())
    }

    /// A number that no other position of this type has. It must be exact, never a hash. A search's
    /// table then takes less memory and less time.
    fn key(&self) -> Option<u128> {
        None
    }

    /// A text that no other position of any ruleset has, in any run of any version. Without one,
    /// nothing about this position goes into a [`Checkpoint`](crate::budget::Checkpoint).
    fn lasting_name(&self) -> Option<String> {
        None
    }

    /// Whether both players have the same moves, here and ever after.
    fn is_impartial(&self) -> bool {
        false
    }

    /// Whether play may come back to a position, here or later. Such a game is solved as a whole graph,
    /// from its [`moves`](Self::moves), [`split`](Self::split) and [`normalised`](Self::normalised) alone.
    /// Endless play is a draw.
    fn may_repeat(&self) -> bool {
        false
    }

    /// Whether play is sure to end. Rules that are made at run time may know neither this nor that they
    /// repeat. They are searched as short games until a cycle turns up.
    #[inline]
    fn is_sure_to_end(&self) -> bool {
        !self.may_repeat()
    }

    /// Its place in a graph that its rules keep for themselves.
    fn own_chart(&self) -> Option<Box<dyn Charted + '_>> {
        None
    }

    /// The value, where a theorem gives it without search.
    fn value_by_theorem(&self) -> Option<Game> {
        None
    }

    /// The value, for rules that are made at run time and have tables of their own, which end with them.
    fn value_by_own_solver(&self) -> Option<Game> {
        None
    }

    /// Whether `mover` wins this position alone, by those tables.
    fn wins_by_own_solver(&self, _mover: Player, _convention: Convention) -> Option<bool> {
        None
    }

    /// How much is left to play: the count of moves, or the like. Searches try first the moves that
    /// leave least, and value the smallest regions first.
    fn size(&self) -> usize {
        0
    }

    /// Whether the value is so cheap that a search for the winner should always use it.
    fn is_small(&self) -> bool {
        false
    }

    /// An integer that the value is certainly at least, as `player` sees it.
    fn lead(&self, _player: Player) -> Option<i64> {
        None
    }

    /// An integer n such that `player`, moving first, wins even if the opponent has n - 1 moves more.
    #[inline]
    fn lead_moving_first(&self, player: Player) -> Option<i64> {
        self.lead(player)
    }

    /// A guess at how good it is for `player` to have moved here. Higher ones are tried first.
    fn promise(&self, _player: Player) -> Option<i64> {
        None
    }

    /// The moves with which `player` wins this position plus `rest`, where a theorem gives them.
    fn winning_moves(
        &self,
        _player: Player,
        _rest: Game,
    ) -> Option<Box<dyn Iterator<Item = Self> + '_>> {
        None
    }

    /// The misère outcome of a sum of positions, where a theorem gives it.
    fn misere_outcome_by_theorem(_sum: &[&Self]) -> Option<Outcome> {
        None
    }

    /// For a game that is won by reaching a goal and not by moving last: who wins. Such a
    /// position has no value and cannot be added, and must give its [`winning_moves`](Self::winning_moves).
    fn outcome_by_goal(&self) -> Option<Outcome> {
        None
    }

    /// The call that builds this position in the language.
    fn call(&self) -> Call {
        Call::opaque(format!("{self:?}"))
    }

    /// What the position looks like.
    fn diagram(&self) -> Option<Diagram> {
        None
    }

    /// The cell by which a report names this region of a grid.
    fn first_square(&self) -> Option<Square> {
        self.diagram()?.first_square('#')
    }

    /// How the move to `after` is drawn and clicked. With none, the two diagrams are compared.
    fn strokes(&self, _after: &Self) -> Vec<Stroke> {
        Vec::new()
    }

    /// What a player would call the move to `after`.
    fn move_name(&self, after: &Self) -> String {
        stroke::move_name(&self.strokes(after), &|| after.call())
    }
}

/// A move, and what can be said of it without search.
#[derive(Clone, Debug)]
pub struct Rated<P> {
    /// The position after it.
    pub to: P,
    /// How much it raises the mover's promise. Higher ones are tried first.
    pub gain: i64,
    /// Among moves with the same gain, lower ones are tried first.
    pub doubt: u16,
    /// The mover's lead after it, if that was worth finding.
    pub lead: Option<i64>,
}

/// The moves that `each` gives, as a list.
pub fn listed<P>(
    each: impl FnOnce(&mut dyn FnMut(P) -> ControlFlow<()>) -> ControlFlow<()>,
) -> Vec<P> {
    let mut moves = Vec::new();
    let _ = each(&mut |after| {
        moves.push(after);
        ControlFlow::Continue(())
    });
    moves
}

/// Gives regions whose sum has the position's value in normal play.
#[inline(always)]
pub(crate) fn each_region<P: Ruleset>(position: &P, region: impl FnMut(P)) {
    let simpler = position.simplified();
    simpler.as_ref().unwrap_or(position).split(region);
}

/// What a checkpoint files a region under.
#[inline]
pub(crate) fn mark_of<P: Ruleset>(region: &P) -> u64 {
    let key = region.key().unwrap_or_else(|| region.size() as u128);
    key as u64 ^ ((key >> 64) as u64).rotate_left(29)
}

/// Which way the last move counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// The player who cannot move loses.
    Normal,
    /// The player who cannot move wins. Values say nothing here, so none is used.
    Misere,
}

/// A position, or its negative: the same with the players exchanged.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signed<P> {
    /// The position.
    pub position: P,
    /// Whether the players are exchanged.
    pub negated: bool,
}

impl<P> Signed<P> {
    /// The position as it is.
    pub fn plain(position: P) -> Signed<P> {
        Signed { position, negated: false }
    }

    /// Whose moves in the position are `player`'s here.
    #[inline]
    pub fn role(&self, player: Player) -> Player {
        if self.negated { !player } else { player }
    }

    /// The position's value with this sign, or the other way round.
    #[inline]
    pub fn signed(&self, value: Game) -> Game {
        if self.negated { -value } else { value }
    }

    /// What `f` makes of the position, with this sign.
    #[inline]
    pub fn map<Q>(self, f: impl FnOnce(P) -> Q) -> Signed<Q> {
        Signed { position: f(self.position), negated: self.negated }
    }

    /// Another position with this sign.
    #[inline]
    pub fn with<Q>(&self, position: Q) -> Signed<Q> {
        Signed { position, negated: self.negated }
    }
}
