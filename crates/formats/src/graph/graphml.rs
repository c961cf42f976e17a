//! GraphML. Vertices go by their ids, and of their data only colours are kept.

use std::collections::HashMap;

use pspace_rules::{CellId, Setup};
use quick_xml::events::{BytesStart, Event};

use super::colours::{Colouring, paint};
use super::named::NamedGraph;
use crate::error::{Result, excerpt, one_line};
use crate::lines::Document;
use crate::{Cause, MAX_NESTING, ReadError, Reader};

/// An element that has been opened and not yet closed.
enum Open {
    Root,
    /// A key for vertices' data, with its attribute's name.
    Key(String),
    Graph {
        is_directed: bool,
    },
    Vertex(CellId),
    /// The value of an attribute: one vertex's, or else the default.
    Value {
        attribute: String,
        vertex: Option<CellId>,
        text: String,
    },
    Other,
}

struct Parser {
    graph: NamedGraph,
    open: Vec<Open>,
    line: usize,
    has_graph: bool,
    /// The attribute names of the keys, by id.
    keys: HashMap<String, String>,
    defaults: Colouring,
    /// One entry for each vertex, as in `undeclared_at`.
    colours: Vec<Colouring>,
    /// The line of the first edge at a vertex, until its `node` element is met.
    undeclared_at: Vec<Option<usize>>,
}

pub(crate) fn read(reader: &Reader, document: &Document) -> Result<Setup> {
    let mut parser = Parser {
        graph: NamedGraph::new(reader),
        open: Vec::new(),
        line: document.first_line,
        has_graph: false,
        keys: HashMap::new(),
        defaults: Colouring::default(),
        colours: Vec::new(),
        undeclared_at: Vec::new(),
    };
    parser.file(document).map_err(|error| error.on_line(parser.line))?;
    let mut vertices = parser.graph.names.iter().zip(&parser.undeclared_at);
    if let Some((name, &Some(line))) = vertices.find(|(_, line)| line.is_some()) {
        let message = format!("an edge ends at {}, but no node has that id", excerpt(name));
        return Err(ReadError::syntax(message).on_line(line));
    }
    parser.graph.into_setup(paint(reader, &parser.colours)?)
}

impl Parser {
    fn file(&mut self, document: &Document) -> Result<()> {
        let mut events = quick_xml::Reader::from_str(&document.text);
        events.config_mut().expand_empty_elements = true;
        let mut lines = document.line_finder();
        loop {
            self.line = lines.line_at(events.buffer_position() as usize);
            match events.read_event().map_err(not_xml)? {
                Event::Start(_) if self.open.len() == MAX_NESTING => {
                    return Err(Cause::TooDeep.into());
                }
                Event::Start(element) => {
                    let opened = self.start(&element)?;
                    self.open.push(opened);
                }
                Event::End(_) => self.end(),
                Event::Text(text) => self.text(&String::from_utf8_lossy(&text)),
                Event::CData(text) => self.text(&String::from_utf8_lossy(&text)),
                Event::GeneralRef(entity) => {
                    let character = entity.resolve_char_ref().map_err(not_xml)?;
                    self.text(&character.unwrap_or('&').to_string());
                }
                Event::Eof if !self.open.is_empty() => {
                    return Err(ReadError::syntax("the file ends before `</graphml>`"));
                }
                Event::Eof if !self.has_graph => {
                    return Err(ReadError::syntax("there is no `<graph>` inside a `<graphml>`"));
                }
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn start(&mut self, element: &BytesStart) -> Result<Open> {
        let unsupported = |message: &str| Err(Cause::Unsupported(message.into()).into());
        let is = |name, value: &str| -> Result<bool> {
            Ok(attribute(element, name)?.is_some_and(|has| has.eq_ignore_ascii_case(value)))
        };
        let value = |attribute, vertex| Open::Value { attribute, vertex, text: String::new() };
        Ok(match (self.open.last(), element.local_name().as_ref()) {
            (None, b"graphml") => Open::Root,
            (Some(Open::Root), b"key") if !is("for", "edge")? && !is("for", "graph")? => {
                let id = required(element, "id")?;
                let mut name = attribute(element, "attr.name")?.unwrap_or_else(|| id.clone());
                // A name is copied for every value, and no colour attribute's is long.
                name.truncate(if name.len() > 32 { 0 } else { 32 });
                self.keys.insert(id, name.clone());
                Open::Key(name)
            }
            (Some(Open::Key(name)), b"default") => value(name.clone(), None),
            (_, b"graph") if self.has_graph => {
                return unsupported("a GraphML file may hold only one graph, with none nested");
            }
            (Some(Open::Root), b"graph") => {
                self.has_graph = true;
                Open::Graph { is_directed: is("edgedefault", "directed")? }
            }
            (Some(Open::Graph { .. }), b"node") => {
                let vertex = self.vertex(&required(element, "id")?)?;
                self.undeclared_at[vertex] = None;
                Open::Vertex(vertex)
            }
            (Some(&Open::Graph { is_directed }), b"edge") => {
                let is_arc = is("directed", "true")? || is_directed && !is("directed", "false")?;
                let source = self.vertex(&required(element, "source")?)?;
                let target = self.vertex(&required(element, "target")?)?;
                if is_arc {
                    self.graph.edges.add_arc(source, target, Some(self.line))?
                } else {
                    self.graph.edges.add(source, target, Some(self.line))?
                }
                Open::Other
            }
            (Some(Open::Graph { .. }), b"data" | b"desc") => Open::Other,
            (Some(Open::Graph { .. }), name) => {
                let name = excerpt(&String::from_utf8_lossy(name));
                return unsupported(&format!("a graph has nodes and edges, but this is {name}"));
            }
            (Some(&Open::Vertex(vertex)), b"data") => {
                let key = required(element, "key")?;
                value(self.keys.get(&key).cloned().unwrap_or(key), Some(vertex))
            }
            _ => Open::Other,
        })
    }

    fn text(&mut self, more: &str) {
        if let Some(Open::Value { text, .. }) = self.open.last_mut() {
            text.push_str(more);
        }
    }

    fn end(&mut self) {
        if let Some(Open::Value { attribute, vertex, text }) = self.open.pop() {
            let colours = vertex.map_or(&mut self.defaults, |vertex| &mut self.colours[vertex]);
            colours.set(&attribute, &text, self.line);
        }
    }

    fn vertex(&mut self, id: &str) -> Result<CellId> {
        let vertex = self.graph.vertex(id)?;
        self.colours.resize(self.graph.names.len(), self.defaults.clone());
        self.undeclared_at.resize(self.graph.names.len(), Some(self.line));
        Ok(vertex)
    }
}

fn attribute(element: &BytesStart, name: &str) -> Result<Option<String>> {
    let found = element.try_get_attribute(name).map_err(not_xml)?;
    found.map(|found| Ok(found.unescape_value().map_err(not_xml)?.into_owned())).transpose()
}

fn required(element: &BytesStart, name: &str) -> Result<String> {
    let missing = || ReadError::syntax(format!("this element lacks its `{name}` attribute"));
    attribute(element, name)?.ok_or_else(missing)
}

fn not_xml(error: impl std::fmt::Display) -> ReadError {
    ReadError::syntax(format!("this is not well-formed XML: {}", one_line(&error.to_string())))
}
