//! Rules of higher range: `R5,C0,M1,S34..58,B34..45,NM`, HROT's `R5,C2,S33-57,B34-45`, Evans'
//! `5,34,45,34,58` and Catagolue's `r5b34t45s34t58`. All text here is in lower case, without spaces.

use crate::describe::{self, Family};
use crate::error::{Parsed, number, quoted};
use crate::peers;
use crate::rule::{Definition, Shape};
use crate::transition::{
    CountSet, Counts, NAMED_NEIGHBOURHOODS, Neighbourhood, RangeRule, TransitionFunction, Weights,
};

const MAX_RANGE: u32 = 500;

pub(super) fn is_evans(text: &str) -> bool {
    text.matches(',').count() == 4 && text.chars().all(|c| c.is_ascii_digit() || c == ',')
}

pub(super) fn is_catagolue(text: &str) -> bool {
    catagolue(text).is_some()
}

/// The same rule in Larger than Life's own notation.
fn catagolue(text: &str) -> Option<String> {
    let labels: String = text.chars().filter(|c| !c.is_ascii_digit()).collect();
    let numbers: Vec<&str> = text.split(|c: char| !c.is_ascii_digit()).skip(1).collect();
    match (labels.as_str(), &numbers[..]) {
        ("rbtst", &[r, b1, b2, s1, s2]) => Some(format!("r{r},c0,m1,s{s1}..{s2},b{b1}..{b2}")),
        ("grbtst", &[c, r, b1, b2, s1, s2]) => Some(format!("r{r},c{c},m1,s{s1}..{s2},b{b1}..{b2}")),
        _ => masks(text),
    }
}

/// lifelib's `g3r2b0004c0s000010z` in HROT's notation. A mask has a bit for each count from 1, and z is survival on 0.
fn masks(text: &str) -> Option<String> {
    let (states, rest) = text.split_once('r')?;
    let states = if states.is_empty() { "0" } else { states.strip_prefix('g')? };
    let (range, rest) = rest.split_once('b')?;
    let range = range.parse::<usize>().ok().filter(|range| (2..=5).contains(range))?;
    let (birth, survival) = rest.split_once('s')?;
    let (survival, survives_alone) =
        survival.strip_suffix('z').map_or((survival, false), |mask| (mask, true));
    let list = |mask: &str, has_zero: bool| {
        let bits = u128::from_str_radix(mask, 16).ok().filter(|_| mask.len() == range * (range + 1))?;
        let bits = bits << 1 | u128::from(has_zero);
        let counts = (0..u128::BITS).filter(|count| bits >> count & 1 == 1).map(|count| count.to_string());
        Some(counts.collect::<Vec<_>>().join(","))
    };
    Some(format!("r{range},c{states},s{},b{}", list(survival, survives_alone)?, list(birth, false)?))
}

/// What follows each letter, with the items of a list kept together.
#[derive(Default)]
struct Fields {
    range: Option<String>,
    states: Option<String>,
    middle: Option<String>,
    survival: Option<String>,
    birth: Option<String>,
    neighbourhood: Option<String>,
}

impl Fields {
    fn parse(text: &str) -> Parsed<Self> {
        let mut fields = Self::default();
        // State weights are hexadecimal, so all that follows N is one field.
        let (text, neighbourhood) = text.split_once(",n").map_or((text, None), |(text, n)| (text, Some(n)));
        fields.neighbourhood = neighbourhood.map(str::to_owned);
        let mut items = text.split(',').peekable();
        while let Some(item) = items.next() {
            let (label, value) = item.split_at_checked(1).unwrap_or(("", ""));
            let field = match label {
                "r" => &mut fields.range,
                "c" => &mut fields.states,
                "m" => &mut fields.middle,
                "s" => &mut fields.survival,
                "b" => &mut fields.birth,
                _ => return Err(format!("expected R, C, M, S, B or N at {}", quoted(item))),
            };
            let mut value = value.to_owned();
            while let Some(more) = items.next_if(|next| next.starts_with(|c: char| c.is_ascii_digit())) {
                value = value + "," + more;
            }
            if field.replace(value).is_some() {
                return Err(format!("{} is given twice", label.to_uppercase()));
            }
        }
        Ok(fields)
    }
}

pub(super) fn parse(text: &str) -> Parsed<Definition> {
    let text = match text.split(',').collect::<Vec<_>>()[..] {
        [r, b1, b2, s1, s2] if is_evans(text) => format!("r{r},c0,m1,s{s1}..{s2},b{b1}..{b2}"),
        _ => catagolue(text).unwrap_or_else(|| text.to_owned()),
    };
    let fields = Fields::parse(&text)?;
    let (Some(survival), Some(birth)) = (&fields.survival, &fields.birth) else {
        return Err("it needs both S and B, as in R5,C2,S33-57,B34-45".to_owned());
    };
    let range = number(fields.range.as_deref().unwrap_or(""), "the range", 1..=MAX_RANGE)?;
    let states =
        number(fields.states.as_deref().unwrap_or("0"), "the number of states", 0..=256)?.max(2) as u16;
    let middle = fields.middle.as_deref().map(|middle| number(middle, "M", 0..=1)).transpose()?;
    let kind = fields.neighbourhood.as_deref().unwrap_or("m").to_ascii_uppercase();
    let (kind, mut around) = match kind.strip_prefix('F') {
        Some(distances) => Around::far(distances, range, states)?,
        None => Around::parse(&kind, range, states).map(|around| (kind, around))?,
    };
    // A weighted neighbourhood states the weight of the middle cell itself.
    let counts_itself = middle == Some(1) && !kind.starts_with('W');
    if counts_itself {
        around.neighbourhood = around.neighbourhood.counting_itself();
    }
    let heaviest = u32::from(around.state_weights.iter().copied().max().unwrap_or(1));
    let highest = around.neighbourhood.highest_count().saturating_mul(heaviest);
    let counts = Counts { birth: count_set(birth, highest)?, survival: count_set(survival, highest)? };

    let (spelling, family) = match middle {
        Some(m) => {
            let ([s], [b]) = (counts.survival.ranges(), counts.birth.ranges()) else {
                return Err(
                    "with M, S and B are one range each, as in S34..58; drop M to use lists".to_owned()
                );
            };
            let limits = format!("S{}..{},B{}..{}", s.start(), s.end(), b.start(), b.end());
            (
                format!("{},M{m},{limits},N{kind}", range_and_states(range, states)),
                Family::LargerThanLife { range },
            )
        }
        None => (spelled_with_lists(range, states, &counts, &kind), Family::Hrot { range }),
    };
    let itself = if counts_itself { ", itself included" } else { "" };
    let counted = format!("counted in its {} neighbourhood of range {range}{itself}", around.name);
    let mut summary = describe::birth_and_survival(
        &describe::counts(&counts.birth),
        &describe::counts(&counts.survival),
        &counted,
    );
    if counts.birth.contains(0) {
        summary += describe::BACKGROUND;
    }
    let range_rule = RangeRule::new(around.neighbourhood, &counts, around.state_weights)?;
    let (background, transition) = (range_rule.background, TransitionFunction::Range(range_rule));
    let mut definition =
        Definition::new(spelling, transition, around.shape, family, summary).with_background(background);
    definition.other_names.is_beyond_golly = kind.starts_with('F');
    if kind == "M" {
        definition.other_names.lifelib = peers::lifelib_range_rule(range, states, &counts, counts_itself);
    }
    Ok(definition)
}

fn range_and_states(range: u32, states: u16) -> String {
    format!("R{range},C{}", if states > 2 { states } else { 0 })
}

/// HROT's canonical spelling. `kind` is what follows N.
pub(super) fn spelled_with_lists(range: u32, states: u16, counts: &Counts, kind: &str) -> String {
    let suffix = if kind == "M" { String::new() } else { format!(",N{kind}") };
    format!(
        "{},S{},B{}{suffix}",
        range_and_states(range, states),
        listed(&counts.survival),
        listed(&counts.birth)
    )
}

fn count_set(text: &str, highest: u32) -> Parsed<CountSet> {
    let range = |item: &str| {
        let (low, high) = item.split_once("..").or_else(|| item.split_once('-')).unwrap_or((item, item));
        let [low, high] =
            [low, high].map(|count| number(count, "a count in this neighbourhood", 0..=highest));
        let range = i64::from(low?)..=i64::from(high?);
        if range.is_empty() { Err(format!("the range {} runs backwards", quoted(item))) } else { Ok(range) }
    };
    text.split(',').filter(|item| !item.is_empty()).map(range).collect()
}

fn listed(set: &CountSet) -> String {
    let spell = |range: &std::ops::RangeInclusive<i64>| match (range.start(), range.end()) {
        (low, high) if low == high => low.to_string(),
        (low, high) => format!("{low}-{high}"),
    };
    set.ranges().iter().map(spell).collect::<Vec<_>>().join(",")
}

/// All that the N part of a rule says.
struct Around {
    neighbourhood: Neighbourhood,
    state_weights: Vec<u8>,
    shape: Shape,
    name: &'static str,
}

impl Around {
    /// LifeViewer's four corners and four edges, each at the range unless `distances` says otherwise, as `C2E1` does.
    /// Also gives the canonical spelling of what follows N.
    fn far(distances: &str, range: u32, states: u16) -> Parsed<(String, Self)> {
        let (mut corners, mut edges, mut rest) = (range, range, distances);
        while let Some((label, after)) = rest.split_at_checked(1) {
            let (distance, what) = match label {
                "C" => (&mut corners, "the distance of the corners"),
                "E" => (&mut edges, "the distance of the edges"),
                _ => break,
            };
            let (digits, more) = after.split_at(after.find(['C', 'E']).unwrap_or(after.len()));
            (*distance, rest) = (number(digits, what, 1..=range)?, more);
        }
        if !rest.is_empty() {
            return Err(format!("NF takes only C and E with distances, as in NFC2E1, not {}", quoted(rest)));
        }
        let is_counted = |x: u32, y: u32| (x, y) == (corners, corners) || (x.min(y), x.max(y)) == (0, edges);
        let weights = Weights::from_fn(range as i32, range as i32, |x, y| {
            is_counted(x.unsigned_abs(), y.unsigned_abs()).into()
        });
        let stated = |label: char, distance: u32| {
            if distance == range { String::new() } else { format!("{label}{distance}") }
        };
        let around = Self {
            neighbourhood: Neighbourhood(vec![weights]),
            state_weights: RangeRule::plain_state_weights(states),
            shape: Shape::Square,
            name: "corners and edges",
        };
        Ok((format!("F{}{}", stated('C', corners), stated('E', edges)), around))
    }

    /// `kind` is in upper case.
    fn parse(kind: &str, range: u32, states: u16) -> Parsed<Self> {
        let mut state_weights = RangeRule::plain_state_weights(states);
        if let Some((letter, name)) =
            NAMED_NEIGHBOURHOODS.into_iter().find(|named| named.0.to_string() == kind)
        {
            let (longest, shape) = match letter {
                'L' => (MAX_RANGE / 2, Shape::Triangle),
                'G' => (50, Shape::Square),
                'H' | 'A' | '3' => (MAX_RANGE, Shape::Hexagon),
                _ => (MAX_RANGE, Shape::Square),
            };
            let neighbourhood = Neighbourhood::named(letter, range as i32).filter(|_| range <= longest);
            let neighbourhood = neighbourhood
                .ok_or_else(|| format!("the {name} neighbourhood's range is at most {longest}"))?;
            return Ok(Self { neighbourhood, state_weights, shape, name });
        }
        let (kind, shape) = match (kind.strip_suffix('H'), kind.strip_suffix('L')) {
            (Some(kind), _) => (kind, Shape::Hexagon),
            (_, Some(kind)) => (kind, Shape::Triangle),
            _ => (kind, Shape::Square),
        };
        let (weights, name) = if let Some(mask) = kind.strip_prefix('@') {
            (masked(&hexadecimal(mask)?, range as i32)?, "custom")
        } else if let Some(weights) = kind.strip_prefix('W') {
            let (by_place, by_state) =
                weights.split_once(',').map_or((weights, None), |(place, state)| (place, Some(state)));
            if let Some(by_state) = by_state {
                state_weights = hexadecimal(by_state)?;
                if state_weights.len() != usize::from(states) || state_weights[0] != 0 {
                    return Err(format!("it needs {states} state weights, of which the first is 0"));
                }
            }
            (weighted(&hexadecimal(by_place)?, range as i32)?, "weighted")
        } else {
            let known: String = NAMED_NEIGHBOURHOODS.iter().flat_map(|named| [named.0, ' ']).collect();
            return Err(format!(
                "{} is not a neighbourhood; N takes one of {known}F @ W",
                quoted(&format!("N{kind}"))
            ));
        };
        let neighbourhood = if shape == Shape::Triangle {
            Neighbourhood::triangular(weights)
        } else {
            Neighbourhood(vec![weights])
        };
        Ok(Self { neighbourhood, state_weights, shape, name })
    }
}

fn hexadecimal(text: &str) -> Parsed<Vec<u8>> {
    let digit = |c: char| {
        c.to_digit(16).map(|digit| digit as u8).ok_or_else(|| format!("{c:?} is not a hexadecimal digit"))
    };
    text.chars().map(digit).collect()
}

/// One bit for each place in reading order, without the centre.
fn masked(digits: &[u8], range: i32) -> Parsed<Weights> {
    let (side, needed) = (2 * range + 1, (range * (range + 1)) as usize);
    if digits.len() != needed {
        return Err(format!("a mask of range {range} has {needed} hexadecimal digits, not {}", digits.len()));
    }
    Ok(Weights::from_fn(range, range, |x, y| {
        let from_centre = y * side + x;
        let bit = (side * side / 2 + from_centre - i32::from(from_centre > 0)) as usize;
        i32::from(from_centre != 0 && digits[bit / 4] << (bit % 4) & 8 != 0)
    }))
}

/// One or two digits for each place in reading order, of which the highest bit is the sign.
fn weighted(digits: &[u8], range: i32) -> Parsed<Weights> {
    let side = 2 * range + 1;
    let places = (side * side) as usize;
    if digits.len() != places && digits.len() != 2 * places {
        return Err(format!(
            "weights of range {range} take {places} or {} hexadecimal digits, not {}",
            2 * places,
            digits.len()
        ));
    }
    let width = digits.len() / places;
    Ok(Weights::from_fn(range, range, |x, y| {
        let digits = &digits[((y + range) * side + x + range) as usize * width..][..width];
        let magnitude =
            digits[1..].iter().fold(i32::from(digits[0] & 7), |high, &low| high * 16 + i32::from(low));
        if digits[0] & 8 == 0 { magnitude } else { -magnitude }
    }))
}
