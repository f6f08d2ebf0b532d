//! The page without a browser.

mod branches;
mod browser;
mod network;
