//! The HTML that puts the run in another page.

use html_escape::encode_double_quoted_attribute as attribute;

use crate::app::Sight;

impl Sight<'_> {
    pub fn frame(&self) -> String {
        let title = if self.title.is_empty() { "EVS Lab" } else { self.title };
        format!(
            r#"<iframe src="{}" title="{}" width="100%" height="640" style="border: 0" loading="lazy"></iframe>"#,
            attribute(&self.link(true)),
            attribute(title),
        )
    }
}
