//! Coin rows as a position of the language.

use super::report;
use crate::Result;
use crate::value::{
    Action, Convention, List, Playable, Report, Setup, Step, Value, Worth, Writer, standing,
};
use hanner::draw::Picture;
use hanner::games::coins::{self, Coins, End, Row, Take};
use hanner::rules::Square;
use hanner::scoring::{Class, Form};
use hanner::{Game, Number, Player, Thermograph, budget};
use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Rows {
    pub(super) coins: Coins,
    /// Left's points so far, less Right's.
    points: Number,
}

fn rows(coins: Coins, points: Number) -> Value {
    Value::position(Rows { coins, points })
}

impl From<Coins> for Value {
    fn from(coins: Coins) -> Value {
        rows(coins, Number::ZERO)
    }
}

impl Rows {
    fn take(&self, player: Player, take: Take) -> Step {
        let ((after, coin), all) = (self.coins.after(take), self.coins.rows());
        let column = if take.end == End::Left { 0 } else { all[take.row].len() - 1 };
        Step {
            label: format!("{} {}", take.row + 1, take.end),
            to: rows(after, &self.points + player.sign(coin)),
            next: !player,
            action: Action::At(Square::at(all.len(), (take.row, column))),
        }
    }

    /// A pass leaves the same coins. Where none is worth taking, the opponent passes too, and the game ends.
    fn pass(&self, player: Player) -> Option<Step> {
        if !self.coins.has_passes() || self.coins.coin_count() == 0 {
            return None;
        }
        let left = if self.coins.margin().is_zero() {
            Coins::default().with_passes()
        } else {
            self.coins.clone()
        };
        let to = rows(left, self.points.clone());
        Some(Step { label: "pass".into(), to, next: !player, action: Action::Pass })
    }
}

impl Playable for Rows {
    fn convention(&self) -> Convention {
        Convention::Scoring
    }

    fn write(&self, writer: &mut Writer) -> Result<()> {
        let (coins, room) = (&self.coins, writer.room);
        if coins.has_passes() {
            writer.name("with_passes");
            writer.push("(");
        }
        if coins.rows().is_empty() {
            writer.call("coins", [List::default().into()])?;
        } else {
            writer.call(
                "coins",
                coins.rows().iter().map(|row| row.iter().take(room).cloned().collect()),
            )?;
        }
        if coins.has_passes() {
            writer.push(")");
        }
        writer.points(&self.points);
        Ok(())
    }

    fn worth(&self) -> Result<Worth> {
        Ok(Worth::Scoring(self.coins.form().plus(&self.points)))
    }

    fn moves(&self, player: Player) -> Result<Vec<Step>> {
        Ok(self.coins.takes().map(|end| self.take(player, end)).chain(self.pass(player)).collect())
    }

    fn best_moves(&self, player: Player, most: usize) -> Result<Vec<Step>> {
        let takes = self.coins.best_takes().into_iter().map(|end| self.take(player, end));
        let ends_the_game = |step: &Step| {
            step.to.position_of::<Rows>().is_some_and(|left| left.coins.coin_count() == 0)
        };
        Ok(takes.chain(self.pass(player).filter(ends_the_game)).take(most).collect())
    }

    /// Who takes which coin. It holds no positions, so that a million coins take linear time.
    fn best_line(&self, first: Player) -> Option<Vec<List>> {
        let (players, ends) =
            ([first, !first].map(Value::from), ["left", "right"].map(Value::from));
        let row = |(turn, step): (usize, Option<(Take, Number)>)| {
            budget::tick();
            let player = players[turn % 2].clone();
            List::from_iter(match step {
                Some((take, coin)) => {
                    [player, coin.into(), take.row.into(), ends[take.end as usize].clone()]
                }
                None => [player, 0_i64.into(), List::default().into(), "pass".into()],
            })
        };
        Some(report::best_play(&self.coins).enumerate().map(row).collect())
    }

    fn parts(&self) -> Result<Vec<Value>> {
        let mut parts: Vec<Value> = self.coins.parts().map(Value::from).collect();
        if !self.points.is_zero() {
            parts.push(self.points.clone().into());
        }
        Ok(parts)
    }

    fn absorb(&mut self, other: &Value) -> Result<bool> {
        if let Some(points) = other.as_score() {
            self.points += points;
        } else if let Some(other) = other.position_of::<Rows>()
            && other.coins.has_passes() == self.coins.has_passes()
        {
            self.coins.append(&other.coins);
            self.points += &other.points;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn negated(&self) -> Result<Value> {
        Ok(rows(self.coins.clone(), -&self.points))
    }

    fn times(&self, copies: &Number) -> Result<Value> {
        if !copies.is_integer() {
            return Ok(self.worth()?.times(copies)?.into());
        }
        Ok(rows(self.coins.repeated(Value::from(copies.abs()).to_count()?), &self.points * copies))
    }

    fn stop(&self, player: Player) -> Result<Number> {
        Ok(&self.points + player.sign(self.coins.margin()))
    }

    fn mean(&self) -> Result<Number> {
        Ok(self.thermograph()?.mean().clone())
    }

    fn temperature(&self) -> Result<Number> {
        Ok(self.thermograph()?.temperature().clone())
    }

    fn thermograph(&self) -> Result<Thermograph> {
        Ok(self.coins.thermograph()?.shifted(&self.points))
    }

    fn margin(&self) -> Option<Number> {
        Some(self.coins.margin())
    }

    fn is_in(&self, class: Class) -> Option<bool> {
        match class {
            Class::Guaranteed => Some(true),
            Class::Milnor => Some(self.coins.require_milnor().is_ok()),
            Class::WellTempered => None,
        }
    }

    fn form_in(&self, class: Class) -> Result<Option<Form>> {
        if class != Class::Milnor {
            return Ok(None);
        }
        let mut sum = Form::number(self.points.clone());
        for part in self.coins.milnor_parts()? {
            sum = class.canonical(sum + part)?;
        }
        Ok(Some(sum))
    }

    fn skeleton(&self) -> Result<Option<Game>> {
        Ok(Some(self.coins.skeleton()))
    }

    fn with_passes(&self) -> Option<Value> {
        Some(rows(self.coins.clone().with_passes(), self.points.clone()))
    }

    fn view(&self) -> Option<String> {
        let line = |(number, row): (usize, &Row)| {
            let coins: String = row.iter().map(|coin| format!(" {coin}")).collect();
            format!("row {number}:{coins}\n")
        };
        let lines: String = (1..).zip(self.coins.rows()).map(line).collect();
        Some(lines + &standing(self, &self.points, "leads"))
    }

    fn setup(&self) -> Option<Setup> {
        let cells = self.coins.rows().iter().map(|row| row.iter().map(Number::to_string).collect());
        Some(Setup {
            game: "coins",
            cells: cells.collect(),
            score: self.points.clone(),
            ..Setup::default()
        })
    }

    fn picture(&self, _: Duration) -> Result<Option<Picture>> {
        let picture = coins::picture(&self.coins)?;
        let passes =
            if self.coins.has_passes() { " Both pass on any coins that are left." } else { "" };
        let caption =
            format!("Best play with Left first, for a margin of {}.{passes}", self.coins.margin());
        Ok(Some(picture.captioned(&caption)))
    }

    fn report(&self) -> Result<Option<Report>> {
        report::report(&Value::position(self.clone()), &self.coins).map(Some)
    }
}
