//! The causal graph and the total orders.

use std::fmt::Write;

use evs_lab::diagram::orders::{PAGE, PLACES, Page};
use evs_lab::model::{MessageId, MessageSet, Messages, RuleSet};
use evs_lab::play::Run;

use crate::gaps::play;
use crate::support::RandomRun;

/// Each row of a page: `T{p}: a b`.
fn rows(run: &Run) -> Vec<String> {
    let (page, names) = (Page::lay_out(run.end(), None), run.names());
    let rows = page.rows.iter().map(|row| {
        let places = row.places.clone().map(|place| names.message(row.order.message(place)));
        let places: Vec<_> = places.collect();
        format!("{}: {}", names.configuration(&row.order.configuration), places.join(" "))
    });
    rows.collect()
}

#[test]
fn the_orders_that_the_run_keeps_are_those_of_the_state_machine() {
    let mut copies = 0;
    for seed in 0..150 {
        let run = crate::as_run(&RandomRun::played(seed, RuleSet::Spec, 200));
        let compare = |_, moment: evs_lab::play::Moment<'_>| {
            let world = &moment.state.world;
            for configuration in world.everyone().iter().map(|id| world.process(id).configuration) {
                let mut orders = moment.orders(configuration.regular_id());
                let order = orders.find(|it| it.configuration == configuration).unwrap();
                let ledger = world.ledgers().get(configuration.id);
                let messages: Vec<_> = (0..order.len()).map(|place| order.message(place)).collect();
                assert_eq!(messages, ledger.map_or(&[][..], |it| &it.order), "seed {seed}");
                copies += usize::from((1..order.len()).contains(&order.copied.len()));
            }
            Ok::<_, ()>(())
        };
        run.trace(compare).unwrap();
    }
    assert!(copies > 50, "{copies}");
}

#[test]
fn siblings_have_an_order_each_but_under_strict_sending_fixes_one() {
    let run = play("sibling-order");
    assert_eq!(rows(&run), ["T{q}: b a", "T{p}: a b"]);
    assert_eq!(rows(&run.under(RuleSet::Strict).unwrap().0), ["R{p,q}: a b"]);
    assert_eq!(rows(&play("hole")), ["R{p,q}: a", "T{q}: a c"]);
}

#[test]
fn no_arrow_joins_two_concurrent_messages_although_a_token_orders_them() {
    let run = Run::parse("processes p q\nrules strict\nsend p agreed a\nsend q agreed b").unwrap();
    assert_eq!(Page::lay_out(run.end(), None).edges, []);
    assert_eq!(rows(&run), ["R{p,q}: a b"]);
}

#[test]
fn the_arrows_give_exactly_each_past_and_none_is_redundant() {
    let mut arches = 0;
    for seed in 0..200 {
        let run = crate::as_run(&RandomRun::played(seed, RuleSet::ALL[seed as usize % 4], 300));
        let (page, catalog) = (Page::lay_out(run.end(), None), run.world().catalog());
        let shown = Messages::of(page.nodes.iter().map(|node| node.message));
        for (index, node) in page.nodes.iter().enumerate() {
            let edges = page.edges.iter().filter(|edge| edge.to == index);
            let needs = Messages::of(edges.filter_map(|edge| Some(page.nodes[edge.from?].message)));
            let implied =
                needs.iter().fold(Messages::default(), |all, m| all | catalog.get(m).causal_past());
            assert_eq!((needs | implied) & shown, catalog.get(node.message).causal_past() & shown);
            assert!((needs & implied).is_empty(), "seed {seed}");
            arches += usize::from(needs.len() > 1);
        }
        assert!(page.nodes.windows(2).all(|pair| pair[0].left + pair[0].width < pair[1].left));
    }
    assert!(arches > 50, "{arches}");
}

#[test]
fn a_page_of_a_long_run_is_bounded_and_has_the_chosen_message() {
    let sends: String = (0..1_000).map(|n| format!("send p agreed m{n}\nsettle\n")).collect();
    let run = Run::parse(&format!("processes p q\n{sends}")).unwrap();
    for chosen in (0..1_000).map(MessageId) {
        let page = Page::lay_out(run.end(), Some(chosen));
        assert!(page.nodes.len() <= PAGE && page.edges.len() <= PAGE);
        let lit = page.nodes.iter().filter(|node| node.is_lit).map(|node| node.message.index());
        assert!(lit.eq(page.messages.start..=chosen.index()));
        let [row] = &page.rows[..] else { panic!("one configuration, one order") };
        assert!(row.places.len() <= PLACES && row.places.contains(&chosen.index()));
    }
}

#[test]
fn a_long_run_shows_the_latest_orders_until_a_message_is_chosen() {
    let earlier: String = (0..10).map(|n| format!("send p agreed m{n}\nsettle\n")).collect();
    let split = "partition p | q\nreconfigure\nsettle\nsend p agreed a\nsend q agreed b\nsettle\n";
    let short = Run::parse(&format!("processes p q\nrules spec\n{earlier}{split}")).unwrap();
    assert_eq!(rows(&short).len(), 5);

    let long = format!("processes p q\nrules spec\n{earlier}{split}send p agreed c\nsettle");
    let long = Run::parse(&long).unwrap();
    assert_eq!(rows(&long), ["R{p}: a c", "R{q}: b"]);
    assert_eq!(Page::lay_out(long.end(), Some(MessageId(12))).rows.len(), 5);
}

#[test]
fn pasts_read_well() {
    let mut page = String::new();
    for rules in ["spec", "strict"] {
        let run = Run::parse(&format!(
            "processes p q r\nrules {rules}\nsend p reliable a\nsend p fifo b\nsettle at p q\n\
             send q causal c\nsend r agreed d\nsend p safe e"
        ))
        .unwrap();
        for message in (0..5).map(MessageId) {
            writeln!(page, "{rules}: {}", run.end().narrator().past(message)).unwrap();
        }
    }
    insta::assert_snapshot!(page);
}
