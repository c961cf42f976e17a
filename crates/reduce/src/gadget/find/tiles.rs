//! Chooses the tiles for given places, guided by counterexamples.
//!
//! A SAT solver proposes tiles together with one solution for each row of the contract. A further
//! solution is recorded by how far each tile is turned from one of those. That rules out the same
//! ambiguity whatever the tiles are.

use std::collections::HashMap;

use pspace_formats::{CountRow, Gadget, Unknowns};
use pspace_rules::logic::Literal;
use pspace_rules::puzzles::{Colour, Tile, Tiles};
use pspace_rules::{Board, Position, Setup};
use pspace_solve::{Limits, Sat, Stopped};

use crate::gadget::count::{Solved, solutions};

/// How many further solutions are looked at for each input, and how many of them are ruled out.
const SOUGHT: usize = 24;
const RULED_OUT: usize = 3;

/// A variable for each colour.
type Edge = [Literal; 4];

struct Encoding<'a> {
    sat: Sat,
    gadget: &'a Gadget,
    tiles: &'a Tiles,
    rows: &'a [CountRow],
    /// For each row, each tile's edges.
    edges: Vec<Vec<[Edge; 6]>>,
    /// Variables that can be true only if two edges differ.
    differences: HashMap<[Edge; 2], Literal>,
}

/// Whether any tile may go in every place.
pub fn is_free_choice(unknowns: &Unknowns) -> bool {
    unknowns.cells.len() == unknowns.gadget.position.cells().len()
        && Tile::all().all(|tile| unknowns.tiles.contains(&tile))
}

/// The gadget with tiles that meet its contract, if there are any. It gives up once `is_settled`.
pub fn filled(
    unknowns: &Unknowns,
    gadget: &Gadget,
    rows: &[CountRow],
    is_settled: &dyn Fn() -> bool,
    limits: &Limits,
) -> Result<Option<Gadget>, Stopped> {
    let tiles = gadget.position.board().tiles().expect("only tiles have a count contract");
    let inputs = |row: &CountRow| row[..gadget.inputs].to_vec();
    // A tile with fewer than two edges to match lies in an even number of ways.
    let constraints = |cell: usize| {
        (0..6).filter(|&edge| tiles.beside(cell, edge).is_some()).count()
            + gadget.ports[..gadget.inputs].iter().filter(|port| port.cell == cell).count()
    };
    let has_odd = rows
        .iter()
        .any(|row| rows.iter().filter(|other| inputs(other) == inputs(row)).count() % 2 == 1);
    if has_odd && (0..tiles.all().len()).any(|cell| constraints(cell) < 2) {
        return Ok(None);
    }
    let mut encoding = Encoding::new(unknowns, gadget, tiles, rows, limits);
    while !is_settled() && encoding.sat.solve([])? {
        let witnesses = Vec::from_iter((0..encoding.edges.len()).map(|row| encoding.witness(row)));
        let laid = Tiles::new(
            tiles.all().iter().zip(&witnesses[0]).map(|(old, &tile)| (old.0, tile)).collect(),
        )
        .expect("the places differ");
        let position = Position::new(
            gadget.position.game().clone(),
            Setup::empty(Board::of_tiles(laid).expect("it is small")),
        )
        .expect("any tiles are a puzzle");
        let proposal = Gadget { position, ..gadget.clone() };
        let (found, mut is_right) =
            (solutions(&proposal, SOUGHT.max(rows.len() + 1), limits)?, true);
        for same in found.chunk_by(|a, b| inputs(&a.colours) == inputs(&b.colours)) {
            let own = Vec::from_iter(
                (0..rows.len()).filter(|&row| inputs(&rows[row]) == inputs(&same[0].colours)),
            );
            let offsets = |Solved { turns, .. }: &Solved, row: usize| {
                Vec::from_iter(turns.iter().enumerate().map(|(cell, &turn)| {
                    witnesses[row][cell]
                        .turn_to(witnesses[0][cell].turned(turn))
                        .expect("it is the same tile")
                }))
            };
            let further = same.iter().filter(|solved| {
                own.iter().all(|&row| offsets(solved, row).iter().any(|&offset| offset != 0))
            });
            let mut further = Vec::from_iter(
                further.map(|solved| offsets(solved, own.first().copied().unwrap_or(0))),
            );
            further.sort_by_key(|offsets| offsets.iter().filter(|&&offset| offset != 0).count());
            is_right &= further.is_empty();
            for offsets in further.iter().take(RULED_OUT) {
                if own.is_empty() {
                    encoding.rule_out(&own, &inputs(&same[0].colours), offsets);
                }
                encoding.rule_out_everywhere(offsets);
            }
        }
        if is_right {
            return Ok(Some(proposal));
        }
    }
    Ok(None)
}

impl<'a> Encoding<'a> {
    fn new(
        unknowns: &Unknowns,
        gadget: &'a Gadget,
        tiles: &'a Tiles,
        rows: &'a [CountRow],
        limits: &Limits,
    ) -> Encoding<'a> {
        let (mut sat, count) = (Sat::new(0, limits), tiles.all().len());
        let mut edges = Vec::new();
        for row in 0..rows.len().max(1) {
            let mut own = Vec::<[Edge; 6]>::new();
            for cell in 0..count {
                // Touching edges share their variables, unless no row has to be solved.
                let earlier = |edge: usize| {
                    tiles
                        .beside(cell, edge)
                        .filter(|&other| other < cell && !rows.is_empty())
                        .map(|other| own[other][(edge + 3) % 6])
                };
                let fresh =
                    std::array::from_fn(|edge| earlier(edge).unwrap_or_else(|| one_of(&mut sat)));
                own.push(fresh);
            }
            gadget
                .ports
                .iter()
                .zip(rows.get(row).into_iter().flatten())
                .for_each(|(port, &colour)| sat.add([own[port.cell][port.edge][colour as usize]]));
            edges.push(own);
        }
        let template = unknowns.gadget.position.board().tiles().expect("it has tiles").all();
        for (cell, &(place, given)) in tiles.all().iter().enumerate() {
            let is_unknown = unknowns.cells.iter().any(|&unknown| template[unknown].0 == place);
            let kinds = if is_unknown { &unknowns.tiles[..] } else { &[given] };
            let allowed =
                Vec::from_iter(kinds.iter().flat_map(|kind| (0..6).map(|turn| kind.turned(turn))));
            restrict(&mut sat, &edges[0][cell], &allowed, &mut Vec::new());
            for other in &edges[1..] {
                let turns: [Literal; 6] = one_of(&mut sat);
                for (turn, edge, colour) in
                    (0..6).flat_map(|turn| (0..24).map(move |index| (turn, index / 4, index % 4)))
                {
                    let (a, b) =
                        (edges[0][cell][edge][colour], other[cell][(edge + turn) % 6][colour]);
                    sat.add([!turns[turn], !a, b]);
                    sat.add([!turns[turn], a, !b]);
                }
            }
        }
        // If nothing names yellow or green, they can be exchanged, so yellow may come first.
        let is_plain = rows.iter().flatten().all(|&colour| colour <= Colour::Red);
        if is_plain && is_free_choice(unknowns) {
            let mut clause = Vec::new();
            for edge in edges[0].iter().flatten() {
                sat.add(clause.iter().copied().chain([!edge[Colour::Green as usize]]));
                clause.push(edge[Colour::Yellow as usize]);
            }
        }
        let mut encoding =
            Encoding { sat, gadget, tiles, rows, edges, differences: HashMap::new() };
        let turning = |turns: &[(usize, u8)]| {
            let mut offsets = vec![0; count];
            turns.iter().for_each(|&(cell, turn)| offsets[cell] = turn);
            offsets
        };
        // Most ambiguities are of one tile, or of two that touch.
        for turn in 1..6 {
            (0..count).for_each(|cell| encoding.rule_out_everywhere(&turning(&[(cell, turn)])));
            for (a, _, b) in tiles.joints() {
                (1..6).for_each(|other| {
                    encoding.rule_out_everywhere(&turning(&[(a, turn), (b, other)]))
                });
            }
        }
        for (row, colours) in rows.iter().enumerate() {
            // A row that is listed twice needs two solutions.
            for other in (0..row).filter(|&other| rows[other] == *colours) {
                let pairs = Vec::from_iter(
                    encoding.edges[row]
                        .iter()
                        .flatten()
                        .copied()
                        .zip(encoding.edges[other].iter().flatten().copied()),
                );
                let clause =
                    Vec::from_iter(pairs.into_iter().map(|(a, b)| encoding.difference(a, b)));
                encoding.sat.add(clause);
            }
        }
        encoding
    }

    /// The tiles as they lie in a row.
    fn witness(&mut self, row: usize) -> Vec<Tile> {
        let mut letter = |edge: &Edge| {
            Colour::ALL
                [edge.iter().position(|&literal| self.sat.holds(literal)).expect("it has one")]
            .letter()
        };
        self.edges[row]
            .iter()
            .map(|edges| {
                String::from_iter(edges.iter().map(&mut letter))
                    .parse()
                    .expect("only tiles are allowed")
            })
            .collect()
    }

    fn difference(&mut self, a: Edge, b: Edge) -> Literal {
        *self.differences.entry([a.min(b), a.max(b)]).or_insert_with(|| {
            let differs = self.sat.fresh();
            (0..4).for_each(|colour| self.sat.add([!differs, !a[colour], !b[colour]]));
            differs
        })
    }

    /// Says that no row, with each tile turned further, is a new solution.
    fn rule_out_everywhere(&mut self, offsets: &[u8]) {
        let (rows, inputs) = (self.rows, self.gadget.inputs);
        for (row, colours) in rows.iter().enumerate() {
            let own = (row..rows.len())
                .chain(0..row)
                .filter(|&other| rows[other][..inputs] == colours[..inputs]);
            self.rule_out(&Vec::from_iter(own), &colours[..inputs], offsets);
        }
    }

    /// Says that the first of `own`, with each tile turned further, is no new solution for these
    /// inputs. `own` has their rows; if there are none, row 0 is turned.
    fn rule_out(&mut self, own: &[usize], inputs: &[Colour], offsets: &[u8]) {
        let base = self.edges[own.first().copied().unwrap_or(0)].clone();
        let edge =
            |cell: usize, edge: usize| base[cell][(edge + 6 - usize::from(offsets[cell])) % 6];
        let mut clause = Vec::from_iter(
            self.gadget
                .ports
                .iter()
                .zip(inputs)
                .map(|(port, &colour)| !edge(port.cell, port.edge)[colour as usize]),
        );
        for (a, side, b) in self
            .tiles
            .joints()
            .filter(|&(a, _, b)| offsets[a] != 0 || offsets[b] != 0 || self.rows.is_empty())
        {
            clause.push(self.difference(edge(a, side), edge(b, side + 3)));
        }
        for &other in own.iter().skip(1) {
            let is_same = self.sat.fresh();
            for (cell, side, colour) in (0..base.len())
                .flat_map(|cell| (0..24).map(move |index| (cell, index / 4, index % 4)))
            {
                self.sat.add([
                    !is_same,
                    !edge(cell, side)[colour],
                    self.edges[other][cell][side][colour],
                ]);
            }
            clause.push(is_same);
        }
        self.sat.add(clause);
    }
}

/// Variables of which exactly one is true.
fn one_of<const N: usize>(sat: &mut Sat) -> [Literal; N] {
    let all = [(); N].map(|()| sat.fresh());
    sat.add(all);
    (0..N).for_each(|a| (0..a).for_each(|b| sat.add([!all[a], !all[b]])));
    all
}

/// Bars each run of colours, from the top edge, that no allowed tile starts with.
fn restrict(sat: &mut Sat, edges: &[Edge; 6], allowed: &[Tile], barred: &mut Vec<Literal>) {
    if allowed.is_empty() {
        return sat.add(barred.iter().copied());
    }
    let side = barred.len();
    for colour in Colour::ALL.into_iter().filter(|_| side < 6) {
        barred.push(!edges[side][colour as usize]);
        restrict(
            sat,
            edges,
            &Vec::from_iter(allowed.iter().copied().filter(|tile| tile.colour(side) == colour)),
            barred,
        );
        barred.pop();
    }
}
