//! The rows of one layout: which of their symbols may be alive, and which cells may be margin.

use std::ops::Range;

use lifeworks_format::read::looks_alive;
use rustc_hash::FxHashSet;

use super::cutting::Cut;
use super::layout::{Layout, Row, is_uniform};
use super::{Doubt, Hints, Page};

/// Symbols of dead cells that dividers are drawn with too.
const RULINGS: &str = "-_=~─";
/// In rows no wider than this, the inner cells say little.
const NARROW: usize = 5;
/// For another size than the user gave.
const OTHER_SIZE: Doubt = 6;

/// Rows in one layout, with what can be said of them before they are cut.
pub(super) struct Sheet {
    pub(super) rows: Vec<Row>,
    /// How many cells have each symbol.
    pub(super) counts: Vec<usize>,
    /// What each symbol looks like, and its colour.
    pub(super) symbols: Vec<(String, Option<String>)>,
    pub(super) commonest: u8,
    /// The visible characters in the cells of each row.
    pub(super) ink: Vec<usize>,
    blank: Option<u8>,
    pub(super) is_ragged: bool,
    /// Whether a line is two rows, so that a board of odd height has one to spare.
    is_halved: bool,
    pub(super) variety: usize,
}

/// The part of each cut that is the board, without frame, padding or divider.
#[derive(Clone)]
pub(super) struct Window {
    pub(super) columns: Range<usize>,
    pub(super) rows: Range<usize>,
}

impl Sheet {
    pub(super) fn new(page: &Page, layout: &Layout, rows: Vec<Row>) -> Self {
        let mut counts = vec![0; layout.alphabet.symbols.len()];
        rows.iter().flat_map(|row| &row.cells).for_each(|&cell| counts[usize::from(cell)] += 1);
        let symbols = layout.alphabet.symbols.iter().map(|symbol| (page.text(symbol), page.colour(symbol)));
        let varied = rows.iter().filter(|row| !is_uniform(&row.cells));
        let variety = varied.map(|row| &row.cells).collect::<FxHashSet<_>>().len();
        // A frame may be drawn with the symbol of a live cell, and outnumber the dead ones.
        let mut inner_counts = vec![0; counts.len()];
        for row in rows.iter().filter(|row| row.cells.len() > NARROW && !is_uniform(&row.cells)) {
            row.cells[1..row.cells.len() - 1].iter().for_each(|&cell| inner_counts[usize::from(cell)] += 1);
        }
        let commonest = (0..counts.len()).max_by_key(|&symbol| (inner_counts[symbol], counts[symbol]));
        let symbol_ink: Vec<usize> = layout.alphabet.symbols.iter().map(|symbol| page.ink(symbol)).collect();
        let filler_ink = page.ink(&layout.alphabet.filler);
        let row_ink = |row: &Row| match is_uniform(&row.cells) {
            true => 0,
            false => row.cells.iter().map(|&cell| symbol_ink[usize::from(cell)] + filler_ink).sum(),
        };
        Self {
            symbols: symbols.collect(),
            ink: rows.iter().map(row_ink).collect(),
            rows,
            counts,
            commonest: commonest.unwrap_or(0) as u8,
            blank: layout.alphabet.blank(),
            is_ragged: layout.is_ragged,
            is_halved: page.is_halved(),
            variety,
        }
    }

    /// What a symbol usually means. `██` and `[]` are judged by their first character.
    fn looks_alive(&self, symbol: usize) -> Option<bool> {
        let (text, colour) = &self.symbols[symbol];
        let has_twin = self.symbols.iter().filter(|other| other.0 == *text).count() > 1;
        let first = text.trim().chars().next().map_or(String::new(), String::from);
        let is_word = text.trim().chars().count() > 1 && !text.trim().chars().all(|c| first.starts_with(c));
        match colour {
            Some(_) if has_twin || first.is_empty() => None,
            _ if is_word => looks_alive(text.trim()),
            _ => looks_alive(&first),
        }
    }

    /// Whether the user's `--live` names this symbol.
    fn is_called(&self, symbol: usize, name: &str) -> bool {
        let (text, colour) = &self.symbols[symbol];
        let text = text.trim();
        colour.as_deref() == Some(name) || !text.is_empty() && (text.contains(name) || name.contains(text))
    }

    /// Each set of symbols that may be the live ones, with its doubt and whether it is clear.
    pub(super) fn live_sets(&self, hints: Hints) -> Vec<(u8, Doubt, bool)> {
        let (kinds, all) = (self.counts.len(), self.counts.iter().sum::<usize>());
        let named = hints.live.map_or(0, |name| {
            (0..kinds).filter(|&symbol| self.is_called(symbol, name)).fold(0, |set, symbol| set | 1 << symbol)
        });
        let every = (1 << kinds) - 1;
        let weigh = |set: u8| {
            let is_in = |symbol: usize| set >> symbol & 1 == 1;
            let alive: usize =
                (0..kinds).filter(|&symbol| is_in(symbol)).map(|symbol| self.counts[symbol]).sum();
            let usual = (0..kinds).filter_map(|symbol| Some(self.looks_alive(symbol)? == is_in(symbol)));
            let (agreed, opposed): (Vec<bool>, Vec<bool>) = usual.partition(|&agrees| agrees);
            let (is_crowded, is_sparse) = (3 * alive > 2 * all, 3 * alive < all);
            let doubt = Doubt::from(opposed.len() > agreed.len()) + 2 * Doubt::from(is_crowded);
            let is_clear = kinds == 2 && (is_sparse || !is_crowded && agreed.len() > opposed.len());
            (set, doubt + Doubt::from(!is_clear && kinds == 2), is_clear)
        };
        match hints.live {
            None => (1..every).map(weigh).collect(),
            Some(_) if named == every => (1..every).map(weigh).collect(),
            Some(_) if named == 0 => Vec::new(),
            Some(_) => {
                (1..every).filter(|set| set & named == named).map(|set| (set, 0, set == named)).collect()
            }
        }
    }

    /// The ways to trim one axis. `constant` gives the symbol that a row or column has throughout, if it does.
    fn trims(
        &self,
        length: usize,
        stated: Option<usize>,
        constant: impl Fn(usize) -> Option<u8>,
        is_margin: impl Fn(u8) -> bool,
    ) -> Vec<Range<usize>> {
        let is_spare = |at: &usize| constant(*at).is_some_and(&is_margin);
        let most = [(0..length).take_while(is_spare).count(), (0..length).rev().take_while(is_spare).count()];
        let all_if_blank = |at: usize, most: usize| if constant(at) == self.blank { most } else { 0 };
        let mut trims = Vec::new();
        for first in [0, most[0].min(1), all_if_blank(0, most[0])] {
            trims.extend(
                [0, most[1].min(1), all_if_blank(length - 1, most[1])].map(|last| first..length - last),
            );
        }
        if let Some(stated) = stated {
            // Many programs keep a ring of dead cells around the board, and some print it.
            let is_padded =
                length == stated + 2 && constant(0).is_some() && constant(0) == constant(length - 1);
            trims.extend(is_padded.then(|| 1..length - 1));
            let fits =
                |trim: &Range<usize>| trim.end + most[1] >= length && (trim.end <= length || self.is_ragged);
            trims.extend((0..=most[0]).map(|first| first..first + stated).filter(fits));
        }
        trims.sort_by_key(|trim| (trim.start, std::cmp::Reverse(trim.end)));
        trims.dedup();
        trims.retain(|trim| !trim.is_empty());
        trims
    }

    /// The windows that the boards of a cut may lie in, each with its doubt.
    pub(super) fn windows(&self, cut: &Cut, hints: Hints) -> Vec<(Window, Doubt)> {
        let (width, height) = (self.rows[0].cells.len(), cut.height);
        let boards = || cut.boards.iter().map(|board| &self.rows[board.clone()]);
        let only = |mut cells: &mut dyn Iterator<Item = u8>| {
            cells.next().filter(|&first| Iterator::all(&mut cells, |cell| cell == first))
        };
        // A frame may be drawn with the symbol of a live cell, and blanks may be padding.
        let is_margin = |symbol: u8| Some(symbol) == self.blank || symbol != self.commonest;
        let column = |x: usize| only(&mut boards().flatten().map(|row| row.cells[x]));
        let columns = self.trims(width, hints.size.map(|size| size.0), column, is_margin);
        let is_divider = |symbol: u8| match Some(symbol) == self.blank {
            true => self.is_ragged || self.is_halved,
            false => symbol != self.commonest || RULINGS.contains(&self.symbols[usize::from(symbol)].0),
        };
        let row =
            |y: usize| only(&mut boards().filter_map(|rows| rows.get(y)).flat_map(|row| row.cells.clone()));
        let rows = self.trims(height, hints.size.map(|size| size.1), row, is_divider);

        let is_usual = |size: (usize, usize)| hints.size.map_or(size.0 == size.1, |stated| size == stated);
        let mut windows = Vec::new();
        for (columns, rows) in columns.iter().flat_map(|columns| rows.iter().map(move |rows| (columns, rows)))
        {
            let size = (columns.len(), rows.len());
            let doubt = match hints.size {
                Some(stated) if stated == size => 0,
                _ if size == (width, height) => 0,
                // The edges of ragged boards are unknown anyway.
                _ if self.is_halved && (size, rows.start) == ((width, height - 1), 0) => 0,
                _ if self.is_ragged || is_usual(size) && !is_usual((width, height)) => 1,
                _ if is_usual((width, height)) => 5,
                _ => 3,
            };
            let other_size = hints.size.is_some_and(|stated| stated != size);
            let window = Window { columns: columns.clone(), rows: rows.clone() };
            windows.push((window, doubt + if other_size { OTHER_SIZE } else { 0 }));
        }
        windows
    }
}
