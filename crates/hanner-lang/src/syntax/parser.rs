//! Statements and expressions. Game literals are in [`notation`](super::notation).
//!
//! ```text
//! line        = statement (';' statement)*
//! statement   = 'assert' expression (',' expression)? | name ('(' names ')')? '=' expression | expression
//! expression  = or ('if' or 'else' expression)?
//! or          = and ('or' and)*            and = not ('and' not)*            not = 'not' not | comparison
//! comparison  = sum (('==' | '!=' | '<' | '<=' | '>' | '>=' | 'in' | 'not in') sum)*
//! sum         = term (('+' | '-') term | switch)*
//! term        = unary (('*' | '/' | '//' | '%') unary)*
//! unary       = ('-' | '+' | '~') unary | switch | postfix ('**' unary)?
//! postfix     = atom ('(' arguments ')' | '[' index ']' | '.' name ('(' arguments ')')?)*
//! atom        = literal | name | text | '(' items ')' | '[' items ']' | '{' options '}' | scoring
//! items       = expression clause+ | expression (',' expression)*
//! clause      = 'for' pattern 'in' or | 'let' pattern '=' or | 'if' or
//! ```

use super::lexer::{Kind, Lexer, Token};
use super::{Clause, Code, Comprehension, Constant, Id, Node, Operator, Relation, Statement};
use crate::source::Source;
use crate::{Error, Result};
use hanner::budget;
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
    let code =
        Code { source: source.clone(), nodes: vec![], spans: vec![], statements: vec![], slots: 0 };
    let mut parser = Parser { tokens, next: 0, nesting: 0, lookalike: None, code };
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
    tokens: Vec<Token<'a>>,
    pub(super) next: usize,
    nesting: usize,
    /// The tokens of the last game that looks like arithmetic, as `2*3` and `2^3` do.
    pub(super) lookalike: Option<Range<usize>>,
    pub(super) code: Code,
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
            Kind::Symbol("=") => "to compare, write `==`",
            Kind::Symbol("^") => "`^` is up; a power is written `**`",
            Kind::Symbol("|") => "a bar belongs inside braces, as in `{1|0}`",
            Kind::Symbol("v") => "`v`, `vv` and `v3` are values, not names",
            _ => return self.error(span.clone(), message),
        };
        self.error(span.clone(), message).with_hint(hint.to_owned())
    }

    fn expect(&mut self, word: &str) -> Result<()> {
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

    fn name(&mut self) -> Result<String> {
        let name = self.name_at(0).ok_or_else(|| self.unexpected("a name"))?;
        self.next += 1;
        // LaTeX writes g_12 as `g_{12}`, and left_stop as `left\_stop`.
        Ok(name.replace(['{', '}', '\\'], ""))
    }

    fn is_assignment(&self, ahead: usize) -> bool {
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
        let head = (2..)
            .find(|&i| self.is(i, ")") || self.is(i, "(") || *self.peek(i) == Kind::End)
            .unwrap_or(0);
        if self.name_at(0).is_some()
            && self.is(1, "(")
            && self.is(head, ")")
            && self.is_assignment(head + 1)
        {
            return self.definition();
        }
        self.expression().map(Statement::Expression)
    }

    fn definition(&mut self) -> Result<Statement> {
        let name = self.name()?;
        self.expect("(")?;
        let mut parameters = Vec::new();
        while !self.eat(")") {
            let parameter = self.name().map_err(|error| match error.hint() {
                None => {
                    error.with_hint("a definition takes names; to compare, write `==`".to_owned())
                }
                Some(_) => error,
            })?;
            budget::spend(parameters.len());
            if parameters.contains(&parameter) {
                return Err(self.error(
                    self.span_from(self.next - 1),
                    format!("two parameters are named `{parameter}`"),
                ));
            }
            parameters.push(parameter);
            if !self.is(0, ")") {
                self.expect(",")?;
            }
        }
        self.next += 1;
        Ok(Statement::Define { name, parameters, body: self.expression()? })
    }

    pub(super) fn expression(&mut self) -> Result<Id> {
        let first = self.next;
        let then = self.or()?;
        if !self.eat("if") {
            return Ok(then);
        }
        let condition = self.or()?;
        self.expect("else")?;
        let otherwise = self.nested(Self::expression)?;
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
        let left = self.sum()?;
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
            links.push((relation, self.sum()?));
        }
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
                if !keywords.is_empty() || self.name_at(0).is_some() && self.is(1, "=") {
                    let name = self.name()?;
                    self.expect("=")?;
                    keywords.push((name, self.expression()?));
                } else {
                    arguments.push(self.item()?);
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
                bounds[count] = Some(self.expression()?);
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
            Kind::Symbol("(") => return self.bracketed(")"),
            Kind::Symbol("[") => return self.bracketed("]"),
            Kind::Symbol("{") => return self.braces(false),
            Kind::Symbol("<") => return self.angles(),
            Kind::Text(text) => Constant::Text(text.as_str().into()),
            Kind::Name("true" | "True") => Constant::Bool(true),
            Kind::Name("false" | "False") => Constant::Bool(false),
            _ if self.name_at(0).is_some() => return self.variable(),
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

    fn pattern(&mut self) -> Result<Id> {
        let first = self.next;
        let mut parts = vec![self.pattern_part()?];
        while self.eat(",") {
            parts.push(self.pattern_part()?);
        }
        Ok(if parts.len() == 1 { parts[0] } else { self.add(first, Node::List(parts)) })
    }

    fn pattern_part(&mut self) -> Result<Id> {
        let opener = self.next;
        let Some((_, closer)) =
            [("(", ")"), ("[", "]")].into_iter().find(|(open, _)| self.eat(open))
        else {
            return self.variable();
        };
        let is_single = self.name_at(0).is_some() && self.is(1, "]");
        let pattern = self.nested(Self::pattern)?;
        self.close(opener, closer)?;
        Ok(if is_single { self.add(opener, Node::List(vec![pattern])) } else { pattern })
    }
}
