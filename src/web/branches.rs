//! The branches of the work: the way between them, their names, and Compare.

use yew::prelude::*;

use super::browser::{typed_in, window};
use super::store::{Lab, use_lab, use_view};
use super::widgets::{Button, Dialog, Icon, Menu, MenuItem};
use crate::app::view::branches::{BranchRow, BranchesView};
use crate::app::{self, Drawer, Show, Study, Work};

#[component]
pub(super) fn Branches() -> Html {
    let (lab, view) = (use_lab(), use_view(BranchesView::of));
    if view.shown.is_none() && view.mistake.is_none() && !view.is_personal && !view.has_left_lesson
    {
        return Html::default();
    }
    html! {
        <div class="branches">
            if let Some(line) = view.mistake {
                <Button class="mistake" hint="The diagrams show the last good run" onclick={lab.on(Show::Drawer(Some(Drawer::Script)))}>
                    { format!("Mistake in line {line}") }
                </Button>
            }
            if view.has_left_lesson {
                <Button onclick={lab.on(Study::Return)}>{ "Back to the lesson" }</Button>
            }
            if view.is_personal {
                <Button onclick={lab.on(Show::Dialog(Some(app::Dialog::PersonalTask)))}>{ "Get a task" }</Button>
            }
            if let Some(shown) = &view.shown {
                if view.is_comparing {
                    <Button onclick={lab.on(Work::Compare(None))}>{ "Stop comparing" }</Button>
                } else if let Some((left, name)) = &view.left {
                    <Button label={format!("Return to {name}")} onclick={lab.on(Work::SwitchBranch(*left))}>
                        { Icon::Return.html() }
                    </Button>
                }
                <Menu class="upward" label={html! { <bdi class="branch-name">{ shown }</bdi> }}><BranchItems /></Menu>
            }
        </div>
    }
}

#[component]
fn BranchItems() -> Html {
    let (lab, rows) = (use_lab(), use_view(BranchRow::all));
    let view = use_view(BranchesView::of);
    let item = |row: &BranchRow| {
        html! {
            <MenuItem checked={row.is_shown} detail={row.detail.clone()} onclick={lab.on(Work::SwitchBranch(row.id))}>
                <bdi>{ &row.name }</bdi>
            </MenuItem>
        }
    };
    let left = view.left.as_ref().map(|(id, _)| *id);
    let other =
        rows.iter().find(|row| Some(row.id) == left).or(rows.iter().find(|it| !it.is_shown));
    html! {
        <>
            { for rows.iter().map(item) }
            if let Some(other) = other.filter(|_| view.may_compare) {
                <MenuItem onclick={lab.on(Work::Compare(Some(other.id)))}>{ format!("Compare with {}", other.name) }</MenuItem>
            }
            <MenuItem onclick={lab.on(Show::Dialog(Some(app::Dialog::Branches)))}>{ "Name, compare or delete…" }</MenuItem>
        </>
    }
}

#[component]
pub(super) fn BranchesDialog() -> Html {
    let (lab, rows) = (use_lab(), use_view(BranchRow::all));
    let may_compare = use_view(BranchesView::of).may_compare;
    html! {
        <Dialog title="Branches" class="recent">
            <p class="muted">{ "Acting in the past starts a branch. Files and links hold them all, under these names." }</p>
            <ul class="plain-list rows">{ for rows.iter().map(|it| row(&lab, it, may_compare)) }</ul>
        </Dialog>
    }
}

fn row(lab: &Lab, row: &BranchRow, may_compare: bool) -> Html {
    let (id, question) = (row.id, format!("Delete the branch “{}” for good?", row.name));
    let rename = lab.callback(move |lab, event: InputEvent| {
        lab.dispatch(Work::RenameBranch(id, typed_in(&event)))
    });
    let compare = lab.callback(move |lab, ()| {
        lab.dispatch(Work::Compare(Some(id)));
        lab.dispatch(Show::Dialog(None));
    });
    let delete = lab.callback(move |lab, ()| {
        if window().confirm_with_message(&question) == Ok(true) {
            lab.dispatch(Work::DeleteBranch(id));
        }
    });
    html! {
        <li key={id.0}>
            <label class="branch-row">
                <input class="field" aria-label={format!("Name of branch {}", id.0 + 1)} maxlength="60" autocorrect="off" ~defaultValue={row.name.clone()} oninput={rename} />
                <small class="muted">{ &row.detail }</small>
            </label>
            if may_compare && !row.is_shown {
                <Button class="compact" pressed={row.is_compared} onclick={compare}>{ "Compare" }</Button>
            }
            if row.may_delete { <Button class="compact" onclick={delete}>{ "Delete" }</Button> }
        </li>
    }
}
