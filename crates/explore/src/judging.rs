//! From what was seen to verdicts and sentences, which never claim more than was shown.

use lifeworks_analysis::Kind;
use lifeworks_analysis::ash::{self, Classifier, Specimen};
use lifeworks_format::Document;
use lifeworks_format::numbers::{counted, grouped};
use lifeworks_rule::{Parts, Rule, Shape, Treatment};

use crate::barriers::Barrier;
use crate::report::unsettled;
use crate::seeds::is_ship;
use crate::{Exhibit, Report, Section, Table, Trial, Verdict, fills, soups};

const MOST_EXHIBITS: usize = 8;
/// A longer apgcode is cut short in a label.
const LONGEST_LABEL: usize = 32;
/// Growth counts as bounded while no more than one fill, and one soup, in this many fails to settle. Even in Life
/// a rare fill lasts long, and a rare soup makes a puffer.
const TOLERATED_FILLS: u64 = 10;
const TOLERATED_SOUPS: u64 = 100;
/// Fewer failures are no evidence against a rule, however few runs there were. One fill of each density is not enough.
const LEAST_FAILURES: u64 = fills::LEAST_FILLS + 1;

pub struct Findings {
    pub trials: Vec<Trial>,
    pub seeds: u64,
    pub barrier: Option<Barrier>,
    /// Apgcodes and their counts, the commonest first.
    pub ships: Vec<(String, u64)>,
    /// The same for all that the soups left.
    pub objects: Vec<(String, u64)>,
}

pub fn report(rule: &Rule, findings: Findings, classifier: &mut Classifier) -> Report {
    let mut exhibits = |found: &[(String, u64)]| -> Vec<_> {
        let all = found
            .iter()
            .filter_map(|(code, count)| Some(exhibit(rule, code, *count, classifier.specimen(code)?)));
        all.take(MOST_EXHIBITS).collect()
    };
    let (neighbors, growth) = (neighbours(rule), growth(&findings.trials));
    let gliders = gliders(&findings, exhibits(&findings.ships));
    let objects = objects(&findings, exhibits(&findings.objects));
    let (verdict, summary) = conclusion([&neighbors, &gliders, &growth].map(|section| section.verdict));
    let gliders_in_soups =
        findings.objects.iter().filter(|(code, _)| is_ship(code)).map(|(_, count)| count).sum();
    let (summary, Findings { trials, seeds: small_patterns, .. }) = (format!("{rule} {summary}."), findings);
    Report {
        rule: rule.clone(),
        verdict,
        summary,
        neighbors,
        gliders,
        growth,
        objects,
        trials,
        small_patterns,
        gliders_in_soups,
    }
}

fn conclusion(criteria: [Option<Verdict>; 3]) -> (Verdict, &'static str) {
    use Verdict::{Disproved, Likely, Unknown, Unlikely};
    match criteria {
        [Some(Disproved), ..] => (Disproved, "is not a game of life: its neighbours do not all count alike"),
        [_, Some(Disproved), _] => (Disproved, "is not a game of life: it can have no glider"),
        [.., Some(Unlikely)] => {
            (Unlikely, "does not seem to be a game of life: too many random starts fail to settle")
        }
        [.., Some(Unknown)] => (Unknown, "may be a game of life, but too few random starts were run to tell"),
        [_, Some(Unknown), _] => {
            (Unknown, "may be a game of life: its growth seems bounded, but no glider was found")
        }
        _ => (Likely, "seems to be a game of life: A and B are proved, and the evidence supports C"),
    }
}

fn section(heading: &str, verdict: Option<Verdict>, sentences: Vec<String>) -> Section {
    Section { heading: heading.to_owned(), verdict, sentences, ..Section::default() }
}

fn neighbours(rule: &Rule) -> Section {
    let (touching, tile) = tiles(rule);
    let (verdict, treatment) = match Parts::of(rule).treatment().expect("the explorer refuses other rules") {
        Treatment::Alike => (Verdict::Proved, "and only the number that are alive matters".to_owned()),
        Treatment::AlikeWithOthers => (
            Verdict::Proved,
            "and they have one weight. Cells further off count too, unlike in Bays' own rules".to_owned(),
        ),
        Treatment::Ignored(all) if all == touching => {
            (Verdict::Disproved, "but none of them ever matters".to_owned())
        }
        Treatment::Ignored(some) => (Verdict::Disproved, format!("but the rule ignores {some} of them")),
        Treatment::Unlike => {
            (Verdict::Disproved, "but it matters which of them are alive, and not only how many".to_owned())
        }
    };
    let sentence = format!("A {tile} touches {touching} others, {treatment}.");
    section("A. Do all touching neighbours count alike?", Some(verdict), vec![sentence])
}

fn gliders(findings: &Findings, exhibits: Vec<Exhibit>) -> Section {
    let soups = unsettled(&findings.trials, false).1;
    let searched = format!("{} and {}", counted(soups, "soup"), counted(findings.seeds, "smaller pattern"));
    let none_found = format!("No glider was found in {searched}.");
    let (verdict, sentences) = match (exhibits.first(), findings.barrier) {
        (Some(known), _) if known.count == 0 => (
            Verdict::Proved,
            vec![none_found, "The catalogue has one, and it was run to check it.".to_owned()],
        ),
        (Some(_), _) => {
            let found =
                format!("{} of glider turned up in {searched}.", counted(findings.ships.len(), "sort"));
            let shown =
                (exhibits.len() < findings.ships.len()).then(|| "These are the commonest.".to_owned());
            (Verdict::Proved, [found].into_iter().chain(shown).collect())
        }
        (None, Some(Barrier::Confined)) => {
            let proof = "No cell is born with all its live neighbours to one side, so nothing can leave its bounding box.";
            (Verdict::Disproved, vec![proof.to_owned()])
        }
        (None, Some(Barrier::Spreading)) => {
            let proof =
                "One live neighbour is enough for a birth, so every pattern spreads both ways for ever.";
            (Verdict::Disproved, vec![proof.to_owned()])
        }
        (None, None) => {
            (Verdict::Unknown, vec![none_found, "That does not show that none exists.".to_owned()])
        }
    };
    Section { exhibits, ..section("B. Is there a glider?", Some(verdict), sentences) }
}

/// Whether more than one run in `tolerated` fails, by a margin that chance does not explain: two standard
/// deviations of a count of rare events.
fn fails_too_often(failed: u64, runs: u64, tolerated: u64) -> bool {
    let expected = runs as f64 / tolerated as f64;
    failed >= LEAST_FAILURES && failed as f64 > expected + 2.0 * expected.sqrt()
}

fn growth(trials: &[Trial]) -> Section {
    let ((boiling, fills), (growing, soups)) = (unsettled(trials, true), unsettled(trials, false));
    let cut_short = |on_torus| {
        trials.iter().filter(|trial| trial.is_torus == on_torus).map(|trial| trial.cut_short).sum::<u64>()
    };
    // A run that is cut short is more likely than others to be one that would not have settled.
    let is_doubtful = fills < fills::LEAST_FILLS
        || soups < TOLERATED_SOUPS
        || (boiling + cut_short(true)) * TOLERATED_FILLS > fills + cut_short(true)
        || (growing + cut_short(false)) * TOLERATED_SOUPS > soups + cut_short(false);
    let is_unbounded =
        fails_too_often(boiling, fills, TOLERATED_FILLS) || fails_too_often(growing, soups, TOLERATED_SOUPS);
    let verdict = match is_unbounded {
        true => Verdict::Unlikely,
        false if is_doubtful => Verdict::Unknown,
        false => Verdict::Likely,
    };
    let share = |failed: u64, runs: u64, noun: &str, place: &str| match (failed, runs) {
        (_, 0) => format!("No {noun} {place} came to an end in the time allowed."),
        (_, 1) => format!(
            "The one {noun} {place} {}.",
            if failed == 0 { "died or settled" } else { "did not settle" }
        ),
        (0, _) => format!("All {} {place} died or settled.", counted(runs, noun)),
        _ => format!("Of {} {place}, {} did not settle.", counted(runs, noun), grouped(failed)),
    };
    let mut sentences =
        vec![share(boiling, fills, "fill", "of a torus"), share(growing, soups, "soup", "on the plane")];
    let sum =
        |count: fn(&Trial) -> u64| trials.iter().filter(|trial| !trial.is_torus).map(count).sum::<u64>();
    let unfinished = cut_short(true) + cut_short(false);
    let meanings = [
        (unfinished, format!("The time limit cut short {}.", counted(unfinished, "other run"))),
        (
            boiling,
            format!(
                "A fill boiled if it was still in turmoil at generation {}.",
                grouped(fills::MAX_GENERATIONS)
            ),
        ),
        (
            sum(|trial| trial.boiled),
            format!(
                "A soup boiled if it was still changing after generation {}.",
                grouped(ash::MAX_GENERATIONS)
            ),
        ),
        (sum(|trial| trial.grew), "A soup grew if it made a gun or a puffer.".to_owned()),
        (
            sum(|trial| trial.exploded),
            format!("A soup exploded if it passed {} cells.", grouped(soups::MAX_POPULATION)),
        ),
    ];
    sentences.extend(meanings.into_iter().filter(|(count, _)| *count > 0).map(|(_, meaning)| meaning));
    sentences.push(match verdict {
        Verdict::Unknown => "That is too little evidence to judge by.".to_owned(),
        _ => "Random runs are evidence, and never proof.".to_owned(),
    });
    let row = |trial: &Trial| {
        let Trial { side, density, .. } = trial;
        let start =
            format!("{side}×{side} {}, {density}% alive", if trial.is_torus { "torus" } else { "soup" });
        let on_plane = |count: u64| if trial.is_torus { "-".to_owned() } else { grouped(count) };
        let [runs, died, settled, boiled] =
            [trial.runs(), trial.died, trial.settled, trial.boiled].map(grouped);
        [start, runs, died, settled, boiled, on_plane(trial.grew), on_plane(trial.exploded)]
    };
    let columns = ["Start", "Runs", "Died", "Settled", "Boiled", "Grew", "Exploded"];
    let table = Some(Table::new(columns, trials.iter().map(row)));
    Section { table, ..section("C. Do random fills die out or settle?", Some(verdict), sentences) }
}

fn objects(findings: &Findings, exhibits: Vec<Exhibit>) -> Section {
    // Codes that start otherwise stand for growth and the like.
    let periodic =
        || findings.objects.iter().filter(|(code, _)| code.starts_with('x') || code.starts_with("ov_"));
    let (total, soups) =
        (periodic().map(|(_, count)| count).sum::<u64>(), unsettled(&findings.trials, false).1);
    let left = match total {
        0 => "no object that could be counted".to_owned(),
        _ => format!("{} of {}", counted(total, "object"), counted(periodic().count(), "sort")),
    };
    let sentence = format!("{} left {left}.", counted(soups, "soup"));
    Section { exhibits, ..section("The commonest objects", None, vec![sentence]) }
}

fn exhibit(rule: &Rule, apgcode: &str, count: u64, specimen: Specimen) -> Exhibit {
    let Specimen { pattern, kind, period, displacement, speed, name, .. } = specimen;
    let what = match (&speed, kind) {
        (Some(speed), _) => format!("{speed}, period {period}"),
        (None, Kind::Oscillator) => format!("{kind}, period {period}"),
        (None, _) => kind.to_string(),
    };
    let found = match count {
        0 => "from the catalogue".to_owned(),
        1 => "found once".to_owned(),
        _ => format!("found {} times", grouped(count)),
    };
    let code = if apgcode.len() > LONGEST_LABEL {
        format!("{}…", &apgcode[..LONGEST_LABEL - 1])
    } else {
        apgcode.to_owned()
    };
    Exhibit {
        label: name.clone().unwrap_or(code),
        caption: format!("{what}, {}, {found}", counted(pattern.population(), "cell")),
        document: Document::new(pattern, rule.clone()),
        name,
        apgcode: apgcode.to_owned(),
        kind,
        period,
        displacement,
        speed,
        count,
    }
}

/// How many cells touch a cell, and what they are called.
fn tiles(rule: &Rule) -> (usize, &'static str) {
    match Parts::of(rule).shape {
        Shape::Square => (8, "square"),
        Shape::Hexagon => (6, "hexagon"),
        Shape::Triangle => (12, "triangle"),
        Shape::Pentagon => (7, "pentagon"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_evidence_against_a_rule_must_be_more_than_chance() {
        let verdict = |failed: u64, soups: u64| {
            let fills = Trial { is_torus: true, settled: 120, ..Trial::default() };
            let soups = Trial { exploded: failed, settled: soups - failed, ..Trial::default() };
            growth(&[fills, soups]).verdict.unwrap().key()
        };
        let cases = [
            (1, 1, "unknown"),
            (0, 1, "unknown"),
            (1, 50, "unknown"),
            (6, 6, "unknown"),
            (7, 7, "unlikely"),
            (1, 100, "likely"),
            (2, 100, "unknown"),
            (100, 10_000, "likely"),
            (101, 10_000, "unknown"),
            (121, 10_000, "unlikely"),
        ];
        for (failed, soups, expected) in cases {
            assert_eq!(verdict(failed, soups), expected, "{failed} of {soups}");
        }
    }
}
