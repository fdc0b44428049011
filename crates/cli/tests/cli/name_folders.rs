//! `--names`. Only on Linux does a variable move the cache without moving the home folder.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;

const NAME: &str = "=<b>Dot, \"mine\"";

#[test]
fn identify_and_census_take_names_from_a_folder_and_keep_them_as_text() {
    let home = tempfile::tempdir().unwrap();
    let lifeworks = |arguments: &str| {
        let mut command = cargo_bin_cmd!("lifeworks");
        command.current_dir(&home).env("XDG_CACHE_HOME", home.path()).args(arguments.split(' '));
        let output = command.output().unwrap();
        let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        crate::Outcome { status: output.status.code().unwrap(), out, error }
    };
    fs::create_dir(home.path().join("mine")).unwrap();
    fs::write(home.path().join("mine/a.rle"), format!("#N {NAME}\nx = 1, y = 1, rule = B3/S023\no!"))
        .unwrap();
    fs::write(home.path().join("mine/bad.rle"), "x = 1, y = 1, rule = B9\no!").unwrap();

    let first = lifeworks("identify o! --rule B3/S023 --names mine --json");
    assert_eq!((first.status, &first.json()["name"]), (0, &NAME.into()));
    assert!(first.error.contains("skipped 1 file in mine:\n  bad.rle: line 1: bad rule"), "{}", first.error);
    assert!(home.path().join("lifeworks/names").is_dir());
    assert!(lifeworks("identify o! --names mine --json").json()["name"].is_null());

    let census = "census --patterns mine/a.rle --names mine";
    assert_eq!(lifeworks(&format!("{census} --json")).json()["names"]["xs1_1"], NAME);
    assert!(lifeworks(census).out.contains(NAME));
    assert!(lifeworks(&format!("{census} -o -")).out.contains("xs1_1,\"'=<b>Dot, \"\"mine\"\"\",1,"));
    let page = lifeworks(&format!("{census} -o - --format html")).out;
    assert!(page.contains("=&lt;b&gt;Dot") && !page.contains("<b>Dot"));

    let missing = lifeworks("identify glider --names nowhere");
    assert_eq!((missing.status, missing.error.contains("cannot take names from nowhere")), (2, true));
}
