//! The output as lines of numbered glyphs, so that later stages need know nothing of Unicode or colour.

use anstyle::{Color, Effects, Style};
use rustc_hash::FxHashMap;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::Doubt;
use super::screen::{Line, Screen};

pub(super) type Glyph = u16;
pub(super) const BLANK: Glyph = 0;

/// What lies between two rows where a whole board is printed as one nested list.
const FOLDS: [&str; 7] = ["], [", "],[", "] [", "}, {", "', '", "\", \"", "\",\""];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Unit {
    Character,
    /// A character, and a blank after each that is two columns wide, as an emoji is.
    Column,
    /// A word or a sign. Blanks are left out, so cells need not be equally wide.
    Word,
    /// The upper or the lower half of a character, so that a line of half blocks is two rows.
    Half,
}

/// What one half of a character is filled with.
fn half(character: &str, is_upper: bool) -> &str {
    match character {
        "▀" | "▄" if (character == "▀") == is_upper => "█",
        "▀" | "▄" => " ",
        _ => character,
    }
}

/// A way to cut text into glyphs.
#[derive(Clone, Copy)]
pub(crate) struct Spelling {
    unit: Unit,
    /// Whether colours tell glyphs apart.
    coloured: bool,
    /// Where to break lines.
    fold: Option<&'static str>,
}

impl Spelling {
    /// Those that could make a difference, the plainest first.
    pub(crate) fn all(screen: &Screen) -> Vec<Self> {
        let any = |test: &dyn Fn(&Line) -> bool| screen.lines.iter().any(test);
        let has_wide =
            any(&|line| !line.text.is_ascii() && line.text.graphemes(true).any(|text| text.width() > 1));
        let has_colours = any(&|line| line.styles.iter().any(|(_, style)| !style.is_plain()));
        let has_halves = any(&|line| line.text.contains(['▀', '▄']));
        let folds = FOLDS.into_iter().filter(|fold| any(&|line| line.text.contains(fold))).map(Some);
        let mut spellings =
            Vec::from_iter(has_halves.then_some(Self { unit: Unit::Half, coloured: false, fold: None }));
        for fold in [None].into_iter().chain(folds) {
            for coloured in [false, true].into_iter().filter(|&coloured| has_colours || !coloured) {
                let units = [Unit::Character, Unit::Column, Unit::Word].into_iter();
                let units = units.filter(|&unit| has_wide || unit != Unit::Column);
                spellings.extend(units.map(|unit| Self { unit, coloured, fold }));
            }
        }
        spellings.sort_by_key(|spelling| spelling.doubt());
        spellings
    }

    pub(crate) fn doubt(self) -> Doubt {
        Doubt::from(self.unit == Unit::Word || self.coloured || self.fold.is_some())
    }
}

pub(super) struct GlyphLine<'a> {
    pub(super) number: usize,
    pub(super) text: &'a str,
    pub(super) glyphs: Vec<Glyph>,
    pub(super) starts_screen: bool,
}

pub(crate) struct Page<'a> {
    pub(super) lines: Vec<GlyphLine<'a>>,
    pub(super) doubt: Doubt,
    unit: Unit,
    /// What each glyph looks like.
    looks: Vec<(&'a str, Style)>,
    numbers: FxHashMap<(&'a str, Style), Glyph>,
}

/// The pieces of some text that are a glyph each, with where they start.
fn pieces(text: &str, unit: Unit) -> Box<dyn Iterator<Item = (usize, &str)> + '_> {
    match unit {
        Unit::Word => Box::new(words(text)),
        _ if text.is_ascii() => Box::new((0..text.len()).map(|at| (at, &text[at..=at]))),
        _ => Box::new(text.grapheme_indices(true)),
    }
}

fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_letter = |piece: &str| piece.starts_with(char::is_alphanumeric);
    let mut characters = pieces(text, Unit::Character).peekable();
    std::iter::from_fn(move || {
        let (start, first) = characters.find(|(_, piece)| !piece.trim().is_empty())?;
        let mut end = start + first.len();
        while let Some((_, next)) = characters.next_if(|(_, next)| is_letter(first) && is_letter(next)) {
            end += next.len();
        }
        Some((start, &text[start..end]))
    })
}

impl<'a> Page<'a> {
    pub(crate) fn of(screen: &'a Screen, spelling: Spelling) -> Self {
        let mut page = Self {
            lines: Vec::new(),
            doubt: spelling.doubt(),
            unit: spelling.unit,
            looks: Vec::new(),
            numbers: FxHashMap::default(),
        };
        page.glyph(" ", Style::new());
        for line in &screen.lines {
            if page.is_halved() {
                for is_upper in [true, false] {
                    let halves = pieces(&line.text, Unit::Half).map(|(_, piece)| half(piece, is_upper));
                    let glyphs = halves.map(|piece| page.glyph(piece, Style::new())).collect();
                    let starts_screen = is_upper && line.starts_screen;
                    page.lines.push(GlyphLine {
                        number: line.number,
                        text: &line.text,
                        glyphs,
                        starts_screen,
                    });
                }
                continue;
            }
            let folds = spelling.fold.into_iter().flat_map(|fold| line.text.match_indices(fold));
            let ends: Vec<usize> =
                folds.map(|(at, fold)| at + fold.len() - 1).chain([line.text.len()]).collect();
            let mut start = 0;
            for &end in &ends {
                let (text, mut glyphs) = (&line.text[start..end], Vec::new());
                for (at, piece) in pieces(text, spelling.unit) {
                    let run = line.styles.partition_point(|&(end, _)| end <= start + at);
                    let style = if spelling.coloured { line.styles[run].1 } else { Style::new() };
                    glyphs.push(page.glyph(piece, style));
                    glyphs.extend((spelling.unit == Unit::Column && piece.width() > 1).then_some(BLANK));
                }
                let starts_screen = start == 0 && (line.starts_screen || ends.len() > 1);
                page.lines.push(GlyphLine { number: line.number, text, glyphs, starts_screen });
                start = end;
            }
        }
        page
    }

    fn glyph(&mut self, text: &'a str, style: Style) -> Glyph {
        let shows_blanks = style.get_bg_color().is_some() || style.get_effects().contains(Effects::INVERT);
        let look = if text == " " && !shows_blanks { (text, Style::new()) } else { (text, style) };
        if let Some(&glyph) = self.numbers.get(&look) {
            return glyph;
        }
        // So many different glyphs are prose, and can share the last number.
        if self.looks.len() <= usize::from(Glyph::MAX) {
            self.numbers.insert(look, self.looks.len() as Glyph);
            self.looks.push(look);
        }
        (self.looks.len() - 1) as Glyph
    }

    pub(super) fn text(&self, glyphs: &[Glyph]) -> String {
        glyphs.iter().map(|&glyph| self.looks[usize::from(glyph)].0).collect()
    }

    /// Whether symbols of as many characters take up different widths, as an emoji and a dot do.
    pub(super) fn are_uneven(&self, symbols: &[Vec<Glyph>]) -> bool {
        let width = |symbol: &Vec<Glyph>| self.text(symbol).width();
        self.unit == Unit::Character && symbols.iter().any(|symbol| width(symbol) != width(&symbols[0]))
    }

    /// Whether each line of the text is two rows.
    pub(super) fn is_halved(&self) -> bool {
        self.unit == Unit::Half
    }

    /// How many of their characters can be seen.
    pub(super) fn ink(&self, glyphs: &[Glyph]) -> usize {
        let looks =
            glyphs.iter().filter(|&&glyph| glyph != BLANK).map(|&glyph| self.looks[usize::from(glyph)].0);
        looks.map(|text| text.chars().filter(|&c| c != '\t').count()).sum()
    }

    /// A word or two for the colours of the glyphs, if they have any.
    pub(super) fn colour(&self, glyphs: &[Glyph]) -> Option<String> {
        let style =
            glyphs.iter().map(|&glyph| self.looks[usize::from(glyph)].1).find(|style| !style.is_plain())?;
        Some(match style.get_bg_color().or(style.get_fg_color()) {
            Some(Color::Ansi(colour)) => format!("{colour:?}").to_lowercase().replace("bright", "bright "),
            Some(Color::Ansi256(colour)) => format!("colour {}", colour.0),
            Some(Color::Rgb(colour)) => format!("#{:02x}{:02x}{:02x}", colour.0, colour.1, colour.2),
            None => "highlight".to_owned(),
        })
    }
}
