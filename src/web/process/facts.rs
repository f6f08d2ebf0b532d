//! The state of the selected process, with what the last step changed marked.

use yew::prelude::*;

use crate::diagram::text::subscript;
use crate::model::{MessageId, MessageSet, Messages, ProcessSet};
use crate::narration::{Scene, Sentence, Span, say};
use crate::protocol::Process;
use crate::web::state::State;
use crate::web::widgets::{inert, prose};

/// How many messages get a reason, or a set of acks, of their own.
const MOST_DETAILED: usize = 6;

/// A name, and a value that is empty where there is nothing to say.
type Fact = (Sentence, Sentence);

pub(super) fn facts(state: &State) -> Html {
    let (p, scene) = (state.selected, state.session.scene());
    let process = scene.world.process(p);
    let acked = process.held.acks.iter().fold(Messages::default(), |all, &acks| all | acks);
    let awaited = (acked & scene.world.current_messages(p)) - process.delivered;
    let now = describe(state, process, awaited);
    let before = describe(state, state.session.process_before(p).unwrap_or(process), awaited);
    let row = |(key, ((sentence, value), (_, old))): (usize, (Fact, Fact))| {
        let is_changed = old != value;
        (is_changed || !value.0.is_empty()).then(|| {
            html! {
                <div {key} class={is_changed.then_some("changed")}>
                    <dt>{ prose(sentence) }</dt>
                    <dd>
                        { plainly(["", ""], &value) }
                        if is_changed { <span class="muted">{ plainly([" (was ", ")"], &old) }</span> }
                    </dd>
                </div>
            }
        })
    };
    let reason = |m: MessageId| {
        let sentence = say!(scene.naming, "{m}: {why}", m, why = scene.held(p, m));
        html! { <li>{ prose(sentence) }</li> }
    };
    let explained = if state.concealed { 0 } else { MOST_DETAILED };
    html! {
        <>
            <dl class="facts">{ for now.into_iter().zip(before).enumerate().filter_map(row) }</dl>
            <ul class="plain-list held-reasons">{ for scene.world.pending(p).iter().take(explained).map(reason) }</ul>
        </>
    }
}

/// A value as one piece of text, but for names that may run from right to left.
fn plainly([before, after]: [&str; 2], value: &Sentence) -> Html {
    let none = if value.0.is_empty() { "none" } else { "" };
    let parts = [before, none].into_iter().chain(value.0.iter().map(Span::text)).chain([after]);
    let span = |text: &str| match text.is_ascii() {
        true => Span::Prose(text.to_owned()),
        false => Span::Literal(text.to_owned()),
    };
    inert(&Sentence(parts.map(span).collect()))
}

/// The same facts, in the same order, for any state of a process.
fn describe(state: &State, process: &Process, awaited: Messages) -> Vec<Fact> {
    let Scene { naming, world, .. } = state.session.scene();
    let set = |set: ProcessSet, template| {
        say!(naming, if set.is_empty() { "" } else { template }, set = naming.set(set))
    };
    let list = |messages: Messages| say!(naming, "{messages}", messages);
    let (configuration, held) = (process.configuration, &process.held);
    let number = Span::Literal(subscript(naming.history.number(configuration.id)));
    let current = world.ledgers().sent_in(configuration.regular_id());
    // To call a message stale is to say that it will never be delivered.
    let current = if state.concealed { held.messages } else { current };
    let proposal = if process.change.abort { "{set}, aborting" } else { "{set}" };
    let mut facts = vec![
        ("In".into(), say!(naming, "{configuration}{number}", configuration, number)),
        ("Reaches".into(), set(process.reachable, "{set}")),
        ("Proposes".into(), set(process.change.proposal, proposal)),
        ("Transitional set".into(), set(process.change.transitional_set, "{set}")),
        ("Stale".into(), list(held.messages - current)),
        ("Holds".into(), list(held.messages & current)),
    ];
    facts.extend(
        awaited.iter().take(MOST_DETAILED).map(|m| {
            (say!(naming, "Acks of {m}", m), set(held.ackers(m, world.everyone()), "{set}"))
        }),
    );
    facts
}
