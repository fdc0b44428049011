//! One glider as people save, paste and type it; and what must be refused.

use std::io::{Cursor, Write};

use lifeworks_format::read::{self, Options, ReadError, Reading};
use lifeworks_pattern::Pattern;

const RLE: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

fn glider() -> Pattern {
    Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
}

fn read_with(bytes: impl AsRef<[u8]>, options: &Options) -> Result<Reading, ReadError> {
    read::from_bytes(&mut bytes.as_ref(), options)
}

fn read(bytes: impl AsRef<[u8]>) -> Reading {
    read_with(&bytes, &Options::default())
        .unwrap_or_else(|error| panic!("{:?}: {error}", String::from_utf8_lossy(bytes.as_ref())))
}

fn notes(reading: &Reading) -> String {
    reading.notes().collect::<Vec<_>>().join("\n")
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn png(side: u32, dead: [u8; 4], live: [u8; 4]) -> Vec<u8> {
    let alive = |at: u32| [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].contains(&(at % side, at / side));
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_color(png::ColorType::Rgba);
    let pixels: Vec<u8> = (0..side * side).flat_map(|at| if alive(at) { live } else { dead }).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

const GLIDERS: &[&str] = &[
    RLE,
    "bo$2bo$3o!",
    "bo$2bo$\n3o",
    "X=3,Y=3,RULE=life bob$bbo$ooo!",
    "#C x = 9, y = 9\nx = 1, y = 1\n.A$\n#C inside!\n2.A$3\nA! thanks, $5",
    "Put it at x = 5, y = 6 and see:\n```rle\nx = 3, y = 3\nbo$2bo$3o!\n```\nBye",
    "Look: [code]x = 3, y = 3, rule = B3/S23<br>bo$2bo$3o![/code]",
    "> > x = 3, y = 3\n> > bo$2bo$\n> > 3o!\n> Nice",
    "Try this one\n\n    bo$2bo$3o!\n",
    "#Life 1.05\n#N\n#P 1 0\n*\n#P 0 1\n..*\n***\n",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "1, 0\n2, 1\n0, 2\n1, 2\n2, 2\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..A\n#L $3A\n",
    "xq4_456",
    "!Name: Glider\n.O\n..O\nOOO\n",
    ". O .\n. . O\nO O O\n",
    "\x1b[H\x1b[2J. \x1b[32mO\x1b[0m .\n. . \x1b[1;32mO\nO O O\x1b[0m\n",
    "Generation 0\n------------\n  . * . \n  . . * \n  * * * \n",
    "3 3\n010\n001\n111\n",
    "3\n0 1 0\n0 0 1\n1 1 1\n",
    ".#.\n..#\n###\n",
    "-X-\n--X\nXXX\n",
    ".0.\n..0\n000\n",
    " X\n  X\nXXX\n",
    "  O\n    O\nO O O\n",
    "⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛\n",
    "+-----+\n|. O .|\n|. . O|\n|O O O|\n+-----+\n",
    "| . | O | . |\n|---|---|---|\n| . | . | O |\n| O | O | O |\n",
    ". O .\n\n. . O\n\nO O O\n",
    ",x,\n,,x\nx,x,x\n",
    "\"0\";\"1\";\"0\"\n0;0;1,0\n1;1;1\n",
    "\tx\t\n\t\tx\nx\tx\tx\n",
    "FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE\n",
    "A,B,C\n0,1,0\n0,0,1\n1,1,1\n",
    ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1\n",
    "boolean[][] b = new boolean[][] {\n {false, true, false}, // top\n {false, false, true},\n {true, true, true}};",
    "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
    "[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]\n",
    "start = ['.O.', '..O', 'OOO']",
];

#[test]
fn every_form_in_every_encoding_gives_the_same_cells() {
    for text in GLIDERS {
        let utf16 = |text: String, bytes: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
        };
        let variants = [
            text.as_bytes().to_vec(),
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            format!("{text}\n\n").into_bytes(),
            utf16(format!("\u{feff}{text}"), u16::to_le_bytes),
            utf16(format!("\u{feff}{text}"), u16::to_be_bytes),
            gzip(text.as_bytes()),
        ];
        for bytes in variants {
            assert_eq!(*read(bytes).document().pattern(), glider(), "{text:?}");
        }
    }
}

#[test]
fn archives_and_bitmaps_are_read() {
    let (white, black, clear) = ([255; 4], [0, 0, 0, 255], [0; 4]);
    let archive =
        zip(&[("readme.txt", b"Hello"), ("__MACOSX/._g.rle", b"\0"), ("a/g.rle.gz", &gzip(RLE.as_bytes()))]);
    for bytes in [
        archive,
        png(3, white, black),
        png(8, black, white),
        png(3, clear, white),
        png(3, white, [200, 0, 0, 255]),
    ] {
        let reading = read(bytes);
        assert_eq!(*reading.document().pattern(), glider());
        assert!(notes(&reading).starts_with("read "));
    }
}

#[test]
fn cells_are_placed_as_in_golly() {
    let cases = [
        ("#CXRLE Pos=-7,12\nx = 3, y = 3\nbo$2bo$3o!", (-7, 12)),
        ("#C first\n#CXRLE Pos=-7,12\nx = 3, y = 3\nbo$2bo$3o!", (0, 0)),
        ("x = 5, y = 4, rule = B3/S23:T20,10\nbo$2bo$3o!", (-2, -2)),
        ("x = 50, y = 4, rule = B3/S23:T20,10\nbo$2bo$3o!", (-10, -5)),
        ("[M2]\n.*$..*$***$\n4 0 0 0 1", (0, 1)),
        ("[M2]\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4", (-2, -1)),
        ("#MCell 4.20\n#BOARD 30x20\n#WRAP 1\n#L .A$..A$3A", (-1, -1)),
        ("!Lifeworks 1 Pos=4,-9 Gen=7 Rule=B36/S23\n.O.\n..O\nOOO", (4, -9)),
    ];
    for (text, (x, y)) in cases {
        assert_eq!(*read(text).document().pattern(), glider().translated(x, y), "{text}");
    }
}

#[test]
fn choices_and_losses_are_noted() {
    let cases = [
        ("x = 3, y = 3\nbo$2bo$3o", "no closing !"),
        ("x = 3, y = 3, rule = B3/S23:P2,3\nbo$2bo$3o!", "2 cells do not fit"),
        ("-X-\n--X\nXXX", "3×3 grid, with 'X' alive"),
        ("0,1,0\n\n0,0,1\n1,1,1", "line 2 is empty"),
        ("0,1,0\n0,0,1\n1,1", "line 3 has only 2 of 3"),
        ("[M2] (golly 4.3)\n#R B3/S23\n", "no cells"),
        ("#Life 1.06\n", "no cells"),
        (".\x1b[32mO\x1b[0m\nOO", "colours were left out"),
        ("x = 1, y = 1\no!\nx = 2, y = 1\n2o!", "holds 2 patterns"),
    ];
    for (text, note) in cases {
        assert!(notes(&read(text)).contains(note), "{text}: {}", notes(&read(text)));
    }
    assert_eq!(notes(&read(RLE)) + &notes(&read(".O\n..O\nOOO")), "");
}

#[test]
fn one_of_several_can_be_picked() {
    let second = Options { pick: 2.try_into().ok(), ..Options::default() };
    let texts = [
        format!("x = 1, y = 1\no!\nand\n{RLE}"),
        "xs4_33\nxq4_456".to_owned(),
        "First:\nO O\nO .\n\nThen:\n. O .\n. . O\nO O O".to_owned(),
    ];
    for bytes in
        texts.map(String::into_bytes).into_iter().chain([zip(&[("a.rle", b"o!"), ("b.rle", RLE.as_bytes())])])
    {
        assert_eq!(*read_with(bytes, &second).unwrap().document().pattern(), glider());
    }
    assert!(read_with(RLE, &second).unwrap_err().to_string().contains("only 1"));
    let x_is_alive = Options { live: Some("X"), ..Options::default() };
    assert_eq!(*read_with("OXO\nOOX\nXXX", &x_is_alive).unwrap().document().pattern(), glider());
}

#[test]
fn comments_and_an_embedded_rule_are_kept() {
    let reading = read(b"#N Fade\n#O Ren\xe9e\n#C one\nx = 1, y = 1, rule = Fade\nB! two\n@RULE Fade\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n2001");
    let document = reading.document();
    assert_eq!(
        (document.name(), document.author(), document.rule().states()),
        (Some("Fade"), Some("Renée"), 3)
    );
    assert_eq!(document.comments().collect::<Vec<_>>(), ["one", "two"]);
}

#[test]
fn a_refusal_names_its_line_and_cause() {
    let packed = gzip(RLE.as_bytes());
    let cases: &[(&[u8], &str)] = &[
        (b" \n", "empty"),
        (b"Dear diary,\nnothing happened.", "no pattern"),
        (b"<!DOCTYPE html>\n<p>x = 1, y = 1\no!", "web page"),
        (b"\x7fELF\0\0\0", "binary"),
        (&packed[..packed.len() - 3], "gzip data ends early"),
        (b"x = 3, y = 3\nbo$2bo$\n3k!", "line 3: 'k'"),
        (b"x = 3, y = 3\nbo$2b", "truncated"),
        (b"bo$2bo$3", "truncated"),
        (b"\xfd7zXZ\0\0", "xz; unpack it"),
        (b"xq1_3_3", "--rule"),
        (b"x = 3, y = 3\n0o!", "line 2: a count cannot start with 0"),
        (b"x = 3, y = 3\n16777217o!", "too large"),
        (b"x = 3, y = 3\n9999999999999999999bo!", "too large"),
        (b"x = 3, y = 3, rule = /2/3\nA$\nC!", "line 3: a cell is in state 3"),
        (b"#C\nx = 1, y = 1, rule = B9\no!", "line 2: bad rule"),
        (b"#CXRLE Pos=1\nx = 1, y = 1\no!", "line 1: Pos"),
        (b"[M2]\n*$\n4 1 2 0 0", "line 3: node 2"),
        (b"[M2]\n*$\n5 1 0 0 0", "has level 3"),
        (b"[M2]\n*$\n4 1 0 0 0\n**$", "truncated"),
        (b"[M2]\n131073 0 0 0 0", "limit"),
        (b"#Life 1.06\n1 2\n3 x", "line 3"),
        (b"xs5_33", "says 5 cells"),
        (b".O...\n..Q..\nOOO..", "line 2: \"Q\""),
        (b".O.\n..Q\nOOO", "line 2: \"Q\""),
        (b"NaN,1,0\n0,0,1\n1,1,1", "line 1: \"NaN\""),
        (b"#DIV/0!,1,0\n0,0,1\n1,1,1", "line 1: \"#DIV"),
        (b"0 1 0\n0 0 1\n1 1 null", "line 3: \"null\""),
        (b"OXO\nOOX\nXXX", "--live"),
        (b"!Lifeworks 2 Pos=0,0\nO", "later Lifeworks"),
    ];
    for (bytes, cause) in cases {
        let message = read_with(bytes, &Options::default()).map(drop).expect_err(cause).to_string();
        assert!(message.contains(cause), "{:?}: {message}", String::from_utf8_lossy(bytes));
    }
}

#[test]
fn control_characters_never_reach_a_message() {
    let error = read_with("x = 1, y = 1\no\u{1b}[2J!", &Options::default()).unwrap_err();
    assert_eq!(error.excerpt(), Some("o\u{fffd}[2J!\n ^"));
}

#[test]
fn numbers_that_are_states_are_no_size() {
    let reading =
        read_with("5\n7 7\n".repeat(50_000), &Options { rule: Some("/2/9"), ..Options::default() }).unwrap();
    assert_eq!(reading.document().pattern().population(), 150_000u32.into());
}

#[test]
fn a_long_run_is_the_same_as_its_pieces() {
    let rows =
        [(0, 1024, "A"), (5, 1030, "pB"), (16, 4096, "C"), (0, 1, "A"), (4095, 9001, "yO"), (1, 1023, "B")];
    let read_in = |piece: usize| {
        let row = |&(gap, length, state): &(usize, usize, &str)| {
            let pieces =
                (0..length).step_by(piece).map(|done| format!("{}{state}", piece.min(length - done)));
            format!("{}{}A7$", ".".repeat(gap), pieces.collect::<String>().repeat(2))
        };
        read(format!("x = 0, y = 0, rule = //256\n{}!", rows.iter().map(row).collect::<String>()))
            .into_document()
    };
    assert_eq!(read_in(1 << 20), read_in(100));
}

#[test]
fn input_at_a_limit_is_read_and_past_it_refused() {
    let wrapped = |times| (0..times).fold(RLE.as_bytes().to_vec(), |bytes, _| gzip(&bytes));
    let digits = |count| format!("#CXRLE Gen={}\n{RLE}", "9".repeat(count)).into_bytes();
    let cases = [
        [4, 5].map(wrapped),
        [40_000, 40_001].map(digits),
        [0, 1].map(|past| format!("{}o!", (1 << 24) + past).into_bytes()),
        [0, 1].map(|past| format!("1024o{}bo!", (1u64 << 62) - 1025 + past).into_bytes()),
        [0, 1].map(|past| format!("{}$1024o!", (1u64 << 62) + past).into_bytes()),
        [0, 1].map(|past| format!("[M2]\n{} 0 0 0 0", (1 << 17) + past).into_bytes()),
    ];
    for [at, past] in cases {
        read(at);
        assert!(read_with(past, &Options::default()).unwrap_err().to_string().contains("limit"));
    }
}

#[test]
fn a_soup_is_the_same_for_ever() {
    let soup = |spec| read::from_argument(spec, &Options::default()).unwrap();
    assert_eq!(soup("soup:2048x2048").unwrap().document().pattern().population(), 2_096_954u32.into());
    assert!(soup("soup:99999x99999").unwrap_err().to_string().contains("limit"));
}

#[test]
fn a_soup_has_the_density_that_is_asked_for() {
    let soup = |spec: &str| read::from_argument(spec, &Options::default()).unwrap();
    let cells = |spec: &str| soup(spec).unwrap().document().pattern().clone();
    for (density, expected) in
        [("0", 0.0), ("0.001", 250.0), ("0.3", 75_000.0), ("87.5%", 218_750.0), ("1", 250_000.0f64)]
    {
        let population =
            f64::from(u32::try_from(cells(&format!("soup:500x500:7:{density}")).population()).unwrap());
        let deviation = (expected * (1.0 - expected / 250_000.0)).sqrt();
        assert!((population - expected).abs() <= 4.0 * deviation, "{density}: {population}");
    }
    assert_eq!(cells("soup:70x9:7:0.5"), cells("soup:70x9:7"));
    assert_eq!(cells("soup:70x9:30%"), cells("soup:70x9:1:0.3"));
    for spec in ["soup:9x9:1:30", "soup:9x9:-0.1", "soup:9x9:1:NaN", "soup:9x9:101%", "soup:9x9:1:"] {
        assert!(soup(spec).unwrap_err().to_string().contains("density is from 0 to 1"), "{spec}");
    }
}

#[test]
fn every_pattern_of_a_list_is_read() {
    let populations = |text: &str| {
        let readings = read::all_from_bytes(&mut text.as_bytes(), &Options::default())
            .map_err(|error| error.to_string())?;
        Ok::<_, String>(
            readings
                .iter()
                .map(|one| u32::try_from(one.document().pattern().population()).unwrap())
                .collect(),
        )
    };
    let list =
        "#C Look!\nx = 3, y = 1\n3o!\n\nx = 2, y = 2, rule = B3/S23\n2o$\n2o\n!\nbo$2bo$3o!\r\n#C done\n";
    assert_eq!(populations(list), Ok(vec![3, 4, 5]));
    assert_eq!(populations("!Name: block\n!\nOO\nOO\n"), Ok(vec![4]));
    assert!(populations("3o!\nx = 1, y = 1, rule = B9\no!\n").unwrap_err().contains("pattern 2"));
    assert!(populations("").unwrap_err().contains("empty"));
}
