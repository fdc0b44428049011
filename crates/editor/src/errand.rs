//! Sending a slow request to another editor.
//!
//! A browser's workers share no memory, and can be stopped only by ending them. So a question or a file that may take
//! long is made by a second editor, from a copy of what it is about, while the first goes on with the run.

use std::collections::BTreeMap;

use lifeworks::{Document, Format, Reader};
use lifeworks_layer::Selection;
use lifeworks_pattern::areas;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::editor::Editor;
use crate::stored::Stored;
use crate::wire::{Coordinates, Refusal, corners, text_of};

/// What a request needs of its editor.
#[derive(Clone, Copy)]
pub enum Needs {
    /// The editor itself: the request is quick, or changes it.
    Editor,
    /// A copy of this tab, and the rule files.
    Tab(u64),
    /// Only the rule files.
    Rules,
}

#[derive(Deserialize, Serialize)]
struct Errand {
    rule_files: BTreeMap<String, String>,
    tab: Option<TabCopy>,
}

#[derive(Deserialize, Serialize)]
struct TabCopy {
    id: u64,
    stored: Stored,
    /// The corners of the selection, and a macrocell file of its shape if that is no rectangle.
    area: Option<Value>,
    mask: Option<String>,
}

impl Editor {
    /// What another editor must [load](Self::load_errand) to serve a request, unless only this one can.
    pub fn errand(&self, needs: Needs) -> Result<Option<Vec<u8>>, Refusal> {
        let tab = match needs {
            Needs::Editor => return Ok(None),
            Needs::Rules => None,
            Needs::Tab(id) => Some(self.read(id, |tab| -> Result<_, Refusal> {
                let selection = tab.layer.selection();
                let mask = selection.and_then(|selection| selection.mask.clone());
                let mask = mask.map(|mask| Document::new(mask, Default::default()));
                Ok(TabCopy {
                    id,
                    stored: Stored::glimpse_of(tab)?,
                    area: selection.map(|selection| corners(&selection.area)),
                    mask: mask.map(|mask| text_of(&mask, Format::Macrocell)).transpose()?,
                })
            })??),
        };
        Ok(Some(serde_json::to_vec(&Errand { rule_files: self.rule_files.texts(), tab })?))
    }

    /// Takes in what [`Self::errand`] gave.
    pub fn load_errand(&self, bytes: &[u8]) -> Result<(), Refusal> {
        let Errand { rule_files, tab } = serde_json::from_slice(bytes)?;
        self.rule_files.replace(rule_files);
        let Some(TabCopy { id, stored, area, mask }) = tab else { return Ok(()) };
        let mut tab = stored.into_tab(&self.reader_with(&Default::default())?, &self.settings.workspace)?;
        if let Some(area) = area {
            let [first, last]: [Coordinates; 2] = serde_json::from_value(area)?;
            let mask = mask.map(|text| Reader::new().read(text.as_bytes())).transpose()?;
            tab.layer.select(Some(Selection {
                area: areas::spanning(&first.0, &last.0),
                mask: mask.map(|reading| reading.into_document().pattern().clone()),
            }));
        }
        self.put_back(tab, id);
        Ok(())
    }
}
