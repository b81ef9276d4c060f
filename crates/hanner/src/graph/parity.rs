//! Games of survival in which some endless plays are lost: parity games with three ranks.

use super::{Graph, filled};
use crate::{Player, budget};

/// What a move means for endless play. Left loses it just if suspect moves recur and demanded ones do not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rank {
    Idle,
    Suspect,
    Demanded,
}

const RANKS: [Rank; 3] = [Rank::Idle, Rank::Suspect, Rank::Demanded];

/// States with one mover each, who loses if stuck.
#[derive(Default)]
pub(crate) struct Arena {
    movers: Vec<Player>,
    /// Those of each rank, in the place of Left's.
    moves: [Graph; 3],
}

impl Arena {
    pub(crate) fn len(&self) -> u32 {
        self.movers.len() as u32
    }

    pub(crate) fn push(&mut self, mover: Player, moves: &[(u32, Rank)]) {
        self.movers.push(mover);
        for (rank, graph) in RANKS.into_iter().zip(&mut self.moves) {
            graph.push(moves.iter().filter(|own| own.1 == rank).map(|own| own.0));
            graph.push([]);
        }
    }

    /// The states that Left wins.
    pub(crate) fn solved(&self) -> Vec<bool> {
        let sources = self.moves.each_ref().map(|graph| graph.reversed(0, &[Player::Left]));
        let mut lost = filled(false, self.movers.len());
        loop {
            let open = self.with_one_demand_met(&sources, &lost);
            if open.iter().zip(&lost).all(|(open, lost)| open != lost) {
                return open;
            }
            lost = self.forced(&sources, Player::Right, |_, to| (!open[to]).then_some(true));
        }
    }

    /// The states from which Left avoids `lost` until a demanded move is made, or play is idle for ever.
    fn with_one_demand_met(&self, sources: &[Graph; 3], lost: &[bool]) -> Vec<bool> {
        let mut won = filled(false, lost.len());
        loop {
            won = self.forced(sources, Player::Left, |rank, to| {
                (won[to] || lost[to] || rank == Rank::Demanded).then_some(!lost[to])
            });
            if self.moves[Rank::Idle as usize].targets().is_empty() {
                return won;
            }
            let roused = self.forced(sources, Player::Right, |rank, to| match rank {
                _ if won[to] || lost[to] => Some(lost[to]),
                Rank::Idle => None,
                Rank::Suspect => Some(true),
                Rank::Demanded => Some(false),
            });
            if roused.iter().zip(&won).all(|(roused, won)| roused != won) {
                return won;
            }
            won = roused.iter().map(|roused| !roused).collect();
        }
    }

    /// The states from which `player` forces a move that `is_goal`, or leaves the opponent stuck. Play stops at
    /// each move that has a verdict.
    fn forced(
        &self,
        sources: &[Graph; 3],
        player: Player,
        is_goal: impl Fn(Rank, usize) -> Option<bool>,
    ) -> Vec<bool> {
        // For each state, how many more of its moves must turn out well.
        let (mut wanted, mut found) = (filled(0, self.movers.len()), Vec::new());
        for (state, wanted) in (0..).zip(&mut wanted) {
            let (mut all, mut goals) = (0, 0);
            for (rank, graph) in RANKS.into_iter().zip(&self.moves) {
                for &to in graph.all_moves(state) {
                    all += 1;
                    goals += u32::from(is_goal(rank, to as usize) == Some(true));
                }
            }
            budget::spend(1 + all as usize);
            let needed: u32 = if self.movers[state as usize] == player { 1 } else { all };
            *wanted = needed.saturating_sub(goals);
            found.extend((*wanted == 0).then_some(state));
        }
        while let Some(state) = found.pop() {
            budget::tick();
            let ranks = RANKS.into_iter().filter(|&rank| is_goal(rank, state as usize).is_none());
            for &source in ranks.flat_map(|rank| sources[rank as usize].all_moves(state)) {
                let wanted = &mut wanted[source as usize];
                found.extend((*wanted == 1).then_some(source));
                *wanted = wanted.saturating_sub(1);
            }
        }
        wanted.into_iter().map(|wanted| wanted == 0).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    fn fixed(mut set: Vec<bool>, step: impl Fn(&[bool]) -> Vec<bool>) -> Vec<bool> {
        while step(&set) != set {
            set = step(&set);
        }
        set
    }

    /// The three nested fixed points of the definition.
    fn plainly(states: &[(Player, Vec<(u32, Rank)>)]) -> Vec<bool> {
        let before = |sets: [&[bool]; 3]| {
            let is_good = |&(to, rank): &(u32, Rank)| sets[rank as usize][to as usize];
            Vec::from_iter(states.iter().map(|(mover, moves)| match mover {
                Player::Left => moves.iter().any(is_good),
                Player::Right => moves.iter().all(is_good),
            }))
        };
        let all = |truth| vec![truth; states.len()];
        fixed(all(true), |z| fixed(all(false), |y| fixed(all(true), |x| before([x, y, z]))))
    }

    #[test]
    fn the_winners_are_those_of_the_definition() {
        let mut random = Random::new(37);
        for _ in 0..3000 {
            let count = 1 + random.below(12);
            let states = Vec::from_iter((0..count).map(|_| {
                let (mover, moves) = (Player::BOTH[random.below(2)], random.below(12).div_ceil(5));
                let step = |_| (random.below(count) as u32, RANKS[random.below(3)]);
                (mover, Vec::from_iter((0..moves).map(step)))
            }));
            let mut arena = Arena::default();
            states.iter().for_each(|(mover, moves)| arena.push(*mover, moves));
            assert_eq!(arena.solved(), plainly(&states), "{states:?}");
        }
    }
}
