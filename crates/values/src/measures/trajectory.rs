//! A Left wall or scaffold of a thermograph. Right's are kept negated, so one kind serves both.

use smallvec::{SmallVec, smallvec};

use crate::{Dyadic, ValueError};

/// From the temperature `from` on, the value is `intercept`, less the temperature if it slants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Segment {
    pub from: Dyadic,
    pub intercept: Dyadic,
    pub slants: bool,
}

impl Segment {
    pub fn at(self, temperature: Dyadic) -> Dyadic {
        if self.slants { self.intercept.offset(-temperature) } else { self.intercept }
    }
}

/// A continuous function of the temperature from -1 up. Its segments slant and stand by turns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Trajectory(pub SmallVec<[Segment; 4]>);

impl Trajectory {
    pub fn constant(value: Dyadic) -> Trajectory {
        Trajectory(smallvec![Segment { from: Dyadic::MINUS_ONE, intercept: value, slants: false }])
    }

    /// What Left gets, after tax, by moving to a game with this negated Right wall.
    pub fn after_move(&self) -> Trajectory {
        let turned = |segment: &Segment| Segment {
            intercept: -segment.intercept,
            slants: !segment.slants,
            ..*segment
        };
        Trajectory(self.0.iter().map(turned).collect())
    }

    /// Each stretch on which both are straight: their segments from its start, and where it ends.
    fn beside<'a>(
        &'a self,
        other: &'a Trajectory,
    ) -> impl Iterator<Item = ([Segment; 2], Option<Dyadic>)> + 'a {
        let (mut rest, mut from) = ([&self.0[..], &other.0[..]], Some(Dyadic::MINUS_ONE));
        std::iter::from_fn(move || {
            let start = from?;
            let segments = rest.map(|rest| Segment { from: start, ..rest[0] });
            from = rest.iter().filter_map(|rest| Some(rest.get(1)?.from)).min();
            rest = rest.map(|rest| match rest {
                [_, next, ..] if Some(next.from) == from => &rest[1..],
                _ => rest,
            });
            Some((segments, from))
        })
    }

    fn push(&mut self, segment: Segment) {
        if self.0.last().is_none_or(|last| last.slants != segment.slants) {
            self.0.push(segment);
        }
    }

    /// The greater of the two at each temperature.
    pub fn max(&self, other: &Trajectory) -> Result<Trajectory, ValueError> {
        let mut greater = Trajectory(SmallVec::new());
        for (mut pair, end) in self.beside(other) {
            pair.sort_unstable_by_key(|segment| (segment.at(segment.from), !segment.slants));
            let [low, high] = pair;
            greater.push(high);
            if high.slants && !low.slants {
                let from = high.intercept.plus(-low.intercept)?;
                if end.is_none_or(|end| from < end) {
                    greater.push(Segment { from, ..low });
                }
            }
        }
        Ok(greater)
    }

    /// The least temperature at which a Left scaffold meets a negated Right one, and its value.
    pub fn meeting(&self, right: &Trajectory) -> Result<(Dyadic, Dyadic), ValueError> {
        let gap = |[a, b]: [Segment; 2], at| a.at(at).offset(b.at(at));
        let mut stretches = self.beside(right);
        let found = stretches.find(|&(pair, end)| end.is_none_or(|end| gap(pair, end) <= 0.into()));
        let ([left, right], _) = found.expect("the last stretch has no end");
        let temperature = match (left.slants, right.slants) {
            (true, true) => left.intercept.midpoint(right.intercept)?,
            (false, false) => left.from,
            _ => left.intercept.plus(right.intercept)?,
        };
        Ok((temperature, left.at(temperature)))
    }

    /// The same below `temperature`, and upright from there on.
    pub fn with_mast(mut self, temperature: Dyadic, value: Dyadic) -> Trajectory {
        self.0.retain(|segment| segment.from < temperature);
        self.push(Segment { from: temperature, intercept: value, slants: false });
        self
    }
}
