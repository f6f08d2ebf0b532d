//! What the user asks.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use crate::app::view::explore::ExploreView;
use crate::app::{BOUNDS, ExploreAction, SearchForm, SearchMode, SearchRange};
use crate::model::{Guarantee, Mode};
use crate::web::store::Lab;
use crate::web::widgets::Button;

pub(super) fn html(lab: &Lab, view: &ExploreView) -> Html {
    let (form, is_running) = (&view.form, view.is_running());
    let whole = if view.is_story {
        "The story’s actions, after its opening"
    } else {
        "This run’s actions, from the start"
    };
    let (purpose, verb) = match form.mode {
        SearchMode::WhatIf => (
            "Could it have ended otherwise? The actions fire in the same order, while packets and \
             deliveries take every possible turn.",
            "List the endings",
        ),
        SearchMode::Break => {
            ("Can a promise be broken? The search looks for a short run that does it.", "Search")
        }
    };
    let mode = |mode, name: &'static str| {
        html! { <Button pressed={form.mode == mode} onclick={lab.on(ExploreAction::SetMode(mode))}>{ name }</Button> }
    };
    let range = |range, label: &str| {
        html! {
            <label class="check">
                <input type="radio" name="explore-range" checked={form.range() == range} onchange={lab.on(ExploreAction::SetRange(range))} />
                { label }
            </label>
        }
    };
    let bounds = if form.has_aborts { BOUNDS.len() } else { BOUNDS.len() - 1 };
    html! {
        <div class="stack">
            <div class="explore-modes">{ mode(SearchMode::WhatIf, "What if?") }{ mode(SearchMode::Break, "Try to break it") }</div>
            <p class="muted small">{ purpose }</p>
            if form.mode == SearchMode::Break { { guarantee_field(lab, form) } }
            <div class="explore-ranges" role="radiogroup" aria-label="Runs to try">
                { range(SearchRange::WholeRun, whole) }
                { range(SearchRange::FromHere, &format!("This run’s actions, from step {} on", view.position)) }
                if form.mode == SearchMode::Break { { range(SearchRange::Bounds, "Any actions, within these bounds") } }
            </div>
            if form.range() == SearchRange::Bounds {
                if form.has_account { { updates_field(lab, form) } }
                <div class="explore-bounds">{ (0..bounds).map(|index| bound_field(lab, form, index)).collect::<Html>() }</div>
            }
            // One button, so that the focus stays on it.
            <Button class={classes!((!is_running).then_some("primary"))} onclick={lab.on(ExploreAction::StartOrStop)}>
                { if is_running { "Stop" } else { verb } }
            </Button>
        </div>
    }
}

fn chosen_in(event: &Event) -> String {
    event.target_unchecked_into::<HtmlSelectElement>().value()
}

fn guarantee_field(lab: &Lab, form: &SearchForm) -> Html {
    let onchange = lab.callback(|lab, event| {
        lab.dispatch(ExploreAction::SetGuarantee(Guarantee::from_name(&chosen_in(&event))));
    });
    let option = |sought: Option<Guarantee>| {
        html! { <option selected={form.sought == sought}>{ sought.map_or("any", Guarantee::name) }</option> }
    };
    html! {
        <label class="row">
            { "Guarantee" }
            <select class="field compact" {onchange}>
                { option(None) }
                { Guarantee::judged(form.has_account).iter().map(|&sought| option(Some(sought))).collect::<Html>() }
            </select>
        </label>
    }
}

fn updates_field(lab: &Lab, form: &SearchForm) -> Html {
    let onchange = lab.callback(|lab, event| {
        if let Some(mode) = Mode::from_name(&chosen_in(&event)) {
            lab.dispatch(ExploreAction::SetUpdates(mode));
        }
    });
    let option =
        |&mode: &Mode| html! { <option selected={form.updates == mode}>{ mode.name() }</option> };
    html! {
        <label class="row">
            { "Withdrawals are sent" }
            <select class="field compact" {onchange}>{ for Mode::ALL.iter().map(option) }</select>
        </label>
    }
}

/// The field goes back to the bound that holds, if something else was typed.
fn bound_field(lab: &Lab, form: &SearchForm, index: usize) -> Html {
    let (label, least, greatest) = BOUNDS[index];
    let onchange = lab.callback(move |lab, event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        if !input.value_as_number().is_nan() {
            lab.dispatch(ExploreAction::SetBound(index, input.value_as_number() as u16));
        }
        if let Some(view) = lab.look(ExploreView::of) {
            input.set_value(&view.form.bounds[index].to_string());
        }
    });
    // Yew would put `value` back at every report of progress, over what is being typed.
    html! {
        <label key={format!("{index} {}", form.has_account)}>
            { label }
            <input
                class="field compact"
                type="number"
                min={least.to_string()}
                max={greatest.to_string()}
                ~defaultValue={form.bounds[index].to_string()}
                {onchange}
            />
        </label>
    }
}
