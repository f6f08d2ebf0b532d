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
mod jobs;
mod leaks;
mod lessons;
mod live;
mod losing;
mod moving_faults;
mod network;
mod replicas;
mod shared_lines;
mod shell;
mod short_links;
mod storage;
mod timeline;
mod walk;
mod written;
