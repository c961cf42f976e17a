//! The formula games: set variables in turn. Three toggles give eight rulesets.

use crate::logic::{Connective, Evaluation, Formula, Literal, Node, truth};
use crate::{BoardKind, Cell, CellId, Links, Move, Moves, Player, Position, Ruleset, Setup};

/// A ruleset of Burke's "2^3 Quantified Boolean Formula Games", or one of the two positive ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FormulaGame {
    name: &'static str,
    summary: &'static str,
    /// Whether Left may set only true and Right only false, rather than either value.
    pub is_by_player: bool,
    /// Whether the first unset variable must be set, rather than any.
    pub is_local: bool,
    /// Whether both avoid a blatantly false formula and a stuck player loses, rather than Left
    /// playing for true and Right for false.
    pub has_same_goal: bool,
    /// Whether the formula must be a CNF with no negation.
    pub is_positive: bool,
}

const fn game(name: &'static str, toggles: [u8; 4], summary: &'static str) -> FormulaGame {
    let [by_player, local, same, positive] = toggles;
    FormulaGame {
        name,
        summary,
        is_by_player: by_player == 1,
        is_local: local == 1,
        has_same_goal: same == 1,
        is_positive: positive == 1,
    }
}

impl FormulaGame {
    /// Every ruleset.
    #[rustfmt::skip]
    pub const ALL: [FormulaGame; 10] = [
        game("qbf", [0, 1, 0, 0], "Set the next variable; Left wants the formula true"),
        game("either-local-same", [0, 1, 1, 0], "Set the next variable, but not to make the formula blatantly false"),
        game("either-anywhere-different", [0, 0, 0, 0], "Set any variable; Left wants the formula true"),
        game("either-anywhere-same", [0, 0, 1, 0], "Set any variable, but not to make the formula blatantly false"),
        game("by-player-local-different", [1, 1, 0, 0], "Set the next variable to your value; Left wants the formula true"),
        game("by-player-local-same", [1, 1, 1, 0], "Set the next variable to your value, but not to make the formula blatantly false"),
        game("by-player-anywhere-different", [1, 0, 0, 0], "Set any variable to your value; Left wants the formula true"),
        game("by-player-anywhere-same", [1, 0, 1, 0], "Set any variable to your value, but not to make the formula blatantly false"),
        game("positive-cnf", [1, 0, 0, 1], "Set any variable of a CNF with no negation to your value; Left wants it true"),
        game("toy-positive-cnf", [0, 0, 0, 1], "Set any variable of a CNF with no negation; Left wants it true"),
    ];

    /// The ruleset and the formula of a position of one of these games.
    pub fn of(position: &Position) -> Option<(FormulaGame, &Formula)> {
        let game: &dyn std::any::Any = &**position.game();
        Some((*game.downcast_ref()?, position.board().formula()?))
    }

    /// Whether this is the game that follows a quantifier prefix.
    pub fn is_qbf(self) -> bool {
        self.is_local && !self.is_by_player && !self.has_same_goal
    }

    /// The move that makes the literal of a variable true.
    pub fn setting(literal: Literal) -> Move {
        Move::new([(literal.index(), Cell::Stone(Player::of_truth(literal.is_positive())))])
    }

    /// The literal that a move makes true.
    pub fn literal(mv: &Move) -> Literal {
        Literal::new(mv.origin(), truth(mv.writes()[0].1) == Some(true))
    }
}

fn formula(position: &Position) -> &Formula {
    position.board().formula().expect("a position's board is of its game's kind")
}

fn unset(position: &Position) -> impl Iterator<Item = CellId> {
    position.board().cells().filter(|&variable| position.cells()[variable] == Cell::Free)
}

impl Ruleset for FormulaGame {
    fn name(&self) -> &str {
        self.name
    }

    fn aliases(&self) -> &[&str] {
        match self.name {
            "qbf" => &["either-local-different"],
            "positive-cnf" => &["pos-cnf"],
            _ => &[],
        }
    }

    fn summary(&self) -> &str {
        self.summary
    }

    fn board_kind(&self) -> BoardKind {
        BoardKind::Formula
    }

    fn allows(&self, content: Cell) -> bool {
        matches!(content, Cell::Stone(_))
    }

    fn fault(&self, Setup { board, cells }: &Setup) -> Option<String> {
        let (formula, name) = (board.formula()?, self.name);
        let mut owners = formula.owners.iter().flatten().zip(Player::BOTH.iter().cycle());
        if cells.contains(&Cell::Blocked) {
            Some("a variable is true, false or unset, and cannot be blocked".into())
        } else if !self.is_qbf() && owners.any(|(owner, in_turn)| owner != in_turn) {
            Some(format!(
                "{name} takes a quantifier prefix only if it alternates strictly from an existential \
                 variable, since padding it would change the game; qbf takes any prefix"
            ))
        } else {
            (self.is_positive && !is_positive_cnf(formula)).then(|| {
                format!("{name} needs a CNF with no negation; by-player-anywhere-different takes any formula")
            })
        }
    }

    fn is_impartial(&self) -> bool {
        self.has_same_goal && !self.is_by_player
    }

    fn is_normal_play(&self) -> bool {
        self.has_same_goal
    }

    fn winner_at_end(&self, position: &Position, mover: Player) -> Player {
        self.foregone_winner(position).unwrap_or(!mover)
    }

    fn foregone_winner(&self, position: &Position) -> Option<Player> {
        (!self.has_same_goal)
            .then(|| formula(position).value(position.cells()))?
            .map(Player::of_truth)
    }

    fn turn(&self, position: &Position) -> Option<Player> {
        Some(formula(position).owners.as_ref().filter(|_| self.is_qbf())?[unset(position).next()?])
    }

    /// In the local games, Left sets the even variables.
    fn usual_first(&self, position: &Position) -> Option<Player> {
        let set = position.cells().len() - unset(position).count();
        Some(Player::BOTH[if self.is_local { set % 2 } else { 0 }])
    }

    fn side_names(&self) -> [&'static str; 2] {
        if self.is_impartial() {
            ["Left (Even)", "Right (Odd)"]
        } else {
            ["Left (True)", "Right (False)"]
        }
    }

    fn moves<'a>(&'a self, position: &'a Position, player: Player) -> Moves<'a> {
        let has_turn = self.turn(position).is_none_or(|owner| owner == player);
        let variables = unset(position).take(if !has_turn {
            0
        } else if self.is_local {
            1
        } else {
            usize::MAX
        });
        let literals =
            variables.flat_map(|variable| [true, false].map(|value| Literal::new(variable, value)));
        let mut evaluation =
            self.has_same_goal.then(|| Evaluation::new(formula(position), position.cells()));
        let is_legal = move |&literal: &Literal| {
            (!self.is_by_player || Player::of_truth(literal.is_positive()) == player)
                && evaluation.as_mut().is_none_or(|known| known.value_with(literal) != Some(false))
        };
        Box::new(literals.filter(is_legal).map(FormulaGame::setting))
    }

    fn reads(&self, position: &Position, _: &Move) -> Vec<CellId> {
        position.board().cells().collect()
    }

    /// With the same goal and play anywhere, conjuncts with no unset variable in common are a sum.
    fn link(&self, position: &Position, links: &mut Links) {
        let (formula, value) = (formula(position), formula(position).values(position.cells()));
        if self.has_same_goal && value(formula.root) == Some(false) {
            return;
        } else if self.is_local || !self.has_same_goal {
            return links.join_all(unset(position));
        }
        unset(position).for_each(|variable| links.join_all([variable]));
        let is_open = |&literal: &Literal| value(literal).is_none();
        let conjuncts = formula.conjuncts().into_iter().filter(is_open);
        // For each gate, one of the variables that it joins.
        let mut member = vec![0; formula.gates.len()];
        for gate in formula.gates.below(conjuncts, |gate| is_open(&gate)) {
            let joined: Vec<_> = (formula.gates.open(gate).1.filter(is_open))
                .map(|operand| {
                    if let Node::Gate(inner) = operand.node() {
                        member[inner]
                    } else {
                        operand.index()
                    }
                })
                .collect();
            member[gate.index()] = joined[0];
            links.join_all(joined);
        }
    }

    /// `x3=T` or `x3=F`, or just `x3` where the player fixes the value.
    fn move_name(&self, position: &Position, mv: &Move) -> String {
        let value = ["=F", "=T"][usize::from(FormulaGame::literal(mv).is_positive())];
        position.board().name(mv.origin()) + if self.is_by_player { "" } else { value }
    }

    fn read_move(&self, position: &Position, player: Player, text: &str) -> Option<Move> {
        let (name, value) = match text.split_once('=') {
            Some((name, "T" | "t" | "1")) => (name, Player::Left),
            Some((name, "F" | "f" | "0")) => (name, Player::Right),
            Some((name, word)) => (name, Player::from_word(word)?),
            None => (text, Some(player).filter(|_| self.is_by_player)?),
        };
        let variable = unset(position).find(|&variable| position.board().name(variable) == name)?;
        self.moves(position, player).find(|mv| mv.writes() == [(variable, Cell::Stone(value))])
    }
}

fn is_positive_cnf(formula: &Formula) -> bool {
    let conjuncts = formula.conjuncts();
    let gates = formula.gates.below(conjuncts.iter().copied(), |_| true);
    let is_fit =
        |literal: Literal| literal.is_positive() || matches!(literal.node(), Node::Gate(_));
    conjuncts.into_iter().all(is_fit)
        && gates.into_iter().all(|gate| {
            let (connective, mut operands) = formula.gates.open(gate);
            connective == Connective::Or && operands.all(is_fit)
        })
}
