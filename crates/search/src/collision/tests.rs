use super::*;
use crate::listing::field::{Cell, moved};
use crate::listing::tests::{all, generations, pattern, some};

fn salvo(gliders: u32, within: u32) -> Salvo {
    Salvo { gliders, within, ship: None, makes: None, allows_debris: false }
}

fn search(rule: &str, salvo: Salvo) -> Collisions {
    Collisions::new(&rule.parse().unwrap(), salvo, &Control::new()).unwrap()
}

#[test]
fn two_gliders_collide_in_the_published_ways() {
    let search = search("Life", salvo(2, 0));
    let finds = all(&search);
    let is_head_on = |pair: &&Vec<Body>| {
        let travel = |body: Body| {
            let [before, after] = [0, 4].map(|time| search.fleet.at(body, time).1);
            (after.0 - before.0, after.1 - before.1)
        };
        travel(pair[0]) == (-travel(pair[1]).0, -travel(pair[1]).1)
    };
    let leaving = |codes: &[&str]| finds.iter().filter(|find| find.leaves.as_ref().unwrap() == codes).count();
    assert_eq!((finds.len(), search.pairs.iter().filter(is_head_on).count()), (71, 33));
    assert_eq!(
        [leaving(&[]), leaving(&["xs4_33"]), leaving(&["xp2_7"]), leaving(&["xs8_6996"])],
        [28, 6, 3, 2]
    );
}

#[test]
fn a_wanted_object_is_looked_for() {
    let count = |rle: &str, allows_debris| {
        all(&search("Life", Salvo { makes: Some(pattern(rle)), allows_debris, ..salvo(2, 0) })).len()
    };
    let traffic_light = "2b3o2$o5bo$o5bo$o5bo2$2b3o!";
    let row_of_blinkers = "3o3b3o3b3o3b3o!";
    assert_eq!(
        [count(traffic_light, false), count(row_of_blinkers, true), count("bo$obo$bo!", false)],
        [3, 0, 0]
    );
    assert!(count("2o$2o!", true) > count("2o$2o!", false));
    assert!(count("3o$obo$obo!", false) > 0, "the pi-heptomino");

    let tub = Salvo { makes: Some(pattern("bo$obo$bo!")), ..salvo(3, 16) };
    assert_eq!(some(&search("Life", tub), 1)[0].leaves.as_ref().unwrap(), &["xs4_252"]);
}

#[test]
fn a_rule_without_the_glider_needs_a_ship() {
    let refusal = Collisions::new(&"/2/3".parse().unwrap(), salvo(2, 0), &Control::new()).err().unwrap();
    assert!(refusal.to_string().contains("does not fly"));
}

/// Fires gliders from afar at random, and checks that each collision within the delay is in the list.
#[test]
fn random_salvos_are_all_listed() {
    const WITHIN: usize = 2;
    const FLIGHT: usize = 72;
    let mut random = fastrand::Rng::with_seed(25);
    for (name, gliders) in [("Life", 2), ("B3/S2-i34q", 2), ("B368/S237", 2), ("Life", 3)] {
        let search = search(name, salvo(gliders, WITHIN as u32));
        let (rule, table, field) = (&search.rule, &search.table, &mut Field::default());
        let starts = (0..search.tasks()).flat_map(|task| search.starts(task, field));
        let listed: Vec<Cells> = starts.map(|start| table.canonical(&start)).collect();
        let forms: FxHashSet<&Cells> = listed.iter().collect();
        assert_eq!(forms.len(), listed.len());

        let flights: Vec<Vec<Cells>> =
            table.images(&GLIDER).map(|image| generations(&image, rule).take(2 * FLIGHT).collect()).collect();
        let mut met = 0;
        for _ in 0..600 {
            // Each is aimed to be near (0, 0) in generation 48.
            let mut fire = |_| -> Vec<Cells> {
                let flight = &flights[random.usize(..8)][random.usize(..4)..];
                let (x, y, _) = flight[48][0];
                let aim = (random.i32(-4..=4) - x, random.i32(-4..=4) - y);
                flight.iter().take(FLIGHT).map(|cells| moved(cells, aim).collect()).collect()
            };
            let salvo: Vec<Vec<Cells>> = (0..gliders).map(&mut fire).collect();
            let free = |time: usize| sorted(salvo.iter().flat_map(|one| one[time].clone()).collect());
            let run = |cells: &[Cell]| -> Vec<Cells> {
                let step = |cells: &Cells| Some(sorted(Field::default().step(cells, table)));
                std::iter::successors(Some(sorted(cells.to_vec())), step).take(FLIGHT).collect()
            };
            let whole = run(&free(0));
            // Those that fly side by side may have been touching all along.
            let Some(contact) = (0..FLIGHT).find(|&time| whole[time] != free(time)).filter(|&time| time > 16)
            else {
                continue;
            };
            let joins_in_time = |one: usize| {
                let others = salvo.iter().enumerate().filter(|other| other.0 != one);
                let rest = run(&others.flat_map(|other| other.1[0].clone()).collect::<Cells>());
                (0..FLIGHT.min(contact + WITHIN + 1))
                    .any(|time| whole[time] != sorted([&rest[time][..], &salvo[one][time]].concat()))
            };
            let is_meant = (0..gliders as usize).all(joins_in_time);
            assert_eq!(
                forms.contains(&table.canonical(&free(contact - 13))),
                is_meant,
                "{name}: {:?}",
                free(0)
            );
            met += usize::from(is_meant);
        }
        assert!(met > 20, "{name}: {met}");
    }
}
