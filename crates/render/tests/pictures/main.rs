//! Pictures are decoded again, and their cells compared with the engine's.

mod animations;

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::num::NonZeroU32;

use lifeworks_analysis::Entry;
use lifeworks_engine::{Engine, Universe};
use lifeworks_format::Document;
use lifeworks_format::read::{Options, from_argument};
use lifeworks_pattern::{Bounds, Pattern};
use lifeworks_render::{Color, Ink, Palette, Theme, Tiling};
use lifeworks_render::{Coloring, Picture, PictureFormat, Plot, PlotFormat};
use num_bigint::{BigInt, BigUint};

const CELL: usize = 12;
const WHITE: Color = [255; 3];

#[derive(Clone, PartialEq)]
struct Image {
    width: usize,
    pixels: Vec<Color>,
}

fn read(text: &str, rule: &str) -> Document {
    from_argument(text, &Options { rule: Some(rule), ..Options::default() }).unwrap().unwrap().into_document()
}

fn named(name: &str) -> Document {
    Entry::named(name).unwrap().document()
}

fn pixels(count: usize) -> NonZeroU32 {
    (count as u32).try_into().unwrap()
}

fn written(picture: &Picture, format: PictureFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    picture.write(format, &mut bytes).unwrap();
    bytes
}

fn frames(picture: &Picture, format: PictureFormat) -> Vec<Image> {
    decoded_frames(written(picture, format), format)
}

fn decoded_frames(bytes: Vec<u8>, format: PictureFormat) -> Vec<Image> {
    let bytes = Cursor::new(bytes);
    let image = |width: usize, bytes: &[u8], stride: usize| Image {
        width,
        pixels: bytes.chunks(stride).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect(),
    };
    if format == PictureFormat::Gif {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let decoder = options.read_info(bytes).unwrap();
        assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
        return decoder
            .into_iter()
            .map(Result::unwrap)
            .map(|frame| image(frame.width.into(), &frame.buffer, 4))
            .collect();
    }
    let mut decoder = png::Decoder::new(bytes);
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let (count, mut buffer) = (
        reader.info().animation_control.map_or(1, |control| control.num_frames),
        vec![0; reader.output_buffer_size().unwrap()],
    );
    (0..count).map(|_| image(reader.next_frame(&mut buffer).unwrap().width as usize, &buffer, 3)).collect()
}

type Cells = BTreeMap<(i64, i64), u8>;

fn cells_after(document: &Document, generations: usize) -> Cells {
    let mut universe = Universe::builder(document.pattern().clone(), document.rule().clone())
        .engine(Engine::Reference)
        .build()
        .unwrap();
    universe.advance(generations).unwrap();
    universe
        .pattern()
        .cells(1 << 20)
        .unwrap()
        .into_iter()
        .map(|cell| ((cell.x.try_into().unwrap(), cell.y.try_into().unwrap()), cell.state))
        .collect()
}

/// The cells from (-9, -8) to (20, 20).
fn region() -> Bounds {
    Bounds::new(-9, -8, 30u8, 29u8)
}

fn framed(document: &Document) -> Picture {
    Picture::new(document).region(region()).cell_size(pixels(CELL))
}

/// The value of each cell of that region, from the colour at its middle. `color_at` takes pixels.
fn decoded(document: &Document, ink: Ink, values: u8, color_at: impl Fn(f64, f64) -> Color) -> Cells {
    let (tiling, palette) = (Tiling::of(document.rule()), Palette::new(Theme::Light, ink));
    let leftmost = tiling.position((-9.0, 20.0)).0.min(tiling.position((-9.0, -8.0)).0);
    let corner = (leftmost - tiling.extent().0, tiling.position((0.0, -8.0)).1 - tiling.extent().1);
    let value = |(x, y): (i64, i64)| {
        let middle = tiling.position((x as f64, y as f64));
        let color = color_at((middle.0 - corner.0) * CELL as f64, (middle.1 - corner.1) * CELL as f64);
        Some(((x, y), (1..=values).find(|&value| palette.color(value) == color)?))
    };
    (-9..=20).flat_map(|x| (-8..=20).map(move |y| (x, y))).filter_map(value).collect()
}

fn states(image: &Image, document: &Document) -> Cells {
    decoded(document, Ink::States(document.rule()), (document.rule().states() - 1) as u8, |x, y| {
        image.pixels[y as usize * image.width + x as usize]
    })
}

const RULES: [&str; 8] = [
    "B3/S23",
    "345/2/9",
    "LifeHistory",
    "B2/S34H",
    "B4/S456L",
    "B4/S456L:P18,16",
    "B346/S23P",
    "B3/S23:T15,15",
];

#[test]
fn every_frame_in_pixels_holds_the_engines_cells() {
    for rule in RULES {
        let document = read("soup:11x10:3", rule);
        for format in [PictureFormat::Gif, PictureFormat::Apng] {
            let all = frames(&framed(&document).generations(4u8).step(2u8), format);
            assert_eq!(
                all.iter().map(|image| states(image, &document)).collect::<Vec<_>>(),
                [0, 2, 4].map(|time| cells_after(&document, time)),
                "{rule}"
            );
        }
        let still = frames(&framed(&document).skip(1u8).generations(2u8), PictureFormat::Png);
        assert_eq!(states(&still[0], &document), cells_after(&document, 3), "{rule}");
    }
}

#[test]
fn an_svg_holds_the_engines_cells() {
    for rule in RULES {
        let document = read("soup:11x10:3", rule);
        let text =
            String::from_utf8(written(&framed(&document).generations(3u8), PictureFormat::Svg)).unwrap();
        let tree = roxmltree::Document::parse(&text).unwrap();
        let mut polygons = Vec::new();
        for path in tree
            .descendants()
            .filter(|node| node.has_tag_name("path") && node.attribute("fill") != Some("none"))
        {
            let [_, color @ ..] =
                u32::from_str_radix(&path.attribute("fill").unwrap()[1..], 16).unwrap().to_be_bytes();
            let point = |text: &str| {
                text.split_once(',')
                    .map(|(x, y)| (x.parse::<f64>().unwrap(), y.parse::<f64>().unwrap()))
                    .unwrap()
            };
            polygons.extend(
                path.attribute("d")
                    .unwrap()
                    .split_terminator('z')
                    .map(|shape| (color, shape[1..].split(' ').map(point).collect::<Vec<_>>())),
            );
        }
        let color_at = |x: f64, y: f64| {
            let holds = |corners: &[(f64, f64)]| {
                corners
                    .iter()
                    .zip(corners.iter().cycle().skip(1))
                    .all(|(a, b)| (b.0 - a.0) * (y - a.1) > (b.1 - a.1) * (x - a.0))
            };
            polygons.iter().find(|polygon| holds(&polygon.1)).map_or(WHITE, |polygon| polygon.0)
        };
        assert_eq!(
            decoded(&document, Ink::States(document.rule()), (document.rule().states() - 1) as u8, color_at),
            cells_after(&document, 3),
            "{rule}"
        );
    }
}

#[test]
fn colour_tells_age_or_fate() {
    let document = read("soup:9x9:5", "B3/S23");
    let history: Vec<Cells> = (0..8).map(|time| cells_after(&document, time)).collect();
    let shown = |coloring: Coloring, ink: Ink, values: u8| {
        let image =
            frames(&framed(&document).generations(6u8).step(3u8).coloring(coloring), PictureFormat::Gif)
                .remove(2);
        decoded(&document, ink, values, |x, y| image.pixels[y as usize * image.width + x as usize])
    };
    let age =
        |at: &(i64, i64)| history[..7].iter().rev().take_while(|cells| cells.contains_key(at)).count() as u8;
    assert_eq!(shown(Coloring::Age, Ink::Ages(32), 32), history[6].keys().map(|at| (*at, age(at))).collect());
    let fate =
        |at: &(i64, i64)| u8::from(history[6].contains_key(at)) + 2 * u8::from(history[7].contains_key(at));
    assert_eq!(
        shown(Coloring::Fate, Ink::Fates, 3),
        history[6].keys().chain(history[7].keys()).map(|at| (*at, fate(at))).collect()
    );
}

#[test]
fn the_last_frame_of_a_loop_leads_into_the_first() {
    let names = [
        "pulsar",
        "glider",
        "weekender",
        "hexagonal glider",
        "triangular glider 3446",
        "Cairo glider",
        "Gosper glider gun",
        "blinker puffer",
    ];
    for (name, coloring) in
        names.into_iter().flat_map(|name| [(name, Coloring::State), (name, Coloring::Age)])
    {
        let (document, period) = (named(name), Entry::named(name).unwrap().period().unwrap() as usize);
        let picture = Picture::new(&document).size(pixels(150)).grid(true).coloring(coloring);
        let looped = frames(&picture, PictureFormat::Gif);
        assert_eq!(looped.len(), period, "{name}");
        // With a step that does not divide the period, the loop takes several, and so goes past the seam.
        let around = frames(&picture.step(period + 1), PictureFormat::Gif);
        assert!(around == looped && looped.windows(2).all(|pair| pair[0] != pair[1]), "{name} {coloring:?}");
    }
}

#[test]
fn a_followed_ship_stays_put_while_the_grid_moves() {
    let all = frames(&Picture::new(&named("glider")).cell_size(pixels(CELL)), PictureFormat::Gif);
    let first_line =
        |image: &Image| image.pixels[image.width..].iter().position(|&color| color != WHITE).unwrap();
    assert_eq!(all.iter().map(first_line).collect::<BTreeSet<_>>(), [0, 3, 6, 9].into());
}

#[test]
fn a_strip_has_a_panel_and_a_caption_for_each_generation() {
    let text = String::from_utf8(written(
        &Picture::new(&named("glider")).strip(true).skip(10u8),
        PictureFormat::Svg,
    ))
    .unwrap();
    let tree = roxmltree::Document::parse(&text).unwrap();
    let captions: Vec<_> = tree
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .map(|node| node.text().unwrap())
        .collect();
    assert_eq!(captions, [10, 11, 12, 13, 14].map(|time| format!("Generation {time}")));
    let image = frames(
        &Picture::new(&named("blinker")).strip(true).cell_size(pixels(40)).grid(false),
        PictureFormat::Png,
    )
    .remove(0);
    let ink = Palette::new(Theme::Light, Ink::Fates).color(3);
    let inked = image.pixels[..image.width * (12 + 7 * 40)].iter().filter(|&&color| color == ink).count();
    assert_eq!(inked, 3 * 3 * 40 * 40);
}

#[test]
fn a_strip_of_fates_has_a_legend_however_narrow_it_is() {
    let picture =
        Picture::new(&Document::default()).strip(true).cell_size(pixels(2)).coloring(Coloring::Fate);
    let image = frames(&picture, PictureFormat::Png).remove(0);
    for fate in [1, 2] {
        let color = Palette::new(Theme::Light, Ink::Fates).color(fate);
        assert_eq!(image.pixels.iter().filter(|&&pixel| pixel == color).count(), 12 * 12);
    }
    assert!(String::from_utf8(written(&picture, PictureFormat::Svg)).unwrap().contains(">about to die<"));
}

#[test]
fn a_lone_glider_stays_visible_in_a_pattern_of_any_size() {
    let mut universe = Universe::new(named("R-pentomino").pattern().clone(), Default::default()).unwrap();
    universe.advance(BigUint::from(1u8) << 102u8).unwrap();
    let image =
        frames(&Picture::new(&Document::new(universe.pattern(), Default::default())), PictureFormat::Png)
            .remove(0);
    // The ash, and gliders that have gone three ways. A speck may fall across two pixels.
    let dark = (0..)
        .zip(&image.pixels)
        .filter(|(_, color)| color[0] < 160)
        .map(|(at, _)| (at % image.width * 5 / image.width, at * 5 / image.pixels.len()));
    assert_eq!(dark.collect::<BTreeSet<_>>().len(), 4);
    assert!(image.width <= 1024 && image.pixels.iter().filter(|&&color| color != WHITE).count() <= 16);
}

#[test]
fn a_shade_follows_the_density() {
    let stripes =
        (0..64).flat_map(|y| (0..256).filter(move |x| x % (1 << (x / 64)) == 0).map(move |x| (x, y)));
    let document =
        Document::new(Pattern::from_cells(stripes).translated(BigInt::from(1) << 80, 0), Default::default());
    let image = frames(&Picture::new(&document).size(pixels(50)), PictureFormat::Png).remove(0);
    let mut shades: Vec<u8> = image
        .pixels
        .chunks(image.width)
        .nth(10)
        .unwrap()
        .iter()
        .map(|color| color[0])
        .filter(|&red| red < 255)
        .collect();
    shades.dedup();
    assert!(shades.len() == 4 && shades.is_sorted(), "{shades:?}");
}

#[test]
fn names_and_comments_stay_text() {
    let document = read("#N =1+</title><script>&\n#C ]]><!--\x1b\nx = 0, y = 0\n3o!", "B3/S23");
    let series = Plot::new(&document).measure().unwrap();
    let [chart, table] = [PlotFormat::Svg, PlotFormat::Csv].map(|format| {
        let mut bytes = Vec::new();
        series.write(format, &mut bytes).map(|()| String::from_utf8(bytes).unwrap()).unwrap()
    });
    for text in [String::from_utf8(written(&Picture::new(&document), PictureFormat::Svg)).unwrap(), chart] {
        let tree = roxmltree::Document::parse(&text).unwrap();
        assert!(tree.descendants().all(|node| !node.has_tag_name("script")));
        assert!(
            tree.descendants()
                .any(|node| node.text().is_some_and(|text| text.contains("=1+</title><script>&")))
        );
    }
    assert!(table.lines().skip(1).all(|line| line.split(',').all(|field| field.parse::<i64>().is_ok())));
}
