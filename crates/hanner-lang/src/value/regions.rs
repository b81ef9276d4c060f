//! Endgames: boards that are kept as their regions.

use super::{Action, Convention, Kind, Playable, Step, Value, Worth, Writer, only_score};
use crate::error::fail;
use crate::{Error, Result};
use hanner::scoring::Class;
use hanner::search::Endgame;
use hanner::{Game, Number, Outcome, Pair, Player, Thermograph, budget};

/// Values, positions and scoring games of Milnor's class, side by side.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Regions {
    /// The regions as they were given.
    pub parts: Vec<Value>,
    /// Their values when each player wins every ko. `None` if one is too large to have any.
    bounds: Option<Pair<Endgame>>,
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
            let bound = |winner| parts.iter().map(|part| scaled(part, &scale, winner)).collect();
            let bounds: Pair<hanner::Result<Option<Vec<Game>>>> = if parts.iter().any(has_kos) {
                Pair::try_from_fn(bound)?
            } else {
                bound(Player::Left)
                    .map(|values: hanner::Result<_>| Pair([values.clone(), values]))?
            };
            let [high, low] = bounds.0;
            match high.and_then(|high| Ok(high.zip(low?))) {
                Ok(bounds) => {
                    let bounds = bounds.map(|(high, low)| Pair::new(Endgame(high), Endgame(low)));
                    return Ok(Regions { parts, bounds, scale });
                }
                Err(hanner::Error::NotDyadic(score))
                    if !parts.iter().any(Value::is_normal_play) =>
                {
                    scale = scale * Number::from(score.denominator().clone());
                }
                Err(error) => return Err(error.into()),
            }
        }
    }

    /// The values when `winner` wins every ko.
    fn values_for(&self, winner: Player) -> Result<&Endgame> {
        self.bounds.as_ref().map(|bounds| &bounds[winner]).ok_or_else(|| self.no_value())
    }

    /// The values, unless a ko affects one.
    pub(crate) fn values(&self) -> Result<&Endgame> {
        match &self.bounds {
            Some(Pair([high, low])) if high == low => Ok(high),
            _ => Err(self.no_value()),
        }
    }

    /// What the first region without a value says of that.
    fn no_value(&self) -> Error {
        let reason =
            self.parts.iter().filter(|part| has_kos(part)).find_map(|part| part.to_game().err());
        reason.expect("only kos keep a region from having a value")
    }

    /// A score of the values, in the regions' own units.
    pub(crate) fn unscaled(&self, score: Number) -> Number {
        score.divide(&self.scale).expect("the scale is positive")
    }

    /// The values, where they are the regions' own.
    pub(crate) fn exact(&self) -> Result<&Endgame> {
        let message = "this endgame has scores that are no normal-play numbers, so it has only scores, a mean and a temperature";
        if self.scale == Number::ONE { self.values() } else { Err(Error::new(message)) }
    }

    /// The regions that may hold kos as one board, and the others.
    fn by_kos(&self) -> Result<[Value; 2]> {
        let (boards, rest): (Vec<Value>, Vec<Value>) =
            self.parts.iter().cloned().partition(has_kos);
        Ok([Value::sum(boards)?, Regions::of(rest)?.into()])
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
        self.values().is_ok_and(|values| values.0.iter().all(|value| value.is_number()))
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

    /// The first `most` of the moves with the best score, whether they win or not. The opponent wins the kos.
    pub(crate) fn best_by_score(&self, player: Player, most: usize) -> Result<Vec<Step>> {
        let local = self.local_moves(player, false)?;
        // The regions and their options are valued together, to be on one scale.
        let all = self.parts.iter().cloned().chain(local.iter().map(|(_, step)| step.to.clone()));
        let mut values = Regions::of(all.collect())?.values_for(!player)?.0.clone();
        let moves: Vec<_> =
            local.iter().map(|step| step.0).zip(values.split_off(self.parts.len())).collect();
        let best = Endgame(values).best_among(player, &moves, most);
        best.into_iter().map(|i| self.whole_step(local[i].clone())).collect()
    }
}

fn has_kos(part: &Value) -> bool {
    part.as_position().is_some_and(Playable::has_kos)
}

/// `None` for a region with kos that is too large to be valued. It may still have a count.
fn scaled(part: &Value, scale: &Number, winner: Player) -> Result<hanner::Result<Option<Game>>> {
    budget::tick();
    if let Value::Number(score) = part {
        return Ok(Game::number(&(score * scale)).map(Some));
    }
    if part.stands_apart().is_some() {
        return Err(part.is_not("a region in which turns alternate"));
    }
    if part.is_scoring() {
        return Ok(Class::Milnor
            .canonical(part.to_form_in(Class::Milnor)?)?
            .to_game(scale)
            .map(Some));
    }
    match part.known(|position| position.bound(winner)) {
        Ok(None) => part.to_game().map(|value| Ok(Some(value))),
        bound => Ok(Ok(bound.ok().flatten())),
    }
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
        } else if !self.values()?.outcome().is_won_by_first(player) {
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
        only_score(self.stop_range(player)?)
    }

    fn stop_range(&self, player: Player) -> Result<[Number; 2]> {
        let stop = |winner| Ok(self.unscaled(self.values_for(winner)?.stop(player)));
        let high: Result<Number> = stop(Player::Left);
        Ok([if self.values().is_ok() { high.clone()? } else { stop(Player::Right)? }, high?])
    }

    fn mean(&self) -> Result<Number> {
        match self.values() {
            Ok(values) => Ok(self.unscaled(values.mean())),
            Err(_) => self.parts.iter().map(Value::mean).sum(),
        }
    }

    /// A scoring game is never colder than 0.
    fn temperature(&self) -> Result<Number> {
        let Ok(values) = self.values() else {
            let [board, rest] = self.by_kos()?;
            return match [board.temperature()?, rest.temperature()?] {
                [a, b] if a == b && a.is_positive() => {
                    fail!(
                        "a region with a ko is as hot as one of another game, at {a}, and whether they cancel cannot be told"
                    )
                }
                [a, b] => Ok(a.max(b)),
            };
        };
        let temperature = self.unscaled(values.temperature());
        let is_scoring = self.scale != Number::ONE || self.parts.iter().any(Value::is_scoring);
        Ok(if is_scoring { temperature.max(Number::ZERO) } else { temperature })
    }

    fn thermograph(&self) -> Result<Thermograph> {
        if self.values().is_err()
            && let [board, rest] = self.by_kos()?
            && !rest.is_hot()?
        {
            return Ok(board.to_thermograph()?.shifted(&rest.mean()?));
        }
        Ok(self.worth()?.thermograph()?)
    }

    fn with_komaster(&self, komaster: Player) -> Option<Value> {
        let parts = self.parts.iter().map(|part| part.under(Some(komaster))).collect();
        Some(Regions { parts, ..self.clone() }.into())
    }

    fn outcome(&self) -> Result<Option<Outcome>> {
        Ok(Some(self.values()?.outcome()))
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
