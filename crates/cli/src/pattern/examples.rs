//! What ends the help of each chore.

pub const CROP: &str = "\
Examples:
  lifeworks pattern crop gosper-gun --region 0,0,20,9 -o half.rle
  lifeworks pattern crop gosper-gun --region 0,0,20,9 --outside";

pub const SHIFT: &str = "\
Examples:
  lifeworks pattern shift glider --by 20,-5
  lifeworks pattern shift acorn --to 1e30,0 -o far.mc";

pub const TURN: &str = "\
Examples:
  lifeworks pattern turn glider --by 180
  lifeworks pattern turn lwss --by -90 --keep-corner -o turned.rle";

pub const FLIP: &str = "\
Examples:
  lifeworks pattern flip glider
  lifeworks pattern flip lwss --mirror top-bottom -o flipped.rle";

pub const COMBINE: &str = "\
Examples:
  lifeworks pattern combine gosper-gun eater --at 40,25 -o both.rle
  lifeworks pattern combine pulsar block --mode xor";

pub const SPLIT: &str = "\
Examples:
  lifeworks pattern split snark
  lifeworks pattern split snark --into objects
  lifeworks pattern split snark --object 1 -o first.rle";

pub const FIND: &str = "\
Examples:
  lifeworks pattern find gosper-gun block
  lifeworks pattern find snark eater -o eaters.rle";

pub const REPLACE: &str = "\
Examples:
  lifeworks pattern replace gosper-gun block boat
  lifeworks pattern replace gosper-gun block --delete -o rest.rle";
