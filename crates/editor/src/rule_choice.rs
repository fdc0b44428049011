//! Choosing a tab's rule, by its spelling or by its table.

use lifeworks_rule::Parts;
use serde_json::{Value, json};

use crate::command::Reply;
use crate::editor::Editor;
use crate::library;
use crate::rule_files::carried_by;
use crate::rule_form::NEIGHBOURHOODS;
use crate::rule_table::RuleTable;
use crate::wire::Outcome;

impl Editor {
    /// Before a tab leaves its rule, which undo may bring back.
    fn note_rules_of(&self, tab: u64) -> Outcome {
        let moment = self.read(tab, |tab| tab.layer.moment())?;
        moment.edits().for_each(|document| self.rule_files.note_use(document));
        Ok(())
    }

    pub(crate) fn set_rule(&self, tab: u64, text: &str) -> Outcome<Reply> {
        let rule = self.parse_rule(text, tab)?;
        self.note_rules_of(tab)?;
        self.change(tab, |tab| tab.set_rule(rule, |document| self.rule_files.attached_to(document)))
    }

    /// The tab keeps its grid.
    pub(crate) fn set_rule_table(&self, tab: u64, pasted: &str) -> Outcome<Reply> {
        let table = RuleTable::find(pasted)?;
        self.note_rules_of(tab)?;
        let name = self.rule_files.take_in_table(&table)?;
        let grid = self.read(tab, |tab| Parts::of(tab.layer.rule()).grid)?;
        let mut reply = self.set_rule(tab, &format!("{name}{grid}"))?;
        if name != table.name {
            reply
                .notes
                .push(format!("This table is called {name}, since {} would mean another rule", table.name));
        }
        Ok(reply)
    }

    /// All that the picker offers, and the table that the tab's pattern carries.
    pub(crate) fn rule_choices(&self, tab: u64) -> Outcome<Value> {
        let document = self.read(tab, |tab| tab.layer.document())?;
        Ok(json!({
            "rules": library::rules(&self.rule_files.names()),
            "neighbourhoods": *NEIGHBOURHOODS,
            "table": carried_by(&document).map(|(_, text)| text),
        }))
    }
}
