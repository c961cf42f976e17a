//! What a case is worth, or how its two sides compare.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use pspace_formats::Subject;
use pspace_rules::Outcome;
use pspace_solve::{Limits, Solver, Stopped};
use pspace_values::{Calculator, Dyadic, Relation, Store, Thermograph, Value, ValueError};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::walls::{Text, Walls};
use crate::{Unanswerable, endless};

/// The most characters of a value that people are shown.
const MAX_SHOWN: usize = 1000;

/// What to do to a value before it is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Cool it by this much.
    Cool(Dyadic),
    /// Heat it by this much.
    Heat(Dyadic),
}

/// The answer of `pspace value`.
///
/// ```
/// # use pspace::{formats::Reader, solve::{Limits, Settings, Solver}};
/// # let (solver, limits) = (Solver::new(Settings::default()), Limits::default());
/// let case = Reader::default().inline("domineering(2x3) + 1")?;
/// let appraisal = pspace::Appraisal::find(&solver, &case.subject, None, &limits)?;
/// assert_eq!(serde_json::to_value(&appraisal)?["value"], "{3|1/2}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub enum Appraisal {
    /// The value of a position, a sum or an expression.
    Worth(Result<Worth, Stopped>),
    /// How the first game compares with the second; `None` if they are confused.
    Comparison(Relation, Result<Option<Ordering>, Stopped>),
}

/// A value, and what can be said about it.
#[derive(Clone)]
pub struct Worth {
    /// The store that the values here belong to.
    pub store: Arc<Store>,
    /// The value.
    pub value: Value,
    /// Its thermograph, with its temperature and mean.
    pub thermograph: Option<Arc<Thermograph>>,
    /// Its birthday.
    pub birthday: Option<u64>,
    /// Its reduced canonical form.
    pub reduced: Option<Value>,
    /// Its atomic weight, if it is all-small.
    pub atomic_weight: Option<Value>,
    /// Why some of those are missing.
    pub stopped: Option<Stopped>,
}

impl Appraisal {
    /// Finds the value of `subject`. A limit is no error: it leaves the answer unknown.
    pub fn find(
        solver: &Solver,
        subject: &Subject,
        change: Option<Change>,
        limits: &Limits,
    ) -> Result<Appraisal, Unanswerable> {
        let relation = match subject {
            Subject::Sum(_) => None,
            Subject::Expression(calculation) => calculation.expression.relation(),
        };
        // If a limit is met once the value is known, what has been found is kept.
        let mut worth = None;
        let ordering = solver.with_values(subject.positions(), limits, |calculator, values| {
            let (value, rival) = evaluate(calculator, subject, values)?;
            let value = changed(calculator, value, change)?;
            let Some(rival) = rival else {
                return worth.insert(Worth::new(calculator, value)).fill(calculator).map(|()| None);
            };
            let rival = changed(calculator, rival, change)?;
            calculator.compare(value, rival)
        });
        let ordering = match ordering {
            Ok(ordering) => Ok(ordering),
            Err(failure) => Err(failure.stopped()?),
        };
        endless::check(ordering.err(), subject.positions(), solver, limits)?;
        Ok(match (relation, worth, ordering.err()) {
            (Some(relation), ..) => Appraisal::Comparison(relation, ordering),
            (_, Some(worth), stopped) => Appraisal::Worth(Ok(Worth { stopped, ..worth })),
            (.., stopped) => Appraisal::Worth(Err(stopped.expect("only a limit leaves no value"))),
        })
    }

    /// Why part of the answer is missing.
    pub fn stopped(&self) -> Option<Stopped> {
        match self {
            Appraisal::Worth(Ok(worth)) => worth.stopped,
            Appraisal::Worth(Err(why)) | Appraisal::Comparison(_, Err(why)) => Some(*why),
            Appraisal::Comparison(..) => None,
        }
    }
}

/// The value of `subject`, and that which it is compared with, from those of its positions.
pub(crate) fn evaluate(
    calculator: &mut Calculator,
    subject: &Subject,
    values: &[Value],
) -> Result<(Value, Option<Value>), ValueError> {
    let Subject::Expression(calculation) = subject else {
        return Ok((calculator.total(values)?, None));
    };
    let parts = calculation.expression.evaluate(calculator, values)?;
    Ok((calculator.total(&parts.terms)?, parts.rival))
}

fn changed(
    calculator: &mut Calculator,
    value: Value,
    change: Option<Change>,
) -> Result<Value, ValueError> {
    match change {
        None => Ok(value),
        Some(Change::Cool(tax)) => calculator.cool(value, tax),
        Some(Change::Heat(bonus)) => calculator.heat(value, bonus.into()),
    }
}

impl Worth {
    fn new(calculator: &Calculator, value: Value) -> Worth {
        Worth {
            store: calculator.store().clone(),
            value,
            thermograph: None,
            birthday: None,
            reduced: None,
            atomic_weight: None,
            stopped: None,
        }
    }

    fn fill(&mut self, calculator: &mut Calculator) -> Result<(), ValueError> {
        self.thermograph = Some(calculator.thermograph(self.value)?);
        self.birthday = Some(calculator.birthday(self.value)?);
        self.reduced = Some(calculator.reduced(self.value)?);
        if self.store.is_all_small(self.value) {
            self.atomic_weight = Some(calculator.atomic_weight(self.value)?);
        }
        Ok(())
    }

    /// The outcome class.
    pub fn outcome(&self) -> Outcome {
        Outcome::from_stops(self.store.stops(self.value))
    }

    /// The Left stop and the Right stop.
    pub fn stops(&self) -> [Dyadic; 2] {
        self.store.stops(self.value).map(|stop| stop.number)
    }

    /// The value, its outcome and its temperature, on one line.
    pub fn brief(&self) -> String {
        let (value, outcome) = (self.store.abbreviation(self.value, MAX_SHOWN / 5), self.outcome());
        let Some(thermograph) = &self.thermograph else {
            return format!("{value}  outcome {outcome}");
        };
        let (temperature, mean) = (thermograph.temperature(), thermograph.mean());
        format!("{value}  outcome {outcome}, temperature {temperature}, mean {mean}")
    }
}

fn ordering_word(ordering: Option<Ordering>) -> &'static str {
    match ordering {
        Some(Ordering::Less) => "less",
        Some(Ordering::Equal) => "equal",
        Some(Ordering::Greater) => "greater",
        None => "confused",
    }
}

impl Serialize for Appraisal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        match self {
            Appraisal::Comparison(relation, ordering) => {
                map.serialize_entry("comparison", &ordering.ok().map(ordering_word))?;
                map.serialize_entry("holds", &ordering.ok().and_then(|how| relation.holds(how)))?;
            }
            Appraisal::Worth(worth) => write_worth(worth.as_ref().ok(), &mut map)?,
        }
        if let Some(why) = self.stopped() {
            map.serialize_entry("stopped", why.word())?;
        }
        map.end()
    }
}

/// Every key is there, even if the value is unknown.
fn write_worth<M: SerializeMap>(worth: Option<&Worth>, map: &mut M) -> Result<(), M::Error> {
    let notation = |of: fn(&Worth) -> Option<Value>| Some(worth?.store.notation(of(worth?)?));
    let thermograph = worth.and_then(|worth| worth.thermograph.as_deref());
    map.serialize_entry("value", &notation(|worth| Some(worth.value)))?;
    map.serialize_entry("outcome", &worth.map(Worth::outcome).map(Text))?;
    map.serialize_entry("temperature", &thermograph.map(Thermograph::temperature).map(Text))?;
    map.serialize_entry("mean", &thermograph.map(Thermograph::mean).map(Text))?;
    map.serialize_entry("left_stop", &worth.map(|worth| Text(worth.stops()[0])))?;
    map.serialize_entry("right_stop", &worth.map(|worth| Text(worth.stops()[1])))?;
    map.serialize_entry("birthday", &worth.and_then(|worth| worth.birthday))?;
    map.serialize_entry("nimber", &worth.and_then(|worth| worth.value.as_nimber()))?;
    map.serialize_entry("reduced", &notation(|worth| worth.reduced))?;
    map.serialize_entry("atomic_weight", &notation(|worth| worth.atomic_weight))?;
    map.serialize_entry("thermograph", &thermograph.map(Thermograph::corners).as_ref().map(Walls))
}

impl fmt::Display for Appraisal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Appraisal::Worth(Ok(worth)) => worth.fmt(f),
            Appraisal::Worth(Err(why)) => write!(f, "The value is unknown: {why}."),
            Appraisal::Comparison(_, Err(why)) => write!(f, "The comparison is unknown: {why}."),
            &Appraisal::Comparison(relation, Ok(ordering)) => {
                let opening = relation
                    .holds(ordering)
                    .map_or("The", |holds| ["False: the", "True: the"][usize::from(holds)]);
                let link = ordering
                    .map_or("with", |ordering| if ordering.is_eq() { "to" } else { "than" });
                write!(f, "{opening} first game is {} {link} the second.", ordering_word(ordering))
            }
        }
    }
}

/// The value, and then a line for each of the rest.
impl fmt::Display for Worth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |value| self.store.abbreviation(value, MAX_SHOWN);
        let (value, [left, right]) = (shown(self.value), self.stops());
        f.write_str(&value)?;
        if value.contains("...") {
            f.write_str("\n  (abbreviated; --json gives it whole)")?;
        }
        let mut line = |label: &str, text: Option<String>| {
            text.map_or(Ok(()), |text| write!(f, "\n  {label:14} {text}"))
        };
        let thermograph = self.thermograph.as_deref();
        line("Outcome", Some(self.outcome().to_string()))?;
        line("Temperature", thermograph.map(|known| known.temperature().to_string()))?;
        line("Mean", thermograph.map(|known| known.mean().to_string()))?;
        line("Stops", Some(format!("Left {left}, Right {right}")))?;
        line("Birthday", self.birthday.map(|day| day.to_string()))?;
        line("Reduced form", self.reduced.map(shown))?;
        line("Atomic weight", self.atomic_weight.map(shown))?;
        line("Thermograph", thermograph.map(|known| Walls(&known.corners()).to_string()))?;
        line("The rest", self.stopped.map(|why| format!("unknown: {why}")))
    }
}
