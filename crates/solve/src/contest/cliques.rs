//! Covers a graph with few cliques.

/// A clique's number for each vertex, given sorted lists of neighbours.
///
/// A vertex whose neighbours all touch forms a clique of some smallest cover with them, so those
/// go first.
pub fn cover(neighbours: &[Vec<usize>]) -> Vec<usize> {
    let mut clique_of: Vec<Option<usize>> = vec![None; neighbours.len()];
    let mut by_degree: Vec<_> = (0..neighbours.len()).collect();
    by_degree.sort_by_key(|&vertex| neighbours[vertex].len());
    let (mut changed, mut fallbacks) = (by_degree.clone(), by_degree.into_iter());
    loop {
        let is_forced = changed.is_empty();
        let Some(vertex) = changed.pop().or_else(|| fallbacks.next()) else {
            return clique_of.into_iter().flatten().collect();
        };
        if clique_of[vertex].is_some() {
            continue;
        }
        let (mut clique, mut is_whole) = (vec![vertex], true);
        for &other in neighbours[vertex].iter().filter(|&&other| clique_of[other].is_none()) {
            if clique.iter().all(|member| neighbours[other].binary_search(member).is_ok()) {
                clique.push(other);
            } else {
                is_whole = false;
            }
        }
        if is_whole || is_forced {
            for member in clique {
                clique_of[member] = Some(vertex);
                changed.extend(&neighbours[member]);
            }
        }
    }
}
