//! Links: `#v=2&at=N&s=PAYLOAD`, as written and as mail and chat pass them on.

use super::characters::{self, is_blank, is_invisible, plain};
use super::file::FILE_BYTES;
use super::keyword::Keyword;
use super::payload::{pack, unpack};
use super::rules_line::upgraded;
use super::script::Script;
use super::short_link::{Drill, Hosted};
use super::statement::{Line, Statement};
use super::token::Tokens;

/// Version 1 differs only in its default rules, which are `spec`.
pub(super) const VERSION: usize = 2;

/// A scenario carried in a link.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Link {
    pub text: String,
    /// How many single actions and steps have been played.
    pub at: Option<usize>,
    pub embed: bool,
    pub shown: Shown,
}

/// Which of a text's branches are on show, by their indices. A link may name one that is not there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shown {
    pub branch: usize,
    pub compared: Option<usize>,
}

/// A lesson or an example that comes with the page.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BuiltIn {
    /// Lower-case ASCII letters, digits, `_` and `-`, so it is safe in a path.
    pub name: String,
    pub at: Option<usize>,
    pub embed: bool,
    pub shown: Shown,
}

impl BuiltIn {
    /// Why the library, which has no lessons and examples, cannot open this link.
    pub fn not_carried(&self) -> String {
        format!(
            "This link only names “{}”, which comes with the page. Open it there, and save it as a \
             file.",
            self.name
        )
    }
}

/// What a link opens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkTarget {
    Scenario(Link),
    Lesson(BuiltIn),
    Example(BuiltIn),
    Practice(Drill),
    Hosted(Hosted),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    /// The page's own address, with no key of ours after it.
    #[error("This link holds no scenario. It may have been cut off: copy the whole of it again.")]
    Empty,
    #[error("This link is cut off: its end is missing. Copy the whole of it again.")]
    CutOff,
    #[error("This link comes from a newer version of EVS Lab. Reload the page, or update evs.")]
    NewerVersion,
    #[error("The scenario in this link is too large: the limit is 2 MiB of text.")]
    TooLarge,
    #[error("The scenario in this link is not UTF-8 text. The link may be damaged.")]
    NotUtf8,
    #[error(
        "This link is damaged: it was cut off or changed on its way, or other text runs on from its \
         end. Copy the link alone again."
    )]
    Damaged,
    #[error("The address in this link does not end with “.evs”. It may have been cut off.")]
    NoFile,
    #[error("A seed is a whole number from 0 to 4,294,967,294.")]
    Seed,
}

/// The keys that come between the version and the one that says what to open.
pub(super) fn keys(at: Option<usize>, shown: Shown, embed: bool) -> String {
    let at = at.map(|at| format!("&at={at}")).unwrap_or_default();
    let embed = if embed { "&embed" } else { "" };
    let numbered = |key: &str, index: Option<usize>| {
        index.map(|index| format!("&{key}={}", index + 1)).unwrap_or_default()
    };
    let branch = numbered("branch", Some(shown.branch).filter(|&index| index > 0));
    let compare = numbered("compare", shown.compared);
    format!("{at}{branch}{compare}{embed}")
}

impl Link {
    /// What follows the `#`.
    pub fn fragment(&self) -> String {
        format!("v={VERSION}{}&s={}", keys(self.at, self.shown, self.embed), pack(&self.text))
    }

    /// The link to the page at `base`, whose own fragment is dropped.
    pub fn url(&self, base: &str) -> String {
        format!("{}#{}", base.split('#').next().unwrap_or(base), self.fragment())
    }
}

impl LinkTarget {
    /// Reads a whole link, or its fragment with or without the `#`. The text of a `v=1` link gains
    /// the `rules` line that keeps its meaning.
    pub fn parse(link: &str) -> Result<Self, LinkError> {
        Self::read(link, upgraded)
    }

    /// The same, but the text stays as its author handed it on.
    pub fn parse_verbatim(link: &str) -> Result<Self, LinkError> {
        Self::read(link, str::to_owned)
    }

    fn read(link: &str, upgrade: fn(&str) -> String) -> Result<Self, LinkError> {
        if link.len() > FILE_BYTES {
            return Err(LinkError::TooLarge);
        }
        let fragment = repaired_fragment(link);
        let value = |key: &str| value_of(&fragment, key);
        let number = |key| value(key).filter(|digits| !digits.is_empty()).map(count).transpose();
        let is_version_1 = match number("v")? {
            Some(0) => return Err(LinkError::Damaged),
            None | Some(1) => true,
            Some(VERSION) => false,
            Some(_) => return Err(LinkError::NewerVersion),
        };
        // A position that cannot be read is no reason to withhold a scenario that is whole.
        let (at, embed) = (number("at").unwrap_or(None), value("embed").is_some());
        let index = |key| number(key).unwrap_or(None).and_then(|number| number.checked_sub(1));
        let shown = Shown { branch: index("branch").unwrap_or(0), compared: index("compare") };
        let built_in = |words: &str| {
            let name = words.split(' ').find(|word| !word.is_empty()).ok_or(LinkError::CutOff)?;
            Ok(BuiltIn { name: name.to_ascii_lowercase(), at, embed, shown })
        };
        if let Some(payload) = value("s") {
            let text = unpack(payload)?;
            let text = if is_version_1 { upgrade(&text) } else { text };
            Ok(Self::Scenario(Link { text, at, embed, shown }))
        } else if let Some(name) = value("lesson") {
            built_in(name).map(Self::Lesson)
        } else if let Some(name) = value("example") {
            built_in(name).map(Self::Example)
        } else if let Some(digits) = value("practice") {
            let seed =
                digits.split(' ').next().filter(|it| !it.is_empty()).ok_or(LinkError::CutOff)?;
            Drill::read(count(seed)?, number("level")?).map(Self::Practice)
        } else if let Some((_, rest)) = value("file").and(fragment.split_once("file=")) {
            let address = Hosted::address_in(rest)?;
            Ok(Self::Hosted(Hosted { address, at, embed, shown, is_version_1 }))
        } else if value("v").or(value("at")).is_some() {
            Err(LinkError::CutOff)
        } else {
            Err(LinkError::Empty)
        }
    }
}

/// Whether pasted or saved text is meant as a link rather than a scenario, which may mention one.
pub fn is_link(text: &str) -> bool {
    const SIGNS: [&str; 9] =
        ["://", "%2F%2F", "#v=", "#s=", "&s=", "#lesson=", "#example=", "#file=", "#practice="];
    let text = text.trim_start_matches(is_blank);
    // “Try this: LINK” is a link with a word before it.
    let is_everyday = |keyword: &Keyword| {
        matches!(keyword.name, "branch" | "compare" | "try" | "show" | "personal" | "forbid")
    };
    let keyword = |line| {
        Keyword::find(&Tokens::new(text, line).next()?.text).filter(|found| !is_everyday(found))
    };
    let keywords = || characters::lines(text).map(keyword);
    let opens_with_keyword = || keywords().next().flatten().is_some();
    // As in “Solution: LINK”, where the keyword is the sender's own word.
    let only_introduces = || text.contains("&s=") && keywords().flatten().count() == 1;
    SIGNS.iter().any(|sign| text.contains(sign))
        && !text.starts_with("# ")
        && (!opens_with_keyword() || only_introduces())
        && !keywords().flatten().any(|keyword| keyword.name == "processes")
        && !is_history_with_an_address(text)
}

/// Rows need no keyword. But “https://…” reads as an empty row too, and “Ann: see #lesson=safe” as
/// one with an entry.
fn is_history_with_an_address(text: &str) -> bool {
    let has_entry = |line: &Line| matches!(&line.statement, Statement::Rows(rows) if rows.iter().any(|it| !it.entries.is_empty()));
    Script::parse(text).is_ok_and(|script| script.lines().iter().any(has_entry))
        && LinkTarget::parse(text) == Err(LinkError::Empty)
}

/// Whether some line names the processes, or begins a history.
pub fn is_scenario(text: &str) -> bool {
    characters::lines(text).any(|line| {
        let mut tokens = Tokens::new(text, line);
        tokens
            .next()
            .is_some_and(|it| it.is("processes") || it.is("history") && tokens.next().is_none())
    })
}

/// The text after the `#` up to the end of its paragraph, without percent-encoding, a reply's `>`
/// marks or Markdown's backslashes. A space stands for each blank or line break.
pub(super) fn repaired_fragment(link: &str) -> String {
    let mut link = link.to_owned();
    // A mail filter encodes the link that a chat window has already encoded.
    for _ in 0..3 {
        link = percent_encoding::percent_decode_str(&link).decode_utf8_lossy().into_owned();
    }
    // The words before an address may have a `#` of their own.
    let fragment = match link.split_once("://").filter(|(before, _)| !before.contains("file=")) {
        Some((_, address)) => address.split_once('#').map_or("", |(_, fragment)| fragment),
        None => link.split_once('#').map_or(&*link, |(_, fragment)| fragment),
    };
    characters::lines(fragment)
        .map(|line| fragment[line].trim_start_matches(|found| is_blank(found) || found == '>'))
        .skip_while(|line| line.is_empty())
        .take_while(|line| !line.is_empty())
        .flat_map(|line| line.chars().chain([' ']))
        .filter(|&found| !is_invisible(found) && found != '\\')
        .map(|found| if found.is_whitespace() { ' ' } else { plain(found) })
        .collect()
}

pub(super) fn value_of<'a>(fragment: &'a str, key: &str) -> Option<&'a str> {
    fragment.split('&').find_map(|pair| {
        let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
        let name = name.replace(' ', "");
        (leading_words(name.trim_start_matches("amp;")) == key).then(|| leading_words(value))
    })
}

/// A value ends where a full stop, a bracket or padding follows it.
fn leading_words(value: &str) -> &str {
    let is_kept = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b' ');
    value[..value.bytes().take_while(is_kept).count()].trim_end()
}

pub(super) fn count(digits: &str) -> Result<usize, LinkError> {
    digits.chars().filter(|&digit| digit != ' ').try_fold(0usize, |count, digit| {
        let digit = digit.to_digit(10).ok_or(LinkError::Damaged)?;
        Ok(count.saturating_mul(10).saturating_add(digit as usize))
    })
}
