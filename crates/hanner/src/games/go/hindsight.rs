//! How a game went on, and what the user says of it. Only a proposal and a review read this.

use super::{Go, Point, Scoring};
use crate::error::{Result, undefined};
use crate::rules::board::{Bits, Wide};
use crate::{Number, Player};
use std::sync::Arc;

/// The rest of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hindsight {
    /// The moves still to come. `None` is a pass.
    pub later: Vec<(Player, Option<usize>)>,
    /// The points that the record marks as territory in the end, if it marks any.
    pub marked: Option<Vec<usize>>,
    /// The result that the record gives.
    pub result: Option<String>,
    /// Stones of the last position that the user calls alive.
    pub alive: Vec<usize>,
    /// And dead.
    pub dead: Vec<usize>,
    /// Points that the user wants in play.
    pub contested: Vec<usize>,
}

impl Go {
    pub(super) fn claim(&mut self) -> &mut Hindsight {
        Arc::make_mut(self.hindsight.get_or_insert_default())
    }

    pub(super) fn later(&self) -> &[(Player, Option<usize>)] {
        self.hindsight.as_ref().map_or(&[], |hindsight| &hindsight.later)
    }

    pub(super) fn is_played_later(&self, point: usize) -> bool {
        self.later().iter().any(|step| step.1 == Some(point))
    }

    /// Makes a later move, and gives the stones that it takes. In territory that is counted already, a stone fills a
    /// point or becomes a prisoner. On a stone that the user has called alive, it is a pass.
    pub(super) fn follow(&mut self, (player, point): (Player, Option<usize>)) -> Wide {
        if self.scoring == Scoring::Territory
            && point.is_some_and(|point| matches!(self.points[point], Point::Aside(_)))
        {
            self.score -= &player.sign(Number::ONE);
        }
        let before = self.such(|point| matches!(point, Point::Stone(_)));
        self.replay(player, point.filter(|&point| self.points[point] == Point::Empty))
            .expect("the point is empty");
        before.and(&self.vacant())
    }

    /// The last move that is followed, if the record has more. Set-up stones or a fault come after it.
    pub fn cut_short(&self) -> Option<usize> {
        let (made, all) = self.moves?;
        Some(made + self.later().len()).filter(|&last| last < all)
    }

    /// The board after all later moves.
    pub(super) fn last_position(&self) -> Go {
        let mut board = self.clone();
        self.later().iter().for_each(|&step| _ = board.follow(step));
        board
    }

    fn check_unproposed(&self) -> Result<()> {
        if self.has_walls() {
            return undefined(
                "this board has its walls already; say this of the board that they were proposed for",
            );
        }
        Ok(())
    }

    /// The board whose proposal takes the chains at these points as dead. They stand now, or in the end.
    pub fn with_dead(mut self, stones: &[usize]) -> Result<Go> {
        self.check_unproposed()?;
        let (now, last) = (self.settled(), self.last_position());
        for &stone in stones {
            match (now.points[stone], last.points[stone].stone()) {
                (Point::Immortal(_), _) => {
                    return undefined(format!(
                        "the stone at {} is immortal, so it cannot be dead",
                        self.name(stone)
                    ));
                }
                (Point::Stone(colour), end) if end != Some(colour) => {}
                (_, Some(_)) => self.claim().dead.push(stone),
                (_, None) => {
                    return undefined(format!(
                        "there is no stone at {} to be dead",
                        self.name(stone)
                    ));
                }
            }
        }
        Ok(self)
    }

    /// The board whose proposal puts these points in play, with the chains on them.
    pub fn with_contested(mut self, points: &[usize]) -> Result<Go> {
        self.check_unproposed()?;
        if let Some(&point) = points.iter().find(|&&point| !self.points[point].is_in_play()) {
            return undefined(format!(
                "{} is out of play already, by a mark or another flag",
                self.name(point)
            ));
        }
        self.claim().contested.extend(points);
        Ok(self)
    }
}
