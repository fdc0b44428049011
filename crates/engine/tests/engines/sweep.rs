//! The dense sweep of a crowded plane or torus.

use crate::*;

/// These grids are too large for the reference, so the sweep is held to the tiles.
fn check_sweep(rule: &Rule, seed: u64, first: u32, steps: &[u32]) -> Result<(), TestCaseError> {
    let pattern = soup(rule, 1 << 20, (0, 0), seed);
    let start = || Universe::builder(pattern.clone(), rule.clone()).generation(first);
    let expected = after(lifeworks_engine::without_dense_sweep(start()), steps.iter().sum::<u32>());
    for (simd, count) in Simd::available().flat_map(|simd| [(simd, 1), (simd, 3)]) {
        let builder = with_simd(start().engine(Engine::Tiles).threads(threads(count)), simd);
        let mut universe = if count > 1 { restless(builder) } else { builder }.build().unwrap();
        steps.iter().for_each(|&step| universe.advance(step).unwrap());
        prop_assert!(universe.pattern() == expected.pattern(), "{rule} {simd:?} {count} threads");
        prop_assert_eq!(
            (universe.population(), universe.bounds()),
            (expected.population(), expected.bounds())
        );
    }
    Ok(())
}

properties! { large_grids, 12 cases,
    #[test]
    fn the_dense_sweep(text in "B3/S23|B[0-8]{1,3}/S[0-8]{0,4}", size in prop_oneof![(256..700u32, 256..700u32), select(&[(512, 256), (4096, 256), (4099, 257), (16_500, 300)][..])], wraps: bool, seed: u64, steps in steps(30)) {
        check_sweep(&rule(&format!("{text}:{}{},{}", if wraps { 'T' } else { 'P' }, size.0, size.1)), seed, 0, &steps)?;
    }

    #[test]
    fn any_rule_on_a_block_is_swept(text in two_state_rules(), kind in "[PT]", size in (256..400u32, 256..400u32), seed: u64, first in 0..2u32, steps in steps(16)) {
        check_sweep(&rule(&format!("{text}:{kind}{},{}", size.0, size.1)), seed, first, &steps)?;
    }

    #[test]
    fn blocks_and_triangles_are_swept(text in prop_oneof![partition_rules(false).prop_filter("two states", |text| text.starts_with('M')), "B0?[1-3]/S[0-3]{0,3}L[ER]", "B0?[1-6]{1,3}/S[0-6]{1,4}L[IO]", "B0?[1-9]{1,3}/S[0-9]{1,4}L[VB]", "B0?[2-9XYZ]{1,4}/S[0-9XYZ]{1,5}L"], wraps: bool, size in (256..400u32, 256..400u32), seed: u64, first in 0..2u32, steps in steps(16)) {
        let grid = if wraps { format!("T{},{}", size.0 & !1, size.1 & !1) } else { format!("P{},{}", size.0, size.1) };
        check_sweep(&rule(&format!("{text}:{grid}")), seed, first, &steps)?;
    }
}

/// The widths fill a row exactly, or all but a cell or two, or end just before a segment does. The corners have every
/// parity, and the last two grids are large enough for rows of several lanes and for several threads.
#[test]
fn every_kind_of_pass_meets_every_kind_of_edge() {
    let critters = "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0";
    let triangles = [
        "B1/S12LE",
        "B235/S1234LO",
        "B345/S23459LB",
        "B34/S2345LB|B348/S259LB",
        "B345/S2345LV|B359/S348LV",
        "B45/S3456L",
        "B458Y/S3469XZL",
        "B2/S13LI|B34/S25LI",
    ];
    let others = ["B13/S01HT", "B13/S012V", "B2o3-p/S12-p3-m56H", "B2-a3/S12-k4|B2e3-q/S23-a", critters];
    let grids = [
        "T256,258",
        "T318,256",
        "T290,262",
        "P319,257",
        "P320,259",
        "P259,256",
        "P258,258",
        "T4098,256",
        "P1025,771",
    ];
    for (first, grid) in (0..).zip(grids) {
        for text in [&triangles[..], &others].concat() {
            check_sweep(&rule(&format!("{text}:{grid}")), 9, first % 2, &[1, 8]).unwrap();
        }
        if grid.starts_with('T') {
            let backwards = lifeworks_rule::reversed(&rule(&format!("{critters}:{grid}"))).unwrap();
            check_sweep(&backwards, 9, first % 2, &[7]).unwrap();
        }
    }
}

/// Only the spelling with a range allows that.
#[test]
fn triangles_that_do_not_fit_their_torus() {
    for size in ["319,256", "256,257", "256,256"] {
        check_sweep(&rule(&format!("R1,C0,S3-6,B4-5,NL:T{size}")), 9, 0, &[7]).unwrap();
    }
}
