//! The cells in an apgcode, such as `xq4_153`.
//!
//! The pattern is cut into strips five rows high, and each column of a strip is one character, with its top
//! cell as the lowest bit. `z` starts the next strip; `w`, `x` and `y` stand for runs of empty columns.
//! A rule of more than two states has several such layers, each after a `_` of its own.

use std::collections::BTreeMap;

use lifeworks_pattern::{Builder, Pattern};
use lifeworks_rule::transition::TransitionFunction;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// Whether text has the prefix of an apgcode, right or wrong.
pub fn looks_like(text: &str) -> bool {
    text.split_once('_').is_some_and(|(prefix, _)| {
        let (kind, number) = prefix.split_at_checked(2).unwrap_or_default();
        ["xs", "xp", "xq", "yl"].contains(&kind) && number.parse::<u64>().is_ok()
    }) && !text.contains(|c: char| c.is_whitespace() || "./\\".contains(c))
}

/// The bits that say in which layers of a code a cell appears.
fn layers(transition: &TransitionFunction, state: u8) -> u16 {
    // Catagolue's way: a layer of live cells, one of dying cells, and then the time that those have left.
    if transition.ages() && state > 1 {
        2 + 4 * (transition.states() - 1 - u16::from(state))
    } else {
        state.into()
    }
}

/// What follows the first `_`, for cells of x, y and state as they lie. No coordinate may be negative.
pub fn encode(
    cells: impl Iterator<Item = (i64, i64, u8)> + Clone,
    transition: &TransitionFunction,
) -> String {
    let all = (0..transition.states()).fold(0, |all, state| all | layers(transition, state as u8));
    let layer = |bit: u32| {
        let cells = cells.clone().filter(|&(_, _, state)| layers(transition, state) >> bit & 1 == 1);
        encode_layer(&cells.map(|(x, y, _)| (x, y)).collect::<Vec<_>>())
    };
    let mut codes: Vec<String> = (0..=all.ilog2()).map(layer).collect();
    while codes.len() > 1 && codes.pop_if(|last| last == "0").is_some() {}
    codes.join("_")
}

/// The x, y and state of each cell in what follows the first `_`.
pub fn decode(body: &str, transition: &TransitionFunction) -> Result<Vec<(i64, i64, u8)>, String> {
    let misfit = || match transition.states() {
        2 => "the apgcode is for a rule of more than two states; give that rule with --rule".to_owned(),
        states => format!("the apgcode is not for this rule of {states} states"),
    };
    let mut cells = BTreeMap::<_, u16>::new();
    for (bit, body) in (0..).zip(body.split('_')) {
        for at in decode_layer(body)? {
            *cells.entry(at).or_default() |= 1u16.checked_shl(bit).ok_or_else(misfit)?;
        }
    }
    let state = |bits: u16| {
        (1..transition.states()).map(|state| state as u8).find(|&state| layers(transition, state) == bits)
    };
    cells.into_iter().map(|((x, y), bits)| Ok((x, y, state(bits).ok_or_else(misfit)?))).collect()
}

/// The pattern of a whole code, checked against its prefix.
pub(crate) fn pattern(code: &str, transition: &TransitionFunction) -> Result<Pattern, String> {
    let (prefix, body) = code.split_once('_').unwrap_or_default();
    if prefix.starts_with("yl") {
        return Err("an apgcode that starts with yl describes growth, and holds no cells".to_owned());
    }
    let mut builder = Builder::default();
    decode(body, transition)?.into_iter().for_each(|(x, y, state)| builder.put_cell(x, y, state));
    let pattern = builder.finish();
    match prefix.strip_prefix("xs") {
        Some(stated) if stated.parse().ok() != Some(pattern.population()) => Err(format!(
            "the apgcode says {stated} cells but holds {}; it may be cut short",
            pattern.population()
        )),
        _ if body.is_empty() => Err("the apgcode has no cells after its _".to_owned()),
        _ => Ok(pattern),
    }
}

/// The `(x, y)` cells of what follows one `_`.
fn decode_layer(body: &str) -> Result<Vec<(i64, i64)>, String> {
    let (mut cells, mut x, mut top) = (Vec::new(), 0, 0);
    let mut values = body
        .chars()
        .map(|c| c.to_digit(36).map(i64::from).ok_or_else(|| format!("{c:?} cannot be part of an apgcode")));
    while let Some(value) = values.next() {
        match value? {
            32 => x += 2,
            33 => x += 3,
            34 => x += 4 + values.next().ok_or("the apgcode ends in the middle of a y run")??,
            35 => (x, top) = (0, top + 5),
            column => {
                cells.extend((0..5).filter(|row| column >> row & 1 == 1).map(|row| (x, top + row)));
                x += 1;
            }
        }
    }
    Ok(cells)
}

/// What follows the `_` for these `(x, y)` cells, as they lie. No coordinate may be negative.
fn encode_layer(cells: &[(i64, i64)]) -> String {
    if cells.is_empty() {
        return "0".to_owned();
    }
    let mut columns: BTreeMap<(i64, i64), usize> = BTreeMap::new();
    for &(x, y) in cells {
        *columns.entry((y / 5, x)).or_default() |= 1 << (y % 5);
    }
    let (mut code, mut at) = (String::new(), (0, 0));
    for ((strip, x), bits) in columns {
        while at.0 < strip {
            code.push('z');
            at = (at.0 + 1, 0);
        }
        while at.1 < x {
            let gap = (x - at.1).min(39);
            match gap {
                1..=3 => code.push(['0', 'w', 'x'][gap as usize - 1]),
                _ => code.extend(['y', DIGITS[gap as usize - 4].into()]),
            }
            at.1 += gap;
        }
        code.push(DIGITS[bits].into());
        at.1 += 1;
    }
    code
}
