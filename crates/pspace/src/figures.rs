//! Pictures of more than one position: lines of play, gadgets and values.

use pspace_draw::{Notes, Picture, Scene, Style, panels, thermograph};
use pspace_formats::GadgetFile;
use pspace_reduce::gadget::{Refutation, exhibits};
use pspace_solve::{Limits, Solver};
use serde::Serialize;

use crate::{Appraisal, GadgetChecked, Table};

/// A scene with its caption.
pub type Frame = (String, Scene);

/// The most cases of a gadget that are drawn.
const MOST_CASES: usize = 64;

impl Table {
    /// The table at the start and after each of the moves, with captions.
    pub fn through(&self, moves: &str) -> Result<Vec<(String, Table)>, String> {
        let mut steps = vec![("Start".to_owned(), self.clone())];
        for (number, word) in (1..).zip(self.split(moves)) {
            let mut table = steps[number - 1].1.clone();
            let is_named =
                word.starts_with("left:") || word.starts_with("right:") || table.puzzle().is_some();
            let caption = if is_named {
                format!("{number}. {word}")
            } else {
                format!("{number}. {} {word}", table.mover())
            };
            table.play(table.board_pane(), &word).map_err(|why| format!("move {number}: {why}"))?;
            steps.push((caption, table));
        }
        Ok(steps)
    }

    /// The table at the start and after each of up to `most` of the computer's replies to itself.
    pub fn played_out(
        &self,
        most: usize,
        solver: &Solver,
        limits: &Limits,
    ) -> Result<Vec<(String, Table)>, String> {
        let (mut steps, mut table) = (vec![("Start".to_owned(), self.clone())], self.clone());
        table.begin();
        while steps.len() <= if table.puzzle().is_some() { 1 } else { most } {
            let (reply, mover) = (table.reply(solver, limits), table.side_name(table.mover()));
            limits.check().map_err(|why| why.to_string())?;
            let Some(mv) = reply.mv else { break };
            table.play(reply.pane, &mv)?;
            let caption = if table.puzzle().is_some() {
                "A solution".into()
            } else {
                format!("{}. {mover} {mv}", steps.len())
            };
            steps.push((caption, table.clone()));
        }
        Ok(steps)
    }
}

/// The thermograph of a value, if that was found.
pub fn thermograph_of(appraisal: &Appraisal, style: Style) -> Option<Scene> {
    let Appraisal::Worth(Ok(worth)) = appraisal else { return None };
    Some(thermograph(worth.thermograph.as_ref()?, worth.stops(), style))
}

/// A checked gadget in pictures.
#[derive(Serialize)]
pub struct GadgetFigure {
    /// What the check found.
    pub checked: GadgetChecked,
    /// The gadget and then each case of its contract; or if that fails, each step that shows it.
    pub frames: Vec<Frame>,
}

impl GadgetFigure {
    /// Checks the gadget and draws it, at one value of any parameter.
    pub fn new(
        file: &GadgetFile,
        style: Style,
        solver: &Solver,
        limits: &Limits,
    ) -> Result<GadgetFigure, String> {
        let checked = GadgetChecked::find(file, solver, limits)?;
        let value = file
            .parameter
            .as_ref()
            .map_or(0, |parameter| parameter.to.min(parameter.from.saturating_add(2)));
        let gadget = file.at(value as usize).map_err(|error| error.to_string())?;
        let notes = Notes { gadget: Some(&gadget), ..Notes::default() };
        let title = file
            .parameter
            .as_ref()
            .map_or(gadget.role.clone().unwrap_or("the gadget".into()), |parameter| {
                format!("{} = {value}", parameter.name)
            });
        let mut frames = vec![(
            title,
            Picture::of_gadget(&gadget, &gadget.position).scene(
                gadget.position.cells(),
                &notes,
                style,
            ),
        )];
        match checked.verdict.as_ref().map(|verdict| &verdict.refutation) {
            Ok(Some(Refutation { start, line, solutions, .. })) => {
                // With a parameter, the failing gadget may be another, whose ports lie elsewhere.
                let notes =
                    Notes { gadget: notes.gadget.filter(|_| file.parameter.is_none()), ..notes };
                let picture = notes.gadget.map_or_else(
                    || Picture::new(start),
                    |gadget| Picture::of_gadget(gadget, start),
                );
                let mut position = start.clone();
                frames = vec![("Start".into(), picture.scene(position.cells(), &notes, style))];
                for (number, (player, mv)) in (1..).zip(line) {
                    let caption = format!("{number}. {player} {}", position.move_name(mv));
                    position.play(mv);
                    frames.push((
                        caption,
                        picture.scene(
                            position.cells(),
                            &Notes { line: &line[..number], ..notes },
                            style,
                        ),
                    ));
                }
                frames.extend((1..).zip(solutions).map(|(number, laid)| {
                    (
                        format!("Solution {number}"),
                        Picture::new(laid).scene(laid.cells(), &notes, style),
                    )
                }));
            }
            Ok(None) => {
                let (position, cases) =
                    exhibits(&gadget, limits).map_err(|error| error.to_string())?;
                let picture = Picture::of_gadget(&gadget, &position);
                frames.extend(
                    cases.into_iter().filter(|case| !case.caption.is_empty()).take(MOST_CASES).map(
                        |case| {
                            let turns = Some(&case.turns[..]).filter(|turns| !turns.is_empty());
                            (
                                case.caption,
                                picture.scene(
                                    &case.cells,
                                    &Notes { turns, ..notes },
                                    Style { is_bare: true, ..style },
                                ),
                            )
                        },
                    ),
                );
            }
            Err(_) => {}
        }
        Ok(GadgetFigure { checked, frames })
    }

    /// All the frames as one figure.
    pub fn scene(&self) -> Scene {
        let refutation =
            self.checked.verdict.as_ref().ok().and_then(|verdict| verdict.refutation.as_ref());
        panels(vec![(
            refutation.map_or(String::new(), |found| format!("Refuted: {}.", found.reason)),
            panels(self.frames.clone()),
        )])
    }
}
