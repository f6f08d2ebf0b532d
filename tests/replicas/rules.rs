//! Each clause of the state transfer, and when it is enabled.

use evs_lab::replicas::Cash;

use crate::{BANK, confirmed};

const SPLIT: &str = "partition p | q r; reconfigure; settle";
const MERGE: &str = "partition p q r; reconfigure; settle";

#[test]
fn a_starting_group_is_primary_only_if_it_is_a_majority() {
    confirmed(
        "processes p q | r; replicate account 5; expect replica p primary:; expect replica r:; \
         expect balance r 5; expect settled",
    );
    confirmed("processes p q | r s; replicate account 0; expect replica p:; expect replica s:");
}

#[test]
fn a_transfer_needs_every_member_in_the_configuration_and_in_reach_and_happens_once() {
    confirmed(&format!(
        "{BANK}; expect not can transfer p; partition p | q r; reconfigure; \
         settle until q: T{{q,r}} R{{q,r}}; expect not can transfer q; \
         settle until can transfer r; change r {{r}}; expect not can transfer q; \
         change r {{q r}}; expect not did transfer q; transfer r; expect did transfer q; \
         expect not can transfer q; expect replica q primary:"
    ));
}

#[test]
fn settle_takes_a_transfer_before_a_packet_and_names_it_by_its_first_member() {
    let lines = "partition p | q r; reconfigure; settle at p; settle until can transfer r";
    let run =
        confirmed(&format!("{BANK}; {lines}; send r safe m; settle at r; expect can transfer r"));
    let steps: Vec<_> = run.world().steps().into_iter().map(|it| run.end().line(it)).collect();
    assert_eq!(steps[..2], ["transfer q", "receive q m"]);
}

#[test]
fn an_update_that_a_transfer_has_applied_is_not_applied_again_when_it_is_delivered() {
    confirmed(&format!(
        "{BANK}; partition p | q r; reconfigure; settle until can transfer q; \
         send q agreed m withdraw 30; settle m at q; expect replica q: (m); transfer q; \
         expect replica r primary: m; settle; expect did deliver r m; expect balance r 70"
    ));
}

#[test]
fn waiting_updates_are_applied_by_sender_and_then_in_the_order_sent() {
    confirmed(&format!(
        "{BANK}; partition p | q | r; reconfigure; settle; send r safe a withdraw 60; \
         send q safe b deposit 5; send p safe c withdraw 60; send q safe d withdraw 45; settle; \
         {MERGE}; expect replica r primary: c b d a; expect balance r 0"
    ));
}

#[test]
fn what_one_witness_lacks_loses_its_doubtful_place() {
    confirmed(&format!(
        "{BANK}; send r safe a withdraw 80; partition p q | r; reconfigure; settle; \
         expect replica r: a?; partition p | q; reconfigure; settle; send p safe b withdraw 70; \
         settle; {MERGE}; expect replica r primary: b a; expect balance r 30"
    ));
}

#[test]
fn a_merge_undoes_the_losing_list_but_not_its_cash() {
    let run = confirmed(&format!(
        "{BANK}; policy eager; {SPLIT}; send p safe a withdraw 80; send q safe b withdraw 30; \
         send q safe c withdraw 40; settle; {MERGE}; expect replica p: b c; expect balance p 30; \
         expect broken consistency"
    ));
    assert_eq!(run.end().bank().unwrap().cash(), Cash { paid: 150, funds: 100 });
}

#[test]
fn the_later_primary_wins_over_the_longer_list() {
    confirmed(&format!(
        "{BANK}; policy majority; send p safe a withdraw 1; send p safe b withdraw 2; {SPLIT}; \
         send q safe c withdraw 4; settle; expect replica p: a b; {MERGE}; \
         expect replica p primary: c; expect balance p 96"
    ));
}

#[test]
fn a_deposit_counts_from_when_any_replica_could_pay_it_out() {
    let run = confirmed(&format!(
        "{BANK}; send p agreed a deposit 50; send q agreed b withdraw 150; settle at q; \
         expect balance q 0; expect balance p 100; expect holds"
    ));
    assert_eq!(run.end().bank().unwrap().cash(), Cash { paid: 150, funds: 150 });
}

#[test]
fn only_careful_makes_a_crashed_primary_vulnerable_and_one_witness_clears_it() {
    let crash = "fail r; recover r";
    confirmed(&format!("{BANK}; policy timid; {crash}; expect replica r:"));
    confirmed(&format!(
        "{BANK}; {crash}; expect replica r vulnerable:; {SPLIT}; expect replica r primary:"
    ));
    confirmed(&format!(
        "{BANK}; {crash}; fail q; recover q; fail p; recover p; {SPLIT}; \
         expect replica q vulnerable:; {MERGE}; expect replica q primary:"
    ));
}
