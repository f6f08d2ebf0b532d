//! The space-time figure: a lane for each process, over the configurations that it passes through.
//!
//! A [`Chart`] gives each step of a trace its place in the causal order, a [`Figure`] fits one or
//! two charts to a room, and [`Figure::draw`] gives the shapes for an [`Emphasis`]. Only the
//! last depends on the present step, so stepping moves nothing.

mod arrows;
mod bars;
mod caption;
mod chart;
mod configurations;
mod covers;
mod crack_lines;
mod cracks;
mod emphasis;
mod figure;
mod focus;
mod grid;
mod legend;
mod margins;
mod order;
mod outline;
mod painter;
mod plan;
mod plot;
mod rows;
mod signs;

pub use chart::Chart;
pub use emphasis::Emphasis;
pub use figure::{Figure, Room, Sheet, Zoom, thumbnail};
pub use legend::{LegendEntry, account_legend, legend};
