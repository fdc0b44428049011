//! A rule, and the rule lab's report on it, as JSON.

use lifeworks::explore::{Exhibit, Report, Section, Trial};
use lifeworks::{Format, Rule};
use serde_json::{Value, json};

use crate::failure::Failure;

pub fn rule(rule: &Rule) -> Value {
    json!({
        "rule": rule.to_string(),
        "name": rule.name(),
        "family": rule.family(),
        "states": rule.states(),
        "description": rule.description(),
    })
}

fn exhibit(exhibit: &Exhibit) -> Result<Value, Failure> {
    let mut rle = Vec::new();
    lifeworks::write(&exhibit.document, &mut rle, Format::Rle)
        .map_err(|error| Failure::Limit(error.to_string()))?;
    Ok(json!({
        "apgcode": exhibit.apgcode,
        "name": exhibit.name,
        "kind": exhibit.kind.to_string(),
        "period": exhibit.period.to_string(),
        "dx": exhibit.displacement.0.to_string(),
        "dy": exhibit.displacement.1.to_string(),
        "speed": exhibit.speed.as_ref().map(ToString::to_string),
        "count": exhibit.count,
        "rle": String::from_utf8_lossy(&rle),
    }))
}

fn exhibits(section: &Section) -> Result<Value, Failure> {
    section.exhibits.iter().map(exhibit).collect()
}

fn trial(trial: &Trial) -> Value {
    json!({
        "grid": if trial.is_torus { "torus" } else { "plane" },
        "side": trial.side,
        "density": trial.density,
        "runs": trial.runs(),
        "died": trial.died,
        "settled": trial.settled,
        "boiled": trial.boiled,
        "grew": trial.grew,
        "exploded": trial.exploded,
        "cut_short": trial.cut_short,
    })
}

/// The rule's own keys, and then the report's.
pub fn report(report: &Report) -> Result<Value, Failure> {
    let criterion = |section: &Section| {
        let verdict = section.verdict.map(|verdict| verdict.key());
        json!({"verdict": verdict, "reason": section.sentences.join(" ")})
    };
    let mut object = rule(&report.rule);
    object["verdict"] = report.verdict.key().into();
    object["summary"] = report.summary.as_str().into();
    object["criteria"] = json!({
        "neighbors": criterion(&report.neighbors),
        "glider": criterion(&report.gliders),
        "bounded_growth": criterion(&report.growth),
    });
    object["gliders"] = exhibits(&report.gliders)?;
    object["trials"] = report.trials.iter().map(trial).collect();
    object["small_patterns"] = report.small_patterns.into();
    object["objects"] = exhibits(&report.objects)?;
    Ok(object)
}
