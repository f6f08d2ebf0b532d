//! Galera's logs: `view(view_id(PRIM,7f876730-9cb3,4) memb { … } joined { … } …)`, over many lines.

mod installs;
mod nodes;

use rustc_hash::FxHashMap;

use self::nodes::{Ids, NodeId};
use super::ImportError;
use super::cluster::{Life, Sources, Turn};
use super::prefix::{Prefix, Stamp};
use crate::model::limits;

/// A block is given up after so many lines, which may be other programs'.
const BLOCK_LINES: usize = 400;
/// A node that has restarted may be in one list under two ids.
const LIST_LENGTH: usize = 2 * limits::PROCESSES;

#[derive(Clone, Debug)]
struct View {
    id: String,
    sequence: u64,
    is_primary: bool,
    members: Vec<NodeId>,
    partitioned: Vec<NodeId>,
    stamp: Option<Stamp>,
}

/// A life, and the id that its node had in it.
struct Incarnation {
    life: Life<View>,
    own: Option<NodeId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum List {
    Members,
    Other,
    Partitioned,
}

/// A message of several lines, of which more are to come.
enum Block {
    View {
        view: View,
        list: List,
    },
    /// The members of a `View:` block, with their names.
    Names {
        own: Option<usize>,
        count: Option<usize>,
        named: Vec<(NodeId, String)>,
    },
}

/// Percona's build gives a view a line before it, which has the time.
struct Heading {
    stamp: Option<Stamp>,
    is_quoted: bool,
}

#[derive(Default)]
pub(super) struct Galera {
    pub kept: usize,
    ids: Ids,
    sources: Sources<Incarnation>,
    /// The source of the last line that mattered, with which a line without a prefix goes on.
    last: Option<usize>,
    headings: FxHashMap<usize, Heading>,
    blocks: FxHashMap<usize, Block>,
    lines_left: usize,
}

impl Galera {
    pub(super) fn is_in_block(&self) -> bool {
        !self.blocks.is_empty()
    }

    pub(super) fn end_file(&mut self) {
        self.blocks.clear();
        self.last = None;
    }

    pub(super) fn read(&mut self, file: usize, line: &str) -> Result<(), ImportError> {
        const OPENINGS: [&str; 5] =
            ["view_id(", "Current view of", "((empty))", "') listening at", "own_index:"];
        let opens = OPENINGS.iter().any(|opening| line.contains(opening));
        if !opens && !self.is_in_block() {
            return Ok(());
        }
        let Prefix { stamp, host } = Prefix::of(line);
        let known = self.sources.all.len();
        let source = match (self.last, &stamp) {
            (Some(last), None) => last,
            _ if opens => self.sources.of(file, host),
            _ => match self.blocks.keys().find(|&&it| self.sources.all[it].host.as_deref() == host)
            {
                Some(&source) => source,
                None => {
                    self.count_line();
                    return Ok(());
                }
            },
        };
        self.kept += self.sources.all.len() - known;
        self.last = Some(source);
        // Syslog and JSON put a message on one line, with its breaks and tabs spelled out.
        if line.contains(['#', '\\']) {
            let line = line.replace("#011", " ").replace("\\t", " ").replace("\\n", "#012");
            line.split("#012").try_for_each(|part| self.read_part(source, part, &stamp))?;
        } else if opens {
            self.read_part(source, line, &stamp)?;
        } else {
            self.go_on(source, line)?;
        }
        self.count_line();
        Ok(())
    }

    fn count_line(&mut self) {
        self.lines_left = self.lines_left.saturating_sub(1);
        if self.lines_left == 0 {
            self.blocks.clear();
        }
    }

    fn read_part(
        &mut self,
        source: usize,
        line: &str,
        stamp: &Option<Stamp>,
    ) -> Result<(), ImportError> {
        if let Some((before, _)) = line.split_once("Current view of") {
            self.headings
                .insert(source, Heading { stamp: stamp.clone(), is_quoted: before.ends_with('=') });
        }
        if let Some((before, rest)) = line.split_once("(view_id(") {
            let heading = self.headings.remove(&source);
            let is_quoted = heading.as_ref().is_some_and(|heading| heading.is_quoted);
            let before = before
                .trim_end()
                .strip_suffix("view")
                .filter(|it| !it.ends_with('=') && !is_quoted);
            let stamp = stamp.clone().or(heading.and_then(|heading| heading.stamp));
            self.blocks.remove(&source);
            let Some((view, lists)) = before.and_then(|_| opening(rest, stamp)) else {
                return Ok(());
            };
            self.open(source, Block::View { view, list: List::Other });
            return self.go_on(source, lists);
        }
        if line.contains("view((empty))") || line.contains("view ((empty))") {
            let stamp =
                stamp.clone().or(self.headings.remove(&source).and_then(|heading| heading.stamp));
            if let Some(last) = self.sources.all[source].lives.last_mut() {
                last.life.stop = Some(Turn(stamp));
            }
        } else if let Some(own) = listener(line).and_then(|word| self.ids.of(word)) {
            let lives = &mut self.sources.all[source].lives;
            lives.push(Incarnation { life: Life::new(Some(Turn(stamp.clone()))), own: Some(own) });
            self.kept += 1;
        } else if let Some((_, index)) = line.split_once("own_index:") {
            self.open(
                source,
                Block::Names { own: index.trim().parse().ok(), count: None, named: Vec::new() },
            );
        } else {
            self.go_on(source, line)?;
        }
        Ok(())
    }

    fn open(&mut self, source: usize, block: Block) {
        self.lines_left = BLOCK_LINES;
        self.blocks.insert(source, block);
    }

    fn go_on(&mut self, source: usize, line: &str) -> Result<(), ImportError> {
        let known = self.ids.len();
        let is_over = match self.blocks.get_mut(&source) {
            None => false,
            Some(Block::View { view, list }) => read_lists(line, view, list, &mut self.ids)?,
            Some(Block::Names { count, named, .. }) => {
                read_names(line, count, named, &mut self.ids)
            }
        };
        self.kept += self.ids.len() - known;
        let lives = &mut self.sources.all[source].lives;
        match is_over.then(|| self.blocks.remove(&source)).flatten() {
            Some(Block::View { view, .. }) if !view.members.is_empty() => {
                let last = lives.last().and_then(|last| last.life.installs.last());
                let goes_back = last.is_some_and(|last| {
                    view.sequence < last.sequence
                        || view.id == last.id && view.is_primary && last.members != view.members
                });
                if goes_back || lives.is_empty() {
                    lives.push(Incarnation { life: Life::new(None), own: None });
                }
                let last = lives.len() - 1;
                lives[last].life.installs.push(view);
                self.kept += 1;
            }
            Some(Block::Names { own, named, .. }) => {
                if let Some(last) = lives.last_mut() {
                    last.own = last.own.or(own.and_then(|index| Some(named.get(index)?.0)));
                }
                self.ids.name(named);
            }
            _ => {}
        }
        Ok(())
    }

    /// The file of each view.
    pub(super) fn files(&self) -> Vec<usize> {
        self.sources.files(|it| it.life.installs.len())
    }
}

/// The id in `(6b5d9b24-82d4, 'tcp://0.0.0.0:4567') listening at`.
fn listener(line: &str) -> Option<&str> {
    let (before, _) = line.split_once("') listening at")?;
    Some(before.rsplit_once('(')?.1.split_once(',')?.0)
}

/// `PRIM,7f876730-9cb3,4)`, and the rest of the line. Other kinds of view are no installs.
fn opening(rest: &str, stamp: Option<Stamp>) -> Option<(View, &str)> {
    let (id, lists) = rest.split_once(')')?;
    let (kind, id) = id.split_once(',')?;
    let (founder, sequence) = id.split_once(',')?;
    let is_primary = ["NON_PRIM", "PRIM"].iter().position(|&known| known == kind)? == 1;
    let sequence = sequence.parse().ok()?;
    let id = format!("{}.{sequence}", nodes::short(founder)?);
    Some((
        View { id, sequence, is_primary, members: Vec::new(), partitioned: Vec::new(), stamp },
        lists,
    ))
}

/// Takes in the words of a view's lists, and tells whether they are over.
fn read_lists(
    line: &str,
    view: &mut View,
    list: &mut List,
    ids: &mut Ids,
) -> Result<bool, ImportError> {
    let mut previous = "";
    for word in line.split_whitespace() {
        match (std::mem::replace(&mut previous, word), word) {
            ("memb", "{") => *list = List::Members,
            ("joined" | "left", "{") => *list = List::Other,
            ("partitioned", "{") => *list = List::Partitioned,
            (_, end) if *list == List::Partitioned && end.starts_with('}') => return Ok(true),
            _ => {
                let Some((id, _segment)) = word.split_once(',').filter(|_| *list != List::Other)
                else {
                    continue;
                };
                let Some(id) = ids.of(id) else { continue };
                if *list == List::Members && view.members.len() == LIST_LENGTH {
                    return Err(ImportError::TooManyNodes);
                }
                let listed =
                    if *list == List::Members { &mut view.members } else { &mut view.partitioned };
                if listed.len() < LIST_LENGTH && !listed.contains(&id) {
                    listed.push(id);
                }
            }
        }
    }
    Ok(false)
}

/// Takes in `members(2):` or `0: UUID, alpha`, and tells whether the list is over.
fn read_names(
    line: &str,
    count: &mut Option<usize>,
    named: &mut Vec<(NodeId, String)>,
    ids: &mut Ids,
) -> bool {
    if let Some((_, rest)) = line.split_once("members(") {
        *count = rest.split_once(')').and_then(|(count, _)| count.parse().ok());
    } else if let Some((before, name)) = line.split_once(", ")
        && let Some((_, uuid)) = before.rsplit_once(&format!("{}: ", named.len()))
        && let Some(id) = ids.of(uuid)
    {
        named.push((id, name.trim().chars().take(4 * limits::NAME_CHARACTERS).collect()));
    }
    count.is_some_and(|count| named.len() >= count.min(LIST_LENGTH))
}
