//! An exercise: its goals, the moves that it allows, its hints and its verdict.

use yew::prelude::*;

use super::course::Move;
use super::pointing::prose;
use super::visit::{Role, Visit};
use super::{button, callout, move_button, paragraph};
use crate::lesson::{Exercise, Goal, Permission, Standing};
use crate::web::state::{Action, Modal};
use crate::web::store::Lab;
use crate::web::widgets::{Button, inert};

pub(super) fn html(lab: &Lab, visit: &Visit, brief: &str) -> Html {
    let state = lab.state();
    let (session, Some(exercise)) = (&state.session, visit.exercise()) else {
        return Html::default();
    };
    let goal = |(goal, is_met): (&Goal, bool)| {
        html! {
            <li class={is_met.then_some("met")}>
                <span class="tick" role="img" aria-label={if is_met { "Met:" } else { "Not met:" }} />
                <span>{ inert(&goal.sentence(exercise.copy.naming())) }</span>
            </li>
        }
    };
    let goals = exercise.goals.iter().zip(exercise.goals_at(session.moment()));
    let hint = |(index, hint): (usize, &String)| {
        callout("hint", &format!("Hint {}.", index + 1), prose(&state, hint))
    };
    let hints = exercise.hints.iter().take(visit.hints_given).enumerate();
    let help = verdict(lab, visit, exercise).unwrap_or_else(|| hints.map(hint).collect());
    html! {
        <div class="task">
            <div>
                { paragraph("note", prose(&state, brief)) }
                { moves(lab, exercise) }
            </div>
            <ul class="goals plain-list" aria-label="Goals">{ goals.map(goal).collect::<Html>() }</ul>
            <div class="feedback">{ help }</div>
        </div>
    }
}

fn verdict(lab: &Lab, visit: &Visit, exercise: &Exercise) -> Option<Html> {
    let session = &lab.state().session;
    let (tone, lead, words) = match exercise.standing(session) {
        Standing::Void(reason) => ("bad", "This run cannot win.", reason.into()),
        _ if visit.is_solution(session.run()) => (
            "",
            "This is one solution.",
            "Step through it, then start over and win it yourself.".into(),
        ),
        Standing::Won => ("good", "You won!", "Every goal is met.".into()),
        Standing::MetEarlier => (
            "warning",
            "Every goal is met here, but only the end of a run counts.",
            move_button(lab, "compact", "End the run here", Move::EndHere),
        ),
        Standing::Open => return None,
    };
    Some(callout(tone, lead, words))
}

/// What the `allow` lines let the learner do. One that is a whole line is a button that plays it.
fn moves(lab: &Lab, exercise: &Exercise) -> Html {
    if exercise.permissions.is_empty() {
        return Html::default();
    }
    let state = lab.state();
    let allowed = |permission: &Permission| {
        let line = &permission.prefix;
        let times = match permission.max {
            None => String::new(),
            Some(1) => " once".to_owned(),
            Some(max) => format!(" {max} times"),
        };
        if exercise.copy.script().clone().push_line(line).is_err() {
            return html! { <span class="permitted">{ as_on_its_button(line) }{ times }</span> };
        }
        let refusal = state.line_refusal(line);
        html! { <Button class="compact" {refusal} onclick={lab.on(Action::Play(line.clone()))}><code>{ line }</code>{ times }</Button> }
    };
    let listed = exercise.permissions.iter().filter(|it| it.matters() && it.max != Some(0));
    let listed: Vec<Html> = listed.map(allowed).collect();
    let lead = if listed.is_empty() { "" } else { ", and" };
    html! {
        <div class="row">
            <span class="muted">{ "Allowed: any step" }{ lead }</span>
            { listed.into_iter().collect::<Html>() }
        </div>
    }
}

/// The beginning of a line, in the words of the Process panel.
fn as_on_its_button(prefix: &str) -> String {
    let (keyword, rest) = prefix.split_at(prefix.find(' ').unwrap_or(prefix.len()));
    let name = match keyword {
        "partition" => keyword.to_owned(),
        "evs-join" => "EVS-START′".to_owned(),
        "evs-timeout" => "Time out".to_owned(),
        _ => keyword.to_ascii_uppercase(),
    };
    name + rest
}

pub(super) fn buttons(lab: &Lab, visit: &Visit) -> Vec<Html> {
    let state = lab.state();
    let (run, Some(exercise)) = (state.session.run(), visit.exercise()) else { return Vec::new() };
    let (is_solution, is_won) = (visit.is_solution(run), visit.is_done(&state.session));
    let mut buttons = Vec::new();
    let mut offer = |label: &str, action| buttons.push(button("compact", label, lab.on(action)));
    if visit.hints_given < exercise.hints.len() && !is_solution && !is_won {
        let label = format!("Hint ({} left)", exercise.hints.len() - visit.hints_given);
        offer(&label, Action::Lesson(Move::Hint));
    }
    if visit.solution.is_some() && !is_solution {
        offer("Show a solution", Action::Lesson(Move::ShowSolution));
    }
    offer("Start over", Action::Lesson(Move::StartOver));
    if visit.role != Role::Author && !is_solution && !state.embed {
        offer("Hand in", Action::Modal(Some(Modal::HandIn)));
    } else if let Some(text) = visit.lesson().with_solution(run)
        && visit.role == Role::Author
        && is_won
    {
        offer("Keep as the solution", Action::Edit(text));
    }
    buttons
}
