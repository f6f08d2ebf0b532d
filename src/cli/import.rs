//! `evs import`

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::error::{Error, Result};
use super::{Exit, Options, Output, one_of};
use crate::import::{Finding, Imported, Importer, LogLine, System};

const CHUNK_BYTES: usize = 128 * 1024;

/// Print the history and the findings that the logs of a Corosync or Galera cluster tell
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Each a path, or - for standard input, with the lines of one node or of several
    #[arg(required = true, value_name = "LOG")]
    logs: Vec<PathBuf>,
    /// Read only this system's lines, where the logs have those of both
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(System::ALL, System::name))]
    system: Option<System>,
    /// Print only the findings, each with its log lines
    #[arg(long)]
    report: bool,
}

impl Arguments {
    pub(super) fn execute(self, options: Options, output: &mut Output) -> Result<Exit> {
        let mut importer = Importer::new(self.system);
        let mut chunk = vec![0; CHUNK_BYTES];
        for path in &self.logs {
            read(path, &mut importer, &mut chunk)
                .map_err(|error| error.in_file(&path.to_string_lossy()))?;
        }
        let imported = importer.finish().map_err(Error::new)?;
        if options.json {
            output.json(&imported)?;
        } else if self.report {
            output.document(&report(&imported))?;
        } else {
            imported.remarks.iter().for_each(|remark| Error::new(remark).remark());
            output.document(&imported.history)?;
        }
        Ok(Exit::Fine)
    }
}

/// The worst comes first. A routine finding takes one line.
fn report(Imported { history, findings, story, remarks, .. }: &Imported) -> String {
    let title = history.lines().next().unwrap_or_default().trim_start_matches("title ");
    let (routine, serious): (Vec<_>, Vec<_>) = findings.iter().partition(|it| it.is_routine);
    let mut parts = vec![title.to_owned()];
    if findings.is_empty() {
        parts.push("The logs show no incident.".to_owned());
    }
    for Finding { kind, title, text, evidence, .. } in serious {
        let line = |LogLine { file, line, text }: &LogLine| {
            format!("\n    {}:{line}: {text}", if file.is_empty() { "-" } else { file })
        };
        let lines: String = evidence.iter().map(line).collect();
        parts.push(format!("{title} ({})\n  {text}{lines}", kind.name()));
    }
    if !routine.is_empty() {
        parts.push(routine.iter().fold("Routine".to_owned(), |all, it| all + "\n  " + &it.text));
    }
    let closing: Vec<&str> =
        story[findings.len()..].iter().chain(remarks).map(String::as_str).collect();
    parts.extend((!closing.is_empty()).then(|| closing.join("\n")));
    parts.join("\n\n") + "\n"
}

fn read(path: &Path, importer: &mut Importer, chunk: &mut [u8]) -> Result<()> {
    let (name, mut reader): (_, Box<dyn Read>) = match path.to_string_lossy() {
        name if name == "-" => ("".into(), Box::new(io::stdin())),
        name => (name, Box::new(File::open(path).map_err(Error::unreadable)?)),
    };
    importer.begin(&name).map_err(Error::new)?;
    loop {
        match reader.read(chunk) {
            Ok(0) => return Ok(()),
            Ok(length) => importer.feed(&chunk[..length]).map_err(Error::new)?,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(Error::unreadable(error)),
        }
    }
}
