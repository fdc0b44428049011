//! The editor: its settings, the ways to reach a tab, and the ways to open one.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use lifeworks::{Document, Reader, Resources, Rule};
use lifeworks_analysis::Names;
use lifeworks_format::read;
use lifeworks_layer::{Layer, Threads, Workspace};

use crate::command::{Reply, Subject};
use crate::opening::{Choices, Opening, PASTED, UNTITLED, no_path, read_with};
use crate::rule_files::{RuleFiles, with_table_of};
use crate::slot::{Revisions, Slot, locked};
use crate::stored::{Autosave, Stored};
use crate::tab::Tab;
use crate::tabs::Tabs;
use crate::wire::{Outcome, Refusal};

/// What holds for all patterns.
#[derive(Clone)]
pub struct Settings {
    /// Knows the folders of rules.
    pub reader: Reader,
    /// The engines' settings, and the memory that all tabs share.
    pub workspace: Arc<Workspace>,
    /// For steps. Where none can be started, [`Editor::look`] and [`Editor::poll`] do the work.
    pub threads: Threads,
    /// Tabs and revisions are numbered on from here, so that a window which outlives an editor can tell them from
    /// those of the next.
    pub epoch: u64,
    /// For patterns, besides the built-in ones.
    pub names: Names,
}

impl Settings {
    /// With the system's threads, if it has any.
    pub fn new(reader: Reader, resources: Resources) -> Self {
        Self {
            reader,
            workspace: Arc::new(Workspace::new(resources)),
            threads: Threads::default(),
            epoch: 0,
            names: Names::default(),
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::new(Reader::default(), Resources::new())
    }
}

/// The patterns that are open, with all that was done to them.
pub struct Editor {
    pub(crate) settings: Settings,
    pub(crate) rule_files: RuleFiles,
    revisions: Arc<Revisions>,
    tabs: Mutex<Tabs>,
}

impl Editor {
    /// An editor with one blank tab. It calls `wake`, from any thread, when a waiting look should be tried again.
    pub fn new(settings: Settings, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let editor = Self {
            rule_files: RuleFiles::default(),
            revisions: Arc::new(Revisions::new(settings.epoch, wake)),
            tabs: Mutex::new(Tabs::after(settings.epoch)),
            settings,
        };
        editor.tabs().add(editor.slot_for(editor.blank()), None);
        editor
    }

    /// Rises with each change. A frame says which it shows.
    pub fn revision(&self) -> u64 {
        self.revisions.latest()
    }

    /// Works for about `budget` on each step that no thread does, and tells whether there is more to do.
    pub fn poll(&self, budget: Duration) -> bool {
        let open = self.tabs().open();
        open.iter().for_each(|(_, slot)| slot.work_unless_driven(budget));
        self.keep_to_budget();
        open.iter().any(|(_, slot)| slot.needs_polling())
    }

    /// Has the tabs that are idle give way to one that has claimed its share of the memory.
    pub(crate) fn keep_to_budget(&self) {
        if self.settings.workspace.is_overdrawn() {
            let all = self.tabs().all();
            all.iter().for_each(|slot| slot.trim());
        }
    }

    pub(crate) fn resources(&self) -> Resources {
        self.settings.workspace.resources()
    }

    /// Let go of it before using a slot that it gave.
    pub(crate) fn tabs(&self) -> MutexGuard<'_, Tabs> {
        locked(&self.tabs)
    }

    pub(crate) fn read<T>(&self, tab: u64, read: impl FnOnce(&Tab) -> T) -> Outcome<T> {
        let slot = self.tabs().get(tab)?;
        slot.with(|tab| Ok(read(tab)))
    }

    /// Changes a tab, and tells the windows.
    pub(crate) fn change<T>(&self, tab: u64, change: impl FnOnce(&mut Tab) -> Outcome<T>) -> Outcome<T> {
        let slot = self.tabs().get(tab)?;
        let outcome = slot.with(change);
        self.revisions.announce();
        self.keep_to_budget();
        outcome
    }

    pub(crate) fn document(&self, tab: u64, subject: Subject) -> Outcome<Document> {
        self.read(tab, |tab| tab.document(subject))?
    }

    /// The tabs that would be missed, with their ids. It waits for none of them.
    pub fn autosaves(&self) -> Vec<(u64, Autosave)> {
        self.autosaves_of_all().into_iter().filter(|(_, autosave)| autosave.holds_work()).collect()
    }

    /// The same for all that are not blank.
    pub(crate) fn autosaves_of_all(&self) -> Vec<(u64, Autosave)> {
        let open = self.tabs().open();
        open.iter().filter_map(|(id, slot)| Some((*id, slot.summary().autosave.clone()?))).collect()
    }

    fn reader(&self, folders: &[PathBuf]) -> Reader {
        folders.iter().fold(self.rule_files.lent_to(self.settings.reader.clone()), Reader::rule_folder)
    }

    /// The reader for what a window opens.
    pub fn reader_with(&self, Choices { pick, live, rule }: &Choices) -> Result<Reader, Refusal> {
        let reader = pick.iter().copied().fold(self.reader(&[]), Reader::pick);
        let reader = live.as_deref().into_iter().fold(reader, Reader::live_symbol);
        Ok(rule.as_deref().map(no_path).transpose()?.into_iter().fold(reader, Reader::rule))
    }

    /// For bytes that were refused as a pattern: takes them as a rule file, if that is what they are.
    pub(crate) fn open_rule_file(&self, bytes: &[u8], refusal: Refusal) -> Outcome<Reply> {
        let name = self.rule_files.take_in(bytes, &self.settings.reader)?.ok_or(refusal)?;
        Ok(Reply::saying([format!("The rule {name} can now be used")]))
    }

    pub(crate) fn parse_rule(&self, text: &str, tab: u64) -> Outcome<Rule> {
        let text = no_path(text)?;
        let (folders, own) = self.read(tab, |tab| (tab.rule_folders.clone(), tab.layer.document()))?;
        if text.trim() == own.rule().to_string() {
            return Ok(own.rule().clone());
        }
        Ok(with_table_of(&own, self.reader(&folders)).parse_rule(text)?)
    }

    /// Reads a file's content, a name in the catalogue or a soup.
    pub(crate) fn read_text(&self, bytes: &[u8]) -> Outcome<Opening> {
        read_with(&self.reader(&[]), bytes, None)
    }

    pub(crate) fn tab_for(&self, opening: Opening) -> Outcome<Tab> {
        let layer = Layer::new(self.rule_files.attached_to(opening.document), &self.settings.workspace)?;
        Ok(Tab::new(opening.title, layer, opening.source, opening.rule_folders))
    }

    pub(crate) fn blank(&self) -> Tab {
        self.tab_for(Opening::new(Document::default(), UNTITLED)).expect("any engine runs Life")
    }

    fn slot_for(&self, tab: Tab) -> Arc<Slot> {
        Slot::new(tab, self.settings.threads.clone(), self.revisions.clone())
    }

    /// Turns to a tab after a change to the list. The one that has left it is freed here, outside the lock.
    fn turn_to(&self, (id, _gone): (u64, Option<Arc<Slot>>)) -> Reply {
        self.revisions.announce();
        Reply::turning_to(id)
    }

    pub(crate) fn add(&self, mut tab: Tab, from: Option<u64>) -> Reply {
        if [UNTITLED, PASTED].contains(&tab.title.as_str()) {
            tab.title = self.tabs().numbered(&tab.title, from);
        }
        let slot = self.slot_for(tab);
        let added = self.tabs().add(slot, from);
        self.turn_to(added)
    }

    pub(crate) fn close(&self, tab: u64) -> Outcome<Reply> {
        self.change(tab, |tab| {
            tab.layer.put_away();
            Ok(())
        })?;
        let closed = self.tabs().close(tab, || self.slot_for(self.blank()))?;
        Ok(self.turn_to(closed))
    }

    pub(crate) fn reopen(&self, from: u64) -> Outcome<Reply> {
        let reopened = self.tabs().reopen(from)?;
        Ok(self.turn_to(reopened))
    }

    /// Opens a pattern in a tab, which takes the place of the tab that it was opened `from` if that is blank.
    pub fn open(&self, mut opening: Opening, from: Option<u64>) -> Result<Reply, Refusal> {
        let notes = std::mem::take(&mut opening.notes);
        let from = from.or_else(|| self.tabs().only());
        Ok(Reply { notes, ..self.add(self.tab_for(opening)?, from) })
    }

    /// Opens the content of a file that a window was given.
    pub fn open_file(
        &self,
        bytes: &[u8],
        name: &str,
        choices: &Choices,
        from: u64,
    ) -> Result<Reply, Refusal> {
        let reading = self.reader_with(choices)?.read(bytes).map_err(|error| read::named(error, name));
        match Opening::of(reading, name) {
            Ok(opening) => self.open(opening, Some(from)),
            Err(refusal) => self.open_rule_file(bytes, refusal),
        }
    }

    /// Opens an autosaved tab, in place of the tab that it was opened `from` if that is blank.
    pub fn restore(&self, stored: Stored, from: u64) -> Result<Reply, Refusal> {
        Ok(self.add(stored.into_tab(&self.settings.reader, &self.settings.workspace)?, Some(from)))
    }

    /// Carries on with an autosaved tab of an editor that this one takes the place of, under its old id.
    pub fn resume(&self, stored: Stored, id: u64) -> Result<(), Refusal> {
        self.put_back(stored.into_tab(&self.settings.reader, &self.settings.workspace)?, id);
        Ok(())
    }

    pub(crate) fn put_back(&self, tab: Tab, id: u64) {
        let slot = self.slot_for(tab);
        self.tabs().put_back(slot, id);
        self.revisions.announce();
    }
}
