//! An identity as JSON. A key that does not apply is left out.

use lifeworks::{Identity, Kind, Object, Rule, Statistics};
use lifeworks_film::bounds_json;
use serde_json::{Map, Value, json};

fn text(value: Option<impl ToString>) -> Value {
    json!(value.map(|value| value.to_string()))
}

fn without_nulls(mut object: Value) -> Value {
    object.as_object_mut().into_iter().for_each(|object| object.retain(|_, value| !value.is_null()));
    object
}

fn counts(objects: &[(Object, u64)]) -> Map<String, Value> {
    let mut counts = Map::new();
    for (object, count) in objects {
        // Objects too large for a code of their own can share a key.
        let sum = counts.entry(object.apgcode.clone().unwrap_or_default()).or_insert(json!(0));
        *sum = json!(sum.as_u64().unwrap_or(0) + count);
    }
    counts
}

fn statistics(statistics: &Statistics) -> Value {
    let range = |range: &Option<(String, String)>| {
        range.as_ref().map(|(least, greatest)| json!({"min": least, "max": greatest}))
    };
    let ((least, most), (width, height)) = (statistics.population, statistics.bounding_box);
    without_nulls(json!({
        "population": {"min": least.to_string(), "max": most.to_string()},
        "bounding_box": {"width": width.to_string(), "height": height.to_string()},
        "heat": statistics.heat,
        "volatility": statistics.volatility,
        "strict_volatility": statistics.strict_volatility,
        "rotor": text(statistics.rotor),
        "stator": text(statistics.stator),
        "mod": statistics.modulus.to_string(),
        "symmetry": statistics.symmetry,
        "totalistic_rules": range(&statistics.totalistic_rules),
        "isotropic_rules": range(&statistics.isotropic_rules),
    }))
}

pub fn object(identity: &Identity, rule: &Rule) -> Value {
    let scene = identity.scene.iter().map(|sighting| {
        let Object { kind, name, apgcode, .. } = &sighting.object;
        without_nulls(json!({
            "kind": kind.to_string(),
            "name": name,
            "apgcode": apgcode,
            "population": sighting.population.to_string(),
            "bounds": bounds_json(&sighting.bounds),
        }))
    });
    let has_objects = !identity.objects.is_empty() || matches!(identity.kind, Kind::Empty | Kind::Dies);
    without_nulls(json!({
        "rule": rule.to_string(),
        "kind": identity.kind.to_string(),
        "name": identity.name,
        "apgcode": identity.apgcode,
        "period": text(identity.period.as_ref()),
        "dx": text(identity.displacement.as_ref().map(|moved| &moved.0)),
        "dy": text(identity.displacement.as_ref().map(|moved| &moved.1)),
        "speed": text(identity.speed.as_ref()),
        "lifespan": text(identity.lifespan.as_ref()),
        "final_population": text(identity.final_population.as_ref()),
        "objects": has_objects.then(|| counts(&identity.objects)),
        "emits": (!identity.emits.is_empty()).then(|| counts(&identity.emits)),
        "growth": text(identity.growth),
        "certainty": identity.certainty.to_string(),
        "generations_watched": identity.generations_watched.to_string(),
        "statistics": identity.statistics.as_ref().map(statistics),
        "scene": scene.collect::<Vec<_>>(),
    }))
}
