//! A pattern's objects, with their names.

use std::collections::hash_map::{Entry, HashMap};
use std::num::NonZeroUsize;

use lifeworks_analysis::{Part, parts};
use lifeworks_rule::{Parts, on_plane};

use super::{ChoreError, too_many_cells, torus};
use crate::{Control, Document, Halt, Identifier, Identity, Pattern, Resources};

/// Long enough to see anything repeat that a pattern is split into.
const LONGEST_WATCH: u64 = 1024;

/// An object, described as it would be if it were alone on the plane.
pub struct Found {
    /// Where they lie.
    pub cells: Pattern,
    /// `still life`, `oscillator`, `spaceship`, or else `changing`.
    pub kind: String,
    /// Its name in the catalogue.
    pub name: Option<String>,
    /// For what is periodic.
    pub apgcode: Option<String>,
}

/// As [`split`](crate::split) gives them.
pub fn objects(document: &Document, control: &Control) -> Result<Vec<Found>, ChoreError> {
    let Parts { transition, grid, .. } = Parts::of(document.rule());
    let blank = Document::new(Pattern::default(), on_plane(document.rule()));
    let identifier = Identifier::new()
        .max_generations(LONGEST_WATCH)
        .resources(Resources::new().threads(NonZeroUsize::MIN));
    let tile_bits = u8::from(transition.depends_on_position());
    let (mut known, mut found) = (HashMap::<_, Identity>::new(), Vec::new());
    for Part { cells, repeats } in parts(document, control)? {
        let whole = torus::reunited(&cells, &grid).or_else(|| repeats.map(|_| cells.clone()));
        let mut identity = None;
        if let Some((whole, bounds)) = whole.as_ref().and_then(|whole| Some((whole, whole.bounds()?))) {
            let [dx, dy] = [bounds.left(), bounds.top()].map(|at| -(at >> tile_bits << tile_bits));
            let alone = blank.clone().with_state(whole.translated(dx, dy), document.generation().clone());
            identity =
                Some(&*match known.entry(alone.pattern().coordinates(u64::MAX).map_err(too_many_cells)?) {
                    Entry::Occupied(place) => place.into_mut(),
                    Entry::Vacant(place) => {
                        place.insert(identifier.identify_with(&alone, control).map_err(|_| Halt::Cancelled)?)
                    }
                });
        }
        found.push(match identity.filter(|identity| identity.kind.is_periodic()) {
            Some(Identity { kind, name, apgcode, .. }) => {
                Found { cells, kind: kind.to_string(), name: name.clone(), apgcode: apgcode.clone() }
            }
            None => Found { cells, kind: "changing".to_owned(), name: None, apgcode: None },
        });
    }
    Ok(found)
}
