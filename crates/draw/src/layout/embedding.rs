//! The faces of a connected planar graph, by the left-right test of de Fraysseix and Rosenstiehl, in
//! the terms of Brandes's "The Left-Right Planarity Test". The libraries only say whether there are any.

use std::collections::BTreeMap;

use super::Graph;

#[derive(Clone, Copy, Default)]
struct Edge {
    from: usize,
    to: usize,
    /// The lowest and the second lowest height that it leads back to.
    lows: [usize; 2],
    nesting: isize,
    lowest_edge: usize,
    /// The edge whose side this one's is relative to.
    reference: Option<usize>,
    is_flipped: bool,
}

/// Back edges that must lie on one side, as the lowest and the highest.
#[derive(Clone, Copy, Default, PartialEq)]
struct Interval {
    low: Option<usize>,
    high: Option<usize>,
}

#[derive(Default)]
struct Search<'a> {
    graph: &'a Graph,
    heights: Vec<Option<usize>>,
    parents: Vec<Option<usize>>,
    edges: Vec<Edge>,
    outgoing: Vec<Vec<usize>>,
    /// Pairs of intervals that must lie on opposite sides.
    conflicts: Vec<[Interval; 2]>,
}

const EMPTY: Interval = Interval { low: None, high: None };

fn deeper<R>(work: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(64 << 10, 1 << 20, work)
}

/// Each face as the walk round it, or `None` if the graph is not planar.
pub fn faces(graph: &Graph) -> Option<Vec<Vec<usize>>> {
    let count = graph.len();
    if super::edges(graph).count() > 3 * count {
        return None;
    }
    let mut search = Search {
        graph,
        heights: vec![None; count],
        parents: vec![None; count],
        outgoing: vec![Vec::new(); count],
        ..Search::default()
    };
    search.orient(0, 0);
    search.sort();
    search.test(0)?;
    (0..search.edges.len())
        .for_each(|edge| search.edges[edge].nesting *= if search.resolve(edge) { -1 } else { 1 });
    search.sort();
    let mut around = Vec::from_iter(
        search
            .outgoing
            .iter()
            .map(|edges| Vec::from_iter(edges.iter().map(|&edge| search.edges[edge].to))),
    );
    search.embed(0, &mut around, &mut vec![[0; 2]; count]);
    let turns = around.iter().enumerate().flat_map(|(vertex, ring)| {
        (0..ring.len()).map(move |index| ((ring[index], vertex), ring[(index + 1) % ring.len()]))
    });
    let (mut turns, mut faces) = (BTreeMap::from_iter(turns), Vec::new());
    while let Some((&(mut step), _)) = turns.first_key_value() {
        let mut face = Vec::new();
        while let Some(next) = turns.remove(&step) {
            face.push(step.0);
            step = (step.1, next);
        }
        faces.push(face);
    }
    Some(faces)
}

impl Search<'_> {
    fn sort(&mut self) {
        self.outgoing
            .iter_mut()
            .for_each(|edges| edges.sort_by_key(|&edge| self.edges[edge].nesting));
    }

    fn low(&self, edge: usize) -> usize {
        self.edges[edge].lows[0]
    }

    fn orient(&mut self, from: usize, height: usize) {
        self.heights[from] = Some(height);
        for &to in &self.graph[from] {
            if self.heights[to].is_some_and(|other| other + 1 >= height) {
                continue;
            }
            let edge = self.edges.len();
            self.edges.push(Edge {
                from,
                to,
                lows: [self.heights[to].unwrap_or(height), height],
                ..Edge::default()
            });
            self.outgoing[from].push(edge);
            if self.heights[to].is_none() {
                self.parents[to] = Some(edge);
                deeper(|| self.orient(to, height + 1));
            }
            let [low, second] = self.edges[edge].lows;
            self.edges[edge].nesting = 2 * low as isize + isize::from(second < height);
            if let Some(parent) = self.parents[from] {
                let old = &mut self.edges[parent].lows;
                *old = match low.cmp(&old[0]) {
                    std::cmp::Ordering::Less => [low, old[0].min(second)],
                    std::cmp::Ordering::Equal => [low, old[1].min(second)],
                    std::cmp::Ordering::Greater => [old[0], old[1].min(low)],
                };
            }
        }
    }

    fn test(&mut self, vertex: usize) -> Option<()> {
        for (index, edge) in self.outgoing[vertex].clone().into_iter().enumerate() {
            let (to, bottom) = (self.edges[edge].to, self.conflicts.len());
            if self.parents[to] == Some(edge) {
                deeper(|| self.test(to))?;
            } else {
                self.edges[edge].lowest_edge = edge;
                self.conflicts.push([EMPTY, Interval { low: Some(edge), high: Some(edge) }]);
            }
            match self.parents[vertex].filter(|_| Some(self.low(edge)) < self.heights[vertex]) {
                Some(parent) if index == 0 => {
                    self.edges[parent].lowest_edge = self.edges[edge].lowest_edge
                }
                Some(parent) => self.constrain(edge, parent, bottom)?,
                None => {}
            }
        }
        self.parents[vertex].into_iter().for_each(|parent| self.trim(parent));
        Some(())
    }

    fn extend(&mut self, whole: &mut Interval, lower: Interval) {
        match whole.low {
            _ if lower == EMPTY => return,
            Some(low) => self.edges[low].reference = lower.high,
            None => whole.high = lower.high,
        }
        whole.low = lower.low;
    }

    /// Puts the edge's own back edges on one side, and the earlier ones that they would cross on the other.
    fn constrain(&mut self, edge: usize, parent: usize, bottom: usize) -> Option<()> {
        let [mut left, mut right] = [EMPTY; 2];
        for pair in self.conflicts.split_off(bottom).into_iter().rev() {
            let own = if pair[0] == EMPTY {
                pair[1]
            } else {
                Some(pair[0]).filter(|_| pair[1] == EMPTY)?
            };
            let low = own.low.expect("a pair is not empty");
            if self.low(low) > self.low(parent) {
                self.extend(&mut right, own);
            } else {
                self.edges[low].reference = Some(self.edges[parent].lowest_edge);
            }
        }
        while let Some(&pair) = self.conflicts.last() {
            let [crossed, clear] = match pair
                .map(|side| side.high.is_some_and(|high| self.low(high) > self.low(edge)))
            {
                [false, false] => break,
                [true, true] => return None,
                [true, false] => pair,
                [false, true] => [pair[1], pair[0]],
            };
            self.conflicts.pop();
            self.extend(&mut right, clear);
            self.extend(&mut left, crossed);
        }
        self.conflicts.extend(Some([left, right]).filter(|pair| *pair != [EMPTY; 2]));
        Some(())
    }

    /// Drops the back edges that end where this tree edge starts.
    fn trim(&mut self, edge: usize) {
        let (from, height) = (self.edges[edge].from, self.heights[self.edges[edge].from]);
        while let Some(mut pair) = self.conflicts.pop() {
            if pair.iter().filter_map(|side| Some(self.low(side.low?))).min() == height {
                pair[0].low.into_iter().for_each(|low| self.edges[low].is_flipped = true);
                continue;
            }
            for side in 0..2 {
                while let Some(high) = pair[side].high.filter(|&high| self.edges[high].to == from) {
                    pair[side].high = self.edges[high].reference;
                }
                if pair[side].high.is_none()
                    && let Some(low) = pair[side].low.take()
                {
                    (self.edges[low].reference, self.edges[low].is_flipped) =
                        (pair[1 - side].low, true);
                }
            }
            self.conflicts.push(pair);
            if Some(self.low(edge)) < height {
                self.edges[edge].reference =
                    pair.iter().filter_map(|side| side.high).max_by_key(|&high| self.low(high));
            }
            break;
        }
    }

    /// Whether the edge lies on the left.
    fn resolve(&mut self, edge: usize) -> bool {
        if let Some(other) = self.edges[edge].reference.take() {
            self.edges[edge].is_flipped ^= deeper(|| self.resolve(other));
        }
        self.edges[edge].is_flipped
    }

    /// Adds the incoming edges to each vertex's ring. `beside` has the neighbours next to which a
    /// back edge goes, on the left and on the right.
    fn embed(&self, vertex: usize, around: &mut [Vec<usize>], beside: &mut [[usize; 2]]) {
        for &edge in &self.outgoing[vertex] {
            let Edge { to, is_flipped, .. } = self.edges[edge];
            if self.parents[to] == Some(edge) {
                around[to].insert(0, vertex);
                beside[vertex] = [to; 2];
                deeper(|| self.embed(to, around, beside));
            } else {
                let side = usize::from(!is_flipped);
                let place = around[to]
                    .iter()
                    .position(|&other| other == beside[to][side])
                    .expect("it is in the ring");
                around[to].insert(place + side, vertex);
                beside[to][0] = if is_flipped { vertex } else { beside[to][0] };
            }
        }
    }
}
