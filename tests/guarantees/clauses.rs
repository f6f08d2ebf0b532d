//! Each clause of each guarantee: a history that breaks it, and a near miss that does not.

use std::collections::HashSet;
use std::fmt::Write;

use evs_lab::model::Guarantee::{self, *};

use crate::written::{GROUPS, Written};
use crate::{judge, oracle};

/// The guarantee, a common opening, an end that breaks it, and an end that does not.
const CLAUSES: &[(Guarantee, &str, &str, &str)] = &[
    (Integrity, "send p reliable a; q: a", "q: a", "r: a"),
    (Integrity, "send p reliable a; q: a T1{q}", "q: a", "r: T2{r} a"),
    (Integrity, "send p reliable a", "q: b", "q: a"),
    (Integrity, "send p reliable a; q: T1{q}", "q: R2{q} a", "q: a R2{q}"),
    (Integrity, "send p reliable a", "fail q; recover q R1{q}; q: a", "q: a; fail q"),
    (Agreement, "p: T1{p}", "p: R2{p}; q: T1{p}", "p: R2{p}; q: T3{q}"),
    (Agreement, "p: T1{p}; q: T2{q}; p: R3{p,q}", "q: R3{p,q,r}", "q: R3{p,q}"),
    (Agreement, "p: T1{p} R2{p}", "p: T3{p,q}", "p: T3{p}"),
    (Agreement, "p: T1{p,q}", "p: R2{p,r}", "p: R2{p,q,r}"),
    (SelfDelivery, "send p reliable a; p: T1{p}", "p: R2{p}", "p: a R2{p}"),
    (SelfDelivery, "send p safe a", "p: T1{p} R2{p}", "fail p; recover p R1{p}; p: T2{p} R3{p}"),
    (Fifo, "send p reliable a; send p fifo b", "q: b", "q: a b"),
    (Fifo, "send p fifo a", "send p fifo b; q: b", "send p reliable b; q: b a"),
    (Fifo, "send p fifo a; send p fifo b", "q: T1{p,q} b", "q: T1{q} b R2{q}"),
    (
        Fifo,
        "send p fifo a; send p fifo b",
        "abort r T1{p,q,r}; q: T1{p,q,r} b",
        "abort p T1{p,q,r}; q: T1{p,q,r} b",
    ),
    (Fifo, "send p fifo a; send p fifo b; q: T1{q} b", "q: a", "q: R2{q}"),
    (Causal, "send p reliable a; q: a", "send q causal b; r: b", "send q fifo b; r: b a"),
    (Causal, "send p reliable a", "q: a; send q agreed b; r: b", "send q agreed b; q: a; r: b a"),
    // r knows of a only through the reliable b.
    (Causal, "send p reliable a; send p reliable b; r: b; send r causal c", "q: b c", "q: b a c"),
    (Causal, "send p reliable a; q: a; send q causal b", "r: T1{p,r} b", "r: T1{q,r} b"),
    (Causal, "send p reliable a; q: a; send q causal b; r: T1{r} b", "r: a", "r: R2{r}"),
    (
        TotalOrder,
        "send p agreed a; send q safe b; p: T1{p} a b",
        "q: T2{q} b a",
        "q: T2{q} b R3{q}",
    ),
    (
        TotalOrder,
        "send p agreed a; send q agreed b; send r agreed c; q: T1{q} a b; r: T2{r} b c",
        "p: T3{p} c a",
        "p: T3{p} a c",
    ),
    (
        TotalOrder,
        "send p agreed a",
        "send q agreed b; p: a b; r: b",
        "send q causal b; p: a b; r: b a",
    ),
    (
        TotalOrder,
        "send p agreed a; send q agreed b",
        "r: T1{p,r} b; p: a b",
        "r: T1{q,r} b; p: a b",
    ),
    // a is not even sent when r delivers b.
    (TotalOrder, "send q agreed b; r: b; send p agreed a", "p: a b", "p: b a"),
    (FailureAtomicity, "send r reliable a; p: a T1{p,q}", "q: T1{p,q}", "q: a T1{p,q}"),
    (FailureAtomicity, "send r reliable a", "p: T1{p,q}; q: a T1{p,q}", "p: T1{p}; q: a T2{q}"),
    (
        FailureAtomicity,
        "send r reliable a; p: T1{p,q} a; q: T1{p,q} R2{p,q}",
        "p: R2{p,q}",
        "fail p",
    ),
    (SafeDelivery, "send p safe a; p: a; q: T1{q}", "q: R2{q}", "q: a R2{q}"),
    (SafeDelivery, "send p safe a; p: a", "q: T1{q} R2{q}", "fail q; recover q R1{q}"),
    (SafeDelivery, "q: T1{q} R2{q}; send p safe a", "p: a", "p: T3{p} a R4{p}"),
    (SafeDelivery, "q: T1{q} R2{q}", "send p safe a; p: a", "send p agreed a; p: a"),
    (
        SafeDelivery,
        "send r safe a",
        "p: T1{p,q} a; q: T1{p,q} R2{p,q}",
        "p: T1{p} a; q: T2{q} R3{q}",
    ),
    (
        SafeDelivery,
        "send r safe a; p: T1{p,q}; q: T1{p,q}",
        "q: R2{p,q}; p: a",
        "q: a R2{p,q}; p: a",
    ),
    // q is a member of T1, and never installs it.
    (SafeDelivery, "send r safe a; p: T1{p,q} a; q: T2{q}", "q: R3{q}", "q: a R3{q}"),
    (SafeDelivery, "send r safe a; p: T1{p,q}; q: T2{q}", "q: R3{q}; p: a", "fail q; p: a"),
    (
        SafeDelivery,
        "send r safe a",
        "p: T1{p,q} a; q: T2{q} R3{q}",
        "abort q T1{p,q}; p: T1{p,q} a; q: T2{q} R3{q}",
    ),
];

/// What the checker finds broken, which the oracle must confirm.
fn broken(text: &str) -> Vec<Guarantee> {
    let history = Written::new(text).record;
    let mut found: Vec<_> = judge(&GROUPS, &history).1.iter().map(|b| b.what.guarantee()).collect();
    found.sort();
    assert_eq!(found, oracle::broken(&GROUPS, history.events()), "{text}");
    found
}

#[test]
fn each_clause_breaks_its_guarantee_alone_and_its_near_miss_breaks_none() {
    for &(guarantee, opening, breaks, holds) in CLAUSES {
        assert_eq!(broken(opening), [], "{opening}");
        assert_eq!(broken(&format!("{opening}; {breaks}")), [guarantee], "{opening}; {breaks}");
        assert_eq!(broken(&format!("{opening}; {holds}")), [], "{opening}; {holds}");
    }
    for guarantee in Guarantee::ALL.iter().filter(|&&it| it != Guarantee::Consistency) {
        assert!(CLAUSES.iter().any(|clause| clause.0 == *guarantee), "{guarantee} has no clause");
    }
}

/// How many variants the first enum of a source file has.
fn variants(source: &str) -> usize {
    let body = source.split("pub enum").nth(1).unwrap().lines().take_while(|&line| line != "}");
    body.filter(|line| line.trim_start().starts_with(char::is_uppercase)).count() - 1
}

#[test]
fn evidence_reads_well() {
    let (mut page, mut kinds) = (String::new(), HashSet::new());
    for (guarantee, opening, breaks, _) in CLAUSES {
        let written = Written::new(&format!("{opening}; {breaks}"));
        let breach = &judge(&GROUPS, &written.record).1[0];
        let positions = breach.what.evidence(&written.record).positions;
        assert_eq!(positions.last(), Some(&breach.at), "{opening}; {breaks}");
        let sentence = written.naming().breach(&breach.what);
        writeln!(page, "{opening}; {breaks}\n  {guarantee} at {positions:?}: {sentence}").unwrap();
        kinds.insert(std::mem::discriminant(&breach.what));
    }
    // The replicas find one more.
    assert_eq!(kinds.len() + 1, variants(include_str!("../../src/guarantees/breach.rs")));
    insta::assert_snapshot!(page);
}

#[test]
fn debts_read_well() {
    let (mut page, mut kinds) = (String::new(), HashSet::new());
    for text in [
        "send p fifo a",
        "send p fifo a; send p fifo b",
        "send p fifo a; fail p",
        "send p safe a; p: a",
        "send p safe a; send p safe b; p: a b; q: a",
        "send p safe a; p: a; q: a; fail r",
        "send p safe a; p: T1{p,q} a",
        "send p safe a; p: T1{p,q} a R2{p,q}; q: T3{q}",
        "send r fifo a; r: a; p: a T1{p,q}",
        "send r fifo a; r: a; abort q T1{p,q}; p: a T1{p,q}",
        "send r fifo a; r: a; q: T1{p,q}; p: T1{p,q} a R2{p,q}",
        "q: T1{p,q}; p: T1{p,q} R2{p,q}; send p safe a; p: a",
    ] {
        let written = Written::new(text);
        writeln!(page, "{text}").unwrap();
        for owed in judge(&GROUPS, &written.record).0.owed() {
            writeln!(page, "  {:?}: {}", owed.debt, written.naming().owed(&owed)).unwrap();
            kinds.insert(std::mem::discriminant(&owed.debt));
        }
    }
    assert_eq!(kinds.len(), variants(include_str!("../../src/guarantees/owed.rs")));
    insta::assert_snapshot!(page);
}
