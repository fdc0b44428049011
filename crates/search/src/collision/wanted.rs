//! Whether a collision makes what is wanted.

use lifeworks_analysis::ash::{Classifier, Fate};
use lifeworks_engine::{Control, Halt};
use lifeworks_pattern::Pattern;
use lifeworks_rule::Rule;

use crate::listing::field::{Cell, Cells, Table, cells_of, moved, pattern_of, small_cells, sorted};
use crate::listing::fleet::Fleet;
use crate::listing::{Bench, Refusal, codes_of};

const WIDEST: u32 = 256;
/// How long a collision is watched for something that does not last.
const GENERATIONS_WATCHED: u64 = 256;

pub(super) enum Wanted {
    /// Something periodic, which is left at the end.
    Object { codes: Vec<String>, forms: Fleet, allows_debris: bool },
    /// Anything else, in its canonical form. It is the whole pattern at some moment.
    Reaction(Cells),
}

impl Wanted {
    pub(super) fn new(
        object: &Pattern,
        allows_debris: bool,
        rule: &Rule,
        control: &Control,
    ) -> Result<Self, Refusal> {
        let unsuitable = |cause: &str| Refusal::Unsuitable(cause.to_owned());
        let (table, mut forms) = (Table::new(rule), Fleet::default());
        if object.is_empty() {
            return Ok(Self::Object { codes: Vec::new(), forms, allows_debris });
        }
        let too_wide = || unsuitable(&format!("the wanted object must be at most {WIDEST} cells across"));
        let cells = small_cells(object, WIDEST).ok_or_else(too_wide)?;
        match forms.add(&cells, &table) {
            Some(_) => {
                let codes = codes_of(&Classifier::new(rule, control.clone()).fate(&pattern_of(&cells))?);
                Ok(Self::Object { codes, forms, allows_debris })
            }
            None if allows_debris => Err(unsuitable("only a periodic object can be looked for among debris")),
            None => Ok(Self::Reaction(table.canonical(&cells))),
        }
    }

    pub(super) fn scope(&self) -> String {
        match self {
            Self::Object { codes, allows_debris: false, .. } if codes.is_empty() => {
                "leaves nothing".to_owned()
            }
            Self::Object { codes, allows_debris, .. } => {
                let rest = if *allows_debris { "" } else { " and nothing else" };
                format!("leaves the object ({}){rest}", codes.join(", "))
            }
            Self::Reaction(_) => {
                format!("becomes just that pattern in its first {GENERATIONS_WATCHED} generations")
            }
        }
    }

    pub(super) fn fate_if_made(
        &self,
        start: &[Cell],
        table: &Table,
        bench: &mut Bench,
    ) -> Result<Option<Fate>, Halt> {
        match self {
            Self::Object { codes, forms, allows_debris } => {
                let fate = bench.fate(start)?;
                let count = |code: &str| codes.iter().filter(|other| *other == code).count();
                let is_left =
                    |code: &String| fate.codes.iter().filter(|left| ***left == **code).count() >= count(code);
                let has_objects =
                    codes.iter().all(is_left) && (*allows_debris || fate.codes.len() == codes.len());
                // Four blinkers are not always a traffic light.
                let is_made =
                    has_objects && (codes.len() < 2 || holds(&bench.after(start, fate.generation)?, forms));
                Ok(is_made.then_some(fate))
            }
            Self::Reaction(wanted) => {
                let is_wanted =
                    |cells: &[Cell]| cells.len() == wanted.len() && table.canonical(cells) == *wanted;
                let mut cells = start.to_vec();
                for generation in 0..=GENERATIONS_WATCHED {
                    if is_wanted(&cells) && is_wanted(&cells_of(&bench.after(start, generation)?)) {
                        return bench.fate(start).map(Some);
                    }
                    cells = bench.field.step(&cells, table);
                }
                Ok(None)
            }
        }
    }
}

/// Whether any of the forms lies somewhere in the ash.
fn holds(ash: &Pattern, forms: &Fleet) -> bool {
    let ash = sorted(cells_of(ash));
    forms.phases().any(|form| {
        let (first_x, first_y, _) = form.cells[0];
        let lies_at = |&(x, y, _): &Cell| {
            moved(&form.cells, (x - first_x, y - first_y)).all(|cell| ash.binary_search(&cell).is_ok())
        };
        ash.iter().any(lies_at)
    })
}
