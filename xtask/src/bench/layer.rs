//! The layer's figures: two from its example, and the memory that the real editor takes for a long undo.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use super::lifeworks;
use crate::tools::{self, cargo};

const DISTANT_EDIT_ROW: u32 = 41;
const JUMPS_ROW: u32 = 42;
const WRITES_ROW: u32 = 43;
pub const ROWS: [u32; 3] = [DISTANT_EDIT_ROW, JUMPS_ROW, WRITES_ROW];

const GOLLYS_GALAXY: &str = "/usr/share/golly/Patterns/HashLife/metapixel-galaxy.mc.gz";
const JUMPS: u32 = 300;
const MEMORY_MEBIBYTES: u64 = 64;
const ALLOWED_BEYOND: u64 = 32;

/// Posts a message to the editor at `address`, and gives the response.
fn post(address: &str, route: &str, body: &str) -> Result<String> {
    let (host, path) = address.trim_start_matches("http://").split_once('/').context("bad address")?;
    let mut stream = TcpStream::connect(host)?;
    let headers = format!("Host: {host}\r\nConnection: close\r\nContent-Length: {}", body.len());
    stream.write_all(format!("POST /{path}{route} HTTP/1.1\r\n{headers}\r\n\r\n{body}").as_bytes())?;
    let mut response = Vec::new();
    stream.read_to_end(&mut response)?;
    let response = String::from_utf8_lossy(&response).into_owned();
    ensure!(response.starts_with("HTTP/1.1 200"), "the editor refused {body}: {response}");
    Ok(response)
}

fn jump(editor: &mut Child) -> Result<()> {
    let output = editor.stdout.take().context("the editor has no output")?;
    let address = BufReader::new(output).lines().next().context("the editor printed no address")??;
    // The pattern's tab has taken the place of the first, blank one.
    let (jump, look) = (
        r#"{"tab": 2, "do": "go_to", "generation": "+1"}"#,
        r#"{"tab": 2, "corner": ["0", "0"], "size": [64, 64], "shift": 0}"#,
    );
    for generation in 1..=JUMPS {
        post(&address, "do", jump)?;
        loop {
            let frame = post(&address, "look", look)?;
            if frame.contains(r#""progress":null"#) {
                let expected = format!(r#""generation":{{"brief":"{generation}""#);
                ensure!(frame.contains(&expected), "the editor did not reach generation {generation}");
                break;
            }
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
    }
    Ok(())
}

fn jumps() -> Result<String> {
    let autosave = tempfile::tempdir()?;
    let mut command = Command::new(lifeworks());
    command.args(["edit", "soup:2048x2048", "--no-open", "--port", "0", "--autosave"]).arg(autosave.path());
    command.args(["--memory", &format!("{MEMORY_MEBIBYTES}M")]).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut editor = command.spawn()?;
    let outcome = jump(&mut editor);
    editor.kill()?;
    let peak = editor.wait4()?.rusage.maxrss >> 20;
    let workload =
        format!("{JUMPS} jumps of +1 on a 2048² soup in the editor, with `--memory {MEMORY_MEBIBYTES}M`");
    outcome.map(|()| format!("{workload} | {peak} MiB | {} MiB", MEMORY_MEBIBYTES + ALLOWED_BEYOND))
}

fn example(arguments: &[&OsStr]) -> Result<String> {
    let program = lifeworks().with_file_name("examples").join("layer-bench");
    let output = Command::new(program).args(arguments).stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "the layer's example ended with {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

/// Builds the example, and finds the galaxy: the one that is `named`, or Debian's.
pub fn prepare(named: Option<&Path>) -> Result<PathBuf> {
    tools::run(cargo().args(["build", "--release", "--locked", "--example", "layer-bench"]))?;
    if named.is_none() && !Path::new(GOLLYS_GALAXY).exists() {
        tools::apt_install(&["golly"]).context("--galaxy may name the file")?;
    }
    Ok(named.unwrap_or(Path::new(GOLLYS_GALAXY)).to_owned())
}

pub fn print_table(rows: &[u32], galaxy: &Path) -> Result<()> {
    println!("\n| # | Workload | Measured | Target |\n|--:|---|--:|--:|");
    for &row in rows {
        let columns = match row {
            DISTANT_EDIT_ROW => example(&["edit".as_ref(), galaxy.as_os_str()])?,
            WRITES_ROW => example(&["writes".as_ref()])?,
            _ => jumps()?,
        };
        println!("| {row} | {} |", columns.trim_end());
    }
    Ok(())
}
