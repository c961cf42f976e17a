//! The compact layout for a CNF. Variables run up and to the left, in columns, and clauses up and to
//! the right, on lines. Clauses whose variables lie apart share a line.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pspace_rules::logic::{Clauses, Formula, Literal, Variables};

use super::{Placement, ordering};
use crate::Refusal;

#[derive(Clone, Copy, PartialEq)]
enum Brick {
    Bool,
    Test,
    End,
    MoveLeft,
    MoveRight,
    Cross,
    Copy,
    CopyNot,
    Positive,
    Negative,
}

/// In the order of [`Brick`].
pub const NAMES: [&str; 10] = [
    "brick-bool",
    "brick-test",
    "brick-end",
    "brick-move-l",
    "brick-move-r",
    "brick-cross",
    "brick-copy",
    "brick-copynot",
    "brick-xpos",
    "brick-xneg",
];

/// The fewest tiles with which a clause or a variable gets one step further.
const LEAST_TILES: usize = 6;

/// Also gives the formula whose parts the placements refer to.
pub fn layout(clauses: &Clauses, names: &Variables) -> Result<(Vec<Placement>, Formula), Refusal> {
    let variables = names.count();
    Refusal::unless_within("at least ", LEAST_TILES * clauses.items().len())?;
    let columns = ordering::columns(clauses, variables);
    let mut tenants = vec![None; variables + 2];
    columns.iter().enumerate().for_each(|(variable, &column)| tenants[column] = Some(variable));
    // From here on, a literal's variable is its column. An empty clause is x and not x.
    let mut placed = Vec::new();
    for clause in clauses.iter() {
        let mut clause: Vec<_> = clause
            .iter()
            .map(|one| Literal::new(columns[one.index()], one.is_positive()))
            .collect();
        clause.sort_unstable();
        if clause.is_empty() {
            placed.extend([true, false].map(|value| vec![Literal::new(variables, value)]));
        } else {
            placed.push(clause);
        }
    }
    placed.sort_unstable();
    placed.dedup();
    Refusal::unless_within(
        "at least ",
        placed.iter().map(|clause| LEAST_TILES * (end(clause) - clause[0].index())).sum(),
    )?;

    // For each column, in the order of the lines: each clause that is there, and its brick if the
    // variable is there too.
    let (mut covers, mut laid_out, mut starts) =
        (vec![Vec::new(); tenants.len()], Vec::new(), Vec::new());
    for (line, clauses) in (0i32..).zip(lines(placed)) {
        for clause in clauses {
            starts.push((line, clause[0].index() as i32));
            laid_out.push(Vec::from_iter(
                clause
                    .iter()
                    .filter_map(|one| Some(Literal::new(tenants[one.index()]?, one.is_positive()))),
            ));
            let mut literals = clause.iter().peekable();
            for (column, covers) in
                (clause[0].index()..=end(&clause)).zip(&mut covers[clause[0].index()..])
            {
                let brick = match literals
                    .next_if(|one| one.index() == column)
                    .map(|one| (column == clause[0].index(), one.is_positive()))
                {
                    Some((true, true)) => Brick::Copy,
                    Some((true, false)) => Brick::CopyNot,
                    Some((false, true)) => Brick::Positive,
                    Some((false, false)) => Brick::Negative,
                    None if literals.peek().is_some() => Brick::Cross,
                    None => Brick::End,
                };
                covers.push((line, brick));
            }
        }
    }
    let mut bricks = Vec::new();
    for (column, covers) in covers.iter().enumerate() {
        bricks.extend(
            column_of_bricks(covers, tenants[column].is_some())
                .into_iter()
                .map(|(line, brick)| (line, column as i32, brick)),
        );
        Refusal::unless_within("at least ", 3 * bricks.len())?;
    }
    bricks.sort_by_key(|&(line, ..)| line);
    let placement = |(line, column, brick): (i32, i32, Brick)| Placement {
        member: brick as usize,
        origin: (2 * (column - line), 5 * column + 3 * line),
        variable: tenants[column as usize].filter(|_| brick == Brick::Bool),
        part: match brick {
            Brick::Bool | Brick::MoveLeft => tenants[column as usize],
            _ => Some(variables + starts.partition_point(|&start| start <= (line, column)) - 1),
        },
    };
    Ok((bricks.into_iter().map(placement).collect(), Formula::of_clauses(names.clone(), laid_out)))
}

/// The column in which a clause is tested.
fn end(clause: &[Literal]) -> usize {
    clause[clause.len() - 1].index() + 1
}

/// Puts sorted clauses on the fewest lines.
fn lines(clauses: Vec<Vec<Literal>>) -> Vec<Vec<Vec<Literal>>> {
    let (mut lines, mut busy, mut free) =
        (Vec::<Vec<_>>::new(), BinaryHeap::new(), BinaryHeap::new());
    for clause in clauses {
        while let Some(&Reverse((_, line))) =
            busy.peek().filter(|Reverse((end, _))| *end < clause[0].index())
        {
            busy.pop();
            free.push(Reverse(line));
        }
        let Reverse(line) = free.pop().unwrap_or(Reverse(lines.len()));
        lines.resize_with(lines.len().max(line + 1), Vec::new);
        busy.push(Reverse((end(&clause), line)));
        lines[line].push(clause);
    }
    lines
}

/// A variable starts on the last free line before its first use, and stops after its last.
fn column_of_bricks(covers: &[(i32, Brick)], has_variable: bool) -> Vec<(i32, Brick)> {
    let is_use = |&(_, brick): &(i32, Brick)| !matches!(brick, Brick::Cross | Brick::End);
    let alone = |&(line, brick): &(i32, Brick)| {
        (line, if brick == Brick::End { Brick::Test } else { Brick::MoveRight })
    };
    let (Some(mut first), Some(last)) =
        (covers.iter().position(is_use), covers.iter().rposition(is_use))
    else {
        return has_variable
            .then_some((-1, Brick::Bool))
            .into_iter()
            .chain(covers.iter().map(alone))
            .collect();
    };
    while first > 0 && covers[first - 1].0 + 1 == covers[first].0 {
        first -= 1;
    }
    let mut bricks: Vec<_> =
        covers[..first].iter().map(alone).chain([(covers[first].0 - 1, Brick::Bool)]).collect();
    for &(line, brick) in &covers[first..=last] {
        bricks.extend(
            (bricks[bricks.len() - 1].0 + 1..line).map(|between| (between, Brick::MoveLeft)),
        );
        bricks.push((line, brick));
    }
    bricks.extend(covers[last + 1..].iter().map(alone));
    bricks
}
