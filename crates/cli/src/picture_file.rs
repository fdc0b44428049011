//! Where a picture or a plot goes, and what to say when it cannot be made.

use std::io::{IsTerminal, Write, stdout};
use std::path::Path;

use clap::ValueEnum;
use lifeworks::{Halt, PictureError, Theme};

use crate::failure::Failure;
use crate::output::{by_extension, check_writable, is_standard_output, unwritten};

#[derive(Clone, Copy, ValueEnum)]
pub enum ThemeName {
    Light,
    Dark,
    /// Safe for colour-blind readers
    #[value(aliases = ["colourblind", "color-blind", "colour-blind"])]
    Colorblind,
}

impl From<ThemeName> for Theme {
    fn from(name: ThemeName) -> Self {
        match name {
            ThemeName::Light => Self::Light,
            ThemeName::Dark => Self::Dark,
            ThemeName::Colorblind => Self::ColorBlind,
        }
    }
}

/// A file, or with the path `-` standard output.
pub struct PictureFile<'a>(&'a Path);

impl<'a> PictureFile<'a> {
    /// Gives the format too: the one that was asked for, or else the one that the extension names.
    pub fn new<F: ValueEnum>(
        path: &'a Path,
        format: Option<F>,
        is_text: impl Fn(&F) -> bool,
    ) -> Result<(Self, F), Failure> {
        let endings: Vec<String> = F::value_variants()
            .iter()
            .filter_map(|known| Some(format!(".{}", known.to_possible_value()?.get_name())))
            .collect();
        let format =
            format.map_or_else(|| by_extension(path, &format!("one of {}", endings.join(" "))), Ok)?;
        if !is_standard_output(path) {
            check_writable(path)?;
        } else if stdout().is_terminal() && !is_text(&format) {
            return Err(Failure::Input(
                "a terminal cannot show this format; name a file, or pipe the output".to_owned(),
            ));
        }
        Ok((Self(path), format))
    }

    /// `fewer` names the flags that make fewer frames or samples.
    pub fn save(
        &self,
        fewer: &str,
        fill: impl FnOnce(&mut dyn Write) -> Result<(), PictureError>,
    ) -> Result<(), Failure> {
        let outcome = if is_standard_output(self.0) {
            fill(&mut stdout().lock())
        } else {
            lifeworks::save_with(self.0, |file| fill(file))
        };
        outcome.map_err(|error| match error {
            PictureError::Io(error) => unwritten(self.0, &error),
            _ => failure(error, fewer),
        })
    }
}

pub fn failure(error: PictureError, fewer: &str) -> Failure {
    match error {
        PictureError::TooLarge(_) => {
            Failure::Limit(format!("{error}; give a smaller --cell-size or --size, or a --region"))
        }
        PictureError::TooLittleMemory(_) => Failure::Limit(format!("{error}; allow more with --memory")),
        PictureError::TooLong(_) => Failure::Limit(format!("{error}; give {fewer}")),
        PictureError::Halted(Halt::Cancelled) => Failure::Interrupted("nothing was saved".to_owned()),
        PictureError::Halted(_) => {
            Failure::Limit(format!("{error}; allow more with --memory, or give fewer --generations"))
        }
        PictureError::Io(error) => error.into(),
        _ => Failure::Input(error.to_string()),
    }
}
