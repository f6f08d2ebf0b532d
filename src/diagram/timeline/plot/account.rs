//! What the replicas make of each step, in a run with an account.

use super::{Draft, Plotter};
use crate::diagram::Level;
use crate::diagram::account::{BalanceLabel, finding, heading, moved, verdict};
use crate::diagram::palette::{Colour, Tint};
use crate::diagram::timeline::caption::Caption;
use crate::diagram::timeline::plan::{AccountLabels, Sign};
use crate::model::{Configuration, MessageId, ProcessId, ProcessSet, Timed, Update};
use crate::replicas::{Bank, Fate, Primacy};

impl Plotter<'_> {
    /// Notes how the replicas of `changed` stand after the last step plotted.
    pub(super) fn label_account(&mut self, changed: ProcessSet) {
        let (Some(replicas), Some((_, journal))) = (&self.plotted.replicas, self.trace.account)
        else {
            return;
        };
        let at = self.plan.end;
        let bank = Bank { replicas, journal, position: at };
        let account = self.plan.account.get_or_insert_with(|| AccountLabels {
            heading: heading(bank),
            policy: bank.account().policy,
            verdicts: Vec::new(),
            balances: vec![Vec::new(); replicas.everyone().len()],
        });
        // An observer knows only its own balance.
        let observer = self.trace.observer;
        account.verdicts.extend(observer.is_none().then(|| Timed { at, what: verdict(bank) }));
        for process in observer.map_or(changed, ProcessSet::only).iter() {
            account.balances[process.index()]
                .push(Timed { at, what: BalanceLabel::of(bank, process) });
        }
    }

    /// What `lane` does with the update that it delivers in the last step, and the word for that.
    pub(super) fn fate(
        &self,
        lane: ProcessId,
        update: MessageId,
    ) -> Option<(Fate, Option<Caption>)> {
        let (_, journal) = self.trace.account?;
        let (_, fate) = journal.fates_at(self.plan.end, lane).next()?;
        let sent = self.trace.record.message(update);
        let caption = match (fate, sent.update) {
            (Fate::Applied, Some(Update::Withdraw(amount))) if sent.sender == lane => {
                Some(Caption::below(&format!("pays out {amount}")).coloured(Colour::Ink))
            }
            (Fate::Applied, _) => None,
            (Fate::Ignored, _) => Some(Caption::below("has it already")),
            (Fate::Doubtful, _) => {
                Some(Caption::below(fate.name()).coloured(Colour::Label(Tint::Transitional)))
            }
            (Fate::Dropped, _) => Some(Caption::below(fate.name()).coloured(Colour::Bad)),
            _ => Some(Caption::below(fate.name())),
        };
        Some((fate, caption))
    }

    /// Each member says what has moved. The last also says whether they are primary.
    pub(super) fn transfer(&mut self, Configuration { id, members, .. }: Configuration) {
        let Some((_, journal)) = self.trace.account else { return };
        if let Some(&region) = self.plotted.regions.get(&id) {
            self.plan.regions[region].primary_from = self.trace.primary_from(id);
        }
        let primacy = journal.transfer(id).map(|transfer| transfer.what);
        let draft = |lane| {
            let moved = moved(journal, self.trace.names, self.plan.end, lane);
            let is_last = members.iter().last() == Some(lane);
            let text = match primacy.and_then(finding).filter(|_| is_last) {
                Some(finding) if moved.is_empty() => finding.to_owned(),
                Some(finding) if primacy != Some(Primacy::Primary) => format!("{finding}: {moved}"),
                _ => moved,
            };
            let caption =
                (!text.is_empty()).then(|| Caption::below(&text).coloured(Colour::Accent));
            Draft::new(lane, Sign::Transfer, Level::Messages).saying(caption)
        };
        let drafts = members.iter().map(draft).collect();
        self.add_together(drafts);
    }
}
