//! A right program for each stage but the last, and mistakes that students make.

mod broadcast;
mod links;
mod views;

use evs_lab::simulation::{Program, Stage};

use self::broadcast::Broadcast;
use self::links::Host;
use self::views::Views;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mistake {
    NeverResends,
    KeepsDuplicates,
    SkipsItself,
    DeliversOnArrival,
    /// It delivers one held message for each that arrives, with an `if` where a loop belongs.
    ReleasesOnlyOne,
    KeepsOnlyFifo,
    /// It compares the sums of vector clocks.
    CountsDeliveries,
    DeliversItsOwnAtOnce,
    NeverRelays,
    WaitsForEveryone,
    InstallsWithoutFlush,
    DeliversInAnyView,
    NeverSuspects,
}

pub(crate) fn program(stage: Stage, mistake: Option<Mistake>) -> Box<dyn Program> {
    match stage {
        Stage::Views => Box::new(move || Host::new(Views::new(mistake), mistake)),
        _ => Box::new(move || Host::new(Broadcast::new(stage, mistake), mistake)),
    }
}
