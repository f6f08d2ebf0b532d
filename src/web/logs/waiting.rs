//! What a process holds back: each message with what it waits for, and the stale ones folded away.

use yew::prelude::*;

use super::{cell, message_look};
use crate::model::{MessageId, MessageSet, Messages, ProcessId, ProcessSet, Step};
use crate::narration::{Sentence, say};
use crate::web::browser::aria;
use crate::web::state::{Action, State};
use crate::web::store::Lab;
use crate::web::widgets::{kept, linked};

/// How many held messages a row names. The Process panel has them all.
const MOST_HELD: usize = 2;
const STALE: &str = "{stale}: stale. Sent in another configuration, so never delivered here.";

/// What a cell shows.
#[derive(Clone, PartialEq)]
pub(super) struct Waiting {
    held: Vec<(MessageId, Sentence)>,
    unnamed: usize,
    stale: Messages,
}

impl Waiting {
    pub(super) fn of(state: &State, process: ProcessId, is_brief: bool) -> Self {
        let scene = state.session.scene();
        let (pending, stale) = (scene.world.pending(process), scene.world.stale(process));
        let (pending, stale) =
            if state.concealed { (pending | stale, Messages::default()) } else { (pending, stale) };
        let reason = |message| match state.concealed {
            true => (message, "held".into()),
            false => {
                let why = scene.held_as(process, message, is_brief);
                (message, say!(scene.naming, "held: {why}", why))
            }
        };
        let held: Vec<_> = pending.iter().take(MOST_HELD).map(reason).collect();
        Self { unnamed: pending.len() - held.len(), held, stale }
    }

    /// The cell of `process` and of the rows below it, `rows` in all.
    pub(super) fn cell(
        &self,
        state: &State,
        process: ProcessId,
        rows: usize,
        unfolded: &UseStateHandle<ProcessSet>,
    ) -> Html {
        let why = |&(message, _): &(MessageId, Sentence)| {
            let in_full = || state.session.scene().why(Step::Deliver { process, message });
            (rows == 1 && !state.concealed).then(|| in_full().to_string())
        };
        let titles = self.held.iter().map(why).collect();
        let content =
            Content { waiting: self.clone(), titles, process, unfolded: unfolded.clone() };
        cell(Some("waiting"), rows, kept(content, draw))
    }
}

#[derive(PartialEq)]
struct Content {
    waiting: Waiting,
    titles: Vec<Option<String>>,
    process: ProcessId,
    /// The processes whose stale messages are listed.
    unfolded: UseStateHandle<ProcessSet>,
}

fn draw(lab: &Lab, &Content { ref waiting, ref titles, process, ref unfolded }: &Content) -> Html {
    let Waiting { stale, unnamed, .. } = *waiting;
    let state = lab.state();
    let held = |((message, reason), title): (&(MessageId, Sentence), &Option<String>)| {
        let (class, label) = message_look(lab, *message);
        let toggled = Some(*message).filter(|&it| state.highlighted != Some(it));
        html! {
            <>
                <button type="button" class={classes!("chip", "held", class)} title={title.clone()} onclick={lab.on(Action::Highlight(toggled))}>
                    { label }
                </button>
                <span class="reason">{ linked(lab, reason, &mut Vec::new()) }</span>
            </>
        }
    };
    let (unfolded, is_unfolded) = (unfolded.clone(), unfolded.contains(process));
    let fold = move |_| unfolded.set(ProcessSet(unfolded.0 ^ ProcessSet::only(process).0));
    let list = || linked(lab, &say!(state.session.run().naming(), STALE, stale), &mut Vec::new());
    html! {
        <>
            { waiting.held.iter().zip(titles).map(held).collect::<Html>() }
            if unnamed > 0 {
                <span class="reason">{ format!("and {unnamed} more") }</span>
            }
            if !stale.is_empty() {
                <button type="button" class="reason stale" aria-expanded={aria(is_unfolded)} onclick={fold}>
                    { format!("{} stale", stale.len()) }
                </button>
                if is_unfolded { <span class="reason">{ list() }</span> }
            }
        </>
    }
}
