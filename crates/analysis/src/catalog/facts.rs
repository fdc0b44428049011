//! The catalogue's files. Their layout is private, so the public types know nothing of serde.

use serde::{Deserialize, Deserializer};

use crate::identity::{Growth, Kind};

const FILES: [&str; 6] = [
    include_str!("still-lifes.toml"),
    include_str!("oscillators.toml"),
    include_str!("spaceships.toml"),
    include_str!("growth.toml"),
    include_str!("methuselahs.toml"),
    include_str!("other-rules.toml"),
];

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Facts {
    pub(super) name: String,
    #[serde(default)]
    pub(super) also: Vec<String>,
    pub(super) rule: Option<String>,
    #[serde(with = "StoredKind")]
    pub(super) kind: Kind,
    pub(super) period: Option<u64>,
    pub(super) speed: Option<String>,
    pub(super) lifespan: Option<u64>,
    #[serde(default, deserialize_with = "some_growth")]
    pub(super) growth: Option<Growth>,
    pub(super) finder: Option<String>,
    pub(super) year: Option<u16>,
    pub(super) about: String,
    pub(super) cells: String,
}

#[derive(Deserialize)]
#[serde(remote = "Kind", rename_all = "snake_case")]
enum StoredKind {
    StillLife,
    Oscillator,
    Spaceship,
    Dies,
    Settles,
    Gun,
    Puffer,
    Grows,
}

#[derive(Deserialize)]
#[serde(remote = "Growth", rename_all = "snake_case")]
enum StoredGrowth {
    Linear,
    Quadratic,
    Other,
}

fn some_growth<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Growth>, D::Error> {
    StoredGrowth::deserialize(input).map(Some)
}

pub(super) fn all() -> impl Iterator<Item = Facts> {
    #[derive(Deserialize)]
    struct File {
        entry: Vec<Facts>,
    }

    FILES.iter().flat_map(|text| toml::from_str::<File>(text).expect("the catalogue is well formed").entry)
}
