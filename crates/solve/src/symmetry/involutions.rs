//! Finds automorphisms of a graph that are their own inverse: the candidates for mirror strategies.
//!
//! The search pairs two vertices, lets distances and colour refinement draw the consequences, and
//! repeats. It may miss some, but checks all that it returns.

use crate::key::scramble;

const MOST_FOUND: usize = 8;
/// The search may pass over the graph this many times, as far as that keeps its work in range.
const PASSES: usize = 150;
const WORK: std::ops::RangeInclusive<usize> = 200_000..=100_000_000;

/// Some involutions of the graph with these sorted adjacency lists, those that move vertices
/// furthest first. Each takes a vertex to one whose second colour is the vertex's first colour.
pub fn involutions(neighbours: &[Vec<usize>], colours: [Vec<u64>; 2]) -> Vec<Vec<usize>> {
    let size = neighbours.iter().map(|list| 1 + list.len()).sum::<usize>().max(1);
    let passes = (PASSES * size).clamp(*WORK.start(), *WORK.end()) / size;
    let mut search = Search { neighbours, passes, found: Vec::new() };
    let refined = colours.clone().map(|colours| search.refined(colours));
    search.extend(refined);
    search.found.retain(|map| {
        (0..map.len()).all(|vertex| {
            let image = map[vertex];
            let is_kept = |&next: &usize| neighbours[image].binary_search(&map[next]).is_ok();
            map[image] == vertex
                && colours[1][image] == colours[0][vertex]
                && neighbours[vertex].iter().all(is_kept)
        })
    });
    search.found
}

struct Search<'a> {
    neighbours: &'a [Vec<usize>],
    passes: usize,
    found: Vec<Vec<usize>>,
}

impl Search<'_> {
    fn extend(&mut self, colours: [Vec<u64>; 2]) {
        let [from, to] = colours.each_ref().map(|colours| {
            let mut sorted: Vec<_> = colours.iter().copied().zip(0usize..).collect();
            sorted.sort_unstable();
            sorted
        });
        if from.iter().zip(&to).any(|(a, b)| a.0 != b.0) {
            return;
        }
        let tied = from.chunk_by(|a, b| a.0 == b.0).filter(|class| class.len() > 1);
        let Some(&[(colour, vertex), ..]) = tied.min_by_key(|class| class.len()) else {
            let mut map = vec![0; from.len()];
            from.iter().zip(&to).for_each(|(a, b)| map[a.1] = b.1);
            self.found.push(map);
            return;
        };
        let near = self.distances(vertex);
        let mut partners: Vec<_> =
            to.iter().filter(|other| other.0 == colour).map(|other| other.1).collect();
        partners.sort_by_key(|&partner| std::cmp::Reverse(near[partner]));
        for partner in partners {
            if self.passes == 0 || self.found.len() == MOST_FOUND {
                return;
            }
            let far = self.distances(partner);
            let marked = [(0, &near, &far), (1, &far, &near)].map(|(side, first, second)| {
                let mark = |v: usize| scramble(scramble(colours[side][v] ^ first[v]) ^ second[v]);
                self.refined((0..near.len()).map(mark).collect())
            });
            self.extend(marked);
        }
    }

    fn refined(&mut self, mut colours: Vec<u64>) -> Vec<u64> {
        for _ in 0..2 {
            self.passes = self.passes.saturating_sub(1);
            let heard = |list: &Vec<usize>| {
                list.iter().fold(0, |sum: u64, &v| sum.wrapping_add(scramble(colours[v])))
            };
            colours = self
                .neighbours
                .iter()
                .zip(&colours)
                .map(|(list, own)| scramble(heard(list) ^ own))
                .collect();
        }
        colours
    }

    fn distances(&self, start: usize) -> Vec<u64> {
        let mut distances = vec![u64::MAX; self.neighbours.len()];
        distances[start] = 0;
        let mut queue = std::collections::VecDeque::from([start]);
        while let Some(vertex) = queue.pop_front() {
            for &next in &self.neighbours[vertex] {
                if distances[next] == u64::MAX {
                    distances[next] = distances[vertex] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances
    }
}
