//! A circuit as a graph, glued from gadgets that share their ports. This is the reduction to Col, and to
//! any game for which a user brings gadgets.

use pspace_rules::Player;
use pspace_rules::logic::GateKind;

use super::claims::Claims;
use super::kit::{Kit, Schedule};
use crate::assembly::Glue;
use crate::{Assembly, Image, Instance, Options, Refusal};

pub fn from_circuit(kit: &Kit, source: &Instance, options: Options) -> Result<Image, Refusal> {
    let mut claims = Claims::new(source, options, kit.player() == Player::Right)?;
    if !kit.has("choice") && claims.circuit.gates().iter().any(|gate| gate.kind == GateKind::Choice)
    {
        return Err(Refusal("this circuit needs a gadget with the role choice".into()));
    }
    let needs = kit.needs(&claims.circuit);
    let moves = kit.shortfall(needs.iter().map(|need| &need.part), &claims);
    let size: usize =
        needs.iter().map(|need| Glue::size(&need.part.gadget, need.part.gadget.inputs)).sum();
    Refusal::unless_within("at least ", size + moves.unsigned_abs())?;

    let (mut glue, mut schedule) = (Glue::default(), Schedule::default());
    let mut ports = vec![0; claims.circuit.wires()];
    for need in needs {
        let (gadget, signals) = (&need.part.gadget, &need.signals);
        let piece = glue.add(gadget, signals[..gadget.inputs].iter().map(|&wire| ports[wire]));
        (gadget.inputs..signals.len()).for_each(|port| ports[signals[port]] = piece.port(port));
        schedule.push(need, piece, [], &mut claims);
    }
    let (makeup, copies) = kit.makeup(moves)?;
    for _ in 0..copies {
        glue.add(&makeup, []);
    }
    let (setup, pieces) = glue.finish()?;
    claims.image(
        kit.game(),
        setup,
        Assembly { files: kit.files.clone(), pieces, ..Assembly::default() },
        schedule,
    )
}
