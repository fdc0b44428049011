//! Running a circuit: for one setting of its inputs, tick by tick, or for all settings.

use lifeworks_engine::{Control, Engine, Halt, Resources, Universe};
use lifeworks_pattern::Pattern;
use lifeworks_rule::Rule;

use crate::{Circuit, numbers};

/// Inputs whose settings are run side by side in one universe, where HashLife does their common work once.
const INPUTS_TOGETHER: usize = 6;
/// The distance between such copies: a power of two, and more than the height of any circuit.
const COPY_PITCH: i64 = 1 << 32;

/// Runs a circuit's pattern and reads its probes.
#[derive(Clone, Debug)]
#[must_use]
pub struct Runner<'a> {
    circuit: &'a Circuit,
    control: Control,
    resources: Resources,
    ticks: Option<u32>,
    until: Option<usize>,
}

/// A line of a truth table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// The value of each input.
    pub inputs: Vec<bool>,
    /// What each probe held.
    pub outputs: Vec<bool>,
    /// After how many ticks.
    pub ticks: u32,
}

/// What the probes held after some ticks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tick {
    /// How many ticks had passed.
    pub number: u32,
    /// The value of each bit of the registers.
    pub registers: Vec<bool>,
    /// The value of each output.
    pub outputs: Vec<bool>,
}

/// Notices that the registers have come back to an earlier state, by Brent's method.
#[derive(Default)]
struct Repetition {
    landmark: Option<Vec<bool>>,
}

impl Repetition {
    /// Tick 0 is never the landmark, since only there do registers take their starts from the inputs.
    fn is_seen_at(&mut self, tick: &Tick) -> bool {
        let is_seen = self.landmark.as_ref() == Some(&tick.registers);
        if tick.number.is_power_of_two() {
            self.landmark = Some(tick.registers.clone());
        }
        is_seen
    }
}

impl<'a> Runner<'a> {
    /// The most inputs for which there is a table.
    pub const MAX_TABLE_INPUTS: usize = 16;

    /// A runner that nothing stops, with the engine's default resources. It runs no ticks unless told to.
    pub fn new(circuit: &'a Circuit) -> Self {
        Self { circuit, control: Control::new(), resources: Resources::new(), ticks: None, until: None }
    }

    /// Lets its runs be cancelled, or limited in time.
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// The engine, the threads and the memory to use. For a circuit, [`Engine::Auto`] means HashLife.
    pub fn resources(self, resources: Resources) -> Self {
        Self { resources, ..self }
    }

    /// Ends a run after this many ticks.
    pub fn ticks(self, ticks: u32) -> Self {
        Self { ticks: Some(ticks), ..self }
    }

    /// Ends a run at the first tick in which the output at this index is true. Without [`Self::ticks`], it also
    /// ends when the registers repeat, since the output can then never turn true.
    ///
    /// # Panics
    ///
    /// If there is no such output.
    pub fn until(self, output: usize) -> Self {
        assert!(output < self.circuit.outputs().len(), "there is no such output");
        Self { until: Some(output), ..self }
    }

    fn universe(&self, pattern: Pattern) -> Universe {
        let builder = Universe::builder(pattern, Rule::default()).resources(self.resources);
        let builder =
            if self.resources.engine == Engine::Auto { builder.engine(Engine::HashLife) } else { builder };
        builder.build().expect("every engine runs Life")
    }

    fn cells_after(&self, universe: &mut Universe, ticks: u32) -> Result<Pattern, Halt> {
        let left = self.circuit.generation_after(ticks) - universe.generation();
        universe.advance_with(left, &self.control)?;
        Ok(universe.pattern())
    }

    fn read(&self, cells: &Pattern, number: u32) -> Tick {
        Tick { number, registers: self.circuit.read_registers(cells), outputs: self.circuit.read(cells) }
    }

    fn tick(&self, universe: &mut Universe, number: u32) -> Result<Tick, Halt> {
        Ok(self.read(&self.cells_after(universe, number)?, number))
    }

    /// The tick past which no run goes.
    fn latest(&self) -> u32 {
        self.ticks.unwrap_or(if self.until.is_some() { u32::MAX } else { 0 })
    }

    fn ends_at(&self, tick: &Tick, repetition: &mut Repetition) -> bool {
        let is_hopeless = self.ticks.is_none() && repetition.is_seen_at(tick);
        is_hopeless || tick.number == self.latest() || self.until.is_some_and(|output| tick.outputs[output])
    }

    /// The outputs for these inputs, at the end of a run.
    ///
    /// # Panics
    ///
    /// Unless there is one value for each input.
    pub fn run(&self, inputs: &[bool]) -> Result<Vec<bool>, Halt> {
        Ok(self.last_tick(inputs)?.outputs)
    }

    /// The last of [`Self::trace`]. Where it is known which that is, the others are not read.
    ///
    /// # Panics
    ///
    /// Unless there is one value for each input.
    pub fn last_tick(&self, inputs: &[bool]) -> Result<Tick, Halt> {
        match self.until {
            Some(_) => self.trace(inputs).last().expect("there is a tick 0"),
            None => self.tick(&mut self.universe(self.circuit.pattern(inputs)), self.ticks.unwrap_or(0)),
        }
    }

    /// Every tick of one run, from 0 to its end. They are run as they are asked for.
    ///
    /// # Panics
    ///
    /// Unless there is one value for each input.
    pub fn trace(&self, inputs: &[bool]) -> impl Iterator<Item = Result<Tick, Halt>> + use<'_, 'a> {
        let mut universe = Some(self.universe(self.circuit.pattern(inputs)));
        let mut repetition = Repetition::default();
        (0..=self.latest()).map_while(move |number| {
            let tick = self.tick(universe.as_mut()?, number);
            let goes_on = tick.as_ref().is_ok_and(|tick| !self.ends_at(tick, &mut repetition));
            universe.take_if(|_| !goes_on);
            Some(tick)
        })
    }

    fn run_together(&self, settings: Vec<Vec<bool>>) -> Result<Vec<Row>, Halt> {
        let offsets = || (0..).map(|copy| copy * COPY_PITCH);
        let copies =
            settings.iter().zip(offsets()).map(|(inputs, y)| self.circuit.pattern(inputs).translated(0, y));
        let mut universe = self.universe(copies.fold(Pattern::default(), |all, copy| &all | &copy));
        let mut runs: Vec<(Option<Tick>, Repetition)> = settings.iter().map(|_| Default::default()).collect();
        for number in if self.until.is_some() { 0 } else { self.latest() }..=self.latest() {
            let all = self.cells_after(&mut universe, number)?;
            for ((last, repetition), y) in runs.iter_mut().zip(offsets()).filter(|(run, _)| run.0.is_none()) {
                *last = Some(self.read(&all.translated(0, -y), number))
                    .filter(|tick| self.ends_at(tick, repetition));
            }
            if runs.iter().all(|run| run.0.is_some()) {
                break;
            }
        }
        let row = |(inputs, last): (_, Tick)| Row { inputs, outputs: last.outputs, ticks: last.number };
        Ok(settings.into_iter().zip(runs.into_iter().filter_map(|run| run.0)).map(row).collect())
    }

    /// Every setting of the inputs with its outputs at the end of its run, or `None` past [`Self::MAX_TABLE_INPUTS`]. The rows are run
    /// as they are asked for. They count upward, with the first input changing slowest, and the bits of a
    /// number in the order of their weight.
    pub fn table(&self) -> Option<impl Iterator<Item = Result<Row, Halt>>> {
        let count = Some(self.circuit.inputs().len()).filter(|&count| count <= Self::MAX_TABLE_INPUTS)?;
        let fields = numbers::fields(self.circuit.inputs(), &self.circuit.input_numbers());
        let mut weights = vec![0; count];
        for (weight, &input) in fields.iter().rev().flat_map(|field| field.bits()).enumerate() {
            weights[input] = weight;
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
