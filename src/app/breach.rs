//! Shows a broken guarantee as soon as the run comes to it.

use super::{App, Detail, Drawer};

impl App {
    /// Marks the evidence, and opens the guarantees unless something else has the user's attention.
    pub(super) fn show_new_breach(&mut self) {
        if self.course.is_predicting() {
            return;
        }
        let (moment, screen) = (self.bench.session.moment(), &mut self.screen);
        let seen = std::mem::replace(&mut screen.breaches_seen, moment.breaches().len());
        let Some(breach) = moment.breaches().get(seen..).and_then(<[_]>::last) else { return };
        screen.evidence = Some(breach.what.evidence(moment.run.record()));
        if screen.drawer.is_none() && !screen.embed && self.course.visit().is_none() {
            screen.drawer = Some(Drawer::Details(Detail::Guarantees));
        }
    }
}
