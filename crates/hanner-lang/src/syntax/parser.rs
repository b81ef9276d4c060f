//! Statements and expressions. Game literals are in [`notation`](super::notation), and functions and
//! local names in [`bindings`](super::bindings).
//!
//! ```text
//! line        = statement (';' statement)*
//! statement   = 'assert' expression (',' expression)? | 'import' text
//!             | name ('(' parameters ')')? '=' expression | expression
//! expression  = choice ('where' pattern '=' choice (',' pattern '=' choice)*)?
//! choice      = 'lambda' parameters ':' expression | or ('if' or 'else' choice)?
//! or          = and ('or' and)*            and = not ('and' not)*            not = 'not' not | comparison
//! comparison  = sides (('==' | '!=' | '<' | '<=' | '>' | '>=' | 'in' | 'not in') sides)*
//! sides       = sum ('&' sum)?
//! sum         = term (('+' | '-') term | switch)*
//! term        = unary (('*' | '/' | '//' | '%') unary)*
//! unary       = ('-' | '+' | '~') unary | switch | postfix ('**' unary)?
//! postfix     = atom ('(' arguments ')' | '[' index ']' | '.' name ('(' arguments ')')?)*
//! atom        = literal | name | text | '(' items ')' | '[' items ']' | name? '{' options '}' | scoring
//! items       = expression clause+ | expression (',' expression)*
//! clause      = 'for' pattern 'in' or | 'let' pattern '=' or | 'if' or
//! ```

use super::lexer::{Kind, Lexer, Token};
use super::{Clause, Code, Comprehension, Constant, Id, Node, Operator, Relation, Statement};
use crate::source::Source;
use crate::{Error, Result};
use hanner::budget;
use hanner::notation::unescape_first;
use std::ops::Range;
use std::sync::Arc;

/// Printed values nest at most 5,000 deep.
const MAX_NESTING: usize = 20_000;

pub(super) const KEYWORDS: &[&str] =
    &["and", "assert", "else", "for", "if", "in", "let", "not", "or"];

pub(crate) fn parse(source: Arc<Source>) -> Result<Code> {
    let end = source.text.trim_end().len();
    let mut tokens: Vec<Token> = Lexer::new(&source.text).inspect(|_| budget::tick()).collect();
    tokens.push(Token { kind: Kind::End, span: end..end, joined: false });
    let code = Code { source: source.clone(), ..Code::default() };
    let (within, labels) = (Within::Other, Vec::new());
    let mut parser = Parser { tokens, next: 0, nesting: 0, lookalike: None, within, labels, code };
    loop {
        while parser.eat(";") {}
        if *parser.peek(0) == Kind::End {
            return Ok(parser.code);
        }
        let statement = parser.statement()?;
        parser.code.statements.push(statement);
        if !parser.is(0, ";") && *parser.peek(0) != Kind::End {
            return Err(parser.unexpected("the end of the statement"));
        }
    }
}

pub(super) struct Parser<'a> {
    pub(super) tokens: Vec<Token<'a>>,
    pub(super) next: usize,
    nesting: usize,
    /// The tokens of the last game that looks like arithmetic, as `2*3` and `2^3` do.
    pub(super) lookalike: Option<Range<usize>>,
    pub(super) within: Within,
    /// Those of the open braces, each with the nodes that use it.
    pub(super) labels: Vec<(&'a str, Vec<Id>)>,
    pub(super) code: Code,
}

/// The innermost brackets, where a comma or a colon may mean something of its own.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Within {
    /// An argument that starts at this token.
    Call(usize),
    Index,
    Other,
}

impl<'a> Parser<'a> {
    pub(super) fn token(&self, ahead: usize) -> &Token<'a> {
        &self.tokens[(self.next + ahead).min(self.tokens.len() - 1)]
    }

    pub(super) fn peek(&self, ahead: usize) -> &Kind<'a> {
        &self.token(ahead).kind
    }

    /// Whether that token is the symbol or keyword `word`.
    pub(super) fn is(&self, ahead: usize, word: &str) -> bool {
        matches!(self.peek(ahead), Kind::Symbol(text) | Kind::Name(text) if *text == word)
    }

    pub(super) fn eat(&mut self, word: &str) -> bool {
        let found = self.is(0, word);
        self.next += usize::from(found);
        found
    }

    pub(super) fn name_at(&self, ahead: usize) -> Option<&'a str> {
        match self.peek(ahead) {
            Kind::Name(name) if !KEYWORDS.contains(name) => Some(name),
            _ => None,
        }
    }

    /// From the token `first` to the last one read.
    pub(super) fn span_from(&self, first: usize) -> Range<usize> {
        self.tokens[first].span.start..self.tokens[self.next.max(first + 1) - 1].span.end
    }

    pub(super) fn error(&self, span: Range<usize>, message: impl Into<String>) -> Error {
        Error::new(message).at(&self.code.source, span)
    }

    pub(super) fn unexpected(&self, wanted: &str) -> Error {
        let Token { kind, span, .. } = self.token(0);
        let found: String = self.code.source.text[span.clone()].chars().take(40).collect();
        let message = match kind {
            Kind::End => format!("expected {wanted}, but the line ends"),
            Kind::OpenText => "this text has no closing quote".into(),
            Kind::Unknown if found.starts_with('\\') => {
                format!("`{found}` is not part of the notation")
            }
            Kind::Unknown => format!("`{}` is not part of the notation", found.escape_debug()),
            _ => format!("expected {wanted}, found `{found}`"),
        };
        let hint = match kind {
            Kind::Symbol("=")
                if self.code.nodes.last().is_some_and(|node| matches!(node, Node::Constant(_))) =>
            {
                "a value such as `v` or `v3` cannot be a name; to compare, write `==`"
            }
            Kind::Name("where") => "`where` follows a whole expression; put that one in brackets",
            Kind::Symbol("=") => "to compare, write `==`",
            Kind::Symbol("^") => "`^` is up; a power is written `**`",
            Kind::Symbol("|") => "a bar belongs inside braces, as in `{1|0}`",
            Kind::Symbol("&") => {
                "`&` joins the two sides of a loopy game; for truth values write `and`"
            }
            Kind::Symbol("v") => "`v`, `vv` and `v3` are values, not names",
            _ => return self.error(span.clone(), message),
        };
        self.error(span.clone(), message).with_hint(hint.to_owned())
    }

    pub(super) fn expect(&mut self, word: &str) -> Result<()> {
        if self.eat(word) { Ok(()) } else { Err(self.unexpected(&format!("`{word}`"))) }
    }

    /// Reads the bracket that closes the token `opener`.
    pub(super) fn close(&mut self, opener: usize, closer: &str) -> Result<()> {
        if *self.peek(0) != Kind::End {
            return self.expect(closer);
        }
        let span = self.tokens[opener].span.clone();
        Err(self.error(span, format!("this bracket is never closed: a `{closer}` is missing")))
    }

    pub(super) fn add(&mut self, first: usize, node: Node) -> Id {
        self.code.nodes.push(node);
        self.code.spans.push(self.span_from(first));
        self.code.nodes.len() - 1
    }

    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting == MAX_NESTING {
            let message =
                format!("this is nested more than {MAX_NESTING} deep, which is the limit");
            return Err(self.error(self.token(0).span.clone(), message));
        }
        self.nesting += 1;
        let result = budget::deeper(|| read(self));
        self.nesting -= 1;
        result
    }

    pub(super) fn name(&mut self) -> Result<String> {
        let name = self.name_at(0).ok_or_else(|| self.unexpected("a name"))?;
        self.next += 1;
        // LaTeX writes g_12 as `g_{12}`, and left_stop as `left\_stop`.
        let letters = std::iter::successors(unescape_first(name), |(_, rest)| unescape_first(rest));
        Ok(letters.map(|(c, _)| c).filter(|c| !"{}\\".contains(*c)).collect())
    }

    pub(super) fn is_assignment(&self, ahead: usize) -> bool {
        self.is(ahead, "=") || self.is(ahead, ":=")
    }

    fn statement(&mut self) -> Result<Statement> {
        if self.eat("assert") {
            let claim = self.expression()?;
            let message = self.eat(",").then(|| self.expression()).transpose()?;
            return Ok(Statement::Assert { claim, message });
        }
        if self.name_at(0).is_some() && self.is_assignment(1) {
            let name = self.name()?;
            self.next += 1;
            return Ok(Statement::Assign { name, value: self.expression()? });
        }
        if self.is(0, "import") && matches!(self.peek(1), Kind::Text(_)) {
            self.next += 1;
            return self.atom().map(Statement::Import);
        }
        if self.starts_definition() {
            return self.definition();
        }
        self.expression().map(Statement::Expression)
    }

    pub(super) fn expression(&mut self) -> Result<Id> {
        let first = self.next;
        let body = self.choice()?;
        if self.is(0, "where") { self.local_names(first, body) } else { Ok(body) }
    }

    pub(super) fn inside<T>(&mut self, within: Within, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.within, within);
        let result = read(self);
        self.within = outer;
        result
    }

    pub(super) fn choice(&mut self) -> Result<Id> {
        if self.starts_lambda() {
            return self.nested(Self::lambda);
        }
        let first = self.next;
        let then = self.or()?;
        if !self.eat("if") {
            return Ok(then);
        }
        let condition = self.or()?;
        self.expect("else")?;
        let otherwise = self.nested(Self::choice)?;
        Ok(self.add(first, Node::Conditional { condition, then, otherwise }))
    }

    fn or(&mut self) -> Result<Id> {
        self.logic("or", |parser| parser.logic("and", Self::not))
    }

    fn logic(&mut self, word: &str, operand: fn(&mut Self) -> Result<Id>) -> Result<Id> {
        let start = self.next;
        let mut first = operand(self)?;
        while self.eat(word) {
            let second = operand(self)?;
            first = self.add(start, Node::Logic { decisive: word == "or", first, second });
        }
        Ok(first)
    }

    fn not(&mut self) -> Result<Id> {
        let first = self.next;
        if !self.eat("not") {
            return self.comparison();
        }
        let operand = self.nested(Self::not)?;
        Ok(self.add(first, Node::Not(operand)))
    }

    fn comparison(&mut self) -> Result<Id> {
        let first = self.next;
        let left = self.sides()?;
        let mut links = Vec::new();
        loop {
            let relation = match self.peek(0) {
                Kind::Symbol("==") => Relation::Equal,
                Kind::Symbol("!=") => Relation::NotEqual,
                Kind::Symbol("<") => Relation::Less,
                Kind::Symbol("<=") => Relation::AtMost,
                Kind::Symbol(">") => Relation::Greater,
                Kind::Symbol(">=") => Relation::AtLeast,
                Kind::Name("in") => Relation::In,
                Kind::Name("not") if self.is(1, "in") => Relation::NotIn,
                _ if links.is_empty() => return Ok(left),
                _ => return Ok(self.add(first, Node::Compare(left, links))),
            };
            self.next += 1 + usize::from(relation == Relation::NotIn);
            links.push((relation, self.sides()?));
        }
    }

    fn sides(&mut self) -> Result<Id> {
        let first = self.next;
        let onside = self.sum()?;
        if !self.eat("&") {
            return Ok(onside);
        }
        let offside = self.sum()?;
        Ok(self.add(first, Node::Binary(Operator::Sides, onside, offside)))
    }

    pub(super) fn sum(&mut self) -> Result<Id> {
        let first = self.next;
        let mut left = self.term()?;
        loop {
            let operator = match self.peek(0) {
                Kind::Symbol("+" | "+-") => Operator::Add,
                Kind::Symbol("-") => Operator::Subtract,
                _ => return Ok(left),
            };
            self.next += usize::from(!self.is(0, "+-"));
            let right = self.term()?;
            left = self.add(first, Node::Binary(operator, left, right));
        }
    }

    fn term(&mut self) -> Result<Id> {
        let first = self.next;
        let mut left = self.unary()?;
        loop {
            let operator = match self.peek(0) {
                Kind::Symbol("*" | "×") => Operator::Multiply,
                Kind::Symbol("/") => Operator::Divide,
                Kind::Symbol("//") => Operator::FloorDivide,
                Kind::Symbol("%") => Operator::Remainder,
                _ => return Ok(left),
            };
            self.refuse_lookalike_factor()?;
            self.next += 1;
            let right = self.unary()?;
            self.refuse_lookalike_factor()?;
            left = self.add(first, Node::Binary(operator, left, right));
        }
    }

    pub(super) fn unary(&mut self) -> Result<Id> {
        self.nested(|parser| {
            let first = parser.next;
            if parser.is(0, "+-") {
                return parser.switch();
            }
            if parser.eat("+") {
                return parser.unary();
            }
            if !parser.is_negative_literal() && (parser.eat("-") || parser.eat("~")) {
                let operand = parser.unary()?;
                return Ok(parser.add(first, Node::Negate(operand)));
            }
            let atom = parser.atom()?;
            let base = parser.postfix(first, atom)?;
            if !parser.eat("**") {
                return Ok(base);
            }
            let exponent = parser.unary()?;
            Ok(parser.add(first, Node::Binary(Operator::Power, base, exponent)))
        })
    }

    pub(super) fn postfix(&mut self, first: usize, mut operand: Id) -> Result<Id> {
        loop {
            let node = match self.peek(0) {
                Kind::Symbol("(") => self.call(operand, Vec::new())?,
                Kind::Symbol("[") => self.index(operand)?,
                Kind::Symbol(".") => {
                    self.next += 1;
                    let function = self.variable()?;
                    self.call(function, vec![operand])?
                }
                _ => return Ok(operand),
            };
            operand = self.add(first, node);
        }
    }

    pub(super) fn variable(&mut self) -> Result<Id> {
        let name = self.name()?;
        Ok(self.add(self.next - 1, Node::Name(name)))
    }

    /// A call, with the arguments in brackets if there are any.
    pub(super) fn call(&mut self, function: Id, mut arguments: Vec<Id>) -> Result<Node> {
        let (opener, mut keywords) = (self.next, Vec::new());
        if self.eat("(") {
            while !self.is(0, ")") && *self.peek(0) != Kind::End {
                let within = Within::Call(self.next);
                if !keywords.is_empty() || self.name_at(0).is_some() && self.is(1, "=") {
                    let name = self.name()?;
                    self.expect("=")?;
                    keywords.push((name, self.inside(within, Self::expression)?));
                } else {
                    arguments.push(self.inside(within, Self::item)?);
                }
                if !self.eat(",") {
                    break;
                }
            }
            self.close(opener, ")")?;
        }
        Ok(Node::Call { function, arguments, keywords: keywords.into() })
    }

    fn index(&mut self, list: Id) -> Result<Node> {
        let opener = self.next;
        let mut bounds = [None; 3];
        let mut count = 0;
        while count == 0 || count < 3 && self.is(0, ":") {
            self.next += 1;
            if !self.is(0, ":") && (count == 0 || !self.is(0, "]")) {
                bounds[count] = Some(self.inside(Within::Index, Self::expression)?);
            }
            count += 1;
        }
        self.close(opener, "]")?;
        Ok(match bounds[0] {
            Some(index) if count == 1 => Node::Index(list, index),
            _ => Node::Slice(list, Box::new(bounds)),
        })
    }

    fn atom(&mut self) -> Result<Id> {
        let first = self.next;
        if let Some(literal) = self.literal()? {
            return Ok(literal);
        }
        let constant = match self.peek(0) {
            Kind::Symbol("(") => return self.inside(Within::Other, |own| own.bracketed(")")),
            Kind::Symbol("[") => return self.inside(Within::Other, |own| own.bracketed("]")),
            Kind::Symbol("{") => return self.inside(Within::Other, |own| own.braces(false)),
            Kind::Symbol("<") => return self.angles(),
            Kind::Text(text) => Constant::Text(text.as_str().into()),
            Kind::Name("true" | "True") => Constant::Bool(true),
            Kind::Name("false" | "False") => Constant::Bool(false),
            _ if let Some(name) = self.name_at(0) => return self.label_or_variable(name),
            _ => return Err(self.unexpected("a value")),
        };
        self.next += 1;
        Ok(self.add(first, Node::Constant(constant)))
    }

    /// A list, a comprehension, or an expression in round brackets.
    fn bracketed(&mut self, closer: &str) -> Result<Id> {
        let opener = self.next;
        self.next += 1;
        let (mut items, mut is_list) = (Vec::new(), closer == "]");
        while !self.is(0, closer) && *self.peek(0) != Kind::End {
            let first = self.next;
            items.push(self.expression()?);
            if items.len() == 1 && self.is(0, "for") {
                (items[0], is_list) = (self.comprehension(first, items[0])?, false);
                break;
            }
            if !self.eat(",") {
                break;
            }
            is_list = true;
        }
        self.close(opener, closer)?;
        match items[..] {
            [only] if !is_list => Ok(only),
            [] if !is_list => Err(self.error(self.span_from(opener), "these brackets are empty")),
            _ => Ok(self.add(opener, Node::List(items))),
        }
    }

    /// An argument: an expression, or a comprehension without its brackets.
    fn item(&mut self) -> Result<Id> {
        let first = self.next;
        let element = self.expression()?;
        if self.is(0, "for") { self.comprehension(first, element) } else { Ok(element) }
    }

    fn comprehension(&mut self, first: usize, element: Id) -> Result<Id> {
        let mut clauses = Vec::new();
        loop {
            clauses.push(if self.eat("for") {
                let pattern = self.pattern()?;
                self.expect("in")?;
                Clause::For { pattern, pool: self.or()? }
            } else if self.eat("let") {
                let pattern = self.pattern()?;
                if !self.eat(":=") {
                    self.expect("=")?;
                }
                Clause::Let { pattern, value: self.let_value()? }
            } else if self.eat("if") {
                Clause::If(self.or()?)
            } else {
                let comprehension = Comprehension { element, clauses, variables: Vec::new() };
                return Ok(self.add(first, Node::Comprehension(Box::new(comprehension))));
            });
        }
    }

    /// After `let x = a`, an `if` starts a filter unless an `else` comes before the next clause.
    fn let_value(&mut self) -> Result<Id> {
        if self.starts_lambda() {
            return self.choice();
        }
        let first = self.next;
        let then = self.or()?;
        if !self.is(0, "if") {
            return Ok(then);
        }
        let mut depth = 0;
        for ahead in 1.. {
            budget::tick();
            match self.peek(ahead) {
                Kind::Symbol("(" | "[" | "{") => depth += 1,
                Kind::Symbol(")" | "]" | "}") if depth > 0 => depth -= 1,
                Kind::Name("else") if depth == 0 => break,
                Kind::Name("if" | "for" | "let") if depth == 0 => return Ok(then),
                Kind::Symbol(")" | "]" | "}") | Kind::End => return Ok(then),
                _ => {}
            }
        }
        self.expect("if")?;
        let condition = self.or()?;
        self.expect("else")?;
        let otherwise = self.nested(Self::let_value)?;
        Ok(self.add(first, Node::Conditional { condition, then, otherwise }))
    }
}
