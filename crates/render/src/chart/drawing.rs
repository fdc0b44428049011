//! A chart as SVG or PNG.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::Once;

use plotters::coord::Shift;
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, ValueFormatter};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Axis, Chart};
use crate::encode::write_rgb_png;
use crate::palette::Theme;

const SIZE: (u32, u32) = (900, 640);
/// A legend of patterns has two columns, and each of its rows makes the picture this much taller.
const LEGEND_ROW: u32 = 24;
const LEGEND_COLUMNS: [i32; 2] = [50, 475];
const FONT: &str = "sans-serif";

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, limit: (i32, i32)) -> i32 {
        RangedCoordf64::from(self.range.clone()).map(value, limit)
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks(hint.max_num_points()) }
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        self.text(*value)
    }
}

impl Chart {
    fn legend_height(&self) -> u32 {
        self.legend.len().div_ceil(LEGEND_COLUMNS.len()) as u32 * LEGEND_ROW
    }

    fn size(&self) -> (u32, u32) {
        (SIZE.0, SIZE.1 + self.legend_height())
    }

    fn draw<B: DrawingBackend>(
        &self,
        root: DrawingArea<B, Shift>,
        theme: Theme,
    ) -> Result<(), DrawingAreaErrorKind<B::ErrorType>> {
        static FONT_IS_KNOWN: Once = Once::new();
        FONT_IS_KNOWN.call_once(|| {
            _ = plotters::style::register_font(FONT, FontStyle::Normal, dejavu::sans::regular())
        });
        let (colors, rgb) = (theme.colors(), |[red, green, blue]: [u8; 3]| RGBColor(red, green, blue));
        let (ink, paper) = (rgb(colors.cell), rgb(colors.paper));
        let text = |size: u32| (FONT, size).into_font().color(&ink);
        root.fill(&paper)?;
        let styles = colors.distinct.into_iter().chain([colors.cell]).map(|color| rgb(color).stroke_width(2));
        let (legend, below) = root
            .margin(12, 0, 0, 0)
            .titled(&self.heading(), text(22))?
            .split_vertically(self.legend_height());
        let places = (0..).flat_map(|row| LEGEND_COLUMNS.map(|x| (x, row * LEGEND_ROW as i32 + 14)));
        for ((label, style), (x, y)) in self.legend.iter().zip(styles.clone()).zip(places) {
            legend.draw(&PathElement::new([(x, y), (x + 20, y)], style.stroke_width(4)))?;
            legend.draw_text(label, &text(15).pos(Pos::new(HPos::Left, VPos::Center)), (x + 28, y))?;
        }
        for (area, panel) in below.split_evenly((self.panels.len(), 1)).iter().zip(&self.panels) {
            let mut chart = ChartBuilder::on(area)
                .margin(10)
                .margin_right(40)
                .x_label_area_size(46)
                .y_label_area_size(100)
                .build_cartesian_2d(self.across.clone(), panel.axis.clone())?;
            chart
                .configure_mesh()
                .x_labels(8)
                .y_labels(6)
                .x_desc(&self.across.label)
                .y_desc(&panel.axis.label)
                .bold_line_style(rgb(colors.grid))
                .axis_style(ink)
                .label_style(text(15))
                .axis_desc_style(text(17))
                .draw()?;
            for ((name, points), style) in panel.lines.iter().zip(styles.clone()) {
                let legend = move |(x, y): (i32, i32)| PathElement::new([(x, y), (x + 20, y)], style);
                chart
                    .draw_series(LineSeries::new(points.iter().copied(), style))?
                    .label(*name)
                    .legend(legend);
            }
            if panel.lines.len() > 1 && self.legend.is_empty() {
                let position = SeriesLabelPosition::UpperLeft;
                chart
                    .configure_series_labels()
                    .position(position)
                    .background_style(paper.mix(0.85))
                    .label_font(text(15))
                    .draw()?;
            }
        }
        root.present()
    }

    /// Writes it as SVG.
    pub fn write_svg(&self, theme: Theme, mut output: impl Write) -> io::Result<()> {
        let mut text = String::new();
        self.draw(SVGBackend::with_string(&mut text, self.size()).into_drawing_area(), theme)
            .map_err(|error| io::Error::other(error.to_string()))?;
        output.write_all(text.as_bytes())
    }

    /// Writes it as PNG.
    pub fn write_png(&self, theme: Theme, output: impl Write) -> io::Result<()> {
        let size = self.size();
        let mut pixels = vec![0; 3 * (size.0 * size.1) as usize];
        self.draw(BitMapBackend::with_buffer(&mut pixels, size).into_drawing_area(), theme)
            .map_err(|error| io::Error::other(error.to_string()))?;
        write_rgb_png(&pixels, size, output)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_whole() {
        let labels = |values: [f64; 2], is_logarithmic: bool| {
            let axis = Axis::around(values.into_iter(), "", is_logarithmic, false);
            axis.ticks(4).into_iter().map(|tick| axis.text(tick)).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(labels([0.0, 2.0], false), "0 1 2");
        assert_eq!(labels([100.0, 1900.0], false), "500 1,000 1,500");
        assert_eq!(labels([0.0, 2e7], false), "0 5,000,000 1×10⁷ 1.5×10⁷ 2×10⁷");
        assert_eq!(labels([0.0, 18.1], true), "1 10⁵ 10¹⁰ 10¹⁵");
    }
}
