//! What a step did and why it matters.

use super::scene::agreeing;
use super::{Scene, Sentence, say};
use crate::model::{
    Configuration, Event, MessageId, MessageSet, Mode, Packet, ProcessId, ProcessSet, Step,
};
use crate::protocol::{Phase, Refusal};

impl Scene<'_> {
    /// The sentence for the step that led here or, at the start, for the starting state.
    pub fn last_step(&self) -> Sentence {
        let history = self.naming.history;
        let Some(index) = self.position.checked_sub(1) else { return self.beginning() };
        let (step, event) = (history.steps()[index], history.first_event(self.position));
        let (naming, p) = (self.naming, step.process());
        let c = self.world.process(p).configuration;
        if let Some(sentence) = self.step_of_account(step) {
            return sentence;
        }
        match (step, event) {
            (Step::Transfer(_), _) => self.transferred(c),
            (Step::Send { mode, message, .. }, _) => self.sent(p, mode, message),
            (Step::Change { reachable, .. }, _) => self.changed(p, reachable),
            (Step::Fail(_), _) => self.failed(p),
            (Step::Recover(_), _) => say!(
                naming,
                "{p} recovers with no memory, alone in the new regular configuration {c}, and must merge to rejoin the others.",
                p,
                c
            ),
            (Step::Start { .. }, _) => self.proposed(p, "starts a configuration change"),
            (Step::Join { .. }, _) => self.proposed(p, "joins the configuration change"),
            (Step::Timeout(_), _) => self.timed_out(p),
            (Step::Receive(packet), _) => self.received(packet),
            (Step::Lose(packet), _) => {
                let (it, source) = (self.packet(packet), self.world.source(packet));
                say!(
                    naming,
                    "{it} is lost on its way to {p}, because the link between {source} and {p} is cut.",
                    it,
                    p,
                    source
                )
            }
            (Step::Resend(packet), _) => self.resent(packet),
            (Step::Ack { message, .. }, _) => say!(
                naming,
                "{p} acks {message}, telling every member of {c}, itself included, that it holds this safe message.",
                p,
                message,
                c
            ),
            (Step::Deliver { message, .. }, _) => self.delivered(p, message),
            (Step::Agree(_), _) => self.agreed(self.world.process(p).change.proposal),
            (Step::Exchange(_), _) => self.exchanged(p),
            (Step::Close(_), _)
                if self.world.next_regular(p).is_some() && self.world.rules().is_full() =>
            {
                self.closed_attempt(p)
            }
            (Step::Close(_), Some(Event::Formed { configuration })) => {
                self.formed(p, configuration)
            }
            (Step::Close(_), _) => {
                let others = self.world.yet_to_close(p);
                say!(
                    naming,
                    "{p} has nothing more that it can deliver in {c}, so it closes it and waits for {others} to close too.",
                    p,
                    c,
                    others
                )
            }
            (Step::Install(_), Some(Event::Installed { transitional_set, .. })) => {
                self.installed(p, transitional_set)
            }
            (Step::Install(_), Some(_)) => say!(
                naming,
                "{p} has aborted, so it ends the change still in {c}, although the others count it as a member of their new configuration.",
                p,
                c
            ),
            (Step::Install(_), None) => say!(
                naming,
                "{p} is aborting, so it skips the transitional configuration and its application is told nothing.",
                p
            ),
        }
    }

    fn beginning(&self) -> Sentence {
        let starting =
            self.naming.history.configurations().iter().take_while(|first| first.at == 0);
        let groups: Vec<Configuration> = starting.map(|first| first.what).collect();
        let everyone = self.world.everyone();
        let template = match groups.len() {
            1 if everyone.len() == 1 => {
                "{everyone} starts alone in the regular configuration {groups}."
            }
            1 => {
                "{everyone} start together in the regular configuration {groups}, and all reach each other."
            }
            _ => {
                "The processes start in the separate regular configurations {groups}, which do not reach each other."
            }
        };
        let (start, account) =
            (say!(self.naming, template, everyone, groups), self.opening_of_account());
        say!(self.naming, "{start}{account}", start, account)
    }

    fn sent(&self, p: ProcessId, mode: Mode, m: MessageId) -> Sentence {
        let promise = match mode {
            Mode::Reliable => "a member may deliver it as soon as it arrives",
            Mode::Fifo => "it should be delivered after its sender’s earlier messages",
            Mode::Causal => "it should be delivered after everything that its sender knew",
            Mode::Agreed => "all members should deliver it at the same place in one total order",
            Mode::Safe => "nobody may deliver it there without an ack from every member",
        };
        let c = self.world.process(p).configuration;
        say!(
            self.naming,
            "{p} sends the {mode} message {m} to {c}: {promise}.",
            p,
            mode,
            m,
            c,
            promise
        )
    }

    fn changed(&self, p: ProcessId, reachable: ProcessSet) -> Sentence {
        let process = self.world.process(p);
        let (others, c) = (reachable.without(p), process.configuration);
        let whom = match others.len() {
            0 => "only itself",
            _ if reachable == self.world.everyone() => "everyone",
            _ => "only {others}",
        };
        let (whom, unreached) = (say!(self.naming, whom, others), self.world.unreached(p));
        let template = match process.phase {
            Phase::Failed => {
                "{p} would now reach {whom}, but it has failed, and will reach only itself when it recovers."
            }
            Phase::Operational if reachable == c.members => {
                "{p} now reaches {whom}, which matches its configuration {c}."
            }
            Phase::Operational => {
                "The network changes: {p} now reaches {whom}, but it stays in {c} until it goes through a configuration change."
            }
            phase if self.world.rules().is_full() && phase.is_before_transitional() => {
                if unreached.is_empty() {
                    "{p} now reaches {whom}, which takes in every member of the change that it is in."
                } else {
                    "{p} now reaches {whom}. Its change needs {unreached}, so it cannot go on with it until the network heals, and may time out."
                }
            }
            _ => {
                "{p} now reaches {whom}, which does not affect the configuration change that it is already in."
            }
        };
        say!(self.naming, template, p, whom, c, unreached)
    }

    fn proposed(&self, p: ProcessId, begins: &str) -> Sentence {
        let change = self.world.process(p).change;
        let missing = change.proposal - self.world.proposers(change.proposal);
        let abort = if change.abort { ", which it will abort," } else { "" };
        let then = match (missing.is_empty(), change.proposal.len()) {
            (true, 1) => "it is alone, so it need not wait for anyone",
            (true, _) if !self.world.is_enabled(Step::Agree(p)) => {
                "every member now proposes that set, but they cannot agree until all reach each other"
            }
            (true, _) => "every member now proposes that set, so they can agree",
            (false, _) => "it now waits for {missing} to propose the same set",
        };
        let (set, then) = (self.naming.set(change.proposal), say!(self.naming, then, missing));
        say!(
            self.naming,
            "{p} {begins}{abort} and proposes {set}: {then}.",
            p,
            begins,
            abort,
            set,
            then
        )
    }

    fn received(&self, packet: Packet) -> Sentence {
        let (p, m, it) = (packet.to, packet.message, self.packet(packet));
        let held = self.world.process(p).held.messages.contains(m);
        let mut lacking = ProcessSet::EMPTY;
        let is_logged = !held && self.world.process(p).delivered.contains(m);
        let template = match self.world.check_deliverable(p, m) {
            _ if is_logged && packet.acker.is_none() => {
                "{p} receives {it}, which it took in an exchange and has delivered, so it drops this copy."
            }
            Err(Refusal::Stale) if packet.acker.is_some() => {
                "{p} receives {it} too late to matter, because it has left that configuration."
            }
            Err(Refusal::Stale) => {
                "{p} receives {it} too late: it has left that configuration, so {m} is stale and stays undelivered."
            }
            _ if is_logged => "{p} receives {it} too late to matter, because it has delivered {m}.",
            _ if !held => {
                "{p} receives {it} before {m} itself, and keeps the ack until {m} arrives."
            }
            Err(Refusal::MissingAcks(_)) if packet.acker.is_none() => {
                "{p} receives {it} and holds it: a safe message waits for an ack from every member."
            }
            Err(Refusal::MissingAcks(missing)) => {
                lacking = missing;
                "{p} receives {it}, and still needs {acks} from {lacking}."
            }
            Err(_) if packet.acker.is_none() => {
                "{p} receives {it}, but must hold it back: {reason}."
            }
            Err(_) => "{p} receives {it}, but cannot deliver {m} yet: {reason}.",
            Ok(()) if packet.acker.is_some() => {
                "{p} receives {it}: it now knows that every member holds {m}, and may deliver it."
            }
            Ok(()) => {
                "{p} receives {it} and may deliver it, but its application has not seen it yet."
            }
        };
        let (acks, reason) = (agreeing(lacking, "one", "acks"), self.held(p, m));
        say!(self.naming, template, p, m, it, acks, lacking, reason)
    }

    fn delivered(&self, p: ProcessId, m: MessageId) -> Sentence {
        let process = self.world.process(p);
        let (c, catalog) = (process.configuration, self.world.catalog());
        let skipped = catalog.get(m).past - process.delivered;
        let hole = self.world.barring_hole(p, m);
        let safe = catalog.safe.contains(m);
        let departed = self.naming.history.configuration(c.regular_id()).members - c.members;
        let unheard = (departed - process.held.ackers(m, departed)).without(catalog.get(m).sender);
        let template = match (c.is_transitional(), safe) {
            _ if self.world.obligations(p).contains(m) && hole.is_some() => {
                "{p} delivers {m} in {c} because it is an obligation: another process may count on it. Otherwise {p} would drop it, since its sender has left and {hole} is missing before it."
            }
            _ if !skipped.is_empty() => {
                "{p} delivers {m} in {c} without having delivered {skipped}, which came before it."
            }
            (true, true) if !unheard.is_empty() => {
                "{p} delivers the safe message {m} in {c}: every member of {c} has it, though {p} cannot know that of {unheard}."
            }
            (true, true) => {
                "{p} delivers the safe message {m} in {c}, which promises only that the members of {c} have it."
            }
            (true, false) => {
                "{p} delivers {m} in {c}, so its application knows that only the members of {c} are sure to have it."
            }
            (false, true) => {
                "{p} delivers the safe message {m} in {c}, so every member must deliver it too, or fail."
            }
            (false, false) if process.phase.is_changing() => {
                "{p} delivers {m} before leaving {c}, because the old configuration’s promises can still be kept for it."
            }
            (false, false) => "{p} delivers {m} to its application in {c}.",
        };
        say!(self.naming, template, p, m, c, skipped, unheard, hole = hole.unwrap_or(m))
    }

    fn agreed(&self, members: ProcessSet) -> Sentence {
        let across_cut =
            members.iter().any(|id| !members.is_subset(self.world.process(id).reachable));
        let template = match (members.len(), across_cut) {
            (1, _) => "{members} agrees on {set} at once, since it is the only member.",
            (_, false) => {
                "{members} agree on the new members {set}, and pool the messages and acks that they have."
            }
            (_, true) => {
                "{members} agree on {set} and pool their messages even across a cut link, because in this model a change’s own traffic is never lost."
            }
        };
        say!(self.naming, template, members, set = self.naming.set(members))
    }

    fn exchanged(&self, p: ProcessId) -> Sentence {
        let process = self.world.process(p);
        let (pending, stale) = (self.world.pending(p), self.world.stale(p));
        let owed = self.world.obligations(p) & pending;
        let obligations = if owed.len() == 1 { "an obligation" } else { "obligations" };
        let template = match (pending.is_empty(), stale.is_empty()) {
            _ if process.change.abort => {
                "{p} is aborting, so it gives nothing and takes nothing in the exchange."
            }
            (false, _) if !owed.is_empty() => {
                "{p} takes what it lacked from the pool, and now tries to deliver {pending} while it is still in {c}. It takes on {owed} as {obligations}, to deliver even if this change breaks off."
            }
            (false, _) => {
                "{p} takes what it lacked from the pool, and now tries to deliver {pending} while it is still in {c}."
            }
            (true, true) => {
                "{p} looks through the pool, and finds nothing left for it to deliver in {c}."
            }
            (true, false) => {
                "{p} takes what it lacked from the pool, but all that it holds is stale: sent in other configurations than {c}, and so never delivered here."
            }
        };
        say!(self.naming, template, p, pending, owed, obligations, c = process.configuration)
    }

    fn formed(&self, p: ProcessId, next: Configuration) -> Sentence {
        let kind = if next.is_transitional() { "transitional" } else { "new regular" };
        let template = match next.members.len() {
            1 => {
                "{p} has nothing more that it can deliver in {c} and closes it, which forms the {kind} configuration {next}."
            }
            _ => {
                "{p} has nothing more that it can deliver in {c} and is the last to close, which forms the {kind} configuration {next}."
            }
        };
        say!(self.naming, template, p, kind, next, c = self.world.process(p).configuration)
    }

    fn installed(&self, p: ProcessId, transitional_set: ProcessSet) -> Sentence {
        let (c, pending) = (self.world.process(p).configuration, self.world.pending(p));
        let newcomers = c.members - transitional_set;
        let template = match c.ends {
            Some(_) if pending.is_empty() => {
                "{p} installs the transitional configuration {c}: the members of {old} that move on together."
            }
            Some(_) => {
                "{p} installs the transitional configuration {c}, the members of {old} that move on together, where it tries again to deliver {pending}."
            }
            None if newcomers.is_empty() => {
                "{p} installs the regular configuration {c} and is operational again; its transitional set {set} says that every member came from the same configuration."
            }
            None => {
                "{p} installs the regular configuration {c} and is operational again; its transitional set is {set}, so {newcomers} may have seen other messages."
            }
        };
        let (old, set) = (c.regular_id(), self.naming.set(transitional_set));
        say!(self.naming, template, p, c, old, pending, set, newcomers)
    }
}
