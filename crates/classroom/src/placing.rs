//! Putting a pattern or a file on a board.

use std::str::FromStr;

use lifeworks_format::read::{Options, Reading, bare_grid_size, from_bytes};
use lifeworks_pattern::Pattern;
use lifeworks_rule::Parts;
use num_bigint::BigInt;

use crate::board::{MAX_SIDE, refuse};
use crate::starts::SIDE;
use crate::{Board, BoardError};

impl Board {
    /// A board with a pattern in its middle, under Life's rule and with dead edges.
    pub fn centered(pattern: &Pattern, width: usize, height: usize) -> Result<Self, BoardError> {
        let Some(bounds) = pattern.bounds() else {
            return Self::showing(pattern, (0.into(), 0.into()), width, height);
        };
        let [needed_width, needed_height] =
            [bounds.width(), bounds.height()].map(|side| usize::try_from(side).unwrap_or(usize::MAX));
        Self::check_fit((needed_width, needed_height), (width, height))?;
        let corner =
            (bounds.left() - (width - needed_width) / 2, bounds.top() - (height - needed_height) / 2);
        Self::showing(pattern, corner, width, height)
    }

    /// The board for a file. A bare grid keeps its own size, and so does a rule's plane or torus; any other
    /// pattern is centred on 19×19 cells. With a `size`, it is centred on that.
    pub fn from_reading(reading: &Reading, size: Option<(usize, usize)>) -> Result<Self, BoardError> {
        let (pattern, rule) = (reading.document().pattern(), reading.document().rule());
        let grid = Parts::of(rule).grid;
        let own_frame = match (grid.width, grid.height) {
            (Some(width), Some(height)) => Some((grid.corner(), (width as usize, height as usize))),
            _ => bare_grid_size(reading).map(|(width, height)| ((0, 0), (width as usize, height as usize))),
        };
        let board = match (own_frame, size.or(own_frame.map(|frame| frame.1)).unwrap_or((SIDE, SIDE))) {
            (Some(((left, top), own)), (width, height)) if own.0 <= width && own.1 <= height => {
                let corner =
                    (BigInt::from(left) - (width - own.0) / 2, BigInt::from(top) - (height - own.1) / 2);
                Self::showing(pattern, corner, width, height)
            }
            (_, (width, height)) => Self::centered(pattern, width, height),
        };
        board?.with_rule(rule)
    }

    /// The same cells in the middle of a board of another size.
    pub fn resized(&self, width: usize, height: usize) -> Result<Self, BoardError> {
        let live = self.positions().filter(|&(x, y)| self.is_alive(x, y));
        let pattern = Pattern::from_cells(live.map(|(x, y)| (x as i64, y as i64)));
        let board = match (width.checked_sub(self.width), height.checked_sub(self.height)) {
            (Some(wider), Some(higher)) => {
                Self::showing(&pattern, (-BigInt::from(wider / 2), -BigInt::from(higher / 2)), width, height)
            }
            _ => Self::centered(&pattern, width, height),
        };
        Ok(Self { wraps: self.wraps, totals: self.totals, ..board? })
    }

    fn check_fit(needed: (usize, usize), (width, height): (usize, usize)) -> Result<(), BoardError> {
        if needed.0.max(needed.1) > MAX_SIDE {
            return refuse(format!(
                "the pattern is too large for a board, which is at most {MAX_SIDE} cells across; use `lifeworks run`"
            ));
        }
        if needed.0 > width || needed.1 > height {
            let enough = format!("{}x{}", needed.0.max(width), needed.1.max(height));
            return refuse(format!(
                "the pattern is {}×{} and does not fit on a {width}×{height} board; --size {enough} would do",
                needed.0, needed.1
            ));
        }
        Ok(())
    }

    /// The part of the plane from `corner` on, which must hold all of the pattern.
    fn showing(
        pattern: &Pattern,
        corner: (BigInt, BigInt),
        width: usize,
        height: usize,
    ) -> Result<Self, BoardError> {
        let mut board = Self::new(width, height)?;
        for cell in pattern
            .cells(board.cells.len() as u64)
            .map_err(|error| BoardError { message: error.to_string() })?
        {
            if cell.state > 1 {
                return refuse(
                    "a board holds only live and dead cells; use `lifeworks run` for more states".to_owned(),
                );
            }
            let [x, y] =
                [cell.x - &corner.0, cell.y - &corner.1].map(|offset| usize::try_from(offset).unwrap_or(0));
            board.cells[y * width + x] = true;
        }
        Ok(board)
    }
}

/// Reads the text of a start file, such as rows of `.` and `O`. [`Board::from_reading`] tells how it is placed.
impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        match from_bytes(&mut text.as_bytes(), &Options::default()) {
            Ok(reading) => Self::from_reading(&reading, None),
            Err(error) => refuse(error.to_string()),
        }
    }
}
