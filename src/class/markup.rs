//! What was typed or pasted into a platform's text box, without the HTML around it.

use html_escape::decode_html_entities;

pub(super) fn is_markup(text: &str) -> bool {
    ["</p>", "</a>", "</div>", "</pre>", "</html>", "<br"].iter().any(|tag| text.contains(tag))
}

/// The text, a line for each block, and then the address of each link as a paragraph.
pub(super) fn plain_text(html: &str) -> String {
    let body = html
        .split_once("<body")
        .map_or(html, |(_, rest)| rest.split_once('>').unwrap_or_default().1);
    let mut pieces = body.split('<');
    let (mut text, mut addresses) = (pieces.next().unwrap_or_default().to_owned(), String::new());
    let mut is_title = false;
    for (tag, after) in pieces.map(|piece| piece.split_once('>').unwrap_or((piece, ""))) {
        let name = tag.trim_start_matches('/').split([' ', '/']).next().unwrap_or_default();
        if ["p", "br", "div", "li", "pre", "tr"].contains(&name) && !text.ends_with('\n') {
            text.push('\n');
        }
        // Canvas heads each text with the names of the assignment and the student.
        is_title = if name == "h1" { !tag.starts_with('/') } else { is_title };
        let address = tag.split_once("href=").and_then(|(_, rest)| rest.split(['"', '\'']).nth(1));
        addresses
            .extend(address.filter(|it| it.contains('#')).into_iter().flat_map(|it| ["\n\n", it]));
        text.push_str(if is_title { "" } else { after });
    }
    decode_html_entities(&(text + &addresses)).into_owned()
}
