//! Each configuration's total order, at any position. The world forgets an order once nobody needs
//! it, so the run keeps them all.

use super::Moment;
use crate::model::{Configuration, ConfigurationId, Event, MessageId, Messages, Mode, Timed};
use crate::protocol::World;
use crate::record::Record;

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
    pub(super) fn record(&mut self, record: &Record, world: &World, events: &[Event]) {
        let at = record.len();
        self.0.resize_with(record.configurations().len(), OrderLog::default);
        let index = |id| record.number(id) - 1;
        let event = events.iter().find(|it| !matches!(it, Event::Closed { .. }));
        match (event, world.rules().follows_papers()) {
            (Some(&Event::Sent { message, mode, configuration, .. }), true)
                if mode >= Mode::Agreed =>
            {
                self.0[index(configuration)].added.push(Timed { at, what: message });
            }
            (Some(&Event::Delivered { process, message }), false) => {
                let id = world.process(process).configuration.id;
                let log = &mut self.0[index(id)];
                let length = world.ledgers().get(id).map_or(0, |ledger| ledger.order.len());
                if length > log.copied + log.added.len() {
                    log.added.push(Timed { at, what: message });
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

    fn of(&self, record: &Record, id: ConfigurationId) -> &OrderLog {
        self.0.get(record.number(id) - 1).unwrap_or(&UNTOUCHED)
    }
}

impl<'a> Moment<'a> {
    /// The messages that `message` must follow, because its sender knew of them.
    pub fn causal_past(&self, message: MessageId) -> Messages {
        self.state.world.catalog().get(message).causal_past()
    }

    /// The order of a configuration that has formed by now.
    pub fn order(&self, id: ConfigurationId) -> Order<'a> {
        let (record, orders) = (self.run.record(), &self.run.orders);
        let (configuration, log) = (record.configuration(id), orders.of(record, id));
        Order {
            configuration,
            copied: &orders.of(record, configuration.regular_id()).added[..log.copied],
            added: Timed::until(&log.added, self.state.position),
        }
    }

    /// The order of `regular`, then those of its transitional configurations. Under `strict` there
    /// is only the first, which sending fixes.
    pub fn orders(
        self,
        regular: ConfigurationId,
    ) -> impl DoubleEndedIterator<Item = Order<'a>> + use<'a> {
        let copies = &self.run.orders.of(self.run.record(), regular).copies;
        let formed = Timed::until(copies, self.state.position).iter().map(|copy| copy.what);
        std::iter::once(regular).chain(formed).map(move |id| self.order(id))
    }
}
