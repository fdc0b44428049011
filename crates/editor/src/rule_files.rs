//! Rule files that a window has handed in. They are in no folder, so each pattern that uses one carries it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use lifeworks::internal::files::with_rule_text;
use lifeworks::{Document, Reader};
use lifeworks_format::about;
use lifeworks_format::read::plain_text;
use lifeworks_rule::{on_plane, rule_file_has_transitions, rule_file_name};

use crate::rule_table::RuleTable;
use crate::slot::locked;
use crate::wire::Outcome;

#[derive(Default)]
pub(crate) struct RuleFiles {
    /// The text of each, by the name of its rule.
    kept: Mutex<BTreeMap<String, String>>,
    /// The names that have stood for a rule in a tab, each with its file if the pattern carried one.
    used: Mutex<BTreeSet<(String, Option<String>)>>,
}

/// The name and the text of the table that a pattern carries, even after its rule has been changed to another.
pub(crate) fn carried_by(document: &Document) -> Option<(&str, &str)> {
    let text = about::rule_file(document).filter(|text| rule_file_has_transitions(text))?;
    Some((rule_file_name(text)?, text))
}

/// A reader that also knows that table, which is in no folder.
pub(crate) fn with_table_of(document: &Document, reader: Reader) -> Reader {
    carried_by(document).into_iter().fold(reader, |reader, (name, text)| with_rule_text(reader, name, text))
}

impl RuleFiles {
    /// If the bytes are a rule file, keeps it and gives its rule's name.
    pub(crate) fn take_in(&self, mut bytes: &[u8], reader: &Reader) -> Outcome<Option<String>> {
        let Ok(text) = plain_text(&mut bytes) else { return Ok(None) };
        let Some(name) = rule_file_name(&text).filter(|_| text.trim_start().starts_with("@RULE")) else {
            return Ok(None);
        };
        with_rule_text(self.lent_to(reader.clone()), name, &text).parse_rule(name)?;
        locked(&self.kept).insert(name.to_owned(), text.clone());
        Ok(Some(name.to_owned()))
    }

    pub(crate) fn texts(&self) -> BTreeMap<String, String> {
        locked(&self.kept).clone()
    }

    pub(crate) fn replace(&self, texts: BTreeMap<String, String>) {
        *locked(&self.kept) = texts;
    }

    /// Remembers the table that a pattern carries, and its rule if that is known by a name alone.
    pub(crate) fn note_use(&self, document: &Document) {
        let (rule, carried) = (document.rule(), carried_by(document));
        let is_only_name =
            |name: &&str| on_plane(rule).to_string() == *name && carried.unzip().0 != Some(name);
        let mut used = locked(&self.used);
        used.extend(carried.map(|(name, text)| (name.to_owned(), Some(text.to_owned()))));
        used.extend(rule.name().filter(is_only_name).map(|name| (name.to_owned(), None)));
    }

    /// Keeps a table, and gives its name from now on. Engines, undo and other tabs know a rule by its name alone, so
    /// a table never takes one that stands for another.
    pub(crate) fn take_in_table(&self, table: &RuleTable) -> Outcome<String> {
        let is_taken = |name: &str| {
            let is_another = |text: Option<&String>| text.is_none_or(|text| !table.is_in(text));
            locked(&self.kept).get(name).is_some_and(|text| !table.is_in(text))
                || locked(&self.used).iter().any(|(used, text)| used == name && is_another(text.as_ref()))
        };
        let mut free_names = table.possible_names().filter(|name| !is_taken(name));
        loop {
            let name = free_names.next().expect("there is no end to the numbers");
            if table.rule(&name)?.is_some() {
                locked(&self.kept).insert(name.clone(), table.file(&name));
                return Ok(name);
            }
        }
    }

    pub(crate) fn names(&self) -> Vec<String> {
        locked(&self.kept).keys().cloned().collect()
    }

    pub(crate) fn lent_to(&self, reader: Reader) -> Reader {
        locked(&self.kept).iter().fold(reader, |reader, (name, text)| with_rule_text(reader, name, text))
    }

    /// The document with the file of its rule, if that is one of these.
    pub(crate) fn attached_to(&self, document: Document) -> Document {
        let text = document.rule().name().and_then(|name| locked(&self.kept).get(name).cloned());
        text.into_iter().fold(document, about::with_rule_file)
    }
}
