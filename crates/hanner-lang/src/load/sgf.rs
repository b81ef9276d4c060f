//! Go positions from SGF.

use crate::error::fail;
use crate::{Error, Result};
use encoding_rs::{Encoding, UTF_8};
use hanner::rules::go::{Go, Point};
use hanner::{Number, Player, budget};
use sgf_parse::go::{self, Move, Prop};
use sgf_parse::{Color, SgfNode};
use std::collections::HashSet;

/// The parser keeps each node inside the one before, so its stack grows with them.
const MAX_NODES: usize = 100_000;

/// The encoding that the `CA` property names. In some, a letter's second byte can look like a bracket.
pub(super) fn charset(bytes: &[u8]) -> &'static Encoding {
    let start =
        bytes.windows(4).position(|word| !word[0].is_ascii_uppercase() && &word[1..] == b"CA[");
    let label = start.and_then(|start| bytes[start + 4..].split(|&byte| byte == b']').next());
    label.and_then(Encoding::for_label_no_replacement).map_or(UTF_8, Encoding::output_encoding)
}

/// The SGF in a text, without what stands before or after it.
pub(super) fn tree(text: &str) -> Option<&str> {
    let (start, _) =
        text.match_indices('(').find(|(i, _)| text[i + 1..].trim_start().starts_with(';'))?;
    let tree = &text[start..];
    Some(tree.rfind(')').map_or(tree, |end| &tree[..=end]))
}

/// The position after so many moves of the main line, or after all of them.
pub(super) fn read(tree: &str, moves: Option<usize>) -> Result<Go> {
    if tree.matches(';').count() > MAX_NODES {
        fail!("too large: an SGF file may have at most {MAX_NODES} nodes");
    }
    stacker::grow(64 << 20, || match go::parse(tree).as_deref() {
        Ok([game]) => position(game, moves),
        Ok(games) => {
            fail!("it holds {} games; save the one to study in a file of its own", games.len())
        }
        Err(error) => fail!("it is not SGF of a game of Go: {}", error.to_string().to_lowercase()),
    })
}

fn index(board: &Go, point: &go::Point) -> Result<usize> {
    let ((rows, columns), (y, x)) = (board.size(), (usize::from(point.y), usize::from(point.x)));
    if y >= rows || x >= columns {
        fail!("row {}, column {} is off the board of {rows} by {columns}", y + 1, x + 1);
    }
    Ok(y * columns + x)
}

fn indices(board: &Go, points: &HashSet<go::Point>) -> Result<Vec<usize>> {
    let mut points: Vec<_> = points.iter().collect();
    points.sort_by_key(|point| (point.y, point.x));
    points.into_iter().map(|point| index(board, point)).collect()
}

fn move_in(node: &SgfNode<Prop>) -> Option<(Player, Move)> {
    node.properties().find_map(|property| match property {
        Prop::B(step) => Some((Player::Left, *step)),
        Prop::W(step) => Some((Player::Right, *step)),
        _ => None,
    })
}

fn position(game: &SgfNode<Prop>, wanted: Option<usize>) -> Result<Go> {
    let (columns, rows) =
        if let Some(Prop::SZ(size)) = game.get_property("SZ") { *size } else { (19, 19) };
    let (mut board, mut made, mut marked) =
        (Go::empty(rows.into(), columns.into())?, 0, [None, None]);
    for node in game.main_variation() {
        budget::spend(board.points().len());
        let step = move_in(node);
        if let Some((player, _)) = step.filter(|_| wanted == Some(made)) {
            board.turn = Some(player);
            break;
        }
        node.properties().try_for_each(|property| set_up(&mut board, property))?;
        if let Some((player, step)) = step {
            made += 1;
            let point = match step {
                Move::Move(go::Point { x: 19, y: 19 }) if rows.max(columns) <= 19 => Ok(None),
                Move::Move(point) => index(&board, &point).map(Some),
                Move::Pass => Ok(None),
            };
            let replayed = point.and_then(|point| Ok(board.replay(player, point)?));
            replayed.map_err(|error| Error::new(format!("move {made}: {error}")))?;
            marked[1] = None;
        }
        // Marks on the set-up describe the problem. Those on a move last only until the next.
        if ["SQ", "MA", "TR", "TB", "TW"].iter().any(|mark| node.get_property(mark).is_some()) {
            marked[usize::from(made > 0)] = Some(node);
        }
    }
    if wanted.is_some_and(|wanted| wanted > made) {
        fail!("the main line has only {made} moves");
    }
    board.check_liberties()?;
    marked[1].or(marked[0]).into_iter().try_fold(board, assume)
}

fn set_up(board: &mut Go, property: &Prop) -> Result<()> {
    let (points, stone) = match property {
        Prop::AB(points) => (points, Some(Player::Left)),
        Prop::AW(points) => (points, Some(Player::Right)),
        Prop::AE(points) => (points, None),
        Prop::KM(komi) => return give_komi(board, &komi.to_string()),
        Prop::PL(colour) => {
            board.turn = Some(if *colour == Color::Black { Player::Left } else { Player::Right });
            return Ok(());
        }
        Prop::Invalid(_, values) if values.iter().all(|value| value.trim().is_empty()) => {
            return Ok(());
        }
        Prop::Invalid(name, values) if name == "KM" => {
            return give_komi(board, &values.concat().replace(',', "."));
        }
        Prop::Invalid(name, values)
            if "B W AB AW AE SZ PL SQ MA TR TB TW".split(' ').any(|used| used == name) =>
        {
            fail!("cannot read {}", hanner::notation::abridged(format!("{name}{values:?}")))
        }
        _ => return Ok(()),
    };
    indices(board, points)?.into_iter().for_each(|point| board.set(point, stone));
    Ok(())
}

fn give_komi(board: &mut Go, text: &str) -> Result<()> {
    let (sign, digits) = text
        .trim()
        .strip_prefix('-')
        .map_or((Player::Left, text.trim()), |digits| (Player::Right, digits));
    match digits.parse::<Number>() {
        Ok(komi) if komi <= board.points().len().min(200).into() || komi < 100.into() => {
            board.score -= &sign.sign(komi)
        }
        _ => fail!(
            "cannot tell what the komi `{}` is in points; write it as in KM[6.5]",
            text.escape_debug()
        ),
    }
    Ok(())
}

/// A kind of mark that is only on stones says that they are alive. Any other gives the area to study.
fn assume(mut board: Go, node: &SgfNode<Prop>) -> Result<Go> {
    let (mut alive, mut area, mut territory) = (Vec::new(), Vec::new(), Vec::new());
    for kind in ["SQ", "MA", "TR", "TB", "TW"] {
        let mut points = Vec::new();
        for property in
            node.properties().filter(|&property| sgf_parse::SgfProp::identifier(property) == kind)
        {
            if let Prop::SQ(own) | Prop::MA(own) | Prop::TR(own) | Prop::TB(own) | Prop::TW(own) =
                property
            {
                points.extend(indices(&board, own)?);
            }
        }
        match kind {
            "TB" | "TW" => territory.extend(points),
            _ if points.iter().all(|&point| board.points()[point] != Point::Empty) => {
                alive.extend(points)
            }
            _ => area.extend(points),
        }
    }
    let steps: [(_, fn(_, &_) -> _); 3] =
        [(alive, Go::with_alive), (territory, Go::with_territory), (area, Go::with_area)];
    for (points, step) in steps.into_iter().filter(|(points, _)| !points.is_empty()) {
        board = step(board, &points[..])?;
    }
    Ok(board)
}
