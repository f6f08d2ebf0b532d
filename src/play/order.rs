//! Each configuration's total order, at any position. The world forgets an order once nobody needs
//! it, so the run keeps them all.

use super::Moment;
use crate::model::{Configuration, ConfigurationId, Event, History, MessageId, Mode, Timed};
use crate::protocol::World;

/// The agreed and safe messages of one configuration, in its order.
#[derive(Clone, Copy, Debug)]
pub struct Order<'a> {
    pub configuration: Configuration,
    /// What a transitional configuration took over as it formed.
    pub copied: &'a [Timed<MessageId>],
    added: &'a [Timed<MessageId>],
}

impl Order<'_> {
    pub fn len(&self) -> usize {
        self.copied.len() + self.added.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn message(&self, place: usize) -> MessageId {
        self.copied.get(place).unwrap_or_else(|| &self.added[place - self.copied.len()]).what
    }

    pub fn place(&self, message: MessageId) -> Option<usize> {
        (0..self.len()).rfind(|&place| self.message(place) == message)
    }
}

/// The log of each configuration, by its number.
#[derive(Clone, Debug, Default)]
pub(super) struct Orders(Vec<OrderLog>);

#[derive(Clone, Debug, Default)]
struct OrderLog {
    copied: usize,
    added: Vec<Timed<MessageId>>,
    /// The transitional configurations that copied this order.
    copies: Vec<Timed<ConfigurationId>>,
}

static UNTOUCHED: OrderLog = OrderLog { copied: 0, added: Vec::new(), copies: Vec::new() };

impl Orders {
    /// Takes in the `events` of the last step of `history`, which led to `world`.
    pub(super) fn record(&mut self, history: &History, world: &World, events: &[Event]) {
        let at = history.len();
        self.0.resize_with(history.configurations().len(), OrderLog::default);
        let index = |id| history.number(id) - 1;
        match (events.first(), world.rules().follows_papers()) {
            (Some(&Event::Sent { message, mode, configuration, .. }), true)
                if mode >= Mode::Agreed =>
            {
                self.0[index(configuration)].added.push(Timed { at, what: message });
            }
            (Some(&Event::Delivered { process, message }), false) => {
                let id = world.process(process).configuration.id;
                let record = &mut self.0[index(id)];
                let length = world.ledgers().get(id).map_or(0, |ledger| ledger.order.len());
                if length > record.copied + record.added.len() {
                    record.added.push(Timed { at, what: message });
                }
            }
            (Some(&Event::Formed { configuration }), false) => {
                let Some(original) = configuration.ends.map(index) else { return };
                self.0[original].copies.push(Timed { at, what: configuration.id });
                self.0[index(configuration.id)].copied = self.0[original].added.len();
            }
            _ => {}
        }
    }

    fn of(&self, history: &History, id: ConfigurationId) -> &OrderLog {
        self.0.get(history.number(id) - 1).unwrap_or(&UNTOUCHED)
    }
}

impl<'a> Moment<'a> {
    /// The order of a configuration that has formed by now.
    pub fn order(&self, id: ConfigurationId) -> Order<'a> {
        let (history, orders) = (self.run.history(), &self.run.orders);
        let (configuration, record) = (history.configuration(id), orders.of(history, id));
        Order {
            configuration,
            copied: &orders.of(history, configuration.regular_id()).added[..record.copied],
            added: Timed::until(&record.added, self.state.position),
        }
    }

    /// The order of `regular`, then those of its transitional configurations. Under `strict` there
    /// is only the first, which sending fixes.
    pub fn orders(
        self,
        regular: ConfigurationId,
    ) -> impl DoubleEndedIterator<Item = Order<'a>> + use<'a> {
        let copies = &self.run.orders.of(self.run.history(), regular).copies;
        let formed = Timed::until(copies, self.state.position).iter().map(|copy| copy.what);
        std::iter::once(regular).chain(formed).map(move |id| self.order(id))
    }
}
