//! Themes, and the colours of one picture.

use lifeworks_rule::{Parts, Rule};

/// Red, green and blue.
pub type Color = [u8; 3];

/// A set of colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// Dark cells on white, which also suits paper.
    #[default]
    Light,
    /// Light cells on near black.
    Dark,
    /// On white, in Okabe and Ito's colours, which differ also for colour-blind readers. A rule's own colours
    /// are not used.
    ColorBlind,
}

pub(crate) struct Colors {
    pub(crate) paper: Color,
    pub(crate) grid: Color,
    outside: Color,
    pub(crate) cell: Color,
    /// Far apart, for states that have no order. The first two also draw charts.
    pub(crate) distinct: [Color; 7],
    /// From young to old.
    ramp: [Color; 3],
    born: Color,
    dying: Color,
}

impl Theme {
    pub(crate) fn colors(self) -> Colors {
        let light = Colors {
            paper: [255, 255, 255],
            grid: [218, 222, 228],
            outside: [196, 201, 209],
            cell: [24, 30, 44],
            distinct: [
                [37, 99, 235],
                [220, 70, 40],
                [222, 165, 30],
                [30, 150, 90],
                [150, 70, 200],
                [20, 160, 190],
                [215, 80, 150],
            ],
            ramp: [[245, 150, 30], [200, 50, 110], [35, 40, 120]],
            born: [140, 215, 150],
            dying: [220, 70, 40],
        };
        match self {
            Self::Light => light,
            Self::Dark => Colors {
                paper: [16, 19, 26],
                grid: [42, 47, 58],
                outside: [66, 72, 86],
                cell: [236, 240, 246],
                distinct: [
                    [96, 165, 250],
                    [248, 113, 90],
                    [240, 200, 80],
                    [80, 210, 140],
                    [190, 140, 250],
                    [70, 210, 230],
                    [240, 130, 190],
                ],
                ramp: [[255, 235, 130], [240, 110, 100], [90, 110, 235]],
                born: [35, 110, 70],
                dying: [248, 113, 90],
            },
            Self::ColorBlind => Colors {
                cell: [0, 0, 0],
                distinct: [
                    [0, 114, 178],
                    [213, 94, 0],
                    [230, 159, 0],
                    [86, 180, 233],
                    [0, 158, 115],
                    [204, 121, 167],
                    [240, 228, 66],
                ],
                ramp: [[230, 159, 0], [0, 114, 178], [0, 0, 0]],
                born: [86, 180, 233],
                dying: [213, 94, 0],
                ..light
            },
        }
    }
}

pub(crate) fn mix(from: Color, to: Color, share: f64) -> Color {
    std::array::from_fn(|i| {
        (f64::from(from[i]) + (f64::from(to[i]) - f64::from(from[i])) * share).round() as u8
    })
}

fn along([first, middle, last]: [Color; 3], share: f64) -> Color {
    if share < 0.5 { mix(first, middle, 2.0 * share) } else { mix(middle, last, 2.0 * share - 1.0) }
}

/// What the values of cells mean, from 1 up. 0 is always empty.
#[derive(Clone, Copy)]
pub enum Ink<'a> {
    /// The states of a rule.
    States(&'a Rule),
    /// Generations alive, up to this many.
    Ages(u8),
    /// 1 is about to die, 2 is about to be born, and 3 survives.
    Fates,
    /// Densities, up to 255.
    Shades,
}

/// The colours of one picture. The first few have fixed jobs, and the rest are those of the cells.
#[derive(Clone)]
pub struct Palette {
    pub(crate) colors: Vec<Color>,
    /// The highest value of a cell.
    values: usize,
}

impl Palette {
    pub(crate) const PAPER: u8 = 0;
    pub(crate) const GRID: u8 = 1;
    /// What lies beyond the edge of a bounded grid.
    pub const OUTSIDE: u8 = 2;
    /// This many colours from here on go from faint to full text.
    pub(crate) const TEXT: u8 = 3;
    pub(crate) const TEXT_SHADES: u8 = 5;
    /// Full text, and a square that is full of cells.
    pub(crate) const FULL: u8 = Self::TEXT + Self::TEXT_SHADES - 1;
    pub(crate) const CELLS: usize = (Self::TEXT + Self::TEXT_SHADES) as usize;
    /// A lone cell in a large square is still drawn this strongly.
    const FAINTEST: f64 = 0.5;

    /// The palette for one meaning of the cells.
    pub fn new(theme: Theme, ink: Ink) -> Self {
        let mut theme_colors = theme.colors();
        let values = match ink {
            Ink::States(rule) => usize::from(rule.states() - 1),
            Ink::Ages(most) => most.into(),
            Ink::Fates => 3,
            Ink::Shades => 255,
        };
        let (mut palette, share) = (Self { colors: Vec::new(), values }, |value: usize| {
            (value - 1) as f64 / (values - 1).max(1) as f64
        });
        let own = |state: u8| {
            if let Ink::States(rule) = ink {
                rule.state_color(state).filter(|_| theme != Theme::ColorBlind)
            } else {
                None
            }
        };
        // A rule's colours are chosen for its own background, where a light one would vanish on white.
        let is_pale = |state: usize| {
            own(state as u8).is_some_and(|color| {
                color.iter().zip(theme_colors.paper).all(|(&part, paper)| part.abs_diff(paper) < 48)
            })
        };
        if (1..=values).any(is_pale) {
            theme_colors = if theme == Theme::Light { Theme::Dark } else { Theme::Light }.colors();
            theme_colors.paper = own(0).unwrap_or(theme_colors.paper);
        }
        let Colors { paper, grid, outside, cell, distinct, ramp, born, dying } = theme_colors;
        palette.colors = vec![paper, grid, outside];
        palette.colors.extend(
            (1..=Self::TEXT_SHADES)
                .map(|shade| mix(paper, cell, f64::from(shade) / f64::from(Self::TEXT_SHADES))),
        );
        palette.colors.resize(usize::from(palette.index(values as u8)) + 1, paper);
        for value in (1..=values).rev() {
            let index = usize::from(palette.index(value as u8));
            palette.colors[index] = own(value as u8).unwrap_or_else(|| match ink {
                // Dying cells fade, and so does History's trail.
                Ink::States(rule) => match Parts::of(rule).transition {
                    transition if transition.is_dormant(value as u8) => {
                        mix(distinct[0], paper, 0.3 + 0.5 * share(value))
                    }
                    _ if value == 1 => cell,
                    transition if transition.ages() => {
                        mix(distinct[0], paper, 0.8 * (value - 2) as f64 / (values - 1) as f64)
                    }
                    transition if transition.trail_state() == Some(value as u8) => {
                        mix(distinct[0], paper, 0.7)
                    }
                    _ => mix(distinct[(value - 2) % 7], cell, ((value - 2) / 7 % 4) as f64 / 5.0),
                },
                Ink::Ages(_) => along(ramp, share(value).sqrt()),
                Ink::Fates => [dying, born, cell][value - 1],
                Ink::Shades => Self::shade(paper, cell, share(value)),
            });
        }
        palette
    }

    fn shade(paper: Color, full: Color, share: f64) -> Color {
        mix(paper, full, Self::FAINTEST + (1.0 - Self::FAINTEST) * share)
    }

    /// The palette for densities on the same paper, which a rule's own colours may have changed.
    pub(crate) fn shaded(&self) -> Self {
        let [paper, full] = [Self::PAPER, Self::FULL].map(|index| self.colors[usize::from(index)]);
        let last = 255 - Self::CELLS;
        let shades = (0..=last).map(|number| Self::shade(paper, full, number as f64 / last as f64));
        Self { colors: self.colors[..Self::CELLS].iter().copied().chain(shades).collect(), values: 255 }
    }

    /// The palette index of a cell's value. Past 248 values, a few neighbours share one.
    pub fn index(&self, value: u8) -> u8 {
        let room = self.values.min(256 - Self::CELLS);
        usize::from(value)
            .checked_sub(1)
            .map_or(Self::PAPER, |above| (Self::CELLS + above * room / self.values) as u8)
    }

    /// The colour of a cell's value.
    pub fn color(&self, value: u8) -> Color {
        self.colors[usize::from(self.index(value))]
    }
}
