//! The bar at the top.

use crate::app::{Drawer, Sight};
use crate::model::RuleSet;

#[derive(Clone, Debug, PartialEq)]
pub struct HeaderView {
    pub title: String,
    pub rules: RuleSet,
    pub is_script_open: bool,
    pub is_presenting: bool,
}

impl HeaderView {
    pub fn of(sight: &Sight<'_>) -> Self {
        Self {
            title: sight.title.to_owned(),
            rules: sight.moment.run.script().rules(),
            is_script_open: sight.screen.drawer == Some(Drawer::Script),
            is_presenting: sight.screen.presenting,
        }
    }
}
