//! The pieces of which panels are made. Their styles are in www/styles/controls.css.

mod button;
mod dialog;
mod double_click;
mod icon;
mod menu;
mod panel;
mod popover;
mod prose;

pub use button::Button;
pub use dialog::Dialog;
pub use double_click::use_single_clicks;
pub use icon::Icon;
pub use menu::{Menu, MenuItem};
pub use panel::Panel;
pub use popover::{Popover, use_close};
pub use prose::{inert, linked, process_class, process_name, prose, term};
