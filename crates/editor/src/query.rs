//! Questions about a pattern. They are answered from a copy, so the run is not disturbed.

use lifeworks::explore::Explorer;
use lifeworks::internal::names::with_names;
use lifeworks::internal::{Detail, IdentityReport};
use lifeworks::{Control, Identifier};
use lifeworks_format::numbers::brief;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::command::Subject;
use crate::editor::Editor;
use crate::errand::Needs;
use crate::finding::{CompletionSearch, ParentSearch};
use crate::gliders::ships_in;
use crate::homework::Homework;
use crate::library::{self, LevelName};
use crate::neighbours::{state_at, why};
use crate::objects::object_at;
use crate::wire::{Coordinates, Refusal, ThemeName, corners};
use crate::wiring::example_circuits;

/// A question, and the tab that it was asked in.
#[derive(Deserialize)]
pub struct Query {
    tab: u64,
    #[serde(flatten)]
    question: Question,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Question {
    Cell { at: Coordinates },
    Object { at: Coordinates },
    Identify(Subject),
    Ships(Subject),
    Conduit(Subject),
    Parent(ParentSearch),
    Completion(CompletionSearch),
    EmptyCells,
    Comments,
    Rule { rule: String, theme: ThemeName },
    Rules,
    Explore { rule: String },
    Circuits,
    Catalog { words: String },
    Quiz { level: LevelName, seed: u32, number: u8 },
    Homework(Homework),
}

impl Query {
    /// A question is taken to be slow, unless it is known not to be.
    pub fn needs(&self) -> Needs {
        use Question::*;
        match self.question {
            Cell { .. } | Object { .. } | Comments | Rule { .. } | Rules | Circuits | Catalog { .. } => {
                Needs::Editor
            }
            EmptyCells => Needs::Editor,
            Quiz { .. } | Homework(_) => Needs::Rules,
            _ => Needs::Tab(self.tab),
        }
    }
}

impl Editor {
    /// Answers a question, unless `control` is cancelled first.
    pub fn answer(&self, Query { tab, question }: Query, control: &Control) -> Result<Value, Refusal> {
        Ok(match question {
            Question::Cell { at } => {
                let document = self.document(tab, Subject::default())?;
                let reason = why(document.rule(), document.pattern(), &at.0, document.generation().bit(0));
                json!({"state": state_at(document.pattern(), &at.0), "why": reason})
            }
            Question::Object { at } => {
                let object =
                    object_at(&self.document(tab, Subject::default())?, &at.0, &self.settings.names, control);
                object.map_or(Value::Null, |object| {
                    json!({"name": object.name, "facts": object.facts, "area": corners(&object.bounds)})
                })
            }
            Question::Identify(subject) => {
                let identifier =
                    with_names(Identifier::new().resources(self.resources()), self.settings.names.clone());
                let document = self.document(tab, subject)?;
                let identity = identifier.identify_with(&document, control)?;
                let mut answer =
                    json!(IdentityReport::new(&identity, document.rule()).description(Detail::Brief));
                answer["generation"] = brief(document.generation()).into();
                answer
            }
            Question::Ships(subject) => ships_in(&self.document(tab, subject)?, control)?,
            Question::Conduit(subject) => self.measure_conduit(tab, subject, control)?,
            Question::Parent(search) => self.find_parent(tab, &search, control)?,
            Question::Completion(search) => self.complete(tab, &search, control)?,
            Question::EmptyCells => self.empty_cells(tab)?,
            Question::Comments => {
                let document = self.document(tab, Subject::default())?;
                json!({"name": document.name(), "author": document.author(), "comments": document.comments().collect::<Vec<_>>()})
            }
            Question::Rule { rule, theme } => library::rule(&self.parse_rule(&rule, tab)?, theme.into()),
            Question::Circuits => example_circuits(),
            Question::Explore { rule } => {
                let explorer = Explorer::new().resources(self.resources());
                library::lab_report(&explorer.explore_with(&self.parse_rule(&rule, tab)?, control)?)?
            }
            Question::Rules => self.rule_choices(tab)?,
            Question::Catalog { words } => library::entries(&words),
            Question::Quiz { level, seed, number } => library::question(level, seed, number)?,
            Question::Homework(homework) => homework.check()?,
        })
    }
}
