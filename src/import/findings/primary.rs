//! Who was not primary, and who was made so by force.

use std::collections::BTreeMap;

use super::causes::{Fate, before, fates, pause, warning};
use super::{Draft, FindingKind, sweep};
use crate::import::System;
use crate::import::fact::{Node, Nodes};
use crate::import::record::{Clock, End, Life, Record, Stay};
use crate::import::stamp::SECOND;
use crate::import::states::{Change, State};
use crate::import::wording::{by_count, was};
use crate::model::PrimaryStatus::{Forced, NotPrimary, Primary};

/// A time without the primary that reaches no further beyond an outage is only part of that.
const SLACK: i64 = 10 * SECOND;

/// A node's time outside the primary component, after it had been inside.
struct Spell<'a> {
    first: Change<'a>,
    stay: &'a Stay<'a>,
    last: Change<'a>,
}

pub(super) fn findings<'a>(record: &'a Record<'a>) -> Vec<Draft<'a>> {
    let rows: Vec<_> = record.lives.keys().map(|&node| record.changes_of(node)).collect();
    let mut changes = rows.concat();
    changes.sort_by_key(|change| change.at);
    let (mut drafts, outages) = match record.clock {
        Clock::Missing => Default::default(),
        _ => sweep::findings(record, &changes),
    };
    let mut groups = BTreeMap::<_, Vec<Spell>>::new();
    for spell in rows.iter().flat_map(|row| spells(row)) {
        let is_within = |&(from, to): &(i64, i64)| {
            spell.first.at >= from - SLACK && spell.last.at <= to.saturating_add(SLACK)
        };
        if !outages.iter().any(is_within) {
            let end = spell.last.state.primary().map(|stay| &stay.id);
            let alone = matches!(spell.last.state, State::Down).then_some(spell.first.node);
            groups.entry((&spell.stay.id, end, alone)).or_default().push(spell);
        }
    }
    drafts.extend(groups.values().map(|group| not_primary(record, group)));
    drafts.extend(forced(record, &changes));
    drafts
}

fn spells<'a>(row: &[Change<'a>]) -> Vec<Spell<'a>> {
    let (mut spells, mut open, mut was_primary) = (Vec::new(), None, false);
    for &change in row {
        match change.state {
            State::In(stay, NotPrimary) if open.is_none() && (was_primary || stay.was_primary) => {
                open = Some((change, stay));
            }
            State::In(_, Primary | Forced) | State::Down | State::Unknown => {
                was_primary = change.state.primary().is_some();
                spells.extend(open.take().map(|(first, stay)| Spell { first, stay, last: change }));
            }
            State::In(..) => {}
        }
    }
    spells
}

/// Adds why the node came to be in `stay`.
pub(super) fn explain<'a>(
    record: &Record<'a>,
    draft: &mut Draft<'a>,
    node: Node,
    life: &Life<'a>,
    stay: &Stay<'a>,
) {
    let dropped = stay.dropped();
    if dropped.is_empty() {
        return;
    }
    let kept = stay.transitional.as_ref().unwrap_or(&stay.members);
    let is_subject = draft.kind == FindingKind::NotPrimary && *kept == draft.nodes;
    let who = if is_subject { by_count(kept, "It", "They").to_owned() } else { record.list(kept) };
    draft.say(format!("{who} had lost {}.", record.list(&dropped)));
    draft.evidence.push(stay.fact);
    if let Some((fate, fact)) = pause(life, stay.fact.at) {
        fate.sentence(record.name(node), kept).into_iter().for_each(|it| draft.say(it));
        return draft.evidence.push(fact);
    }
    if let Some((sentence, facts)) =
        warning(record, (node, life), before(life, stay), stay, &dropped)
    {
        draft.say(sentence);
        draft.evidence.extend(facts);
    }
    for (fate, nodes, facts) in fates(record, life, stay) {
        let who = record.list(&nodes);
        draft.say(match fate {
            Fate::Unknown if nodes.is_subset(&stay.announced) => format!("{who} had left cleanly."),
            _ => fate
                .sentence(&who, &nodes)
                .unwrap_or(format!("The logs do not say what became of {who}.")),
        });
        draft.evidence.extend(facts);
    }
}

fn not_primary<'a>(record: &Record<'a>, group: &[Spell<'a>]) -> Draft<'a> {
    let nodes: Nodes = group.iter().map(|spell| spell.first.node).collect();
    let spell = group
        .iter()
        .min_by_key(|it| (it.first.at, record.name(it.first.node)))
        .unwrap_or(&group[0]);
    let (first, last) =
        (spell.first, group.iter().map(|it| it.last).max_by_key(|it| it.at).unwrap_or(spell.last));
    let state = format!("{} {}", was(&nodes), record.not_primary());
    let gist = format!("{} {state}", record.list(&nodes));
    let mut draft = Draft::new(FindingKind::NotPrimary, nodes.clone(), first.at, gist);
    draft.evidence.extend(group.iter().flat_map(|it| [it.stay.fact, it.first.fact]));
    explain(record, &mut draft, first.node, first.life, spell.stay);
    let (when, they) = (record.at(last.at, first.at), record.list(&nodes));
    match last.state {
        State::Unknown => {
            draft.say(format!(
                "The {} of {they} {} not say when that ended.",
                by_count(&nodes, "log", "logs"),
                by_count(&nodes, "does", "do")
            ));
            let later = record.configurations_after(last.at).iter();
            let mut later = later.filter(|it| {
                nodes.is_subset(&it.members) && it.members.len() > spell.stay.members.len()
            });
            if let Some(back) = later.next().filter(|it| it.installers.is_disjoint(&nodes)) {
                let others = record.list(&(&back.members - &nodes));
                draft.say(format!(
                    "{they} {} back with {others}{}.",
                    was(&nodes),
                    record.at(back.fact.at, first.at)
                ));
                draft.evidence.push(back.fact);
            }
        }
        State::Down if last.life.end == End::Stopped => draft.say(format!("{they} stopped{when}.")),
        State::Down => draft.say(format!("{they} failed{when}.")),
        State::In(..) => draft.say(format!("{they} {} primary again{when}.", was(&nodes))),
    }
    if !matches!(last.state, State::Unknown) {
        draft.to = Some(last.at);
        draft.evidence.extend(group.iter().map(|it| it.last.fact));
    }
    draft.title =
        format!("{} {state}{}", record.few(&nodes), record.lasting(Some(first.at), draft.to));
    draft
}

fn forced<'a>(record: &Record<'a>, changes: &[Change<'a>]) -> Vec<Draft<'a>> {
    let (mut drafts, mut states) = (BTreeMap::<&str, Draft>::new(), BTreeMap::new());
    let mut last_primary: Option<&Stay> = None;
    for change in changes {
        let State::In(stay, status) = change.state else { continue };
        states.insert(change.node, change);
        // A node that bootstraps a cluster may lack what the last primary did without it.
        let is_bootstrap = record.system == System::Galera
            && (status, stay.members.len(), &stay.previous) == (Primary, 1, &None)
            && change.life.start.is_some()
            && record.clock != Clock::Missing;
        let passed_over =
            last_primary.filter(|last| is_bootstrap && !last.members.contains(&change.node));
        last_primary = change.state.primary().or(last_primary);
        if status != Forced && passed_over.is_none() {
            continue;
        }
        let draft = drafts.entry(&stay.id).or_insert_with(|| {
            let (nodes, who) = (stay.members.clone(), record.list(&stay.members));
            let gist = match passed_over {
                Some(_) => format!("{who} bootstrapped a new cluster"),
                None => format!("{who} {} made primary", was(&nodes)),
            };
            let mut draft = Draft::new(FindingKind::Forced, nodes, change.at, gist);
            draft.text = match (passed_over, record.system) {
                (Some(last), _) => {
                    draft.evidence.push(last.fact);
                    format!("{who} restarted as a new cluster, though it was not in the last primary, that of {}.", record.list(&last.members))
                }
                (None, System::Galera) => format!("{} by pc.bootstrap.", draft.gist),
                (None, System::Corosync) => format!(
                    "{who} became primary with no change of members, as when the expected votes are \
                     lowered or a quorum device votes."
                ),
            };
            let is_silent = |it: &Change| it.life.end == End::Unknown && it.life.last.at <= change.at;
            let rivals = states.values().filter(|it| is_silent(it)).filter_map(|it| it.state.primary());
            let rival = rivals.filter(|it| it.members.is_disjoint(&stay.members)).max_by_key(|it| it.fact.at);
            if let Some(rival) = rival.filter(|_| record.clock != Clock::Missing) {
                let (who, were) = (record.list(&rival.members), was(&rival.members));
                draft.say(format!("{who} {were} primary when last logged. If that still held, this was a split brain, but the logs do not say."));
                draft.evidence.push(rival.fact);
            }
            draft
        });
        draft.evidence.extend([stay.fact, change.fact]);
    }
    drafts.into_values().collect()
}
