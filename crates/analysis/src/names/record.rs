//! What is kept of a named pattern: one line of text, whose fields are separated by tabs.

use std::fmt;
use std::num::NonZeroUsize;
use std::time::Duration;

use lifeworks_engine::{Control, Resources};
use lifeworks_format::Document;

use super::key::{Key, Shapes, Sort};
use super::{MAX_NAMED_CELLS, Names};
use crate::Identifier;
use crate::cells::Cells;
use crate::lab::Lab;

/// The work that one record may take. What has no verdict by then is known only as it was given.
const BUDGET: (u64, Duration) = (1 << 16, Duration::from_millis(500));

pub(crate) struct Record<'a> {
    /// Separated by spaces.
    pub(super) keys: &'a str,
    /// Separated by `|`.
    names: &'a str,
    finder: &'a str,
}

impl<'a> Record<'a> {
    pub(super) fn parse(line: &'a str) -> Option<Self> {
        let mut fields = line.split('\t');
        let names = fields.next().filter(|names| !names.is_empty() && !names.starts_with('#'))?;
        Some(Self { names, finder: fields.next()?, keys: fields.next()? })
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.names.split('|')
    }
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&[self.names, self.finder, self.keys].join("\t"))
    }
}

/// A user's text, without what would end a field or steer a terminal.
fn tidied(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control() || c == '|');
    words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
        .trim_start_matches(['#', ' '])
        .to_owned()
}

/// The line for [`Names::from_records`] that gives a document these names, the chief one first.
///
/// It takes one thread, for about half a second at most. `None` if there is no name, if the pattern is empty, has more
/// than 200,000 cells or does not go with its rule, or if `control` is cancelled.
pub fn name_record(document: &Document, names: &[&str], control: &Control) -> Option<String> {
    let names: Vec<String> = names.iter().map(|name| tidied(name)).filter(|name| !name.is_empty()).collect();
    let pattern = document.pattern();
    if names.is_empty() || pattern.is_empty() || pattern.population() > MAX_NAMED_CELLS.into() {
        return None;
    }
    let resources = Resources::new().threads(NonZeroUsize::MIN);
    let identifier = Identifier::new().max_generations(BUDGET.0).timeout(BUDGET.1).resources(resources);
    let identity = identifier.names(Names::default()).identify_with(document, control).ok()?;
    let (dx, dy) = Lab::new(document.rule(), control.clone(), resources).homeward(pattern);
    let (cells, time) = (Cells::of(&pattern.translated(dx, dy))?, document.generation().bit(0).into());
    let mut keys = vec![Shapes::new(document.rule()).key(Sort::Start, &cells, time)];
    keys.extend(identity.apgcode.map(|code| Key::of_text(Sort::Code, document.rule(), &code)));
    let keys: Vec<String> = keys.iter().map(Key::to_string).collect();
    let finder = tidied(document.author().unwrap_or_default());
    Some(Record { names: &names.join("|"), finder: &finder, keys: &keys.join(" ") }.to_string())
}
