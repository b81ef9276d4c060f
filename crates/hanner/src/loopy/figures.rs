//! What only a stopper has: options, stops, and its degree and variety.

use super::store::Side;
use super::sum::Adder;
use super::value::Loopy;
use crate::error::{Result, undefined};
use crate::table::remembered;
use crate::{Game, Player};

impl Loopy {
    fn stopper(self) -> Result<Side> {
        if !self.is_stopper() {
            let has_one = self.0.iter().any(|side| side.is_stopper());
            let hint = if has_one { "; ask about its `onside` or `offside`" } else { "" };
            return undefined(format!(
                "this game is no stopper, so it has no canonical form{hint}"
            ));
        }
        Ok(self.0[Player::Left])
    }

    /// This game, or an error unless it is a stopper.
    pub fn as_stopper(self) -> Result<Loopy> {
        self.stopper().map(Loopy::of)
    }

    /// The options of `player` in a stopper's canonical form.
    pub fn options(self, player: Player) -> Result<Vec<Loopy>> {
        Ok(self.stopper()?.options(player).into_iter().map(Loopy::of).collect())
    }

    /// Of two stoppers, the upsum for Left and the downsum for Right: that side of their sum.
    pub fn sided_sum(self, other: Loopy, favoured: Player) -> Result<Loopy> {
        let sum = Adder::new(favoured).sum(self.stopper()?, other.stopper()?);
        Loopy::of(sum).side(favoured)
    }

    /// The upsum of a stopper and its negative. It is 0 just for a short game.
    pub fn degree(self) -> Result<Loopy> {
        self.sided_sum(-self, Player::Left)
    }

    /// What is left of a stopper when it is cancelled as far as its degree allows.
    pub fn variety(self) -> Result<Loopy> {
        let degree = self.degree()?;
        let [up, down] =
            Player::BOTH.map(|p| self.sided_sum((-self).sided_sum(p.sign(degree), p)?, !p));
        if up.clone()? != down? {
            return undefined("this stopper has no variety, as the two ways to find it disagree");
        }
        up
    }

    /// Where play in a stopper ends when `player` starts: at a number, at one plus `over` or `under`, at
    /// `on` or at `off`.
    pub fn stop(self, player: Player) -> Result<Loopy> {
        self.stopper().map(|side| stop(side, player))
    }
}

fn stop(side: Side, player: Player) -> Loopy {
    #[derive(Default)]
    struct Stops;
    if let Side::Short(game) = side {
        return Game::dyadic(&game.stop(player)).into();
    }
    remembered(Stops, (side, player), || {
        let is_end = Player::BOTH.into_iter().any(|passer| {
            side.live_moves(passer).eq([side]) && side.live_moves(!passer).all(Side::is_number)
        });
        if is_end {
            return Loopy::of(side);
        }
        let stops = side.live_moves(player).map(|option| stop(option, !player));
        let best = stops.reduce(|a, b| if player.sign(a) <= player.sign(b) { b } else { a });
        best.expect("only `on` and `off` lack an option")
    })
}
