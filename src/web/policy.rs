//! The badge of a run with an account: its policy, and the way to others.

use yew::prelude::*;

use super::store::{use_lab, use_view};
use super::widgets::{Menu, MenuItem};
use crate::app::Action;
use crate::app::view::policy::PolicyView;
use crate::model::{Account, Policy, Quorum};

#[component]
pub(super) fn PolicyMenu() -> Html {
    let lab = use_lab();
    let Some(PolicyView { account, may_compare }) = *use_view(PolicyView::of) else {
        return Html::default();
    };
    let choice = |other: Account, name: String, detail: &'static str| {
        html! {
            <MenuItem checked={other == account} {detail} onclick={lab.on(Action::SwitchAccount(other))}>
                <span translate="no">{ name }</span>
            </MenuItem>
        }
    };
    let policy = |&policy: &Policy| {
        choice(Account { policy, ..account }, policy.to_string(), policy.summary())
    };
    let quorum = |&quorum: &Quorum| {
        choice(Account { quorum, ..account }, format!("quorum {quorum}"), quorum.summary())
    };
    let compare = |&policy: &Policy| {
        html! {
            <MenuItem onclick={lab.on(Action::ComparePolicy(policy))}>
                { "Compare with " }<span translate="no">{ policy.name() }</span>
            </MenuItem>
        }
    };
    let label = html! { <span><span class="roomy">{ "Policy: " }</span><span translate="no">{ account.policy.name() }</span></span> };
    html! {
        <Menu class="policy leading" button_class="compact" hint="Play the same steps under another policy" {label}>
            { for Policy::ALL.iter().map(policy) }
            <hr />
            { for Quorum::ALL.iter().map(quorum) }
            if may_compare {
                <hr />
                { for Policy::ALL.iter().filter(|&&it| it != account.policy).map(compare) }
            }
        </Menu>
    }
}
