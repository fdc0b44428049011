//! A tab as it is autosaved.
//!
//! It is a JSON object: `lifeworks_autosave` is the version; `edits` are macrocell files of the start and of the
//! pattern after each edit; `now` is another of what was shown, unless that is the last of those; and `furthest` is
//! the last generation that had run, in decimal. A tab that holds no work is kept only by a browser, and has `untouched`.
//!
//! Version 1 has no `furthest`, and of the edits only the start and the last one before `now`.

use std::path::PathBuf;
use std::sync::Arc;

use lifeworks::{BigUint, Document, Format, Reader};
use lifeworks_format::count;
use lifeworks_layer::{Layer, LayerError, Moment, Workspace};
use serde::{Deserialize, Serialize};

use crate::command::{Subject, Texts};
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
    /// Where its pattern came from, if nobody would miss it.
    #[serde(skip_serializing_if = "Option::is_none")]
    untouched: Option<Source>,
}

impl Stored {
    /// Only the start and what is shown, which is all that a question can be about.
    pub(crate) fn glimpse_of(tab: &Tab) -> Outcome<Self> {
        let text = |start| text_of(&tab.document(Subject { selection: false, start })?, Format::Macrocell);
        let has_run = tab.layer.generation() != tab.layer.start().generation();
        Ok(Self {
            lifeworks_autosave: VERSION,
            title: tab.title.clone(),
            rule_folders: Vec::new(),
            edits: has_run.then_some(true).into_iter().chain([false]).map(text).collect::<Outcome<_>>()?,
            now: None,
            furthest: None,
            circuit: None,
            untouched: None,
        })
    }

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
        let mut tab = Tab::new(self.title, layer, self.untouched.unwrap_or(Source::Fleeting), rule_folders);
        tab.wiring = wiring.filter(|wiring| wiring.suits(tab.layer.start()));
        tab.edits = self.untouched.is_none().into();
        Ok(tab)
    }
}

/// A copy of a tab, which can be written at leisure.
#[derive(Clone)]
pub struct Autosave {
    /// Changes with each edit.
    pub(crate) edits: u64,
    /// Changes with each edit and each step.
    pub(crate) revision: u64,
    pub(crate) is_playing: bool,
    untouched: Option<Source>,
    title: String,
    texts: Texts,
    rule_folders: Vec<PathBuf>,
    circuit: Option<String>,
    moment: Moment,
}

impl Autosave {
    /// `None` for a blank tab.
    pub(crate) fn of(tab: &Tab) -> Option<Self> {
        let has_run = tab.layer.generation() != tab.layer.span().0 && !tab.is_blank();
        let holds_work =
            tab.is_edited() || tab.source == Source::Fleeting || tab.source == Source::Lasting && has_run;
        (holds_work || !tab.is_blank()).then(|| Self {
            edits: tab.edits + tab.rewordings,
            revision: tab.revision(),
            is_playing: tab.layer.is_playing(),
            untouched: (!holds_work).then_some(tab.source),
            title: tab.title.clone(),
            texts: tab.texts.clone(),
            rule_folders: tab.rule_folders.clone(),
            circuit: tab.wiring.as_ref().map(|wiring| wiring.source.clone()),
            moment: tab.layer.moment(),
        })
    }

    pub(crate) fn holds_work(&self) -> bool {
        self.untouched.is_none()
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
            untouched: self.untouched,
            edits: self.moment.edits().map(text).collect::<Outcome<_>>()?,
            now: (!is_last_edit).then(|| text(&now)).transpose()?,
            furthest: Some(self.moment.furthest().to_string()),
        })?)
    }
}
