//! Positive CNF as a Maker-Breaker game: False is Maker, and wants all the variables of one clause.
//!
//! A win for Maker comes with a carrier: a set of vertices inside which Maker wins. Breaker must
//! move inside every carrier found so far, which soon leaves nothing to try.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use pspace_rules::logic::Clauses;
use pspace_rules::{Cell, Move, Player, Position};

use super::Engine;
use crate::Stopped;
use crate::bits::Bits;
use crate::key::Key;
use crate::meter::{Meter, Metered};

/// An edge of k vertices weighs this over 2^k, rounded up.
const WHOLE: u64 = 1 << 32;
/// How many pairs the hunt for a pairing strategy may try, for each edge.
const PAIRING_TRIES: usize = 2;
/// Past this many edges, the steps that compare them in pairs are skipped.
const MOST_COMPARED: usize = 5000;

/// Keys are hashes already.
#[derive(Default)]
struct LastWord(u64);

impl Hasher for LastWord {
    fn write(&mut self, _: &[u8]) {
        unreachable!("a key is made of words");
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = word;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

pub struct MakerBreaker<B> {
    meter: Meter,
    edges: Vec<B>,
    /// With Maker to move: the carrier, or `None` if Breaker wins.
    known: HashMap<Key, Option<B>, BuildHasherDefault<LastWord>>,
}

impl<B> Metered for MakerBreaker<B> {
    fn meter(&mut self) -> &mut Meter {
        &mut self.meter
    }
}

fn weight<B: Bits>(edge: &B) -> u64 {
    WHOLE >> edge.len().min(32)
}

fn union<B: Bits>(edges: &[B]) -> B {
    edges.iter().fold(B::default(), |all, edge| all.or(edge))
}

/// A vertex, the weight of its edges, and the vertices that lie in all of them.
struct Vertex<B> {
    index: usize,
    weight: u64,
    companions: B,
}

/// The vertices, the heaviest first.
fn vertices<B: Bits>(edges: &[B]) -> Vec<Vertex<B>> {
    let all = union(edges);
    let mut found: Vec<_> =
        (0..all.iter().last().map_or(0, |last| last + 1)).map(|_| None).collect();
    for edge in edges {
        for index in edge.iter() {
            let vertex = found[index].get_or_insert_with(|| Vertex {
                index,
                weight: 0,
                companions: edge.clone(),
            });
            vertex.weight += weight(edge);
            vertex.companions = vertex.companions.and(edge);
        }
    }
    let mut vertices: Vec<_> = found.into_iter().flatten().collect();
    vertices.sort_by_key(|vertex| Reverse(vertex.weight));
    vertices
}

/// The edges after Maker takes `vertex`, less those that now contain another.
fn taken<B: Bits>(edges: &[B], vertex: usize) -> Vec<B> {
    let stone = B::of([vertex]);
    let mut next = Vec::with_capacity(edges.len());
    next.extend(edges.iter().filter(|edge| edge.contains(vertex)).map(|edge| edge.minus(&stone)));
    let shortened = if edges.len() > MOST_COMPARED { 0 } else { next.len() };
    for edge in edges.iter().filter(|edge| !edge.contains(vertex)) {
        if !next[..shortened].iter().any(|short| short.is_subset(edge)) {
            next.push(edge.clone());
        }
    }
    next
}

/// Whether disjoint pairs can be chosen so that every edge holds one. Breaker then answers each
/// vertex with its partner. Gives up when `tries` runs out.
fn has_pairing<B: Bits>(edges: &[B], tries: &mut usize) -> bool {
    let Some(tightest) = edges.iter().min_by_key(|edge| edge.len()) else { return true };
    let mut pairs: Vec<_> = (tightest.iter().take(8))
        .flat_map(|a| tightest.iter().take_while(move |&b| b < a).map(move |b| B::of([a, b])))
        .collect();
    // Best is a pair that covers many edges and eats into few.
    pairs.sort_by_cached_key(|pair| {
        let harm =
            |edge: &B| [0, weight(edge) as i64, -2 * weight(edge) as i64][edge.and(pair).len()];
        edges.iter().map(harm).sum::<i64>()
    });
    pairs.iter().any(|pair| {
        *tries = tries.saturating_sub(1);
        let rest: Vec<_> = edges
            .iter()
            .filter(|edge| !pair.is_subset(edge))
            .map(|edge| edge.minus(pair))
            .collect();
        *tries > 0 && stacker::maybe_grow(64 << 10, 1 << 20, || has_pairing(&rest, tries))
    })
}

impl<B: Bits> MakerBreaker<B> {
    pub fn new(clauses: &Clauses, meter: Meter) -> MakerBreaker<B> {
        let edges =
            clauses.iter().map(|clause| B::of(clause.iter().map(|literal| literal.index())));
        MakerBreaker { meter, edges: edges.collect(), known: HashMap::default() }
    }

    fn edges_of(&self, position: &Position) -> Vec<B> {
        let of = |side| {
            B::of(
                position
                    .board()
                    .cells()
                    .rev()
                    .filter(|&one| position.cells()[one] == Cell::Stone(side)),
            )
        };
        let [breakers, makers] = Player::BOTH.map(of);
        self.edges
            .iter()
            .filter(|edge| !edge.meets(&breakers))
            .map(|edge| edge.minus(&makers))
            .collect()
    }

    /// A carrier, if Maker wins moving first.
    fn with_maker_first(&mut self, edges: Vec<B>) -> Result<Option<B>, Stopped> {
        if let Some(last_step) = edges.iter().find(|edge| edge.is_lone()) {
            return Ok(Some(last_step.clone()));
        } else if edges.iter().map(weight).sum::<u64>() < WHOLE / 2 {
            // Erdos and Selfridge's bound.
            return Ok(None);
        }
        let key: Key = edges.iter().map(|edge| edge.absorbed_by(Key::default()).sealed()).sum();
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let bytes = 4 * edges.iter().map(|edge| size_of::<B>() + edge.heap_bytes()).sum::<usize>();
        let carrier = self.descend(bytes, |engine| engine.expand(edges))?;
        let entry = size_of::<(Key, Option<B>)>() + carrier.as_ref().map_or(0, B::heap_bytes);
        if self.known.len() * entry > self.meter.memory / 6 {
            self.known.clear();
        }
        self.known.insert(key, carrier.clone());
        Ok(carrier)
    }

    fn expand(&mut self, mut edges: Vec<B>) -> Result<Option<B>, Stopped> {
        let vertices = vertices(&edges);
        // Breaker pairs two vertices that lie in the same edges, which settles those edges.
        let (mut twins, mut undominated) = (B::default(), Vec::new());
        for run in vertices.chunk_by(|a, b| a.weight == b.weight) {
            for vertex in run.iter().filter(|vertex| !vertex.companions.is_lone()) {
                let is_twin = |other: &Vertex<B>| {
                    other.index != vertex.index && other.companions == vertex.companions
                };
                if run.iter().any(is_twin) {
                    twins.insert(vertex.index);
                }
            }
            // A vertex is no better than another that lies in all its edges.
            undominated.extend(
                run.iter().filter(|vertex| vertex.companions.is_lone()).map(|vertex| vertex.index),
            );
        }
        if !twins.is_empty() {
            edges.retain(|edge| !edge.meets(&twins));
            return self.with_maker_first(edges);
        }
        // Maker wins a sum only by winning one of its parts.
        let mut part = edges[0].clone();
        while let Some(edge) = edges
            .iter()
            .find(|edge| edge.meets(&part) && !edge.is_subset(&part))
            .filter(|_| edges.len() <= MOST_COMPARED)
        {
            part.add_all(edge);
        }
        if part.len() < vertices.len() && edges.len() <= MOST_COMPARED {
            let (inside, outside) = edges.into_iter().partition(|edge| edge.meets(&part));
            return self
                .with_maker_first(inside)?
                .map_or_else(|| self.with_maker_first(outside), |won| Ok(Some(won)));
        }
        for (tried, vertex) in undominated.into_iter().enumerate() {
            if tried == 1
                && edges.len() <= MOST_COMPARED
                && has_pairing(&edges, &mut (PAIRING_TRIES * edges.len()))
            {
                break;
            }
            if let Some(mut carrier) = self.with_breaker_first(&taken(&edges, vertex))? {
                carrier.insert(vertex);
                return Ok(Some(carrier));
            }
        }
        Ok(None)
    }

    /// A carrier, if Maker wins moving second.
    fn with_breaker_first(&mut self, edges: &[B]) -> Result<Option<B>, Stopped> {
        self.meter.step(edges.len())?;
        let (mut carrier, candidates) = match edges.iter().find(|edge| edge.is_lone()) {
            Some(threat) => (threat.clone(), threat.iter().collect()),
            None if edges.iter().map(weight).sum::<u64>() < WHOLE => return Ok(None),
            None => (
                B::default(),
                Vec::from_iter(vertices(edges).into_iter().map(|vertex| vertex.index)),
            ),
        };
        let mut must_play = B::of(candidates.iter().copied());
        for vertex in candidates {
            if must_play.contains(vertex) {
                let rest = edges.iter().filter(|edge| !edge.contains(vertex)).cloned().collect();
                let Some(won) = self.with_maker_first(rest)? else { return Ok(None) };
                must_play = must_play.and(&won);
                carrier.add_all(&won);
            }
        }
        Ok(Some(carrier))
    }
}

impl<B: Bits> Engine for MakerBreaker<B> {
    fn winner(&mut self, position: &Position, mover: Player) -> Result<Player, Stopped> {
        let edges = self.edges_of(position);
        let carrier = match mover {
            Player::Left => self.with_breaker_first(&edges)?,
            Player::Right => self.with_maker_first(edges)?,
        };
        Ok(Player::of_truth(carrier.is_none()))
    }

    fn moves(&mut self, position: &Position, mover: Player) -> Vec<Move> {
        let mut weights = vec![0; position.cells().len()];
        vertices(&self.edges_of(position))
            .iter()
            .for_each(|vertex| weights[vertex.index] = vertex.weight);
        let mut moves: Vec<_> = position.moves(mover).collect();
        moves.sort_by_key(|mv| {
            (mv.writes()[0].1 != Cell::Stone(mover), Reverse(weights[mv.origin()]))
        });
        moves
    }
}
