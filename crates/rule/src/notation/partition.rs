//! Tables of sixteen numbers: Margolus' `M0,8,4,…`, also as MCell's `MS,D0;8;4;…`, and the partitioned `2PCA4,0,2,4,…`.
//! All text here is in lower case, without spaces.

use crate::describe::{BACKGROUND, Family};
use crate::error::{Parsed, number};
use crate::file::Legend;
use crate::rule::{Definition, Shape};
use crate::transition::{Margolus, Partitioned, Replacements, TransitionFunction};

/// The parts of a partitioned cell from the lowest bit up, and the colour of a particle in each.
const PARTS: [(&str, [u8; 3]); 4] =
    [("south", [235, 80, 60]), ("west", [60, 185, 90]), ("north", [60, 130, 245]), ("east", [240, 190, 40])];

/// `None` unless the text starts as one of these does.
pub(super) fn parse(text: &str) -> Option<Parsed<Definition>> {
    if let Some(list) = text.strip_prefix("2pca4") {
        return Some(partitioned(list.strip_prefix(',').unwrap_or(list)));
    }
    let list = text.strip_prefix("ms,d").or_else(|| text.strip_prefix('m'))?;
    (list.starts_with(|c: char| c.is_ascii_digit()) && list.contains([',', ';'])).then(|| margolus(list))
}

/// The table, and its canonical spelling.
fn table(list: &str, what: &str) -> Parsed<(Replacements, String)> {
    let items = list.split([',', ';']).filter(|_| !list.is_empty());
    let numbers = items.map(|item| Ok(number(item, &format!("each number of {what}"), 0..=15)? as u8));
    let numbers: Vec<u8> = numbers.collect::<Parsed<_>>()?;
    let table =
        numbers[..].try_into().map_err(|_| format!("{what} has 16 numbers, not {}", numbers.len()))?;
    Ok((table, numbers.iter().map(u8::to_string).collect::<Vec<_>>().join(",")))
}

fn margolus(list: &str) -> Parsed<Definition> {
    let (table, numbers) = table(list, "a Margolus rule")?;
    let has_live_background = table[0] != 0;
    if has_live_background && (table[0] != 15 || ![0, 15].contains(&table[15])) {
        return Err("empty space would turn into a texture; a Margolus rule starts with 0, or starts with 15 and ends with 0 or 15".to_owned());
    }
    let mut summary = "The plane is cut into blocks of 2×2 cells, which lie one cell further right and down in every other generation. A block counts 1 for NW, 2 for NE, 4 for SW and 8 for SE, and the list says what each count from 0 to 15 becomes.".to_owned();
    if has_live_background {
        summary += BACKGROUND;
    }
    let transition = TransitionFunction::Margolus(Margolus::new(&table));
    let definition =
        Definition::new(format!("M{numbers}"), transition, Shape::Square, Family::Margolus, summary);
    Ok(definition.with_background((has_live_background, table[15] == 15)).beyond_golly())
}

fn partitioned(list: &str) -> Parsed<Definition> {
    let (table, numbers) = table(list, "a partitioned rule")?;
    if table[0] != 0 {
        return Err(
            "a partitioned rule starts with 0, or it would fill empty space with particles".to_owned()
        );
    }
    let summary = "A cell has four parts that can each hold a particle, and its state counts 1 for south, 2 for west, 4 for north and 8 for east. Each particle crosses to the facing part of the next cell, and then the list says what each state from 0 to 15 becomes.";
    let transition =
        TransitionFunction::Partitioned(Partitioned { tables: [table; 2], replaces_first: false });
    let definition = Definition::new(
        format!("2PCA4,{numbers}"),
        transition,
        Shape::Square,
        Family::Partitioned,
        summary.to_owned(),
    );
    Ok(Definition { legend: particles(), ..definition }.beyond_golly())
}

/// Each state is named after its particles, and has the mean of their colours.
fn particles() -> Legend {
    let mut legend = Legend::default();
    for state in 1..16u8 {
        let held = || (0..4).filter(move |part| state >> part & 1 == 1).map(|part| PARTS[part]);
        let mean = |channel: usize| {
            held().map(|(_, color)| u32::from(color[channel])).sum::<u32>() / state.count_ones()
        };
        legend.names.insert(state, held().map(|(name, _)| name).collect::<Vec<_>>().join(" + "));
        legend.colors.insert(state, [0, 1, 2].map(|channel| mean(channel) as u8));
    }
    legend
}
