//! One hard position as many subpositions, for other machines to solve.

use std::cmp::Reverse;

use crate::formats::{Case, PositionJson};
use crate::notation::mover;
use crate::rules::{Player, Position};
use crate::solve::{Limits, Solver, Stopped, SumMove};
use crate::{Answer, Carried, Finding, Verdict, Wanted, endless, move_name, options, terms};

/// A position with more moves than this is left whole.
const MOST_MOVES: u128 = 5000;
/// So are all, once the tree holds this many cells.
const MOST_CELLS: usize = 20_000_000;

/// The top of a game tree. Its leaves are the *pieces*; as their winners come in, others cease to matter.
///
/// ```
/// # use pspace::{formats::Reader, solve::{Limits, Settings, Solver}};
/// # let (solver, limits) = (Solver::new(Settings::default()), Limits::default());
/// use pspace::{Split, Wanted, rules::Outcome, solve::Stopped};
///
/// let case = Reader::default().playing("domineering")?.inline("3x3")?;
/// let mut split = Split::new(&case, Wanted::OneMove, 8, &solver, &limits)?.unwrap();
/// for (piece, json) in split.pieces() {
///     if split.matters(piece) {
///         let part = json.read(&Reader::default())?;
///         split.settle(piece, solver.winner(part.positions(), part.first.unwrap(), &limits)?);
///     }
/// }
/// assert_eq!(split.answer(Stopped::Time, &solver, &limits).outcome(), Some(Outcome::N));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Split {
    case: Case,
    wanted: Wanted,
    /// The roots come first: one for each first player.
    nodes: Vec<Node>,
}

#[derive(Clone)]
struct Node {
    sum: Vec<Position>,
    mover: Player,
    /// Its parent, and the move from there.
    parent: Option<(usize, SumMove)>,
    children: std::ops::Range<usize>,
    /// How many moves looked better than those that lead here.
    rank: usize,
    winner: Option<Player>,
}

impl Split {
    /// Makes moves, level by level, until there are at least so many pieces. It is `None` if the
    /// case is a puzzle or a test, or its moves are too few or too many.
    pub fn new(
        case: &Case,
        wanted: Wanted,
        pieces: usize,
        solver: &Solver,
        limits: &Limits,
    ) -> anyhow::Result<Option<Split>> {
        if case.check.is_some() || crate::solutions::puzzle(case).is_ok() {
            return Ok(None);
        }
        let sum = terms(solver, &case.subject, limits)?;
        endless::check(Some(Stopped::Endless), &sum, solver, limits)?;
        let firsts = mover(&sum, case.first).map_or(Player::BOTH.to_vec(), |first| vec![first]);
        let root = |&mover: &Player| Node {
            sum: sum.to_vec(),
            mover,
            parent: None,
            children: 0..0,
            rank: 0,
            winner: None,
        };
        let mut split =
            Split { case: case.clone(), wanted, nodes: firsts.iter().map(root).collect() };
        let room = MOST_CELLS / sum.iter().map(|term| term.cells().len() + 1).sum::<usize>().max(1);
        let mut level = 0..firsts.len();
        while !level.is_empty() && (level.start == 0 || level.len() < pieces) {
            for node in level.clone() {
                limits.check()?;
                split.expand(node, room);
            }
            level = level.end..split.nodes.len();
        }
        Ok(split.nodes[..firsts.len()]
            .iter()
            .all(|root| !root.children.is_empty())
            .then_some(split))
    }

    fn expand(&mut self, parent: usize, room: usize) {
        let Node { ref sum, mover: player, rank, .. } = self.nodes[parent];
        if options::count(sum, player)
            > MOST_MOVES.min(room.saturating_sub(self.nodes.len()) as u128)
        {
            return;
        }
        let moves = (0..sum.len())
            .flat_map(|term| sum[term].moves(player).map(move |mv| SumMove { term, mv }));
        let mut children = Vec::from_iter(moves.map(|step| {
            let mut sum = sum.clone();
            sum[step.term].play(&step.mv);
            let mover = mover(&sum, Some(!player)).unwrap_or(!player);
            Node { sum, mover, parent: Some((parent, step)), children: 0..0, rank, winner: None }
        }));
        children.sort_by_cached_key(|child| {
            let count = |side| options::count(&child.sum, side) as i128;
            Reverse(count(player) - count(!player))
        });
        children.iter_mut().enumerate().for_each(|(place, child)| child.rank += place);
        self.nodes[parent].children = self.nodes.len()..self.nodes.len() + children.len();
        self.nodes.extend(children);
    }

    /// Each piece's number and position, the likeliest to matter first.
    pub fn pieces(&self) -> Vec<(usize, PositionJson)> {
        let mut leaves = Vec::from_iter(
            self.nodes.iter().enumerate().filter(|(_, node)| node.children.is_empty()),
        );
        leaves.sort_by_key(|(_, node)| node.rank);
        leaves
            .into_iter()
            .map(|(piece, node)| (piece, PositionJson::new(&node.sum, Some(node.mover))))
            .collect()
    }

    /// Takes note of who wins a piece.
    pub fn settle(&mut self, piece: usize, winner: Player) {
        self.nodes[piece].winner = Some(winner);
        let Some((parent, _)) = self.nodes[piece].parent else { return };
        let Node { mover, ref children, .. } = self.nodes[parent];
        if winner == mover
            || self.nodes[children.clone()].iter().all(|child| child.winner == Some(winner))
        {
            self.settle(parent, winner);
        }
    }

    /// Whether the answer could still depend on a piece.
    pub fn matters(&self, piece: usize) -> bool {
        match &self.nodes[piece] {
            Node { parent: Some((parent, _)), winner, .. } => {
                winner.is_none() && self.matters(*parent)
            }
            root => root.winner.is_none() || self.wanted == Wanted::EveryMove,
        }
    }

    /// What the pieces have shown. `stopped` is why any that matter are unknown.
    pub fn answer(&self, stopped: Stopped, solver: &Solver, limits: &Limits) -> Answer {
        let roots = self.nodes.iter().take_while(|node| node.parent.is_none());
        let verdicts = Vec::from_iter(roots.map(|root| self.verdict(root, stopped)));
        let (source, finding) = match <[Verdict; 2]>::try_from(verdicts) {
            Ok(both) => (None, Finding::Outcome(both)),
            Err(mut one) => {
                (Carried::back(solver, &self.case, &one[0], limits), Finding::Winner(one.remove(0)))
            }
        };
        Answer { finding, check: None, moves_found: None, source, certificate: None }
    }

    fn verdict(&self, root: &Node, stopped: Stopped) -> Verdict {
        let children = &self.nodes[root.children.clone()];
        let won = children.iter().filter(|child| child.winner == Some(root.mover));
        let mut moves = Vec::from_iter(won.filter_map(|child| Some(child.parent.clone()?.1)));
        moves.sort_unstable();
        let names = Vec::from_iter(moves.iter().map(|mv| move_name(&root.sum, mv)));
        let is_whole = match self.wanted {
            Wanted::OneMove => root.winner.is_some(),
            Wanted::EveryMove => children.iter().all(|child| child.winner.is_some()),
        };
        Verdict {
            winner: root.winner,
            winning_move: names.first().cloned(),
            winning_moves: (is_whole && self.wanted == Wanted::EveryMove).then_some(names),
            moves: Some(moves),
            stopped: (!is_whole).then_some(stopped),
            ..Verdict::unknown(&root.sum, root.mover, self.wanted)
        }
    }
}
