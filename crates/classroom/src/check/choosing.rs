//! Choosing among the readings of an output.

use super::judging::{Judge, Judgement, Outcome, REFUSED, is_plain};
use super::ranking::{FAR_FETCHED, TIE, rank};
use super::{BoardChecker, NO_BOARD};
use crate::Board;
use crate::transcript::{Doubt, Hints, Misfit, Page, Reading, Screen, Spelling, readings};
use crate::words::counted;

/// A reading with this much doubt is never taken.
const ABSURD: Doubt = 10;
/// Readings are judged in order of doubt until so many cells have been, or at least one has.
const MAX_WORK: usize = 1 << 28;

/// The reading that was taken, and what came of it.
pub(super) struct Choice {
    pub(super) judgement: Judgement,
    /// A sentence that tells how the output was read.
    pub(super) reading: String,
    pub(super) last_line: usize,
    /// Whether the reading is plain, and enough happens in its boards to bear it out.
    pub(super) is_certain: bool,
}

fn described(reading: &Reading, judgement: &Judgement) -> String {
    let ((width, height), (line, count)) = (reading.size(), judgement.extent);
    let (alive, dead) = (reading.symbols(true), reading.symbols(false));
    format!(
        "{} of {width}×{height} from line {line} on, with {alive} alive and {dead} dead",
        counted(count, "board")
    )
}

/// `length` is the size of the output. The error is the cause of a refusal.
pub(super) fn choose(
    checker: &BoardChecker,
    model: &Board,
    screen: &Screen,
    length: usize,
) -> Result<Choice, String> {
    let size = checker.start.as_ref().map(Board::size).or(checker.size);
    let hints = Hints { size, live: checker.live.as_deref() };
    let spellings = Spelling::all(screen);
    // Most outputs are settled by the plainest spellings, and the others are then never made.
    let pages: Vec<std::cell::OnceCell<Page>> = spellings.iter().map(|_| Default::default()).collect();
    let judge = |reading: &Reading, is_final| Judge { checker, model, reading, is_final }.judge();

    let mut waiting: Vec<Reading> = Vec::new();
    let mut judged: Vec<(Reading, Judgement)> = Vec::new();
    let mut misfits: Vec<Misfit> = Vec::new();
    // The least doubt of a reading that needs no other support.
    let mut best: Option<(Doubt, bool)> = None;
    for doubt in 0..=REFUSED {
        if best.is_some_and(|(best, is_right)| doubt > best + TIE || is_right && best == 0) {
            break;
        }
        for (&spelling, page) in
            spellings.iter().zip(&pages).filter(|(spelling, _)| spelling.doubt() == doubt)
        {
            let (more, failed) = readings(page.get_or_init(|| Page::of(screen, spelling)), hints);
            waiting.extend(more);
            misfits.extend(failed);
        }
        for reading in waiting.extract_if(.., |reading| reading.doubt == doubt) {
            if judged.len() * length > MAX_WORK {
                break;
            }
            let judgement = judge(&reading, false);
            let found = (judgement.doubt, judgement.is_right());
            best = best.into_iter().chain(judgement.is_telling.then_some(found)).min();
            judged.push((reading, judgement));
        }
    }

    let misfit = misfits.into_iter().rev().max_by_key(|misfit| misfit.variety);
    rank(&mut judged, misfit.as_ref());

    let Some((reading, judgement)) = judged.first() else {
        return Err(misfit.map_or(NO_BOARD.to_owned(), Misfit::refusal));
    };
    if let Some(misfit) = misfit.filter(|misfit| misfit.variety > 0) {
        let is_weak = !judgement.is_telling && reading.doubt > 0 && misfit.variety > 2 * reading.variety();
        if is_weak || judgement.doubt >= REFUSED && misfit.variety >= reading.variety() {
            return Err(misfit.refusal());
        }
    }
    let mut rivals = judged.iter().take_while(|(_, rival)| rival.doubt <= judgement.doubt + TIE);
    match (
        &judgement.outcome,
        rivals.find(|(_, rival)| rival.is_verdict() && rival.is_right() != judgement.is_right()),
    ) {
        (Outcome::Refused(cause), _) => Err(cause.clone()),
        (_, Some((other, rival))) => {
            let flag = if other.size() == reading.size() { "--live SYMBOL" } else { "--size WxH" };
            let (right, wrong) = (described(reading, judgement), described(other, rival));
            let (right, wrong) = if judgement.is_right() { (right, wrong) } else { (wrong, right) };
            Err(format!("it is correct if read as {right}, but wrong if read as {wrong}; {flag} settles it"))
        }
        _ if reading.doubt >= if judgement.is_telling { ABSURD } else { FAR_FETCHED } => Err(format!(
            "it may be {}, but too little in it bears that out; give the size with --size WxH and the live \
             symbol with --live, or start from `lifeworks board --exam`",
            described(reading, judgement)
        )),
        _ => {
            let mut judgement = judge(reading, true);
            judgement.notes.extend(reading.notes());
            let is_certain = judgement.is_telling && is_plain(reading);
            Ok(Choice {
                is_certain,
                reading: described(reading, &judgement),
                last_line: reading.last_line(),
                judgement,
            })
        }
    }
}
