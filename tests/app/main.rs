//! The page without a browser.

mod action_bar;
mod addresses;
mod branches;
mod browser;
#[allow(dead_code)]
#[path = "../support/command.rs"]
mod command;
mod default_rules;
mod details;
mod export;
mod full;
mod headers;
mod incident;
mod jobs;
mod leaks;
mod lessons;
mod live;
mod losing;
mod moving_faults;
mod network;
mod replicas;
mod see_as;
mod shared_lines;
mod shell;
mod short_links;
mod storage;
#[path = "../support/mod.rs"]
mod support;
mod timeline;
mod walk;
mod written;
