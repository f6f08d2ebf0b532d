//! The page in a frame, and work that no address can hold.

use evs_lab::app::{Share, Source};

use crate::browser::{SITE, Tab, linked};

#[test]
fn work_that_is_too_long_for_an_address_leaves_no_older_run_in_it() {
    let mut tab = Tab::on("processes p q", 0);
    assert!(linked(&tab.play("fail q").pause().address()).ends_with("fail q\n"));
    // Random letters hardly compress.
    let mut random = fastrand::Rng::with_seed(1);
    let mut comment =
        || format!("# {}\n", (0..200).map(|_| random.alphanumeric()).collect::<String>());
    let text = format!("processes p q\n{}", (0..7_000).map(|_| comment()).collect::<String>());
    tab.act(Source::Scenario(text, 0)).play("fail p").pause();
    assert_eq!(tab.address(), SITE);
    assert!(
        tab.act(Share::Link).notice().contains("too long for a link") && tab.clipboard.is_none()
    );
}

#[test]
fn the_end_of_a_lesson_in_a_frame_says_that_progress_may_not_be_kept() {
    let warns = |fragment| {
        let mut tab = Tab::at(fragment);
        format!("{:?}", tab.read_to(99).card()).contains("progress in a frame")
    };
    assert!(warns("#lesson=safe&embed") && !warns("#lesson=safe"));
}
