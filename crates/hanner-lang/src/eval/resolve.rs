//! Readies a line to run: each name becomes a slot of a frame or an entry of the globals.

use super::Globals;
use crate::Value;
use crate::syntax::{Capture, Clause, Code, Constant, Id, Node};
use hanner::budget;
use std::ops::{Deref, Range};
use std::sync::Arc;

/// A line whose names are resolved.
#[derive(Default)]
pub(crate) struct Program {
    code: Code,
    pub(super) constants: Vec<Value>,
    /// How deep the evaluation of each node goes, calls aside.
    pub(super) heights: Vec<u8>,
    /// How many local variables its statements need.
    pub(crate) slots: usize,
    /// The session whose globals its indices are of.
    pub(super) session: u64,
}

impl Deref for Program {
    type Target = Code;

    #[inline]
    fn deref(&self) -> &Code {
        &self.code
    }
}

pub(crate) fn resolve(mut code: Code, globals: &mut Globals) -> Arc<Program> {
    let mut roots = Vec::new();
    code.statements.iter().for_each(|statement| statement.nodes(|root| roots.push(root)));
    let (scopes, constants) = (vec![Scope::default()], Vec::new());
    let mut resolver = Resolver { code: &mut code, globals, scopes, constants };
    roots.iter().for_each(|&root| resolver.visit(root));
    let (slots, constants) = (resolver.scopes[0].slots, resolver.constants);
    let mut heights = vec![0; code.nodes.len()];
    roots.iter().for_each(|&root| _ = height(&code.nodes, root, &mut heights));
    Arc::new(Program { code, constants, heights, slots, session: globals.session })
}

fn height(nodes: &[Node], id: Id, heights: &mut [u8]) -> u8 {
    if heights[id] == 0 {
        let mut below = 0;
        nodes[id]
            .children(|child| below = budget::deeper(|| height(nodes, child, heights)).max(below));
        let own = if let Node::Comprehension(own) = &nodes[id] { own.clauses.len() + 1 } else { 1 };
        heights[id] = below.saturating_add(own.try_into().unwrap_or(u8::MAX));
    }
    heights[id]
}

/// The local variables of one function, or of the statements around all functions.
#[derive(Default)]
struct Scope {
    /// Those in sight, with their slots.
    visible: Vec<(String, usize)>,
    captures: Vec<Capture>,
    /// The first free slot.
    next: usize,
    /// The most that have been in use.
    slots: usize,
}

impl Scope {
    fn declare(&mut self, name: String) -> usize {
        self.visible.push((name, self.next));
        self.next += 1;
        self.slots = self.slots.max(self.next);
        self.next - 1
    }
}

struct Resolver<'a> {
    code: &'a mut Code,
    globals: &'a mut Globals,
    /// The innermost is last.
    scopes: Vec<Scope>,
    constants: Vec<Value>,
}

/// A name of a `where`, or several that one pattern gives.
struct Binding {
    pattern: Id,
    value: Id,
    slots: Range<usize>,
}

#[allow(clippy::wildcard_enum_match_arm, reason = "these match nodes, not values")]
impl Resolver<'_> {
    fn scope(&mut self) -> &mut Scope {
        self.scopes.last_mut().expect("there is one")
    }

    fn visit(&mut self, id: Id) {
        match &self.code.nodes[id] {
            Node::Name(name) => {
                let name = name.clone();
                let local = self.scopes.last().and_then(|scope| slot_in(scope, &name));
                self.code.nodes[id] = match local {
                    Some(slot) => Node::Local(slot),
                    None => Node::Global(self.globals.index_of(&name)),
                };
            }
            Node::Constant(constant) => self.code.nodes[id] = self.known(value_of(constant)),
            Node::Comprehension(_) => budget::deeper(|| self.comprehension(id)),
            Node::Lambda(_) => budget::deeper(|| self.lambda(id)),
            &Node::Where { pattern, value, body } => {
                budget::deeper(|| self.local_name(id, [pattern, value, body]))
            }
            node => {
                let mut children = Vec::new();
                node.children(|child| children.push(child));
                children.into_iter().for_each(|child| budget::deeper(|| self.visit(child)));
                self.fold_list(id);
            }
        }
    }

    fn known(&mut self, value: Value) -> Node {
        if let Some(n) = value.as_small() {
            return Node::Integer(n);
        }
        self.constants.push(value);
        Node::Known(self.constants.len() - 1)
    }

    /// A list of constants is built once.
    fn fold_list(&mut self, id: Id) {
        let Node::List(items) = &self.code.nodes[id] else { return };
        let constant = |&item: &Id| match self.code.nodes[item] {
            Node::Integer(n) => Some(n.into()),
            Node::Known(index) => Some(self.constants[index].clone()),
            _ => None,
        };
        if let Some(list) = items.iter().map(constant).collect::<Option<Value>>() {
            self.code.nodes[id] = self.known(list);
        }
    }

    fn comprehension(&mut self, id: Id) {
        let Node::Comprehension(mut comprehension) = self.code.nodes[id].clone() else { return };
        let (visible, next) = (self.scope().visible.len(), self.scope().next);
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
        comprehension.variables = self.scope().visible.split_off(visible);
        self.scope().next = next;
        self.code.nodes[id] = Node::Comprehension(comprehension);
    }

    fn lambda(&mut self, id: Id) {
        let Node::Lambda(mut lambda) = self.code.nodes[id].clone() else { return };
        let mut scope = Scope::default();
        lambda.parameters.iter().for_each(|name| _ = scope.declare(name.clone()));
        let mut names = Vec::new();
        if !self.scope().visible.is_empty() {
            self.names_in(lambda.body, &mut names);
        }
        for name in names {
            if slot_in(&scope, &name).is_none()
                && let Some(outer) = slot_in(self.scope(), &name)
            {
                let inner = scope.declare(name.clone());
                scope.captures.push(Capture { name, outer, inner });
            }
        }
        self.scopes.push(scope);
        self.visit(lambda.body);
        let scope = self.scopes.pop().expect("it was pushed");
        (lambda.captures, lambda.slots) = (scope.captures, scope.slots);
        self.code.nodes[id] = Node::Lambda(lambda);
    }

    fn names_in(&self, id: Id, names: &mut Vec<String>) {
        match &self.code.nodes[id] {
            Node::Name(name) => names.push(name.clone()),
            node => node.children(|child| budget::deeper(|| self.names_in(child, names))),
        }
    }

    fn local_name(&mut self, id: Id, [pattern, value, body]: [Id; 3]) {
        let scope = self.scope();
        let (visible, next, slots) = (scope.visible.len(), scope.next, scope.slots);
        scope.slots = next;
        self.visit(value);
        // The value may be computed after later names, so its own variables keep their slots.
        let first = self.scope().slots;
        self.scope().next = first;
        self.bind(pattern);
        let binding = Binding { pattern, value, slots: first..self.scope().next };
        self.visit(body);
        let scope = self.scope();
        scope.visible.truncate(visible);
        (scope.next, scope.slots) = (next, scope.slots.max(slots));
        let whole = self.sunk(&binding, body);
        self.code.nodes[id] = self.code.nodes[whole].clone();
        self.code.spans[id] = self.code.spans[whole].clone();
    }

    /// `body`, with the binding made only in the branches that use it. A recursion then ends.
    fn sunk(&mut self, binding: &Binding, body: Id) -> Id {
        if !self.uses(body, binding) {
            return body;
        }
        let mut node = self.code.nodes[body].clone();
        let branches = match &mut node {
            Node::Conditional { condition, then, otherwise } if !self.uses(*condition, binding) => {
                vec![then, otherwise]
            }
            Node::Logic { first: before, second: after, .. }
            | Node::Where { value: before, body: after, .. }
                if !self.uses(*before, binding) =>
            {
                vec![after]
            }
            _ => {
                let &Binding { pattern, value, .. } = binding;
                self.code.nodes.push(Node::Where { pattern, value, body });
                self.code.spans.push(self.code.spans[body].clone());
                return self.code.nodes.len() - 1;
            }
        };
        for branch in branches {
            *branch = budget::deeper(|| self.sunk(binding, *branch));
        }
        self.code.nodes[body] = node;
        body
    }

    fn uses(&self, id: Id, binding: &Binding) -> bool {
        match &self.code.nodes[id] {
            Node::Local(slot) => binding.slots.contains(slot),
            Node::Lambda(own) => own.captures.iter().any(|own| binding.slots.contains(&own.outer)),
            node => {
                let mut is_used = false;
                node.children(|child| {
                    is_used = is_used || budget::deeper(|| self.uses(child, binding))
                });
                is_used
            }
        }
    }

    fn bind(&mut self, pattern: Id) {
        match self.code.nodes[pattern].clone() {
            Node::Name(name) => self.code.nodes[pattern] = Node::Local(self.scope().declare(name)),
            Node::List(parts) => {
                parts.into_iter().for_each(|part| budget::deeper(|| self.bind(part)))
            }
            _ => unreachable!("the parser makes patterns of names and lists"),
        }
    }
}

fn slot_in(scope: &Scope, name: &str) -> Option<usize> {
    budget::spend(scope.visible.len());
    scope.visible.iter().rfind(|local| local.0 == name).map(|local| local.1)
}

fn value_of(constant: &Constant) -> Value {
    match constant {
        Constant::Number(x) => x.clone().into(),
        Constant::Game(game) => (*game).into(),
        Constant::Bool(truth) => (*truth).into(),
        Constant::Text(text) => (**text).into(),
    }
}
