//! A tally as JSON.

use lifeworks::census::Tally;
use lifeworks::internal::census::OUTCOMES;
use lifeworks::internal::names::Names;
use serde_json::{Map, Value, json};

use super::findings::{Finding, Findings};

pub fn object(tally: &Tally, names: &Names) -> Value {
    let (census, objects) = (tally.census(), Findings::of(tally, names).commonest(usize::MAX));
    let by_apgcode = |value: &dyn Fn(&Finding) -> Option<Value>| -> Map<String, Value> {
        objects.iter().filter_map(|found| Some((found.apgcode.to_owned(), value(found)?))).collect()
    };
    let samples = |found: &Finding| {
        Some(tally.samples(found.apgcode).iter().map(|&soup| census.spelling(soup)).collect())
    };
    let outcomes = OUTCOMES.map(|(outcome, word)| (word.to_owned(), json!(tally.soups_that(outcome))));
    let longest = tally
        .longest_lived()
        .map(|found| json!({"soup": census.spelling(found.soup), "lifespan": found.lifespan.to_string()}));
    json!({
        "rule": census.rule().to_string(),
        "symmetry": census.symmetry().to_string(),
        "seed": census.seed(),
        "soups": tally.soups(),
        "ranges": tally.ranges().iter().map(|range| [range.start, range.end]).collect::<Vec<_>>(),
        "outcomes": Map::from_iter(outcomes),
        "objects": by_apgcode(&|found| Some(json!(found.count))),
        "names": by_apgcode(&|found| Some(json!(found.specimen.as_ref()?.name.as_ref()?))),
        "samples": by_apgcode(&samples),
        "longest_lived": longest.collect::<Vec<_>>(),
    })
}
