//! The actions on a written history, and the ways to bring one in.

mod bar;
mod dialog;
mod logs;

pub(super) use self::bar::WrittenBar;
pub(super) use self::dialog::JudgeHistory;
pub(super) use self::logs::{import_files, import_text};
