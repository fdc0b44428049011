//! A tally as one HTML page, which loads nothing and runs no script.

use std::io::{self, Write};
use std::num::NonZeroU32;

use html_escape::encode_double_quoted_attribute as escaped;
use lifeworks::census::{Census, Tally};
use lifeworks::internal::census::GIVEN;
use lifeworks::internal::names::Names;
use lifeworks::{Document, Picture, PictureFormat};

use super::findings::{Finding, Findings, rule_flag, sample};
use crate::layout::rule_with_name;
use crate::numbers::{counted, grouped};

/// How many pictures there are of each group, and how many rows in the table.
const COMMON_CARDS: usize = 18;
const RARE_CARDS: usize = 24;
const MAX_ROWS: usize = 2000;
const SAMPLES_ON_CARD: usize = 3;
/// About how many pixels across a picture is, and the most for one cell.
const PICTURE_SIZE: u32 = 150;
const CELL_SIZE: u32 = 14;

/// Inline SVG, or nothing for what cannot be drawn.
fn picture(document: &Document) -> String {
    let side = document
        .pattern()
        .bounds()
        .and_then(|bounds| u32::try_from(bounds.width().max(bounds.height())).ok());
    let cell_size = NonZeroU32::new((PICTURE_SIZE / side.unwrap_or(0).saturating_add(4)).min(CELL_SIZE));
    let (picture, mut svg) =
        (Picture::new(document).cell_size(cell_size.unwrap_or(NonZeroU32::MIN)), Vec::new());
    picture
        .write(PictureFormat::Svg, &mut svg)
        .ok()
        .and_then(|()| String::from_utf8(svg).ok())
        .unwrap_or_default()
}

fn samples(census: &Census, soups: &[u64]) -> String {
    soups
        .iter()
        .map(|&soup| format!("<code class=\"soup\">{}</code>", escaped(&sample(census, soup))))
        .collect()
}

fn card(document: &Document, title: &str, details: &str) -> String {
    let (picture, title) = (picture(document), escaped(title));
    format!(
        "<figure><div role=\"img\" aria-label=\"{title}\">{picture}</div>\
         <figcaption><strong>{title}</strong>{details}</figcaption></figure>\n"
    )
}

/// What holds no cells is shown by its first soup.
fn object_cards(findings: &Findings, objects: &[Finding], sample_count: usize) -> String {
    let (tally, census) = (findings.tally, findings.tally.census());
    let card = |found: &Finding| {
        let soups = tally.samples(found.apgcode);
        let document = match &found.specimen {
            Some(specimen) => Document::new(specimen.pattern.clone(), census.rule().clone()),
            None => census.soup(soups[0]),
        };
        let details = format!(
            "<span>{} found, {}</span><code class=\"code\">{}</code>{}",
            grouped(found.count),
            findings.frequency(found.count),
            escaped(found.apgcode),
            samples(census, &soups[..soups.len().min(sample_count)])
        );
        card(&document, &found.title(), &details)
    };
    objects.iter().map(card).collect()
}

fn section(heading: &str, about: &str, cards: &str, output: &mut impl Write) -> io::Result<()> {
    if cards.is_empty() {
        return Ok(());
    }
    writeln!(output, "<h2>{heading}</h2>\n<p>{about}</p>\n<div class=\"cards\">\n{cards}</div>")
}

fn table(findings: &mut Findings, output: &mut impl Write) -> io::Result<()> {
    let (tally, rows) = (findings.tally, findings.commonest(MAX_ROWS));
    writeln!(output, "<h2>All objects</h2>\n<div class=\"wide\"><table>")?;
    writeln!(output, "<tr><th>Count<th>Frequency<th>Name<th>What it is<th>apgcode<th>Sample soup")?;
    for found in &rows {
        let name = found.specimen.as_ref().and_then(|specimen| specimen.name.as_deref());
        writeln!(
            output,
            "<tr><td>{}<td>{}<td>{}<td>{}<td><code class=\"code\">{}</code><td>{}",
            grouped(found.count),
            findings.frequency(found.count),
            escaped(name.unwrap_or_default()),
            escaped(&found.sort()),
            escaped(found.apgcode),
            samples(tally.census(), &tally.samples(found.apgcode)[..1])
        )?;
    }
    writeln!(output, "</table></div>")?;
    match findings.sorts() - rows.len() {
        0 => Ok(()),
        more => writeln!(output, "<p>And {} more, which <code>-o FILE.csv</code> lists.</p>", grouped(more)),
    }
}

pub fn write(tally: &Tally, names: &Names, mut output: impl Write) -> io::Result<()> {
    let (census, mut findings) = (tally.census(), Findings::of(tally, names));
    let title = format!("Census of {}", escaped(&rule_with_name(census.rule())));
    writeln!(
        output,
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{}</style>\n<h1>{title}</h1>",
        include_str!("page.css")
    )?;
    writeln!(
        output,
        "<dl><dt>Seed<dd><code>{}</code>, symmetry {}<dt>Ran<dd>{}<dt>Outcomes<dd>{}<dt>Found<dd>{}</dl>",
        escaped(census.seed()),
        census.symmetry(),
        findings.soups(),
        findings.outcomes(),
        findings.totals(),
    )?;
    if census.symmetry() != GIVEN {
        writeln!(
            output,
            "<p>To see a sample soup run: <code>lifeworks watch <var>SOUP</var>{}</code>. Other commands open it too.</p>",
            escaped(&rule_flag(census))
        )?;
    }

    let (common, rare, endless) =
        (findings.commonest(COMMON_CARDS), findings.rare(RARE_CARDS), findings.endless(RARE_CARDS));
    let longest = tally.longest_lived().map(|found| {
        card(
            &census.soup(found.soup),
            &counted(found.lifespan, "generation"),
            &samples(census, &[found.soup]),
        )
    });
    for (heading, about, cards) in [
        ("Commonest", "With each one's share of all the objects.", object_cards(&findings, &common, 0)),
        ("Rare finds", "With soups that leave them.", object_cards(&findings, &rare, SAMPLES_ON_CARD)),
        (
            "Without end",
            "Soups that kept growing or changing.",
            object_cards(&findings, &endless, SAMPLES_ON_CARD),
        ),
        ("Longest-lived soups", "Until only objects that never meet are left.", longest.collect()),
    ] {
        section(heading, about, &cards, &mut output)?;
    }
    table(&mut findings, &mut output)?;
    writeln!(output, "</html>")
}
