//! The files that a window can ask for. They go to the browser, which asks the user where to put them.

use std::io::{self, Write};
use std::num::NonZeroU32;

use lifeworks::{Bounds, Coloring, Control, Document, Format, Picture, PictureFormat};
use lifeworks_format::count;
use lifeworks_format::write::{gzipped, rle_of_area};
use lifeworks_pattern::raster::{Window, sample};
use lifeworks_rule::Parts;
use serde::Deserialize;

use crate::command::Subject;
use crate::editor::Editor;
use crate::errand::Needs;
use crate::look::ColoringName;
use crate::wire::{Outcome, Refusal, ThemeName, refuse};

/// A file is held in memory twice on its way, here and in the browser.
const LARGEST_FILE: usize = 1 << 29;
/// Cells across a board that is copied as text.
const WIDEST_BOARD: u32 = 2000;
const THUMBNAIL_PIXELS: NonZeroU32 = NonZeroU32::new(144).unwrap();

/// A file to make, and the tab that it is of.
#[derive(Deserialize)]
pub struct Export {
    tab: u64,
    #[serde(flatten)]
    subject: Subject,
    #[serde(flatten)]
    file: File,
}

#[derive(Deserialize)]
#[serde(tag = "make", rename_all = "snake_case")]
enum File {
    Pattern {
        extension: String,
    },
    /// RLE of the selection with its dead margin, or else of the whole. If it `cuts`, the command `cut` is to follow.
    Clipboard {
        cuts: bool,
    },
    /// What that pattern file will not mean to other programs, a line for each note.
    Notes {
        extension: String,
    },
    /// Rows of `.` and `O` and nothing else, as the classroom exercise prints them.
    Board,
    /// The same of the start that shows every known bug.
    ExamBoard,
    Picture {
        extension: String,
        theme: ThemeName,
        coloring: ColoringName,
        generations: String,
    },
    /// Of a name in the catalogue, or of a pattern written out.
    Thumbnail {
        text: String,
        theme: ThemeName,
    },
}

impl Export {
    /// What another editor would need in order to make it.
    pub fn needs(&self) -> Needs {
        match self.file {
            File::Clipboard { .. } | File::Board | File::ExamBoard | File::Notes { .. } => Needs::Editor,
            File::Thumbnail { .. } => Needs::Rules,
            File::Pattern { .. } | File::Picture { .. } => Needs::Tab(self.tab),
        }
    }
}

#[derive(Default)]
struct Limited(Vec<u8>);

impl Write for Limited {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > LARGEST_FILE {
            return Err(io::Error::other(
                "the file would be larger than the editor's limit of 512 MiB; macrocell is the smallest",
            ));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn format_of(extension: &str) -> Outcome<Format> {
    Ok(match extension {
        "rle" => Format::Rle,
        "mc" | "mc.gz" => Format::Macrocell,
        "cells" => Format::Plaintext,
        "txt" => Format::Grid,
        "lif" => Format::Life106,
        "csv" => Format::Csv,
        "apg" => Format::Apgcode,
        _ => return refuse(format!("there is no format .{extension}")),
    })
}

fn pattern_file(document: &Document, extension: &str, output: &mut Limited) -> Outcome {
    let format = format_of(extension)?;
    if extension.ends_with(".gz") {
        return Ok(gzipped(output, |packer| lifeworks::write(document, packer, format))?);
    }
    Ok(lifeworks::write(document, output, format)?)
}

fn board(document: &Document, selection: Option<Bounds>) -> Outcome<Vec<u8>> {
    let grid = Parts::of(document.rule()).grid;
    let whole = grid
        .width
        .zip(grid.height)
        .map(|(width, height)| Bounds::new(grid.corner().0, grid.corner().1, width, height));
    let Some(area) = selection.or(whole).or_else(|| document.pattern().bounds()) else {
        return refuse("there are no cells");
    };
    if *area.width().max(area.height()) > WIDEST_BOARD.into() || document.pattern().highest_state() > 1 {
        return refuse(format!("a board has two states, and is at most {WIDEST_BOARD} cells across"));
    }
    let size = (usize::try_from(area.width())?, usize::try_from(area.height())?);
    let cells = sample(
        document.pattern(),
        &Window { corner: (area.left().clone(), area.top().clone()), size, shift: 0 },
    );
    let row = |row: &[u8]| {
        row.iter().map(|&state| [".", "O"][usize::from(state)]).collect::<Vec<_>>().join(" ") + "\n"
    };
    Ok(cells.chunks(size.0).map(row).collect::<String>().into_bytes())
}

/// A small PNG of a pattern.
pub fn thumbnail(document: &Document, theme: ThemeName, control: &Control) -> Result<Vec<u8>, Refusal> {
    let mut png = Vec::new();
    Picture::new(document).size(THUMBNAIL_PIXELS).grid(false).theme(theme.into()).write_with(
        PictureFormat::Png,
        &mut png,
        control,
    )?;
    Ok(png)
}

impl Editor {
    /// Makes a file, unless `control` is cancelled first.
    pub fn export(
        &self,
        Export { tab, subject, file }: Export,
        control: &Control,
    ) -> Result<Vec<u8>, Refusal> {
        let mut output = Limited::default();
        match file {
            File::Thumbnail { text, theme } => {
                return thumbnail(self.read_text(text.as_bytes())?.document(), theme, control);
            }
            File::Clipboard { cuts } => {
                let (copied, area) = self.change(tab, |tab| {
                    if cuts {
                        tab.begin_cut()?;
                    }
                    let area = tab.layer.selection().map(|selection| selection.area.clone());
                    Ok((tab.document(Subject { selection: area.is_some(), start: false })?, area))
                })?;
                match area {
                    Some(area) => rle_of_area(&copied, &area, &mut output)?,
                    None => lifeworks::write(&copied, &mut output, Format::Rle)?,
                }
            }
            File::Board => {
                let area =
                    self.read(tab, |tab| tab.layer.selection().map(|selection| selection.area.clone()))?;
                return board(&self.document(tab, subject)?, area.filter(|_| subject.selection));
            }
            File::ExamBoard => writeln!(output, "{}", lifeworks::Board::exam())?,
            File::Pattern { extension } => {
                pattern_file(&self.document(tab, subject)?, &extension, &mut output)?
            }
            File::Notes { extension } => {
                return Ok(format_of(&extension)?
                    .notes(&self.document(tab, subject)?)
                    .join("\n")
                    .into_bytes());
            }
            File::Picture { extension, theme, coloring, generations } => {
                let format = match extension.as_str() {
                    "png" => PictureFormat::Png,
                    "svg" => PictureFormat::Svg,
                    "gif" => PictureFormat::Gif,
                    "apng" => PictureFormat::Apng,
                    _ => return refuse(format!("there is no picture format .{extension}")),
                };
                let coloring = match coloring {
                    ColoringName::State => Coloring::State,
                    ColoringName::Age => Coloring::Age,
                    ColoringName::Fate => Coloring::Fate,
                };
                let mut picture = Picture::new(&self.document(tab, subject)?)
                    .resources(self.resources())
                    .theme(theme.into())
                    .coloring(coloring);
                if !generations.trim().is_empty() {
                    picture = picture.generations(count::generations(&generations).map_err(Refusal)?);
                }
                picture.write_with(format, &mut output, control)?;
            }
        }
        Ok(output.0)
    }
}
