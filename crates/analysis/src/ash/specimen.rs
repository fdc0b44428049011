//! From an apgcode back to an object.

use lifeworks_pattern::Pattern;

use super::{Classifier, MAX_PERIOD};
use crate::details::{chief_name, kind_of};
use crate::lab::Alone;
use crate::names::{Names, Recogniser};
use crate::{Kind, Speed, apgcode};

/// The still life, oscillator or spaceship that an apgcode stands for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Specimen {
    /// Its cells, placed so that triangles and pentagons face the right way.
    pub pattern: Pattern,
    /// Which of the three it is.
    pub kind: Kind,
    /// Its least period.
    pub period: u64,
    /// How far right and down it moves in that period.
    pub displacement: (i64, i64),
    /// For a spaceship.
    pub speed: Option<Speed>,
    /// Its name in the catalogue.
    pub name: Option<String>,
}

impl Classifier {
    /// `None` if the code holds no cells, or they are not periodic under the rule.
    pub fn specimen(&mut self, code: &str) -> Option<Specimen> {
        self.lab.forget_beyond(super::REMEMBERED_CELLS);
        let cells = apgcode::cells_of(code, self.lab.transition())?;
        let Ok(Alone::Repeats(placed)) = self.lab.alone(&cells, 0, MAX_PERIOD) else { return None };
        let (orbit, rule) = (&placed.orbit, &self.lab.rule);
        let (period, (dx, dy)) = (orbit.period(), orbit.displacement);
        Some(Specimen {
            pattern: cells.pattern(),
            kind: kind_of(&period.into(), orbit.moves()),
            period,
            displacement: (dx, dy),
            speed: Speed::new(&(dx.into(), dy.into()), &period.into(), rule),
            name: chief_name(&Recogniser::new(rule, Names::default()).of_orbit(orbit)),
        })
    }
}
