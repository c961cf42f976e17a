//! Graphviz's DOT language, by recursive descent. Of the attributes, only vertices' colours and
//! Sage's labels are kept.

mod tokens;

use std::borrow::Cow;
use std::collections::HashSet;

use pspace_rules::{BoardError, CellId, MAX_EDGES, Setup};

use self::tokens::Token::{self, Keyword, Mark};
use self::tokens::Tokens;
use super::colours::{Colouring, paint};
use super::named::NamedGraph;
use crate::error::Result;
use crate::lines::Document;
use crate::{Cause, MAX_NESTING, Reader};

pub(crate) fn read(reader: &Reader, document: &Document) -> Result<Setup> {
    let (tokens, graph) = (Tokens::new(document), NamedGraph::new(reader));
    let mut parser = Parser { tokens, graph, colours: Vec::new(), labels: Vec::new() };
    parser.file().map_err(|error| error.on_line(parser.tokens.line))?;
    let Parser { mut graph, colours, labels, .. } = parser;
    if let Some(names) = sage_names(&graph.names, labels) {
        graph.names = names;
    }
    graph.into_setup(paint(reader, &colours)?)
}

/// Sage calls its vertices `node_0`, `node_1`, ... and puts their real names in labels.
fn sage_names(ids: &[String], labels: Vec<Option<Cow<str>>>) -> Option<Vec<String>> {
    let labels = labels.into_iter().map(|label| label.map(Cow::into_owned));
    let labels: Vec<_> = labels.collect::<Option<_>>()?;
    let are_distinct = labels.iter().collect::<HashSet<_>>().len() == labels.len();
    (are_distinct && ids.iter().all(|id| id.starts_with("node_"))).then_some(labels)
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    graph: NamedGraph,
    /// One entry for each vertex, as in `labels`.
    colours: Vec<Colouring>,
    labels: Vec<Option<Cow<'a, str>>>,
}

#[derive(Default)]
struct Attributes<'a> {
    colours: Colouring,
    label: Option<Cow<'a, str>>,
}

/// What holds between one pair of braces.
#[derive(Clone, Default)]
struct Scope {
    depth: usize,
    /// The colours that new vertices get.
    defaults: Colouring,
}

impl<'a> Parser<'a> {
    fn file(&mut self) -> Result<()> {
        self.tokens.advance()?;
        self.tokens.accept(Keyword("strict"))?;
        if self.tokens.next == Keyword("digraph") && !self.graph.edges.takes_arcs {
            return Err(Cause::Directed.into());
        } else if !self.tokens.accept(Keyword("digraph"))? {
            self.tokens.expect(Keyword("graph"))?;
        }
        self.block(&Scope::default())?;
        self.tokens.accept(Mark(";"))?;
        if matches!(self.tokens.next, Keyword("strict" | "graph" | "digraph")) {
            return Err(Cause::Unsupported("a DOT file may hold only one graph".into()).into());
        }
        self.tokens.expect(Token::End)
    }

    /// Reads an optional name and the statements in braces, and returns the vertices in them.
    fn block(&mut self, outer: &Scope) -> Result<Vec<CellId>> {
        if outer.depth == MAX_NESTING {
            return Err(Cause::TooDeep.into());
        }
        if matches!(self.tokens.next, Token::Id(_)) {
            self.id()?;
        }
        self.tokens.expect(Mark("{"))?;
        let (mut scope, mut members) = (Scope { depth: outer.depth + 1, ..outer.clone() }, vec![]);
        while !self.tokens.accept(Mark("}"))? {
            self.statement(&mut scope, &mut members)?;
        }
        members.sort_unstable();
        members.dedup();
        Ok(members)
    }

    fn statement(&mut self, scope: &mut Scope, members: &mut Vec<CellId>) -> Result<()> {
        let first = match self.tokens.next {
            Mark(";") => return self.tokens.advance().map(drop),
            Keyword(kind @ ("node" | "edge" | "graph")) => {
                self.tokens.advance()?;
                let attributes = self.attributes()?;
                if kind == "node" {
                    scope.defaults.update(&attributes.colours);
                }
                return Ok(());
            }
            Token::Id(_) => {
                let name = self.id()?;
                if self.tokens.accept(Mark("="))? {
                    return self.id().map(drop);
                }
                let vertices = self.vertex_list(name, scope)?;
                if self.tokens.next == Mark("[") {
                    let Attributes { colours, label } = self.attributes()?;
                    vertices.iter().for_each(|&vertex| self.colours[vertex].update(&colours));
                    if let (&[vertex], Some(_)) = (&vertices[..], &label) {
                        self.labels[vertex] = label;
                    }
                }
                vertices
            }
            Token::End => return Err(self.tokens.unexpected("`}`")),
            _ => self.edge_end(scope)?,
        };
        self.chain(first, scope, members)
    }

    /// Reads any edges that lead on from `ends`, and their attributes.
    fn chain(&mut self, mut ends: Vec<CellId>, scope: &Scope, met: &mut Vec<CellId>) -> Result<()> {
        loop {
            met.extend(&ends);
            let line = Some(self.tokens.line);
            let is_arc = self.tokens.accept(Mark("->"))?;
            if !is_arc && !self.tokens.accept(Mark("--"))? {
                return self.attributes().map(drop);
            }
            let next = self.edge_end(scope)?;
            if ends.len().saturating_mul(next.len()) > MAX_EDGES {
                return Err(BoardError::TooManyEdges.into());
            }
            for &a in &ends {
                next.iter().try_for_each(|&b| {
                    if is_arc {
                        self.graph.edges.add_arc(a, b, line)
                    } else {
                        self.graph.edges.add(a, b, line)
                    }
                })?;
            }
            ends = next;
        }
    }

    fn edge_end(&mut self, scope: &Scope) -> Result<Vec<CellId>> {
        if self.tokens.accept(Keyword("subgraph"))? || self.tokens.next == Mark("{") {
            return self.block(scope);
        }
        let name = self.id()?;
        self.vertex_list(name, scope)
    }

    /// Reads `a:port, b, c`, whose first name has been passed.
    fn vertex_list(&mut self, mut name: Cow<'a, str>, scope: &Scope) -> Result<Vec<CellId>> {
        let mut vertices = Vec::new();
        loop {
            vertices.push(self.graph.vertex(&name)?);
            self.colours.resize(self.graph.names.len(), scope.defaults.clone());
            self.labels.resize(self.graph.names.len(), None);
            while self.tokens.accept(Mark(":"))? {
                self.id()?;
            }
            if !self.tokens.accept(Mark(","))? {
                return Ok(vertices);
            }
            name = self.id()?;
        }
    }

    fn attributes(&mut self) -> Result<Attributes<'a>> {
        let mut attributes = Attributes::default();
        while self.tokens.accept(Mark("["))? {
            while !self.tokens.accept(Mark("]"))? {
                let (line, name) = (self.tokens.line, self.id()?);
                if self.tokens.accept(Mark("="))? {
                    let value = self.id()?;
                    attributes.colours.set(&name, &value, line);
                    if name == "label" {
                        attributes.label = Some(value);
                    }
                }
                while self.tokens.accept(Mark(","))? || self.tokens.accept(Mark(";"))? {}
            }
        }
        Ok(attributes)
    }

    /// A name, or several joined by `+`.
    fn id(&mut self) -> Result<Cow<'a, str>> {
        let mut whole = Cow::Borrowed("");
        loop {
            let Token::Id(part) = &mut self.tokens.next else {
                return Err(self.tokens.unexpected("a name"));
            };
            whole += std::mem::take(part);
            self.tokens.advance()?;
            if !self.tokens.accept(Mark("+"))? {
                return Ok(whole);
            }
        }
    }
}
