//! Each rule that `full` adds, at its edges.

use evs_lab::model::{MessageSet, ProcessId};
use evs_lab::play::Run;

const AGREED: &str = "evs-start p; evs-join q; evs-join r; evs-agree p";
const FORMED: &str =
    "evs-start p; evs-join q; evs-join r; evs-agree p; settle until can evs-install p";
const LOST: &str = "send p safe m; partition p | q r; lose q m; partition p q r";

/// Plays `lines` on p, q and r under `full`, and checks each `expect` among them.
#[track_caller]
fn play(lines: &str) -> Run {
    let run = Run::parse(&format!("processes p q r; rules full; {lines}").replace("; ", "\n"));
    let run = run.unwrap();
    assert_eq!(run.failed_expectations(), [], "{lines}");
    run
}

#[test]
fn a_process_can_time_out_until_it_installs_its_transitional_configuration() {
    play(&format!(
        "expect not can evs-timeout p; {FORMED}; expect can evs-timeout p; evs-install p; \
         expect not can evs-timeout p; expect can fail p; expect can evs-timeout q"
    ));
}

#[test]
fn agreement_needs_every_link_and_the_later_steps_only_ones_own() {
    play(
        "evs-start p; evs-join q; evs-join r; change r {q r}; expect not can evs-agree p; \
         change r {p q r}; evs-agree p; change r {q r}; \
         expect can evs-exchange p; expect not can evs-exchange r",
    );
    play(&format!(
        "{FORMED}; evs-install p; partition p | q | r; expect not can evs-install q; settle; \
         expect p: T{{p,q,r}} R{{p,q,r}}; expect q blocked:"
    ));
}

#[test]
fn an_attempt_dies_only_between_agreement_and_forming() {
    let dead = |lines: &str| {
        let run = play(lines);
        run.world().everyone().filter(|id| run.world().is_in_dead_attempt(id)).len()
    };
    assert_eq!(dead("evs-start p; evs-join q; evs-join r; fail r"), 0);
    assert_eq!(dead(&format!("{AGREED}; fail r")), 2);
    assert_eq!(dead(&format!("{AGREED}; evs-timeout r; evs-timeout q")), 1);
    assert_eq!(dead(&format!("{FORMED}; fail r")), 0);
}

#[test]
fn leaving_a_dead_attempt_does_not_harm_the_next() {
    play(&format!(
        "{AGREED}; evs-timeout p; evs-timeout q; change p {{p q}}; evs-start p; evs-join q; \
         evs-agree p; evs-timeout r; settle; expect q: T{{p,q}} R{{p,q}}"
    ));
}

#[test]
fn a_merge_forms_the_transitional_configurations_by_their_first_members_and_then_the_regular() {
    let run = play("partition p r | q; reconfigure; settle; partition p q r; reconfigure; settle");
    let formed = run.record().configurations();
    let last = formed.iter().filter(|it| it.at == formed[formed.len() - 1].at);
    let names: Vec<_> = last.map(|it| run.names().configuration(&it.what)).collect();
    assert_eq!(names, ["T{p,r}", "T{q}", "R{p,q,r}"]);
}

#[test]
fn a_slow_member_gets_what_was_sent_before_it_installed() {
    play(&format!(
        "{FORMED}; settle at p; send p agreed m; change p {{p}}; lose q m; change p {{p q r}}; \
         settle; expect q: T{{p,q,r}} R{{p,q,r}} m"
    ));
    play(&format!(
        "{FORMED}; settle at p; send p agreed m; fail p; recover p; settle at q until can receive q m; \
         settle at q; expect q: T{{p,q,r}} R{{p,q,r}} m"
    ));
}

#[test]
fn a_packet_is_resent_once_for_each_loss_while_both_ends_stay() {
    play(&format!(
        "{LOST}; expect not can resend r m; resend q m; expect not can resend q m; \
         change q {{q}}; lose q m; expect not can resend q m; change q {{p q}}; expect can resend q m"
    ));
    play(&format!("{LOST}; evs-start q; expect not can resend q m; evs-timeout q; resend q m"));
    play(&format!("{LOST}; fail p; recover p; partition p q r; expect not can resend q m"));
}

#[test]
fn obligations_outlive_a_timeout_but_not_a_crash_or_a_regular_configuration() {
    let owed = |end: &str| {
        let run = play(&format!("send p safe m; receive p m; {AGREED}; {end}"));
        run.world().obligations(ProcessId(1)).len()
    };
    assert_eq!(owed("evs-timeout q"), 0);
    assert_eq!(owed("evs-exchange q; evs-timeout q"), 1);
    assert_eq!(owed("evs-exchange q; fail q"), 0);
    assert_eq!(owed("settle"), 0);
}

#[test]
fn an_obligation_passes_to_the_next_transitional_set() {
    // Only q takes m while its sender is there. r learns of it from q, and both keep it.
    let run = Run::parse(
        "processes p q r s\nrules full\nsend s agreed x\nsend p safe m\nreceive p m\n\
         partition p q r | s\nevs-start p\nevs-join q\nevs-join r\nevs-agree p\nevs-exchange q\n\
         fail p\nreconfigure\nsettle\nexpect q: T{q,r} m R{q,r}\nexpect r: T{q,r} m R{q,r}",
    );
    assert_eq!(run.unwrap().failed_expectations(), []);
}
