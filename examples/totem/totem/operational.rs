//! Operational: the token goes round, and its holder broadcasts.

use super::lines::Output;
use super::packet::{Content, Packet, Token};
use super::{Event, Gather, Node, State, Timer};

pub(crate) struct Operational {
    /// The token, while the ring is idle and this node is its representative.
    held: Option<Token>,
}

impl Operational {
    pub(super) fn enter(node: &mut Node, token: Token) -> State {
        if node.ring.id.representative == node.id {
            node.set_timer(Timer::Presence);
        }
        use_token(node, token);
        State::Operational(Self { held: None })
    }

    pub(super) fn handle(mut self, node: &mut Node, event: Event) -> State {
        match event {
            Event::Packet(_, Packet::Token(token)) if node.ring.accept(&token) => {
                if should_hold(node, &token) {
                    node.stop_waiting_for_token();
                    node.set_timer(Timer::Hold);
                    self.held = Some(token);
                } else {
                    use_token(node, token);
                }
            }
            Event::Timer(Timer::Hold) | Event::Queued => {
                if let Some(token) = self.held.take() {
                    use_token(node, token);
                }
            }
            Event::Packet(_, Packet::Broadcast(it)) if it.ring == node.ring.id => {
                node.ring.insert(it.seq, it.content);
                node.deliver_in_order();
            }
            Event::Timer(Timer::Presence) if node.ring.id.representative == node.id => {
                node.send_to_others(&(&node.nodes - &node.ring.members), &Packet::Presence);
                node.set_timer(Timer::Presence);
            }

            Event::Timer(Timer::TokenLoss) => {
                return Gather::enter(node, node.ring.members.clone(), None);
            }
            Event::Packet(from, Packet::Presence) if !node.ring.members.contains(&from) => {
                let candidates = node.ring.members.iter().cloned().chain([from]).collect();
                return Gather::enter(node, candidates, None);
            }
            // A member's join with a lower number is left over from the forming of this ring.
            Event::Packet(from, Packet::Join(join))
                if !node.ring.members.contains(&from) || join.ring_number >= node.ring_number =>
            {
                return Gather::enter(node, node.ring.members.clone(), Some((from, join)));
            }
            _ => {}
        }
        State::Operational(self)
    }
}

/// A ring with nothing to do would otherwise spin as fast as the network allows.
fn should_hold(node: &Node, token: &Token) -> bool {
    node.ring.id.representative == node.id && node.queue.is_empty() && node.ring.safe == token.seq
}

fn use_token(node: &mut Node, mut token: Token) {
    let sent = node.queue.iter().map(|message| Output::Sent { message: message.label.clone() });
    node.outputs.extend(sent);
    let contents = node.queue.drain(..).map(Content::New).collect();
    let broadcasts = node.ring.visit(&node.id, &mut token, contents);
    let members = node.ring.members.clone();
    node.broadcast(&members, broadcasts);
    node.deliver_in_order();
    node.pass_token(&members, token);
}
