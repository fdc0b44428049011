//! From a [`Spacetime`] to its [`Model`].

use rustc_hash::FxHashMap;

use super::{
    Boundary, Cell, Clause, Comparison, Demand, Exclusion, Filled, Goal, Literal, MAX_COMPARISONS, Model,
    Motion, NEVER, Site, Spacetime, Variable,
};
use crate::local_rule::{LocalRule, MIDDLE, NEXT, SLOTS, offset};

/// Beyond this many literals, excluded ships are only recognised once a whole pattern has been found.
const MAX_EXCLUSION_LITERALS: usize = 1 << 22;

pub(crate) fn build(mut space: Spacetime, rule: &LocalRule) -> Model {
    let sweep = space.sweep;
    space.sites.sort_unstable_by_key(|&(site, _)| sweep.rank(site));
    let mut builder = Builder {
        space: &space,
        states: rule.states,
        numbers: space.sites.iter().enumerate().map(|(number, &(site, _))| (site, number)).collect(),
        variables: Vec::new(),
        homes: Vec::new(),
        last_partners: Vec::new(),
        model: Model::default(),
    };
    builder.number_variables();
    builder.state_cells();
    builder.apply_rule(rule);
    builder.demand_exact_period();
    builder.break_symmetries();
    builder.exclude_ships();
    builder.draw_boundaries();
    builder.model
}

struct Builder<'a> {
    space: &'a Spacetime,
    states: usize,
    numbers: FxHashMap<Site, usize>,
    /// For each *layer*, which is a site and a state, its variable. Layer 0 stands for all that are never true.
    variables: Vec<Variable>,
    /// For each variable, its first layer.
    homes: Vec<usize>,
    /// For each variable, the greatest that it shares a constraint with.
    last_partners: Vec<Variable>,
    model: Model,
}

/// The least member of a set, in a forest where each points to a lesser one.
fn root(parents: &mut [usize], mut member: usize) -> usize {
    while parents[member] != member {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    member
}

fn later(site: Site, generations: i64) -> Site {
    Site { t: site.t + generations, ..site }
}

/// The state of each site that is within `margin` of a cell of these phases.
fn with_dead_cells_around(phases: &[Vec<Cell>], margin: i64) -> FxHashMap<Site, usize> {
    let mut states = FxHashMap::default();
    for (cells, t) in phases.iter().zip(0..) {
        for &(x, y, state) in cells {
            for near in (y - margin..=y + margin)
                .flat_map(|y| (x - margin..=x + margin).map(move |x| Site { x, y, t }))
            {
                states.entry(near).or_insert(0);
            }
            states.insert(Site { x, y, t }, state.into());
        }
    }
    states
}

impl Builder<'_> {
    /// `None` where the site is free.
    fn layer(&self, site: Site, state: usize) -> Option<usize> {
        let site = self.space.wrapped(site);
        match self.numbers.get(&site) {
            Some(number) => Some(number * (self.states - 1) + state),
            None => (!self.space.is_free(site)).then_some(0),
        }
    }

    fn variable(&self, site: Site, state: usize) -> Option<Variable> {
        self.layer(site, state).map(|layer| self.variables[layer])
    }

    /// The site and the state that a variable first stands for.
    fn home(&self, variable: Variable) -> (Site, usize) {
        let layer = self.homes[variable as usize] - 1;
        (self.space.sites[layer / (self.states - 1)].0, layer % (self.states - 1) + 1)
    }

    /// Whether the rule leads from this site's generation to another.
    fn has_next(&self, site: Site) -> bool {
        self.space.displacement.is_some() || (0..self.space.generations).contains(&site.t)
    }

    fn number_variables(&mut self) {
        let space = self.space;
        let mut parents: Vec<usize> = (0..=space.sites.len() * (self.states - 1)).collect();
        let mut join = |one: Option<usize>, other: Option<usize>| {
            if let (Some(one), Some(other)) = (one, other) {
                let (one, other) = (root(&mut parents, one), root(&mut parents, other));
                parents[one.max(other)] = one.min(other);
            }
        };
        for &(site, _) in &space.sites {
            for state in 1..self.states {
                let own = self.layer(site, state);
                if let Some(image) = space.symmetry.map(|symmetry| symmetry.apply(site)) {
                    join(
                        own,
                        if space.has_gutter && image == site { Some(0) } else { self.layer(image, state) },
                    );
                }
                // A dying cell only ages.
                if (2..self.states - 1).contains(&state) && self.has_next(site) {
                    join(own, self.layer(later(site, 1), state + 1));
                }
                if state > 2 && self.has_next(later(site, -1)) {
                    join(own, self.layer(later(site, -1), state - 1));
                }
            }
        }
        for layer in 0..parents.len() {
            let first = root(&mut parents, layer);
            if first == layer {
                self.variables.push(self.homes.len() as Variable);
                self.homes.push(layer);
            } else {
                self.variables.push(self.variables[first]);
            }
        }
        self.model.choices = self.homes.len() as u32;
        self.model.variables = self.model.choices;
        self.last_partners = (0..self.model.choices).collect();
    }

    /// Notes that these variables are in one constraint.
    fn link(&mut self, variables: &[Variable]) {
        let last = variables.iter().copied().max().unwrap_or(NEVER);
        for &variable in variables {
            let partner = &mut self.last_partners[variable as usize];
            *partner = last.max(*partner);
        }
    }

    fn add_clause(&mut self, literals: &[Literal]) {
        if !literals.contains(&!Literal::of(NEVER)) {
            let open = literals.iter().copied().filter(|literal| literal.variable() != NEVER);
            self.model.clauses.push(open.collect());
        }
    }

    /// What is known of each site, and what generation 0 costs.
    fn state_cells(&mut self) {
        let space = self.space;
        for &(site, known) in &space.sites {
            let own: Vec<Variable> =
                (1..self.states).filter_map(|state| self.variable(site, state)).collect();
            self.link(&own);
            for (index, &variable) in own.iter().enumerate() {
                let state = index as u8 + 1;
                if let Some(known) = known {
                    self.add_clause(&[Literal::new(variable, state == known)]);
                }
                if site.t != 0 {
                    continue;
                }
                // The rule keeps a cell of any later generation in one state.
                for &other in &own[..index] {
                    self.add_clause(&[!Literal::of(variable), !Literal::of(other)]);
                }
                self.model.cells.push(((site.x, site.y, state), variable));
                match space.goal {
                    Goal::FewestCells => self.model.costs.push(Literal::of(variable)),
                    Goal::MostCells if state == 1 => self.model.costs.push(!Literal::of(variable)),
                    Goal::MostCells | Goal::Any => {}
                }
            }
        }
    }

    fn apply_rule(&mut self, rule: &LocalRule) {
        let space = self.space;
        let slots = rule.slots_that_matter();
        let mut seen = FxHashMap::<Site, usize>::default();
        for &(site, _) in &space.sites {
            let around = slots.iter().map(|&slot| offset(slot));
            let middles = around.map(|(dx, dy)| Site { x: site.x - dx, y: site.y - dy, ..site });
            for middle in middles.chain([space.wrapped(later(site, -1))]) {
                // A block says the same as its image.
                let is_repeat =
                    space.symmetry.is_some_and(|symmetry| space.wrapped(symmetry.apply(middle)) < middle);
                if self.has_next(middle) && !is_repeat && seen.insert(middle, 0).is_none() {
                    self.add_block(middle, &slots);
                }
            }
        }
    }

    /// Does nothing if the block reaches a free site.
    fn add_block(&mut self, middle: Site, slots: &[usize]) -> Option<()> {
        let mut block = [NEVER; SLOTS];
        for &slot in slots {
            let (dx, dy) = offset(slot);
            block[slot] = self.variable(Site { x: middle.x + dx, y: middle.y + dy, ..middle }, 1)?;
        }
        block[NEXT] = self.variable(later(middle, 1), 1)?;
        if self.states == 2 {
            self.link(&block);
            self.model.blocks.push(block);
            return Some(());
        }
        let starts_dying = self.variable(later(middle, 1), 2)?;
        let mut dying: Vec<Variable> =
            (2..self.states).map(|state| self.variable(middle, state)).collect::<Option<_>>()?;
        dying.retain(|&variable| variable != NEVER);
        self.link(&[&block[..], &dying, &[starts_dying]].concat());
        let [now, next, starts_dying] = [block[MIDDLE], block[NEXT], starts_dying].map(Literal::of);
        self.add_clause(&[!starts_dying, now]);
        self.add_clause(&[!starts_dying, !next]);
        self.add_clause(&[starts_dying, !now, next]);
        if !dying.is_empty() {
            // The table's verdict gets a variable of its own, since it does not hold for a dying cell.
            block[NEXT] = self.model.variables;
            self.model.variables += 1;
            let verdict = Literal::of(block[NEXT]);
            self.add_clause(&[!next, verdict]);
            let mut unless_dying = vec![next, !verdict];
            for dying in dying.into_iter().map(Literal::of) {
                self.add_clause(&[!dying, !next]);
                self.add_clause(&[!dying, !now]);
                unless_dying.push(dying);
            }
            self.add_clause(&unless_dying);
        }
        self.model.blocks.push(block);
        Some(())
    }

    fn compare(&mut self, mut pairs: Vec<(Variable, Variable)>, demand: Demand) {
        pairs.retain(|(one, other)| one != other);
        if demand == Demand::Differ {
            pairs.sort_unstable_by_key(|&(one, other)| (one.max(other), one.min(other)));
            pairs.dedup();
        }
        for &(one, other) in &pairs {
            self.link(&[one, other]);
        }
        self.model.comparisons.push(Comparison { pairs, demand });
    }

    /// It is not empty, and it does not come back after a prime's share of its period.
    fn demand_exact_period(&mut self) {
        let space = self.space;
        if let Some(occupied) = &space.occupied {
            let layers = occupied.iter().flat_map(|&site| (1..self.states).map(move |state| (site, state)));
            let pairs = layers.filter_map(|(site, state)| Some((self.variable(site, state)?, NEVER)));
            self.compare(pairs.collect(), Demand::Differ);
        }
        let Some((dx, dy)) = space.displacement else { return };
        for prime in crate::numbers::prime_factors(space.generations) {
            if dx % prime != 0 || dy % prime != 0 {
                continue;
            }
            let early =
                Motion { shift: (dx / prime, dy / prime), delay: space.generations / prime, ..Motion::NONE };
            let mut pairs = Vec::new();
            for &(site, _) in &space.sites {
                let start = match site.t {
                    0 => site,
                    t if t == early.delay => {
                        Site { x: site.x - early.shift.0, y: site.y - early.shift.1, t: 0 }
                    }
                    _ => continue,
                };
                for state in 1..self.states {
                    pairs.extend(self.variable(start, state).zip(self.variable(early.apply(start), state)));
                }
            }
            self.compare(pairs, Demand::Differ);
        }
    }

    fn break_symmetries(&mut self) {
        let room = MAX_COMPARISONS - self.model.comparisons.len();
        for motion in self.space.equivalences.iter().take(room) {
            let pair = |variable: Variable| {
                let (site, state) = self.home(variable);
                Some((variable, self.variable(motion.apply(site), state)?))
            };
            self.compare((1..self.model.choices).map_while(pair).collect(), Demand::NotGreater);
        }
    }

    fn exclude_ships(&mut self) {
        let space = self.space;
        let mut literals = 0;
        for phases in &space.excluded {
            let surroundings = [1, 2].map(|margin| with_dead_cells_around(phases, margin));
            let (first_x, first_y, _) = phases[0][0];
            for (start, _) in space.sites.iter().filter(|(site, _)| site.t == 0) {
                if literals > MAX_EXCLUSION_LITERALS {
                    break;
                }
                let placing = Motion { shift: (start.x - first_x, start.y - first_y), ..Motion::NONE };
                let Some(absent) = self.forbidding(&surroundings[0], placing) else { continue };
                let Some(not_alone) = self.forbidding(&surroundings[1], placing) else { continue };
                let own = absent.iter().filter(|literal| !literal.value());
                let last =
                    own.map(|literal| self.last_partners[literal.variable() as usize]).max().unwrap_or(NEVER);
                literals += not_alone.len();
                self.model.exclusions.push(Exclusion { absent, not_alone, last });
            }
        }
        self.model.exclusions.sort_by_key(|exclusion| exclusion.last);
    }

    /// `None` if these states cannot be there anyway, or reach a free site.
    fn forbidding(&self, states: &FxHashMap<Site, usize>, placing: Motion) -> Option<Clause> {
        let mut clause = Vec::new();
        for (&site, &wanted) in states {
            for state in 1..self.states {
                match self.variable(placing.apply(site), state)? {
                    NEVER if state == wanted => return None,
                    NEVER => {}
                    variable => clause.push(Literal::new(variable, state != wanted)),
                }
            }
        }
        // Live cells first, since they are the likeliest to be missing.
        clause.sort_unstable_by_key(|&literal| (literal.value(), literal));
        clause.dedup();
        Some(clause)
    }

    fn draw_boundaries(&mut self) {
        let (sweep, span) = (self.space.sweep, self.space.sweep.span(self.states));
        let end = match self.space.elsewhere {
            Filled::DeadUpTo(end) => Some(end),
            Filled::Dead | Filled::Free => None,
        };
        self.model.is_endless = end.is_some();
        let deepest = self.space.sites.last().map_or(0, |&(site, _)| sweep.depth(site));
        let mut frontier = Vec::new();
        let mut last_band = None;
        for next in 1..self.model.choices {
            let band = sweep.rank(self.home(next).0)[0];
            if last_band.replace(band).is_some_and(|last| last != band) {
                let depth = band * sweep.band;
                if end.is_some_and(|end| depth > end - span) {
                    break;
                }
                frontier.retain(|&variable| self.last_partners[variable as usize] >= next);
                let is_regular =
                    self.space.is_uniform && (span..=end.unwrap_or(deepest) - span).contains(&depth);
                self.model.boundaries.push(Boundary { next, frontier: frontier.clone(), is_regular });
            }
            frontier.push(next);
        }
    }
}
