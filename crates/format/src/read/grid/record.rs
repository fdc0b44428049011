//! A pattern on one line, as `name:author:width:height:x:y:010 001 111`.

use lifeworks_pattern::Builder;

use super::Line;
use crate::read::ReadError;
use crate::read::found::{Found, Place};

pub(super) struct Record<'a> {
    line: Line<'a>,
    name: &'a str,
    author: &'a str,
    size: [u32; 2],
    corner: [u32; 2],
    rows: &'a str,
}

impl<'a> Record<'a> {
    /// It may be a string in source code.
    pub(super) fn find(line: Line<'a>) -> Option<Self> {
        let mut strings = Some(line.1).filter(|text| text.contains(':'))?.split('"').skip(1).step_by(2);
        strings.find_map(|text| Self::parse(line, text)).or_else(|| Self::parse(line, line.1))
    }

    fn parse(line: Line<'a>, text: &'a str) -> Option<Self> {
        let mut fields = text.rsplitn(6, ':').map(str::trim);
        let rows = fields.next().filter(|rows| rows.starts_with(['0', '1']))?;
        let mut number = || fields.next()?.parse().ok();
        let [y, x, height, width] = [number()?, number()?, number()?, number()?];
        let (name, author) = fields.next()?.split_once(':')?;
        Some(Self {
            line,
            name: name.trim(),
            author: author.trim(),
            size: [width, height],
            corner: [x, y],
            rows,
        })
    }

    /// Puts its cells, its size and its names in `found`.
    pub(super) fn place(self, found: &mut Found) -> Result<(), ReadError> {
        let (number, text) = self.line;
        if let Some(at) = self.rows.find(|c: char| !"01".contains(c) && !c.is_whitespace()) {
            let at = text.rfind(self.rows).unwrap_or(0) + at;
            return Err(ReadError::at(
                number,
                text.as_bytes(),
                at,
                "the rows are written with 0 and 1 alone",
            ));
        }
        let ([width, height], [left, top]) = (self.size.map(i64::from), self.corner.map(i64::from));
        let mut builder = Builder::default();
        for (y, row) in (top..).zip(self.rows.split_whitespace()) {
            for (x, _) in (left..).zip(row.bytes()).filter(|cell| cell.1 == b'1') {
                if x >= width || y >= height {
                    let cause = format!(
                        "the cell {x}, {y} is off the board, which is {width} wide and {height} high"
                    );
                    return Err(ReadError::on_line(number, cause));
                }
                builder.put_cell(x, y, 1);
            }
        }
        let size = (width as u64, height as u64);
        (found.cells, found.place, found.bare_grid) =
            (builder.finish(), Place::Loose(size.0, size.1), Some(size));
        let given = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        (found.about.name, found.about.author) = (given(self.name), given(self.author));
        found.notes.push(format!("read line {number} as name:author:width:height:x:y:rows"));
        Ok(())
    }
}
