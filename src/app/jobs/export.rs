//! The files that the worker writes, so that the page need not carry that code, and the dialog
//! that previews a picture.

use std::collections::VecDeque;
use std::rc::Rc;

use super::{Job, Outbox};
use crate::app::view::export::{Choices, FileOrder};
use crate::app::{Dialog, Effect, Notice, Sight};
use crate::diagram::export::Format;
use crate::syntax::Drill;
use crate::worker::{Reply, Request};

const SHEET_QUESTIONS: u32 = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum ExportAction {
    Choose(Choices),
    /// The picture of the dialog, with the file's extension. A PNG is made from an SVG.
    SavePicture(Format, &'static str),
    /// The whole run or history, with the file's extension.
    SaveWhole(Format, &'static str),
    /// Practice questions to print, from this one on.
    SaveSheet(Drill),
    /// Saves the worker's answer under that name, and then shows `done`.
    Save {
        name: String,
        request: Box<Request>,
        done: Option<Notice>,
    },
}

#[derive(Default)]
pub(in crate::app) struct Exporter {
    /// While the dialog is open.
    pub(in crate::app) choices: Option<Choices>,
    previewed: Option<FileOrder>,
    /// The last SVG that was drawn, which stays until the next is ready.
    pub(in crate::app) preview: Option<Result<Rc<str>, String>>,
    /// The name and notice of each file that is being written, in the order of the replies.
    awaited: VecDeque<(String, Option<Notice>)>,
}

impl Exporter {
    pub(super) fn reduce(&mut self, action: ExportAction, sight: &Sight, out: &mut Outbox) {
        let order = match action {
            ExportAction::Choose(choices) => return self.choices = Some(choices),
            ExportAction::SavePicture(format, extension) => {
                self.choices.unwrap_or_else(|| Choices::of(sight)).order(sight, format, extension)
            }
            ExportAction::SaveWhole(format, extension) => {
                FileOrder::whole(sight, format, extension)
            }
            ExportAction::SaveSheet(first) => {
                let done = "The sheet is saved. Open it, and print: the key has a page of its own.";
                let request = Request::Worksheet { first, count: SHEET_QUESTIONS };
                return self.save(
                    "evs-practice.html".into(),
                    request,
                    Some(Notice::info(done)),
                    out,
                );
            }
            ExportAction::Save { name, request, done } => {
                return self.save(name, *request, done, out);
            }
        };
        match order {
            Ok(order) => self.save(order.name.clone(), order.request(), None, out),
            Err(why) => out.dispatch(Notice::refusal(why.as_str())),
        }
    }

    fn save(&mut self, name: String, request: Request, done: Option<Notice>, out: &mut Outbox) {
        self.awaited.push_back((name, done));
        out.ask(Job::Files, request);
    }

    pub(super) fn hear_file(&mut self, reply: Reply, out: &mut Outbox) {
        let Some((name, done)) = self.awaited.pop_front() else { return };
        match reply.into_file() {
            Ok(svg) if name.ends_with(".png") => out.0.push(Effect::DownloadPng { name, svg }),
            Ok(text) => {
                out.0.push(Effect::Download { name, text });
                done.into_iter().for_each(|done| out.dispatch(done));
            }
            // The worker itself may have failed, and then the other files will never come.
            Err(why) => {
                self.awaited.clear();
                out.dispatch(Notice::error(why.as_str()));
            }
        }
        if self.awaited.is_empty() {
            out.end(Job::Files);
        }
    }

    pub(super) fn hear_preview(&mut self, reply: Reply, out: &mut Outbox) {
        self.preview = Some(reply.into_file().map(Rc::from));
        out.end(Job::Preview);
    }

    pub(super) fn follow(&mut self, sight: &Sight, out: &mut Outbox) {
        let is_open = sight.screen.dialog == Some(Dialog::Picture);
        self.choices = is_open.then(|| self.choices.unwrap_or_else(|| Choices::of(sight)));
        let previewed = self.choices.filter(|choices| choices.is_previewed());
        let order = previewed.and_then(|choices| choices.order(sight, Format::Svg, "svg").ok());
        if order == self.previewed {
            return;
        }
        match &order {
            Some(order) => out.start(Job::Preview, order.request(), None),
            None => {
                self.preview = None;
                out.end(Job::Preview);
            }
        }
        self.previewed = order;
    }
}
