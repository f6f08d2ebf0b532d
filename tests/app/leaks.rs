//! What is meant for students has no solution, no comment and no answer that they have not given.

use evs_lab::app::view::export::{Choices, FileOrder};
use evs_lab::app::view::lesson::Body;
use evs_lab::app::view::script::ScriptView;
use evs_lab::app::*;
use evs_lab::diagram::Level;
use evs_lab::diagram::export::Format;
use evs_lab::lesson::{Response, for_students};
use evs_lab::syntax::Link;

use crate::browser::{SITE, Tab, lines, linked};
use crate::command::evs;
use crate::export::written;

/// “sesame” marks what no student may get. “afterwards” marks what a card tells after the vote.
const EXERCISE: &str = "# sesame above all; title Week 3; processes p q # sesame; rules strict; branch Task; \
    send p fifo m // sesame; try 3; ask Who holds m?; right Nobody.; because afterwards; wrong q.; \
    # answer: sesame; goal q: m ...; hint Wait.; send q fifo sesame1; solution; send q fifo sesame2; \
    settle; branch Key; send q fifo sesame3; branch Bad idea; # sesame; fail q";
const QUIZ: &str = "processes p q; rules strict; branch Quiz; send p fifo m; # sesame; ask Who holds m?; \
    right Nobody.; because afterwards; wrong q.; branch Notes; note sesame";
const HISTORY: &str = "# sesame; p: a b # sesame; q: b a; goal holds; solution; history; \
    p: a b sesame; q: a b sesame";
const STORY: &str =
    "# sesame; processes p q # sesame; rules strict; personal; explore; # sesame; send p fifo m";

/// Each way in which a teacher may have the file open.
fn teachers(file: &str) -> Vec<Tab> {
    let ways: [fn(&mut Tab, &str); 7] = [
        |tab, file| _ = tab.act(Source::Text(file.to_owned())),
        |tab, file| _ = tab.write(file),
        |tab, file| _ = tab.write(file).reload(),
        |tab, file| _ = tab.write(file).act(Study::Leave),
        |tab, file| {
            _ = tab
                .write(file)
                .act(Go::Seek(1))
                .act(Study::Respond(Response::Skipped))
                .act(Study::ShowSolution)
                .act(Go::Seek(99))
        },
        |tab, file| {
            _ = tab.act(Source::Text(Link { text: file.to_owned(), ..Link::default() }.url(SITE)))
        },
        |tab, file| {
            tab.profile.hosted.borrow_mut().insert("week.evs".into(), file.into());
            tab.act(Source::Text(format!("{SITE}#v=2&file=week.evs")));
        },
    ];
    let open = |way: fn(&mut Tab, &str)| {
        let mut tab = Tab::on("processes p", 0);
        way(&mut tab, file);
        tab
    };
    ways.into_iter().map(open).collect()
}

/// What reaches students through `share`, if it is meant for them. A new way out must be added here.
fn handed_out(teacher: &mut Tab, share: Share) -> Option<String> {
    let copied = teacher.act(share).clipboard.take();
    match share {
        Share::StudentLink => Some(copied.unwrap()),
        Share::Frame => Some(copied.unwrap().split('"').nth(1).unwrap().replace("&amp;", "&")),
        Share::Link => {
            assert!(teacher.notice().contains("do not hand it to a class"), "{}", teacher.notice());
            teacher.accept_offer().clipboard.take()
        }
        Share::File | Share::AnswerLink | Share::AnswerFile | Share::Progress => None,
    }
}

fn exports(tab: &Tab) -> String {
    let (sight, mut orders) = (tab.sight(), Vec::new());
    let whole = Choices::of(&sight);
    let pictures = Level::ALL.map(|level| Choices { level, ..whole });
    for choices in pictures.into_iter().chain([Choices { is_network: true, ..whole }]) {
        orders.extend([Format::Svg, Format::Tikz].map(|format| choices.order(&sight, format, "")));
    }
    orders.push(FileOrder::whole(&sight, Format::Json, ""));
    orders.extend(sight.written().is_none().then(|| FileOrder::whole(&sight, Format::Shiviz, "")));
    orders.into_iter().map(|order| written(&order.unwrap())).collect()
}

fn on_projector(tab: &Tab) -> String {
    let sight = tab.sight();
    format!("{:?} {:?}", ScriptView::of(&sight), view::lesson::LessonView::of(&sight))
}

#[test]
fn no_way_out_of_the_page_or_the_command_gives_students_a_secret() {
    for text in [EXERCISE, QUIZ, HISTORY, STORY] {
        let (file, mut links) = (lines(text), Vec::new());
        for mut teacher in teachers(&file) {
            assert!(teacher.sight().has_secrets(), "Share offers the student link first");
            let shares = [Share::StudentLink, Share::Frame, Share::Link];
            links.extend(shares.map(|share| handed_out(&mut teacher, share).unwrap()));
            links.extend(Some(teacher.pause().address()).filter(|it| !it.contains("file=")));
            assert!(teacher.reload().app.document().branches[0].own.contains("sesame"));

            teacher.act(Show::Drawer(Some(Drawer::Script))).act(Show::Present(true));
            assert_eq!(teacher.sight().screen.drawer, None);
            teacher.switch_to(0).act(Go::Seek(0)).act(Go::Seek(99));
            if teacher.sight().lesson.is_some() {
                let shown = on_projector(&teacher) + &exports(&teacher);
                assert!(!shown.contains("sesame") && !shown.contains("afterwards"), "{shown}");
            }
        }
        assert!(evs(&["link", "-"], &file).err.contains("add --student"));
        links.push(evs(&["link", "-", "--student"], &file).result(0));
        if text == STORY {
            let task = evs(&["task", "-", "ann"], &file).result(0);
            assert!(task.contains("goal") && !task.contains("sesame"), "{task}");
        }
        for link in links {
            assert_eq!(linked(&link), for_students(&file));
            let mut student = Tab::visit(&Default::default(), &link.replace("&embed", ""));
            assert!(student.sight().mistake().is_none() && !student.sight().has_secrets());
            assert!(student.sight().lesson.is_some() || student.sight().personal_story().is_some());
            let all = linked(&link) + &exports(student.act(Go::Seek(99)));
            assert!(!all.contains("sesame"), "{all}");
        }
    }
}

#[test]
fn a_branch_that_a_card_names_by_its_number_is_the_same_one_in_the_student_copy() {
    let mut student = Tab::on(&for_students(&lines(EXERCISE)), 1);
    assert_eq!(
        student.act(Study::Respond(Response::Skipped)).press("Try").sight().branch,
        "Bad idea"
    );
}

#[test]
fn a_presenter_who_goes_back_to_the_start_finds_the_questions_open() {
    let lesson = "processes p q; note One.; send p fifo m; ask Who?; right p.; wrong q.; settle";
    for back in [vec![Go::Seek(0)], vec![Go::PreviousLandmark; 3]] {
        let mut tab = Tab::on(lesson, 0);
        tab.act(Show::Present(true)).read_to(99);
        back.into_iter().for_each(|go| _ = tab.act(go));
        assert!(matches!(tab.press("Next").card().body, Body::Question(it) if it.is_open));
    }
    let mut tab = Tab::on("processes p; ask Who?; right p.; wrong q.", 0);
    tab.act(Show::Present(true)).act(Study::Respond(Response::Chose(0))).act(Go::Seek(0));
    assert!(matches!(tab.card().body, Body::Question(it) if it.is_open));
}

#[test]
fn undo_does_not_make_a_learner_the_author() {
    let mut tab = Tab::at("#lesson=overtake");
    tab.read_to(99).play("settle").act(Work::Undo);
    assert!(matches!(ScriptView::of(&tab.sight()), ScriptView::Covered(_)));
}
