//! Plots report what the engine gives.

use lifeworks_analysis::Entry;
use lifeworks_engine::Universe;
use lifeworks_format::Document;
use lifeworks_render::{Plot, PlotFormat};
use num_bigint::BigUint;

fn after(document: &Document, generations: &BigUint) -> Universe {
    let mut universe = Universe::new(document.pattern().clone(), document.rule().clone()).unwrap();
    universe.advance(generations.clone()).map(|()| universe).unwrap()
}

#[test]
fn samples_run_from_the_start_to_the_very_end() {
    let document = Entry::named("R-pentomino").unwrap().document();
    for (samples, exponential) in [(1, false), (7, false), (2, true), (30, true)] {
        let series = Plot::new(&document)
            .generations(1103u32)
            .samples(samples.try_into().unwrap())
            .exponential(exponential)
            .measure()
            .unwrap();
        let times: Vec<u32> =
            series.samples().iter().map(|sample| (&sample.generation).try_into().unwrap()).collect();
        assert!(
            times[0] == 0
                && times.ends_with(&[1103])
                && times.is_sorted_by(|a, b| a < b)
                && times.len() as u32 <= samples + 3,
            "{times:?}"
        );
        for sample in series.samples() {
            let universe = after(&document, &sample.generation);
            assert_eq!(
                (&sample.population, sample.bounds.as_ref()),
                (universe.population(), universe.bounds())
            );
        }
    }
}

#[test]
fn quadratic_growth_is_plotted_to_two_to_the_sixty() {
    let series = Plot::new(&Entry::named("spacefiller").unwrap().document())
        .generations(1u64 << 60)
        .measure()
        .unwrap();
    // It fills a diamond, whose corners move at c/2, to half density: a quarter of the time squared.
    let last = series.samples().last().unwrap();
    assert_eq!((&last.population >> 100u8, series.samples().len() > 400), (BigUint::from(1u32 << 18), true));
    let mut chart = Vec::new();
    series.write(PlotFormat::Svg, &mut chart).unwrap();
    assert!(
        ["Generation", "Population", "10¹⁵", "10³⁰"]
            .iter()
            .all(|label| String::from_utf8_lossy(&chart).contains(label))
    );
}

#[test]
fn any_series_can_be_drawn() {
    let glider = Entry::named("glider").unwrap().document();
    let late = glider.clone().with_state(glider.pattern().clone(), BigUint::from(1u8) << 70u8);
    let plots = [
        Plot::new(&Document::default()),
        Plot::new(&glider).generations(0u8),
        Plot::new(&late),
        Plot::new(&glider).generations(BigUint::from(1u8) << 1100u32).samples(9.try_into().unwrap()),
    ];
    for (plot, logarithmic) in plots.iter().flat_map(|plot| [(plot, false), (plot, true)]) {
        let mut bytes = Vec::new();
        plot.measure()
            .unwrap()
            .logarithmic_time(logarithmic)
            .logarithmic_values(logarithmic)
            .write(PlotFormat::Png, &mut bytes)
            .unwrap();
        assert_eq!(
            png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap().info().size(),
            (900, 640)
        );
    }
}
