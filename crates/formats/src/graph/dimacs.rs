//! DIMACS graphs. Vertices keep the file's numbers, which start at 1, as their names.

use pspace_rules::{BoardError, MAX_CELLS, Setup};

use super::edges::Edges;
use crate::error::{Result, excerpt};
use crate::lines::Document;
use crate::{Cause, ReadError, Reader};

struct Header {
    line: usize,
    vertices: usize,
    edges: usize,
}

struct Graph {
    header: Option<Header>,
    edges: Edges,
    listed: usize,
}

pub(crate) fn read(reader: &Reader, document: &Document) -> Result<Setup> {
    let mut graph = Graph { header: None, edges: Edges::new(reader), listed: 0 };
    for (line, text) in document.lines() {
        graph.read_line(line, text.trim()).map_err(|error| error.on_line(line))?;
    }
    let Graph { header, edges, listed } = graph;
    let header = header.ok_or_else(|| ReadError::syntax("the line `p edge N M` is missing"))?;
    let board = edges.into_named_graph((1..=header.vertices).map(|v| v.to_string()).collect())?;
    // Files that list an edge both ways count it once or twice. Any other count is a lost line.
    if ![listed, board.edges().count()].contains(&header.edges) && listed != 2 * header.edges {
        let message = format!("the header promises {} edges, but {listed} follow", header.edges);
        return Err(ReadError::syntax(message).on_line(header.line));
    }
    Ok(Setup::empty(board))
}

impl Graph {
    fn read_line(&mut self, line: usize, text: &str) -> Result<()> {
        let lower_case = text.to_ascii_lowercase();
        let words: Vec<_> = lower_case.split_whitespace().take(5).collect();
        match (&words[..], &self.header) {
            // An `n` line weighs a vertex, and a third number on an `e` line weighs the edge.
            ([] | ["n", ..], _) => {}
            ([first, ..], _) if first.starts_with(['c', '#', '%']) => {}
            (["p", "edge" | "edges" | "col", vertices, edges], None) => {
                let (vertices, edges) = (number(vertices)?, number(edges)?);
                if vertices > MAX_CELLS {
                    return Err(BoardError::TooManyCells.into());
                }
                self.header = Some(Header { line, vertices, edges });
            }
            (["e", a, b] | ["e", a, b, _], Some(header)) => {
                self.edges.add(header.vertex(a)?, header.vertex(b)?, Some(line))?;
                self.listed += 1;
            }
            (["a", ..] | ["p", "sp", ..], _) => return Err(Cause::Directed.into()),
            (_, header) => {
                let wanted = if header.is_some() { "e U V" } else { "p edge N M" };
                return Err(ReadError::syntax(format!(
                    "expected `{wanted}` or a comment that begins with c, but found {}",
                    excerpt(text)
                )));
            }
        }
        Ok(())
    }
}

impl Header {
    fn vertex(&self, word: &str) -> Result<usize> {
        match number(word)? {
            vertex if (1..=self.vertices).contains(&vertex) => Ok(vertex - 1),
            vertex => Err(ReadError::syntax(format!(
                "there is no vertex {vertex}: the vertices are numbered from 1 to {}",
                self.vertices
            ))),
        }
    }
}

fn number(word: &str) -> Result<usize> {
    let number = word.parse::<u32>().map(|number| number as usize);
    number.map_err(|_| ReadError::syntax(format!("{} is not a number in range", excerpt(word))))
}
