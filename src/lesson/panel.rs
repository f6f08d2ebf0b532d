//! The parts of the page that a teacher's text can bring up by naming them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Network,
    Timeline,
    Logs,
    Packets,
    Protocol,
    Actions,
    Process,
    Orders,
    Guarantees,
    Specification,
}

/// Part of the format: lessons that teachers have written rely on these.
const NAMES: [(&str, Panel); 12] = [
    ("Network", Panel::Network),
    ("Timeline", Panel::Timeline),
    ("Logs", Panel::Logs),
    ("Packets level", Panel::Packets),
    ("Protocol level", Panel::Protocol),
    ("Next steps", Panel::Actions),
    ("action bar", Panel::Actions),
    ("Process panel", Panel::Process),
    ("Process tab", Panel::Process),
    ("Orders", Panel::Orders),
    ("Guarantees", Panel::Guarantees),
    ("Specification", Panel::Specification),
];

impl Panel {
    /// Those whose names stand in `text` as whole words.
    pub fn named_in(text: &str) -> Vec<Self> {
        let stands_in = |name: &str| {
            text.match_indices(name).any(|(start, _)| {
                !text[..start].ends_with(char::is_alphanumeric)
                    && !text[start + name.len()..].starts_with(char::is_alphanumeric)
            })
        };
        NAMES.into_iter().filter(|(name, _)| stands_in(name)).map(|(_, panel)| panel).collect()
    }
}
