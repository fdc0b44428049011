//! An [`Identity`] in the one form in which it leaves the library: the command prints this, Python wraps it, and the
//! editor shows its description.
//!
//! Whole numbers that can be large are decimal strings, and a key that does not apply is left out.

use lifeworks_pattern::Bounds;
use lifeworks_rule::Rule;
use serde::{Serialize, Serializer};

use crate::description::{Description, Detail};
use crate::identity::{Identity, Kind, Object, Sighting};
use crate::statistics::Statistics;
use crate::words::lacking;

/// An [`Identity`], to be serialised. `docs/identify.md` explains its keys.
#[derive(Serialize)]
pub struct IdentityReport<'a> {
    #[serde(skip)]
    identity: &'a Identity,
    rule: String,
    kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other_names: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    finder: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    year: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    age: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    apgcode: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    period: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    apparent_period: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dx: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dy: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    speed: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lifespan: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    final_population: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    objects: Option<OrderedMap<'a, u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    emits: Option<OrderedMap<'a, u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    growth: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    already_settled: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    live_cells: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    holds_from: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    front: Vec<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    rake: &'a [&'a str],
    #[serde(skip_serializing_if = "Option::is_none")]
    core: Option<Core>,
    certainty: String,
    generations_watched: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    statistics: Option<Figures<'a>>,
    scene: Vec<Part<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cut_short: Option<OrderedMap<'a, &'a str>>,
}

struct OrderedMap<'a, V>(Vec<(&'a str, V)>);

impl<V: Serialize> Serialize for OrderedMap<'_, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

#[derive(Serialize)]
struct Figures<'a> {
    population: Range,
    bounding_box: Size,
    heat: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    volatility: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    strict_volatility: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rotor: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stator: Option<String>,
    r#mod: String,
    symmetry: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    totalistic_rules: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    isotropic_rules: Option<Range>,
}

#[derive(Serialize)]
struct Part<'a> {
    kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    apgcode: Option<&'a str>,
    population: String,
    bounds: Area,
}

#[derive(Serialize)]
struct Core {
    population: String,
    bounding_box: Size,
}

#[derive(Serialize)]
struct Range {
    min: String,
    max: String,
}

#[derive(Serialize)]
struct Size {
    width: String,
    height: String,
}

#[derive(Serialize)]
struct Area {
    left: String,
    top: String,
    width: String,
    height: String,
}

fn text(value: Option<impl ToString>) -> Option<String> {
    value.map(|value| value.to_string())
}

fn range((min, max): &(impl ToString, impl ToString)) -> Range {
    Range { min: min.to_string(), max: max.to_string() }
}

fn size((width, height): (u64, u64)) -> Size {
    Size { width: width.to_string(), height: height.to_string() }
}

fn area(bounds: &Bounds) -> Area {
    Area {
        left: bounds.left().to_string(),
        top: bounds.top().to_string(),
        width: bounds.width().to_string(),
        height: bounds.height().to_string(),
    }
}

fn counts(objects: &[(Object, u64)]) -> OrderedMap<'_, u64> {
    let (mut counts, mut places) = (Vec::new(), rustc_hash::FxHashMap::default());
    for (object, count) in objects {
        // Objects too large for a code of their own can share a key.
        let code = object.apgcode.as_deref().unwrap_or_default();
        let place = *places.entry(code).or_insert_with(|| {
            counts.push((code, 0));
            counts.len() - 1
        });
        counts[place].1 += count;
    }
    OrderedMap(counts)
}

fn figures(statistics: &Statistics) -> Figures<'_> {
    Figures {
        population: range(&statistics.population),
        bounding_box: size(statistics.bounding_box),
        heat: statistics.heat,
        volatility: statistics.volatility,
        strict_volatility: statistics.strict_volatility,
        rotor: text(statistics.rotor),
        stator: text(statistics.stator),
        r#mod: statistics.modulus.to_string(),
        symmetry: &statistics.symmetry,
        totalistic_rules: statistics.totalistic_rules.as_ref().map(range),
        isotropic_rules: statistics.isotropic_rules.as_ref().map(range),
    }
}

fn part(Sighting { object, bounds, population }: &Sighting) -> Part<'_> {
    Part {
        kind: object.kind.to_string(),
        name: object.name.as_deref(),
        apgcode: object.apgcode.as_deref(),
        population: population.to_string(),
        bounds: area(bounds),
    }
}

impl<'a> IdentityReport<'a> {
    /// `rule` is that of the pattern that was identified.
    pub fn new(identity: &'a Identity, rule: &Rule) -> Self {
        let has_objects = !identity.objects.is_empty() || matches!(identity.kind, Kind::Empty | Kind::Dies);
        let cut_short: Vec<_> =
            identity.cut_short.iter().map(|&(part, halt)| (part, lacking(halt))).collect();
        Self {
            identity,
            rule: rule.to_string(),
            kind: identity.kind.to_string(),
            name: identity.name.as_deref(),
            other_names: identity.name.is_some().then_some(&identity.other_names),
            finder: identity.finder.as_deref(),
            year: identity.year,
            age: text(identity.age),
            apgcode: identity.apgcode.as_deref(),
            period: text(identity.period.as_ref()),
            apparent_period: text(identity.apparent_period.as_ref()),
            dx: text(identity.displacement.as_ref().map(|(dx, _)| dx)),
            dy: text(identity.displacement.as_ref().map(|(_, dy)| dy)),
            speed: text(identity.speed.as_ref()),
            lifespan: text(identity.lifespan.as_ref()),
            final_population: text(identity.final_population.as_ref()),
            objects: has_objects.then(|| counts(&identity.objects)),
            emits: (!identity.emits.is_empty()).then(|| counts(&identity.emits)),
            growth: text(identity.growth),
            already_settled: identity.already_settled,
            live_cells: identity.live_cells.clone(),
            holds_from: text(identity.holds_from.as_ref()),
            front: identity.front.iter().map(ToString::to_string).collect(),
            rake: &identity.rake,
            core: identity.core_population.zip(identity.core_box).map(|(population, bounding_box)| Core {
                population: population.to_string(),
                bounding_box: size(bounding_box),
            }),
            certainty: identity.certainty.to_string(),
            generations_watched: identity.generations_watched.to_string(),
            statistics: identity.statistics.as_ref().map(figures),
            scene: identity.scene.iter().map(part).collect(),
            cut_short: (!cut_short.is_empty()).then_some(OrderedMap(cut_short)),
        }
    }

    /// The same for people to read.
    pub fn description(&self, detail: Detail) -> Description {
        Description::of(self.identity, detail)
    }
}
