//! What a program, syslog, Docker or `kubectl` puts around a message: a time, a host, a process id.

use std::borrow::Cow;

use serde::Deserialize;

use super::stamp::Stamp;

/// No prefix has more words before its time.
const WORDS_BEFORE_TIME: usize = 5;

#[derive(Default)]
pub(super) struct Prefix<'a> {
    pub stamp: Option<Stamp>,
    /// A host, a container or a pod.
    pub host: Option<&'a str>,
    pub pid: Option<u32>,
}

impl<'a> Prefix<'a> {
    pub(super) fn of(line: &'a str) -> Self {
        let (container, line) = container(line).map_or((None, line), |it| (Some(it.0), it.1));
        let words: Vec<&str> = line.split_whitespace().take(WORDS_BEFORE_TIME + 4).collect();
        let stamped = (0..words.len().min(WORDS_BEFORE_TIME))
            .find_map(|index| Some((Stamp::read(&words[..index], words[index])?, index)));
        let after = stamped.map_or(&[][..], |(_, index)| &words[index + 1..]);
        let pid = |word: &&str| word.split_once('[')?.1.split_once(']')?.0.parse().ok();
        Self {
            stamp: stamped.map(|(stamp, _)| stamp),
            host: container.or_else(|| host(after)).or_else(|| grepped_file(words.first()?)),
            pid: after.iter().take(2).find_map(pid),
        }
    }
}

fn is_host(word: &str) -> bool {
    word.len() < 256
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte))
        && !word.bytes().all(|byte| byte.is_ascii_digit())
}

/// `db-1  | …` from `docker compose`, or `[pod/db-1/mariadb] …` from `kubectl`.
fn container(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = match line.strip_prefix("[pod/") {
        Some(rest) => rest.split_once(']').and_then(|it| Some((it.0.split('/').next()?, it.1)))?,
        None => line.split_once('|').map(|(name, rest)| (name.trim_end(), rest))?,
    };
    is_host(name).then_some((name, rest))
}

/// `db1.log:…`, as `grep` writes when it searches several files.
fn grepped_file(word: &str) -> Option<&str> {
    let end = word.find(".log").or_else(|| word.find(".err"))?;
    Some(&word[..end]).filter(|path| word[end..].contains([':', '-']) && path.len() < 256)
}

/// The word before the program's name.
fn host<'a>(after_time: &[&'a str]) -> Option<&'a str> {
    let program =
        after_time.iter().take(3).position(|word| word.ends_with(':') || *word == "corosync")?;
    Some(after_time[program.checked_sub(1)?]).filter(|host| is_host(host))
}

/// A line of Docker's `json-file` driver.
#[derive(Deserialize)]
struct DockerLine {
    log: String,
    #[serde(default)]
    time: String,
}

/// The line without JSON or colours, and with the breaks and tabs that syslog spells out.
pub(super) fn plain(line: &str) -> Cow<'_, str> {
    if line.starts_with("{\"")
        && let Ok(DockerLine { log, time }) = serde_json::from_str(line)
    {
        return format!("{time} {}", log.trim_end()).into();
    }
    if memchr::memchr3(b'#', b'\\', 0x1b, line.as_bytes()).is_none() {
        return line.into();
    }
    let mut parts = line.split('\x1b');
    let first = parts.next().unwrap_or_default().to_owned();
    let line = parts.fold(first, |line, part| line + part.split_once('m').map_or(part, |it| it.1));
    let line = line.replace("#011", " ").replace("\\t", " ");
    line.replace("#012", "\n").replace("\\n", "\n").into()
}
