//! The ways in which work could be lost, and is not.

use std::rc::Rc;

use evs_lab::app::view::branches::BranchesView;
use evs_lab::app::view::export::{Choices, FileOrder};
use evs_lab::app::view::recent::RecentView;
use evs_lab::app::{Dialog, Drawer, Folder, Go, Share, Show, Source, Study, Work};
use evs_lab::diagram::export::Format;
use evs_lab::lesson::Personal;
use evs_lab::play::Run;
use evs_lab::syntax::Link;

use crate::browser::{Profile, SITE, Tab, lines, linked};

fn homework() -> Tab {
    let mut tab = Tab::at("");
    tab.act(Source::Text(lines("processes p q")));
    tab.write(&lines("title Homework; processes p q; send p fifo m"));
    tab
}

fn recent(tab: &mut Tab) -> Vec<String> {
    tab.act(Show::Dialog(Some(Dialog::Recent)));
    RecentView::of(&tab.sight()).rows.into_iter().map(|row| row.title).collect()
}

fn open_recent(tab: &mut Tab, title: &str) {
    let rows = RecentView::of(&tab.sight()).rows;
    tab.act(Source::Saved(rows.into_iter().find(|row| row.title == title).unwrap().key));
}

#[test]
fn opening_a_text_that_does_not_play_leaves_the_earlier_script_under_recent() {
    let broken = lines("title Other; processes p; setle");
    let link = Link { text: broken.clone(), ..Link::default() }.url(SITE);
    for source in [broken.clone(), link, "Two processes walk into a bar.".to_owned()] {
        let mut tab = homework();
        tab.act(Source::Text(source));
        assert!(tab.notice().starts_with("That scenario does not play"));
        assert_eq!(tab.sight().screen.drawer, Some(Drawer::Script));
        tab.write(&broken.replace("setle", "settle"));
        assert_eq!(recent(&mut tab), ["Other", "Homework"]);
        open_recent(&mut tab, "Homework");
        assert_eq!(tab.script(), "title Homework; processes p q; send p fifo m");
    }
}

#[test]
fn clicks_beside_a_mistake_and_the_mistake_are_both_kept() {
    let mut tab = homework();
    let typed = tab.editor() + "setle\n";
    tab.write(&typed).act(Show::Drawer(None));
    assert_eq!(BranchesView::of(&tab.sight()).mistake, Some(4));
    tab.act(Go::Step);
    assert!(tab.notice().contains("Your text is kept"));
    tab.act(Go::Step).act(Share::File);
    let (_, file) = tab.download.take().unwrap();
    assert!(file.contains("setle") && file.contains("receive p m\nreceive q m"), "{file}");
    assert_eq!(tab.switch_to(0).editor(), typed);
    assert_eq!(tab.write(&typed.replace("setle", "settle")).outcome(), "p: m | q: m");
    assert!(tab.switch_to(1).script().ends_with("receive p m; receive q m"));
}

#[test]
fn a_mistake_stays_with_its_branch() {
    let ending = Work::AddBranch { name: "Ending".into(), text: lines("processes p q; fail q") };
    for other in [Go::Seek(0).into(), evs_lab::app::Action::from(ending)] {
        let mut tab = homework();
        let first = tab.editor();
        tab.act(other).play("fail p");
        let second = tab.editor() + "setle\n";
        assert_eq!(tab.write(&second).switch_to(0).editor(), first);
        tab.write(&(first.clone() + "settle\n"));
        assert_eq!(tab.switch_to(1).editor(), second);
        assert_eq!(tab.reload().editor(), second);
        assert_eq!(tab.switch_to(0).editor(), first + "settle\n");
    }
}

#[test]
fn text_with_a_mistake_is_handed_on_as_typed_or_not_at_all() {
    let mut tab = homework();
    let typed = tab.editor() + "setle\n";
    tab.act(Work::Type(typed.clone())).act(Share::File).act(Share::Link);
    assert_eq!(tab.download.take().unwrap(), ("homework.evs".to_owned(), typed.clone()));
    assert_eq!(linked(&tab.clipboard.take().unwrap()), typed);
    assert!(tab.notice().contains("mistake"));

    tab.act(Source::Template);
    tab.act(Work::Type(tab.editor() + "setle\n")).act(Share::StudentLink);
    assert!(tab.clipboard.is_none() && tab.notice().starts_with("Mend line"));
}

#[test]
fn text_that_was_typed_without_a_pause_survives_a_reload() {
    let mut tab = Tab::at("");
    let mut text = tab.editor() + "note ";
    for letter in "No pause at all".chars() {
        text.push(letter);
        tab.act(Work::Type(text.clone()));
    }
    assert_eq!(tab.reload().editor(), text);
}

#[test]
fn undo_brings_back_a_discarded_edit_and_takes_back_played_lines() {
    let mut tab = homework();
    let good = tab.editor();
    let typed = good.clone() + "note Much work\nsetle";
    assert_eq!(tab.write(&typed).act(Work::DiscardEdit).editor(), good);
    assert_eq!(tab.act(Work::Undo).editor(), typed);
    assert_eq!(tab.act(Work::Undo).editor(), good);
    assert_eq!(tab.act(Work::Redo).act(Work::Redo).editor(), good);

    let played = tab.act(Go::Seek(1)).play("fail q").play("settle").editor();
    assert_eq!(tab.act(Work::Undo).editor(), good);
    assert_eq!(tab.act(Work::Redo).editor(), played);
}

#[test]
fn work_keeps_its_name_beside_a_counterexample() {
    let mut tab = homework();
    let text = lines("title A run that breaks fifo; processes p");
    tab.act(Work::AddBranch { name: "Counterexample".into(), text }).play("fail p").pause();
    assert_eq!(recent(&mut tab), ["Homework"]);
}

#[test]
fn deleted_work_stays_deleted() {
    let mut tab = homework();
    let mut other = Tab::visit(&tab.profile, SITE);
    recent(&mut tab);
    tab.act(Work::Delete(RecentView::of(&tab.sight()).rows[0].key.clone()));
    assert_eq!(tab.sight().screen.dialog, Some(Dialog::Recent));
    tab.act(Go::Step).pause().act(Source::BuiltIn(Folder::Examples, "fifo-gap".into()));
    assert_eq!(tab.notice(), "");
    other.act(Go::Back).pause();
    assert!(recent(tab.reload()).is_empty());
}

#[test]
fn two_copies_of_the_site_keep_apart_what_they_store() {
    let profile = Rc::<Profile>::default();
    let mut first = Tab::visit(&profile, "https://example.org/a/index.html?x=/y#lesson=broadcast");
    first.act(Source::Text(lines("title Mine; processes p"))).play("fail p").pause();
    for elsewhere in ["https://example.org/b/", "https://example.org/a/b/", "https://example.org/"]
    {
        let mut other = Tab::visit(&profile, elsewhere);
        assert!(recent(&mut other).is_empty());
        other.act(Show::Dialog(Some(Dialog::Lessons))).act(Share::Progress);
        assert!(!other.download.unwrap().1.contains("broadcast"));
    }
    assert_eq!(Tab::visit(&profile, "https://example.org/a/").outcome(), "p failed:");
}

#[test]
fn the_browser_is_asked_to_keep_storage_once_there_is_work() {
    let mut tab = Tab::at("");
    assert!(!tab.act(Go::Step).pause().profile.was_asked_to_keep.get());
    assert!(tab.profile.storage.borrow().is_empty());
    assert!(tab.play("fail r").profile.was_asked_to_keep.get());
}

#[test]
fn a_reload_plays_only_the_branch_on_show() {
    // A branch finds its mistake when it is played.
    let mut tab = homework();
    tab.write("processes p\nsetle").act(Go::Step);
    tab.play("fail p").reload();
    let is_played = |tab: &Tab| tab.app.document().branches[0].mistake.is_some();
    assert!(!is_played(&tab) && is_played(tab.switch_to(0)));
}

#[test]
fn two_tabs_that_change_the_same_work_keep_both_versions() {
    let mut first = homework();
    let mut second = Tab::visit(&first.profile, SITE);
    second.act(Go::Back).pause();
    assert_eq!(recent(first.play("fail p").pause()).len(), 1);
    assert_eq!(recent(second.play("fail q").pause()).len(), 2);
    assert!(first.reload().script().ends_with("fail p"));
    assert!(second.reload().script().ends_with("fail q"));
}

#[test]
fn the_browsers_back_returns_to_the_work_that_was_left() {
    let mut tab = homework();
    tab.act(Go::Seek(0)).play("fail q").act(Source::BuiltIn(Folder::Examples, "fifo-gap".into()));
    assert_eq!(tab.notice(), "Your earlier run is kept under Recent.");
    assert_eq!((tab.go_back().branches(), tab.outcome().as_str()), (2, "p: | q failed:"));
}

#[test]
fn an_address_that_cannot_hold_the_run_holds_no_older_one() {
    let mut tab = homework();
    assert_eq!(linked(&tab.address()), tab.editor());
    let mut random = fastrand::Rng::with_seed(1);
    let noise: String = (0..1_300_000).map(|_| random.alphanumeric()).collect();
    tab.write(&format!("processes p\nnote {noise}\n")).act(Share::Link);
    assert_eq!((tab.address().as_str(), &tab.clipboard), (SITE, &None));
    assert!(tab.notice().contains("Save it as a file"));
    assert!(tab.reload().editor().contains(&noise));
}

#[test]
fn a_script_with_a_mistake_is_not_embedded_or_exported_and_its_link_says_what_it_opens() {
    let mut tab = homework();
    tab.write(&tab.editor().replace("send", "sned")).act(Share::Link);
    assert_eq!(tab.notice(), "Link copied. It opens the script, with its mistake in line 3.");
    assert!(tab.act(Share::Frame).notice().starts_with("Mend line 3"));
    let sight = tab.sight();
    let picture = Choices::of(&sight).order(&sight, Format::Svg, "svg");
    for order in [picture, FileOrder::whole(&sight, Format::Json, "json")] {
        assert!(order.unwrap_err().starts_with("Mend line 3"));
    }
}

#[test]
fn a_lesson_with_a_typo_can_be_saved() {
    let lesson = lines("processes p; ask Who?; right p.; wrong Nobody.; setle");
    assert_eq!(Tab::at("").act(Source::Text(lesson.clone())).saved(), lesson);
}

#[test]
fn an_exercise_that_was_won_and_closed_can_still_be_handed_in() {
    let mut tab = Tab::on("processes p q; note Go.; send p fifo m; goal q: m", 1);
    tab.play("settle").act(Study::Leave).reload();
    assert!(BranchesView::of(&tab.sight()).has_left_lesson);
    assert_eq!(tab.act(Study::Return).verdict(), "You won!");
    assert_eq!(tab.press("Hand in").sight().screen.dialog, Some(Dialog::HandIn));
}

const STORY: &str = "processes p q; send p fifo a; personal; explore; send q fifo b";

#[test]
fn the_same_id_goes_on_with_its_personal_task() {
    let personal = Personal::of(&Run::parse(&lines(STORY)).unwrap()).unwrap();
    let mut tab = Tab::on(STORY, 0);
    tab.act(Source::Task(personal.task("ann"))).read_to(99).play("send q fifo b");
    let mut position_of =
        |id| tab.act(Source::Text(lines(STORY))).act(Source::Task(personal.task(id))).position();
    assert_eq!((position_of("bob"), position_of("ann")), (1, 2));
}

#[test]
fn a_personal_story_and_its_buttons_stay_while_its_author_steps() {
    let mut tab = Tab::on(STORY, 1);
    assert_eq!(tab.act(Go::Step).act(Go::Step).reload().position(), 3);
    assert!(BranchesView::of(&tab.sight()).is_personal);
    assert_eq!((tab.editor(), tab.saved()), (lines(STORY), lines(STORY)));
}

#[test]
fn work_has_its_own_name_under_recent() {
    let mut tab = homework();
    tab.write(&lines("title Pasted; proceses p"));
    assert_eq!(recent(&mut tab), ["Pasted"]);
    let text = lines("title A run that breaks fifo; processes p");
    tab.act(Source::Text(lines("processes p q")));
    tab.act(Work::AddBranch { name: "Counterexample".into(), text }).reload().play("fail p");
    assert_eq!(recent(&mut tab), ["Untitled", "Pasted"]);
}

#[test]
fn a_link_that_is_pasted_while_typing_opens_at_its_own_step() {
    let link =
        Link { text: lines("processes p q; fail p; fail q"), at: Some(2), ..Link::default() };
    let mut tab = homework();
    let typed = tab.editor() + "\n";
    assert_eq!(tab.act(Work::Type(typed.clone())).act(Work::Caret(1)).pause().position(), 0);
    tab.act(Work::Type(typed + "\n")).act(Work::Caret(1)).act(Source::Text(link.url(SITE)));
    assert_eq!(tab.pause().position(), 2);
}
