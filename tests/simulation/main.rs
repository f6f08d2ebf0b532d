//! `evs test`: the simulation with programs that run in this process, and then the command.

#[cfg(unix)]
mod children;
#[cfg(unix)]
#[path = "../support/command.rs"]
mod command;
mod misbehaviour;
mod programs;
mod protocol;
mod stages;
