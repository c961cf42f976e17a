//! A region of a game from a rules file, with the tables that its code needs.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use pspace_rules::geometry::{Coordinates, Isometry};
use pspace_rules::language::RulesGame;
use pspace_rules::language::syntax::{Compass, Kinds};
use pspace_rules::{Board, Cell, CellId, Move, Player, Position};

use super::State;
use super::code::{Code, PLANES, Spread, plane};
use super::machine::Heights;
use crate::Prunings;
use crate::bits::{Bits, Relation};
use crate::kernel::Blueprint;
use crate::kernel::region::{Region, family, with_lists};
use crate::key::Key;

/// Three picks must fit in an action's target.
const MOST_CELLS: usize = 1 << 10;

/// What all the regions of a position share.
pub struct Game {
    pub position: Position,
    pub code: Code,
    pub family: Key,
    pub is_impartial: bool,
    pub splits: bool,
    pub live: Kinds,
    /// The kinds that can matter. Other walls are forgotten.
    pub kept: Kinds,
    pub needs: [Kinds; 2],
    pub supplies: [Vec<Kinds>; 2],
    pub small_size: u32,
    symmetry: OnceLock<Symmetry>,
    moves: [OnceLock<HashMap<Move, Move>>; 2],
}

/// Which states are the same game.
pub enum Symmetry {
    /// Those that are the same graph; and with `true`, a swap of colours gives the negative.
    Graph(bool),
    /// Those that one of these isometries and a shift lead to. With `true`, it gives the negative.
    Lattice(Vec<(Isometry, bool)>),
    None,
}

pub struct ProgramBlueprint {
    game: Arc<Game>,
    /// The region, and the other cells that it can see.
    cells: Region,
}

pub struct ProgramBoard<B> {
    pub game: Arc<Game>,
    pub cells: Vec<CellId>,
    pub coordinates: Vec<Coordinates>,
    pub spreads: Vec<Relation<B>>,
    /// The cells that can affect one another, if they are live.
    pub joined: Relation<B>,
    pub steps: Vec<[u16; 8]>,
    pub pick_bits: u32,
    pub salt: Key,
}

fn rules_of(position: &Position) -> &RulesGame {
    RulesGame::of(&**position.game()).expect("the game is from a rules file")
}

impl Game {
    pub fn symmetry(&self) -> &Symmetry {
        self.symmetry.get_or_init(|| {
            let (rules, board) = (rules_of(&self.position), self.position.board());
            match board.lattice() {
                _ if board.is_directed() || !board.walls().is_empty() => Symmetry::None,
                _ if self.position.game().board_kind() == pspace_rules::BoardKind::Graph => {
                    Symmetry::Graph(rules.has_symmetry(None, true))
                }
                Some(lattice) => {
                    let all = lattice
                        .isometries()
                        .flat_map(|isometry| [(isometry, false), (isometry, true)]);
                    Symmetry::Lattice(
                        all.filter(|&(isometry, swaps)| {
                            rules.has_symmetry(Some((lattice, isometry)), swaps)
                        })
                        .collect(),
                    )
                }
                None => Symmetry::None,
            }
        })
    }

    /// The plain move that makes these changes, which come in the order of their cells.
    pub fn named(&self, player: Player, changes: &Move) -> Move {
        let all = self.moves[player]
            .get_or_init(|| self.position.moves(player).map(|mv| (mv.clone(), mv)).collect());
        all.get(changes).expect("the plain rules have each compiled move").clone()
    }
}

impl ProgramBlueprint {
    /// `None` unless the game is from a rules file, and it and its regions fit the machine.
    pub fn all(position: &Position, regions: &[Region]) -> Option<Vec<ProgramBlueprint>> {
        let (rules, board) = (RulesGame::of(&**position.game())?, position.board());
        let ways =
            |compass: Compass| compass.on(board.lattice()).fold(0, |bits, way| bits | 1 << way);
        let (sees_walls, has_territories) =
            (rules.locality().is_none_or(|local| local.sees_walls), rules.has_territories(board));
        // Rules with one fingerprint are the same game, whatever their files are called.
        let fingerprint = |seed: u8| {
            let mut hasher = DefaultHasher::new();
            (
                seed,
                Player::BOTH.map(|player| rules.rules(player)),
                board.lattice().map(|lattice| lattice as u8),
                position.game().board_kind() as u8,
            )
                .hash(&mut hasher);
            hasher.finish()
        };
        let game = Arc::new(Game {
            position: position.clone(),
            code: Code::new(rules, &ways, board.is_directed())?,
            family: family("program").with(fingerprint(0)).with(fingerprint(1)).sealed(),
            is_impartial: position.game().is_impartial(),
            splits: rules.locality().is_some(),
            live: rules.live(),
            kept: if sees_walls { Kinds::ALL } else { rules.live() },
            needs: Player::BOTH.map(|player| rules.needs(player)),
            supplies: Player::BOTH.map(|player| rules.supplies(player)),
            small_size: match (has_territories, rules.locality()) {
                (true, _) => 18,
                (false, Some(_)) => 6,
                (false, None) => 0,
            },
            symmetry: OnceLock::new(),
            moves: Default::default(),
        });
        let blueprint = |Region(own): &Region| {
            let is_wall = |&cell: &CellId| !rules.live().meets(Kinds::of(position.cells()[cell]));
            let mut cells = own.clone();
            match rules.locality() {
                // A territory has all the cells that its moves look at.
                None if has_territories => cells.extend(board.cells().filter(is_wall)),
                None => cells = board.cells().collect(),
                Some(_) => cells.extend(
                    own.iter()
                        .filter(|_| sees_walls)
                        .flat_map(|&cell| rules.joined(board, cell))
                        .filter(is_wall),
                ),
            }
            cells.sort_unstable();
            cells.dedup();
            (cells.len() <= MOST_CELLS)
                .then(|| ProgramBlueprint { game: game.clone(), cells: Region(cells) })
        };
        regions.iter().map(blueprint).collect()
    }

    fn rows<I: Iterator<Item = CellId>>(&self, of: impl Fn(CellId) -> I) -> Vec<Vec<usize>> {
        self.cells
            .0
            .iter()
            .map(|&cell| of(cell).filter_map(|other| self.cells.index_of(other)).collect())
            .collect()
    }
}

fn spread(board: &Board, spread: Spread, cell: CellId) -> Box<dyn Iterator<Item = CellId> + '_> {
    let neighbours = board.neighbours(cell).iter().copied();
    match spread {
        Spread::Edges => Box::new(neighbours.filter(move |&other| board.leads(cell, other))),
        Spread::EdgesBack => Box::new(neighbours.filter(move |&other| board.leads(other, cell))),
        Spread::Steps(compass) => {
            Box::new(compass.on(board.lattice()).filter_map(move |way| board.step(cell, way)))
        }
    }
}

impl Blueprint for ProgramBlueprint {
    type Board<B: Bits> = ProgramBoard<B>;
    type State<'a, B: Bits> = State<'a, B>;

    fn width(&self) -> usize {
        self.cells.0.len()
    }

    fn build<B: Bits>(self, _: Prunings) -> ProgramBoard<B> {
        let (board, rules) = (self.game.position.board(), rules_of(&self.game.position));
        let step = |index: usize, way| {
            board
                .step(self.cells.0[index], way)
                .and_then(|next| self.cells.index_of(next))
                .unwrap_or(index)
        };
        let steps = Vec::from_iter(
            (0..self.width()).map(|index| std::array::from_fn::<_, 8, _>(|way| step(index, way))),
        );
        ProgramBoard {
            spreads: self
                .game
                .code
                .spreads
                .iter()
                .map(|&one| Relation::of(&self.rows(|cell| spread(board, one, cell))))
                .collect(),
            joined: Relation::of(&if self.game.splits {
                self.rows(|cell| rules.joined(board, cell))
            } else {
                self.cells.neighbours(&self.game.position)
            }),
            salt: with_lists(
                with_lists(self.game.family, &self.rows(|cell| spread(board, Spread::Edges, cell))),
                &steps,
            ),
            steps: steps.into_iter().map(|row| row.map(|next| next as u16)).collect(),
            coordinates: self.cells.0.iter().filter_map(|&cell| board.coordinates(cell)).collect(),
            pick_bits: self.width().next_power_of_two().ilog2().max(3),
            cells: self.cells.0,
            game: self.game,
        }
    }

    fn start<B: Bits>(board: &ProgramBoard<B>) -> State<'_, B> {
        let (mut planes, mut heights) = (<[B; PLANES]>::default(), Heights::new());
        for (index, &cell) in board.cells.iter().enumerate() {
            let content = board.game.position.cells()[cell];
            planes[plane(content)].insert(index);
            if let Cell::Stack(_, height @ 2..) = content {
                heights.push((index as u16, height as u16));
            }
        }
        super::machine::Machine::new(board, &planes, &heights).into_state(board)
    }
}
