//! Running a circuit, for one setting of its inputs or for all.

use lifeworks_engine::{Control, Engine, Halt, Resources, Universe};
use lifeworks_pattern::Pattern;
use lifeworks_rule::Rule;

use crate::Circuit;

/// Inputs whose settings are run side by side in one universe, where HashLife does their common work once.
const INPUTS_TOGETHER: usize = 6;
/// The distance between such copies: a power of two, and more than the height of any circuit.
const COPY_PITCH: i64 = 1 << 24;

/// Runs a circuit's pattern and reads its probes.
#[derive(Clone, Debug)]
#[must_use]
pub struct Runner<'a> {
    circuit: &'a Circuit,
    control: Control,
    resources: Resources,
}

/// A line of a truth table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// The value of each input.
    pub inputs: Vec<bool>,
    /// What each probe held.
    pub outputs: Vec<bool>,
}

impl<'a> Runner<'a> {
    /// The most inputs for which there is a table.
    pub const MAX_TABLE_INPUTS: usize = 16;

    /// A runner that nothing stops, with the engine's default resources.
    pub fn new(circuit: &'a Circuit) -> Self {
        Self { circuit, control: Control::new(), resources: Resources::new() }
    }

    /// Lets its runs be cancelled, or limited in time.
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// The engine, the threads and the memory to use. For a circuit, [`Engine::Auto`] means HashLife.
    pub fn resources(self, resources: Resources) -> Self {
        Self { resources, ..self }
    }

    fn advanced(&self, pattern: Pattern) -> Result<Pattern, Halt> {
        let builder = Universe::builder(pattern, Rule::default()).resources(self.resources);
        let builder =
            if self.resources.engine == Engine::Auto { builder.engine(Engine::HashLife) } else { builder };
        let mut universe = builder.build().expect("every engine runs Life");
        universe.advance_with(self.circuit.generation(), &self.control)?;
        Ok(universe.pattern())
    }

    /// The outputs for these inputs.
    ///
    /// # Panics
    ///
    /// Unless there is one value for each input.
    pub fn run(&self, inputs: &[bool]) -> Result<Vec<bool>, Halt> {
        Ok(self.circuit.read(&self.advanced(self.circuit.pattern(inputs))?))
    }

    fn run_together(&self, settings: Vec<Vec<bool>>) -> Result<Vec<Row>, Halt> {
        let offsets = || (0..).map(|copy| copy * COPY_PITCH);
        let copies =
            settings.iter().zip(offsets()).map(|(inputs, y)| self.circuit.pattern(inputs).translated(0, y));
        let all = self.advanced(copies.fold(Pattern::default(), |all, copy| &all | &copy))?;
        let row = |(inputs, y): (_, i64)| Row { inputs, outputs: self.circuit.read(&all.translated(0, -y)) };
        Ok(settings.into_iter().zip(offsets()).map(row).collect())
    }

    /// Every setting of the inputs with its outputs, or `None` past [`Self::MAX_TABLE_INPUTS`]. The rows are run
    /// as they are asked for. They count upward, with the first input changing slowest, and the bits of a
    /// number in the order of their weight.
    pub fn table(&self) -> Option<impl Iterator<Item = Result<Row, Halt>>> {
        let count = Some(self.circuit.inputs().len()).filter(|&count| count <= Self::MAX_TABLE_INPUTS)?;
        let mut weights: Vec<usize> = (0..count).rev().collect();
        for number in self.circuit.input_numbers() {
            // Its bits are next to each other, lowest first.
            weights[number.bits()[0]..][..number.bits().len()].reverse();
        }
        let together = 1 << count.min(INPUTS_TOGETHER);
        Some((0..1usize << count).step_by(together).flat_map(move |first| {
            let setting = |row: usize| weights.iter().map(|weight| row >> weight & 1 == 1).collect();
            match self.run_together((first..first + together).map(setting).collect()) {
                Ok(rows) => rows.into_iter().map(Ok).collect(),
                Err(halt) => vec![Err(halt)],
            }
        }))
    }
}
