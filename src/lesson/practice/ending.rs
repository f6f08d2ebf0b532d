//! Reach this ending.

use super::sketch::{ORDERED, Sketch};
use crate::lesson::goal::ending_goals;
use crate::model::{LogEntry, Mode, Random, Step};
use crate::narration::say;
use crate::play::{Moment, Run};

pub(super) fn exercise(random: &mut Random, level: u8) -> Option<String> {
    let mut sketch = Sketch::new(random, level);
    match level {
        1 => sketch.send(2, &[Mode::Reliable, Mode::Fifo, Mode::Causal], 0)?,
        _ => sketch.send(usize::from(level) - 1, ORDERED, 0)?,
    }
    let opening = sketch.text();
    let moves =
        if level == 1 { Vec::new() } else { vec![sketch.mishap(), "reconfigure".to_owned()] };
    let mut hasty = sketch.run.clone();
    sketch.wander(12 * usize::from(level))?;
    for line in moves.iter().map(String::as_str).chain(["settle"]) {
        sketch.play(line)?;
        hasty.append(line).ok()?;
    }
    let ending = |run: &Run| run.end().outcome();
    // Pressing each button once must not be enough.
    if ending(&sketch.run) == ending(&hasty) {
        return None;
    }
    let allowed: String = moves.iter().map(|line| format!("allow {line} max 1\n")).collect();
    Some(format!(
        "{opening}note Choose the steps so that the run ends with exactly these logs.\n{}allow \
         settle\n{allowed}hint {}\nsolution\n{}",
        ending_goals(&ending(&sketch.run)),
        turning_point(&sketch.run, &hasty),
        &sketch.text()[opening.len()..],
    ))
}

/// Why a log of the `winning` run first departs from that of the `hasty` one.
fn turning_point(winning: &Run, hasty: &Run) -> String {
    let departures = winning.names().everyone().iter().filter_map(|process| {
        let mut pairs = winning.end().log(process).iter().zip(hasty.end().log(process));
        let (entry, usual) = pairs.find(|(entry, usual)| entry.what != usual.what)?;
        Some((process, *entry, usual.what))
    });
    let naming = winning.naming();
    let Some((p, entry, usual)) = departures.min_by_key(|(_, entry, _)| entry.at) else {
        return "What a process has delivered before it crashes stays in its log.".to_owned();
    };
    let closing = winning.steps()[..entry.at].iter().rposition(|&step| step == Step::Close(p));
    let sentence = match (entry.what, usual) {
        (LogEntry::Message(first), LogEntry::Message(second)) => {
            let template =
                "No rule makes {p} deliver {second} before {first}, so it may take {first} first.";
            say!(naming, template, p, first, second)
        }
        (_, LogEntry::Message(message)) => {
            let then = Moment { run: winning, state: &winning.state_at(closing.unwrap_or(0)) };
            let why = then.narrator().why(Step::Deliver { process: p, message });
            say!(
                naming,
                "{p} must close its configuration without delivering {message}. {why}",
                p,
                message,
                why
            )
        }
        _ => {
            let then = Moment { run: winning, state: &winning.state_at(entry.at) };
            say!(
                naming,
                "The change must come late enough for this: {step}",
                step = then.narrator().last_step()
            )
        }
    };
    sentence.to_string()
}
