//! A tally for other programs.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use lifeworks_analysis::Names;
use lifeworks_analysis::ash::Classifier;
use lifeworks_engine::Control;
use lifeworks_format::apgcode;
use lifeworks_rule::Parts;
use lifeworks_rule::peers::lifelib_name;
use lifeworks_rule::transition::TransitionFunction;
use md5::{Digest, Md5};

use crate::tally::SAMPLES;
use crate::{Count, Tally};

/// lifelib spells out no longer code than this, after its prefix.
const LIFELIB_CODE_LENGTH: usize = 1280;
/// Nor one for a larger rectangle, with a border of one cell.
const LIFELIB_AREA: i64 = 40_000;

/// Quoted where need be, and never to be taken for a formula.
fn field(text: &str) -> String {
    let text = if text.starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.to_owned() };
    if text.contains([',', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// A row for each object, the commonest first.
pub fn write_csv(tally: &Tally, names: &Names, output: &mut dyn Write) -> io::Result<()> {
    let (census, objects) = (tally.census(), tally.objects());
    let total: u64 = objects.iter().map(|(_, count)| count).sum();
    let mut classifier = Classifier::new(census.rule(), Control::new());
    writeln!(output, "apgcode,name,count,frequency,sample")?;
    for (apgcode, count) in objects {
        let name = classifier.specimen(apgcode).and_then(|specimen| specimen.name);
        let name = field(name.as_deref().or(names.of_apgcode(apgcode, census.rule())).unwrap_or_default());
        let sample = field(&census.spelling(tally.samples(apgcode)[0]));
        writeln!(output, "{apgcode},{name},{count},{},{sample}", count as f64 / total as f64)?;
    }
    Ok(())
}

/// The code, or `ov_` and its prefix if the object is too large for lifelib to spell out.
fn lifelib_code(code: &str, transition: &TransitionFunction) -> String {
    let Some((prefix, body)) = code.strip_prefix('x').and_then(|rest| rest.split_once('_')) else {
        return code.to_owned();
    };
    let area = || {
        let cells = apgcode::decode(body, transition).unwrap_or_default().into_iter();
        let (width, height) =
            cells.fold((0, 0), |(width, height), (x, y, _)| (width.max(x + 1), height.max(y + 1)));
        (width + 2) * (height + 2)
    };
    if body.len() > LIFELIB_CODE_LENGTH || area() > LIFELIB_AREA {
        format!("ov_{prefix}")
    } else {
        code.to_owned()
    }
}

/// The objects under lifelib's codes, which may join several, the commonest first.
fn haul_objects(tally: &Tally) -> Vec<(String, Count)> {
    let mut objects = BTreeMap::<String, Count>::new();
    for (code, count) in tally.objects() {
        let found =
            objects.entry(lifelib_code(code, Parts::of(tally.census().rule()).transition)).or_default();
        found.count += count;
        found.samples.extend(tally.samples(code));
        found.samples.sort_unstable();
        found.samples.dedup();
        found.samples.truncate(SAMPLES);
    }
    let mut objects: Vec<_> = objects.into_iter().collect();
    objects.sort_by_key(|(_, found)| Reverse(found.count));
    objects
}

/// The text of a haul, as apgsearch logs it, but without the first line, which is for signing in to Catagolue.
pub fn write_haul(tally: &Tally, output: &mut dyn Write) -> io::Result<()> {
    let (census, objects) = (tally.census(), haul_objects(tally));
    let rule = lifelib_name(census.rule()).map_or_else(|| census.rule().to_string(), str::to_owned);
    writeln!(output, "@VERSION lifeworks-{}", env!("CARGO_PKG_VERSION"))?;
    writeln!(output, "@MD5 {:x}\n@ROOT {}", Md5::digest(census.seed()), census.seed())?;
    writeln!(output, "@RULE {rule}\n@SYMMETRY {}", census.symmetry())?;
    writeln!(output, "@NUM_SOUPS {}", tally.soups())?;
    writeln!(output, "@NUM_OBJECTS {}", objects.iter().map(|(_, found)| found.count).sum::<u64>())?;
    writeln!(output, "\n@CENSUS TABLE")?;
    for (code, found) in &objects {
        writeln!(output, "{code} {}", found.count)?;
    }
    writeln!(output, "\n@SAMPLE_SOUPIDS")?;
    for (code, found) in &objects {
        let samples: Vec<_> = found.samples.iter().map(u64::to_string).collect();
        writeln!(output, "{code} {}", samples.join(" "))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_oversized_from_lifelibs_limits() {
        let life = Default::default();
        let transition = Parts::of(&life).transition;
        let corners = |side: i64| {
            format!("xp2_{}", apgcode::encode([(0, 0, 1), (side - 1, 197, 1)].into_iter(), transition))
        };
        let row = |length: usize| format!("xs{length}_{}", "1".repeat(length));
        for code in [corners(198), row(1280), "ov_q8".to_owned(), "yl144_1_16_afb5".to_owned()] {
            assert_eq!(lifelib_code(&code, transition), code);
        }
        assert_eq!(
            [corners(199), row(1281)].map(|code| lifelib_code(&code, transition)),
            ["ov_p2", "ov_s1281"]
        );
    }

    #[test]
    fn a_haul_joins_oversized_objects_and_names_its_rule_as_lifelib_does() {
        let [first, second] = ["1", "2"].map(|column| column.repeat(1300));
        let text = format!(
            "lifeworks tally 1\nrule R5,C0,M1,S34..58,B34..45,NM\nsymmetry C1\nseed a\nsoups 0 9\n\
             outcome settles 9\nobject xs4_33 3 0\nobject xp2_{first} 2 1 5\nobject xp2_{second} 2 1 3\nend\n"
        );
        let mut haul = Vec::new();
        write_haul(&text.parse().unwrap(), &mut haul).unwrap();
        let haul = String::from_utf8(haul).unwrap();
        assert!(haul.contains("@RULE r5b34t45s34t58\n"), "{haul}");
        assert!(
            haul.ends_with("TABLE\nov_p2 4\nxs4_33 3\n\n@SAMPLE_SOUPIDS\nov_p2 1 3 5\nxs4_33 0\n"),
            "{haul}"
        );
    }
}
