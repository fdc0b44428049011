//! `lifeworks render`

use std::ffi::OsString;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use clap::{ValueEnum, ValueHint};
use lifeworks::internal::drawing::{Animation, VideoFormat, write_video};
use lifeworks::{BigUint, Bounds, Coloring, Picture, PictureFormat};

use crate::builder::Builder;
use crate::failure::{Failure, note};
use crate::input::Input;
use crate::picture_file::{PictureFile, ThemeName};
use crate::progress::spinner;
use crate::resources::EngineAndLimits;
use crate::{help, interrupt, numbers};

const EXAMPLES: &str = "\
Examples:
  lifeworks render pulsar -o pulsar.gif                 # a seamless loop
  lifeworks render weekender -o ship.gif --theme dark   # following a ship
  lifeworks render acorn -g 5206 -o ash.png             # one generation
  lifeworks render glider --strip --color fate -o handout.svg
  lifeworks render soup:40x40 --rule B2/S34H -g 60 --color age -o hex.apng
  lifeworks render acorn --fit --size 1920x1080 --fps 60 -o acorn.mp4
  lifeworks render huge.mc --cell-size 20 --zoom-to all -o out.webm";

const DRAWING: &str = "drawing; Ctrl-C stops";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum FormatName {
    Png,
    Svg,
    Gif,
    Apng,
    Mp4,
    Webm,
}

#[derive(Clone, Copy)]
enum Size {
    AtMost(NonZeroU32),
    Exactly(NonZeroU32, NonZeroU32),
}

/// A region, or all that is ever shown.
#[derive(Clone)]
struct Stop(Option<Bounds>);

#[derive(Clone, Copy, ValueEnum)]
enum ColoringName {
    /// In the rule's own colours, if it has any
    State,
    /// From new, which is warm, to 32 generations old
    Age,
    /// What is about to be born (green, or sky blue), and what is about to die (red)
    Fate,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Arguments {
    #[arg(help = help::PATTERN, value_hint = ValueHint::FilePath)]
    pattern: OsString,
    /// Save a still picture as .png or .svg, or an animation as .gif, .apng, or with ffmpeg .mp4 or .webm; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[arg(long, help = help::FORMAT, ignore_case = true)]
    format: Option<FormatName>,
    /// Show this many generations, or in a still picture the last of them [default: a period, or a lifespan]
    #[arg(short, long, value_name = "N", value_parser = numbers::generations, allow_negative_numbers = true, help_heading = "Time")]
    generations: Option<BigUint>,
    /// Advance by this many generations first
    #[arg(long, value_name = "N", default_value = "0", value_parser = numbers::generations, allow_negative_numbers = true, help_heading = "Time")]
    skip: BigUint,
    /// Generations from one frame or panel to the next [default: 1, or more for a long run]
    #[arg(long, value_name = "N", value_parser = numbers::positive_generations, help_heading = "Time")]
    step: Option<BigUint>,
    /// Frames a second, up to 240 [default: 2.5 to 30, by their number]
    #[arg(long, value_name = "N", value_parser = frame_time, help_heading = "Time")]
    fps: Option<Duration>,
    /// Play for this long, such as 10s, spreading the generations over it
    #[arg(long, value_name = "TIME", value_parser = numbers::duration, help_heading = "Time")]
    duration: Option<Duration>,
    /// Show the generations side by side, in a .png or .svg
    #[arg(long, help_heading = "Time")]
    strip: bool,
    /// Show only these cells
    #[arg(long, value_name = "LEFT,TOP,WIDTH,HEIGHT", value_parser = numbers::region, allow_hyphen_values = true, help_heading = "View")]
    region: Option<Bounds>,
    /// Zoom and pan from the first view to these cells, or to `all`; repeat it for more stops
    #[arg(long, value_name = "REGION", value_parser = stop, allow_hyphen_values = true, help_heading = "View")]
    zoom_to: Vec<Stop>,
    /// Zoom and pan to keep the pattern in view as it grows
    #[arg(long, conflicts_with_all = ["region", "zoom_to", "no_follow"], help_heading = "View")]
    fit: bool,
    /// Keep the camera still while a ship moves
    #[arg(long, help_heading = "View")]
    no_follow: bool,
    /// Pixels across a cell [default: what fits, up to 24]
    #[arg(long, value_name = "PIXELS", value_parser = numbers::count::<NonZeroU32>, help_heading = "View")]
    cell_size: Option<NonZeroU32>,
    /// The most pixels across a picture or panel, or its exact size, such as 1920x1080 [default: 1024; 640 for an animation; 1280x720 for a video; 240 in a strip]
    #[arg(long, value_name = "PIXELS", value_parser = size, help_heading = "View")]
    size: Option<Size>,
    /// Draw grid lines [default: between cells of 6 pixels or more]
    #[arg(long, overrides_with = "no_grid", help_heading = "View")]
    grid: bool,
    /// Draw no grid lines
    #[arg(long, help_heading = "View")]
    no_grid: bool,
    #[arg(long, help = help::THEME, default_value = "light", ignore_case = true, help_heading = "View")]
    theme: ThemeName,
    /// What a cell's colour tells
    #[arg(long, alias = "colour", default_value = "state", ignore_case = true, help_heading = "View")]
    color: ColoringName,
    #[command(flatten)]
    running: EngineAndLimits,
    #[command(flatten)]
    input: Input,
}

fn frame_time(text: &str) -> Result<Duration, String> {
    let rate = text.trim().parse::<f64>().ok().filter(|rate| (0.02..=240.0).contains(rate));
    rate.map(|rate| Duration::from_secs_f64(1.0 / rate))
        .ok_or_else(|| "write a number from 0.02 to 240".to_owned())
}

fn size(text: &str) -> Result<Size, String> {
    let Some((width, height)) = text.split_once(['x', 'X', '×']) else {
        return numbers::count(text).map(Size::AtMost);
    };
    let sides = numbers::count(width.trim())
        .and_then(|width| Ok(Size::Exactly(width, numbers::count(height.trim())?)));
    sides.map_err(|_| "write the width and the height in pixels, as in 1920x1080".to_owned())
}

fn stop(text: &str) -> Result<Stop, String> {
    if text.trim().eq_ignore_ascii_case("all") {
        return Ok(Stop(None));
    }
    numbers::region(text).map(|region| Stop(Some(region))).map_err(|cause| format!("{cause}, or write all"))
}

impl Arguments {
    fn animation(&self) -> Result<Animation, Failure> {
        let coloring = match self.color {
            ColoringName::State => Coloring::State,
            ColoringName::Age => Coloring::Age,
            ColoringName::Fate => Coloring::Fate,
        };
        let picture = Picture::new(self.input.open(&self.pattern)?.document())
            .skip(self.skip.clone())
            .strip(self.strip)
            .follow(!self.no_follow)
            .theme(self.theme.into())
            .coloring(coloring)
            .given(self.generations.clone(), Picture::generations)
            .given(self.step.clone(), Picture::step)
            .given(self.fps, Picture::delay)
            .given(self.region.clone(), Picture::region)
            .given(self.cell_size, Picture::cell_size)
            .given(self.size, |picture, size| match size {
                Size::AtMost(pixels) => picture.size(pixels),
                Size::Exactly(width, height) => picture.frame(width, height),
            })
            .given((self.grid || self.no_grid).then_some(self.grid), Picture::grid)
            .resources(self.running.resources());
        let stops = self.zoom_to.iter().map(|stop| stop.0.clone()).collect();
        Ok(Animation { picture, stops, fit: self.fit, duration: self.duration })
    }

    /// The flags that make fewer frames.
    fn fewer(&self) -> &'static str {
        match self.duration {
            Some(_) => "a shorter --duration, or a lower --fps",
            None => "a larger --step, or fewer --generations",
        }
    }

    fn save_picture(&self, file: &PictureFile, format: PictureFormat) -> Result<(), Failure> {
        let animation = self.animation()?;
        animation.rate_note(format).inspect(|text| note(text));
        let (drawing, mut per_pixel) = (spinner(DRAWING), None);
        file.save(self.fewer(), |output| {
            animation.write(format, output, &interrupt::control()).map(|cells| per_pixel = cells)
        })?;
        drop(drawing);
        if let Some(cells) = per_pixel.filter(|_| self.region.is_none() && self.size.is_none()) {
            let cells = numbers::brief(&cells);
            note(&format!("a pixel is {cells} cells across; see more with a --region, or a larger --size"));
        }
        Ok(())
    }

    fn save_video(&self, file: &PictureFile, format: VideoFormat) -> Result<(), Failure> {
        let (animation, _spinner) = (self.animation()?, spinner(DRAWING));
        // There are a process to end and a folder to remove, however the command is stopped.
        interrupt::deferring_termination(|| {
            file.save(self.fewer(), |output| write_video(&animation, format, output, &interrupt::control()))
        })
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    interrupt::install();
    if let (Some(Size::AtMost(_)), Some(_)) = (arguments.size, arguments.cell_size) {
        let cause = "--size PIXELS decides the size of a cell; with --cell-size, give it as WIDTHxHEIGHT";
        return Err(Failure::Input(cause.to_owned()));
    }
    let (file, format) =
        PictureFile::new(&arguments.output, arguments.format, |&format| format == FormatName::Svg)?;
    match format {
        FormatName::Png => arguments.save_picture(&file, PictureFormat::Png),
        FormatName::Svg => arguments.save_picture(&file, PictureFormat::Svg),
        FormatName::Gif => arguments.save_picture(&file, PictureFormat::Gif),
        FormatName::Apng => arguments.save_picture(&file, PictureFormat::Apng),
        FormatName::Mp4 => arguments.save_video(&file, VideoFormat::Mp4),
        FormatName::Webm => arguments.save_video(&file, VideoFormat::WebM),
    }
}
