//! The switch and the settings of Live, and its clock.

use std::rc::{Rc, Weak};

use wasm_bindgen::prelude::*;
use yew::prelude::*;

use super::browser::window;
use super::store::{use_lab, use_view};
use super::widgets::{Button, Menu, MenuItem};
use crate::app::LiveAction;
use crate::app::view::live::{LiveView, TIMEOUTS};
use crate::live::Settings;

#[component]
pub(super) fn LiveControls() -> Html {
    let (lab, view) = (use_lab(), use_view(LiveView::of));
    let tick = lab.callback(|lab, ()| {
        if lab.look(|sight| sight.is_live_due()) {
            lab.dispatch(LiveAction::Tick);
        }
    });
    use_frames(view.is_running, tick);
    let switch = |name: &'static str, hint: &'static str, is_on: bool, action: LiveAction| {
        html! {
            <Button class="switch" {hint} pressed={is_on} onclick={lab.on(action)}>
                <span class="switch-track" />{ name }
            </Button>
        }
    };
    let settings = view.settings.map(|own| {
        let item = |timeout| {
            let settings = Settings { timeout, ..own };
            let detail = settings.suspects_slow_members().then_some("A slow member is taken for dead");
            let onclick = lab.on(LiveAction::Configure(settings));
            html! { <MenuItem checked={settings == own} {detail} {onclick}>{ seconds(settings) }</MenuItem> }
        };
        let hint = "How long a process waits before it starts a change";
        let traffic = LiveAction::Configure(Settings { has_traffic: !own.has_traffic, ..own });
        html! {
            <div class="live-settings">
                { switch("Traffic", "Let the processes send messages of their own", own.has_traffic, traffic) }
                <Menu class="upward" {hint} label={format!("Timeout {}", seconds(own))}>{ for TIMEOUTS.map(item) }</Menu>
            </div>
        }
    });
    let is_on = view.settings.is_some();
    html! {
        if view.is_offered {
            { switch("Live", "Let the network run by itself (L)", is_on, LiveAction::Switch(!is_on)) }
            { settings }
        }
    }
}

fn seconds(settings: Settings) -> String {
    format!("{} s", settings.timeout / 1000)
}

/// Calls `each` before every frame while `is_on`. The callback that it is switched on with is kept.
#[hook]
pub(super) fn use_frames(is_on: bool, each: Callback<()>) {
    use_effect_with(is_on, move |&is_on| {
        let each = is_on.then(|| Rc::new(each)).inspect(|each| request_frame(Rc::downgrade(each)));
        || drop(each)
    });
}

/// The frames end once `each` has been dropped.
fn request_frame(each: Weak<Callback<()>>) {
    let listener = Closure::once_into_js(move || {
        if let Some(callback) = each.upgrade() {
            request_frame(each);
            callback.emit(());
        }
    });
    window().request_animation_frame(listener.unchecked_ref()).unwrap_throw();
}
