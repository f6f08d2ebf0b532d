//! The actions of the selected process, under the specification's names.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use crate::model::{Label, Mode, Names, ProcessId, ProcessSet, Step};
use crate::narration::{Sentence, say};
use crate::protocol::Phase;
use crate::syntax::labelled_step_line;
use crate::web::notice::Notice;
use crate::web::state::{Action, State};
use crate::web::store::Lab;
use crate::web::widgets::{Button, kept, process_name, prose};

/// What the user has chosen for the next action.
#[derive(Clone)]
pub(super) struct Form {
    mode: Mode,
    /// Empty for the first unused one.
    label: String,
    abort: bool,
    /// The set ticked for CHANGE, with the process and the set that it would replace.
    ticked: Option<(ProcessId, ProcessSet, ProcessSet)>,
}

impl Default for Form {
    fn default() -> Self {
        Self { mode: Mode::Safe, label: String::new(), abort: false, ticked: None }
    }
}

type FormHandle = UseStateHandle<Form>;

fn edit<E>(form: &FormHandle, change: impl Fn(&mut Form, E) + 'static) -> Callback<E> {
    let form = form.clone();
    Callback::from(move |event| {
        let mut edited = (*form).clone();
        change(&mut edited, event);
        form.set(edited);
    })
}

pub(super) fn actions(lab: &Lab, form: &FormHandle) -> Html {
    let state = lab.state();
    let (process, abort, scene) = (state.selected, form.abort, state.session.scene());
    let (world, names) = (scene.world, scene.naming.names);
    let take = |name, hint, step, set: Option<ProcessSet>| {
        let why = refusal(&state, step, &state.session.moment().line(step));
        let set = set.filter(|_| !state.concealed).map(|set| names.set(set));
        let content = html! { <>{ name }{ set.map(|set| html! { <span class="set">{ [" ", &set].concat() }</span> }) }</> };
        button(content, hint, why, lab.on(Action::Take(step)))
    };
    let start = Step::Start { process, abort };
    let proposal = Some(world.process(process).reachable).filter(|_| world.is_enabled(start));
    let warning = proposal.and_then(|proposal| scene.proposal_warning(process, proposal));
    let join = |proposal| {
        let step = Step::Join { process, proposal, abort };
        let set = proposal.filter(|_| world.is_enabled(step));
        take("EVS-START′", "Join a change that another process has started", step, set)
    };
    let mut joins: Vec<_> = world.proposals_for(process).map(Some).map(join).collect();
    if joins.is_empty() || world.process(process).phase != Phase::Operational || state.concealed {
        joins = vec![join(None)];
    }
    html! {
        <div class="actions">
            { send(lab, form) }
            { change(lab, form) }
            <div class="row">
                { take("FAIL", "Crash this process", Step::Fail(process), None) }
                { take("RECOVER", "Restart it, alone and with no memory", Step::Recover(process), None) }
                { take("Time out", "Give up gathering", Step::Timeout(process), None) }
                <label class="check" title="Start the next change as a process that crashes during it">
                    <input type="checkbox" checked={abort} onchange={edit(form, |form, _| form.abort ^= true)} />
                    { "abort" }
                </label>
            </div>
            <div class="starts">
                { take("EVS-START", "Start a configuration change, proposing this set", start, proposal) }
                { for joins }
            </div>
            if let Some(sentence) = warning.filter(|_| !state.concealed) {
                <p class="callout warning proposal-warning">{ prose(sentence) }</p>
            }
        </div>
    }
}

fn button(
    content: Html,
    hint: &'static str,
    refusal: Option<Sentence>,
    onclick: Callback<()>,
) -> Html {
    html! { <Button class="compact" {hint} {refusal} {onclick}>{ content }</Button> }
}

/// An open prediction's refusal comes first, as the protocol's might give the answer away.
fn refusal(state: &State, step: Step, line: &str) -> Option<Sentence> {
    let scene = state.session.scene();
    let protocol = scene.world.check(step).err().filter(|_| !state.concealed);
    protocol.map(|why| scene.refusal(step, why)).or_else(|| state.line_refusal(line))
}

fn send(lab: &Lab, form: &FormHandle) -> Html {
    let state = lab.state();
    let (process, mode, names) = (state.selected, form.mode, state.session.run().names());
    let message = state.session.world().catalog().next_id();
    let unused = unused_label(names, message.index());
    let label = Some(form.label.trim()).filter(|label| !label.is_empty()).unwrap_or(&unused);
    let line = labelled_step_line(&Step::Send { process, mode, message: Label::new(label) }, names);
    let refusal = refusal(&state, Step::Send { process, mode, message }, &line);
    let onclick = edit(form, {
        let lab = lab.clone();
        move |form, ()| {
            lab.dispatch(Action::Play(line.clone()));
            if lab.state().session.world().catalog().next_id() > message {
                form.label.clear();
            }
        }
    });
    let choose_mode = edit(form, |form, event: Event| {
        let name = event.target_unchecked_into::<HtmlSelectElement>().value();
        form.mode = Mode::from_name(&name).unwrap_or(form.mode);
    });
    let type_label = edit(form, |form, event: InputEvent| {
        form.label = event.target_unchecked_into::<HtmlInputElement>().value();
    });
    let send = onclick.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.is_composing() {
            send.emit(());
        }
    };
    let options = kept(mode, |_, &mode| {
        let option =
            |&each: &Mode| html! { <option selected={each == mode}>{ each.name() }</option> };
        Mode::ALL.iter().map(option).collect()
    });
    html! {
        <div class="row">
            { button("SEND".into(), "Broadcast a message to the configuration", refusal, onclick) }
            <select class="field compact" aria-label="Mode" onchange={choose_mode}>
                { options }
            </select>
            <input
                class="field compact label"
                aria-label="Label"
                autocapitalize="off"
                placeholder={unused}
                value={form.label.clone()}
                oninput={type_label}
                {onkeydown}
            />
        </div>
    }
}

/// The first of a, b, c… that is free after `sent` messages, or else a numbered one.
fn unused_label(names: &Names, sent: usize) -> String {
    let letters = ('a'..='z').filter(|_| sent < 26).map(String::from);
    let mut candidates = letters.chain((sent + 1..).map(|number| format!("m{number}")));
    let taken = || names.processes.iter().chain(&names.messages[..sent]);
    candidates.find(|label| taken().all(|name| name.folded() != label)).unwrap_or_default()
}

fn change(lab: &Lab, form: &FormHandle) -> Html {
    let state = lab.state();
    let (process, scene) = (state.selected, state.session.scene());
    let current = scene.world.process(process).reachable;
    let reachable = match form.ticked {
        // The ticks may be from a scenario with more processes.
        Some((of, replaced, ticked)) if (of, replaced) == (process, current) => {
            ticked & scene.world.everyone()
        }
        _ => current.with(process),
    };
    let step = Step::Change { process, reachable };
    let action = if reachable == current {
        let advice =
            "CHANGE sets whom {process} reaches. First tick or untick a process beside the button.";
        Action::Notify(Notice::refusal(say!(scene.naming, advice, process)))
    } else {
        Action::Take(step)
    };
    let onclick = edit(form, {
        let lab = lab.clone();
        move |form, ()| {
            form.ticked = None;
            lab.dispatch(action.clone());
        }
    });
    let tick = |other| {
        let toggled = ProcessSet(reachable.0 ^ ProcessSet::only(other).0);
        let onchange = edit(form, move |form, _| form.ticked = Some((process, current, toggled)));
        html! {
            <label class="check">
                <input type="checkbox" checked={reachable.contains(other)} {onchange} />
                { process_name(scene.naming.names, other) }
            </label>
        }
    };
    let refusal = refusal(&state, step, &state.session.moment().line(step));
    html! {
        <div class={classes!("row", (reachable != current).then_some("unapplied"))} role="group" aria-label="Reachable set">
            { button("CHANGE".into(), "Make this process reach the ticked ones, and no others", refusal, onclick) }
            <span class="muted">{ "to reach" }</span>
            { for scene.world.everyone().without(process).iter().map(tick) }
        </div>
    }
}
