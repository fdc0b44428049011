//! A circuit's results for people, with the bits of a number shown as that number.

use lifeworks::Pattern;
use lifeworks::circuit::{Circuit, Number, Row, Site};

use crate::layout::{Facts, padding};
use crate::numbers::{counted, grouped};

pub fn examples() -> String {
    let lines = lifeworks::circuit::examples().iter();
    let lines: String =
        lines.map(|example| format!("{:18}{}\n", example.name(), example.description())).collect();
    format!(
        "{lines}\nTry: lifeworks circuit 4-bit-adder --set a=9,b=5\n     lifeworks circuit 'a and not b' --table"
    )
}

enum Column<'a> {
    Bit(&'a str, usize),
    Number(Number),
}

impl<'a> Column<'a> {
    fn all(sites: &'a [Site], numbers: &[Number]) -> Vec<Self> {
        let column = |(index, site): (usize, &'a Site)| match numbers
            .iter()
            .find(|number| number.bits().contains(&index))
        {
            Some(number) => (number.bits()[0] == index).then(|| Self::Number(number.clone())),
            None => Some(Self::Bit(site.label(), index)),
        };
        sites.iter().enumerate().filter_map(column).collect()
    }

    fn name(&self) -> &str {
        match self {
            Self::Bit(name, _) => name,
            Self::Number(number) => number.name(),
        }
    }

    /// A number is followed by its bits, highest first.
    fn value(&self, values: &[bool]) -> String {
        match self {
            Self::Bit(_, index) => u8::from(values[*index]).to_string(),
            Self::Number(number) => format!("{0} ({0:01$b})", number.value(values), number.bits().len()),
        }
    }
}

pub struct Table<'a> {
    /// Inputs and outputs, each with its width.
    sides: [Vec<(Column<'a>, usize)>; 2],
}

impl<'a> Table<'a> {
    pub fn new(circuit: &'a Circuit) -> Self {
        let side = |sites: &'a [Site], numbers: Vec<Number>| {
            let largest = vec![true; sites.len()];
            let with_width = |column: Column<'a>| {
                let width = column.name().chars().count().max(column.value(&largest).len());
                (column, width)
            };
            Column::all(sites, &numbers).into_iter().map(with_width).collect()
        };
        Self {
            sides: [
                side(circuit.inputs(), circuit.input_numbers()),
                side(circuit.outputs(), circuit.output_numbers()),
            ],
        }
    }

    fn joined(&self, cell: impl Fn(usize, &Column) -> String) -> String {
        let side = |side: usize| {
            let cells = self.sides[side].iter().map(|(column, width)| {
                let text = cell(side, column);
                padding(&text, *width) + &text
            });
            cells.collect::<Vec<_>>().join("  ")
        };
        format!("{} | {}", side(0), side(1))
    }

    pub fn heading(&self) -> String {
        self.joined(|_, column| column.name().to_owned())
    }

    pub fn line(&self, row: &Row) -> String {
        self.joined(|side, column| column.value([&row.inputs, &row.outputs][side]))
    }
}

pub fn result(circuit: &Circuit, pattern: &Pattern, inputs: &[bool], outputs: &[bool]) -> String {
    let equations = |sites, numbers: Vec<Number>, values| {
        let columns = Column::all(sites, &numbers).into_iter();
        let equations: Vec<_> =
            columns.map(|column| format!("{} = {}", column.name(), column.value(values))).collect();
        if equations.is_empty() { "none".to_owned() } else { equations.join(", ") }
    };
    let size =
        pattern.bounds().map(|bounds| format!("{} × {}", grouped(bounds.width()), grouped(bounds.height())));
    let (gates, cells) = (counted(circuit.gates().len(), "gate"), counted(pattern.population(), "cell"));
    let mut facts = Facts::default();
    facts.add("Circuit", format!("{gates}, {cells} in {}", size.unwrap_or_default()));
    facts.add("Inputs", equations(circuit.inputs(), circuit.input_numbers(), inputs));
    facts.add("Outputs", equations(circuit.outputs(), circuit.output_numbers(), outputs));
    facts.add("Read at", format!("generation {}", grouped(circuit.generation())));
    facts.to_string()
}
