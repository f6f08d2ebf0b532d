//! Sets of messages. The rules are generic in their width, so that a search over a few messages
//! and a run of a thousand share one implementation.

use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, Sub};

use super::limits;

/// A message, by the order in which messages were sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MessageId(pub u16);

impl MessageId {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A bit set of messages. The default is empty.
pub trait MessageSet:
    Copy
    + Debug
    + Default
    + Ord
    + Hash
    + Send
    + Sync
    + 'static
    + BitOr<Output = Self>
    + BitAnd<Output = Self>
    + Sub<Output = Self>
{
    const CAPACITY: usize;

    fn contains(&self, message: MessageId) -> bool;
    fn insert(&mut self, message: MessageId);
    fn remove(&mut self, message: MessageId);
    fn len(&self) -> usize;
    fn is_empty(&self) -> bool;
    /// The member that was sent last.
    fn last(&self) -> Option<MessageId>;
    /// The members, earliest sent first.
    fn iter(self) -> impl Iterator<Item = MessageId>;

    fn first(&self) -> Option<MessageId> {
        self.iter().next()
    }

    fn is_subset(&self, other: &Self) -> bool {
        (*self - *other).is_empty()
    }

    fn with(mut self, message: MessageId) -> Self {
        self.insert(message);
        self
    }

    fn only(message: MessageId) -> Self {
        Self::default().with(message)
    }

    fn of(messages: impl IntoIterator<Item = MessageId>) -> Self {
        let mut set = Self::default();
        messages.into_iter().for_each(|message| set.insert(message));
        set
    }
}

/// `N` words of bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bits<Word, const N: usize>(pub [Word; N]);

impl<Word: Hash, const N: usize> Hash for Bits<Word, N> {
    // The derived hash writes the length too, which is most of a narrow set's share of a state.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        Word::hash_slice(&self.0, hasher);
    }
}

/// Room for every message that a scenario may send.
pub type Messages = Bits<u64, { limits::MESSAGES.div_ceil(64) }>;

/// Room for eight messages, in one byte.
pub type FewMessages = Bits<u8, 1>;

/// Some of 64 consecutive messages: a part of [`Messages`] that is small enough for an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MessageBlock {
    index: u8,
    bits: u64,
}

impl MessageBlock {
    /// The blocks that together hold `messages`. None is empty.
    pub fn split(messages: Messages) -> impl Iterator<Item = Self> {
        (0..).zip(messages.0).map(|(index, bits)| Self { index, bits }).filter(|it| it.bits != 0)
    }

    pub fn messages(self) -> Messages {
        let mut messages = Messages::default();
        messages.0[usize::from(self.index)] = self.bits;
        messages
    }
}

macro_rules! wordwise {
    ($word:ty, $operator:ident, $method:ident, $combine:expr) => {
        impl<const N: usize> $operator for Bits<$word, N> {
            type Output = Self;
            #[inline]
            fn $method(mut self, other: Self) -> Self {
                let combine: fn($word, $word) -> $word = $combine;
                for (word, other) in self.0.iter_mut().zip(other.0) {
                    *word = combine(*word, other);
                }
                self
            }
        }
    };
}

macro_rules! message_set {
    ($word:ty) => {
        wordwise!($word, BitOr, bitor, |left, right| left | right);
        wordwise!($word, BitAnd, bitand, |left, right| left & right);
        wordwise!($word, Sub, sub, |left, right| left & !right);

        impl<const N: usize> Default for Bits<$word, N> {
            fn default() -> Self {
                Self([0; N])
            }
        }

        impl<const N: usize> Bits<$word, N> {
            const WIDTH: usize = <$word>::BITS as usize;

            fn place(message: MessageId) -> (usize, $word) {
                (message.index() / Self::WIDTH, 1 << (message.index() % Self::WIDTH))
            }

            fn message(word: usize, bit: u32) -> MessageId {
                MessageId((word * Self::WIDTH) as u16 + bit as u16)
            }
        }

        impl<const N: usize> MessageSet for Bits<$word, N> {
            const CAPACITY: usize = N * Self::WIDTH;

            fn contains(&self, message: MessageId) -> bool {
                let (word, bit) = Self::place(message);
                self.0[word] & bit != 0
            }

            fn insert(&mut self, message: MessageId) {
                let (word, bit) = Self::place(message);
                self.0[word] |= bit;
            }

            fn remove(&mut self, message: MessageId) {
                let (word, bit) = Self::place(message);
                self.0[word] &= !bit;
            }

            fn len(&self) -> usize {
                self.0.iter().map(|word| word.count_ones() as usize).sum()
            }

            fn is_empty(&self) -> bool {
                self.0.iter().fold(0, |any, word| any | word) == 0
            }

            fn last(&self) -> Option<MessageId> {
                let word = self.0.iter().rposition(|&word| word != 0)?;
                Some(Self::message(word, self.0[word].ilog2()))
            }

            fn iter(mut self) -> impl Iterator<Item = MessageId> {
                let mut word = 0;
                std::iter::from_fn(move || {
                    while *self.0.get(word)? == 0 {
                        word += 1;
                    }
                    let bit = self.0[word].trailing_zeros();
                    self.0[word] &= self.0[word] - 1;
                    Some(Self::message(word, bit))
                })
            }
        }
    };
}

message_set!(u8);
message_set!(u64);
