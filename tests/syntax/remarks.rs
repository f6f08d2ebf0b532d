//! Lines that play, though not as they were meant.

use evs_lab::syntax::{Doubt, Script};

fn doubts(names: &str) -> Vec<(String, Doubt)> {
    let text = format!("title T\nprocesses {names}");
    let remarks = Script::parse(&text).unwrap().remarks();
    remarks.into_iter().map(|remark| (text[remark.span].to_owned(), remark.doubt)).collect()
}

#[test]
fn a_word_that_became_a_process_is_pointed_out() {
    for (names, word, doubt) in [
        ("p, q and r", "and", Doubt::Word),
        ("3", "3", Doubt::Count),
        ("p1-p5", "p1-p5", Doubt::Range),
        ("a-e", "a-e", Doubt::Range),
        ("p q -- two nodes", "--", Doubt::Comment),
        ("p q — the two", "—", Doubt::Comment),
    ] {
        assert_eq!(doubts(names), [(word.to_owned(), doubt)]);
    }
    assert_eq!(doubts("3 nodes").len(), 2);
}

#[test]
fn ordinary_names_get_no_remark() {
    for names in ["p q r", "1 2 | 3", "node-1", "a-1", "dc1-a dc2-a", "p # and q", "10.0.0.1"] {
        assert_eq!(doubts(names), []);
    }
}
