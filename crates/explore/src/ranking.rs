//! Several rules side by side, and which of them come nearest to being games of life.

use std::cmp::Reverse;

use lifeworks_format::numbers::grouped;

use crate::report::unsettled;
use crate::{Report, Table, Verdict};

/// Shares are compared in thousandths, as they are shown.
const THOUSAND: u64 = 1000;

/// How well a rule does. Each field counts only where those before it are equal, and less is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    /// For the three criteria together, then for B, C and A.
    verdicts: [u8; 4],
    /// Of a thousand fills and a thousand soups. It is 0 where growth seems bounded, so that a rare puffer costs nothing.
    failures: u64,
    gliders_in_a_thousand_soups: Reverse<u64>,
    sorts_of_glider: Reverse<usize>,
}

fn best_first(verdict: Option<Verdict>) -> u8 {
    match verdict {
        Some(Verdict::Proved) => 0,
        Some(Verdict::Likely) => 1,
        Some(Verdict::Unknown) | None => 2,
        Some(Verdict::Unlikely) => 3,
        Some(Verdict::Disproved) => 4,
    }
}

fn gliders_in_a_thousand_soups(report: &Report) -> Option<u64> {
    (report.gliders_in_soups * THOUSAND).checked_div(unsettled(&report.trials, false).1)
}

impl Standing {
    fn of(report: &Report) -> Self {
        // One failure and one success are added, so that a few runs count for less than many, and none for a half.
        let failing = |on_torus| {
            let (failed, runs) = unsettled(&report.trials, on_torus);
            (failed + 1) * THOUSAND / (runs + 2)
        };
        let is_bounded = report.growth.verdict == Some(Verdict::Likely);
        let Report { verdict, gliders, growth, neighbors, .. } = report;
        Self {
            verdicts: [Some(*verdict), gliders.verdict, growth.verdict, neighbors.verdict].map(best_first),
            failures: if is_bounded { 0 } else { failing(true) + failing(false) },
            gliders_in_a_thousand_soups: Reverse(gliders_in_a_thousand_soups(report).unwrap_or(0)),
            sorts_of_glider: Reverse(gliders.exhibits.len()),
        }
    }
}

/// The rank of each report, from 1 for the best. Those that nothing tells apart have the same.
pub fn ranks(reports: &[Report]) -> Vec<usize> {
    let standings: Vec<_> = reports.iter().map(Standing::of).collect();
    standings.iter().map(|own| 1 + standings.iter().filter(|other| *other < own).count()).collect()
}

/// The [`comparison`] with the best rule first, and with columns for its rank and for what decides among equals.
pub fn ranking(reports: &[Report]) -> Table {
    let Table { columns, rows } = comparison(reports);
    let mut ranked: Vec<_> = ranks(reports).into_iter().zip(reports).zip(rows).collect();
    ranked.sort_by_key(|((rank, _), _)| *rank);
    let widened = |rank: String, mut row: Vec<String>, gliders: String| {
        row.insert(row.len() - 1, gliders);
        row.insert(0, rank);
        row
    };
    let rows = ranked.into_iter().map(|((rank, report), row)| {
        let gliders = gliders_in_a_thousand_soups(report).map_or_else(|| "-".to_owned(), grouped);
        widened(rank.to_string(), row, gliders)
    });
    Table { rows: rows.collect(), columns: widened("Rank".to_owned(), columns, "Gliders/1,000".to_owned()) }
}

/// Several reports side by side, a row for each.
pub fn comparison(reports: &[Report]) -> Table {
    let row = |report: &Report| {
        let mut periods: Vec<_> = report.gliders.exhibits.iter().map(|glider| glider.period).collect();
        periods.sort_unstable();
        periods.dedup();
        let periods: Vec<_> = periods.iter().map(|period| format!("p{period}")).collect();
        let gliders = match report.gliders.verdict {
            Some(Verdict::Proved) => periods.join(" "),
            Some(Verdict::Disproved) => "none exists".to_owned(),
            _ => "none found".to_owned(),
        };
        let calm = |on_torus| {
            let (unsettled, runs) = unsettled(&report.trials, on_torus);
            format!("{} of {}", grouped(runs - unsettled), grouped(runs))
        };
        let alike = if report.neighbors.verdict == Some(Verdict::Proved) { "yes" } else { "no" };
        [
            report.rule.to_string(),
            alike.to_owned(),
            gliders,
            calm(true),
            calm(false),
            report.verdict.to_string(),
        ]
    };
    let columns = ["Rule", "A. Alike", "B. Gliders", "C. Fills settled", "Soups settled", "Game of life"];
    Table::new(columns, reports.iter().map(row))
}
