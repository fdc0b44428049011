//! The ships in a pattern, and how far their past and their future are known.

use lifeworks_engine::Control;
use lifeworks_format::Document;
use lifeworks_pattern::{Bounds, Pattern};
use num_bigint::{BigInt, BigUint};
use serde::Serialize;

use crate::bench::Bench;
use crate::body::Body;
use crate::course::compass;
use crate::error::{GliderError, Outcome};
use crate::json::{decimal, optional, rectangle};
use crate::meeting::{Search, nearest_meeting};
use crate::scene::Scene;

/// A spaceship at a place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Ship {
    /// Its name in the catalogue.
    pub name: Option<String>,
    /// Unless it is very large.
    pub apgcode: Option<String>,
    /// Such as `c/4 diagonal`.
    pub speed: String,
    /// A point of the compass, with north at the top: `E`, `SE`, or `ESE` for anything between them.
    pub direction: String,
    /// Its least period.
    #[serde(serialize_with = "decimal")]
    pub period: u64,
    /// How far right it moves in that period.
    #[serde(serialize_with = "decimal")]
    pub dx: i64,
    /// How far down.
    #[serde(serialize_with = "decimal")]
    pub dy: i64,
    /// How many lanes to its right of the cell (0, 0) it flies. A glider's lanes are half a diagonal apart.
    #[serde(serialize_with = "decimal")]
    pub lane: BigInt,
    /// From 0 up to its period. It rises by one in each generation.
    #[serde(serialize_with = "decimal")]
    pub phase: u64,
    /// The generation in which it is, was or would be level with the cell (0, 0).
    #[serde(serialize_with = "decimal")]
    pub timing: BigInt,
    /// Where it is.
    #[serde(serialize_with = "rectangle")]
    pub bounds: Bounds,
    /// Its live cells.
    #[serde(skip)]
    pub cells: Pattern,
}

/// The ships in a pattern, from [`ships`]. It displays as a few sentences.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ShipList {
    /// In reading order.
    pub ships: Vec<Ship>,
    /// Whether they can be rewound for ever, and meet neither one another nor anything that stays in place. It is
    /// `None` on a bounded grid, and where they meet nothing but the rest is not periodic.
    pub from_infinity: Option<bool>,
    /// If they cannot, the most generations by which they can.
    #[serde(serialize_with = "optional")]
    pub max_rewind: Option<BigUint>,
    /// The first generation that shows a collision, if there is one. Only looked for if the rest is periodic.
    #[serde(serialize_with = "optional")]
    pub first_collision: Option<BigInt>,
    /// Whether all the cells that are not in ships are still lifes and oscillators that leave one another alone.
    pub rest_is_periodic: bool,
}

impl Ship {
    fn of(body: &Body, bench: &Bench) -> Outcome<Self> {
        let (sort, cells) = (body.sort(bench)?, bench.in_place(&body.at(0)));
        Ok(Self {
            name: sort.name.clone(),
            apgcode: sort.apgcode.clone(),
            speed: sort.speed.clone(),
            direction: compass(body.orbit.displacement),
            period: body.period() as u64,
            dx: body.orbit.displacement[0] as i64,
            dy: body.orbit.displacement[1] as i64,
            lane: body.lane(bench),
            phase: body.phase(bench)? as u64,
            timing: body.timing(bench),
            bounds: cells.bounds().expect("a ship has cells"),
            cells,
        })
    }
}

impl ShipList {
    pub(crate) fn of(Scene { ships, standing, changing }: &Scene, bench: &Bench) -> Outcome<Self> {
        // Still lifes that disturbed one another would not have been taken for still lifes.
        let (oscillators, still): (Vec<Body>, Vec<Body>) =
            standing.iter().cloned().partition(|body| body.period() > 1);
        let rest_is_periodic =
            changing.is_empty() && nearest_meeting(&oscillators, &still, Search::From(0), bench)?.is_none();
        let mut list = Self {
            ships: ships.iter().map(|ship| Ship::of(ship, bench)).collect::<Outcome<_>>()?,
            from_infinity: None,
            max_rewind: None,
            first_collision: None,
            rest_is_periodic,
        };
        if bench.is_bounded {
            return Ok(list);
        }
        let past = nearest_meeting(ships, standing, Search::Before(0), bench)?;
        list.max_rewind = past.map(|step| (step + 1).unsigned_abs().into());
        list.from_infinity = (past.is_some() || rest_is_periodic).then_some(past.is_none());
        if rest_is_periodic {
            let future = nearest_meeting(ships, standing, Search::From(0), bench)?;
            list.first_collision = future.map(|step| bench.generation(step + 1));
        }
        Ok(list)
    }
}

/// Lists the ships with periods up to 320, also those that are about to collide.
pub fn ships(document: &Document, control: &Control) -> Result<ShipList, GliderError> {
    let bench = Bench::new(document, control)?;
    ShipList::of(&Scene::of(&bench.start, 0, &bench)?, &bench)
}
