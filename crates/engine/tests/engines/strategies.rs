//! Random rules, grids and steps.

use crate::*;

pub fn two_state_rules() -> impl Strategy<Value = String> {
    prop_oneof![
        Just("B3/S23".to_owned()),
        "B[0-8]{0,4}/S[0-8]{0,5}",
        "B[0-6]{0,3}/S[0-6]{0,4}H",
        "B[0-4]{0,2}/S[0-4]{0,3}V",
        "B0?2-?[aceikn]{1,3}3-?[aceijknqry]{1,4}/S1e2-?[aceikn]3?4[aqtwz]5[ry]6-c",
        "MAP[A-Za-z0-9+/]{86}",
        "MAP[A-Za-z0-9+/]{22}",
        "W(30|90|110|184|129|225)",
        "B0?2-?[omp]3[omp]?4?/S[01]2-?[omp]3-?[omp]4[omp][56]H",
        "B[0-3]{1,2}/S[0-3]{0,3}HT",
        "B[1-8]{1,3}/S[0-8]{0,4}\\|B2(-?[aceikn])?3?/S[0-8]{0,4}",
        "B2[omp]?/S[0-6]{2}H\\|B[1-3]/S[0-3]{2}HT?",
    ]
}

pub fn many_state_rules() -> impl Strategy<Value = String> {
    prop_oneof![
        "[0-8]{0,4}/[1-8]{1,3}/(3|4|5|8|9|17|256)",
        "12/2-a3/6",
        "B3[4-8]?/S[1-5]{2}(History|Super|Investigator)",
        "B2/S34HHistory",
        "[01]2-?[omp]3[omp]/2[omp]3-?[omp]/(3|6|256)H",
        "[0-3]{2}/[1-3]/[34]HT",
        "[0-8]{3}/2/4\\|[0-8]{3}/[1-4]{2}/4",
        "B3/S23\\|B[2-8]/S[0-8]{3}History",
        "W(1|45|73|105)",
        "b[1-4]{1,2}s[0-8]{0,4}f0?[0-8]{1,3}k[0-8]{0,3}l[0-8]{0,4}",
        "b1?2-?[aceikn]{1,3}3?4?5?6?7?8?s[0-8]{0,4}dp?",
        "b2a?3s[0-8]{1,4}d[0-3](-[1-3]){2,4}(-200)?",
        "WireWorld|JvN29|Nobili32|Hutton32",
    ]
}

pub fn range_rules() -> impl Strategy<Value = String> {
    prop_oneof![
        "R[23],C[0347],S[0-2]-[3-6],B[1-3],[5-6],N[MNC2BD+X*#HA3LG]",
        "R2,C0,S[12],[3-5]-(6|8),B0,[2-4],N[MX]",
        "R2,C0,S2-4,B3-4,N@[7DEF][3-9A-F]{5}[HL]?",
        "R1,C0,S[0-3]-9,B[01],[3-5],NW77[0-9A-F]{7}L?",
        "R1,C3,S2-30,B4-12,NW77[0-9A-F]{7},0[1-9A-F]{2}",
        "R3,C[03],S[0-3],B[1-3],NF(C[12])?(E[12])?",
        "Bosco",
        "R[1-4],C[035],M[01],S[1-4]\\.\\.[5-8],B[1-3]\\.\\.[3-8],NM",
        "R[23],C0,S[0-3],6-9,12-(13|24),B[02],5-7,11",
        "R9,C[03],S60-140,B70-110,N[MC]",
        "B[3-6]{1,2}/S[2-7XYZ]{1,4}L",
        "B[2-6]{1,3}/S[0-7]{1,3}P",
        "23/34/4[LP]",
        "B[0-3]{1,2}/S[0-3]{0,3}L[EVIOBR]",
        "B0?[2-6]{1,2}/S[0-6]{1,4}L[IO]",
        "B0?[2-9]{1,3}/S[0-9]{1,4}L[VB]?",
        "[0-3]{2}/[1-3]/(3|9)L[EVIOBR]",
        "B[2-4]/S[0-6]{3}LO\\|B[1-3]/S[0-6]{2}LO",
        "R2,C0,S5-9,B7-8\\|R2,C0,S[2-4]-10,B[3-6]-7",
    ]
}

/// Margolus and partitioned rules. Those that are reversible are permutations.
pub fn partition_rules(is_reversible: bool) -> impl Strategy<Value = String> {
    let middle = move || match is_reversible {
        true => Just((1..15).collect::<Vec<u8>>()).prop_shuffle().boxed(),
        false => prop::collection::vec(0..16u8, 14).boxed(),
    };
    (0..6, middle(), middle()).prop_map(move |(kind, first, second)| {
        let [first, second] =
            [first, second].map(|list| list.iter().map(u8::to_string).collect::<Vec<_>>().join(","));
        match kind {
            0 => format!("M0,{first},15"),
            1 => format!("M15,{first},0"),
            2 => format!("M0,{first},15|M0,15,{second}"),
            3 if !is_reversible => format!("M15,{first},15"),
            3 | 4 => format!("2PCA4,0,15,{first}"),
            _ => format!("2PCA4,0,{first},15|2PCA4,0,15,{second}"),
        }
    })
}

/// None, or a plane or torus of the kinds given, with even sides.
pub fn even_grids(kinds: &'static str) -> impl Strategy<Value = String> {
    let grid = (kinds, 1..30u32, 1..30u32).prop_map(|(kind, w, h)| format!(":{kind}{},{}", 2 * w, 2 * h));
    prop_oneof![Just(String::new()), grid]
}

pub fn grids() -> impl Strategy<Value = String> {
    let side = || prop_oneof![1u32..9, 20u32..54, Just(64), Just(128)];
    (select(&["P", "T", "T+", "T-", "K", "K*", "K+", "K*+", "C", "S", "P0", "T0"][..]), side(), side())
        .prop_map(|(kind, w, h)| match kind {
            "T+" => format!(":T{w}+5,{h}"),
            "T-" => format!(":T{w},{h}-30"),
            "K*" => format!(":K{w}*,{h}"),
            "K+" => format!(":K{w},{h}*+1"),
            "K*+" => format!(":K{w}*+1,{h}"),
            "S" => format!(":S{w}"),
            "P0" => format!(":P0,{h}"),
            "T0" => format!(":T{w},0"),
            _ => format!(":{kind}{w},{h}"),
        })
}

pub fn steps(longest: u32) -> impl Strategy<Value = Vec<u32>> {
    prop::collection::vec(prop_oneof![1..4u32, 1..longest], 1..4)
}
