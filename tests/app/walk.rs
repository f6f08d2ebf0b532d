//! A seeded walk in two tabs, after each move of which nothing is lost and nothing has leaked.

use std::collections::BTreeSet;
use std::rc::Rc;

use evs_lab::app::view::recent::RecentView;
use evs_lab::app::view::script::ScriptView;
use evs_lab::app::*;
use evs_lab::lesson::{Response, first_move};
use evs_lab::model::RuleSet;
use evs_lab::syntax::{Script, Statement, split_branches};
use fastrand::Rng;

use crate::browser::{Profile, SITE, Tab, lines, linked};

const EXERCISE: &str = "processes p q; send p fifo m; note Go.; goal q: m ...";

/// Every text that is typed, and every line that is played, has a word of its own: `w1x`, `w2x`…
fn marks_in(text: &str) -> BTreeSet<String> {
    let is_mark = |word: &&str| word.starts_with('w') && word.ends_with('x');
    text.split_whitespace().filter(is_mark).map(str::to_owned).collect()
}

fn marks_of(document: &Document) -> BTreeSet<String> {
    document.branches.iter().flat_map(|branch| marks_in(&document.text(branch.id))).collect()
}

/// What a user finds by opening each row of Recent in a copy of the browser, and each branch.
fn findable(tabs: &[Tab]) -> BTreeSet<String> {
    let copy = Rc::<Profile>::default();
    copy.storage.replace(tabs[0].profile.storage.borrow().clone());
    let mut finder = Tab::visit(&copy, SITE);
    let mut found: BTreeSet<_> = tabs.iter().flat_map(|tab| marks_of(tab.app.document())).collect();
    for row in RecentView::of(&finder.sight()).rows {
        finder.act(Source::Saved(row.key)).act(Study::Leave);
        for branch in 0..finder.branches() {
            found.extend(marks_in(&finder.switch_to(branch).editor()));
        }
    }
    found
}

#[derive(Default)]
struct Walk {
    /// The marks that the user has not deleted.
    owed: BTreeSet<String>,
    made: usize,
    /// How often each case that matters was reached.
    mistakes_reloaded: usize,
    previews_played: usize,
    links_that_left_out_a_move: usize,
}

impl Walk {
    fn mark(&mut self) -> String {
        self.made += 1;
        format!("w{}x", self.made)
    }

    fn edit(&mut self, tab: &mut Tab, rng: &mut Rng) {
        let ScriptView::Editor(editor) = ScriptView::of(&tab.sight()) else {
            tab.act(Study::BecomeAuthor);
            return;
        };
        let (text, mark) = (editor.text.trim_end().to_owned(), self.mark());
        let typed = match rng.u8(..8) {
            0..2 => format!("{text}\nsetle {mark}\n"),
            2..4 => format!("{}\nnote {mark}\n", text.replace("setle", "note")),
            4 => format!("{text}\ngoal held q {mark}\n"),
            5 => format!("{text}\nbranch Typed\nnote {mark}\n"),
            _ => format!("{text}\nsend q fifo {mark}\n"),
        };
        tab.act(Work::Type(typed));
        self.owed.insert(mark);
    }

    fn play(&mut self, tab: &mut Tab) {
        let mark = self.mark();
        if tab.play(&format!("send p fifo {mark}")).script().contains(&mark) {
            self.previews_played += usize::from(tab.sight().lesson.is_some());
            self.owed.insert(mark);
        }
    }

    /// Does something by which the user deletes text.
    fn delete(&mut self, tab: &mut Tab, work: Work) {
        let before = marks_of(tab.app.document());
        tab.act(work);
        self.owed = &self.owed - &(&before - &marks_of(tab.app.document()));
    }

    fn step(&mut self, tab: &mut Tab, rng: &mut Rng) {
        let branches = &tab.app.document().branches;
        let branch = branches[rng.usize(..branches.len())].id;
        let rows = RecentView::of(&tab.sight()).rows;
        let action: Action = match rng.u8(..40) {
            0..9 => return self.edit(tab, rng),
            9..16 => return self.play(tab),
            16..19 => {
                let has_mistake = branches.iter().any(|it| it.own.contains("setle"));
                self.mistakes_reloaded += usize::from(has_mistake);
                tab.reload();
                return;
            }
            19 => return self.delete(tab, Work::DiscardEdit),
            20 => return self.delete(tab, Work::DeleteBranch(branch)),
            21 => return self.delete(tab, Work::Undo),
            22..25 => Work::SwitchBranch(branch).into(),
            25..27 => Go::Seek(rng.usize(..4)).into(),
            27..30 => Report::Paused.into(),
            30 => Source::Text(lines(
                ["processes p q", "processes p q; setle", EXERCISE][rng.usize(..3)],
            ))
            .into(),
            31 => Source::Template.into(),
            32 => Source::BuiltIn(Folder::Lessons, "overtake".into()).into(),
            33 if !rows.is_empty() => {
                Source::Saved(rows[rng.usize(..rows.len())].key.clone()).into()
            }
            34 => Action::SwitchRules([RuleSet::Spec, RuleSet::Strict][rng.usize(..2)]),
            35 => [Study::StartOver, Study::Return, Study::Leave][rng.usize(..3)].clone().into(),
            36 => Study::Respond(Response::Skipped).into(),
            37 => Show::Drawer(None).into(),
            _ => Go::NextLandmark.into(),
        };
        tab.act(action);
    }

    /// In a copy of the tab's editor, since asking for the link would play what is being typed.
    fn check_student_link(&mut self, tab: &Tab) {
        let ScriptView::Editor(editor) = ScriptView::of(&tab.sight()) else { return };
        let mut author = Tab::on("processes p", 0);
        let Some(link) = author.write(&editor.text).act(Share::StudentLink).clipboard.take() else {
            return;
        };
        let has_move = |text: &str| first_move(&Script::parse(text).unwrap()).is_some();
        self.links_that_left_out_a_move += usize::from(has_move(&editor.text));
        for branch in split_branches(&linked(&link)) {
            let script = Script::parse(&branch.text).unwrap();
            let statements = script.lines().iter().map(|line| &line.statement);
            let mut later = statements.skip_while(|it| !matches!(it, Statement::Goal(_)));
            assert!(!later.any(|it| it.plays() || *it == Statement::Solution), "{}", branch.text);
        }
    }
}

#[test]
fn nothing_is_lost_and_no_answer_leaks() {
    let mut walk = Walk::default();
    for seed in 0..30 {
        let (mut rng, profile) = (Rng::with_seed(seed), Rc::default());
        let mut tabs = vec![Tab::visit(&profile, SITE)];
        walk.owed.clear();
        for turn in 0..60 {
            if turn == 15 {
                tabs.push(Tab::visit(&profile, SITE));
            }
            let tab = rng.usize(..tabs.len());
            walk.step(&mut tabs[tab], &mut rng);
            let lost = &walk.owed - &findable(&tabs);
            assert!(lost.is_empty(), "seed {seed}, move {turn}: lost {lost:?}");
            walk.check_student_link(&tabs[tab]);
        }
    }
    let reached = [walk.mistakes_reloaded, walk.previews_played, walk.links_that_left_out_a_move];
    assert!(reached.iter().all(|&count| count >= 10), "{reached:?}");
}
