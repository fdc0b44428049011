//! A tab while a script works on it. The script has a copy, and the tab shows what it sends back.
//!
//! All of it is one transaction, which each showing begins afresh, so the timeline gains only the last. The caller
//! must keep other commands away meanwhile.

use std::path::PathBuf;

use lifeworks::{Bounds, Document};
use lifeworks_layer::Selection;

use crate::editor::Editor;
use crate::opening::{Opening, UNTITLED};
use crate::tab::Tab;
use crate::wire::{Outcome, Refusal};

/// A tab as a script sees it.
#[derive(Clone)]
pub struct ScriptedTab {
    /// Its title.
    pub title: String,
    /// The present.
    pub document: Document,
    /// What a reset goes back to, if it has run.
    pub start: Option<Document>,
    /// The rectangle that is selected.
    pub selection: Option<Bounds>,
    /// Where its rule's file may be.
    pub rule_folders: Vec<PathBuf>,
}

fn is_same(a: &Document, b: &Document) -> bool {
    a.generation() == b.generation() && a.rule() == b.rule() && a.pattern() == b.pattern()
}

impl Tab {
    /// Tells whether the cells, the rule or the generation differ from those before the script.
    fn take_on(&mut self, scripted: &ScriptedTab) -> Outcome<bool> {
        let layer = &mut self.layer;
        let revision = layer.revision();
        if let Some(start) = scripted.start.as_ref().filter(|start| !is_same(start, layer.start())) {
            layer.edit(start.clone(), None)?;
        }
        if !is_same(&scripted.document, &layer.document()) {
            layer.edit(scripted.document.clone(), None)?;
        }
        // A lasso's shape stays, unless the script has selected something else.
        if layer.selection().map(|selection| &selection.area) != scripted.selection.as_ref() {
            layer.select(scripted.selection.clone().map(Selection::from));
        }
        Ok(layer.revision() != revision)
    }

    fn show_scripted(&mut self, scripted: &ScriptedTab) -> Outcome<bool> {
        self.layer.roll_back();
        self.layer.begin();
        self.take_on(scripted)
    }
}

impl Editor {
    /// Stops a tab, and gives what a script is to start from. One of the two ways to end must follow.
    pub fn begin_script(&self, tab: u64) -> Result<ScriptedTab, Refusal> {
        self.change(tab, |tab| {
            tab.floating = None;
            tab.end_stroke();
            let layer = &mut tab.layer;
            layer.freeze();
            layer.begin();
            Ok(ScriptedTab {
                title: tab.title.clone(),
                document: layer.document(),
                start: Some(layer.start().clone()).filter(|start| start.generation() < layer.generation()),
                selection: layer.selection().map(|selection| selection.area.clone()),
                rule_folders: tab.rule_folders.clone(),
            })
        })
    }

    /// Shows how far a script has got.
    pub fn show_script(&self, tab: u64, scripted: &ScriptedTab) -> Result<(), Refusal> {
        self.change(tab, |tab| tab.show_scripted(scripted).map(drop))
    }

    /// Keeps what a script has made, as one step of undo.
    pub fn finish_script(&self, tab: u64, scripted: ScriptedTab) -> Result<(), Refusal> {
        self.change(tab, |tab| {
            if tab.show_scripted(&scripted)? {
                // Undo brings no title back, so only a tab without one takes the script's.
                if tab.title.starts_with(UNTITLED) && !scripted.title.eq_ignore_ascii_case(UNTITLED) {
                    tab.title = scripted.title;
                }
                tab.rule_folders.retain(|folder| !scripted.rule_folders.contains(folder));
                tab.rule_folders.extend(scripted.rule_folders);
                (tab.edits, tab.runs_unasked) = (tab.edits + 1, false);
                // The script may have rewritten the file of the rule that the engine was made for.
                tab.layer.put_away();
            }
            tab.layer.commit();
            Ok(())
        })
    }

    /// Leaves the tab as it was before the script.
    pub fn abandon_script(&self, tab: u64) {
        _ = self.change(tab, |tab| {
            tab.layer.roll_back();
            Ok(())
        });
    }

    /// Gives a layer that a script has added a tab of its own, and tells which.
    pub fn open_scripted(&self, scripted: ScriptedTab) -> Result<Option<u64>, Refusal> {
        let first = scripted.start.as_ref().unwrap_or(&scripted.document).clone();
        let opening = Opening::new(first, &scripted.title).with_rule_folders(scripted.rule_folders.clone());
        let mut tab = self.tab_for(opening.fleeting())?;
        tab.take_on(&scripted)?;
        Ok(self.add(tab, None).tab)
    }
}
