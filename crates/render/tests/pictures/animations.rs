//! Exact frames, and cameras that move.

use std::time::Duration;

use lifeworks_engine::Control;
use lifeworks_pattern::areas::moved;
use lifeworks_render::{Animation, PictureError};

use super::*;

fn sized(document: &Document, width: usize, height: usize) -> Picture {
    Picture::new(document).frame(pixels(width), pixels(height))
}

/// So many frames, at ten a second.
fn animation(picture: Picture, stops: &[Option<Bounds>], frames: u32) -> Animation {
    let delay = Duration::from_millis(100);
    Animation {
        picture: picture.delay(delay),
        stops: stops.to_vec(),
        fit: false,
        duration: Some(delay * frames),
    }
}

/// The frames as an encoder of video gets them.
fn raw(animation: &Animation) -> Vec<Image> {
    let mut size = (0, 0);
    let start = |given: (u32, u32), _| {
        size = (given.0 as usize, given.1 as usize);
        Ok(Vec::new())
    };
    let bytes: Vec<u8> = animation.write_raw(start, &Control::new()).unwrap();
    let frames = bytes.as_chunks().0.chunks(size.0 * size.1);
    frames.map(|pixels| Image { width: size.0, pixels: pixels.to_vec() }).collect()
}

/// The area of the ink in pixels, and its middle.
fn ink(image: &Image) -> (f64, (f64, f64)) {
    let full = f64::from(255 - Palette::new(Theme::Light, Ink::Fates).color(3)[0]);
    let moment = |arm: &dyn Fn(usize) -> f64| {
        image
            .pixels
            .iter()
            .enumerate()
            .map(|(at, color)| arm(at) * f64::from(255 - color[0]) / full)
            .sum::<f64>()
    };
    let area = moment(&|_| 1.0);
    let (x, y) = (moment(&|at| (at % image.width) as f64), moment(&|at| (at / image.width) as f64));
    (area, (x / area + 0.5, y / area + 0.5))
}

/// The cells of `region()`, whose middle is the image's, at `scale` pixels each.
fn states_around_middle(image: &Image, document: &Document, scale: f64) -> Cells {
    let (tiling, palette) =
        (Tiling::of(document.rule()), Palette::new(Theme::Light, Ink::States(document.rule())));
    let height = image.pixels.len() / image.width;
    let state = |(x, y): (i64, i64)| {
        let place = tiling.position((x as f64 - 5.5, y as f64 - 6.0));
        let [column, row] = [(place.0, image.width), (place.1, height)]
            .map(|(place, side)| (place * scale + side as f64 / 2.0) as usize);
        let color = image.pixels[row * image.width + column];
        Some((
            (x, y),
            (1..document.rule().states()).find(|&state| palette.color(state as u8) == color)? as u8,
        ))
    };
    (-9..=20).flat_map(|x| (-8..=20).map(move |y| (x, y))).filter_map(state).collect()
}

#[test]
fn an_exact_frame_has_the_view_in_its_middle() {
    for rule in RULES {
        let document = read("soup:11x10:3", rule);
        let picture = framed(&document).frame(pixels(601), pixels(400)).generations(2u8);
        let image = frames(&picture, PictureFormat::Png).remove(0);
        assert_eq!((image.width, image.pixels.len()), (601, 601 * 400));
        assert_eq!(states_around_middle(&image, &document, CELL as f64), cells_after(&document, 2), "{rule}");
    }
}

#[test]
fn every_kind_of_picture_fills_its_frame() {
    let glider = named("glider");
    let far = Document::new(Pattern::from_cells([(0, 0), (1 << 50, 1 << 40)]), Default::default());
    let pictures = [
        sized(&glider, 401, 199),
        sized(&glider, 401, 199).strip(true).coloring(Coloring::Fate),
        sized(&far, 401, 199),
        sized(&far, 401, 199).cell_size(pixels(9)),
    ];
    for picture in &pictures {
        let image = frames(picture, PictureFormat::Png).remove(0);
        assert_eq!((image.width, image.pixels.len()), (401, 401 * 199));
        assert!(image.pixels.iter().any(|&color| color != WHITE));
        assert!(
            String::from_utf8_lossy(&written(picture, PictureFormat::Svg))
                .contains(r#"width="401" height="199""#)
        );
    }
    let torus =
        frames(&sized(&read("o!", "B3/S23:T16,9"), 160, 90).grid(false), PictureFormat::Png).remove(0);
    assert_eq!(torus.pixels.iter().filter(|&&color| color != WHITE).count(), 100);
}

#[test]
fn a_frame_is_refused_just_past_each_limit() {
    let outcome = |picture: Picture| picture.write(PictureFormat::Png, Vec::new());
    let block = named("block");
    assert!(outcome(sized(&block, 16, 16)).is_ok() && outcome(sized(&block, 16_384, 16)).is_ok());
    assert!(matches!(outcome(sized(&block, 16, 15)), Err(PictureError::Unsuitable(_))));
    assert!(matches!(outcome(sized(&block, 16_385, 16)), Err(PictureError::TooLarge(_))));
    assert!(matches!(outcome(sized(&block, 8192, 8193)), Err(PictureError::TooLarge(_))));
    // Two panels of 16 pixels, with their gutters and captions.
    assert!(outcome(sized(&block, 68, 64).strip(true)).is_ok());
    assert!(matches!(outcome(sized(&block, 67, 64).strip(true)), Err(PictureError::Unsuitable(_))));
    for (side, frames) in [(16, 100_001), (1024, 32_769)] {
        let outcome = animation(sized(&block, side, side), &[None], frames)
            .write_raw(|_, _| Ok(Vec::new()), &Control::new());
        assert!(matches!(outcome, Err(PictureError::TooLong(_))));
    }
}

#[test]
fn a_guns_loop_has_no_seam_in_a_wide_frame() {
    let picture = sized(&named("Gosper glider gun"), 900, 900).cell_size(pixels(1));
    assert!(
        frames(&picture.clone().step(15u8), PictureFormat::Gif)
            == frames(&picture.step(45u8), PictureFormat::Gif)
    );
}

#[test]
fn a_moving_camera_shows_the_engines_cells() {
    for rule in RULES {
        let document = read("soup:11x10:3", rule);
        let picture = framed(&document).frame(pixels(601), pixels(400)).generations(2u8);
        let tour = animation(picture, &[Some(Bounds::new(-900, -900, 4000u32, 4000u32)), Some(region())], 3);
        let all = raw(&tour);
        assert_eq!(
            states_around_middle(&all[0], &document, CELL as f64),
            cells_after(&document, 0),
            "{rule}"
        );
        let tiling = Tiling::of(document.rule());
        let (across, down) = (tiling.position((30.0, 0.0)), tiling.position((0.0, 29.0)));
        let scale = (601.0 / (across.0 - down.0)).min(400.0 / down.1);
        assert_eq!(states_around_middle(&all[2], &document, scale), cells_after(&document, 2), "{rule}");

        let mut gif = Vec::new();
        tour.write(PictureFormat::Gif, &mut gif, &Control::new()).unwrap();
        let last = decoded_frames(gif, PictureFormat::Gif).remove(2);
        assert_eq!(states_around_middle(&last, &document, scale), cells_after(&document, 2), "{rule}");
    }
}

#[test]
fn a_zoom_is_geometric_and_steady_at_any_place() {
    let (near, far) = (Bounds::new(-1, -1, 4u8, 4u8), Bounds::new(-13, -5, 64u8, 64u8));
    let zoom = |offset: BigInt| {
        let block = Document::new(
            Pattern::from_cells([(0, 0), (0, 1), (1, 0), (1, 1)]).translated(offset.clone(), -&offset),
            Default::default(),
        );
        let [near, far] = [&near, &far].map(|area| moved(area, &offset, &-&offset));
        raw(&animation(sized(&block, 128, 128).grid(false).region(near), &[Some(far)], 21))
    };
    let all = zoom(BigInt::ZERO);
    assert!(all == zoom((BigInt::from(1) << 300u32) + 7));
    for (frame, image) in all.iter().enumerate() {
        let share = frame as f64 / 20.0;
        let width = 4.0 * 16f64.powf(share * share * (3.0 - 2.0 * share));
        // The two views' middles are 18 cells apart across and 26 down, and their widths differ by 60.
        let place = |apart: f64| 64.0 - apart * (width - 4.0) / 60.0 * 128.0 / width;
        let (area, (x, y)) = ink(image);
        assert!((area.sqrt() - 2.0 * 128.0 / width).abs() < 0.02, "{frame}: {area}");
        assert!((x - place(18.0)).hypot(y - place(26.0)) < 0.05, "{frame}: {x}, {y}");
    }
}

#[test]
fn a_zoom_from_one_cell_to_any_size_never_loses_it() {
    let dot = read("o!", "B/S0");
    let side = BigUint::from(1u8) << 2000u32;
    let everything =
        Bounds::new(-(BigInt::from(1) << 1998u32), -(BigInt::from(1) << 1999u32), side.clone(), side);
    let picture = sized(&dot, 64, 64).grid(false).region(Bounds::new(-2, -2, 5u8, 5u8));
    for image in raw(&animation(picture, &[Some(everything)], 40)) {
        let (area, (x, y)) = ink(&image);
        assert!(area > 0.3 && (14.0..34.0).contains(&x) && (30.0..34.0).contains(&y), "{area} at {x}, {y}");
    }
}

#[test]
fn a_fitted_pattern_is_always_whole_and_never_small() {
    for name in ["spacefiller", "weekender"] {
        let picture = sized(&named(name), 96, 96).grid(false).generations(590u32);
        for (frame, image) in raw(&Animation { fit: true, ..animation(picture, &[], 60) }).iter().enumerate()
        {
            let inked = || (0..).zip(&image.pixels).filter(|(_, color)| **color != WHITE).map(|(at, _)| at);
            assert!(
                inked().all(|at| (1..95).contains(&(at % 96)) && (1..95).contains(&(at / 96))),
                "{name} {frame}"
            );
            assert!(inked().count() > 20, "{name} {frame}");
        }
    }
}

#[test]
fn a_duration_holds_generations_or_repeats_a_loop() {
    let glider = named("glider");
    for coloring in [Coloring::State, Coloring::Age, Coloring::Fate] {
        let picture = sized(&glider, 64, 64).coloring(coloring).generations(2u8);
        let each = frames(&picture, PictureFormat::Apng);
        assert!(raw(&animation(picture, &[], 5)) == [0, 0, 1, 1, 2].map(|frame| each[frame].clone()));
    }
    let looped = raw(&animation(sized(&glider, 64, 64), &[], 9));
    assert!(looped.len() == 9 && looped[..5] == looped[4..] && looped[0] != looped[1]);
}
