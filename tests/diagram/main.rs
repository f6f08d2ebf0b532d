//! Layouts and exports.

mod logs;
mod network;
mod palette;
mod shiviz;
#[path = "../support/mod.rs"]
mod support;
mod text;
mod timeline;
