//! The page without a browser.

mod action_bar;
mod addresses;
mod branches;
mod browser;
mod default_rules;
mod details;
mod export;
mod full;
mod lessons;
mod losing;
mod network;
mod replicas;
mod shell;
mod short_links;
mod storage;
mod timeline;
mod walk;
mod written;
