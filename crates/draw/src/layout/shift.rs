//! A drawing without crossings for any embedded graph: the shift method of de Fraysseix, Pach and
//! Pollack, with Chrobak and Payne's relative offsets.

use std::collections::HashMap;

use kurbo::Point;

/// Fills each face with a ring of new vertices round a hub, which never doubles an edge. Also gives
/// the number of vertices.
fn triangles(mut count: usize, faces: &[&Vec<usize>]) -> (Vec<[usize; 3]>, usize) {
    let mut found = Vec::new();
    for face in faces {
        if let [a, b, c] = face[..] {
            found.push([a, b, c]);
            continue;
        }
        for index in 0..face.len() {
            let next = (index + 1) % face.len();
            let (own, following, hub) = (count + index, count + next, count + face.len());
            found.extend([
                [face[index], face[next], own],
                [face[next], following, own],
                [own, following, hub],
            ]);
        }
        count += face.len() + 1;
    }
    (found, count)
}

/// The longest face goes outside, or else one at the given vertex.
pub fn points(vertices: usize, faces: &[Vec<usize>], outer: Option<usize>) -> Vec<Point> {
    let mut faces = Vec::from_iter(faces);
    faces.sort_by_key(|face| face.len());
    let (triangles, count) = triangles(vertices, &faces);
    let &[first, last, top] = triangles
        .iter()
        .rfind(|corners| outer.is_none_or(|outer| corners.contains(&outer)))
        .expect("there is a face");
    let (mut third, mut neighbours) = (HashMap::new(), vec![Vec::new(); count]);
    for [a, b, c] in triangles.into_iter().flat_map(|[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]]) {
        third.insert((a, b), c);
        neighbours[a].push(b);
    }

    // Vertices are peeled off the contour, each when just two of its neighbours are on it.
    let (mut contour, mut touching, mut peeled) = (vec![None; count], vec![0; count], Vec::new());
    let join = |vertex: usize, change: i32, touching: &mut [i32]| {
        neighbours[vertex].iter().for_each(|&other| touching[other] += change)
    };
    [first, last, top].into_iter().for_each(|vertex| join(vertex, 1, &mut touching));
    contour[top] = Some([first, last]);
    let mut pending = vec![top];
    while let Some(vertex) = pending.pop() {
        let Some([left, right]) = contour[vertex].take_if(|_| touching[vertex] == 2) else {
            continue;
        };
        let row = Vec::from_iter(std::iter::successors(Some(left), |&other| {
            (other != right).then(|| third[&(other, vertex)])
        }));
        join(vertex, -1, &mut touching);
        for three in row.windows(3) {
            contour[three[1]] = Some([three[0], three[2]]);
            join(three[1], 1, &mut touching);
        }
        contour[left].iter_mut().for_each(|beside| beside[1] = row[1]);
        contour[right].iter_mut().for_each(|beside| beside[0] = row[row.len() - 2]);
        pending.extend(&row);
        peeled.push((vertex, row));
    }

    // They are put back in the reverse order, each with an x that is relative to its anchor's.
    let (mut anchors, mut offsets, mut ys) =
        (vec![first; count], vec![0i64; count], vec![0i64; count]);
    for (vertex, row) in peeled.into_iter().rev() {
        let (left, second, right) = (row[0], row[1], row[row.len() - 1]);
        offsets[second] += 1;
        offsets[right] += 1;
        let width: i64 = row[1..].iter().map(|&other| offsets[other]).sum();
        (offsets[vertex], ys[vertex]) =
            ((width + ys[right] - ys[left]) / 2, (width + ys[right] + ys[left]) / 2);
        offsets[second] -= offsets[vertex];
        offsets[right] = width - offsets[vertex];
        (anchors[vertex], anchors[second], anchors[right]) = (left, vertex, vertex);
    }
    while anchors.iter().any(|&anchor| anchor != first) {
        for vertex in 0..count {
            (offsets[vertex], anchors[vertex]) =
                (offsets[vertex] + offsets[anchors[vertex]], anchors[anchors[vertex]]);
        }
    }
    (0..vertices)
        .map(|vertex| Point::new(offsets[vertex] as f64, -1.7 * ys[vertex] as f64))
        .collect()
}
