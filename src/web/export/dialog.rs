//! Chooses a picture, shows it, and saves it.

use std::rc::Rc;

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use crate::app::ExportAction;
use crate::app::view::export::{Choices, PictureView};
use crate::diagram::Level;
use crate::diagram::export::Format;
use crate::syntax::ViewOptions;
use crate::web::browser::aria;
use crate::web::png::address_of;
use crate::web::store::{use_lab, use_view};
use crate::web::widgets::{Button, Dialog};

#[component]
pub(in crate::web) fn ExportPicture() -> Html {
    let (lab, view) = (use_lab(), use_view(PictureView::of));
    let PictureView { choices, last, has_steps, .. } = *view;
    let segment = |name: &'static str, chosen: Choices| {
        html! {
            <button type="button" aria-pressed={aria(chosen == choices)} onclick={lab.on(ExportAction::Choose(chosen))}>{ name }</button>
        }
    };
    let step = |name: &'static str, field: fn(&mut Choices) -> &mut usize| {
        let oninput = lab.callback(move |lab, event: InputEvent| {
            let mut changed = choices;
            // An emptied field changes nothing until it has a number again.
            if let Ok(typed) = event.target_unchecked_into::<HtmlInputElement>().value().parse() {
                *field(&mut changed) = typed;
                lab.dispatch(ExportAction::Choose(changed));
            }
        });
        let value = field(&mut { choices }).to_string();
        html! {
            <label key={name} class="check">
                { name }<input class="field" type="number" min="0" max={last.to_string()} {value} {oninput} />
            </label>
        }
    };
    let share_layout =
        lab.on(ExportAction::Choose(Choices { shares_layout: !choices.shares_layout, ..choices }));
    let toggle = lab.on(ExportAction::Choose(Choices { bare: !choices.bare, ..choices }));
    let choose = move |options| ExportAction::Choose(Choices { options, ..choices });
    let toggle_headers =
        lab.on(choose(ViewOptions { headers: !choices.options.headers, ..choices.options }));
    let onobserver = lab.callback(move |lab, event: Event| {
        let seen_as = event.target_unchecked_into::<HtmlSelectElement>().value().parse().ok();
        lab.dispatch(choose(ViewOptions { seen_as, ..choices.options }));
    });
    let observer = |(id, name): (u8, &String)| {
        html! { <option value={id.to_string()} selected={choices.options.seen_as == Some(id)}>{ name }</option> }
    };
    let file = |name: &'static str, format, extension: &'static str| {
        let onclick = lab.on(ExportAction::SavePicture(format, extension));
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
                    if has_steps && choices.may_share_layout() {
                        <label class="check" title="Pictures to different steps then build up with nothing moving">
                            <input type="checkbox" checked={choices.shares_layout} onchange={share_layout} />
                            { "Leave room for later steps" }
                        </label>
                    }
                    <label class="check">
                        <input type="checkbox" checked={!choices.bare} onchange={toggle} />
                        { if has_steps { "Title, legend and notes" } else { "Title, notes and verdicts" } }
                    </label>
                    <label class="check">
                        <input type="checkbox" checked={choices.options.headers} onchange={toggle_headers} />{ "Headers" }
                    </label>
                    <label class="check">
                        { "See as" }
                        <select class="field compact" onchange={onobserver}>
                            <option value="" selected={choices.options.seen_as.is_none()}>{ "everyone" }</option>
                            { for (0..).zip(&view.processes).map(observer) }
                        </select>
                    </label>
                </div>
                <div class="export-preview" tabindex="0" role="group" aria-label="Preview">
                    { match &view.preview {
                        Some(Ok(svg)) => html! { <Preview svg={svg.clone()} /> },
                        Some(Err(why)) => html! { <p role="alert">{ why }</p> },
                        None if choices.is_previewed() => html! { <p>{ "Drawing…" }</p> },
                        None => html! { <p>{ "Too many steps for a preview. You can still save it." }</p> },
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
    svg: Rc<str>,
}

#[component]
fn Preview(PreviewProps { svg }: &PreviewProps) -> Html {
    let address = use_memo(svg.clone(), |svg| address_of(svg));
    html! { <img src={address.to_string()} alt="The picture that will be saved" /> }
}
