//! Can q deliver this now?

use super::sketch::{ORDERED, Sketch};
use super::yes_or_no;
use crate::model::{MessageId, Mode, Random, Step};
use crate::syntax::Condition;

pub(super) fn question(random: &mut Random, level: u8, is_yes: bool) -> Option<String> {
    let mut sketch = Sketch::new(random, level);
    match level {
        1 => sketch.send(2, &[Mode::Fifo, Mode::Causal, Mode::Agreed], 4)?,
        2 => sketch.send(2, ORDERED, 12)?,
        _ => {
            sketch.send(2, ORDERED, 10)?;
            sketch.disrupt()?;
            sketch.wander(24)?;
        }
    }
    let (now, names) = (sketch.run.end(), sketch.run.names());
    let mut held = Vec::new();
    for process in names.everyone().iter() {
        for (index, label) in names.messages.iter().enumerate() {
            let step = Step::Deliver { process, message: MessageId(index as u16) };
            let is_held = now.is_true(&Condition::Held(process, label.clone()));
            if is_held && now.state.world.is_enabled(step) == is_yes {
                held.push((step, names.process(process).to_owned(), label.as_str().to_owned()));
            }
        }
    }
    let (step, process, label) = sketch.random.pick(&held)?.clone();
    let (opening, line, refusal) = (sketch.text(), now.line(step), now.narrator().why(step));
    let mode = sketch.run.record().message(*step.message()?).mode;
    let question =
        format!("{process} holds the {mode} message {label}. Can it deliver {label} now?");
    Some(if is_yes {
        sketch.play(&line)?;
        let reason = sketch.run.end().narrator().last_step().to_string();
        format!("{opening}{}{line}\n", yes_or_no(&question, true, &reason))
    } else {
        opening + &yes_or_no(&question, false, &refusal.to_string())
    })
}
