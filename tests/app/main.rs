//! The page without a browser.

mod branches;
mod browser;
mod lessons;
mod losing;
mod network;
mod storage;
mod walk;
