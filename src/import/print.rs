//! A cluster's history as text: its rows, its story, and a table of its configurations.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use super::System;
use super::chronicle::{Milestone, chronicle};
use super::cluster::Cluster;
use crate::syntax::row_heading;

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
        text += &row_heading(names.process(node));
        for (index, life) in cluster.lives[node.index()].iter().enumerate() {
            if index > 0 {
                text += " crash";
            }
            for install in &life.installs {
                text.extend(
                    install.transitional.map(|members| format!(" T{}", names.set(members))),
                );
                _ = write!(text, " R{}{}", install.id, names.set(install.members));
            }
            text.extend(life.parting.map(|members| format!(" T{}", names.set(members))));
        }
        // A log ends where it was copied, unless it says that the node stopped.
        let is_running = cluster.lives[node.index()].last().is_some_and(|life| life.stop.is_none());
        text += if is_running { " ...\n" } else { "\n" };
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
