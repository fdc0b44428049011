//! An [`Identity`] for people to read: a sentence, and labelled facts. The command and the editor only lay them out.

use serde::Serialize;

use crate::identity::{Certainty, Identity, Kind, Object, Sighting};
use crate::statistics::Statistics;
use crate::words::shortfall;
use lifeworks_format::numbers::{counted, grouped};

/// Lines of a list, in the usual detail and in brief. A panel scrolls, and so has room for more.
const USUAL_LINES: usize = 12;
const BRIEF_LINES: usize = 40;

/// How much a [`Description`] says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// The main facts in short lines, for a panel beside the pattern.
    Brief,
    /// Every fact, with the first few of each list. It names the command's flags that give more.
    Usual,
    /// The same, with lists and codes of any length.
    Complete,
}

/// What a report says, in words.
#[derive(Serialize)]
pub struct Description {
    /// The verdict.
    pub sentence: String,
    /// Labels, each with one line or more. An empty label continues the one before.
    pub facts: Vec<(&'static str, Vec<String>)>,
    #[serde(skip)]
    detail: Detail,
}

impl Description {
    pub(crate) fn of(identity: &Identity, detail: Detail) -> Self {
        let mut description = Self { sentence: identity.to_string(), facts: Vec::new(), detail };
        let longest_code = match detail {
            Detail::Brief => 200,
            Detail::Usual => 400,
            Detail::Complete => usize::MAX,
        };
        description.add("Live cells", identity.live_cells.clone());
        description.add_names(identity);
        description.add("apgcode", identity.apgcode.clone().filter(|code| code.len() < longest_code));
        description.add_motion(identity);
        description.add_core(identity);
        if let Some(statistics) = &identity.statistics {
            description.add_statistics(statistics, identity.kind);
        }
        description.add_scene(identity);
        description.add_objects(identity);
        description.add("Certainty", [certainty(identity, detail)]);
        description.add("Cut short", shortfall(identity));
        description
    }

    /// A fact without lines is left out.
    fn add(&mut self, label: &'static str, lines: impl IntoIterator<Item = String>) {
        let lines = Vec::from_iter(lines);
        self.facts.extend((!lines.is_empty()).then_some((label, lines)));
    }

    fn add_list(&mut self, label: &'static str, mut lines: Vec<String>) {
        if self.detail == Detail::Brief && lines.len() > BRIEF_LINES {
            let more = lines.drain(BRIEF_LINES..).count();
            lines.push(format!("and {}", counted(more, "other sort")));
        } else if self.detail == Detail::Usual && lines.len() > USUAL_LINES {
            let more = lines.drain(USUAL_LINES - 1..).count();
            lines.push(format!("and {} more; --all lists them", grouped(more)));
        }
        self.add(label, lines);
    }

    fn add_names(&mut self, identity: &Identity) {
        let found: Vec<String> =
            identity.finder.iter().cloned().chain(identity.year.map(|year| year.to_string())).collect();
        for (label, words) in [("Also", &identity.other_names), ("Found", &found)] {
            self.add(label, (!words.is_empty()).then(|| words.join(", ")));
        }
    }

    fn add_core(&mut self, identity: &Identity) {
        let periods = identity.period.as_ref().zip(identity.apparent_period.as_ref());
        self.add(
            "Period",
            periods.map(|(own, apparent)| match own == apparent {
                true => format!("{}, and its output has the same", grouped(own)),
                false => format!("{}, but its output repeats every {}", grouped(own), grouped(apparent)),
            }),
        );
        let population = identity
            .core_population
            .map(|cells| format!("{} in this phase, without its output", grouped(cells)));
        self.add("Population", population);
        self.add(
            "Box",
            identity.core_box.map(|(width, height)| format!("{} × {}", grouped(width), grouped(height))),
        );
    }

    fn add_motion(&mut self, identity: &Identity) {
        let (Some(speed), Some((dx, dy))) = (&identity.speed, &identity.displacement) else { return };
        if self.detail == Detail::Brief {
            return self.add("Speed", [speed.working()]);
        }
        self.add("Speed", [speed.working(), "c, the speed of light, is one cell a generation".to_owned()]);
        self.add("Moves", [format!("({dx}, {dy}) in each period")]);
    }

    fn add_statistics(&mut self, statistics: &Statistics, kind: Kind) {
        let ((least, most), (width, height)) = (statistics.population, statistics.bounding_box);
        let population =
            if least == most { grouped(least) } else { format!("{} to {}", grouped(least), grouped(most)) };
        self.add("Population", [population]);
        self.add("Box", [format!("{} × {}", grouped(width), grouped(height))]);
        if self.detail != Detail::Brief && kind != Kind::StillLife {
            self.add_changes(statistics);
        }
        self.add("Symmetry", [statistics.symmetry.clone()]);
        if self.detail != Detail::Brief {
            let totalistic = statistics.totalistic_rules.iter().flat_map(|range| rule_range(range, ""));
            let isotropic =
                statistics.isotropic_rules.iter().flat_map(|range| rule_range(range, ", if isotropic"));
            self.add("Works in", totalistic.chain(isotropic));
        }
    }

    fn add_changes(&mut self, statistics: &Statistics) {
        self.add("Heat", [format!("{:.1} cells change in a generation", statistics.heat)]);
        if let (Some(rotor), Some(stator), Some(volatility), Some(strict)) =
            (statistics.rotor, statistics.stator, statistics.volatility, statistics.strict_volatility)
        {
            let (rotor, stator) = (counted(rotor, "cell"), grouped(stator));
            self.add("Rotor", [format!("{rotor} that change; the stator has {stator} that never do")]);
            self.add(
                "Volatility",
                [format!("{volatility:.2}, or {strict:.2} counting only the full period")],
            );
        }
        let modulus = counted(statistics.modulus, "generation");
        self.add("Mod", [format!("{modulus}, until it is back in any orientation")]);
    }

    fn add_scene(&mut self, identity: &Identity) {
        let is_wanted = match self.detail {
            _ if has_bystanders(identity) => true,
            Detail::Brief => return self.add_known_parts(identity),
            // The parts of a machine that has a name are of little interest.
            Detail::Usual => identity.name.is_none() || matches!(identity.kind, Kind::Settles | Kind::Dies),
            Detail::Complete => true,
        };
        let is_known = |seen: &Sighting| seen.object.apgcode.is_some() || seen.object.name.is_some();
        if is_wanted && identity.scene.len() > 1 && identity.scene.iter().any(is_known) {
            self.add_list("At first", identity.scene.iter().map(sighting).collect());
        }
    }

    /// Only those of several objects, which the eye does not pick out.
    fn add_known_parts(&mut self, identity: &Identity) {
        let is_part = |seen: &&Sighting| seen.object.name.is_some() && seen.object.apgcode.is_none();
        let parts = identity.scene.iter().filter(is_part).filter(|seen| seen.object.name != identity.name);
        self.add_list("Known parts", parts.map(sighting).collect());
    }

    fn add_objects(&mut self, identity: &Identity) {
        let is_brief = self.detail == Detail::Brief;
        let lines = if is_brief { counts } else { table };
        if let (Kind::Settles, Some(population)) = (identity.kind, &identity.final_population) {
            self.add("In the end", [counted(population, "cell")]);
            self.add_list(if is_brief { "It leaves" } else { "" }, lines(&identity.objects));
        } else if identity.objects.iter().map(|(_, count)| count).sum::<u64>() > 1 {
            self.add_list("Made of", lines(&identity.objects));
        }
        self.add_list("Each period", lines(&identity.emits));
    }
}

/// Whether a gun or a puffer that has a name is there with more than its own output, which the name would hide.
fn has_bystanders(identity: &Identity) -> bool {
    let is_output =
        |seen: &&Sighting| identity.emits.iter().any(|(object, _)| object.apgcode == seen.object.apgcode);
    let others: u64 = identity.scene.iter().filter(|seen| !is_output(seen)).map(|seen| seen.population).sum();
    identity.name.is_some() && identity.core_population.is_some_and(|core| others > core)
}

fn rule_range((least, greatest): &(String, String), sort: &str) -> Vec<String> {
    match least.len() + greatest.len() {
        ..=50 => vec![format!("{least} to {greatest}{sort}")],
        _ => vec![least.clone(), format!("  to {greatest}{sort}")],
    }
}

fn counts(objects: &[(Object, u64)]) -> Vec<String> {
    objects.iter().map(|(object, count)| counted(count, object)).collect()
}

/// Counts, names and codes, in columns.
fn table(objects: &[(Object, u64)]) -> Vec<String> {
    let digits = objects.iter().map(|(_, count)| grouped(count).len()).max().unwrap_or(0);
    let names = objects.iter().filter_map(|(object, _)| object.name.as_ref());
    let letters = names.map(|name| name.chars().count()).max().unwrap_or(0);
    let line = |(object, count): &(Object, u64)| match (&object.name, &object.apgcode) {
        (Some(name), Some(code)) if code.len() < 40 => {
            format!("{:>digits$}  {name:<letters$}  {code}", grouped(count))
        }
        _ => format!("{:>digits$}  {object}", grouped(count)),
    };
    objects.iter().map(line).collect()
}

fn sighting(Sighting { object, bounds, population }: &Sighting) -> String {
    let what = match (&object.name, object.kind, population) {
        (None, Kind::Dies, 1) => "1 cell that dies".to_owned(),
        (None, Kind::Dies | Kind::Unknown, _) => format!("{} {object}", grouped(population)),
        _ => object.to_string(),
    };
    format!("{what} at ({}, {})", bounds.left(), bounds.top())
}

fn certainty(identity: &Identity, detail: Detail) -> String {
    let (verdict, more) = match (identity.certainty, identity.kind) {
        (Certainty::Proved, Kind::Empty | Kind::Dies) => ("proved", ""),
        (Certainty::Proved, Kind::Settles) => {
            ("proved", ": what is left repeats exactly, and never meets again")
        }
        (Certainty::Proved, Kind::Gun | Kind::Puffer) if identity.holds_from.is_some() => {
            ("proved", ": from then on it repeats, and its output meets nothing")
        }
        (Certainty::Proved, Kind::Gun | Kind::Puffer) => {
            ("proved", ": it repeats exactly, and what it emits never meets anything")
        }
        (Certainty::Proved, Kind::Grows) => {
            ("proved", ": each end repeats exactly, and so does what lies between")
        }
        (Certainty::Proved, _) => ("proved", ": it repeats exactly"),
        (_, Kind::Unknown) => {
            ("none: no method decides every pattern", "; --timeout and --max-generations allow more")
        }
        _ => {
            return format!(
                "observed for {}, and not proved",
                counted(identity.generations_watched, "generation")
            );
        }
    };
    format!("{verdict}{}", if detail == Detail::Brief { "" } else { more })
}
