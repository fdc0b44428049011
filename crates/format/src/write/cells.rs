//! The formats that spell out every cell: plaintext, the spaced grid, CSV and Life 1.06.

use std::io::{self, Write};

use lifeworks_pattern::bands::Bands;
use lifeworks_pattern::{Bounds, LEAF_SIDE};
use lifeworks_rule::Rule;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::rle::listed;
use super::{WriteError, check_position, comments, write_lines};
use crate::stamp::Stamp;
use crate::{Document, limits, list_comments};

fn two_states_only(document: &Document, format: &str) -> Result<(), WriteError> {
    match document.pattern.highest_state() {
        state @ 2.. => Err(WriteError::Unsuitable(format!(
            "{format} holds only two states, and a cell is in state {state}; use RLE"
        ))),
        _ => Ok(()),
    }
}

/// The rectangle around the live cells.
struct Rectangle {
    bands: Bands,
    bounds: Bounds,
    corner: (i64, i64),
}

impl Rectangle {
    fn of(document: &Document, format: &str) -> Result<Self, WriteError> {
        let (bands, bounds, corner) = listed(document, format)?;
        if bounds.width() * bounds.height() > limits::GRID_CELLS.into()
            || *bounds.height() > (limits::HELD_LINES / 2).into()
        {
            let size = format!("{}×{}", bounds.width(), bounds.height());
            return Err(WriteError::TooLarge(format!(
                "{size} cells is too large for {format}, whose limit is 2^28 cells in 2^23 rows"
            )));
        }
        Ok(Self { bands, bounds, corner })
    }

    fn write(&self, symbols: &[String], separator: &str, output: &mut impl Write) -> io::Result<()> {
        let [width, height] =
            [self.bounds.width(), self.bounds.height()].map(|side| side.to_usize().unwrap_or(0));
        let mut write_row = |states: &[u8]| -> io::Result<()> {
            for (x, &state) in states.iter().enumerate() {
                output.write_all(symbols[usize::from(state)].as_bytes())?;
                output.write_all(if x + 1 < width { separator } else { "\n" }.as_bytes())?;
            }
            Ok(())
        };
        let (mut states, mut next_row) = (vec![0; width], 0);
        self.bands.try_for_each(|top, leaves| {
            for (y, row) in
                (0..LEAF_SIDE).zip(top - self.corner.1..).filter(|(_, row)| (0..height as i64).contains(row))
            {
                states.fill(0);
                (next_row..row).try_for_each(|_| write_row(&states))?;
                for &(left, leaf) in leaves {
                    for (x, column) in (0..LEAF_SIDE)
                        .zip(left - self.corner.0..)
                        .filter(|(_, column)| (0..width as i64).contains(column))
                    {
                        states[column as usize] = leaf.state(x, y);
                    }
                }
                write_row(&states)?;
                next_row = row + 1;
            }
            Ok(())
        })
    }
}

pub(super) fn write_plaintext(
    document: &Document,
    spaced: bool,
    output: &mut impl Write,
) -> Result<(), WriteError> {
    let format = if spaced { "a grid" } else { "plaintext" };
    two_states_only(document, format)?;
    let rectangle = Rectangle::of(document, format)?;
    check_position(&rectangle.bounds)?;
    let position = (rectangle.bounds.left(), rectangle.bounds.top());
    let bare = Document::new(document.pattern.clone(), Default::default());
    let stamp = Stamp::text(document, position);
    let says_nothing = stamp == Stamp::text(&bare, (&0.into(), &0.into())) && document.about == bare.about;
    if !says_nothing || document.pattern.is_empty() {
        writeln!(output, "!{stamp}")?;
        write_lines(comments(document, ["!Name:", "!Author:", "!"], true), output)?;
    }
    Ok(rectangle.write(&[".".to_owned(), "O".to_owned()], if spaced { " " } else { "" }, output)?)
}

pub(super) fn write_csv(document: &Document, output: &mut impl Write) -> Result<(), WriteError> {
    if document.pattern.is_empty() {
        return Ok(writeln!(output, "0")?);
    }
    let states: Vec<String> = (0..=u8::MAX).map(|state| state.to_string()).collect();
    Ok(Rectangle::of(document, "CSV")?.write(&states, ",", output)?)
}

pub(super) fn write_list(document: &Document, output: &mut impl Write) -> Result<(), WriteError> {
    const FORMAT: &str = "Life 1.06";
    two_states_only(document, FORMAT)?;
    let (bands, bounds, corner) = listed(document, FORMAT)?;
    let edges = [bounds.left().clone(), bounds.top().clone(), bounds.right(), bounds.bottom()];
    let in_range = edges.iter().all(|edge| *edge.magnitude() <= BigUint::from(limits::EXTENT));
    if document.pattern.population() > limits::LISTED_CELLS.into() || !in_range {
        let cause = format!(
            "the pattern is too large for {FORMAT}, whose limit is {} cells within 2^62 of the origin",
            limits::LISTED_CELLS
        );
        return Err(WriteError::TooLarge(cause));
    }
    writeln!(output, "#Life 1.06")?;
    let bare = Document::new(document.pattern.clone(), Default::default());
    if *document != bare || document.pattern.is_empty() {
        writeln!(output, "#D {}", Stamp::list_text(document))?;
        // To Golly, #N says that the rule is Life, and those of its engines that lack Life then give up.
        let name = if document.rule == Rule::default() { "#N" } else { list_comments::NAME_IN_OTHER_RULES };
        let comments = comments(document, [name, "#O", "#D"], true);
        write_lines(comments.map(|line| list_comments::disguised(&line)), output)?;
    }
    if document.rule != Rule::default() {
        writeln!(output, "#R {}", document.rule)?;
    }
    let [left, top] = [0, 1].map(|edge| edges[edge].to_i64().unwrap_or(0));
    Ok(bands.try_for_each(|band_top, leaves| {
        for y in 0..LEAF_SIDE {
            for &(leaf_left, leaf) in leaves {
                for x in (0..LEAF_SIDE).filter(|&x| leaf.state(x, y) != 0) {
                    writeln!(
                        output,
                        "{} {}",
                        left + (leaf_left + x as i64 - corner.0),
                        top + (band_top + y as i64 - corner.1)
                    )?;
                }
            }
        }
        Ok::<(), io::Error>(())
    })?)
}
