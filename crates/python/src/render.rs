//! Pictures.

use std::io::Write;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use lifeworks::{BigUint, Coloring, Picture, PictureError, PictureFormat, Resources, Theme};
use pyo3::prelude::*;

use crate::document::{Area, Document, bounds_of};
use crate::errors::{cannot_write, choice, input, limit};
use crate::waiting::wait_for;

const FORMATS: &[(&str, PictureFormat)] = &[
    ("png", PictureFormat::Png),
    ("svg", PictureFormat::Svg),
    ("gif", PictureFormat::Gif),
    ("apng", PictureFormat::Apng),
];
const THEMES: &[(&str, Theme)] =
    &[("light", Theme::Light), ("dark", Theme::Dark), ("colorblind", Theme::ColorBlind)];
const COLORINGS: &[(&str, Coloring)] =
    &[("state", Coloring::State), ("age", Coloring::Age), ("fate", Coloring::Fate)];

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    generations: Option<BigUint>,
    skip: BigUint,
    step: Option<BigUint>,
    delay: Option<f64>,
    strip: bool,
    region: Option<Area>,
    follow: bool,
    cell_size: Option<NonZeroU32>,
    size: Option<NonZeroU32>,
    grid: Option<bool>,
    theme: String,
    color: String,
    threads: Option<NonZeroUsize>,
    memory: Option<u64>,
}

fn refusal(error: PictureError) -> PyErr {
    match error {
        PictureError::TooLarge(_) => limit(format!("{error}; give a smaller cell_size or size, or a region")),
        PictureError::TooLong(_) => limit(format!("{error}; give a larger step, or fewer generations")),
        PictureError::TooLittleMemory(_) => limit(format!("{error}; allow more with memory=")),
        PictureError::Halted(_) => {
            limit(format!("{error}; allow more with memory=, or give fewer generations"))
        }
        _ => input(error),
    }
}

#[pyfunction]
pub fn render(py: Python<'_>, document: &Document, format: &str, settings: Settings) -> PyResult<Vec<u8>> {
    let format = choice("picture format", format, FORMATS)?;
    let delay = settings.delay.map(Duration::try_from_secs_f64).transpose().map_err(input)?;
    let mut picture = Picture::new(&document.0)
        .resources(Resources::new().threads(settings.threads).memory(settings.memory))
        .skip(settings.skip)
        .strip(settings.strip)
        .follow(settings.follow)
        .theme(choice("theme", &settings.theme, THEMES)?)
        .coloring(choice("color", &settings.color, COLORINGS)?);
    picture = settings.generations.into_iter().fold(picture, Picture::generations);
    picture = settings.step.into_iter().fold(picture, Picture::step);
    picture = delay.into_iter().fold(picture, Picture::delay);
    picture = settings.region.map(bounds_of).into_iter().fold(picture, Picture::region);
    picture = settings.cell_size.into_iter().fold(picture, Picture::cell_size);
    picture = settings.size.into_iter().fold(picture, Picture::size);
    picture = settings.grid.into_iter().fold(picture, Picture::grid);
    wait_for(py, move |control| {
        let mut bytes = Vec::new();
        picture.write_with(format, &mut bytes, control).map_err(refusal)?;
        Ok(bytes)
    })
}

/// Replaces a file whole, or not at all.
#[pyfunction]
pub fn save_bytes(py: Python<'_>, bytes: &[u8], path: PathBuf) -> PyResult<()> {
    py.detach(|| lifeworks::save_with(&path, |file| file.write_all(bytes)))
        .map_err(|error| cannot_write(&path, &error))
}
