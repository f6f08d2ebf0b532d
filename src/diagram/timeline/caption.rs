//! The words beside a sign.

use super::grid::Tier;
use crate::diagram::palette::Colour;
use crate::diagram::text::Font;
use crate::model::{Configuration, Names};

pub(super) const NOTE_FONT: Font = Font::regular(12);
pub(super) const SEND_FONT: Font = Font::bold(12);
pub(super) const LABEL_FONT: Font = Font::bold(13);
pub(super) const WIDEST_NAME: i32 = 96;
pub(super) const WIDEST_LABEL: i32 = 180;
const WIDEST_CAPTION: i32 = 190;

#[derive(Clone, Debug)]
pub(super) struct Caption {
    pub(super) tier: Tier,
    pub(super) text: String,
    pub(super) font: Font,
    pub(super) colour: Colour,
    /// How far it reaches to the left and to the right of its sign's middle.
    pub(super) extent: [i32; 2],
}

impl Caption {
    fn centred(tier: Tier, font: Font, text: &str) -> Self {
        let text = font.shorten(text, WIDEST_CAPTION);
        let half = (font.width(&text) + 1) / 2;
        Self { tier, text, font, colour: Colour::Muted, extent: [half; 2] }
    }

    pub(super) fn above(text: &str) -> Self {
        Self::centred(Tier::Above, NOTE_FONT, text)
    }

    pub(super) fn below(text: &str) -> Self {
        Self::centred(Tier::Below, NOTE_FONT, text)
    }

    /// It ends at the send, since the arrows leave to the right.
    pub(super) fn of_send(tier: Tier, text: &str) -> Self {
        let caption = Self::centred(tier, SEND_FONT, text);
        let width = 2 * caption.extent[0];
        caption.shifted(-1 - width / 2)
    }

    /// It begins `inset` to the right of its sign.
    pub(super) fn indented(self, inset: i32) -> Self {
        let left = self.extent[0];
        self.shifted(left + inset)
    }

    fn shifted(self, by: i32) -> Self {
        Self { extent: [self.extent[0] - by, self.extent[1] + by], ..self }
    }

    pub(super) fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }
}

/// What the delivery of a safe message in `configuration` tells the application.
pub(super) fn promise(names: &Names, configuration: &Configuration) -> String {
    let is_everyone = !configuration.is_transitional() && configuration.members == names.everyone();
    let named = match names.legible(configuration.members)[..] {
        [only] => format!("“{only} has this”"),
        _ if is_everyone => "“everyone has this”".to_owned(),
        [first, second] => format!("“{first} and {second} have this”"),
        ref members => format!("“these {} have this”", members.len()),
    };
    if NOTE_FONT.width(&named) <= WIDEST_CAPTION {
        named
    } else {
        "“the members have this”".into()
    }
}
