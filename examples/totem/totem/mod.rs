//! The four states of a node, and the inputs that drive them.
//!
//! ```text
//! Operational ──► Gather ──► Commit ──► Recovery ──► Operational
//!                   ▲          │           │
//!                   └──────────┴───────────┘
//!              the token is lost, or a member gives up
//! ```

mod commit;
mod gather;
mod lines;
mod node;
mod operational;
mod packet;
mod recovery;
mod ring;
mod timers;

use self::commit::Commit;
use self::gather::Gather;
use self::lines::{Input, Mode};
use self::node::Node;
use self::operational::Operational;
use self::packet::{Message, Name, Packet};
use self::recovery::Recovery;
pub(crate) use self::timers::Timeouts;
use self::timers::Timer;

pub(crate) enum State {
    Operational(Operational),
    Gather(Gather),
    Commit(Commit),
    Recovery(Recovery),
}

/// What a state reacts to.
enum Event {
    Packet(Name, Packet),
    Timer(Timer),
    /// The application has added a message to the queue.
    Queued,
}

impl State {
    fn handle(self, node: &mut Node, event: Event) -> Self {
        match self {
            Self::Operational(state) => state.handle(node, event),
            Self::Gather(state) => state.handle(node, event),
            Self::Commit(state) => state.handle(node, event),
            Self::Recovery(state) => state.handle(node, event),
        }
    }
}

/// One life of one node.
pub(crate) struct Totem {
    timeouts: Timeouts,
    /// None until `init`.
    pub running: Option<(Node, State)>,
}

impl Totem {
    pub(crate) fn new(timeouts: Timeouts) -> Self {
        Self { timeouts, running: None }
    }

    /// Takes a line of input, and gives the line that answers it.
    pub(crate) fn answer(&mut self, line: &str) -> serde_json::Result<String> {
        let (mut node, state) = match (serde_json::from_str(line)?, self.running.take()) {
            (Input::Init { id, nodes, stored }, _) => {
                let mut node = Node::start(id, nodes.clone(), stored, self.timeouts);
                let state = Gather::enter(&mut node, nodes, None);
                (node, state)
            }
            (_, None) => return Err(serde::de::Error::custom("the first input must be init")),
            (Input::Multicast { message: label, mode }, Some((mut node, state))) => {
                let sender = node.id.clone();
                node.queue.push(Message { sender, label, is_safe: mode == Mode::Safe });
                let state = state.handle(&mut node, Event::Queued);
                (node, state)
            }
            (Input::Timer { name: Timer::Retransmit }, Some((mut node, state))) => {
                node.retransmit_token();
                (node, state)
            }
            (Input::Timer { name }, Some((mut node, state))) => {
                let state = state.handle(&mut node, Event::Timer(name));
                (node, state)
            }
            (Input::Receive { from, body }, Some((mut node, state))) => {
                let state = state.handle(&mut node, Event::Packet(from, body));
                (node, state)
            }
        };
        let outputs = std::mem::take(&mut node.outputs);
        self.running = Some((node, state));
        serde_json::to_string(&outputs)
    }
}
