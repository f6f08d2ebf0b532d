//! What the New dialog makes of its fields.

use crate::app::Source;
use crate::model::RuleSet;
use crate::play::Run;
use crate::syntax::SyntaxError;

pub const USUAL_PROCESSES: &str = "p q r";

pub fn new_run(names: &str, rules: RuleSet) -> Result<Source, SyntaxError> {
    let names = Some(names.trim()).filter(|names| !names.is_empty()).unwrap_or(USUAL_PROCESSES);
    let text = format!("processes {names}\nrules {rules}\n");
    Run::parse(&text).map(|_| Source::Scenario(text, 0))
}
