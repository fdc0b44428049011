//! The timeline that Golly may store in macrocell: `#FRAMES count start step`, then `#FRAME index node` for each.

use num_bigint::BigUint;

use crate::count::generations;
use crate::stamp::big_number;

pub(super) struct Timeline {
    stated_count: usize,
    start: BigUint,
    step: BigUint,
    /// The root node of each frame.
    roots: Vec<usize>,
}

impl Timeline {
    /// From what follows `#FRAMES`.
    pub(super) fn new(text: &str) -> Result<Self, String> {
        let fault =
            || "#FRAMES takes a count, a first generation and a step, as in #FRAMES 5 0 2^3".to_owned();
        let [count, start, step] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(fault());
        };
        Ok(Self {
            stated_count: count.parse().map_err(|_| fault())?,
            start: big_number(&start.replace(',', ""), "the first generation")?,
            step: Some(step)
                .filter(|step| step.len() <= crate::limits::DIGITS)
                .and_then(|step| generations(step).ok())
                .filter(|step| *step != BigUint::ZERO)
                .ok_or_else(fault)?,
            roots: Vec::new(),
        })
    }

    /// Takes what follows `#FRAME`, when `last_node` is the highest number so far.
    pub(super) fn add_frame(&mut self, text: &str, last_node: usize) -> Result<(), String> {
        match text.split_whitespace().map(str::parse::<usize>).collect::<Vec<_>>()[..] {
            [Ok(index), Ok(node)] if index == self.roots.len() && node <= last_node => self.roots.push(node),
            _ => {
                return Err(format!("expected frame {} and the number of an earlier node", self.roots.len()));
            }
        }
        Ok(())
    }

    pub(super) fn is_whole(&self) -> bool {
        self.roots.len() >= self.stated_count
    }

    /// The root and the generation of the frame that was on show at the save, or else of the last.
    pub(super) fn frame_at(&self, shown: &BigUint) -> Option<(usize, BigUint)> {
        let last = self.roots.len().checked_sub(1)?;
        let since_start = (*shown >= self.start).then(|| shown - &self.start);
        let index = since_start
            .filter(|time| time % &self.step == BigUint::ZERO)
            .and_then(|time| usize::try_from(time / &self.step).ok())
            .map_or(last, |index| index.min(last));
        Some((self.roots[index], &self.start + &self.step * index))
    }
}
