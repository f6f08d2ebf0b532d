//! The actions on a written history, and the ways to bring one in.

mod bar;
mod dialog;

pub(super) use self::bar::WrittenBar;
pub(super) use self::dialog::JudgeHistory;
