//! A tally as text, to be sent or saved. Version 1, which has no checksum, must be read for ever.
//!
//! ```text
//! lifeworks tally 2
//! rule B3/S23
//! symmetry C1
//! seed alpha
//! soups 0 2000            the first, and the one after the last
//! outcome settles 1973
//! object xs4_33 13959 0 1 the count, and then the samples
//! lifespan 1371 9244      the soup, and then its lifespan
//! checksum 5e0c1d94a7b3f682  of all the lines above
//! end
//! ```

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use crate::census::seed_of_version_1;
use crate::checksum::checksum;
use crate::{Census, CensusError, Contents, Count, OUTCOMES, Ranges, Tally, tally_of};

const FIRST_WORDS: &str = "lifeworks tally ";
const VERSION: &str = "2";

/// The lines that say what a tally counts. A database's checksum is of these too, so their form is fixed.
pub(crate) fn content_lines(tally: &Tally) -> impl Iterator<Item = String> {
    let ranges = tally.ranges().iter().map(|range| format!("soups {} {}", range.start, range.end));
    let outcomes = OUTCOMES.into_iter().filter(|&(outcome, _)| tally.soups_that(outcome) > 0);
    let outcomes = outcomes.map(|(outcome, word)| format!("outcome {word} {}", tally.soups_that(outcome)));
    let objects = tally.objects().into_iter().map(|(apgcode, count)| {
        let samples: String = tally.samples(apgcode).iter().map(|soup| format!(" {soup}")).collect();
        format!("object {apgcode} {count}{samples}")
    });
    let lifespans = tally.longest_lived().map(|found| format!("lifespan {} {}", found.soup, found.lifespan));
    ranges.chain(outcomes).chain(objects).chain(lifespans)
}

fn checksum_line<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    format!("checksum {:016x}", checksum(lines))
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let census = self.census();
        let mut lines = vec![
            format!("{FIRST_WORDS}{VERSION}"),
            format!("rule {}", census.rule()),
            format!("symmetry {}", census.symmetry()),
            format!("seed {}", census.seed()),
        ];
        lines.extend(content_lines(self));
        lines.iter().try_for_each(|line| writeln!(f, "{line}"))?;
        writeln!(f, "{}\nend", checksum_line(lines.iter().map(String::as_str)))
    }
}

/// `None` if the line is not one that a tally has, or says something again.
fn add_line(line: &str, contents: &mut Contents, ranges: &mut Vec<std::ops::Range<u64>>) -> Option<()> {
    let words: Vec<&str> = line.split(' ').collect();
    let number = |word: &str| word.parse::<u64>().ok();
    match words[..] {
        ["soups", start, end] => ranges.push(number(start)?..number(end)?),
        ["lifespan", soup, lifespan] => contents.longest.push((Reverse(number(lifespan)?), number(soup)?)),
        ["outcome", word, soups] => {
            let (outcome, _) = OUTCOMES.into_iter().find(|&(_, known)| known == word)?;
            contents.outcomes.insert(outcome, number(soups)?).is_none().then_some(())?;
        }
        ["object", apgcode, count, ref samples @ ..] => {
            let samples = samples.iter().map(|soup| number(soup)).collect::<Option<_>>()?;
            let found = Count { count: number(count)?, samples };
            contents.objects.insert(apgcode.to_owned(), found).is_none().then_some(())?;
        }
        _ => return None,
    }
    Some(())
}

impl FromStr for Tally {
    type Err = CensusError;

    fn from_str(text: &str) -> Result<Self, CensusError> {
        let malformed = |cause: &str| CensusError::Malformed(cause.to_owned());
        let mut lines = text.trim_end().lines();
        let first_line = lines.next().unwrap_or_default();
        let is_version_1 = match first_line.strip_prefix(FIRST_WORDS) {
            Some("1") => true,
            Some(VERSION) => false,
            Some(_) => {
                return Err(malformed("the tally is from a later version of Lifeworks, or is damaged"));
            }
            None => return Err(malformed("it is not a tally, which starts with \"lifeworks tally\"")),
        };
        if lines.next_back() != Some("end") {
            return Err(malformed("the tally is cut short"));
        }
        if !is_version_1 {
            let stated = lines.next_back();
            if stated != Some(&checksum_line(lines.clone().chain([first_line]))) {
                return Err(malformed("the tally is damaged: its checksum does not match"));
            }
        }
        let mut field = |name: &str| {
            let value = lines.next().and_then(|line| line.strip_prefix(name)?.strip_prefix(' '));
            value.ok_or_else(|| malformed(&format!("the tally does not give its {name}")))
        };
        let rule = field("rule")?.parse().map_err(|error| malformed(&format!("{error}")))?;
        let symmetry =
            field("symmetry")?.parse().map_err(|known| malformed(&format!("bad symmetry: {known}")))?;
        let seed = field("seed")?;
        let seed = if is_version_1 { seed_of_version_1(seed) } else { seed.to_owned() };
        let census = Census::new(&rule, symmetry, &seed)?;

        let (mut contents, mut ranges) = (Contents::default(), Vec::new());
        for (number, line) in (5..).zip(lines) {
            add_line(line, &mut contents, &mut ranges)
                .ok_or_else(|| malformed(&format!("line {number} of the tally is damaged")))?;
        }
        tally_of(&census, Contents { ranges: Ranges::of(ranges)?, ..contents })
    }
}
