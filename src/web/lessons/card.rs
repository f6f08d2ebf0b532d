//! One card of a lesson at a time, above the diagrams.

use gloo::timers::callback::Timeout;
use web_sys::Element;
use yew::prelude::*;

use super::{button, note, question, task};
use crate::app::Study;
use crate::app::view::lesson::{Body, LessonView};
use crate::web::browser::{find, focus, reveal};
use crate::web::store::{use_lab, use_view};
use crate::web::widgets::{Button, Icon};

#[component]
pub(in crate::web) fn LessonCard() -> Html {
    let (lab, view, root) = (use_lab(), use_view(LessonView::of), use_node_ref());
    let view = (*view).as_ref();

    let travel = lab.on(Study::Travel);
    use_effect_with(view.and_then(|view| view.travel), |&step| {
        let timer = step.map(|(_, pace)| Timeout::new(pace, move || travel.emit(())));
        || drop(timer)
    });
    let section = root.clone();
    use_effect_with(view.filter(|it| it.takes_focus).map(|it| it.opening), move |opening| {
        let section = section.cast::<Element>().filter(|_| opening.is_some());
        focus(section.and_then(|it| find(&it, ".primary").or_else(|| find(&it, ".lesson-card"))));
    });
    let section = root.clone();
    let told = view.map(|view| view.body.feedback().iter().map(|it| it.lead.clone()).collect());
    use_effect_with(told, move |_: &Option<Vec<_>>| {
        // In a small window it would fall outside the card.
        reveal(section.cast().and_then(|it| find(&it, ".feedback > :last-child")));
    });

    let Some(view) = view else { return Html::default() };
    let body = match &view.body {
        // The text waits for its animation.
        _ if view.travel.is_some() => html! { <p class="card-text muted">{ "Watch…" }</p> },
        Body::None => Html::default(),
        Body::Aside(words) => html! { <p class="muted">{ *words }</p> },
        Body::Note(sentence) => note(sentence),
        Body::Question(view) => question::html(&lab, view),
        Body::Task(view) => task::html(&lab, view),
    };
    let (seen, cards) = view.cards;
    html! {
        <section ref={root} class={classes!("lesson", matches!(view.body, Body::Task(_)).then_some("with-task"))} aria-label="Lesson">
            <div class="lesson-bar">
                <h2>{ &view.heading }</h2>
                <progress aria-label="Cards read" hidden={cards == 1} max={cards.to_string()} value={seen.to_string()} />
                <div class="row">
                    <>{ for view.buttons.iter().map(|offer| button(&lab, offer)) }</>
                    if let Some(forward) = &view.forward {
                        <Button class="compact primary" refusal={view.refusal.clone()} onclick={lab.on(forward.action.clone())}>
                            { &forward.label }{ Icon::Forward.html() }
                        </Button>
                    }
                    <Button class="compact quiet" label="Leave the lesson" onclick={lab.on(Study::Leave)}>
                        { Icon::Close.html() }
                    </Button>
                </div>
            </div>
            <div class="lesson-card" tabindex="-1" aria-live="polite">{ body }</div>
        </section>
    }
}
