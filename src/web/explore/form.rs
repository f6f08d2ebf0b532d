//! What the user asks.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::Explorer;
use super::inquiry::Inquiry;
use crate::app::view::explore::ExploreView;
use crate::explore::{Aim, Bounds};
use crate::model::{self, Guarantee};
use crate::web::widgets::Button;
use crate::worker::{MOST_PROCESSES, SearchQuery};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Mode {
    #[default]
    WhatIf,
    Break,
}

/// Which runs are tried.
#[derive(Clone, Copy, PartialEq)]
enum Range {
    WholeRun,
    FromHere,
    Bounds,
}

pub(super) struct Form {
    pub(super) mode: Mode,
    /// Of each mode.
    ranges: [Range; 2],
    sought: Option<Guarantee>,
    /// In the order of [`BOUNDS`].
    bounds: [u16; 6],
    updates: model::Mode,
    /// Whether it was last filled in for a run with an account.
    has_account: bool,
}

/// Each bound's label, least value and greatest.
const BOUNDS: [(&str, u16, u16); 6] = [
    ("Processes", 1, MOST_PROCESSES),
    ("Messages", 0, 16),
    ("Partitions", 0, 9),
    ("Crashes", 0, 9),
    ("Changes each", 0, 9),
    ("Aborts", 0, 9),
];

impl Default for Form {
    fn default() -> Self {
        let Bounds { processes, messages, partitions, crashes, changes, aborts } = Bounds::DEFAULT;
        Self {
            mode: Mode::default(),
            ranges: [Range::WholeRun, Range::Bounds],
            sought: None,
            bounds: [processes, messages, partitions, crashes, changes, aborts],
            updates: model::Mode::Safe,
            has_account: false,
        }
    }
}

impl Form {
    /// An account is there to be robbed, and a majority takes three processes.
    pub(super) fn suit(&mut self, has_account: bool) {
        if std::mem::replace(&mut self.has_account, has_account) != has_account {
            self.sought = has_account.then_some(Guarantee::Consistency);
            self.bounds[0] = if has_account { 3 } else { Bounds::DEFAULT.processes };
        }
    }

    fn range(&self) -> Range {
        self.ranges[self.mode as usize]
    }

    fn query(&self, view: &ExploreView) -> SearchQuery {
        let [processes, messages, partitions, crashes, changes, aborts] = self.bounds;
        let aborts = if view.has_aborts { aborts } else { 0 };
        let bounds = Bounds { processes, messages, partitions, crashes, changes, aborts };
        SearchQuery {
            aim: if self.mode == Mode::WhatIf { Aim::Endings } else { Aim::Break(self.sought) },
            scenario: view.scenario.clone(),
            opening: match self.range() {
                Range::FromHere => view.position,
                _ => view.story.unwrap_or(0),
            },
            bounds: (self.range() == Range::Bounds).then_some(bounds),
            updates: self.updates,
        }
    }

    pub(super) fn html(&self, explorer: &Explorer, view: &ExploreView, is_running: bool) -> Html {
        let whole = if view.story.is_some() {
            "The story’s actions, after its opening"
        } else {
            "This run’s actions, from the start"
        };
        let from_here = format!("This run’s actions, from step {} on", view.position);
        let (purpose, verb) = match self.mode {
            Mode::WhatIf => (
                "Could it have ended otherwise? The actions fire in the same order, while packets \
                 and deliveries take every possible turn.",
                "List the endings",
            ),
            Mode::Break => (
                "Can a promise be broken? The search looks for a short run that does it.",
                "Search",
            ),
        };
        let bounds = if view.has_aborts { BOUNDS.len() } else { BOUNDS.len() - 1 };
        // One button, so that the focus stays on it.
        let start_or_stop = explorer.on(|explorer, desk, ()| match desk.inquiry() {
            Some(inquiry) if inquiry.is_running() => inquiry.stop(),
            _ => {
                let query = explorer.lab.look(ExploreView::of).map(|it| desk.form.query(&it));
                *desk.inquiry() = query.map(|it| Inquiry::start(explorer, desk.form.mode, it));
            }
        });
        html! {
            <div class="stack">
                <div class="explore-modes">
                    { self.mode_button(explorer, Mode::WhatIf, "What if?") }
                    { self.mode_button(explorer, Mode::Break, "Try to break it") }
                </div>
                <p class="muted small">{ purpose }</p>
                if self.mode == Mode::Break { { self.guarantee_field(explorer) } }
                <div class="explore-ranges" role="radiogroup" aria-label="Runs to try">
                    { self.range_field(explorer, Range::WholeRun, whole.into()) }
                    { self.range_field(explorer, Range::FromHere, from_here.into()) }
                    if self.mode == Mode::Break {
                        { self.range_field(explorer, Range::Bounds, "Any actions, within these bounds".into()) }
                    }
                </div>
                if self.range() == Range::Bounds {
                    if self.has_account { { self.updates_field(explorer) } }
                    <div class="explore-bounds">
                        { (0..bounds).map(|index| self.bound_field(explorer, index)).collect::<Html>() }
                    </div>
                }
                <Button class={classes!((!is_running).then_some("primary"))} onclick={start_or_stop}>
                    { if is_running { "Stop" } else { verb } }
                </Button>
            </div>
        }
    }

    fn mode_button(&self, explorer: &Explorer, mode: Mode, name: &'static str) -> Html {
        let onclick = explorer.on(move |_, desk, ()| desk.form.mode = mode);
        html! { <Button pressed={self.mode == mode} {onclick}>{ name }</Button> }
    }

    fn guarantee_field(&self, explorer: &Explorer) -> Html {
        let onchange = explorer.on(|_, desk, event: Event| {
            let select: HtmlSelectElement = event.target_unchecked_into();
            desk.form.sought = Guarantee::from_name(&select.value());
        });
        let option = |sought: Option<Guarantee>| {
            let name = sought.map_or("any", Guarantee::name);
            html! { <option selected={self.sought == sought}>{ name }</option> }
        };
        html! {
            <label class="row">
                { "Guarantee" }
                <select class="field compact" {onchange}>
                    { option(None) }
                    { Guarantee::judged(self.has_account).iter().map(|&sought| option(Some(sought))).collect::<Html>() }
                </select>
            </label>
        }
    }

    fn updates_field(&self, explorer: &Explorer) -> Html {
        let onchange = explorer.on(|_, desk, event: Event| {
            let select: HtmlSelectElement = event.target_unchecked_into();
            desk.form.updates =
                model::Mode::from_name(&select.value()).unwrap_or(desk.form.updates);
        });
        let option = |&mode: &model::Mode| html! { <option selected={self.updates == mode}>{ mode.name() }</option> };
        html! {
            <label class="row">
                { "Withdrawals are sent" }
                <select class="field compact" {onchange}>{ for model::Mode::ALL.iter().map(option) }</select>
            </label>
        }
    }

    fn range_field(&self, explorer: &Explorer, range: Range, label: Html) -> Html {
        let onchange =
            explorer.on(move |_, desk, _: Event| desk.form.ranges[desk.form.mode as usize] = range);
        html! {
            <label class="check">
                <input type="radio" name="explore-range" checked={self.range() == range} {onchange} />
                { label }
            </label>
        }
    }

    /// A number out of range becomes the nearest in range, and anything else changes nothing.
    fn bound_field(&self, explorer: &Explorer, index: usize) -> Html {
        let (label, least, greatest) = BOUNDS[index];
        let onchange = explorer.on(move |_, desk, event: Event| {
            let input: HtmlInputElement = event.target_unchecked_into();
            let (typed, bound) = (input.value_as_number(), &mut desk.form.bounds[index]);
            if !typed.is_nan() {
                *bound = (typed as u16).clamp(least, greatest);
            }
            input.set_value(&bound.to_string());
        });
        // Yew would put `value` back at every report of progress, over what is being typed.
        html! {
            <label key={format!("{index} {}", self.has_account)}>
                { label }
                <input
                    class="field compact"
                    type="number"
                    min={least.to_string()}
                    max={greatest.to_string()}
                    ~defaultValue={self.bounds[index].to_string()}
                    {onchange}
                />
            </label>
        }
    }
}
