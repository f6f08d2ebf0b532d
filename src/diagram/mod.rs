//! Layouts and export formats. Nothing here touches a browser or a file.

mod advances;
pub mod caption;
pub mod export;
pub mod logs;
pub mod network;
pub mod orders;
pub mod shape;
pub mod text;
pub mod timeline;
