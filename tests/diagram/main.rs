//! Layouts and exports.

mod export;
mod logs;
mod network;
mod palette;
mod shiviz;
#[path = "../support/mod.rs"]
mod support;
mod tex;
mod text;
mod timeline;
