//! What must be true of the link decoder on any input. The fuzzer and the property tests share these.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use evs_lab::model::limits;
use evs_lab::syntax::{LinkError, LinkTarget};

pub(crate) fn check(text: &str) {
    match LinkTarget::parse(text) {
        Ok(LinkTarget::Scenario(link)) => {
            assert!(link.text.len() <= limits::TEXT_BYTES);
            assert_eq!(LinkTarget::parse(&link.fragment()), Ok(LinkTarget::Scenario(link)));
        }
        Ok(LinkTarget::Practice(drill)) => {
            assert_eq!(LinkTarget::parse(&drill.fragment()), Ok(LinkTarget::Practice(drill)));
        }
        Ok(LinkTarget::Hosted(hosted)) => {
            assert!(hosted.address.to_ascii_lowercase().contains(".evs"))
        }
        Ok(LinkTarget::Lesson(built_in) | LinkTarget::Example(built_in)) => {
            let is_safe = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
            assert!(!built_in.name.is_empty() && built_in.name.bytes().all(is_safe));
        }
        Err(_) => {}
    }
}

/// `packed` stands where the compressed text should, whichever compressor made it.
pub(crate) fn check_payload(packed: &[u8]) {
    let link = format!("#v=1&s={}", BASE64_URL_SAFE_NO_PAD.encode(packed));
    check(&link);
    if LinkTarget::parse(&link).is_ok() {
        for end in [link.len() / 2, link.len() - 3, link.len() - 2, link.len() - 1] {
            assert_eq!(LinkTarget::parse(&link[..end]), Err(LinkError::CutOff));
        }
    }
}
