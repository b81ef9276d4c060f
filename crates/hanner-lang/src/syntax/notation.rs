//! The notation of games, where spaces matter.
//!
//! ```text
//! literal  = '-'? number ('/' digits)? suffix | number | suffix         with no spaces inside
//! suffix   = arrows star? | star | 'over' | 'under' | ('Tiny' | 'Miny') '(' expression ')'
//! arrows   = ('^'+ | 'v'+) | ('^' | 'v') (digits | '<' power '>' | '[' power ']')
//! power    = digits | 'on'
//! star     = '*' digits?
//! switch   = '+-' (unary ('/' unary)* | '{' items '}')
//! options  = items (bars items)+                                        the longest run splits first
//! scoring  = '<' side '|' side '>'
//! side     = '^' sum | sum (',' sum)*
//! ```

use super::lexer::Kind;
use super::parser::Parser;
use super::{Constant, Id, Node, Operator};
use crate::{Error, Result};
use hanner::{Game, Loopy, Number, Pair};
use std::ops::Range;

/// The options between two runs of bars, with the tokens that they cover.
struct Segment {
    options: Vec<Id>,
    first: usize,
}

struct Bars {
    length: usize,
    span: Range<usize>,
}

impl Parser<'_> {
    fn is_joined(&self, ahead: usize, symbol: &str) -> bool {
        self.token(ahead).joined && self.is(ahead, symbol)
    }

    fn is_joined_number(&self, ahead: usize) -> bool {
        self.token(ahead).joined && matches!(self.peek(ahead), Kind::Number(_))
    }

    fn is_tiny(&self, ahead: usize) -> bool {
        let is_named =
            |name: &str| name.eq_ignore_ascii_case("tiny") || name.eq_ignore_ascii_case("miny");
        self.name_at(ahead).is_some_and(is_named)
            && (self.is(ahead + 1, "(") || self.is_joined(ahead + 1, "{"))
    }

    /// Whether the token is a star that belongs to the value before it, and no sign of a product.
    fn is_star_suffix(&self, ahead: usize) -> bool {
        let factor_follows = match self.peek(ahead + 1) {
            Kind::Number(_) => !self.token(ahead + 1).joined,
            Kind::Name("where") => !self.starts_binding(ahead + 2),
            Kind::Name(_) => self.name_at(ahead + 1).is_some(),
            Kind::Fraction(..)
            | Kind::Text(_)
            | Kind::Symbol("(" | "[" | "{" | "^" | "v" | "~") => true,
            Kind::Symbol("<") => self.is(ahead, "*") && self.opens_scoring_game(ahead + 1),
            _ => false,
        };
        self.is_joined(ahead, "*") && !factor_follows
    }

    /// Tells `2*<1|0>` from `2*<3`, by whether a bar comes before the expression ends.
    fn opens_scoring_game(&self, opener: usize) -> bool {
        let (mut depth, mut angles) = (0, 0);
        let decide = |ahead| {
            hanner::budget::tick();
            match self.peek(ahead) {
                Kind::Symbol("(" | "[" | "{") => depth += 1,
                Kind::Symbol(")" | "]" | "}") if depth > 0 => depth -= 1,
                Kind::Symbol("<") if depth == 0 => angles += 1,
                Kind::Symbol(">") if depth == 0 => angles -= 1,
                Kind::Symbol("|") if depth == 0 && angles == 1 => return Some(true),
                Kind::Name(_) if depth == 0 && self.name_at(ahead).is_none() => return Some(false),
                Kind::Symbol(")" | "]" | "}" | ";") | Kind::End => return Some(false),
                _ => {}
            }
            None
        };
        (opener..).find_map(decide).unwrap_or(false)
    }

    pub(super) fn angles(&mut self) -> Result<Id> {
        let opener = self.next;
        self.next += 1;
        let left = self.scoring_side()?;
        self.close(opener, "|")?;
        let right = self.scoring_side()?;
        self.close(opener, ">")?;
        Ok(self.add(opener, Node::Angles(Box::new(Pair::new(left, right)))))
    }

    fn scoring_side(&mut self) -> Result<(Vec<Id>, Option<Id>)> {
        // Papers write the atom `^3` as an empty set with an exponent.
        if self.eat("∅") | self.eat("^") {
            let (opener, is_grouped) = (self.next, self.eat("{"));
            let score = match self.peek(0).clone() {
                Kind::Exponent { digits, is_sum: false } => {
                    self.next += 1;
                    let score = self.located(opener, digits.parse::<Number>())?;
                    self.add(opener, Node::Constant(Constant::Number(score)))
                }
                _ => self.sum()?,
            };
            if is_grouped {
                self.close(opener, "}")?;
            }
            return Ok((Vec::new(), Some(score)));
        }
        let mut options = Vec::new();
        while !self.is(0, "|") && !self.is(0, ">") && (options.is_empty() || self.eat(",")) {
            options.push(self.sum()?);
        }
        Ok((options, None))
    }

    fn is_suffix(&self, ahead: usize) -> bool {
        self.is_star_suffix(ahead)
            || self.token(ahead).joined
                && (["^", "v", "over", "under"].iter().any(|word| self.is(ahead, word))
                    || self.is_tiny(ahead))
    }

    /// How many tokens, from `ahead` on, make the number of a literal.
    fn number_length(&self, ahead: usize) -> usize {
        match (self.peek(ahead), self.peek(ahead + 1)) {
            (Kind::Number(_), Kind::Fraction(..)) if self.token(ahead + 1).joined => 2,
            (Kind::Number(_), _)
                if self.is_joined(ahead + 1, "/")
                    && self.is_joined_number(ahead + 2)
                    && self.is_suffix(ahead + 3) =>
            {
                3
            }
            (Kind::Number(_) | Kind::Fraction(..), _) => 1,
            _ => 0,
        }
    }

    /// Whether a minus here belongs to a number alone, as in `-1^`.
    pub(super) fn is_negative_literal(&self) -> bool {
        let length = self.number_length(1);
        self.is(0, "-") && self.token(1).joined && length > 0 && self.is_suffix(1 + length)
    }

    fn located<T>(&self, first: usize, result: hanner::Result<T>) -> Result<T> {
        result.map_err(|error| self.error(self.span_from(first), error.to_string()))
    }

    fn number(&mut self) -> Result<Number> {
        let (first, length) = (self.next, self.number_length(0));
        if self.is_joined(1, ",")
            && self.is_joined_number(2)
            && matches!(self.peek(2), Kind::Number(digits) if matches!(digits.as_bytes(), [b'0', b'0'..=b'9', b'0'..=b'9']))
        {
            self.next += 3;
            return Err(self.ambiguous(
                self.span_from(first),
                "one number or two",
                "write a thousand as `1000` or `1_000`",
            ));
        }
        let value = |ahead| match self.peek(ahead) {
            Kind::Number(digits) => digits.replace('_', "").parse::<Number>(),
            Kind::Fraction(numerator, denominator) => {
                numerator.parse::<Number>()?.divide(&denominator.parse()?)
            }
            _ => Ok(Number::ZERO),
        };
        let number = match length {
            0 => Ok(Number::ZERO),
            1 => value(0),
            2 => value(0).and_then(|whole| Ok(whole + value(1)?)),
            _ => value(0).and_then(|numerator| numerator.divide(&value(2)?)),
        };
        self.next += length;
        self.located(first, number)
    }

    pub(super) fn literal(&mut self) -> Result<Option<Id>> {
        let first = self.next;
        if self.is_tiny(0) && self.is(1, "{") {
            return self.tiny().map(Some);
        }
        let negative = self.is_negative_literal() && self.eat("-");
        let has_number = self.number_length(0) > 0;
        if !has_number && !matches!(self.peek(0), Kind::Symbol("^" | "v" | "*")) {
            return Ok(None);
        }
        let number = if negative { -self.number()? } else { self.number()? };
        if has_number && !self.is_suffix(0) {
            return Ok(Some(self.add(first, Node::Constant(Constant::Number(number)))));
        }
        let mut game = Loopy::from(self.located(first, Game::number(&number))?);
        if self.is(0, "over") || self.is(0, "under") {
            game = if self.is(0, "over") { game + Loopy::over() } else { game - Loopy::over() };
            self.next += 1;
            return Ok(Some(self.add(first, Node::Constant(game.into()))));
        }
        if self.is_tiny(0) {
            let (base, tiny) = (self.add(first, Node::Constant(game.into())), self.tiny()?);
            return Ok(Some(self.add(first, Node::Binary(Operator::Add, base, tiny))));
        }
        let has_arrows = !self.is(0, "*");
        let has_digits = has_number && self.is_joined_number(1);
        if has_digits {
            self.refuse_lookalike(first, &number)?;
        } else if has_number
            && self.is(0, "^")
            && self.is_joined(1, "-")
            && self.is_joined_number(2)
        {
            self.next += 3;
            let hint = "write `2**-1` for a power, or `2^ - 1` for the game";
            return Err(self.ambiguous(self.span_from(first), "a game or a power", hint));
        }
        if has_arrows {
            game = game + self.arrows()?;
        } else if has_number {
            self.refuse_ambiguous_star(first)?;
        }
        if !has_arrows || self.is_star_suffix(0) {
            self.next += 1;
            game = game + Game::nimber(self.count()?.unwrap_or(1)).into();
        }
        if has_digits {
            self.lookalike = Some(first..self.next);
        }
        Ok(Some(self.add(first, Node::Constant(game.into()))))
    }

    /// Nobody writes a game as `5*0` or `0^3`, so they must be meant as something else.
    fn refuse_lookalike(&mut self, first: usize, number: &Number) -> Result<()> {
        let hint = if *self.peek(1) == Kind::Number("0") {
            "write `5 * 0` for a product, or `5**0` for a power"
        } else if number.is_zero() && self.is(0, "^") {
            "write `^3` for three ups, or `{0|{0|{0|G}}}` for what the books call `{0^3|G}`"
        } else {
            return Ok(());
        };
        self.next += 2;
        Err(self.ambiguous(self.span_from(first), "a game or arithmetic", hint))
    }

    /// In `60*60*24` or `x * 2^3`, the factor that was just read would be a game.
    pub(super) fn refuse_lookalike_factor(&self) -> Result<()> {
        match &self.lookalike {
            Some(tokens) if tokens.end == self.next => Err(self.ambiguous(
                self.span_from(tokens.start),
                "a game or part of the product",
                "write `2 * 3` for a product, `2**3` for a power, or `(2*3)` for the game",
            )),
            _ => Ok(()),
        }
    }

    fn ambiguous(&self, span: Range<usize>, readings: &str, hint: &str) -> Error {
        let text = hanner::notation::abridged(self.code.source.text[span.clone()].into());
        self.error(span, format!("`{text}` is ambiguous here: it could be {readings}"))
            .with_hint(hint.to_owned())
    }

    fn tiny(&mut self) -> Result<Id> {
        let first = self.next;
        let function = self.variable()?;
        let opener = self.next;
        let call = if self.eat("{") {
            let arguments = vec![self.expression()?];
            self.close(opener, "}")?;
            Node::Call { function, arguments, keywords: Box::default() }
        } else {
            self.call(function, Vec::new())?
        };
        Ok(self.add(first, call))
    }

    fn refuse_ambiguous_star(&mut self, first: usize) -> Result<()> {
        let is_signed = self.is(1, "-") || self.is(1, "+-");
        if !is_signed || !self.token(1).joined && !self.token(2).joined {
            return Ok(());
        }
        self.next += 2;
        let message = "this is ambiguous: `*` could be a product or the game star";
        let hint = "write `2 * -1` for the product, or `(2*) - 1` for the game";
        Err(self.error(self.span_from(first), message).with_hint(hint.to_owned()))
    }

    /// The digits that follow an arrow or a star.
    fn count(&mut self) -> Result<Option<u64>> {
        let &Kind::Number(digits) = self.peek(0) else { return Ok(None) };
        self.token(0).joined.then(|| self.whole_number(digits)).transpose()
    }

    fn whole_number(&mut self, digits: &str) -> Result<u64> {
        self.next += 1;
        digits.replace('_', "").parse().map_err(|_| {
            let hint = "`2*3` and `2^3` are game values; write `2 * 3` for a product and `2**3` for a power";
            let message = "the count after a star or an arrow must be a whole number below 2^64";
            self.error(self.span_from(self.next - 1), message).with_hint(hint.to_owned())
        })
    }

    fn arrows(&mut self) -> Result<Loopy> {
        let first = self.next;
        let arrow = if self.is(0, "^") { "^" } else { "v" };
        self.next += 1;
        let ups = match self.peek(0).clone() {
            Kind::Exponent { digits, is_sum } if digits == "on" => {
                self.next += 1;
                if is_sum { Loopy::upon() } else { Loopy::up_to_the_on() }
            }
            Kind::Exponent { digits, is_sum } => match self.whole_number(&digits)? {
                n if is_sum => Game::up_sum(n).into(),
                n => self.located(first, Game::up_power(n))?.into(),
            },
            _ => {
                while self.is_joined(0, arrow) {
                    self.next += 1;
                }
                let arrows = (self.next - first) as u64;
                let count = if arrows == 1 { self.count()?.unwrap_or(1) } else { arrows };
                Game::up().times(&count.into())?.into()
            }
        };
        Ok(if arrow == "^" { ups } else { -ups })
    }

    pub(super) fn switch(&mut self) -> Result<Id> {
        let first = self.next;
        self.next += 1;
        // `+-{3|1}.mean` reads like `-{3|1}.mean`: the call comes first.
        let mut operand = if self.is(0, "{") {
            let braces = self.braces(true)?;
            self.postfix(first + 1, braces)?
        } else {
            self.unary()?
        };
        while self.eat("/") {
            let divisor = self.unary()?;
            operand = self.add(first + 1, Node::Binary(Operator::Divide, operand, divisor));
        }
        Ok(self.add(first, Node::Switch(operand)))
    }

    /// `{a,b|c}`. After `+-`, braces with no bar hold a list.
    pub(super) fn braces(&mut self, may_be_list: bool) -> Result<Id> {
        let opener = self.next;
        self.next += 1;
        let (mut segments, mut runs) = (vec![self.segment()?], Vec::new());
        while self.is(0, "|") {
            let first = self.next;
            self.next += 1;
            while self.is_joined(0, "|") {
                self.next += 1;
            }
            runs.push(Bars { length: self.next - first, span: self.span_from(first) });
            segments.push(self.segment()?);
        }
        self.close(opener, "}")?;
        if runs.is_empty() && may_be_list {
            return Ok(self.add(opener, Node::List(segments.remove(0).options)));
        }
        if runs.is_empty() {
            let error = self.error(
                self.span_from(opener),
                "a game needs a bar between Left's options and Right's",
            );
            return Err(error.with_hint("a list is written `[1, 2]`".to_owned()));
        }
        segments[0].first = opener;
        Ok(self.split(&mut segments, &runs)?[0])
    }

    fn segment(&mut self) -> Result<Segment> {
        let mut segment = Segment { options: Vec::new(), first: self.next };
        while !matches!(self.peek(0), Kind::Symbol("|" | "}") | Kind::End) {
            segment.options.push(self.expression()?);
            if !self.eat(",") {
                break;
            }
        }
        Ok(segment)
    }

    /// The options that these segments make: their own if there is one, else a single game.
    fn split(&mut self, segments: &mut [Segment], runs: &[Bars]) -> Result<Vec<Id>> {
        let Some(length) = runs.iter().map(|run| run.length).max() else {
            return Ok(std::mem::take(&mut segments[0].options));
        };
        let mut longest = (0..runs.len()).filter(|&i| runs[i].length == length);
        let at = longest.next().expect("one run is longest");
        if let Some(tie) = longest.next() {
            let error = self.error(
                runs[tie].span.clone(),
                "two runs of bars are equally long, so this is ambiguous",
            );
            return Err(
                error.with_hint("make one longer, as in `{3|2||1}`, or nest braces".to_owned())
            );
        }
        let first = segments[0].first;
        let (left, right) = segments.split_at_mut(at + 1);
        let left = self.nested(|parser| parser.split(left, &runs[..at]))?;
        let right = self.nested(|parser| parser.split(right, &runs[at + 1..]))?;
        Ok(vec![self.add(first, Node::Braces(Pair::new(left, right)))])
    }
}
