//! The page.

fn main() {
    evs_lab::web::start();
}
