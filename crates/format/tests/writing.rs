//! What is written reads back the same.

use lifeworks_format::Document;
use lifeworks_format::read::{self, Options};
use lifeworks_format::write::{Format, WriteError, to_writer};
use lifeworks_pattern::{Builder, Pattern};
use num_bigint::{BigInt, BigUint};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const KEEP_EVERYTHING: [Format; 5] =
    [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Grid, Format::Life106];

fn written(document: &Document, format: Format) -> Result<String, WriteError> {
    let mut bytes = Vec::new();
    to_writer(document, format, &|| Ok(String::new()), &mut bytes)
        .inspect_err(|_| assert!(bytes.is_empty()))?;
    Ok(String::from_utf8(bytes).unwrap())
}

fn read_as(text: &str, rule: Option<&str>) -> Document {
    read::from_bytes(&mut text.as_bytes(), &Options { rule, ..Options::default() })
        .unwrap_or_else(|error| panic!("{text}: {error}"))
        .into_document()
}

fn patterns(highest_state: u8) -> impl Strategy<Value = Pattern> {
    let runs = |side: i64| {
        prop::collection::vec(
            (0..side, 0..side, 1..=highest_state, prop_oneof![Just(1u64), any::<u64>(), Just(u64::MAX)]),
            0..side as usize,
        )
    };
    prop_oneof![runs(4), runs(90)].prop_map(|runs| {
        let mut builder = Builder::default();
        runs.into_iter().for_each(|(x, y, state, cells)| builder.put_cells(x, y, state, cells));
        builder.finish()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn two_states(pattern in patterns(1), x in -99..99i64, y in -99..99i64, generation in 0..2u128, comment in "([a-z!#$=0-9é][ -~]{0,30})?", rule in "Life|B36/S23|Life:T999,0") {
        let pattern = pattern.translated(x, y);
        let document = Document::new(Pattern::default(), rule.parse().unwrap()).with_state(pattern, generation << 100).with_comment(&comment);
        for format in KEEP_EVERYTHING {
            prop_assert_eq!(&read_as(&written(&document, format).unwrap(), None), &document, "{:?}", format);
        }
    }

    #[test]
    fn many_states_far_away(pattern in patterns(255), distance in 0..300u32) {
        let document = Document::new(pattern.translated(BigInt::from(-3) << distance, 1), "23/3/256".parse().unwrap());
        for format in [Format::Rle, Format::Macrocell] {
            prop_assert_eq!(&read_as(&written(&document, format).unwrap(), None), &document, "{:?}", format);
        }
    }

    #[test]
    fn cells_alone(pattern in patterns(1)) {
        let Some(bounds) = pattern.bounds() else { return Ok(()) };
        let document = Document::new(pattern.translated(-bounds.left(), -bounds.top()), Default::default());
        let cells = document.pattern().cells(1 << 20).unwrap();
        let cells = cells.iter().map(|cell| ((&cell.x).try_into().unwrap(), (&cell.y).try_into().unwrap(), cell.state));
        let code = format!("xp2_{}", lifeworks_format::apgcode::encode(cells, lifeworks_rule::Parts::of(document.rule()).transition));
        for text in [Format::Csv, Format::Plaintext, Format::Grid].map(|format| written(&document, format).unwrap()).into_iter().chain([code]) {
            prop_assert_eq!(&read_as(&text, None), &document, "{}", text);
        }
    }
}

#[test]
fn each_format_has_its_usual_look() {
    let document = read_as("x = 9, y = 9\nboo6b$obb$$bbo!", None);
    let texts = [
        (Format::Rle, "#CXRLE Pos=0,0\nx = 3, y = 4, rule = B3/S23\nb2o$o2$2bo!\n"),
        (Format::Plaintext, ".OO\nO..\n...\n..O\n"),
        (Format::Grid, ". O O\nO . .\n. . .\n. . O\n"),
        (Format::Csv, "0,1,1\n1,0,0\n0,0,0\n0,0,1\n"),
        (Format::Life106, "#Life 1.06\n1 0\n2 0\n0 1\n2 3\n"),
        (Format::Macrocell, "\n#R B3/S23\n$$$$$$$.**$\n*$$..*$\n4 0 1 0 2\n"),
    ];
    for (format, text) in texts {
        assert!(written(&document, format).unwrap().ends_with(text), "{format:?}");
    }
}

#[test]
fn a_run_past_the_readers_limit_is_written_as_two() {
    assert!(written(&read_as("16777210o9o!", None), Format::Rle).unwrap().ends_with("\n16777216o3o!\n"));
}

#[test]
fn a_name_an_author_and_a_rule_file_travel_in_every_format() {
    let table = "@RULE Fall\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n\n1002\n";
    let document =
        read_as(&format!("#N Dot\n#O Nobody\n#C A comment\nx = 1, y = 1, rule = Fall\nA!\n{table}"), None);
    for format in KEEP_EVERYTHING {
        assert_eq!(read_as(&written(&document, format).unwrap(), None), document, "{format:?}");
    }
}

#[test]
fn a_saved_file_that_is_cut_short_never_passes_in_silence() {
    let document = read_as("#CXRLE Pos=9,9 Gen=12\n#C Far apart\nx = 0, y = 0\n2o20bo$o19$3bo11b3o!", None);
    for format in KEEP_EVERYTHING {
        let text = written(&document, format).unwrap();
        for end in 0..=text.len() {
            let Ok(reading) = read::from_bytes(&mut &text.as_bytes()[..end], &Options::default()) else {
                continue;
            };
            let is_silent = reading.notes().next().is_none();
            assert!(
                if is_silent { *reading.document() == document } else { end < text.len() },
                "{}",
                &text[..end]
            );
        }
        let empty = written(&Document::default(), format).unwrap();
        assert_eq!(
            read::from_bytes(&mut empty.as_bytes(), &Options::default()).unwrap().notes().next(),
            None
        );
    }
}

#[test]
fn what_a_format_cannot_hold_is_refused_before_a_byte_is_written() {
    let levels: String = (5..=200).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    let huge = read_as(&format!("[M2]\n*$\n4 1 1 1 1\n{levels}"), None);
    assert_eq!(read_as(&written(&huge, Format::Macrocell).unwrap(), None), huge);
    for format in [Format::Rle, Format::Plaintext, Format::Grid, Format::Life106, Format::Csv] {
        assert!(matches!(written(&huge, format), Err(WriteError::TooLarge(_))));
    }
    let late = Document::default().with_state(Pattern::default(), BigUint::from(10u8).pow(40_000));
    assert!(matches!(written(&late, Format::Macrocell), Err(WriteError::Unsuitable(_))));
    assert!(matches!(
        written(&read_as("AB$A!", Some("/2/3")), Format::Plaintext),
        Err(WriteError::Unsuitable(_))
    ));
}
