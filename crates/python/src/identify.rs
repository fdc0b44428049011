//! What a pattern is, and the catalogue.

use std::num::NonZeroUsize;
use std::time::Duration;

use lifeworks::{Entry, Identifier, Object, Resources, Sighting, Statistics};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::document::{Document, area_of};
use crate::errors::input;
use crate::fields::{Fields, fields};
use crate::waiting::wait_for;

fn text(value: Option<impl ToString>) -> Option<String> {
    value.map(|value| value.to_string())
}

fn counts(objects: &[(Object, u64)]) -> Vec<(Option<&str>, u64)> {
    objects.iter().map(|(object, count)| (object.apgcode.as_deref(), *count)).collect()
}

fn sighting<'py>(py: Python<'py>, sighting: &Sighting) -> Fields<'py> {
    fields!(py, {
        kind: sighting.object.kind.to_string(),
        name: &sighting.object.name,
        apgcode: &sighting.object.apgcode,
        population: sighting.population,
        bounds: area_of(&sighting.bounds),
    })
}

fn statistics(py: Python<'_>, statistics: Statistics) -> Fields<'_> {
    fields!(py, {
        population: statistics.population,
        bounding_box: statistics.bounding_box,
        heat: statistics.heat,
        rotor: statistics.rotor,
        stator: statistics.stator,
        volatility: statistics.volatility,
        strict_volatility: statistics.strict_volatility,
        mod: statistics.modulus,
        symmetry: statistics.symmetry,
        totalistic_rules: statistics.totalistic_rules,
        isotropic_rules: statistics.isotropic_rules,
    })
}

#[pyfunction]
pub fn identify<'py>(
    py: Python<'py>,
    document: &Document,
    max_generations: u64,
    timeout: f64,
    threads: Option<NonZeroUsize>,
    memory: Option<u64>,
) -> Fields<'py> {
    let timeout = Duration::try_from_secs_f64(timeout).map_err(input)?;
    let identifier = Identifier::new()
        .max_generations(max_generations)
        .timeout(timeout)
        .resources(Resources::new().threads(threads).memory(memory));
    let document = document.0.clone();
    let identity = wait_for(py, move |control| identifier.identify_with(&document, control).map_err(input))?;
    fields!(py, {
        summary: identity.to_string(),
        kind: identity.kind.to_string(),
        certainty: identity.certainty.to_string(),
        generations_watched: identity.generations_watched,
        name: identity.name,
        apgcode: identity.apgcode,
        period: identity.period,
        displacement: identity.displacement,
        speed: text(identity.speed),
        lifespan: identity.lifespan,
        final_population: identity.final_population,
        growth: text(identity.growth),
        objects: counts(&identity.objects),
        emits: counts(&identity.emits),
        statistics: identity.statistics.map(|figures| statistics(py, figures)).transpose()?,
        scene: identity.scene.iter().map(|seen| sighting(py, seen)).collect::<PyResult<Vec<_>>>()?,
    })
}

/// The entry of that name if there is one, and then all others that mention every word.
#[pyfunction]
pub fn catalog<'py>(py: Python<'py>, words: &str) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let named = Entry::named(words);
    let others = lifeworks::catalog().iter().filter(|entry| {
        named.is_none_or(|named| named.name() != entry.name())
            && words.split_whitespace().all(|word| entry.mentions(word))
    });
    let fields = |entry: &Entry| {
        fields!(py, {
            name: entry.name(),
            other_names: entry.names().skip(1).collect::<Vec<_>>(),
            rule: entry.rule(),
            kind: entry.kind().to_string(),
            period: entry.period(),
            speed: entry.speed(),
            lifespan: entry.lifespan(),
            growth: text(entry.growth()),
            finder: entry.finder(),
            year: entry.year(),
            description: entry.description(),
            rle: entry.rle(),
        })
    };
    named.into_iter().chain(others).map(fields).collect()
}
