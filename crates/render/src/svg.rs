//! Panels as SVG, with one path for each colour.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{self, Write};

use crate::palette::Palette;
use crate::sheet::{Raster, SWATCH, Sheet, TEXT_SIZE};
use crate::text::plain;
use crate::tiling::Point;

fn escaped(text: &str) -> String {
    html_escape::encode_text(&plain(text)).into_owned()
}

fn hex(palette: &Palette, index: u8) -> String {
    let [red, green, blue] = palette.colors[usize::from(index)];
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn lettering(text: &str, (x, y): (u32, u32), anchor: &str, palette: &Palette) -> String {
    let color = hex(palette, Palette::FULL);
    let style =
        format!(r#"font-family="sans-serif" font-size="{TEXT_SIZE}" text-anchor="{anchor}" fill="{color}""#);
    format!(r#"<text x="{x}" y="{y}" {style}>{}</text>"#, escaped(text))
}

fn add_polygon(path: &mut String, corners: impl Iterator<Item = Point>) {
    let rounded = |at: f64| (at * 100.0).round() / 100.0 + 0.0;
    for (number, (x, y)) in corners.enumerate() {
        _ = write!(path, "{}{},{}", if number == 0 { 'M' } else { ' ' }, rounded(x), rounded(y));
    }
    path.push('z');
}

/// The path of each colour but the paper's, and that of the grid lines.
fn paths(sheet: &Sheet, raster: &Raster) -> (BTreeMap<u8, String>, String) {
    let (mut fills, mut lines, shapes) = (BTreeMap::new(), String::new(), sheet.shapes());
    if sheet.draws_polygons() {
        for (x, y, color) in raster.cells() {
            let outline = sheet.outline(raster, (x, y), &shapes[y as usize % 2][x as usize % 2]);
            let (width, height) = (f64::from(sheet.panel.0), f64::from(sheet.panel.1));
            if outline.clone().all(|corner| corner.0 < 0.0)
                || outline.clone().all(|corner| corner.0 > width || corner.1 > height)
            {
                continue;
            }
            if color != Palette::PAPER {
                add_polygon(fills.entry(color).or_default(), outline.clone());
            }
            if sheet.grid && color != Palette::OUTSIDE {
                add_polygon(&mut lines, outline);
            }
        }
        return (fills, lines);
    }
    let block = |(x, y): (usize, usize), (columns, rows): (usize, usize), path: &mut String| {
        let (right, down) = (columns as f64 - 0.5, rows as f64 - 0.5);
        let corners = [(-0.5, -0.5), (right, -0.5), (right, down), (-0.5, down)]
            .map(|corner| sheet.tiling.position(corner));
        add_polygon(path, sheet.outline(raster, (x as i64, y as i64), &corners));
    };
    for (y, row) in raster.cells.chunks(raster.columns).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            if run[0] != Palette::PAPER {
                block((x, y), (run.len(), 1), fills.entry(run[0]).or_default());
            }
            x += run.len();
        }
    }
    // The outlines of every row and every column that is on the grid.
    let on_grid =
        || raster.cells().filter(|cell| cell.2 != Palette::OUTSIDE).map(|(x, y, _)| (x as usize, y as usize));
    if let Some(((left, top), (right, bottom))) =
        sheet.grid.then(|| on_grid().next().zip(on_grid().last())).flatten()
    {
        (top..=bottom).for_each(|y| block((left, y), (right + 1 - left, 1), &mut lines));
        (left..=right).for_each(|x| block((x, top), (1, bottom + 1 - top), &mut lines));
    }
    (fills, lines)
}

/// About the most memory that the paths of a panel take, with so many cells in view.
pub fn svg_bytes(sheet: &Sheet, cells: u64) -> u64 {
    const BYTES_PER_POLYGON: u64 = 64;
    // In a soup, every fourth square starts a run. Other shapes are filled, and outlined, one by one.
    let polygons = if sheet.draws_polygons() { cells * (1 + u64::from(sheet.grid)) } else { cells / 4 };
    polygons * BYTES_PER_POLYGON
}

/// Writes the panels, each with its caption if the sheet is a strip. `about` is a title and a description.
pub fn write_svg<E: From<io::Error>>(
    sheet: &Sheet,
    palette: &Palette,
    about: [&str; 2],
    panels: impl Iterator<Item = Result<(Raster, String), E>>,
    mut output: impl Write,
) -> Result<(), E> {
    let (width, height) = sheet.size();
    writeln!(
        output,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
    )?;
    for (tag, text) in ["title", "desc"].into_iter().zip(about).filter(|(_, text)| !text.is_empty()) {
        writeln!(output, "<{tag}>{}</{tag}>", escaped(text))?;
    }
    writeln!(output, r#"<rect width="100%" height="100%" fill="{}"/>"#, hex(palette, Palette::PAPER))?;
    for (number, panel) in (0..).zip(panels) {
        let ((raster, caption), (left, top), (width, height)) = (panel?, sheet.corner(number), sheet.panel);
        let ((fills, lines), is_square) = (paths(sheet, &raster), sheet.tiling.is_square());
        let crisp = if is_square { r#" shape-rendering="crispEdges""# } else { "" };
        writeln!(output, r#"<svg x="{left}" y="{top}" width="{width}" height="{height}"{crisp}>"#)?;
        for (color, path) in fills {
            writeln!(output, r#"<path fill="{}" d="{path}"/>"#, hex(palette, color))?;
        }
        if !lines.is_empty() {
            // Half a pixel over, a line is on the same pixels as in a PNG.
            let nudge = if is_square { r#" transform="translate(.5 .5)""# } else { "" };
            writeln!(
                output,
                r#"<path fill="none" stroke="{}"{nudge} d="{lines}"/>"#,
                hex(palette, Palette::GRID)
            )?;
        }
        writeln!(output, "</svg>")?;
        if sheet.strip.is_some() {
            writeln!(output, "{}", lettering(&caption, sheet.caption_at(number), "middle", palette))?;
        }
    }
    for key in sheet.keys() {
        let ((x, y), color) = (key.swatch, hex(palette, palette.index(key.value)));
        writeln!(output, r#"<rect x="{x}" y="{y}" width="{SWATCH}" height="{SWATCH}" fill="{color}"/>"#)?;
        writeln!(output, "{}", lettering(key.words, key.words_at, "start", palette))?;
    }
    Ok(writeln!(output, "</svg>")?)
}
