//! A picture with one pixel to a cell.

use lifeworks_pattern::Builder;

use super::found::{Found, Place};
use super::picture::Picture;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tone {
    Clear,
    Dark,
    Light,
}

/// A smaller picture that is dark all round may just as well be a ring of live cells.
const SMALLEST_WITH_DARK_GROUND: usize = 6;

pub(super) fn read(picture: &Picture) -> Found {
    let Picture { width, height, samples, .. } = *picture;
    let pixels = || picture.bytes.chunks(samples).take(width * height);
    let brightness = |pixel: &[u8]| match *pixel {
        [_, ..128] | [_, _, _, ..128] => None,
        [red, green, blue, ..] => Some((3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10),
        _ => Some(pixel[0].into()),
    };
    // Halfway between the picture's own extremes, so that any two colours will do.
    let (darkest, lightest) = pixels()
        .filter_map(brightness)
        .fold((255, 0), |(low, high), value| (value.min(low), value.max(high)));
    let threshold = if darkest + 16 < lightest { (darkest + lightest).div_ceil(2) } else { 128 };
    let tone = |pixel| {
        brightness(pixel)
            .map_or(Tone::Clear, |value| if value < threshold { Tone::Dark } else { Tone::Light })
    };
    let tones: Vec<Tone> = pixels().map(tone).collect();

    let count = |tone: Tone| tones.iter().filter(|&&other| other == tone).count();
    let dark_ground = width.max(height) >= SMALLEST_WITH_DARK_GROUND
        && count(Tone::Dark) > 2 * count(Tone::Light)
        && count(Tone::Clear) == 0;
    let light_on_clear = count(Tone::Dark) == 0 && count(Tone::Clear) > 0;
    let (live, name) = if dark_ground && count(Tone::Light) > 0 || light_on_clear {
        (Tone::Light, "light")
    } else {
        (Tone::Dark, "dark")
    };
    let mut builder = Builder::default();
    for at in (0..tones.len()).filter(|&at| tones[at] == live) {
        builder.put_cell((at % width) as i64, (at / width) as i64, 1);
    }
    let what = if picture.is_animated { "the first frame of a" } else { "a" };
    let notes = vec![format!(
        "read {what} {width}×{height} picture as one cell to a pixel, with {name} pixels alive"
    )];
    Found {
        cells: builder.finish(),
        place: Place::Loose(width as u64, height as u64),
        notes,
        ..Found::default()
    }
}
