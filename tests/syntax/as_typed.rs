//! Files as Notepad, Word and chat windows leave them mean what the clean ones do.

use evs_lab::syntax::{FileError, Script, Statement, file_text, step_line};

use crate::examples;
use crate::scenario_laws::statements;

const TEXT_KEYWORDS: [&str; 11] = [
    "title", "note", "ask", "right", "wrong", "because", "hint", "student", "branch", "compare",
    "try",
];

/// Changes every line but comments and those that carry prose.
fn each_statement(text: &str, change: impl Fn(&str) -> String) -> String {
    let is_prose = |line: &str| {
        let first = line.split_whitespace().next();
        first.is_none_or(|word| word.starts_with('#') || TEXT_KEYWORDS.contains(&word))
    };
    text.lines()
        .map(|line| if is_prose(line) { line.to_owned() } else { change(line) } + "\n")
        .collect()
}

fn variants(text: &str) -> Vec<(&'static str, String)> {
    let swap = |from: &str, to: &str| each_statement(text, |line| line.replace(from, to));
    vec![
        ("CRLF", text.replace('\n', "\r\n")),
        ("lone CR", text.replace('\n', "\r")),
        ("CRLF converted twice", text.replace('\n', "\r\r\n")),
        ("Shift+Enter in Word", text.replace('\n', "\u{b}")),
        ("line separators", text.replace('\n', "\u{2028}")),
        ("byte-order mark", format!("\u{feff}{text}")),
        ("no last newline", text.trim_end().to_owned()),
        ("blank lines and indentation", text.replace('\n', " \t\n\n \u{a0}\t")),
        ("tabs", text.replace(' ', "\t")),
        ("no-break spaces", text.replace(' ', "\u{a0}")),
        ("wide spaces", swap(" ", "\u{3000}\u{202f} ")),
        ("capitals", each_statement(text, str::to_uppercase)),
        ("comments", each_statement(text, |line| format!("{line}# it’s: {{ | …"))),
        ("comments with slashes", each_statement(text, |line| format!("// a\n{line}// b"))),
        ("a Markdown fence", format!("```evs\n{text}\n```\n")),
        ("tight bars", swap(" | ", "|")),
        ("space before a colon", swap(":", "\u{a0}:")),
        ("space after a comma", swap(",", ", ")),
        ("ellipsis", swap("...", "…")),
        ("non-breaking hyphens", swap("-", "\u{2011}")),
        ("en dashes", swap("-", "–")),
        ("zero-width spaces", swap("e", "\u{200b}e\u{2060}")),
        ("soft hyphens", swap("t", "t\u{ad}")),
        ("direction marks", text.replace('\n', "\u{200e}\n\u{202a}")),
        (
            "full-width signs",
            each_statement(text, |line| {
                line.replace(':', "：")
                    .replace('|', "｜")
                    .replace(',', "，")
                    .replace('{', "｛")
                    .replace('}', "｝")
            }),
        ),
        ("a curly prime", swap("evs-join", "EVS-START’")),
    ]
}

#[test]
fn variants_of_every_example_mean_the_same() {
    for (path, text) in examples::all() {
        let clean = Script::parse(&text).unwrap();
        for (name, variant) in variants(&text) {
            let context = format!("{} with {name}", path.display());
            let script =
                Script::parse(&variant).unwrap_or_else(|error| panic!("{context}: {error}"));
            assert_eq!(statements(&script), statements(&clean), "{context}");
            assert_eq!(script.names(), clean.names(), "{context}");
        }
    }
}

fn last_step(text: &str) -> String {
    let script = Script::parse(text).unwrap();
    let Statement::Step(step) = &script.lines().last().unwrap().statement else { panic!() };
    step_line(step, script.names())
}

#[test]
fn any_apostrophe_or_prime_makes_a_join() {
    for prime in ['\'', '’', '‘', '′', '`', '´', 'ʼ'] {
        assert_eq!(last_step(&format!("processes p\nEvs-Start{prime} p")), "evs-join p");
    }
}

#[test]
fn braces_and_commas_count_as_spaces_in_lists() {
    let typed =
        Script::parse("processes {p,q}|{r}\npartition {p}|q,r\nchange p p,q\nsettle at {p, q}");
    let clean =
        Script::parse("processes p q | r\npartition p | q r\nchange p {p q}\nsettle at p q");
    assert_eq!(statements(&typed.unwrap()), statements(&clean.unwrap()));
}

#[test]
fn each_braced_set_is_a_group() {
    let typed = "processes {p,q} {r,s}\npartition {p} {q, r}\npartition p {q}{r} s\n\
        allow partition {p} {q r} max 1\npartition {p q r}";
    let clean = "processes p q | r s\npartition p | q r\npartition p | q | r | s\n\
        allow partition p | q r max 1\npartition p q r";
    let [typed, clean] = [typed, clean].map(|text| Script::parse(text).unwrap());
    assert_eq!(statements(&typed), statements(&clean));
}

#[test]
fn a_message_may_differ_from_a_process_only_in_case() {
    let text = "processes A B\nsend A safe a\nsettle a at a\nexpect B: ... a\nreceive B ack A a";
    assert_eq!(last_step(text), "receive B ack A a");
}

#[test]
fn dots_between_labels_are_still_an_ellipsis() {
    let [tight, clean] = ["a...b…c.1", "a ... b ... c.1"]
        .map(|row| Script::parse(&format!("processes p\nexpect p: {row}")).unwrap());
    assert_eq!(statements(&tight), statements(&clean));
}

#[test]
fn a_name_of_any_script_matches_in_any_case_and_prints_as_first_spelled() {
    for (first, later) in [
        ("Zoë", "ZOE\u{308}"),
        ("Straße", "STRASSE"),
        ("Οδός", "ΟΔΌΣ"),
        ("Иван", "иван"),
        ("नमस्ते", "नमस्ते"),
        ("น้ำ", "น้ำ"),
        ("10.0.0.1", "10.0.0.1"),
        ("db.example.org", "DB.example.org"),
        ("m'", "M′"),
        ("m''", "m’’"),
        ("P₁", "p₁"),
        ("m²", "m²"),
        ("Hawaiʻi", "HAWAIʻI"),
        ("节点_1", "节点_1"),
        ("한", "\u{1112}\u{1161}\u{11ab}"),
    ] {
        assert_eq!(last_step(&format!("processes {first}\nfail {later}")), format!("fail {first}"));
        let sent = format!("processes p\nsend p safe {first}\nack P {later}");
        assert_eq!(last_step(&sent), format!("ack p {first}"));
    }
    assert_eq!(last_step("processes Zoe\u{308}\nfail zoë"), "fail Zoë");
}

#[test]
fn text_in_another_encoding_says_how_to_save_it() {
    let text = "processes p\nnote café\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = text.chars().map(|character| character as u8).collect();
    assert_eq!(
        file_text(&[&[0xff, 0xfe], &utf16[..]].concat()),
        Err(FileError::NotUtf8 { line: 1 })
    );
    let error = file_text(&latin1).unwrap_err();
    assert_eq!(error, FileError::NotUtf8 { line: 2 });
    assert!(error.to_string().contains("Save it as plain text with the encoding UTF-8"));
}

#[test]
fn utf16_without_a_mark_is_named_although_it_is_valid_utf8() {
    for text in ["processes p\n", "# first\nprocesses p\n", "\nprocesses p"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
            let error = Script::parse(file_text(&bytes).unwrap()).unwrap_err();
            assert!(error.message.contains("UTF-16"), "{error}");
        }
    }
}
