//! A Totem single ring, as a program for `evs test`. `docs/totem.md` is a guide to it.
//!
//! ```sh
//! cargo build --release --example totem
//! evs test --stage evs -- target/release/examples/totem
//! ```

mod totem;

use std::io::{self, Write};

use clap::Parser;

use self::totem::{Timeouts, Totem};

fn main() -> io::Result<()> {
    let mut totem = Totem::new(Timeouts::parse());
    let mut output = io::stdout().lock();
    for line in io::stdin().lines() {
        let answer = totem.answer(&line?)? + "\n";
        output.write_all(answer.as_bytes())?;
        output.flush()?;
    }
    Ok(())
}
