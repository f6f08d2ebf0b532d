//! Turns an SVG file into pixels.

use gloo::file::{Blob, ObjectUrl};
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement};

use crate::web::browser::document;

/// The largest canvas that every browser can make: a side, and an area.
const LONGEST_SIDE: u32 = 16_384;
const MOST_PIXELS: u32 = 4096 * 4096;
/// Pixels for each of the picture's own, so that it stays sharp on a projector.
const SHARPEST: u32 = 3;

const TOO_LARGE: &str =
    "This picture is too large for a PNG. Choose fewer steps, or export it as SVG.";
const REFUSED: &str = "The browser could not make the PNG. Export the picture as SVG instead.";

pub(super) fn address_of(svg: &str) -> ObjectUrl {
    Blob::new_with_options(svg, Some("image/svg+xml")).into()
}

pub(super) async fn png_of(svg: &str) -> Result<Blob, &'static str> {
    let address = address_of(svg);
    let image = HtmlImageElement::new().map_err(|_| REFUSED)?;
    image.set_src(&address);
    JsFuture::from(image.decode()).await.map_err(|_| REFUSED)?;
    let (width, height) = (image.natural_width(), image.natural_height());
    let fits = |scale: &u32| {
        width.max(height) * scale <= LONGEST_SIDE && width * height * scale * scale <= MOST_PIXELS
    };
    let scale = (1..=SHARPEST).rfind(fits).ok_or(TOO_LARGE)?;
    let encoding = encode(&image, width * scale, height * scale).map_err(|_| REFUSED)?;
    let png = JsFuture::from(encoding).await.and_then(JsCast::dyn_into::<web_sys::Blob>);
    png.map(Blob::from).map_err(|_| REFUSED)
}

fn encode(image: &HtmlImageElement, width: u32, height: u32) -> Result<Promise, JsValue> {
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(width);
    canvas.set_height(height);
    let context = canvas.get_context("2d")?.ok_or(JsValue::NULL)?;
    let context: CanvasRenderingContext2d = context.unchecked_into();
    let (width, height) = (width.into(), height.into());
    context.draw_image_with_html_image_element_and_dw_and_dh(image, 0.0, 0.0, width, height)?;
    Ok(Promise::new(&mut |resolve, reject| {
        if let Err(error) = canvas.to_blob(&resolve) {
            let _ = reject.call1(&JsValue::NULL, &error);
        }
    }))
}
