//! A cluster's history as text: its rows, its story, and a table of its configurations.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use super::System;
use super::chronicle::{Milestone, chronicle};
use super::cluster::Cluster;
use crate::model::Label;
use crate::syntax::{WrittenEntry, row_text};

pub(super) fn history<'a>(
    cluster: &Cluster,
    system: System,
    notes: impl Iterator<Item = &'a String>,
) -> String {
    let (names, logged) = (&cluster.names, cluster.logged());
    let who = match logged.len() {
        ..=4 => cluster.list(logged.iter().copied().collect()),
        count => format!("{count} nodes"),
    };
    let mut text = format!("title {} on {who}\nhistory\n", system.title());
    for node in logged {
        let mut entries = Vec::new();
        for (index, life) in cluster.lives[node.index()].iter().enumerate() {
            entries.extend((index > 0).then_some(WrittenEntry::Crash));
            for install in &life.installs {
                entries.extend(install.transitional.map(WrittenEntry::Transitional));
                let id = Some(Label::new(&install.id));
                entries.push(WrittenEntry::Regular { id, members: install.members });
            }
            entries.extend(life.parting.map(WrittenEntry::Transitional));
        }
        // A log ends where it was copied, unless it says that the node stopped.
        let is_running = cluster.lives[node.index()].last().is_some_and(|life| life.stop.is_none());
        text += &row_text(names, node, &entries, is_running);
    }
    text.push('\n');
    text.extend(notes.map(|note| format!("note {note}\n")));
    text +=
        "\n# When each regular configuration was first installed, and whether it was primary:\n";
    let mut listed = FxHashSet::default();
    for (_, milestone) in chronicle(cluster).into_iter().flatten() {
        let Milestone::Install { install, .. } = milestone else { continue };
        if listed.insert(&install.id) {
            let time =
                install.stamp.as_ref().map(|stamp| format!("{} {}", stamp.date, stamp.clock()));
            let primary =
                install.is_primary.map_or("", |it| if it { ", primary" } else { ", not primary" });
            _ = writeln!(
                text,
                "# R{}: {}{primary}",
                install.id,
                time.as_deref().map_or("no time", str::trim)
            );
        }
    }
    text
}
