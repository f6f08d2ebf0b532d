//! Lines that play, though not as they were meant.

use evs_lab::syntax::{Intent, Script};

fn doubts(names: &str) -> Vec<(String, Intent)> {
    let text = format!("title T\nprocesses {names}");
    let remarks = Script::parse(&text).unwrap().remarks();
    remarks.into_iter().map(|remark| (text[remark.span].to_owned(), remark.intent)).collect()
}

#[test]
fn a_word_that_became_a_process_is_pointed_out() {
    for (names, word, intent) in [
        ("p, q and r", "and", Intent::Word),
        ("3", "3", Intent::Count),
        ("p1-p5", "p1-p5", Intent::Range),
        ("a-e", "a-e", Intent::Range),
        ("p q -- two nodes", "--", Intent::Comment),
        ("p q — the two", "—", Intent::Comment),
    ] {
        assert_eq!(doubts(names), [(word.to_owned(), intent)]);
    }
    assert_eq!(doubts("3 nodes").len(), 2);
}

#[test]
fn ordinary_names_get_no_remark() {
    for names in ["p q r", "1 2 | 3", "node-1", "a-1", "dc1-a dc2-a", "p # and q", "10.0.0.1"] {
        assert_eq!(doubts(names), []);
    }
}
