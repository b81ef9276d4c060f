//! Game trees as text, with shared subgames named when the text would be long.

use super::names::name;
use super::{Style, loopy};
use crate::loopy::Side;
use crate::scoring::Form;
use crate::{Game, Loopy, Pair, Player, budget};
use rustc_hash::FxHashMap;
use std::fmt::Write;

/// A longer text is written with its repeated subgames named.
const MAX_CHARACTERS: usize = 10_000;
/// In such a text, a subgame this tall gets a name too, so that no line nests deeply.
const MAX_HEIGHT: usize = 100;
/// A cycle that needs more braces than this beyond its own size, or nests deeper, is written as a list.
const MAX_WAYS: usize = 1000;
const MAX_WAY: usize = 2000;
/// Longer runs of bars are hard to count.
const MAX_BARS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Tree {
    Game(Game),
    /// It is no short game.
    Loopy(Side),
    Scoring(Form),
}

impl From<Side> for Tree {
    fn from(side: Side) -> Tree {
        side.as_short().map_or(Tree::Loopy(side), Tree::Game)
    }
}

enum Shape {
    Leaf(String),
    /// `+-` and Left's options.
    Switch(Vec<Tree>),
    Braces(Pair<Vec<Tree>>),
    /// A scoring game. A side with no options has the text of its atom.
    Angles(Pair<Vec<Tree>>, Pair<Option<String>>),
}

impl Tree {
    fn shape(self, style: Style, has_words: bool) -> Shape {
        let game = match self {
            Tree::Game(game) => game,
            Tree::Loopy(side) if has_words && let Some(name) = loopy::name(side, style) => {
                return Shape::Leaf(name);
            }
            Tree::Loopy(side) => {
                let options = Pair::from_fn(|p| side.live_moves(p).map(Tree::from).collect());
                let is_balanced =
                    |borders: Pair<_>| borders[Player::Left] == borders[Player::Right];
                let is_switch = style != Style::Plain
                    && side.borders().is_some_and(is_balanced)
                    && !side.is_on_cycle()
                    && Loopy::of(side) == -Loopy::of(side);
                let Pair([left, _]) = &options;
                return if is_switch {
                    Shape::Switch(Vec::clone(left))
                } else {
                    Shape::Braces(options)
                };
            }
            Tree::Scoring(form) if let Some(score) = form.as_number() => {
                return Shape::Leaf(style.number(score));
            }
            Tree::Scoring(form) => {
                let options = |p| {
                    form.side(p).options().iter().map(|&option| Tree::Scoring(option)).collect()
                };
                let atom = |p| form.atom(p).map(|score| style.atom(&score));
                return Shape::Angles(Pair::from_fn(options), Pair::from_fn(atom));
            }
        };
        if let Some(name) = name(game, style) {
            return Shape::Leaf(name);
        }
        let options = |p| game.options(p).iter().map(|&option| Tree::Game(option)).collect();
        let balanced = game.stop(Player::Left) == -game.stop(Player::Right);
        if style != Style::Plain && balanced && game == -game {
            return Shape::Switch(options(Player::Left));
        }
        Shape::Braces(Pair::from_fn(options))
    }
}

impl Shape {
    fn children(&self) -> impl Iterator<Item = Tree> {
        let lists: [&[Tree]; 2] = match self {
            Shape::Leaf(_) => [&[], &[]],
            Shape::Switch(options) => [options, &[]],
            Shape::Braces(options) | Shape::Angles(options, _) => {
                [&options[Player::Left], &options[Player::Right]]
            }
        };
        lists.into_iter().flatten().copied()
    }
}

/// The text of a subgame.
struct Piece {
    text: String,
    /// The longest run of bars, if the text still needs its braces. Otherwise 0.
    bars: usize,
    height: usize,
}

impl Piece {
    fn leaf(text: String) -> Piece {
        Piece { text, bars: 0, height: 0 }
    }
}

/// Writes the games within one result. Assignments for named subgames collect here, and
/// [`finish`](Self::finish) puts them in front.
pub struct Printer {
    style: Style,
    assignments: String,
    names: FxHashMap<Tree, String>,
    /// How often each subgame occurs in the game that is being written with names.
    uses: FxHashMap<Tree, usize>,
    /// How many more subgames a text without names may hold.
    allowance: usize,
    /// Whether `on`, `pass` and the like may be written. A script may have its own meanings for them.
    has_words: bool,
    /// The positions of one cycle that are being written, each with its label once something leads back to it.
    path: Vec<(Side, Option<String>)>,
    labels: usize,
}

impl Printer {
    /// A printer with no names yet.
    pub fn new(style: Style) -> Printer {
        let (names, uses) = Default::default();
        let (assignments, path) = Default::default();
        Printer { style, assignments, names, uses, allowance: 0, has_words: true, path, labels: 0 }
    }

    /// The same, writing loopy games with labels alone, so that no variable can change how they read.
    pub fn without_words(self) -> Printer {
        Printer { has_words: false, ..self }
    }

    /// The style in use.
    pub fn style(&self) -> Style {
        self.style
    }

    /// The text of `game`, which may use names.
    pub fn game(&mut self, game: Game) -> String {
        self.tree(Tree::Game(game))
    }

    /// The text of a loopy game, which may use names.
    pub fn loopy(&mut self, game: Loopy) -> String {
        let [onside, offside] = game.0.0;
        if onside == offside {
            return self.tree(onside.into());
        }
        if self.has_words && self.style != Style::Plain && game == Loopy::dud() {
            return self.style.word("dud");
        }
        let and = self.style.choose(" & ", " & ", " \\;\\&\\; ");
        self.tree(onside.into()) + and + &self.tree(offside.into())
    }

    /// The text of a scoring game, which may use names.
    pub fn form(&mut self, form: Form) -> String {
        self.tree(Tree::Scoring(form))
    }

    /// `text`, after the assignments that it needs.
    pub fn finish(self, mut text: String) -> String {
        text.insert_str(0, &self.assignments);
        text
    }

    fn tree(&mut self, tree: Tree) -> String {
        (self.allowance, self.labels) = (MAX_CHARACTERS, 0);
        let short = self.piece(tree).map(|piece| self.braced(piece));
        short.filter(|text| text.chars().count() <= MAX_CHARACTERS).unwrap_or_else(|| {
            (self.allowance, self.labels) = (usize::MAX, 0);
            self.count_uses(tree);
            let piece = self.piece(tree).expect("the allowance is endless");
            self.uses = FxHashMap::default();
            self.braced(piece)
        })
    }

    fn count_uses(&mut self, tree: Tree) {
        let uses = self.uses.entry(tree).or_default();
        *uses += 1;
        if *uses == 1 {
            tree.shape(self.style, self.has_words)
                .children()
                .for_each(|child| budget::deeper(|| self.count_uses(child)));
        }
    }

    fn piece(&mut self, tree: Tree) -> Option<Piece> {
        self.allowance = self.allowance.checked_sub(1)?;
        let uses = self.uses.get(&tree).copied();
        if let Some(name) = uses.and(self.names.get(&tree)) {
            return Some(Piece::leaf(name.clone()));
        }
        let labels = self.labels;
        let piece = match (tree, tree.shape(self.style, self.has_words)) {
            (_, Shape::Leaf(text)) => return Some(Piece::leaf(text)),
            (Tree::Loopy(side), _) if side.is_on_cycle() => self.cycle(side)?,
            (_, Shape::Switch(options)) => self.switch(&options)?,
            (_, Shape::Braces(options)) => {
                let [left, right] = &options.0;
                let pieces = Pair::new(self.pieces(left)?, self.pieces(right)?);
                self.sides(pieces)?
            }
            (_, Shape::Angles(options, atoms)) => self.angles(&options, atoms)?,
        };
        if uses.is_none_or(|uses| uses == 1 && piece.height < MAX_HEIGHT) {
            return Some(piece);
        }
        let n = self.names.len() + 1;
        let name = if self.style == Style::Latex { format!("g_{{{n}}}") } else { format!("g_{n}") };
        let text = self.braced(piece);
        write!(self.assignments, "{name} = {text}; ").expect("a string takes any text");
        self.names.insert(tree, name.clone());
        self.labels = labels;
        Some(Piece::leaf(name))
    }

    fn pieces(&mut self, trees: &[Tree]) -> Option<Vec<Piece>> {
        trees.iter().map(|&tree| budget::deeper(|| self.piece(tree))).collect()
    }

    fn switch(&mut self, options: &[Tree]) -> Option<Piece> {
        let pieces = self.pieces(options)?;
        let height = 1 + pieces.iter().map(|piece| piece.height).max()?;
        let stands_alone = match options {
            [Tree::Game(x)] if x.is_number() => true,
            [Tree::Loopy(side)] if Loopy::of(*side) == Loopy::on() => self.has_words,
            _ => pieces[0].bars > 0,
        };
        let list = self.list(pieces);
        let operand = match options.len() {
            1 if stands_alone => list,
            1 => format!("({list})"),
            _ => self.braced(Piece { text: list, bars: 1, height }),
        };
        Some(Piece {
            text: self.style.choose("+-", "±", "\\pm ").to_owned() + &operand,
            bars: 0,
            height,
        })
    }

    /// A position on a cycle. Its text has one for each way round, so those may be too many.
    fn cycle(&mut self, side: Side) -> Option<Piece> {
        let size = side.part().expect("it is on a cycle").size();
        let (outer, mut room) = (std::mem::take(&mut self.path), MAX_WAYS + size);
        let piece = self.way_round(side, &mut room);
        self.path = outer;
        piece.or_else(|| (room == 0).then(|| Piece::leaf(loopy::listing(side, self.style))))
    }

    fn way_round(&mut self, side: Side, room: &mut usize) -> Option<Piece> {
        budget::spend(self.path.len());
        if let Some(place) = self.path.iter().position(|own| own.0 == side) {
            if self.has_words && place + 1 == self.path.len() {
                return Some(Piece::leaf(self.style.word("pass")));
            }
            let label = self.path[place].1.get_or_insert_with(|| {
                self.labels += 1;
                loopy::label(self.labels - 1, self.style)
            });
            return Some(Piece::leaf(label.clone()));
        }
        *room = if self.path.len() < MAX_WAY { room.checked_sub(1)? } else { 0 };
        (*room > 0).then(|| self.path.push((side, None)))?;
        let mut piece = |option: Side| {
            let stays = option.shares_component(side);
            budget::deeper(|| {
                if stays { self.way_round(option, room) } else { self.piece(option.into()) }
            })
        };
        let mut pieces = |p| side.live_moves(p).map(&mut piece).collect::<Option<_>>();
        let pieces = Pair::new(pieces(Player::Left)?, pieces(Player::Right)?);
        let piece = self.sides(pieces)?;
        let Some((_, Some(label))) = self.path.pop() else { return Some(piece) };
        Some(Piece { height: piece.height, ..Piece::leaf(label + &self.braced(piece)) })
    }

    fn sides(&self, pieces: Pair<Vec<Piece>>) -> Option<Piece> {
        let height = 1 + pieces.iter().flatten().map(|piece| piece.height).max()?;
        let max_bars =
            if matches!(self.style, Style::Ascii | Style::Unicode) { MAX_BARS } else { 1 };
        let mut bars = 1;
        let sides = pieces.map(|mut side| match side.as_slice() {
            [only] if only.bars < max_bars => {
                bars = bars.max(only.bars + 1);
                side.remove(0).text
            }
            _ => self.list(side),
        });
        let run = self.style.choose("|", "|", " \\mid ").repeat(bars);
        Some(Piece { text: sides.0.join(&run), bars, height })
    }

    fn angles(
        &mut self,
        options: &Pair<Vec<Tree>>,
        mut atoms: Pair<Option<String>>,
    ) -> Option<Piece> {
        let mut height = 1;
        let Pair([left, right]) = Pair::from_fn(|p| {
            let pieces = self.pieces(&options[p])?;
            height = pieces.iter().map(|piece| piece.height + 1).fold(height, usize::max);
            Some(atoms[p].take().unwrap_or_else(|| self.list(pieces)))
        });
        let (open, bar, close) = self.style.choose(
            ("<", "|", ">"),
            ("⟨", "|", "⟩"),
            ("\\langle ", " \\mid ", " \\rangle"),
        );
        Some(Piece { text: format!("{open}{}{bar}{}{close}", left?, right?), bars: 0, height })
    }

    fn list(&self, pieces: Vec<Piece>) -> String {
        let texts: Vec<String> = pieces.into_iter().map(|piece| self.braced(piece)).collect();
        texts.join(self.style.choose(",", ",", ", "))
    }

    fn braced(&self, piece: Piece) -> String {
        let (open, close) = self.style.choose(("{", "}"), ("{", "}"), ("\\{", "\\}"));
        if piece.bars == 0 { piece.text } else { format!("{open}{}{close}", piece.text) }
    }
}
