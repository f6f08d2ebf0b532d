//! The `evs` command, as a user runs it.

mod bad_input;
mod branches;
mod check;
#[path = "../support/command.rs"]
mod command;
mod default_rules;
mod export;
mod files;
mod results;
mod terminal;

/// A safe message that p has delivered, while its ack is cut off from q and r.
const SPLIT: &str = "\
processes p q r
send p safe m
settle at q r
settle at p
note p has every ack.
partition p | q r
";

/// Ends what [`SPLIT`] begins.
const MENDED: &str = "reconfigure\nsettle\n";
const OUTCOME: &str = "p: m T{p} R{p} | q: T{q,r} m R{q,r} | r: T{q,r} m R{q,r}\n";

/// Breaks `fifo` under `spec`. `strict` refuses its line 6.
const OVERTAKING: &str = "\
processes p q
rules spec
send p fifo a
send p fifo b
receive q b
deliver q b
";
