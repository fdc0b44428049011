//! The interface, called as a binding calls it. The command's tests run whole scripts.

use std::collections::BTreeMap;
use std::sync::Mutex;

use fastrand::Rng;
use lifeworks::{Bounds, Engine, Pattern, Resources, Rule, Universe};
use lifeworks_script::{
    Console, Outcome, ScriptError, Setup, SharedSession, Stop, Terminal, Value, functions,
};

/// A script runs in its own folder, and a process has only one.
static CURRENT_FOLDER: Mutex<()> = Mutex::new(());

struct Silent;

impl Terminal for Silent {
    fn is_interrupted(&mut self) -> bool {
        false
    }
    fn ends_the_process(&self) -> bool {
        true
    }
    fn print(&mut self, _: &str) {}
    fn note(&mut self, _: &str) {}
    fn read_line(&mut self, _: &str) -> Option<String> {
        None
    }
}

struct Golly(SharedSession);

impl Golly {
    fn new() -> Self {
        Self::with(Setup::default())
    }

    fn with(setup: Setup) -> Self {
        let _turn = CURRENT_FOLDER.lock();
        let console = Console::new(Silent, Vec::new(), Vec::new(), "x = 3, y = 2\n2o$obo!".to_owned());
        Self(SharedSession::new(setup, Box::new(console)).unwrap())
    }

    fn attempt(&self, name: &str, arguments: &[Value]) -> Result<Value, Stop> {
        self.0.call(functions().find(|function| function.name == name).unwrap(), arguments)
    }

    fn call(&self, name: &str, arguments: &[Value]) -> Value {
        self.attempt(name, arguments).unwrap()
    }

    fn pattern(&self) -> Pattern {
        self.0.current_layer().unwrap().0.pattern().clone()
    }
}

type Model = BTreeMap<(i64, i64), u8>;

fn pattern_of(model: &Model) -> Pattern {
    Pattern::from_coordinates(model.iter().map(|(&(x, y), &state)| (x, y, state)))
}

/// The cells cross between a list and a layer in both directions, and by every kind of change.
#[test]
fn edits_and_runs_agree_with_the_reference_engine_in_every_kind_of_rule() {
    let rules = [
        "B3/S23",
        "B2-a/S12",
        "B03/S23",
        "B2/S34H",
        "345/2/4",
        "LifeHistory",
        "LifeSuper",
        "WireWorld",
        "B45/S34L",
        "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15",
        "R2,C2,S5-8,B6-7",
        "B3/S23:T100,100",
    ];
    for (seed, text) in (0..).zip(rules) {
        let (mut random, golly, rule) = (Rng::with_seed(seed), Golly::new(), text.parse::<Rule>().unwrap());
        golly.call("setrule", &[text.into()]);
        let (mut model, mut generation, highest) = (Model::new(), 0u64, (rule.states() - 1) as u8);
        for turn in 0..60 {
            let (left, top, side) =
                (random.i64(-45..-5), random.i64(-45..-5), [3, 7, 12, 50][random.usize(..4)]);
            match random.u8(..8) {
                0 | 1 => {
                    let mut list = Vec::new();
                    for _ in 0..(side * side / 2) | 1 {
                        let (x, y, state) =
                            (left + random.i64(0..side), top + random.i64(0..side), random.u8(1..=highest));
                        model.insert((x, y), state);
                        list.extend([x, y, state.into()]);
                    }
                    golly.call("putcells", &[Value::List(list)]);
                }
                2 => {
                    let state = random.u8(..=highest);
                    model.insert((left, top), state);
                    golly.call("setcell", &[left.into(), top.into(), i64::from(state).into()]);
                    assert_eq!(golly.call("getcell", &[left.into(), top.into()]), i64::from(state).into());
                }
                3 => {
                    let outside = random.bool();
                    model.retain(|(x, y), _| {
                        ((left..left + side).contains(x) && (top..top + side).contains(y)) == outside
                    });
                    golly.call("select", &[Value::List(vec![left, top, side, side])]);
                    golly.call("clear", &[outside.into()]);
                }
                _ if pattern_of(&model).is_empty() => {}
                _ => {
                    let generations = random.u64(1..10);
                    let builder = Universe::builder(pattern_of(&model), rule.clone()).generation(generation);
                    let mut universe = builder.engine(Engine::Reference).build().unwrap();
                    universe.advance(generations).unwrap();
                    let cells = universe.pattern().coordinates(u64::MAX).unwrap();
                    model = cells.into_iter().map(|(x, y, state)| ((x, y), state)).collect();
                    generation += generations;
                    golly.call("run", &[(generations as i64).into()]);
                }
            }
            // Reading the cells changes how they are held, so it is not done at every turn.
            if random.bool() {
                let expected = pattern_of(&model);
                assert_eq!(golly.pattern(), expected, "{text}, turn {turn}");
                assert_eq!(golly.call("getpop", &[]), expected.population().to_string().into());
                assert_eq!(golly.call("getgen", &[]), generation.to_string().into());
                let inside = model.iter().filter(|(_, state)| **state > 0).map(|(&(x, y), _)| (y, x));
                let first = inside.min().map(|(y, x)| vec![x, y]).unwrap_or_default();
                let Value::List(listed) = golly.call("getcells", &[golly.call("getrect", &[])]) else {
                    panic!()
                };
                assert!(listed.starts_with(&first), "{text}, turn {turn}");
                let near = expected.cropped(&Bounds::new(left, top, 9u8, 9u8)).coordinates(81).unwrap();
                let Value::List(listed) = golly.call("getcells", &[Value::List(vec![left, top, 9, 9])])
                else {
                    panic!()
                };
                let places =
                    listed.chunks_exact(if highest > 1 { 3 } else { 2 }).map(|cell| (cell[0], cell[1]));
                assert!(places.eq(near.iter().map(|cell| (cell.0, cell.1))), "{text}, turn {turn}");
            }
        }
    }
}

#[test]
fn no_arguments_make_a_function_panic() {
    // These touch files, or rightly take as long as they are told to.
    let left_out = ["save", "store", "open", "getdir", "datadir", "appdir", "sleep", "step"];
    let slow = ["run", "evolve", "advance"];
    let callable: Vec<_> = functions().filter(|function| !left_out.contains(&function.name)).collect();
    let (mut random, golly) = (Rng::with_seed(1), Golly::new());
    let number = |random: &mut Rng, is_small: bool| match random.u8(..8) {
        0 if !is_small => [i64::MIN, i64::MAX, 1 << 60, -(1 << 60), 1 << 40][random.usize(..5)],
        _ => random.i64(-2..6),
    };
    let words = [
        "",
        "or",
        "xor",
        "and",
        "copy",
        "not",
        "-7",
        "+1,0",
        "//5",
        "B3/S23:T8,8",
        "Life",
        "HashLife",
        "opacity",
    ];
    for _ in 0..30_000 {
        let function = callable[random.usize(..callable.len())];
        let is_small = slow.contains(&function.name);
        let arguments: Vec<Value> = (0..random.usize(..9))
            .map(|_| match random.u8(..8) {
                0 | 1 => Value::List((0..random.usize(..8)).map(|_| number(&mut random, false)).collect()),
                2 => words[random.usize(..words.len())].into(),
                3 => (0..random.usize(..6))
                    .filter_map(|_| random.choice("0129bo$!.*AXpyé#x=\n".chars().collect::<Vec<_>>()))
                    .collect::<String>()
                    .into(),
                _ => number(&mut random, is_small).into(),
            })
            .collect();
        if let Err(Stop::Failed(message)) = golly.0.call(function, &arguments) {
            assert!(message.starts_with(&format!("g.{}: ", function.name)), "{message}");
            assert!(!message.contains("a bug in Lifeworks"), "{message}: {arguments:?}");
        }
        golly.0.resume();
    }
}

#[test]
fn a_list_past_the_limit_is_refused_at_once() {
    let refusal = Golly::new().attempt("parse", &["999999999999o!".into()]);
    assert!(matches!(refusal, Err(Stop::Limit(message)) if message.contains("100,000,000")));
}

fn in_ten_megabytes() -> Setup {
    Setup { resources: Resources::new().memory(10_000_000), ..Setup::default() }
}

#[test]
fn a_list_keeps_within_the_memory() {
    let golly = Golly::with(in_ten_megabytes());
    let list = golly.call("parse", &["100000o!".into()]);
    golly.call("putcells", &[list]);
    golly.call("setcell", &[0, 1, 1].map(Value::Int));
    let all = golly.call("getrect", &[]);
    for refusal in [golly.attempt("parse", &["100001o!".into()]), golly.attempt("getcells", &[all])] {
        assert!(
            matches!(refusal, Err(Stop::Limit(message)) if message.contains("100,000 cells; allow more"))
        );
    }
}

fn run_lua(source: &str, events: &[String]) -> Result<Outcome, ScriptError> {
    let (_turn, folder) = (CURRENT_FOLDER.lock(), tempfile::tempdir().unwrap());
    std::fs::write(folder.path().join("a.lua"), source).unwrap();
    let console = Console::new(Silent, Vec::new(), events.to_vec(), String::new());
    SharedSession::run(&folder.path().join("a.lua"), in_ten_megabytes(), Box::new(console))
}

#[test]
fn escape_stops_a_script_that_looks_for_no_event() {
    let endless = "local g = golly() g.setcell(3, 4, 1) while true do g.sleep(10) end";
    let outcome = run_lua(endless, &["escape".to_owned()]).unwrap();
    assert_eq!(*outcome.layers[0].document.pattern(), Pattern::from_cells([(3, 4)]));
}

#[test]
fn luas_own_values_keep_within_the_memory() {
    let keeping = |value: &str| format!("local all = {{}} for i = 1, 1e9 do all[i] = {value} end");
    for source in [keeping("i"), keeping("{}"), keeping("golly().parse('999o!')")] {
        let error = run_lua(&source, &[]).err().unwrap();
        assert!(error.is_limit && error.message.ends_with("--memory"), "{source}: {}", error.message);
    }
}

#[test]
fn parse_reads_the_cells_that_a_file_holds() {
    let (mut random, golly) = (Rng::with_seed(1), Golly::new());
    for _ in 0..300 {
        let states = [1..2, 1..255][random.usize(..2)].clone();
        let mut cell = |_| ((random.i64(0..30), random.i64(0..30)), random.u8(states.clone()));
        let model: Model = (0..40).map(&mut cell).chain([((0, 0), states.end - 1)]).collect();
        let rule = if states.end == 2 { "Life" } else { "//256" };
        let (document, mut rle) =
            (lifeworks::Document::new(pattern_of(&model), rule.parse().unwrap()), Vec::new());
        lifeworks::write(&document, &mut rle, lifeworks::Format::Rle).unwrap();
        let Value::List(numbers) = golly.call("parse", &[String::from_utf8(rle).unwrap().into()]) else {
            panic!()
        };
        let entries = numbers.chunks_exact(2 + numbers.len() % 2);
        let read: Model =
            entries.map(|cell| ((cell[0], cell[1]), cell.get(2).map_or(1, |&state| state as u8))).collect();
        assert_eq!(read, model);
    }
}

/// Whatever comes after many short runs must find the cells of the last.
#[test]
fn a_streak_of_short_runs_ends_with_the_right_cells() {
    let number = |number: i64| Value::from(number);
    let endings: [(&str, &[Value]); 5] = [
        ("getcell", &[number(0), number(0)]),
        ("setcell", &[number(9000), number(0), number(0)]),
        ("run", &[number(0)]),
        ("getrect", &[]),
        ("getgen", &[]),
    ];
    for (rule, side) in [("B3/S23", 16), ("B3/S23", 90), ("B03/S23", 16), ("23/3/3:T0,30", 14)] {
        let (golly, mut random) = (Golly::new(), Rng::with_seed(side as u64));
        golly.call("setrule", &[rule.to_owned().into()]);
        for (x, y) in (0..side * side).map(|at| (at % side, at / side)).filter(|_| random.bool()) {
            golly.call("setcell", &[number(x), number(y), number(1)]);
        }
        let mut expected = Universe::new(golly.pattern(), rule.parse::<Rule>().unwrap()).unwrap();
        for (name, arguments) in endings {
            for generations in [1, 3].into_iter().cycle().take(25).chain((name == "run").then_some(300)) {
                golly.call("run", &[number(generations)]);
                expected.advance(generations as u64).unwrap();
                assert_eq!(golly.call("getpop", &[]), expected.population().to_string().into(), "{rule}");
            }
            golly.call(name, arguments);
            assert!(golly.pattern() == expected.pattern(), "{rule} after {name}");
        }
    }
}
