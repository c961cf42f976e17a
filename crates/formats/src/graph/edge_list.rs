//! Edge lists, as networkx and spreadsheets write them: two names a line, then perhaps data.

use pspace_rules::{Cell, CellId, Setup};

use super::named::NamedGraph;
use crate::error::{Result, excerpt};
use crate::lines::{Document, nothing_to_read};
use crate::{Cause, ReadError, Reader};

/// The headings that mark a first line as a header, without case, spaces or underscores.
const HEADINGS: [[&str; 2]; 10] = [
    ["source", "target"],
    ["source", "destination"],
    ["src", "dst"],
    ["src", "dest"],
    ["from", "to"],
    ["node1", "node2"],
    ["nodea", "nodeb"],
    ["vertex1", "vertex2"],
    ["v1", "v2"],
    ["fromnodeid", "tonodeid"],
];

/// This many of the [`HEADINGS`], from the first, are unlikely names for vertices.
const UNMISTAKABLE: usize = 5;

/// A row has at most this many fields, so that one endless line costs no memory.
const MAX_FIELDS: usize = 1000;

/// The headings of the columns, and which two hold an edge's ends.
struct Header {
    ends: [usize; 2],
    headings: Vec<String>,
}

pub(crate) fn read(reader: &Reader, document: &Document) -> Result<Setup> {
    let mut graph = NamedGraph::new(reader);
    let (mut header, mut delimiter, mut first_line) = (None, None, None);
    let (mut edges, mut first_edge, mut names_recur) = (0, [0; 2], false);
    for (line, text) in document.lines() {
        let mut read_line = || {
            let (fields, split_at) = fields(text, delimiter)?;
            if fields.is_empty() {
                return Ok(());
            }
            if *first_line.get_or_insert(line) == line {
                // Tabs and spaces may mix, but a table keeps to its delimiter.
                delimiter = split_at.filter(|&c| c != '\t');
                header = Header::find(&fields);
                if header.is_some() {
                    return Ok(());
                }
            }
            let [a, b] = ends(&fields, header.as_ref(), text)?;
            let (a, b) = (graph.vertex(a)?, graph.vertex(b)?);
            if edges == 0 {
                first_edge = [a, b];
            }
            names_recur |= edges > 0 && a.min(b) < 2;
            edges += 1;
            match fields.get(1).map(String::as_str) {
                Some("->" | "<-" | ">") => graph.edges.add_arc(a, b, Some(line)),
                Some("--") => graph.edges.add(a, b, Some(line)),
                _ => graph.edges.add_pair(a, b, Some(line)),
            }
        };
        read_line().map_err(|error| error.on_line(line))?;
    }
    let first_line = first_line.filter(|_| edges > 0).ok_or_else(nothing_to_read)?;
    let names = &graph.names;
    let doubt = match &header {
        Some(header) => header.could_be_an_edge(names).then_some("its headings are like the names"),
        None if !names_recur && is_out_of_style(names) => Some("its names are unlike the others"),
        None => could_be_counts(names, first_edge, edges)
            .then_some("it also counts the vertices and edges"),
    };
    if let Some(why) = doubt {
        let message = format!(
            "this line may be a heading or an edge, as {why}; put # before a heading, or add the \
             headings source and target above an edge"
        );
        return Err(Cause::Ambiguous(message).on_line(first_line));
    }
    let cells = vec![Cell::Free; graph.names.len()];
    graph.into_setup(cells)
}

/// Whether the first two names, which occur only once, read like a title.
fn is_out_of_style(names: &[String]) -> bool {
    let Some((first, others @ [_, ..])) = names.split_first_chunk::<2>() else { return false };
    let is_numeric = |name: &String| is_number(name) || name.starts_with('(');
    let is_heading = |name: &String| {
        let name = plain(name);
        HEADINGS[..UNMISTAKABLE].as_flattened().contains(&&*name) || name == "weight"
    };
    first.iter().any(is_heading) || !first.iter().any(is_numeric) && others.iter().all(is_numeric)
}

/// Whether the first of the edges is also the `N M` that some programs put before M edges.
fn could_be_counts(names: &[String], first: [CellId; 2], edges: usize) -> bool {
    let numbers: Option<Vec<usize>> = names.iter().map(|name| name.parse().ok()).collect();
    numbers.is_some_and(|numbers| {
        let [n, m] = first.map(|vertex| numbers[vertex]);
        let mut others = numbers.iter().enumerate().filter(|(vertex, _)| !first.contains(vertex));
        m > 1 && m == edges - 1 && others.all(|(_, &number)| number <= n)
    })
}

fn plain(heading: &str) -> String {
    heading.to_lowercase().replace([' ', '_'], "")
}

fn is_number(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit()) && text.replace(',', ".").parse::<f64>().is_ok()
}

impl Header {
    fn find(fields: &[String]) -> Option<Header> {
        let headings: Vec<_> = fields.iter().map(|field| plain(field)).collect();
        let column = |heading| headings.iter().position(|known| known == heading);
        let ends = HEADINGS.iter().find_map(|&[a, b]| Some([column(a)?, column(b)?]))?;
        Some(Header { ends, headings })
    }

    /// `node1 node2` is also how a graph on node1, node2 and node3 begins.
    fn could_be_an_edge(&self, names: &[String]) -> bool {
        let heading = &self.headings[self.ends[0]];
        let stem = &heading[..heading.len() - 1];
        let is_alike = |name: &String| {
            plain(name).strip_prefix(stem).is_some_and(|rest| stem != "v" || is_number(rest))
        };
        matches!(stem, "node" | "vertex" | "v") && names.iter().any(is_alike)
    }
}

/// Without a header only a weight may follow the ends: more would be an adjacency list, or names
/// with spaces in them.
fn ends<'a>(fields: &'a [String], header: Option<&Header>, text: &str) -> Result<[&'a str; 2]> {
    let fields: Vec<_> = fields.iter().map(String::as_str).collect();
    let ends = match (header, &fields[..]) {
        (_, &[a, "->" | ">", b, ..] | &[b, "<-", a, ..]) => Some([a, b]),
        (None, &[a, "--" | "-", b] | &[a, b]) => Some([a, b]),
        (None, &[a, b, weight]) if is_number(weight) => Some([a, b]),
        (Some(Header { ends: [a, b], headings }), _) if fields.len() <= headings.len() => {
            fields.get(*a).zip(fields.get(*b)).map(|(&a, &b)| [a, b])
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

/// Splits a line at `delimiter`, or else at its tabs, semicolons, commas or spaces, and says at
/// which. Quotes and the brackets of a tuple keep a name whole, and a comment or a data
/// dictionary ends the line.
fn fields(line: &str, delimiter: Option<char>) -> Result<(Vec<String>, Option<char>)> {
    if line.trim_start().starts_with(['%', '#']) || line.starts_with("sep=") {
        return Ok((Vec::new(), None));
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
    let occurs = |&wanted: &char| separators.iter().any(|&(_, c)| c == wanted);
    let strong = delimiter.or_else(|| ['\t', ';', ','].into_iter().find(occurs));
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
    Ok((fields, strong))
}

fn unquoted(field: &str) -> String {
    let inside = field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.map_or_else(|| field.to_owned(), |inside| inside.replace("\"\"", "\""))
}
