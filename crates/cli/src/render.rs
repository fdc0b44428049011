//! `lifeworks render`

use std::ffi::OsString;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use clap::{ValueEnum, ValueHint};
use lifeworks::{BigUint, Bounds, Coloring, Picture, PictureFormat};

use crate::builder::Builder;
use crate::failure::Failure;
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
  lifeworks render soup:40x40 --rule B2/S34H -g 60 --color age -o hex.apng";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum FormatName {
    Png,
    Svg,
    Gif,
    Apng,
}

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
    /// Save a still picture as .png or .svg, or an animation as .gif or .apng; - is standard output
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
    /// Frames a second, up to 50 [default: 2.5 to 16, by their number]
    #[arg(long, value_name = "N", value_parser = frame_time, help_heading = "Time")]
    fps: Option<Duration>,
    /// Show the generations side by side, in a .png or .svg
    #[arg(long, help_heading = "Time")]
    strip: bool,
    /// Show only these cells
    #[arg(long, value_name = "LEFT,TOP,WIDTH,HEIGHT", value_parser = numbers::region, allow_hyphen_values = true, help_heading = "View")]
    region: Option<Bounds>,
    /// Keep the camera still while a ship moves
    #[arg(long, help_heading = "View")]
    no_follow: bool,
    /// Pixels across a cell [default: what fits, up to 24]
    #[arg(long, value_name = "PIXELS", value_parser = numbers::pixels, help_heading = "View")]
    cell_size: Option<NonZeroU32>,
    /// The most pixels across a picture or panel [default: 1024; 640 for an animation; 240 in a strip]
    #[arg(long, value_name = "PIXELS", value_parser = numbers::pixels, conflicts_with = "cell_size", help_heading = "View")]
    size: Option<NonZeroU32>,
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
    let rate = text.trim().parse::<f64>().ok().filter(|rate| (0.02..=50.0).contains(rate));
    rate.map(|rate| Duration::from_secs_f64(1.0 / rate))
        .ok_or_else(|| "write a number from 0.02 to 50".to_owned())
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    interrupt::install();
    let (file, format) =
        PictureFile::new(&arguments.output, arguments.format, |&format| format == FormatName::Svg)?;
    let format = match format {
        FormatName::Png => PictureFormat::Png,
        FormatName::Svg => PictureFormat::Svg,
        FormatName::Gif => PictureFormat::Gif,
        FormatName::Apng => PictureFormat::Apng,
    };
    let coloring = match arguments.color {
        ColoringName::State => Coloring::State,
        ColoringName::Age => Coloring::Age,
        ColoringName::Fate => Coloring::Fate,
    };
    let picture = Picture::new(arguments.input.open(&arguments.pattern)?.document())
        .skip(arguments.skip.clone())
        .strip(arguments.strip)
        .follow(!arguments.no_follow)
        .theme(arguments.theme.into())
        .coloring(coloring)
        .given(arguments.generations.clone(), Picture::generations)
        .given(arguments.step.clone(), Picture::step)
        .given(arguments.fps, Picture::delay)
        .given(arguments.region.clone(), Picture::region)
        .given(arguments.cell_size, Picture::cell_size)
        .given(arguments.size, Picture::size)
        .given((arguments.grid || arguments.no_grid).then_some(arguments.grid), Picture::grid);
    let picture = picture.resources(arguments.running.resources());
    let _spinner = spinner("drawing; Ctrl-C stops");
    file.save("a larger --step, or fewer --generations", |output| {
        picture.write_with(format, output, &interrupt::control())
    })
}
