//! Endgames: boards that are kept as their regions.

use super::{Action, Convention, Kind, Playable, Step, Value, Worth, Writer};
use crate::{Error, Result};
use hanner::scoring::Class;
use hanner::search::Endgame;
use hanner::{Game, Number, Outcome, Player, budget};

/// Values, positions and scoring games of Milnor's class, side by side.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Regions {
    /// The regions as they were given.
    pub parts: Vec<Value>,
    pub(crate) values: Endgame,
    /// What each score was multiplied by to be dyadic. It is 1 unless there are scores such as 1/3.
    scale: Number,
}

impl Regions {
    /// A board of several regions gives each of them.
    pub(crate) fn new(games: &[Value]) -> Result<Regions> {
        let mut parts = Vec::new();
        for game in games {
            if let Value::Position(position) = game
                && position.convention() != Convention::Normal
                && let split @ [_, _, ..] = &position.parts()?[..]
            {
                parts.extend_from_slice(split);
            } else {
                parts.push(game.clone());
            }
        }
        Regions::of(parts)
    }

    /// With exactly these parts.
    pub(crate) fn of(parts: Vec<Value>) -> Result<Regions> {
        let mut scale = Number::ONE;
        loop {
            let values: Result<hanner::Result<_>> =
                parts.iter().map(|part| scaled(part, &scale)).collect();
            match values? {
                Ok(values) => return Ok(Regions { parts, values: Endgame(values), scale }),
                Err(hanner::Error::NotDyadic(score))
                    if !parts.iter().any(Value::is_normal_play) =>
                {
                    scale = scale * Number::from(score.denominator().clone());
                }
                Err(error) => return Err(error.into()),
            }
        }
    }

    /// A score of the values, in the regions' own units.
    pub(crate) fn unscaled(&self, score: Number) -> Number {
        score.divide(&self.scale).expect("the scale is positive")
    }

    /// The values, where they are the regions' own.
    pub(crate) fn exact(&self) -> Result<&Endgame> {
        let message = "this endgame has scores that are no normal-play numbers, so it has only scores, a mean and a temperature";
        if self.scale == Number::ONE { Ok(&self.values) } else { Err(Error::new(message)) }
    }

    /// Whether the score decides, and not the last move.
    pub(crate) fn is_for_points(&self) -> bool {
        let is_scored = |part: &Value| match part.convention() {
            None | Some(Convention::Normal) => false,
            Some(Convention::Endgame) => part.position_of::<Regions>().is_none(),
            Some(Convention::Scoring) => true,
        };
        self.scale != Number::ONE || self.parts.iter().any(is_scored)
    }

    /// Play ends, and the score is counted, when every region is a number.
    fn is_over(&self) -> bool {
        self.values.0.iter().all(|value| value.is_number())
    }

    /// The moves in each region, with its index. A number is only a score, unless `in_numbers` is set.
    fn local_moves(&self, player: Player, in_numbers: bool) -> Result<Vec<(usize, Step)>> {
        let mut moves = Vec::new();
        for (i, part) in self.parts.iter().enumerate() {
            if in_numbers || !matches!(part, Value::Number(_)) {
                // A pass belongs to the whole game, and the region's value has it in it already.
                let steps = part.playable()?.moves(player)?.into_iter();
                moves
                    .extend(steps.filter(|step| step.action != Action::Pass).map(|step| (i, step)));
            }
        }
        Ok(moves)
    }

    fn whole_step(&self, (i, step): (usize, Step)) -> Result<Step> {
        let mut parts = self.parts.clone();
        parts[i] = step.to;
        let label = format!("{}:{}", i + 1, step.label);
        Ok(Step { label, to: Regions::of(parts)?.into(), next: step.next, action: Action::Move })
    }

    /// The first `most` of the moves with the best score, whether they win or not.
    pub(crate) fn best_by_score(&self, player: Player, most: usize) -> Result<Vec<Step>> {
        let local = self.local_moves(player, false)?;
        // The regions and their options are valued together, to be on one scale.
        let all = self.parts.iter().cloned().chain(local.iter().map(|(_, step)| step.to.clone()));
        let mut values = Regions::of(all.collect())?.values.0;
        let moves: Vec<_> =
            local.iter().map(|step| step.0).zip(values.split_off(self.parts.len())).collect();
        let best = Endgame(values).best_among(player, &moves, most);
        best.into_iter().map(|i| self.whole_step(local[i].clone())).collect()
    }
}

fn scaled(part: &Value, scale: &Number) -> Result<hanner::Result<Game>> {
    budget::tick();
    if let Value::Number(score) = part {
        return Ok(Game::number(&(score * scale)));
    }
    if part.stands_apart().is_some() {
        return Err(part.is_not("a region in which turns alternate"));
    }
    if part.is_scoring() {
        return Ok(Class::Milnor.canonical(part.to_form_in(Class::Milnor)?)?.to_game(scale));
    }
    part.to_game().map(Ok)
}

impl Playable for Regions {
    fn convention(&self) -> Convention {
        Convention::Endgame
    }

    fn write(&self, writer: &mut Writer) -> Result<()> {
        writer.call("endgame", [self.parts.iter().cloned().collect()])
    }

    fn worth(&self) -> Result<Worth> {
        Ok(Worth::Normal(self.exact()?.0.iter().copied().sum()))
    }

    fn moves(&self, player: Player) -> Result<Vec<Step>> {
        self.local_moves(player, false)?.into_iter().map(|step| self.whole_step(step)).collect()
    }

    fn best_moves(&self, player: Player, most: usize) -> Result<Vec<Step>> {
        if self.is_for_points() {
            return self.best_by_score(player, most);
        } else if !self.values.outcome().is_won_by_first(player) {
            return Ok(Vec::new());
        } else if !self.is_over() {
            return self.best_by_score(player, most);
        }
        // With only numbers left, the winning move may be in one of them.
        let mut winning = Vec::new();
        for step in self.local_moves(player, true)? {
            let step = self.whole_step(step)?;
            if winning.len() < most && !step.to.outcome()?.is_won_by_first(!player) {
                winning.push(step);
            }
        }
        Ok(winning)
    }

    fn best_move(&self, player: Player) -> Result<Option<Step>> {
        Ok(if self.is_over() { None } else { self.best_by_score(player, 1)?.pop() })
    }

    fn choices(&self, player: Player) -> Result<Vec<Step>> {
        if self.is_over() { Ok(Vec::new()) } else { self.moves(player) }
    }

    fn parts(&self) -> Result<Vec<Value>> {
        Ok(self.parts.clone())
    }

    fn negated(&self) -> Result<Value> {
        Regions::of(self.parts.iter().map(Value::negated).collect::<Result<_>>()?).map(Value::from)
    }

    fn stop(&self, player: Player) -> Result<Number> {
        Ok(self.unscaled(self.values.stop(player)))
    }

    fn mean(&self) -> Result<Number> {
        Ok(self.unscaled(self.values.mean()))
    }

    /// A scoring game is never colder than 0.
    fn temperature(&self) -> Result<Number> {
        let temperature = self.unscaled(self.values.temperature());
        let is_scoring = self.scale != Number::ONE || self.parts.iter().any(Value::is_scoring);
        Ok(if is_scoring { temperature.max(Number::ZERO) } else { temperature })
    }

    fn outcome(&self) -> Result<Option<Outcome>> {
        Ok(Some(self.values.outcome()))
    }

    fn residue(&self) -> Result<Option<Game>> {
        Ok(Some(self.exact()?.residue()))
    }

    fn kind(&self) -> Kind {
        Kind::Endgame
    }

    fn board(&self) -> Option<String> {
        let shown = |(i, part): (usize, &Value)| match part.board() {
            Some(board) => format!("{i}:\n{board}"),
            None => format!("{i}: {}", part.brief()),
        };
        Some((1..).zip(&self.parts).map(shown).collect::<Vec<_>>().join("\n"))
    }
}
