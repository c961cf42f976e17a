//! A reduction from `circuit` to a graph game, out of the user's own gadgets.

use std::sync::Arc;

use pspace_formats::{Gadget, GadgetFile, Reader, Tempo};
use pspace_rules::{BoardKind, Cell, Player};
use pspace_solve::{Limits, Solver};

use super::glued;
use super::kit::Kit;
use crate::gadget::check;
use crate::gadget::find::{Progress, find};
use crate::{Reduction, Refusal};

/// Each role, its numbers of inputs and outputs, and which states of its ports and claim it allows.
type Role = (&'static str, [usize; 2], fn(&[bool]) -> bool, &'static str);

const ROLES: [Role; 7] = [
    ("variable", [0, 1], |bits| !bits[0] || bits[1], "out -> claim"),
    ("and", [2, 1], |bits| !bits[2] || bits[0] && bits[1], "out -> a & b"),
    ("or", [2, 1], |bits| !bits[2] || bits[0] || bits[1], "out -> a | b"),
    ("split", [1, 2], |bits| bits[0] || !bits[1] && !bits[2], "one | two -> a"),
    ("goal", [1, 0], |bits| bits[0], "a"),
    (
        "choice",
        [1, 2],
        |bits| usize::from(bits[1]) + usize::from(bits[2]) <= usize::from(bits[0]),
        "(one | two -> a) & !(one & two)",
    ),
    ("makeup", [0, 0], |_| true, "true"),
];
const NEEDED: usize = 5;
/// The most vertices in a makeup gadget that is looked for.
const MAKEUP_VERTICES: usize = 4;

/// Checks each gadget and that they fit together, and finds any makeup gadgets that are not given.
pub fn from_gadgets(
    mut files: Vec<GadgetFile>,
    solver: &Solver,
    limits: &Limits,
) -> Result<Reduction, Refusal> {
    let gadgets = files.iter().map(|file| file.at(1)).collect::<Result<Vec<_>, _>>()?;
    let has = |role: &str| gadgets.iter().find(|gadget| gadget.role.as_deref() == Some(role));
    if let Some((role, ..)) = ROLES[..NEEDED].iter().find(|role| has(role.0).is_none()) {
        return Err(Refusal(format!("no gadget has the role {role}")));
    }
    let goal = has("goal").expect("it is needed");
    for (file, gadget) in files.iter().zip(&gadgets) {
        let refuted = check(file, solver, limits)?
            .refutation
            .map(|found| format!("its contract fails: {}", found.reason));
        misfit(gadget, goal)
            .or(refuted)
            .map_or(Ok(()), |why| Err(Refusal(format!("{}: {why}", file.name))))?;
    }
    let player = goal.tempo().expect("it fits").player;
    for side in Player::BOTH {
        let serves = |gadget: &Gadget| {
            gadget.role.as_deref() == Some("makeup")
                && gadget.tempo().is_some_and(|tempo| tempo.budget[side] > 0)
        };
        if !gadgets.iter().any(serves) {
            files.extend(makeup(goal, player, side, solver, limits)?);
        }
    }
    let (kit, to) = (Kit::new(files)?, goal.position.game().name().to_owned());
    let apply = Arc::new(move |source: &_, options| glued::from_circuit(&kit, source, options));
    Ok(Reduction {
        from: "circuit".into(),
        to,
        credit: OWN_CREDIT.into(),
        options: &["planar"],
        apply,
    })
}

/// The credit of such a reduction.
pub const OWN_CREDIT: &str = "your gadgets";

/// Why the gadget cannot serve in its role, beside this goal.
fn misfit(gadget: &Gadget, goal: &Gadget) -> Option<String> {
    let (Some(tempo @ Tempo { player, budget, claim, relation, .. }), game) =
        (gadget.tempo(), gadget.position.game())
    else {
        return Some("it needs a tempo contract".into());
    };
    let Some(&(role, ports, allows, text)) =
        ROLES.iter().find(|role| gadget.role.as_deref() == Some(role.0))
    else {
        return Some(format!("its `role` must be one of {}", ROLES.map(|role| role.0).join(", ")));
    };
    let count = relation.variables.count();
    let agrees = |row: usize| {
        let bits = Vec::from_iter((0..count).map(|bit| row >> bit & 1 == 1));
        relation.value(&Vec::from_iter(bits.iter().map(|&bit| Cell::Stone(Player::of_truth(bit)))))
            == Some(allows(&bits))
    };
    Some(
        if game.name() != goal.position.game().name()
            || goal.tempo().is_some_and(|other| other.player != tempo.player)
        {
            "its game and its `player` must be those of the goal".into()
        } else if game.board_kind() != BoardKind::Graph
            || gadget.ports.iter().any(|port| !port.directions.is_empty())
        {
            "gadgets are glued at shared vertices, so the game must be played on any graph".into()
        } else if [gadget.inputs, gadget.ports.len() - gadget.inputs] != ports
            || claim.is_some() != (role == "variable")
        {
            format!(
                "a gadget for {role} has {} input(s) and {} output(s), and only a variable has a `claim`",
                ports[0], ports[1]
            )
        } else if !(0..1 << count).all(agrees) {
            format!("the relation for {role} must be as in \"{text}\"")
        } else if role == "makeup" && budget[*player] + budget[!*player] != 1 {
            "a makeup gadget gives one side one move, or as many as its parameter".into()
        } else {
            return None;
        },
    )
}

/// A smallest gadget in which one side has one move, and the other none.
fn makeup(
    goal: &Gadget,
    player: Player,
    side: Player,
    solver: &Solver,
    limits: &Limits,
) -> Result<Option<GadgetFile>, Refusal> {
    let mut reader = Reader::default();
    reader.games.add(goal.position.game().clone());
    let contents =
        if goal.position.game().allows(Cell::Stone(side)) { "'.', 'X', 'O'" } else { "'.', 2, -2" };
    let text = format!(
        "game = {:?}\nrole = 'makeup'\nboard.vertices = 0\ntempo = {{ player = '{}', budget.{} = 1 }}\nfind = {{ vertices = {MAKEUP_VERTICES}, cells = [{contents}] }}",
        goal.position.game().name(),
        player.word(),
        side.word(),
    );
    let unknowns = GadgetFile::read(&reader, text.as_bytes(), "makeup")?.unknowns()?;
    Ok(find(
        &unknowns,
        &crate::gadget::find::Share::shard((0, 1)),
        solver,
        limits,
        &Progress::default(),
    )?
    .map(|found| found.file))
}
