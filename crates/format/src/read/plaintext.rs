//! Plaintext just as programs write it: comments that start with `!`, and one block of `.` with `O` or `*`.
//!
//! This is for the viewer, to which all the other forms in [`super::grid`] would add a tenth. It reads what it takes
//! as that module does, and refuses the rest.

use lifeworks_pattern::Builder;

use super::found::{Found, Place};
use super::lines::Held;
use super::{Options, ReadError, markup};
use crate::stamp::Stamp;

const REFUSAL: &str = "it is not RLE, macrocell, an apgcode, or plaintext of only . and O; \
    if it is another kind of grid, open it in the editor and save it as RLE";

pub(super) fn read(held: &Held, _: &Options) -> Result<Found, ReadError> {
    let (mut found, mut builder, mut stamp) = (Found::default(), Builder::default(), None);
    let (mut has_comments, mut margin) = (false, None);
    let (mut width, mut height, mut blank_rows, mut has_ended) = (0, 0, 0, false);
    for (number, line) in held.lines() {
        let line = markup::bare(line).trim_end();
        let row = line.trim_start();
        if let Some(comment) = row.strip_prefix('!') {
            match Stamp::parse(comment).filter(|_| !has_comments) {
                Some(parsed) => {
                    stamp = Some((parsed.map_err(|cause| ReadError::on_line(number, cause))?, number))
                }
                None => found.about.add_plaintext_line(comment),
            }
            (has_comments, blank_rows, has_ended) = (true, 0, height > 0);
        } else if row.is_empty() {
            blank_rows += u64::from(has_comments || height > 0);
        } else {
            // Without comments, a blank line may as well lie between two patterns.
            let is_apart = has_ended || blank_rows > 0 && !has_comments;
            let is_in_line = *margin.get_or_insert(line.len() - row.len()) == line.len() - row.len();
            if is_apart || !is_in_line || !row.bytes().all(|cell| b".O*".contains(&cell)) {
                return Err(ReadError::on_line(number, REFUSAL));
            }
            height += std::mem::take(&mut blank_rows);
            for (x, _) in (0..).zip(row.bytes()).filter(|&(_, cell)| cell != b'.') {
                builder.put_cell(x, height as i64, 1);
            }
            (width, height) = (width.max(row.len() as u64), height + 1);
        }
    }
    (found.cells, found.place) = (builder.finish(), Place::Loose(width, height));
    match stamp {
        Some((stamp, line)) => found.apply(stamp, line),
        None if height == 0 => return Err(ReadError::new(REFUSAL)),
        None => return Ok(found),
    }
    Ok(found.checked_for_truncation())
}

#[cfg(test)]
mod tests {
    use crate::read::{Options, from_bytes, from_text};

    #[test]
    fn it_reads_as_the_full_reader_does_or_refuses() {
        let options = Options { rule: Some("B3/S23:T20,20"), ..Options::default() };
        for text in [".O.\n..O\nOOO", "\n**\n*.*\n\n", "!Name: A\n!b\n\n.O\n\nO..O\n\n!c\n"] {
            let full = from_bytes(&mut text.as_bytes(), &options).unwrap();
            assert_eq!(from_text(text, &options).unwrap().document(), full.document(), "{text}");
        }
        for text in ["0 1\n1 1", "OO\n\nOO", "!a\nOO\n!b\nOO", "O\n O", "!a"] {
            assert!(from_text(text, &options).unwrap_err().to_string().contains("save it as RLE"), "{text}");
        }
    }
}
