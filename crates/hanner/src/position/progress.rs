//! Best moves where play may repeat: those that never just go round.

use super::repeating::{Whole, in_chart};
use super::{Move, Part, Position};
use crate::graph::Numbering;
use crate::loopy::{Chart, Cycle, distance};
use crate::rules::Ruleset;
use crate::{Loopy, Pair, Player};
use std::collections::BTreeSet;

/// So many positions of a ruleset are watched beyond the next two moves.
const FAR_WATCHES: usize = 1 << 12;

impl Part {
    /// A move that splits a region seems final. It is not if `split` takes the regions as one again later,
    /// and this notes such rules before a line of play can go round unseen.
    fn watch_regions(&self) {
        let needs_none = self.short_value().is_some() || self.downcast::<Loopy>().is_some();
        if needs_none || in_chart(self, |chart, _| chart.regions_may_join) {
            return;
        }
        let has_allowance = |chart: &mut Chart, _| {
            chart.far_watches += 1;
            chart.far_watches <= FAR_WATCHES
        };
        let (mut parts, mut next, mut near) = (Numbering::of([self.clone()]), 0, 1);
        while let Some(part) =
            parts.get(next).filter(|_| next < near || in_chart(self, has_allowance))
        {
            for player in Player::BOTH {
                let moves = part.moves(player);
                let stages =
                    BTreeSet::from_iter(moves.iter().map(|to| in_chart(to, Chart::stages)));
                if stages != in_chart(&part, |chart, node| chart.next_stages(node, player)) {
                    return in_chart(self, |chart, _| chart.regions_may_join = true);
                }
                moves.into_iter().for_each(|to| _ = parts.number(to));
            }
            next += 1;
            if next == 1 {
                near = parts.things().len() as u32;
            }
        }
    }

    /// Asks a chart in which regions never join.
    fn in_steady_chart<T>(&self, question: impl Fn(&mut Chart, u32) -> T) -> T {
        let answer =
            in_chart(self, |chart, node| (!chart.regions_may_join).then(|| question(chart, node)));
        answer.unwrap_or_else(|| in_chart(&Whole(Position::new(self.clone())), question))
    }

    /// Whether the move to `after` may be taken back.
    fn may_follow_again(&self, after: &Part) -> bool {
        if let (Some(before), Some(&after)) = (self.downcast::<Loopy>(), after.downcast()) {
            return before.shares_component(after);
        }
        self.in_steady_chart(Chart::stages) == after.in_steady_chart(Chart::stages)
    }

    fn cycles(&self) -> Vec<Cycle> {
        if let Some(&value) = self.downcast::<Loopy>() {
            return vec![Cycle::of_stopper(value)];
        }
        let Some(value) = self.short_value() else { return self.in_steady_chart(Chart::cycles) };
        let options = |p| self.moves(p).iter().map(Part::loopy_value).collect();
        vec![Cycle::once(value.into(), Pair::from_fn(options))]
    }
}

/// The items with the least key, in their order.
fn least<T, K: Ord + Copy>(items: Vec<T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let keys: Vec<K> = items.iter().map(key).collect();
    let least = keys.iter().copied().min();
    items.into_iter().zip(keys).filter(|(_, key)| Some(*key) == least).map(|own| own.0).collect()
}

impl Position {
    /// The first `most` of the moves that bring a win nearer, or else that hold a draw, or else that put off
    /// the loss.
    pub(super) fn loopy_moves(&self, player: Player, most: usize) -> Vec<Move> {
        let winner = self.loopy_outcome().winner(player);
        let mut moves = self.moves(player);
        moves.retain(|step| {
            winner == Some(!player) || step.to.loopy_outcome().winner(!player) == winner
        });
        let length = |step: &Move| step.to.lone_fates()?[!player].remoteness();
        let mut best = match (winner, self.lone_fates()) {
            (Some(winner), Some(_)) if in_chart(&self.parts[0].position, Chart::has_cycle) => {
                least(moves, |step| length(step).map(|n| if winner == player { n } else { !n }))
            }
            (Some(winner), None) if winner == player => self.nearest_to_progress(moves, player),
            _ => moves,
        };
        best.truncate(most);
        best
    }

    /// Of some winning moves, those that leave a cycle for good or, if none does, that are nearest to such a move.
    fn nearest_to_progress(&self, moves: Vec<Move>, player: Player) -> Vec<Move> {
        self.parts.iter().for_each(|part| part.position.watch_regions());
        let stays = |step: &Move| {
            let Some(i) = step.part else { return false };
            let (before, after) = (&self.parts[i].position, &step.to.parts[i].position);
            before.short_value().is_none() && before.may_follow_again(after)
        };
        let (staying, leaving): (Vec<Move>, Vec<Move>) = moves.into_iter().partition(stays);
        if !leaving.is_empty() {
            return leaving;
        }
        least(staying, |step| distance(&step.to.cycles(), !player))
    }

    fn cycles(&self) -> Vec<Cycle> {
        let mut cycles = vec![Cycle::of_stopper(self.rest().into())];
        for part in &self.parts {
            let own = part.position.cycles().into_iter();
            cycles.extend(own.map(|cycle| if part.negated { cycle.negated() } else { cycle }));
        }
        cycles
    }
}
