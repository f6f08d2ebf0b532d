//! Small logs in the forms that the recordings of Galera lack.

use crate::incidents::outlines;
use crate::{import, logs, rows, views};

const A: &str = "0a0a0a0a-1111";
const B: &str = "0b0b0b0b-2222";

fn mariadb(id: &str, members: &[&str]) -> String {
    let members: String = members.iter().map(|member| format!("\t{member},0\n")).collect();
    format!(
        "WSREP: view(view_id({id}) memb {{\n{members}}} joined {{\n}} left {{\n}} partitioned {{\n}})"
    )
}

fn percona(id: &str, members: &[&str]) -> String {
    let members: String = members.iter().map(|member| format!("\t{member},0\n")).collect();
    format!(
        "[Galera] Current view of cluster as seen by this node\nview (view_id({id})\nmemb {{\n{members}\t}}\n\
         joined {{\n\t}}\nleft {{\n\t}}\npartitioned {{\n\t}}\n)"
    )
}

/// Node a starts with b, and is cut off. A state dump quotes other views in between.
fn messages(view: fn(&str, &[&str]) -> String) -> Vec<String> {
    let quoted = |kind| {
        format!(
            "state dump:\ncurrent_view={}",
            view(&format!("{kind},{B},9"), &[B]).split_once(' ').unwrap().1
        )
    };
    vec![
        format!("WSREP: ({A}, 'ssl://0.0.0.0:4567') listening at ssl://0.0.0.0:4567"),
        view(&format!("PRIM,{A},2"), &[A, B]),
        quoted("REG"),
        quoted("PRIM"),
        view(&format!("NON_PRIM,{A},2"), &[A]),
        view(&format!("NON_PRIM,{A},7"), &[A]),
    ]
}

#[test]
fn each_build_and_each_way_of_logging_gives_the_same_row_and_story() {
    let forms: [fn(String) -> String; 5] = [
        |message| format!("2026-01-05T08:00:07.123456Z 0 [Note] {message}\n"),
        |message| {
            message
                .lines()
                .map(|it| {
                    format!("2026-01-05T08:00:07+01:00 a mysqld[9]: {}\n", it.replace('\t', "#011"))
                })
                .collect()
        },
        |message| {
            format!(
                "2026-01-05T08:00:07+01:00 a mysqld: {}\n",
                message.replace('\t', "#011").replace('\n', "#012")
            )
        },
        |message| {
            format!(
                "2026-01-05T08:00:07+0100 a mysqld[9]: {}\n",
                message.replace('\n', "\n          ")
            )
        },
        |message| {
            format!("{{\"log\":{:?}}}\n", format!("2026-01-05T08:00:07.1Z 0 [Note] {message}\n"))
        },
    ];
    for view in [mariadb, percona] {
        for form in forms {
            let log: String = messages(view).into_iter().map(form).collect();
            let imported = import(&[("a.err", &log)]).unwrap();
            assert_eq!(
                rows(&imported),
                [format!("a: R{A}.2{{a,node-0b0b0b0b}} T{{a}} R{A}.7{{a}}")],
                "{log}"
            );
            assert_eq!(outlines(&imported)[0], "not-primary 08:00:07 - a", "{log}");
        }
    }
}

#[test]
fn a_central_syslog_may_interleave_the_lines_of_several_views() {
    let line = |host: &str, line: &str| {
        format!("Dec 29 02:56:00 {host} mariadbd[1]: {}\n", line.replace('\t', "#011"))
    };
    let logs = logs("galera-partition");
    let mut sources: Vec<_> =
        logs.iter().map(|(name, log)| (name.replace(".log", ""), log.lines())).collect();
    let mut syslog = String::new();
    for _ in 0..logs.iter().map(|(_, log)| log.lines().count()).max().unwrap() {
        syslog
            .extend(sources.iter_mut().filter_map(|(host, lines)| Some(line(host, lines.next()?))));
    }
    assert_eq!(rows(&import(&[("syslog", syslog)]).unwrap()), rows(&import(&logs).unwrap()));
}

#[test]
fn a_transitional_configuration_is_the_old_id_s_view_or_the_members_of_both() {
    let row = |recording, index: usize| {
        views(&import(&logs(recording)).unwrap())[index]
            .replace("alpha", "a")
            .replace("bravo", "b")
            .replace("charlie", "c")
    };
    assert_eq!(
        row("galera-partition", 0),
        "a: R{a} T{a} R{a,b} T{a,b} R{a,b,c} T{a} R{a} T{a} R{a,b,c}"
    );
    assert_eq!(row("galera-start", 2), "c: R{a,b,c} T{c}");
}

#[test]
fn a_node_that_returns_with_a_new_id_is_the_same_node_but_no_companion() {
    let view = |id: &str, members: &[&str]| mariadb(id, members) + "\n";
    let start =
        |id| format!("WSREP: ({id}, 'tcp://0.0.0.0:4567') listening at tcp://0.0.0.0:4567\n");
    let (first, second) = (
        view("PRIM,0a0a0a0a,1", &["0a0a0a0a", "0b0b0b0b"]),
        view("PRIM,0a0a0a0a,3", &["0a0a0a0a", "0c0c0c0c"]),
    );
    let (a, b) = (
        start("0a0a0a0a") + &first + &second,
        start("0b0b0b0b") + &first + &start("0c0c0c0c") + &second,
    );
    assert_eq!(
        views(&import(&[("a.log", a), ("b.log", b)]).unwrap()),
        ["a: R{a,b} T{a} R{a,b}", "b: R{a,b} crash R{a,b}"]
    );
}

#[test]
fn a_name_is_only_text_and_one_that_all_nodes_have_names_none() {
    let renamed = |rename: &dyn Fn(&str) -> String| {
        let log = |(name, log): (String, String)| {
            (
                name,
                ["alpha", "bravo", "charlie"]
                    .iter()
                    .fold(log, |log, old| log.replace(old, &rename(old))),
            )
        };
        let imported =
            import(&logs("galera-start").into_iter().map(log).collect::<Vec<_>>()).unwrap();
        views(&imported)[2].clone()
    };
    assert_eq!(renamed(&|_| "localhost".to_owned()), "charlie: R{alpha,bravo,charlie} T{charlie}");
    assert_eq!(renamed(&|old| format!("<i>{}}} |\u{1b}", &old[..1])), "i-c: R{i-a,i-b,i-c} T{i-c}");
}
