//! A file of many patterns, such as a search program writes: RLE after RLE, with or without headers.

use std::io::Read;

use super::{Options, ReadError, Reading, from_bytes, named, plain_text, rle};

/// Reads every pattern of some text in one pass, where picking each in turn would take a pass for each.
/// Text in another format is one pattern.
pub fn all_from_bytes(input: &mut dyn Read, options: &Options) -> Result<Vec<Reading>, ReadError> {
    let text = plain_text(input)?;
    let (mut readings, mut start, mut end, mut has_begun) = (Vec::new(), 0, 0, false);
    let mut read = |part: &str| {
        let place = format!("pattern {}", readings.len() + 1);
        from_bytes(&mut part.as_bytes(), options)
            .map(|one| readings.push(one))
            .map_err(|error| named(error, &place))
    };
    for line in text.split_inclusive('\n') {
        end += line.len();
        let runs = line.trim().split('!').next().unwrap_or_default();
        if runs.starts_with('#') {
            continue;
        }
        // In plaintext, a line that starts with ! is a comment.
        has_begun |= rle::Header::find(line).is_some() || !runs.is_empty() && rle::is_body(runs);
        if has_begun && line.contains('!') {
            read(&text[start..end])?;
            (start, has_begun) = (end, false);
        }
    }
    if has_begun || start == 0 {
        read(&text[start..])?;
    }
    Ok(readings)
}
