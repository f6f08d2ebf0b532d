//! Practice, personal tasks and hosted files in the page.

use std::rc::Rc;

use evs_lab::app::view::lesson::{Body, LessonView};
use evs_lab::app::*;
use evs_lab::lesson::Personal;
use evs_lab::play::Run;

use crate::browser::{Profile, SITE, Tab, lines, linked};

const WEEK: &str = "title Week 3; processes p q; fail p";

fn hosting(address: &str, content: impl Into<Vec<u8>>) -> Rc<Profile> {
    let profile = Rc::<Profile>::default();
    profile.hosted.borrow_mut().insert(address.to_owned(), content.into());
    profile
}

fn visit(profile: &Rc<Profile>, address: &str) -> Tab {
    Tab::visit(profile, &format!("{SITE}#v=1&file={address}"))
}

#[test]
fn a_file_of_the_same_site_opens_at_once_and_its_link_stays_short_and_current() {
    for address in ["week%203.evs", "../c/week.evs?v=2", "/week.EVS", "https://example.org/w.evs"] {
        let profile = hosting(&address.replace("%20", " "), lines(WEEK));
        let mut tab = visit(&profile, address);
        assert_eq!((tab.sight().title, tab.requests[0].1, tab.announcements), ("Week 3", false, 1));
        assert!(tab.act(Go::Step).pause().address().ends_with(&format!("at=1&file={address}")));
        profile.hosted.borrow_mut().values_mut().for_each(|file| file.extend(b"fail q\n"));
        assert_eq!(tab.reload().sight().end, 2);
        assert!(linked(&tab.play("recover p").pause().address()).contains("recover p"));
    }
}

#[test]
fn another_site_hears_nothing_until_a_click_that_names_it() {
    let address = "https://example.org.example.net/w.evs";
    let mut tab = visit(&hosting(address, lines(WEEK)), address);
    let Some(Dialog::OtherHost(host, hosted)) = tab.sight().screen.dialog.clone() else { panic!() };
    assert_eq!((host.as_str(), tab.pause().requests.len()), ("example.org.example.net", 0));
    assert_eq!(tab.act(Source::Hosted(hosted)).requests, [(address.to_owned(), true)]);
    assert_eq!(tab.sight().title, "Week 3");
}

#[test]
fn a_file_that_cannot_be_opened_gets_its_cause() {
    let cases: [(&str, &[u8], &str); 9] = [
        ("missing.evs", b"", "no such file"),
        ("w.evs", b"<!doctype html>", "a web page"),
        ("w.evs", b"\xff\xfep", "not UTF-8"),
        ("w.evs", &[b'#'; 5 << 20], "the limit is 2 MiB"),
        ("w.ev", b"", "cut off"),
        ("http://example.net/w.evs", b"", "begins with https://"),
        ("//example.net/w.evs", b"", "begins with https://"),
        ("data:text/plain,w.evs", b"", "begins with https://"),
        ("https://example.org@example.net/w.evs", b"", "begins with https://"),
    ];
    for (address, content, cause) in cases {
        let tab = visit(&hosting("w.evs", content), address);
        assert!(tab.notice().contains(cause), "{address}: {}", tab.notice());
        assert!(
            tab.requests.iter().all(|(asked, _)| !asked.contains(':')) && tab.announcements == 1
        );
    }
}

#[test]
fn practice_goes_on_by_a_clicker_under_a_short_link_and_fills_no_list() {
    let mut tab = Tab::at("#practice=4&level=2");
    for seed in 4..7 {
        assert!(tab.pause().address().ends_with(&format!("#v=1&practice={seed}&level=2")));
        let title = tab.sight().title.to_owned();
        while tab.sight().title == title {
            tab.act(Go::NextLandmark).pause();
        }
    }
    assert!(tab.profile.storage.borrow().is_empty() && tab.card().heading == "Practice");
    assert!(Tab::at("#practice=4&level=9").notice().contains("damaged"));
    assert!(Tab::at("#practice=20260101120").notice().contains("from 0 to 4,294,967,294"));
}

#[test]
fn a_personal_story_asks_for_an_id_and_can_switch_explore_off() {
    let story = "processes p q; personal; forbid explore; explore; send p fifo a; send q fifo b";
    let mut tab = Tab::on("processes p", 0);
    let explore = Show::Drawer(Some(Drawer::Explore));
    let screen = tab.act(explore.clone()).act(Source::Text(lines(story))).sight().screen.clone();
    assert_eq!((screen.dialog, screen.drawer), (Some(Dialog::PersonalTask), None));
    let task = Personal::of(&Run::parse(&lines(story)).unwrap()).unwrap().task("s1");
    tab.act(Source::Text(task)).play("send p fifo a").act(explore);
    assert!(tab.notice().contains("switched Explore off") && tab.sight().screen.drawer.is_none());
}

#[test]
fn a_practice_ending_can_be_skipped() {
    let view = LessonView::of(&Tab::at("#practice=43&level=2").sight()).unwrap();
    assert!(matches!(view.body, Body::Task(_)));
    assert_eq!(view.forward.unwrap().label, "Next question");
}

#[test]
fn a_host_that_does_not_share_is_told_which_header_to_send() {
    assert!(HostedError::NotShared.to_string().contains("send Access-Control-Allow-Origin,"));
}
