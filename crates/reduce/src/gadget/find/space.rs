//! Numbers the ways to fill in the unknowns.

use pspace_formats::Unknowns;

/// The candidates with so many unknown cells in use, so many new vertices, and so many new edges.
pub struct Level {
    /// How many unknown cells there are, and given vertices, and contents to choose from.
    cells: usize,
    given: usize,
    contents: usize,
    used: usize,
    vertices: usize,
    edges: usize,
}

/// One way to fill them in.
pub struct Candidate {
    /// For each unknown cell, and then each new vertex: 0 if it is left out, or else its content from 1.
    /// Then 1 or 0 for each edge that could be added.
    pub slots: Vec<u8>,
    pub vertices: usize,
}

fn choose(all: usize, some: usize) -> Option<u64> {
    let ways = (0..some.min(all.checked_sub(some)?)).try_fold(1u128, |ways, index| {
        Some(ways.checked_mul((all - index) as u128)? / (index + 1) as u128)
    });
    ways?.try_into().ok()
}

/// The edges that could be added: from each new vertex to each earlier one.
pub fn pairs(given: usize, vertices: usize) -> impl Iterator<Item = (usize, usize)> {
    (given..given + vertices).flat_map(|new| (0..new).map(move |other| (other, new)))
}

/// By size, and then by the number of edges.
pub fn levels(unknowns: &Unknowns) -> impl Iterator<Item = Level> {
    let (cells, given, contents, most) = (
        unknowns.cells.len(),
        unknowns.gadget.position.cells().len(),
        unknowns.contents.len().max(1),
        unknowns.vertices,
    );
    (0..=cells + most).flat_map(move |size| {
        let splits = (size.saturating_sub(cells)..=size.min(most)).flat_map(|vertices| {
            (0..=pairs(given, vertices).count()).map(move |edges| (edges, vertices))
        });
        let mut splits = Vec::from_iter(splits);
        splits.sort_unstable();
        splits.into_iter().map(move |(edges, vertices)| Level {
            cells,
            given,
            contents,
            used: size - vertices,
            vertices,
            edges,
        })
    })
}

/// Marks the `number`th way to choose so many of the slots.
fn mark(slots: &mut [u8], mut some: usize, mut number: u64) {
    for index in (0..slots.len()).rev() {
        let without = choose(index, some).unwrap_or(if some > index { 0 } else { u64::MAX });
        if number >= without {
            (slots[index], some, number) = (1, some - 1, number - without);
        }
    }
}

impl Level {
    pub fn size(&self) -> usize {
        self.used + self.vertices
    }

    fn factors(&self) -> Option<[u64; 3]> {
        Some([
            (self.contents as u64).checked_pow(self.size() as u32)?,
            choose(self.cells, self.used)?,
            choose(pairs(self.given, self.vertices).count(), self.edges)?,
        ])
    }

    /// `None` if they are too many to number.
    pub fn count(&self) -> Option<u64> {
        self.factors()?.into_iter().try_fold(1u64, u64::checked_mul)
    }

    pub fn candidate(&self, number: u64) -> Candidate {
        let [fillings, subsets, _] = self.factors().expect("it was counted");
        let (filled, mut digits) = (self.cells + self.vertices, number % fillings);
        let mut slots = vec![0; filled + pairs(self.given, self.vertices).count()];
        mark(&mut slots[..self.cells], self.used, number / fillings % subsets);
        slots[self.cells..filled].fill(1);
        mark(&mut slots[filled..], self.edges, number / fillings / subsets);
        for slot in slots[..filled].iter_mut().filter(|slot| **slot != 0) {
            (*slot, digits) =
                (1 + (digits % self.contents as u64) as u8, digits / self.contents as u64);
        }
        Candidate { slots, vertices: self.vertices }
    }

    /// The permutations of the slots that keep a candidate the same gadget: those of the region, or
    /// else those of the new vertices.
    pub fn renumberings(&self, of_region: &[Vec<usize>]) -> Vec<Vec<usize>> {
        if self.vertices == 0 {
            return of_region.to_vec();
        }
        let pairs = Vec::from_iter(pairs(self.given, self.vertices));
        let orders = (0..self.vertices).fold(vec![Vec::new()], |orders: Vec<Vec<usize>>, new| {
            orders
                .iter()
                .flat_map(|order| {
                    (0..=new).map(move |place| [&order[..place], &[new], &order[place..]].concat())
                })
                .collect()
        });
        let renumbering = |order: Vec<usize>| {
            let image = |vertex: usize| {
                vertex.checked_sub(self.given).map_or(vertex, |new| self.given + order[new])
            };
            let edge = |&(a, b): &(usize, usize)| {
                pairs
                    .iter()
                    .position(|&pair| pair == (image(a).min(image(b)), image(a).max(image(b))))
                    .expect("it could be added too")
            };
            (0..self.cells)
                .chain(order.iter().map(|new| self.cells + new))
                .chain(pairs.iter().map(|pair| self.cells + self.vertices + edge(pair)))
                .collect()
        };
        orders.into_iter().map(renumbering).collect()
    }
}

impl Candidate {
    /// Whether it comes before all its images.
    pub fn is_first_of(&self, renumberings: &[Vec<usize>]) -> bool {
        renumberings
            .iter()
            .all(|order| self.slots.iter().le(order.iter().map(|&slot| &self.slots[slot])))
    }
}
