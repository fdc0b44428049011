use crate::{lifeworks, lifeworks_in};

#[test]
fn the_extension_chooses_the_format() {
    let folder = tempfile::tempdir().unwrap();
    let starts: [(&str, &[u8]); 6] = [
        ("render toad -o a.gif", b"GIF89a"),
        ("render toad -o a.PNG", b"\x89PNG"),
        ("render toad --strip -o a.svg", b"<svg"),
        ("plot toad -o b.png", b"\x89PNG"),
        ("plot toad -o b.csv", b"generation,population"),
        ("plot toad --format json -o b.txt", b"{\"name\":\"toad\""),
    ];
    for (arguments, start) in starts {
        assert_eq!(lifeworks_in(folder.path(), arguments, "").status, 0, "{arguments}");
        assert!(
            std::fs::read(folder.path().join(arguments.rsplit(' ').next().unwrap()))
                .unwrap()
                .starts_with(start),
            "{arguments}"
        );
    }
    assert!(lifeworks_in(folder.path(), "render toad -o a.jpg", "").error.contains(".png .svg .gif .apng"));
}

#[test]
fn a_picture_past_a_limit_is_refused_with_the_flag_that_mends_it() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("old.gif"), "old").unwrap();
    for (arguments, flag) in [
        ("toad --cell-size 5000", "--cell-size"),
        ("toad --cell-size 1 --region 0,0,2^90,4", "--region"),
        ("toad -g 1e9 --step 1", "--step"),
    ] {
        let outcome = lifeworks_in(folder.path(), &format!("render {arguments} -o old.gif"), "");
        assert_eq!(
            (outcome.status, outcome.error.contains(flag), outcome.error.contains("limit")),
            (3, true, true),
            "{}",
            outcome.error
        );
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(std::fs::read(folder.path().join("old.gif")).unwrap(), b"old");
}

#[test]
fn without_a_file_a_plot_is_drawn_in_text() {
    let text = lifeworks("plot diehard").out;
    assert!(
        ["Population", "Bounding box", "Generation", "150"].iter().all(|label| text.contains(label)),
        "{text}"
    );
    assert!(text.contains(|c| ('\u{2801}'..='\u{28ff}').contains(&c)) && !text.contains('\x1b'));
    assert_eq!(lifeworks("plot diehard -g 130 --json").json()["samples"][130]["population"], "0");
}
