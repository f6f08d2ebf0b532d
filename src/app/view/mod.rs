//! What each panel draws: plain data, made of a [`Sight`](super::Sight), that can be compared.

pub mod branches;
pub mod explore;
pub mod lesson;
pub mod library;
pub mod recent;
pub mod script;
