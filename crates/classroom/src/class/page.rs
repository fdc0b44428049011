//! The checks of a class as one HTML page, which loads nothing and runs no script.

use std::io::{self, Write};

use super::{Marked, summary};
use crate::words::one_line;
use crate::{Board, BoardCheck, report};

/// A larger board is shown only around its first wrong cell.
const SHOWN_SIDE: usize = 60;

fn escaped(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(&one_line(text)).into_owned()
}

/// A board as inline SVG, with a ring round each of the `wrong` cells.
fn figure(caption: &str, board: &Board, wrong: &[(usize, usize)]) -> String {
    let (width, height) = (board.width().min(SHOWN_SIDE), board.height().min(SHOWN_SIDE));
    let (first_x, first_y) = wrong.first().copied().unwrap_or_default();
    let left = first_x.saturating_sub(width / 2).min(board.width() - width);
    let top = first_y.saturating_sub(height / 2).min(board.height() - height);
    let is_shown =
        |&(x, y): &(usize, usize)| (left..left + width).contains(&x) && (top..top + height).contains(&y);
    let squares = |cells: &mut dyn Iterator<Item = (usize, usize)>| -> String {
        cells.map(|(x, y)| format!("M{} {}h1v1h-1z", x - left, y - top)).collect()
    };
    let shown = (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x, y)));
    let live = squares(&mut shown.filter(|&(x, y)| board.is_alive(x, y)));
    let marked = squares(&mut wrong.iter().copied().filter(is_shown));
    let columns = (0..=width).map(|x| format!("M{x} 0v{height}"));
    let lines: String = columns.chain((0..=height).map(|y| format!("M0 {y}h{width}"))).collect();
    let is_part = (width, height) != (board.width(), board.height());
    let part = if is_part { format!(", from row {top} and column {left}") } else { String::new() };
    format!(
        "<figure><svg role=\"img\" aria-label=\"{caption}\" viewBox=\"-.2 -.2 {width}.4 {height}.4\">\
         <path class=\"live\" d=\"{live}\"/><path class=\"lines\" d=\"{lines}\"/><path class=\"marked\" d=\"{marked}\"/>\
         </svg><figcaption>{caption}{part}</figcaption></figure>"
    )
}

fn write_check(check: &BoardCheck, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "<p>{}</p>", escaped(&report::headline(check)))?;
    if let Some(difference) = check.difference() {
        let wrong: Vec<(usize, usize)> = difference.wrong_cells().collect();
        let boards = [
            ("The generation before", difference.before.as_ref()),
            ("Printed", Some(&difference.printed)),
            ("Correct", Some(&difference.expected)),
        ];
        let figures = boards.into_iter().filter_map(|(caption, board)| Some(figure(caption, board?, &wrong)));
        writeln!(output, "<div class=\"boards\">{}</div>", figures.collect::<String>())?;
        let reasons =
            report::reasons(difference).into_iter().map(|reason| format!("<li>{}</li>", escaped(&reason)));
        writeln!(output, "<p>Counting rows and columns from 0:</p><ul>{}</ul>", reasons.collect::<String>())?;
    }
    report::remarks(check).iter().try_for_each(|remark| writeln!(output, "<p>{}</p>", escaped(remark)))
}

pub(super) fn write(class: &[Marked], output: &mut impl Write) -> io::Result<()> {
    writeln!(
        output,
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>Game of Life: homework check</title>\n<style>\n{}</style>\n<h1>Game of Life: homework check</h1>\n\
         <p>{}</p>\n<table>\n<tr><th>File</th><th>Verdict</th><th>Details</th></tr>",
        include_str!("page.css"),
        summary(class)
    )?;
    let badge = |marked: &Marked| {
        let verdict = marked.verdict();
        format!("<span class=\"verdict {}\">{verdict}</span>", verdict.replace(' ', "-"))
    };
    for (number, marked) in class.iter().enumerate() {
        let (name, badge, details) = (escaped(&marked.name), badge(marked), escaped(&marked.details()));
        writeln!(
            output,
            "<tr><td><a href=\"#file-{number}\">{name}</a></td><td>{badge}</td><td>{details}</td></tr>"
        )?;
    }
    writeln!(output, "</table>")?;
    for (number, marked) in class.iter().enumerate() {
        writeln!(
            output,
            "<section id=\"file-{number}\">\n<h2>{} {}</h2>",
            escaped(&marked.name),
            badge(marked)
        )?;
        match &marked.outcome {
            Ok(check) => write_check(check, output)?,
            Err(cause) => writeln!(output, "<p>Not checked: {}.</p>", escaped(cause))?,
        }
        writeln!(output, "</section>")?;
    }
    writeln!(output, "</html>")
}
