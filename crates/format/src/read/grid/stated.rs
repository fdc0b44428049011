//! The numbers that a start file states before its cells: a size, a count, how long to run.
//!
//! Most files do not say which number is which, so this module only offers the sizes that they could
//! make. The cells that follow decide among them.

/// More numbers than this are cells, not a preamble.
pub(super) const MAX_NUMBERS: usize = 8;
const MAX_DIGITS: usize = 9;

/// What a label says that a number is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Rows,
    /// As `Rows`, from someone who thinks in x and y.
    Height,
    Width,
    Size,
    Count,
    /// A setting of the program, such as the number of generations.
    Setting,
}

const LABELS: [(Role, &str); 6] = [
    (Role::Rows, "rows row nrows numrows lines filas lignes zeilen righe linhas"),
    (Role::Height, "height h high tall"),
    (
        Role::Width,
        "width w wide columns column cols col ncols numcols columnas colonnes spalten colonne colunas",
    ),
    (Role::Size, "size dimension dimensions dim dims side shape board grid world field universe"),
    (Role::Count, "count cells cell alive live living population pairs coordinates points"),
    (Role::Setting, "generations generation gens gen iterations iters steps step ticks rounds turns delay"),
];
const FILLERS: &str = "number num no nb n m of the total max initial x y by and is in";

pub(super) fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|other| other.eq_ignore_ascii_case(word))
}

/// The words and numbers of some text. `numRows`, `num_rows` and `10x20` fall apart.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        let starts_with_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
        let (start, first) = rest.char_indices().find(|&(at, c)| {
            c.is_alphanumeric() || "-−".contains(c) && starts_with_digit(&rest[at + c.len_utf8()..])
        })?;
        rest = &rest[start..];
        let mut neighbours = rest.chars().zip(rest.char_indices().skip(1));
        let end = neighbours.find(|&(before, (at, c))| match first.is_alphabetic() {
            true => !c.is_alphabetic() || before.is_lowercase() && c.is_uppercase(),
            false => !(c.is_ascii_digit() || c == '.' && starts_with_digit(&rest[at + 1..])),
        });
        let (token, after) = rest.split_at(end.map_or(rest.len(), |(_, (at, _))| at));
        rest = after;
        Some(token)
    })
}

pub(super) fn is_word(token: &str) -> bool {
    token.starts_with(char::is_alphabetic)
}

/// A line, and the remark that ends it, as in `20 // rows`.
pub(super) fn without_remark(line: &str) -> (&str, &str) {
    let start = ["//", "/*", "#", "<-", "%"].into_iter().filter_map(|mark| line.find(mark)).min();
    let has_words =
        |&start: &usize| line[start..].split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 1);
    line.split_at(start.filter(has_words).unwrap_or(line.len()))
}

#[derive(Clone, Copy)]
pub(super) struct Number {
    pub(super) value: u64,
    pub(super) line: usize,
    pub(super) role: Option<Role>,
}

fn role(word: &str) -> Option<Role> {
    LABELS.iter().find(|label| is_among(word, label.1)).map(|label| label.0)
}

/// The role that the words of `text` give to each of `count` numbers.
fn roles(text: &str, count: usize) -> Option<Vec<Role>> {
    let mut roles: Vec<Role> = tokens(text).filter_map(role).collect();
    roles.dedup();
    match roles[..] {
        [Role::Size] if count == 2 => return Some(vec![Role::Size; 2]),
        [Role::Size] => {}
        // "Cell size" is in pixels.
        [Role::Count, Role::Size] => return None,
        // In "board width", the board says nothing.
        _ => roles.retain(|&role| role != Role::Size),
    }
    (roles.len() == count).then_some(roles)
}

/// Whether these could number the columns or the rows of a table.
pub(super) fn counts_up(numbers: &[u64]) -> bool {
    numbers.len() > 2 && numbers[0] <= 1 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1)
}

/// The numbers of a line such as `19`, `3 4`, `19x19`, `rows = 5` or `8 # columns`. `None` for any other line.
pub(super) fn statement((line, text): super::Line) -> Option<Vec<Number>> {
    let (text, remark) = without_remark(text);
    if !text.chars().all(|c| c.is_alphanumeric() || c.is_whitespace() || ",;:=×*()[]\"'._".contains(c)) {
        return None;
    }
    let (mut values, mut is_labelled, mut has_fraction) = (Vec::new(), false, false);
    for token in tokens(text) {
        if is_word(token) {
            is_labelled |= role(token).is_some();
            role(token).map(drop).or(is_among(token, FILLERS).then_some(()))?;
            continue;
        }
        let whole = token.split('.').next()?;
        has_fraction |= !token[whole.len()..].trim_matches(['.', '0']).is_empty();
        if whole.len() > MAX_DIGITS
            || whole.len() > 1 && whole.starts_with('0')
            || values.len() == MAX_NUMBERS
        {
            return None;
        }
        values.push(whole.parse().ok()?);
    }
    // Unlabelled, a dot, a star or an x is a cell unless it stands between two numbers.
    let ends = text.trim_matches(|c: char| c.is_whitespace() || ",;()[]\"'".contains(c));
    let is_digit = |c: char| c.is_ascii_digit();
    let is_bare = ends.starts_with(is_digit) && ends.ends_with(is_digit) && !text.contains('.');
    if values.is_empty()
        || counts_up(&values)
        || has_fraction
        || !is_labelled && !is_bare && !text.contains('=')
    {
        return None;
    }
    let roles = if is_labelled { Some(roles(text, values.len())?) } else { roles(remark, values.len()) };
    let role = |at: usize| roles.as_ref().map(|roles| roles[at]);
    Some(values.into_iter().enumerate().map(|(at, value)| Number { value, line, role: role(at) }).collect())
}

/// A size that some of the numbers could state.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) width: u64,
    pub(super) height: u64,
    /// Which numbers it is made of; the same one twice for a square's side.
    pub(super) from: [usize; 2],
    /// Whether labels say which side is which.
    pub(super) is_labelled: bool,
}

impl Size {
    /// The sides may come from a list, whose numbers go up to 2^62.
    pub(super) fn cells(&self) -> u128 {
        u128::from(self.width) * u128::from(self.height)
    }

    pub(super) fn is_one_number(&self) -> bool {
        self.from[0] == self.from[1]
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} wide and {} high", self.width, self.height)
    }
}

/// All the numbers before one pattern.
#[derive(Clone, Default)]
pub(super) struct Stated(pub(super) Vec<Number>);

impl Stated {
    pub(super) fn find(&self, role: Role) -> Option<usize> {
        self.0.iter().position(|number| number.role == Some(role))
    }

    /// Every size that could be meant, the likeliest first: two neighbours in either order, then one alone.
    pub(super) fn sizes(&self, rows_first: bool) -> Vec<Size> {
        let size = |across: usize, down: usize, is_labelled| Size {
            width: self.0[across].value,
            height: self.0[down].value,
            from: [across, down],
            is_labelled,
        };
        let down = self.find(Role::Rows).or(self.find(Role::Height));
        if let (Some(across), Some(down)) = (self.find(Role::Width), down) {
            return vec![size(across, down, true)];
        }
        let is_named = self.find(Role::Size).is_some();
        let could_be_side = |&at: &usize| match self.0[at].role {
            Some(Role::Size) => true,
            Some(Role::Count | Role::Setting) => false,
            _ => !is_named && self.0[at].value > 0,
        };
        let sides: Vec<usize> = (0..self.0.len()).filter(could_be_side).collect();
        let mut pairs: Vec<&[usize]> = sides.windows(2).collect();
        // Two numbers that have a line to themselves belong together.
        let shares_line = |at: usize| self.0.iter().filter(|number| number.line == self.0[at].line).count();
        pairs.sort_by_key(|pair| self.0[pair[0]].line != self.0[pair[1]].line || shares_line(pair[0]) != 2);
        // Two numbers so alike are a size that is slightly wrong, and not a side and a setting.
        let are_alike =
            matches!(sides[..], [one, other] if self.0[one].value.abs_diff(self.0[other].value) <= 2);
        let squares =
            sides.iter().filter(|&&side| !are_alike && matches!(self.0[side].role, None | Some(Role::Size)));
        let pairs = pairs.into_iter().flat_map(|pair| {
            let (usual, other) = (size(pair[1], pair[0], false), size(pair[0], pair[1], false));
            if rows_first { [usual, other] } else { [other, usual] }
        });
        pairs.chain(squares.map(|&side| size(side, side, false))).filter(|size| size.cells() > 1).collect()
    }

    /// "line 1 gives" or "lines 1 and 2 give".
    pub(super) fn gives(&self, size: &Size) -> String {
        match size.from.map(|at| self.0[at].line) {
            [one, other] if one == other => format!("line {one} gives"),
            [one, other] => format!("lines {} and {} give", one.min(other), one.max(other)),
        }
    }

    pub(super) fn line_of(&self, size: &Size) -> usize {
        self.0[size.from[0].min(size.from[1])].line
    }

    /// Says what was taken for the size, and which numbers were not understood.
    pub(super) fn notes(&self, size: Option<&Size>, count: Option<usize>) -> Vec<String> {
        let is_used = |at| size.is_some_and(|size| size.from.contains(&at)) || count == Some(at);
        let unused = self.0.iter().enumerate().filter(|&(at, number)| {
            !is_used(at) && !matches!(number.role, Some(Role::Setting | Role::Count))
        });
        let size = size.map(|size| format!("{} the board's size: {size}", self.gives(size)));
        let count = count.map(|at| format!("line {} gives the number of cells", self.0[at].line));
        let unused = unused.map(|(_, Number { value, line, .. })| {
            format!(
                "the {value} on line {line} is neither the size nor the number of the cells, and is left out"
            )
        });
        size.into_iter().chain(count).chain(unused).collect()
    }
}
