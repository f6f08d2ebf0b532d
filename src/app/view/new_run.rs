//! What the New dialog makes of its fields.

use crate::app::Source;
use crate::model::{Account, RuleSet};
use crate::play::Run;
use crate::syntax::{SyntaxError, parse_amount};

pub const USUAL_PROCESSES: &str = "p q r";

/// `opening` is what has been typed for the balance, if the run is to have an account.
pub fn new_run(names: &str, rules: RuleSet, opening: Option<&str>) -> Result<Source, SyntaxError> {
    let names = Some(names.trim()).filter(|names| !names.is_empty()).unwrap_or(USUAL_PROCESSES);
    let mut text = format!("processes {names}\nrules {rules}\n");
    if let Some(typed) = opening.map(str::trim) {
        let Account { opening, policy, .. } = Account::USUAL;
        let opening = if typed.is_empty() { opening } else { parse_amount(typed)? };
        text += &format!("replicate account {opening}\npolicy {policy}\n");
    }
    Run::parse(&text).map(|_| Source::Scenario(text, 0))
}
