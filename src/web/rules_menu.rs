//! The rule-set selector in the header, and what switching does.

use yew::prelude::*;

use super::notice::Notice;
use super::state::{ANSWER_FIRST, Action, Modal, State};
use super::store::use_setting;
use super::widgets::{Menu, MenuItem};
use crate::model::RuleSet;
use crate::narration::say;
use crate::syntax::Script;

#[component]
pub(super) fn RulesMenu() -> Html {
    let lab = use_setting();
    let current = lab.state().session.world().rules();
    let item = |&rules: &RuleSet| {
        html! {
            <MenuItem checked={rules == current} detail={summary(rules)} onclick={lab.on(Action::SwitchRules(rules))}>
                { rules.name() }
            </MenuItem>
        }
    };
    let explain = lab.on(Action::Modal(Some(Modal::Glossary(Some("Known gap")))));
    html! {
        <Menu label={Html::from(format!("Rules: {}", current.name()))}>
            { RuleSet::ALL.iter().map(item).collect::<Html>() }
            <MenuItem onclick={explain}>{ "How do they differ?" }</MenuItem>
        </Menu>
    }
}

fn summary(rules: RuleSet) -> &'static str {
    match rules {
        RuleSet::Spec => "The Maude specification, gaps and all",
        RuleSet::Strict => "EVS as the papers state it, with no known gap",
        RuleSet::Amir => "A variant: waits for a message’s whole past",
        RuleSet::Schultz => "A variant: drops an overtaken message",
        RuleSet::Full => "strict, and anything may fail at any moment",
    }
}

impl State {
    /// Keeps the script, and says where the two runs part.
    pub(super) fn switch_rules(&mut self, rules: RuleSet) -> Result<(), Notice> {
        if self.concealed {
            return Err(Notice::refusal(ANSWER_FIRST));
        }
        // Text that does not play may lack nothing but the right rules.
        if let Some(script) = self.draft.as_ref().and_then(|it| Script::parse(&it.text).ok()) {
            self.reduce(Action::Edit(script.with_rules(rules).text().to_owned()));
            if self.draft.is_none() {
                return Ok(());
            }
        }
        if rules == self.session.world().rules() {
            return Ok(());
        }
        let switched = self.session.switch_rules(rules);
        let parting = switched.map_err(|error| Notice::error(error.message.as_str()))?;
        let naming = self.session.run().naming();
        let under = |what: &str| {
            Notice::info(say!(naming, "Under {rules}, {what}", rules = rules.name(), what))
        };
        self.notice = Some(match parting {
            None => under("this script plays exactly the same steps."),
            // Saying why would give the answer away.
            Some(parting) if self.horizon.is_some_and(|horizon| parting.position >= horizon) => {
                under("the run is the same up to the next question.")
            }
            Some(parting) if parting.position > self.session.position() => {
                Notice::info(parting.why).offering("Go there", Action::Seek(parting.position))
            }
            Some(parting) => Notice::info(parting.why),
        });
        Ok(())
    }
}
