//! Chooses a picture, shows it, and saves it.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::png::address_of;
use super::save;
use crate::app::view::export::{Choices, FileOrder};
use crate::diagram::Level;
use crate::diagram::export::Format;
use crate::web::browser::aria;
use crate::web::store::{use_lab, use_view, use_view_with};
use crate::web::widgets::{Button, Dialog};
use crate::web::worker::WorkerHandle;

#[component]
pub(in crate::web) fn ExportPicture() -> Html {
    let (lab, last) = (use_lab(), *use_view(|sight| sight.last));
    let has_steps = *use_view(|sight| sight.written().is_none());
    let state = use_state(|| lab.look(Choices::of));
    let choices = *state;
    let preview = use_view_with(choices, |sight, choices| choices.order(sight, Format::Svg, "svg"));

    let segment = |name: &'static str, chosen: Choices| {
        let set = state.setter();
        html! {
            <button type="button" aria-pressed={aria(chosen == choices)} onclick={move |_| set.set(chosen)}>{ name }</button>
        }
    };
    let step = |name: &'static str, field: fn(&mut Choices) -> &mut usize| {
        let set = state.setter();
        let oninput = move |event: InputEvent| {
            let mut changed = choices;
            // An emptied field changes nothing until it has a number again.
            if let Ok(typed) = event.target_unchecked_into::<HtmlInputElement>().value().parse() {
                *field(&mut changed) = typed;
                set.set(changed);
            }
        };
        let value = field(&mut { choices }).to_string();
        html! {
            <label key={name} class="check">
                { name }<input class="field" type="number" min="0" max={last.to_string()} {value} {oninput} />
            </label>
        }
    };
    let set = state.setter();
    let toggle = move |_| set.set(Choices { bare: !choices.bare, ..choices });
    let file = |name: &'static str, format, extension: &'static str| {
        let onclick = lab.callback(move |lab, ()| {
            save(
                lab,
                lab.look(|sight| choices.order(sight, format, extension)),
                extension == "png",
            );
        });
        html! { <Button class={classes!((extension == "svg").then_some("primary"))} {onclick}>{ name }</Button> }
    };
    let level =
        |level: Level| segment(level.title(), Choices { is_network: false, level, ..choices });
    html! {
        <Dialog title="Export a picture" class="wide export">
            <div class="dialog-form">
                <div class="export-choices">
                    if has_steps {
                        <div class="segments" role="group" aria-label="Diagram">
                            { for Level::ALL.map(level) }
                            { segment("Network", Choices { is_network: true, ..choices }) }
                        </div>
                        <div class="row">
                            if choices.is_network {
                                { step("After step", |it| &mut it.at) }
                            } else {
                                { step("From step", |it| &mut it.from) }
                                { step("to step", |it| &mut it.to) }
                            }
                        </div>
                    }
                    <label class="check">
                        <input type="checkbox" checked={!choices.bare} onchange={toggle} />
                        { if has_steps { "Title, legend and notes" } else { "Title, notes and verdicts" } }
                    </label>
                </div>
                <div class="export-preview" tabindex="0" role="group" aria-label="Preview">
                    { match &*preview {
                        Ok(order) if choices.is_previewed() => html! { <Preview order={order.clone()} /> },
                        Ok(_) => html! { <p>{ "Too many steps for a preview. You can still save it." }</p> },
                        Err(why) => html! { <p role="alert">{ why }</p> },
                    } }
                </div>
                <div class="export-files">
                    { file("Save TikZ", Format::Tikz, "tex") }
                    { file("Save PNG", Format::Svg, "png") }
                    { file("Save SVG", Format::Svg, "svg") }
                </div>
            </div>
        </Dialog>
    }
}

#[derive(PartialEq, Properties)]
struct PreviewProps {
    order: FileOrder,
}

/// The last picture stays until the next is ready.
#[component]
fn Preview(props: &PreviewProps) -> Html {
    let picture = use_state(|| None);
    let set = picture.setter();
    use_effect_with(props.order.clone(), |order| {
        let worker =
            WorkerHandle::for_file(move |svg| set.set(Some(svg.map(|svg| address_of(&svg)))));
        worker.send(&order.request());
        move || drop(worker)
    });
    match &*picture {
        Some(Ok(address)) => {
            html! { <img src={address.to_string()} alt="The picture that will be saved" /> }
        }
        Some(Err(why)) => html! { <p role="alert">{ why }</p> },
        None => html! { <p>{ "Drawing…" }</p> },
    }
}
