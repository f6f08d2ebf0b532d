//! What it costs `evs` to refuse input past each limit: `cargo bench --bench limits`.

#[path = "command/measure.rs"]
mod measure;
#[path = "command/scenarios.rs"]
mod scenarios;

use std::io::{Cursor, Write};
use std::process::ExitCode;

use evs_lab::model::limits;
use evs_lab::syntax::Link;
use zip::write::{SimpleFileOptions, ZipWriter};

use self::scenarios::{PROCESSES, backlog, held_back, splits_and_merges};

const MIB: usize = 1 << 20;

enum Input {
    File(String),
    Argument(String),
    /// For `evs mark`.
    Archive(Vec<u8>),
}

fn numbered(count: usize, pattern: &str) -> String {
    (0..count).map(|number| pattern.replace('N', &number.to_string())).collect()
}

fn scenario(lines: impl Iterator<Item = String>) -> String {
    lines.fold(format!("{PROCESSES}\n"), |text, line| text + &line + "\n")
}

/// `before`, then `filler` until the text is as long as it may be, then `after`.
fn stuffed(before: &str, filler: &str, after: &str) -> String {
    let room = limits::TEXT_BYTES - before.len() - after.len();
    [before, &filler.repeat(room / filler.len()), after].concat()
}

fn link(bytes: usize) -> String {
    Link { text: " ".repeat(bytes), ..Link::default() }.url("https://example.org/")
}

/// A hundred files of 4 MiB.
fn archive(lies: bool) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    writer.start_file("0", SimpleFileOptions::default()).unwrap();
    writer.write_all(&vec![b' '; 4 * MIB]).unwrap();
    (1..100).for_each(|name| writer.deep_copy_file("0", &name.to_string()).unwrap());
    let mut bytes = writer.finish().unwrap().into_inner();
    let entries: Vec<_> =
        memchr::memmem::find_iter(&bytes, b"PK\x01\x02").filter(|_| lies).collect();
    for entry in entries {
        bytes[entry + 24..entry + 28].copy_from_slice(&1u32.to_le_bytes());
    }
    bytes
}

/// Each input, under the words with which its refusal must name the limit.
fn inputs() -> Vec<(&'static str, &'static str, Input)> {
    use Input::{Archive, Argument, File};
    let merging = scenario(splits_and_merges().take(13 * 150));
    let (most_merges, last_merges) = merging.split_at(merging.find("safe w60\n").unwrap() + 9);
    let waiting = scenario(held_back(990).take(2 * 990 + 2));
    let overflow =
        format!("send a safe last\nsettle\n{}", "partition a b c d e f g h\n".repeat(5000));
    vec![
        ("64 MiB", "An archive of 400 MiB", Archive(archive(false))),
        ("64 MiB", "The same, claiming 100 bytes", Archive(archive(true))),
        ("16 processes", "17 processes", File(format!("{PROCESSES} q"))),
        (
            "16 processes",
            "200,000 processes",
            File(format!("processes{}", numbered(200_000, " pN"))),
        ),
        ("32 characters", "A name of 33", File(format!("processes {}", "x".repeat(33)))),
        (
            "32 characters",
            "A name of a million accents",
            File(stuffed("processes x", "\u{301}", "")),
        ),
        (
            "1,000 messages",
            "1,001 messages",
            File(format!("{PROCESSES}{}", numbered(1001, "\nsend a safe mN"))),
        ),
        ("100,000 steps", "A line for each", File(stuffed("processes p\n", "change p p\n", ""))),
        ("100,000 steps", "By splits and merges", File(merging.clone())),
        ("100,000 steps", "By one settle", File(scenario(backlog(1000).take(1001)))),
        ("100,000 steps", "With 989 messages held back", File([&*waiting, &overflow].concat())),
        (
            "100,000 steps",
            "After 2 MiB of idle settle lines",
            File(stuffed(&waiting, "settle\n", &overflow)),
        ),
        (
            "100,000 steps",
            "After 2 MiB of false expect lines",
            File(stuffed(most_merges, "expect a:\n", last_merges)),
        ),
        ("2 MiB", "One byte more", File(stuffed("processes p", " ", "") + " ")),
        ("2 MiB", "A file without an end", Argument("/dev/zero".to_owned())),
        ("2 MiB", "A link to one byte more", Argument(link(2 * MIB + 1))),
        ("2 MiB", "A link to 64 MiB", Argument(link(64 * MIB))),
        ("2 MiB", "A file with a link to 512 MiB", File(link(512 * MIB))),
    ]
}

fn main() -> ExitCode {
    measure::serve_as_helper();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("input.evs");
    let class = folder.path().join("class.zip");
    let mut within_bounds = true;
    println!("| Limit | Input | Refused by name | CPU, ms | Wall, ms | Memory, MB |");
    println!("|---|---|---|---|---|---|");
    for (limit, name, input) in inputs() {
        let arguments = match &input {
            Input::Argument(argument) => vec!["run", argument],
            Input::File(text) => {
                std::fs::write(&path, text).unwrap();
                vec!["run", path.to_str().unwrap()]
            }
            Input::Archive(bytes) => {
                std::fs::write(&class, bytes).unwrap();
                vec!["mark", "#lesson=overtake", class.to_str().unwrap()]
            }
        };
        let (cost, error) = measure::evs(&arguments);
        let is_named = cost.status == Some(2) && error.contains("limit") && error.contains(limit);
        within_bounds &= is_named && cost.cpu <= 1.0;
        println!(
            "| {limit} | {name} | {} | {:.0} | {:.0} | {:.0} |",
            if is_named { "yes" } else { error.lines().next().unwrap_or("no") },
            cost.cpu * 1e3,
            cost.wall * 1e3,
            cost.memory,
        );
    }
    if within_bounds {
        return ExitCode::SUCCESS;
    }
    eprintln!("An input was not refused by name, or took more than a second.");
    ExitCode::FAILURE
}
