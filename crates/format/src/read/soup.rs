//! Random rectangles: `soup:WxH[:SEED][:DENSITY]`, and the soups of a census.
//!
//! The generator is SplitMix64, with its state starting at the seed. Each row takes whole words in turn,
//! lowest bit first. Users rely on a seed giving the same cells for ever.

use lifeworks_pattern::Builder;

use super::found::{Found, Place};
use super::{Options, ReadError};
use crate::density::Density;
use crate::{hashsoup, limits};

const SPELLING: &str = "a soup is written soup:WxH[:SEED][:DENSITY], as in soup:64x64:7 or soup:64x64:7:0.3";

fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let mixed = (*state ^ *state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ mixed >> 31
}

pub(super) fn make(spec: &str) -> Result<Found, ReadError> {
    let (size, seed, density) = match spec.split(':').collect::<Vec<_>>()[..] {
        [size] => (size, "1", None),
        [size, density] if density.contains(['.', '%']) => (size, "1", Some(density)),
        [size, seed] => (size, seed, None),
        [size, seed, density] => (size, seed, Some(density)),
        _ => return Err(ReadError::new(SPELLING)),
    };
    let numbers = size
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some((width.parse().ok()?, height.parse().ok()?, seed.parse().ok()?)));
    let Some((width @ 1u64.., height @ 1u64.., mut state)): Option<(_, _, u64)> = numbers else {
        return Err(ReadError::new(format!("{SPELLING}, with whole numbers for the size and the seed")));
    };
    let density =
        density.map_or(Ok(Density::HALF), str::parse).map_err(|bad| ReadError::new(bad.to_string()))?;
    // A thin soup takes as much memory as one a whole block thick.
    if width.max(16).saturating_mul(height.max(16)) > limits::SOUP_CELLS {
        return Err(ReadError::new("the soup is too large: the limit is 2^32 cells"));
    }
    let mut builder = Builder::default();
    for y in 0..height {
        for x in (0..width).step_by(64) {
            let [cells] = density.mix(|| [split_mix(&mut state)]);
            builder.put_bits(x as i64, y as i64, 0, cells & u64::MAX >> 64u64.saturating_sub(width - x));
        }
    }
    Ok(Found { cells: builder.finish(), place: Place::Centred(width, height), ..Found::default() })
}

/// `SYMMETRY:TEXT`
pub(super) fn hashed(spec: &str, options: &Options) -> Result<Found, ReadError> {
    let (symmetry, text) = spec.split_once(':').ok_or_else(|| {
        ReadError::new("a census soup is written hashsoup:SYMMETRY:TEXT, as in hashsoup:C1:alpha17")
    })?;
    let symmetry = symmetry.parse().map_err(|known| ReadError::new(format!("bad symmetry: {known}")))?;
    if symmetry == hashsoup::GIVEN {
        return Err(ReadError::new(format!("the soups of {symmetry} come from a file, and have no hash")));
    }
    let rule = Found::default().rule(options)?;
    Ok(Found { cells: hashsoup::pattern(&hashsoup::words(text, symmetry, &rule)), ..Found::default() })
}
