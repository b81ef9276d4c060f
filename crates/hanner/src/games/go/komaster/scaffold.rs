//! Questions about a scaffold: whether any move gets a score.

use super::order::Order;
use super::search::{Answer, Question, Search};
use super::stage::{Stage, Step};
use super::table::Proof;
use super::zone;
use crate::games::go::Scoring;
use crate::rules::board::Bits;
use crate::thermograph::{Cost, WallId};
use crate::{Player, budget, host};

/// The expansions that the first move is allowed in the first round. Each round doubles them.
const FIRST_EFFORT: u32 = 200;

struct Choice<B> {
    step: Step<B>,
    cost: Cost,
    /// Higher is tried earlier.
    promise: f32,
    /// What the opponent is sure of after it, once that refutes it.
    refutation: Option<Proof<B>>,
    /// Whether a cycle keeps it from being decided.
    is_stuck: bool,
}

impl<B: Bits> Choice<B> {
    /// The question for the opponent, to which `true` refutes the move.
    #[inline(always)]
    fn reply(&self, Question { mover, tax, score }: Question) -> Question {
        let cost = if self.cost == Cost::Tax { tax } else { tax.max(1.0) };
        Question { mover: !mover, tax, score: f64::from(self.step.gain(mover)) - cost - score }
    }
}

/// The work on one question.
struct Trial<B> {
    node: usize,
    stage: Stage<B>,
    question: Question,
    choices: Vec<Choice<B>>,
    /// The empty points at which a move may still succeed.
    wanted: B,
    /// What the opponent gets after a move at any other.
    elsewhere: Option<Proof<B>>,
    /// Whether zones hold here.
    has_zones: bool,
}

impl<B: Bits> Trial<B> {
    fn is_open(&self, choice: &Choice<B>) -> bool {
        choice.refutation.is_none() && choice.step.point.without(&self.wanted).is_empty()
    }
}

impl<B: Bits> Search<B> {
    pub(super) fn ask_scaffold(&mut self, node: usize, question: Question) -> Answer {
        self.known_of_scaffold(node, question).or_else(|| {
            self.try_moves(node, question);
            self.known_of_scaffold(node, question)
        })
    }

    /// The point of a move that gets the score.
    pub(super) fn good_move(&mut self, node: usize, question: Question) -> Option<u32> {
        self.table.nodes[node].best[question.mover] = None;
        self.try_moves(node, question);
        self.table.nodes[node].best[question.mover].map(u32::from)
    }

    fn try_moves(&mut self, node: usize, question: Question) {
        if self.work >= self.limit {
            return;
        }
        self.work += 1;
        budget::count_node();
        let (stage, choices) = (self.table.nodes[node].stage.clone(), Vec::new());
        let (wanted, has_zones) = (stage.state.empty(), stage.banned.is_none());
        let mut trial =
            Trial { node, stage, question, choices, wanted, elsewhere: None, has_zones };
        let is_done = host::tuned(
            #[inline(always)]
            || self.list(&mut trial),
        );
        if is_done {
            return;
        }
        let mut effort = self.table.nodes[node].effort[question.mover].max(FIRST_EFFORT);
        while !self.round(&mut trial, effort) {
            if self.work >= self.limit {
                self.table.nodes[node].effort[question.mover] = effort;
                return;
            }
            effort = effort.saturating_mul(2);
        }
        self.table.nodes[node].effort[question.mover] = 0;
        if !trial.choices.iter().any(|choice| trial.is_open(choice)) {
            self.refute(&trial);
        }
    }

    /// Lists the moves, the most promising first. True if one is known to succeed, which is then recorded.
    #[inline(always)]
    fn list(&mut self, trial: &mut Trial<B>) -> bool {
        let (stage, Question { mover, tax, score }) = (trial.stage.clone(), trial.question);
        let raced = self.sekis.work;
        let sekis = if self.scoring == Scoring::Area {
            B::default()
        } else {
            self.sekis.points(&stage.state)
        };
        // A position of a race costs about half of what an expansion does.
        self.work += (self.sekis.work - raced) / 2;
        trial.has_zones &= sekis.is_empty();
        // A move outside the zone of what the opponent gets by starting only pays the tax.
        if self.known(trial.node, Question { mover: !mover, tax, score: -score - tax })
            == Some(true)
        {
            let Proof { wall, zone } =
                self.table.nodes[trial.node].sure[!mover].wall(true, &stage.state.area);
            let wall = self.table.store.moved(wall, 0, 1, Cost::Tax);
            self.narrow(trial, Proof { wall, zone });
        }
        trial.choices.reserve(trial.wanted.count() as usize + 1);
        for point in trial.wanted.members().map(Some).chain([None]) {
            let step = match point {
                Some(point) if !trial.wanted.has(point) => None,
                Some(point) => stage.play(mover, B::single(point), self.master),
                None => stage.fill_dame(),
            };
            let Some(mut step) = step else { continue };
            self.award_territories(&mut step, false);
            let cost = if step.point.and(&sekis).is_empty() { Cost::Tax } else { Cost::AtLeastOne };
            let mut choice =
                Choice { step, cost, promise: f32::MIN, refutation: None, is_stuck: false };
            let [own, other] = self.table.walls(&choice.step.stage, !mover);
            match self.told([other.wall, own.wall], choice.reply(trial.question)) {
                Some(false) => {
                    self.succeed(trial, &choice, &own);
                    return true;
                }
                Some(true) => {
                    self.generalise(trial, &choice.step, &other);
                    choice.refutation = Some(other);
                }
                None => {
                    let bounds = [own, other].map(|proof| self.table.store.at(proof.wall, tax));
                    choice.promise = Order::of_bounds(choice.step.gain(mover), bounds);
                }
            }
            trial.choices.push(choice);
        }
        let best = self.table.nodes[trial.node].best[mover];
        for i in 0..trial.choices.len() {
            if trial.is_open(&trial.choices[i]) {
                trial.choices[i].promise +=
                    self.order.promise(&stage, mover, &trial.choices[i].step, best);
            }
        }
        trial.choices.sort_unstable_by(|a, b| b.promise.total_cmp(&a.promise));
        false
    }

    /// Takes the territories that their owners are proved to keep out of play. If `may_search`, tries new ones.
    #[inline(always)]
    fn award_territories(&mut self, step: &mut Step<B>, may_search: bool) {
        if step.stage.banned.is_some() || step.enclosed.is_empty() {
            return;
        }
        step.stage.state.part(&step.enclosed).split(|territory| {
            let Some(owner) = Player::BOTH.into_iter().find(|&p| !territory.walls[p].is_empty())
            else {
                return;
            };
            let mut keeps = self.territories.get(&territory).copied();
            let is_all = territory.area == step.stage.state.area && !step.stage.has_dame;
            if keeps.is_none() && may_search && !is_all {
                keeps = self.keeps(&territory, owner);
                self.territories.extend(keeps.map(|keeps| (territory.clone(), keeps)));
            }
            if keeps == Some(true) {
                step.award(&territory.area, owner);
            }
        });
    }

    /// Gives each open move a share of the effort, by its rank. False if that was too little.
    fn round(&mut self, trial: &mut Trial<B>, effort: u32) -> bool {
        let (question, outer, mut rank, mut is_enough) =
            (trial.question, self.limit, 0.0_f32, true);
        for i in 0..trial.choices.len() {
            if !trial.is_open(&trial.choices[i]) || trial.choices[i].is_stuck {
                continue;
            }
            if self.work >= outer {
                return false;
            }
            rank += 1.0;
            self.limit = outer.min(self.work + 1 + (effort as f32 / (rank * rank.sqrt())) as u64);
            self.award_territories(&mut trial.choices[i].step, true);
            let (step, reply) = (trial.choices[i].step.clone(), trial.choices[i].reply(question));
            let next = self.table.node(&step.stage);
            let answer = self.ask(next, reply);
            let is_cut_short = self.work >= std::mem::replace(&mut self.limit, outer);
            let (sure, area) = (&self.table.nodes[next].sure, &step.stage.state.area);
            match answer {
                Some(false) => {
                    self.succeed(trial, &trial.choices[i], &sure[question.mover].wall(false, area));
                    let earlier = trial.choices[..i].iter().map(|choice| &choice.step.point);
                    self.order.learn(question.mover, &step.point, earlier);
                    return true;
                }
                Some(true) => {
                    let later = sure[reply.mover].wall(true, area);
                    self.generalise(trial, &step, &later);
                    trial.choices[i].refutation = Some(later);
                }
                None if is_cut_short => is_enough = false,
                None => trial.choices[i].is_stuck = true,
            }
        }
        is_enough
    }

    /// A move that is outside the zone of its own refutation, `later`, is as good as a pass. That refutes all others outside.
    fn generalise(&mut self, trial: &mut Trial<B>, step: &Step<B>, later: &Proof<B>) {
        if !trial.has_zones || step.point.without(&later.zone).is_empty() {
            return;
        }
        let mover = trial.question.mover;
        let zone = zone::before(&trial.stage, (mover, step), !mover, &later.zone);
        if !zone.and(&step.point).is_empty() {
            return;
        }
        // The opponent gets as much by moving here as by moving there.
        let moving =
            self.table.find(&step.stage).map(|next| &self.table.nodes[next].sure[!mover].moving);
        if let Some(moving) = moving.filter(|moving| moving.zone.without(&zone).is_empty()) {
            let wall = self.table.store.moved(moving.wall, -step.gain(mover), 0, Cost::Tax);
            self.table.prove(trial.node, !mover, !mover, Proof { wall, zone: zone.clone() });
        }
        let wall = self.table.store.moved(later.wall, -step.gain(mover), 1, Cost::Tax);
        self.narrow(trial, Proof { wall, zone });
    }

    /// Drops the moves outside the zone of `proof`, which holds after each of them.
    fn narrow(&mut self, trial: &mut Trial<B>, proof: Proof<B>) {
        if !trial.has_zones || trial.wanted.without(&proof.zone).is_empty() {
            return;
        }
        trial.wanted = trial.wanted.and(&proof.zone);
        trial.elsewhere = Some(match &trial.elsewhere {
            Some(old) => Proof {
                wall: self.table.store.min(old.wall, proof.wall),
                zone: old.zone.or(&proof.zone),
            },
            None => proof,
        });
    }

    /// Records a move, after which the mover is sure of `later`.
    fn succeed(
        &mut self,
        trial: &Trial<B>,
        Choice { step, cost, .. }: &Choice<B>,
        later: &Proof<B>,
    ) {
        let mover = trial.question.mover;
        let wall = self.table.store.moved(later.wall, step.gain(mover), -1, *cost);
        let zone = match cost {
            Cost::Tax => zone::before(&trial.stage, (mover, step), mover, &later.zone),
            Cost::AtLeastOne => trial.stage.state.area.clone(),
        };
        self.table.prove(trial.node, mover, mover, Proof { wall, zone });
        self.table.nodes[trial.node].best[mover] =
            step.point.first().and_then(|point| point.try_into().ok());
    }

    /// Records that no move succeeds.
    fn refute(&mut self, trial: &Trial<B>) {
        let (state, mover) = (&trial.stage.state, trial.question.mover);
        let everywhere = || Proof { wall: WallId::HIGHEST, zone: state.area.clone() };
        let (mut proof, mut suicides) =
            (trial.elsewhere.clone().unwrap_or_else(everywhere), trial.wanted.clone());
        for Choice { step, cost, refutation, .. } in &trial.choices {
            suicides = suicides.without(&step.point);
            if let Some(later) = refutation
                && step.point.without(&trial.wanted).is_empty()
            {
                let wall = self.table.store.moved(later.wall, -step.gain(mover), 1, *cost);
                proof.wall = self.table.store.min(proof.wall, wall);
                if proof.zone != state.area {
                    proof.zone = proof.zone.or(&zone::before(
                        &trial.stage,
                        (mover, step),
                        !mover,
                        &later.zone,
                    ));
                }
            }
        }
        for point in suicides.members().map(B::single) {
            proof.zone = proof.zone.or(&zone::of_suicide(state, !mover, &point));
        }
        self.table.prove(trial.node, mover, !mover, proof);
    }
}
