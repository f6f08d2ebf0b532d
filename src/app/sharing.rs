//! Hands work on, as a link or a file.

use super::work::{Provenance, Role};
use super::{App, Effect, Notice, Refused, Share};
use crate::lesson::{for_students, signed};
use crate::model::limits;
use crate::syntax::{Hosted, Link, Shown};

/// Firefox opens no longer address.
const LONGEST_ADDRESS: usize = 1 << 20;

impl App {
    pub(super) fn share(&mut self, share: Share) -> Result<(), Refused> {
        let effect = match share {
            Share::Link => copy(self.url(self.screen.embed), &self.contents())?,
            Share::Frame => {
                self.screen.dialog = None;
                Effect::Copy {
                    text: self.sight().frame(),
                    done: Notice::info("The HTML is copied."),
                }
            }
            Share::File => {
                if self.bench.document.role != Role::Author && self.horizon().is_some() {
                    return Err(Refused::HoldsAnswers);
                }
                Effect::Download { name: self.file_name("evs"), text: self.file() }
            }
            Share::StudentLink => {
                let source = self.bench.edited();
                source.mistake.clone().map_or(Ok(()), |mistake| Err(Refused::Mistake(mistake)))?;
                let link = Link { text: for_students(&source.text), ..Link::default() };
                copy(
                    link.url(&self.host.address()),
                    "The student link is copied. It has no solution in it.",
                )?
            }
            Share::AnswerLink => {
                let at = Some(self.bench.session.run().len());
                let link = Link { text: self.answer()?, at, ..Link::default() };
                copy(link.url(&self.host.address()), "Copied. Send the link to your teacher.")?
            }
            Share::AnswerFile => {
                // Named for its student too, since a teacher puts a class's files in one folder.
                let student = words(&self.course.progress.student).concat();
                let ending = student.chars().take(32).collect::<String>() + ".evs";
                let effect =
                    Effect::Download { name: self.file_name(&ending), text: self.answer()? };
                let done = "Your answer is saved. Send the file to your teacher.";
                self.notice = Some(Notice::info(done));
                effect
            }
            Share::Progress => Effect::Download {
                name: "evs-lab-progress.txt".to_owned(),
                text: self.course.progress.exported(),
            },
        };
        self.effects.push(effect);
        Ok(())
    }

    /// The text as it was typed. Of a lesson, that is the author's source or the learner's run.
    fn file(&self) -> String {
        if self.holds_every_branch() {
            self.bench.document.file()
        } else {
            self.bench.edited().text.clone()
        }
    }

    fn holds_every_branch(&self) -> bool {
        let branches = &self.bench.document.branches;
        let bytes: usize = branches.iter().map(|it| it.name.len() + it.text.len()).sum();
        let has_lesson =
            self.bench.lesson().is_some() || branches.iter().any(|it| it.lesson.is_some());
        !has_lesson
            && branches.len() <= limits::BRANCHES
            && bytes + branches.len() * "\nbranch \n".len() <= limits::TEXT_BYTES
    }

    /// The link to the work, at the step on show.
    fn link(&self, embed: bool) -> Link {
        let document = &self.bench.document;
        let is_whole = self.holds_every_branch() && document.branches.len() > 1;
        let index = |id| document.index(id).filter(|_| is_whole);
        Link {
            text: self.file(),
            at: Some(self.bench.session.position()),
            embed,
            shown: Shown {
                branch: index(document.shown).unwrap_or(0),
                compared: document.compared.and_then(index),
            },
        }
    }

    pub(super) fn url(&self, embed: bool) -> String {
        let (link, document, page) = (self.link(embed), &self.bench.document, self.host.address());
        let fragment = match document.origin.clone().filter(|_| !document.is_changed) {
            Some(Provenance::Practice(drill)) if !embed => drill.fragment(),
            Some(Provenance::Hosted(address) | Provenance::HostedV1(address)) => {
                let is_version_1 = matches!(document.origin, Some(Provenance::HostedV1(_)));
                let at = link.at.filter(|&at| at > 0);
                Hosted { address, at, embed, shown: link.shown, is_version_1 }.fragment()
            }
            _ => link.fragment(),
        };
        format!("{}#{fragment}", page.split('#').next().unwrap_or_default())
    }

    /// What the link holds, and what it leaves out.
    fn contents(&self) -> String {
        let document = &self.bench.document;
        match document.origin.as_ref().filter(|_| !document.is_changed) {
            Some(Provenance::Practice(_)) => {
                return "Link copied. It opens this question.".to_owned();
            }
            Some(Provenance::Hosted(address) | Provenance::HostedV1(address)) => {
                return format!("Link copied. It opens whatever “{address}” holds at the time.");
            }
            None => {}
        }
        let branches = match document.branches.len() {
            _ if document.role == Role::Author && self.bench.lesson().is_some() => {
                " It holds your whole lesson, with any solution: for a class, use Copy student link."
                    .to_owned()
            }
            1 => String::new(),
            count if self.holds_every_branch() => format!(" It holds all {count} branches."),
            _ => " It holds this branch only.".to_owned(),
        };
        let mistake =
            self.bench.edited().mistake.as_ref().map(|_| " The script’s mistake is in it.");
        let step = self.bench.session.position();
        format!("Link copied. It opens at step {step}.{branches}{}", mistake.unwrap_or_default())
    }

    /// Keeps the address in step with the work. An address that cannot hold it holds nothing, and
    /// is never left on an older run.
    pub(super) fn show_address(&mut self) {
        if self.is_opening() || self.is_untouched_opening() {
            return;
        }
        let mut address = self.url(self.screen.embed);
        if address.len() > LONGEST_ADDRESS {
            address.truncate(address.find('#').unwrap_or(address.len()));
        }
        if address != self.host.address() {
            self.effects.push(Effect::Address(address));
        }
    }

    /// The bare address stays bare, and a link that did not open stays to be mended.
    fn is_untouched_opening(&self) -> bool {
        self.bench.revision == 0 && self.bench.place() == (0, 0)
    }

    fn answer(&self) -> Result<String, Refused> {
        let student = &self.course.progress.student;
        if student.trim().is_empty() {
            return Err(Refused::Unsigned);
        }
        signed(self.bench.session.run(), student, &self.bench.document.remark)
            .map_err(Refused::Line)
    }

    pub(super) fn file_name(&self, ending: &str) -> String {
        let mut words = words(&self.bench.document.title);
        words.truncate(8);
        let stem = if words.is_empty() { "scenario".to_owned() } else { words.join("-") };
        format!("{stem}.{ending}")
    }
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

fn copy(link: String, done: &str) -> Result<Effect, Refused> {
    if link.len() > LONGEST_ADDRESS {
        return Err(Refused::TooLongForLink);
    }
    Ok(Effect::Copy { text: link, done: Notice::info(done) })
}
