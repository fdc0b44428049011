//! A tally as text, to be sent or saved. Version 1 must be read for ever.
//!
//! ```text
//! lifeworks tally 1
//! rule B3/S23
//! symmetry C1
//! seed alpha
//! soups 0 2000            the first, and the one after the last
//! outcome settles 1973
//! object xs4_33 13959 0 1 the count, and then the samples
//! lifespan 1371 9244      the soup, and then its lifespan
//! end
//! ```

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use crate::{Census, CensusError, Contents, Count, OUTCOMES, Ranges, Tally, tally_of};

const FIRST_WORDS: &str = "lifeworks tally ";
const VERSION: &str = "1";

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let census = self.census();
        writeln!(f, "{FIRST_WORDS}{VERSION}")?;
        writeln!(f, "rule {}\nsymmetry {}\nseed {}", census.rule(), census.symmetry(), census.seed())?;
        for range in self.ranges() {
            writeln!(f, "soups {} {}", range.start, range.end)?;
        }
        for (outcome, word) in OUTCOMES.into_iter().filter(|&(outcome, _)| self.soups_that(outcome) > 0) {
            writeln!(f, "outcome {word} {}", self.soups_that(outcome))?;
        }
        for (apgcode, count) in self.objects() {
            write!(f, "object {apgcode} {count}")?;
            self.samples(apgcode).iter().try_for_each(|soup| write!(f, " {soup}"))?;
            writeln!(f)?;
        }
        for long_lived in self.longest_lived() {
            writeln!(f, "lifespan {} {}", long_lived.soup, long_lived.lifespan)?;
        }
        writeln!(f, "end")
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
        match lines.next().and_then(|line| line.strip_prefix(FIRST_WORDS)) {
            Some(VERSION) => {}
            Some(_) => return Err(malformed("the tally is from a later version of Lifeworks")),
            None => return Err(malformed("it is not a tally, which starts with \"lifeworks tally\"")),
        }
        if lines.next_back() != Some("end") {
            return Err(malformed("the tally is cut short"));
        }
        let mut field = |name: &str| {
            let value = lines.next().and_then(|line| line.strip_prefix(name)?.strip_prefix(' '));
            value.ok_or_else(|| malformed(&format!("the tally does not give its {name}")))
        };
        let rule = field("rule")?.parse().map_err(|error| malformed(&format!("{error}")))?;
        let symmetry =
            field("symmetry")?.parse().map_err(|known| malformed(&format!("bad symmetry: {known}")))?;
        let census = Census::new(&rule, symmetry, field("seed")?)?;

        let (mut contents, mut ranges) = (Contents::default(), Vec::new());
        for (number, line) in (5..).zip(lines) {
            add_line(line, &mut contents, &mut ranges)
                .ok_or_else(|| malformed(&format!("line {number} of the tally is damaged")))?;
        }
        tally_of(&census, Contents { ranges: Ranges::of(ranges)?, ..contents })
    }
}
