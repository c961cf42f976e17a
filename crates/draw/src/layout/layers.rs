//! Boxes in layers, joined by wires that run upwards (Sugiyama's method).

use kurbo::{BezPath, Point, Size};

/// Past this many places where a wire passes through a layer, long wires go straight.
const MOST_PASSES: usize = 300_000;
const SWEEPS: usize = 12;

pub struct Layers {
    pub centres: Vec<Point>,
    /// The bottom and the top of each layer.
    bands: Vec<[f64; 2]>,
    /// For each link, its layers and its x in each.
    tracks: Vec<Vec<(usize, f64)>>,
}

/// A box, or a wire's place in a layer.
#[derive(Default)]
struct Slot {
    layer: usize,
    width: f64,
    x: f64,
    /// Its neighbours below and above.
    joined: [Vec<usize>; 2],
}

impl Layers {
    /// Each link leads from an earlier box to a later one, and they come in the order of the later.
    pub fn new(sizes: &[Size], links: &[(usize, usize)]) -> Layers {
        let mut slots = Vec::from_iter(
            sizes.iter().map(|size| Slot { width: size.width + 0.45, ..Slot::default() }),
        );
        links
            .iter()
            .for_each(|&(from, to)| slots[to].layer = slots[to].layer.max(slots[from].layer + 1));
        let passes: usize =
            links.iter().map(|&(from, to)| slots[to].layer - slots[from].layer).sum();
        let mut tracks = Vec::new();
        for &(from, to) in links {
            let mut track = vec![from];
            for layer in
                (slots[from].layer + 1..slots[to].layer).take_while(|_| passes <= MOST_PASSES)
            {
                track.push(slots.len());
                slots.push(Slot { layer, width: 0.3, ..Slot::default() });
            }
            track.push(to);
            for pair in track.windows(2) {
                slots[pair[0]].joined[1].push(pair[1]);
                slots[pair[1]].joined[0].push(pair[0]);
            }
            tracks.push(track);
        }
        let mut rows = vec![Vec::new(); slots.iter().map(|slot| slot.layer + 1).max().unwrap_or(0)];
        slots.iter().enumerate().for_each(|(index, slot)| rows[slot.layer].push(index));
        arrange(&mut rows, &mut slots);

        let (mut bands, mut y) = (Vec::new(), 0.0);
        for row in &rows {
            let height = row
                .iter()
                .filter_map(|&slot| sizes.get(slot))
                .map(|size| size.height)
                .fold(0.0, f64::max);
            let slant = row
                .iter()
                .flat_map(|&slot| slots[slot].joined[1].iter().map(move |&other| (slot, other)));
            let slant = slant.map(|(a, b)| (slots[a].x - slots[b].x).abs()).fold(0.0, f64::max);
            bands.push([y, y - height]);
            y -= height + (0.55 + 0.14 * slant).min(8.0);
        }
        // A box stands on the top of its layer if that is the lowest, so that the wires start level.
        let centre = |(slot, size): (&Slot, &Size)| {
            let [bottom, top] = bands[slot.layer];
            Point::new(
                slot.x,
                if slot.layer == 0 { top + size.height / 2.0 } else { f64::midpoint(bottom, top) },
            )
        };
        let tracks = tracks.into_iter().map(|track| {
            track.into_iter().map(|slot| (slots[slot].layer, slots[slot].x)).collect()
        });
        Layers {
            centres: slots.iter().zip(sizes).map(centre).collect(),
            tracks: tracks.collect(),
            bands,
        }
    }

    /// The x from which a link comes to its box.
    pub fn arrival(&self, link: usize) -> f64 {
        self.tracks[link][self.tracks[link].len() - 2].1
    }

    /// The x to which it goes from its first box.
    pub fn departure(&self, link: usize) -> f64 {
        self.tracks[link][1].1
    }

    /// A link's wire, between points in its two boxes.
    pub fn wire(&self, link: usize, start: Point, end: Point) -> BezPath {
        let (track, mut path, mut x) = (&self.tracks[link], BezPath::new(), start.x);
        path.move_to(start);
        for (index, pair) in track.windows(2).enumerate() {
            let next = if index + 2 == track.len() { end.x } else { pair[1].1 };
            if (next - x).abs() > 0.01 {
                let (low, high) = (self.bands[pair[0].0][1], self.bands[pair[1].0][0] + 0.1);
                path.line_to((x, low));
                path.curve_to((x, low.midpoint(high)), (next, low.midpoint(high)), (next, high));
                x = next;
            }
        }
        path.line_to(end);
        path
    }
}

/// Sweeps up and down, pulling each slot towards its neighbours. The early sweeps also reorder the rows.
fn arrange(rows: &mut [Vec<usize>], slots: &mut [Slot]) {
    rows.iter().for_each(|row| pack(row, &vec![0.0; row.len()], slots));
    for sweep in 0..=2 * SWEEPS {
        let (side, is_ordering) = (sweep % 2, sweep <= SWEEPS);
        for step in 0..rows.len() {
            let row = if side == 0 { step } else { rows.len() - 1 - step };
            let wish = |&slot: &usize| {
                let Slot { joined, x, .. } = &slots[slot];
                let others =
                    if joined[side].is_empty() { &joined[1 - side] } else { &joined[side] };
                let mean =
                    others.iter().map(|&other| slots[other].x).sum::<f64>() / others.len() as f64;
                (slot, if others.is_empty() { *x } else { mean }, others.is_empty())
            };
            let mut wishes = Vec::from_iter(rows[row].iter().map(wish));
            if is_ordering {
                wishes.sort_by(|a, b| a.2.cmp(&b.2).then(a.1.total_cmp(&b.1)));
                rows[row] = wishes.iter().map(|wish| wish.0).collect();
            }
            pack(&rows[row], &Vec::from_iter(wishes.iter().map(|wish| wish.1)), slots);
        }
    }
}

/// Puts a row's slots as near to their wishes as their order and widths allow, by pooling neighbours that clash.
fn pack(row: &[usize], wishes: &[f64], slots: &mut [Slot]) {
    let (mut pools, mut left) = (Vec::<(f64, usize)>::new(), 0.0);
    for (&slot, wish) in row.iter().zip(wishes) {
        slots[slot].x = left + slots[slot].width / 2.0;
        left += slots[slot].width;
        let mut pool = (wish - slots[slot].x, 1);
        while let Some(last) = pools.pop_if(|last| last.0 / last.1 as f64 >= pool.0 / pool.1 as f64)
        {
            pool = (pool.0 + last.0, pool.1 + last.1);
        }
        pools.push(pool);
    }
    let shifts =
        pools.into_iter().flat_map(|(sum, count)| std::iter::repeat_n(sum / count as f64, count));
    row.iter().zip(shifts).for_each(|(&slot, shift)| slots[slot].x += shift);
}
