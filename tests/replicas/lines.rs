//! The lines and conditions of an account, typed well and badly.

use evs_lab::Scenario;
use evs_lab::model::{Account, Policy, Quorum};
use evs_lab::play::Run;
use evs_lab::syntax::{Statement, condition_text};

use crate::{BANK, confirmed, run};

#[test]
fn mistakes_read_well() {
    let without = [
        "send p safe m withdraw 80",
        "send p safe deposit 80",
        "transfer p",
        "policy timid",
        "quorum last",
        "expect balance p 100",
        "expect replica p primary:",
        "expect broken consistency",
        "allow send p safe m withdraw 80",
        "replicate 100",
        "replicate acount 100",
        "replicate account",
        "replicate account 1000000001",
        "send p safe m; replicate account 100",
    ];
    let with = [
        "send p safe m withdraw",
        "send p safe m withdraw 0",
        "send p safe m withdraw -5",
        "send p safe m withdraw −5",
        "send p safe m withdraw +5",
        "send p safe m withdraw $80",
        "send p safe m withdraw 80.50",
        "send p safe m withdraw 1,000",
        "send p safe m withdraw 1 000",
        "send p safe m withdraw 1e3",
        "send p safe m withdraw 80 euros",
        "send p safe m withdraw 99999999999999999999999",
        "send p safe m withdrw 80",
        "send p safe m 80",
        "send p safe withdraw 80",
        "send p safe m deposit 999999900; send p safe n deposit 1",
        "replicate account 5",
        "policy carefull",
        "policy eager; policy timid",
        "quorum most",
        "settle; policy timid",
        "transfer p",
        "expect balance p",
        "expect replica p primry: m",
        "expect replica p m",
        "expect replica p: (a b)",
        "expect replica p: ?",
        "expect ballance p 100",
    ];
    let cases =
        without.map(|it| ("processes p q r", it)).into_iter().chain(with.map(|it| (BANK, it)));
    let told = cases.map(|(head, lines)| {
        let error = Run::parse(&format!("{head}; {lines}").replace("; ", "\n")).unwrap_err();
        format!("{lines}\n  {error}\n")
    });
    insta::assert_snapshot!(told.collect::<String>());
}

#[test]
fn settings_stand_in_any_order_and_letter_case() {
    let run = run("Quorum LAST; POLICY Timid; Replicate Account 007; processes p");
    let account = Account { opening: 7, policy: Policy::Timid, quorum: Quorum::Last };
    assert_eq!(run.script().account(), Some(account));
}

#[test]
fn the_largest_account_can_be_filled_and_emptied() {
    confirmed(
        "processes p; replicate account 1; send p safe a deposit 999999999; settle; \
         expect balance p 1000000000; send p safe b withdraw 1000000000; settle; expect balance p 0",
    );
}

#[test]
fn the_new_words_can_still_be_names_and_labels() {
    let lines = "send replica safe withdraw; send balance safe deposit; send transfer safe policy; \
                 settle; expect replica: withdraw deposit policy; fail balance; \
                 expect balance failed: ...";
    confirmed(&format!("processes replica balance transfer; {lines}"));
    confirmed(&format!(
        "processes replica balance transfer; replicate account 9; {lines}; \
         expect replica replica primary:; expect replica transfer primary: ...; \
         expect replica balance vulnerable:; expect balance balance 9"
    ));
}

#[test]
fn a_replicas_row_matches_with_dots_and_prints_as_it_was_typed() {
    let conditions = [
        ("replica p: a b? (c)", true),
        ("replica p: ... b? ...", true),
        ("replica p: ... (c)", true),
        ("replica p: a b (c)", false),
        ("replica p: a b?", false),
        ("replica p primary: ...", false),
        ("not replica p vulnerable: ...", true),
        ("balance p 99", true),
        ("paid 1", true),
        ("paid 3", false),
        ("did send p safe b withdraw 2", true),
        ("did send p safe b", true),
        ("did send p safe b withdraw 3", false),
    ];
    for (text, is_true) in conditions {
        let run = run(&format!(
            "{BANK}; send p safe a withdraw 1; settle; send p safe b withdraw 2; \
             partition p | q r; reconfigure; settle; send p safe c deposit 4; settle; expect {text}"
        ));
        assert_eq!(run.failed_expectations().is_empty(), is_true, "{text}");
        let last = &run.script().lines().last().unwrap().statement;
        let Statement::Expect(condition) = last else { panic!("{text}") };
        assert_eq!(condition_text(condition, run.names()), text);
    }
}

#[test]
fn an_account_can_be_played_line_by_line_and_a_refused_line_changes_nothing() {
    let mut scenario = Scenario::parse("processes p q\n").unwrap();
    assert!(scenario.play("policy eager").is_err());
    for line in
        ["replicate account 100", "policy eager", "partition p | q", "reconfigure", "settle"]
    {
        scenario.play(line).unwrap();
    }
    assert!(scenario.play("send p safe a deposit 1000000000").is_err());
    for line in ["send p safe a deposit 999999900", "send q safe b withdraw 70", "settle"] {
        scenario.play(line).unwrap();
    }
    assert_eq!(scenario.broken()[0].guarantee.name(), "consistency");
    assert_eq!(Scenario::parse(scenario.text()).unwrap().broken(), scenario.broken());
}
