//! A tally for other programs.

use std::io::{self, Write};

use lifeworks_analysis::ash::Classifier;
use lifeworks_engine::Control;
use lifeworks_rule::Rule;
use md5::{Digest, Md5};

use crate::Tally;

/// Quoted where need be. No field starts with the user's text, so none can be taken for a formula.
fn field(text: &str) -> String {
    if text.contains([',', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.to_owned() }
}

/// A row for each object, the commonest first.
pub fn write_csv(tally: &Tally, mut output: impl Write) -> io::Result<()> {
    let (census, objects) = (tally.census(), tally.objects());
    let total: u64 = objects.iter().map(|(_, count)| count).sum();
    let mut classifier = Classifier::new(census.rule(), Control::new());
    writeln!(output, "apgcode,name,count,frequency,sample")?;
    for (apgcode, count) in objects {
        let name =
            field(&classifier.specimen(apgcode).and_then(|specimen| specimen.name).unwrap_or_default());
        let sample = field(&census.spelling(tally.samples(apgcode)[0]));
        writeln!(output, "{apgcode},{name},{count},{},{sample}", count as f64 / total as f64)?;
    }
    Ok(())
}

/// Catagolue's spelling: `b3s23`, `b2-as12`, `b2s34h` or `g4b2s345`. Other rules keep ours.
fn rule_name(rule: &Rule) -> String {
    let spelling = rule.to_string();
    match spelling.split('/').collect::<Vec<_>>()[..] {
        _ if spelling.starts_with("MAP") => spelling,
        [birth, survival] => format!("{birth}{survival}").to_lowercase(),
        [survival, birth, states] => {
            let (states, grid) = states.split_at(states.find(char::is_alphabetic).unwrap_or(states.len()));
            format!("g{states}b{birth}s{survival}{grid}").to_lowercase()
        }
        _ => spelling,
    }
}

/// The text of a haul, as apgsearch logs it, but without the first line, which is for signing in to Catagolue.
pub fn write_haul(tally: &Tally, mut output: impl Write) -> io::Result<()> {
    let (census, objects) = (tally.census(), tally.objects());
    writeln!(output, "@VERSION lifeworks-{}", env!("CARGO_PKG_VERSION"))?;
    writeln!(output, "@MD5 {:x}\n@ROOT {}", Md5::digest(census.seed()), census.seed())?;
    writeln!(output, "@RULE {}\n@SYMMETRY {}", rule_name(census.rule()), census.symmetry())?;
    writeln!(output, "@NUM_SOUPS {}", tally.soups())?;
    writeln!(output, "@NUM_OBJECTS {}", objects.iter().map(|(_, count)| count).sum::<u64>())?;
    writeln!(output, "\n@CENSUS TABLE")?;
    for (apgcode, count) in &objects {
        writeln!(output, "{apgcode} {count}")?;
    }
    writeln!(output, "\n@SAMPLE_SOUPIDS")?;
    for (apgcode, _) in &objects {
        let samples: Vec<_> = tally.samples(apgcode).iter().map(u64::to_string).collect();
        writeln!(output, "{apgcode} {}", samples.join(" "))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_are_spelled_as_catagolue_does() {
        let names = ["Life", "B2-a/S12", "B2/S34H", "345/2/4", "/2/3", "12/34/3H"];
        assert_eq!(
            names.map(|rule| rule_name(&rule.parse().unwrap())),
            ["b3s23", "b2-as12", "b2s34h", "g4b2s345", "g3b2s", "g3b34s12h"]
        );
    }
}
