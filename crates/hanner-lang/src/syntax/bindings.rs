//! What gives names: definitions, `lambda`, `where` and patterns.
//!
//! `lambda` and `where` are keywords only where a name could not stand, so they are names too.

use super::lexer::Kind;
use super::parser::{Parser, Within};
use super::{Id, Lambda, Node, Statement};
use crate::Result;
use hanner::budget;

impl Parser<'_> {
    /// How many tokens from `ahead` on could be names and patterns, with commas between them.
    fn pattern_length(&self, ahead: usize) -> usize {
        let (mut length, mut depth) = (0, 0);
        loop {
            budget::tick();
            match self.peek(ahead + length) {
                Kind::Symbol("(" | "[") => depth += 1,
                Kind::Symbol(")" | "]") if depth > 0 => depth -= 1,
                // `v` is no name, but it is meant as one, and the error should say so.
                Kind::Symbol("," | "v") => {}
                _ if self.name_at(ahead + length).is_some() => {}
                _ => return if depth == 0 { length } else { 0 },
            }
            length += 1;
        }
    }

    pub(super) fn starts_binding(&self, ahead: usize) -> bool {
        let length = self.pattern_length(ahead);
        length > 0 && self.is_assignment(ahead + length)
    }

    pub(super) fn starts_definition(&self) -> bool {
        if self.name_at(0).is_none() || !self.is(1, "(") {
            return false;
        }
        let mut depth = 0;
        for ahead in 1.. {
            budget::tick();
            match self.peek(ahead) {
                Kind::Symbol("(") if matches!(self.peek(ahead - 1), Kind::Name(_)) && ahead > 1 => {
                    break;
                }
                Kind::Symbol("(") => depth += 1,
                Kind::Symbol(")") if depth == 1 => return self.is_assignment(ahead + 1),
                Kind::Symbol(")") => depth -= 1,
                Kind::End => break,
                _ => {}
            }
        }
        false
    }

    pub(super) fn definition(&mut self) -> Result<Statement> {
        let first = self.next;
        let name = self.name()?;
        self.expect("(")?;
        let parameters = self.parameters(")").map_err(|error| match error.hint() {
            None if error.to_string().starts_with("expected a name") => {
                error.with_hint("a definition takes names; to compare, write `==`".to_owned())
            }
            _ => error,
        })?;
        self.next += 1;
        Ok(Statement::Assign { name, value: self.function(first, parameters)? })
    }

    pub(super) fn starts_lambda(&self) -> bool {
        if !self.is(0, "lambda") {
            return false;
        }
        let (end, name) = (1 + self.pattern_length(1), self.name_at(1));
        let has_default = self.is(end, "=") && name.is_some_and(|name| name != "where");
        // In `xs[lambda:3]` and `xs[lambda(i):3]` it is a name.
        has_default || self.is(end, ":") && (self.within != Within::Index || name.is_some())
    }

    pub(super) fn lambda(&mut self) -> Result<Id> {
        let first = self.next;
        self.next += 1;
        let parameters = self.parameters(":")?;
        self.function(first, parameters)
    }

    /// Each parameter's name and node, up to and with `closer`.
    fn parameters(&mut self, closer: &str) -> Result<Vec<(String, Id)>> {
        let mut parameters: Vec<(String, Id)> = Vec::new();
        while !self.eat(closer) {
            let first = self.next;
            let pattern = self.pattern_part()?;
            let name = match &self.code.nodes[pattern] {
                Node::Name(name) => name.clone(),
                _ => self.code.source.text[self.span_from(first)].into(),
            };
            budget::spend(parameters.len());
            if parameters.iter().any(|other| other.0 == name) {
                let message = format!("two parameters are named `{name}`");
                return Err(self.error(self.span_from(first), message));
            }
            if self.is(0, "=") && closer == ":" {
                return Err(self.error(self.span_from(first), "a parameter cannot have a default"));
            }
            parameters.push((name, pattern));
            if !self.is(0, closer) {
                self.expect(",")?;
            }
        }
        Ok(parameters)
    }

    fn function(&mut self, first: usize, parameters: Vec<(String, Id)>) -> Result<Id> {
        let start = self.next;
        let mut body = self.expression()?;
        let span = self.span_from(start);
        for (name, pattern) in parameters.iter().rev() {
            if let Node::List(_) = self.code.nodes[*pattern] {
                let value = self.add(first, Node::Name(name.clone()));
                body = self.add(start, Node::Where { pattern: *pattern, value, body });
            }
        }
        let parameters = parameters.into_iter().map(|(name, _)| name).collect();
        let lambda = Lambda { parameters, body, span, ..Lambda::default() };
        Ok(self.add(first, Node::Lambda(lambda.into())))
    }

    /// What follows `body`, from its `where` on.
    pub(super) fn local_names(&mut self, first: usize, mut body: Id) -> Result<Id> {
        let mut bindings = Vec::new();
        while bindings.is_empty()
            || self.is(0, ",") && self.starts_binding(1) && !self.names_argument()
        {
            self.next += 1;
            let pattern = self.pattern()?;
            if !self.eat(":=") {
                self.expect("=")?;
            }
            bindings.push((pattern, self.nested(Self::choice)?));
        }
        for (pattern, value) in bindings.into_iter().rev() {
            body = self.add(first, Node::Where { pattern, value, body });
        }
        Ok(body)
    }

    /// In `f(x where x = 1, key = 2)` the comma ends the argument, since nothing uses `key`.
    fn names_argument(&self) -> bool {
        let (Within::Call(start), name @ Kind::Name(_)) = (self.within, self.peek(1)) else {
            return false;
        };
        budget::spend(self.next - start);
        if self.tokens[start..self.next].iter().any(|token| token.kind == *name) {
            return false;
        }
        let (mut depth, mut is_past_value) = (0, false);
        for ahead in 1 + self.pattern_length(1).. {
            budget::tick();
            match self.peek(ahead) {
                Kind::Symbol("(" | "[" | "{") => depth += 1,
                Kind::Symbol(")" | "]" | "}") if depth > 0 => depth -= 1,
                Kind::Symbol(")" | "]" | "}") | Kind::End => break,
                Kind::Symbol(",") if depth == 0 => is_past_value = true,
                other if is_past_value && other == name => return false,
                _ => {}
            }
        }
        true
    }

    pub(super) fn pattern(&mut self) -> Result<Id> {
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
