//! The line under the timeline. It tells of whatever is pointed out, or else gives the legend.

use yew::prelude::*;

use super::input::KEYS;
use super::legend;
use super::viewport::Viewport;
use crate::diagram::caption::caption;
use crate::model::{MessageId, Timed};
use crate::narration::say;
use crate::web::state::Action;
use crate::web::store::Lab;
use crate::web::widgets::{Button, inert, kept};

/// With more lanes than this, the legend gives its room to them.
const MOST_LANES_WITH_LEGEND: usize = 5;

pub(super) fn html(lab: &Lab, view: &Viewport, pointed: Option<usize>) -> Html {
    let state = lab.state();
    let run = state.session.run();
    let sent = Timed::until(run.history().messages(), view.layout.steps());
    let followed = state.highlighted.filter(|message| message.index() < sent.len());
    let go_to = |&at: &usize| {
        let onclick = lab.on(Action::Seek(at));
        html! { <Button class="compact" hint={caption(run, at)} {onclick}>{ at.to_string() }</Button> }
    };
    let following = |m: MessageId| {
        html! {
            <Button class="compact" hint="Stop following" pressed=true onclick={lab.on(Action::Highlight(None))}>
                { inert(&say!(run.naming(), "following {m}", m)) }{ "×" }
            </Button>
        }
    };
    let is_marking = followed.is_some() || !view.evidence.is_empty();
    let has_legend = !is_marking && run.names().processes.len() <= MOST_LANES_WITH_LEGEND;
    html! {
        <div class={classes!("timeline-footer", (is_marking || has_legend).then_some("filled"))}>
            if has_legend { { kept((), |_, ()| legend::essentials()) } }
            if !view.evidence.is_empty() {
                <span class="evidence-steps">{ "Evidence, at steps" }{ view.evidence.iter().map(go_to).collect::<Html>() }</span>
            }
            { followed.map(following) }
            <p class="timeline-hint keys" id="timeline-keys">{ KEYS }</p>
            if let Some(at) = pointed {
                <p class="timeline-hint">
                    { if at == 0 { "The start".to_owned() } else { format!("Step {at} · {}", caption(run, at)) } }
                </p>
            }
        </div>
    }
}
