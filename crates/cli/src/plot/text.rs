//! A chart in Braille dots. The colours are dropped again wherever the output is not a terminal.

use std::io::IsTerminal;

use anstyle::{AnsiColor, Style};
use lifeworks::internal::drawing::{Axis, Chart, Comparison, Panel};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{Canvas, Line};

const ROWS: u16 = 9;
/// Columns for the labels of the vertical axis.
const GUTTER: usize = 10;
const COLORS: [AnsiColor; Comparison::MOST_LINES] = {
    use AnsiColor::*;
    [Cyan, Yellow, Magenta, Green, Red, BrightBlue, BrightBlack, BrightMagenta]
};

/// Which of `count` characters, of `dots` dots each, a value falls in.
fn place(axis: &Axis, value: f64, count: u16, dots: u16) -> usize {
    let share = (value - axis.range.start) / (axis.range.end - axis.range.start);
    (share * f64::from(count * dots - 1)).round() as usize / usize::from(dots)
}

fn style(line: usize) -> Style {
    COLORS[line % COLORS.len()].on_default()
}

/// Puts each line's number on it, in columns of their own, which tells the lines apart where there is no colour.
fn number_lines(panel: &Panel, across: &Axis, dots: &mut Buffer) {
    let columns = dots.area.width;
    for (number, (_, points)) in (0..).zip(&panel.lines) {
        let wanted = usize::from(columns) * (usize::from(number) + 1) / (panel.lines.len() + 1);
        let column = |point: &(f64, f64)| place(across, point.0, columns, 2);
        let Some(point) = points.iter().min_by_key(|point| column(point).abs_diff(wanted)) else { continue };
        let row = ROWS - 1 - place(&panel.axis, point.1, ROWS, 4) as u16;
        dots[(column(point) as u16, row)].set_char((b'1' + number).into()).set_fg(Color::Indexed(number));
    }
}

fn panel(panel: &Panel, chart: &Chart, columns: u16) -> String {
    let across = &chart.across;
    let mut dots = Buffer::empty(Rect::new(0, 0, columns, ROWS));
    let canvas = Canvas::default()
        .x_bounds([across.range.start, across.range.end])
        .y_bounds([panel.axis.range.start, panel.axis.range.end]);
    let canvas = canvas.paint(|context| {
        for (number, (_, points)) in (0..).zip(&panel.lines) {
            for (from, to) in points.iter().zip(points.iter().skip(1).chain(points.last())) {
                context.draw(&Line::new(from.0, from.1, to.0, to.1, Color::Indexed(number)));
            }
        }
    });
    canvas.render(dots.area, &mut dots);
    if !chart.legend.is_empty() {
        number_lines(panel, across, &mut dots);
    }

    let legend =
        panel.lines.iter().enumerate().map(|(line, (name, _))| format!("{0}{name}{0:#}", style(line)));
    let legend = if panel.lines.len() > 1 && chart.legend.is_empty() {
        format!(": {}", legend.collect::<Vec<_>>().join(" and "))
    } else {
        String::new()
    };
    let mut text = format!("{:GUTTER$} {}{legend}\n", "", panel.axis.label);
    for row in 0..ROWS {
        let is_here = |&tick: &f64| place(&panel.axis, tick, ROWS, 4) == usize::from(ROWS - 1 - row);
        let label = panel.axis.ticks(5).into_iter().find(is_here).map(|tick| panel.axis.text(tick));
        text += &format!(
            "{:>GUTTER$}{}",
            label.clone().unwrap_or_default(),
            if label.is_some() { '┤' } else { '│' }
        );
        let cells = (0..columns).map(|column| &dots[(column, row)]).map(|cell| match cell.fg {
            Color::Indexed(line) => format!("{0}{1}{0:#}", style(line.into()), cell.symbol()),
            _ => " ".to_owned(),
        });
        text += cells.collect::<String>().trim_end();
        text.push('\n');
    }
    text
}

pub fn drawn(chart: &Chart) -> String {
    let width = std::io::stdout()
        .is_terminal()
        .then(|| ratatui::crossterm::terminal::size().ok())
        .flatten()
        .map_or(80, |size| size.0);
    let columns = width.clamp(40, 160) - GUTTER as u16 - 6;
    let (mut line, mut labels) = (vec!['─'; columns.into()], String::new());
    for tick in chart.across.ticks(usize::from(columns) / 10) {
        let (column, text) = (place(&chart.across, tick, columns, 2), chart.across.text(tick));
        line[column] = '┬';
        let start = (GUTTER + 1 + column).saturating_sub(text.chars().count() / 2);
        labels = format!("{labels:<0$} {text}", start.saturating_sub(1));
    }
    let axis = format!("{:GUTTER$}└{}\n{labels}\n", "", line.iter().collect::<String>());
    let panels: Vec<String> = chart.panels.iter().map(|each| panel(each, chart, columns) + &axis).collect();
    let indent = GUTTER + (usize::from(columns) - chart.across.label.len()) / 2;
    let key = |(line, label)| format!("{1:GUTTER$} {0}{2} ⠒⠒ {label}{0:#}\n", style(line), "", line + 1);
    let legend: String = chart.legend.iter().enumerate().map(key).collect();
    format!("{}\n{legend}\n{}{:indent$}{}\n", chart.heading(), panels.join("\n"), "", chart.across.label)
}
