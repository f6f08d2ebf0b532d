use evs_lab::diagram::text::Font;
use evs_lab::model::{Label, Names};

const FONT: Font = Font::bold(12);

#[test]
fn a_shortened_name_fits_and_keeps_both_ends() {
    assert_eq!(FONT.shorten("p", 20), "p");
    assert_eq!(FONT.shorten("replica-in-the-east-1", 48), "rep…t-1");
    assert_ne!(FONT.shorten("replica-east", 70), FONT.shorten("replica-west", 70));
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
fn a_set_of_long_names_keeps_a_part_of_the_first() {
    let processes = ["coordinator", "observer", "replica"].map(Label::new).to_vec();
    let names = Names { processes, messages: Vec::new() };
    let within = |room| FONT.shorten_set(&names, names.everyone(), room);
    assert_eq!(within(72), "{co…or,+2}");
    assert!((40..300).all(|room| FONT.width(&within(room)) <= room));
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
