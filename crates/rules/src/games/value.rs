//! A value, played as its canonical form, so that it can be a term of a sum like any position.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use indexmap::IndexSet;
use pspace_values::{Store, Value};

use crate::{Board, Cell, CellId, Move, Moves, Player, Position, Ruleset, Setup};

/// An option that takes longer than this to write is named by its place instead.
const MAX_NAME: usize = 200;

/// The board is one cell, and the height of its stack numbers the value that play has reached.
pub struct ValueGame {
    store: Arc<Store>,
    reached: Mutex<IndexSet<Value>>,
}

impl ValueGame {
    /// The position that plays as `value`.
    pub fn position(store: Arc<Store>, value: Value) -> Position {
        let game = ValueGame { store, reached: Mutex::default() };
        let board = Board::graph(1, []).expect("one vertex is a graph");
        let setup = Setup { board, cells: vec![game.cell(value)] };
        Position::new(Arc::new(game), setup).expect("the cell holds a stack")
    }

    /// The value that `position` plays as, and its store, if it is a position of this kind.
    pub fn value(position: &Position) -> Option<(&Arc<Store>, Value)> {
        let game: &dyn Any = &**position.game();
        let game = game.downcast_ref::<ValueGame>()?;
        Some((&game.store, game.value_in(position.cells()[0])))
    }

    fn reached(&self) -> MutexGuard<'_, IndexSet<Value>> {
        self.reached.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn cell(&self, value: Value) -> Cell {
        Cell::Stack(Player::Left, self.reached().insert_full(value).0 as u64 + 1)
    }

    fn value_in(&self, cell: Cell) -> Value {
        let Cell::Stack(_, number) = cell else { unreachable!("the cell always holds a stack") };
        self.reached()[number as usize - 1]
    }
}

impl Ruleset for ValueGame {
    fn name(&self) -> &str {
        "value"
    }

    fn summary(&self) -> &str {
        "Move to one of your options in the canonical form"
    }

    fn allows(&self, content: Cell) -> bool {
        matches!(content, Cell::Stack(..))
    }

    fn is_impartial(&self) -> bool {
        self.reached()[0].as_nimber().is_some()
    }

    fn moves<'a>(&'a self, position: &'a Position, player: Player) -> Moves<'a> {
        let mut sides = self.store.sorted_options(self.value_in(position.cells()[0]));
        let options = std::mem::take(&mut sides[player]).into_iter();
        Box::new(options.map(|option| Move::new([(0, self.cell(option))])))
    }

    fn reads(&self, _: &Position, _: &Move) -> Vec<CellId> {
        vec![0]
    }

    /// The option moved to. A long one is `option1`, `option2` and so on, Left's first.
    fn move_name(&self, position: &Position, mv: &Move) -> String {
        let option = self.value_in(mv.writes()[0].1);
        self.store.plain_notation(option, MAX_NAME).unwrap_or_else(|| {
            let options = self.store.sorted_options(self.value_in(position.cells()[0]));
            let earlier = options.iter().flatten().take_while(|&&other| other != option);
            format!("option{}", earlier.count() + 1)
        })
    }
}
