//! The space-time figure: a lane for each process, over the configurations that it passes through.
//!
//! A [`Chart`] gives each step of a trace its place in the causal order, a [`Figure`] fits one or
//! two charts to a room, and [`Figure::draw`] gives the shapes for what is [`Showing`]. Only the
//! last depends on the present step, so stepping moves nothing.

mod arrows;
mod caption;
mod chart;
mod configurations;
mod cracks;
mod figure;
mod focus;
mod grid;
mod legend;
mod margins;
mod order;
mod outline;
mod painter;
mod plot;
mod rows;
mod showing;
mod signs;

pub use chart::Chart;
pub use figure::{Figure, Room, Sheet, Zoom, thumbnail};
pub use legend::{LegendEntry, account_legend, legend};
pub use showing::Showing;
