use std::path::Path;
use std::process::Command;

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

#[test]
fn several_patterns_are_plotted_as_far_as_the_longest_and_told_apart() {
    let folder = tempfile::tempdir().unwrap();
    for (file, name) in [("a.rle", "twin"), ("b.rle", "twin"), ("c.rle", "=1,\"<b>\x1b")] {
        std::fs::write(folder.path().join(file), format!("#N {name}\nx = 3, y = 1\n3o!")).unwrap();
    }
    let plot = |flags: &str| {
        lifeworks_in(folder.path(), &format!("plot a.rle b.rle c.rle diehard diehard{flags}"), "")
    };
    let labels = ["a.rle", "b.rle", "=1,\"<b>\u{fffd}", "diehard (4)", "diehard (5)"];
    let (json, alone, text) = (plot(" --json").json(), lifeworks("plot diehard --json").json(), plot("").out);
    for (number, label) in labels.into_iter().enumerate() {
        let pattern = &json["results"][number];
        assert_eq!(
            (&pattern["label"], &pattern["samples"][156]["generation"]),
            (&label.into(), &"156".into())
        );
        assert!(text.contains(&format!("{} ⠒⠒ {label}\n", number + 1)), "{text}");
    }
    assert_eq!(json["results"][4]["samples"], alone["samples"]);
    let (csv, svg) = (plot(" -o - --format csv").out, plot(" -o - --format svg").out);
    assert!(csv.starts_with("label,generation,") && csv.contains("\n\"'=1,\"\"<b>\u{fffd}\",0,3,"), "{csv}");
    assert!(svg.contains("diehard (5)") && svg.contains("&lt;b&gt;") && !svg.contains("<b>"));
    let statuses = [" o! o! o!", " o! o! o! o!", " o! o! o! o! -o a.csv"].map(|more| plot(more).status);
    assert_eq!(statuses, [0, 3, 0]);
}

#[test]
fn a_rate_that_cannot_be_met_is_noted() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, plays) in [
        ("25 -o a.gif", None),
        ("50 -o a.gif", None),
        ("30 -o a.gif", Some("33.33")),
        ("60 -o a.gif", Some("50")),
        ("40 -o a.apng", None),
        ("100 -o a.apng", Some("90.91")),
        ("60 -o a.png", None),
    ] {
        let error = lifeworks_in(folder.path(), &format!("render toad --fps {flags}"), "").error;
        assert_eq!(
            error.split(" frames").next().unwrap().strip_prefix("note: it will play at "),
            plays,
            "{error}"
        );
    }
}

/// The codec, the size, the pixel format, the rate and the number of frames.
fn probed(video: &Path) -> String {
    let flags = "-v error -count_frames -of csv=p=0 -show_entries \
        stream=codec_name,width,height,pix_fmt,r_frame_rate,nb_read_frames";
    let output = Command::new("ffprobe").args(flags.split_whitespace()).arg(video).output().unwrap();
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

#[cfg(unix)]
#[test]
fn a_video_has_the_size_and_the_rate_that_were_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    for (name, flags, expected) in [
        ("-y.mp4", "--size 64x48 --fps 60 --duration 0.5 --zoom-to all", "h264,64,48,yuv420p,60/1,30"),
        ("pipe:1.webm", "--size 33x17 --fps 25 -g 5", "vp9,33,17,yuv420p,25/1,6"),
        // Seven cells and a grid line take 57 pixels, and the loop is repeated.
        ("%d.mp4", "--cell-size 8", "h264,58,58,yuv420p,3/1,16"),
    ] {
        let outcome = lifeworks_in(folder.path(), &format!("render blinker {flags} --output={name}"), "");
        assert_eq!((&*outcome.error, &*probed(&folder.path().join(name))), ("", expected));
    }
    let odd = lifeworks_in(folder.path(), "render blinker --size 33x18 -o a.mp4", "");
    assert_eq!((odd.status, odd.error.contains("34x18")), (2, true));
}

#[cfg(unix)]
#[test]
fn a_video_that_fails_says_why_and_leaves_nothing() {
    use std::os::unix::fs::PermissionsExt;

    for (script, status, message) in [
        (None, 3, "needs ffmpeg"),
        (Some("echo Unknown encoder >&2; exit 1"), 3, "ffmpeg failed: Unknown encoder"),
        (Some("/bin/cat >/dev/null; echo Disk full >&2; exit 1"), 3, "ffmpeg failed: Disk full"),
        (Some("kill -INT $PPID; exec /bin/sleep 600"), 130, "nothing was saved"),
        (Some("kill -TERM $PPID; exec /bin/sleep 600"), 130, "nothing was saved"),
    ] {
        let [programs, folder] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        if let Some(script) = script {
            let program = programs.path().join("ffmpeg");
            std::fs::write(&program, format!("#!/bin/sh\n[ $1 = -version ] && exit\n{script}\n")).unwrap();
            std::fs::set_permissions(program, PermissionsExt::from_mode(0o755)).unwrap();
        }
        std::fs::write(folder.path().join("old.mp4"), "old").unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_lifeworks"));
        command.current_dir(&folder).env("PATH", programs.path()).env("TMPDIR", folder.path());
        let output = command.args("render toad -g 1 --size 16x16 -o old.mp4".split(' ')).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), error.contains(message)), (Some(status), true), "{error}");
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
        assert_eq!(std::fs::read(folder.path().join("old.mp4")).unwrap(), b"old");
    }
}
