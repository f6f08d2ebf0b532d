//! Whose log each is, and what to call the nodes.

use std::path::Path;

use super::cluster::{Life, Source};
use crate::model::{Label, Names, ProcessId, ProcessSet, limits};
use crate::syntax::is_name;

/// A file of one of these names says what wrote it, not where.
const GENERIC: [&str; 11] = [
    "corosync", "error", "galera", "journal", "log", "mariadb", "mariadbd", "messages", "mysql",
    "mysqld", "syslog",
];

/// Lives that stand in one file, and are one node's.
pub(super) struct Excerpt {
    file: usize,
    host: Option<String>,
    pub lives: Vec<Life>,
    candidates: ProcessSet,
}

/// A log was given to one of these nodes, and would fit each.
pub(super) struct Guess {
    pub among: ProcessSet,
}

/// The path without what rotation adds: `.1` or `-20261229`.
fn unrotated(path: &str) -> &str {
    let stem = path.trim_end_matches(|last: char| last.is_ascii_digit());
    stem.strip_suffix(['.', '-']).filter(|_| stem.len() < path.len()).unwrap_or(path)
}

/// The excerpts of each node.
pub(super) fn identify(
    sources: Vec<Source<(Life, ProcessSet)>>,
    files: &[&str],
    nodes: usize,
) -> (Vec<Vec<Excerpt>>, Vec<Guess>) {
    let are_one = |ours: &Excerpt, theirs: &Excerpt| match (&ours.host, &theirs.host) {
        (Some(ours), Some(theirs)) => ours.eq_ignore_ascii_case(theirs),
        _ => {
            let (ours, theirs) = (files[ours.file], files[theirs.file]);
            ours != theirs && unrotated(ours) == unrotated(theirs)
        }
    };
    let mut groups: Vec<(ProcessSet, Vec<Excerpt>)> = Vec::new();
    let mut sure: Vec<Vec<Excerpt>> = (0..nodes).map(|_| Vec::new()).collect();
    let (certain, doubtful): (Vec<_>, Vec<_>) =
        sources.into_iter().flat_map(excerpts).partition(|excerpt| excerpt.candidates.len() == 1);
    for excerpt in certain {
        sure[excerpt.candidates.first().unwrap_or_default().index()].push(excerpt);
    }
    for excerpt in doubtful {
        let has_its_log =
            |node: &ProcessId| sure[node.index()].iter().any(|it| are_one(it, &excerpt));
        let fits = |(candidates, group): &&mut (ProcessSet, Vec<Excerpt>)| {
            are_one(&group[0], &excerpt) && !(*candidates & excerpt.candidates).is_empty()
        };
        if let Some(node) = excerpt.candidates.iter().find(has_its_log) {
            sure[node.index()].push(excerpt);
        } else if let Some((candidates, group)) =
            groups.iter_mut().take(limits::PROCESSES).find(fits)
        {
            *candidates = *candidates & excerpt.candidates;
            group.push(excerpt);
        } else {
            groups.push((excerpt.candidates, vec![excerpt]));
        }
    }
    // The log with the fewest nodes left to it chooses first.
    let mut guesses = Vec::new();
    loop {
        let free = ProcessSet::all(nodes).filter(|node| sure[node.index()].is_empty());
        let choices =
            groups.iter().enumerate().map(|(index, (candidates, _))| (index, *candidates & free));
        let fewest =
            choices.filter(|(_, among)| !among.is_empty()).min_by_key(|(_, among)| among.len());
        let Some((index, among)) = fewest else { break };
        sure[among.first().unwrap_or_default().index()] = groups.remove(index).1;
        guesses.extend((among.len() > 1).then_some(Guess { among }));
    }
    // What is left over can only be more of some node's log.
    for (among, group) in groups {
        sure[among.first().unwrap_or_default().index()].extend(group);
        guesses.push(Guess { among });
    }
    (sure, guesses)
}

/// Cuts a source where its lives cannot be one node's, as where several logs were pasted together.
fn excerpts(Source { file, host, lives }: Source<(Life, ProcessSet)>) -> Vec<Excerpt> {
    let mut excerpts: Vec<Excerpt> = Vec::new();
    for (life, candidates) in lives {
        match excerpts.last_mut() {
            Some(excerpt) if life.installs.is_empty() => excerpt.lives.push(life),
            Some(excerpt) if !(excerpt.candidates & candidates).is_empty() => {
                excerpt.candidates = excerpt.candidates & candidates;
                excerpt.lives.push(life);
            }
            _ if life.installs.is_empty() || candidates.is_empty() => {}
            _ => excerpts.push(Excerpt { file, host: host.clone(), lives: vec![life], candidates }),
        }
    }
    excerpts
}

/// Gives each node the best of its possible names that no other has.
pub(super) fn name_nodes(
    excerpts: &[Vec<Excerpt>],
    files: &[&str],
    given: &[(Option<String>, String)],
) -> Names {
    let options: Vec<Vec<Option<Label>>> = (excerpts.iter().zip(given))
        .map(|(excerpts, (name, fallback))| {
            let host = excerpts.iter().find_map(|excerpt| excerpt.host.as_deref());
            let path = excerpts.first().map(|excerpt| Path::new(unrotated(files[excerpt.file])));
            let stem = path.and_then(|path| path.file_stem()?.to_str());
            let folder = path.and_then(|path| path.parent()?.file_name()?.to_str());
            let words = [name.as_deref(), host, stem]
                .into_iter()
                .flat_map(|word| [word.map(first_part), word]);
            words.chain([folder, Some(fallback)]).map(|word| as_name(word?)).collect()
        })
        .collect();
    let mut names: Vec<Option<Label>> = vec![None; options.len()];
    for rank in 0..options.first().map_or(0, Vec::len) {
        for (node, own) in options.iter().enumerate() {
            let is_unique = options.iter().filter(|other| other[rank] == own[rank]).count() == 1;
            if names[node].is_none() && is_unique && !names.contains(&own[rank]) {
                names[node].clone_from(&own[rank]);
            }
        }
    }
    for node in 0..names.len() {
        let mut spare = (node + 1..).map(|number| Some(Label::new(&format!("node{number}"))));
        names[node] = names[node].take().or_else(|| spare.find(|name| !names.contains(name))?);
    }
    Names { processes: names.into_iter().flatten().collect(), ..Names::default() }
}

/// `alpha` of `alpha.example.org`, but all of an address.
fn first_part(word: &str) -> &str {
    word.split('.').next().filter(|part| part.parse::<u8>().is_err()).unwrap_or(word)
}

fn as_name(word: &str) -> Option<Label> {
    let kept = |character: char| {
        if character.is_alphanumeric() || character == '_' { character } else { '-' }
    };
    let name: String = word.chars().map(kept).take(limits::NAME_CHARACTERS).collect();
    let name = name.trim_matches('-');
    let is_generic = GENERIC.iter().any(|generic| generic.eq_ignore_ascii_case(name));
    (is_name(name) && !is_generic).then(|| Label::new(name))
}
