//! What ends the help of each goal.

pub const SHIP: &str = "\
Examples:
  lifeworks find ship --speed 2c/4 --width 5 -o ship.rle
  lifeworks find ship --speed c/4d --box 4x4
  lifeworks find ship --speed 2c/5 --width 15 --symmetry odd";

pub const OSCILLATOR: &str = "\
Examples:
  lifeworks find oscillator --period 3 --box 7x7
  lifeworks find oscillator --period 2 --box 4x4 --all --rule HighLife";

pub const STILL_LIFE: &str = "\
Examples:
  lifeworks find still-life --cells 12 --all
  lifeworks find still-life --densest --box 5x5";

pub const PARENT: &str = "\
Examples:
  lifeworks find parent glider -g 3 --fewest-cells
  lifeworks find parent --word Hello -o hello.rle";

pub const COMPLETION: &str = "\
Examples:
  lifeworks find completion '2o3?$obo2?$5?$5?!' --fewest-cells
  lifeworks find completion 'bo$2b?$3?!' --period 4 --moves 1,1";

pub const COLLISION: &str = "\
Examples:
  lifeworks find collision --gliders 2 --all
  lifeworks find collision --gliders 3 --makes pulsar";

pub const CATALYST: &str = "\
Examples:
  lifeworks find catalyst r-pentomino
  lifeworks find catalyst glider --using eater --all";
