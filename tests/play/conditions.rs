use crate::run;

fn assert_conditions(lines: &str, true_ones: &[&str], false_ones: &[&str]) {
    for (conditions, wanted) in [(true_ones, true), (false_ones, false)] {
        for condition in conditions {
            for (prefix, wanted) in [("", wanted), ("not ", !wanted)] {
                let run = run(&format!("{lines}; expect {prefix}{condition}"));
                assert_eq!(run.failed_expectations().is_empty(), wanted, "{prefix}{condition}");
            }
        }
    }
}

#[test]
fn a_row_matches_whole_with_dots_for_any_entries() {
    assert_conditions(
        "processes p q; send p agreed a; send p agreed b; settle; fail q; reconfigure; settle",
        &[
            "p: a b T{p} R{p}",
            "p: ...",
            "p: a ... b ... ... R{p}",
            "p: ... b T{p} ...",
            "q failed: A B",
        ],
        &[
            "p: a b",
            "p: ... b ... a ...",
            "p: a b T{p} ... T{p} R{p}",
            "p: ... R{p} R{p}",
            "q: a b",
            "p: ... c ...",
        ],
    );
}

#[test]
fn did_and_can_accept_any_spelling_of_a_group() {
    assert_conditions(
        "processes p q r; evs-start p; evs-join q {p q r}; evs-join r; evs-agree q",
        &["did evs-join q", "did evs-join r {r q p}", "did evs-agree r", "can evs-exchange p"],
        &["did evs-join q abort", "did evs-join q {p q}", "did evs-start q", "can evs-agree p"],
    );
    assert_conditions(
        "processes p q r; change p {p r}; change q {q r}; evs-start p; evs-start q",
        &["can evs-join r", "can evs-join r {q r}", "settled"],
        &["can evs-join r {p q r}"],
    );
}

#[test]
fn a_condition_may_name_a_message_that_is_not_sent() {
    assert_conditions(
        "processes p q; send p fifo a; receive q a",
        &["held q a", "can send q safe b", "did send p fifo a"],
        &[
            "held p a",
            "held q b",
            "can deliver q b",
            "can send q safe a",
            "did send p safe a",
            "did send p fifo b",
            "settled",
        ],
    );
}

#[test]
fn broken_means_at_least_those() {
    assert_conditions(
        "processes p q; rules spec; send p fifo a; send p fifo b; settle b at q",
        &["broken fifo"],
        &["holds", "broken fifo causal"],
    );
}
