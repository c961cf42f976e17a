//! The circuit game: claim variables in turn; True wins if the goal can then be made active.

use crate::{BoardKind, Cell, CellId, Move, Moves, Player, Position, Ruleset, Setup};

/// Claim a variable of a circuit of And, Or, Split and Choice gates.
#[derive(Clone, Copy, Debug)]
pub struct CircuitGame;

impl Ruleset for CircuitGame {
    fn name(&self) -> &str {
        "circuit"
    }

    fn summary(&self) -> &str {
        "Claim a variable; Left wins if its variables can then make the goal active"
    }

    fn board_kind(&self) -> BoardKind {
        BoardKind::Circuit
    }

    fn allows(&self, content: Cell) -> bool {
        matches!(content, Cell::Stone(_))
    }

    fn fault(&self, setup: &Setup) -> Option<String> {
        setup.cells.contains(&Cell::Blocked).then(|| "a variable cannot be blocked".into())
    }

    fn is_normal_play(&self) -> bool {
        false
    }

    fn winner_at_end(&self, position: &Position, _: Player) -> Player {
        let circuit = position.board().circuit().expect("a position's board is of its game's kind");
        Player::of_truth(
            circuit.can_activate(|wire| position.cells()[wire] == Cell::Stone(Player::Left)),
        )
    }

    fn usual_first(&self, _: &Position) -> Option<Player> {
        Some(Player::Left)
    }

    fn side_names(&self) -> [&'static str; 2] {
        ["Left (True)", "Right (False)"]
    }

    fn moves<'a>(&'a self, position: &'a Position, player: Player) -> Moves<'a> {
        let free = position.board().cells().filter(|&cell| position.cells()[cell] == Cell::Free);
        Box::new(free.map(move |variable| Move::new([(variable, Cell::Stone(player))])))
    }

    fn reads(&self, _: &Position, mv: &Move) -> Vec<CellId> {
        vec![mv.origin()]
    }
}
