//! The messages that processes send of their own accord.

use crate::model::{Label, Mode, Phase, Step, Update};
use crate::play::Moment;
use crate::syntax::labelled_step_line;

/// A `send` line, unless nobody is operational. `chance` is a random number.
pub(super) fn line(moment: Moment<'_>, chance: u64) -> Option<String> {
    let (world, names) = (&moment.state.world, moment.run.names());
    let [sender, mode, amount, kind, ..] = chance.to_le_bytes().map(usize::from);
    let senders = world.in_phase(Phase::Operational);
    let process = senders.iter().nth(sender.checked_rem(senders.len())?)?;
    let update = moment.bank().map(|_| {
        let amount = [10, 20, 30][amount % 3];
        if kind % 2 == 0 { Update::Deposit(amount) } else { Update::Withdraw(amount) }
    });
    // Safe messages are the ones that wait, and so the ones that a split catches.
    let mode = if update.is_none() && mode % 4 == 0 { Mode::Agreed } else { Mode::Safe };
    let message = Label::new(&names.unused_label(world.catalog().len()));
    Some(labelled_step_line(&Step::Send { process, mode, message, update }, names))
}
