//! Links, whole, mangled and cut off.

use evs_lab::syntax::{BuiltIn, Link, LinkError, LinkTarget, is_link};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::examples;

const BASE: &str = "https://example.org/evs/";

fn wrapped(url: &str, width: usize, between: &str) -> String {
    let lines: Vec<&str> =
        url.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap()).collect();
    lines.join(between)
}

fn manglings(url: &str) -> Vec<String> {
    let encoded = |text: &str| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string();
    vec![
        url.to_owned(),
        url[BASE.len()..].to_owned(),
        format!("\u{feff}  {url}\r\n"),
        format!("{url}."),
        format!("{url}=="),
        format!("({url}), thanks"),
        format!("<{url}>"),
        format!("{url} is where it goes wrong"),
        format!("Exercise #3\n\n{url}\nThanks\nZoë"),
        format!("{}\nBob", wrapped(url, 76, "\n")),
        format!("“{url}”"),
        format!("[my run]({url})"),
        format!("[{url}]({url})"),
        format!("Solution: {url}"),
        format!("Right, try this:\n{url}"),
        format!("Here is mine: {url}\n\nSent from my phone"),
        format!("[InternetShortcut]\r\nURL={url}\r\n"),
        format!("{url}&utm_source=mail"),
        url.replace('#', "?fbclid=1#future=yes&"),
        url.replace('&', "&amp;"),
        url.replace('&', "%26").replace('=', "%3D"),
        url.replace('_', "\\_"),
        url.replace('-', "\u{2011}"),
        encoded(url),
        format!("https://filter.example/?url={}&data=05", encoded(&encoded(url))),
        wrapped(url, 72, "\r\n"),
        wrapped(url, 29, "\n> > "),
        wrapped(url, 40, "%20"),
        wrapped(url, 10, "\u{200b}"),
    ]
}

#[test]
fn a_link_to_any_example_survives_mail_and_chat() {
    for (_, text) in examples::all() {
        let link = Link { text, at: Some(12), embed: true, ..Link::default() };
        for mangled in manglings(&link.url(BASE)) {
            assert!(is_link(&mangled), "{mangled}");
            assert_eq!(
                LinkTarget::parse(&mangled),
                Ok(LinkTarget::Scenario(link.clone())),
                "{mangled}"
            );
        }
    }
}

#[test]
fn every_prefix_of_a_link_says_that_it_is_cut_off() {
    for (_, text) in examples::all() {
        let url = Link { text, at: Some(12), embed: true, ..Link::default() }.url(BASE);
        for end in "https://".len()..url.len() {
            let expected = if end <= BASE.len() + 1 { LinkError::Empty } else { LinkError::CutOff };
            assert!(is_link(&url[..end]) && expected.to_string().contains("cut off"));
            for tail in ["", "…"] {
                let cut = format!("{}{tail}", &url[..end]);
                assert_eq!(LinkTarget::parse(&cut), Err(expected), "{cut}");
            }
        }
    }
}

#[test]
fn no_short_word_after_a_cut_link_completes_it() {
    let letters = || ('a'..='z').map(String::from);
    let pairs = letters().flat_map(|first| letters().map(move |second| format!("{first}{second}")));
    let spellings = |word: String| [word.to_uppercase(), word];
    let others = letters().map(|letter| letter + "2").chain(["Bob", "-", "--"].map(String::from));
    let words: Vec<_> = letters().chain(pairs).flat_map(spellings).chain(others).collect();
    let text = include_str!("../vectors/runs/opening.evs").to_owned();
    let whole = Link { text, ..Link::default() };
    let url = whole.url(BASE);
    for end in url.len() - 80..url.len() {
        for word in &words {
            let cut = format!("{} {word}", &url[..end]);
            if let Ok(opened) = LinkTarget::parse(&cut) {
                assert_eq!(opened, LinkTarget::Scenario(whole.clone()), "{cut}");
            }
        }
    }
}

/// `processes p`, compressed by zlib.
const PAYLOAD: &str = "KyjKT04tLk4tVigAAA";

#[test]
fn keys_are_written_in_one_order_and_read_in_any() {
    let link = Link { text: "processes p".to_owned(), at: Some(3), embed: true, ..Link::default() };
    assert!(
        link.url("https://example.org/#old").starts_with("https://example.org/#v=2&at=3&embed&s=")
    );
    let reordered = format!("#s={PAYLOAD}&settings=x&at=3&v=2&embed.");
    assert_eq!(LinkTarget::parse(&reordered), Ok(LinkTarget::Scenario(link)));
}

#[test]
fn a_position_that_is_no_number_opens_the_start() {
    let link = Link { text: "processes p".to_owned(), ..Link::default() };
    for at in ["-1", "end", ""] {
        let opened = LinkTarget::parse(&format!("#v=2&at={at}&s={PAYLOAD}"));
        assert_eq!(opened, Ok(LinkTarget::Scenario(link.clone())));
    }
}

#[test]
fn built_in_scenarios_are_named() {
    let named = |name: &str, embed| BuiltIn { name: name.to_owned(), embed, ..BuiltIn::default() };
    assert_eq!(
        LinkTarget::parse("#lesson=Safe-1 is next)."),
        Ok(LinkTarget::Lesson(named("safe-1", false)))
    );
    assert_eq!(
        LinkTarget::parse("#embed&example=a/../b"),
        Ok(LinkTarget::Example(named("a", true)))
    );
}

#[test]
fn each_fault_has_its_error() {
    for (link, error) in [
        ("#main", LinkError::Empty),
        ("#lesson=", LinkError::CutOff),
        ("#v=3&s=!", LinkError::NewerVersion),
        ("#v=99999999999999999999999&at=later", LinkError::NewerVersion),
        (&format!("#v=one&s={PAYLOAD}"), LinkError::Damaged),
        (&format!("#v=1&s={PAYLOAD}thanks"), LinkError::Damaged),
        ("#v=1&s=____", LinkError::Damaged),
        ("#v=1&s=-w8A", LinkError::NotUtf8),
    ] {
        assert_eq!(LinkTarget::parse(link), Err(error), "{link}");
    }
}

#[test]
fn a_scenario_that_mentions_a_link_is_not_one() {
    for text in [
        "#v=1 of my run\nprocesses p",
        "# from https://example.org/#lesson=safe\nproceses p",
        "note See https://example.org/\nproceses p",
        "p: a b\nq: b a\nnote From https://example.org/exam.pdf",
        "// https://example.org/exam.pdf\nhistory\np: a b",
        "note After https://example.org/#v=1&s=KyjKT04tLk4tVigAAA\nproceses p\nfail p",
    ] {
        assert!(!is_link(text), "{text}");
    }
    assert!(is_link("Ann: #v=1&s=KyjKT04tLk4tVigAAA") && is_link("Ann: see #lesson=safe"));
}
