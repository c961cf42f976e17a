//! Bounded two-player constraint logic.
//!
//! Left wins on flipping the goal arc and loses when stuck. Right may always pass: under normal
//! play Right would run out of moves on the very graphs that the reductions build.

use crate::logic::ConstraintGraph;
use crate::{BoardKind, Cell, CellId, Move, Moves, Player, Position, Ruleset, Setup};

/// Reverse one of your unflipped arcs, keeping every inflow at 2 or more.
#[derive(Clone, Copy, Debug)]
pub struct B2cl;

impl B2cl {
    /// The move that flips an arc.
    pub fn flip(arc: CellId) -> Move {
        Move::new([(arc, Cell::Blocked)])
    }
}

fn graph(position: &Position) -> &ConstraintGraph {
    position.board().constraints().expect("a position's board is of its game's kind")
}

impl Ruleset for B2cl {
    fn name(&self) -> &str {
        "b2cl"
    }

    fn aliases(&self) -> &[&str] {
        &["constraint-logic"]
    }

    fn summary(&self) -> &str {
        "Flip one of your arcs, keeping every inflow at 2 or more; Left wants the goal arc, and Right may pass"
    }

    fn board_kind(&self) -> BoardKind {
        BoardKind::Constraints
    }

    fn allows(&self, _: Cell) -> bool {
        false
    }

    fn fault(&self, Setup { board, cells }: &Setup) -> Option<String> {
        let graph = board.constraints()?;
        for (number, arc) in graph.arcs.iter().enumerate() {
            if arc.from == arc.to || arc.from.max(arc.to) >= graph.vertices {
                return Some(format!("arc {number} must join two different vertices"));
            } else if !(1..=2).contains(&arc.weight) {
                return Some(format!("arc {number} has the weight {}, and not 1 or 2", arc.weight));
            }
        }
        if graph.arcs.get(graph.goal).is_none_or(|goal| goal.owner != Player::Left) {
            return Some("the goal must be the number, from 0, of one of Left's arcs".into());
        }
        let starved =
            graph.inflows(cells).iter().position(|&inflow| inflow < ConstraintGraph::DEMAND)?;
        Some(format!("vertex {} has an inflow below 2", graph.name(starved)))
    }

    fn is_normal_play(&self) -> bool {
        false
    }

    fn winner_at_end(&self, position: &Position, _: Player) -> Player {
        self.foregone_winner(position).unwrap_or(Player::Right)
    }

    fn foregone_winner(&self, position: &Position) -> Option<Player> {
        (position.cells()[graph(position).goal] != Cell::Free).then_some(Player::Left)
    }

    fn usual_first(&self, _: &Position) -> Option<Player> {
        Some(Player::Left)
    }

    fn moves<'a>(&'a self, position: &'a Position, player: Player) -> Moves<'a> {
        if self.foregone_winner(position).is_some() {
            return Box::new(std::iter::empty());
        }
        let (graph, cells) = (graph(position), position.cells());
        let inflows = graph.inflows(cells);
        let is_legal = move |&number: &CellId| {
            let arc = graph.arcs[number];
            arc.owner == player
                && cells[number] == Cell::Free
                && inflows[arc.to] >= ConstraintGraph::DEMAND + usize::from(arc.weight)
        };
        let pass = (player == Player::Right).then(|| Move::new([]));
        Box::new(position.board().cells().filter(is_legal).map(B2cl::flip).chain(pass))
    }

    fn reads(&self, position: &Position, _: &Move) -> Vec<CellId> {
        position.board().cells().collect()
    }

    /// The arc's number, or `pass`.
    fn move_name(&self, _: &Position, mv: &Move) -> String {
        mv.cells().next().map_or("pass".into(), |arc| arc.to_string())
    }
}
