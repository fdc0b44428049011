//! Making the record of a pattern.

use std::num::NonZeroUsize;
use std::time::Duration;

use lifeworks_engine::{Control, Halt, Resources};
use lifeworks_format::Document;

use super::key::{Key, Shapes, Sort};
use super::recognition::fate;
use super::record::{Record, verdict_of};
use super::{MAX_NAMED_CELLS, STRIDE, parts};
use crate::cells::Cells;
use crate::details::Details;
use crate::identity::Kind;
use crate::{Identifier, apgcode};

/// The work that one record may take. What has no verdict by then is known only as it was given.
const BUDGET: (u64, Duration) = (1 << 17, Duration::from_millis(400));
/// The cells and the period of what is so little work that it needs no clock. A busy machine would otherwise leave it
/// without its apgcode, for as long as the index lasts.
const SLIGHT: (u32, u64) = (100, 64);
/// A record holds the cells of no larger pattern.
const MAX_STORED_CELLS: usize = 2000;
const MAX_STORED_SIDE: u64 = 1000;
/// The longest period of a gun or puffer that is known by its core.
const MAX_CORE_PERIOD: u64 = 4096;
/// What is over sooner is too common a sight to be named after one of its ancestors.
const MIN_LIFESPAN: u64 = 50;

/// A user's text, without what would end a field or steer a terminal.
fn tidied(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control() || c == '|');
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    line.trim_start_matches(['#', ' ']).to_owned()
}

/// The line for [`Names::from_records`](super::Names::from_records) that gives a document these names, the chief one
/// first.
///
/// It takes one thread, for about half a second at most. `None` if there is no name, if the pattern is empty, has more
/// than 200,000 cells or does not go with its rule, or if `control` is cancelled.
pub fn name_record(document: &Document, names: &[&str], control: &Control) -> Option<String> {
    let brief =
        Identifier::new().max_generations(SLIGHT.1).resources(Resources::new().threads(NonZeroUsize::MIN));
    let is_slight = document.pattern().population() <= SLIGHT.0.into()
        && brief.identify_with(document, control).is_ok_and(|identity| identity.kind.is_periodic());
    let identifier = if is_slight { brief } else { brief.max_generations(BUDGET.0).timeout(BUDGET.1) };
    record(document, names, [document.author().unwrap_or_default(), ""], &identifier, control)
}

pub(super) fn record(
    document: &Document,
    names: &[&str],
    [finder, year]: [&str; 2],
    identifier: &Identifier,
    control: &Control,
) -> Option<String> {
    let names: Vec<String> = names.iter().map(|name| tidied(name)).filter(|name| !name.is_empty()).collect();
    let pattern = document.pattern();
    if names.is_empty() || pattern.is_empty() || pattern.population() > MAX_NAMED_CELLS.into() {
        return None;
    }
    // Its ages count from here, but a rule with B0 must keep the parity.
    let document = document.clone().with_state(pattern.clone(), u8::from(document.generation().bit(0)));
    let mut details = identifier.examine(&document, control).ok()?;
    let (cells, shapes) = (Cells::of(&details.start.pattern)?, Shapes::new(document.rule()));
    let mut keys = vec![shapes.key(Sort::Start, &cells, details.start.time)];
    keys.extend(details.identity.apgcode.iter().map(|code| shapes.key_of_text(Sort::Code, code)));
    // The keys that there was time for are good without the others.
    _ = add_core_keys(&mut keys, &details, &shapes);
    let (width, height) = cells.rectangle()?.size();
    let is_stored =
        cells.len() <= MAX_STORED_CELLS && width.max(height) <= MAX_STORED_SIDE && details.start.time == 0;
    if is_stored {
        keys.extend(parts::anchors(&cells, &details.identity, &shapes, &mut details.lab).unwrap_or_default());
    }
    let is_long_lived = details.identity.lifespan.as_ref().is_none_or(|end| *end >= MIN_LIFESPAN.into());
    keys.extend(
        fate(&details.identity).filter(|_| is_long_lived).map(|fate| shapes.key_of_text(Sort::Fate, &fate)),
    );
    let record = Record {
        names: &names.join("|"),
        finder: &tidied(finder),
        year,
        cells: &if is_stored { apgcode::spelled(&cells, shapes.transition()) } else { String::new() },
        verdict: &verdict_of(&details.identity),
        keys: &keys.iter().map(Key::to_string).collect::<Vec<_>>().join(" "),
    };
    (!control.is_cancelled()).then(|| record.to_string())
}

fn add_core_keys(keys: &mut Vec<Key>, details: &Details, shapes: &Shapes) -> Result<(), Halt> {
    let Details { identity, emission, start, lab, .. } = details;
    let period = identity.period.as_ref().and_then(|period| u64::try_from(period).ok());
    let (Some(emission), Some(period @ ..=MAX_CORE_PERIOD)) = (emission, period) else { return Ok(()) };
    // Gliders that will build a gun do not give it their name.
    let is_active = |kind: Kind| matches!(kind, Kind::Unknown | Kind::Dies | Kind::Gun);
    if identity.holds_from.is_some() && !identity.scene.iter().any(|seen| is_active(seen.object.kind)) {
        return Ok(());
    }
    emission.each_core(start.time, (period.div_ceil(STRIDE), STRIDE), lab, |core, time| {
        keys.push(shapes.key(Sort::Core, core, time));
    })
}
