//! Turns each name into a slot of the frame or an entry of the globals.

use super::Globals;
use crate::syntax::{Clause, Code, Id, Node, Statement};
use hanner::budget;

pub(crate) fn resolve(code: &mut Code, globals: &mut Globals) {
    let mut resolver = Resolver { nodes: &mut code.nodes, globals, scope: Vec::new(), slots: 0 };
    for statement in &code.statements {
        resolver.scope.clear();
        match statement {
            Statement::Expression(id) | Statement::Assign { value: id, .. } => resolver.visit(*id),
            Statement::Define { parameters, body, .. } => {
                parameters.iter().for_each(|name| _ = resolver.declare(name.clone()));
                resolver.visit(*body);
            }
            Statement::Assert { claim, message } => {
                [claim].into_iter().chain(message).for_each(|id| resolver.visit(*id))
            }
        }
    }
    code.slots = resolver.slots;
}

struct Resolver<'a> {
    nodes: &'a mut [Node],
    globals: &'a mut Globals,
    /// The local variables in sight, by slot.
    scope: Vec<String>,
    slots: usize,
}

#[allow(clippy::wildcard_enum_match_arm, reason = "these match nodes, not values")]
impl Resolver<'_> {
    fn declare(&mut self, name: String) -> usize {
        self.scope.push(name);
        self.slots = self.slots.max(self.scope.len());
        self.scope.len() - 1
    }

    fn visit(&mut self, id: Id) {
        let children = match &self.nodes[id] {
            Node::Name(name) => return self.look_up(id, name.clone()),
            Node::Comprehension(_) => return budget::deeper(|| self.comprehension(id)),
            Node::Constant(_) | Node::Local(_) | Node::Global(_) => return,
            Node::List(items) => items.clone(),
            Node::Braces(sides) => sides.0.concat(),
            Node::Angles(sides) => sides
                .iter()
                .flat_map(|(options, atom)| options.iter().chain(atom))
                .copied()
                .collect(),
            Node::Switch(a) | Node::Negate(a) | Node::Not(a) => vec![*a],
            Node::Binary(_, a, b) | Node::Index(a, b) | Node::Logic { first: a, second: b, .. } => {
                vec![*a, *b]
            }
            Node::Compare(first, links) => {
                links.iter().map(|link| link.1).chain([*first]).collect()
            }
            Node::Conditional { condition, then, otherwise } => vec![*condition, *then, *otherwise],
            Node::Slice(list, bounds) => bounds.iter().flatten().copied().chain([*list]).collect(),
            Node::Call { function, arguments, keywords } => keywords
                .iter()
                .map(|keyword| keyword.1)
                .chain([*function])
                .chain(arguments.clone())
                .collect(),
        };
        children.into_iter().for_each(|child| budget::deeper(|| self.visit(child)));
    }

    fn look_up(&mut self, id: Id, name: String) {
        budget::spend(self.scope.len());
        self.nodes[id] = match self.scope.iter().rposition(|local| *local == name) {
            Some(slot) => Node::Local(slot),
            None => Node::Global(self.globals.index_of(&name)),
        };
    }

    fn comprehension(&mut self, id: Id) {
        let Node::Comprehension(mut comprehension) = self.nodes[id].clone() else { return };
        let outer = self.scope.len();
        for clause in &comprehension.clauses {
            match *clause {
                Clause::For { pattern, pool: value } | Clause::Let { pattern, value } => {
                    self.visit(value);
                    self.bind(pattern);
                }
                Clause::If(condition) => self.visit(condition),
            }
        }
        self.visit(comprehension.element);
        comprehension.variables = self.scope.drain(outer..).zip(outer..).collect();
        self.nodes[id] = Node::Comprehension(comprehension);
    }

    fn bind(&mut self, pattern: Id) {
        match self.nodes[pattern].clone() {
            Node::Name(name) => self.nodes[pattern] = Node::Local(self.declare(name)),
            Node::List(parts) => {
                parts.into_iter().for_each(|part| budget::deeper(|| self.bind(part)))
            }
            _ => unreachable!("the parser makes patterns of names and lists"),
        }
    }
}
