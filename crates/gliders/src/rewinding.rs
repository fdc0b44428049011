//! Taking ships back along their lanes.

use lifeworks_engine::Control;
use lifeworks_format::Document;
use lifeworks_pattern::islands::union;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use serde::Serialize;

use crate::bench::Bench;
use crate::body::{Body, Time, all_at};
use crate::error::{GliderError, unsuitable};
use crate::json::decimal;
use crate::scene::Scene;
use crate::ships::ShipList;

/// A pattern as it was, from [`rewind`]. It displays as a few sentences.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rewound {
    /// With the rule and the comments. Its generation goes no further back than 0, or than 1 where the rule
    /// tells odd from even.
    #[serde(skip)]
    pub document: Document,
    /// How far it was rewound.
    #[serde(serialize_with = "decimal")]
    pub generations: BigUint,
    /// Whether it becomes the pattern that was given in just that time.
    pub is_exact: bool,
    /// About the pattern that was given.
    #[serde(flatten)]
    pub given: ShipList,
}

/// Moves each ship back, and puts each oscillator in its earlier phase. Cells that do not repeat stay as they are.
pub fn rewind(
    document: &Document,
    generations: impl Into<BigUint>,
    control: &Control,
) -> Result<Rewound, GliderError> {
    let (generations, bench) = (generations.into(), Bench::on_open_plane(document, control)?);
    let scene = Scene::of(&bench.start, 0, &bench)?;
    if scene.ships.is_empty() {
        return unsuitable("the pattern has no ships to rewind");
    }
    let given = ShipList::of(&scene, &bench)?;
    let is_clear =
        given.rest_is_periodic && given.max_rewind.as_ref().is_none_or(|most| generations <= *most);

    let time = -BigInt::from(generations.clone());
    let earlier = |body: &Body| {
        let (laps, age) = time.div_mod_floor(&body.period().into());
        let [dx, dy] = body.orbit.displacement.map(|cells| &laps * cells);
        body.at(Time::try_from(age).expect("it is less than the period")).translated(dx, dy)
    };
    let changing: Vec<&Body> =
        scene.ships.iter().chain(scene.standing.iter().filter(|body| body.period() > 1)).collect();
    let [now, then] = [all_at(changing.iter().copied(), 0), union(changing.into_iter().map(earlier))];
    let cells = &(document.pattern() - &bench.in_place(&now)) | &bench.in_place(&then);

    let generation = bench.generation(0) + &time;
    let earliest = BigUint::from(bench.transition().alternates() && generation.bit(0));
    Ok(Rewound {
        document: document.clone().with_state(cells, generation.to_biguint().unwrap_or(earliest)),
        is_exact: is_clear || generations == BigUint::ZERO,
        generations,
        given,
    })
}
