//! What other programs write opens here, and what we write means the same there, or the save says that it does not.

use std::io::Write;

use lifeworks_format::Document;
use lifeworks_format::read::{self, Options, ReadError, Reading};
use lifeworks_format::write::{Format, WriteError, to_writer};
use lifeworks_pattern::Pattern;
use num_bigint::BigInt;

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!\n";
const TRIANGULAR_GLIDER: &str = "bo3bo$bo4bo$b2o4bo$2bo5bo$2bo5bo$3b2ob2o!";

fn try_read(bytes: impl AsRef<[u8]>) -> Result<Reading, ReadError> {
    read::from_bytes(&mut bytes.as_ref(), &Options::default())
}

fn read(bytes: impl AsRef<[u8]>) -> Reading {
    try_read(&bytes).unwrap_or_else(|error| panic!("{:?}: {error}", String::from_utf8_lossy(bytes.as_ref())))
}

fn document(bytes: impl AsRef<[u8]>) -> Document {
    read(bytes).into_document()
}

fn cells(bytes: impl AsRef<[u8]>) -> Pattern {
    document(bytes).pattern().clone()
}

fn notes(bytes: impl AsRef<[u8]>) -> String {
    read(bytes).notes().collect::<Vec<_>>().join("\n")
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    try_read(bytes).map(drop).unwrap_err().to_string()
}

fn corner(text: &str) -> (i64, i64) {
    let bounds = cells(text).bounds().unwrap();
    (bounds.left().try_into().unwrap(), bounds.top().try_into().unwrap())
}

fn written(document: &Document, format: Format) -> Result<String, WriteError> {
    let mut bytes = Vec::new();
    to_writer(document, format, &|| Ok(String::new()), &mut bytes)?;
    Ok(String::from_utf8(bytes).unwrap())
}

#[test]
fn no_comment_in_life_106_looks_like_a_cell_or_a_sign() {
    let comments = "#N Glider 2\n#O A. Well-Known, 1969 to 1970\n#C 3 4\n#C -5\u{a0}6 \u{2011} \u{2060}\n";
    let saved = document(format!("#CXRLE Pos=-3,-4 Gen=12\n{comments}{GLIDER}"));
    let text = written(&saved, Format::Life106).unwrap();
    for comment in text.lines().skip(1).filter(|line| line.starts_with('#')) {
        let words_with_digits = comment.split(' ').filter(|word| word.contains(|c: char| c.is_ascii_digit()));
        assert!(words_with_digits.count() < 2 && !comment.contains('-'), "{comment}");
    }
    assert_eq!(document(text), saved);
}

#[test]
fn life_106_gives_golly_its_rule_and_no_other() {
    let saved = document("#N Dot\nx = 1, y = 1, rule = B36/S23\no!");
    assert_eq!(
        written(&saved, Format::Life106).unwrap(),
        "#Life 1.06\n#D Lifeworks:2;Gen=0;Pop=1\n#n Dot\n#R B36/S23\n0 0\n"
    );
}

#[test]
fn life_106_with_the_first_stamp_still_opens() {
    let old = "#Life 1.06\n#D Lifeworks 1 Gen=7 Pop=1 Rule=B36/S23\n#N Dot\n#D 1\u{a0}2 - 3\n4 -5\n";
    let same = "#CXRLE Pos=4,-5 Gen=7\n#N Dot\n#C 1\u{a0}2 - 3\nx = 1, y = 1, rule = B36/S23\no!";
    assert_eq!(document(old), document(same));
    assert!(refusal("#Life 1.06\n#D Lifeworks:3;Gen=0\n0 0").contains("later Lifeworks"));
}

#[test]
fn triangular_rle_starts_on_a_triangle_that_points_down() {
    let start = |(x, y): (i64, i64), rule: &str| {
        let saved = document(format!("#CXRLE Pos={x},{y}\nx = 2, y = 1, rule = {rule}\n2o!"));
        let text = written(&saved, Format::Rle).unwrap();
        assert_eq!(document(&text), saved);
        text.replace(rule, "").replace(", rule = ", "").replace('\n', " ")
    };
    assert_eq!(start((1, 0), "B456/S34L"), "#CXRLE Pos=0,0 x = 3, y = 1 b2o! ");
    assert_eq!(start((0, -1), "B456/S34L"), "#CXRLE Pos=-1,-1 x = 3, y = 1 b2o! ");
    assert_eq!(start((1, 1), "B456/S34L"), "#CXRLE Pos=1,1 x = 2, y = 1 2o! ");
    assert_eq!(start((1, 1), "B456/S34L:T16,12"), "#CXRLE Pos=0,0 x = 3, y = 2 $b2o! ");
    assert_eq!(start((1, 0), "B3/S23"), "#CXRLE Pos=1,0 x = 2, y = 1 2o! ");
}

#[test]
fn centring_on_a_grid_does_not_turn_triangles_over() {
    let placed = |rule: &str| corner(&format!("x = 9, y = 6, rule = {rule}\n{TRIANGULAR_GLIDER}"));
    // The first is where LifeViewer puts it, and the second where Golly does.
    assert_eq!(placed("B456/S34L:T16,12"), (-3, -2));
    assert_eq!(placed("R1,C0,S3-4,B4-6,NL:T16,12"), (-3, -3));
    let noted = |grid: &str| notes(format!("x = 9, y = 6, rule = B456/S34L{grid}\n{TRIANGULAR_GLIDER}"));
    assert!(noted(":P14,12").contains("LifeViewer"));
    assert_eq!(["", ":P16,12", ":T14,12"].map(noted), [""; 3]);
}

#[test]
fn a_save_says_what_other_programs_will_make_of_it() {
    let table = "@RULE Fall\n@TABLE\nn_states:2\nneighborhood:oneDimensional\nsymmetries:none\n1000\n";
    let cases = [
        (Format::Rle, "Pos=1000000001,0", "Life", "macrocell (.mc)"),
        (Format::Life106, "Pos=0,-1000000001", "Life", "macrocell (.mc)"),
        (Format::Rle, "Pos=1000000000,-1000000000", "Life", ""),
        (Format::Macrocell, "Pos=1000000001,0", "Life", ""),
        (Format::Rle, "", "B456/S34L:T16,12", "spells R1,C0,S3-4,B4-6,NL:T16,12"),
        (Format::Rle, "", "B456/S34L:P17,12", "an odd side"),
        (Format::Rle, "", "B456/S34L:P14,12", "by a cell"),
        (Format::Rle, "", "B346/S23P", "Golly cannot open"),
        (Format::Macrocell, "", "Bosco", "cannot open macrocell"),
        (Format::Macrocell, "", "B03/S23", "cannot open macrocell"),
        (Format::Macrocell, "", "B03/S238", ""),
        (Format::Rle, "", "Bosco", ""),
        (Format::Macrocell, "", "Fall", "needs Fall.rule"),
        (Format::Rle, "", "Fall", ""),
        (Format::Life106, "", "B36/S23", "LifeViewer runs every Life 1.06 file as Life"),
        (Format::Life106, "Gen=1", "B03/S23", "inverts"),
        (Format::Life106, "Gen=1", "Life", ""),
        (Format::Plaintext, "", "B36/S23", "run this format as Life"),
        (Format::Csv, "Gen=1", "Life", "keeps only the cells"),
    ];
    for (format, place, rule, note) in cases {
        let saved = document(format!("#CXRLE {place}\nx = 1, y = 1, rule = {rule}\no!\n{table}"));
        let notes = format.notes(&saved).join("\n");
        assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{format:?} {rule}: {notes}");
    }
}

#[test]
fn a_position_is_written_only_if_it_can_be_read() {
    let limit = BigInt::from(10).pow(40_000);
    let at = |x: BigInt| Document::new(Pattern::from_cells([(0, 0)]).translated(x, 0), Default::default());
    for format in [Format::Rle, Format::Plaintext] {
        let furthest = at(1 - &limit);
        assert_eq!(document(written(&furthest, format).unwrap()), furthest);
        assert!(matches!(written(&at(limit.clone()), format), Err(WriteError::Unsuitable(_))));
    }
}

#[test]
fn dblife_is_plaintext_with_counts() {
    assert_eq!(cells("! Glider\n.O\n2.O\n3O\n"), cells(GLIDER));
    let with_moves = "! \"main\" (cells 5 length 3 width 3 generation 0)\n! Glider\n3k2h@!\n.O\n..O\nOOO\n";
    assert_eq!((cells(with_moves), notes(with_moves)), (cells(GLIDER).translated(0, 1), String::new()));
    assert!(notes(with_moves.replace("OOO\n", "")).contains("truncated"));
    assert!(refusal(with_moves.replace("OOO", "3Q")).contains("line 6"));
}

#[test]
fn mcell_is_placed_as_in_golly() {
    assert_eq!(corner("#MCell 4.20\n#BOARD 11x11\n#L 10A"), (-4, 0));
    assert_eq!(corner("#MCell 4.20\n#L $$3.A"), (3, 2));
    assert_eq!(corner("#MCell 4.20\n#BOARD 20x20\n#L $2.A"), (2, 1));
    // Golly would lose this cell off the board.
    assert_eq!(corner("#MCell 4.20\n#BOARD 20x20\n#L 15.A"), (0, 0));
}

#[test]
fn mcells_colours_and_history_are_read() {
    let coloured = "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#CCOLORS 9\n#L .B$..H$3A";
    assert_eq!(cells(coloured), cells(GLIDER));
    assert!(notes(coloured).contains("colours"));
    let table = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
    let history =
        |table: &str, runs| document(format!("#MCell 4.20\n#GAME Rules table\n#RULE {table}\n#L {runs}"));
    let rle = |runs| document(format!("x = 0, y = 0, rule = LifeHistory\n{runs}!"));
    assert_eq!(history(table, "AB"), rle("AB"));
    assert_eq!(history(&format!("{table},0,8"), "ABCEH"), rle("ABECD"));
}

#[test]
fn what_follows_gzip_is_passed_over() {
    let packed = |text: &str| {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        packer.write_all(text.as_bytes()).unwrap();
        packer.finish().unwrap()
    };
    let members = [packed(&GLIDER[..16]), packed(&GLIDER[16..])].concat();
    for (tail, is_noted) in [(&[0; 512][..], false), (b"\0\0junk", true)] {
        let file = [&members, tail].concat();
        assert_eq!((cells(&file), notes(&file).contains("left out")), (cells(GLIDER), is_noted));
    }
}

#[test]
fn a_timeline_opens_at_the_frame_that_was_on_show() {
    let timeline = |shown: u32| {
        format!("[M2]\n#G {shown}\n#FRAMES 2 4 2^3\n*$\n4 0 0 0 1\n#FRAME 0 2\n**$\n4 0 0 0 3\n#FRAME 1 4\n")
    };
    let frame = |shown| {
        let read = document(timeline(shown));
        format!("{} at {}", read.pattern().population(), read.generation())
    };
    assert_eq!([4, 12, 7].map(frame), ["1 at 4", "2 at 12", "2 at 12"]);
    assert!(refusal(timeline(4).replace("#FRAME 1 4\n", "")).contains("truncated"));
    assert!(refusal(timeline(4).replace("#FRAME 1 4", "#FRAME 1 9")).contains("line 9"));
}

#[test]
fn a_header_is_found_where_it_is_joined_to_a_word() {
    for before in ["Code: Select all", "CODE: SELECT ALL", "Here it is", "a box"] {
        let text = format!("{before}x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!");
        assert_eq!(document(text), document("x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!"));
    }
}

#[test]
fn prose_after_a_post_is_not_a_comment() {
    let cases = [
        (format!("{GLIDER}Found in 1969\n"), "Found in 1969"),
        (format!("Look:\n{GLIDER}#C mine\nThanks, Bob\n"), "mine"),
        (format!("[code]{GLIDER}inside\n[/code]\nThanks, Bob"), "inside"),
        (format!("```\n{GLIDER}```\nThanks, Bob"), ""),
        (format!("Look:\n{GLIDER}[[ ZOOM 4\nGPS 2 ]]\nThanks, Bob"), "[[ ZOOM 4|GPS 2 ]]"),
        (format!("{GLIDER}And another:\n#N Second\n{GLIDER}"), ""),
    ];
    for (text, comments) in cases {
        assert_eq!(document(&text).comments().collect::<Vec<_>>().join("|"), comments, "{text}");
    }
}

fn with_script(script: &str) -> String {
    format!("x = 2, y = 1\n2o!\n#C [[ {script} ]]\n")
}

#[test]
fn a_paste_that_was_only_a_comment_adds_no_cells_once_saved_as_rle() {
    let plaintext = document("!Why [[ ZOOM 4 PASTE 3o! 5 5 ]]\nOO\nOO\n");
    let mut rle = Vec::new();
    to_writer(&plaintext, Format::Rle, &|| unreachable!(), &mut rle).unwrap();
    assert_eq!(cells(&rle), *plaintext.pattern());
    assert!(String::from_utf8(rle).unwrap().contains("ZOOM 4"));
}

#[test]
fn lifeviewers_pastes_are_made() {
    let cases = [
        ("PASTE 2o$o! 3 1", &[(0, 0), (1, 0), (3, 1), (4, 1), (3, 2)][..]),
        ("RLE a 2o! 1 0 PASTE a 0 5 RCW", &[(0, 0), (1, 0), (0, 6), (0, 7)]),
        ("PASTE 2o! -1 2 FLIPX", &[(0, 0), (1, 0), (-1, 2), (-2, 2)]),
        ("PASTEMODE XOR PASTE b2o!", &[(0, 0), (2, 0)]),
        ("PASTEMODE COPY PASTE bo! 1 0", &[(0, 0), (2, 0)]),
        ("LABEL 0 0 4 \"do not PASTE o! 5 5\" COLOR PASTE red", &[(0, 0), (1, 0)]),
    ];
    for (script, expected) in cases {
        let pasted = document(with_script(script));
        assert_eq!(*pasted.pattern(), Pattern::from_cells(expected.iter().copied()), "{script}");
        // A saved file must not make the paste again.
        assert_eq!(document(written(&pasted, Format::Rle).unwrap()), pasted, "{script}");
    }
}

#[test]
fn a_paste_that_is_not_made_is_noted() {
    for script in
        ["PASTET 5 PASTE o! 4 4", "PASTET EVERY 9 PASTE o! 4 4", "PASTE RANDCELLS 9 9", "PASTE o![2]"]
    {
        let text = with_script(script);
        assert_eq!(cells(&text), cells("2o!"));
        assert!(notes(&text).contains("left out the cells from 1"), "{script}");
    }
}

/// A glider in black on white.
fn is_dark(x: usize, y: usize) -> bool {
    [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].contains(&(x, y))
}

fn gif(frames: usize) -> Vec<u8> {
    let mut encoder = gif::Encoder::new(Vec::new(), 3, 3, &[255, 255, 255, 0, 0, 0]).unwrap();
    for frame in 0..frames {
        let pixels: Vec<u8> = (0..9).map(|at| u8::from(frame == 0 && is_dark(at % 3, at / 3))).collect();
        encoder.write_frame(&gif::Frame::from_indexed_pixels(3, 3, pixels, None)).unwrap();
    }
    encoder.into_inner().unwrap()
}

/// With one bit to a pixel, and the bottom row first.
fn bmp() -> Vec<u8> {
    let (file_header, picture_header) = ([74, 0, 62], [40, 3, 3, 1 | 1 << 16, 0, 12, 0, 0, 2, 0]);
    let row = |y| (0..3).map(|x| u32::from(is_dark(x, y)) << (7 - x)).sum();
    let words = file_header.into_iter().chain(picture_header).chain([0xff_ffff, 0]).chain([2, 1, 0].map(row));
    b"BM".iter().copied().chain(words.flat_map(u32::to_le_bytes)).collect()
}

#[test]
fn gif_and_bmp_are_read() {
    for picture in [gif(1), gif(2), bmp()] {
        assert_eq!(cells(&picture), cells(GLIDER));
        assert_eq!(notes(&picture).contains("first frame"), picture == gif(2));
    }
}

#[test]
fn a_picture_that_is_cut_short_is_never_misread() {
    for picture in [gif(1), bmp()] {
        for end in 16..picture.len() {
            if let Ok(reading) = try_read(&picture[..end]) {
                assert_eq!(*reading.document().pattern(), cells(GLIDER), "{end} bytes");
            }
        }
    }
}

#[test]
fn a_seeds_first_at_sign_is_dropped_as_in_lifelib() {
    let soup = |text: &str| {
        read::from_argument(&format!("hashsoup:C1:{text}"), &Options::default())
            .unwrap()
            .unwrap()
            .into_document()
    };
    assert_eq!(soup("@alpha0"), soup("alpha0"));
    assert_ne!(soup("@@alpha0"), soup("alpha0"));
}

#[test]
fn a_line_that_golly_would_break_is_noted() {
    let long = [
        Document::default().with_comment(&"o".repeat(10_000)),
        Document::default().with_state(Pattern::default(), num_bigint::BigUint::from(10u8).pow(10_000)),
    ];
    for (document, format) in long.iter().zip([Format::Rle, Format::Macrocell]) {
        assert!(format.notes(document).concat().contains("so long"));
    }
    assert!(Format::Rle.notes(&Document::default().with_comment(&"o".repeat(9000))).is_empty());
}
