//! Makes Tantrix puzzles for people.

use fastrand::Rng;
use pspace_rules::puzzles::{EDGES, Place, Tile, Tiles};
use pspace_rules::{Board, Position, Registry, Setup};
use pspace_solve::{Limits, Solver, Stopped};

/// The most tiles in a generated puzzle.
pub const MAX_GENERATED_TILES: usize = 200;

type Laid = Vec<(Place, Tile)>;

fn beside((x, y): Place) -> [Place; 6] {
    EDGES.map(|(dx, dy)| (x + dx, y + dy))
}

/// A compact puzzle with exactly one solution, and its tiles turned at random. It draws on the whole
/// set of tiles before it repeats one, as far as they fit.
///
/// # Panics
/// If `count` is below 3, since no smaller puzzle has just one, or above [`MAX_GENERATED_TILES`].
pub fn unique_tantrix(
    count: usize,
    seed: u64,
    solver: &Solver,
    limits: &Limits,
) -> Result<Position, Stopped> {
    assert!((3..=MAX_GENERATED_TILES).contains(&count));
    let (game, mut rng) =
        (Registry::built_in().find("tantrix").expect("it is built in"), Rng::with_seed(seed));
    let puzzle = |laid: &Laid| {
        let board = Board::of_tiles(Tiles::new(laid.clone()).expect("the places differ"))
            .expect("it is small");
        Position::new(game.clone(), Setup::empty(board)).expect("any tiles are a puzzle")
    };
    let (places, kinds) = (shape(count, &mut rng), Vec::from_iter(Tile::all()));
    let mut best = Laid::new();
    while !plant(&mut best, &places, &kinds, &mut rng) {
        limits.check()?;
        best.truncate(best.len().saturating_sub(rng.usize(1..=6).max(rng.usize(..=count / 4))));
    }
    let mut fewest = solver.count(&puzzle(&best), limits)?;
    // The solution is replanted round one place at a time, while that adds no others.
    while fewest != 1u8.into() {
        limits.check()?;
        let (centre, mut laid) = (places[rng.usize(..count)], best.clone());
        laid.retain(|&(place, _)| {
            place != centre && (!beside(centre).contains(&place) || rng.bool())
        });
        if plant(&mut laid, &places, &kinds, &mut rng) {
            let solutions = solver.count(&puzzle(&laid), limits)?;
            if solutions <= fewest || rng.usize(..20 * count) == 0 {
                (best, fewest) = (laid, solutions);
            }
        }
    }
    best.iter_mut().for_each(|(_, tile)| *tile = tile.turned(rng.u8(..6)));
    best.sort_by_key(|tile| tile.0);
    Ok(puzzle(&best))
}

/// The places nearest to a random centre. Each touches at least two that come before it.
fn shape(count: usize, rng: &mut Rng) -> Vec<Place> {
    let (mut places, centre) = (vec![(0, 0), (0, 1)], (rng.i32(0..100), rng.i32(0..100)));
    while places.len() < count {
        let is_snug = |place: &Place| {
            !places.contains(place)
                && beside(*place).iter().filter(|next| places.contains(next)).count() >= 2
        };
        let distance = |&(x, y): &Place| {
            let (x, y) = (100 * x - centre.0, 100 * y - centre.1);
            x * x - x * y + y * y
        };
        places.extend(
            places.iter().flat_map(|&place| beside(place)).filter(is_snug).min_by_key(distance),
        );
    }
    places
}

/// Fills the empty places in order, and says whether it got to the end.
fn plant(laid: &mut Laid, places: &[Place], kinds: &[Tile], rng: &mut Rng) -> bool {
    places.iter().all(|&place| {
        laid.iter().any(|tile| tile.0 == place)
            || fitting(place, laid, kinds, rng).map(|tile| laid.push((place, tile))).is_some()
    })
}

/// One of the least used tiles that match their neighbours there.
fn fitting(place: Place, laid: &Laid, kinds: &[Tile], rng: &mut Rng) -> Option<Tile> {
    let wanted: [_; 6] = std::array::from_fn(|edge| {
        laid.iter().find(|tile| tile.0 == beside(place)[edge]).map(|tile| tile.1.colour(edge + 3))
    });
    let turns = kinds.iter().flat_map(|kind| (0..6).map(|sixths| kind.turned(sixths)));
    let matching = turns.filter(|tile| {
        (0..6).all(|edge| wanted[edge].is_none_or(|colour| colour == tile.colour(edge)))
    });
    matching.min_by_key(|tile| {
        (laid.iter().filter(|other| tile.turn_to(other.1).is_some()).count(), rng.u32(..))
    })
}
