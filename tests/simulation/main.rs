//! `evs test`: the simulation with programs that run in this process, and then the command.

mod programs;
mod stages;
