//! What `run` prints, as text or as JSON.

use std::io::{self, Write};

use lifeworks::internal::numbers::bounds_json;
use lifeworks::{Bounds, Engine, Universe};
use serde_json::{Map, Value, json};

use crate::drawing::{drawing, fits};
use crate::layout::{Facts, rule_with_name};
use crate::numbers::grouped;

pub struct Reporter {
    json: bool,
    out: Box<dyn Write>,
    has_reported: bool,
}

fn state_json(universe: &Universe) -> Map<String, Value> {
    let bounds = universe.bounds().map(bounds_json);
    let fields = [
        ("generation", json!(universe.generation().to_string())),
        ("population", json!(universe.population().to_string())),
        ("bounds", json!(bounds)),
    ];
    fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

fn bounds_text(bounds: Option<&Bounds>) -> String {
    bounds.map_or_else(
        || "none".to_owned(),
        |bounds| {
            format!(
                "{} × {}, top left ({}, {})",
                grouped(bounds.width()),
                grouped(bounds.height()),
                bounds.left(),
                bounds.top()
            )
        },
    )
}

impl Reporter {
    /// While the pattern itself goes to standard output, reports go to standard error.
    pub fn new(json: bool, pattern_on_stdout: bool) -> Self {
        let out: Box<dyn Write> =
            if pattern_on_stdout { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
        Self { json, out, has_reported: false }
    }

    /// The JSON is written as it comes, so that memory does not grow with the number of reports.
    pub fn on_the_way(&mut self, universe: &Universe) -> io::Result<()> {
        let first = !std::mem::replace(&mut self.has_reported, true);
        if self.json {
            return write!(
                self.out,
                "{}{}",
                if first { "{\"reports\":[" } else { "," },
                Value::Object(state_json(universe))
            );
        }
        if first {
            writeln!(self.out, "{:>12}  {:>12}  Bounds", "Generation", "Population")?;
        }
        let [generation, population] = [universe.generation(), universe.population()].map(grouped);
        writeln!(self.out, "{generation:>12}  {population:>12}  {}", bounds_text(universe.bounds()))
    }

    pub fn at_the_end(&mut self, universe: &Universe) -> io::Result<()> {
        let rule = universe.rule();
        if self.json {
            let mut object = Map::from_iter([("rule".to_owned(), json!(rule.to_string()))]);
            object.extend(state_json(universe));
            object.insert("engine".to_owned(), json!(universe.engine().to_string()));
            let text = Value::Object(object).to_string();
            return if self.has_reported {
                writeln!(self.out, "],{}", &text[1..])
            } else {
                writeln!(self.out, "{text}")
            };
        }
        if self.has_reported {
            writeln!(self.out)?;
        }
        let mut facts = Facts::default();
        facts.add("Rule", rule_with_name(rule));
        facts.add("Generation", grouped(universe.generation()));
        facts.add("Population", grouped(universe.population()));
        facts.add("Bounds", bounds_text(universe.bounds()));
        if universe.engine() != Engine::Auto {
            facts.add("Engine", universe.engine());
        }
        writeln!(self.out, "{facts}")?;
        // A large pattern is not worth fetching from its engine.
        let drawn = universe
            .bounds()
            .filter(|bounds| fits(bounds, rule))
            .and_then(|_| drawing(&universe.pattern(), rule));
        drawn.map_or(Ok(()), |drawing| writeln!(self.out, "\n{drawing}"))
    }
}
