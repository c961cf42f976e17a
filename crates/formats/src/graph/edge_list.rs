//! Edge lists, as networkx and spreadsheets write them: two names a line, then perhaps data.

use pspace_rules::{Cell, Setup};

use super::named::NamedGraph;
use crate::error::{Result, excerpt};
use crate::lines::{Document, nothing_to_read};
use crate::{Cause, ReadError, Reader};

/// The headings that mark a first line as a header, without case, spaces or underscores.
const HEADINGS: [[&str; 2]; 9] = [
    ["source", "target"],
    ["source", "destination"],
    ["src", "dst"],
    ["src", "dest"],
    ["from", "to"],
    ["node1", "node2"],
    ["nodea", "nodeb"],
    ["vertex1", "vertex2"],
    ["fromnodeid", "tonodeid"],
];

/// A row has at most this many fields, so that one endless line costs no memory.
const MAX_FIELDS: usize = 1000;

/// Which columns hold an edge's ends, and how many there are in all.
struct Header {
    ends: [usize; 2],
    columns: usize,
}

pub(crate) fn read(reader: &Reader, document: &Document) -> Result<Setup> {
    let mut graph = NamedGraph::new(reader);
    let (mut header, mut first_edge_line, mut names_recur) = (None, None, false);
    for (line, text) in document.lines() {
        let mut read_line = || {
            let fields = fields(text)?;
            if fields.is_empty() {
                return Ok(());
            }
            if header.is_none() && first_edge_line.is_none() {
                header = Header::find(&fields);
                if header.is_some() {
                    return Ok(());
                }
            }
            let [a, b] = ends(&fields, header.as_ref(), text)?;
            let (a, b) = (graph.vertex(a)?, graph.vertex(b)?);
            names_recur |= *first_edge_line.get_or_insert(line) != line && a.min(b) < 2;
            graph.edges.add(a, b, Some(line))
        };
        read_line().map_err(|error| error.on_line(line))?;
    }
    let first_edge_line = first_edge_line.ok_or_else(nothing_to_read)?;
    if !names_recur && is_out_of_style(&graph.names) {
        let message = "this line may be a title or an edge, as only its names are not numbers; \
                       put # before a title, or move an edge further down";
        return Err(Cause::Ambiguous(message.into()).on_line(first_edge_line));
    }
    let cells = vec![Cell::Free; graph.names.len()];
    graph.into_setup(cells)
}

/// Whether the first two names, and only they, are not numbers or tuples.
fn is_out_of_style(names: &[String]) -> bool {
    let is_numeric = |name: &String| is_number(name) || name.starts_with('(');
    names.len() > 2 && !names[..2].iter().any(is_numeric) && names[2..].iter().all(is_numeric)
}

fn is_number(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit()) && text.replace(',', ".").parse::<f64>().is_ok()
}

impl Header {
    fn find(fields: &[String]) -> Option<Header> {
        let headings: Vec<_> =
            fields.iter().map(|field| field.to_lowercase().replace([' ', '_'], "")).collect();
        let column = |heading| headings.iter().position(|known| known == heading);
        let ends = HEADINGS.iter().find_map(|&[a, b]| Some([column(a)?, column(b)?]))?;
        Some(Header { ends, columns: fields.len() })
    }
}

/// Without a header only a weight may follow the ends: more would be an adjacency list, or names
/// with spaces in them.
fn ends<'a>(fields: &'a [String], header: Option<&Header>, text: &str) -> Result<[&'a str; 2]> {
    let fields: Vec<_> = fields.iter().map(String::as_str).collect();
    let ends = match (header, &fields[..]) {
        (_, [_, "->" | "<-" | ">", ..]) => return Err(Cause::Directed.into()),
        (None, &[a, "--" | "-", b] | &[a, b]) => Some([a, b]),
        (None, &[a, b, weight]) if is_number(weight) => Some([a, b]),
        (Some(&Header { ends: [a, b], columns }), _) if fields.len() <= columns => {
            fields.get(a).zip(fields.get(b)).map(|(&a, &b)| [a, b])
        }
        _ => None,
    };
    // A "name" such as `0 1` comes from a line that mixes separators.
    let is_name = |name: &&str| {
        name.contains(|c: char| c != ' ') && {
            !name.contains(' ') || !name.split_whitespace().all(is_number)
        }
    };
    ends.filter(|ends| ends.iter().all(is_name)).ok_or_else(|| {
        ReadError::syntax(format!(
            "{} is not an edge: two names, then perhaps a weight or {{data}}; put # before a \
             title, quote names that hold spaces, and head further columns with source,target,...",
            excerpt(text.trim())
        ))
    })
}

/// Splits a line at its tabs, or else its semicolons, commas or spaces. Quotes and the brackets
/// of a tuple keep a name whole, and a comment or a data dictionary ends the line.
fn fields(line: &str) -> Result<Vec<String>> {
    if line.trim_start().starts_with(['%', '#']) || line.starts_with("sep=") {
        return Ok(Vec::new());
    }
    let mut separators = Vec::new();
    let (mut end, mut depth, mut quoted, mut at_start) = (line.len(), 0, false, true);
    for (offset, c) in line.char_indices() {
        let is_bare = !quoted && depth == 0;
        match c {
            '"' => quoted = !quoted,
            '(' if !quoted => depth += 1,
            ')' if !quoted && depth > 0 => depth -= 1,
            '#' | '{' if is_bare && at_start => {
                end = offset;
                break;
            }
            _ => {}
        }
        at_start = is_bare && (c.is_whitespace() || c == ',' || c == ';');
        if at_start && separators.len() == MAX_FIELDS {
            return Err(ReadError::syntax(format!("the line has over {MAX_FIELDS} separators")));
        }
        separators.extend(at_start.then_some((offset, c)));
    }
    if quoted || depth > 0 {
        return Err(ReadError::syntax("a quote or a bracket is not closed"));
    }
    let start = line.len() - line.trim_start().len();
    let end = line[..end].trim_end().len();
    separators.retain(|(offset, _)| (start..end).contains(offset));
    let strong = ['\t', ';', ','].into_iter().find(|&s| separators.iter().any(|&(_, c)| c == s));
    separators.retain(|&(_, c)| strong.is_none_or(|strong| c == strong));
    let (mut fields, mut from) = (Vec::new(), 0);
    for (offset, c) in separators.into_iter().chain([(end, ' ')]) {
        fields.push(unquoted(line[from..offset].trim()));
        from = offset + c.len_utf8();
    }
    match strong {
        Some(',' | ';') => while fields.pop_if(|field| field.is_empty()).is_some() {},
        _ => fields.retain(|field| !field.is_empty()),
    }
    Ok(fields)
}

fn unquoted(field: &str) -> String {
    let inside = field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.map_or_else(|| field.to_owned(), |inside| inside.replace("\"\"", "\""))
}
