//! One area of a board, cut off from the rest by stones or by assumed walls.

use super::komaster::{Aim, Effort};
use super::region::{MAX_STATES, is_too_open};
use super::{Go, Interval, Point, colour, union};
use crate::error::{Result, undefined};
use crate::rules::board::{Bits, Wide};
use crate::{Number, Pair, Player};

/// The expansions for each komaster in the area as it is marked, and in each wider one. A limit of time
/// would give one area on a fast machine and another on a slow one.
const WORK: [u64; 3] = [200_000, 800_000, 100_000];
/// No wider area with more empty points would be finished.
const MOST_EMPTY: u32 = 22;

impl Go {
    /// The board on which only the regions that hold these points count, and every other stone is immortal.
    /// If those are too open, the points alone are in play, between assumed walls.
    pub fn with_area(self, points: &[usize]) -> Result<Go> {
        let (chosen, mut board) = (self.bits(points.iter().copied()), self.clone());
        board.immortalise(&self.such(Point::is_in_play).without(&chosen));
        let state = board.state().settled();
        let area = state.connected(&state.area, chosen.and(&state.area));
        if area.is_empty() {
            return undefined("the area holds no point that is in play");
        }
        let is_open = |region: &Wide| {
            !region.without(&chosen).is_empty() && is_too_open(&state.part(region), MAX_STATES)
        };
        let board = if state.groups(&area).iter().any(is_open) {
            self.widened_as_needed(chosen)?
        } else {
            board.closed_by_stones(&chosen, &area)
        };
        Ok(Go { score: Number::ZERO, hindsight: None, ..board })
    }

    fn closed_by_stones(mut self, chosen: &Wide, area: &Wide) -> Go {
        let (plane, state) = (self.plane(), self.state().settled());
        self.describe_area(area, area.without(chosen).count());
        let mut enclosed = self
            .such(|point| matches!(point, Point::Immortal(_)))
            .without(chosen)
            .and(&plane.spread(area));
        for stones in Player::BOTH.map(|p| self.such(|point| point.stone() == Some(p))) {
            let breathing = stones.and(&plane.spread(&state.area.without(area)));
            enclosed = enclosed.without(&plane.connected(&stones, breathing));
        }
        if !enclosed.is_empty() {
            let names = self.chain_names(&enclosed);
            self.assumptions.push(format!("Those at {names} have no liberty outside it: add them to the area if they can be captured."));
        }
        self.adopt(&state);
        self.set_aside(&state.area.without(area));
        self
    }

    fn describe_area(&mut self, area: &Wide, extra: u32) {
        let mut note = format!("Only the chosen area of {} points is counted", area.count());
        if extra > 0 {
            note += &format!(", with {extra} that it opens onto");
        }
        note += ", and no prisoners or komi from before.";
        let around = self.such(|point| point.anchor().is_some() || point.is_in_play());
        let chains = self.chain_names(&self.plane().spread(area).without(area).and(&around));
        self.assumptions.push(note);
        if !chains.is_empty() {
            self.assumptions
                .push(format!("The chains around it, at {chains}, are taken as alive."));
        }
    }

    /// Each ordinary chain that is wholly marked, with its liberties that are not.
    fn marked_chains(&self, marks: &Wide) -> Vec<(Wide, Wide)> {
        let state = self.state().settled();
        let chains = state.stones.iter().flat_map(|stones| state.groups(stones));
        let outside = state.empty().without(marks);
        let marked = chains.filter(|chain| chain.without(marks).is_empty());
        marked.map(|chain| (chain.clone(), state.beside(&chain).and(&outside))).collect()
    }

    /// The board with only the marked points in play. A chain that reaches beyond them is immortal, and an
    /// empty point next to them is a wall of the player whose immortal stones are nearer.
    fn walled(&self, marks: &Wide) -> Go {
        let mortal =
            self.marked_chains(marks).into_iter().filter(|(_, outside)| outside.is_empty());
        let mortal = union(mortal.map(|(chain, _)| chain));
        let mut board = self.clone();
        board.immortalise(&self.such(Point::is_in_play).without(&mortal));
        let (plane, mut left) = (board.plane(), board.vacant().without(marks));
        let next_to_play = plane.beside(&board.such(Point::is_in_play).and(marks));
        let (open, mut reached) =
            (left.clone(), Pair::from_fn(|p| board.such(|point| point.anchor() == Some(p))));
        board.set_aside(&left);
        while !left.is_empty() {
            reached = reached.map(|points| plane.beside(&points).and(&open).or(&points));
            for p in Player::BOTH {
                let walls = reached[p].without(&reached[!p]).and(&left).and(&next_to_play);
                board.members(&walls).for_each(|point| board.withdraw(point, Some(p)));
            }
            let rest = left.without(&reached[Player::Left].or(&reached[Player::Right]));
            left = if rest == left { Wide::default() } else { rest };
        }
        board
    }

    /// The marks with the empty points next to what is in play, and the last outside liberty of each marked chain.
    fn widened(&self, marks: &Wide, walled: &Go) -> Wide {
        let next = self.plane().beside(&walled.such(Point::is_in_play)).and(&self.vacant());
        let short =
            self.marked_chains(marks).into_iter().filter(|(_, outside)| outside.count() == 1);
        union(short.map(|(_, outside)| outside)).or(marks).or(&next)
    }

    /// The miai value of the largest play, for each komaster.
    fn largest(&self, work: u64) -> Pair<Interval> {
        let regions = self.survey(Aim::Peak, Effort::Work(work));
        Pair::from_fn(|p| {
            regions
                .iter()
                .fold(Interval::default(), |most, own| most.greater(&own.readings[p].miai))
        })
    }

    /// Walls are stronger than stones, so the area is widened for as long as that changes the miai value.
    fn widened_as_needed(&self, mut marks: Wide) -> Result<Go> {
        let (mut board, mut notes) = (self.walled(&marks), Vec::new());
        if board.state().settled().area.is_empty() {
            return undefined("the area holds no point that is in play");
        }
        let is_exact = |sizes: &Pair<Interval>| sizes.iter().all(|size| size.exact().is_some());
        let shown = |Pair([black, white]): &Pair<Interval>| black.hull(white).to_string();
        let mut sizes = board.largest(WORK[0]);
        for round in 1.. {
            let wider_marks = self.widened(&marks, &board);
            let (wider, added) = (self.walled(&wider_marks), wider_marks.without(&marks));
            let names = self.names(&Vec::from_iter(self.members(&added)));
            let is_small = wider.states().iter().all(|region| region.empty().count() <= MOST_EMPTY);
            let wider_sizes = (is_exact(&sizes) && is_small)
                .then(|| wider.largest(WORK[round.min(WORK.len() - 1)]));
            let excludes = |wider: &Pair<Interval>| {
                Player::BOTH
                    .into_iter()
                    .any(|p| sizes[p].low < wider[p].low || sizes[p].low > wider[p].high)
            };
            match wider_sizes {
                _ if added.is_empty() => {}
                Some(same) if same == sizes => notes.push(format!("As a check it was widened by {names}, and the miai value stayed.")),
                Some(other) if is_exact(&other) => {
                    let (before, after) = (shown(&sizes), shown(&other));
                    notes.push(format!("Widening it by {names} moved the miai value from {before} to {after}, so the wider area is given."));
                    (board, marks, sizes) = (wider, wider_marks, other);
                    continue;
                }
                Some(other) if excludes(&other) => notes.push(format!(
                    "The walls matter: widening it by {names} moves the miai value, but that search is too large to finish."
                )),
                _ => notes.push("The walls are not checked: a wider area is too large to finish.".into()),
            }
            break;
        }
        board.describe_area(&board.such(Point::is_in_play), 0);
        board.describe_walls();
        board.assumptions.extend(notes);
        Ok(board)
    }

    fn describe_walls(&mut self) {
        for p in Player::BOTH {
            let (walls, sign) =
                (Vec::from_iter(self.members(&self.walls(p))), Point::Wall(p, None).letter());
            if !walls.is_empty() {
                let (names, colour) = (self.names(&walls), colour(p));
                self.assumptions.push(format!(
                    "The empty points {names} ({sign}) are taken as {colour}'s wall."
                ));
            }
        }
    }
}
