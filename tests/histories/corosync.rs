//! Small logs in the forms that the recordings of Corosync lack, and input that is refused.

use evs_lab::import::{ImportError, Importer};

use crate::recordings::whole;
use crate::{import, logs, rows};

fn log(host: &str, messages: &[&str]) -> (String, String) {
    let line = |(index, message)| {
        format!("May  2 20:43:{:02} {host} corosync[7]:  {message}\n", 10 * index % 60)
    };
    ("corosync.log".to_owned(), messages.iter().enumerate().map(line).collect())
}

#[test]
fn an_older_release_has_other_ids_and_gives_the_members_afterwards() {
    for id in ["1:14908", "10.62.161.6:74", "fe80::1:74"] {
        let formed =
            format!("[TOTEM ] A new membership ({id}) was formed. Members left: 3232261507");
        let imported =
            import(&[log("one.example.org", &[&formed, "[QUORUM] Members[1]: 1"])]).unwrap();
        assert_eq!(
            rows(&imported),
            [format!("one: R0.0{{node3232261507,one}} T{{one}} R{id}{{one}}")]
        );
        assert!(
            imported.story[0].starts_with("May 2, 20:43:00: one went on without node3232261507.")
        );
    }
}

#[test]
fn members_are_worked_out_backwards_and_from_other_logs() {
    let (split, merge) = (
        "A new membership (1:8) was formed. Members left: 3",
        "A new membership (1:12) was formed. Members joined: 3",
    );
    let imported =
        import(&[log("a", &[split, merge, "[QUORUM] Members[3]: 1 2 3"]), log("b", &[split])])
            .unwrap();
    assert_eq!(
        rows(&imported),
        [
            "a: R0.0{a,b,node3} T{a,b} R1:8{a,b} T{a,b} R1:12{a,b,node3}",
            "b: R0.0{a,b,node3} T{a,b} R1:8{a,b}"
        ]
    );
    assert_eq!(import(&[log("a", &[split, merge])]), Err(ImportError::NoMembers));
}

#[test]
fn a_log_that_may_be_either_node_s_names_neither_where_that_matters() {
    let lines = ["[QUORUM] Sync members[2]: 1 2", "A new membership (1.9) was formed. Members"];
    assert_eq!(import(&[log("a", &lines), log("b", &lines)]).unwrap().remarks, [""; 0]);
    let others =
        ["[QUORUM] Sync members[2]: 2 3", "A new membership (2.d) was formed. Members joined: 2"];
    let imported = import(&[log("a", &lines), log("c", &others)]).unwrap();
    assert_eq!(imported.nodes, ["c", "node1", "node2"]);
    assert!(
        imported.remarks[1].starts_with("The logs do not say which is which of node1 and node2.")
    );
}

#[test]
fn a_node_that_lost_its_ring_number_forms_other_rings_under_the_old_ids() {
    let life = [
        "Corosync Cluster Engine 3.1.7 starting up",
        "A new membership (1.5) was formed. Members joined: 1",
    ];
    let imported = import(&[log("a", &[&life[..], &life, &life[..1]].concat())]).unwrap();
    // The last start forms no ring, so it may be that of a second process.
    assert_eq!(rows(&imported), ["a: R1.5{a} crash R1.5-2{a}"]);
}

#[test]
fn a_line_that_a_journal_has_twice_counts_once() {
    let twice = |(name, log): (String, String)| {
        (name, log.split_inclusive('\n').map(|it| it.repeat(2)).collect::<String>())
    };
    let doubled: Vec<_> = logs("corosync-kill-restart").into_iter().map(twice).collect();
    assert_eq!(import(&doubled).unwrap().history, whole("corosync-kill-restart").history);
}

#[test]
fn missing_lines_are_remarked_and_no_transitional_configuration_is_made_up() {
    let mut logs = logs("corosync-kill-restart");
    logs[0].1 = logs[0].1.split_inclusive('\n').filter(|line| !line.contains("02:49:28")).collect();
    let imported = import(&logs).unwrap();
    assert!(
        rows(&imported)[0].ends_with("R1.d{alpha,bravo,charlie} R1.16{alpha,bravo,charlie}"),
        "{imported:?}"
    );
    assert_eq!(
        imported.remarks,
        ["Lines are missing from the log of alpha, so some configurations are too."]
    );
}

#[test]
fn a_node_is_named_by_its_host_its_file_its_folder_or_its_number() {
    let named = |paths: [&str; 2]| {
        let log = |node| {
            format!(
                "A new membership ({node}.5) was formed. Members joined: {node}\n[QUORUM] Members[1]: {node}"
            )
        };
        let imported = import(&[(paths[0], log(1)), (paths[1], log(2))]).unwrap();
        rows(&imported)
            .iter()
            .map(|row| row.split_once(':').unwrap().0)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(named(["logs/n2.log.1", "logs/n10.journal.txt"]), "n2 n10");
    assert_eq!(named(["east/corosync.log", "west/corosync.log"]), "east west");
    assert_eq!(named(["corosync.log", "corosync.log"]), "node1 node2");
    assert_eq!(named(["<b>x\ny.log", "max.log"]), "b-x-y node2");
    assert_eq!(named(["note.log", "node1.log"]), "node1 | note");
}

#[test]
fn a_cluster_that_flaps_for_hours_has_one_finding() {
    let ring = |n: usize| {
        let change = ["joined: 1 2", "left: 2", "joined: 2"][if n == 0 { 0 } else { 2 - n % 2 }];
        format!(
            "May 2 {:02}:{:02}:00 A new membership (1.{n:x}) was formed. Members {change}\n",
            n / 60,
            n % 60
        )
    };
    let log: String = ["Corosync Cluster Engine starting up\n".to_owned()]
        .into_iter()
        .chain((0..601).map(ring))
        .collect();
    assert_eq!(
        import(&[("a.log", log)]).unwrap().story,
        [
            "From 00:01:00 on May 2 to 09:59:00 on May 2: node2 left, 300 times. It came back each time.",
            "At the end, a and node2 were together.",
        ]
    );
}

#[test]
fn a_file_without_a_membership_line_is_named_with_the_likely_cause() {
    let said = |bytes: &[u8]| import(&[("a.log", bytes)]).unwrap_err().to_string();
    assert!(said(b"hello").starts_with("“a.log” has no membership line. Corosync writes"));
    assert!(said(b"").contains("It is empty."));
    assert!(said(b"\x1f\x8b\x08\0").contains("It is compressed"));
    assert!(said(b"\xff\xfeD\0e\0c\0").contains("It is not UTF-8"));
    let mut logs = logs("corosync-start");
    logs.push(("done.txt".to_owned(), "start alpha".to_owned()));
    assert_eq!(import(&logs).unwrap().remarks, ["“done.txt” has no membership line."]);
}

#[test]
fn a_limit_is_named_as_soon_as_it_is_passed() {
    let fed = |lines: &mut dyn Iterator<Item = String>| {
        let mut importer = Importer::default();
        importer.begin("a.log")?;
        for line in lines {
            importer.feed(line.as_bytes())?;
        }
        importer.finish()
    };
    let ring = |n: usize, change: &str| {
        format!("A new membership (1.{n:x}) was formed. Members{change}\n")
    };
    assert_eq!(
        fed(&mut (0..).map(|n| format!("[QUORUM] Members[{n}]: 1\n"))),
        Err(ImportError::TooManyNodes)
    );
    assert_eq!(fed(&mut (0..).map(|n| ring(n, ""))), Err(ImportError::TooManyLines));
    let mut long = ["[QUORUM] Sync members[1]: 1\n".to_owned()]
        .into_iter()
        .chain((0..10_001).map(|n| ring(n, "")));
    assert_eq!(fed(&mut long), Err(ImportError::TooLong));
    assert_eq!(import(&vec![("a.log", ""); 1_001]), Err(ImportError::TooManyFiles));
}

#[test]
fn logs_of_both_systems_say_which_is_left_out() {
    let imported = import(&[logs("corosync-formats"), logs("galera-start")].concat()).unwrap();
    assert_eq!(rows(&imported), rows(&import(&logs("galera-start")).unwrap()));
    assert!(imported.remarks.last().unwrap().contains("--system corosync"));
}
