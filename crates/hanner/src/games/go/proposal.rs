//! A whole board cut into regions by hindsight: what its game went on to play for is in play, and the
//! rest is its last owner's.

use super::ending::Ending;
use super::komaster::{Aim, Effort};
use super::region::{MAX_STATES, is_too_open};
use super::{Go, Point, colour, komaster, playouts, union};
use crate::error::{Result, undefined};
use crate::rules::board::{Bits, Wide};
use crate::{Number, Player};

/// A chain next to the points in play joins them if it has at most so many stones and liberties.
const WEAK: [u32; 2] = [5, 2];
/// So does one of at most so many stones that will be left with so many liberties. It may have to connect.
const SHORT: [u32; 2] = [12, 1];
/// One that dies in the end joins them with at most so many liberties.
const DOOMED: u32 = 4;
/// A wider region is not tried.
const MOST_EMPTY: u32 = 20;
/// A region is kept narrower if it takes more expansions. A limit of work gives one proposal on every machine.
pub(super) const WORK: u64 = 80_000;

impl Go {
    /// Whether a report should start from a proposal: the board is a game well under way that is too open
    /// as it stands, or the user has spoken of one.
    pub fn wants_proposal(&self) -> bool {
        let told = self.hindsight.as_deref();
        if told.is_some_and(|told| {
            !(told.dead.is_empty() && told.alive.is_empty() && told.contested.is_empty())
        }) {
            return true;
        }
        let is_open = |region: &super::State<Wide>| {
            is_too_open(region, MAX_STATES) && (told.is_some() || komaster::is_beyond(region))
        };
        !self.has_walls() && self.states().iter().any(is_open) && self.is_well_under_way()
    }

    /// Whether its game ends with stones enough for random games to tell anything.
    pub fn is_well_under_way(&self) -> bool {
        let last = self.last_position();
        let stones = Player::BOTH
            .map(|p| last.points.iter().filter(|point| point.stone() == Some(p)).count());
        stones.iter().all(|&own| 10 * own >= self.points.len())
    }

    pub(super) fn checked_ending(&self) -> Result<Ending> {
        if self.has_walls() {
            return undefined("this board has its walls already");
        }
        if !self.is_well_under_way() {
            return undefined(
                "the game has too few stones to tell its territories: each player needs a tenth of the points",
            );
        }
        Ok(self.ending())
    }

    /// The board with dead stones, territories and regions proposed. Its assumptions list them.
    pub fn proposed(&self) -> Result<Go> {
        let ending = self.checked_ending()?;
        let mut board = self.divided(&ending, 0, self, WORK);
        board.assumptions.extend(self.dead_note(&ending).lines().map(String::from));
        for p in Player::BOTH {
            let (walls, sign, colour) = (board.walls(p), Point::Wall(p, None).letter(), colour(p));
            let (points, dead) = (walls.count(), walls.and(&self.standing(!p)).count());
            board.assumptions.push(format!("{colour} is taken to keep {points} points of territory ({sign}), with {dead} dead stones."));
        }
        board.assumptions.push(format!(
            "{} points are in play: those played later or left open and, where the search allows, their neighbours and weak chains. A play that both players missed is not seen.",
            board.such(Point::is_in_play).count()
        ));
        Ok(board)
    }

    /// The score that the game's last position comes to when its dame and the connections that they force are
    /// played, if that is exact. Records without marks leave those out.
    pub fn count_played_out(&self) -> Option<Number> {
        let ending = self.checked_ending().ok()?;
        let board = self.divided(&ending, self.later().len(), &ending.last, WORK);
        let regions = board.survey(Aim::Walls, Effort::Work(WORK));
        board.solved_by(&regions)?.score(board.turn?)
    }

    /// Which stones are taken as dead in the end, and why.
    pub(super) fn dead_note(&self, ending: &Ending) -> String {
        let told = self.hindsight.as_deref();
        let mut source = match told.and_then(|told| told.marked.as_ref()) {
            Some(_) => "the record's marks".into(),
            None => format!("{} random games", playouts::GAMES),
        };
        if told.is_some_and(|told| !told.dead.is_empty() || !told.alive.is_empty()) {
            source += " and your word";
        }
        let dead = |p: Player| {
            let marked = ending.last.such(|point| point == Point::Aside(Some(p)));
            ending.dead.and(&ending.last.standing(p)).or(&marked)
        };
        let chains = |p: Player| match ending.last.chain_names(&dead(p)) {
            none if none.is_empty() => format!("none of {}'s", colour(p)),
            names => format!("{}'s at {names}", colour(p)),
        };
        let [black, white] = Player::BOTH.map(chains);
        let mut note =
            format!("The chains that are dead in the end, by {source}: {black}; {white}.");
        if let Some(last) = self.cut_short() {
            note += &format!(
                "\nThe game is taken to end at move {last}: its record goes on with set-up stones or a fault."
            );
        }
        note
    }

    /// The proposal for `board`, which is this one after so many of its later moves.
    pub(super) fn divided(&self, ending: &Ending, made: usize, board: &Go, work: u64) -> Go {
        let state = board.state();
        let played = self.bits(self.later()[made..].iter().filter_map(|step| step.1));
        let contested =
            self.bits(self.hindsight.iter().flat_map(|told| told.contested.iter().copied()));
        let open = ending
            .last
            .such(Point::is_in_play)
            .without(&ending.owned[Player::Left].or(&ending.owned[Player::Right]));
        let taken = union(ending.taken[made..].iter().cloned());
        let seeds =
            union([played, taken, open, contested, ending.doubtful.clone()]).and(&state.area);
        let widened = state.beside(&seeds).and(&state.empty()).or(&seeds);
        let mut in_play = board.with_chains(ending, &seeds, &Wide::default());
        let mut undecided = state.area.clone();
        for points in [&widened, &seeds] {
            let mut groups =
                state.groups(&board.with_chains(ending, &seeds, points).and(&undecided));
            groups.retain(|group| group.and(&state.empty()).count() <= MOST_EMPTY);
            let all = union(groups.iter().cloned());
            let regions = board.walled_in(ending, &all).survey(Aim::Walls, Effort::Work(work));
            let unfinished = regions.iter().filter(|region| !region.has_thermographs());
            let unfinished = board.bits(unfinished.map(|region| region.points[0]));
            for group in groups.iter().filter(|group| group.and(&unfinished).is_empty()) {
                (in_play, undecided) = (in_play.or(group), undecided.without(group));
            }
        }
        board.walled_in(ending, &in_play)
    }

    /// The board on which every other point is its last owner's, and counted.
    fn walled_in(&self, ending: &Ending, in_play: &Wide) -> Go {
        let mut board = self.clone();
        for point in self.members(&self.such(Point::is_in_play).without(in_play)) {
            let is_black = ending.owned[Player::Left].has(board.bit(point));
            match (board.points[point], if is_black { Player::Left } else { Player::Right }) {
                (Point::Stone(colour), owner) if colour == owner => {
                    board.points[point] = Point::Immortal(owner)
                }
                (old, owner) => {
                    board.score += &Number::from(owner.sign(1 + i64::from(old != Point::Empty)));
                    board.withdraw(point, Some(owner));
                }
            }
        }
        Go { hindsight: None, ..board }
    }

    /// The seeds and the points, with the chains that lie on the first and the weak ones that touch the second, and all their liberties.
    fn with_chains(&self, ending: &Ending, seeds: &Wide, points: &Wide) -> Wide {
        let (state, mut all) = (self.state(), points.or(seeds));
        for chain in state.stones.iter().flat_map(|stones| state.groups(stones)) {
            let liberties = state.beside(&chain).and(&state.empty());
            let is_weak = if chain.and(&ending.dead).is_empty() {
                chain.count() <= WEAK[0] && liberties.count() <= WEAK[1]
                    || chain.count() <= SHORT[0] && liberties.without(seeds).count() <= SHORT[1]
            } else {
                liberties.count() <= DOOMED
            };
            if !chain.and(seeds).is_empty() || is_weak && !liberties.and(points).is_empty() {
                all = all.or(&chain).or(&liberties);
            }
        }
        all
    }
}
