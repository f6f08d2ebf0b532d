//! What each panel draws: plain data, made of a [`Sight`](super::Sight), that can be compared.

pub mod actions;
pub mod advice;
pub mod branches;
pub mod explore;
pub mod export;
pub mod guarantees;
pub mod header;
pub mod lesson;
pub mod library;
pub mod logs;
pub mod marking;
pub mod narration;
pub mod network;
pub mod new_run;
pub mod next_steps;
pub mod orders;
pub mod page;
pub mod policy;
pub mod process;
pub mod recent;
pub mod script;
pub mod send;
pub mod timeline;
pub mod transport;
pub mod written;
