//! The panel for those who build with gliders: the ships, rewinding them, and what a conduit does.

use std::time::Duration;

use lifeworks::gliders::{ConduitOptions, Ship, conduit, rewind, ships};
use lifeworks::internal::glider_words::{SHIP_HEADINGS, conduit_facts, ship_row};
use lifeworks::{Control, Document, Pattern};
use lifeworks_format::count;
use lifeworks_format::numbers::brief;
use lifeworks_rule::Parts;
use serde_json::{Value, json};
use web_time::Instant;

use crate::command::{Reply, Subject};
use crate::editor::Editor;
use crate::wire::{Outcome, Refusal, corners, refuse};

/// The page lists no more.
const MOST_ROWS: usize = 500;
/// A window waits for its command.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

pub(crate) fn ships_in(document: &Document, control: &Control) -> Outcome<Value> {
    let list = ships(document, control)?;
    let row = |ship: &Ship| json!({"cells": ship_row(ship), "area": corners(&ship.bounds)});
    Ok(json!({
        "sentence": list.to_string(),
        "headings": SHIP_HEADINGS,
        "rows": list.ships.iter().take(MOST_ROWS).map(row).collect::<Vec<_>>(),
        "count": list.ships.len(),
        "generation": brief(document.generation()),
    }))
}

impl Editor {
    /// The conduit is the whole pattern, and its input may be the `selection`.
    pub(crate) fn measure_conduit(&self, tab: u64, subject: Subject, control: &Control) -> Outcome<Value> {
        let document = self.document(tab, Subject { selection: false, ..subject })?;
        let mut options = ConduitOptions::new();
        if subject.selection {
            options = options.input(self.document(tab, subject)?.pattern().clone());
        }
        let measured = conduit(&document, &options, control)?;
        Ok(json!({"sentence": measured.to_string(), "facts": conduit_facts(&measured)}))
    }

    /// Rewinds the selected cells, or else all, as one edit. The generation stays.
    pub(crate) fn rewind(&self, id: u64, generations: &str) -> Outcome<Reply> {
        let generations = count::generations(generations).map_err(Refusal)?;
        let (part, rest, revision) = self.change(id, |tab| {
            tab.layer.freeze();
            let selection = tab.layer.selection().is_some();
            let rest = if selection { tab.parts(false)?.1 } else { Pattern::default() };
            Ok((tab.document(Subject { selection, start: false })?, rest, tab.layer.revision()))
        })?;
        let rewound =
            rewind(&part, generations, &Control::new().with_deadline(Instant::now() + LONGEST_WAIT))?;
        if rewound.generations.bit(0) && Parts::of(part.rule()).transition.alternates() {
            return refuse("under this rule the background flashes, so rewind by an even number");
        }
        let cells = rewound.document.pattern();
        if !(&rest & cells).is_empty() {
            return refuse("that would put a ship on top of other cells");
        }
        self.finish(id, revision, |tab| {
            tab.edit(&rest | cells, None)?;
            // The selection goes with its cells, so that they can be rewound again.
            if tab.layer.selection().is_some() {
                tab.layer.select(cells.bounds().map(Into::into));
            }
            Ok(Reply::saying([rewound.to_string()]))
        })
    }
}
