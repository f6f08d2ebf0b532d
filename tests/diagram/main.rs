//! Layouts and exports.

#[path = "../support/examples.rs"]
mod examples;
mod export;
mod incident;
mod logs;
mod network;
mod palette;
mod shiviz;
#[path = "../support/mod.rs"]
mod support;
mod tex;
mod text;
mod timeline;
