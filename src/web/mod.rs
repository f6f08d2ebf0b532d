//! The page. [`state`] holds all that it shows, and [`shell`] puts the panels in their places.

pub mod address;
pub mod browser;
mod crash;
pub mod drawing;
mod embed;
mod explore;
mod export_menu;
pub mod files;
mod focus;
mod glossary;
mod guarantees;
mod header;
mod help;
pub mod hooks;
pub mod interface;
mod keys;
pub mod lessons;
mod logs;
mod narration;
mod network;
mod next_steps;
pub mod notice;
mod orders;
mod process;
mod rules_menu;
mod script;
mod share;
mod shell;
pub mod state;
pub mod storage;
pub mod store;
mod theme;
mod timeline;
mod transport;
pub mod widgets;
mod work;
mod worker;

/// Replaces the loading message with the page.
pub fn start() {
    crash::catch_panics();
    theme::restore();
    let root = browser::document().get_element_by_id("app");
    yew::Renderer::<shell::Shell>::with_root(root.expect("index.html has an #app")).render();
}
