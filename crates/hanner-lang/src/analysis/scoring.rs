//! The report on a scoring game.

use crate::value::{List, Report};
use crate::{Result, Value, play};
use hanner::Player;
use hanner::scoring::Class;

/// What there is to say about any scoring game.
pub(crate) fn add_scores(report: &mut Report, game: &Value) -> Result<()> {
    report.fact("left_score", "Left score", game.score(Player::Left)?);
    report.fact("right_score", "Right score", game.score(Player::Right)?);
    match game.to_thermograph() {
        Ok(walls) => {
            report.fact("mean", "Mean", walls.mean().clone());
            report.fact("temperature", "Temperature", walls.temperature().clone());
            report.thermograph(walls);
        }
        Err(reason) => report.remark("temperature", "Temperature", "none", &reason.to_string()),
    }
    Ok(())
}

pub(super) fn report(sum: &Value, parts: &[Value]) -> Result<Report> {
    let mut report = Report::default();
    if let Some(board) = sum.board() {
        report.text(board);
    }
    add_scores(&mut report, sum)?;
    let form = sum.to_form()?;
    for (class, key, label) in [
        (Class::Guaranteed, "guaranteed_form", "Guaranteed form"),
        (Class::Milnor, "milnor_form", "Milnor form"),
        (Class::WellTempered, "well_tempered_form", "Well-tempered form"),
    ] {
        report.fact(
            key,
            label,
            class.canonical(form).map_or("not in the class".into(), Value::from),
        );
    }
    if parts.len() > 1 {
        let row = |(i, part): (usize, &Value)| {
            let walls = part.scoring_thermograph().ok();
            let heat = [walls.map(|w| w.mean()), walls.map(|w| w.temperature())]
                .map(|x| x.map_or("none".into(), |x| x.clone().into()));
            let scores = [part.score(Player::Left)?.into(), part.score(Player::Right)?.into()];
            Ok([(i + 1).into(), part.clone()].into_iter().chain(scores).chain(heat).collect())
        };
        let header = ["part", "game", "left score", "right score", "mean", "temperature"];
        report.table("parts", &header, parts.iter().enumerate().map(row).collect::<Result<_>>()?);
    }
    let mut moves = Vec::new();
    for player in Player::BOTH {
        moves.extend(
            play::best_moves(sum, player, usize::MAX)?
                .into_iter()
                .map(|step| List::from_iter([player.to_string().into(), step.to])),
        );
    }
    report.table("best_moves", &["player", "best move to"], moves);
    Ok(report)
}
