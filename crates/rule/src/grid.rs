//! The surface that cells live on, written after a colon: `:T30,20`.

use std::fmt;

use crate::error::{Parsed, number, quoted};

const MAX_SIDE: u32 = 2_000_000_000;

/// The size of the universe and how its edges are joined. The default is the unbounded plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid {
    /// `None` is infinite.
    pub width: Option<u32>,
    /// `None` is infinite.
    pub height: Option<u32>,
    /// What lies past an edge.
    pub joins: Joins,
}

/// What lies past the edges of a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Joins {
    /// Dead cells.
    #[default]
    Plane,
    /// The opposite edge. At most one shift is not 0.
    Torus {
        /// Added to x on leaving by the bottom.
        x_shift: i64,
        /// Added to y on leaving by the right.
        y_shift: i64,
    },
    /// The opposite edge, reversed for one pair of edges.
    Klein {
        /// Whether the reversed pair is the top and bottom.
        reverses_x: bool,
        /// Whether the reversed edge is also moved back by one cell. That is what Golly does, though
        /// the diagram in its manual moves it forward.
        shifted: bool,
    },
    /// The opposite edge, reversed.
    Cross,
    /// The top is joined to the left, and the right to the bottom.
    Sphere,
}

impl Grid {
    /// Whether it has any edge.
    pub fn is_bounded(&self) -> bool {
        self.width.is_some() || self.height.is_some()
    }

    /// The x and y of the top-left cell. An infinite side counts from 0.
    pub fn corner(&self) -> (i64, i64) {
        let start = |side: Option<u32>| -i64::from(side.unwrap_or(0) / 2);
        (start(self.width), start(self.height))
    }

    /// Whether a position, counted from the corner, is on the grid.
    pub fn contains(&self, x: i64, y: i64) -> bool {
        let within = |at: i64, side: Option<u32>| side.is_none_or(|side| (0..side.into()).contains(&at));
        within(x, self.width) && within(y, self.height)
    }

    /// The cell seen at a position counted from the corner, or `None` where the outside is dead.
    /// On a cross-surface or sphere the position must be at most one cell outside.
    pub fn resolve(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        if self.contains(x, y) {
            return Some((x, y));
        }
        let split = |at: i64, side: Option<u32>| {
            side.map_or((0, at), |side| (at.div_euclid(side.into()), at.rem_euclid(side.into())))
        };
        let (across, down) = (split(x, self.width).0, split(y, self.height).0);
        let [last_x, last_y] = [self.width, self.height].map(|side| i64::from(side.unwrap_or(0)) - 1);
        let reverse = |at: i64, last: i64, crossings: i64| if crossings % 2 == 0 { at } else { last - at };
        let (x, y) = match self.joins {
            Joins::Plane => return None,
            Joins::Torus { x_shift, y_shift } => (x + down * x_shift, y + across * y_shift),
            Joins::Klein { reverses_x: true, shifted } => (reverse(x, last_x - i64::from(shifted), down), y),
            Joins::Klein { reverses_x: false, shifted } => {
                (x, reverse(y, last_y - i64::from(shifted), across))
            }
            Joins::Cross => (reverse(x, last_x, down), reverse(y, last_y, across)),
            Joins::Sphere if across != 0 && down != 0 => (x.clamp(0, last_x), y.clamp(0, last_y)),
            Joins::Sphere => (y.clamp(0, last_x), x.clamp(0, last_y)),
        };
        Some((split(x, self.width).1, split(y, self.height).1))
    }

    /// Parses what follows the colon.
    pub(crate) fn parse(text: &str) -> Parsed<Self> {
        let text = text.replace(char::is_whitespace, "").to_ascii_uppercase();
        let (kind, size) = text.split_at_checked(1).unwrap_or(("", ""));
        let name = match kind {
            "P" => "a plane",
            "T" => "a torus",
            "K" => "a Klein bottle",
            "C" => "a cross-surface",
            "S" => "a sphere",
            _ => {
                return Err(format!(
                    "a grid starts with P, T, K, C or S, as in :T30,20, not {}",
                    quoted(&text)
                ));
            }
        };
        let (width, height) = size.split_once([',', 'X', '×']).unwrap_or((size, ""));
        let width = Side::parse(if size.is_empty() { "0" } else { width }, "width")?;
        let height = if height.is_empty() {
            Side { length: width.length, ..Side::default() }
        } else {
            Side::parse(height, "height")?
        };
        let joins = joins(kind, &width, &height).map_err(|fault| format!("{name} {fault}"))?;
        let grid = Self { width: width.length, height: height.length, joins };
        Ok(if grid.is_bounded() { grid } else { Self::default() })
    }
}

/// One dimension as written: `30`, `30*` or `30+5`.
#[derive(Default)]
struct Side {
    length: Option<u32>,
    twisted: bool,
    shift: i64,
}

impl Side {
    fn parse(text: &str, what: &str) -> Parsed<Self> {
        let twisted = text.contains('*');
        let text = text.replacen('*', "", 1);
        let (length, shift) = text.split_once(['+', '-']).unwrap_or((&text, "0"));
        let length = number(length, &format!("the grid's {what}"), 0..=MAX_SIDE)?;
        let shift = i64::from(number(shift, "the grid's shift", 0..=MAX_SIDE)?);
        Ok(Self {
            length: (length > 0).then_some(length),
            twisted,
            shift: if text.contains('-') { -shift } else { shift },
        })
    }
}

fn joins(kind: &str, width: &Side, height: &Side) -> Result<Joins, &'static str> {
    let shifted = width.shift != 0 || height.shift != 0;
    let finite = width.length.is_some() && height.length.is_some();
    let reduced = |side: &Side| side.shift % i64::from(side.length.unwrap_or(1));
    let (reversed, straight) = if width.twisted { (width, height) } else { (height, width) };
    match kind {
        "K" if straight.twisted => Err("has one twist (*), not two; a cross-surface (:C) has both"),
        "P" | "T" | "C" | "S" if reversed.twisted => Err("takes no twist (*); a Klein bottle (:K) does"),
        "P" | "C" | "S" if shifted => Err("takes no shift"),
        "P" => Ok(Joins::Plane),
        "T" if shifted && !finite => Err("with an infinite side takes no shift"),
        "T" if width.shift != 0 && height.shift != 0 => Err("takes one shift, not two"),
        "T" => Ok(Joins::Torus { x_shift: reduced(width), y_shift: reduced(height) }),
        _ if !finite => Err("cannot have an infinite side"),
        "K" if straight.shift != 0 => Err("takes a shift only on its twisted side"),
        "K" => Ok(Joins::Klein {
            reverses_x: width.twisted,
            shifted: reduced(reversed) != 0 && reversed.length.is_some_and(|length| length % 2 == 0),
        }),
        "C" => Ok(Joins::Cross),
        _ if width.length != height.length => Err("needs equal width and height"),
        _ => Ok(Joins::Sphere),
    }
}

/// The canonical suffix with its colon, or nothing for the unbounded plane.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = [self.width, self.height].map(|side| side.unwrap_or(0));
        let shift = |by: i64| if by == 0 { String::new() } else { format!("{by:+}") };
        match self.joins {
            _ if !self.is_bounded() => Ok(()),
            Joins::Plane => write!(f, ":P{width},{height}"),
            Joins::Torus { x_shift, y_shift } => {
                write!(f, ":T{width}{},{height}{}", shift(x_shift), shift(y_shift))
            }
            Joins::Klein { reverses_x: true, shifted } => {
                write!(f, ":K{width}*{},{height}", shift(shifted.into()))
            }
            Joins::Klein { reverses_x: false, shifted } => {
                write!(f, ":K{width},{height}*{}", shift(shifted.into()))
            }
            Joins::Cross => write!(f, ":C{width},{height}"),
            Joins::Sphere => write!(f, ":S{width}"),
        }
    }
}
