//! The Guarantees panel: all eight, what is still owed, and the evidence against a broken one.

use yew::prelude::*;

use super::browser::{aria, document, find, focus};
use super::state::{Action, Modal, State, Tab};
use super::store::{Lab, use_lab};
use super::widgets::{Button, Icon, Panel, kept, prose, term};
use crate::guarantees::{Breach, Cause, Debt};
use crate::model::{Guarantee, RuleSet, Timed};
use crate::narration::{Sentence, say};

pub(super) const HIDDEN: &str = "Hidden until you answer the question.";
const MOST_DEBTS: usize = 5;

#[component]
pub(super) fn Guarantees() -> Html {
    let lab = use_lab();
    let state = lab.state();
    // The evidence stays open while the user steps back through it, to before the breach.
    let marked = state.evidence.clone().filter(|_| !state.concealed);
    kept((events_so_far(&state), marked), |lab, (_, marked)| {
        let state = lab.state();
        let (run, broken) = (state.session.run(), state.session.moment().breaches().len());
        let open = marked.as_ref().and_then(|marked| {
            run.breaches().iter().find(|it| it.what.evidence(run.history()) == *marked)
        });
        let (class, summary) = match broken {
            _ if state.concealed => ("", String::new()),
            0 => ("holds", "all hold".to_owned()),
            _ => ("broken", format!("{broken} broken: click to see")),
        };
        let verdicts = kept((broken, open.map(|it| it.what.guarantee())), |lab, &(_, open)| {
            Guarantee::ALL.iter().map(|&it| verdict(lab, it, open == Some(it))).collect()
        });
        let tools = html! { <span {class} role="status">{ summary }</span> };
        Panel::new("Guarantees", "guarantees", tools).around(html! {
            <>
                <ul class="verdicts plain-list">{ verdicts }</ul>
                if let Some(breach) = open { { evidence(lab, breach) } }
                { outlook(lab) }
            </>
        })
    })
}

/// Most steps cause no event, and so change no verdict and no order.
pub(super) fn events_so_far(state: &State) -> usize {
    Timed::until(state.session.run().history().events(), state.session.position()).len()
}

/// A broken guarantee opens its evidence, and any other its definition.
fn verdict(lab: &Lab, guarantee: Guarantee, is_open: bool) -> Html {
    let state = lab.state();
    let (moment, title) = (state.session.moment(), guarantee.title());
    let breach = moment.breaches().iter().find(|it| it.what.guarantee() == guarantee);
    let breach = breach.filter(|_| !state.concealed);
    let (class, sign, onclick) = match breach {
        Some(_) if is_open => ("broken", "✗", lab.on(Action::Mark(None))),
        Some(breach) => ("broken", "✗", mark(lab, breach)),
        None => {
            let (class, sign) = if state.concealed { ("hidden", "?") } else { ("holds", "✓") };
            (class, sign, lab.on(Action::Modal(Some(Modal::Glossary(Some(title))))))
        }
    };
    html! {
        <li>
            <button
                type="button"
                {class}
                data-guarantee={guarantee.name()}
                aria-label={format!("{title}: {class}")}
                aria-expanded={breach.map(|_| aria(is_open))}
                title={if breach.is_some() { "Show the evidence" } else { "What does it promise?" }}
                onclick={onclick.reform(drop)}
            >
                <b>{ sign }</b>{ title }
            </button>
        </li>
    }
}

fn mark(lab: &Lab, breach: &Timed<Breach>) -> Callback<()> {
    let breach = breach.what.clone();
    lab.callback(move |lab, ()| {
        let evidence = breach.evidence(lab.state().session.run().history());
        lab.dispatch(Action::Mark(Some(evidence)));
    })
}

fn evidence(lab: &Lab, breach: &Timed<Breach>) -> Html {
    let state = lab.state();
    let (run, naming) = (state.session.run(), state.session.run().naming());
    let guarantee = breach.what.guarantee();
    let close = lab.callback(move |lab, ()| {
        lab.dispatch(Action::Mark(None));
        let selector = format!("[data-guarantee={}]", guarantee.name());
        focus(document().document_element().and_then(|root| find(&root, &selector)));
    });
    let title = guarantee.title();
    html! {
        <div class="breach stack" role="group" aria-label="Evidence">
            <div class="breach-head">
                <h3>{ term(lab, title, title) }{ format!(" is broken at step {}", breach.at) }</h3>
                <Button class="compact quiet" label="Hide the evidence" onclick={close}>{ Icon::Close.html() }</Button>
            </div>
            <p>{ prose(naming.breach(&breach.what)) }</p>
            { run.cause(&breach.what).map(|cause| gap(lab, &cause)) }
            <div class="row">
                <Button class="compact to-timeline" onclick={lab.on(Action::Tab(Tab::Timeline))}>
                    { "See it on the timeline" }
                </Button>
                { (run.world().rules() != RuleSet::Strict).then(|| strict_offer(lab)) }
            </div>
        </div>
    }
}

fn gap(lab: &Lab, cause: &Cause) -> Html {
    let state = lab.state();
    let naming = state.session.run().naming();
    let heading = say!(naming, "Known gap: {title}.", title = cause.gap.title());
    html! {
        <p class="cause callout warning">
            <b>{ prose(heading) }</b>{ " " }{ prose(naming.cause(cause)) }
        </p>
    }
}

fn strict_offer(lab: &Lab) -> Html {
    let onclick = lab.on(Action::SwitchRules(RuleSet::Strict));
    html! { <Button class="compact" {onclick}>{ "Try this run under strict" }</Button> }
}

/// What is still owed, debts to others first, and the latest hole that was excused.
fn outlook(lab: &Lab) -> Html {
    let state = lab.state();
    if state.concealed {
        return html! { <p class="muted">{ HIDDEN }</p> };
    }
    let (session, naming) = (&state.session, state.session.run().naming());
    let owed = session.checker().owed();
    let of_kind = |own: bool| owed.iter().filter(move |it| (it.debt == Debt::Own) == own);
    let debts = of_kind(false).chain(of_kind(true)).take(MOST_DEBTS);
    let debts = debts.fold("Owed:".into(), |all: Sentence, debt| {
        say!(naming, "{all} {next}", all, next = naming.owed(debt))
    });
    let hole = Timed::until(session.run().holes(), session.position()).last();
    let debts = match owed.len() {
        0 => hole.is_none().then(|| "Nothing is owed.".into()),
        1..=MOST_DEBTS => Some(debts),
        all => Some(say!(naming, "{debts} And {n} more.", debts, n = all - MOST_DEBTS)),
    };
    let line = |sentence: Sentence| html! { <p class="owed">{ prose(sentence) }</p> };
    html! {
        <>
            { debts.map(line) }
            if let Some(&Timed { at, what: ref hole }) = hole {
                { line(say!(naming, "A hole at step {at}: {it}", at, it = naming.hole(hole))) }
                { hole.gap.map(|_| strict_offer(lab)) }
            }
        </>
    }
}

/// Says so under the narration when the last step broke a guarantee or met a gap, since the panel
/// may be out of sight.
pub(super) fn breach_alerts(lab: &Lab) -> Html {
    let state = lab.state();
    let run = state.session.run();
    let at = if state.concealed { 0 } else { state.session.position() };
    let breaches = run.breaches().iter().filter(|breach| breach.at == at);
    let hole = Timed::until(run.holes(), at).last();
    let hole = hole.filter(|hole| hole.at == at && hole.what.gap.is_some()).map(|hole| {
        let sentence = run.naming().hole(&hole.what);
        html! { <p class="breach-alert callout warning"><span>{ prose(sentence) }</span></p> }
    });
    breaches.map(|breach| alert(lab, breach)).chain(hole).collect()
}

fn alert(lab: &Lab, breach: &Timed<Breach>) -> Html {
    let state = lab.state();
    let (run, title) = (state.session.run(), breach.what.guarantee().title());
    let cause = run.cause(&breach.what).map(|cause| {
        let template = " {gap}: a known gap of these rules, not of EVS.";
        prose(say!(run.naming(), template, gap = cause.gap.title()))
    });
    let mark = mark(lab, breach);
    let onclick = lab.callback(move |lab, ()| {
        mark.emit(());
        let tab = if lab.state().embed { Tab::Timeline } else { Tab::Guarantees };
        lab.dispatch(Action::Tab(tab));
    });
    html! {
        <div class="breach-alert callout bad">
            <p><b>{ term(lab, title, title) }{ " is broken." }</b>{ cause }</p>
            <Button class="compact" {onclick}>{ "Evidence" }</Button>
        </div>
    }
}
