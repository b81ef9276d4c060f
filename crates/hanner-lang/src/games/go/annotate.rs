//! A review, written into its record. Every byte of the record stays, and only ASCII is added.

use super::lead::{rough_lead, rounded};
use super::read::{self, mover};
use super::review::{Review, loss_text};
use crate::Result;
use crate::error::fail;
use crate::load::file::{File, offset};
use crate::load::sgf;
use hanner::games::go::{Go, Loss, Verdict, colour};
use hanner::{Player, Style, budget};

fn comment(board: &Go, verdict: &Verdict) -> String {
    let mut text = match &verdict.gain {
        Some(gain) => format!("This move gains {gain}."),
        None => "This move's gain is not found.".into(),
    };
    if let Some(play) = &verdict.largest {
        text += &format!(
            " The largest play was {}: miai value {}, {}.",
            board.name(play.point),
            play.miai,
            play.kind.brief()
        );
    }
    if verdict.loss != Loss::Unknown {
        text += &format!(" Points lost: {}.", loss_text(&verdict.loss));
    }
    text += &format!(" Count: {}.", rough_lead(&verdict.count));
    if verdict.unfinished > 0 {
        text += " A region is not finished, and a larger play may be in it.";
    }
    text
}

/// The record with each verdict after its move's own comment, and the count as the move's value.
pub(super) fn annotated(board: &Go, review: &Review, name: &str, record: &[u8]) -> Result<Vec<u8>> {
    let (text, encoding, _) = sgf::charset(record).decode(record);
    // A file's line ends would be changed, and with them the places.
    let file = File::new(name, &text.replace('\r', " "), Vec::new());
    let Some(start) = sgf::start(file.text()).filter(|_| encoding.is_ascii_compatible()) else {
        fail!(
            "a review can be written only into SGF whose encoding keeps ASCII as it is, and {name} is none"
        )
    };
    let later = |board: &Go| board.hindsight.as_ref().map(|own| own.later.clone());
    if later(&read::read(&file, start, Some(review.first as isize - 1))?) != later(board) {
        fail!("{name} is not the game that was reviewed")
    }
    let line = sgf::main_line(&file, start)?;
    let moves = line
        .nodes
        .iter()
        .filter_map(|node| Some((node, node.iter().find(|own| mover(own).is_some())?)));
    let (mut additions, end) = (Vec::new(), |place: &str| offset(file.text(), place) + place.len());
    for (i, ((node, step), verdict)) in
        moves.skip(review.first - 1).zip(&review.verdicts).enumerate()
    {
        let mut text = format!("Hanner: {}", comment(board, verdict));
        if i == 0 {
            text += &format!("\n{}", review.assumptions());
        }
        for player in Player::BOTH.into_iter().filter(|_| i + 1 == review.verdicts.len()) {
            let (total, remark) = review.total(player);
            text +=
                &format!("\n{} lost {} ({remark}).", colour(player), total.to_words(Style::Ascii)?);
        }
        let text = text.replace(|c: char| !c.is_ascii() || "\\[]".contains(c), "?");
        let find = |name: &str| node.iter().find(|property| property.name == name);
        if find("V").is_none()
            && let Some(count) = rounded(&verdict.count.middle()).to_decimal(15)
        {
            additions.push((end(step.place), 0, format!("V[{count}]")));
        }
        additions.push(match find("C") {
            Some(own) => (end(own.place), 1, format!("\n\n{text}")),
            None => (end(step.place), 0, format!("C[{text}]")),
        });
    }
    additions.sort_by_key(|addition| addition.0);
    // A place in the text is found among the bytes by decoding them one by one.
    let (mut decoder, mut decoded) =
        (sgf::charset(record).new_decoder(), String::with_capacity(text.len() + 16));
    let (mut written, mut bytes) = (Vec::new(), record.iter());
    for (place, before, addition) in additions {
        while decoded.len() < place
            && let Some(&byte) = bytes.next()
        {
            budget::tick();
            let _ = decoder.decode_to_string(&[byte], &mut decoded, false);
            written.push(byte);
        }
        written.splice(written.len() - before..written.len() - before, addition.into_bytes());
    }
    written.extend(bytes);
    Ok(written)
}
