use evs_lab::diagram::text::Font;
use evs_lab::model::{Label, Names, ProcessId};

const FONT: Font = Font::bold(12);

#[test]
fn a_shortened_name_fits_and_keeps_its_start_and_its_number() {
    assert_eq!(FONT.shorten("p", 20), "p");
    assert_eq!(FONT.shorten("replica-in-the-east-1", 48), "repli…1");
    assert_eq!(FONT.shorten("singapore", 48), "singa…");
    let processes = ["replica-east", "replica-west"].map(Label::new).to_vec();
    let names = Names { processes, ..Names::default() };
    assert_eq!(
        [0, 1].map(|id| FONT.shorten_name(&names, ProcessId(id), 60)),
        ["repl…ast", "repl…est"]
    );
    for name in ["WWWWWWWWWWWWWWWW", "進程進程進程進程進程", "Щщщщщщщщщ", "شششششششش"]
    {
        for room in 20..200 {
            assert!(FONT.width(&FONT.shorten(name, room)) <= room, "{name} in {room}");
        }
    }
}

#[test]
fn a_shortened_set_counts_the_members_left_out() {
    let processes = ["p", "q", "r", "s", "t", "u"].map(Label::new).to_vec();
    let names = Names { processes, messages: Vec::new() };
    let within = |room| FONT.shorten_set(&names, names.everyone(), room);
    assert_eq!([within(200), within(55), within(10)], ["{p,q,r,s,t,u}", "{p,q,+4}", "{…}"]);
}

#[test]
fn a_set_of_long_names_keeps_the_start_of_each_if_that_tells_them_apart() {
    let within = |all: [&str; 3], room| {
        let names = Names { processes: all.map(Label::new).to_vec(), ..Names::default() };
        FONT.shorten_set(&names, names.everyone(), room)
    };
    let cities = ["amsterdam", "frankfurt", "singapore"];
    assert_eq!(within(cities, 300), "{amsterdam,frankfurt,singapore}");
    assert_eq!([within(cities, 120), within(cities, 45)], ["{ams,fra,sin}", "{a,f,s}"]);
    assert_eq!(within(["node1", "node2", "node10"], 70), "{n1,n2,n10}");
    let alike = ["replica-east", "replica-west", "replica-north"];
    assert_eq!(within(alike, 120), "{replica-east,+2}");
    assert!((40..300).all(|room| FONT.width(&within(alike, room)) <= room));
}

#[test]
fn wrapping_loses_no_letter() {
    let text = "a title with averyveryveryverylongword in it";
    let lines = FONT.wrap(text, 100);
    assert!(lines.iter().all(|line| FONT.width(line) <= 100));
    assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
}

#[test]
fn widths_are_those_of_the_bundled_typeface() {
    // Inter's 0 is 0.631 em wide, or 0.674 em in bold.
    assert_eq!(Font::regular(100).width("0000000000"), 632);
    assert_eq!(Font::bold(100).width("0000000000"), 675);
}
