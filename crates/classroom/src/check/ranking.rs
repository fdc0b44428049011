//! Weighing the readings of an output against each other.

use std::cmp::Reverse;

use super::judging::Judgement;
use crate::transcript::{Doubt, Misfit, Reading};

/// Readings whose doubts differ by no more than this are equally good.
pub(super) const TIE: Doubt = 1;
/// For a reading that sees much less of the text as rows than another does, and shows little.
const PARTIAL: Doubt = 8;
/// A reading with this much doubt is taken only if the rules bear it out.
pub(super) const FAR_FETCHED: Doubt = 4;

/// Whether a reading passes over what another, nearly as plain, can explain in the same lines.
fn is_part_of(reading: &Reading, (other, rival): &(Reading, Judgement)) -> bool {
    other.doubt <= reading.doubt + 2 * TIE
        && other.kinds() <= reading.kinds()
        && rival.is_explained()
        && other.shares_rows_with(reading)
        && 4 * other.ink() > 5 * reading.ink()
}

/// Whether a reading is of a title that is drawn above each of another's boards, and so never changes.
fn is_title_of(reading: &Reading, (other, rival): &(Reading, Judgement)) -> bool {
    (rival.is_telling || other.doubt < FAR_FETCHED && rival.is_explained())
        && other.first_line() < reading.last_line()
        && (other.symbols_change() || reading.first_line() < other.first_line())
        && !other.shares_rows_with(reading)
        && !reading.shares_rows_with(other)
}

/// Whether a reading is of a scrap of text, beside another's large and varied boards.
fn is_scrap_beside(reading: &Reading, (other, rival): &(Reading, Judgement)) -> bool {
    let area = |reading: &Reading| reading.size().0 * reading.size().1;
    rival.is_verdict()
        && other.doubt < FAR_FETCHED.max(reading.doubt + 1)
        && other.variety() > 2 * reading.variety()
        && (other.kinds() <= reading.kinds() || !other.shares_rows_with(reading))
        && area(other) >= area(reading)
        && other.symbols_change()
}

/// Sorts the readings, the best first, after adding doubt to those that pass over what others can read.
pub(super) fn rank(judged: &mut [(Reading, Judgement)], misfit: Option<&Misfit>) {
    let varieties = judged.iter().map(|(reading, _)| reading.variety());
    let widest = varieties.chain(misfit.map(|misfit| misfit.variety)).max().unwrap_or(0);
    let is_partial = |(reading, judgement): &(Reading, Judgement)| {
        let any = |test: fn(&Reading, &(Reading, Judgement)) -> bool| {
            judged.iter().any(|other| test(reading, other))
        };
        if !judgement.is_verdict() {
            // What could not be read may be a title, so it counts against other refusals only.
            return !judgement.is_telling && 2 * reading.variety() < widest.max(1);
        }
        any(is_part_of)
            || !judgement.is_telling && (reading.variety() == 0 || any(is_scrap_beside))
            || !judgement.is_right() && !reading.symbols_change() && any(is_title_of)
    };
    let partial: Vec<bool> = judged.iter().map(is_partial).collect();
    for ((_, judgement), _) in judged.iter_mut().zip(partial).filter(|(_, is_partial)| *is_partial) {
        judgement.doubt += PARTIAL;
    }
    judged.sort_by_key(|(reading, judgement)| (judgement.doubt, Reverse(reading.variety())));
}
