//! Every mistake is placed and named.

use evs_lab::syntax::Script;

/// Each follows a `processes` line and a `send`. A slash separates lines.
const MISTAKES: &str = "\
setle
start p
Hello everyone
• settle
> settle
{\\rtf1\\ansi
settle.
1. send p safe x
2) settle
12 settle
settle; settle
fail p; settle
crash q
restart alice
merge
heal
split q | p alice
leave q
multicast q total x
drop first to q
allow crash
send p total x
send p atomic x
send p safe 'x'
fail\u{1b} p
send
send p x
send p saef x
send p safe
send p safe first
send p safe q
send p safe until
send p safe “x”
send p safe x y
fail x
fail alise
fail first
fail p q
change p
evs-start p abrot
evs-join p q abrot
deliver p frist
deliver p q
receive p akc q first
receive p ack first
partition
partition p | | q
partition p q | P
settle p
settle untill settled
settle at
settle at p untill settled
settle until
note
note: hello
rules strict
rules stirct
processes r
title A/title B
expect hold
expect delivered p first
expect p first
expect x: first
expect p faild:
expect p: first | q: first
expect p: first ..
expect p: R{p,q
expect p: R{}
expect p: R(p)
expect p: {p}
expect p: T{x}
expect broken
expect broken total
expect did settle
expect held p
allow note
allow fail x
allow fail p mx 1
allow fail p max once
allow send p saef
right yes
ask Why?/because so
ask Why?/wrong no
ask Why?/wrong no/settle
explore/settle
explore/deliver p first
solution/hint Look.";

#[test]
fn mistakes_read_well() {
    let later = MISTAKES.lines().map(|lines| {
        (lines, format!("processes p q alice\nsend p safe first\n{}", lines.replace('/', "\n")))
    });
    let opening = ["", "fail p", "processes", "processes p P", "processes p at", "processes: p q"];
    let report: String = (opening.into_iter().map(|text| (text, text.to_owned())).chain(later))
        .map(|(typed, text)| format!("{typed:?}\n    {}\n", Script::parse(&text).unwrap_err()))
        .collect();
    insta::assert_snapshot!(report);
}

#[test]
fn columns_count_characters_and_not_the_byte_order_mark() {
    let text = "\u{feff}processes é 节点 at";
    let error = Script::parse(text).unwrap_err();
    assert_eq!((error.line, error.column, &text[error.span]), (1, 16, "at"));
}
