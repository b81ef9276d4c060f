//! The order of stoppers: `G <= H` if Left, moving second in `H - G`, always has a move.
//!
//! Each question is taken to hold until some move of Right's has no answer left, as play that goes round is
//! survived. Each such move keeps to one answer until that fails, so only the pairs that a strategy needs
//! are met, and none twice. Beside a stopper that is no number, no move in a number matters.

use super::store::{Part, Side};
use crate::graph::{Link, make_room};
use crate::normal::Border;
use crate::table::grow_within_budget;
use crate::{Pair, Player, budget, solver};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A thread starts afresh when it has this many answers about finished stoppers.
const MAX_KEPT: usize = 1 << 22;
const UNFINISHED: u32 = 1 << 31;
const NONE: u32 = u32::MAX;

/// A finished stopper, or with [`UNFINISHED`] a node of the part at hand.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Id(u32);

pub(super) type Options = SmallVec<[Id; 4]>;

struct Node {
    borders: Pair<Border>,
    link: Link<Side>,
    /// Those of a finished stopper are fetched when they are needed.
    options: Option<Pair<Options>>,
}

#[derive(Clone, Copy)]
enum Answer {
    Known(bool),
    /// Its place among the open questions.
    Open(u32),
}

struct Question {
    pair: [Id; 2],
    has_failed: bool,
    /// The last of the duties that rely on it.
    relied_on_by: u32,
}

/// For a question to hold, Left must survive moving first in the difference of `pair`.
#[derive(Clone, Copy)]
struct Duty {
    question: u32,
    pair: [Id; 2],
    /// How many of her moves have failed.
    tried: usize,
}

#[derive(Default)]
pub(super) struct Order {
    /// The finished stoppers and the part's nodes, and the answers in which only the first take part, or both.
    nodes: [Vec<Node>; 2],
    answers: [FxHashMap<[Id; 2], Answer>; 2],
    ids: FxHashMap<Side, Id>,
    open: Vec<Question>,
    duties: Vec<Duty>,
    /// Duties that are met for now, each with the one before it that relies on the same question.
    relying: Vec<(Duty, u32)>,
}

impl Id {
    pub(super) fn of_node(node: u32) -> Id {
        Id(node | UNFINISHED)
    }
}

impl Order {
    /// Does `work` on a part whose nodes have these borders, and are no numbers.
    pub(super) fn with<T>(
        part: &Part,
        borders: &[Pair<Border>],
        work: impl FnOnce(&mut Order) -> T,
    ) -> T {
        solver::with_own(Order::default, |order| {
            if order.answers[0].len() > MAX_KEPT {
                *order = Order::default();
            }
            let room = order.answers[1].len();
            order.answers[1].clear();
            order.answers[1].shrink_to(4 * room);
            order.nodes[1].clear();
            make_room(&mut order.nodes[1], borders.len());
            for (node, &borders) in (0..).zip(borders) {
                let options = |p| part.moves(node, p).iter().map(|&link| order.id(link)).collect();
                let options = Some(Pair::from_fn(options));
                order.nodes[1].push(Node { borders, link: Link::Inner(node), options });
            }
            work(order)
        })
    }

    pub(super) fn id(&mut self, link: Link<Side>) -> Id {
        let side = match link {
            Link::Inner(node) => return Id::of_node(node),
            Link::Outer(side) => side,
        };
        *self.ids.entry(side).or_insert_with(|| {
            let borders = side.borders().expect("it is a stopper");
            self.nodes[0].push(Node { borders, link, options: None });
            Id(self.nodes[0].len() as u32 - 1)
        })
    }

    #[inline]
    fn node(&self, Id(id): Id) -> &Node {
        &self.nodes[usize::from(id >= UNFINISHED)][(id & !UNFINISHED) as usize]
    }

    pub(super) fn link(&self, id: Id) -> Link<Side> {
        self.node(id).link
    }

    #[inline]
    pub(super) fn options(&mut self, id: Id, player: Player) -> &[Id] {
        if self.node(id).options.is_none() {
            self.fetch_options(id);
        }
        &self.node(id).options.as_ref().expect("they were fetched")[player]
    }

    #[cold]
    fn fetch_options(&mut self, id: Id) {
        let side = self.link(id).exit().expect("it is finished");
        let options = |p| side.live_moves(p).map(|option| self.id(Link::Outer(option))).collect();
        self.nodes[0][id.0 as usize].options = Some(Pair::from_fn(options));
    }

    /// Gives a node of the part other options, which must leave its value as it is.
    pub(super) fn set_options(&mut self, node: u32, player: Player, options: Options) {
        self.nodes[1][node as usize].options.as_mut().expect("it has them")[player] = options;
    }

    /// Whether `G <= H`, if they are short or their borders tell. Left then survives moving first in `G - H`
    /// just if that does not hold.
    #[inline]
    fn at_once(&self, [g, h]: [Id; 2]) -> Option<bool> {
        let (g, h) = (self.node(g), self.node(h));
        let ([g_left, g_right], [h_left, h_right]) = (&g.borders.0, &h.borders.0);
        if g_left > h_left || g_right < h_right {
            return Some(false);
        }
        match (g.link, h.link) {
            _ if *g_left < -*h_right => Some(true),
            (Link::Outer(Side::Short(g)), Link::Outer(Side::Short(h))) => Some(g <= h),
            _ => None,
        }
    }

    #[inline]
    fn table(&mut self, [g, h]: [Id; 2]) -> &mut FxHashMap<[Id; 2], Answer> {
        &mut self.answers[usize::from((g.0 | h.0) >= UNFINISHED)]
    }

    #[inline]
    fn answer(&mut self, pair: [Id; 2]) -> Option<Answer> {
        if pair[0] == pair[1] {
            return Some(Answer::Known(true));
        }
        self.at_once(pair).map(Answer::Known).or_else(|| self.table(pair).get(&pair).copied())
    }

    /// Whether `player` likes `h` at least as much as `g`.
    #[inline]
    pub(super) fn at_most_for(&mut self, player: Player, g: Id, h: Id) -> bool {
        let pair = player.orient(g, h).into();
        if let Some(Answer::Known(holds)) = self.answer(pair) {
            return holds;
        }
        self.ask(pair);
        self.settle()
    }

    /// Whether Left always has a move in `g - h` if she starts.
    pub(super) fn survives_first(&mut self, g: Id, h: Id) -> bool {
        if let Some(at_most) = self.at_once([g, h]) {
            return !at_most;
        }
        let replies: Vec<_> = (0..).map_while(|i| self.reply([g, h], i)).collect();
        replies.into_iter().any(|[low, high]| self.at_most_for(Player::Left, low, high))
    }

    /// The question that one of Left's moves in `g - h` leaves.
    #[inline]
    fn reply(&mut self, [g, h]: [Id; 2], index: usize) -> Option<[Id; 2]> {
        let own = self.options(g, Player::Left);
        match index.checked_sub(own.len()) {
            None => Some([h, own[index]]),
            Some(index) => Some([*self.options(h, Player::Right).get(index)?, g]),
        }
    }

    /// Opens a question, and gives its place.
    fn ask(&mut self, pair @ [g, h]: [Id; 2]) -> u32 {
        let question = self.open.len() as u32;
        grow_within_budget(self.table(pair)).insert(pair, Answer::Open(question));
        make_room(&mut self.open, 1);
        self.open.push(Question { pair, has_failed: false, relied_on_by: NONE });
        let first = self.duties.len();
        for (own, player) in [(g, Player::Left), (h, Player::Right)] {
            for i in 0..self.options(own, player).len() {
                let option = self.options(own, player)[i];
                let pair = if player == Player::Left { [h, option] } else { [option, g] };
                match self.at_once(pair) {
                    None => self.duties.push(Duty { question, pair, tried: 0 }),
                    Some(false) => {}
                    Some(true) => {
                        self.duties.truncate(first);
                        self.fail(question);
                        return question;
                    }
                }
            }
        }
        question
    }

    fn fail(&mut self, question: u32) {
        let Question { pair, has_failed, relied_on_by } = &mut self.open[question as usize];
        let (pair, mut next) = (*pair, *relied_on_by);
        *has_failed = true;
        self.table(pair).insert(pair, Answer::Known(false));
        while let Some(&(duty, before)) = self.relying.get(next as usize) {
            self.duties.push(duty);
            next = before;
        }
    }

    /// Sees to all duties, and tells whether the first question holds.
    fn settle(&mut self) -> bool {
        while let Some(duty) = self.duties.pop() {
            budget::tick();
            if !self.open[duty.question as usize].has_failed && !self.meets(duty) {
                self.fail(duty.question);
            }
        }
        let holds = !self.open[0].has_failed;
        while let Some(Question { pair, has_failed, .. }) = self.open.pop() {
            if !has_failed {
                self.table(pair).insert(pair, Answer::Known(true));
            }
        }
        self.relying.clear();
        holds
    }

    /// Finds a move that has not failed. It asks a new question only if no old one will do.
    fn meets(&mut self, mut duty: Duty) -> bool {
        let (mut new, mut old) = (None, None);
        for index in duty.tried.. {
            let Some(pair) = self.reply(duty.pair, index) else { break };
            match self.answer(pair) {
                Some(Answer::Known(true)) => return true,
                Some(Answer::Known(false)) if index == duty.tried => duty.tried += 1,
                Some(Answer::Known(false)) => {}
                Some(Answer::Open(question)) => old = old.or(Some(question)),
                None => new = new.or(Some(pair)),
            }
        }
        let Some(question) = old.or_else(|| Some(self.ask(new?))) else { return false };
        if self.open[question as usize].has_failed {
            self.duties.push(duty);
            return true;
        }
        let last = &mut self.open[question as usize].relied_on_by;
        make_room(&mut self.relying, 1);
        self.relying.push((duty, std::mem::replace(last, self.relying.len() as u32)));
        true
    }
}
