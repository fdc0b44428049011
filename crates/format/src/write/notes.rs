//! What a saved file will not mean to other programs.

use lifeworks_rule::peers::{InGolly, Tiling, in_golly, odd_generations_differ};
use lifeworks_rule::{Parts, Rule, on_plane, rule_file_has_transitions};
use num_bigint::{BigInt, BigUint};

use super::{Format, rle, rule_file};
use crate::Document;

/// How far from the origin Golly can set a cell. Past that, the numbers in a file wrap round.
const GOLLY_COORDINATE: u32 = 1_000_000_000;
/// Golly breaks a longer line in two.
const GOLLY_LINE: u32 = 20_000;
/// In macrocell it does so at 10,000 bytes, of which the marks before a comment or a number take a few.
const GOLLY_COMMENT: usize = 9900;

impl Format {
    /// A sentence for each way in which the document, in this format, loses something or is not the same to
    /// Golly or LifeViewer. Show them to the user after a save.
    pub fn notes(self, document: &Document) -> Vec<String> {
        let notes = match self {
            Self::Rle => {
                vec![past_golly_coordinates(document), golly_rule(document), lifeviewer_tiles(document)]
            }
            Self::Macrocell => vec![golly_macrocell(document), golly_rule_file(document)],
            Self::Life106 => vec![
                past_golly_coordinates(document),
                golly_rule(document),
                golly_rule_file(document),
                golly_background(document),
                is_not_life(document).then(|| {
                    format!(
                        "LifeViewer runs every Life 1.06 file as Life; RLE tells it the rule {}",
                        document.rule
                    )
                }),
            ],
            Self::Plaintext | Self::Grid => vec![
                is_not_life(document).then(|| {
                    format!(
                        "Golly and LifeViewer run this format as Life; RLE tells them the rule {}",
                        document.rule
                    )
                }),
                past_golly_lines(document, if self == Self::Grid { 2 } else { 1 }),
            ],
            Self::Csv | Self::Apgcode => vec![says_more_than_cells(document).then(|| {
                "this format keeps only the cells, not their rule, position, generation or comments"
                    .to_owned()
            })],
        };
        let has_comments = !matches!(self, Self::Csv | Self::Apgcode);
        notes.into_iter().chain([past_golly_comments(document).filter(|_| has_comments)]).flatten().collect()
    }
}

fn is_not_life(document: &Document) -> bool {
    document.rule != Rule::default()
}

fn says_more_than_cells(document: &Document) -> bool {
    is_not_life(document) || document.generation != BigUint::ZERO || !document.about.comments.is_empty()
}

fn past_golly_coordinates(document: &Document) -> Option<String> {
    let bounds = document.pattern.bounds()?;
    let edges: [BigInt; 4] =
        [bounds.left().clone(), bounds.top().clone(), bounds.right() - 1, bounds.bottom() - 1];
    edges.iter().any(|edge| *edge.magnitude() > GOLLY_COORDINATE.into()).then(|| {
        "cells lie over 10^9 from the origin, where Golly misplaces them in this format; save as macrocell (.mc) for it"
            .to_owned()
    })
}

fn past_golly_lines(document: &Document, characters_to_a_cell: u32) -> Option<String> {
    (document.pattern.bounds()?.width() * characters_to_a_cell >= GOLLY_LINE.into())
        .then(|| "Golly breaks up rows this long; save as RLE for it".to_owned())
}

fn past_golly_comments(document: &Document) -> Option<String> {
    let mut texts = document.comments().chain(document.name()).chain(document.author());
    // A digit is more than 3 bits.
    let is_long =
        texts.any(|text| text.len() > GOLLY_COMMENT) || document.generation.bits() > 3 * GOLLY_COMMENT as u64;
    is_long.then(|| "Golly may misread a file with so long a comment or generation number".to_owned())
}

fn golly_rule(document: &Document) -> Option<String> {
    match in_golly(&document.rule) {
        InGolly::Runs | InGolly::RunsWithoutHashing => None,
        InGolly::Spelled(spelling) => Some(format!(
            "Golly cannot open the rule {}, which it spells {spelling}; save as RLE under that rule for it",
            document.rule
        )),
        InGolly::Absent => Some("Golly cannot open a pattern in this rule".to_owned()),
    }
}

fn golly_macrocell(document: &Document) -> Option<String> {
    if in_golly(&document.rule) != InGolly::RunsWithoutHashing {
        return golly_rule(document);
    }
    Some(format!("Golly cannot open macrocell in the rule {}; save as RLE for it", on_plane(&document.rule)))
}

fn golly_rule_file(document: &Document) -> Option<String> {
    rule_file(document).filter(|file| rule_file_has_transitions(file)).map(|_| {
        let name = on_plane(&document.rule);
        format!("Golly finds an embedded rule only in RLE, so for this file it needs {name}.rule")
    })
}

fn golly_background(document: &Document) -> Option<String> {
    (Parts::of(&document.rule).transition.alternates()
        && in_golly(&document.rule) != InGolly::Absent
        && document.generation.bit(0))
    .then(|| {
        "Golly starts this format at generation 0, which inverts the flashing background; save as RLE for it"
            .to_owned()
    })
}

fn lifeviewer_tiles(document: &Document) -> Option<String> {
    let written = rle::rectangle(&document.pattern.bounds()?, document);
    let is_odd = document.generation.bit(0);
    if is_odd && odd_generations_differ(&document.rule) {
        return Some(
            "LifeViewer starts at generation 0, which under this rule differs from an odd one".to_owned(),
        );
    }
    Tiling::of(&document.rule)?
        .in_generation(is_odd)
        .lifeviewer_note(written.left().bit(0), written.top().bit(0))
        .map(str::to_owned)
}
