//! A tally as a few tables.

use std::time::Duration;

use lifeworks::census::Tally;

use super::findings::{Finding, Findings, rule_flag, sample};
use crate::numbers::grouped;
use crate::rule::rule_with_name;

/// Rows of the first table and of the others, unless all are asked for.
const COMMON_ROWS: usize = 15;
const RARE_ROWS: usize = 8;
const LONGEST_CODE: usize = 24;

/// Columns under a row of headings. The first `numbers` of them are set to the right.
fn table<const N: usize>(headings: [&str; N], numbers: usize, rows: Vec<[String; N]>) -> Option<String> {
    if rows.is_empty() {
        return None;
    }
    let rows = [vec![headings.map(str::to_owned)], rows].concat();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells =
            row.iter().zip(widths).enumerate().map(|(column, (cell, width))| match column < numbers {
                true => format!("{cell:>width$}"),
                false => format!("{cell:<width$}"),
            });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    Some(rows.iter().map(line).collect::<Vec<_>>().join("\n"))
}

/// `run` is how many soups were run just now, and how long they took.
pub fn report(tally: &Tally, run: Option<(u64, Duration)>, all: bool) -> String {
    let (census, mut findings) = (tally.census(), Findings::of(tally));
    let pace = run.map(|(soups, time)| {
        let seconds = time.as_secs_f64();
        format!("\nTime      {seconds:.1} s, at {} soups a second", grouped((soups as f64 / seconds).round()))
    });
    let outcomes = if tally.soups() > 0 { format!(": {}", findings.outcomes()) } else { String::new() };
    let summary = format!(
        "Rule      {}\nSeed      {}, symmetry {}\nRan       {}{outcomes}\nFound     {}{}",
        rule_with_name(census.rule()),
        census.seed(),
        census.symmetry(),
        findings.soups(),
        findings.totals(),
        pace.unwrap_or_default()
    );

    let code = |finding: &Finding| match finding.apgcode {
        long if long.len() > LONGEST_CODE && !all => format!("{}…", &long[..LONGEST_CODE - 1]),
        code => code.to_owned(),
    };
    let with_sample = |finding: &Finding| {
        [
            grouped(finding.count),
            finding.title(),
            code(finding),
            sample(census, tally.samples(finding.apgcode)[0]),
        ]
    };
    let commonest = findings.commonest(if all { usize::MAX } else { COMMON_ROWS });
    let row =
        |found: &Finding| [grouped(found.count), findings.frequency(found.count), found.title(), code(found)];
    let more = Some(findings.sorts() - commonest.len()).filter(|&more| more > 0);
    let more = more.map(|more| format!("\nand {} more; --all lists them", grouped(more))).unwrap_or_default();
    let common = table(["Count", "Frequency", "Object", "apgcode"], 2, commonest.iter().map(row).collect());

    let rare = findings.rare(RARE_ROWS).iter().map(with_sample).collect();
    let endless =
        findings.endless(if all { usize::MAX } else { RARE_ROWS }).iter().map(with_sample).collect();
    let longest = tally.longest_lived().map(|found| [grouped(found.lifespan), sample(census, found.soup)]);
    let mut example =
        tally.longest_lived().map(|found| found.soup).chain(tally.ranges().first().map(|range| range.start));
    let sections = [
        Some(summary),
        common.map(|table| table + &more),
        table(["Count", "Rare find", "apgcode", "Sample soup"], 1, rare),
        table(["Count", "Without end", "apgcode", "Sample soup"], 1, endless),
        table(["Lifespan", "Longest-lived soup"], 1, longest.collect()),
        example.next().map(|soup| {
            format!("Any command opens a soup: lifeworks watch {}{}", sample(census, soup), rule_flag(census))
        }),
    ];
    sections.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}
