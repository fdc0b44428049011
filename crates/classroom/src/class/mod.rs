//! The checks of a whole class, as CSV, JSON or a page.

mod marked;
mod page;

use std::io::{self, BufWriter, Write};

use lifeworks_format::spreadsheet::as_text;
use serde_json::json;

pub use self::marked::{Marked, VERDICTS, is_program, summary};
use crate::BoardCheck;
use crate::words::one_line;

/// How the checks of a class are saved.
#[derive(Clone, Copy)]
pub enum Format {
    /// A row for each file.
    Csv,
    /// The list `results`, with the keys of a single check.
    Json,
    /// One page that shows each first wrong board.
    Html,
}

fn write_csv(class: &[Marked], output: impl Write) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(output);
    csv.write_record([
        "file",
        "verdict",
        "generation",
        "line",
        "wrong_cells",
        "bugs",
        "untested",
        "details",
    ])?;
    for marked in class {
        let check = marked.outcome.as_ref().ok();
        let wrong = check.and_then(BoardCheck::difference);
        let fields = [
            marked.name.clone(),
            marked.verdict().to_owned(),
            wrong.map(|wrong| wrong.generation.to_string()).unwrap_or_default(),
            wrong.map(|wrong| wrong.line.to_string()).unwrap_or_default(),
            wrong.map(|wrong| wrong.wrong_cells().count().to_string()).unwrap_or_default(),
            check.map(|check| check.bugs().join(" ")).unwrap_or_default(),
            check.map(|check| check.untested().join(" ")).unwrap_or_default(),
            marked.details(),
        ];
        csv.write_record(fields.map(|field| as_text(&one_line(&field))))?;
    }
    csv.flush()
}

/// Writes the checks of a class.
pub fn write(class: &[Marked], format: Format, output: &mut dyn Write) -> io::Result<()> {
    let mut output = BufWriter::new(output);
    match format {
        Format::Csv => write_csv(class, &mut output),
        Format::Json => {
            writeln!(output, "{}", json!({"results": class.iter().map(Marked::json).collect::<Vec<_>>()}))
        }
        Format::Html => page::write(class, &mut output),
    }?;
    output.flush()
}
