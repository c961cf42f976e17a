//! What has been proved so far.

use std::collections::HashMap;

use pspace_rules::{Move, Player, Position};

use crate::Outline;

/// With `mover` to move, `prover` wins, even if the opponent has `margin` spare moves on the side.
/// A negative margin gives the spare moves to the prover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    /// Who wins.
    pub prover: Player,
    /// Who is to move.
    pub mover: Player,
    /// It is 0 unless the game [splits](crate::Family::splits).
    pub margin: i64,
}

impl Claim {
    /// That `winner` wins when `first` begins.
    pub fn outright(first: Player, winner: Player) -> Claim {
        Claim { prover: winner, mover: first, margin: 0 }
    }

    /// The position after the mover's move, and the same claim about that.
    pub fn after(self, position: &Position, mv: &Move) -> (Position, Claim) {
        let next = position.after(mv);
        let mover = next.mover(!self.mover);
        (next, Claim { mover, ..self })
    }

    /// The claim after the opponent has used up a spare move.
    #[must_use]
    pub fn after_pass(self) -> Claim {
        Claim { mover: self.prover, margin: self.margin - 1, ..self }
    }
}

/// The greatest margin shown for each position, prover and mover.
#[derive(Default)]
pub struct Knowledge {
    margins: HashMap<Box<[u8]>, [[Option<i32>; 2]; 2]>,
    bytes: usize,
}

impl Knowledge {
    /// Takes the claim as proved.
    pub fn add(&mut self, outline: Outline, Claim { prover, mover, margin }: Claim) {
        // The key, and the entry with room for the table to double.
        self.bytes += outline.key.len() + 160;
        let known = &mut self.margins.entry(outline.key.into()).or_default()[prover][mover];
        *known = (*known).max(i32::try_from(margin).ok());
    }

    /// The greatest margin by which `prover` is known to win.
    pub fn margin(&self, outline: &Outline, prover: Player, mover: Player) -> Option<i64> {
        let proved = self
            .margins
            .get(&outline.key[..])
            .map_or([None; 2], |both| both[prover].map(|known| known.map(i64::from)));
        let Some(most) = outline.most else { return proved[mover] };
        // With a spare move for each of the opponent's, the prover wins moving second.
        let second = proved[!prover].max(Some(-most[!prover]));
        // With one more, it wins moving first.
        if mover == prover { proved[prover].max(second.map(|margin| margin - 1)) } else { second }
    }

    /// Whether the claim is known.
    pub fn implies(&self, outline: &Outline, claim: Claim) -> bool {
        self.margin(outline, claim.prover, claim.mover) >= Some(claim.margin)
    }

    /// About how much memory this takes.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
