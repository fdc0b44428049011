//! Pictures.

use std::io::Write;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use lifeworks::internal::drawing::{Animation, VideoFormat, write_video};
use lifeworks::{BigUint, Coloring, Control, Picture, PictureError, PictureFormat, Resources, Theme};
use pyo3::prelude::*;

use crate::document::{Area, Document, bounds_of};
use crate::errors::{cannot_write, choice, input, limit};
use crate::waiting::{UNTIL_SAVED, wait_and_look, wait_for};

#[derive(Clone, Copy)]
enum Format {
    Picture(PictureFormat),
    Video(VideoFormat),
}

const FORMATS: &[(&str, Format)] = &[
    ("png", Format::Picture(PictureFormat::Png)),
    ("svg", Format::Picture(PictureFormat::Svg)),
    ("gif", Format::Picture(PictureFormat::Gif)),
    ("apng", Format::Picture(PictureFormat::Apng)),
    ("mp4", Format::Video(VideoFormat::Mp4)),
    ("webm", Format::Video(VideoFormat::WebM)),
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
    duration: Option<f64>,
    strip: bool,
    region: Option<Area>,
    stops: Vec<Option<Area>>,
    fit: bool,
    follow: bool,
    cell_size: Option<NonZeroU32>,
    size: Option<NonZeroU32>,
    frame: Option<(NonZeroU32, NonZeroU32)>,
    grid: Option<bool>,
    theme: String,
    color: String,
    threads: Option<NonZeroUsize>,
    memory: Option<u64>,
}

fn refusal(error: PictureError) -> PyErr {
    match error {
        PictureError::TooLarge(_) => limit(format!("{error}; give a smaller cell_size or size, or a region")),
        PictureError::TooLong(_) => {
            limit(format!("{error}; give a larger step, fewer generations or a shorter duration"))
        }
        PictureError::TooLittleMemory(_) => limit(format!("{error}; allow more with memory=")),
        PictureError::Halted(_) => {
            limit(format!("{error}; allow more with memory=, or give fewer generations"))
        }
        PictureError::Io(error) => error.into(),
        _ => input(error),
    }
}

/// The file, and a note if it does not play at the rate that was asked for.
#[pyfunction]
pub fn render(
    py: Python<'_>,
    document: &Document,
    format: &str,
    settings: Settings,
) -> PyResult<(Vec<u8>, Option<String>)> {
    let format = choice("picture format", format, FORMATS)?;
    let time = |seconds: Option<f64>| seconds.map(Duration::try_from_secs_f64).transpose().map_err(input);
    let mut picture = Picture::new(&document.0)
        .resources(Resources::new().threads(settings.threads).memory(settings.memory))
        .skip(settings.skip)
        .strip(settings.strip)
        .follow(settings.follow)
        .theme(choice("theme", &settings.theme, THEMES)?)
        .coloring(choice("color", &settings.color, COLORINGS)?);
    picture = settings.generations.into_iter().fold(picture, Picture::generations);
    picture = settings.step.into_iter().fold(picture, Picture::step);
    picture = time(settings.delay)?.into_iter().fold(picture, Picture::delay);
    picture = settings.region.map(bounds_of).into_iter().fold(picture, Picture::region);
    picture = settings.cell_size.into_iter().fold(picture, Picture::cell_size);
    picture = settings.size.into_iter().fold(picture, Picture::size);
    picture = settings.frame.into_iter().fold(picture, |picture, size| picture.frame(size.0, size.1));
    picture = settings.grid.into_iter().fold(picture, Picture::grid);
    let stops = settings.stops.into_iter().map(|stop| stop.map(bounds_of)).collect();
    let animation = Animation { picture, stops, fit: settings.fit, duration: time(settings.duration)? };
    let mut bytes = Vec::new();
    match format {
        Format::Picture(format) => wait_for(py, move |control| {
            animation.write(format, &mut bytes, control).map_err(refusal)?;
            Ok((bytes, animation.rate_note(format)))
        }),
        Format::Video(format) => {
            let work = move |control: &Control| {
                write_video(&animation, format, &mut bytes, control).map_err(refusal)?;
                Ok((bytes, None))
            };
            // After Ctrl-C there are a process to end and a folder to remove.
            wait_and_look(py, work, UNTIL_SAVED, || Ok(()))
        }
    }
}

/// Replaces a file whole, or not at all.
#[pyfunction]
pub fn save_bytes(py: Python<'_>, bytes: &[u8], path: PathBuf) -> PyResult<()> {
    py.detach(|| lifeworks::save_with(&path, |file| file.write_all(bytes)))
        .map_err(|error| cannot_write(&path, &error))
}
