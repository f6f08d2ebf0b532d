//! Files with no `rules` line.

use crate::command::evs;

const HELD: &str = "processes p q\nsend p fifo a\nsend p fifo b\nreceive q b\n";

#[test]
fn a_file_and_a_search_are_strict() {
    assert_eq!(evs(&["why", "-", "--json", "deliver q b"], HELD).json(0)["enabled"], false);
    let search = evs(&["search", "--break", "fifo", "--processes", "2"], "");
    assert_eq!((search.status, search.out.as_str()), (0, ""));
    assert!(search.err.contains("under strict"), "{}", search.err);
}

#[test]
fn a_file_that_only_spec_plays_gets_one_remark_on_its_line() {
    let file = format!("{HELD}branch One\nsettle\nbranch Two\ndeliver q b\n");
    let ran = evs(&["check", "-"], &file);
    assert!(ran.out.contains("branch Two: broken fifo"), "{}", ran.out);
    assert_eq!(ran.err.matches("remark: EVS forbids this. ").count(), 1, "{}", ran.err);
    assert!(ran.err.contains("<stdin>:8:1"), "{}", ran.err);
    assert!(evs(&["run", "-", "--json"], &file).out.contains(r#""rules":"spec""#));
    evs(&["run", "-", "--branch", "Two", "--rules", "strict"], &file).refusal();
}

#[test]
fn a_scenario_that_the_command_writes_names_its_rules() {
    let overtaking = format!("{HELD}deliver q b\n");
    let story = format!("{HELD}explore\n");
    for (arguments, input, rules) in [
        (&["export", "-", "--format", "evs"][..], HELD, "strict"),
        (&["export", "-", "--format", "evs", "--steps", "1"], HELD, "strict"),
        (&["export", "-", "--format", "evs"], &overtaking, "spec"),
        (&["endings", "-", "--witness", "1"], &story, "strict"),
        (&["search", "-", "--rules", "spec"], &story, "spec"),
    ] {
        let written = evs(arguments, input).out;
        assert!(written.contains(&format!("processes p q\nrules {rules}\n")), "{arguments:?}");
    }
}
