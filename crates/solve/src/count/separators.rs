//! An order of branching that cuts a long, thin network into parts.

use std::collections::BTreeSet;

use super::network::Network;

/// Past this width, following the order is hopeless anyway.
const WIDEST: usize = 60;
/// A network counts as thin if it has this many times more variables than its width.
const THINNESS: usize = 3;

/// Each variable's place in a minimum-degree elimination order, if the network is thin. A search
/// that branches on the latest first has a cache of about 2^width entries for each variable.
pub fn ranks(network: &Network) -> Option<Vec<u32>> {
    let count = network.domains.len();
    let mut neighbours = vec![BTreeSet::new(); count];
    let join = |neighbours: &mut [BTreeSet<u32>], clique: &[u32]| {
        for &one in clique {
            neighbours[one as usize].extend(clique.iter().filter(|&&other| other != one));
        }
    };
    network.tables().for_each(|table| join(&mut neighbours, &table.columns));
    let mut queue = BTreeSet::from_iter(neighbours.iter().map(BTreeSet::len).zip(0u32..));
    let mut ranks = vec![0; count];
    while let Some((degree, variable)) = queue.pop_first() {
        if degree > WIDEST.min(count / THINNESS) {
            return None;
        }
        ranks[variable as usize] = (count - queue.len()) as u32;
        let clique = Vec::from_iter(std::mem::take(&mut neighbours[variable as usize]));
        for &other in &clique {
            queue.remove(&(neighbours[other as usize].len(), other));
            neighbours[other as usize].remove(&variable);
        }
        join(&mut neighbours, &clique);
        queue.extend(clique.iter().map(|&other| (neighbours[other as usize].len(), other)));
    }
    Some(ranks)
}
