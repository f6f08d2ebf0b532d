//! `evs import`

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::error::{Error, Result};
use super::{Exit, Options, Output, one_of};
use crate::import::{Importer, System};

const CHUNK_BYTES: usize = 128 * 1024;

/// Print the history that the logs of a Corosync or Galera cluster tell
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Each a path, or - for standard input, with the lines of one node or of several
    #[arg(required = true, value_name = "LOG")]
    logs: Vec<PathBuf>,
    /// Read only this system's lines, where the logs have those of both
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(System::ALL, System::name))]
    system: Option<System>,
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
        } else {
            imported.remarks.iter().for_each(|remark| Error::new(remark).remark());
            output.document(&imported.history)?;
        }
        Ok(Exit::Fine)
    }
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
