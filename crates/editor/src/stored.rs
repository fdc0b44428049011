//! A tab as it is autosaved.
//!
//! Version 1 is a JSON object: `lifeworks_autosave` is the version; `edits` are macrocell files of the start
//! and, if there was one later, the last edit; `now` is another, unless it would repeat the last of those.

use std::path::PathBuf;
use std::sync::Arc;

use lifeworks::{Document, Format};
use serde::{Deserialize, Serialize};

use crate::command::Reply;
use crate::editor::Editor;
use crate::opening::Opening;
use crate::tab::{Source, Tab};
use crate::timeline::Moment;
use crate::wire::{Outcome, Refusal, refuse, text_of};
use crate::wiring::Wiring;

const VERSION: u32 = 1;

/// The content of an autosave file.
#[derive(Deserialize, Serialize)]
pub struct Stored {
    lifeworks_autosave: u32,
    title: String,
    rule_folders: Vec<String>,
    edits: Vec<String>,
    now: Option<String>,
    /// The description of the circuit that it is, if any.
    circuit: Option<String>,
}

impl Stored {
    /// Reads a file of this version or an earlier one.
    pub fn parse(bytes: &[u8]) -> Result<Self, Refusal> {
        #[derive(Deserialize)]
        struct Versioned {
            lifeworks_autosave: u32,
        }
        match serde_json::from_slice::<Versioned>(bytes)?.lifeworks_autosave {
            VERSION => Ok(serde_json::from_slice(bytes)?),
            other => refuse(format!("it is of version {other}, which needs a later Lifeworks")),
        }
    }

    /// What its tab was called.
    pub fn title(&self) -> &str {
        &self.title
    }
}

/// A tab that holds work, copied so that it can be written at leisure.
pub struct Keepsake {
    /// The tab.
    pub id: u64,
    /// Changes with each edit.
    pub edits: u64,
    /// Changes with each edit and each step.
    pub revision: u64,
    title: String,
    rule_folders: Vec<PathBuf>,
    circuit: Option<String>,
    moment: Moment,
}

impl Keepsake {
    fn of(tab: &Tab) -> Option<Self> {
        let has_run = tab.timeline.now().generation != *tab.timeline.span().0 && !tab.is_blank();
        let holds_work =
            tab.edits > 0 || tab.source == Source::Fleeting || tab.source == Source::Lasting && has_run;
        holds_work.then(|| Self {
            id: tab.id,
            edits: tab.edits,
            revision: tab.revision,
            title: tab.title.clone(),
            rule_folders: tab.rule_folders.clone(),
            circuit: tab.wiring.as_ref().map(|wiring| wiring.source.clone()),
            moment: tab.timeline.moment(),
        })
    }

    /// The content of its file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Refusal> {
        let text = |document: &Document| text_of(document, Format::Macrocell);
        let Moment { edits, pattern, generation, .. } = &self.moment;
        let last = edits.partition_point(|edit| edit.generation() <= generation) - 1;
        let now = Document::clone(&edits[last]).with_state(pattern.clone(), generation.clone());
        Ok(serde_json::to_vec(&Stored {
            lifeworks_autosave: VERSION,
            title: self.title.clone(),
            rule_folders: self
                .rule_folders
                .iter()
                .map(|folder| folder.to_string_lossy().into_owned())
                .collect(),
            circuit: self.circuit.clone(),
            edits: (0..=last)
                .filter(|&at| at == 0 || at == last)
                .map(|at| text(&edits[at]))
                .collect::<Outcome<_>>()?,
            now: (generation != edits[last].generation()).then(|| text(&now)).transpose()?,
        })?)
    }
}

impl Editor {
    /// The tabs that would be missed.
    pub fn keepsakes(&self) -> Vec<Keepsake> {
        let mut tabs = self.tabs();
        // A long step may have ended while no window was looking.
        tabs.open.iter_mut().for_each(Tab::take_in);
        tabs.open.iter().filter_map(Keepsake::of).collect()
    }

    /// Opens an autosaved tab, in place of the tab that it was opened `from` if that is blank.
    pub fn restore(&self, stored: Stored, from: u64) -> Result<Reply, Refusal> {
        let rule_folders: Vec<PathBuf> = stored.rule_folders.iter().map(PathBuf::from).collect();
        let reader = self.reader(&rule_folders);
        let read =
            |text: &String| -> Outcome<_> { Ok(Arc::new(reader.read(text.as_bytes())?.into_document())) };
        let edits = stored.edits.iter().map(read).collect::<Outcome<Vec<_>>>()?;
        let now = stored.now.as_ref().map(read).transpose()?.or_else(|| edits.last().cloned());
        let is_in_order = edits.iter().chain(&now).is_sorted_by_key(|document| document.generation());
        let (Some(start), Some(now), true) = (edits.first(), now, is_in_order) else {
            return refuse("it is damaged");
        };
        let opening = Opening { title: stored.title, ..Opening::new(Document::clone(start), "") };
        let mut tab = self.tab_for(opening.fleeting().with_rule_folders(rule_folders))?;
        tab.wiring = stored
            .circuit
            .and_then(|source| Wiring::compile(&source).ok())
            .filter(|wiring| wiring.suits(start));
        let (pattern, generation) = (now.pattern().clone(), now.generation().clone());
        tab.timeline.return_to(Moment { edits, pattern, furthest: generation.clone(), generation })?;
        tab.edits = 1;
        self.change(|tabs| Ok(Reply { tab: Some(tabs.add(tab, Some(from)).id), notes: Vec::new() }))
    }
}
