//! Questions about a pattern. They are answered from a copy, so the run is not disturbed.

use lifeworks::explore::Explorer;
use lifeworks::{Certainty, Control, Identifier, Identity, Kind, Object};
use lifeworks_analysis::{counted, grouped};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::editor::Editor;
use crate::library::{self, LevelName};
use crate::neighbours::{state_at, why};
use crate::objects::object_at;
use crate::wire::{Coordinates, Refusal, ThemeName, corners};
use crate::wiring::example_circuits;

/// Sorts of object in a list.
const MOST_LISTED: usize = 40;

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
    Identify { selection: bool },
    Comments,
    Rule { rule: String, theme: ThemeName },
    Rules,
    Explore { rule: String },
    Circuits,
    Catalog { words: String },
    Quiz { level: LevelName, seed: u32, number: u8 },
}

fn census(objects: &[(Object, u64)]) -> Vec<String> {
    let mut lines: Vec<String> =
        objects.iter().take(MOST_LISTED).map(|(object, count)| counted(count, object)).collect();
    lines.extend(
        (objects.len() > MOST_LISTED)
            .then(|| format!("and {}", counted(objects.len() - MOST_LISTED, "other sort"))),
    );
    lines
}

/// A sentence, and labelled lists of lines.
fn report(identity: &Identity) -> Value {
    let mut facts: Vec<(&str, Vec<String>)> = Vec::new();
    facts.extend(identity.speed.iter().map(|speed| ("Speed", vec![speed.working()])));
    facts.extend(
        identity.apgcode.iter().filter(|code| code.len() < 200).map(|code| ("apgcode", vec![code.clone()])),
    );
    if let Some(statistics) = &identity.statistics {
        let ((least, most), (width, height)) = (statistics.population, statistics.bounding_box);
        let range =
            if least == most { grouped(least) } else { format!("{} to {}", grouped(least), grouped(most)) };
        facts.push(("Population", vec![range]));
        facts.push(("Box", vec![format!("{} × {}", grouped(width), grouped(height))]));
        facts.push(("Symmetry", vec![statistics.symmetry.to_string()]));
    }
    if identity.kind == Kind::Settles {
        facts.extend(
            identity.final_population.iter().map(|cells| ("In the end", vec![counted(cells, "cell")])),
        );
        facts.push(("It leaves", census(&identity.objects)));
    } else if identity.objects.iter().map(|(_, count)| count).sum::<u64>() > 1 {
        facts.push(("Made of", census(&identity.objects)));
    }
    facts.push(("Each period", census(&identity.emits)));
    let certainty = match (identity.certainty, identity.kind) {
        (Certainty::Proved, _) => "proved".to_owned(),
        (_, Kind::Unknown) => "none: no method decides every pattern".to_owned(),
        _ => format!("observed for {}, and not proved", counted(identity.generations_watched, "generation")),
    };
    facts.push(("Certainty", vec![certainty]));
    facts.push(("Cut short", lifeworks::internal::shortfall(identity).into_iter().collect()));
    facts.retain(|(_, lines)| !lines.is_empty());
    json!({"sentence": identity.to_string(), "facts": facts})
}

impl Editor {
    /// Answers a question, unless `control` is cancelled first.
    pub fn answer(&self, Query { tab, question }: Query, control: &Control) -> Result<Value, Refusal> {
        Ok(match question {
            Question::Cell { at } => {
                let document = self.document(tab, false)?;
                let reason = why(document.rule(), document.pattern(), &at.0, document.generation().bit(0));
                json!({"state": state_at(document.pattern(), &at.0), "why": reason})
            }
            Question::Object { at } => json!(object_at(&self.document(tab, false)?, &at.0, control).map(
                |object| json!({"name": object.name, "facts": object.facts, "area": corners(&object.bounds)})
            )),
            Question::Identify { selection } => {
                let identifier = Identifier::new().resources(self.resources());
                report(&identifier.identify_with(&self.document(tab, selection)?, control)?)
            }
            Question::Comments => {
                let document = self.document(tab, false)?;
                json!({"name": document.name(), "author": document.author(), "comments": document.comments().collect::<Vec<_>>()})
            }
            Question::Rule { rule, theme } => library::rule(&self.parse_rule(&rule, tab)?, theme.into()),
            Question::Circuits => example_circuits(),
            Question::Explore { rule } => {
                let explorer = Explorer::new().resources(self.resources());
                library::lab_report(&explorer.explore_with(&self.parse_rule(&rule, tab)?, control)?)?
            }
            Question::Rules => library::rules(),
            Question::Catalog { words } => library::entries(&words),
            Question::Quiz { level, seed, number } => library::question(level, seed, number)?,
        })
    }
}
