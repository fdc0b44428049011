//! Findings for a person to read.

use lifeworks::find::{Find, Findings};
use lifeworks::{Document, Format};

use crate::drawing::{compact_drawing, drawing};
use crate::layout::{columns, paragraph};

/// More finds than this get a line each.
const MOST_DRAWN: usize = 4;
const WIDEST_DRAWING: u32 = 100;

/// RLE without its comments.
fn rle_lines(document: &Document) -> Vec<String> {
    let mut bytes = Vec::new();
    _ = lifeworks::write(document, &mut bytes, Format::Rle);
    String::from_utf8_lossy(&bytes).lines().filter(|line| !line.starts_with('#')).map(str::to_owned).collect()
}

/// A heading, the cells if they fit, and RLE to copy.
fn shown(heading: &str, document: &Document) -> String {
    let (pattern, rule) = (document.pattern(), document.rule());
    let is_narrow = pattern.bounds().is_some_and(|bounds| *bounds.width() <= WIDEST_DRAWING.into());
    let picture = drawing(pattern, rule).or_else(|| compact_drawing(pattern).filter(|_| is_narrow));
    let blocks = [Some(paragraph(heading)), picture, Some(rle_lines(document).join("\n"))];
    blocks.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

/// What opens as the pattern, and its name or what it does.
fn row(find: &Find) -> [String; 2] {
    let body = || rle_lines(&find.document).into_iter().skip(1).collect();
    match (&find.apgcode, &find.leaves) {
        (Some(apgcode), _) => [apgcode.clone(), find.name.clone().unwrap_or_default()],
        (None, Some(_)) => [body(), find.description.clone()],
        (None, None) => [body(), String::new()],
    }
}

pub fn report(findings: &Findings) -> String {
    let mut blocks: Vec<String> = if findings.finds.len() > MOST_DRAWN {
        vec![columns(&findings.finds.iter().map(row).collect::<Vec<_>>(), |_| false)]
    } else {
        findings.finds.iter().map(|find| shown(&find.description, &find.document)).collect()
    };
    let partial = findings.partial.as_ref();
    blocks.extend(partial.map(|partial| shown("This attempt got furthest. It is not an answer.", partial)));
    blocks.push(paragraph(&findings.to_string()));
    blocks.join("\n\n")
}
