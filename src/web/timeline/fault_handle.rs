//! The handle on a partition or a crash, which moves it through time while it is dragged.

use web_sys::Element;
use yew::prelude::*;

use crate::app::view::timeline::FaultHandle;
use crate::web::store::use_lab;

#[derive(PartialEq, Properties)]
pub(super) struct FaultSliderProps {
    pub(super) handle: FaultHandle,
    /// The scale of the figure.
    pub(super) percent: i32,
}

#[component]
pub(super) fn FaultSlider(&FaultSliderProps { ref handle, percent }: &FaultSliderProps) -> Html {
    // Where the pointer was at the last stop.
    let (lab, anchor) = (use_lab(), use_mut_ref(|| None::<i32>));
    let own_anchor = anchor.clone();
    let onpointerdown = move |event: PointerEvent| {
        if event.button() == 0 {
            let target = event.target_unchecked_into::<Element>();
            let _ = target.set_pointer_capture(event.pointer_id());
            *own_anchor.borrow_mut() = Some(event.client_x());
        }
    };
    let (own, own_anchor) = (handle.clone(), anchor.clone());
    let onpointermove = lab.callback(move |lab, event: PointerEvent| {
        let Some(from) = *own_anchor.borrow() else { return };
        let stops = (event.client_x() - from) / FaultHandle::PIXELS_PER_STOP;
        if stops != 0 {
            *own_anchor.borrow_mut() = Some(from + stops * FaultHandle::PIXELS_PER_STOP);
            lab.dispatch(own.moved_by(stops as isize));
        }
    });
    let let_go = Callback::from(move |_: PointerEvent| *anchor.borrow_mut() = None);
    let own = handle.clone();
    let onkeydown = lab.callback(move |lab, event: KeyboardEvent| {
        let by = match event.key().as_str() {
            _ if event.alt_key() || event.ctrl_key() || event.meta_key() => return,
            "ArrowLeft" | "ArrowDown" => -1,
            "ArrowRight" | "ArrowUp" => 1,
            "Home" => isize::MIN,
            "End" => isize::MAX,
            _ => return,
        };
        event.prevent_default();
        lab.dispatch(own.moved_by(by));
    });
    let [x, y] = [handle.at.x, handle.at.y].map(|it| i64::from(it) * i64::from(percent) / 100);
    html! {
        <div
            class={classes!("fault-handle", handle.is_crash.then_some("of-crash"))}
            style={format!("left:{x}px;top:{y}px")}
            role="slider"
            tabindex="0"
            title={format!("{}: drag it, or press ← or →", handle.name)}
            aria-label={handle.name.clone()}
            aria-valuemin="0"
            aria-valuemax={handle.last.to_string()}
            aria-valuenow={handle.after.to_string()}
            aria-valuetext={handle.when.clone()}
            {onpointerdown}
            {onpointermove}
            onpointerup={&let_go}
            onpointercancel={let_go}
            {onkeydown}
        >
            <svg viewBox="0 0 40 20" aria-hidden="true"><path d="M10 6l-4 4 4 4M30 6l4 4-4 4" /><path class="grip" d="M6 10h28" /></svg>
        </div>
    }
}
