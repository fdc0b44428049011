//! A tally as a few tables.

use std::time::Duration;

use lifeworks::census::Tally;
use lifeworks::internal::census::GIVEN;
use lifeworks::internal::names::Names;

use super::findings::{Finding, Findings, rule_flag, sample};
use crate::layout::{Facts, columns, rule_with_name};
use crate::numbers::grouped;

/// Rows of the first table and of the others, unless all are asked for.
const COMMON_ROWS: usize = 15;
const RARE_ROWS: usize = 8;
const LONGEST_CODE: usize = 24;

/// Columns under a row of headings. The first `numbers` of them are set to the right.
fn table<const N: usize>(headings: [&str; N], numbers: usize, rows: Vec<[String; N]>) -> Option<String> {
    let has_rows = !rows.is_empty();
    has_rows.then(|| columns(&[vec![headings.map(str::to_owned)], rows].concat(), |column| column < numbers))
}

/// `run` is how many soups were run just now, and how long they took.
pub fn report(tally: &Tally, names: &Names, run: Option<(u64, Duration)>, all: bool) -> String {
    let (census, mut findings) = (tally.census(), Findings::of(tally, names));
    let outcomes = if tally.soups() > 0 { format!(": {}", findings.outcomes()) } else { String::new() };
    let mut summary = Facts::default();
    summary.add("Rule", rule_with_name(census.rule()));
    summary.add("Seed", format!("{}, symmetry {}", census.seed(), census.symmetry()));
    summary.add("Ran", findings.soups() + &outcomes);
    summary.add("Found", findings.totals());
    if let Some((soups, time)) = run {
        let (seconds, pace) = (time.as_secs_f64(), soups as f64 / time.as_secs_f64());
        summary.add("Time", format!("{seconds:.1} s, at {} soups a second", grouped(pace.round())));
    }

    let code = |finding: &Finding| match finding.apgcode {
        long if long.len() > LONGEST_CODE && !all => format!("{}…", &long[..LONGEST_CODE - 1]),
        code => code.to_owned(),
    };
    // The code is whole, so that it can be opened, and last, where a long one does no harm.
    let with_sample = |finding: &Finding| {
        let soup = sample(census, tally.samples(finding.apgcode)[0]);
        [grouped(finding.count), finding.title(), soup, finding.apgcode.to_owned()]
    };
    let commonest = findings.commonest(if all { usize::MAX } else { COMMON_ROWS });
    let row =
        |found: &Finding| [grouped(found.count), findings.frequency(found.count), found.title(), code(found)];
    let more = Some(findings.sorts() - commonest.len()).filter(|&more| more > 0);
    let more = more.map(|more| format!("\nand {} more; --all lists them", grouped(more))).unwrap_or_default();
    let common = table(["Count", "Frequency", "Object", "apgcode"], 2, commonest.iter().map(row).collect());

    let rare = findings.rare(RARE_ROWS);
    let endless =
        findings.endless(if all { usize::MAX } else { RARE_ROWS }).iter().map(with_sample).collect();
    let longest = tally.longest_lived().map(|found| [grouped(found.lifespan), sample(census, found.soup)]);
    let mut example =
        tally.longest_lived().map(|found| found.soup).chain(tally.ranges().first().map(|range| range.start));
    // Only the codes of two-state objects are read back.
    let find = rare.first().filter(|find| find.specimen.is_some() && census.rule().states() == 2);
    let mut to_try = Facts::default();
    if let Some(find) = find {
        to_try.add("Open a find:", format!("lifeworks identify {}{}", find.apgcode, rule_flag(census)));
    }
    if let Some(soup) = example.next().filter(|_| census.symmetry() != GIVEN) {
        to_try.add("Open a soup:", format!("lifeworks watch {}{}", sample(census, soup), rule_flag(census)));
    }
    let sections = [
        Some(summary.to_string()),
        common.map(|table| table + &more),
        table(["Count", "Rare find", "Sample soup", "apgcode"], 1, rare.iter().map(with_sample).collect()),
        table(["Count", "Without end", "Sample soup", "apgcode"], 1, endless),
        table(["Lifespan", "Longest-lived soup"], 1, longest.collect()),
        Some(to_try.to_string()).filter(|lines| !lines.is_empty()),
    ];
    sections.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}
