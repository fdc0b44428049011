//! A tab as it is autosaved.
//!
//! It is a JSON object: `lifeworks_autosave` is the version; `edits` are macrocell files of the start and of the
//! pattern after each edit; `now` is another of what was shown, unless that is the last of those; and `furthest` is
//! the last generation that had run, in decimal.
//!
//! Version 1 has no `furthest`, and of the edits only the start and the last one before `now`.

use std::path::PathBuf;
use std::sync::Arc;

use lifeworks::{BigUint, Document, Format, Reader};
use lifeworks_format::count;
use lifeworks_layer::{Layer, LayerError, Moment, Workspace};
use serde::{Deserialize, Serialize};

use crate::command::Texts;
use crate::opening::Source;
use crate::tab::Tab;
use crate::wire::{Outcome, Refusal, refuse, text_of};
use crate::wiring::Wiring;

const VERSION: u32 = 2;

/// The content of an autosave file.
#[derive(Deserialize, Serialize)]
pub struct Stored {
    lifeworks_autosave: u32,
    title: String,
    rule_folders: Vec<String>,
    edits: Vec<String>,
    now: Option<String>,
    furthest: Option<String>,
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
            1..=VERSION => Ok(serde_json::from_slice(bytes)?),
            other => refuse(format!("it is of version {other}, which needs a later Lifeworks")),
        }
    }

    /// What its tab was called.
    pub fn title(&self) -> &str {
        &self.title
    }

    pub(crate) fn into_tab(self, reader: &Reader, workspace: &Arc<Workspace>) -> Outcome<Tab> {
        let rule_folders: Vec<PathBuf> = self.rule_folders.iter().map(PathBuf::from).collect();
        let reader = rule_folders.iter().fold(reader.clone(), Reader::rule_folder);
        let read = |text: &String| -> Outcome<_> { Ok(reader.read(text.as_bytes())?.into_document()) };
        let edits = self.edits.iter().map(read).collect::<Outcome<Vec<_>>>()?;
        let last = edits.last().ok_or(LayerError::Damaged)?;
        let now = self.now.as_ref().map_or_else(|| Ok(last.clone()), read)?;
        let furthest =
            self.furthest.map_or(Ok(BigUint::ZERO), |digits| count::generations(&digits).map_err(Refusal))?;
        let layer = Layer::restored(edits, &now, &furthest, workspace)?;
        let wiring = self.circuit.and_then(|source| Wiring::compile(&source).ok());
        let mut tab = Tab::new(self.title, layer, Source::Fleeting, rule_folders);
        tab.wiring = wiring.filter(|wiring| wiring.suits(tab.layer.start()));
        tab.edits = 1;
        Ok(tab)
    }
}

/// A copy of a tab that holds work, which can be written at leisure.
#[derive(Clone)]
pub struct Autosave {
    /// Changes with each edit.
    pub(crate) edits: u64,
    /// Changes with each edit and each step.
    pub(crate) revision: u64,
    title: String,
    texts: Texts,
    rule_folders: Vec<PathBuf>,
    circuit: Option<String>,
    moment: Moment,
}

impl Autosave {
    /// `None` for a tab that nobody would miss.
    pub(crate) fn of(tab: &Tab) -> Option<Self> {
        let has_run = tab.layer.generation() != tab.layer.span().0 && !tab.is_blank();
        let holds_work =
            tab.is_edited() || tab.source == Source::Fleeting || tab.source == Source::Lasting && has_run;
        holds_work.then(|| Self {
            edits: tab.edits + tab.rewordings,
            revision: tab.revision(),
            title: tab.title.clone(),
            texts: tab.texts.clone(),
            rule_folders: tab.rule_folders.clone(),
            circuit: tab.wiring.as_ref().map(|wiring| wiring.source.clone()),
            moment: tab.layer.moment(),
        })
    }

    /// The content of its file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Refusal> {
        let text = |document: &Document| text_of(&self.texts.written_on(document.clone()), Format::Macrocell);
        let now = self.moment.document();
        let is_last_edit =
            self.moment.edits().last().is_some_and(|last| last.generation() == now.generation());
        let folders = self.rule_folders.iter().map(|folder| folder.to_string_lossy().into_owned());
        Ok(serde_json::to_vec(&Stored {
            lifeworks_autosave: VERSION,
            title: self.title.clone(),
            rule_folders: folders.collect(),
            circuit: self.circuit.clone(),
            edits: self.moment.edits().map(text).collect::<Outcome<_>>()?,
            now: (!is_last_edit).then(|| text(&now)).transpose()?,
            furthest: Some(self.moment.furthest().to_string()),
        })?)
    }
}
