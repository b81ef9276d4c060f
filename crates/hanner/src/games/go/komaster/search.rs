//! Yes-or-no questions about walls. Each answer leaves a bound that holds at every tax.
//!
//! Floats choose the questions, and never enter a bound. A question that comes back to itself is
//! left open, and an open question proves nothing.

use super::order::Order;
use super::stage::Stage;
use super::table::Table;
use crate::games::go::Scoring;
use crate::games::go::seki::Sekis;
use crate::games::go::state::State;
use crate::rules::board::Bits;
use crate::thermograph::WallId;
use crate::{Player, budget};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

/// Whether `mover` gets at least `score` at a tax. The score is never just what can be got.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Question {
    pub(super) mover: Player,
    pub(super) tax: f64,
    pub(super) score: f64,
}

impl Question {
    /// Whether the opponent, moving at that tax, keeps the mover from the score.
    fn turned(self) -> Question {
        Question { mover: !self.mover, score: -self.score, ..self }
    }

    fn at(self, tax: f64) -> Question {
        Question { tax, ..self }
    }
}

/// `None` is not known.
pub(super) type Answer = Option<bool>;

const MAX_DEPTH: usize = 200;
/// Round a cycle, the questions about one state differ a little each time.
const MAX_VISITS: usize = 3;
/// Where in a stretch of taxes to ask: first near the middle, and then near its ends.
const PLACES: [f64; 3] = [0.4142, 0.9021, 0.1037];

pub(super) struct Search<B> {
    pub(super) table: Table<B>,
    pub(super) master: Player,
    pub(super) scoring: Scoring,
    pub(super) order: Order,
    pub(super) sekis: Sekis<B>,
    /// Whether the owner gets all of a territory.
    pub(super) territories: FxHashMap<State<B>, bool>,
    /// How many states have been expanded, and at how many the present question is put off.
    pub(super) work: u64,
    pub(super) limit: u64,
    path: Vec<(usize, Question)>,
    /// Questions that a cycle left open since the last one from outside. Those near them are not asked either.
    stuck: FxHashSet<(usize, Player, i64, i64)>,
    /// Into how many parts a point is cut to tell which are near.
    grain: f64,
}

impl<B: Bits> Search<B> {
    pub(super) fn new(master: Player, scoring: Scoring) -> Search<B> {
        Search {
            table: Table::new(scoring),
            master,
            scoring,
            order: Order::new(),
            sekis: Sekis::default(),
            territories: FxHashMap::default(),
            work: 0,
            limit: u64::MAX,
            path: Vec::new(),
            stuck: FxHashSet::default(),
            grain: 1.0,
        }
    }

    /// What a bound of the mover's and one of the opponent's tell.
    #[inline(always)]
    pub(super) fn told(&self, [own, other]: [WallId; 2], question: Question) -> Answer {
        if self.table.store.at(own, question.tax) >= question.score {
            Some(true)
        } else if self.table.store.at(other, question.tax) > -question.score {
            Some(false)
        } else {
            None
        }
    }

    #[inline]
    pub(super) fn known(&self, node: usize, question: Question) -> Answer {
        let sure = &self.table.nodes[node].sure;
        self.told([sure[question.mover].first, sure[!question.mover].second], question)
    }

    fn scaffolds(&self, node: usize, mover: Player) -> [WallId; 2] {
        let sure = &self.table.nodes[node].sure;
        [sure[mover].moving.wall, sure[!mover].answering.wall]
    }

    #[inline]
    pub(super) fn known_of_scaffold(&self, node: usize, question: Question) -> Answer {
        self.told(self.scaffolds(node, question.mover), question)
    }

    /// Makes ready for a question from outside, after so many that were left open.
    pub(super) fn restart(&mut self, failures: usize) {
        self.stuck.clear();
        self.grain = 4_f64.powi(failures as i32 + 1);
    }

    /// Asks about the mover's wall.
    pub(super) fn ask(&mut self, node: usize, question: Question) -> Answer {
        if let Some(answer) = self.known(node, question) {
            return Some(answer);
        }
        let [tax, score] =
            [question.tax, question.score].map(|figure| (figure * self.grain).ceil() as i64);
        let key = (node, question.mover, tax, score);
        if self.work >= self.limit
            || self.is_going_round(node, question)
            || self.stuck.contains(&key)
        {
            return None;
        }
        self.table.nodes[node].visits += 1;
        self.path.push((node, question));
        budget::deeper(|| self.examine(node, question));
        self.path.pop();
        self.table.nodes[node].visits -= 1;
        let answer = self.known(node, question);
        if answer.is_none() && self.work < self.limit {
            self.stuck.insert(key);
        }
        answer
    }

    fn is_going_round(&self, node: usize, question: Question) -> bool {
        if self.table.nodes[node].visits == 0 {
            return self.path.len() >= MAX_DEPTH;
        }
        let earlier =
            self.path.iter().filter(|(other, old)| (*other, old.mover) == (node, question.mover));
        earlier.enumerate().any(|(i, (_, old))| {
            i + 1 >= MAX_VISITS
                || old.tax == question.tax && (old.score - question.score).abs() < 1e-9
        })
    }

    /// Asks about the scaffolds until the wall is known. Above the first tax, going down, at which just one player
    /// gains by moving, the mast is on that player's side of the score.
    fn examine(&mut self, node: usize, question: Question) {
        let is_known = |search: &Self| search.known(node, question).is_some();
        if self.table.nodes[node].stage.banned.is_some() {
            self.ask_scaffold(node, question);
            if !is_known(self) {
                self.ask_scaffold(node, question.turned());
            }
            return;
        }
        // Plain minimax is far cheaper, and refutes most bad moves.
        self.ask_without_tax(node, question);
        if !is_known(self) {
            self.ask_scaffold(node, question);
        }
        let mut failures = 0;
        while !is_known(self) && failures < PLACES.len() && self.work < self.limit {
            let Some([low, high]) = self.open_stretch(node, question) else { return };
            let own = question.at(low + (high - low) * PLACES[failures]);
            let is_other_open = self.known_of_scaffold(node, own.turned()).is_none();
            let next = if is_other_open { own.turned() } else { own };
            if self.known_of_scaffold(node, next).is_some() {
                return;
            }
            if self.ask_scaffold(node, next).is_none() {
                failures += 1;
                self.ask_scaffold(node, next.turned());
            }
        }
    }

    /// Asks whether each player gains by moving when that is free. If neither does, the score stands.
    fn ask_without_tax(&mut self, node: usize, question: Question) {
        let (own, mut answers) = (question.at(0.0), [None; 2]);
        for (answer, next) in answers.iter_mut().zip([own, own.turned()]) {
            *answer = self.ask_scaffold(node, next);
            if self.known(node, question).is_some() {
                return;
            }
        }
        let is_ahead =
            f64::from(self.table.score(&self.table.nodes[node].stage, own.mover)) > own.score;
        let (leader, [leads, trails]) =
            if is_ahead { (own.mover, answers) } else { (!own.mover, [answers[1], answers[0]]) };
        if leads != Some(true) && trails != Some(true) && self.work < self.limit {
            self.table.count_score(node, leader);
        }
    }

    /// The highest stretch of taxes that matters, and in which it is not known who gains by moving.
    fn open_stretch(&self, node: usize, question: Question) -> Option<[f64; 2]> {
        let mut taxes = SmallVec::<[f64; 16]>::from_slice(&[0.0, question.tax]);
        for question in [question, question.turned()] {
            let walls = self.scaffolds(node, question.mover);
            for (wall, score) in walls.into_iter().zip([question.score, -question.score]) {
                self.table.store.crossings(wall, score, question.tax, |tax| taxes.push(tax));
            }
        }
        taxes.sort_unstable_by(|a, b| b.total_cmp(a));
        let mut open: Option<[f64; 2]> = None;
        for pair in taxes.windows(2).filter(|pair| pair[0] - pair[1] > 1e-12) {
            let middle = question.at(pair[0].midpoint(pair[1]));
            let answers = [middle, middle.turned()].map(|own| self.known_of_scaffold(node, own));
            let is_decisive = answers.contains(&Some(true));
            if open.is_some() && (is_decisive || !answers.contains(&None)) {
                break;
            }
            if answers.contains(&None) {
                open = Some([pair[1], open.map_or(pair[0], |[_, high]| high)]);
            }
            if is_decisive {
                break;
            }
        }
        open
    }

    /// Whether the owner gets all of a territory at every tax, whoever starts.
    pub(super) fn keeps(&mut self, territory: &State<B>, owner: Player) -> Answer {
        let stage = Stage { state: territory.clone(), banned: None, has_dame: false };
        let (node, size) = (self.table.node(&stage), stage.size());
        for tax in [0.0, f64::from(2 * size + 1)] {
            if self.ask(node, Question { mover: !owner, tax, score: 0.01 - f64::from(size) })? {
                return Some(false);
            }
        }
        Some(self.table.nodes[node].sure[owner].second == self.table.store.straight(size.into(), 0))
    }
}
