//! Reach this ending.

use super::Dice;
use super::sketch::{ORDERED, Sketch};
use crate::lesson::goal::ending_goals;
use crate::model::Mode;
use crate::play::Run;

pub(super) fn exercise(dice: &mut Dice, level: u8) -> Option<String> {
    let mut sketch = Sketch::new(dice, level);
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
         settle\n{allowed}solution\n{}",
        ending_goals(&ending(&sketch.run)),
        &sketch.text()[opening.len()..],
    ))
}
