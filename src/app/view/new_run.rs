//! What the New dialog makes of its fields.

use crate::app::Source;
use crate::model::{Account, RuleSet};
use crate::play::Run;
use crate::syntax::{SyntaxError, parse_amount};

pub const USUAL_PROCESSES: &str = "p q r";

/// The rule sets on offer, each with its name in plain words and a summary.
pub const RULE_CHOICES: [(RuleSet, &str, &str); 3] = [
    (RuleSet::Strict, "EVS", "As the papers state it. Every guarantee is kept"),
    (
        RuleSet::Full,
        "EVS in which anything may fail at any moment",
        "Processes and links may also fail in the middle of a configuration change",
    ),
    (
        RuleSet::Spec,
        "The Maude specification to the letter",
        "Its known gaps let a run break some guarantees",
    ),
];

/// The choice that the dialog begins with. Rules with gaps are never carried over from the open run.
pub fn first_choice(open: RuleSet) -> RuleSet {
    if open.follows_papers() { open } else { RuleSet::default() }
}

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
