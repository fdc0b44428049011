//! Rule files that a window has handed in. They are in no folder, so each pattern that uses one carries it.

use std::collections::BTreeMap;
use std::sync::Mutex;

use lifeworks::internal::files::with_rule_text;
use lifeworks::{Document, Reader};
use lifeworks_format::about;
use lifeworks_format::read::plain_text;
use lifeworks_rule::rule_file_name;

use crate::slot::locked;
use crate::wire::Outcome;

/// The text of each, by the name of its rule.
#[derive(Default)]
pub(crate) struct RuleFiles(Mutex<BTreeMap<String, String>>);

impl RuleFiles {
    /// If the bytes are a rule file, keeps it and gives its rule's name.
    pub(crate) fn take_in(&self, mut bytes: &[u8], reader: &Reader) -> Outcome<Option<String>> {
        let Ok(text) = plain_text(&mut bytes) else { return Ok(None) };
        let Some(name) = rule_file_name(&text).filter(|_| text.trim_start().starts_with("@RULE")) else {
            return Ok(None);
        };
        with_rule_text(self.lent_to(reader.clone()), name, &text).parse_rule(name)?;
        locked(&self.0).insert(name.to_owned(), text.clone());
        Ok(Some(name.to_owned()))
    }

    pub(crate) fn texts(&self) -> BTreeMap<String, String> {
        locked(&self.0).clone()
    }

    pub(crate) fn replace(&self, texts: BTreeMap<String, String>) {
        *locked(&self.0) = texts;
    }

    pub(crate) fn lent_to(&self, reader: Reader) -> Reader {
        locked(&self.0).iter().fold(reader, |reader, (name, text)| with_rule_text(reader, name, text))
    }

    /// The document with the file of its rule, if that is one of these.
    pub(crate) fn attached_to(&self, document: Document) -> Document {
        let text = document.rule().name().and_then(|name| locked(&self.0).get(name).cloned());
        text.into_iter().fold(document, about::with_rule_file)
    }
}
