//! Domineering, in which Left lays dominoes upright and Right flat, and Cram, in which both may do either.

mod cram;
mod lines;
mod look;

use crate::host::tuned;
use crate::rules::board::{Bits, Board, Cells, with_bits};
use crate::rules::{Call, Diagram, Rated, Ruleset, Signed, Stroke, listed};
use crate::{Game, Player, Position};
use lines::Lines;
use smallvec::SmallVec;
use std::ops::ControlFlow;

pub use cram::{Cram, cram};

/// The empty cells of a board of Domineering.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Domineering<B>(Board<B, 1>);

/// The letters of a board: empty and blocked.
pub const LETTERS: &str = ".#";
/// With no more empty cells, a region is valued sooner than searched.
const SMALL: usize = 10;
/// A move that gains so much less than the best hardly ever wins by its lead, which is dear to find.
const HOPELESS: i32 = 2;
const NAME: &str = "domineering";

/// A position of Domineering.
pub fn domineering(cells: &Cells) -> Position {
    with_bits!(cells.bits(), B => Position::new(Domineering::<B>(look::of(NAME).board(cells))))
}

/// The Domineering board whose cell number i, counted row by row, is blocked if bit i of the
/// little-endian `blocked` is set. The size must have passed [`Cells::check_size`].
pub fn numbered_grid(rows: usize, columns: usize, blocked: &[u64]) -> Position {
    let (height, width) = (rows as u32, columns as u32);
    with_bits!(rows * (columns + 1), B => {
        let blocked = blocked.iter().rev().fold(B::default(), |bits, &word| bits.up(64).or(&B::from_word(word)));
        let row = |row: u32| B::below(width).without(&blocked.down(row * width)).up(row * (width + 1));
        let empty = (0..height).fold(B::default(), |empty, i| empty.or(&row(i)));
        Position::new(Domineering::<B>(Board::new(height, width, [empty])))
    })
}

/// Among moves that promise the same, lower for one to try sooner. It takes the domino's line and its place
/// in that line, each with the last that there is. The second line from an edge makes a safe domino in
/// the first, and even places leave no odd cell. That the order is fixed matters most, as different lines
/// of play then meet.
#[inline(always)]
fn doubt((line, last_line): (u32, u32), (place, last_place): (u32, u32)) -> u16 {
    const CLASS: u32 = 1 << 10;
    let quarter = 2 * u32::from(2 * line > last_line) + u32::from(2 * place > last_place);
    let (line, place) = (line.min(last_line - line), place.min(last_place - place));
    let class = match line {
        0 => 4,
        _ => 2 * (1 - line % 2) + place % 2,
    };
    (4 * (class * CLASS + (5 * (line / 2) + place).min(CLASS - 1)) + quarter) as u16
}

impl<B: Bits> Domineering<B> {
    fn empty(&self) -> &B {
        &self.0.planes[0]
    }

    fn lines(&self, player: Player) -> Lines<'_, B> {
        let (along, across) = player.orient(self.0.stride(), 1);
        Lines { empty: self.empty(), along, across }
    }

    /// Does `work` in code of its own for each player, in which the compiler knows that one step is 1
    /// and the other short. A shift of two words then takes two instructions, not eight.
    #[inline(always)]
    fn with_lines<T>(&self, player: Player, work: impl FnOnce(Lines<B>) -> T) -> T {
        const SHORT: u32 = 16;
        if self.0.stride() >= SHORT {
            return work(self.lines(player));
        }
        tuned(
            #[inline(always)]
            || {
                let (empty, stride) = (self.empty(), self.0.stride() % SHORT);
                match player {
                    Player::Left => work(Lines { empty, along: stride, across: 1 }),
                    Player::Right => work(Lines { empty, along: 1, across: stride }),
                }
            },
        )
    }

    #[inline(always)]
    fn laid(&self, start: u32, step: u32) -> Self {
        let first = B::single(start);
        Domineering(self.0.with([self.empty().without(&first.or(&first.up(step)))]))
    }

    fn bound(&self, player: Player, moves_first: bool) -> i64 {
        self.with_lines(
            player,
            #[inline(always)]
            |lines| lines.lead(moves_first),
        )
        .into()
    }

    fn rate_moves(
        &self,
        player: Player,
        visit: &mut dyn FnMut(Rated<Self>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let ((rows, columns), stride) = (self.0.size(), self.0.stride());
        let (length, width) = player.orient(rows, columns);
        self.with_lines(
            player,
            #[inline(always)]
            |lines| {
                let (mut gains, losses) = (SmallVec::<[(u32, i32); 64]>::new(), lines.losses());
                let now = lines.safe() - lines.turned().safe();
                for start in lines.good_starts().members() {
                    let to = self.laid(start, lines.along);
                    let after = Lines { empty: to.empty(), ..lines };
                    gains.push((
                        start,
                        after.safe() - after.turned().safe() - now + losses.balance(start),
                    ));
                }
                let best = gains.iter().map(|(_, gain)| *gain).max().unwrap_or(0);
                for &(start, gain) in &gains {
                    let (to, mut lead) = (self.laid(start, lines.along), None);
                    if gain + HOPELESS > best {
                        lead = Some(Lines { empty: to.empty(), ..lines }.lead(false).into());
                    }
                    let (place, line) = player.orient(start / stride, start % stride);
                    let doubt = doubt((line, width - 1), (place, length - 2));
                    visit(Rated { gain: gain.into(), doubt, lead, to })?;
                }
                ControlFlow::Continue(())
            },
        )
    }
}

impl<B: Bits> Ruleset for Domineering<B> {
    fn moves(&self, player: Player) -> Vec<Self> {
        let lines = self.lines(player);
        lines.starts(self.empty()).members().map(|start| self.laid(start, lines.along)).collect()
    }

    fn good_moves(&self, player: Player) -> Vec<Self> {
        listed(|visit| self.each_good_move(player, visit))
    }

    #[inline]
    fn each_good_move(
        &self,
        player: Player,
        mut visit: impl FnMut(Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let lines = self.lines(player);
        lines.good_starts().members().try_for_each(|start| visit(self.laid(start, lines.along)))
    }

    fn each_rated_move(
        &self,
        player: Player,
        mut visit: impl FnMut(Rated<Self>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.rate_moves(player, &mut visit)
    }

    #[inline]
    fn split(&self, mut region: impl FnMut(Self)) {
        let usable = self.empty().and(&self.0.neighbours(self.empty()));
        usable.pieces(
            |cells| self.0.spread(cells),
            |cells| region(Domineering(self.0.with([cells]))),
        );
    }

    #[inline]
    fn normalised(&self) -> Signed<Self> {
        self.0.least_image().map(Domineering)
    }

    #[inline]
    fn key(&self) -> Option<u128> {
        self.0.key(0)
    }

    fn lasting_name(&self) -> Option<String> {
        Some(format!("{NAME} {:x}", self.0))
    }

    /// Where only one player can ever move, the value is the count of that player's moves.
    fn value_by_theorem(&self) -> Option<Game> {
        let is_alone = |&p: &Player| self.lines(!p).starts(self.empty()).is_empty();
        let alone = Player::BOTH.into_iter().find(is_alone)?;
        Some(Game::from(alone.sign(i64::from(self.lines(alone).room()))))
    }

    fn size(&self) -> usize {
        self.empty().count() as usize
    }

    fn is_small(&self) -> bool {
        self.size() <= SMALL
    }

    fn lead(&self, player: Player) -> Option<i64> {
        Some(self.bound(player, false))
    }

    fn lead_moving_first(&self, player: Player) -> Option<i64> {
        Some(self.bound(player, true))
    }

    /// The most dominoes that each could lay, and once more the safe ones.
    #[inline(always)]
    fn promise(&self, player: Player) -> Option<i64> {
        let mobility = |p| self.lines(p).room() + self.lines(p).safe();
        Some((mobility(player) - mobility(!player)).into())
    }

    fn call(&self) -> Call {
        look::call(NAME, &self.0)
    }

    fn diagram(&self) -> Option<Diagram> {
        look::of(NAME).diagram(&self.0)
    }

    fn strokes(&self, after: &Self) -> Vec<Stroke> {
        look::of(NAME).strokes(&self.0, &after.0)
    }
}
