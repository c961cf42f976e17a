//! The clauses that the search has learnt, each watched by its first two literals.
//!
//! A clause may hold a universal variable both ways (long-distance resolution), and is then
//! satisfied once that variable is set. A watch that lags only loses a unit, since a clause is read
//! whole before anything is concluded from it.

use pspace_rules::logic::Literal;

/// Keeping more, or longer ones, costs more time than it saves.
const MOST_CLAUSES: usize = 1500;
const MOST_LITERALS: usize = 40;

/// The newest clauses take the places of the oldest.
pub struct Learnt {
    pub clauses: Vec<Vec<Literal>>,
    /// Whether each is the reason for a literal on the trail.
    pub is_locked: Vec<bool>,
    /// For each literal, the clauses that watch it, each with the literal that last settled it.
    pub watchers: Vec<Vec<(u32, Literal)>>,
    next: usize,
}

impl Learnt {
    pub fn new(variables: usize) -> Learnt {
        Learnt {
            clauses: Vec::new(),
            is_locked: Vec::new(),
            watchers: vec![Vec::new(); 2 * variables],
            next: 0,
        }
    }

    pub fn add(&mut self, clause: Vec<Literal>) {
        if clause.len() > MOST_LITERALS {
            return;
        }
        let slot = self.next;
        self.next = (slot + 1) % MOST_CLAUSES;
        if slot == self.clauses.len() {
            self.clauses.push(Vec::new());
            self.is_locked.push(false);
        }
        if !self.is_locked[slot] {
            for old in self.clauses[slot].iter().take(2) {
                self.watchers[old.code()].retain(|&(watcher, _)| watcher as usize != slot);
            }
            clause
                .iter()
                .take(2)
                .for_each(|literal| self.watchers[literal.code()].push((slot as u32, clause[0])));
            self.clauses[slot] = clause;
        }
    }
}
